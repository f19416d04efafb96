// Sliding over flush solids, and off the end of them.
#include "shape_rig.h"

typedef enum Tile { TILE_BOX, TILE_HULL, TILE_KINDS } Tile;

// Two rows of metre cubes along X from -1 to 21, which meet at z = 0 and have their tops at y = 0.
static JoyWorld *tiled_world(Tile tile) {
    JoyWorld *world = earth();
    JoyShape *hull = box_hull(VEC3_ZERO, vec3_splat(1));
    for (int i = 0; i < 44; i++) {
        JoyVec3 at = xyz(i % 22 - 0.5, -0.5, i < 22 ? 0.5 : -0.5);
        JoyBodyOptions options = tile == TILE_BOX ? cube(0, at) : sharing(hull, 0, at);
        options.scale = vec3_splat(tile == TILE_BOX ? 1 : 0.5f);
        add(world, options);
    }
    joy_shape_release(hull);
    return world;
}

enum { SLIDER_KINDS = 6 };

// Frictionless, and with its bottom `height` over the floor.
static JoyBody add_slider(JoyWorld *world, int kind, float radius, float height, JoyVec3 velocity) {
    static const JoyShapeType SHAPES[SLIDER_KINDS] = {JOY_SHAPE_BOX,      JOY_SHAPE_SPHERE,
                                                      JOY_SHAPE_CAPSULE,  JOY_SHAPE_CYLINDER,
                                                      JOY_SHAPE_CYLINDER, JOY_SHAPE_SHARED};
    JoyBodyOptions options = shaped(SHAPES[kind], 5, random_vector(0.3f));
    options.position.y = radius + height;
    options.half_extents = vec3_splat(radius);
    options.radius = options.half_height = radius;
    options.shared = kind == 5 ? box_hull(VEC3_ZERO, options.half_extents) : NULL;
    options.rotation.x = kind == 2 || kind == 3 ? 1.5707963f : 0;
    options.rotation.y = random_below(2) ? test_random(-3, 3) : 0;
    options.friction = 0;
    return add_owning(world, thrown(options, velocity));
}

#ifndef SEAM_ROUNDS
#define SEAM_ROUNDS 2
#endif

TEST(shapes_of_any_size_slide_over_flush_solids_without_a_bump) {
    for (int trial = 0; trial < SEAM_ROUNDS * TILE_KINDS * SLIDER_KINDS * 2; trial++) {
        JoyWorld *world = tiled_world((Tile)(trial % TILE_KINDS));
        float speed = trial / (TILE_KINDS * SLIDER_KINDS) % 2 ? 10 : test_random(0.5f, 10);
        float radius = test_random(0.05f, 0.5f);
        JoyBody body =
            add_slider(world, trial / TILE_KINDS % SLIDER_KINDS, radius, 0, xyz(speed, 0, 0));
        for (int step = 0; step < 120; step++) {
            run(world, 1);
            if (fabsf(velocity_of(world, body).y) >= 0.05f) {
                test_fail(__FILE__, __LINE__,
                          "trial %d of radius %g at %g m/s bumps at step %d: %g", trial, radius,
                          speed, step, velocity_of(world, body).y);
            }
        }
        CHECK_VECTOR(velocity_of(world, body), xyz(speed, 0, 0), 0.01 * speed);
        joy_world_destroy(world);
    }
}

TEST(a_compound_slides_over_flush_solids_without_a_bump) {
    for (Tile tile = 0; tile < TILE_KINDS; tile++) {
        JoyWorld *world = tiled_world(tile);
        JoyPartOptions parts[] = {box_part(xyz(0.2, 0, 0), xyz(0.2, 0.25, 0.3)),
                                  box_part(xyz(-0.2, 0, 0), xyz(0.2, 0.25, 0.3))};
        JoyBodyOptions options = sharing(compound_with(parts, 2), 5, xyz(0, 0.25, 0.1));
        options.friction = 0;
        JoyBody body = add_owning(world, thrown(options, xyz(10, 0, 0)));
        for (int step = 0; step < 120; step++) {
            run(world, 1);
            CHECK_VECTOR(velocity_of(world, body), xyz(10, 0, 0), 0.05);
        }
        joy_world_destroy(world);
    }
}

TEST(a_shape_that_lands_at_speed_on_flush_solids_keeps_its_speed) {
    for (int trial = 0; trial < SEAM_ROUNDS * TILE_KINDS * SLIDER_KINDS; trial++) {
        JoyWorld *world = tiled_world((Tile)(trial % TILE_KINDS));
        JoyBody body = add_slider(world, trial / TILE_KINDS % SLIDER_KINDS, 0.4f,
                                  test_random(0.005f, 0.2f), xyz(10, 0, 0));
        run(world, 40);
        CHECK_VECTOR(velocity_of(world, body), xyz(10, 0, 0), 0.1);
        joy_world_destroy(world);
    }
}

TEST(a_box_at_rest_against_a_seam_can_be_pushed_over_it) {
    JoyWorld *world = tiled_world(TILE_BOX);
    JoyBodyOptions options = undamped(cube(1, xyz(0.5, 0.5, 0.5)));
    options.friction = 0;
    JoyBody box = add(world, options);
    run(world, 30);
    for (int step = 0; step < 60; step++) {
        CHECK_OK(joy_world_apply_force(world, box, xyz(1, 0, 0), NULL));
        run(world, 1);
    }
    CHECK_VECTOR(velocity_of(world, box), xyz(1, 0, 0), 0.01);
    joy_world_destroy(world);
}

TEST(a_step_of_a_centimetre_still_stops_a_box) {
    JoyWorld *world = earth();
    add(world, flat_ground());
    add(world, sized(cube(0, xyz(3, -0.49, 0)), xyz(1, 0.5, 3)));
    JoyBodyOptions options = sized(cube(1, xyz(0, 0.1, 0)), xyz(0.5, 0.1, 0.5));
    options.friction = 0;
    JoyBody box = add(world, thrown(options, xyz(1, 0, 0)));
    run(world, 150);
    CHECK(position_of(world, box).x < 1.51f);
    joy_world_destroy(world);
}

// A ball that rolls over a sharp edge from rest turns about it until cos = 10 / 17. It then leaves
// with the speed sqrt(g r cos), of which the level part is that times the cosine.
TEST(a_ball_rolls_off_a_real_edge_as_the_textbook_says) {
    for (Tile tile = 0; tile < TILE_KINDS; tile++) {
        JoyWorld *world = earth();
        JoyShape *hull = box_hull(VEC3_ZERO, vec3_splat(2));
        JoyBodyOptions ledge = tile == TILE_BOX ? sized(cube(0, xyz(-2, -2, 0)), vec3_splat(2))
                                                : sharing(hull, 0, xyz(-2, -2, 0));
        ledge.friction = 100;
        add(world, ledge);
        joy_shape_release(hull);
        JoyBody body = add(world, undamped(ball(1, xyz(0.02, 0.4996, 0))));
        run(world, 120);
        CHECK(position_of(world, body).y < -1);
        CHECK_NEAR(velocity_of(world, body).x, sqrt(GRAVITY * 0.5 * 10 / 17) * 10 / 17, 0.1);
        joy_world_destroy(world);
    }
}

TEST(a_box_that_falls_close_beside_a_ledge_is_not_caught) {
    for (int trial = 0; trial < 20; trial++) {
        JoyWorld *world = earth();
        add(world, cube(0, xyz(-0.5, -0.5, 0)));
        JoyVec3 at = xyz(0.5 + test_random(0, 0.003f), 0.5 + test_random(0, 0.05f), 0);
        JoyBodyOptions options = undamped(trial % 2 ? cube(1, at) : ball(1, at));
        options.friction = 0;
        JoyBody body = add(world, options);
        run(world, 30);
        CHECK_NEAR(velocity_of(world, body).y, -GRAVITY / 2, 0.05);
        joy_world_destroy(world);
    }
}
