// Level documents (.joylevel), and the runtime that turns one into bodies and vehicles.
#ifndef JOYSIM_LEVEL_H
#define JOYSIM_LEVEL_H

#include "joysim/body.h"

// A level that has passed validation. It never changes.
typedef struct JoyLevel JoyLevel;

// Reads UTF-8 JSON. A fault gives JOY_INVALID_DOCUMENT with its path, or its line and column; more
// than 64 MiB or 128 levels of nesting gives JOY_LIMIT_EXCEEDED.
JoyStatus joy_level_parse(const char *text, size_t size, JoyLevel **level, JoyError *error);

// The level as JSON with every default filled in.
JoyStatus joy_level_serialize(const JoyLevel *level, JoyBytes *text, JoyError *error);

void joy_level_destroy(JoyLevel *level); // NULL is accepted

typedef struct JoyRuntime JoyRuntime;

typedef struct JoyRuntimeOptions {
    JoyWorldOptions physics;
    // Entity types to accept beside "entity", "character" and "player-character".
    const char *const *entity_types;
    uint32_t entity_type_count;
    bool accept_unknown_entity_types;
} JoyRuntimeOptions;

JoyRuntimeOptions joy_runtime_defaults(void);

// Makes a body or vehicle for each entity with a `physics` component, in order. The runtime keeps
// no reference to `level`.
JoyStatus joy_runtime_create(const JoyLevel *level, const JoyRuntimeOptions *options,
                             JoyRuntime **runtime, JoyError *error);

// Frees the runtime and its world. JOY_BUSY from inside a hook of that world. NULL is accepted.
JoyStatus joy_runtime_destroy(JoyRuntime *runtime);

// Why the last failed call on this runtime failed.
const JoyError *joy_runtime_error(const JoyRuntime *runtime);

// The runtime's world, which it owns.
JoyWorld *joy_runtime_physics(JoyRuntime *runtime);

// As joy_world_step and joy_world_tick.
JoyStatus joy_runtime_step(JoyRuntime *runtime, float elapsed_seconds, uint32_t *steps_run);
JoyStatus joy_runtime_tick(JoyRuntime *runtime, uint32_t count);

// Entities are numbered in the level's order.
uint32_t joy_runtime_entity_count(const JoyRuntime *runtime);
const char *joy_runtime_entity_id(const JoyRuntime *runtime, uint32_t entity); // NULL past the end

// The entity's live body or chassis, or 0.
JoyBody joy_runtime_body(const JoyRuntime *runtime, const char *entity_id);

// The id of the entity that a live body belongs to, or NULL.
const char *joy_runtime_entity_of(const JoyRuntime *runtime, JoyBody body);

// Where an entity is: its body's position and Euler rotation, or else the level's.
bool joy_runtime_entity_placement(const JoyRuntime *runtime, const char *entity_id,
                                  JoyVec3 *position, JoyVec3 *rotation);

#endif
