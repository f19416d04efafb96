// Making a runtime, and how time passes in it.
#include "gameplay/runtime/runtime.h"

#include <float.h>
#include <string.h>

#include "core/json/fields.h"
#include "gameplay/components/components.h"
#include "gameplay/documents/level.h"
#include "gameplay/entities/bodies.h"
#include "gameplay/entities/description.h"
#include "gameplay/entities/lifecycle.h"
#include "gameplay/entities/parts.h"
#include "gameplay/entities/store.h"
#include "gameplay/entities/structures.h"
#include "physics/world.h"

// After a long pause a level's behaviours are told of no more time than this.
#define LONGEST_UPDATE 0.1f

JoyRuntimeOptions joy_runtime_defaults(void) {
    return (JoyRuntimeOptions){.physics = joy_world_defaults()};
}

static JoyBody find_body(void *world, const char *id) {
    return joy_body_at(world, joy_slot_with_id(world, id));
}

static bool make_joints(JoyEntityWorld *world, uint32_t slot, const cJSON *components) {
    JoyTransform transform = joy_transform_at(world, slot);
    return joy_create_entity_joints(world->physics, components, &transform,
                                    joy_body_at(world, slot), (JoyBodyFinder){find_body, world},
                                    &world->error);
}

static JoyStatus build_entity(JoyEntityWorld *world, uint32_t slot, const cJSON *components,
                              bool with_joints) {
    const cJSON *climate = json_member(components, "environment");
    JoyEnvironmentOptions options;
    JoyTransform transform = joy_transform_at(world, slot);
    JoyBody body = {0};
    if (!joy_map_reserve(&world->slots_by_body, world->slots_by_body.count + 1)) {
        return joy_fail_out_of_memory(&world->error);
    }
    if ((climate && !joy_read_environment_component(climate, &options, &world->error)) ||
        !joy_create_entity_body(world->physics, components, &transform, &body, &world->error)) {
        return world->error.status;
    }
    if (body.id != 0.0) {
        joy_link_body(world, slot, handle_read(world->physics->identity, body.id));
    }
    if (joy_build_structure(world, slot, json_member(components, "destructible")) != JOY_OK ||
        (with_joints && !make_joints(world, slot, components))) {
        return world->error.status;
    }
    if (climate) {
        JoyEnvironment *environment = &joy_runtime_of(world)->environment;
        uint32_t identity = environment->identity;
        joy_environment_start(environment, &options);
        environment->identity = identity;
    }
    return JOY_OK;
}

JoyRuntime *joy_allocate_runtime(JoyWorld *physics, bool is_level) {
    JoyRuntime *runtime = joy_allocate_zeroed(1, sizeof *runtime);
    if (!runtime) {
        joy_world_destroy(physics);
        return NULL;
    }
    runtime->entities.physics = physics;
    if (!joy_start_entity_world(&runtime->entities)) {
        joy_runtime_destroy(runtime);
        return NULL;
    }
    if (is_level) {
        runtime->entities.build = build_entity;
        joy_watch_bodies(&runtime->entities);
    }
    JoyEnvironmentOptions options = joy_environment_defaults();
    joy_environment_start(&runtime->environment, &options);
    return runtime;
}

JoyStatus joy_set_up_runtime(JoyRuntime *runtime, const JoyRuntimeOptions *options) {
    JoyEntityWorld *world = &runtime->entities;
    world->accepts_unknown_types = options->accept_unknown_entity_types;
    for (uint32_t i = 0; i < options->entity_type_count; i++) {
        if (joy_entity_world_register_type(world, options->entity_types[i], NULL, NULL) != JOY_OK) {
            return *world->error.path ? joy_fail(&world->error, world->error.status, "entityTypes",
                                                 "has a fault: %s", world->error.message)
                                      : world->error.status;
        }
    }
    if (!options->set_up) {
        return JOY_OK;
    }
    JoyHookCall call;
    HostCall host;
    joy_enter_host(world, &host, &call);
    joy_set_access(world, ACCESS_SETTING_UP);
    JoyStatus status = options->set_up(runtime, options->context, call.error);
    joy_set_access(world, ACCESS_OPEN);
    return joy_leave_host(world, &host, status);
}

JoyStatus joy_deliver_runtime(JoyRuntime *made, JoyStatus status, JoyRuntime **runtime,
                              JoyError *error) {
    if (status == JOY_OK) {
        *runtime = made;
    } else {
        JoyError cause = made->entities.error;
        joy_runtime_destroy(made);
        *error = cause;
    }
    return status;
}

static JoyStatus blame(JoyError *error, const JoyLevel *level, uint32_t index) {
    if (error->status != JOY_OUT_OF_MEMORY) {
        joy_error_inside_element(error, "entities", index, level->entities.items[index].id);
    }
    return error->status;
}

static JoyStatus check_no_templates(const JoyLevel *level, JoyError *error) {
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const char *path = level->entities.items[i].template_path;
        if (path) {
            joy_fail(error, JOY_INVALID_DOCUMENT, "template",
                     "must be resolved before the level runs, got %s", joy_json_quote(path).text);
            return blame(error, level, i);
        }
    }
    return JOY_OK;
}

// From its records as its hooks have left them. Most are ruled out without being parsed.
static bool join_entity(JoyEntityWorld *world, JoyEntity entity) {
    uint32_t slot = joy_listed_slot(world, entity);
    if (slot == NO_INDEX ||
        !strstr(joy_entity_text(world, entity, JOY_ENTITY_COMPONENTS), "\"joint\":")) {
        return true;
    }
    cJSON *records;
    bool is_joined =
        joy_parse_records(world, slot, &records) == JOY_OK && make_joints(world, slot, records);
    cJSON_Delete(records);
    if (!is_joined) {
        joy_take_back_entity(world, entity);
    }
    return is_joined;
}

static JoyStatus spawn_level(JoyEntityWorld *world, const JoyLevel *level) {
    uint32_t count = level->entities.count;
    JoyEntity *spawned = joy_allocate_zeroed(count + 1, sizeof *spawned);
    JoyStatus status =
        spawned ? check_no_templates(level, &world->error) : joy_fail_out_of_memory(&world->error);
    for (uint32_t i = 0; spawned && i < count && status == JOY_OK; i++) {
        if (joy_spawn_entity(world, &level->entities.items[i], false, &spawned[i]) != JOY_OK) {
            status = blame(&world->error, level, i);
        }
    }
    for (uint32_t i = 0; spawned && i < count && status == JOY_OK; i++) {
        if (!join_entity(world, spawned[i])) {
            status = blame(&world->error, level, i);
        }
    }
    joy_free(spawned);
    return status;
}

// Without a level it is one whose bodies the game makes.
static JoyStatus create(const JoyLevel *level, const JoyRuntimeOptions *options,
                        JoyRuntime **runtime, JoyError *error) {
    JoyWorld *physics = NULL;
    if (joy_world_create(&options->physics, &physics, error) != JOY_OK) {
        joy_error_inside(error, "physics");
        return error->status;
    }
    JoyRuntime *made = joy_allocate_runtime(physics, level);
    if (!made) {
        return joy_fail_out_of_memory(error);
    }
    made->random.state = options->seed;
    JoyStatus status = joy_set_up_runtime(made, options);
    if (status == JOY_OK && level) {
        status = spawn_level(&made->entities, level);
    }
    return joy_deliver_runtime(made, status, runtime, error);
}

JoyStatus joy_runtime_create(const JoyLevel *level, const JoyRuntimeOptions *options,
                             JoyRuntime **runtime, JoyError *error) {
    return level ? create(level, options, runtime, error)
                 : joy_fail(error, JOY_INVALID_ARGUMENT, "level", "must be given");
}

JoyStatus joy_runtime_create_world(const JoyRuntimeOptions *options, JoyRuntime **runtime,
                                   JoyError *error) {
    return create(NULL, options, runtime, error);
}

JoyStatus joy_runtime_destroy(JoyRuntime *runtime) {
    if (!runtime) {
        return JOY_OK;
    }
    JoyEntityWorld *world = &runtime->entities;
    if (world->physics->is_stepping) {
        return joy_refuse_while_busy(world);
    }
    joy_finish_entity_world(world);
    joy_world_destroy(world->physics);
    joy_free(runtime);
    return JOY_OK;
}

const JoyError *joy_runtime_error(const JoyRuntime *runtime) { return &runtime->entities.error; }

JoyEntityWorld *joy_runtime_entities(JoyRuntime *runtime) { return &runtime->entities; }

JoyWorld *joy_runtime_physics(JoyRuntime *runtime) { return runtime->entities.physics; }

JoyEnvironment *joy_runtime_environment(JoyRuntime *runtime) { return &runtime->environment; }

JoyRandom *joy_runtime_random(JoyRuntime *runtime) { return &runtime->random; }

JoyRuntime *joy_runtime_of(JoyEntityWorld *world) {
    return world->physics ? (JoyRuntime *)world : NULL;
}

static JoyStatus check_can_step(JoyEntityWorld *world) {
    return world->physics->is_stepping ? joy_refuse_while_busy(world)
                                       : joy_check_entities_whole(world);
}

typedef struct Stepping {
    JoyRuntime *runtime;
    JoyStatus status;          // of the last update
    const JoyTickHooks *outer; // or NULL
} Stepping;

static bool update_entities(void *context, double tick) {
    Stepping *stepping = context;
    if (stepping->outer && !stepping->outer->before_tick(stepping->outer->context, tick)) {
        return false;
    }
    JoyEntityWorld *world = &stepping->runtime->entities;
    stepping->status = joy_entity_world_update(world, world->physics->settings.fixed_step);
    return stepping->status == JOY_OK;
}

// A clock that would overflow stays where it is.
static bool follow_physics(void *context, double tick) {
    const JoyTickHooks *outer = ((Stepping *)context)->outer;
    JoyRuntime *runtime = ((Stepping *)context)->runtime;
    joy_environment_step(&runtime->environment, runtime->entities.physics->settings.fixed_step);
    if (runtime->entities.build) {
        joy_copy_poses(&runtime->entities, true);
    }
    return !outer || outer->after_tick(outer->context, tick);
}

JoyStatus joy_runtime_step(JoyRuntime *runtime, float elapsed_seconds, uint32_t *steps_run) {
    JoyEntityWorld *world = &runtime->entities;
    uint32_t steps = 0;
    JoyStatus status = check_can_step(world);
    if (status == JOY_OK &&
        !joy_check_range(&world->error, "elapsedSeconds", elapsed_seconds, 0.0f, FLT_MAX)) {
        status = JOY_INVALID_ARGUMENT;
    }
    if (status == JOY_OK && world->build) {
        status = joy_entity_world_update(world, elapsed_seconds < LONGEST_UPDATE ? elapsed_seconds
                                                                                 : LONGEST_UPDATE);
    }
    if (status == JOY_OK) {
        JoyTickHooks hooks = {NULL, follow_physics, &(Stepping){runtime}};
        status = joy_as_physics_did(
            world, joy_world_step(world->physics, elapsed_seconds, &hooks, &steps));
    }
    if (status == JOY_OK && !world->build) {
        status = joy_entity_world_update(world, elapsed_seconds);
    } else if (status == JOY_OK && steps == 0) {
        joy_copy_poses(world, false);
    }
    if (steps_run) {
        *steps_run = steps;
    }
    return status;
}

JoyStatus joy_runtime_tick(JoyRuntime *runtime, uint32_t count) {
    return joy_tick_runtime_within(runtime, count, NULL);
}

JoyStatus joy_tick_runtime_within(JoyRuntime *runtime, uint32_t count, const JoyTickHooks *outer) {
    JoyEntityWorld *world = &runtime->entities;
    Stepping stepping = {runtime, check_can_step(world), outer};
    JoyTickHooks hooks = {update_entities, follow_physics, &stepping};
    if (stepping.status == JOY_OK &&
        joy_as_physics_did(world, joy_world_tick_with_hooks(world->physics, count, &hooks)) !=
            JOY_OK) {
        return world->error.status;
    }
    return stepping.status;
}

JoyBody joy_runtime_body(const JoyRuntime *runtime, const char *entity_id) {
    const JoyEntityWorld *world = &runtime->entities;
    uint32_t slot = joy_slot_with_id(world, entity_id);
    for (const Leaver *leaver = world->leavers; leaver && entity_id && slot == NO_INDEX;
         leaver = leaver->outer) {
        slot = strcmp(id_at(world, leaver->slot), entity_id) == 0 ? leaver->slot : NO_INDEX;
    }
    return joy_body_at(world, slot);
}

JoyStructure *joy_runtime_structure(const JoyRuntime *runtime, const char *entity_id) {
    return joy_structure_of_id(&runtime->entities, entity_id);
}

const char *joy_runtime_entity_of(const JoyRuntime *runtime, JoyBody body) {
    const JoyEntityWorld *world = &runtime->entities;
    uint32_t slot = body_of(world->physics, body) ? joy_owner_of_body(world, body) : NO_INDEX;
    slot = slot == NO_INDEX ? joy_owner_of_chunk(world, body) : slot;
    return slot == NO_INDEX || record_at(world, slot)->phase == PHASE_DEPARTED ? NULL
                                                                               : id_at(world, slot);
}
