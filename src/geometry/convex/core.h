// A convex shape less its radius, turned into the world's axes but still about its own position.
// All but a cylinder are a cloud of corners.
#ifndef JOY_GEOMETRY_CONVEX_CORE_H
#define JOY_GEOMETRY_CONVEX_CORE_H

#include "geometry/hull/hull.h"

enum { CORE_TRIANGLE = SHAPE_HULL + 1, MAX_CORNER_GROUPS = MAX_HULL_VERTICES / 4 };

typedef struct Core {
    uint32_t type;
    uint32_t group_count;
    const Shape *shape; // NULL for a triangle
    Frame frame;        // for a triangle, only y: its unit normal
    JoyVec3 middle;     // a point inside
    float radius;
    float size;      // its summed extents
    float tolerance; // as in collide.h
    Wide3 corners[MAX_CORNER_GROUPS];
} Core;

// A plane gets its frame, and is otherwise a point.
void joy_place_core(Core *core, const Shape *shape, const JoyQuat *turn);

// The triangle's position is the origin of its corners.
void joy_place_triangle(Core *core, const JoyVec3 corners[3]);

// Half of the least width of a shape without parts.
JOY_INLINE float convex_inner_radius(const Shape *shape) {
    return shape->type == SHAPE_HULL ? hull_inner_radius(shape) : shape_inner_radius(shape);
}

Precise joy_cylinder_support(const Core *core, const Precise *direction);

// The core's farthest point along a unit vector.
JoyVec3 joy_core_support(const Core *core, JoyVec3 direction);

// The unit vector from a cylinder's axis that is nearest to a direction.
JOY_INLINE JoyVec3 radial_toward(const Frame *frame, JoyVec3 direction) {
    JoyVec3 across = vec3_add_scaled(vec3_scale(frame->x, vec3_dot(direction, frame->x)), frame->z,
                                     vec3_dot(direction, frame->z));
    return vec3_unit_or(across, frame->x);
}

#endif
