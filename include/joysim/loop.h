// Turns real time into whole fixed steps, for game logic that has no world to pace it.
#ifndef JOYSIM_LOOP_H
#define JOYSIM_LOOP_H

#include "joysim/base.h"

enum { JOY_MAX_UPDATES_PER_SECOND = 1000000 };

// A plain value. Set `accumulator` to 0 to forget the time that is owed.
typedef struct JoyFixedStepLoop {
    double step_seconds;
    double accumulator;
} JoyFixedStepLoop;

// A rate that is not finite or not above 0 counts as 60. One past the limit is refused.
JoyStatus joy_loop_start(JoyFixedStepLoop *loop, double updates_per_second, JoyError *error);

// Adds up to 0.25 s and returns how many steps are due. A negative or non-finite time counts as 0.
uint32_t joy_loop_advance(JoyFixedStepLoop *loop, double elapsed_seconds);

// The share of a step that is owed, from 0 to below 1.
double joy_loop_interpolation(const JoyFixedStepLoop *loop);

#endif
