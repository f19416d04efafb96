#include <string.h>

#include "core/json/fields.h"
#include "gameplay/components/components.h"
#include "gameplay/documents/level.h"
#include "gameplay/runtime/entity_types.h"

typedef struct Entity {
    char *id;
    JoyTransform transform; // as authored
    // Kept when the body is removed, since restoring a checkpoint can bring it back.
    JoyBody body;
} Entity;

struct JoyRuntime {
    JoyWorld *world;
    JOY_ARRAY(Entity) entities;
    JoyNameIndex ids;
    JOY_ARRAY(uint32_t) slot_owners; // the entity whose body was made in each slot of the world
    JoyError error;
};

JoyRuntimeOptions joy_runtime_defaults(void) {
    return (JoyRuntimeOptions){.physics = joy_world_defaults()};
}

static bool check_no_templates(const JoyLevel *level, JoyError *error) {
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const JoyEntityDefinition *entity = &level->entities.items[i];
        if (entity->template_path) {
            joy_fail(error, JOY_INVALID_DOCUMENT, "template",
                     "must be resolved before the level runs, got %s",
                     joy_json_quote(entity->template_path).text);
            joy_error_inside_element(error, "entities", i, entity->id);
            return false;
        }
    }
    return true;
}

static bool check_type(const JoyNameIndex *types, const char *type, JoyError *error) {
    if (joy_name_index_find(types, type) == JOY_NO_NAME) {
        joy_fail(error, JOY_INVALID_DOCUMENT, "type",
                 "must be built in or listed in entityTypes, got %s", joy_json_quote(type).text);
        return false;
    }
    return true;
}

static bool own_slot(JoyRuntime *runtime, JoyBody body, uint32_t entity) {
    uint32_t slot = (uint32_t)joy_world_slot_of(runtime->world, body);
    if (!ARRAY_RESERVE(runtime->slot_owners, slot + 1)) {
        return false;
    }
    while (runtime->slot_owners.count <= slot) {
        ARRAY_PUSH(runtime->slot_owners) = entity;
    }
    runtime->slot_owners.items[slot] = entity;
    return true;
}

static bool spawn(JoyRuntime *runtime, const JoyEntityDefinition *definition, JoyError *error) {
    Entity entity = {.transform = definition->transform};
    if (!joy_create_entity_body(runtime->world, definition->components, &entity.transform,
                                &entity.body, error)) {
        return false;
    }
    size_t id_size = strlen(definition->id) + 1;
    entity.id = joy_allocate(id_size);
    if (!entity.id ||
        (entity.body.id != 0.0 && !own_slot(runtime, entity.body, runtime->entities.count))) {
        joy_free(entity.id);
        joy_fail_out_of_memory(error);
        return false;
    }
    memcpy(entity.id, definition->id, id_size);
    joy_name_index_add(&runtime->ids, entity.id);
    ARRAY_PUSH(runtime->entities) = entity;
    return true;
}

// Any type is accepted if `types` is NULL.
static bool spawn_level(JoyRuntime *runtime, const JoyLevel *level, const JoyNameIndex *types,
                        JoyError *error) {
    uint32_t count = level->entities.count;
    if (!ARRAY_RESERVE(runtime->entities, count) || !joy_name_index_reset(&runtime->ids, count)) {
        joy_fail_out_of_memory(error);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const JoyEntityDefinition *definition = &level->entities.items[i];
        if ((types && !check_type(types, definition->type, error)) ||
            !spawn(runtime, definition, error)) {
            if (error->status != JOY_OUT_OF_MEMORY) {
                joy_error_inside_element(error, "entities", i, definition->id);
            }
            return false;
        }
    }
    return true;
}

static bool create_world(JoyRuntime *runtime, const JoyWorldOptions *options, JoyError *error) {
    if (joy_world_create(options, &runtime->world, error) != JOY_OK) {
        joy_error_inside(error, "physics");
        return false;
    }
    return true;
}

JoyStatus joy_runtime_create(const JoyLevel *level, const JoyRuntimeOptions *options,
                             JoyRuntime **runtime, JoyError *error) {
    JoyRuntime *made = joy_allocate_zeroed(1, sizeof *made);
    if (!made) {
        return joy_fail_out_of_memory(error);
    }
    JoyNameIndex types = {0};
    bool ready =
        joy_register_entity_types(options, &types, error) &&
        create_world(made, &options->physics, error) && check_no_templates(level, error) &&
        spawn_level(made, level, options->accept_unknown_entity_types ? NULL : &types, error);
    joy_name_index_free(&types);
    if (!ready) {
        joy_runtime_destroy(made);
        return error->status;
    }
    *runtime = made;
    return JOY_OK;
}

static JoyStatus as_world_did(JoyRuntime *runtime, JoyStatus status) {
    if (status != JOY_OK) {
        runtime->error = *joy_world_error(runtime->world);
    }
    return status;
}

JoyStatus joy_runtime_destroy(JoyRuntime *runtime) {
    if (!runtime) {
        return JOY_OK;
    }
    JoyStatus status = as_world_did(runtime, joy_world_destroy(runtime->world));
    if (status != JOY_OK) {
        return status;
    }
    for (uint32_t i = 0; i < runtime->entities.count; i++) {
        joy_free(runtime->entities.items[i].id);
    }
    joy_free(runtime->entities.items);
    joy_name_index_free(&runtime->ids);
    joy_free(runtime->slot_owners.items);
    joy_free(runtime);
    return JOY_OK;
}

const JoyError *joy_runtime_error(const JoyRuntime *runtime) { return &runtime->error; }

JoyWorld *joy_runtime_physics(JoyRuntime *runtime) { return runtime->world; }

JoyStatus joy_runtime_step(JoyRuntime *runtime, float elapsed_seconds, uint32_t *steps_run) {
    return as_world_did(runtime, joy_world_step(runtime->world, elapsed_seconds, NULL, steps_run));
}

JoyStatus joy_runtime_tick(JoyRuntime *runtime, uint32_t count) {
    return as_world_did(runtime, joy_world_tick(runtime->world, count));
}

uint32_t joy_runtime_entity_count(const JoyRuntime *runtime) { return runtime->entities.count; }

const char *joy_runtime_entity_id(const JoyRuntime *runtime, uint32_t entity) {
    return entity < runtime->entities.count ? runtime->entities.items[entity].id : NULL;
}

static const Entity *find_entity(const JoyRuntime *runtime, const char *id) {
    uint32_t number = id ? joy_name_index_find(&runtime->ids, id) : JOY_NO_NAME;
    return number == JOY_NO_NAME ? NULL : &runtime->entities.items[number];
}

JoyBody joy_runtime_body(const JoyRuntime *runtime, const char *entity_id) {
    const Entity *entity = find_entity(runtime, entity_id);
    return entity && joy_world_contains_body(runtime->world, entity->body) ? entity->body
                                                                           : (JoyBody){0};
}

const char *joy_runtime_entity_of(const JoyRuntime *runtime, JoyBody body) {
    int32_t slot = joy_world_slot_of(runtime->world, body);
    if (slot < 0 || (uint32_t)slot >= runtime->slot_owners.count) {
        return NULL;
    }
    const Entity *owner = &runtime->entities.items[runtime->slot_owners.items[slot]];
    return owner->body.id == body.id ? owner->id : NULL; // the slot may have a new body by now
}

bool joy_runtime_entity_placement(const JoyRuntime *runtime, const char *entity_id,
                                  JoyVec3 *position, JoyVec3 *rotation) {
    const Entity *entity = find_entity(runtime, entity_id);
    if (!entity) {
        return false;
    }
    if (!joy_world_body_position(runtime->world, entity->body, position) ||
        !joy_world_body_rotation(runtime->world, entity->body, rotation)) {
        *position = entity->transform.position;
        *rotation = entity->transform.rotation;
    }
    return true;
}
