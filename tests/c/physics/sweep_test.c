// Fast bodies.
#include "event_log.h"
#include "shape_rig.h"

// A tenth of a metre across, of each kind in turn.
static JoyBodyOptions small_body(int kind, JoyVec3 position, JoyVec3 velocity) {
    static const JoyShapeType SHAPES[] = {JOY_SHAPE_BOX,      JOY_SHAPE_SPHERE, JOY_SHAPE_CAPSULE,
                                          JOY_SHAPE_CYLINDER, JOY_SHAPE_SHARED, JOY_SHAPE_SHARED};
    JoyBodyOptions options = thrown(shaped(SHAPES[kind], 1, position), velocity);
    options.half_extents = vec3_splat(0.05f);
    options.radius = options.half_height = 0.05f;
    JoyPartOptions parts[] = {box_part(xyz(0, 0.025, 0), xyz(0.05, 0.025, 0.05)),
                              box_part(xyz(0, -0.025, 0), xyz(0.05, 0.025, 0.05))};
    options.shared = kind == 4   ? box_hull(VEC3_ZERO, vec3_splat(0.05f))
                     : kind == 5 ? compound_with(parts, 2)
                                 : NULL;
    return options;
}

// Two centimetres thick or a mesh, across x = 0.
static void add_wall(JoyWorld *world, bool is_mesh) {
    JoyBodyOptions options = is_mesh ? sharing(flat_mesh(20, 5), 0, VEC3_ZERO)
                                     : sized(cube(0, VEC3_ZERO), xyz(50, 0.01, 50));
    options.rotation.z = 1.5707963f;
    add_owning(world, reporting(options));
}

TEST(a_small_body_at_200_metres_a_second_flies_freely_up_to_a_thin_wall_and_no_further) {
    for (int trial = 0; trial < 120; trial++) {
        JoyWorld *world = space();
        EventLog log = {0};
        add_wall(world, trial / 6 % 2);
        JoyBodyOptions options =
            small_body(trial % 6, xyz(-7 - test_random(0, 3), 0.3, 0.2), xyz(200, 0, 0));
        options.rotation = trial < 12 ? VEC3_ZERO : random_vector(3);
        JoyBody body = add_owning(world, options);
        run_logged(world, 2, &log);
        CHECK_NEAR(position_of(world, body).x, options.position.x + 400.0 / 60, 1e-3);
        run_logged(world, 1, &log);
        CHECK(position_of(world, body).x > -0.13f);
        for (int step = 0; step < 12; step++) {
            CHECK(position_of(world, body).x < -0.01f);
            run_logged(world, 1, &log);
        }
        CHECK_NEAR(log.first[JOY_EVENT_CONTACT_START].speed, 200, 1);
        joy_world_destroy(world);
    }
}

TEST(no_speed_takes_a_ball_through_a_wall) {
    for (int trial = 0; trial < 60; trial++) {
        JoyWorld *world = space();
        add_wall(world, trial % 2);
        double speed = pow(1.15, trial);
        JoyBody body = add(
            world, small_body(1, xyz(-test_random(0.2f, 0.5f), 0, 0), xyz(speed, 0.01 * speed, 0)));
        run(world, 30);
        CHECK(position_of(world, body).x < -0.04f);
        joy_world_destroy(world);
    }
}

TEST(a_thin_tilted_slab_dropped_twenty_metres_ends_up_on_top_of_a_mesh) {
    for (int trial = 0; trial < 30; trial++) {
        JoyWorld *world = earth();
        add_owning(world, sharing(flat_mesh(20, 2), 0, VEC3_ZERO));
        JoyBodyOptions options = sized(cube(10, xyz(0.3, 20 + test_random(0, 0.4f), 0.2)),
                                       xyz(trial % 2 ? 1 : 0.5, 0.03, 0.5));
        options.rotation = random_vector(trial < 15 ? 0.5f : 1.5f);
        JoyBody slab = add(world, options);
        run(world, 115);
        CHECK(velocity_of(world, slab).y < -18);
        for (int step = 0; step < 300; step++) {
            run(world, 1);
            CHECK(position_of(world, slab).y > 0);
        }
        // Flat, or standing on an edge.
        JoyVec3 up = vec3_abs(quat_unrotate(quaternion_of(world, slab), xyz(0, 1, 0)));
        CHECK_NEAR(position_of(world, slab).y, vec3_dot(up, options.half_extents), 0.005);
        joy_world_destroy(world);
    }
}

TEST(two_bullets_meet_head_on_in_the_middle) {
    for (int phase = 0; phase < 20; phase++) {
        JoyWorld *world = space();
        JoyBody bullets[2];
        for (int i = 0; i < 2; i++) {
            double side = i ? 1 : -1;
            JoyBodyOptions options = small_body(1, xyz(side * (4 + phase * 100.0 / 60 / 20), 0, 0),
                                                xyz(-100 * side, 0, 0));
            options.bullet = true;
            bullets[i] = add(world, options);
        }
        run(world, 20);
        CHECK_VECTOR(position_of(world, bullets[0]), xyz(-0.05, 0, 0), 0.01);
        CHECK_VECTOR(position_of(world, bullets[1]), xyz(0.05, 0, 0), 0.01);
        joy_world_destroy(world);
    }
}

TEST(only_a_bullet_hits_a_thin_moving_target_and_gives_it_its_momentum) {
    for (int way = 0; way < 4; way++) {
        JoyWorld *world = space();
        JoyBody target = add(
            world, thrown(sized(cube(9, VEC3_ZERO), xyz(0.02, 1, 1)), xyz(way & 2 ? 0 : -5, 0, 0)));
        if (way & 2) {
            CHECK_OK(joy_world_sleep_body(world, target));
        }
        JoyBodyOptions options = small_body(1, xyz(-4.3, 0, 0), xyz(100, 0, 0));
        options.bullet = way & 1;
        JoyBody shot = add(world, options);
        run(world, 10);
        double together = (100 + (way & 2 ? 0 : -45)) / 10.0;
        CHECK_NEAR(velocity_of(world, shot).x, options.bullet ? together : 100, 0.1);
        joy_world_destroy(world);
    }
}

TEST(a_fast_body_is_not_slowed_by_the_floor_that_it_skims_or_a_post_that_it_misses) {
    for (int trial = 0; trial < 12; trial++) {
        JoyWorld *world = earth();
        add_owning(world, trial % 2 ? sharing(flat_mesh(60, 2), 0, VEC3_ZERO) : flat_ground());
        add(world, cube(0, xyz(0, 0.5, 0.3 + 0.05 + 0.5 + 0.03)));
        int kind = trial / 2;
        JoyBodyOptions options =
            small_body(kind, xyz(-50, kind == 2 ? 0.1 : 0.05, 0.3), xyz(100, 0, 0));
        options.friction = 0;
        JoyBody body = add_owning(world, options);
        run(world, 60);
        CHECK_VECTOR(position_of(world, body), xyz(50, options.position.y, 0.3), 0.01);
        joy_world_destroy(world);
    }
}

// Six walls around the origin, 8 m apart.
static void add_room(JoyWorld *world, bool is_mesh) {
    for (int side = 0; side < 6; side++) {
        JoyBodyOptions options = is_mesh ? sharing(flat_mesh(5, 2), 0, VEC3_ZERO)
                                         : sized(cube(0, VEC3_ZERO), xyz(5, 0.01, 5));
        options.rotation = xyz(side / 2 == 1 ? 1.5707963 : 0, 0, side / 2 == 2 ? 1.5707963 : 0);
        options.position =
            quat_rotate(joy_quat_from_euler(options.rotation), xyz(0, side % 2 ? 4 : -4, 0));
        options.restitution = 1;
        add_owning(world, options);
    }
}

TEST(fast_spinning_bodies_of_every_shape_neither_leave_a_room_nor_hang_in_it) {
    for (int trial = 0; trial < 72; trial++) {
        JoyWorld *world = earth();
        add_room(world, trial / 6 % 2);
        JoyBodyOptions options = small_body(trial % 6, random_vector(2), VEC3_ZERO);
        options.velocity = random_vector(trial % 5 ? 60 : 200);
        options.angular_velocity = random_vector(30);
        options.restitution = test_random(0, 0.7f);
        options.scale = vec3_splat(test_random(1, 8));
        options.half_extents = vec3_add(vec3_abs(random_vector(0.6f)), vec3_splat(0.02f));
        options.half_height = test_random(0.02f, 0.8f);
        JoyBody body = add_owning(world, options);
        for (int step = 0, held = 0; step < 120; step++) {
            JoyVec3 before = position_of(world, body);
            run(world, 1);
            JoyVec3 at = position_of(world, body);
            float speed = vec3_length(velocity_of(world, body));
            held =
                speed > 1 && vec3_length(vec3_sub(at, before)) < 0.1f * speed * STEP ? held + 1 : 0;
            if (held > 3 || fabsf(at.x) > 4 || fabsf(at.y) > 4 || fabsf(at.z) > 4) {
                test_fail(__FILE__, __LINE__, "trial %d %s at step %d", trial,
                          held > 3 ? "hangs" : "is out", step);
            }
        }
        joy_world_destroy(world);
    }
}

TEST(a_small_ball_that_is_swept_bounces_no_higher_than_it_began) {
    for (int trial = 0; trial < 12; trial++) {
        JoyWorld *world = earth();
        JoyBodyOptions floor = flat_ground();
        JoyBodyOptions options = undamped(ball(1, VEC3_ZERO));
        options.radius = 0.01f * (float)(trial + 1);
        options.position.y = 2 + options.radius;
        floor.restitution = options.restitution = 1;
        add(world, floor);
        JoyBody body = add(world, options);
        for (int step = 0; step < 1600; step++) {
            run(world, 1);
            CHECK(position_of(world, body).y - options.radius < 2.02f);
        }
        double speed = velocity_of(world, body).y;
        CHECK(position_of(world, body).y - options.radius + speed * speed / (2 * GRAVITY) > 1.8);
        joy_world_destroy(world);
    }
}
