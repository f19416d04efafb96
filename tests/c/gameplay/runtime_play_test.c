#include "gameplay/cast.h"

#define FLOOR "{'id': 'floor', 'components': {'physics': {'shape': 'plane'}}}"
#define BALL(id, y)                                                                                \
    "{'id': '" id "', 'type': 'actor', 'transform': {'position': [0, " y ", 0]}, 'components': "   \
    "{'physics': {'shape': 'sphere', 'mass': 1}, 'collider': {'contacts': true}}}"

static float last_delta;
static double tick_at_update;

static JoyStatus note_update(const JoyHookCall *call, const char *event) {
    JoyRuntime *runtime = joy_runtime_of(call->world);
    JoyWorld *physics = joy_runtime_physics(runtime);
    if (strncmp(event, "update:", 7) == 0) {
        last_delta = call->delta_seconds;
        tick_at_update = joy_world_tick_count(physics);
    }
    JoyCheckpoint *checkpoint = NULL;
    CHECK(joy_runtime_step(runtime, 0.1f, NULL) == JOY_BUSY &&
          joy_runtime_tick(runtime, 1) == JOY_BUSY);
    CHECK(joy_world_tick(physics, 1) == JOY_BUSY && joy_runtime_destroy(runtime) == JOY_BUSY);
    CHECK(joy_runtime_checkpoint(runtime, &checkpoint) == JOY_BUSY);
    CHECK(joy_runtime_restore(runtime, checkpoint) == JOY_BUSY);
    return JOY_OK;
}

TEST(a_level_updates_before_physics_by_at_most_a_tenth_and_stops_on_an_error) {
    JoyRuntime *runtime = cast_runtime(BALL("a", "9"));
    stage.cue = note_update;
    uint32_t steps;
    CHECK(joy_runtime_step(runtime, NAN, &steps) == JOY_INVALID_ARGUMENT);
    CHECK(joy_runtime_step(runtime, 0.5f, &steps) == JOY_OK && steps == 5);
    CHECK(last_delta == 0.1f && tick_at_update == 0.0);
    CHECK(joy_runtime_tick(runtime, 2) == JOY_OK);
    CHECK(last_delta == 1.0f / 60.0f && tick_at_update == 6.0);
    CHECK_LOG("update:a update:a update:a");
    stage.failing_event = "update:a";
    CHECK(joy_runtime_step(runtime, 0.5f, &steps) == JOY_INVALID_ARGUMENT && steps == 0);
    CHECK(joy_runtime_tick(runtime, 2) == JOY_INVALID_ARGUMENT);
    CHECK(joy_world_tick_count(joy_runtime_physics(runtime)) == 7.0);
    CHECK_NEAR(joy_environment_elapsed_seconds(joy_runtime_environment(runtime)), 7.0 / 60, 1e-7);
    CHECK(joy_entity_world_destroy(joy_runtime_entities(runtime)) == JOY_CONFLICT);
    end_runtime(runtime);
}

TEST(a_world_steps_physics_first_and_neither_makes_bodies_nor_copies_poses) {
    stage = (Stage){.cue = note_update};
    JoyRuntimeOptions options = cast_options();
    options.physics = (JoyWorldOptions){0.25f, 2, .solver_substeps = 4};
    JoyRuntime *runtime = NULL;
    JoyError error;
    CHECK(joy_runtime_create_world(&options, &runtime, &error) == JOY_OK);
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    JoyWorld *physics = joy_runtime_physics(runtime);
    JoyEntity a = spawn(world, BALL("a", "9"));
    CHECK(joy_world_body_count(physics) == 0);
    JoyBodyOptions moving = joy_body_defaults();
    moving.kinematic = true;
    moving.velocity.x = 4.0f;
    JoyBody body;
    CHECK(joy_world_create_body(physics, &moving, &body) == JOY_OK);
    CHECK(joy_entity_set_body(world, a, body) == JOY_OK);
    CHECK(joy_entity_set_body(world, spawn_actor(world, "b"), body) == JOY_CONFLICT);
    uint32_t steps;
    CHECK(joy_runtime_step(runtime, 0.5f, &steps) == JOY_OK && steps == 2);
    CHECK(last_delta == 0.5f && tick_at_update == 2.0);
    CHECK(joy_runtime_step(runtime, 0.125f, &steps) == JOY_OK && steps == 0);
    JoyTransform shown;
    CHECK(joy_entity_presentation_transform(world, a, &shown) && shown.scale.x == 1.0f);
    CHECK_NEAR(shown.position.x, 1.5, 1e-5); // halfway from the first step to the second
    CHECK(test_transform(runtime, "a").position.y == 9.0f);
    CHECK(remove_id(world, "a") == JOY_OK && joy_world_body_count(physics) == 0);
    end_runtime(runtime);
}

static JoyStatus move_on_spawn(const JoyHookCall *call, const char *event) {
    bool has_body = joy_runtime_body(joy_runtime_of(call->world), "a").id != 0;
    CHECK(!is(event, "end:a") || has_body);
    if (is(event, "start:a")) {
        CHECK(!has_body);
        return joy_entity_set_transform(call->world, call->entity,
                                        &(JoyTransform){.position.x = 7.0f, .scale = {1, 1, 1}});
    }
    return JOY_OK;
}

TEST(a_requested_entity_gets_the_body_that_its_on_spawn_leaves_described) {
    JoyRuntime *runtime = cast_runtime("");
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    stage.cue = move_on_spawn;
    TestJson ball = test_json(BALL("a", "9"));
    CHECK(joy_entity_world_request_spawn(world, ball.text, strlen(ball.text)) == JOY_OK);
    CHECK(joy_runtime_tick(runtime, 1) == JOY_OK);
    JoyVec3 position;
    CHECK(joy_world_body_position(joy_runtime_physics(runtime), joy_runtime_body(runtime, "a"),
                                  &position) &&
          position.x == 7.0f);
    uint64_t before = hash_of(runtime);
    stage.log[0] = '\0';
    CHECK(try_spawn(world, "{'id': 'b', 'type': 'actor', 'components': {'physics': {}}}") ==
          JOY_INVALID_DOCUMENT);
    CHECK_LOG("make:actor start:b reset:b end:b drop:b");
    CHECK(strstr(joy_runtime_error(runtime)->message, "\"b\"") && hash_of(runtime) == before);
    end_runtime(runtime);
}

TEST(a_level_that_fails_removes_the_failed_entity_and_then_the_earlier_ones) {
    stage = (Stage){.failing_event = "start:c"};
    TestJson text = test_level(BALL("a", "0") "," BALL("b", "2") "," BALL("c", "4"));
    JoyRuntimeOptions options = cast_options();
    JoyLevel *level = NULL;
    JoyRuntime *runtime = NULL;
    JoyError error;
    CHECK(joy_level_parse(text.text, strlen(text.text), &level, &error) == JOY_OK);
    CHECK(joy_runtime_create(level, &options, &runtime, &error) == JOY_INVALID_ARGUMENT);
    CHECK_LOG("make:actor start:a make:actor start:b make:actor start:c reset:c end:c drop:c "
              "reset:a end:a drop:a reset:b end:b drop:b");
    CHECK(strstr(error.message, "entities[2] \"c\""));
    joy_level_destroy(level);
}

TEST(every_step_gives_an_entity_its_body_s_pose_even_if_that_is_fixed_or_asleep) {
    JoyRuntime *runtime = cast_runtime(FLOOR "," BALL("a", "9"));
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    JoyWorld *physics = joy_runtime_physics(runtime);
    JoyTransform edited = {.position.y = 3.0f, .scale = {2, 2, 2}};
    CHECK(joy_runtime_tick(runtime, 1) == JOY_OK);
    CHECK(joy_entity_set_transform(world, joy_entity_world_find(world, "floor"), &edited) ==
          JOY_OK);
    CHECK(joy_runtime_step(runtime, 0.0f, NULL) == JOY_OK);
    CHECK(test_transform(runtime, "floor").position.y == 0.0f);
    CHECK(test_transform(runtime, "floor").scale.y == 2.0f);

    JoyPlacement lower = {.position = &(JoyVec3){0, -1, 0}, .rotation = &(JoyVec3){0, 0.5f, 0}};
    CHECK(joy_world_set_body_transform(physics, joy_runtime_body(runtime, "floor"), lower) ==
          JOY_OK);
    CHECK(joy_world_set_body_transform(physics, joy_runtime_body(runtime, "a"),
                                       (JoyPlacement){&(JoyVec3){5, 5, 5}}) == JOY_OK);
    CHECK(joy_world_sleep_body(physics, joy_runtime_body(runtime, "a")) == JOY_OK);
    CHECK(test_transform(runtime, "floor").position.y == 0.0f);
    CHECK(joy_runtime_step(runtime, 0.0f, NULL) == JOY_OK);
    CHECK(test_transform(runtime, "floor").position.y == -1.0f);
    CHECK_NEAR(test_transform(runtime, "floor").rotation.y, 0.5, 1e-6);
    CHECK(joy_world_shift_origin(physics, (JoyVec3){1, 0, 0}) == JOY_OK);
    CHECK(joy_runtime_step(runtime, 0.0f, NULL) == JOY_OK);
    CHECK(test_transform(runtime, "floor").position.x == -1.0f);
    CHECK(test_transform(runtime, "a").position.x == 4.0f);
    end_runtime(runtime);
}

static uint32_t starts_seen;

static JoyStatus count_starts(const JoyHookCall *call, const char *event) {
    JoyEntityContacts contacts;
    CHECK(joy_entity_contacts(call->world, call->entity, &contacts) == JOY_OK);
    starts_seen += is(event, "update:a") ? contacts.started_count : 0;
    return JOY_OK;
}

TEST(a_behaviour_sees_each_contact_start_once_however_ticks_are_grouped) {
    for (uint32_t group = 1; group <= 60; group += 59) {
        JoyRuntime *runtime = cast_runtime(FLOOR "," BALL("a", "1"));
        stage.cue = count_starts;
        starts_seen = 0;
        for (uint32_t ticks = 0; ticks < 120; ticks += group) {
            CHECK(joy_runtime_tick(runtime, group) == JOY_OK);
        }
        CHECK(starts_seen == 1);
        end_runtime(runtime);
    }
}

TEST(contacts_name_entities_even_one_that_was_removed_before_a_save) {
    JoyRuntime *runtime = cast_runtime(FLOOR "," BALL("a", "1"));
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    JoyEntityContacts of;
    CHECK(joy_runtime_tick(runtime, 60) == JOY_OK);
    CHECK(joy_entity_contacts(world, joy_entity_world_find(world, "a"), &of) == JOY_OK);
    CHECK(of.touching_count == 1 && of.started_count == 1 && of.ended_count == 0);
    CHECK(is(of.touching[0], "floor") && is(of.started[0], "floor"));
    CHECK(remove_id(world, "floor") == JOY_OK);
    spawn(world, BALL("heir", "50"));

    JoyBytes saved;
    JoyError error;
    JoyRuntimeOptions options = cast_options();
    CHECK(joy_runtime_save(runtime, NULL, &saved) == JOY_OK);
    end_runtime(runtime);
    CHECK(joy_runtime_load(saved.data, saved.size, &options, &runtime, &error) == JOY_OK);
    joy_bytes_free(&saved);
    world = joy_runtime_entities(runtime);
    CHECK(joy_runtime_tick(runtime, 5) == JOY_OK);
    spawn_actor(world, "another");
    CHECK(joy_entity_contacts(world, joy_entity_world_find(world, "a"), &of) == JOY_OK);
    CHECK(of.touching_count == 0 && of.ended_count == 1 && is(of.ended[0], "floor"));
    end_runtime(runtime);
}

TEST(spawning_and_removing_for_ever_takes_no_more_memory) {
    JoyRuntime *runtime = cast_runtime(FLOOR);
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    size_t settled = 0;
    for (int round = 0; round < 300; round++) {
        spawn(world, BALL("a", "0.5"));
        CHECK(joy_runtime_tick(runtime, 1) == JOY_OK && remove_id(world, "a") == JOY_OK);
        settled = round == 100 ? joy_heap_bytes() : settled;
    }
    CHECK(joy_heap_bytes() == settled);
    end_runtime(runtime);
}

TEST(drivers_pass_intents_to_vehicles_and_characters_without_allocating) {
    JoyRuntime *runtime = cast_runtime(
        FLOOR
        ", {'id': 'walker', 'type': 'driver', 'transform': {'position': [20, 0.9, 0]}, "
        "'components': {'character': {}}}, {'id': 'kart', 'type': 'driver', 'transform': "
        "{'position': [0, 0.8, 0]}, 'components': {'physics': {'shape': 'box', 'mass': 100, "
        "'halfExtents': [1, 0.2, 1]}, 'vehicle': {'wheels': [{'position': [1, 0, 1], "
        "'driven': true}, {'position': [-1, 0, 1], 'driven': true}, {'position': [1, 0, -1]}, "
        "{'position': [-1, 0, -1]}]}}}");
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    CHECK(give_number(world, "kart", "throttle", 1e300) == JOY_OK);
    CHECK(give_number(world, "walker", "moveX", 3.0) == JOY_OK);
    CHECK(joy_runtime_tick(runtime, 60) == JOY_OK);
    CHECK(test_transform(runtime, "kart").position.z > 2.0f);
    CHECK_NEAR(test_transform(runtime, "walker").position.x, 23.0, 0.06);
    uint32_t allocations = joy_allocation_count();
    CHECK(give_number(world, "walker", "jump", 4.905) == JOY_OK);
    CHECK(joy_runtime_tick(runtime, 30) == JOY_OK && joy_allocation_count() == allocations);
    CHECK_NEAR(test_transform(runtime, "walker").position.y, 0.9 + 9.81 / 8, 0.1);
    end_runtime(runtime);
}

TEST(a_level_s_joint_may_name_a_later_entity_and_its_environment_sets_the_clock) {
    JoyRuntime *runtime = cast_runtime(
        "{'id': 'bob', 'components': {'physics': {'shape': 'sphere', 'mass': 1}, 'joint': {'type': "
        "'fixed', 'bodyA': 'hook'}}}, {'id': 'hook', 'transform': {'position': [0, 2, 0]}, "
        "'components': {'physics': {'shape': 'box'}, 'environment': {'timeOfDay': 0.5, "
        "'dayLengthSeconds': 10}}}");
    CHECK(joy_runtime_tick(runtime, 60) == JOY_OK);
    CHECK_NEAR(test_transform(runtime, "bob").position.y, 0.0, 0.01);
    CHECK_NEAR(joy_environment_time_of_day(joy_runtime_environment(runtime)), 0.6, 1e-6);
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    CHECK(try_spawn(world,
                    "{'id': 'loose', 'components': {'physics': {'shape': 'box', 'mass': 1}, "
                    "'joint': {'type': 'fixed', 'bodyA': 'nobody'}}}") == JOY_INVALID_DOCUMENT);
    CHECK(joy_world_body_count(joy_runtime_physics(runtime)) == 2);
    CHECK(remove_id(world, "hook") == JOY_OK && joy_runtime_tick(runtime, 60) == JOY_OK);
    CHECK_NEAR(test_transform(runtime, "bob").position.y, -9.81 / 2, 0.1);
    end_runtime(runtime);
}
