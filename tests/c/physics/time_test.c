// World options, the accumulator, hooks and presentation.
#include "physics/rig.h"

static void check_world_refused(JoyWorldOptions options, const char *path) {
    JoyWorld *world = NULL;
    JoyError error;
    CHECK(joy_world_create(&options, &world, &error) == JOY_INVALID_ARGUMENT && !world);
    CHECK_TEXT(error.path, path);
}

TEST(world_options_have_their_defaults_and_are_checked_in_order) {
    JoyWorldOptions options = joy_world_defaults();
    CHECK(options.fixed_step == STEP && options.max_sub_steps == 5);
    CHECK_VECTOR(options.gravity, xyz(0, -GRAVITY, 0), 0.0);
    options.max_contacts = UINT32_MAX;
    check_world_refused(options, "maxContacts");
    for (int above = 0; above < 2; above++) {
        options = joy_world_defaults();
        options.solver_substeps = above ? 65 : 0;
        check_world_refused(options, "solverSubsteps");
        options.gravity.z = above ? INFINITY : NAN;
        check_world_refused(options, "gravity");
        options.max_sub_steps = above ? 121 : 0;
        check_world_refused(options, "maxSubSteps");
        options.fixed_step = above ? 1.0001f : 0.00099f;
        check_world_refused(options, "fixedStep");
    }
    joy_world_destroy(world_with((JoyWorldOptions){0.001f, 1, VEC3_ZERO, 1}));
    joy_world_destroy(world_with((JoyWorldOptions){1.0f, 120, VEC3_ZERO, 64}));
}

TEST(the_accumulator_runs_whole_steps_and_drops_a_backlog) {
    JoyWorldOptions options = joy_world_defaults();
    options.max_sub_steps = 3;
    JoyWorld *world = world_with(options);
    CHECK(feed(world, 1.0f / 120) == 0);
    CHECK_NEAR(joy_world_interpolation(world), 0.5, 1e-4);
    CHECK(feed(world, 1.0f / 120) == 1);
    CHECK(feed(world, 1.0f / 240) == 0);
    CHECK_NEAR(joy_world_interpolation(world), 0.25, 1e-4);
    CHECK(feed(world, 100000.0f) == 3);
    CHECK(feed(world, 0.0f) == 0);
    CHECK(feed(world, STEP) == 1 && joy_world_tick_count(world) == 5);
    const float bad[] = {-1e-9f, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        CHECK_REFUSED(world, joy_world_step(world, bad[i], NULL, NULL), "elapsedSeconds");
        CHECK_REFUSED(world, joy_world_present(world, bad[i]), "interpolation");
    }
    joy_world_destroy(world);
}

TEST(tick_leaves_the_accumulator_alone_and_presents_the_newest_poses) {
    JoyWorld *world = earth();
    JoyBody body = add(world, ball(1.0f, VEC3_ZERO));
    CHECK(feed(world, STEP / 2) == 0);
    run(world, 10);
    CHECK(joy_world_interpolation(world) == 1.0 && joy_world_tick_count(world) == 10);
    CHECK_VECTOR(joy_world_presented_poses(world)->position, position_of(world, body), 0.0);
    CHECK(feed(world, STEP / 2) == 1);
    joy_world_destroy(world);
}

static JoyWorld *busy_scene(void) {
    JoyWorld *world = earth();
    add(world, flat_ground());
    for (uint32_t i = 0; i < 12; i++) {
        add(world, shaped((JoyShapeType)(i % 3), 1.0f, xyz(0.1 * i, 1 + 2 * i, 5 + 0.05 * i)));
    }
    drive(world, add_car(world, plain_car(180.0f)), 0.3f, 0.1f, 0);
    return world;
}

static bool stop_after_600(void *context, double tick) {
    JoyWorld *world = context;
    JoyBody bodies[14];
    joy_world_bodies(world, bodies);
    CHECK_OK(joy_world_apply_force(world, bodies[1], xyz(0, 0, -3), NULL));
    return tick + 1 < 600;
}

TEST(the_frame_rate_does_not_change_the_hash_at_step_600) {
    const float rates[] = {60.0f, 30.0f, 144.0f};
    uint64_t hashes[COUNT_OF(rates)];
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        JoyWorld *world = busy_scene();
        JoyTickHooks hooks = {.after_tick = stop_after_600, .context = world};
        while (joy_world_tick_count(world) < 600) {
            CHECK_OK(joy_world_step(world, 1.0f / rates[i], &hooks, NULL));
        }
        hashes[i] = hash_of(world);
        CHECK(hashes[i] == hashes[0]);
        joy_world_destroy(world);
    }
}

TEST(a_frame_of_two_minutes_is_five_ordinary_steps) {
    JoyWorld *world = busy_scene();
    JoyWorld *twin = busy_scene();
    CHECK(feed(world, 120.0f) == 5);
    CHECK(feed(world, STEP) == 1);
    run(twin, 6);
    CHECK(hash_of(world) == hash_of(twin));
    joy_world_destroy(world);
    joy_world_destroy(twin);
}

TEST(queries_and_presentation_never_change_a_later_hash) {
    JoyWorld *worlds[] = {busy_scene(), busy_scene()};
    int hits = 0;
    for (int step = 0; step < 240; step++) {
        JoyVec3 place = vec3_add(random_vector(2.0f), xyz(0, 2, 5));
        for (int i = 0; i < 2; i++) {
            if (step % 8 == 0) {
                add(worlds[i], cube(step % 16 ? 1.0f : 0.0f, place));
            }
            if (i == 1) {
                hits += distance_along(worlds[i], xyz(0, 30, 5), place) > 0.0f;
                CHECK_OK(joy_world_present(worlds[i], 0.3));
                joy_world_presented_poses(worlds[i]);
                hash_of(worlds[i]);
            }
            if (step % 8 == 0) {
                add(worlds[i], ball(1.0f, vec3_add(place, xyz(0, 2, 0))));
            }
            run(worlds[i], 1);
        }
    }
    CHECK(hits > 100 && hash_of(worlds[0]) == hash_of(worlds[1]));
    joy_world_destroy(worlds[0]);
    joy_world_destroy(worlds[1]);
}

TEST(presented_poses_move_evenly_at_144_hz_and_do_not_streak_after_a_teleport) {
    JoyWorld *world = space();
    JoyBodyOptions options = ball(1.0f, VEC3_ZERO);
    options.velocity.x = 10.0f;
    JoyBody body = add(world, options);
    feed(world, STEP);
    float last = joy_world_presented_poses(world)->position.x;
    for (int frame = 0; frame < 72; frame++) {
        feed(world, 1.0f / 144);
        float x = joy_world_presented_poses(world)->position.x;
        CHECK_NEAR(x - last, 0.0694, 0.000694);
        last = x;
    }
    for (int jump = 1; jump <= 12; jump++) {
        teleport(world, body, xyz(100 * jump, 0, 0));
        CHECK(joy_world_presented_poses(world)->position.x == 100.0f * (float)jump);
        feed(world, 1.0f / 144);
        CHECK_NEAR(joy_world_presented_poses(world)->position.x, 100 * jump, 0.07);
    }
    joy_world_destroy(world);
}

TEST(the_interpolated_transform_blends_the_last_step_and_starts_at_a_new_body) {
    JoyWorld *world = space();
    JoyBodyOptions options = undamped(ball(1.0f, xyz(1, 2, 3)));
    options.velocity.x = options.angular_velocity.z = 60.0f;
    feed(world, STEP / 4);
    JoyBody body = add(world, options);
    JoyPose pose;
    CHECK(joy_world_interpolated_body_transform(world, body, &pose));
    CHECK_VECTOR(pose.position, xyz(1, 2, 3), 0.0);
    feed(world, STEP);
    CHECK(joy_world_interpolated_body_transform(world, body, &pose));
    CHECK_VECTOR(pose.position, xyz(1.25, 2, 3), 1e-5);
    CHECK_VECTOR(joy_quat_to_euler(pose.quaternion), xyz(0, 0, 0.25), 1e-5);
    UPDATE(world, body, friction, 0.1f);
    CHECK_VECTOR(joy_world_presented_poses(world)->position, pose.position, 0.0);
    joy_world_destroy(world);
}

typedef struct Game {
    JoyWorld *world;
    JoyBody body;
    double stop_before, stop_after;
    int calls;
} Game;

static bool before_tick(void *context, double tick) {
    Game *game = context;
    CHECK(tick == joy_world_tick_count(game->world));
    CHECK(joy_world_step(game->world, 1.0f, NULL, NULL) == JOY_BUSY);
    CHECK(joy_world_tick(game->world, 1) == JOY_BUSY);
    CHECK(joy_world_destroy(game->world) == JOY_BUSY);
    game->calls++;
    return tick != game->stop_before;
}

static bool after_tick(void *context, double tick) {
    Game *game = context;
    CHECK(tick + 1 == joy_world_tick_count(game->world));
    CHECK(joy_world_tick(game->world, 1) == JOY_BUSY);
    game->calls++;
    return tick != game->stop_after;
}

TEST(hooks_cannot_step_and_may_end_the_call_without_losing_time) {
    Game game = {.world = earth(), .stop_before = 1, .stop_after = 2};
    JoyTickHooks hooks = {before_tick, after_tick, &game};
    uint32_t steps;
    CHECK_OK(joy_world_step(game.world, 1.0f, &hooks, &steps));
    CHECK(steps == 1 && game.calls == 3 && joy_world_interpolation(game.world) <= 1.0);
    game.stop_before = -1;
    CHECK_OK(joy_world_step(game.world, 0.0f, &hooks, &steps));
    CHECK(steps == 2 && game.calls == 7);
    CHECK(feed(game.world, 0.0f) == 2);
    CHECK_OK(joy_world_destroy(game.world));
}

// Enough new bodies to move every array while the step call is under way.
static bool replace_bodies(void *context, double tick) {
    Game *game = context;
    CHECK_OK(joy_world_remove_body(game->world, game->body));
    for (int i = 0; i < 40; i++) {
        game->body = add(game->world, cube(1.0f, xyz(i, 0.5, 2 * tick)));
    }
    CHECK_OK(joy_world_apply_force(game->world, game->body, xyz(0, 600, 0), NULL));
    return true;
}

TEST(edits_in_a_hook_are_the_same_as_edits_between_steps) {
    Game games[2];
    for (int i = 0; i < 2; i++) {
        games[i].world = earth();
        add(games[i].world, flat_ground());
        games[i].body = add(games[i].world, cube(1.0f, xyz(0, 0.5, 0)));
    }
    JoyTickHooks hooks = {.before_tick = replace_bodies, .context = &games[0]};
    CHECK_OK(joy_world_step(games[0].world, 1.0f, &hooks, NULL));
    for (int tick = 0; tick < 5; tick++) {
        replace_bodies(&games[1], tick);
        run(games[1].world, 1);
    }
    CHECK(hash_of(games[0].world) == hash_of(games[1].world));
    CHECK(velocity_of(games[0].world, games[0].body).y > 9.0f);
    joy_world_destroy(games[0].world);
    joy_world_destroy(games[1].world);
}
