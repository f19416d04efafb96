#include "physics/motion.h"

// A lock is a constraint that is met exactly: it takes away from every other answer what it would
// answer about its own axis. That is the Schur complement.
static void lock_axis(float inverse[3][3], int axis) {
    float column[3] = {inverse[axis][0], inverse[axis][1], inverse[axis][2]};
    for (int i = 0; i < 3 && column[axis] > 0.0f; i++) {
        for (int j = 0; j < 3; j++) {
            bool is_locked = i == axis || j == axis;
            inverse[i][j] =
                is_locked ? 0.0f : inverse[i][j] - column[i] * (column[j] / column[axis]);
        }
    }
}

static JoyQuat principal_turn(const Motion *motion) {
    return motion->traits & TRAIT_OFF_CENTRE
               ? quat_mul(motion->pose.quaternion, motion->principal_axes)
               : motion->pose.quaternion;
}

static JoyVec3 free_spin_from(const Motion *motion, JoyVec3 angular_impulse) {
    JoyQuat turn = principal_turn(motion);
    return quat_rotate(turn,
                       vec3_mul(motion->inverse_inertia, quat_unrotate(turn, angular_impulse)));
}

Frame joy_inverse_inertia(const Motion *motion) {
    Frame columns = {free_spin_from(motion, (JoyVec3){1.0f, 0.0f, 0.0f}),
                     free_spin_from(motion, (JoyVec3){0.0f, 1.0f, 0.0f}),
                     free_spin_from(motion, (JoyVec3){0.0f, 0.0f, 1.0f})};
    float inverse[3][3];
    memcpy(inverse, &columns, sizeof inverse);
    for (int axis = 0; axis < 3; axis++) {
        if (motion->traits >> axis & LOCKS_ROTATION_X) {
            lock_axis(inverse, axis);
        }
    }
    memcpy(&columns, inverse, sizeof columns);
    return columns;
}

JoyVec3 joy_spin_from(const Motion *motion, JoyVec3 angular_impulse) {
    return motion->traits & LOCKS_ROTATION
               ? frame_from(joy_inverse_inertia(motion), angular_impulse)
               : free_spin_from(motion, angular_impulse);
}
