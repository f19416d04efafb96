// The slots of one kind of thing. A slot's generation is odd while it is in use.
#ifndef JOY_PARTICLES_POOL_H
#define JOY_PARTICLES_POOL_H

#include "core/error.h"
#include "core/handle.h"
#include "core/memory.h"

typedef struct Pool {
    JOY_ARRAY(uint32_t) generations;
    JOY_ARRAY(uint32_t) free; // the last is used first
    uint32_t live_count;
} Pool;

// As ARRAY_RESERVE, but it grows by a sixteenth: for arrays that are most of a world's memory.
bool joy_reserve_snugly(JoyArray *array, uint64_t capacity, size_t item_size);
#define RESERVE_SNUGLY(array, wanted)                                                              \
    ((wanted) <= (array).capacity ||                                                               \
     joy_reserve_snugly(&(array).untyped, (wanted), sizeof *(array).items))

static inline bool pool_has(const Pool *pool, uint32_t slot) {
    return slot < pool->generations.count && (pool->generations.items[slot] & 1U);
}

static inline bool pool_holds(const Pool *pool, SlotReference reference) {
    return pool_has(pool, reference.slot) &&
           pool->generations.items[reference.slot] == reference.generation;
}

static inline SlotReference pool_reference(const Pool *pool, uint32_t slot) {
    return (SlotReference){slot, pool->generations.items[slot]};
}

// Makes room for `extra` more things, and tells how many slots there will then be.
JoyStatus joy_pool_reserve(Pool *pool, uint32_t extra, const char *plural, uint32_t *slot_count,
                           JoyError *error);
uint32_t joy_pool_take(Pool *pool);

// `free` has room for one more.
void joy_pool_give_back(Pool *pool, uint32_t slot);

// Checks a loaded pool, and counts what is live.
bool joy_pool_settle(Pool *pool, uint32_t record_count);

#endif
