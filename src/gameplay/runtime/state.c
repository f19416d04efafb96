// Which of a runtime's members are state, and the calls that hash, copy and restore them.
#include "core/hash.h"
#include "gameplay/entities/capture.h"
#include "gameplay/entities/revive.h"
#include "gameplay/entities/store.h"
#include "gameplay/runtime/runtime.h"
#include "physics/world.h"

// The table serves checkpoints alone, since slots and pointers belong in no hash or save.
static const JoyStateEntry ENTRIES[ENTRY_COUNT] = {
    [ENTRY_LEDGER] = {KIND_COPIED, STATE_RECORD(JoyRuntime, entities.ledger)},
    [ENTRY_RECORDS] = {KIND_COPIED, STATE_PAGED(JoyRuntime, entities.records),
                       .leave = joy_leave_entity, .enter = joy_enter_entity},
    [ENTRY_HOLDINGS] = {KIND_COPIED, STATE_PAGED(JoyRuntime, entities.holdings),
                        .leave = joy_leave_holding, .enter = joy_enter_holding},
    [ENTRY_CONTROLLERS] = {KIND_COPIED, STATE_ARRAY(JoyRuntime, entities.controllers)},
    [ENTRY_REQUESTS] = {KIND_COPIED, STATE_ARRAY(JoyRuntime, entities.requests.bytes)},
    [ENTRY_SYSTEM_STATES] = {KIND_COPIED, STATE_ARRAY(JoyRuntime, entities.system_states.bytes)},
    [ENTRY_ENVIRONMENT] = {KIND_COPIED, STATE_RECORD(JoyRuntime, environment.state)},
    [ENTRY_RANDOM] = {KIND_COPIED, STATE_RECORD(JoyRuntime, random)},
};

static const JoyStateTable TABLE = {ENTRIES, ENTRY_COUNT, .inner_table = &JOY_WORLD_STATE,
                                    .inner_offset = offsetof(JoyRuntime, entities.physics)};

static uint32_t identity_of(const JoyRuntime *runtime) {
    return ~runtime->entities.physics->identity;
}

static JoyStatus capture(JoyEntityWorld *world) {
    JoyStatus status = joy_check_entities_idle(world);
    return status == JOY_OK ? joy_capture_entities(world) : status;
}

static JoyStatus check_checkpoint(JoyRuntime *runtime, const JoyCheckpoint *checkpoint) {
    JoyEntityWorld *world = &runtime->entities;
    if (world->depth > 0) {
        return joy_refuse_while_busy(world);
    }
    return joy_check_checkpoint(&world->error, checkpoint, identity_of(runtime))
               ? JOY_OK
               : JOY_INVALID_ARGUMENT;
}

JoyStatus joy_view_runtime(JoyRuntime *runtime, const JoyCheckpoint *at,
                           JoyRecords view[ENTRY_COUNT]) {
    JoyStatus status = at ? check_checkpoint(runtime, at) : capture(&runtime->entities);
    for (uint32_t entry = 0; entry < ENTRY_COUNT && status == JOY_OK; entry++) {
        view[entry] = joy_state_records(&TABLE, entry, runtime, at);
    }
    return status;
}

static uint64_t add_bytes(uint64_t hash, const void *data, size_t size) {
    return hash_combine(hash, size > 0 ? joy_hash_bytes(data, size) : 0);
}

static JoyStatus hash_state(JoyRuntime *runtime, const JoyCheckpoint *at, bool with_physics,
                            uint64_t *hash) {
    JoyRecords view[ENTRY_COUNT];
    JoyStatus status = joy_view_runtime(runtime, at, view);
    if (status != JOY_OK) {
        return status;
    }
    uint64_t sum = with_physics ? joy_state_hash(&JOY_WORLD_STATE, runtime->entities.physics,
                                                 joy_inner_checkpoint(at))
                                : 0;
    sum = hash_combine(sum, ((const Ledger *)view[ENTRY_LEDGER].flat)->hash_sum);
    sum = add_bytes(sum, view[ENTRY_ENVIRONMENT].flat, sizeof(JoyEnvironmentState));
    sum = add_bytes(sum, view[ENTRY_RANDOM].flat, sizeof(JoyRandom));
    sum = add_bytes(sum, view[ENTRY_REQUESTS].flat, view[ENTRY_REQUESTS].count);
    const uint32_t *controllers = (const uint32_t *)view[ENTRY_CONTROLLERS].flat;
    for (uint32_t i = 0; i < view[ENTRY_CONTROLLERS].count; i++) {
        sum = hash_combine(sum, controllers[i] == RELEASED_CONTROLLER);
    }
    Reader states = {view[ENTRY_SYSTEM_STATES].flat, view[ENTRY_SYSTEM_STATES].count};
    while (states.size > 0) {
        joy_take_number(&states);
        Reader state = joy_take_piece(&states);
        sum = add_bytes(hash_combine(sum, ENTRY_SYSTEM_STATES), state.data, state.size);
    }
    *hash = sum;
    return JOY_OK;
}

JoyStatus joy_runtime_hash(JoyRuntime *runtime, const JoyCheckpoint *at, uint64_t *hash) {
    return hash_state(runtime, at, true, hash);
}

JoyStatus joy_hash_entities(JoyRuntime *runtime, uint64_t *hash) {
    return hash_state(runtime, NULL, false, hash);
}

JoyStatus joy_runtime_checkpoint(JoyRuntime *runtime, JoyCheckpoint **checkpoint) {
    JoyStatus status = capture(&runtime->entities);
    return status == JOY_OK ? joy_state_checkpoint(&TABLE, runtime, identity_of(runtime),
                                                   checkpoint, &runtime->entities.error)
                            : status;
}

// Every other part came from a factory, and registries never shrink.
static JoyStatus check_revivable(JoyRuntime *runtime, const JoyCheckpoint *checkpoint) {
    JoyEntityWorld *world = &runtime->entities;
    JoyRecords holdings = joy_state_records(&TABLE, ENTRY_HOLDINGS, runtime, checkpoint);
    JoyStatus status = JOY_OK;
    for (uint32_t slot = 0;
         world->has_unregistered_parts && slot < holdings.count && status == JOY_OK; slot++) {
        status =
            joy_check_revivable(world, slot, frozen_record(holdings.frozen, slot, sizeof(Holding)));
    }
    return status;
}

// A factory may draw numbers or set the clock, but the state has the outcome of that already.
JoyStatus joy_revive_runtime(JoyRuntime *runtime) {
    JoyRandom random = runtime->random;
    JoyEnvironmentState environment = runtime->environment.state;
    runtime->entities.is_poisoned = false;
    JoyStatus status = joy_revive_entities(&runtime->entities);
    runtime->entities.is_poisoned = status != JOY_OK;
    runtime->random = random;
    runtime->environment.state = environment;
    return status;
}

JoyStatus joy_runtime_restore(JoyRuntime *runtime, const JoyCheckpoint *checkpoint) {
    JoyEntityWorld *world = &runtime->entities;
    if (check_checkpoint(runtime, checkpoint) != JOY_OK ||
        check_revivable(runtime, checkpoint) != JOY_OK ||
        joy_as_physics_did(
            world, joy_rewind_world(world->physics, joy_inner_checkpoint(checkpoint))) != JOY_OK) {
        return world->error.status;
    }
    joy_begin_rewind(world);
    joy_state_restore(&TABLE, runtime, checkpoint);
    joy_end_rewind(world);
    JoyStatus status = joy_revive_runtime(runtime);
    if (status == JOY_OK) {
        joy_clear_marks(world, MARK_CHANGED);
    }
    return status;
}
