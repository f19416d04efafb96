// Bodies with hulls, compounds, meshes and heightfields, and the life of their shapes.
#include "shape_rig.h"
#include "state_checks.h"

enum { GROUND_MESH, GROUND_HEIGHTFIELDS, GROUND_BOXES, GROUND_COMPOUND, GROUND_KINDS };

// Flat at y = 0, from x = -12 to 12 at least.
static void add_ground(JoyWorld *world, int kind) {
    JoyPartOptions tiles[25 * 3];
    for (int i = 0; i < 25 * 3; i++) {
        tiles[i] = box_part(xyz(i % 25 - 12, -0.5, (i - i % 25) / 25.0 - 1), vec3_splat(0.5f));
        if (kind == GROUND_BOXES) {
            add(world, cube(0, tiles[i].position));
        }
    }
    if (kind == GROUND_MESH) {
        add_owning(world, sharing(flat_mesh(30, 1), 0, VEC3_ZERO));
    } else if (kind == GROUND_HEIGHTFIELDS) {
        add_flat_heightfield(world, xyz(-16, 0, -8), joy_body_defaults());
        add_flat_heightfield(world, xyz(0, 0, -8), joy_body_defaults());
    } else if (kind == GROUND_COMPOUND) {
        add_owning(world, sharing(compound_with(tiles, COUNT_OF(tiles)), 0, VEC3_ZERO));
    }
}

TEST(nothing_bumps_at_the_seams_of_a_flat_floor) {
    static const JoyShapeType SHAPES[] = {JOY_SHAPE_BOX, JOY_SHAPE_SPHERE, JOY_SHAPE_CAPSULE,
                                          JOY_SHAPE_CYLINDER, JOY_SHAPE_SHARED};
    for (int trial = 0; trial < GROUND_KINDS * 5 * 3; trial++) {
        JoyWorld *world = earth();
        add_ground(world, trial % GROUND_KINDS);
        int style = trial / GROUND_KINDS / 5;
        JoyBodyOptions options =
            shaped(SHAPES[trial / GROUND_KINDS % 5], 5, xyz(-10.13, 0.5, 0.21 * style));
        options.shared =
            options.shape == JOY_SHAPE_SHARED ? box_hull(VEC3_ZERO, vec3_splat(0.5f)) : NULL;
        options.rotation.y = 0.4f * (float)style;
        if (options.shape == JOY_SHAPE_CAPSULE) {
            options.rotation.z = style > 0 ? 1.5707963f : 0;
            options.position.y = style > 0 ? 0.5f : 1;
            options.quaternion = joy_quat_from_euler(xyz(0, options.rotation.y, 0));
            options.rotation.y = 0;
        }
        options.friction = 0;
        JoyBody body = add_owning(world, thrown(options, xyz(10, 0, 0)));
        for (int step = 0; step < 120; step++) {
            run(world, 1);
            if (fabsf(velocity_of(world, body).y) >= 0.05f) {
                test_fail(__FILE__, __LINE__, "trial %d bumps at step %d: %g", trial, step,
                          velocity_of(world, body).y);
            }
        }
        CHECK_NEAR(velocity_of(world, body).x, 10, 0.1);
        CHECK_NEAR(position_of(world, body).x, 9.87, 0.2);
        joy_world_destroy(world);
    }
}

TEST(every_solid_comes_to_rest_on_every_ground) {
    for (int ground = 0; ground < GROUND_KINDS; ground++) {
        JoyWorld *world = sleepy_earth();
        add_ground(world, ground);
        JoyBodyOptions options[] = {
            cube(1, xyz(-6, 1, 0)), ball(1, xyz(-4, 1, 0)),
            shaped(JOY_SHAPE_CYLINDER, 1, xyz(-2, 1, 0)),
            sharing(box_hull(xyz(0, -0.2, 0), xyz(0.4, 0.3, 0.5)), 1, xyz(0.1, 1, 0)),
            sharing(table_shape(), 1, xyz(3, 0.5, 0))};
        JoyBody bodies[COUNT_OF(options)];
        for (size_t i = 0; i < COUNT_OF(options); i++) {
            bodies[i] = add_owning(world, options[i]);
        }
        run(world, 150);
        CHECK(joy_world_awake_body_count(world) == 0);
        for (size_t i = 0; i < COUNT_OF(options); i++) {
            CHECK_NEAR(position_of(world, bodies[i]).y, options[i].position.y - 0.5, 1e-3);
        }
        joy_world_destroy(world);
    }
}

TEST(a_cylinder_rolls_down_a_slope_at_two_thirds_of_the_sliding_rate) {
    JoyWorld *world = earth();
    add(world, slope(JOY_SHAPE_BOX, 0.2, 1));
    JoyBodyOptions options =
        undamped(shaped(JOY_SHAPE_CYLINDER, 3, xyz(-0.5 * sin(0.2), 0.5 * cos(0.2), 0)));
    options.rotation.x = 1.5707963f;
    JoyBody roller = add(world, options);
    run(world, 180);
    CHECK_NEAR(vec3_length(velocity_of(world, roller)), 3 * GRAVITY * sin(0.2) * 2 / 3, 0.04);
    CHECK_NEAR(position_of(world, roller).z, 0, 0.01);
    joy_world_destroy(world);
}

TEST(a_compounds_parts_have_their_own_friction_and_filters) {
    JoyWorld *world = earth();
    JoyPartOptions parts[] = {box_part(xyz(0, -0.5, -2), xyz(20, 0.5, 1)),
                              box_part(xyz(0, -0.5, 0), xyz(20, 0.5, 1)),
                              box_part(xyz(0, -0.5, 2), xyz(20, 0.5, 1))};
    parts[0].has_friction = parts[2].has_mask = true;
    parts[0].friction = 0;
    parts[2].mask = 2;
    add_owning(world, sharing(compound_with(parts, 3), 0, VEC3_ZERO));
    JoyBody boxes[3];
    for (int i = 0; i < 3; i++) {
        boxes[i] = add(world, thrown(cube(1, xyz(0, 0.5, 2 * i - 2)), xyz(2, 0, 0)));
    }
    run(world, 60);
    CHECK_NEAR(position_of(world, boxes[0]).x, 2, 0.01);
    CHECK_NEAR(position_of(world, boxes[1]).x, 4 / (2 * 0.25 * GRAVITY), 0.02);
    CHECK(position_of(world, boxes[2]).y < -4);
    joy_world_destroy(world);
}

TEST(a_kinematic_mesh_lifts_a_load_and_a_dynamic_one_is_refused) {
    JoyWorld *world = earth();
    JoyBodyOptions options = sharing(flat_mesh(4, 1), 3, VEC3_ZERO);
    CHECK_REFUSED(world, joy_world_create_body(world, &options, NULL), "mass");
    CHECK_MENTIONS(joy_world_error(world)->message, "a hull, a compound of hulls or an SDF shape");
    options.scale.y = 0;
    options.mass = 0;
    CHECK_REFUSED(world, joy_world_create_body(world, &options, NULL), "scale");
    options.scale.y = 1;
    add_owning(world, steered(thrown(options, xyz(0, 1, 0))));
    JoyBody box = add(world, cube(1, xyz(0, 0.5, 0)));
    run(world, 120);
    CHECK_NEAR(position_of(world, box).y, 2.5, 0.005);
    joy_world_destroy(world);
}

TEST(scale_reaches_a_hulls_mass_and_contacts) {
    JoyWorld *world = earth();
    add(world, flat_ground());
    JoyBodyOptions options = sharing(box_hull(VEC3_ZERO, vec3_splat(0.5f)), 0, xyz(0, 2, 0));
    options.density = 10;
    options.scale = xyz(2, 3, 4);
    JoyBody body = add_owning(world, options);
    run(world, 60);
    CHECK_NEAR(joy_world_body_mass(world, body), 240, 1e-3);
    CHECK_NEAR(position_of(world, body).y, 1.5, 0.002);
    joy_world_destroy(world);
}

TEST(a_mesh_is_rescaled_in_place_and_rays_see_it_at_once) {
    JoyWorld *world = earth();
    JoyBody mesh = add_owning(world, sharing(flat_mesh(71, 1), 0, VEC3_ZERO));
    CHECK(distance_along(world, xyz(70, 3, 0), xyz(70, -3, 0)) == -1);
    uint32_t allocations = joy_allocation_count();
    for (int frame = 1; frame <= 60; frame++) {
        double share = frame / 60.0;
        UPDATE(world, mesh, scale, xyz(1 + share, 1, 1 - share / 2));
        double x = 35.5 * (1 + share);
        double z = 35.5 * (1 - share / 2);
        CHECK_NEAR(distance_along(world, xyz(x - 0.01, 3, z - 0.01), xyz(x - 0.01, -3, z - 0.01)),
                   3, 1e-5);
        CHECK(distance_along(world, xyz(0, 3, z + 0.01), xyz(0, -3, z + 0.01)) == -1);
    }
    CHECK(joy_allocation_count() == allocations);
    joy_world_destroy(world);
}

TEST(a_checkpoint_keeps_a_shape_alive_and_no_longer) {
    JoyWorld *world = earth();
    JoyCheckpoint *checkpoint = NULL;
    size_t before = joy_heap_bytes();
    JoyShape *shape = flat_mesh(50, 1);
    size_t shape_bytes = joy_heap_bytes() - before;
    JoyBody mesh = add_owning(world, sharing(shape, 0, VEC3_ZERO));
    CHECK_OK(joy_world_checkpoint(world, &checkpoint));
    CHECK(joy_checkpoint_byte_length(checkpoint) < 2000);
    CHECK_OK(joy_world_remove_body(world, mesh));
    JoyBytes saved = save_at(world, checkpoint);
    CHECK_OK(joy_world_restore(world, checkpoint));
    CHECK_NEAR(distance_along(world, xyz(1, 3, 1), xyz(1, -3, 1)), 3, 1e-5);
    CHECK(matches_bytes(saved, save_at(world, NULL)));
    joy_bytes_free(&saved);
    CHECK_OK(joy_world_remove_body(world, mesh));
    before = joy_heap_bytes();
    joy_checkpoint_destroy(checkpoint);
    CHECK(before - joy_heap_bytes() >= shape_bytes);
    joy_world_destroy(world);
}

static size_t size_of_save(JoyWorld *world) {
    JoyBytes saved = save_at(world, NULL);
    size_t size = saved.size;
    joy_bytes_free(&saved);
    return size;
}

TEST(saves_and_recordings_hold_a_shape_once_however_often_it_was_built) {
    JoyWorld *world = earth();
    CHECK_OK(joy_world_start_recording(world, false));
    add_owning(world, sharing(flat_mesh(30, 1), 0, VEC3_ZERO));
    size_t with_one = size_of_save(world);
    for (int i = 1; i < 10; i++) {
        add_owning(world, sharing(flat_mesh(30, 1), 0, xyz(0, -i, 0)));
    }
    add(world, ball(1, xyz(0, 1, 0)));
    run(world, 30);
    JoyBytes recording = must_stop_recording(world);
    CHECK(size_of_save(world) < with_one + 4000 && recording.size < with_one + 4000 &&
          with_one > 10000);
    JoyWorld *replayed;
    JoyError error;
    CHECK_OK(joy_replay(recording.data, recording.size, &replayed, NULL, &error));
    CHECK(hash_of(replayed) == hash_of(world));
    joy_bytes_free(&recording);
    joy_world_destroy(replayed);
    joy_world_destroy(world);
}

TEST(worlds_that_differ_only_in_a_shapes_contents_have_different_hashes) {
    JoyWorld *worlds[] = {earth(), earth()};
    add_owning(worlds[0], sharing(flat_mesh(2, 1), 0, VEC3_ZERO));
    add_owning(worlds[1], sharing(flat_mesh(4, 0.5f), 0, VEC3_ZERO));
    CHECK(hash_of(worlds[0]) != hash_of(worlds[1]));
    joy_world_destroy(worlds[0]);
    joy_world_destroy(worlds[1]);
}
