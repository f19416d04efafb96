// Making a manifold from a patch, and telling when it must be made again.
#ifndef JOY_PHYSICS_MANIFOLD_H
#define JOY_PHYSICS_MANIFOLD_H

#include "physics/world.h"

// Fills in all but the pair, from one patch of a set whose points are measured from B's centre of
// mass. Unless point_count is 0, the old impulses carry over.
void joy_remake_manifold(const JoyWorld *world, const PatchSet *set, uint32_t index,
                         Manifold *manifold);

// The same for a whole set, where each new manifold succeeds the old one that is most like it.
void joy_remake_manifolds(const JoyWorld *world, const PatchSet *set, const Manifold *old,
                          uint32_t old_count, Manifold *made);

// How many manifolds from this one on belong to its pair.
JOY_INLINE uint32_t run_length(const Manifold *first, const Manifold *end) {
    uint32_t count = 1;
    while (first + count < end && first[count].pair.slot_b == first->pair.slot_b &&
           first[count].pair.slot_a == first->pair.slot_a) {
        count++;
    }
    return count;
}

// Of the bodies that move.
JOY_INLINE float least_half_width(const Body *a, const Body *b) {
    return a->motion ? float_min(a->inner_radius, b->inner_radius) : b->inner_radius;
}

JOY_INLINE Wide squares(Wide a) { return wide_mul(a, a); }

// Whether the two surfaces, from the manifold's making to the end of the coming step, will have
// moved against each other by less than its tolerance.
JOY_INLINE bool manifold_is_fresh(const JoyWorld *world, const Manifold *manifold) {
    const Envelope *a = &world->envelopes.items[manifold->pair.motion_a];
    const Envelope *b = &world->envelopes.items[manifold->pair.motion_b];
    const Motion *motion_a = &world->motions.items[manifold->pair.motion_a];
    const Motion *motion_b = &world->motions.items[manifold->pair.motion_b];
    Wide shift = wide_sub(wide_sub(wide_load(&b->position), wide_load(&a->position)),
                          wide_load(&manifold->offset));
    Wide drift = wide_sub(wide_load(&b->drift), wide_load(&a->drift));
    Wide turn_a =
        wide_sub(wide_load(&motion_a->pose.quaternion), wide_load(&manifold->quaternion_a));
    Wide turn_b =
        wide_sub(wide_load(&motion_b->pose.quaternion), wide_load(&manifold->quaternion_b));
    // Two near quaternions are half their angle apart. The vectors' fourth lanes count for nothing.
    WideQuad parts =
        wide_transpose(squares(shift), squares(drift), squares(turn_a), squares(turn_b));
    Wide fourth = WIDE_SHUFFLE(wide_zero(), parts.w, 0, 1, 6, 7);
    Wide lengths = wide_sqrt(wide_add(wide_add(parts.x, parts.y), wide_add(parts.z, fourth)));
    float turns = wide_lane(lengths, 2) * a->turn_radius + wide_lane(lengths, 3) * b->turn_radius;
    return wide_lane(lengths, 0) + wide_lane(lengths, 1) + 2.0f * turns + a->turning + b->turning <
           manifold->tolerance;
}

#endif
