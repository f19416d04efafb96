// Changing and removing bodies while they touch others.
#include "physics/rig.h"

typedef enum Kind { FIXED, KINEMATIC, DYNAMIC, KIND_COUNT } Kind;

static JoyBodyOptions of_kind(JoyBodyOptions options, Kind kind) {
    options.mass = kind == DYNAMIC ? 2.0f : 0.0f;
    options.kinematic = kind == KINEMATIC;
    return options;
}

// A crate at rest on a base, which is on the ground.
typedef struct Stack {
    JoyWorld *world;
    JoyBody ground, base, crate;
} Stack;

static Stack settled_stack(Kind base) {
    Stack stack = {earth()};
    stack.ground = add(stack.world, flat_ground());
    stack.base = add(stack.world, of_kind(cube(0.0f, xyz(0, 0.5, 0)), base));
    stack.crate = add(stack.world, cube(1.0f, xyz(0, 1.5, 0)));
    run(stack.world, 20);
    return stack;
}

// Also checks that a copy saved straight after the edit does the same.
static void check_crate_ends_at(Stack stack, double height) {
    JoyWorld *copy = reloaded(stack.world);
    run(stack.world, 90);
    run(copy, 90);
    CHECK_NEAR(position_of(stack.world, stack.crate).y, height, 0.01);
    CHECK(hash_of(copy) == hash_of(stack.world));
    joy_world_destroy(copy);
    joy_world_destroy(stack.world);
}

TEST(a_base_carries_its_load_through_every_change_of_kind) {
    for (uint32_t i = 0; i < KIND_COUNT * KIND_COUNT; i++) {
        Stack stack = settled_stack((Kind)(i / KIND_COUNT));
        Kind kind = (Kind)(i % KIND_COUNT);
        JoyBodyOptions options = of_kind(options_of(stack.world, stack.base), kind);
        CHECK_OK(joy_world_update_body(stack.world, stack.base, &options));
        run(stack.world, 5);
        CHECK_NEAR(position_of(stack.world, stack.crate).y, 1.5, 0.002);
        CHECK(joy_world_awake_body_count(stack.world) == (kind == FIXED ? 1U : 2U));
        CHECK_OK(joy_world_remove_body(stack.world, stack.ground));
        run(stack.world, 30);
        CHECK((position_of(stack.world, stack.crate).y < 0.5f) == (kind == DYNAMIC));
        joy_world_destroy(stack.world);
    }
}

TEST(a_load_falls_when_its_base_goes_whatever_takes_the_slot) {
    for (uint32_t i = 0; i < KIND_COUNT * (KIND_COUNT + 1); i++) {
        Stack stack = settled_stack((Kind)(i % KIND_COUNT));
        CHECK_OK(joy_world_remove_body(stack.world, stack.base));
        if (i / KIND_COUNT < KIND_COUNT) {
            add(stack.world, of_kind(cube(0.0f, xyz(9, 0.5, 0)), (Kind)(i / KIND_COUNT)));
        }
        check_crate_ends_at(stack, 0.5);
    }
}

TEST(a_load_meets_the_new_body_in_its_bases_slot) {
    for (uint32_t i = 0; i < KIND_COUNT * KIND_COUNT; i++) {
        Stack stack = settled_stack((Kind)(i % KIND_COUNT));
        CHECK_OK(joy_world_remove_body(stack.world, stack.base));
        JoyBodyOptions lower = cube(0.0f, xyz(0, 0.48, 0));
        lower.half_extents.y = 0.48f;
        add(stack.world, of_kind(lower, (Kind)(i / KIND_COUNT)));
        check_crate_ends_at(stack, 1.46);
    }
}

TEST(a_load_follows_each_edit_of_its_base) {
    for (uint32_t i = 0; i < KIND_COUNT * 7; i++) {
        Kind kind = (Kind)(i % KIND_COUNT);
        Stack stack = settled_stack(kind);
        JoyWorld *world = stack.world;
        JoyBodyOptions base = options_of(world, stack.base);
        double height = 0.5;
        switch (i / KIND_COUNT) {
        case 0:
            base.position.x = 10.0f;
            break;
        case 1:
            base.half_extents.y = 0.25f;
            height = kind == DYNAMIC ? 1.0 : 1.25;
            break;
        case 2:
            base.mask = 0;
            break;
        case 3:
            base.category = 0;
            break;
        case 4:
            base.group = 3;
            UPDATE(world, stack.crate, group, 3);
            break;
        case 5:
            base = shaped(JOY_SHAPE_PLANE, 0.0f, xyz(0, 0.75, 0));
            height = 1.25;
            break;
        default:
            base.half_extents.y = base.position.y = 0.51f;
            height = 1.52;
        }
        CHECK_OK(joy_world_update_body(world, stack.base, &base));
        check_crate_ends_at(stack, height);
    }
}

TEST(bodies_that_a_filter_kept_apart_meet_once_it_is_lifted) {
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++) {
        Stack stack = settled_stack((Kind)kind);
        UPDATE(stack.world, stack.base, category, 2);
        UPDATE(stack.world, stack.crate, mask, 1);
        run(stack.world, 2);
        UPDATE(stack.world, stack.base, category, 1);
        check_crate_ends_at(stack, 1.5);
    }
}

TEST(a_moved_or_removed_plane_lets_go_of_what_rests_on_it) {
    JoyWorld *world = earth();
    JoyBody plane = add(world, slope(JOY_SHAPE_PLANE, 0.0, 0.5f));
    JoyBody crate = add(world, cube(1.0f, xyz(0, 0.5, 0)));
    run(world, 10);
    teleport(world, plane, xyz(0, -1, 0));
    run(world, 60);
    CHECK_NEAR(position_of(world, crate).y, -0.5, 0.01);
    teleport(world, plane, xyz(0, 1, 0));
    run(world, 120);
    CHECK_NEAR(position_of(world, crate).y, 1.5, 0.01);
    CHECK_OK(joy_world_remove_body(world, plane));
    run(world, 30);
    CHECK(position_of(world, crate).y < 0.5f);
    joy_world_destroy(world);
}

TEST(a_new_friction_reaches_contacts_that_exist) {
    for (int edits_ground = 0; edits_ground < 2; edits_ground++) {
        JoyWorld *world = earth();
        JoyBody ground = add(world, slope(JOY_SHAPE_BOX, 0.2, 1.0f));
        JoyBodyOptions options = cube(1.0f, xyz(0, 0.5 / cos(0.2), 0));
        options.rotation.z = 0.2f;
        JoyBody crate = add(world, options);
        run(world, 30);
        UPDATE(world, edits_ground ? ground : crate, friction, 0.0f);
        run(world, 30);
        CHECK_NEAR(vec3_length(velocity_of(world, crate)), 0.5 * GRAVITY * sin(0.2), 0.01);
        joy_world_destroy(world);
    }
}

static JoyBodyOptions random_body(void) {
    JoyBodyOptions options = joy_body_defaults();
    options.shape = (JoyShapeType)random_below(3);
    options = of_kind(options, random_below(2) ? DYNAMIC : (Kind)random_below(2));
    options.half_extents = vec3_add(random_vector(0.2f), vec3_splat(0.5f));
    options.radius = test_random(0.3f, 0.6f);
    options.half_height = test_random(0.0f, 0.5f);
    options.position = vec3_add(random_vector(1.0f), xyz(0, 2, 0));
    options.rotation = random_vector(3.0f);
    options.velocity = random_vector(1.0f);
    options.angular_velocity = random_vector(1.0f);
    options.linear_damping = test_random(0.0f, 0.5f);
    options.angular_damping = test_random(0.0f, 0.5f);
    options.gravity_scale = test_random(0.5f, 2.0f);
    options.friction = test_random(0.0f, 1.0f);
    options.restitution = test_random(0.0f, 1.0f);
    options.category = 1 + random_below(3);
    options.mask = 1 + random_below(3);
    options.group = random_below(4);
    return options;
}

TEST(a_body_updated_in_every_option_moves_like_one_made_that_way) {
    for (int i = 0; i < 40; i++) {
        JoyWorld *worlds[] = {earth(), earth()};
        JoyBodyOptions ground = flat_ground();
        ground.restitution = 1.0f;
        add(worlds[0], ground);
        add(worlds[1], ground);
        JoyBodyOptions options = random_body();
        JoyBody updated = add(worlds[0], random_body());
        run(worlds[0], 2);
        CHECK_OK(joy_world_update_body(worlds[0], updated, &options));
        JoyBody made = add(worlds[1], options);
        run(worlds[0], 45);
        run(worlds[1], 45);
        CHECK_VECTOR(position_of(worlds[0], updated), position_of(worlds[1], made), 1e-4);
        CHECK_VECTOR(spin_of(worlds[0], updated), spin_of(worlds[1], made), 1e-3);
        joy_world_destroy(worlds[0]);
        joy_world_destroy(worlds[1]);
    }
}

TEST(random_edits_in_a_heap_lose_no_floor_and_survive_saving) {
    enum { COUNT = 24 };
    JoyWorld *world = earth();
    JoyBodyOptions ground = slope(JOY_SHAPE_PLANE, 0.0, 0.5f);
    ground.category = UINT32_MAX;
    add(world, ground);
    JoyBody bodies[COUNT];
    for (int i = 0; i < COUNT; i++) {
        bodies[i] = add(world, random_body());
    }
    for (int step = 0; step < 300; step++) {
        for (uint32_t edits = random_below(5); edits > 0; edits--) {
            JoyBody *body = &bodies[random_below(COUNT)];
            JoyBodyOptions options = random_body();
            uint32_t choice = random_below(4);
            if (choice == 0) {
                CHECK_OK(joy_world_remove_body(world, *body));
                *body = add(world, options);
            } else if (choice == 1) {
                teleport(world, *body, options.position);
            } else {
                options = choice == 2 ? options
                                      : of_kind(options_of(world, *body), (Kind)random_below(3));
                CHECK_OK(joy_world_update_body(world, *body, &options));
            }
        }
        JoyWorld *copy = reloaded(world);
        run(world, 1);
        run(copy, 1);
        CHECK(hash_of(copy) == hash_of(world));
        joy_world_destroy(copy);
    }
    for (int i = 0; i < COUNT; i++) {
        JoyBodyOptions options = of_kind(options_of(world, bodies[i]), DYNAMIC);
        CHECK_OK(joy_world_update_body(world, bodies[i], &options));
    }
    run(world, 120);
    for (int i = 0; i < COUNT; i++) {
        CHECK(position_of(world, bodies[i]).y > 0.25f);
    }
    joy_world_destroy(world);
}
