#include "gameplay/cast.h"

#define PAIR                                                                                       \
    "{'id': 'a', 'type': 'actor', 'components': {'health': {}, 'physics': {'shape': 'sphere', "    \
    "'mass': 1}}}, {'id': 'b', 'type': 'actor'}"

static JoyCheckpoint *checkpoint_of(JoyRuntime *runtime) {
    JoyCheckpoint *checkpoint = NULL;
    CHECK(joy_runtime_checkpoint(runtime, &checkpoint) == JOY_OK);
    return checkpoint;
}

static JoyStatus meddle(const JoyHookCall *call, const char *event) {
    (void)event;
    joy_random_next_unit(joy_runtime_random(joy_runtime_of(call->world)));
    CHECK(joy_entity_set_text(call->world, call->entity, JOY_ENTITY_NAME, "meddled") == JOY_OK);
    CHECK(request_actor(call->world, "stray") == JOY_OK);
    CHECK(try_spawn(call->world, "{'id': 'stray'}") == JOY_BUSY);
    CHECK(joy_world_set_gravity(joy_entity_world_physics(call->world), (JoyVec3){0}) == JOY_BUSY);
    return JOY_OK;
}

TEST(a_restore_crosses_spawns_and_removals_without_their_hooks_or_side_effects) {
    JoyRuntime *runtime = cast_runtime(PAIR);
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    JoyEntity a = joy_entity_world_find(world, "a");
    JoyBody body = joy_runtime_body(runtime, "a");
    CHECK(joy_runtime_tick(runtime, 3) == JOY_OK);
    JoyCheckpoint *checkpoint = checkpoint_of(runtime);
    uint64_t then = hash_of(runtime);
    Actor *survivor = actor_of(world, "b");

    CHECK(remove_id(world, "a") == JOY_OK);
    JoyEntity c = spawn_actor(world, "c");
    CHECK(joy_runtime_tick(runtime, 2) == JOY_OK);
    uint64_t at_checkpoint = 0;
    CHECK(joy_runtime_hash(runtime, checkpoint, &at_checkpoint) == JOY_OK && at_checkpoint == then);
    stage.log[0] = '\0';
    stage.cue = meddle;
    CHECK(joy_runtime_restore(runtime, checkpoint) == JOY_OK);
    stage.cue = NULL;
    CHECK_LOG("drop:c make:actor make:health restore:a restore:health restore:b");
    CHECK(hash_of(runtime) == then);
    CHECK_TEXT(all_ids(world).text, "a b");
    CHECK(joy_entity_world_find(world, "a").id == a.id && joy_entity_body(world, a).id == body.id);
    CHECK(actor_of(world, "a")->count == 3 && actor_of(world, "b") == survivor);
    CHECK(survivor->count == 3 && spawn_actor(world, "d").id != c.id);
    joy_checkpoint_destroy(checkpoint);
    end_runtime(runtime);
}

static void make_change(JoyRuntime *runtime, int change) {
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    JoyEntity b = joy_entity_world_find(world, "b");
    uint32_t controller;
    JoyInstance component;
    switch (change) {
    case 0:
    case 1:
        joy_entity_set_text(world, b, change ? JOY_ENTITY_NAME : JOY_ENTITY_TYPE, "other");
        break;
    case 2:
        joy_entity_set_text(world, b, JOY_ENTITY_TAGS, "[\"t\"]");
        break;
    case 3:
        joy_entity_set_text(world, b, JOY_ENTITY_COMPONENTS, "{\"c\":{}}");
        break;
    case 4:
        joy_entity_set_transform(world, b, &(JoyTransform){0});
        break;
    case 5:
        give_number(world, "b", "x", 0.0);
        break;
    case 6:
        joy_entity_world_create_controller(world, &controller);
        break;
    case 7:
        joy_entity_world_possess(world, 1, "b");
        break;
    case 8:
        joy_entity_world_release_controller(world, 1);
        break;
    case 9:
        request_actor(world, "c");
        break;
    case 10:
        joy_random_next_unit(joy_runtime_random(runtime));
        break;
    case 11:
        joy_environment_set_time_of_day(joy_runtime_environment(runtime), 0.9);
        break;
    case 12:
        actor_of(world, "b")->count++;
        break;
    case 13:
        component = actor_named("armor");
        joy_entity_add_component(world, b, "armor", &component);
        break;
    case 14:
        joy_world_set_gravity(joy_runtime_physics(runtime), (JoyVec3){0});
        break;
    default: // the same entities in another order
        remove_id(world, "b");
        spawn_actor(world, "b");
    }
}

TEST(every_part_of_the_state_is_hashed_restored_and_saved) {
    JoyRuntime *runtime = cast_runtime(PAIR ", {'id': 'last'}");
    uint32_t controller;
    CHECK(joy_entity_world_create_controller(joy_runtime_entities(runtime), &controller) == JOY_OK);
    JoyCheckpoint *start = checkpoint_of(runtime);
    uint64_t first = hash_of(runtime);
    JoyRuntimeOptions options = cast_options();
    for (int change = 0; change < 16; change++) {
        make_change(runtime, change);
        uint64_t changed = hash_of(runtime);
        JoyCheckpoint *after = checkpoint_of(runtime);
        CHECK(changed != first);
        CHECK(joy_runtime_restore(runtime, start) == JOY_OK && hash_of(runtime) == first);
        JoyBytes saved;
        JoyRuntime *copy = NULL;
        JoyError error;
        CHECK(joy_runtime_save(runtime, after, &saved) == JOY_OK);
        CHECK(joy_runtime_load(saved.data, saved.size, &options, &copy, &error) == JOY_OK);
        CHECK(hash_of(copy) == changed);
        CHECK(joy_runtime_restore(copy, start) == JOY_INVALID_ARGUMENT);
        joy_runtime_destroy(copy);
        joy_bytes_free(&saved);
        joy_checkpoint_destroy(after);
    }
    CHECK(joy_world_restore(joy_runtime_physics(runtime), start) == JOY_INVALID_ARGUMENT);
    end_runtime(runtime);
    joy_checkpoint_destroy(start);
}

TEST(what_no_factory_can_make_is_refused_before_anything_changes) {
    JoyRuntime *runtime = cast_runtime(PAIR);
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    JoyInstance own = actor_named("own");
    CHECK(joy_entity_add_component(world, joy_entity_world_find(world, "b"), "own", &own) ==
          JOY_OK);
    JoyCheckpoint *checkpoint = checkpoint_of(runtime);
    CHECK(joy_runtime_tick(runtime, 1) == JOY_OK);
    CHECK(joy_runtime_restore(runtime, checkpoint) == JOY_OK && remove_id(world, "b") == JOY_OK);
    uint64_t before = hash_of(runtime);
    CHECK(joy_runtime_restore(runtime, checkpoint) == JOY_CONFLICT && hash_of(runtime) == before);

    JoyBytes saved;
    JoyRuntime *copy = NULL;
    JoyError error;
    JoyRuntimeOptions bare = joy_runtime_defaults();
    CHECK(joy_runtime_save(runtime, NULL, &saved) == JOY_OK);
    CHECK(joy_runtime_load(saved.data, saved.size, &bare, &copy, &error) == JOY_CONFLICT);
    CHECK_TEXT(error.path, "entityTypes");
    joy_bytes_free(&saved);
    joy_checkpoint_destroy(checkpoint);
    end_runtime(runtime);
}

TEST(a_restore_whose_hook_fails_poisons_the_runtime_until_the_next) {
    const char *events[] = {"make:health", "restore:a"};
    for (int i = 0; i < 2; i++) {
        JoyRuntime *runtime = cast_runtime(PAIR);
        JoyEntityWorld *world = joy_runtime_entities(runtime);
        JoyCheckpoint *checkpoint = checkpoint_of(runtime);
        uint64_t then = hash_of(runtime);
        CHECK(joy_entity_world_clear(world) == JOY_OK);
        stage.failing_event = events[i];
        CHECK(joy_runtime_restore(runtime, checkpoint) == JOY_INVALID_ARGUMENT);
        CHECK(joy_runtime_tick(runtime, 1) == JOY_POISONED &&
              remove_id(world, "a") == JOY_POISONED);
        stage.failing_event = "save:b";
        CHECK(joy_runtime_restore(runtime, checkpoint) == JOY_OK);
        CHECK(joy_runtime_checkpoint(runtime, &checkpoint) == JOY_INVALID_ARGUMENT);
        stage.failing_event = NULL;
        CHECK(hash_of(runtime) == then && stage.actors == 3);
        joy_checkpoint_destroy(checkpoint);
        end_runtime(runtime);
    }
}

TEST(a_loaded_system_state_waits_for_its_system) {
    JoyRuntime *runtime = cast_runtime("");
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    joy_entity_world_remove_system(world, add_system(world, "brief", NULL));
    add_system(world, "old", NULL);
    CHECK(joy_runtime_tick(runtime, 4) == JOY_OK);
    add_system(world, "young", NULL);
    CHECK(joy_runtime_tick(runtime, 1) == JOY_OK);
    uint64_t then = hash_of(runtime);
    JoyBytes saved;
    JoyError error;
    JoyRuntimeOptions options = cast_options();
    CHECK(joy_runtime_save(runtime, NULL, &saved) == JOY_OK);
    end_runtime(runtime);
    CHECK(joy_runtime_load(saved.data, saved.size, &options, &runtime, &error) == JOY_OK);
    joy_bytes_free(&saved);
    JoyCheckpoint *unclaimed = checkpoint_of(runtime);
    JoyInstance systems[] = {actor_named("old"), actor_named("young")};
    for (int i = 0; i < 2; i++) {
        CHECK(hash_of(runtime) == then);
        CHECK(joy_entity_world_add_system(joy_runtime_entities(runtime), NULL, 0, &systems[i],
                                          NULL) == JOY_OK);
    }
    CHECK(joy_runtime_tick(runtime, 2) == JOY_OK);
    CHECK(((Actor *)systems[0].object)->count == 7 && ((Actor *)systems[1].object)->count == 3);
    CHECK(joy_runtime_restore(runtime, unclaimed) == JOY_OK && hash_of(runtime) == then);
    joy_checkpoint_destroy(unclaimed);
    end_runtime(runtime);
}

TEST(checkpoints_share_the_entities_that_have_not_changed) {
    JoyRuntime *runtime = cast_runtime("");
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    size_t empty = joy_heap_bytes();
    for (int i = 0; i < 5000; i++) {
        spawn(world,
              test_json("{'id': 'e%d', 'components': {'render': {'mesh': 'rock'}}}", i).text);
    }
    size_t level = joy_heap_bytes() - empty;
    JoyCheckpoint *first = checkpoint_of(runtime);
    CHECK(give_number(world, "e77", "x", 1.0) == JOY_OK && joy_runtime_tick(runtime, 1) == JOY_OK);
    size_t before = joy_heap_bytes();
    JoyCheckpoint *second = checkpoint_of(runtime);
    CHECK(joy_heap_bytes() - before < level / 50);
    uint32_t allocations = joy_allocation_count();
    CHECK(joy_runtime_restore(runtime, first) == JOY_OK);
    CHECK(joy_runtime_checkpoint(runtime, &second) == JOY_OK);
    CHECK(joy_allocation_count() == allocations);
    joy_checkpoint_destroy(first);
    joy_checkpoint_destroy(second);
    end_runtime(runtime);
}

TEST(a_recording_holds_what_hooks_did_and_the_runtime_s_restores) {
    JoyRuntime *runtime = cast_runtime(PAIR);
    JoyWorld *physics = joy_runtime_physics(runtime);
    CHECK(joy_world_start_recording(physics, false) == JOY_OK);
    JoyCheckpoint *checkpoint = checkpoint_of(runtime);
    joy_entity_world_request_remove(joy_runtime_entities(runtime), "a");
    CHECK(joy_runtime_tick(runtime, 3) == JOY_OK && joy_world_body_count(physics) == 0);
    CHECK(joy_runtime_restore(runtime, checkpoint) == JOY_OK &&
          joy_runtime_tick(runtime, 3) == JOY_OK);
    JoyBytes recording;
    JoyWorld *replayed = NULL;
    JoyError error;
    uint64_t hashes[2];
    CHECK(joy_world_stop_recording(physics, &recording) == JOY_OK);
    CHECK(joy_replay(recording.data, recording.size, &replayed, NULL, &error) == JOY_OK);
    joy_world_hash(physics, NULL, &hashes[0]);
    joy_world_hash(replayed, NULL, &hashes[1]);
    CHECK(hashes[0] == hashes[1]);
    joy_world_destroy(replayed);
    joy_bytes_free(&recording);
    joy_checkpoint_destroy(checkpoint);
    end_runtime(runtime);
}
