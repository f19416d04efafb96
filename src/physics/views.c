#include "physics/views.h"

#include "core/sort.h"

void joy_remember_poses(JoyWorld *world) {
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        uint32_t index = world->motion_order.items[rank];
        world->previous_poses.items[index] = world->motions.items[index].pose;
    }
}

void joy_publish_poses(JoyWorld *world) {
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        const Motion *motion = &world->motions.items[world->motion_order.items[rank]];
        world->poses.items[motion->slot] = motion->pose;
    }
    world->presented_poses_are_current = false;
}

void joy_publish_all_poses(JoyWorld *world) {
    joy_publish_poses(world);
    for (uint32_t rank = world->counters.awake_count; rank < world->counters.moving_count; rank++) {
        const Motion *motion = &world->motions.items[world->motion_order.items[rank]];
        show_still_pose(world, motion->slot, motion->pose);
    }
}

static uint32_t list_moved_slots(JoyWorld *world) {
    uint32_t *moved = world->moved_slots.items;
    uint32_t count = world->counters.awake_count;
    for (uint32_t rank = 0; rank < count; rank++) {
        moved[rank] = world->motions.items[world->motion_order.items[rank]].slot;
    }
    world->fell_asleep.count =
        joy_sort_distinct(world->fell_asleep.items, world->fell_asleep.count);
    for (uint32_t i = 0; i < world->fell_asleep.count; i++) {
        const Body *body = &world->bodies.items[world->fell_asleep.items[i]];
        if (body->motion != 0 && !is_awake(world, body->motion)) {
            moved[count++] = world->fell_asleep.items[i];
        }
    }
    return count;
}

uint32_t joy_world_moved_slots(JoyWorld *world, const uint32_t **slots) {
    if (!world->moved_slots_are_current) {
        world->moved_slots.count = list_moved_slots(world);
        world->moved_slots_are_current = true;
    }
    *slots = world->moved_slots.items;
    return world->moved_slots.count;
}

static JoyPose blended_pose(const JoyWorld *world, uint32_t motion) {
    return joy_blend_poses(world->previous_poses.items[motion], world->motions.items[motion].pose,
                           (float)world->pacing.interpolation);
}

JoyPose joy_presented_pose(const JoyWorld *world, const Body *body) {
    return is_awake(world, body->motion) ? blended_pose(world, body->motion)
                                         : *pose_of(world, body);
}

uint32_t joy_world_slot_count(const JoyWorld *world) { return world->bodies.count; }

const JoyPose *joy_world_poses(const JoyWorld *world) { return world->poses.items; }

const double *joy_world_slot_keys(const JoyWorld *world) { return world->slot_keys.items; }

const JoyPose *joy_world_presented_poses(JoyWorld *world) {
    if (!world->presented_poses_are_current) {
        for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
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
