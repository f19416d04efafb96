// Moving a ball through an SDF shape's field until it touches.
#ifndef JOY_GEOMETRY_SDF_TRACE_H
#define JOY_GEOMETRY_SDF_TRACE_H

#include "geometry/convex.h"
#include "geometry/sdf/field.h"

typedef struct Trace {
    CastResult result;
    float distance;
    JoyVec3 normal;  // the field's
    float clearance; // the least on the way, or less
} Trace;

// As joy_cast_convex. The ray and the result are in the common space.
Trace joy_trace_ball(const Field *field, const Ray *ray, float radius);

#endif
