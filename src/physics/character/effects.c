#include "physics/character/effects.h"

#include "physics/envelope.h"
#include "physics/motion.h"
#include "physics/sleep.h"
#include "physics/touches.h"

// From a body's centre of mass to a point of the surroundings.
static JoyVec3 arm_to(const Surroundings *around, const Motion *motion, JoyVec3 point) {
    return vec3_add(vec3_sub(around->origin, motion_centre(motion)), point);
}

// The speed that a unit of impulse along `direction` gives to the point that it acts on.
static float response_of(const Motion *motion, JoyVec3 arm, JoyVec3 direction) {
    JoyVec3 lever = vec3_cross(arm, direction);
    return motion->inverse_mass *
               vec3_dot(direction, motion_unlocked(motion, LOCKS_POSITION_X, direction)) +
           vec3_dot(lever, motion_unlocked(motion, LOCKS_ROTATION_X, joy_spin_from(motion, lever)));
}

float joy_push_body(Mover *mover, const Meeting *contact, JoyVec3 velocity) {
    Surroundings *around = &mover->around;
    JoyWorld *world = around->world;
    uint32_t index = motion_index_of(world, contact->owner);
    Motion *motion = &world->motions.items[index];
    JoyVec3 direction = vec3_unit_or(vec3_negate(level_part(contact->normal)), VEC3_ZERO);
    // Hands go to the height of the centre of mass, if they can reach it.
    JoyVec3 arm = arm_to(around, motion, vec3_sub(contact->point, contact->owner.shift));
    float centre_y = arm_to(around, motion, mover->at).y;
    float half = around->half_height + around->reach;
    arm.y = float_clamp(0.0f, centre_y - half, centre_y + half);

    float closing = vec3_dot(direction, vec3_sub(velocity, motion_velocity_at(motion, arm)));
    float response = response_of(motion, arm, direction);
    if (!(closing > 0.0f && response > 0.0f)) {
        return 1.0f;
    }
    joy_wake(world, index);
    float strength = around->body->mass * PUSH_ACCELERATION;
    float left = 1.0f - strength * world->settings.fixed_step * response / closing;
    if (left > 0.0f) {
        // A force, which friction can hold still. Each impulse would let the body creep.
        JoyVec3 force = vec3_scale(direction, strength);
        motion_add_force(motion, force, vec3_cross(arm, force));
        return left;
    }
    JoyVec3 impulse = vec3_scale(direction, closing / response);
    motion_add_impulse(motion, impulse, vec3_cross(arm, impulse));
    joy_refit_envelope(world, index);
    return 0.0f;
}

// N = m (g + a), where a is the ground's acceleration, so ground in free fall feels nothing. A body
// that has fallen asleep under the load stays asleep until the load moves.
void joy_weigh_on_ground(Mover *mover, float gravity, float sinking, bool has_moved) {
    Surroundings *around = &mover->around;
    JoyWorld *world = around->world;
    const Meeting *contact = &mover->footing.contact;
    uint32_t index = motion_index_of(world, contact->owner);
    if (!is_awake(world, index)) {
        if (!has_moved) {
            return;
        }
        joy_wake(world, index);
    }
    Motion *motion = &world->motions.items[index];
    JoyVec3 arm = arm_to(around, motion, vec3_sub(contact->point, contact->owner.shift));
    JoyVec3 down = {0.0f, -1.0f, 0.0f};
    float weight = around->body->mass * float_max(-gravity - float_max(sinking, 0.0f), 0.0f);
    float most = MAX_GROUND_ACCELERATION / float_max(response_of(motion, arm, down), 1e-30f);
    JoyVec3 force = vec3_scale(down, float_min(weight, most));
    motion_add_force(motion, force, vec3_cross(arm, force));
}

// The solver never sees a character touch anything, because of its skin. The impulse is the one
// that would stop the two closing, were the character a free mass.
void joy_note_character_touches(Mover *mover, JoyVec3 velocity) {
    Surroundings *around = &mover->around;
    JoyWorld *world = around->world;
    for (uint32_t i = 0; i < around->count; i++) {
        Obstacle *obstacle = &around->obstacles[i];
        const Body *body = &world->bodies.items[obstacle->owner.slot];
        Meeting meeting;
        if (!(obstacle->owner.sort & OBSTACLE_REPORTED) ||
            !is_within(around, obstacle, mover->at, RELEASE_DISTANCE, &meeting) ||
            (meeting.clearance > TOUCH_DISTANCE && !joy_are_touching(world, body, around->body))) {
            continue;
        }
        Touch *touch = joy_note_touch(world, JOY_EVENT_CONTACT_START, body, around->body);
        around->is_out_of_memory |= !touch;
        const Motion *motion = motion_of(world, body);
        JoyVec3 relative =
            vec3_sub(motion_velocity_at(motion, arm_to(around, motion, meeting.point)), velocity);
        float speed = tame(float_max(vec3_dot(meeting.normal, relative), 0.0f), MAX_SPEED);
        if (touch && !touch->has_started && speed >= touch->start.speed) {
            bool is_in_order = touch->start.a.slot == obstacle->owner.slot;
            touch->start.point = vec3_tame(vec3_add(around->origin, meeting.point), MAX_COORDINATE);
            touch->start.normal = is_in_order ? meeting.normal : vec3_negate(meeting.normal);
            touch->start.speed = speed;
            touch->start.strength =
                speed / (1.0f / float_max(around->body->mass, MIN_MASS) + motion->inverse_mass);
        }
    }
}

float joy_lift_body(Mover *mover, const Meeting *contact, float speed) {
    Surroundings *around = &mover->around;
    JoyWorld *world = around->world;
    uint32_t index = motion_index_of(world, contact->owner);
    Motion *motion = &world->motions.items[index];
    JoyVec3 arm = arm_to(around, motion, vec3_sub(contact->point, contact->owner.shift));
    JoyVec3 up = {0.0f, 1.0f, 0.0f};
    float closing = float_max(speed - motion_velocity_at(motion, arm).y, 0.0f);
    float own_response = 1.0f / float_max(around->body->mass, MIN_MASS);
    JoyVec3 impulse = vec3_scale(up, closing / (own_response + response_of(motion, arm, up)));
    joy_wake(world, index);
    motion_add_impulse(motion, impulse, vec3_cross(arm, impulse));
    joy_refit_envelope(world, index);
    return speed - impulse.y * own_response;
}

// The solver brakes whatever would reach a kinematic body in its next substep, however heavy. So
// the character must seem to flee as fast as a heavy body comes, unless it has nowhere to go.
JoyVec3 joy_felt_velocity(Mover *mover) {
    Surroundings *around = &mover->around;
    float step = around->world->settings.fixed_step;
    JoyVec3 momentum = around->character->momentum;
    JoyVec3 felt = vec3_scale(mover->is_grounded ? momentum : level_part(momentum), step);
    for (uint32_t i = 0; around->sorts & OBSTACLE_HEAVY && i < around->count; i++) {
        Obstacle *obstacle = &around->obstacles[i];
        if (obstacle->owner.sort & OBSTACLE_HEAVY) {
            Meeting seen = joy_meet_obstacle(around, obstacle, felt);
            float closing = vec3_dot(seen.normal, vec3_sub(obstacle->owner.shift, felt));
            if (closing > 0.0f && seen.clearance < closing &&
                joy_meet_obstacle(around, obstacle, mover->at).clearance > -SKIN) {
                felt = vec3_add_scaled(felt, seen.normal, closing);
            }
        }
    }
    return vec3_tame(vec3_scale(felt, 1.0f / step), MAX_SPEED);
}
