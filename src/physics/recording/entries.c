#include "physics/recording/entries.h"

#include "core/hash.h"

const JoyArchiveKind JOY_RECORDING = {"RECD", "recording"};

uint64_t joy_step_digest(const JoyWorld *world) {
    uint64_t digest = 0;
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        uint64_t words[offsetof(Motion, force) / sizeof(uint64_t)];
        memcpy(words, &world->motions.items[world->motion_order.items[rank]], sizeof words);
        uint64_t hash = 0;
        for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
            hash = hash_combine(hash, words[i]);
        }
        digest = hash_combine(digest, hash);
    }
    return digest;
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
