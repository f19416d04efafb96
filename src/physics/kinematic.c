#include "physics/kinematic.h"

#include "joysim/math.h"
#include "physics/envelope.h"
#include "physics/motion.h"

// Axis times angle of the shorter turn from one orientation to another.
static JoyVec3 turn_between(JoyQuat from, JoyQuat to) {
    JoyQuat turn = quat_mul(to, quat_conjugate(from));
    JoyVec3 axis = {turn.x, turn.y, turn.z};
    float angle = 2.0f * (float)joy_atan2(vec3_length(axis), fabsf(turn.w));
    return vec3_scale(vec3_unit_or(axis, VEC3_ZERO), turn.w < 0.0f ? -angle : angle);
}

uint32_t joy_aim_kinematic_bodies(JoyWorld *world) {
    float rate = 1.0f / world->settings.fixed_step;
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < world->counters.moving_count; rank++) {
        uint32_t index = world->motion_order.items[rank];
        Motion *motion = &world->motions.items[index];
        if (motion->has_target) {
            JoyVec3 way = vec3_sub(motion->target.position, motion->pose.position);
            motion->velocity = vec3_tame(vec3_scale(way, rate), MAX_SPEED);
            motion->angular_velocity =
                vec3_scale(turn_between(motion->pose.quaternion, motion->target.quaternion), rate);
            joy_refit_envelope(world, index);
            count++;
        }
    }
    return count;
}

void joy_land_kinematic_bodies(JoyWorld *world) {
    for (uint32_t rank = 0; rank < world->counters.moving_count; rank++) {
        Motion *motion = &world->motions.items[world->motion_order.items[rank]];
        if (motion->has_target) {
            motion->pose = motion->target;
            motion->velocity = motion->angular_velocity = VEC3_ZERO;
            motion->target = (JoyPose){0};
            motion->has_target = false;
        }
    }
}
