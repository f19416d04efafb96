// Keeping each moving body inside its fat box.
#ifndef JOY_PHYSICS_ENVELOPE_H
#define JOY_PHYSICS_ENVELOPE_H

#include "core/wide_vector.h"
#include "physics/world.h"

// How near two bodies at rest must be to get a manifold. Gravity adds what a step's fall can close.
static inline float contact_margin(const JoyWorld *world) {
    float step = world->settings.fixed_step;
    return CONTACT_MARGIN + vec3_length(world->settings.gravity) * step * step;
}

// The motions of ranks `first` to `first + 3`. Past the end the last one repeats, so that its lanes
// do the same work twice and need no mask.
JOY_INLINE void four_motions(const JoyWorld *world, uint32_t first, uint32_t indices[4]) {
    uint32_t last = world->counters.awake_count - 1;
    for (uint32_t lane = 0; lane < 4; lane++) {
        indices[lane] = world->motion_order.items[first + lane < last ? first + lane : last];
    }
}

#define FOUR_RECORDS(records, indices)                                                             \
    {                                                                                              \
        &(records)[(indices)[0]], &(records)[(indices)[1]], &(records)[(indices)[2]],              \
            &(records)[(indices)[3]]                                                               \
    }

JOY_INLINE uint32_t traits_of_four(Motion *const *motions) {
    return motions[0]->traits | motions[1]->traits | motions[2]->traits | motions[3]->traits;
}

// After a call has changed one body's pose, velocity or shape. It does nothing for a disabled one.
void joy_refit_envelope(JoyWorld *world, uint32_t motion);

// After a step.
void joy_refit_envelopes(JoyWorld *world);

#endif
