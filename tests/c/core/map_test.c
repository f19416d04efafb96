#include "core/map.h"
#include "test.h"

TEST(a_map_agrees_with_an_array_through_random_additions_and_removals) {
    const uint32_t sizes[] = {8, 500};
    for (int pass = 0; pass < 4; pass++) {
        uint32_t size = sizes[pass % 2];
        int shift = pass < 2 ? 0 : 40;
        uint32_t values[500] = {0};
        uint32_t count = 0;
        JoyMap map = {.has_values = true};
        for (uint32_t edit = 1; edit <= 5000; edit++) {
            uint32_t at = (uint32_t)test_random(0.0f, (float)size) % size;
            uint64_t key = (uint64_t)(at + 1) << shift;
            if (values[at] != 0) {
                joy_map_remove(&map, key);
                count--;
            } else {
                CHECK(joy_map_reserve(&map, ++count));
                joy_map_add(&map, key, edit);
            }
            values[at] = values[at] ? 0 : edit;
            CHECK(map.count == count);
            for (uint32_t i = edit % 4; i < size; i += 4) {
                CHECK(map_find(&map, (uint64_t)(i + 1) << shift) ==
                      (values[i] ? values[i] : NO_INDEX));
            }
        }
        joy_map_free(&map);
    }
}

TEST(a_map_that_cannot_grow_keeps_its_keys) {
    JoyMap map = {.has_values = true};
    CHECK(!map_contains(&map, 5) && joy_map_reserve(&map, 1));
    joy_map_add(&map, UINT64_MAX, 7);
    for (int32_t successes = 0; successes < 2; successes++) {
        joy_fail_allocations_after(successes);
        CHECK(!joy_map_reserve(&map, 1000) && map_find(&map, UINT64_MAX) == 7);
    }
    joy_fail_allocations_after(-1);
    CHECK(!joy_map_reserve(&map, UINT32_MAX));
    CHECK(joy_map_reserve(&map, 1000) && map_find(&map, UINT64_MAX) == 7);
    joy_map_free(&map);
}
