// What the rest of a world needs of joints.
#ifndef JOY_PHYSICS_JOINTS_H
#define JOY_PHYSICS_JOINTS_H

#include "physics/world.h"

// A body's joints form a list that starts at Body.joint_link and ends with 0.
uint32_t joy_next_joint_link(const JoyWorld *world, uint32_t link);

// The slot of the body at the other end, or NO_INDEX for the world.
uint32_t joy_slot_across_joint(const JoyWorld *world, uint32_t link);

// Whether a joint between two bodies, which both have some, keeps them from colliding.
bool joy_joint_forbids_contact(const JoyWorld *world, uint32_t slot_a, uint32_t slot_b);

// Before a body is removed.
void joy_drop_joints_of(JoyWorld *world, uint32_t slot);

// Subtracts `origin` from whatever joints hold in world space.
void joy_shift_joints(JoyWorld *world, JoyVec3 origin);

// After a save's bodies have been validated and indexed: validates its joints and every body's
// joint_link, and derives the rest.
JoyStatus joy_load_joints(JoyWorld *world, bool has_caches, JoyError *error);

// Calls `line` for each segment of a drawing of every joint.
void joy_outline_joints(const JoyWorld *world,
                        void (*line)(void *context, JoyVec3 from, JoyVec3 to), void *context);

#endif
