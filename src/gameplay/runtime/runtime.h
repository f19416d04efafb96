// A runtime from the inside.
#ifndef JOY_GAMEPLAY_RUNTIME_RUNTIME_H
#define JOY_GAMEPLAY_RUNTIME_RUNTIME_H

#include "core/state_table.h"
#include "environment/environment.h"
#include "gameplay/entities/world.h"
#include "joysim/random.h"
#include "joysim/runtime.h"

struct JoyRuntime {
    JoyEntityWorld entities; // first, so that either address gives the other
    JoyEnvironment environment;
    JoyRandom random;
};

// Takes `physics` whatever the result. NULL if memory ran out.
JoyRuntime *joy_allocate_runtime(JoyWorld *physics, bool is_level);

// Applies the options that concern entities, and runs their `set_up`.
JoyStatus joy_set_up_runtime(JoyRuntime *runtime, const JoyRuntimeOptions *options);

// Hands over a runtime that was made, or else copies its error and destroys it.
JoyStatus joy_deliver_runtime(JoyRuntime *made, JoyStatus status, JoyRuntime **runtime,
                              JoyError *error);

// joy_runtime_tick, with hooks outside its own. Both are given.
JoyStatus joy_tick_runtime_within(JoyRuntime *runtime, uint32_t count, const JoyTickHooks *outer);

// Of all but the physics world, as it is now.
JoyStatus joy_hash_entities(JoyRuntime *runtime, uint64_t *hash);

// A save without the physics world, and a whole one from that and the world's own. The first
// gives JOY_CONFLICT for a component that no load could make again.
JoyStatus joy_save_entities(JoyRuntime *runtime, JoyBytes *saved);
JoyStatus joy_join_runtime_save(const uint8_t *entities, size_t size, JoyBytes physics,
                                JoyBytes *saved, JoyError *error);

// The entries of a runtime's state table.
typedef enum RuntimeEntry {
    ENTRY_LEDGER,
    ENTRY_RECORDS,
    ENTRY_HOLDINGS,
    ENTRY_CONTROLLERS,
    ENTRY_REQUESTS,
    ENTRY_SYSTEM_STATES,
    ENTRY_ENVIRONMENT,
    ENTRY_RANDOM,
    ENTRY_COUNT,
} RuntimeEntry;

// Gives each entry's records: at a checkpoint of this runtime, or as they are captured now.
JoyStatus joy_view_runtime(JoyRuntime *runtime, const JoyCheckpoint *at,
                           JoyRecords view[ENTRY_COUNT]);

// Remakes and restores the instances of a state that has been put in place.
JoyStatus joy_revive_runtime(JoyRuntime *runtime);

#endif
