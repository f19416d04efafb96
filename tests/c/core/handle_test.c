#include "core/handle.h"
#include "test.h"

TEST(a_handle_is_a_safe_integer_that_only_its_owner_can_read) {
    const uint32_t identities[] = {0, 1, STAMP_COUNT - 1, STAMP_COUNT, UINT32_MAX - 1};
    const SlotReference references[] = {
        {0, 0}, {1, 2}, {MAX_SLOTS - 1, 0}, {MAX_SLOTS - 1, RETIRED_GENERATION}};
    for (int i = 0; i < 5 * 4; i++) {
        uint32_t identity = identities[i / 4];
        SlotReference given = references[i % 4];
        double handle = handle_make(identity, given);
        CHECK(handle > 0.0 && handle < 0x1p53 && handle == floor(handle));
        SlotReference read = handle_read(identity, handle);
        CHECK(read.slot == given.slot && read.generation == given.generation);
        CHECK(handle_read(identity + 1, handle).slot == NO_INDEX);
    }
}

TEST(numbers_that_are_no_handle_name_no_slot) {
    double handle = handle_make(0, (SlotReference){3, 4});
    const double numbers[] = {0, 1, -handle, handle + 0.5, handle + 0x1p53, 1e300, INFINITY, NAN};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        CHECK(handle_read(0, numbers[i]).slot == NO_INDEX);
    }
}

TEST(each_owner_gets_a_new_identity) {
    uint32_t first = joy_next_identity();
    CHECK(joy_next_identity() != first);
}
