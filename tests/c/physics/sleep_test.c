// Sleep, and all that must end it.
#include "event_log.h"
#include "physics/world.h"
#include "shape_rig.h"

static bool sleeps(const JoyWorld *world, JoyBody body) { return joy_world_is_asleep(world, body); }

static void add_stack(JoyWorld *world, JoyVec3 base, JoyBody *boxes, int count) {
    for (int i = 0; i < count; i++) {
        boxes[i] = add(world, cube(1, xyz(base.x, base.y + 0.5 + i, base.z)));
    }
}

static void settle(JoyWorld *world) {
    run(world, 120);
    CHECK(joy_world_awake_body_count(world) == 0);
}

TEST(a_stack_sleeps_only_if_its_world_allows_and_then_costs_no_contact) {
    JoyWorld *worlds[] = {earth(), sleepy_earth()};
    for (uint32_t i = 0; i < 2; i++) {
        JoyBody boxes[4];
        JoyBody floor = add(worlds[i], flat_ground());
        add_stack(worlds[i], VEC3_ZERO, boxes, 4);
        run(worlds[i], 120);
        CHECK(sleeps(worlds[i], boxes[3]) == (i == 1) && !sleeps(worlds[i], floor));
        CHECK(worlds[i]->manifolds.count == (i == 1 ? 0 : 4));
        CHECK_NEAR(position_of(worlds[i], boxes[3]).y, 3.5, 0.005);
        joy_world_destroy(worlds[i]);
    }
}

TEST(a_push_wakes_its_whole_island_at_once_and_no_other) {
    for (int pushed = 0; pushed < 4; pushed++) {
        JoyWorld *world = sleepy_earth();
        JoyBody boxes[4];
        JoyBody others[2];
        add(world, flat_ground());
        add_stack(world, VEC3_ZERO, boxes, 4);
        add_stack(world, xyz(1.1, 0, 0), others, 2);
        settle(world);
        CHECK_OK(joy_world_apply_force(world, boxes[pushed], VEC3_ZERO, NULL));
        CHECK_OK(joy_world_set_body_velocity(world, boxes[pushed], VEC3_ZERO));
        CHECK(joy_world_awake_body_count(world) == 0);
        CHECK_OK(joy_world_apply_impulse(world, boxes[pushed], xyz(0, 0, 0.01), NULL));
        CHECK(joy_world_awake_body_count(world) == 4 && sleeps(world, others[0]));
        // The contacts come back with their loads, so nothing sags.
        float height = position_of(world, boxes[3]).y;
        run(world, 2);
        CHECK_NEAR(position_of(world, boxes[3]).y, height, 1e-4);
        settle(world);
        joy_world_destroy(world);
    }
}

TEST(a_hit_on_a_sleeper_is_the_same_as_on_a_body_that_is_awake) {
    JoyVec3 results[2];
    for (int i = 0; i < 2; i++) {
        JoyWorld *world = i ? sleepy_earth() : earth();
        JoyBody boxes[3];
        add(world, flat_ground());
        add_stack(world, VEC3_ZERO, boxes, 3);
        run(world, 120);
        add(world, thrown(ball(2, xyz(-1.5, 0.6, 0)), xyz(10, 0, 0)));
        run(world, 6);
        results[i] = velocity_of(world, boxes[0]);
        joy_world_destroy(world);
    }
    CHECK(results[0].x > 3);
    CHECK_VECTOR(results[1], results[0], 0.02);
}

TEST(sleepers_fall_whatever_is_done_to_their_ledge) {
    for (int way = 0; way < 14; way++) {
        JoyWorld *world = sleepy_earth();
        JoyBodyOptions options = sized(cube(0, xyz(-2, -0.5, 0)), xyz(3, 0.5, 3));
        options.kinematic = way % 2;
        JoyBody ledge = add(world, options);
        JoyBody boxes[5];
        add_stack(world, VEC3_ZERO, boxes, 5);
        settle(world);
        switch (way / 2) {
        case 0:
            CHECK_OK(joy_world_remove_body(world, ledge));
            break;
        case 1:
            UPDATE(world, ledge, half_extents.x, 0.5f);
            break;
        case 2:
            teleport(world, ledge, xyz(-12, -0.5, 0));
            break;
        case 3:
            UPDATE(world, ledge, enabled, false);
            break;
        case 4:
            UPDATE(world, ledge, sensor, true);
            break;
        case 5:
            UPDATE(world, ledge, mask, 0);
            break;
        default:
            UPDATE(world, ledge, position.y, -20);
        }
        CHECK(!sleeps(world, boxes[4]));
        run(world, 30);
        for (int i = 0; i < 5; i++) {
            CHECK(position_of(world, boxes[i]).y < 0.5 + i - 1);
        }
        joy_world_destroy(world);
    }
}

TEST(a_sleeper_in_the_air_falls_when_gravity_comes_on) {
    for (int way = 0; way < 2; way++) {
        JoyWorld *world = sleepy_earth();
        JoyBodyOptions options = cube(1, VEC3_ZERO);
        options.gravity_scale = (float)way;
        CHECK_OK(joy_world_set_gravity(world, xyz(0, way ? 0 : -GRAVITY, 0)));
        JoyBody box = add(world, options);
        settle(world);
        if (way) {
            CHECK_OK(joy_world_set_gravity(world, xyz(0, -GRAVITY, 0)));
        } else {
            UPDATE(world, box, gravity_scale, 1);
        }
        run(world, 30);
        CHECK(position_of(world, box).y < -1);
        joy_world_destroy(world);
    }
}

TEST(a_creeping_platform_wakes_a_crate_and_carries_it_all_the_way) {
    for (int by_targets = 0; by_targets < 2; by_targets++) {
        JoyWorld *world = sleepy_earth();
        JoyBody platform = add(world, steered(sized(cube(0, xyz(0, -0.5, 0)), xyz(3, 0.5, 3))));
        JoyBodyOptions options = cube(10, xyz(0, 0.5, 0));
        options.friction = 0.6f;
        JoyBody crate = add(world, options);
        settle(world);
        if (!by_targets) {
            CHECK_OK(joy_world_set_body_velocity(world, platform, xyz(0.01, 0, 0)));
        }
        for (int step = 1; step <= 3600; step++) {
            JoyVec3 target = xyz(step * 0.01 / 60, -0.5, 0);
            if (by_targets) {
                CHECK_OK(joy_world_move_kinematic(world, platform, (JoyPlacement){&target}));
            }
            run(world, 1);
        }
        CHECK_NEAR(position_of(world, crate).x, 0.6, 0.01);
        joy_world_destroy(world);
    }
}

TEST(a_turntable_wakes_a_crate_which_then_does_not_slip) {
    JoyWorld *world = sleepy_earth();
    JoyBodyOptions options = steered(shaped(JOY_SHAPE_CYLINDER, 0, xyz(0, -0.5, 0)));
    options.radius = 3;
    JoyBody table = add(world, options);
    options = cube(10, xyz(1, 0.5, 0));
    options.friction = 0.6f;
    JoyBody crate = add(world, options);
    settle(world);
    CHECK_OK(joy_world_set_body_angular_velocity(world, table, xyz(0, 1, 0)));
    run(world, 120);
    JoyVec3 before = quat_unrotate(quaternion_of(world, table), position_of(world, crate));
    run(world, 600);
    JoyVec3 after = quat_unrotate(quaternion_of(world, table), position_of(world, crate));
    CHECK_NEAR(vec3_length(vec3_sub(after, before)), 0, 0.02);
    CHECK_NEAR(spin_of(world, crate).y, 1, 0.01);
    joy_world_destroy(world);
}

TEST(a_platform_that_is_sent_to_where_it_is_lets_its_load_sleep) {
    JoyWorld *world = sleepy_earth();
    JoyBodyOptions options = steered(sized(cube(0, xyz(0, -0.5, 0)), xyz(3, 0.5, 3)));
    options.rotation.y = 0.7f;
    JoyBody platform = add(world, options);
    JoyBody crate = add(world, cube(1, xyz(0, 0.5, 0)));
    for (int step = 0; step < 120; step++) {
        CHECK_OK(joy_world_move_kinematic(world, platform,
                                          (JoyPlacement){&options.position, &options.rotation}));
        run(world, 1);
        CHECK(step < 60 || sleeps(world, crate));
    }
    joy_world_destroy(world);
}

TEST(a_body_that_is_put_into_a_sleeper_wakes_it) {
    for (int kind = 0; kind < 3; kind++) {
        JoyWorld *world = sleepy_earth();
        add(world, flat_ground());
        JoyBody box = add(world, cube(1, xyz(0, 0.5, 0)));
        settle(world);
        add(world, sensing(cube(0, xyz(0.5, 0.5, 0))));
        CHECK(sleeps(world, box));
        JoyBodyOptions options = cube(kind == 0 ? 100 : 0, xyz(-0.8, 0.5, 0));
        options.kinematic = kind == 1;
        add(world, options);
        run(world, 60);
        CHECK(position_of(world, box).x > 0.18);
        joy_world_destroy(world);
    }
}

TEST(a_level_can_start_asleep_and_be_woken_by_a_touch) {
    JoyWorld *world = sleepy_earth();
    JoyBody boxes[3];
    add_stack(world, VEC3_ZERO, boxes, 3);
    for (int i = 0; i < 3; i++) {
        CHECK_OK(joy_world_sleep_body(world, boxes[i]));
    }
    run(world, 30);
    CHECK(position_of(world, boxes[0]).y == 0.5f);
    add(world, ball(1, xyz(0, 3.6, 0)));
    run(world, 30);
    CHECK(position_of(world, boxes[0]).y < 0);
    joy_world_destroy(world);
}

TEST(a_parked_car_sleeps_until_it_is_driven_or_loses_its_ground) {
    JoyWorld *world = sleepy_earth();
    JoyBody floor = add(world, flat_ground());
    JoyBody car = add_car(world, plain_car(150));
    for (int step = 0; step < 300; step++) {
        drive(world, car, 0, 0, 1);
        run(world, 1);
    }
    CHECK(sleeps(world, car));
    drive(world, car, 0.002f, 0, 0);
    run(world, 120);
    CHECK(!sleeps(world, car) && position_of(world, car).z > 0.02);
    drive(world, car, 0, 0, 1);
    settle(world);
    float height = position_of(world, car).y;
    CHECK_OK(joy_world_remove_body(world, floor));
    run(world, 30);
    CHECK(position_of(world, car).y < height - 1);
    joy_world_destroy(world);
}

TEST(the_moved_slots_are_those_that_were_awake_at_any_time_in_the_call) {
    JoyWorld *world = sleepy_earth();
    add(world, flat_ground());
    JoyBody resting = add(world, cube(1, xyz(0, 0.5, 0)));
    JoyBody falling = add(world, cube(1, xyz(500, 0, 0)));
    const uint32_t *slots;
    run(world, 120);
    CHECK(sleeps(world, resting) && joy_world_moved_slots(world, &slots) == 2);
    run(world, 1);
    CHECK(joy_world_moved_slots(world, &slots) == 1);
    teleport(world, resting, xyz(0, 5, 0));
    CHECK((int32_t)slots[0] == joy_world_slot_of(world, falling));
    joy_world_destroy(world);
}

TEST(far_from_the_origin_a_stack_sleeps_and_a_slow_drifter_neither_sleeps_nor_stalls) {
    JoyWorld *world = sleepy_earth();
    JoyBody boxes[10];
    add(world, sized(cube(0, xyz(10000, -0.5, 0)), xyz(20, 0.5, 20)));
    add_stack(world, xyz(10000, 0, 0), boxes, 10);
    JoyBodyOptions options = thrown(ball(1, xyz(10000, 5, 8)), xyz(0.02, 0, 0));
    options.gravity_scale = 0;
    JoyBody drifter = add(world, options);
    run(world, 600);
    CHECK(sleeps(world, boxes[9]) && joy_world_awake_body_count(world) == 1);
    CHECK_NEAR(position_of(world, boxes[9]).y, 9.5, 0.02);
    CHECK_NEAR(position_of(world, drifter).x - 10000, 0.2, 0.002);
    joy_world_destroy(world);
}

TEST(an_origin_shift_keeps_contacts_sleep_and_rays) {
    JoyWorld *world = sleepy_earth();
    JoyBody asleep[3];
    JoyBody awake[3];
    EventLog log = {0};
    add(world, reporting(sized(cube(0, xyz(10000, -0.5, 0)), xyz(20, 0.5, 20))));
    add_stack(world, xyz(10000, 0, 0), asleep, 3);
    add_stack(world, xyz(10005, 0, 0), awake, 3);
    settle(world);
    CHECK_OK(joy_world_wake_body(world, awake[0]));
    float height = position_of(world, awake[2]).y;
    CHECK_REFUSED(world, joy_world_shift_origin(world, xyz(0, NAN, 0)), "origin");
    CHECK_REFUSED(world, joy_world_shift_origin(world, xyz(-1e9, 0, 0)), "origin");
    CHECK_OK(joy_world_shift_origin(world, xyz(10000, 8, 0)));
    CHECK_NEAR(distance_along(world, xyz(0, 0, 0), xyz(0, -20, 0)), 5, 0.005);
    CHECK(joy_world_presented_poses(world)[joy_world_slot_of(world, asleep[0])].position.x < 1);
    run_logged(world, 3, &log);
    CHECK(sleeps(world, asleep[0]));
    CHECK_NEAR(position_of(world, awake[2]).y, height - 8, 1e-4);
    // Woken in the middle of a step.
    add(world, ball(0.01f, xyz(0, -4.5, 0)));
    run_logged(world, 10, &log);
    CHECK_VECTOR(position_of(world, asleep[2]), xyz(0, height - 8, 0), 2e-3);
    CHECK_CONTACTS(log, 0, 0);
    joy_world_destroy(world);
}

TEST(sleepers_survive_a_save_and_wake_the_same_way) {
    JoyWorld *world = sleepy_earth();
    JoyBody boxes[3];
    add_owning(world, sharing(flat_mesh(8, 1), 0, VEC3_ZERO));
    add_owning(world, sharing(table_shape(), 5, VEC3_ZERO));
    add_stack(world, xyz(0, 1, 0), boxes, 3);
    settle(world);
    JoyWorld *twins[] = {world, reloaded(world)};
    for (int i = 0; i < 2; i++) {
        add(twins[i], thrown(ball(3, xyz(-3, 3, 0)), xyz(8, 0, 0)));
        run(twins[i], 60);
        CHECK(joy_world_awake_body_count(twins[i]) > 1);
    }
    CHECK(hash_of(twins[0]) == hash_of(twins[1]));
    joy_world_destroy(twins[0]);
    joy_world_destroy(twins[1]);
}

TEST(a_stack_that_was_just_put_to_sleep_falls_when_its_lowest_box_is_taken) {
    for (int trial = 0; trial < 6; trial++) {
        JoyWorld *world = sleepy_earth();
        JoyBody boxes[3];
        add(world, flat_ground());
        add_stack(world, VEC3_ZERO, boxes, 3);
        run(world, trial < 3 ? 0 : 10);
        for (int i = 0; i < 3; i++) {
            CHECK_OK(joy_world_sleep_body(world, boxes[i]));
        }
        if (trial % 3 == 0) {
            CHECK_OK(joy_world_remove_body(world, boxes[0]));
        } else if (trial % 3 == 1) {
            teleport(world, boxes[0], xyz(5, 0.5, 0));
        } else {
            UPDATE(world, boxes[0], enabled, false);
        }
        run(world, 60);
        CHECK_NEAR(position_of(world, boxes[2]).y, 1.5, 0.02);
        joy_world_destroy(world);
    }
}
