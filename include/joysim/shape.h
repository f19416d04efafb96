// The kinds of shape.
#ifndef JOYSIM_SHAPE_H
#define JOYSIM_SHAPE_H

#include "joysim/base.h"

typedef enum JoyShapeType {
    JOY_SHAPE_BOX,
    JOY_SHAPE_SPHERE,
    JOY_SHAPE_CAPSULE, // along local Y
    JOY_SHAPE_PLANE,   // solid below local y = 0; fixed bodies only
} JoyShapeType;

#endif
