// Hulls and cylinders that stand, stack and roll.
#include "shape_rig.h"

TEST(a_stack_of_ten_hulls_or_cylinders_stays_up_and_sleeps) {
    for (int kind = 0; kind < 2; kind++) {
        JoyWorld *world = sleepy_earth();
        add(world, flat_ground());
        JoyShape *hull = box_hull(VEC3_ZERO, vec3_splat(0.5f));
        JoyBody top;
        JoyVec3 start;
        for (int i = 0; i < 10; i++) {
            start = random_vector(0.03f);
            start.y = 0.5f + 1.01f * (float)i;
            JoyBodyOptions options =
                kind ? sharing(hull, 1, start) : shaped(JOY_SHAPE_CYLINDER, 1, start);
            options.rotation.y = test_random(-3, 3);
            top = add(world, options);
        }
        joy_shape_release(hull);
        run(world, 240);
        CHECK_VECTOR(position_of(world, top), xyz(start.x, 9.5, start.z), 0.02);
        CHECK(joy_world_is_asleep(world, top));
        joy_world_destroy(world);
    }
}

TEST(a_rolling_cylinder_keeps_its_height_speed_and_course) {
    for (int kind = 0; kind < 4; kind++) {
        JoyWorld *world = earth();
        if (kind < 2) {
            add(world, slope(kind ? JOY_SHAPE_PLANE : JOY_SHAPE_BOX, 0, 1));
        } else {
            add_owning(world, sharing(kind == 2 ? box_hull(xyz(0, -1, 0), xyz(20, 1, 20))
                                                : flat_mesh(16, 2),
                                      0, VEC3_ZERO));
        }
        JoyBodyOptions options =
            thrown(shaped(JOY_SHAPE_CYLINDER, 3, xyz(-5, 0.5, 0.3)), xyz(3, 0, 0));
        options.rotation.x = 1.5707963f;
        options.angular_velocity.z = -6;
        JoyBody roller = add(world, options);
        for (int step = 0; step < 240; step++) {
            run(world, 1);
            CHECK_VECTOR(velocity_of(world, roller), xyz(3, 0, 0), 0.03);
            CHECK_NEAR(position_of(world, roller).y, 0.5, 1e-3);
        }
        joy_world_destroy(world);
    }
}

TEST(rocks_and_cylinders_dropped_anyhow_fall_asleep_on_the_ground) {
    JoyWorld *world = sleepy_earth();
    add(world, flat_ground());
    for (int i = 0; i < 24; i++) {
        JoyVec3 points[300];
        uint32_t count = i % 8 ? 6 + random_below(30) : 300;
        for (uint32_t k = 0; k < count; k++) {
            points[k] = vec3_mul(vec3_unit_or(random_vector(1), VEC3_ZERO), xyz(0.6, 0.3, 0.45));
        }
        JoyBodyOptions options =
            shaped(i % 4 == 3 ? JOY_SHAPE_CYLINDER : JOY_SHAPE_SHARED, 5, xyz(5 * i - 60, 1, 0));
        JoyError error;
        CHECK(i % 4 == 3 ||
              joy_shape_create_hull(points, count, &options.shared, &error) == JOY_OK);
        options.half_height = 0.15f;
        options.rotation = random_vector(3);
        options.angular_damping = 0.5f;
        add_owning(world, options);
    }
    run(world, 900);
    CHECK(joy_world_awake_body_count(world) == 0);
    joy_world_destroy(world);
}
