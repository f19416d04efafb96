// Memory for JSON trees that is given back all at once. A document has too many small values to
// allocate each by itself.
#ifndef JOY_CORE_JSON_POOL_H
#define JOY_CORE_JSON_POOL_H

#include "joysim/base.h"

// For the few small functions that run for every value, which a build for size would not inline.
#define JSON_HOT static inline __attribute__((always_inline))

// Start with a zeroed one.
typedef struct JoyJsonPool {
    void **block; // the newest; each starts with the address of the one before
    size_t used;
    size_t size;
} JoyJsonPool;

enum { JOY_POOL_ALIGNMENT = 8 };

bool joy_pool_grow(JoyJsonPool *pool, size_t bytes);

// Uninitialised room, or NULL if memory ran out.
JSON_HOT void *pool_take(JoyJsonPool *pool, size_t bytes) {
    bytes = (bytes + JOY_POOL_ALIGNMENT - 1) & ~(size_t)(JOY_POOL_ALIGNMENT - 1);
    if (bytes > pool->size - pool->used && !joy_pool_grow(pool, bytes)) {
        return NULL;
    }
    pool->used += bytes;
    return (char *)pool->block + pool->used - bytes;
}

// These bytes and a zero after them, or NULL if memory ran out.
char *joy_pool_copy(JoyJsonPool *pool, const char *text, size_t length);

// Ends every tree in the pool, which can then be used again.
void joy_pool_free(JoyJsonPool *pool);

#endif
