#include "gameplay/cast.h"

#include <stdio.h>
#include <stdlib.h>

Stage stage;

bool is(const char *event, const char *expected) { return strcmp(event, expected) == 0; }

static void add_word(char *text, size_t capacity, const char *word) {
    size_t length = strlen(text);
    snprintf(text + length, capacity - length, "%s%s", length ? " " : "", word);
}

static JoyStatus announce(const JoyHookCall *call, const char *hook, const char *name) {
    char event[64];
    snprintf(event, sizeof event, "%s:%s", hook, name);
    if (!is(hook, "save")) {
        add_word(stage.log, sizeof stage.log, event);
    }
    JoyStatus status = stage.cue ? stage.cue(call, event) : JOY_OK;
    return stage.failing_event && is(event, stage.failing_event) ? JOY_INVALID_ARGUMENT : status;
}

static JoyStatus perform(const JoyHookCall *call, const char *hook) {
    Actor *actor = call->object;
    const char *id = joy_entity_text(call->world, call->entity, JOY_ENTITY_ID);
    if (is(actor->name, "actor") && id) {
        snprintf(actor->name, sizeof actor->name, "%s", id);
    }
    actor->running++;
    JoyStatus status = announce(call, hook, actor->name);
    actor->running--;
    return status;
}

static JoyStatus on_start(const JoyHookCall *call) { return perform(call, "start"); }
static JoyStatus on_end(const JoyHookCall *call) { return perform(call, "end"); }
static JoyStatus reset_control(const JoyHookCall *call) { return perform(call, "reset"); }

static JoyStatus update(const JoyHookCall *call) {
    ((Actor *)call->object)->count++;
    return perform(call, "update");
}

static JoyStatus save(const JoyHookCall *call) {
    joy_hook_write(call, &((Actor *)call->object)->count, sizeof(int32_t));
    return perform(call, "save");
}

static JoyStatus restore(const JoyHookCall *call) {
    if (call->size != sizeof(int32_t)) {
        return JOY_INVALID_SAVE;
    }
    memcpy(&((Actor *)call->object)->count, call->data, call->size);
    return perform(call, "restore");
}

static JoyStatus drop(const JoyHookCall *call) {
    CHECK(((Actor *)call->object)->running == 0);
    JoyStatus status = perform(call, "drop");
    free(call->object);
    stage.actors--;
    return status;
}

JoyInstance actor_named(const char *name) {
    Actor *actor = calloc(1, sizeof *actor);
    CHECK(actor);
    snprintf(actor->name, sizeof actor->name, "%s", name);
    stage.actors++;
    return (JoyInstance){actor, on_start, update, on_end, reset_control, save, restore, drop};
}

JoyStatus make_actor(const JoyHookCall *call, JoyInstance *instance) {
    JoyStatus status = announce(call, "make", call->type);
    if (status == JOY_OK) {
        *instance = actor_named(call->type);
    }
    return status;
}

static JoyStatus register_cast(JoyEntityWorld *world) {
    JoyStatus status = joy_entity_world_register_type(world, "actor", make_actor, NULL);
    const char *components[] = {"health", "armor", "broken"};
    for (int i = 0; i < 3 && status == JOY_OK; i++) {
        status = joy_entity_world_register_component(world, components[i], make_actor, NULL);
    }
    return status == JOY_OK ? joy_entity_world_register_type(world, "driver", joy_make_driver, NULL)
                            : status;
}

JoyEntityWorld *cast_world(void) {
    stage = (Stage){.failing_event = "start:broken"};
    JoyEntityWorld *world = NULL;
    JoyError error;
    CHECK(joy_entity_world_create(&world, &error) == JOY_OK && register_cast(world) == JOY_OK);
    return world;
}

static JoyStatus set_up(JoyRuntime *runtime, void *context, JoyError *error) {
    (void)context;
    (void)error;
    return register_cast(joy_runtime_entities(runtime));
}

JoyRuntimeOptions cast_options(void) {
    JoyRuntimeOptions options = joy_runtime_defaults();
    options.set_up = set_up;
    options.seed = 7;
    return options;
}

JoyRuntime *cast_runtime(const char *entities) {
    stage = (Stage){.failing_event = "start:broken"};
    TestJson text = test_level(entities);
    JoyRuntimeOptions options = cast_options();
    JoyLevel *level = NULL;
    JoyRuntime *runtime = NULL;
    JoyError error;
    if (joy_level_parse(text.text, strlen(text.text), &level, &error) != JOY_OK ||
        joy_runtime_create(level, &options, &runtime, &error) != JOY_OK) {
        test_fail(__FILE__, __LINE__, "%s", error.message);
    }
    joy_level_destroy(level);
    stage.log[0] = '\0';
    return runtime;
}

void end_world(JoyEntityWorld *world) {
    CHECK(joy_entity_world_destroy(world) == JOY_OK && stage.actors == 0);
}

void end_runtime(JoyRuntime *runtime) {
    CHECK(joy_runtime_destroy(runtime) == JOY_OK && stage.actors == 0);
}

JoyStatus try_spawn(JoyEntityWorld *world, const char *definition) {
    TestJson json = test_json("%s", definition);
    return joy_entity_world_spawn(world, json.text, strlen(json.text), NULL);
}

JoyEntity spawn(JoyEntityWorld *world, const char *definition) {
    TestJson json = test_json("%s", definition);
    JoyEntity entity = {0};
    if (joy_entity_world_spawn(world, json.text, strlen(json.text), &entity) != JOY_OK) {
        test_fail(__FILE__, __LINE__, "%s", joy_entity_world_error(world)->message);
    }
    return entity;
}

JoyEntity spawn_actor(JoyEntityWorld *world, const char *id) {
    JoyEntity entity = spawn(world, test_json("{'id': '%s', 'type': 'actor'}", id).text);
    stage.log[0] = '\0';
    return entity;
}

JoyStatus request_actor(JoyEntityWorld *world, const char *id) {
    TestJson json = test_json("{'id': '%s', 'type': 'actor'}", id);
    return joy_entity_world_request_spawn(world, json.text, strlen(json.text));
}

JoyStatus remove_id(JoyEntityWorld *world, const char *id) {
    return joy_entity_world_remove(world, joy_entity_world_find(world, id));
}

JoyStatus give_number(JoyEntityWorld *world, const char *id, const char *name, double value) {
    return joy_entity_receive_control(world, joy_entity_world_find(world, id),
                                      (JoyIntent){&(JoyIntentValue){name, value}, 1});
}

uint32_t add_system(JoyEntityWorld *world, const char *name, const char *required) {
    JoyInstance system = actor_named(name);
    uint32_t id = 0;
    joy_entity_world_add_system(world, &required, required != NULL, &system, &id);
    return id;
}

Actor *actor_of(JoyEntityWorld *world, const char *id) {
    const JoyInstance *behaviour = joy_entity_behaviour(world, joy_entity_world_find(world, id));
    CHECK(behaviour);
    return behaviour->object;
}

uint64_t hash_of(JoyRuntime *runtime) {
    uint64_t hash = 0;
    CHECK(joy_runtime_hash(runtime, NULL, &hash) == JOY_OK);
    return hash;
}

TestJson ids_of(JoyEntityWorld *world, const JoyEntity *entities, uint32_t count) {
    TestJson ids = {""};
    for (uint32_t i = 0; i < count; i++) {
        add_word(ids.text, sizeof ids.text, joy_entity_text(world, entities[i], JOY_ENTITY_ID));
    }
    return ids;
}

TestJson all_ids(JoyEntityWorld *world) {
    JoyEntity entities[512];
    CHECK(joy_entity_world_count(world) <= 512);
    return ids_of(world, entities, joy_entity_world_query(world, NULL, 0, entities));
}
