#include "core/json/pool.h"

#include <string.h>

#include "core/memory.h"

// The first block holds a usual entity. Later ones double, up to a size that wastes little.
enum { FIRST_BLOCK_BYTES = 1 << 12, MAX_BLOCK_BYTES = 1 << 18 };

bool joy_pool_grow(JoyJsonPool *pool, size_t bytes) {
    size_t size = pool->size < MAX_BLOCK_BYTES / 2 ? 2 * pool->size : MAX_BLOCK_BYTES;
    size = size > FIRST_BLOCK_BYTES ? size : FIRST_BLOCK_BYTES;
    size = size > bytes + JOY_POOL_ALIGNMENT ? size : bytes + JOY_POOL_ALIGNMENT;
    void **block = (void **)joy_allocate(size);
    if (!block) {
        return false;
    }
    *block = (void *)pool->block;
    *pool = (JoyJsonPool){block, JOY_POOL_ALIGNMENT, size};
    return true;
}

char *joy_pool_copy(JoyJsonPool *pool, const char *text, size_t length) {
    char *copy = pool_take(pool, length + 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}

void joy_pool_free(JoyJsonPool *pool) {
    while (pool->block) {
        void **older = (void **)*pool->block;
        joy_free((void *)pool->block);
        pool->block = older;
    }
    *pool = (JoyJsonPool){0};
}
