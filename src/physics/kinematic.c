#include "physics/kinematic.h"

#include "joysim/math.h"
#include "physics/envelope.h"
#include "physics/motion.h"
#include "physics/sleep.h"

// Axis times angle of the shorter turn from one orientation to another.
static JoyVec3 turn_between(JoyQuat from, JoyQuat to) {
    if (from.x == to.x && from.y == to.y && from.z == to.z && from.w == to.w) {
        return VEC3_ZERO;
    }
    JoyQuat turn = quat_mul(to, quat_conjugate(from));
    JoyVec3 axis = {turn.x, turn.y, turn.z};
    float angle = 2.0f * (float)joy_atan2(vec3_length(axis), fabsf(turn.w));
    return vec3_scale(vec3_unit_or(axis, VEC3_ZERO), turn.w < 0.0f ? -angle : angle);
}

void joy_set_target(JoyWorld *world, uint32_t motion, JoyPose target) {
    world->motions.items[motion].target = target;
    world->motions.items[motion].has_target = true;
    joy_set_awake(world, motion, true);
}

static void aim(JoyWorld *world, uint32_t index) {
    Motion *motion = &world->motions.items[index];
    float rate = 1.0f / world->settings.fixed_step;
    JoyVec3 way = vec3_sub(pose_point(motion->target, motion->centre),
                           pose_point(motion->pose, motion->centre));
    motion->velocity = vec3_tame(vec3_scale(way, rate), MAX_SPEED);
    motion->angular_velocity =
        vec3_scale(turn_between(motion->pose.quaternion, motion->target.quaternion), rate);
    joy_refit_envelope(world, index);
}

void joy_aim_kinematic_bodies(JoyWorld *world) {
    for (uint32_t rank = 0;
         world->census.kinematic_bodies > 0 && rank < world->counters.awake_count; rank++) {
        uint32_t index = world->motion_order.items[rank];
        const Motion *motion = &world->motions.items[index];
        if (motion->inverse_mass > 0.0f) {
            continue;
        }
        if (motion->has_target) {
            aim(world, index);
        }
        if (motion_is_moving(motion)) {
            joy_wake_riders(world, index);
        }
    }
}

void joy_land_kinematic_bodies(JoyWorld *world) {
    for (uint32_t rank = 0;
         world->census.kinematic_bodies > 0 && rank < world->counters.awake_count; rank++) {
        Motion *motion = &world->motions.items[world->motion_order.items[rank]];
        if (motion->inverse_mass == 0.0f && motion->has_target) {
            motion->pose = motion->target;
            motion->velocity = motion->angular_velocity = motion->remainder = VEC3_ZERO;
            motion->target = (JoyPose){0};
            motion->has_target = false;
        }
    }
}
