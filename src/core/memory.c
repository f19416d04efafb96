#include "core/memory.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// Each block starts with its size. The header's length keeps malloc's 16-byte alignment.
enum { HEADER_BYTES = 16, CACHE_LINE_BYTES = 64 };

// From this size an array grows in smaller steps, since its spare room would be much of the heap.
enum { LARGE_ARRAY_BYTES = 1 << 16 };

// The same on every platform, so that 32-bit and 64-bit builds refuse the same requests.
static const uint64_t MAX_BLOCK_BYTES = 0x7ff00000U;

static atomic_size_t heap_bytes;
static atomic_uint allocation_count;
static int32_t successes_left = -1;

size_t joy_heap_bytes(void) { return heap_bytes; }

uint32_t joy_allocation_count(void) { return allocation_count; }

void joy_fail_allocations_after(int32_t successes) { successes_left = successes; }

static size_t *header_of(void *block) {
    return block ? (size_t *)((char *)block - HEADER_BYTES) : NULL;
}

void *joy_reallocate(void *block, size_t size) {
    allocation_count++;
    if (size > MAX_BLOCK_BYTES || successes_left == 0) {
        return NULL;
    }
    if (successes_left > 0) {
        successes_left--;
    }
    size_t old_size = block ? *header_of(block) : 0;
    size_t *header = realloc(header_of(block), size + HEADER_BYTES);
    if (!header) {
        return NULL;
    }
    *header = size;
    heap_bytes += size - old_size;
    return (char *)header + HEADER_BYTES;
}

void *joy_allocate(size_t size) { return joy_reallocate(NULL, size); }

void *joy_allocate_zeroed(size_t count, size_t size) {
    if (size > 0 && count > MAX_BLOCK_BYTES / size) {
        return NULL;
    }
    void *block = joy_allocate(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void joy_free(void *block) {
    if (block) {
        heap_bytes -= *header_of(block);
        free(header_of(block));
    }
}

void joy_bytes_free(JoyBytes *bytes) {
    joy_free(bytes->data);
    *bytes = (JoyBytes){0};
}

bool joy_array_grow(JoyArray *array, uint64_t capacity, size_t item_size) {
    uint64_t most = MAX_BLOCK_BYTES / item_size;
    if (capacity > most) {
        return false;
    }
    bool is_large = (uint64_t)array->capacity * item_size >= LARGE_ARRAY_BYTES;
    uint64_t roomy = (uint64_t)array->capacity + array->capacity / (is_large ? 8 : 2) + 4;
    if (capacity < roomy && roomy <= most) {
        capacity = roomy;
    }
    void *items = joy_reallocate(array->items, (size_t)capacity * item_size);
    if (!items) {
        return false;
    }
    array->items = items;
    array->capacity = (uint32_t)capacity;
    return true;
}

bool joy_arena_begin(JoyArena *arena, uint64_t total_bytes) {
    JoyArray *block = &arena->block;
    if (total_bytes + CACHE_LINE_BYTES > block->capacity) {
        // Freed first: nothing in it need be copied, and its room can be part of the new one's.
        joy_free(block->items);
        block->items = NULL;
        if (!joy_array_grow(block, total_bytes + CACHE_LINE_BYTES, 1)) {
            block->capacity = 0;
            return false;
        }
    }
    arena->used = -(uintptr_t)arena->block.items % CACHE_LINE_BYTES;
    return true;
}

void *joy_arena_take(JoyArena *arena, uint64_t bytes) {
    assert(arena->used + bytes <= arena->block.capacity);
    void *piece = (char *)arena->block.items + arena->used;
    arena->used += (size_t)bytes;
    return piece;
}
