// Finding the islands that have come to rest.
#ifndef JOY_PHYSICS_ISLANDS_H
#define JOY_PHYSICS_ISLANDS_H

#include "physics/world.h"

// After a step. False if memory ran out.
bool joy_let_islands_sleep(JoyWorld *world);

#endif
