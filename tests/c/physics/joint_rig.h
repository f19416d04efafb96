// Short ways to build and read joints.
#ifndef JOY_TEST_PHYSICS_JOINT_RIG_H
#define JOY_TEST_PHYSICS_JOINT_RIG_H

#include "rig.h"

#define THE_WORLD ((JoyBody){0})

static inline JoyJointOptions joint_at_point(JoyJointType type, JoyBody a, JoyBody b,
                                             JoyVec3 anchor) {
    JoyJointOptions options = joy_joint_defaults();
    options.type = type;
    options.body_a = a;
    options.body_b = b;
    options.has_anchor = true;
    options.anchor = anchor;
    return options;
}

static inline JoyJointOptions along(JoyJointOptions options, JoyVec3 axis) {
    options.has_axis = true;
    options.axis = axis;
    return options;
}

static inline JoyJointOptions limited(JoyJointOptions options, double least, double most) {
    options.has_limits = true;
    options.limit_min = (float)least;
    options.limit_max = (float)most;
    return options;
}

static inline JoyJointOptions coned(JoyJointOptions options, double swing) {
    options.has_swing_limit = true;
    options.swing_limit = (float)swing;
    return options;
}

static inline JoyJointOptions driven(JoyJointOptions options, double speed, double max_force) {
    options.has_motor = true;
    options.motor_speed = (float)speed;
    options.motor_max_force = (float)max_force;
    return options;
}

static inline JoyJointOptions sprung(JoyJointOptions options, double hertz, double damping_ratio) {
    options.has_spring = true;
    options.spring_hertz = (float)hertz;
    options.spring_damping_ratio = (float)damping_ratio;
    return options;
}

static inline JoyJointOptions aimed_at(JoyJointOptions options, double target) {
    options.has_spring_target = true;
    options.spring_target = (float)target;
    return options;
}

static inline JoyJointOptions hinge_about_z(JoyBody a, JoyBody b, JoyVec3 anchor) {
    return along(joint_at_point(JOY_JOINT_HINGE, a, b, anchor), xyz(0, 0, 1));
}

static inline JoyJoint join(JoyWorld *world, JoyJointOptions options) {
    JoyJoint joint;
    if (joy_world_create_joint(world, &options, &joint) != JOY_OK) {
        test_fail(__FILE__, __LINE__, "%s", joy_world_error(world)->message);
    }
    return joint;
}

static inline JoyJointOptions joint_options_of(const JoyWorld *world, JoyJoint joint) {
    JoyJointOptions options;
    CHECK(joy_world_joint_options(world, joint, &options));
    return options;
}

static inline void rejoin(JoyWorld *world, JoyJoint joint, JoyJointOptions options) {
    CHECK_OK(joy_world_update_joint(world, joint, &options));
}

static inline JoyJointState state_of(const JoyWorld *world, JoyJoint joint) {
    JoyJointState state;
    CHECK(joy_world_joint_state(world, joint, &state));
    return state;
}

static inline JoyVec3 anchor_in_world(const JoyWorld *world, JoyBody body, JoyVec3 anchor) {
    return body.id == 0.0
               ? anchor
               : pose_point((JoyPose){position_of(world, body), quaternion_of(world, body)},
                            anchor);
}

// The distance between a joint's anchors, from the poses alone.
static inline float gap_of(const JoyWorld *world, JoyJoint joint) {
    JoyJointOptions options = joint_options_of(world, joint);
    return vec3_length(vec3_sub(anchor_in_world(world, options.body_a, options.anchor_a),
                                anchor_in_world(world, options.body_b, options.anchor_b)));
}

// An undamped ball that meets nothing.
static inline JoyBodyOptions bob(float mass, float radius, JoyVec3 position) {
    JoyBodyOptions options = undamped(ball(mass, position));
    options.radius = radius;
    options.mask = 0;
    return options;
}

// An undamped box that meets nothing.
static inline JoyBodyOptions bar(float mass, JoyVec3 half_extents, JoyVec3 position) {
    JoyBodyOptions options = undamped(cube(mass, position));
    options.half_extents = half_extents;
    options.mask = 0;
    return options;
}

enum { CHAIN_LINKS = 10 };

// Ten links of 1 kg from the origin, and then a load. The last joint is the load's.
typedef struct Chain {
    JoyBody bodies[CHAIN_LINKS + 1];
    JoyJoint joints[CHAIN_LINKS + 1];
} Chain;

// It starts `angle` away from hanging. `link` gives the shape, which is `pitch` long along Y.
static inline Chain add_chain(JoyWorld *world, JoyJointType type, JoyBodyOptions link, double pitch,
                              float load, double angle) {
    Chain chain;
    JoyVec3 step = xyz(pitch * sin(angle), -pitch * cos(angle), 0);
    for (int i = 0; i <= CHAIN_LINKS; i++) {
        JoyBodyOptions body = i < CHAIN_LINKS ? link : bob(load, (float)pitch / 2, VEC3_ZERO);
        body.position = vec3_scale(step, (float)i + (type == JOY_JOINT_DISTANCE ? 1.0f : 0.5f));
        body.rotation.z = (float)angle;
        chain.bodies[i] = add(world, body);
        JoyJointOptions joint = joint_at_point(type, i > 0 ? chain.bodies[i - 1] : THE_WORLD,
                                               chain.bodies[i], vec3_scale(step, (float)i));
        chain.joints[i] = join(world, type == JOY_JOINT_HINGE ? along(joint, xyz(0, 0, 1)) : joint);
    }
    return chain;
}

enum { RAGDOLL_PARTS = 11 };

typedef struct Ragdoll {
    JoyBody bodies[RAGDOLL_PARTS];
    JoyJoint joints[RAGDOLL_PARTS]; // by the part that each holds; the first is unused
} Ragdoll;

// Capsules on limited ball joints, with hinges for elbows and knees. `pose` places its hips.
static inline Ragdoll add_ragdoll(JoyWorld *world, JoyPose pose) {
    static const struct {
        int parent;
        float x, from_y, to_y, radius, swing;
    } PARTS[RAGDOLL_PARTS] = {
        {-1, 0, -0.1f, 0.2f, 0.14f, 0},       {0, 0, 0.2f, 0.56f, 0.15f, 0.5f},
        {1, 0, 0.56f, 0.82f, 0.1f, 0.6f},     {1, 0.23f, 0.5f, 0.2f, 0.05f, 1.5f},
        {3, 0.23f, 0.2f, -0.14f, 0.04f, 0},   {1, -0.23f, 0.5f, 0.2f, 0.05f, 1.5f},
        {5, -0.23f, 0.2f, -0.14f, 0.04f, 0},  {0, 0.1f, -0.1f, -0.52f, 0.07f, 1.0f},
        {7, 0.1f, -0.52f, -0.98f, 0.055f, 0}, {0, -0.1f, -0.1f, -0.52f, 0.07f, 1.0f},
        {9, -0.1f, -0.52f, -0.98f, 0.055f, 0}};
    Ragdoll doll = {0};
    for (int i = 0; i < RAGDOLL_PARTS; i++) {
        JoyVec3 middle = xyz(PARTS[i].x, (PARTS[i].from_y + PARTS[i].to_y) / 2, 0);
        JoyBodyOptions part = shaped(JOY_SHAPE_CAPSULE, 0, pose_point(pose, middle));
        part.density = 1000;
        part.quaternion = pose.quaternion;
        part.radius = PARTS[i].radius;
        part.half_height = fabsf(PARTS[i].to_y - PARTS[i].from_y) / 2 - part.radius;
        doll.bodies[i] = add(world, part);
        if (i > 0) {
            bool is_ball = PARTS[i].swing > 0;
            JoyJointOptions joint =
                along(joint_at_point(is_ball ? JOY_JOINT_BALL : JOY_JOINT_HINGE,
                                     doll.bodies[PARTS[i].parent], doll.bodies[i],
                                     pose_point(pose, xyz(PARTS[i].x, PARTS[i].from_y, 0))),
                      quat_rotate(pose.quaternion, is_ball ? xyz(0, 1, 0) : xyz(1, 0, 0)));
            doll.joints[i] = join(world, is_ball ? coned(limited(joint, -0.5, 0.5), PARTS[i].swing)
                                                 : limited(joint, 0, 2.4));
        }
    }
    return doll;
}

#endif
