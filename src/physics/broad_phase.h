// Which bodies are near enough to be a pair.
#ifndef JOY_PHYSICS_BROAD_PHASE_H
#define JOY_PHYSICS_BROAD_PHASE_H

#include "physics/joints/joints.h"

// By their filters. A compound's parts may yet refuse each other.
static inline bool may_meet(const Body *a, const Body *b) {
    return a->any_category & b->any_mask && b->any_category & a->any_mask &&
           (a->group == 0 || a->group != b->group);
}

static inline bool may_collide(const JoyWorld *world, const Body *a, const Body *b) {
    return may_meet(a, b) && a->has_solid && b->has_solid &&
           !(a->joint_link && b->joint_link &&
             joy_joint_forbids_contact(world, slot_of(world, a), slot_of(world, b)));
}

// The box of a fixed body that is not a plane.
Aabb joy_fixed_box(const JoyWorld *world, const Body *body);

// Whether two enabled bodies are near, by the boxes in the trees.
bool joy_boxes_meet(const JoyWorld *world, const Body *a, const Body *b);

// Writes the slots of the fixed bodies near a box into world->found, and returns how many.
uint32_t joy_find_fixed_bodies(JoyWorld *world, Aabb box);

// The same for the moving bodies. Their tree must be settled.
uint32_t joy_find_moving_bodies(JoyWorld *world, Aabb box);

// If the slots in world->found hold a crowd at this point, drops it. Returns how many are left, in
// any order.
uint32_t joy_drop_crowd(JoyWorld *world, uint32_t count, JoyVec3 point);

// Wakes a body that has just changed, and whatever it could hold up or push.
void joy_disturb_neighbours(JoyWorld *world, const Body *body);

// The same for a body that is about to change.
void joy_disturb_before_leaving(JoyWorld *world, const Body *body);

// Whether a pair's bodies are still there, may collide, and have boxes that overlap.
bool joy_pair_holds(const JoyWorld *world, Pair pair);

// Appends a near pair, with no plane yet, or a sensor pair for each new overlap of a body that has
// been stirred. Clears the envelopes' flags. False if memory ran out.
bool joy_find_new_pairs(JoyWorld *world);

// B is never A, so a key is never 0.
static inline uint64_t pair_key(Pair pair) { return (uint64_t)pair.slot_a << 32 | pair.slot_b; }

#endif
