// What ties entities to their bodies.
#ifndef JOY_GAMEPLAY_ENTITIES_BODIES_H
#define JOY_GAMEPLAY_ENTITIES_BODIES_H

#include "gameplay/entities/world.h"

JoyBody joy_body_at(const JoyEntityWorld *world, uint32_t slot); // 0 for NO_INDEX too

// The entity that has or had this body, or NO_INDEX.
uint32_t joy_owner_of_body(const JoyEntityWorld *world, JoyBody body);

// Has physics report the bodies that it moves outside its steps. joy_copy_poses depends on that.
void joy_watch_bodies(JoyEntityWorld *world);

// Gives every entity its body's pose, at a cost that follows the bodies that have moved. Between
// fixed steps an entity keeps the angles that its body was made from: to swap them for a quaternion
// would make the hash depend on whether a frame fell there.
void joy_copy_poses(JoyEntityWorld *world, bool has_stepped);

#endif
