#include "core/sort.h"
#include "test.h"

TEST(sorting_orders_every_length_and_keeps_every_value) {
    enum { LONGEST = 130, KINDS = 64, SPREAD = 26 };
    for (uint32_t count = 0; count <= LONGEST; count++) {
        for (int pattern = 0; pattern < 4; pattern++) {
            uint32_t values[LONGEST];
            int tally[KINDS] = {0};
            for (uint32_t i = 0; i < count; i++) {
                uint32_t rising = i * KINDS / count;
                const uint32_t kinds[] = {(uint32_t)test_random(0, KINDS - 1), rising,
                                          KINDS - 1 - rising, 9};
                values[i] = kinds[pattern] << SPREAD;
                tally[kinds[pattern]]++;
            }
            joy_sort_indices(values, count);
            for (uint32_t i = 0; i < count; i++) {
                CHECK(i == 0 || values[i - 1] <= values[i]);
                CHECK(--tally[values[i] >> SPREAD] >= 0);
            }
        }
    }
}
