// Checking the options that describe and place a shape, for bodies, parts and queries alike.
#ifndef JOY_GEOMETRY_SHAPE_OPTIONS_H
#define JOY_GEOMETRY_SHAPE_OPTIONS_H

#include "geometry/asset.h"

// Limits that keep every product that the solver forms finite in f32.
static const float MAX_SIZE = 1e6f;       // m
static const float MIN_RADIUS = 0x1p-52f; // m
static const float MAX_FACTOR = 1e6f;     // friction, gravity scale, stiffness and the like

typedef struct ShapeOptions {
    JoyShapeType shape;
    JoyVec3 half_extents;
    float radius, half_height;
    const JoyShape *shared;
    JoyVec3 scale;
} ShapeOptions;

// From a pointer to any options that have these fields.
#define SHAPE_OPTIONS_OF(options)                                                                  \
    ((ShapeOptions){(options)->shape, (options)->half_extents, (options)->radius,                  \
                    (options)->half_height, (options)->shared, (options)->scale})

// The checks are like those of core/error.h. This one looks only at the fields that the shape uses,
// and accepts every kind of shape.
bool joy_check_shape_options(JoyError *error, ShapeOptions options);
bool joy_check_placement_turn(JoyError *error, JoyVec3 rotation, JoyQuat quaternion);

// These take options that have passed. The shape borrows its asset, and is 0 in the sizes that it
// does not use. Converting an orientation that came from here changes no bit.
Shape joy_shape_of_options(ShapeOptions options);
JoyQuat joy_placement_turn(JoyVec3 rotation, JoyQuat quaternion);

#endif
