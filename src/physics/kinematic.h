// Kinematic bodies that were given a target.
#ifndef JOY_PHYSICS_KINEMATIC_H
#define JOY_PHYSICS_KINEMATIC_H

#include "physics/world.h"

// Sends an enabled kinematic body somewhere in the next step. Sending it to where it is leaves
// whatever rests on it asleep.
void joy_set_target(JoyWorld *world, uint32_t motion, JoyPose target);

// Before a step: gives each the velocity that takes it there, which is what contacts feel. Those
// that move wake what rests on them.
void joy_aim_kinematic_bodies(JoyWorld *world);

// After the step: puts each exactly there and stops it.
void joy_land_kinematic_bodies(JoyWorld *world);

#endif
