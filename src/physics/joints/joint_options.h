// Between the options that users give and the records that a world keeps.
#ifndef JOY_PHYSICS_JOINT_OPTIONS_H
#define JOY_PHYSICS_JOINT_OPTIONS_H

#include "physics/joints/joint_store.h"

// The form that commands hold: values that do not count are 0, and infinities are FLT_MAX.
JoyJointOptions joy_storable_joint_options(const JoyJointOptions *options);

// Checks all but the bodies. The options are storable ones.
bool joy_check_joint_options(JoyError *error, const JoyJointOptions *options, bool is_to_world);

// Sets the fields that valid options decide, in a joint that has its slots. A new one has no flags
// yet. False, with the error set, if an anchor comes to lie too far from its body.
bool joy_describe_joint(JoyWorld *world, Joint *joint, const JoyJointOptions *options);

// Storable options, without the bodies and the axis.
JoyJointOptions joy_options_of_joint(const Joint *joint);

static inline bool joint_has_axis(uint32_t type) {
    return type != JOY_JOINT_FIXED && type != JOY_JOINT_DISTANCE;
}

static inline JoyVec3 axis_of_frame(JoyQuat frame) { return frame_of_quat(frame).x; }

#endif
