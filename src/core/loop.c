#include "joysim/loop.h"

#include <math.h>

#include "core/error.h"
#include "core/number_text.h"
#include "joysim/math.h"

static const double DEFAULT_RATE = 60;
// A longer frame is a pause, and catching up with it would only cause the next.
static const double LONGEST_FRAME = 0.25;

JoyStatus joy_loop_start(JoyFixedStepLoop *loop, double updates_per_second, JoyError *error) {
    bool is_usable = isfinite(updates_per_second) && updates_per_second > 0.0;
    double rate = is_usable ? updates_per_second : DEFAULT_RATE;
    if (rate > JOY_MAX_UPDATES_PER_SECOND) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "updatesPerSecond", "must be at most %d, got %s",
                        JOY_MAX_UPDATES_PER_SECOND, joy_double_text(rate).text);
    }
    *loop = (JoyFixedStepLoop){.step_seconds = 1.0 / rate};
    return JOY_OK;
}

uint32_t joy_loop_advance(JoyFixedStepLoop *loop, double elapsed_seconds) {
    if (isfinite(elapsed_seconds)) {
        loop->accumulator += joy_clamp(elapsed_seconds, 0.0, LONGEST_FRAME);
    }
    // A division would round differently. A loop that was never started has no step to take.
    uint32_t steps = 0;
    for (; loop->step_seconds > 0.0 && loop->accumulator >= loop->step_seconds; steps++) {
        loop->accumulator -= loop->step_seconds;
    }
    return steps;
}

double joy_loop_interpolation(const JoyFixedStepLoop *loop) {
    return loop->accumulator / loop->step_seconds;
}
