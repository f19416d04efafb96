// What joy_collide hands to the routine for each kind of pair.
#ifndef JOY_GEOMETRY_PAIR_H
#define JOY_GEOMETRY_PAIR_H

#include "geometry/patch.h"

typedef struct Pair {
    const Shape *a, *b;
    const JoyQuat *turn_a, *turn_b;
    JoyVec3 offset; // from A's position to B's
    float reach;
} Pair;

// Depths that differ by less than this share of the thinner shape's half width count as equal: 1 mm
// for a metre cube, which is more than a resting stack trembles and less than can be seen.
#define DEPTH_TOLERANCE 0.002f

// Lengths below this share of the lengths they were worked out from are mostly rounding.
#define ROUNDING_TOLERANCE 1e-5f

// A squared length below this has lost its direction to underflow.
#define LEAST_SQUARE 1e-30f

JOY_INLINE float extent_sum(const Shape *shape) {
    return shape->half_extents.x + shape->half_extents.y + shape->half_extents.z + shape->radius;
}

JOY_INLINE float shape_tolerance(const Shape *shape) {
    return DEPTH_TOLERANCE * shape_inner_radius(shape) + ROUNDING_TOLERANCE * extent_sum(shape);
}

JOY_INLINE float pair_tolerance(const Pair *pair) {
    return float_min(shape_tolerance(pair->a), shape_tolerance(pair->b));
}

// The axis of a capsule, or the normal of a plane.
JOY_INLINE JoyVec3 up_axis(const JoyQuat *turn) { return frame_of_quat(*turn).y; }

// Each is named for A, then B.
void joy_collide_spheres(const Pair *pair, Patch *patch);
void joy_collide_capsule_sphere(const Pair *pair, Patch *patch);
void joy_collide_capsules(const Pair *pair, Patch *patch);
void joy_collide_box_sphere(const Pair *pair, Patch *patch);
void joy_collide_box_capsule(const Pair *pair, Patch *patch);
void joy_collide_boxes(const Pair *pair, Patch *patch);
void joy_collide_plane_sphere(const Pair *pair, Patch *patch);
void joy_collide_plane_capsule(const Pair *pair, Patch *patch);
void joy_collide_plane_box(const Pair *pair, Patch *patch);
void joy_collide_cylinder_sphere(const Pair *pair, Patch *patch);

// B is a cylinder or a hull.
void joy_collide_plane_convex(const Pair *pair, Patch *patch);

// A is a box, a cylinder or a hull, and B is no plane.
void joy_collide_convex(const Pair *pair, Patch *patch);

#endif
