// Poses for drawing. Nothing here is state.
#ifndef JOY_PHYSICS_VIEWS_H
#define JOY_PHYSICS_VIEWS_H

#include "physics/world.h"

// Before a step: keeps the poses that presentation blends from.
void joy_remember_poses(JoyWorld *world);

// After a step: brings the awake bodies' entries in the views up to date.
void joy_publish_poses(JoyWorld *world);

// After a restore or a load: the same for every body that can move.
void joy_publish_all_poses(JoyWorld *world);

// For a body that is not blended: one that is fixed, asleep or disabled.
static inline void show_still_pose(JoyWorld *world, uint32_t slot, JoyPose pose) {
    world->poses.items[slot] = pose;
    world->presented_poses.items[slot] = pose;
}

JoyPose joy_presented_pose(const JoyWorld *world, const Body *body);

#endif
