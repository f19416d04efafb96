// Characters among things that stand still.
#include "physics/course.h"

static double level_ground(double x, double z) { return 0.0 * x * z; }
static double hills(double x, double z) { return sin(0.6 * x) * cos(0.5 * z); }

// The whole speed is kept, and nothing turns or lifts it.
static void check_smooth_run(JoyWorld *world, JoyBody person, JoyVec3 velocity, int steps) {
    JoyVec3 start = position_of(world, person);
    for (int step = 1; step <= steps; step++) {
        RUN_GROUNDED(world, person, 1);
        CHECK_VECTOR(position_of(world, person),
                     vec3_add_scaled(start, velocity, (float)step * STEP), 5e-4);
    }
}

TEST(a_character_crosses_planes_tiles_and_triangles_without_a_bump) {
    for (int floor = 0; floor < STUFF_COUNT + 2; floor++) {
        JoyWorld *world = earth();
        for (int x = -1; floor < STUFF_COUNT && x < 11; x++) {
            for (int z = -1; z < 9; z++) {
                add_made_of(world, (Stuff)floor, block(xyz(x, -1, z), xyz(x + 1, 0, z + 1)));
            }
        }
        if (floor == STUFF_COUNT) {
            add_terrain(world, 0.5f, level_ground);
        } else if (floor > STUFF_COUNT) {
            add(world, shaped(JOY_SHAPE_PLANE, 0.0f, VEC3_ZERO));
        }
        JoyBody person = add_person(world, 0, 0, 0);
        walk(world, person, 4, 3);
        check_smooth_run(world, person, xyz(4, 0, 3), 120);
        CHECK_VECTOR(velocity_of(world, person), xyz(4, 0, 3), 1e-2);
        CHECK_VECTOR(state_of(world, person).ground_normal, xyz(0, 1, 0), 1e-3);
        joy_world_destroy(world);
    }
}

TEST(a_character_slides_along_a_wall_of_many_pieces_at_the_speed_along_it) {
    FOR_EACH_STUFF(stuff) {
        JoyWorld *world = floored(stuff);
        for (int z = -1; z < 12; z++) {
            add_made_of(world, stuff, block(xyz(1, 0, z), xyz(2, 1, z + 1)));
            add_made_of(world, stuff, block(xyz(1, 1, z), xyz(2, 2, z + 1)));
        }
        JoyBody person = add_person(world, 0, 0, 0);
        double along = 5 * sqrt(0.5);
        walk(world, person, along, along);
        run(world, 30);
        CHECK_VECTOR(position_of(world, person), xyz(1 - GIRTH, STANDING, 0.5 * along), 1e-3);
        check_smooth_run(world, person, xyz(0, 0, along), 120);
        joy_world_destroy(world);
    }
}

TEST(a_character_rests_in_a_corner_of_any_angle_and_walks_out_again) {
    FOR_EACH_STUFF(stuff) {
        for (int degrees = 15; degrees <= 75; degrees += 30) {
            JoyWorld *world = floored(stuff);
            double half = degrees * DEGREES;
            for (int side = -1; side <= 1; side += 2) {
                JoyBodyOptions wall = block(xyz(-8, 0, -0.5), xyz(8, 3, 0.5));
                wall.rotation.y = (float)(side * half);
                wall.position = xyz(4 + 0.5 * sin(half), 1.5, side * 0.5 * cos(half));
                add_made_of(world, stuff, wall);
            }
            JoyBody person = add_person(world, 0, 0, 0.3);
            walk(world, person, 5, 0);
            run(world, 200);
            CHECK_VECTOR(position_of(world, person), xyz(4 - GIRTH / sin(half), STANDING, 0), 2e-3);
            check_smooth_run(world, person, VEC3_ZERO, 20);
            walk(world, person, -5, 0);
            check_smooth_run(world, person, xyz(-5, 0, 0), 20);
            joy_world_destroy(world);
        }
    }
}

TEST(a_character_of_any_girth_and_speed_climbs_only_steps_within_its_step_height) {
    static const double HEIGHTS[] = {0.05, 0.25, 0.3, 0.31, 0.4};
    static const double SPEEDS[] = {0.5, 5, 20};
    static const float RADII[] = {0.15f, 0.3f, 0.5f};
    FOR_EACH_STUFF(stuff) {
        for (size_t i = 0; i < 45; i++) {
            double height = HEIGHTS[i % 5];
            double speed = SPEEDS[i / 5 % 3];
            JoyWorld *world = floored(stuff);
            add_made_of(world, stuff, block(xyz(0.6, 0, -20), xyz(20, height, 20)));
            JoyCharacterOptions options = joy_character_defaults();
            options.radius = RADII[i / 15];
            options.position.y = options.radius + options.half_height + 0.005f;
            JoyBody person = add_character(world, options);
            walk(world, person, speed, i % 2 ? 0.0 : 0.7 * speed);
            RUN_GROUNDED(world, person, (int)(60 / speed));
            JoyVec3 end = position_of(world, person);
            CHECK_NEAR(end.y - options.position.y, height <= 0.3 ? height : 0.0, 1e-3);
            CHECK(height <= 0.3 ? fabs(end.x - 1.0) < 0.01 : end.x < 0.6 - 0.9 * options.radius);
            joy_world_destroy(world);
        }
    }
}

TEST(a_character_climbs_40_degrees_at_full_speed_but_not_50) {
    FOR_EACH_STUFF(stuff) {
        for (int i = 0; i < 4; i++) {
            double angle = (i % 2 ? 50 : 40) * DEGREES;
            double sideways = i < 2 ? 0.0 : 3.0;
            JoyWorld *world = floored(stuff);
            add_made_of(world, stuff, ramp(xyz(1, 0, 0), angle, 20));
            JoyBody person = add_person(world, 0, 0, 0);
            walk(world, person, 5, sideways);
            RUN_GROUNDED(world, person, 120);
            JoyVec3 expected = i % 2 ? xyz(1 - GIRTH * tan(angle / 2), STANDING, 0)
                                     : xyz(10, 9 * tan(angle) + 0.6 + GIRTH / cos(angle), 0);
            expected.z = (float)(2 * sideways);
            CHECK_VECTOR(position_of(world, person), expected, 2e-3);
            CHECK_NEAR(state_of(world, person).ground_normal.y, i % 2 ? 1.0 : cos(angle), 1e-4);
            joy_world_destroy(world);
        }
    }
}

TEST(a_character_stands_still_on_a_slope_and_runs_down_it_on_the_ground) {
    FOR_EACH_STUFF(stuff) {
        JoyWorld *world = floored(stuff);
        add_made_of(world, stuff, ramp(VEC3_ZERO, 44 * DEGREES, 20));
        JoyBody person = add_person(world, 10, 10, 0);
        run(world, 60);
        CHECK_NEAR(position_of(world, person).x, 10, 1e-5);
        check_smooth_run(world, person, VEC3_ZERO, 60);
        walk(world, person, -12, 0);
        RUN_GROUNDED(world, person, 60);
        CHECK_VECTOR(position_of(world, person), xyz(-2, STANDING, 0), 1e-3);
        joy_world_destroy(world);
    }
}

TEST(a_character_slides_down_a_steep_slope_as_on_ice_and_cannot_jump_from_it) {
    FOR_EACH_STUFF(stuff) {
        JoyWorld *world = floored(stuff);
        double angle = 60 * DEGREES;
        add_made_of(world, stuff, ramp(VEC3_ZERO, angle, 20));
        double start = 5 * tan(angle) + 0.6 + GIRTH / cos(angle);
        JoyBody person = add_character(world, person_at(xyz(5, start, 0)));
        walk(world, person, 5, 0);
        for (int step = 0; step < 60; step++) {
            jump(world, person, 5.0f);
            run(world, 1);
            CHECK(!state_of(world, person).grounded);
        }
        CHECK_NEAR(start - position_of(world, person).y, 0.5 * GRAVITY * sin(angle) * sin(angle),
                   0.02);
        joy_world_destroy(world);
    }
}

TEST(a_character_runs_up_and_down_stairs_on_the_ground_at_full_speed) {
    static const double SPEEDS[] = {1, 5, 15};
    FOR_EACH_STUFF(stuff) {
        for (size_t i = 0; i < 6; i++) {
            double speed = SPEEDS[i % 3];
            double rise = i < 3 ? 0.18 : 0.28;
            JoyWorld *world = floored(stuff);
            for (int stair = 0; stair < 8; stair++) {
                add_made_of(world, stuff,
                            block(xyz(1 + 0.3 * stair, 0, -2), xyz(9, rise * (stair + 1), 2)));
            }
            JoyBody person = add_person(world, 0, 0, 0);
            walk(world, person, speed, 0);
            RUN_GROUNDED(world, person, (int)(240 / speed));
            CHECK_VECTOR(position_of(world, person), xyz(4, STANDING + 8 * rise, 0), 0.01);
            walk(world, person, -speed, 0);
            RUN_GROUNDED(world, person, (int)(240 / speed));
            CHECK_VECTOR(position_of(world, person), xyz(0, STANDING, 0), 0.01);
            joy_world_destroy(world);
        }
    }
}

TEST(a_character_steps_over_a_slanted_kerb_a_log_and_a_thin_board) {
    for (int i = 0; i < 6; i++) {
        JoyWorld *world = floored(STUFF_BOX);
        JoyBodyOptions log = shaped(JOY_SHAPE_CYLINDER, 0.0f, xyz(1, 0.12, 0));
        log.radius = 0.12f;
        log.half_height = 3.0f;
        log.rotation.x = (float)(JOY_PI / 2);
        const JoyBodyOptions things[] = {ramp(xyz(1, 0, 0), 55 * DEGREES, 0.25 / sin(55 * DEGREES)),
                                         log, block(xyz(1, 0, -3), xyz(1.002, 0.25, 3))};
        add(world, things[i % 3]);
        JoyBody person = add_person(world, 0, 0, 0);
        walk(world, person, i < 3 ? 1 : 5, 0);
        run(world, 180);
        CHECK(position_of(world, person).x > (i < 3 ? 2.9 : 14.9));
        joy_world_destroy(world);
    }
}

TEST(a_character_does_not_step_up_where_it_has_no_head_room) {
    FOR_EACH_STUFF(stuff) {
        for (int fits = 0; fits < 2; fits++) {
            JoyWorld *world = floored(stuff);
            add_made_of(world, stuff, block(xyz(1, 0, -3), xyz(9, 0.2, 3)));
            add_made_of(world, stuff, block(xyz(-3, fits ? 2.03 : 1.95, -3), xyz(9, 3, 3)));
            JoyBody person = add_person(world, 0, 0, 0);
            walk(world, person, 3, 0);
            RUN_GROUNDED(world, person, 60);
            CHECK(fits ? position_of(world, person).x > 2.9 : position_of(world, person).x < 1.0);
            joy_world_destroy(world);
        }
    }
}

TEST(a_character_leaves_a_cliff_in_free_fall) {
    FOR_EACH_STUFF(stuff) {
        JoyWorld *world = floored(stuff);
        add_made_of(world, stuff, block(xyz(-3, 0, -3), xyz(1, 5, 3)));
        JoyBody person = add_person(world, 0, 5, 0);
        walk(world, person, 5, 0);
        int flight = 0;
        for (int step = 0; step < 90; step++) {
            run(world, 1);
            flight += !state_of(world, person).grounded;
        }
        CHECK_NEAR(flight / 60.0, sqrt(2 * 5 / GRAVITY), 0.03);
        CHECK_VECTOR(position_of(world, person), xyz(7.5, STANDING, 0), 0.01);
        joy_world_destroy(world);
    }
}

TEST(a_jump_waits_for_the_step_is_used_once_and_rises_as_gravity_allows) {
    for (int scale = 1; scale <= 2; scale++) {
        JoyWorld *world = floored(STUFF_MESH);
        JoyBody person = add_person(world, 0, 0, 0);
        UPDATE(world, person, gravity_scale, (float)scale);
        jump(world, person, 5.0f);
        jump(world, person, 0.0f);
        walk(world, person, 1, 0);
        double peak = 0.0;
        for (int step = 0; step < 90; step++) {
            jump(world, person, step == 10 ? 5.0f : 0.0f);
            run(world, 1);
            peak = fmax(peak, feet_of(world, person));
            double flight = 2 * 5 / (scale * GRAVITY);
            CHECK(state_of(world, person).grounded == ((step + 1) / 60.0 > flight) ||
                  fabs((step + 1) / 60.0 - flight) < 0.003);
        }
        CHECK_NEAR(peak, 25 / (2 * scale * GRAVITY), 1e-3);
        CHECK_VECTOR(position_of(world, person), xyz(1.5, STANDING, 0), 1e-3);
        joy_world_destroy(world);
    }
}

TEST(a_vertical_velocity_works_in_the_air) {
    JoyWorld *world = earth();
    JoyBody person = add_person(world, 0, 0, 0);
    run(world, 60);
    CHECK_NEAR(feet_of(world, person), -0.5 * GRAVITY, 1e-3);
    JoyCharacterInput input = {.has_vertical_velocity = true, .vertical_velocity = 9.81f};
    CHECK_OK(joy_world_set_character_input(world, person, &input));
    run(world, 60);
    CHECK_NEAR(feet_of(world, person), 0.0, 1e-3);
    joy_world_destroy(world);
}

TEST(a_ceiling_ends_a_jump_at_once_and_a_wall_does_not) {
    FOR_EACH_STUFF(stuff) {
        JoyWorld *world = floored(stuff);
        add_made_of(world, stuff, block(xyz(-3, 2.31, -3), xyz(3, 3, 3)));
        add_made_of(world, stuff, block(xyz(10 + GIRTH, 0, -3), xyz(12, 9, 3)));
        JoyBody under = add_person(world, 0, 0, 0);
        JoyBody beside = add_person(world, 10, 0, 0);
        walk(world, beside, 5, 0);
        jump(world, under, 8.0f);
        jump(world, beside, 8.0f);
        run(world, 4);
        CHECK_NEAR(feet_of(world, under), 0.5, 1e-3);
        run(world, 12);
        CHECK_NEAR(feet_of(world, under), 0.5 - 0.5 * GRAVITY * 0.04, 1e-3);
        run(world, 14);
        CHECK_NEAR(feet_of(world, beside), 4 - 0.5 * GRAVITY * 0.25, 1e-3);
        joy_world_destroy(world);
    }
}

TEST(a_character_stands_in_a_steep_groove_and_can_walk_along_it_and_jump_out) {
    FOR_EACH_STUFF(stuff) {
        JoyWorld *world = earth();
        add_made_of(world, stuff, ramp(VEC3_ZERO, 60 * DEGREES, 5));
        JoyBodyOptions other = ramp(xyz(-2.5, 5 * sin(60 * DEGREES), 0), -60 * DEGREES, 5);
        add_made_of(world, stuff, other);
        JoyBody person = add_person(world, 0.5, 2, 0);
        run(world, 90);
        CHECK_VECTOR(position_of(world, person), xyz(0, 0.6 + 2 * GIRTH, 0), 2e-3);
        walk(world, person, 0, 2);
        check_smooth_run(world, person, xyz(0, 0, 2), 30);
        jump(world, person, 5.0f);
        run(world, 30);
        CHECK(feet_of(world, person) > 1.5);
        joy_world_destroy(world);
    }
}

TEST(a_character_follows_hills_on_the_ground_at_full_speed) {
    JoyWorld *world = earth();
    JoyBody terrain = add_terrain(world, 0.7f, hills);
    JoyBody person = add_person(world, -12, 1.5, -9);
    run(world, 60);
    walk(world, person, 8, 6);
    for (int step = 0; step < 180; step++) {
        RUN_GROUNDED(world, person, 1);
        JoyVec3 at = position_of(world, person);
        CHECK_NEAR(feet_of(world, person), hills(at.x, at.z), 0.1);
    }
    CHECK(state_of(world, person).ground.id == terrain.id);
    CHECK_NEAR(position_of(world, person).x, 12, 1e-3);
    CHECK_NEAR(position_of(world, person).z, 9, 1e-3);
    joy_world_destroy(world);
}

TEST(a_character_that_starts_inside_a_floor_or_a_wall_comes_out) {
    FOR_EACH_STUFF(stuff) {
        JoyWorld *world = earth();
        for (int x = -2; x < 6; x++) {
            add_made_of(world, stuff, block(xyz(x, -3, -3), xyz(x + 1, 0, 3)));
        }
        add_made_of(world, stuff, block(xyz(4, 0, -3), xyz(5, 4, 3)));
        JoyBody sunk = add_person(world, 0.1, stuff == STUFF_MESH ? -0.2 : -0.8, 0);
        JoyBody walled = add_person(world, 3.9, 0, 0);
        run(world, 30);
        CHECK_NEAR(feet_of(world, sunk), 0.0, 1e-3);
        CHECK_VECTOR(position_of(world, walled), xyz(4 - GIRTH, STANDING, 0), 1e-3);
        joy_world_destroy(world);
    }
    for (int i = 0; i < 2; i++) {
        JoyWorld *world = i ? earth() : floored(STUFF_MESH);
        if (i) {
            add_terrain(world, 0.25f, level_ground);
        }
        JoyBody person = add_character(world, person_at(xyz(0.3, i ? -0.7 : 0.1, 0.2)));
        run(world, 30);
        CHECK_VECTOR(position_of(world, person), xyz(0.3, STANDING, 0.2), 1e-3);
        joy_world_destroy(world);
    }
}

TEST(no_speed_takes_a_character_through_a_thin_wall_or_floor) {
    FOR_EACH_STUFF(stuff) {
        JoyWorld *world = floored(stuff);
        add_made_of(world, stuff, block(xyz(20, 0, -9), xyz(20.01, 3, 9)));
        JoyBody person = add_person(world, 0, 30, 0);
        JoyCharacterInput input = {.has_vertical_velocity = true, .vertical_velocity = -5000.0f};
        CHECK_OK(joy_world_set_character_input(world, person, &input));
        run(world, 1);
        walk(world, person, 5000, 0);
        run(world, 2);
        CHECK_VECTOR(position_of(world, person), xyz(20 - GIRTH, STANDING, 0), 2e-3);
        joy_world_destroy(world);
    }
}

TEST(a_character_walks_the_same_at_any_step_length_and_far_from_the_origin) {
    static const float STEPS[] = {0.001f, 1.0f / 240.0f, 0.1f, STEP};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        JoyWorldOptions options = joy_world_defaults();
        options.fixed_step = STEPS[i];
        JoyWorld *world = world_with(options);
        double x = i == 3 ? 4000 : 0;
        add_made_of(world, STUFF_MESH, block(xyz(x - 5, -1, -5), xyz(x + 9, 0, 5)));
        add(world, block(xyz(x + 1, 0, -5), xyz(x + 9, 0.25, 5)));
        JoyBody person = add_person(world, x, 0, 0);
        walk(world, person, 2, 0);
        RUN_GROUNDED(world, person, (int)lround(1.0 / STEPS[i]));
        CHECK_VECTOR(position_of(world, person), xyz(x + 2, STANDING + 0.25, 0), 0.01);
        joy_world_destroy(world);
    }
}

// The world's own overlap query is the judge: it shares no code with a character's casts.
TEST(a_character_that_roams_through_clutter_never_enters_it_or_jumps_ahead) {
    for (int scene = 0; scene < 6; scene++) {
        JoyWorld *world = earth();
        add_terrain(world, 0.8f, hills);
        for (int i = 0; i < 60; i++) {
            JoyBodyOptions thing =
                shaped(JOY_SHAPE_BOX, 0.0f, vec3_mul(random_vector(1), xyz(6, 1, 6)));
            thing.half_extents = vec3_add(vec3_abs(random_vector(0.8f)), vec3_splat(0.05f));
            thing.rotation = random_vector(3);
            if (i % 4 == 3) {
                static const JoyShapeType ROUND[] = {JOY_SHAPE_SPHERE, JOY_SHAPE_CAPSULE,
                                                     JOY_SHAPE_CYLINDER};
                thing.shape = ROUND[i / 4 % 3];
            }
            add_made_of(world, (Stuff)(i % 4 % 3), thing);
        }
        JoyBody person = add_person(world, 0, 4, 0);
        JoyQueryOptions others = {.mask = UINT32_MAX, .ignore = &person, .ignore_count = 1};
        JoyQueryShape capsule = joy_query_shape_defaults();
        capsule.shape = JOY_SHAPE_CAPSULE;
        capsule.radius = 0.3f;
        capsule.half_height = 0.6f;
        for (int step = 0; step < 900; step++) {
            JoyVec3 before = position_of(world, person);
            if (step % 30 == 0) {
                JoyVec3 way = vec3_unit_or(vec3_sub(random_vector(6), before), VEC3_ZERO);
                walk(world, person, 6 * way.x, 6 * way.z);
                jump(world, person, step % 90 == 0 ? 5.0f : 0.0f);
            }
            run(world, 1);
            capsule.position = position_of(world, person);
            JoyBodyList touched;
            CHECK_OK(joy_world_overlap(world, &capsule, &others, &touched));
            CHECK(touched.count == 0 && capsule.position.y > -0.2);
            // It walks 0.1 m in a step. Sliding off something may add to that, but not double it.
            JoyVec3 moved = vec3_sub(capsule.position, before);
            CHECK(hypot(moved.x, moved.z) < 0.2 && fabsf(moved.y) < 0.7f);
        }
        joy_world_destroy(world);
    }
}
