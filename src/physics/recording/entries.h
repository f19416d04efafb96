// The entries of a recording that are not commands. docs/save-format.md gives their bytes.
#ifndef JOY_PHYSICS_RECORDING_ENTRIES_H
#define JOY_PHYSICS_RECORDING_ENTRIES_H

#include "physics/world.h"

extern const JoyArchiveKind JOY_RECORDING;

// A StateEntry and then a save: the start of the recording, or a restore.
#define STATE_TAG "STAT"
// The digest after a fixed step. In a detailed recording every awake body's motion follows.
#define STEP_TAG "STEP"
// The world's full hash at this point.
#define HASH_TAG "HASH"

static inline bool is_result_entry(const JoySection *entry) {
    return joy_section_is(entry, STEP_TAG) || joy_section_is(entry, HASH_TAG);
}

typedef struct StateEntry {
    double tick;
    uint64_t hash;
    // How many entries led up to this state, if its checkpoint was taken during this recording;
    // otherwise 0.
    uint32_t entries_before;
    uint32_t unused;
} StateEntry;

// A hash of the awake bodies' poses and velocities. It is cheap enough for every step, and any
// difference that matters reaches it within one more.
uint64_t joy_step_digest(const JoyWorld *world);

// Checks the length of an entry with one of these tags, and reads its front part.
JoyStatus joy_read_state_entry(const JoySection *entry, StateEntry *state, JoyError *error);
JoyStatus joy_read_hash_entry(const JoySection *entry, uint64_t *hash, JoyError *error);

// Loads the save in a state entry of a valid length.
JoyStatus joy_load_state_entry(const JoySection *entry, JoyWorld **world, JoyError *error);

#endif
