// Marking moving bodies whose pairs must be looked at in the next step.
#ifndef JOY_PHYSICS_STIR_H
#define JOY_PHYSICS_STIR_H

#include "physics/world.h"

// `flags` are ENVELOPE_ ones. It needs no memory, and does nothing for motion 0.
static inline void stir(JoyWorld *world, uint32_t motion, uint32_t flags) {
    Envelope *envelope = &world->envelopes.items[motion];
    if (motion != 0) {
        if (envelope->flags == 0) {
            ARRAY_PUSH(world->stirred) = motion;
        }
        envelope->flags |= flags;
    }
}

#endif
