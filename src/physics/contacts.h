// Keeps each pair a near pair or a manifold, as it deserves.
#ifndef JOY_PHYSICS_CONTACTS_H
#define JOY_PHYSICS_CONTACTS_H

#include "physics/world.h"

// Drops the pairs that have ended, finds new ones, collides those that may have changed, and wakes
// what is touched. False if memory ran out.
bool joy_update_contacts(JoyWorld *world);

#endif
