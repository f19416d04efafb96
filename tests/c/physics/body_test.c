// Body options, handles, keys and views.
#include "core/handle.h"
#include "physics/rig.h"

TEST(body_defaults_are_the_documented_ones) {
    JoyWorld *world = earth();
    JoyBody body = add(world, joy_body_defaults());
    run(world, 5);
    JoyBodyOptions options = options_of(world, body);
    CHECK(options.shape == JOY_SHAPE_BOX && options.mass == 0.0f && options.radius == 0.5f);
    CHECK(options.friction == 0.5f && options.restitution == 0.0f);
    CHECK(options.linear_damping == 0.01f && options.angular_damping == 0.1f);
    CHECK(options.category == 1 && options.mask == UINT32_MAX && options.key == JOY_NO_KEY);
    CHECK_VECTOR(options.half_extents, vec3_splat(0.5f), 0.0);
    CHECK_VECTOR(options.position, VEC3_ZERO, 0.0);
    joy_world_destroy(world);
}

static void check_options_refused(JoyWorld *world, JoyBodyOptions options, const char *path) {
    JoyBody body;
    CHECK_REFUSED(world, joy_world_create_body(world, &options, &body), path);
    CHECK(strncmp(joy_world_error(world)->message, path, strlen(path)) == 0);
    joy_world_bodies(world, &body);
    CHECK_REFUSED(world, joy_world_update_body(world, body, &options), path);
}

TEST(body_options_are_checked_in_order_and_named) {
    JoyWorld *world = earth();
    add(world, cube(1.0f, VEC3_ZERO));
    JoyBodyOptions options;
    const struct {
        float *field;
        float below, above;
        const char *path;
    } last_to_first[] = {
        {&options.gravity_scale, -2e6f, 2e6f, "gravityScale"},
        {&options.angular_velocity.x, -2e6f, 2e6f, "angularVelocity"},
        {&options.velocity.y, -2e6f, 2e6f, "velocity"},
        {&options.half_extents.z, 0.0f, 2e6f, "halfExtents"},
        {&options.angular_damping, -0.01f, 1.01f, "angularDamping"},
        {&options.linear_damping, -0.01f, 1.01f, "linearDamping"},
        {&options.quaternion.w, 0.0f, INFINITY, "quaternion"},
        {&options.rotation.y, -INFINITY, INFINITY, "rotation"},
        {&options.position.z, -2e9f, 2e9f, "position"},
        {&options.restitution, -0.01f, 1.01f, "restitution"},
        {&options.friction, -0.01f, 2e6f, "friction"},
        {&options.density, -1.0f, 2e15f, "density"},
        {&options.mass, -1.0f, 2e15f, "mass"},
    };
    for (int kind = 0; kind < 3; kind++) {
        options = joy_body_defaults();
        for (size_t i = 0; i < COUNT_OF(last_to_first); i++) {
            const float values[] = {last_to_first[i].below, last_to_first[i].above, NAN};
            *last_to_first[i].field = values[kind];
            check_options_refused(world, options, last_to_first[i].path);
        }
    }
    joy_world_destroy(world);
}

TEST(each_shape_checks_only_what_it_uses) {
    JoyWorld *world = earth();
    JoyBodyOptions options = cube(1.0f, VEC3_ZERO);
    options.radius = options.half_height = NAN;
    CHECK_OK(joy_world_remove_body(world, add(world, options)));
    options.shape = JOY_SHAPE_SPHERE;
    options.half_extents.x = NAN;
    options.radius = 0x1p-52f;
    add(world, options);
    options.shape = JOY_SHAPE_CAPSULE;
    check_options_refused(world, options, "halfHeight");
    options.radius = 0x1p-53f;
    check_options_refused(world, options, "radius");
    options.shape = JOY_SHAPE_PLANE;
    check_options_refused(world, options, "mass");
    options.mass = 0.0f;
    options.kinematic = true;
    check_options_refused(world, options, "kinematic");
    options.shape = (JoyShapeType)99;
    check_options_refused(world, options, "shape");
    joy_world_destroy(world);
}

TEST(loads_and_placements_refuse_what_is_not_finite) {
    JoyWorld *world = earth();
    JoyBody body = add(world, cube(1.0f, VEC3_ZERO));
    JoyVec3 bad = xyz(0, NAN, 0);
    JoyVec3 good = xyz(1, 1, 1);
    CHECK_REFUSED(world, joy_world_set_body_velocity(world, body, bad), "velocity");
    CHECK_REFUSED(world, joy_world_set_body_angular_velocity(world, body, bad), "angularVelocity");
    CHECK_REFUSED(world, joy_world_apply_force(world, body, bad, &bad), "force");
    CHECK_REFUSED(world, joy_world_apply_force(world, body, good, &bad), "point");
    CHECK_REFUSED(world, joy_world_apply_impulse(world, body, bad, NULL), "impulse");
    CHECK_REFUSED(world, joy_world_apply_torque(world, body, bad), "torque");
    CHECK_REFUSED(world, joy_world_apply_angular_impulse(world, body, bad), "impulse");
    JoyPlacement placement = {&bad, &bad, NULL};
    CHECK_REFUSED(world, joy_world_set_body_transform(world, body, placement), "position");
    placement.position = &good;
    CHECK_REFUSED(world, joy_world_set_body_transform(world, body, placement), "rotation");
    placement = (JoyPlacement){NULL, &good, &QUAT_IDENTITY};
    CHECK_REFUSED(world, joy_world_set_body_transform(world, body, placement), "quaternion");
    joy_world_destroy(world);
}

TEST(density_gives_the_mass_of_a_uniform_solid) {
    JoyWorld *world = earth();
    const double volumes[] = {1.0, JOY_PI / 6, JOY_PI / 6 + JOY_PI / 4};
    JoyBodyOptions options = joy_body_defaults();
    options.density = 1000.0f;
    for (uint32_t i = 0; i < 3; i++) {
        options.shape = (JoyShapeType)i;
        JoyBody body = add(world, options);
        CHECK_NEAR(joy_world_body_mass(world, body), 1000 * volumes[i], 1e-3);
        CHECK_OK(joy_world_remove_body(world, body));
    }
    add(world, joy_body_defaults());
    options.mass = 1.0f;
    check_options_refused(world, options, "density");
    joy_world_destroy(world);
}

TEST(a_teleport_keeps_the_velocity_and_whatever_is_left_out) {
    JoyWorld *world = earth();
    JoyBodyOptions options = cube(1.0f, xyz(1, 2, 3));
    options.velocity = options.angular_velocity = xyz(4, 5, 6);
    JoyBody body = add(world, options);
    JoyVec3 rotation = xyz(0.3, 0.2, 0.1);
    CHECK_OK(joy_world_set_body_transform(world, body, (JoyPlacement){.rotation = &rotation}));
    CHECK_VECTOR(position_of(world, body), xyz(1, 2, 3), 0.0);
    teleport(world, body, xyz(7, 8, 9));
    CHECK_VECTOR(rotation_of(world, body), rotation, 1e-5);
    CHECK_VECTOR(velocity_of(world, body), xyz(4, 5, 6), 0.0);
    CHECK_VECTOR(spin_of(world, body), xyz(4, 5, 6), 0.0);
    JoyQuat long_one = {0, 30, 0, 40};
    CHECK_OK(joy_world_set_body_transform(world, body, (JoyPlacement){.quaternion = &long_one}));
    CHECK_NEAR(quaternion_of(world, body).y, 0.6, 1e-7);
    joy_world_destroy(world);
}

TEST(fixed_bodies_ignore_velocities_forces_and_impulses) {
    JoyWorld *world = earth();
    JoyBodyOptions options = joy_body_defaults();
    JoyVec3 push = options.velocity = xyz(1, 2, 3);
    JoyBody body = add(world, options);
    uint64_t hash = hash_of(world);
    CHECK_OK(joy_world_set_body_velocity(world, body, push));
    CHECK_OK(joy_world_set_body_angular_velocity(world, body, push));
    CHECK_OK(joy_world_apply_force(world, body, push, &push));
    CHECK_OK(joy_world_apply_impulse(world, body, push, NULL));
    CHECK(hash_of(world) == hash);
    CHECK_VECTOR(velocity_of(world, body), VEC3_ZERO, 0.0);
    joy_world_destroy(world);
}

TEST(stale_foreign_and_made_up_handles_change_nothing_and_read_nothing) {
    JoyWorld *world = earth();
    JoyWorld *other = earth();
    JoyBodyOptions options = cube(1.0f, VEC3_ZERO);
    JoyBody stale = add(world, options);
    CHECK_OK(joy_world_remove_body(world, stale));
    CHECK_OK(joy_world_remove_body(other, add(other, options)));
    JoyBody live = add(world, options);
    const JoyBody handles[] = {stale, add(other, options), {0},      {NAN},
                               {-1},  {live.id + 1},       {0x1p60}, {live.id + 0.5}};
    uint64_t hash = hash_of(world);
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        JoyBody body = handles[i];
        if (body.id == live.id) {
            continue; // above 2^52 there are no halves
        }
        JoyVec3 value = xyz(1, 2, 3);
        CHECK(joy_world_remove_body(world, body) == JOY_UNKNOWN_HANDLE);
        CHECK(joy_world_update_body(world, body, &options) == JOY_UNKNOWN_HANDLE);
        CHECK(joy_world_apply_impulse(world, body, value, NULL) == JOY_UNKNOWN_HANDLE);
        CHECK(joy_world_set_body_transform(world, body, (JoyPlacement){0}) == JOY_UNKNOWN_HANDLE);
        CHECK(!joy_world_contains_body(world, body) && joy_world_slot_of(world, body) == -1);
        CHECK(!joy_world_body_position(world, body, &value) && value.x == 1.0f);
        CHECK(!joy_world_body_velocity(world, body, &value) && value.x == 1.0f);
        CHECK(joy_world_body_mass(world, body) == 0.0f);
        CHECK(joy_world_vehicle_speed(world, body) == 0.0f && !joy_world_is_vehicle(world, body));
        CHECK(joy_world_body_key(world, body) == JOY_NO_KEY);
    }
    CHECK(hash_of(world) == hash && joy_world_contains_body(world, live));
    joy_world_destroy(world);
    joy_world_destroy(other);
}

TEST(a_slot_is_retired_before_its_generation_could_wrap) {
    JoyWorld *world = earth();
    JoyBodyOptions options = shaped(JOY_SHAPE_PLANE, 0.0f, VEC3_ZERO);
    JoyBody first = add(world, options);
    JoyBody body = first;
    for (uint32_t uses = 0; uses < RETIRED_GENERATION; uses++) {
        CHECK(joy_world_slot_of(world, body) == 0);
        CHECK_OK(joy_world_remove_body(world, body));
        body = add(world, options);
    }
    CHECK(joy_world_slot_of(world, body) == 1 && !joy_world_contains_body(world, first));
    CHECK(joy_world_body_count(world) == 1 && joy_world_slot_keys(world)[0] == -1);
    joy_world_destroy(reloaded(world));
    joy_world_destroy(world);
}

TEST(keys_are_unique_whole_numbers_that_follow_their_bodies) {
    JoyWorld *world = earth();
    JoyBodyOptions options = joy_body_defaults();
    options.key = 0;
    JoyBody zero = add(world, options);
    const double bad[] = {-1, 0.5, 0x1p53, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        options.key = bad[i];
        check_options_refused(world, options, "key");
        CHECK(joy_world_find_body(world, bad[i]).id == 0.0);
    }
    options.key = 0x1p53 - 1;
    JoyBody large = add(world, options);
    uint64_t hash = hash_of(world);
    JoyBody refused;
    CHECK(joy_world_create_body(world, &options, &refused) == JOY_CONFLICT);
    CHECK(joy_world_update_body(world, zero, &options) == JOY_CONFLICT && hash_of(world) == hash);
    CHECK(joy_world_find_body(world, 0).id == zero.id);
    CHECK(joy_world_find_body(world, options.key).id == large.id);
    UPDATE(world, zero, key, 7);
    CHECK(joy_world_find_body(world, 0).id == 0.0 && joy_world_body_key(world, zero) == 7);
    CHECK_OK(joy_world_remove_body(world, large));
    CHECK(joy_world_find_body(world, options.key).id == 0.0);
    JoyBody heir = add(world, options);
    CHECK(joy_world_find_body(world, options.key).id == heir.id);
    joy_world_destroy(world);
}

TEST(views_follow_slots_through_removal_and_reuse) {
    JoyWorld *world = earth();
    JoyBodyOptions keyed = cube(1.0f, xyz(4, 0, 0));
    keyed.key = 42;
    JoyBody gone = add(world, cube(1.0f, VEC3_ZERO));
    add(world, cube(0.0f, xyz(2, 0, 0)));
    JoyBody falling = add(world, keyed);
    CHECK_OK(joy_world_remove_body(world, gone));
    run(world, 10);
    const double *keys = joy_world_slot_keys(world);
    CHECK(joy_world_slot_count(world) == 3 && keys[0] == -1 && keys[1] == -2 && keys[2] == 42);
    CHECK(joy_world_body_count(world) == 2 && joy_world_awake_body_count(world) == 1);
    const JoyPose *views[] = {joy_world_poses(world), joy_world_presented_poses(world)};
    for (int i = 0; i < 2; i++) {
        CHECK(views[i][0].quaternion.w == 0.0f && views[i][1].position.x == 2.0f);
        CHECK_VECTOR(views[i][2].position, position_of(world, falling), 0.0);
    }
    CHECK(joy_world_slot_of(world, add(world, ball(1.0f, xyz(9, 9, 9)))) == 0);
    CHECK_VECTOR(joy_world_presented_poses(world)[0].position, xyz(9, 9, 9), 0.0);
    joy_world_destroy(world);
}
