// The soft-step solver: moves every body through one fixed step, keeping its contacts.
#ifndef JOY_PHYSICS_SOLVER_H
#define JOY_PHYSICS_SOLVER_H

#include "physics/world.h"

// False if memory ran out.
bool joy_solve(JoyWorld *world);

#endif
