// Resting, sliding, rolling and stacking, and which bodies meet at all.
#include "physics/rig.h"

static const JoyShapeType FLOORS[] = {JOY_SHAPE_BOX, JOY_SHAPE_PLANE};

TEST(every_shape_comes_to_rest_on_a_box_and_on_a_plane) {
    for (size_t floor = 0; floor < COUNT_OF(FLOORS); floor++) {
        JoyWorld *world = earth();
        add(world, slope(FLOORS[floor], 0.0, 0.6f));
        JoyBodyOptions shapes[] = {cube(2.0f, xyz(0, 4, 0)), ball(1.0f, xyz(4, 3, 0)),
                                   shaped(JOY_SHAPE_CAPSULE, 1.0f, xyz(8, 2, 0)),
                                   shaped(JOY_SHAPE_CAPSULE, 1.0f, xyz(12, 2, 0)),
                                   cube(1.0f, xyz(-6, 2, 0))};
        shapes[3].rotation.x = (float)(JOY_PI / 2);
        shapes[4].rotation = xyz(0.4, 0.2, 0.3);
        JoyBody bodies[COUNT_OF(shapes)];
        for (size_t i = 0; i < COUNT_OF(shapes); i++) {
            bodies[i] = add(world, shapes[i]);
        }
        run(world, 180);
        for (size_t i = 0; i < COUNT_OF(shapes); i++) {
            CHECK_NEAR(position_of(world, bodies[i]).y, i == 2 ? 1.0 : 0.5, 0.005);
            CHECK_VECTOR(velocity_of(world, bodies[i]), VEC3_ZERO, 0.005);
        }
        JoyHit hit;
        CHECK(joy_world_raycast(world, xyz(0, 5, 0), xyz(0, -5, 0), NULL, &hit));
        CHECK(hit.body.id == bodies[0].id);
        CHECK_NEAR(hit.distance, 4.0, 0.06);
        joy_world_destroy(world);
    }
}

// The pair's friction is 0.8 * 0.625 = 0.5. Downhill is toward -X.
static JoyBody place_on_slope(JoyWorld *world, JoyShapeType floor, JoyShapeType shape,
                              double angle) {
    add(world, slope(floor, angle, 0.8f));
    JoyBodyOptions options =
        undamped(shaped(shape, 2.0f, xyz(-0.5 * sin(angle), 0.5 * cos(angle), 0)));
    options.rotation.z = (float)angle;
    options.friction = 0.625f;
    return add(world, options);
}

TEST(friction_holds_a_box_just_below_the_critical_angle) {
    for (size_t floor = 0; floor < COUNT_OF(FLOORS); floor++) {
        JoyWorld *world = earth();
        JoyBody body = place_on_slope(world, FLOORS[floor], JOY_SHAPE_BOX, atan(0.48));
        run(world, 30);
        JoyVec3 settled = position_of(world, body);
        run(world, 600);
        CHECK_VECTOR(position_of(world, body), settled, 1e-3);
        joy_world_destroy(world);
    }
}

static double downhill_acceleration(JoyWorld *world, JoyBody body) {
    run(world, 30);
    float before = vec3_length(velocity_of(world, body));
    run(world, 60);
    return vec3_length(velocity_of(world, body)) - before;
}

TEST(above_the_critical_angle_a_box_slides_by_coulombs_law) {
    const double angles[] = {atan(0.53), 0.7, 1.2};
    for (size_t i = 0; i < 2 * COUNT_OF(angles); i++) {
        JoyWorld *world = earth();
        double angle = angles[i / 2];
        JoyBody body = place_on_slope(world, FLOORS[i % 2], JOY_SHAPE_BOX, angle);
        double expected = GRAVITY * (sin(angle) - 0.5 * cos(angle));
        CHECK_NEAR(downhill_acceleration(world, body), expected, 0.02 * expected);
        CHECK_VECTOR(rotation_of(world, body), xyz(0, 0, angle), 0.01);
        joy_world_destroy(world);
    }
}

TEST(a_ball_rolls_down_a_slope_at_five_sevenths_of_the_sliding_rate) {
    for (size_t floor = 0; floor < COUNT_OF(FLOORS); floor++) {
        JoyWorld *world = earth();
        JoyBody body = place_on_slope(world, FLOORS[floor], JOY_SHAPE_SPHERE, 0.4);
        CHECK_NEAR(downhill_acceleration(world, body), GRAVITY * sin(0.4) * 5 / 7, 0.02);
        CHECK_NEAR(0.5 * spin_of(world, body).z, vec3_length(velocity_of(world, body)), 0.02);
        joy_world_destroy(world);
    }
}

TEST(a_skidding_ball_ends_up_rolling_at_five_sevenths_of_its_speed) {
    JoyWorld *world = earth();
    JoyBody body = place_on_slope(world, JOY_SHAPE_BOX, JOY_SHAPE_SPHERE, 0.0);
    CHECK_OK(joy_world_set_body_velocity(world, body, xyz(0, 0, 7)));
    run(world, 300);
    CHECK_VECTOR(velocity_of(world, body), xyz(0, 0, 5), 0.02);
    CHECK_VECTOR(spin_of(world, body), xyz(10, 0, 0), 0.04);
    joy_world_destroy(world);
}

TEST(a_box_sliding_in_any_direction_keeps_its_line_and_stops_where_it_should) {
    for (int i = 0; i < 8; i++) {
        JoyWorld *world = earth();
        JoyBody body = place_on_slope(world, JOY_SHAPE_BOX, JOY_SHAPE_BOX, 0.0);
        JoyVec3 way = xyz(cos(0.4 * i), 0, sin(0.4 * i));
        run(world, 10);
        CHECK_OK(joy_world_set_body_velocity(world, body, vec3_scale(way, 6.0f)));
        run(world, 120);
        JoyVec3 end = position_of(world, body);
        CHECK_NEAR(vec3_dot(end, way), 36 / (2 * 0.5 * GRAVITY), 0.04);
        CHECK_NEAR(vec3_cross(end, way).y, 0.0, 0.01);
        CHECK_VECTOR(rotation_of(world, body), VEC3_ZERO, 0.02);
        joy_world_destroy(world);
    }
}

TEST(friction_stops_a_box_that_spins_on_the_spot) {
    JoyWorld *world = earth();
    JoyBody body = place_on_slope(world, JOY_SHAPE_BOX, JOY_SHAPE_BOX, 0.0);
    CHECK_OK(joy_world_set_body_angular_velocity(world, body, xyz(0, 5, 0)));
    run(world, 6);
    // Its corners bear the weight, each at sqrt(1/2) from the axis, and I / m is 1/6.
    CHECK_NEAR(spin_of(world, body).y, 5 - 0.1 * 0.5 * GRAVITY * sqrt(0.5) * 6, 0.1);
    run(world, 30);
    CHECK_VECTOR(spin_of(world, body), VEC3_ZERO, 1e-3);
    joy_world_destroy(world);
}

static JoyWorld *pyramid(int rows) {
    JoyWorld *world = earth();
    add(world, flat_ground());
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < rows - row; i++) {
            add(world, cube(1.0f, xyz(i + 0.5 * row, 0.5 + row, 0)));
        }
    }
    return world;
}

TEST(a_pyramid_stands_and_its_steps_allocate_nothing) {
    enum { ROWS = 8, SLOTS = 1 + ROWS * (ROWS + 1) / 2 };
    JoyWorld *world = pyramid(ROWS);
    JoyPose start[SLOTS];
    memcpy(start, joy_world_poses(world), sizeof start);
    run(world, 60);
    uint32_t allocations = joy_allocation_count();
    run(world, 540);
    CHECK(joy_allocation_count() == allocations);
    for (int slot = 0; slot < SLOTS; slot++) {
        CHECK_VECTOR(joy_world_poses(world)[slot].position, start[slot].position, 0.02);
    }
    joy_world_destroy(world);
}

TEST(bodies_made_overlapping_part_gently) {
    JoyWorld *world = space();
    JoyBody a = add(world, cube(1.0f, VEC3_ZERO));
    JoyBody b = add(world, cube(1.0f, xyz(0.3, 0, 0)));
    run(world, 60);
    CHECK_NEAR(position_of(world, b).x - position_of(world, a).x, 1.0, 0.05);
    CHECK_VECTOR(velocity_of(world, b), VEC3_ZERO, 0.05);
    joy_world_destroy(world);
}

TEST(bodies_meet_only_if_both_masks_agree_and_they_share_no_group) {
    const struct {
        uint32_t categories[2], masks[2], groups[2];
        bool meet;
    } cases[] = {
        {{1, 2}, {2, 1}, {0, 0}, true},    {{1, 2}, {1, 1}, {0, 0}, false},
        {{1, 2}, {2, 2}, {0, 0}, false},   {{1U << 31, 1}, {1, 1U << 31}, {0, 0}, true},
        {{1, 1}, {1, 1}, {7, 7}, false},   {{1, 1}, {1, 1}, {7, 8}, true},
        {{0, 1}, {1, ~0U}, {0, 0}, false},
    };
    for (size_t i = 0; i < 3 * COUNT_OF(cases); i++) {
        JoyWorld *world = earth();
        JoyBodyOptions pair[] = {slope(FLOORS[i % 3 == 1], 0.0, 0.5f), ball(1.0f, xyz(0, 1, 0))};
        pair[0].mass = i % 3 == 2 ? 1e6f : 0.0f;
        pair[0].gravity_scale = 0.0f;
        JoyBody body;
        for (int side = 0; side < 2; side++) {
            pair[side].category = cases[i / 3].categories[side];
            pair[side].mask = cases[i / 3].masks[side];
            pair[side].group = cases[i / 3].groups[side];
            body = add(world, pair[side]);
        }
        run(world, 60);
        CHECK((position_of(world, body).y > 0.0f) == cases[i / 3].meet);
        joy_world_destroy(world);
    }
}

static JoyBody add_platform(JoyWorld *world) {
    JoyBodyOptions options = cube(0.0f, xyz(0, -0.5, 0));
    options.half_extents = xyz(3, 0.5, 3);
    options.kinematic = true;
    options.friction = 1.0f;
    return add(world, options);
}

TEST(a_kinematic_body_keeps_its_velocity_through_gravity_loads_and_fixed_bodies) {
    JoyWorld *world = earth();
    add(world, flat_ground());
    JoyBody platform = add_platform(world);
    CHECK_OK(joy_world_set_body_velocity(world, platform, xyz(1, -2, 0)));
    CHECK_OK(joy_world_set_body_angular_velocity(world, platform, xyz(0, 1, 0)));
    CHECK_OK(joy_world_apply_impulse(world, platform, xyz(0, 0, 100), NULL));
    CHECK_OK(joy_world_apply_torque(world, platform, xyz(0, 0, 100)));
    run(world, 60);
    CHECK_VECTOR(position_of(world, platform), xyz(1, -2.5, 0), 1e-4);
    CHECK_VECTOR(rotation_of(world, platform), xyz(0, 1, 0), 1e-4);
    CHECK(joy_world_body_mass(world, platform) == 0.0f);
    joy_world_destroy(world);
}

TEST(move_kinematic_lands_exactly_in_the_next_step_and_stops) {
    JoyWorld *world = earth();
    JoyBody platform = add_platform(world);
    JoyVec3 position = xyz(0.1, 7.3, -2.9);
    JoyQuat quaternion = joy_quat_from_euler(xyz(0.3, 2.9, -1));
    CHECK_OK(joy_world_move_kinematic(world, platform, (JoyPlacement){.position = &position}));
    CHECK_OK(joy_world_move_kinematic(world, platform, (JoyPlacement){.quaternion = &quaternion}));
    CHECK_VECTOR(position_of(world, platform), xyz(0, -0.5, 0), 0.0);
    for (int i = 0; i < 2; i++) {
        run(world, 1);
        JoyQuat reached = quaternion_of(world, platform);
        CHECK_VECTOR(position_of(world, platform), position, 0.0);
        CHECK(reached.x == quaternion.x && reached.y == quaternion.y && reached.w == quaternion.w);
        CHECK_VECTOR(velocity_of(world, platform), VEC3_ZERO, 0.0);
        CHECK_VECTOR(spin_of(world, platform), VEC3_ZERO, 0.0);
    }
    JoyBody other = add(world, cube(1.0f, VEC3_ZERO));
    CHECK_REFUSED(world, joy_world_move_kinematic(world, other, (JoyPlacement){0}), "body");
    joy_world_destroy(world);
}

TEST(a_platform_carries_a_crate_whether_given_a_velocity_or_targets) {
    const JoyVec3 velocities[] = {{0.01f, 0, 0}, {1, 0.5f, 0}, {0, -0.5f, 1}};
    for (size_t i = 0; i < 2 * COUNT_OF(velocities); i++) {
        JoyWorld *world = earth();
        JoyBody platform = add_platform(world);
        JoyBody crate = add(world, cube(5.0f, xyz(0, 0.5, 0)));
        JoyVec3 velocity = velocities[i / 2];
        JoyVec3 offset = VEC3_ZERO;
        for (int step = 0; step < 300; step++) {
            JoyVec3 next = vec3_add_scaled(position_of(world, platform), velocity, STEP);
            CHECK_OK(i % 2 ? joy_world_move_kinematic(world, platform, (JoyPlacement){&next})
                           : joy_world_set_body_velocity(world, platform, velocity));
            run(world, 1);
            offset = step == 60 ? vec3_sub(position_of(world, crate), next) : offset;
        }
        CHECK_VECTOR(vec3_sub(position_of(world, crate), position_of(world, platform)), offset,
                     0.005);
        CHECK_NEAR(offset.y, 1.0, 0.005);
        joy_world_destroy(world);
    }
}

TEST(a_turntable_carries_a_crate_round) {
    JoyWorld *world = earth();
    JoyBody table = add_platform(world);
    JoyBody crate = add(world, cube(5.0f, xyz(1, 0.5, 0)));
    CHECK_OK(joy_world_set_body_angular_velocity(world, table, xyz(0, 1, 0)));
    run(world, 60);
    JoyVec3 seat = quat_unrotate(quaternion_of(world, table), position_of(world, crate));
    run(world, 600);
    CHECK_VECTOR(quat_unrotate(quaternion_of(world, table), position_of(world, crate)), seat, 0.02);
    joy_world_destroy(world);
}

TEST(a_kinematic_body_pushes_any_mass_and_is_not_slowed) {
    JoyWorld *world = earth();
    add(world, flat_ground());
    JoyBodyOptions options = cube(0.0f, xyz(-2, 0.5, 0));
    options.kinematic = true;
    options.velocity.x = 2.0f;
    JoyBody pusher = add(world, options);
    JoyBody crate = add(world, cube(1e5f, xyz(0, 0.5, 0)));
    run(world, 120);
    CHECK_VECTOR(position_of(world, pusher), xyz(2, 0.5, 0), 1e-4);
    CHECK_VECTOR(position_of(world, crate), xyz(3, 0.5, 0), 0.02);
    joy_world_destroy(world);
}
