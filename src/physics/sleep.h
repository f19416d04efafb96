// Falling asleep and waking. An island is a set of dynamic bodies that touch or are joined. A
// sleeping one is held together by its parked manifolds and its joints, so waking spreads along
// those and costs only as much as what wakes.
#ifndef JOY_PHYSICS_SLEEP_H
#define JOY_PHYSICS_SLEEP_H

#include "physics/joints/joints.h"

// Wakes a body with its island, and starts its wait for sleep afresh. It does nothing for motion 0
// or a disabled body. It needs no memory, but overwrites world->found and changes ranks.
void joy_wake(JoyWorld *world, uint32_t motion);

// The same for the first `count` motions in world->found, in that order.
void joy_wake_found(JoyWorld *world, uint32_t count);

// Wakes whatever rests on a kinematic body, and whatever is joined to any body.
void joy_wake_riders(JoyWorld *world, uint32_t motion);
void joy_wake_joined(JoyWorld *world, const Body *body);

// Moves a motion to the awake ranks, or out of them, and no more.
void joy_set_awake(JoyWorld *world, uint32_t motion, bool awake);

// The motion that had the rank gets the other's.
void joy_give_rank(JoyWorld *world, uint32_t motion, uint32_t rank);

// Stops an awake body. There must be room for it in world->fell_asleep.
void joy_put_to_sleep(JoyWorld *world, uint32_t index);

// Sets aside the manifolds that nothing awake can push on. False if memory ran out.
bool joy_park_manifolds(JoyWorld *world);

// Wakes the bodies of all the manifolds that are left. True if any was asleep.
bool joy_wake_touched_bodies(JoyWorld *world);

// 0 for the world and for a fixed body.
static inline uint32_t motion_across_joint(const JoyWorld *world, uint32_t link) {
    uint32_t slot = joy_slot_across_joint(world, link);
    return slot == NO_INDEX ? 0 : world->bodies.items[slot].motion;
}

static inline bool has_sleepers(const JoyWorld *world) {
    return world->counters.awake_count < world->counters.moving_count;
}

static inline bool is_ready_to_sleep(const Motion *motion) {
    return motion->still_seconds >= SLEEP_SECONDS;
}

// There is always room to bring back every parked manifold, so that waking cannot fail.
static inline bool reserve_manifolds(JoyWorld *world, uint32_t extra) {
    return ARRAY_RESERVE_EXTRA(world->manifolds, (uint64_t)world->parked.count + extra);
}

#endif
