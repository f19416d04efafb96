// Exact state: hashes, checkpoints for rollback, and saves for disk and network.
#ifndef JOYSIM_STATE_H
#define JOYSIM_STATE_H

#include "joysim/checkpoint.h"
#include "joysim/world.h"

// A hash of all that decides the future: now, or at a checkpoint of this world if `at` is not NULL.
JoyStatus joy_world_hash(JoyWorld *world, const JoyCheckpoint *at, uint64_t *hash);

// Makes a checkpoint if `*checkpoint` is NULL. Otherwise overwrites that one, reusing its memory.
JoyStatus joy_world_checkpoint(JoyWorld *world, JoyCheckpoint **checkpoint);

// Takes the world back to one of its own checkpoints. Handles are as they were, and the same calls
// then give the same handles. The accumulator is left alone. A runtime's world gives JOY_CONFLICT
// if an entity has gained or lost a body since.
JoyStatus joy_world_restore(JoyWorld *world, const JoyCheckpoint *checkpoint);

// Portable, versioned and self-contained bytes of the world now, or at a checkpoint.
JoyStatus joy_world_save(JoyWorld *world, const JoyCheckpoint *at, JoyBytes *saved);

// A new world with the save's slots, keys and every order. Bytes that are not a whole, valid save
// give JOY_INVALID_SAVE.
JoyStatus joy_world_load(const uint8_t *saved, size_t size, JoyWorld **world, JoyError *error);

#endif
