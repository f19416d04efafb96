// Generational handles that fit a JavaScript number: 12 bits of stamp, 19 of generation, 22 of
// slot. The stamp tells owners apart. It is never stored, hashed or saved.
#ifndef JOY_CORE_HANDLE_H
#define JOY_CORE_HANDLE_H

#include "joysim/base.h"

enum {
    HANDLE_SLOT_BITS = 22,
    HANDLE_GENERATION_BITS = 19,
    MAX_SLOTS = 1 << HANDLE_SLOT_BITS,
    // A slot that reaches this generation is never used again.
    RETIRED_GENERATION = (1 << HANDLE_GENERATION_BITS) - 1,
    STAMP_COUNT = 4095,
};

#define NO_INDEX UINT32_MAX

typedef struct SlotReference {
    uint32_t slot;
    uint32_t generation;
} SlotReference;

// A number for a new owner, which no other has had (for 2^32 owners).
uint32_t joy_next_identity(void);

// Moves the counter, so that two copies of the library in one process stamp differently.
void joy_seed_stamps(uint32_t first);

static inline double handle_make(uint32_t identity, SlotReference reference) {
    int64_t stamp = identity % STAMP_COUNT + 1;
    return (double)((stamp << HANDLE_GENERATION_BITS | reference.generation) << HANDLE_SLOT_BITS |
                    reference.slot);
}

// Any double is accepted. The slot is NO_INDEX unless this owner could have made the handle.
static inline SlotReference handle_read(uint32_t identity, double handle) {
    int64_t bits = handle > 0.0 && handle < 0x1p53 ? (int64_t)handle : 0;
    SlotReference reference = {(uint32_t)(bits & (MAX_SLOTS - 1)),
                               (uint32_t)(bits >> HANDLE_SLOT_BITS & RETIRED_GENERATION)};
    return handle_make(identity, reference) == handle ? reference : (SlotReference){NO_INDEX, 0};
}

#endif
