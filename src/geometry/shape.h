// A shape about its own origin, and its measures.
#ifndef JOY_GEOMETRY_SHAPE_H
#define JOY_GEOMETRY_SHAPE_H

#include "geometry/aabb.h"
#include "joysim/shape.h"

// These continue JoyShapeType, in place of JOY_SHAPE_SHARED. Saves hold them.
enum { SHAPE_HULL = JOY_SHAPE_SHARED, SHAPE_COMPOUND, SHAPE_MESH, SHAPE_HEIGHTFIELD, SHAPE_SDF };

// A core, swollen by a radius. The core of a box is the box and its radius is 0; a sphere's core
// is a point, and a capsule's the segment of half length half_extents.y. A cylinder's half extents
// are its radius, half height and radius, and its radius is 0. A plane has neither, and a shared
// shape has only `scale` and `asset`. A convex SDF shape has those, and is otherwise its primitive.
typedef struct Shape {
    uint32_t type;
    JoyVec3 half_extents;
    float radius;
    JoyVec3 scale; // each above 0
    const JoyShape *asset;
} Shape;

// Whether it is made of convex parts, triangles or seeds.
JOY_INLINE bool shape_has_parts(const Shape *shape) { return shape->type >= SHAPE_COMPOUND; }

JOY_INLINE bool is_made_of_triangles(uint32_t type) {
    return type == SHAPE_MESH || type == SHAPE_HEIGHTFIELD;
}

// Everything that a body needs to know of its shape, scale included. A plane's are all 0, and so
// are the mass properties of a mesh or a heightfield.
typedef struct ShapeMeasures {
    Aabb core_box; // the shape lies within `radius` of this box
    float radius;
    float inner_radius; // half of the least width; for a compound, of its thinnest solid part
    double volume;
    JoyVec3 centre;         // of mass
    JoyVec3 unit_inertia;   // principal moments about the centre, for each kilogram
    JoyQuat principal_axes; // exactly the identity for the primitives
} ShapeMeasures;

// Its cost does not grow with a mesh's or a hull's size.
void joy_measure_shape(const Shape *shape, ShapeMeasures *measures);

// How far from `centre` the shape's core reaches, or a little more. That is also how far its
// surface can advance in any direction for each radian that it turns about that point.
float joy_core_reach(const Shape *shape, const ShapeMeasures *measures, JoyVec3 centre);

double joy_shape_volume(const Shape *shape);

// Principal moments of inertia for each kilogram of the uniform solid.
JoyVec3 joy_shape_unit_inertia(const Shape *shape);

// The tight box of a box, sphere or capsule.
JOY_INLINE Aabb shape_bounds(const Shape *shape, JoyPose pose) {
    Frame axes = frame_of_quat(pose.quaternion);
    Frame reach = {vec3_abs(axes.x), vec3_abs(axes.y), vec3_abs(axes.z)};
    return aabb_grow(aabb_around(pose.position, frame_from(reach, shape->half_extents)),
                     shape->radius);
}

// Half of the least width of a primitive.
JOY_INLINE float shape_inner_radius(const Shape *shape) {
    JoyVec3 half = shape->half_extents;
    return shape->type == JOY_SHAPE_PLANE
               ? FLT_MAX
               : float_min(float_min(half.x, half.y), half.z) + shape->radius;
}

#endif
