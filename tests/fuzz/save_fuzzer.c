// Any bytes are refused with a reason, or load as a sound world.
#include "fuzzer.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    return mutate_stored(data, size, most, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    JoyBytes saved = sealed_copy(data, size);
    JoyWorld *world = NULL;
    JoyError error = {0};
    require_reason(joy_world_load(saved.data, saved.size, &world, &error), &error);
    joy_bytes_free(&saved);
    require_sound(world);
    require(joy_heap_bytes() == 0, "memory is left behind");
    return 0;
}
