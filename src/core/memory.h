// The counted heap, growing arrays and scratch arenas. All of joysim's memory comes from here.
#ifndef JOY_CORE_MEMORY_H
#define JOY_CORE_MEMORY_H

#include "joysim/base.h"

// Blocks are aligned to 16 bytes. A failure gives NULL and leaves the old block alone.
void *joy_allocate(size_t size);
void *joy_allocate_zeroed(size_t count, size_t size);
void *joy_reallocate(void *block, size_t size);
void joy_free(void *block);

// For tests: lets this many allocations succeed and fails all later ones. -1 ends the failures.
void joy_fail_allocations_after(int32_t successes);

// Every JOY_ARRAY has this layout; `untyped` is how generic code sees it.
typedef struct JoyArray {
    void *items;
    uint32_t count;
    uint32_t capacity; // never shrinks
} JoyArray;

#define JOY_ARRAY(Type)                                                                            \
    union {                                                                                        \
        struct {                                                                                   \
            Type *items; /* NOLINT(bugprone-macro-parentheses) */                                  \
            uint32_t count;                                                                        \
            uint32_t capacity;                                                                     \
        };                                                                                         \
        JoyArray untyped;                                                                          \
    }

bool joy_array_grow(JoyArray *array, uint64_t capacity, size_t item_size);

static inline bool array_reserve(JoyArray *array, uint64_t capacity, size_t item_size) {
    return capacity <= array->capacity || joy_array_grow(array, capacity, item_size);
}

// Makes room for `capacity` items in all, or for `extra` more. False if memory ran out.
#define ARRAY_RESERVE(array, capacity)                                                             \
    array_reserve(&(array).untyped, (capacity), sizeof *(array).items)
#define ARRAY_RESERVE_EXTRA(array, extra) ARRAY_RESERVE(array, (uint64_t)(array).count + (extra))

// The next item, in room that is already reserved.
#define ARRAY_PUSH(array) ((array).items[(array).count++])

// Scratch memory for one stage: begin with the total, then take pieces of it.
typedef struct JoyArena {
    JoyArray block;
    size_t used;
} JoyArena;

// What a piece of `count` items adds to the total.
#define ARENA_BYTES(Type, count) (((uint64_t)(count) * sizeof(Type) + 63U) & ~(uint64_t)63U)
#define ARENA_TAKE(arena, Type, count) ((Type *)joy_arena_take(arena, ARENA_BYTES(Type, count)))

// Forgets all pieces. False if memory ran out.
bool joy_arena_begin(JoyArena *arena, uint64_t total_bytes);
void *joy_arena_take(JoyArena *arena, uint64_t bytes);

#endif
