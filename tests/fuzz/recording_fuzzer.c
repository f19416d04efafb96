// Any bytes are refused with a reason, or replay to a sound world. They can also be compared with
// a true recording, from either side.
#include "fuzzer.h"
#include "physics/random_calls.h"

static JoyBytes true_recording(void) {
    static JoyBytes recording;
    if (!recording.data) {
        JoyWorld *world = make_sampler_world();
        require(joy_world_start_recording(world, true) == JOY_OK && play_every_command(world) &&
                    joy_world_stop_recording(world, &recording) == JOY_OK,
                "the sampler does not record");
        joy_world_destroy(world);
    }
    return recording;
}

static JoyDivergenceKind compare(JoyBytes a, JoyBytes b) {
    JoyDivergence found = {0};
    JoyError error = {0};
    require_reason(joy_diverge(a.data, a.size, b.data, b.size, &found, &error), &error);
    return found.kind;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    return mutate_stored(data, size, most, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    JoyBytes other = true_recording();
    size_t heap = joy_heap_bytes();
    JoyBytes recording = sealed_copy(data, size);
    JoyWorld *world = NULL;
    JoyError error = {0};
    require_reason(joy_replay(recording.data, recording.size, &world, NULL, &error), &error);
    require_sound(world);
    require(compare(recording, recording) == JOY_DIVERGENCE_NONE, "it differs from itself");
    compare(recording, other);
    compare(other, recording);
    joy_bytes_free(&recording);
    require(joy_heap_bytes() == heap, "memory is left behind");
    return 0;
}
