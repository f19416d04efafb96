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

// The change of angular velocity that an angular impulse makes.
static inline JoyVec3 motion_spin_from(const Motion *motion, JoyVec3 angular_impulse) {
    JoyQuat q = motion->pose.quaternion;
    return quat_rotate(q, vec3_mul(motion->inverse_inertia, quat_unrotate(q, angular_impulse)));
}

// The caller refits the envelope afterwards.
static inline void motion_add_impulse(Motion *motion, JoyVec3 impulse, JoyVec3 angular_impulse) {
    JoyVec3 spin = vec3_add(motion->angular_velocity, motion_spin_from(motion, angular_impulse));
    motion->velocity =
        vec3_tame(vec3_add_scaled(motion->velocity, impulse, motion->inverse_mass), MAX_SPEED);
    motion->angular_velocity = vec3_tame(spin, MAX_SPEED);
}

static inline void motion_add_force(Motion *motion, JoyVec3 force, JoyVec3 torque) {
    motion->force = vec3_tame(vec3_add(motion->force, force), MAX_LOAD);
    motion->torque = vec3_tame(vec3_add(motion->torque, torque), MAX_LOAD);
}

#endif
