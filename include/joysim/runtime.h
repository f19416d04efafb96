// Entities and physics together, with an environment and a random stream: a running level, or a
// world whose bodies the game makes itself.
#ifndef JOYSIM_RUNTIME_H
#define JOYSIM_RUNTIME_H

#include "joysim/entity.h"
#include "joysim/environment.h"
#include "joysim/level.h"
#include "joysim/random.h"
#include "joysim/structure.h"

typedef struct JoyRuntime JoyRuntime;

typedef struct JoyRuntimeOptions {
    JoyWorldOptions physics;
    // Plain entity types to accept beside "entity", "character" and "player-character".
    const char *const *entity_types;
    uint32_t entity_type_count;
    bool accept_unknown_entity_types; // as plain ones
    uint32_t seed;                    // of the random stream; default 0
    // Runs once the physics world exists and before any entity does, to register types and
    // components and to add systems. Other changes to entities give JOY_BUSY. May be NULL. If the
    // runtime cannot be made after all, it is destroyed with every `drop` run.
    JoyStatus (*set_up)(JoyRuntime *runtime, void *context, JoyError *error);
    void *context;
} JoyRuntimeOptions;

JoyRuntimeOptions joy_runtime_defaults(void);

// A level runtime. It spawns the level's entities in order, and keeps no reference to `level`. Each
// entity, spawned now or later, gets the body that its components describe after its on_start.
// Joints are made once all of the level's bodies exist.
JoyStatus joy_runtime_create(const JoyLevel *level, const JoyRuntimeOptions *options,
                             JoyRuntime **runtime, JoyError *error);

// An empty runtime that neither makes bodies nor copies their poses: see joy_entity_set_body.
JoyStatus joy_runtime_create_world(const JoyRuntimeOptions *options, JoyRuntime **runtime,
                                   JoyError *error);

// Removes systems and entities, then frees the rest. JOY_BUSY from a hook. NULL is accepted.
JoyStatus joy_runtime_destroy(JoyRuntime *runtime);

// Why the last failed call on this runtime or its entity world failed.
const JoyError *joy_runtime_error(const JoyRuntime *runtime);

// The runtime owns these four, which keep their addresses. The environment advances with each fixed
// step, and takes its options from an entity that is spawned with an `environment` component.
JoyEntityWorld *joy_runtime_entities(JoyRuntime *runtime);
JoyWorld *joy_runtime_physics(JoyRuntime *runtime);
JoyEnvironment *joy_runtime_environment(JoyRuntime *runtime);
JoyRandom *joy_runtime_random(JoyRuntime *runtime);

JoyRuntime *joy_runtime_of(JoyEntityWorld *world); // NULL for a world of entities alone

// A level runtime updates its entities by at most 0.1 s, steps physics, and copies the bodies'
// poses to their entities. One from joy_runtime_create_world steps physics, then updates its
// entities by the whole time. `steps_run` may be NULL.
JoyStatus joy_runtime_step(JoyRuntime *runtime, float elapsed_seconds, uint32_t *steps_run);

// Updates the entities and then physics, `count` times by one fixed step, whatever the frame rate.
JoyStatus joy_runtime_tick(JoyRuntime *runtime, uint32_t count);

// The entity's live body or chassis, or 0. An entity's on_end hooks still find it.
JoyBody joy_runtime_body(const JoyRuntime *runtime, const char *entity_id);

// What the entity's `destructible` component made, or NULL. The reference is the world's.
JoyStructure *joy_runtime_structure(const JoyRuntime *runtime, const char *entity_id);

// The id of the entity that a live body, chunk or piece of debris belongs to, or NULL.
const char *joy_runtime_entity_of(const JoyRuntime *runtime, JoyBody body);

// As in state.h, over physics, entities, controllers, intents, requests, the environment, the
// random stream and whatever `save` hooks write. Those hooks run whenever the live state is hashed,
// checkpointed or saved, and must change nothing.
JoyStatus joy_runtime_hash(JoyRuntime *runtime, const JoyCheckpoint *at, uint64_t *hash);
JoyStatus joy_runtime_checkpoint(JoyRuntime *runtime, JoyCheckpoint **checkpoint);
JoyStatus joy_runtime_save(JoyRuntime *runtime, const JoyCheckpoint *at, JoyBytes *saved);

// No on_start or on_end runs. Instances made since the checkpoint are dropped, those dropped since
// are made again by their factories, and then every `restore` runs. Meanwhile edits and requests
// are ignored, and other changes to entities or physics give JOY_BUSY. Systems are neither added
// nor removed.
//
// JOY_CONFLICT, with nothing changed, if a component must be made again and its type has no
// factory. If a factory or a `restore` fails or memory runs out midway, the runtime answers
// JOY_POISONED until it is restored or destroyed.
JoyStatus joy_runtime_restore(JoyRuntime *runtime, const JoyCheckpoint *checkpoint);

// A new runtime from a save, whose instances are made and restored as above. `physics` and `seed`
// of the options are not used. Saved states of systems go, in order, to the systems with a `save`
// hook that are added in `set_up` or later.
JoyStatus joy_runtime_load(const uint8_t *saved, size_t size, const JoyRuntimeOptions *options,
                           JoyRuntime **runtime, JoyError *error);

#endif
