// Deals constraints into batches of four that share no moving particle. Each colour has one batch
// that is being filled, and a particle uses each colour once.
#ifndef JOY_PARTICLES_SOLVER_BATCHER_H
#define JOY_PARTICLES_SOLVER_BATCHER_H

#include "particles/solver/solver.h"

// The last bit of a particle's colours is no colour, and is left to the Batcher's user.
enum { BATCH_COLOURS = 31 };
#define SPARE_COLOUR_BIT (1U << BATCH_COLOURS)

// A batch begins with the places of its lanes' particles, in arrays of four.
typedef struct Batcher {
    JoyArray *batches;
    uint32_t batch_size, place_count;
    const ParticleStep *step;
    // 4 times the batch, plus its next lane. The last is for those that find no colour.
    uint32_t next[BATCH_COLOURS + 1];
} Batcher;

Batcher joy_start_batcher(const ParticleStep *step, JoyArray *batches, uint32_t batch_size,
                          uint32_t place_count);

// A new batch, whose lanes do nothing. Gives its first lane, or NO_INDEX if memory ran out.
uint32_t joy_open_batch(Batcher *batcher);

// Gives 4 times the batch plus the lane, or NO_INDEX. For an end that cannot move, give
// `step->still`.
JOY_INLINE uint32_t take_lane(Batcher *batcher, uint32_t a, uint32_t b) {
    uint32_t *colours = batcher->step->colours;
    uint32_t colour = (uint32_t)__builtin_ctz(~(colours[a] | colours[b]) | SPARE_COLOUR_BIT);
    colours[a] |= 1U << colour & ~SPARE_COLOUR_BIT;
    colours[b] |= 1U << colour & ~SPARE_COLOUR_BIT;
    colours[batcher->step->still] = 0;
    uint32_t lane = batcher->next[colour];
    lane = lane % 4 == 0 || colour == BATCH_COLOURS ? joy_open_batch(batcher) : lane;
    batcher->next[colour] = lane + 1;
    return lane;
}

#endif
