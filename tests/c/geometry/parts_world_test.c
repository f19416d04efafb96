// Bodies that slide, roll and rest on meshes and heightfields.
#include "geometry/floors.h"
#include "physics/rig.h"

typedef JoyShape *GridMaker(Relief *relief, uint32_t cells, float spacing, double shift);
static GridMaker *const GRID_MAKERS[2] = {grid_mesh, grid_heightfield};

static void add_fixed(JoyWorld *world, JoyShape *shape, JoyVec3 position, float friction) {
    JoyBodyOptions options = shaped(JOY_SHAPE_SHARED, 0, position);
    options.shared = shape;
    options.friction = friction;
    add(world, options);
    joy_shape_release(shape);
}

enum { SLIDERS = 6 };

// A box, a ball, an upright and a lying capsule, a cylinder and a turned box, each `height` tall.
static JoyBodyOptions slider(int number, float height, JoyVec3 foot) {
    static const JoyShapeType SHAPES[SLIDERS] = {JOY_SHAPE_BOX,      JOY_SHAPE_SPHERE,
                                                 JOY_SHAPE_CAPSULE,  JOY_SHAPE_CAPSULE,
                                                 JOY_SHAPE_CYLINDER, JOY_SHAPE_BOX};
    JoyBodyOptions options = undamped(shaped(SHAPES[number], 1, foot));
    options.position.y += height / 2;
    options.half_extents = vec3_splat(height / 2);
    options.radius = options.half_height = number == 2 ? height / 4 : height / 2;
    options.rotation = number == 3 ? xyz(0, 0.4, JOY_PI / 2) : xyz(0, number == 5 ? 0.5 : 0, 0);
    options.lock_rotation[0] = options.lock_rotation[2] = number == 2;
    return options;
}

// Along X for 20 m at 10 m/s, over frictionless ground at y = 0.
static void check_slides(void (*lay)(JoyWorld *world)) {
    for (int round = 0; round < 4 * SLIDERS; round++) {
        JoyWorld *world = earth();
        lay(world);
        int way = round / SLIDERS;
        JoyBodyOptions options = slider(round % SLIDERS, way % 2 ? 0.4f : 1,
                                        xyz(-10 - 0.03 * way, 0, way < 2 ? 0 : -1.3));
        options.velocity = xyz(10, 0, way < 2 ? 0 : 1.1);
        JoyBody body = add(world, options);
        for (int step = 0; step < 120; step++) {
            run(world, 1);
            CHECK_NEAR(velocity_of(world, body).y, 0, 0.05);
        }
        CHECK_VECTOR(velocity_of(world, body), options.velocity, 0.1);
        joy_world_destroy(world);
    }
}

static void lay_mesh(JoyWorld *world) {
    add_fixed(world, grid_mesh(flat_relief, 32, 0.75f, 0), VEC3_ZERO, 0);
}

static void lay_two_heightfields(JoyWorld *world) {
    add_fixed(world, grid_heightfield(flat_relief, 12, 1, 0), xyz(-6, 0, 0), 0);
    add_fixed(world, grid_heightfield(flat_relief, 12, 1, 0), xyz(6, 0, 0), 0);
}

static void lay_closed_meshes(JoyWorld *world) {
    for (int i = -6; i <= 6; i++) {
        add_fixed(world, box_mesh(xyz(1, 0.5, 3)), xyz(2 * i, -0.5, 0), 0);
    }
}

// Strips whose corners lie along each other's sides.
static void lay_t_junctions(JoyWorld *world) {
    JoyVec3 corners[24][6];
    for (int i = 0; i < 24; i++) {
        double half = 3 + i % 3;
        corners[i][0] = corners[i][3] = xyz(i - 12, 0, -half);
        corners[i][1] = corners[i][4] = xyz(i - 11, 0, half);
        corners[i][2] = xyz(i - 11, 0, -half);
        corners[i][5] = xyz(i - 12, 0, half);
    }
    add_fixed(world, mesh_of(corners[0], 24 * 6), VEC3_ZERO, 0);
}

static void lay_compound(JoyWorld *world) {
    JoyPartOptions parts[24];
    for (int i = 0; i < 24; i++) {
        parts[i] = joy_part_defaults();
        parts[i].half_extents.z = 3;
        parts[i].position = xyz(i - 11.5, -0.5, 0);
    }
    JoyShape *shape;
    JoyError error;
    CHECK_OK(joy_shape_create_compound(parts, 24, &shape, &error));
    add_fixed(world, shape, VEC3_ZERO, 0);
}

TEST(shapes_slide_smoothly_over_an_unwelded_mesh) { check_slides(lay_mesh); }
TEST(shapes_slide_smoothly_over_two_joined_heightfields) { check_slides(lay_two_heightfields); }
TEST(shapes_slide_smoothly_over_flush_closed_meshes) { check_slides(lay_closed_meshes); }
TEST(shapes_slide_smoothly_over_t_junctions) { check_slides(lay_t_junctions); }
TEST(shapes_slide_smoothly_over_a_compound_of_flush_boxes) { check_slides(lay_compound); }

static double brow(double x, double z) { return (x > 0 ? -0.15 * x : 0) + 0 * z; }

TEST(a_brow_throws_nothing_upward_even_where_two_bodies_join) {
    for (int round = 0; round < 48; round++) {
        JoyWorld *world = earth();
        GridMaker *make = GRID_MAKERS[round % 2];
        if (round % 4 < 2) {
            add_fixed(world, make(brow, 24, 1, 0), VEC3_ZERO, 0);
        } else {
            add_fixed(world, make(brow, 12, 1, -6), xyz(-6, 0, 0), 0);
            add_fixed(world, make(brow, 12, 1, 6), xyz(6, 0, 0), 0);
        }
        JoyBodyOptions options = slider(round / 4 % 4, 1, xyz(test_random(-3, -2), 0, 0.3));
        options.velocity.x = 10;
        JoyBody body = add(world, options);
        while (position_of(world, body).x < 1) {
            run(world, 1);
            CHECK(velocity_of(world, body).y < 0.05f && velocity_of(world, body).x > 9.9f);
        }
        joy_world_destroy(world);
    }
}

static double incline(double x, double z) { return -0.2 * x + 0 * z; }

// A solid ball rolls with 5/7 of the acceleration of a sliding one.
TEST(a_ball_rolls_down_triangles_as_down_a_plane) {
    for (int kind = 0; kind < 2; kind++) {
        JoyWorld *world = earth();
        add_fixed(world, GRID_MAKERS[kind](incline, 40, 0.5f, 0), VEC3_ZERO, 1);
        JoyBody body = add(world, undamped(ball(1, xyz(0, 0.5 * sqrt(1.04), 0.1))));
        run(world, 180);
        double speed = 3 * GRAVITY * 5 / 7 * 0.2 / sqrt(1.04);
        CHECK_NEAR(vec3_length(velocity_of(world, body)), speed, 0.01 * speed);
        CHECK_NEAR(position_of(world, body).z, 0.1, 0.005);
        joy_world_destroy(world);
    }
}

static double bumpy_bowl(double x, double z) {
    return 0.01 * (x * x + z * z) + 0.4 * sin(0.9 * x) * cos(0.6 * z) + 0.1 * sin(x * x + 37 * z);
}

static float ground_under(JoyWorld *world, JoyVec3 point) {
    JoyQueryOptions options = joy_query_defaults();
    options.mask = 1;
    JoyHit hit;
    CHECK(joy_world_raycast(world, xyz(point.x, 50, point.z), xyz(point.x, -50, point.z), &options,
                            &hit));
    return hit.point.y;
}

TEST(shapes_dropped_on_rough_ground_stay_above_it_and_boxes_come_to_rest) {
    enum { BODIES = 36 };
    for (int kind = 0; kind < 2; kind++) {
        JoyWorld *world = earth();
        add_fixed(world, GRID_MAKERS[kind](bumpy_bowl, 40, 0.7f, 0), VEC3_ZERO, 1);
        JoyBody bodies[BODIES];
        for (int i = 0; i < BODIES; i++) {
            JoyBodyOptions options = slider(i % SLIDERS, test_random(0.4f, 1.2f), random_vector(6));
            options.position.y = test_random(3, 8);
            options.rotation = random_vector(3);
            options.lock_rotation[0] = options.lock_rotation[2] = false;
            options.linear_damping = 0.5f;
            options.angular_damping = 0.99f;
            options.category = 2;
            options.mask = 1;
            bodies[i] = add(world, options);
        }
        run(world, 480);
        for (int i = 0; i < BODIES; i++) {
            JoyVec3 position = position_of(world, bodies[i]);
            CHECK_NEAR(position.y - ground_under(world, position), 0.55, 0.46);
            bool rolls = options_of(world, bodies[i]).shape != JOY_SHAPE_BOX;
            CHECK(rolls || vec3_length(velocity_of(world, bodies[i])) < 0.02f);
        }
        joy_world_destroy(world);
    }
}

static double dome(double x, double z) { return -0.1 * (x * x + z * z); }

// Many corners of the ground are nearly as high as the three that bear the box.
TEST(a_box_on_a_finely_divided_dome_rests_without_shaking) {
    for (int round = 0; round < 12; round++) {
        JoyWorld *world = earth();
        add_fixed(world, GRID_MAKERS[round % 2](dome, 12, 0.25f, 0), VEC3_ZERO, 1);
        JoyBodyOptions options = cube(1, vec3_add(random_vector(0.4f), xyz(0, 0.7, 0)));
        options.half_extents.y = 0.25f;
        options.rotation.y = test_random(0, 3);
        options.angular_damping = 0.99f;
        JoyBody body = add(world, options);
        run(world, 300);
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            CHECK_NEAR(vec3_length(velocity_of(world, body)), 0, 0.01);
        }
        joy_world_destroy(world);
    }
}

static double hills(double x, double z) {
    return 1.5 * sin(0.15 * (x + 32)) + 0.8 * cos(0.21 * (z + 32)) + 0.02 * (x + 32);
}

TEST(a_ball_dropped_on_hills_rolls_at_its_radius_above_them) {
    JoyWorld *world = earth();
    add_fixed(world, grid_heightfield(hills, 64, 1, 0), VEC3_ZERO, 0.8f);
    JoyBodyOptions options = ball(1, xyz(1, 6, -2));
    options.radius = 0.4f;
    options.friction = 1;
    options.linear_damping = 0.3f;
    options.angular_damping = 0.9f;
    options.category = 2;
    JoyBody body = add(world, options);
    run(world, 300);
    JoyVec3 position = position_of(world, body);
    CHECK_NEAR(position.y - ground_under(world, position), 0.44, 0.06);
    joy_world_destroy(world);
}

TEST(a_table_made_of_parts_stands_on_its_legs) {
    JoyPartOptions parts[5];
    for (int i = 0; i < 5; i++) {
        parts[i] = joy_part_defaults();
        parts[i].half_extents = i < 4 ? xyz(0.05, 0.4, 0.05) : xyz(0.8, 0.05, 0.5);
        parts[i].position =
            i < 4 ? xyz(i % 2 ? 0.7 : -0.7, 0.4, i / 2 ? 0.4 : -0.4) : xyz(0, 0.85, 0);
    }
    for (int kind = 0; kind < 2; kind++) {
        JoyWorld *world = earth();
        add_fixed(world, GRID_MAKERS[kind](flat_relief, 16, 0.35f, 0), VEC3_ZERO, 1);
        JoyBodyOptions table = shaped(JOY_SHAPE_SHARED, 10, xyz(0, 0.3, 0));
        JoyError error;
        CHECK_OK(joy_shape_create_compound(parts, 5, &table.shared, &error));
        JoyBody body = add(world, table);
        joy_shape_release(table.shared);
        run(world, 120);
        CHECK_VECTOR(position_of(world, body), VEC3_ZERO, 0.005);
        CHECK_VECTOR(rotation_of(world, body), VEC3_ZERO, 0.005);
        joy_world_destroy(world);
    }
}
