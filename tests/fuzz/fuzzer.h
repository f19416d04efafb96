// What the fuzzers share. A fault ends the process, which makes libFuzzer keep the input.
#ifndef JOY_FUZZ_FUZZER_H
#define JOY_FUZZ_FUZZER_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "physics/damage.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static inline void require(bool condition, const char *fault) {
    if (!condition) {
        fprintf(stderr, "fault: %s\n", fault);
        abort();
    }
}

// With its length and checksums made right, so that the input reaches the validators.
static inline JoyBytes sealed_copy(const uint8_t *data, size_t size) {
    JoyBytes copy = {memcpy(joy_allocate(size), data, size), size};
    reseal(copy);
    return copy;
}

// Most of libFuzzer's own changes shift the bytes, which the first length refuses. So three times
// in four it is given one short stretch, and the rest stays in place.
static inline size_t mutate_stored(uint8_t *data, size_t size, size_t most, unsigned seed) {
    enum { STRETCH = 8 };
    if (seed % 4 == 0 || size < STRETCH) {
        return LLVMFuzzerMutate(data, size, most);
    }
    LLVMFuzzerMutate(data + seed / 4 % (size - STRETCH + 1), STRETCH, STRETCH);
    return size;
}

static inline void require_reason(JoyStatus status, const JoyError *error) {
    require(status == JOY_OK || (status == JOY_INVALID_SAVE && *error->message), error->message);
}

// Destroys the world, which may be NULL.
static inline void require_sound(JoyWorld *world) {
    JoyError error;
    const char *fault = world ? usage_fault(world, &error) : NULL;
    require(!fault, fault);
    joy_world_destroy(world);
}

#endif
