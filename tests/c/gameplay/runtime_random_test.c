// Random games, whose hooks make random calls too: against a twin, short of memory, and damaged.
#include "gameplay/cast.h"

#include "core/hash.h"
#include "core/memory.h"
#include "physics/damage.h"

#define FLOOR "{'id': 'floor', 'components': {'physics': {'shape': 'plane'}}}"

static uint32_t draw(JoyRandom *random, uint32_t count) {
    return (uint32_t)joy_random_integer(random, 0, count);
}

static TestJson random_definition(JoyRandom *random, const char *id) {
    static const char *const COMPONENTS[] = {
        "",
        "'armor': {}, 'health': {'most': 5}",
        "'health': {}, 'broken': {}",
        "'physics': {'shape': 'box'}",
        "'physics': {'shape': 'sphere', 'mass': 1}, 'collider': {'contacts': true}",
        "'health': {}, 'physics': {'shape': 'box', 'mass': 2}, 'collider': {'contacts': true}",
    };
    const char *type = draw(random, 3) ? "actor" : "entity";
    uint32_t x = draw(random, 6);
    return test_json("{'id': '%s', 'type': '%s', 'transform': {'position': [%u, 0.5, 0]}, "
                     "'components': {%s}}",
                     id, type, x, COMPONENTS[draw(random, 6)]);
}

static JoyStatus random_call(JoyRuntime *runtime, JoyRandom *random) {
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    TestJson id = test_json("e%u", draw(random, 12));
    TestJson definition = random_definition(random, id.text);
    JoyEntity entity = joy_entity_world_find(world, id.text);
    JoyBody body = joy_entity_body(world, entity);
    uint32_t number = draw(random, 4);
    const char *type = number % 2 ? "health" : "armor";
    JoyInstance component;
    switch (draw(random, 18)) {
    case 0:
        return joy_entity_world_remove(world, entity);
    case 1:
        return joy_entity_world_request_remove(world, id.text);
    case 2:
        return joy_entity_world_request_spawn(world, definition.text, strlen(definition.text));
    case 3:
        component = actor_named(type);
        return joy_entity_add_component(world, entity, type, &component);
    case 4:
        return joy_entity_remove_component(world, entity, type);
    case 5:
        return joy_entity_set_text(world, entity, JOY_ENTITY_NAME, definition.text);
    case 6:
        return joy_entity_set_transform(world, entity, &(JoyTransform){.scale = {1, 2, 3}});
    case 7:
        return give_number(world, id.text, type, number);
    case 8:
        return joy_entity_world_create_controller(world, &number);
    case 9:
    case 10:
        return joy_entity_world_possess(world, number, id.text);
    case 11:
        return joy_entity_world_release_controller(world, number + draw(random, 20));
    case 12:
        return joy_world_set_body_transform(joy_runtime_physics(runtime), body,
                                            (JoyPlacement){&(JoyVec3){(float)number, 1, 0}});
    case 13:
        return number ? joy_world_sleep_body(joy_runtime_physics(runtime), body)
                      : joy_world_remove_body(joy_runtime_physics(runtime), body);
    default:
        return try_spawn(world, definition.text);
    }
}

// An actor's count takes in all that it can see, so that any difference reaches the hash.
static JoyStatus improvise(const JoyHookCall *call, const char *event) {
    JoyRuntime *runtime = joy_runtime_of(call->world);
    JoyRandom *random = joy_runtime_random(runtime);
    if (strncmp(event, "save:", 5) == 0) {
        return JOY_OK;
    }
    JoyEntityContacts contacts;
    if (strncmp(event, "update:", 7) == 0 &&
        joy_entity_contacts(call->world, call->entity, &contacts) == JOY_OK) {
        uint64_t seen = contacts.started_count + 8 * contacts.touching_count;
        for (uint32_t i = 0; i < contacts.ended_count; i++) {
            seen = hash_combine(seen, joy_hash_bytes(contacts.ended[i], strlen(contacts.ended[i])));
        }
        TestJson matches = ids_of(call->world, call->entities, call->entity_count);
        seen = hash_combine(seen, joy_hash_bytes(matches.text, strlen(matches.text)));
        Actor *actor = call->object;
        actor->count = (int32_t)(hash_combine(seen, (uint64_t)actor->count) & 0xffffff);
    }
    bool can_fail = strncmp(event, "update:", 7) == 0 || strncmp(event, "start:e", 7) == 0;
    if (draw(random, 12) == 0) {
        random_call(runtime, random);
    }
    return can_fail && draw(random, 50) == 0 ? JOY_CONFLICT : JOY_OK;
}

static void play(JoyRuntime *runtime, JoyRandom random) {
    random_call(runtime, &random);
    joy_runtime_tick(runtime, draw(&random, 3));
}

static JoyRuntime *start_game(void) {
    Stage before = stage;
    JoyRuntime *runtime = cast_runtime(FLOOR);
    add_system(joy_runtime_entities(runtime), "medic", "health");
    stage.actors += before.actors;
    stage.cue = improvise;
    return runtime;
}

static JoyRuntime *reloaded(JoyRuntime *runtime) {
    JoyBytes saved;
    JoyBytes again;
    JoyError error;
    JoyRuntimeOptions options = cast_options();
    CHECK(joy_runtime_save(runtime, NULL, &saved) == JOY_OK);
    joy_runtime_destroy(runtime);
    CHECK(joy_runtime_load(saved.data, saved.size, &options, &runtime, &error) == JOY_OK);
    stage.cue = NULL;
    add_system(joy_runtime_entities(runtime), "medic", "health");
    stage.cue = improvise;
    CHECK(joy_runtime_save(runtime, NULL, &again) == JOY_OK);
    CHECK(again.size == saved.size && memcmp(again.data, saved.data, saved.size) == 0);
    joy_bytes_free(&saved);
    joy_bytes_free(&again);
    return runtime;
}

// Plays on, goes back, forward again and back once more.
static void take_detour(JoyRuntime *runtime, JoyRandom *random, JoyCheckpoint **checkpoints) {
    CHECK(joy_runtime_checkpoint(runtime, &checkpoints[0]) == JOY_OK);
    for (uint32_t i = draw(random, 12); i > 0; i--) {
        play(runtime, (JoyRandom){draw(random, 1U << 30)});
    }
    if (draw(random, 2)) {
        CHECK(joy_runtime_checkpoint(runtime, &checkpoints[1]) == JOY_OK);
        uint64_t ahead = hash_of(runtime);
        CHECK(joy_runtime_restore(runtime, checkpoints[0]) == JOY_OK);
        CHECK(joy_runtime_restore(runtime, checkpoints[1]) == JOY_OK && hash_of(runtime) == ahead);
    }
    CHECK(joy_runtime_restore(runtime, checkpoints[0]) == JOY_OK);
}

TEST(a_game_that_is_rewound_and_reloaded_matches_its_undisturbed_twin) {
    stage.actors = 0;
    for (uint32_t seed = 0; seed < 6; seed++) {
        JoyRandom random = {seed};
        JoyRuntime *twin = start_game();
        JoyRuntime *runtime = start_game();
        JoyCheckpoint *checkpoints[2] = {0};
        for (int turn = 1; turn <= 200; turn++) {
            JoyRandom move = {draw(&random, 1U << 30)};
            play(twin, move);
            play(runtime, move);
            uint32_t choice = draw(&random, 20);
            if (choice < 5) {
                take_detour(runtime, &random, checkpoints);
            } else if (choice == 5) {
                runtime = reloaded(runtime);
            }
            CHECK(turn % 20 != 0 || hash_of(runtime) == hash_of(twin));
        }
        joy_checkpoint_destroy(checkpoints[0]);
        joy_runtime_destroy(twin);
        end_runtime(runtime);
        joy_checkpoint_destroy(checkpoints[1]);
    }
}

// True if no allocation was refused.
static bool play_short_of_memory(int32_t successes) {
    JoyRuntime *runtime = start_game();
    JoyCheckpoint *start = NULL;
    JoyCheckpoint *reused = NULL;
    CHECK(joy_runtime_checkpoint(runtime, &start) == JOY_OK);
    CHECK(joy_runtime_checkpoint(runtime, &reused) == JOY_OK);
    uint64_t first = hash_of(runtime);
    uint64_t kept = first;
    JoyRuntimeOptions options = cast_options();
    JoyRuntime *copy = NULL;
    JoyBytes saved = {0};
    JoyError error;

    joy_fail_allocations_after(successes);
    for (uint32_t turn = 0; turn < 24; turn++) {
        play(runtime, (JoyRandom){turn});
        if (turn % 8 == 5 && joy_runtime_checkpoint(runtime, &reused) == JOY_OK) {
            CHECK(joy_runtime_hash(runtime, reused, &kept) == JOY_OK);
        }
    }
    joy_runtime_restore(runtime, start);
    joy_runtime_restore(runtime, reused);
    bool is_whole = joy_runtime_save(runtime, NULL, &saved) == JOY_OK &&
                    joy_runtime_load(saved.data, saved.size, &options, &copy, &error) == JOY_OK;
    joy_fail_allocations_after(-1);

    CHECK(joy_runtime_restore(runtime, start) == JOY_OK && hash_of(runtime) == first);
    CHECK(joy_runtime_restore(runtime, reused) == JOY_OK && hash_of(runtime) == kept);
    CHECK(!copy || hash_of(copy) == kept);
    joy_bytes_free(&saved);
    joy_checkpoint_destroy(start);
    joy_checkpoint_destroy(reused);
    joy_runtime_destroy(copy);
    end_runtime(runtime);
    return is_whole;
}

TEST(a_game_survives_each_failed_allocation) {
    stage.actors = 0;
    size_t heap = joy_heap_bytes();
    int32_t successes = 0;
    while (!play_short_of_memory(successes++)) {
        CHECK(joy_heap_bytes() == heap);
    }
    CHECK(successes > 100);
}

// It has something in every section.
static JoyBytes small_save(void) {
    JoyRuntime *runtime = cast_runtime(
        FLOOR ", {'id': 'a', 'type': 'actor', 'components': {'health': {}, 'armor': {}, 'physics': "
              "{'shape': 'sphere', 'mass': 1}, 'collider': {'contacts': true}}}, {'id': 'b'}");
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    uint32_t controller;
    joy_entity_world_create_controller(world, &controller);
    joy_entity_world_possess(world, controller, "a");
    give_number(world, "a", "x", 1.0);
    add_system(world, "medic", NULL);
    joy_runtime_tick(runtime, 2);
    remove_id(world, "floor");
    request_actor(world, "c");
    joy_entity_world_request_remove(world, "b");
    JoyBytes saved;
    CHECK(joy_runtime_save(runtime, NULL, &saved) == JOY_OK);
    CHECK(stored_section(saved, "GONE", 0).size > 0);
    end_runtime(runtime);
    return saved;
}

static bool loads_and_works(JoyBytes bytes) {
    JoyRuntimeOptions options = cast_options();
    JoyRuntime *runtime = NULL;
    JoyError error;
    JoyStatus status = joy_runtime_load(bytes.data, bytes.size, &options, &runtime, &error);
    CHECK(status == JOY_OK || status == JOY_INVALID_SAVE || status == JOY_CONFLICT);
    if (runtime) {
        JoyRuntime *copy = NULL;
        JoyBytes saved;
        joy_runtime_tick(runtime, 1);
        CHECK(joy_runtime_save(runtime, NULL, &saved) == JOY_OK);
        CHECK(joy_runtime_load(saved.data, saved.size, &options, &copy, &error) == JOY_OK);
        CHECK(hash_of(copy) == hash_of(runtime));
        joy_bytes_free(&saved);
        joy_runtime_destroy(copy);
    }
    end_runtime(runtime);
    return status == JOY_OK;
}

TEST(a_damaged_runtime_save_is_refused_or_gives_a_runtime_that_works) {
    JoyBytes saved = small_save();
    JoyBytes physics = stored_section(saved, "PHYS", 0);
    CHECK(loads_and_works(saved));
    uint32_t accepted = 0;
    for (uint8_t *at = saved.data; at < saved.data + saved.size - 4; at++) {
        CHECK(!loads_and_works((JoyBytes){saved.data, (size_t)(at - saved.data)}));
        uint8_t original = *at;
        uint8_t values[] = {original ^ 1U, original ? 0 : 2, original ^ 0xc0U};
        for (int i = 0; i < 3 && (at < physics.data || at >= physics.data + physics.size); i++) {
            *at = values[i];
            CHECK(!loads_and_works(saved));
            reseal(saved);
            accepted += loads_and_works(saved);
            *at = original;
            reseal(saved);
        }
    }
    CHECK(accepted > 0);
    joy_bytes_free(&saved);
}
