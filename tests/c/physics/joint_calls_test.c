// Making, changing and losing joints, and what the rest of a world makes of them.
#include "joint_rig.h"
#include "physics/joints/joints.h"
#include "state_checks.h"

// `mass` kg, hanging 1 m below the point.
static JoyJointOptions hanging(JoyWorld *world, JoyBody from, JoyVec3 point, float mass) {
    JoyBody body = add(world, bob(mass, 0.2f, vec3_add(point, xyz(0, -1, 0))));
    return joint_at_point(JOY_JOINT_BALL, from, body, point);
}

static JoyJointOptions keyed(JoyJointOptions options, double key) {
    options.key = key;
    return options;
}

static JoyJointOptions of_type(JoyJointOptions options, int type) {
    options.type = (JoyJointType)type;
    return options;
}

TEST(bad_options_are_refused_by_name_in_creations_and_updates) {
    JoyWorld *world = earth();
    JoyJointOptions good = hanging(world, THE_WORLD, VEC3_ZERO, 1);
    JoyJointOptions hinge = of_type(good, JOY_JOINT_HINGE);
    JoyJointOptions fixed = of_type(good, JOY_JOINT_FIXED);
    JoyJointOptions rod = of_type(good, JOY_JOINT_DISTANCE);
    JoyJointOptions odd[] = {good, good, good, good, good, good, rod, good};
    odd[0].anchor.y = NAN;
    odd[1].anchor.x = 1e8f;
    odd[2].has_anchor_b = true;
    odd[3].break_force = -1;
    odd[4].overload_force = NAN;
    odd[5].has_anchor = odd[6].has_anchor = false;
    odd[5].has_anchor_b = true;
    odd[5].anchor_b.z = INFINITY;
    odd[7].has_anchor_a = true;
    const struct {
        JoyJointOptions options;
        const char *path;
    } CASES[] = {{odd[0], "anchor"},
                 {odd[1], "anchor"},
                 {odd[2], "anchor"},
                 {odd[3], "breakForce"},
                 {odd[4], "overloadForce"},
                 {odd[5], "anchorB"},
                 {odd[6], "anchor"},
                 {odd[7], "anchor"},
                 {of_type(good, 5), "type"},
                 {along(hinge, VEC3_ZERO), "axis"},
                 {along(hinge, xyz(NAN, 1, 0)), "axis"},
                 {along(fixed, xyz(0, 1, 0)), "axis"},
                 {along(rod, xyz(0, 1, 0)), "axis"},
                 {limited(hinge, 1, 0), "limits"},
                 {limited(hinge, -4, 4), "limits"},
                 {limited(hinge, 0, INFINITY), "limits"},
                 {limited(hinge, NAN, 1), "limits"},
                 {limited(rod, -1, 1), "limits"},
                 {limited(rod, INFINITY, INFINITY), "limits"},
                 {limited(fixed, 0, 1), "limits"},
                 {coned(good, 3.2), "swingLimit"},
                 {coned(good, -0.1), "swingLimit"},
                 {coned(hinge, 1), "swingLimit"},
                 {driven(hinge, INFINITY, 1), "motor.speed"},
                 {driven(hinge, 1, -1), "motor.maxForce"},
                 {driven(fixed, 1, 1), "motor"},
                 {sprung(hinge, -1, 1), "spring.hertz"},
                 {sprung(hinge, 1, NAN), "spring.dampingRatio"},
                 {aimed_at(sprung(rod, 1, 1), -1), "spring.target"},
                 {sprung(fixed, 1, 1), "spring"},
                 {keyed(good, 0.5), "key"}};
    JoyJoint joints[JOY_JOINT_DISTANCE + 1];
    for (int type = 0; type <= JOY_JOINT_DISTANCE; type++) {
        joints[type] = join(world, of_type(good, type));
    }
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const JoyJointOptions *options = &CASES[i].options;
        CHECK_REFUSED(world, joy_world_create_joint(world, options, NULL), CASES[i].path);
        CHECK_REFUSED(world, joy_world_update_joint(world, joints[options->type % 5], options),
                      CASES[i].path);
    }
    CHECK_REFUSED(world, joy_world_update_joint(world, joints[0], &hinge), "type");
    good.body_a = good.body_b;
    CHECK_REFUSED(world, joy_world_create_joint(world, &good, NULL), "bodyB");
    good.body_a = add(world, cube(1, VEC3_ZERO));
    CHECK_REFUSED(world, joy_world_update_joint(world, joints[0], &good), "bodyA");
    joy_world_destroy(world);
}

TEST(values_that_do_not_count_are_never_looked_at) {
    JoyWorld *world = earth();
    CHECK_OK(joy_world_start_recording(world, false));
    JoyJointOptions options = hanging(world, THE_WORLD, VEC3_ZERO, 1);
    options.anchor_a.x = options.anchor_b.x = options.axis.x = options.limit_min = NAN;
    options.swing_limit = options.motor_speed = options.spring_hertz = options.spring_target = NAN;
    join(world, options);
    JoyBytes recording = must_stop_recording(world);
    JoyWorld *copy;
    JoyError error;
    CHECK_OK(joy_replay(recording.data, recording.size, &copy, NULL, &error));
    CHECK(hash_of(copy) == hash_of(world));
    joy_bytes_free(&recording);
    joy_world_destroy(copy);
    joy_world_destroy(world);
}

TEST(stale_handles_and_those_of_bodies_name_no_joint) {
    JoyWorld *world = earth();
    JoyJointOptions options = keyed(hanging(world, THE_WORLD, VEC3_ZERO, 1), 7);
    JoyJoint old = join(world, options);
    CHECK(joy_world_create_joint(world, &options, NULL) == JOY_CONFLICT);
    CHECK(!joy_world_contains_joint(world, (JoyJoint){options.body_b.id}));
    CHECK(!joy_world_contains_body(world, (JoyBody){old.id}));
    CHECK_OK(joy_world_remove_joint(world, old));
    JoyJoint joint = join(world, options);
    CHECK(joy_world_find_joint(world, 7).id == joint.id && joy_world_joint_key(world, joint) == 7);
    CHECK(joy_world_remove_joint(world, old) == JOY_UNKNOWN_HANDLE);
    CHECK(joy_world_update_joint(world, old, &options) == JOY_UNKNOWN_HANDLE);
    CHECK(!joy_world_joint_options(world, old, &options) &&
          joy_world_joint_key(world, old) == JOY_NO_KEY);
    CHECK(!joy_world_joint_state(world, old, &(JoyJointState){0}));
    options.body_a = add(world, cube(1, VEC3_ZERO));
    CHECK_OK(joy_world_remove_body(world, options.body_a));
    CHECK(joy_world_create_joint(world, &options, NULL) == JOY_UNKNOWN_HANDLE);
    CHECK_TEXT(joy_world_error(world)->path, "bodyA");
    joy_world_destroy(world);
}

TEST(options_read_back_and_giving_them_again_changes_nothing) {
    for (int type = 0; type <= JOY_JOINT_DISTANCE; type++) {
        JoyWorld *world = earth();
        JoyBodyOptions base = bob(1, 0.5f, xyz(1, 2, 3));
        base.rotation.z = (float)JOY_PI / 2;
        base.angular_velocity = xyz(1, 2, 3);
        JoyJointOptions given = of_type(hanging(world, add(world, base), xyz(1, 1, 3), 1), type);
        given = type <= JOY_JOINT_SLIDER ? along(given, xyz(-3e-30, 0, 4e-30)) : given;
        JoyJoint joint = join(world, type == JOY_JOINT_FIXED ? given : driven(given, 2, INFINITY));
        JoyJointOptions read = joint_options_of(world, joint);
        CHECK(read.body_a.id == given.body_a.id && read.break_force == INFINITY);
        CHECK_VECTOR(read.anchor_a, xyz(-1, 0, 0), 1e-6);
        CHECK_VECTOR(read.anchor_b, xyz(0, type != JOY_JOINT_DISTANCE, 0), 1e-6);
        CHECK_VECTOR(read.axis, type <= JOY_JOINT_SLIDER ? xyz(-0.6, 0, 0.8) : VEC3_ZERO, 1e-6);
        run(world, 20);
        uint64_t before = hash_of(world);
        rejoin(world, joint, joint_options_of(world, joint));
        CHECK(hash_of(world) == before);
        joy_world_destroy(world);
    }
}

TEST(a_new_axis_starts_the_angle_afresh_and_a_dropped_motor_lets_go) {
    JoyWorld *world = space();
    JoyBody body = add(world, bob(1, 0.5f, VEC3_ZERO));
    JoyJoint joint = join(world, driven(hinge_about_z(THE_WORLD, body, VEC3_ZERO), 1, 100));
    run(world, 60);
    rejoin(world, joint, along(joint_options_of(world, joint), xyz(0, 0, 5)));
    CHECK_NEAR(state_of(world, joint).position, 1, 1e-3);
    rejoin(world, joint, along(joint_options_of(world, joint), xyz(1, 0, 0)));
    CHECK_NEAR(state_of(world, joint).position, 0, 1e-6);
    run(world, 30);
    JoyJointOptions options = joint_options_of(world, joint);
    options.has_motor = false;
    rejoin(world, joint, options);
    CHECK_OK(joy_world_set_body_angular_velocity(world, body, xyz(-2, 0, 0)));
    run(world, 30);
    CHECK_VECTOR(spin_of(world, body), xyz(-2, 0, 0), 1e-4);
    joy_world_destroy(world);
}

TEST(removing_a_body_removes_its_joints_and_a_restore_brings_them_back) {
    JoyWorld *world = earth();
    JoyBody hub = add(world, bob(0, 0.5f, VEC3_ZERO));
    JoyJoint joints[5];
    for (int i = 0; i < 5; i++) {
        joints[i] =
            join(world, keyed(hanging(world, i == 3 ? THE_WORLD : hub, xyz(i, 0, 0), 1), i));
    }
    JoyCheckpoint *checkpoint = NULL;
    CHECK_OK(joy_world_checkpoint(world, &checkpoint));
    CHECK_OK(joy_world_remove_joint(world, joints[1]));
    CHECK_OK(joy_world_remove_body(world, hub));
    JoyJoint left;
    CHECK(joy_world_joint_count(world) == 1);
    joy_world_joints(world, &left);
    CHECK(left.id == joints[3].id && joy_world_find_joint(world, 2).id == 0);
    CHECK_OK(joy_world_restore(world, checkpoint));
    CHECK(joy_world_joint_count(world) == 5);
    for (int i = 0; i < 5; i++) {
        CHECK(joy_world_find_joint(world, i).id == joints[i].id);
    }
    joy_checkpoint_destroy(checkpoint);
    joy_world_destroy(world);
}

// A pull of 1 N more in each step is added to a weight of 98.1 N.
TEST(a_joint_reports_each_overloaded_step_and_breaks_above_its_threshold) {
    JoyWorld *world = earth();
    JoyJointOptions options = keyed(hanging(world, THE_WORLD, VEC3_ZERO, 10), 42);
    options.overload_force = 120;
    options.break_force = 130;
    JoyJoint joint = join(world, options);
    for (int pull = 0; pull < 40; pull++) {
        CHECK_OK(joy_world_apply_force(world, options.body_b, xyz(0, -pull, 0), NULL));
        run(world, 1);
        uint32_t expected = pull < 22 || pull > 32 ? 0 : pull < 32 ? 1 : 2;
        CHECK(joy_world_event_count(world) == expected);
        CHECK(joy_world_contains_joint(world, joint) == (pull < 32));
        for (uint32_t i = 0; i < expected; i++) {
            JoyEvent event;
            CHECK(joy_world_event(world, i, &event));
            CHECK(event.type == (i == 0 ? JOY_EVENT_JOINT_OVERLOAD : JOY_EVENT_JOINT_BREAK));
            CHECK(event.joint.id == joint.id && event.key == 42 && event.tick == pull);
            CHECK_NEAR(event.force, 10 * GRAVITY + pull, 0.05);
        }
    }
    CHECK(velocity_of(world, options.body_b).y < -1);
    joy_world_destroy(world);
}

// 2 kg stopped from 3 m/s within a step.
TEST(a_jerk_counts_as_its_impulse_over_the_step) {
    JoyWorld *world = space();
    JoyJointOptions options = hanging(world, THE_WORLD, VEC3_ZERO, 2);
    JoyJoint joint = join(world, options);
    CHECK_OK(joy_world_set_body_velocity(world, options.body_b, xyz(0, -3, 0)));
    run(world, 1);
    CHECK_VECTOR(state_of(world, joint).force, xyz(0, 6 / STEP, 0), 0.5);
    joy_world_destroy(world);
}

TEST(joined_bodies_collide_only_if_asked_or_once_parted) {
    for (int way = 0; way < 4; way++) {
        JoyWorld *world = sleepy_earth();
        JoyBody floor = add(world, flat_ground());
        JoyBody box = add(world, cube(1, xyz(0, 0.5, 0)));
        run(world, 60);
        JoyJointOptions options =
            limited(joint_at_point(JOY_JOINT_SLIDER, floor, box, VEC3_ZERO), -0.2, 1);
        options.collide = way == 1;
        JoyJoint joint = join(world, options);
        run(world, 60);
        if (way == 2) {
            options = joint_options_of(world, joint);
            options.collide = true;
            rejoin(world, joint, options);
        } else if (way == 3) {
            CHECK_OK(joy_world_remove_joint(world, joint));
        }
        run(world, 60);
        CHECK_NEAR(position_of(world, box).y, way == 0 ? 0.3 : 0.5, 2e-3);
        joy_world_destroy(world);
    }
}

TEST(whatever_changes_a_sleeping_chains_support_wakes_it) {
    for (int way = 0; way < 7; way++) {
        JoyWorld *world = sleepy_earth();
        JoyBodyOptions hook = bob(0, 0.1f, VEC3_ZERO);
        hook.kinematic = way == 0;
        JoyBody support = add(world, hook);
        JoyJointOptions upper = hanging(world, support, VEC3_ZERO, 1);
        JoyJointOptions lower = hanging(world, upper.body_b, xyz(0, -1, 0), 1);
        JoyJoint joint = join(world, upper);
        join(world, lower);
        run(world, 120);
        CHECK(joy_world_is_asleep(world, upper.body_b) && joy_world_is_asleep(world, lower.body_b));
        CHECK_NEAR(state_of(world, joint).force.y, 2 * GRAVITY, 0.01);
        if (way == 0) {
            CHECK_OK(joy_world_set_body_velocity(world, support, xyz(0, -3, 0)));
        } else if (way == 1) {
            teleport(world, support, xyz(0, -2, 0));
        } else if (way == 2) {
            CHECK_OK(joy_world_remove_joint(world, joint));
        } else if (way == 3) {
            CHECK_OK(joy_world_remove_body(world, support));
        } else if (way == 4) {
            UPDATE(world, support, enabled, false);
        } else if (way == 5) {
            UPDATE(world, support, mass, 1);
        } else {
            upper = joint_options_of(world, joint);
            upper.anchor_a.y = -2;
            rejoin(world, joint, upper);
        }
        run(world, 30);
        CHECK(position_of(world, lower.body_b).y < -3);
        joy_world_destroy(world);
    }
}

TEST(a_motor_keeps_its_bodies_awake) {
    JoyWorld *world = sleepy_earth();
    JoyBody wheel = add(world, bob(1, 0.5f, VEC3_ZERO));
    JoyJoint joint = join(world, driven(hinge_about_z(THE_WORLD, wheel, VEC3_ZERO), 0.02, 10));
    run(world, 300);
    CHECK_NEAR(state_of(world, joint).position, 0.1, 1e-4);
    joy_world_destroy(world);
}

TEST(a_joint_to_the_world_follows_a_shift_of_origin_and_is_steady_far_out) {
    JoyWorld *world = earth();
    JoyJointOptions options = hanging(world, THE_WORLD, xyz(1e4, 1e4, 0), 1);
    JoyJoint joint = join(world, options);
    for (int step = 0; step < 60; step++) {
        run(world, 1);
        CHECK(step < 10 || fabs(state_of(world, joint).force.y - GRAVITY) < 0.01);
    }
    CHECK_OK(joy_world_shift_origin(world, xyz(1e4, 1e4, 0)));
    run(world, 60);
    CHECK_VECTOR(position_of(world, options.body_b), xyz(0, -1, 0), 1e-3);
    joy_world_destroy(world);
}

TEST(a_chain_loaded_without_its_caches_holds_its_load) {
    JoyWorld *world = earth();
    Chain chain = add_chain(world, JOY_JOINT_HINGE, bob(1, 0.2f, VEC3_ZERO), 0.5, 100, 0);
    rejoin(world, chain.joints[0], keyed(joint_options_of(world, chain.joints[0]), 1));
    run(world, 30);
    JoyBytes saved = save_at(world, NULL);
    store_word(saved.data + AT_SIMULATION, JOY_SIMULATION_VERSION + 1);
    reseal(saved);
    JoyWorld *copy = must_load(saved);
    JoyJoint top = joy_world_find_joint(copy, 1);
    CHECK_VECTOR(state_of(copy, top).force, VEC3_ZERO, 0);
    run(copy, 30);
    CHECK_NEAR(state_of(copy, top).force.y, 110 * GRAVITY, 1);
    joy_bytes_free(&saved);
    joy_world_destroy(copy);
    joy_world_destroy(world);
}

static void note_line(void *context, JoyVec3 from, JoyVec3 to) {
    *(int *)context += vec3_length(vec3_sub(from, xyz(2, 2, 0))) < 1e-6f &&
                       vec3_length(vec3_sub(to, xyz(2, 3, 0))) < 1e-6f;
}

TEST(a_joints_outline_ties_its_body_to_its_anchor) {
    JoyWorld *world = earth();
    join(world, hanging(world, THE_WORLD, xyz(2, 3, 0), 1));
    int found = 0;
    joy_outline_joints(world, note_line, &found);
    CHECK(found == 1);
    joy_world_destroy(world);
}
