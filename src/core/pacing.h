// Turns real time into whole fixed steps. This is not state: it differs with the frame rate.
#ifndef JOY_CORE_PACING_H
#define JOY_CORE_PACING_H

#include "joysim/base.h"

typedef struct JoyPacing {
    double accumulator;   // seconds not yet simulated
    double interpolation; // how far presentation is from the previous step to the newest
} JoyPacing;

// Adds time, and drops what is beyond `most_steps`.
static inline void pacing_add(JoyPacing *pacing, float elapsed, float step, uint32_t most_steps) {
    double most = (double)step * most_steps;
    double sum = pacing->accumulator + elapsed;
    pacing->accumulator = sum < most ? sum : most;
}

// The allowance keeps a sum of halves or thirds from falling just short.
static inline bool pacing_owes_step(const JoyPacing *pacing, float step) {
    return pacing->accumulator + 1e-12 >= step;
}

static inline void pacing_spend_step(JoyPacing *pacing, float step) {
    pacing->accumulator = pacing->accumulator > step ? pacing->accumulator - step : 0.0;
}

// The share of a step that is owed. Whole steps are left over only if a hook ended the call early.
static inline double pacing_remainder(const JoyPacing *pacing, float step) {
    return pacing->accumulator < step ? pacing->accumulator / step : 1.0;
}

#endif
