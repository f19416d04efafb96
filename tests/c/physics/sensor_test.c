// Sensors detect, and never push.
#include "event_log.h"
#include "shape_rig.h"

static JoyBodyOptions gate(void) { return sensing(sized(cube(0, xyz(0, 1.05, 5)), xyz(1, 1, 1))); }

TEST(a_box_that_sleeps_in_a_sensor_enters_once_and_leaves_at_its_removal) {
    JoyWorld *world = sleepy_earth();
    EventLog log = {0};
    add(world, flat_ground());
    JoyBody sensor = add(world, gate());
    JoyBodyOptions options = cube(1, xyz(0, 3, 5));
    options.key = 9;
    JoyBody box = add(world, options);
    run_logged(world, 720, &log);
    CHECK(joy_world_is_asleep(world, box));
    CHECK(contacts_of(world, sensor).touching_count == 1);
    CHECK_OK(joy_world_wake_body(world, box));
    run_logged(world, 10, &log);
    CHECK_VISITS(log, 1, 0);
    CHECK_OK(joy_world_remove_body(world, box));
    run_logged(world, 10, &log);
    CHECK_VISITS(log, 1, 1);
    JoyEvent exit = log.first[JOY_EVENT_SENSOR_EXIT];
    CHECK(exit.a.id == sensor.id && exit.b.id == box.id && exit.key_b == 9 && exit.tick == 730);
    joy_world_destroy(world);
}

TEST(a_kinematic_box_and_a_car_cross_a_sensor_as_if_it_were_not_there) {
    for (int is_car = 0; is_car < 2; is_car++) {
        JoyVec3 ends[2];
        for (int has_sensor = 0; has_sensor < 2; has_sensor++) {
            JoyWorld *world = earth();
            EventLog log = {0};
            add(world, flat_ground());
            Car car = plain_car(150);
            car.chassis = thrown(car.chassis, xyz(0, 0, 3));
            JoyBody body = is_car
                               ? add_car(world, car)
                               : add(world, steered(thrown(cube(0, xyz(0, 1, 0)), xyz(0, 0, 3))));
            if (has_sensor) {
                add(world, gate());
            }
            run_logged(world, 240, &log);
            CHECK_VISITS(log, has_sensor, has_sensor);
            ends[has_sensor] = position_of(world, body);
            joy_world_destroy(world);
        }
        CHECK_VECTOR(ends[1], ends[0], 0);
    }
}

TEST(a_thin_sensor_notices_a_small_fast_ball_and_not_one_that_passes_by) {
    for (int phase = 0; phase < 40; phase++) {
        JoyWorld *world = space();
        EventLog log = {0};
        JoyBodyOptions pane = sensing(sized(cube(0, VEC3_ZERO), xyz(0.05, 1, 1)));
        JoyBodyOptions shot =
            thrown(ball(0.1f, xyz(-5 - phase * 100.0 / 60 / 40, 0.9, 0)), xyz(100, 0, 0));
        shot.radius = 0.05f;
        // Half the time it is the ball that senses.
        shot.sensor = phase % 2;
        pane.sensor = !shot.sensor;
        add(world, pane);
        JoyBody body = add(world, shot);
        shot.position.y = 1.06f;
        add(world, shot);
        run_logged(world, 12, &log);
        CHECK_VISITS(log, 1, 1);
        CHECK(log.first[JOY_EVENT_SENSOR_ENTER].tick < log.first[JOY_EVENT_SENSOR_EXIT].tick);
        CHECK_NEAR(velocity_of(world, body).x, 100, 0);
        joy_world_destroy(world);
    }
}

TEST(a_teleport_across_a_sensor_is_no_visit) {
    JoyWorld *world = space();
    EventLog log = {0};
    add(world, gate());
    JoyBody box = add(world, cube(1, xyz(0, 1, 3.45)));
    run_logged(world, 2, &log);
    teleport(world, box, xyz(0, 1, 6.55));
    run_logged(world, 2, &log);
    CHECK_VISITS(log, 0, 0);
    joy_world_destroy(world);
}

TEST(fixed_sensors_detect_fixed_bodies_planes_and_each_other_however_many_are_made_at_once) {
    for (int extra = 0; extra <= 100; extra += 100) {
        JoyWorld *world = earth();
        EventLog log = {0};
        JoyBody rock = add(world, cube(0, xyz(0, 1, 5)));
        JoyBody first = add(world, gate());
        JoyBody second = add(world, sensing(ball(0, xyz(1.4, 1, 5))));
        for (int i = 0; i < extra; i++) {
            add(world, cube(0, xyz(10 + i, 5, 0)));
        }
        run_logged(world, 2, &log);
        CHECK_VISITS(log, 3, 0);
        CHECK(contacts_of(world, first).touching_count == 2);
        CHECK(contacts_of(world, second).touching[0].id == first.id);
        teleport(world, rock, xyz(2.2, 1, 5));
        add(world, shaped(JOY_SHAPE_PLANE, 0, xyz(0, 0.2, 0)));
        run_logged(world, 2, &log);
        CHECK_VISITS(log, 5, 1);
        joy_world_destroy(world);
    }
}

TEST(a_sensor_follows_its_shape_and_not_its_box) {
    JoyWorld *world = space();
    EventLog log = {0};
    add(world, sensing(ball(0, VEC3_ZERO)));
    add(world, ball(1, xyz(0.6, 0.6, 0.6)));
    run_logged(world, 2, &log);
    CHECK_VISITS(log, 0, 0);
    joy_world_destroy(world);
}

TEST(a_sensor_obeys_masks_groups_and_enabling) {
    JoyWorld *world = space();
    EventLog log = {0};
    JoyBody sensor = add(world, gate());
    JoyBodyOptions options = cube(1, xyz(0, 1, 5));
    options.category = 1U << 31;
    options.group = 3;
    JoyBody box = add(world, options);
    run_logged(world, 1, &log);
    UPDATE(world, sensor, mask, ~(1U << 31));
    run_logged(world, 1, &log);
    CHECK_VISITS(log, 1, 1);
    UPDATE(world, sensor, mask, 1U << 31);
    run_logged(world, 1, &log);
    UPDATE(world, sensor, group, 3);
    run_logged(world, 1, &log);
    CHECK_VISITS(log, 2, 2);
    UPDATE(world, box, group, 0);
    run_logged(world, 1, &log);
    UPDATE(world, sensor, enabled, false);
    run_logged(world, 1, &log);
    CHECK_VISITS(log, 3, 3);
    joy_world_destroy(world);
}

TEST(a_sleeper_that_is_moved_and_put_back_to_sleep_leaves_its_sensor) {
    JoyWorld *world = space();
    EventLog log = {0};
    add(world, sensing(ball(0, VEC3_ZERO)));
    JoyBody body = add(world, ball(1, xyz(0.5, 0.5, 0.5)));
    CHECK_OK(joy_world_sleep_body(world, body));
    run_logged(world, 2, &log);
    teleport(world, body, xyz(0.6, 0.6, 0.6));
    CHECK_OK(joy_world_sleep_body(world, body));
    run_logged(world, 2, &log);
    CHECK_VISITS(log, 1, 1);
    joy_world_destroy(world);
}

TEST(a_compound_senses_with_one_part_and_stands_on_another) {
    JoyWorld *world = earth();
    EventLog log = {0};
    JoyPartOptions parts[] = {box_part(xyz(0, 0.5, 0), xyz(0.5, 0.5, 0.5)),
                              box_part(xyz(2, 1, 0), xyz(0.5, 0.5, 0.5))};
    parts[1].sensor = true;
    add(world, flat_ground());
    JoyBody robot = add_owning(world, sharing(compound_with(parts, 2), 5, VEC3_ZERO));
    JoyBody pebble = add(world, sized(cube(1, xyz(2, 3, 0)), xyz(0.1, 0.1, 0.1)));
    run_logged(world, 120, &log);
    CHECK_VISITS(log, 1, 1);
    CHECK(log.first[JOY_EVENT_SENSOR_ENTER].b.id == pebble.id);
    CHECK_VECTOR(position_of(world, robot), VEC3_ZERO, 1e-3);
    joy_world_destroy(world);
}

TEST(a_ball_that_is_launched_through_a_sensor_within_one_step_is_noticed) {
    for (int trial = 0; trial < 4; trial++) {
        JoyWorld *world = space();
        EventLog log = {0};
        JoyBodyOptions gate = sensing(sized(cube(0, xyz(0.6, 0, 0)), xyz(0.05, 1, 1)));
        gate.kinematic = trial % 2;
        gate.mask = 2;
        add(world, gate);
        JoyBodyOptions options = ball(1, VEC3_ZERO);
        options.radius = 0.05f;
        options.category = 3;
        JoyBody body = add(world, options);
        if (trial < 2) {
            CHECK_OK(joy_world_apply_force(world, body, xyz(6000, 0, 0), NULL));
        } else {
            JoyBodyOptions club = sized(steered(cube(0, xyz(-0.15, 0, 0))), vec3_splat(0.1f));
            add(world, thrown(club, xyz(60, 0, 0)));
        }
        run_logged(world, 1, &log);
        CHECK(position_of(world, body).x > 0.8f);
        joy_world_destroy(reloaded(world));
        run_logged(world, 5, &log);
        CHECK_VISITS(log, 1, 1);
        joy_world_destroy(world);
    }
}
