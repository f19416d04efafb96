// Which bodies are near enough to be a pair.
#ifndef JOY_PHYSICS_BROAD_PHASE_H
#define JOY_PHYSICS_BROAD_PHASE_H

#include "physics/world.h"

static inline bool may_meet(const Body *a, const Body *b) {
    return a->category & b->mask && b->category & a->mask &&
           (a->group == 0 || a->group != b->group);
}

// The box of a fixed body that is not a plane.
Aabb joy_fixed_box(const Body *body);

// Tells the moving bodies around a fixed one that it is about to change, or just has.
void joy_disturb_neighbours(JoyWorld *world, const Body *fixed);

// Whether a pair's bodies are still there, may meet, and have boxes that overlap.
bool joy_pair_holds(const JoyWorld *world, Pair pair);

// Appends a near pair, with no plane yet, for each new overlap of a body that has moved. Clears the
// envelopes' flags. False if memory ran out.
bool joy_find_new_pairs(JoyWorld *world);

// B is never A, so a key is never 0.
static inline uint64_t pair_key(Pair pair) { return (uint64_t)pair.slot_a << 32 | pair.slot_b; }

#endif
