// The mechanics of one moving body, outside the solver.
#ifndef JOY_PHYSICS_MOTION_H
#define JOY_PHYSICS_MOTION_H

#include "physics/world.h"

// Keeps a value that may have overflowed within a limit. NaN becomes 0.
static inline float tame(float value, float limit) {
    return isnan(value) ? 0.0f : float_clamp(value, -limit, limit);
}

static inline JoyVec3 vec3_tame(JoyVec3 a, float limit) {
    return (JoyVec3){tame(a.x, limit), tame(a.y, limit), tame(a.z, limit)};
}

// The velocity of the body's material at `arm` from its centre of mass.
static inline JoyVec3 motion_velocity_at(const Motion *motion, JoyVec3 arm) {
    return vec3_add(motion->velocity, vec3_cross(motion->angular_velocity, arm));
}

// From the body's position to its centre of mass, in world space.
static inline JoyVec3 motion_centre_offset(const Motion *motion) {
    return motion->traits & TRAIT_OFF_CENTRE ? quat_rotate(motion->pose.quaternion, motion->centre)
                                             : VEC3_ZERO;
}

static inline JoyVec3 motion_centre(const Motion *motion) {
    return vec3_add(motion->pose.position, motion_centre_offset(motion));
}

// `a` with 0 along each locked axis. `first_lock` is LOCKS_POSITION_X or LOCKS_ROTATION_X.
static inline JoyVec3 motion_unlocked(const Motion *motion, uint32_t first_lock, JoyVec3 a) {
    uint32_t locks = motion->traits / first_lock;
    return (JoyVec3){locks & 1 ? 0.0f : a.x, locks & 2 ? 0.0f : a.y, locks & 4 ? 0.0f : a.z};
}

static inline bool motion_is_moving(const Motion *motion) {
    return vec3_dot(motion->velocity, motion->velocity) > 0.0f ||
           vec3_dot(motion->angular_velocity, motion->angular_velocity) > 0.0f;
}

// In world space, with the rotation locks.
Frame joy_inverse_inertia(const Motion *motion);

// The change of angular velocity that an angular impulse makes.
JoyVec3 joy_spin_from(const Motion *motion, JoyVec3 angular_impulse);

// Sets both velocities, within the limits and the locks. The caller refits the envelope afterwards.
static inline void motion_set_velocities(Motion *motion, JoyVec3 velocity, JoyVec3 spin) {
    motion->velocity = motion_unlocked(motion, LOCKS_POSITION_X, vec3_tame(velocity, MAX_SPEED));
    motion->angular_velocity =
        motion_unlocked(motion, LOCKS_ROTATION_X, vec3_tame(spin, MAX_SPEED));
}

static inline void motion_add_impulse(Motion *motion, JoyVec3 impulse, JoyVec3 angular_impulse) {
    motion_set_velocities(
        motion, vec3_add_scaled(motion->velocity, impulse, motion->inverse_mass),
        vec3_add(motion->angular_velocity, joy_spin_from(motion, angular_impulse)));
}

static inline void motion_add_force(Motion *motion, JoyVec3 force, JoyVec3 torque) {
    motion->force = vec3_tame(vec3_add(motion->force, force), MAX_LOAD);
    motion->torque = vec3_tame(vec3_add(motion->torque, torque), MAX_LOAD);
}

#endif
