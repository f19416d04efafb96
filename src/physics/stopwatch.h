// Timing the stages of a step, for a host that has given a clock.
#ifndef JOY_PHYSICS_STOPWATCH_H
#define JOY_PHYSICS_STOPWATCH_H

#include "joysim/debug.h"

typedef struct Stopwatch {
    double (*now)(void); // or NULL
    double lap_start;
    double times[JOY_STAGE_COUNT];
} Stopwatch;

static inline void start_stopwatch(Stopwatch *stopwatch) {
    if (stopwatch->now) {
        stopwatch->lap_start = stopwatch->now();
    }
}

static inline void end_stage(Stopwatch *stopwatch, JoyStage stage) {
    if (stopwatch->now) {
        double start = stopwatch->lap_start;
        stopwatch->lap_start = stopwatch->now();
        stopwatch->times[stage] = stopwatch->lap_start - start;
    }
}

#endif
