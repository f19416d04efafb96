#include "core/memory.h"
#include "test.h"

TEST(blocks_are_aligned_counted_and_kept_when_they_cannot_grow) {
    size_t heap = joy_heap_bytes();
    uint32_t allocations = joy_allocation_count();
    uint8_t *block = joy_allocate_zeroed(5, 3);
    CHECK(block && (uintptr_t)block % 16 == 0 && block[0] == 0 && block[14] == 0);
    block[14] = 7;
    block = joy_reallocate(block, 1000);
    CHECK(block && block[14] == 7 && joy_heap_bytes() == heap + 1000);
    CHECK(joy_allocation_count() == allocations + 2);
    joy_fail_allocations_after(1);
    block = joy_reallocate(block, 20);
    CHECK(block && !joy_reallocate(block, 2000) && !joy_allocate(1));
    CHECK(block[14] == 7 && joy_heap_bytes() == heap + 20);
    JoyBytes bytes = {block, 20};
    joy_bytes_free(&bytes);
    joy_bytes_free(&bytes);
    CHECK(!bytes.data && bytes.size == 0);
}

TEST(sizes_that_would_overflow_are_refused) {
    JOY_ARRAY(double) array = {0};
    JoyArena arena = {0};
    CHECK(!joy_allocate(SIZE_MAX) && !joy_allocate_zeroed(SIZE_MAX / 2 + 1, 2));
    CHECK(!ARRAY_RESERVE(array, 1U << 29) && !ARRAY_RESERVE(array, (uint64_t)1 << 61));
    CHECK(!joy_arena_begin(&arena, (uint64_t)1 << 32) && array.capacity == 0);
}

TEST(an_array_keeps_its_items_and_grows_geometrically) {
    JOY_ARRAY(uint32_t) array = {0};
    uint32_t allocations = joy_allocation_count();
    for (uint32_t i = 0; i < 100000; i++) {
        CHECK(ARRAY_RESERVE_EXTRA(array, 1));
        ARRAY_PUSH(array) = i;
    }
    CHECK(joy_allocation_count() - allocations < 40);
    uint32_t capacity = array.capacity;
    joy_fail_allocations_after(0);
    CHECK(!ARRAY_RESERVE(array, capacity + 1) && ARRAY_RESERVE(array, 1));
    CHECK(array.capacity == capacity);
    for (uint32_t i = 0; i < array.count; i++) {
        CHECK(array.items[i] == i);
    }
    joy_free(array.items);
}

TEST(an_arena_hands_out_whole_cache_lines_and_reuses_its_block) {
    JoyArena arena = {0};
    uint32_t allocations = joy_allocation_count();
    for (int round = 0; round < 3; round++) {
        CHECK(joy_arena_begin(&arena, ARENA_BYTES(char, 65) + ARENA_BYTES(double, 8)));
        char *first = memset(ARENA_TAKE(&arena, char, 65), 1, 65);
        char *second = memset(ARENA_TAKE(&arena, double, 8), 2, 64);
        CHECK((uintptr_t)first % 64 == 0 && second == first + 128);
    }
    CHECK(joy_allocation_count() == allocations + 1);
    joy_free(arena.block.items);
}
