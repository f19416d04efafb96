// Any bytes are refused with a reason, or load or replay to a sound particle world.
#include "fuzzer.h"
#include "particles/sampler.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    return mutate_stored(data, size, most, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    JoyBytes stored = sealed_copy(data, size);
    JoyParticleWorld *world = NULL;
    JoyError error = {0};
    require_reason(open_particles(stored, &world, &error), &error);
    joy_bytes_free(&stored);
    const char *fault = world ? particle_world_fault(world, &error) : NULL;
    require(!fault, fault);
    joy_particles_destroy(world);
    require(joy_heap_bytes() == 0, "memory is left behind");
    return 0;
}
