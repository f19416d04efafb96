// Locks, the centre of mass, enabling, and great differences of mass.
#include "shape_rig.h"

TEST(locked_axes_stay_exactly_still_through_loads_and_collisions) {
    JoyWorld *world = earth();
    add(world, flat_ground());
    JoyBody bodies[12];
    for (int i = 0; i < 12; i++) {
        JoyBodyOptions options =
            shaped((JoyShapeType)(i % 3), 1, xyz(0.3 * (i % 4), 1 + 2.1 * i, 0.1 * (i % 3)));
        options.lock_position[2] = options.lock_rotation[0] = options.lock_rotation[1] = true;
        options.velocity = options.angular_velocity = xyz(0.1, 0.2, 0.3);
        bodies[i] = add(world, options);
        CHECK_OK(joy_world_apply_impulse(world, bodies[i], xyz(0, 0, 5), &(JoyVec3){1, 1, 1}));
        CHECK_OK(joy_world_apply_force(world, bodies[i], xyz(0, 0, 50), &(JoyVec3){1, 1, 1}));
    }
    run(world, 300);
    for (int i = 0; i < 12; i++) {
        JoyQuat turn = quaternion_of(world, bodies[i]);
        CHECK(position_of(world, bodies[i]).z == (float)(0.1 * (i % 3)) && turn.x == 0 &&
              turn.y == 0);
        CHECK(position_of(world, bodies[i]).y > 0.49f && position_of(world, bodies[i]).y < 6);
    }
    joy_world_destroy(world);
}

// About a fixed axis the inertia is that of the axis alone, whatever the products of inertia.
TEST(a_tilted_body_on_one_free_axis_has_the_inertia_about_that_axis) {
    JoyWorld *world = space();
    JoyBodyOptions options = undamped(sized(cube(12, VEC3_ZERO), xyz(1, 0.25, 0.5)));
    options.rotation.z = 0.6f;
    options.lock_rotation[0] = options.lock_rotation[2] = true;
    JoyBody body = add(world, options);
    double inertia = (0.25 + 1) * sin(0.6) * sin(0.6) + (4 + 1) * cos(0.6) * cos(0.6);
    CHECK_OK(joy_world_apply_angular_impulse(world, body, xyz(3, 2, 1)));
    CHECK_VECTOR(spin_of(world, body), xyz(0, 2 / inertia, 0), 1e-5);
    CHECK_OK(joy_world_apply_torque(world, body, xyz(60, 60, 60)));
    run(world, 60);
    CHECK_VECTOR(spin_of(world, body), xyz(0, 3 / inertia, 0), 1e-4);
    joy_world_destroy(world);
}

TEST(a_body_locked_along_a_hit_is_a_wall_and_still_slides_along_its_rail) {
    JoyWorld *world = space();
    JoyBodyOptions options = undamped(cube(1, VEC3_ZERO));
    options.lock_position[0] = true;
    JoyBody slider = add(world, options);
    JoyBody shot = add(world, thrown(ball(1, xyz(-2, 0, 0)), xyz(4, 0, 0)));
    run(world, 60);
    CHECK_VECTOR(position_of(world, shot), xyz(-1, 0, 0), 0.005);
    add(world, thrown(ball(1, xyz(0.2, 0, -2)), xyz(0, 0, 4)));
    UPDATE(world, slider, lock_rotation[1], true);
    CHECK_OK(joy_world_remove_body(world, shot));
    run(world, 60);
    CHECK_VECTOR(velocity_of(world, slider), xyz(0, 0, 2), 0.01);
    joy_world_destroy(world);
}

TEST(a_body_with_every_axis_locked_carries_a_load) {
    JoyWorld *world = earth();
    JoyBodyOptions options = cube(1, VEC3_ZERO);
    for (int axis = 0; axis < 3; axis++) {
        options.lock_position[axis] = options.lock_rotation[axis] = true;
    }
    JoyBody base = add(world, options);
    add(world, cube(0, xyz(0, -0.9, 0)));
    JoyBody load = add(world, cube(5, xyz(0.2, 1.5, 0)));
    run(world, 120);
    CHECK_VECTOR(position_of(world, base), VEC3_ZERO, 0);
    CHECK_VECTOR(position_of(world, load), xyz(0.2, 1, 0), 0.005);
    joy_world_destroy(world);
}

TEST(a_body_turns_about_its_centre_of_mass_whether_given_or_its_shapes) {
    for (int is_given = 0; is_given < 2; is_given++) {
        JoyWorld *world = space();
        JoyBodyOptions options =
            is_given ? cube(2, VEC3_ZERO)
                     : sharing(box_hull(xyz(3, 0, 0), vec3_splat(0.5f)), 2, VEC3_ZERO);
        options.has_center_of_mass = is_given;
        options.center_of_mass = xyz(3, 0, 0);
        options.angular_velocity = xyz(0, 0, 3.14159265);
        JoyBody body = add_owning(world, undamped(options));
        run(world, 60);
        JoyVec3 centre;
        CHECK(joy_world_body_center_of_mass(world, body, &centre));
        CHECK_VECTOR(centre, xyz(3, 0, 0), 1e-4);
        CHECK_VECTOR(position_of(world, body), xyz(6, 0, 0), 1e-3);
        CHECK_OK(joy_world_apply_impulse(world, body, xyz(0, 2, 0), &centre));
        CHECK_VECTOR(spin_of(world, body), options.angular_velocity, 1e-3);
        joy_world_destroy(world);
    }
}

TEST(a_low_centre_of_mass_rights_a_ball_and_one_past_a_ledge_tips_a_box) {
    JoyWorld *world = earth();
    add(world, sized(cube(0, xyz(-5, -0.5, 0)), xyz(5, 0.5, 5)));
    JoyBodyOptions options = ball(1, xyz(-5, 0.5, 0));
    options.has_center_of_mass = true;
    options.center_of_mass = xyz(0, -0.3, 0);
    options.rotation.z = 1.5f;
    options.angular_damping = 0.9f;
    JoyBody toy = add(world, options);
    options = cube(1, xyz(-0.2, 0.5, 3));
    JoyBody balanced = add(world, options);
    options.position.z = -3;
    options.has_center_of_mass = true;
    options.center_of_mass = xyz(0.3, 0, 0);
    JoyBody tipping = add(world, options);
    run(world, 600);
    CHECK_NEAR(rotation_of(world, toy).z, 0, 0.02);
    CHECK(position_of(world, balanced).y > 0.49f && position_of(world, tipping).y < -10);
    joy_world_destroy(world);
}

TEST(a_kinematic_door_turns_about_its_position) {
    JoyWorld *world = space();
    JoyBodyOptions options =
        steered(sharing(box_hull(xyz(1, 0, 0), xyz(1, 1, 0.05)), 0, VEC3_ZERO));
    options.angular_velocity.y = 1;
    JoyBody door = add_owning(world, options);
    JoyBody pushed = add(world, undamped(ball(1, xyz(1.5, 0, -0.56))));
    run(world, 3);
    CHECK_VECTOR(position_of(world, door), VEC3_ZERO, 0);
    CHECK_NEAR(velocity_of(world, pushed).z, -1.5, 0.1);
    joy_world_destroy(world);
}

TEST(a_disabled_body_stands_still_unseen_and_goes_on_as_it_was) {
    JoyWorld *world = earth();
    JoyBody body = add(world, thrown(cube(1, VEC3_ZERO), xyz(0, 0, 3)));
    UPDATE(world, body, enabled, false);
    JoyBody other = add(world, ball(1, xyz(0, 2, 0)));
    CHECK_OK(joy_world_apply_impulse(world, body, xyz(5, 0, 0), NULL));
    CHECK_OK(joy_world_wake_body(world, body));
    run(world, 60);
    CHECK(position_of(world, other).y < -2 && joy_world_awake_body_count(world) == 1);
    CHECK_VECTOR(position_of(world, body), VEC3_ZERO, 0);
    CHECK(distance_along(world, xyz(5, 0, 0), VEC3_ZERO) == -1 &&
          !joy_world_is_asleep(world, body));
    teleport(world, body, xyz(1, 0, 0));
    CHECK(joy_world_presented_poses(world)[joy_world_slot_of(world, body)].position.x == 1);
    joy_world_destroy(reloaded(world));
    UPDATE(world, body, enabled, true);
    CHECK_NEAR(distance_along(world, xyz(5, 0, 0), VEC3_ZERO), 3.5, 1e-5);
    run(world, 20);
    CHECK_NEAR(position_of(world, body).z, 1, 1e-4);
    CHECK(position_of(world, body).x == 1);
    joy_world_destroy(world);
}

TEST(a_tonne_rests_on_a_kilogram) {
    for (int trial = 0; trial < 6; trial++) {
        JoyWorld *world = earth();
        int lights = trial < 4 ? 1 : 2;
        add(world, flat_ground());
        JoyBody light = {0};
        for (int i = 0; i < lights; i++) {
            light = add(world, cube(1, xyz(0, 0.5 + i, 0)));
        }
        JoyVec3 start = xyz(trial % 2 ? 0.1 : 0, lights + 0.5, trial == 2 ? 0.15 : 0);
        JoyBody heavy = add(world, cube(trial == 3 ? 100 : 1000, start));
        for (int step = 0; step < 600; step++) {
            run(world, 1);
            CHECK_NEAR(position_of(world, heavy).y, start.y, 0.02 * lights);
        }
        CHECK_VECTOR(position_of(world, light), xyz(0, lights - 0.5, 0), 0.02);
        CHECK_NEAR(vec3_length(velocity_of(world, heavy)), 0, 0.01);
        joy_world_destroy(world);
    }
}

TEST(a_light_body_that_is_not_squeezed_hardly_slows_a_heavy_one) {
    JoyWorld *world = space();
    JoyBody heavy = add(world, thrown(cube(1000, VEC3_ZERO), xyz(10, 0, 0)));
    add(world, undamped(cube(1, xyz(2, 0, 0))));
    run(world, 60);
    CHECK_NEAR(velocity_of(world, heavy).x, 10 * 1000.0 / 1001, 1e-3);
    joy_world_destroy(world);
}

// The highest falls 10 m, and so lands at 14 m/s. Nothing bounces.
TEST(a_falling_heap_of_grams_and_tonnes_fires_nothing_away) {
    for (int trial = 0; trial < 6; trial++) {
        JoyWorld *world = earth();
        add(world, flat_ground());
        JoyBody bodies[60];
        for (int i = 0; i < 60; i++) {
            int layer = i / 9;
            JoyVec3 place =
                vec3_add(xyz(i % 3 * 1.3, 1.2 + 1.5 * layer, i / 3 % 3 * 1.3), random_vector(0.2f));
            JoyBodyOptions options =
                shaped((JoyShapeType)(i % 3), powf(10, test_random(-1, 3)), place);
            options.half_extents = vec3_add(vec3_splat(0.35f), random_vector(0.15f));
            options.radius = 0.3f;
            options.half_height = 0.2f;
            options.rotation = random_vector(3);
            bodies[i] = add(world, options);
        }
        for (int step = 0; step < 200; step++) {
            run(world, 1);
            for (int i = 0; i < 60; i++) {
                CHECK(vec3_length(velocity_of(world, bodies[i])) < 2 * 14);
            }
        }
        joy_world_destroy(world);
    }
}
