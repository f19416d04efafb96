// A shape about its own origin, and its measures.
#ifndef JOY_GEOMETRY_SHAPE_H
#define JOY_GEOMETRY_SHAPE_H

#include "geometry/aabb.h"
#include "joysim/shape.h"

// A core, swollen by a radius. The core of a box is the box and its radius is 0; a sphere's core
// is a point, and a capsule's the segment of half length half_extents.y. A plane has neither.
typedef struct Shape {
    uint32_t type; // JoyShapeType
    JoyVec3 half_extents;
    float radius;
} Shape;

double joy_shape_volume(const Shape *shape);

// Principal moments of inertia for each kilogram of the uniform solid.
JoyVec3 joy_shape_unit_inertia(const Shape *shape);

// The tight box of anything but a plane.
JOY_INLINE Aabb shape_bounds(const Shape *shape, JoyPose pose) {
    Frame axes = frame_of_quat(pose.quaternion);
    Frame reach = {vec3_abs(axes.x), vec3_abs(axes.y), vec3_abs(axes.z)};
    return aabb_grow(aabb_around(pose.position, frame_from(reach, shape->half_extents)),
                     shape->radius);
}

// How far the surface can advance in any direction for each radian that the shape turns.
JOY_INLINE float shape_turn_radius(const Shape *shape) { return vec3_length(shape->half_extents); }

// Half of the shape's least width.
JOY_INLINE float shape_inner_radius(const Shape *shape) {
    JoyVec3 half = shape->half_extents;
    return shape->type == JOY_SHAPE_PLANE
               ? FLT_MAX
               : float_min(float_min(half.x, half.y), half.z) + shape->radius;
}

#endif
