#include "core/paged_array.h"
#include "test.h"

enum { MOST = 4 * PAGE_RECORDS, RING = 4 };

typedef struct Numbers {
    JOY_PAGED_ARRAY(uint32_t) array;
    uint32_t sum; // kept by the hooks alone during a thaw
    uint32_t hook_calls;
} Numbers;

typedef struct Snapshot {
    JoyFrozenArray frozen;
    uint32_t values[MOST];
    uint32_t sum;
    uint64_t hash;
} Snapshot;

static uint32_t below(uint32_t count) { return (uint32_t)test_random(0, (float)count) % count; }

static void leave(void *owner, uint32_t index) {
    Numbers *numbers = owner;
    numbers->sum -= numbers->array.items[index];
    numbers->hook_calls++;
}

static void enter(void *owner, uint32_t index) {
    Numbers *numbers = owner;
    numbers->sum += numbers->array.items[index];
    numbers->hook_calls++;
}

// An index of `count` appends.
static void set(Numbers *numbers, uint32_t index, uint32_t value) {
    if (index == numbers->array.count) {
        CHECK(joy_paged_reserve(&numbers->array.untyped, index + 1, sizeof value));
        numbers->array.count++;
    } else {
        numbers->sum -= numbers->array.items[index];
    }
    *(uint32_t *)joy_paged_edit(&numbers->array.untyped, index, sizeof value) = value;
    numbers->sum += value;
}

static uint64_t hash_of_numbers(Numbers *numbers) {
    return joy_paged_hash(&numbers->array.untyped, sizeof(uint32_t));
}

// The hash of a new array with these values, which has nothing remembered.
static uint64_t hash_afresh(const uint32_t *values, uint32_t count) {
    Numbers fresh = {0};
    for (uint32_t i = 0; i < count; i++) {
        set(&fresh, i, values[i]);
    }
    uint64_t hash = hash_of_numbers(&fresh);
    joy_paged_free(&fresh.array.untyped);
    return hash;
}

static void freeze(Numbers *numbers, Snapshot *snapshot) {
    CHECK(joy_paged_prepare_freeze(&numbers->array.untyped, &snapshot->frozen, sizeof(uint32_t)));
    uint32_t allocations = joy_allocation_count();
    joy_paged_freeze(&numbers->array.untyped, &snapshot->frozen, sizeof(uint32_t));
    CHECK(joy_allocation_count() == allocations);
    for (uint32_t i = 0; i < numbers->array.count; i++) {
        snapshot->values[i] = numbers->array.items[i];
    }
    snapshot->sum = numbers->sum;
    snapshot->hash = hash_afresh(snapshot->values, numbers->array.count);
}

static void thaw(Numbers *numbers, const Snapshot *snapshot) {
    JoyPagedArray *array = &numbers->array.untyped;
    joy_paged_announce_thaw(array, &snapshot->frozen, sizeof(uint32_t), leave, numbers);
    joy_paged_thaw(array, &snapshot->frozen, sizeof(uint32_t), enter, numbers);
}

TEST(frozen_pages_keep_their_values_and_hash_through_random_edits_and_thaws) {
    for (int round = 0; round < 30; round++) {
        Numbers numbers = {0};
        Snapshot ring[RING] = {0};
        for (int i = 0; i < 100; i++) {
            // Growth in halves of a page often ends exactly on a boundary.
            uint32_t growth = below(3) == 0 ? (round % 2 ? PAGE_RECORDS / 2 : below(90)) : 0;
            for (; growth > 0 && numbers.array.count < MOST; growth--) {
                set(&numbers, numbers.array.count, below(3));
            }
            for (uint32_t edits = below(3); edits > 0 && numbers.array.count > 0; edits--) {
                uint32_t index = below(numbers.array.count);
                set(&numbers, index, below(3));
            }
            Snapshot *snapshot = &ring[below(RING)];
            if (below(2) == 0) {
                freeze(&numbers, snapshot);
            } else {
                thaw(&numbers, snapshot);
            }
            CHECK(numbers.array.count == snapshot->frozen.record_count);
            for (uint32_t at = 0; at < numbers.array.count; at++) {
                CHECK(numbers.array.items[at] == snapshot->values[at]);
            }
            CHECK(numbers.sum == snapshot->sum && hash_of_numbers(&numbers) == snapshot->hash);
            CHECK(joy_frozen_hash(&snapshot->frozen) == snapshot->hash);
        }
        joy_paged_free(&numbers.array.untyped);
        for (int i = 0; i < RING; i++) {
            joy_frozen_free(&ring[i].frozen);
        }
    }
}

TEST(one_edit_costs_one_page_and_one_pair_of_hook_calls) {
    Numbers numbers = {0};
    for (uint32_t i = 0; i < MOST; i++) {
        set(&numbers, i, i);
    }
    Snapshot before = {0};
    Snapshot after = {0};
    freeze(&numbers, &before);
    set(&numbers, 2 * PAGE_RECORDS, 0);
    freeze(&numbers, &after);
    CHECK(before.hash != after.hash);
    for (uint32_t page = 0; page < MOST / PAGE_RECORDS; page++) {
        CHECK((before.frozen.pages.items[page] == after.frozen.pages.items[page]) == (page != 2));
    }
    thaw(&numbers, &before);
    CHECK(numbers.hook_calls == 2);
    joy_frozen_free(&before.frozen);
    joy_frozen_free(&after.frozen);
    joy_paged_free(&numbers.array.untyped);
}
