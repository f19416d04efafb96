#include "particles/pool.h"

#include "joysim/particles.h"

// The last even one.
enum { SPENT_GENERATION = RETIRED_GENERATION - 1 };

bool joy_reserve_snugly(JoyArray *array, uint64_t capacity, size_t item_size) {
    uint64_t roomy = (uint64_t)array->capacity + array->capacity / 16 + 16;
    JoyArray grown = {array->items}; // with no capacity, it gets just what is asked for
    if (!joy_array_grow(&grown, capacity > roomy ? capacity : roomy, item_size)) {
        return false;
    }
    array->items = grown.items;
    array->capacity = grown.capacity;
    return true;
}

JoyStatus joy_pool_reserve(Pool *pool, uint32_t extra, const char *plural, uint32_t *slot_count,
                           JoyError *error) {
    uint64_t count = (uint64_t)pool->generations.count +
                     (extra > pool->free.count ? extra - pool->free.count : 0);
    if (count > JOY_MAX_PARTICLE_THINGS) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "", "a particle world holds at most %d %s",
                        JOY_MAX_PARTICLE_THINGS, plural);
    }
    *slot_count = (uint32_t)count;
    return RESERVE_SNUGLY(pool->generations, count) ? JOY_OK : joy_fail_out_of_memory(error);
}

uint32_t joy_pool_take(Pool *pool) {
    pool->live_count++;
    if (pool->free.count == 0) {
        ARRAY_PUSH(pool->generations) = 1;
        return pool->generations.count - 1;
    }
    uint32_t slot = pool->free.items[--pool->free.count];
    pool->generations.items[slot]++;
    return slot;
}

void joy_pool_give_back(Pool *pool, uint32_t slot) {
    pool->live_count--;
    if (++pool->generations.items[slot] < SPENT_GENERATION) {
        ARRAY_PUSH(pool->free) = slot;
    }
}

// A free slot is marked by its generation's top bit while the list is walked, to find repeats.
bool joy_pool_settle(Pool *pool, uint32_t record_count) {
    uint32_t *generations = pool->generations.items;
    bool is_valid =
        pool->generations.count == record_count && record_count <= JOY_MAX_PARTICLE_THINGS;
    for (uint32_t slot = 0; is_valid && slot < record_count; slot++) {
        is_valid = generations[slot] <= SPENT_GENERATION;
        pool->live_count += generations[slot] & 1U;
    }
    for (uint32_t i = 0; is_valid && i < pool->free.count; i++) {
        uint32_t slot = pool->free.items[i];
        is_valid =
            slot < record_count && !pool_has(pool, slot) && generations[slot] < SPENT_GENERATION;
        if (is_valid) {
            generations[slot] |= 1U << 31;
        }
    }
    for (uint32_t i = 0; is_valid && i < pool->free.count; i++) {
        generations[pool->free.items[i]] &= ~(1U << 31);
    }
    return is_valid;
}
