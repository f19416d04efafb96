// Where two shapes touch, or how far apart they are.
#ifndef JOY_GEOMETRY_COLLIDE_H
#define JOY_GEOMETRY_COLLIDE_H

#include "geometry/shape.h"

enum { MAX_PATCH_POINTS = 4 };

// Up to four points that share a normal. Directions are in world space, and points are measured
// from B's position, so that a pair far from the origin loses no precision.
typedef struct Patch {
    JoyVec3 normal; // unit, from A toward B
    uint32_t count;
    JoyVec3 points[MAX_PATCH_POINTS];    // on B's surface; A's is point - separation * normal
    float separations[MAX_PATCH_POINTS]; // negative where the shapes overlap
    // With no points: all of B lies at least this far beyond all of A along `normal`.
    float gap;
} Patch;

JOY_INLINE uint32_t deepest_point(const Patch *patch) {
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < patch->count; i++) {
        deepest = patch->separations[i] < patch->separations[deepest] ? i : deepest;
    }
    return deepest;
}

JOY_INLINE float least_separation(const Patch *patch) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < patch->count; i++) {
        least = float_min(least, patch->separations[i]);
    }
    return least;
}

// Gives the points of contact whose separation is at most `reach` (>= 0). Two planes are never a
// pair. The deepest point is among them, to within two tolerances: a tolerance is 0.2% of half a
// shape's least width plus 1e-5 of its summed extents, for the shape where that is less.
//
// Shapes that overlap always have a point. Boxes that are apart have none where a corner is nearest
// to a corner or an edge and no faces look at each other; their gap may then be below `reach`. So
// it is with a box and a triangle. Near a cylinder's axis, or the middle of a ball-like hull, every
// way out is about as long, and an overlap that deep may be given as up to 1% deeper than it is.
void joy_collide(const Shape *a, const JoyPose *pose_a, const Shape *b, const JoyPose *pose_b,
                 float reach, Patch *patch);

#endif
