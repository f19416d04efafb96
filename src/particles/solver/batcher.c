#include "particles/solver/batcher.h"

Batcher joy_start_batcher(const ParticleStep *step, JoyArray *batches, uint32_t batch_size,
                          uint32_t place_count) {
    memset(step->colours, 0, (step->still + 1) * sizeof *step->colours);
    batches->count = 0;
    return (Batcher){batches, batch_size, place_count, step};
}

uint32_t joy_open_batch(Batcher *batcher) {
    JoyArray *batches = batcher->batches;
    if (batches->count == batches->capacity &&
        !joy_reserve_snugly(batches, batches->count + 1, batcher->batch_size)) {
        return NO_INDEX;
    }
    uint8_t *batch = (uint8_t *)batches->items + (size_t)batches->count * batcher->batch_size;
    uint32_t still = batcher->step->still;
    Wide places = wide_load((uint32_t[]){still, still, still, still});
    for (uint32_t at = 0; at < batcher->batch_size; at += sizeof(Wide)) {
        wide_store(batch + at, at < batcher->place_count * sizeof(Wide) ? places : wide_zero());
    }
    return 4 * batches->count++;
}
