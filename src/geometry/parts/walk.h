// Finding the parts of any shape that are near a box, a moving box or a point.
#ifndef JOY_GEOMETRY_PARTS_WALK_H
#define JOY_GEOMETRY_PARTS_WALK_H

#include "geometry/convex.h"
#include "geometry/lanes.h"
#include "geometry/parts.h"
#include "geometry/parts/triangles.h"
#include "geometry/tree_ray.h"

typedef enum ProbeKind { PROBE_BOX, PROBE_SWEEP, PROBE_POINT } ProbeKind;

// In the shape's own space, with its scale. A ray is a sweep of no size.
typedef struct Probe {
    ProbeKind kind;
    JoyVec3 centre, half_extents;
    JoyVec3 direction; // of a sweep
} Probe;

#define PROBE_EVERYTHING ((Probe){.kind = PROBE_BOX, .half_extents = {1e30f, 1e30f, 1e30f}})

// A part, in the same space: a triangle, or else a solid at a pose.
typedef struct Piece {
    bool is_triangle;
    Triangle triangle; // its `part` is set for solids too
    Shape shape;
    JoyPose pose;
} Piece;

typedef struct PartWalk {
    Wide3 low, high; // the probe's box, with some slack
    Wide3 inverse_direction;
    const Shape *shape;
    ProbeKind kind;
    Grid grid;
    uint32_t open_cell; // the one whose second triangle is still to come, or NO_INDEX
    uint32_t top;
    TreeRayStop stack[TREE_STACK_SIZE];
} PartWalk;

// How much a box grows so that rounding hides nothing from it: a few roundings of the largest
// coordinate involved.
JOY_INLINE float walk_slack(Aabb bounds, JoyVec3 centre, JoyVec3 size) {
    Wide farthest = wide_max(wide_negate(lanes_of_vec3(bounds.min)), lanes_of_vec3(bounds.max));
    Wide own = wide_add(wide_abs(lanes_of_vec3(centre)), lanes_of_vec3(size));
    return 1e-6f * greatest_of_three(wide_add(farthest, own));
}

// `limit` is how far a sweep goes, or how far from a point to look. It may shrink from call to
// call. Some parts that are found may be farther, and a shape without parts is always found.
void joy_walk_begin(PartWalk *walk, const Shape *shape, const Probe *probe, float limit);
bool joy_walk_next(PartWalk *walk, float limit, Piece *piece);

JOY_INLINE Probe probe_of_box(Aabb box, JoyVec3 offset) {
    return (Probe){.kind = PROBE_BOX,
                   .centre = vec3_add_scaled(offset, vec3_add(box.min, box.max), 0.5f),
                   .half_extents = vec3_scale(vec3_sub(box.max, box.min), 0.5f)};
}

// A probe for the parts of `b` that may be within `reach` of `a`.
Probe joy_probe_for(const Collider *a, const Collider *b, float reach);

// `pose` as seen from `frame`.
JOY_INLINE JoyPose pose_within(JoyPose frame, JoyPose pose) {
    return (JoyPose){quat_unrotate(frame.quaternion, vec3_sub(pose.position, frame.position)),
                     quat_mul(quat_conjugate(frame.quaternion), pose.quaternion)};
}

// Where a solid piece is, if its shape is at `pose`.
JOY_INLINE JoyPose pose_of_piece(JoyPose pose, const Piece *piece) {
    return (JoyPose){pose_point(pose, piece->pose.position),
                     quat_mul(pose.quaternion, piece->pose.quaternion)};
}

JOY_INLINE bool surfaces_count(Surface a, Surface b, uint32_t which) {
    uint32_t sort = (a.is_sensor ? PARTS_A_SENSES : 0U) | (b.is_sensor ? PARTS_B_SENSES : 0U);
    return (which & (sort ? sort : PARTS_SOLID)) && (b.category & a.mask) &&
           ((which & PARTS_IGNORE_TARGET_MASK) || (a.category & b.mask));
}

JOY_INLINE bool surface_is_sought(Surface surface, uint32_t mask, bool include_sensors) {
    return (surface.category & mask) && (include_sensors || !surface.is_sensor);
}

// Whether a hit takes the place of the best so far, whose part starts as NO_INDEX.
JOY_INLINE bool hit_is_beaten(const PartHit *best, float distance, uint32_t part) {
    return distance < best->distance || (distance == best->distance && part < best->part);
}

#endif
