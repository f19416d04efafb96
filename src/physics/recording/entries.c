#include "physics/recording/entries.h"

#include "core/hash.h"

const JoyArchiveKind JOY_RECORDING = {"RECD", "recording"};

uint64_t joy_step_digest(const JoyWorld *world) {
    return joy_hash_bytes(world->motions.items, world->motions.count * sizeof(Motion));
}

JoyStatus joy_read_state_entry(const JoySection *entry, StateEntry *state, JoyError *error) {
    if (entry->size >= sizeof *state) {
        memcpy(state, entry->data, sizeof *state);
        if (state->tick >= 0.0 && state->tick < 0x1p52) {
            return JOY_OK;
        }
    }
    return joy_fail_damaged(error, "a state has no valid heading");
}

JoyStatus joy_read_hash_entry(const JoySection *entry, uint64_t *hash, JoyError *error) {
    uint32_t detail = joy_layout_stored_size(&JOY_MOTION_LAYOUT);
    if (entry->size < sizeof *hash || (entry->size - sizeof *hash) % detail != 0) {
        return joy_fail_damaged(error, "a %s entry has the wrong length", entry->tag);
    }
    memcpy(hash, entry->data, sizeof *hash);
    return JOY_OK;
}

JoyStatus joy_load_state_entry(const JoySection *entry, JoyWorld **world, JoyError *error) {
    return joy_world_load(entry->data + sizeof(StateEntry), entry->size - sizeof(StateEntry), world,
                          error);
}
