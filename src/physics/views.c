#include "physics/views.h"

void joy_remember_poses(JoyWorld *world) {
    for (uint32_t rank = 0; rank < world->counters.moving_count; rank++) {
        uint32_t index = world->motion_order.items[rank];
        world->previous_poses.items[index] = world->motions.items[index].pose;
    }
}

void joy_publish_poses(JoyWorld *world) {
    for (uint32_t rank = 0; rank < world->counters.moving_count; rank++) {
        const Motion *motion = &world->motions.items[world->motion_order.items[rank]];
        world->poses.items[motion->slot] = motion->pose;
    }
    world->presented_poses_are_current = false;
}

static JoyPose blended_pose(const JoyWorld *world, uint32_t motion) {
    return joy_blend_poses(world->previous_poses.items[motion], world->motions.items[motion].pose,
                           (float)world->pacing.interpolation);
}

JoyPose joy_presented_pose(const JoyWorld *world, const Body *body) {
    return body->motion ? blended_pose(world, body->motion) : body->pose;
}

uint32_t joy_world_slot_count(const JoyWorld *world) { return world->bodies.count; }

const JoyPose *joy_world_poses(const JoyWorld *world) { return world->poses.items; }

const double *joy_world_slot_keys(const JoyWorld *world) { return world->slot_keys.items; }

const JoyPose *joy_world_presented_poses(JoyWorld *world) {
    if (!world->presented_poses_are_current) {
        for (uint32_t rank = 0; rank < world->counters.moving_count; rank++) {
            uint32_t index = world->motion_order.items[rank];
            world->presented_poses.items[world->motions.items[index].slot] =
                blended_pose(world, index);
        }
        world->presented_poses_are_current = true;
    }
    return world->presented_poses.items;
}

bool joy_world_interpolated_body_transform(const JoyWorld *world, JoyBody body, JoyPose *pose) {
    const Body *found = body_of(world, body);
    if (found) {
        *pose = joy_presented_pose(world, found);
    }
    return found;
}
