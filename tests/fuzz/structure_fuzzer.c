// Any bytes are refused with a reason, or load as a sound structure, which a world takes or
// refuses.
#include "fuzzer.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    return mutate_stored(data, size, most, seed);
}

static void require_sound_in_a_world(JoyStructure *structure) {
    JoyWorldOptions world_options = joy_world_defaults();
    JoyAttachStructureOptions options = joy_attach_structure_defaults();
    JoyWorld *world = NULL;
    JoyError error = {0};
    require(joy_world_create(&world_options, &world, &error) == JOY_OK, error.message);
    JoyStatus status = joy_world_attach_structure(world, structure, &options);
    require(status == JOY_OK || status == JOY_INVALID_ARGUMENT, joy_world_error(world)->message);
    require_sound(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    JoyBytes saved = sealed_copy(data, size);
    JoyStructure *structure = NULL;
    JoyError error = {0};
    require_reason(joy_structure_load(saved.data, saved.size, &structure, &error), &error);
    joy_bytes_free(&saved);
    if (structure) {
        const char *fault = structure_fault(structure, &error);
        require(!fault, fault);
        require_sound_in_a_world(structure);
    }
    joy_structure_release(structure);
    require(joy_heap_bytes() == 0, "memory is left behind");
    return 0;
}
