// Poses for drawing. Nothing here is state.
#ifndef JOY_PHYSICS_VIEWS_H
#define JOY_PHYSICS_VIEWS_H

#include "physics/world.h"

// Before a step: keeps the poses that presentation blends from.
void joy_remember_poses(JoyWorld *world);

// After a step, a restore or a load: brings the moving bodies' entries in the views up to date.
void joy_publish_poses(JoyWorld *world);

JoyPose joy_presented_pose(const JoyWorld *world, const Body *body);

#endif
