// Characters among things that move.
#include "physics/course.h"

TEST(a_character_keeps_its_spot_on_a_lift_that_reverses) {
    FOR_EACH_STUFF(stuff) {
        for (int by_target = 0; by_target < 2; by_target++) {
            JoyWorld *world = earth();
            JoyBody lift =
                add_made_of(world, stuff, kinematic(block(xyz(-2, -1, -2), xyz(2, 0, 2))));
            JoyBody person = add_person(world, 0.5, 0, 0.2);
            for (int step = 0; step < 1200; step++) {
                JoyVec3 velocity = xyz(step / 170 % 2 ? 3 : -3, step / 100 % 2 ? -2 : 2, 0);
                JoyVec3 target = vec3_add_scaled(position_of(world, lift), velocity, STEP);
                CHECK_OK(by_target ? joy_world_move_kinematic(world, lift, (JoyPlacement){&target})
                                   : joy_world_set_body_velocity(world, lift, velocity));
                RUN_GROUNDED(world, person, 1);
                CHECK_VECTOR(vec3_sub(position_of(world, person), position_of(world, lift)),
                             xyz(0.5, 0.5 + STANDING, 0.2), 1e-3);
            }
            CHECK(state_of(world, person).ground.id == lift.id);
            joy_world_destroy(world);
        }
    }
}

TEST(a_turntable_carries_a_character_round_and_turns_it) {
    FOR_EACH_STUFF(stuff) {
        JoyWorld *world = earth();
        JoyBodyOptions table = kinematic(block(xyz(-4, -1, -4), xyz(4, 0, 4)));
        table.angular_velocity.y = 1.0f;
        add_made_of(world, stuff, table);
        JoyBody person = add_person(world, 2, 0, 0);
        RUN_GROUNDED(world, person, 600);
        CHECK_VECTOR(position_of(world, person), xyz(2 * cos(10), STANDING, -2 * sin(10)), 2e-3);
        CHECK_NEAR(fabs(quat_dot(quaternion_of(world, person), joy_quat_from_euler(xyz(0, 10, 0)))),
                   1, 1e-5);
        joy_world_destroy(world);
    }
}

TEST(characters_ride_side_by_side_in_a_fast_carriage_and_land_where_they_jumped) {
    static const double SPOTS[] = {0.7, 0.0, 1.4};
    JoyWorld *world = earth();
    JoyBody floor = add(world, kinematic(block(xyz(-5, -1, -2), xyz(5, 0, 2))));
    JoyBody wall = add(world, kinematic(block(xyz(-0.4, 0, -2), xyz(-GIRTH, 3, 2))));
    JoyBody riders[3];
    for (int i = 0; i < 3; i++) {
        riders[i] = add_person(world, SPOTS[i], 0, 0);
    }
    run(world, 1);
    CHECK_OK(joy_world_set_body_velocity(world, floor, xyz(30, 0, 0)));
    CHECK_OK(joy_world_set_body_velocity(world, wall, xyz(30, 0, 0)));
    run(world, 30);
    jump(world, riders[2], 4.0f);
    run(world, 60);
    for (int i = 0; i < 3; i++) {
        CHECK_VECTOR(position_of(world, riders[i]), xyz(45 + SPOTS[i], STANDING, 0), 1e-3);
    }
    joy_world_destroy(world);
}

TEST(a_door_that_slides_past_drags_nothing_and_one_that_closes_pushes) {
    FOR_EACH_STUFF(stuff) {
        JoyWorld *world = sleepy_floored();
        JoyBody door =
            add_made_of(world, stuff, kinematic(block(xyz(0.3, 0, -6), xyz(0.35, 2.5, 6))));
        JoyBody person = add_person(world, 0, 0, 0);
        CHECK_OK(joy_world_set_body_velocity(world, door, xyz(0, 0, 2)));
        RUN_GROUNDED(world, person, 120);
        CHECK_VECTOR(position_of(world, person), xyz(0.3 - GIRTH, STANDING, 0), 1e-3);
        for (int speed = 2; speed <= 60; speed += 58) {
            CHECK_OK(joy_world_set_body_velocity(world, door, xyz(-speed, 0, -2)));
            RUN_GROUNDED(world, person, 30);
            CHECK_VECTOR(position_of(world, person),
                         xyz(position_of(world, door).x - 0.025 - GIRTH, STANDING, 0), 2e-3);
        }
        joy_world_destroy(world);
    }
}

TEST(a_door_never_presses_a_character_into_a_wall_or_the_floor) {
    for (int from_above = 0; from_above < 2; from_above++) {
        JoyWorld *world = floored(STUFF_MESH);
        add_made_of(world, STUFF_MESH, block(xyz(1, 0, -5), xyz(1.1, 3, 5)));
        JoyBodyOptions door = kinematic(from_above ? block(xyz(-5, 2, -5), xyz(5, 2.2, 5))
                                                   : block(xyz(-1, 0, -5), xyz(-0.8, 3, 5)));
        door.velocity = from_above ? xyz(0, -1, 0) : xyz(1, 0, 0);
        add(world, door);
        JoyBody person = add_person(world, 0, 0, 0);
        for (int step = 0; step < 240; step++) {
            run(world, 1);
            CHECK(position_of(world, person).x < 1 - 0.3 && feet_of(world, person) > -0.005);
        }
        joy_world_destroy(world);
    }
}

TEST(characters_block_each_other_slide_past_and_part_if_they_start_together) {
    JoyWorld *world = floored(STUFF_BOX);
    JoyBody people[6];
    for (int i = 0; i < 6; i++) {
        people[i] =
            add_person(world, i >= 4 ? 0 : 4 * (i % 2), 0, 5 * (i >> 1) + (i == 3 ? 0.2 : 0));
        walk(world, people[i], i >= 4 ? 0 : i % 2 ? -3 : 3, 0);
    }
    for (int step = 0; step < 120; step++) {
        run(world, 1);
        for (int i = 0; i < 6; i += 2) {
            CHECK(vec3_length(vec3_sub(position_of(world, people[i]),
                                       position_of(world, people[i + 1]))) > 0.6);
            CHECK_NEAR(feet_of(world, people[i]), 0.0, 1e-3);
        }
    }
    CHECK_NEAR(position_of(world, people[0]).x, 1.7, 0.03);
    CHECK(position_of(world, people[2]).x > 5 && position_of(world, people[3]).x < -1);
    joy_world_destroy(world);
}

// Sliding takes 0.25 g for each kilogram, and a character has 10 N for each of its own.
TEST(a_character_pushes_what_its_mass_allows) {
    static const float MASSES[][2] = {{80, 1},   {80, 30},   {80, 200},
                                      {80, 400}, {400, 400}, {80, 1e5f}};
    for (size_t i = 0; i < COUNT_OF(MASSES); i++) {
        JoyWorld *world = sleepy_floored();
        JoyBody crate = add(world, cube(MASSES[i][1], xyz(0.5 + GIRTH, 0.5, 0)));
        JoyCharacterOptions options = person_at(xyz(0, STANDING, 0));
        options.mass = MASSES[i][0];
        JoyBody person = add_character(world, options);
        run(world, 60);
        CHECK(joy_world_is_asleep(world, crate));
        walk(world, person, 2, 0);
        RUN_GROUNDED(world, person, 120);
        double acceleration = 10.0 * MASSES[i][0] / MASSES[i][1] - 0.25 * GRAVITY;
        double expected = acceleration > 0 ? 4 - 2 / acceleration : 0.0;
        CHECK_NEAR(position_of(world, crate).x - 0.5 - GIRTH, expected, 0.005 + 0.04 * expected);
        CHECK_NEAR(position_of(world, crate).y, 0.5, 0.01);
        CHECK_NEAR(position_of(world, person).x, expected, 0.005 + 0.05 * expected);
        joy_world_destroy(world);
    }
}

TEST(running_into_a_heavy_body_or_landing_on_it_gives_it_no_more_than_its_share) {
    for (int lands = 0; lands < 2; lands++) {
        JoyWorld *world = floored(STUFF_BOX);
        JoyBodyOptions options = undamped(cube(1e5f, lands ? xyz(0, 2, 0) : xyz(3, 1, 0)));
        options.gravity_scale = 0.0f;
        JoyBody hulk = add(world, options);
        JoyBody person = add_person(world, 0, lands ? 7 : 0, 0);
        walk(world, person, lands ? 0 : 20, 0);
        run(world, 120);
        CHECK(vec3_length(velocity_of(world, hulk)) < 2 * 800 / 1e5);
        joy_world_destroy(world);
    }
}

TEST(a_jump_shares_its_momentum_with_what_is_overhead) {
    JoyWorld *world = floored(STUFF_BOX);
    JoyBodyOptions options = undamped(cube(20.0f, xyz(0, 2.35, 0)));
    options.gravity_scale = 0.0f;
    JoyBody crate = add(world, options);
    JoyBody person = add_person(world, 0, 0, 0);
    jump(world, person, 6.0f);
    run(world, 15);
    CHECK_NEAR(velocity_of(world, crate).y, 0.8 * (6 - GRAVITY / 60), 0.05);
    CHECK(feet_of(world, person) > 0.8);
    joy_world_destroy(world);
}

TEST(a_character_does_not_crush_a_crate_against_a_wall) {
    JoyWorld *world = floored(STUFF_BOX);
    add(world, block(xyz(3, 0, -5), xyz(4, 3, 5)));
    JoyBody crate = add(world, cube(10.0f, xyz(1, 0.5, 0)));
    JoyBody person = add_person(world, 0, 0, 0);
    walk(world, person, 5, 0);
    run(world, 300);
    CHECK_VECTOR(position_of(world, crate), xyz(2.5, 0.5, 0), 0.01);
    CHECK_NEAR(position_of(world, person).x, 2 - GIRTH, 0.01);
    joy_world_destroy(world);
}

TEST(a_character_kicks_a_ball_but_climbs_a_heavy_or_jammed_slab) {
    for (int i = 0; i < 3; i++) {
        JoyWorld *world = floored(STUFF_BOX);
        JoyBodyOptions thing =
            i == 0 ? ball(0.4f, xyz(1, 0.11, 0)) : cube(i == 1 ? 500 : 5, xyz(1.5, 0.1, 0));
        thing.radius = 0.11f;
        thing.half_extents.y = 0.1f;
        JoyBody body = add(world, thing);
        if (i == 2) {
            add(world, block(xyz(2, 0, -2), xyz(3, 0.2, 2)));
        }
        JoyBody person = add_person(world, 0, 0, 0);
        walk(world, person, 2, 0);
        double highest = 0.0;
        for (int step = 0; step < 120; step++) {
            run(world, 1);
            highest = fmax(highest, feet_of(world, person));
        }
        CHECK_NEAR(highest, i == 0 ? 0.0 : 0.2, 0.01);
        CHECK(position_of(world, person).x > 3.7);
        CHECK(i == 0 ? position_of(world, body).x > 3.9
                     : fabs(position_of(world, body).x - 1.5) < 0.02);
        joy_world_destroy(world);
    }
}

TEST(a_heavy_body_shoves_a_character_and_a_light_one_does_not) {
    for (int heavy = 0; heavy < 2; heavy++) {
        JoyWorld *world = floored(STUFF_BOX);
        JoyBodyOptions sledge = undamped(cube(heavy ? 2000.0f : 5.0f, xyz(-1, 0.5, 0)));
        sledge.friction = 0.0f;
        sledge.velocity.x = 5.0f;
        JoyBody body = add(world, sledge);
        JoyBody person = add_person(world, 0, 0, 0);
        walk(world, person, heavy ? -1 : 0, 0);
        RUN_GROUNDED(world, person, 60);
        // It resists with 800 N standing, and as much again walking.
        CHECK(heavy ? velocity_of(world, body).x > 4.1 && velocity_of(world, body).x < 4.7
                    : fabs(velocity_of(world, body).x) < 0.01);
        CHECK_NEAR(position_of(world, person).x,
                   heavy ? position_of(world, body).x + 0.5 + GIRTH : 0, 0.01);
        joy_world_destroy(world);
    }
}

// A raft that floats by a force of its own weight falls with a = m g / (M + m).
TEST(a_character_weighs_on_dynamic_ground) {
    for (int floats = 0; floats < 2; floats++) {
        JoyWorld *world = earth();
        JoyBodyOptions options = undamped(block(xyz(-2, -1, -2), xyz(2, 0, 2)));
        options.mass = 240.0f;
        options.gravity_scale = floats ? 0.0f : 1.0f;
        JoyBody raft = add(world, options);
        JoyBody person = add_person(world, 0, 0, 0);
        RUN_GROUNDED(world, person, 60);
        CHECK_NEAR(velocity_of(world, raft).y, floats ? -GRAVITY / 4 : -GRAVITY, 0.1);
        CHECK_NEAR(feet_of(world, person), position_of(world, raft).y + 0.5, 0.01);
        joy_world_destroy(world);
    }
}

TEST(a_character_tips_a_plank_and_rests_on_crates_of_any_mass) {
    JoyWorld *world = sleepy_floored();
    add(world, block(xyz(-0.2, 0, -1), xyz(0.2, 0.4, 1)));
    JoyBodyOptions options = block(xyz(-2, 0.4, -0.5), xyz(2, 0.5, 0.5));
    options.mass = 30.0f;
    options.friction = 2.0f;
    JoyBody plank = add(world, options);
    JoyBody person = add_person(world, 1.5, 0.5, 0);
    JoyBody crates[3];
    JoyBody riders[3];
    for (int i = 0; i < 3; i++) {
        crates[i] = add(world, cube(i == 0   ? 1.0f
                                    : i == 1 ? 20.0f
                                             : 500.0f,
                                    xyz(5 + 3 * i, 0.5, 0)));
        riders[i] = add_person(world, 5.2 + 3 * i, 1.3, 0.1);
    }
    run(world, 240);
    CHECK_NEAR(rotation_of(world, plank).z, -asin(0.4 / 1.8), 0.02);
    CHECK(state_of(world, person).ground.id == plank.id);
    for (int i = 0; i < 3; i++) {
        CHECK_VECTOR(position_of(world, riders[i]), xyz(5.2 + 3 * i, 1 + STANDING, 0.1), 0.02);
        CHECK(joy_world_is_asleep(world, crates[i]) && joy_world_is_asleep(world, riders[i]));
    }
    joy_world_destroy(world);
}

TEST(an_idle_character_sleeps_until_it_is_told_to_walk_or_loses_its_ground) {
    JoyWorld *world = sleepy_floored();
    JoyBody ledge = add(world, block(xyz(-2, 0, -2), xyz(2, 3, 2)));
    JoyBody person = add_person(world, 0, 3, 0);
    run(world, 60);
    CHECK(joy_world_is_asleep(world, person) && state_of(world, person).grounded);
    walk(world, person, 1, 0);
    run(world, 60);
    walk(world, person, 0, 0);
    run(world, 60);
    CHECK(joy_world_is_asleep(world, person));
    CHECK_OK(joy_world_remove_body(world, ledge));
    CHECK(state_of(world, person).ground.id == 0.0);
    run(world, 30);
    CHECK_VECTOR(position_of(world, person), xyz(1, 3 + STANDING - GRAVITY / 8, 0), 1e-3);
    joy_world_destroy(world);
}

TEST(a_sensor_detects_a_character_and_does_not_block_it) {
    JoyWorld *world = floored(STUFF_BOX);
    JoyBodyOptions options = block(xyz(1, 0.1, -1), xyz(3, 2.1, 1));
    options.sensor = true;
    JoyBody sensor = add(world, options);
    JoyBody person = add_person(world, 0, 0, 0);
    walk(world, person, 3, 0);
    run(world, 120);
    CHECK_VECTOR(position_of(world, person), xyz(6, STANDING, 0), 1e-3);
    CHECK(joy_world_event_count(world) == 2);
    for (uint32_t i = 0; i < 2; i++) {
        JoyEvent event;
        CHECK(joy_world_event(world, i, &event));
        CHECK(event.type == (i ? JOY_EVENT_SENSOR_EXIT : JOY_EVENT_SENSOR_ENTER));
        CHECK(event.a.id == sensor.id && event.b.id == person.id);
        CHECK_NEAR(event.tick, i ? 3.3 * 20 : 0.7 * 20, 1.5);
    }
    joy_world_destroy(world);
}

TEST(a_character_reports_its_landing_and_the_wall_that_it_meets_once_each) {
    for (int own = 0; own < 2; own++) {
        JoyWorld *world = earth();
        JoyBodyOptions things[] = {block(xyz(-9, -1, -9), xyz(9, 0, 9)),
                                   block(xyz(3, 0, -9), xyz(4, 3, 9))};
        things[0].contacts = things[1].contacts = !own;
        JoyBody bodies[] = {add_made_of(world, STUFF_MESH, things[0]), add(world, things[1])};
        JoyCharacterOptions options = person_at(xyz(0, STANDING + 2, 0));
        options.contacts = own;
        JoyBody person = add_character(world, options);
        walk(world, person, 2, 1);
        run(world, 180);
        CHECK(joy_world_event_count(world) == 2);
        for (uint32_t i = 0; i < 2; i++) {
            JoyEvent event;
            CHECK(joy_world_event(world, i, &event) && event.type == JOY_EVENT_CONTACT_START);
            CHECK(event.a.id == bodies[i].id && event.b.id == person.id);
            CHECK_VECTOR(event.normal, i ? xyz(-1, 0, 0) : xyz(0, 1, 0), 1e-4);
            CHECK_NEAR(i ? event.point.x : event.point.y, i ? 3 : 0, 1e-3);
            CHECK_NEAR(event.speed, i ? 2 : sqrt(4 * GRAVITY), GRAVITY * STEP);
            CHECK_NEAR(event.impulse, 80 * event.speed, 0.01);
        }
        walk(world, person, -1, 0);
        run(world, 10);
        JoyEvent event;
        CHECK(joy_world_event_count(world) == 1 && joy_world_event(world, 0, &event));
        CHECK(event.type == JOY_EVENT_CONTACT_END && event.a.id == bodies[1].id);
        joy_world_destroy(world);
    }
}

TEST(a_character_passes_through_what_its_filters_exclude) {
    JoyWorld *world = floored(STUFF_BOX);
    JoyBodyOptions walls[5];
    for (int i = 0; i < 5; i++) {
        walls[i] = block(xyz(i + 1, 0, -2), xyz(i + 1.2, 3, 2));
    }
    walls[0].category = 4;
    walls[1].mask = 2;
    walls[2].group = 7;
    walls[3].enabled = false;
    for (int i = 0; i < 4; i++) {
        add(world, walls[i]);
    }
    JoyPartOptions parts[3] = {joy_part_defaults(), joy_part_defaults(), joy_part_defaults()};
    parts[0].sensor = parts[1].has_category = true;
    parts[1].category = 4;
    parts[2].position.x = 2.0f;
    JoyShape *compound;
    JoyError error;
    CHECK_OK(joy_shape_create_compound(parts, 3, &compound, &error));
    add_shared(world, cube(0.0f, xyz(6, 1, 0)), compound);
    JoyCharacterOptions options = person_at(xyz(0, STANDING, 0));
    options.mask = 3;
    options.group = 7;
    JoyBody person = add_character(world, options);
    walk(world, person, 5, 0);
    run(world, 120);
    CHECK_VECTOR(position_of(world, person), xyz(7.5 - GIRTH, STANDING, 0), 1e-3);
    joy_world_destroy(world);
}
