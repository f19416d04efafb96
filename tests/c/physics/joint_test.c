// What each kind of joint does, against closed forms.
#include "joint_rig.h"

// The mean time between upward crossings of 0, over ten seconds.
static double period_of(JoyWorld *world, JoyJoint joint, double centre) {
    double first = 0;
    double last = 0;
    int crossings = 0;
    double before = state_of(world, joint).position - centre;
    for (int step = 0; step < 600; step++) {
        run(world, 1);
        double now = state_of(world, joint).position - centre;
        if (before < 0 && now >= 0) {
            last = (step + before / (before - now)) * STEP;
            first = crossings++ == 0 ? last : first;
        }
        before = now;
    }
    CHECK(crossings >= 3);
    return (last - first) / (crossings - 1);
}

TEST(a_pendulum_has_the_period_of_its_inertia_and_keeps_its_energy) {
    for (JoyJointType type = JOY_JOINT_BALL; type <= JOY_JOINT_HINGE; type++) {
        JoyWorld *world = earth();
        double swing = 0.5;
        JoyBody body = add(world, bob(3, 0.5f, xyz(sin(swing), -cos(swing), 0)));
        JoyJoint joint =
            join(world, along(joint_at_point(type, THE_WORLD, body, VEC3_ZERO), xyz(0, 0, 1)));
        double small = 2 * JOY_PI * sqrt((1 + 0.4 * 0.25) / GRAVITY);
        double expected = small * (1 + swing * swing / 16 + 11 * pow(swing, 4) / 3072);
        CHECK_NEAR(period_of(world, joint, -swing), expected, 1e-3 * expected);
        double highest = -1;
        for (int step = 0; step < 130; step++) {
            run(world, 1);
            highest = fmax(highest, position_of(world, body).y);
        }
        CHECK_NEAR(acos(-highest), swing, 0.01 * swing);
        joy_world_destroy(world);
    }
}

TEST(a_joint_keeps_the_momentum_of_its_bodies) {
    for (JoyJointType type = JOY_JOINT_BALL; type <= JOY_JOINT_DISTANCE; type++) {
        JoyWorld *world = space();
        JoyBodyOptions options[2] = {bob(2, 0.5f, xyz(-1, 0, 0)), bob(5, 0.5f, xyz(1, 0.3, 0))};
        options[0].velocity = xyz(1, 2, -1);
        options[1].angular_velocity = xyz(3, -1, 2);
        JoyBody bodies[2] = {add(world, options[0]), add(world, options[1])};
        join(world, joint_at_point(type, bodies[0], bodies[1], xyz(0, 0.2, 0.1)));
        run(world, 120);
        JoyVec3 linear = VEC3_ZERO;
        JoyVec3 angular = VEC3_ZERO;
        for (int i = 0; i < 2; i++) {
            JoyVec3 momentum = vec3_scale(velocity_of(world, bodies[i]), options[i].mass);
            linear = vec3_add(linear, momentum);
            angular = vec3_add(angular, vec3_cross(position_of(world, bodies[i]), momentum));
            angular = vec3_add_scaled(angular, spin_of(world, bodies[i]), 0.1f * options[i].mass);
        }
        CHECK_VECTOR(linear, xyz(2, 4, -2), 1e-3);
        CHECK_VECTOR(angular, xyz(1.5, -2.5, -3), 0.04);
        joy_world_destroy(world);
    }
}

TEST(a_joint_bears_the_weight_and_its_moment) {
    for (JoyJointType type = JOY_JOINT_BALL; type <= JOY_JOINT_DISTANCE; type++) {
        JoyWorld *world = earth();
        bool sticks_out = type != JOY_JOINT_BALL && type != JOY_JOINT_DISTANCE;
        JoyVec3 start = sticks_out ? xyz(2, 0, 0) : xyz(0, -2, 0);
        JoyBody body = add(world, bob(7, 0.1f, start));
        JoyJointOptions options = joint_at_point(type, THE_WORLD, body, VEC3_ZERO);
        JoyJoint joint =
            join(world, type == JOY_JOINT_SLIDER ? along(options, xyz(0, 0, 1)) : options);
        run(world, 60);
        CHECK_VECTOR(state_of(world, joint).force, xyz(0, 7 * GRAVITY, 0), 0.05);
        CHECK_VECTOR(state_of(world, joint).torque, xyz(0, 0, sticks_out ? 14 * GRAVITY : 0), 0.1);
        CHECK_VECTOR(position_of(world, body), start, 1e-3);
        joy_world_destroy(world);
    }
}

// In a strand, half of these joints run against its direction.
TEST(either_body_may_be_a) {
    JoyWorld *world = earth();
    JoyBody before = add(world, bob(0, 0.1f, VEC3_ZERO));
    JoyJoint joints[4];
    for (int i = 0; i < 4; i++) {
        JoyBody body = add(world, bob(1, 0.3f, xyz(0, -0.5 - i, 0)));
        JoyJointOptions options = joint_at_point(JOY_JOINT_HINGE, i % 2 ? body : before,
                                                 i % 2 ? before : body, xyz(0, -i, 0));
        joints[i] = join(world, driven(limited(options, -1, 0.1 * (i + 1)), 1, 50));
        before = body;
    }
    run(world, 120);
    for (int i = 0; i < 4; i++) {
        CHECK_NEAR(state_of(world, joints[i]).position, 0.1 * (i + 1), 1e-3);
        CHECK_NEAR(state_of(world, joints[i]).force.y, (i % 2 ? -1 : 1) * (4 - i) * GRAVITY, 0.02);
    }
    CHECK_NEAR(rotation_of(world, before).y, 0.1 - 0.2 + 0.3 - 0.4, 3e-3);
    joy_world_destroy(world);
}

TEST(anchors_are_in_the_bodys_own_space_wherever_its_centre_of_mass_is) {
    JoyWorld *world = earth();
    JoyBodyOptions beam = bar(0, xyz(1, 1, 1), xyz(5, 5, 5));
    beam.rotation.z = (float)JOY_PI / 2;
    JoyBodyOptions weight = bob(2, 0.3f, xyz(5, 5, 5));
    weight.has_center_of_mass = true;
    weight.center_of_mass = xyz(1, 1, 0);
    weight.linear_damping = weight.angular_damping = 0.95f;
    JoyJointOptions options = joy_joint_defaults();
    options.body_a = add(world, beam);
    options.body_b = add(world, weight);
    options.has_anchor_a = options.has_anchor_b = true;
    options.anchor_a = xyz(2, 0, 0);
    options.anchor_b = xyz(0, 1, 0);
    join(world, options);
    run(world, 600);
    CHECK_VECTOR(position_of(world, options.body_b), xyz(4, 7, 5), 2e-3);
    joy_world_destroy(world);
}

// A small weight on a long arm has a thousandth of the inertia that it has about the hinge.
TEST(a_falling_arm_stops_at_its_limit) {
    for (int i = 0; i < 2; i++) {
        JoyWorld *world = earth();
        double side = i % 2 ? -1 : 1;
        JoyBody body = add(world, bob(5, 0.1f, xyz(2 * side, 0, 0)));
        JoyJointOptions options = limited(hinge_about_z(THE_WORLD, body, VEC3_ZERO), -0.7, 0.4);
        JoyJoint joint = join(world, options);
        double expected = side > 0 ? -0.7 : 0.4;
        for (int step = 0; step < 90; step++) {
            run(world, 1);
            CHECK(fabsf(state_of(world, joint).position) < fabs(expected) + 2e-3);
        }
        CHECK_VECTOR(position_of(world, body),
                     xyz(2 * side * cos(expected), 2 * side * sin(expected), 0), 2e-3);
        joy_world_destroy(world);
    }
}

TEST(a_hinges_limits_may_lie_beyond_half_a_turn) {
    JoyWorld *world = space();
    JoyBody body = add(world, bob(1, 0.5f, VEC3_ZERO));
    JoyJoint joint = join(world, limited(hinge_about_z(THE_WORLD, body, VEC3_ZERO), -0.5, 5));
    CHECK_OK(joy_world_set_body_angular_velocity(world, body, xyz(0, 0, 4)));
    run(world, 60);
    CHECK_NEAR(state_of(world, joint).position, 4, 1e-3);
    CHECK_NEAR(state_of(world, joint).speed, 4, 1e-3);
    run(world, 60);
    CHECK_NEAR(state_of(world, joint).position, 5, 1e-3);
    joy_world_destroy(world);
}

TEST(a_ball_joint_swings_as_far_as_its_cone) {
    for (int i = 0; i < 8; i++) {
        JoyWorld *world = space();
        double cone = 0.4 * i;
        JoyVec3 side = xyz(cos(i), 0, sin(i));
        JoyBodyOptions arm = bar(2, xyz(0.05, 0.5, 0.05), xyz(0, 0.5, 0));
        arm.angular_damping = 0.9f;
        JoyBody body = add(world, arm);
        JoyJoint joint =
            join(world, coned(joint_at_point(JOY_JOINT_BALL, THE_WORLD, body, VEC3_ZERO), cone));
        for (int step = 0; step < 180; step++) {
            CHECK_OK(joy_world_apply_torque(world, body, vec3_cross(xyz(0, 3, 0), side)));
            run(world, 1);
        }
        CHECK_NEAR(state_of(world, joint).swing, cone, 1e-3);
        CHECK_NEAR(position_of(world, body).y, 0.5 * cos(cone), 1e-3);
        joy_world_destroy(world);
    }
}

TEST(a_ball_joint_twists_as_far_as_its_limit_while_it_leans) {
    JoyWorld *world = space();
    JoyBodyOptions options = bob(1, 0.5f, VEC3_ZERO);
    options.angular_damping = 0.9f;
    JoyBody body = add(world, options);
    JoyJointOptions joint = joint_at_point(JOY_JOINT_BALL, THE_WORLD, body, VEC3_ZERO);
    join(world, coned(limited(joint, -0.2, 0.6), 0.3));
    for (int step = 0; step < 900; step++) {
        CHECK_OK(joy_world_apply_torque(world, body, xyz(1, 0.4, 0)));
        run(world, 1);
    }
    JoyQuat turn = quaternion_of(world, body);
    CHECK_NEAR(2 * atan2(turn.y, turn.w), 0.6, 1e-3);
    CHECK_NEAR(acos(quat_rotate(turn, xyz(0, 1, 0)).y), 0.3, 1e-3);
    joy_world_destroy(world);
}

TEST(a_slider_falls_along_its_axis_to_its_limit_and_never_turns) {
    JoyWorld *world = earth();
    JoyBody body = add(world, bar(4, xyz(0.5, 0.1, 0.2), xyz(1, 0, 1)));
    JoyJointOptions options = joint_at_point(JOY_JOINT_SLIDER, THE_WORLD, body, VEC3_ZERO);
    JoyJoint joint = join(world, limited(along(options, xyz(4, -3, 0)), -INFINITY, 5));
    run(world, 60);
    CHECK_NEAR(state_of(world, joint).speed, 0.6 * GRAVITY, 0.01);
    CHECK_NEAR(state_of(world, joint).position, 0.3 * GRAVITY, 0.02);
    run(world, 60);
    CHECK_VECTOR(position_of(world, body), xyz(5, -3, 1), 1e-3);
    CHECK_VECTOR(rotation_of(world, body), VEC3_ZERO, 1e-3);
    joy_world_destroy(world);
}

// r'' = w^2 r
TEST(a_bead_on_a_turning_rail_is_flung_outward) {
    JoyWorld *world = space();
    JoyBodyOptions rail = bob(0, 0.1f, VEC3_ZERO);
    rail.kinematic = true;
    rail.angular_velocity = xyz(0, 0, 2);
    JoyBody hub = add(world, rail);
    JoyBody bead = add(world, bob(1, 0.1f, xyz(1, 0, 0)));
    join(world, along(joint_at_point(JOY_JOINT_SLIDER, hub, bead, xyz(1, 0, 0)), xyz(1, 0, 0)));
    run(world, 60);
    CHECK_VECTOR(position_of(world, bead), xyz(cosh(2) * cos(2), cosh(2) * sin(2), 0), 0.04);
    joy_world_destroy(world);
}

// The hinge and the ball turn 2 kg, 1 m out; the slider and the distance joint move 2 kg.
static JoyJointOptions one_way_joint(JoyWorld *world, JoyJointType type) {
    JoyBody body = add(world, bob(2, 0.1f, xyz(1, 0, 0)));
    JoyJointOptions options = joint_at_point(type, THE_WORLD, body, VEC3_ZERO);
    return type == JOY_JOINT_DISTANCE
               ? options
               : along(options, type == JOY_JOINT_SLIDER ? xyz(1, 0, 0) : xyz(0, 0, 1));
}

static const JoyJointType MOVABLE[] = {JOY_JOINT_BALL, JOY_JOINT_HINGE, JOY_JOINT_SLIDER,
                                       JOY_JOINT_DISTANCE};

TEST(a_motor_gains_speed_by_its_force_and_then_holds_it) {
    for (size_t i = 0; i < COUNT_OF(MOVABLE); i++) {
        JoyWorld *world = space();
        JoyJoint joint = join(world, driven(one_way_joint(world, MOVABLE[i]), 3, 4));
        run(world, 60);
        CHECK_NEAR(state_of(world, joint).speed, 4 / (i < 2 ? 2.008 : 2.0), 5e-3);
        run(world, 60);
        CHECK_NEAR(state_of(world, joint).speed, 3, 1e-3);
        joy_world_destroy(world);
    }
}

TEST(a_motor_holds_a_load_without_creeping_or_stalls_under_it) {
    for (int stalls = 0; stalls < 2; stalls++) {
        JoyWorld *world = earth();
        double torque = (stalls ? 0.5 : 1.05) * 2 * GRAVITY;
        JoyJointOptions options = driven(one_way_joint(world, JOY_JOINT_HINGE), stalls, torque);
        UPDATE(world, options.body_b, linear_damping, 0.99f);
        JoyJoint joint = join(world, options);
        run(world, 600);
        CHECK_NEAR(state_of(world, joint).position, stalls ? -acos(0.5) : 0, 2e-3);
        joy_world_destroy(world);
    }
}

TEST(no_motor_overcomes_a_limit) {
    for (size_t i = 0; i < COUNT_OF(MOVABLE); i++) {
        JoyWorld *world = space();
        JoyJointOptions options = limited(one_way_joint(world, MOVABLE[i]), 0, 1.5);
        JoyJoint joint = join(world, driven(options, 100, INFINITY));
        run(world, 60);
        CHECK_NEAR(state_of(world, joint).position, 1.5, 2e-3);
        CHECK_NEAR(state_of(world, joint).speed, 0, 1e-3);
        joy_world_destroy(world);
    }
}

TEST(a_spring_has_its_frequency_and_its_damping_ratio) {
    for (size_t i = 0; i < COUNT_OF(MOVABLE); i++) {
        JoyWorld *world = space();
        JoyJointOptions options = one_way_joint(world, MOVABLE[i]);
        double start = MOVABLE[i] == JOY_JOINT_DISTANCE;
        JoyJoint joint = join(world, aimed_at(sprung(options, 1.5, 0), start + 0.3));
        CHECK_NEAR(period_of(world, joint, start + 0.3), 1 / 1.5, 2e-3);
        joy_world_destroy(world);

        world = space();
        options = one_way_joint(world, MOVABLE[i]);
        joint = join(world, aimed_at(sprung(options, 1, 0.3), start + 0.3));
        double furthest = 0;
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            furthest = fmax(furthest, state_of(world, joint).position - start);
        }
        CHECK_NEAR(furthest, 0.3 * (1 + exp(-0.3 * JOY_PI / sqrt(1 - 0.09))), 3e-3);
        joy_world_destroy(world);
    }
}

static JoyJointOptions hung_below_origin(JoyWorld *world) {
    return joint_at_point(JOY_JOINT_DISTANCE, THE_WORLD, add(world, bob(3, 0.2f, xyz(0, -1, 0))),
                          VEC3_ZERO);
}

TEST(a_weight_stretches_a_spring_by_gravity_over_its_frequency_squared) {
    static const double HERTZ[] = {0.5, 3, 50, 1e6};
    for (size_t i = 0; i < COUNT_OF(HERTZ); i++) {
        JoyWorld *world = earth();
        JoyJoint joint = join(world, sprung(hung_below_origin(world), HERTZ[i], 1));
        run(world, 300);
        CHECK_NEAR(state_of(world, joint).position, 1 + GRAVITY / pow(2 * JOY_PI * HERTZ[i], 2),
                   1e-4);
        joy_world_destroy(world);
    }
}

TEST(a_ball_joints_spring_straightens_its_swing) {
    JoyWorld *world = space();
    JoyJointOptions options = sprung(one_way_joint(world, JOY_JOINT_BALL), 2, 1);
    JoyJoint joint = join(world, options);
    CHECK_OK(joy_world_set_body_velocity(world, options.body_b, xyz(0, 5, 10)));
    run(world, 5);
    CHECK(state_of(world, joint).swing > 0.2f);
    run(world, 120);
    CHECK_VECTOR(position_of(world, options.body_b), xyz(1, 0, 0), 1e-3);
    joy_world_destroy(world);
}

TEST(a_rope_pulls_only_when_taut_and_a_rod_also_pushes) {
    JoyWorld *world = earth();
    JoyJoint rope = join(world, limited(hung_below_origin(world), 0, 3));
    JoyBody top = add(world, bob(2, 0.2f, xyz(0, 2, 0)));
    JoyJoint rod = join(world, joint_at_point(JOY_JOINT_DISTANCE, THE_WORLD, top, VEC3_ZERO));
    run(world, 30);
    CHECK_NEAR(state_of(world, rope).speed, GRAVITY / 2, 1e-3);
    CHECK_VECTOR(state_of(world, rope).force, VEC3_ZERO, 0);
    run(world, 60);
    CHECK_NEAR(state_of(world, rope).position, 3, 1e-3);
    CHECK_VECTOR(state_of(world, rope).force, xyz(0, 3 * GRAVITY, 0), 0.01);
    CHECK_NEAR(state_of(world, rod).position, 2, 1e-3);
    CHECK_VECTOR(state_of(world, rod).force, xyz(0, 2 * GRAVITY, 0), 0.01);
    joy_world_destroy(world);
}

// The axle turns at 2 rad/s under a wheel that goes round once in two steps. A ball has no
// gyroscopic torque of its own, so the hinge gives all of I w x W.
TEST(a_fast_wheel_stays_true_on_a_turning_axle) {
    JoyWorld *world = space();
    JoyBodyOptions axle = bob(0, 0.1f, VEC3_ZERO);
    axle.kinematic = true;
    axle.angular_velocity = xyz(0, 2, 0);
    JoyBody wheel = add(world, bob(10, 0.5f, VEC3_ZERO));
    JoyJoint joint =
        join(world, driven(hinge_about_z(add(world, axle), wheel, VEC3_ZERO), 190, 1e4));
    run(world, 60);
    for (int step = 0; step < 60; step++) {
        run(world, 1);
        JoyJointState state = state_of(world, joint);
        CHECK(state.swing < 0.02f);
        CHECK_NEAR(state.speed, 190, 0.1);
        CHECK_NEAR(vec3_length(state.torque), 380, 4);
    }
    joy_world_destroy(world);
}

TEST(joints_work_in_a_plane_of_locked_axes) {
    JoyWorld *world = earth();
    JoyBodyOptions flat = bob(2, 0.1f, xyz(1, 0, 0));
    flat.lock_position[2] = flat.lock_rotation[0] = flat.lock_rotation[1] = true;
    JoyBody body = add(world, flat);
    JoyJoint joint = join(world, limited(hinge_about_z(THE_WORLD, body, VEC3_ZERO), -1, 1));
    // What it cannot do, the joint must not strain at.
    teleport(world, body, xyz(1, 0, 1e-4));
    run(world, 120);
    CHECK_NEAR(state_of(world, joint).position, -1, 1e-3);
    CHECK_VECTOR(state_of(world, joint).force, xyz(0, 2 * GRAVITY, 0), 0.5);

    flat.lock_position[0] = flat.lock_position[1] = flat.lock_rotation[2] = true;
    flat.position = xyz(3, 0, 0);
    CHECK_OK(joy_world_update_body(world, body, &flat));
    run(world, 120);
    CHECK_VECTOR(position_of(world, body), flat.position, 0);
    CHECK_VECTOR(state_of(world, joint).force, VEC3_ZERO, 1e-3);
    joy_world_destroy(world);
}

TEST(a_door_on_two_ball_joints_is_hinged_and_they_share_its_weight) {
    JoyWorld *world = earth();
    JoyBodyOptions door = bar(20, xyz(0.5, 1, 0.03), xyz(0.5, 0, 0));
    door.velocity = xyz(0, 0, -0.5);
    door.angular_velocity = xyz(0, 1, 0);
    JoyBody body = add(world, door);
    JoyJoint top = join(world, joint_at_point(JOY_JOINT_BALL, THE_WORLD, body, xyz(0, 0.8, 0)));
    JoyJoint foot = join(world, joint_at_point(JOY_JOINT_BALL, THE_WORLD, body, xyz(0, -0.8, 0)));
    run(world, 600);
    CHECK_VECTOR(spin_of(world, body), xyz(0, 1, 0), 0.01);
    CHECK_NEAR(state_of(world, top).force.y + state_of(world, foot).force.y, 20 * GRAVITY, 0.5);
    CHECK(fabsf(state_of(world, top).force.y - state_of(world, foot).force.y) < 21 * GRAVITY);
    joy_world_destroy(world);
}
