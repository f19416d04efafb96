// Kinematic bodies that were given a target.
#ifndef JOY_PHYSICS_KINEMATIC_H
#define JOY_PHYSICS_KINEMATIC_H

#include "physics/world.h"

// Before a step: gives each the velocity that takes it there, which is what contacts feel. Returns
// how many there are.
uint32_t joy_aim_kinematic_bodies(JoyWorld *world);

// After the step: puts each exactly there and stops it.
void joy_land_kinematic_bodies(JoyWorld *world);

#endif
