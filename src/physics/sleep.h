// Sleep. An island is a set of dynamic bodies that touch or are joined. A sleeping one is held
// together by its parked manifolds and its joints, so waking spreads along those and costs only as
// much as what wakes.
#ifndef JOY_PHYSICS_SLEEP_H
#define JOY_PHYSICS_SLEEP_H

#include "physics/world.h"

// Wakes a body with its island, and starts its wait for sleep afresh. It does nothing for motion 0
// or a disabled body. It needs no memory, but overwrites world->found and changes ranks.
void joy_wake(JoyWorld *world, uint32_t motion);

// The same before an edit, which also wakes whatever rests on a kinematic body.
void joy_wake_for_edit(JoyWorld *world, uint32_t motion);

// The same for the first `count` motions in world->found, in that order.
void joy_wake_found(JoyWorld *world, uint32_t count);

// Moves a motion to the awake ranks, or out of them, and no more.
void joy_set_awake(JoyWorld *world, uint32_t motion, bool awake);

// Once a step's pairs are found: wakes what moving bodies have come to touch.
void joy_wake_touched_bodies(JoyWorld *world);

// After a step. False if memory ran out.
bool joy_let_islands_sleep(JoyWorld *world);

#endif
