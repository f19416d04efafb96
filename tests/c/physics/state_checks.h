// Calls that must succeed, for the tests of checkpoints, saves and recordings.
#ifndef JOY_TEST_STATE_CHECKS_H
#define JOY_TEST_STATE_CHECKS_H

#include "core/memory.h"
#include "damage.h"
#include "random_calls.h"
#include "test.h"

#define CHECK_MENTIONS(text, part)                                                                 \
    (strstr(text, part) ? (void)0 : test_fail(__FILE__, __LINE__, "no '%s' in: %s", part, text))

static inline uint64_t hash_at(JoyWorld *world, const JoyCheckpoint *at) {
    uint64_t hash = 0;
    CHECK(joy_world_hash(world, at, &hash) == JOY_OK);
    return hash;
}

static inline JoyBytes save_at(JoyWorld *world, const JoyCheckpoint *at) {
    JoyBytes saved = {0};
    CHECK(joy_world_save(world, at, &saved) == JOY_OK);
    return saved;
}

static inline JoyWorld *must_load(JoyBytes saved) {
    JoyWorld *world = NULL;
    JoyError error = {0};
    joy_world_load(saved.data, saved.size, &world, &error);
    CHECK_TEXT(error.message, "");
    return world;
}

static inline JoyWorld *loaded_copy(JoyWorld *world) {
    JoyBytes saved = save_at(world, NULL);
    JoyWorld *copy = must_load(saved);
    joy_bytes_free(&saved);
    return copy;
}

static inline JoyBytes must_stop_recording(JoyWorld *world) {
    JoyBytes recording = {0};
    CHECK(joy_world_stop_recording(world, &recording) == JOY_OK);
    return recording;
}

static inline JoyBytes copy_of_bytes(JoyBytes bytes) {
    return (JoyBytes){memcpy(joy_allocate(bytes.size), bytes.data, bytes.size), bytes.size};
}

// Frees `fresh`.
static inline bool matches_bytes(JoyBytes kept, JoyBytes fresh) {
    bool same = kept.size == fresh.size && memcmp(kept.data, fresh.data, kept.size) == 0;
    joy_bytes_free(&fresh);
    return same;
}

#endif
