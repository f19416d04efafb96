// Joints. With a stale or foreign handle a change gives JOY_UNKNOWN_HANDLE, and a query gives false
// or 0 and leaves its output alone.
#ifndef JOYSIM_JOINT_H
#define JOYSIM_JOINT_H

#include "joysim/body.h"

// Each comment names the joint's position, which is what limits, motors and springs act on.
typedef enum JoyJointType {
    JOY_JOINT_BALL,     // B's twist about the axis, radians
    JOY_JOINT_HINGE,    // B's angle about the axis, radians
    JOY_JOINT_SLIDER,   // the travel along the axis from A's anchor to B's, m
    JOY_JOINT_FIXED,    // none
    JOY_JOINT_DISTANCE, // the length between the anchors, m
} JoyJointType;

// A value counts only if the `has_` before it is true. One that the type has no use for is refused.
typedef struct JoyJointOptions {
    JoyJointType type;
    JoyBody body_a; // 0 for the world
    JoyBody body_b;

    // Give one point in world space, or a point in each body's own space. An anchor that is left
    // out lies where the other is now; with neither, both are at B's position. A distance joint
    // differs: `anchor` is only A's end, and an end that is left out is at its body's position.
    bool has_anchor;
    JoyVec3 anchor;
    bool has_anchor_a;
    JoyVec3 anchor_a;
    bool has_anchor_b;
    JoyVec3 anchor_b;

    // Ball, hinge and slider. In world space, of any length but zero; default +Y. Angles are 0 in
    // the poses that the bodies have when the axis is set.
    bool has_axis;
    JoyVec3 axis;

    // Angles lie within 2 pi of 0 and of each other. A travel or a length may be infinite. A
    // distance joint with no limits, motor or spring is a rod of the length that it was made with.
    bool has_limits;
    float limit_min, limit_max;

    bool has_swing_limit; // ball: how far B's axis may lean from A's, 0 to pi
    float swing_limit;

    bool has_motor;        // a ball's motor also brakes its swing
    float motor_speed;     // rad/s or m/s
    float motor_max_force; // N m or N; may be infinite

    bool has_spring; // a ball's spring also straightens its swing
    float spring_hertz;
    float spring_damping_ratio;
    bool has_spring_target; // default 0, or the length that a distance joint was made with
    float spring_target;

    float overload_force; // N; each step with more gives an event. Default INFINITY
    float break_force;    // N; a step with more gives an event and removes it. Default INFINITY
    bool collide;         // the two bodies still collide; default false
    double key;           // your own id, unique among joints; default JOY_NO_KEY
} JoyJointOptions;

typedef struct JoyJointState {
    float position; // see JoyJointType. An angle is within pi of the middle of its limits, or of 0
    float speed;    // of the position
    float swing;    // the angle between A's axis and B's
    JoyVec3 force;  // on B, in world space: the mean over the last step that solved the joint, N
    JoyVec3 torque; // likewise, about B's anchor, N m
} JoyJointState;

JoyJointOptions joy_joint_defaults(void);

JoyStatus joy_world_create_joint(JoyWorld *world, const JoyJointOptions *options, JoyJoint *joint);
JoyStatus joy_world_remove_joint(JoyWorld *world, JoyJoint joint);

// Gives `anchor_a` and `anchor_b` but never `anchor`, and the axis as A holds it now.
bool joy_world_joint_options(const JoyWorld *world, JoyJoint joint, JoyJointOptions *options);

// Replaces all of a joint's options: read them, change some and pass them here. To give `anchor`,
// clear `has_anchor_a` and `has_anchor_b`. The type and the bodies cannot change.
JoyStatus joy_world_update_joint(JoyWorld *world, JoyJoint joint, const JoyJointOptions *options);

bool joy_world_joint_state(const JoyWorld *world, JoyJoint joint, JoyJointState *state);

bool joy_world_contains_joint(const JoyWorld *world, JoyJoint joint);
JoyJoint joy_world_find_joint(const JoyWorld *world, double key);
double joy_world_joint_key(const JoyWorld *world, JoyJoint joint); // JOY_NO_KEY if it has none
uint32_t joy_world_joint_count(const JoyWorld *world);

// Writes joy_world_joint_count handles, in an order that saves and checkpoints keep.
void joy_world_joints(const JoyWorld *world, JoyJoint *joints);

#endif
