// An environment's options and the passing of its time.
#include <float.h>
#include <math.h>

#include "core/archive.h"
#include "core/handle.h"
#include "core/number_text.h"
#include "environment/environment.h"

typedef struct Range {
    double least, most;
    const char *rule;
} Range;

static const Range ANY = {-DBL_MAX, DBL_MAX, "a finite number"};
static const Range NOT_NEGATIVE = {0, DBL_MAX, "finite and at least 0"};
static const Range POSITIVE = {DBL_TRUE_MIN, DBL_MAX, "finite and greater than 0"};
static const Range SHARE = {0, 1, "from 0 to 1"};
static const Range DAY = {0, 1 - DBL_EPSILON / 2, "at least 0 and below 1"};
static const Range LATITUDE = {-90, 90, "from -90 to 90"};
static const Range TILT = {-45, 45, "from -45 to 45"};
static const Range YEAR = {1, 366, "from 1 to 366"};

static bool check(JoyError *error, const char *path, double value, const Range *range) {
    if (value >= range->least && value <= range->most) {
        return true;
    }
    joy_fail(error, JOY_INVALID_ARGUMENT, path, "must be %s, got %s", range->rule,
             joy_double_text(value).text);
    return false;
}

bool joy_check_environment_options(JoyError *error, const JoyEnvironmentOptions *options) {
    const JoyWindOptions *wind = &options->wind;
    return check(error, "timeOfDay", options->time_of_day, &DAY) &&
           check(error, "dayLengthSeconds", options->day_length_seconds, &NOT_NEGATIVE) &&
           check(error, "latitudeDegrees", options->latitude_degrees, &LATITUDE) &&
           check(error, "axialTiltDegrees", options->axial_tilt_degrees, &TILT) &&
           check(error, "dayOfYear", options->day_of_year, &YEAR) &&
           check(error, "northRadians", options->north_radians, &ANY) &&
           check(error, "timeScale", options->time_scale, &NOT_NEGATIVE) &&
           check(error, "wind.speed", wind->speed, &NOT_NEGATIVE) &&
           check(error, "wind.directionRadians", wind->direction_radians, &ANY) &&
           check(error, "wind.gustStrength", wind->gust_strength, &SHARE) &&
           check(error, "wind.gustPeriodSeconds", wind->gust_period_seconds, &POSITIVE);
}

JoyStatus joy_environment_validate(const JoyEnvironmentState *state, JoyError *error) {
    JoyError cause;
    bool is_valid = joy_check_environment_options(&cause, &state->options) &&
                    check(&cause, "clock.timeOfDay", state->time_of_day, &DAY) &&
                    check(&cause, "clock.elapsedSeconds", state->elapsed_seconds, &NOT_NEGATIVE);
    return is_valid ? JOY_OK : joy_fail_damaged(error, "the environment's %s", cause.message);
}

JoyEnvironmentOptions joy_environment_defaults(void) {
    return (JoyEnvironmentOptions){
        .time_of_day = 0.35,
        .day_length_seconds = 1200,
        .latitude_degrees = 42,
        .axial_tilt_degrees = 23.44,
        .day_of_year = 172,
        .time_scale = 1,
        .wind = {.speed = 4, .gust_strength = 0.25, .gust_period_seconds = 8},
    };
}

// The round trip through [1, 2] drops the last bits of a small fraction, as Joy's clock does.
static double wrap_day(double days) { return fmod(fmod(days, 1.0) + 1.0, 1.0); }

void joy_environment_start(JoyEnvironment *environment, const JoyEnvironmentOptions *options) {
    *environment = (JoyEnvironment){
        .state = {.options = *options, .time_of_day = wrap_day(options->time_of_day)},
        .identity = joy_next_identity(),
    };
}

JoyStatus joy_environment_create(const JoyEnvironmentOptions *options, JoyEnvironment **environment,
                                 JoyError *error) {
    if (!joy_check_environment_options(error, options)) {
        return JOY_INVALID_ARGUMENT;
    }
    JoyEnvironment *made = joy_allocate(sizeof *made);
    if (!made) {
        return joy_fail_out_of_memory(error);
    }
    joy_environment_start(made, options);
    *environment = made;
    return JOY_OK;
}

void joy_environment_destroy(JoyEnvironment *environment) { joy_free(environment); }

const JoyError *joy_environment_error(const JoyEnvironment *environment) {
    return &environment->error;
}

JoyStatus joy_environment_step(JoyEnvironment *environment, double seconds) {
    if (!check(&environment->error, "seconds", seconds, &NOT_NEGATIVE)) {
        return JOY_INVALID_ARGUMENT;
    }
    JoyEnvironmentState *state = &environment->state;
    double elapsed = state->elapsed_seconds + seconds;
    double time = state->time_of_day;
    if (state->options.day_length_seconds > 0.0) {
        time += seconds * state->options.time_scale / state->options.day_length_seconds;
        time = isfinite(time) ? wrap_day(time) : time;
    }
    if (!isfinite(elapsed) || !isfinite(time)) {
        return joy_fail(&environment->error, JOY_INVALID_ARGUMENT, "seconds",
                        "would overflow the clock, got %s", joy_double_text(seconds).text);
    }
    state->elapsed_seconds = elapsed;
    state->time_of_day = time;
    return JOY_OK;
}

static JoyStatus set(JoyError *error, const char *path, double value, const Range *range,
                     double *field) {
    if (!check(error, path, value, range)) {
        return JOY_INVALID_ARGUMENT;
    }
    *field = fabs(value); // -0 would hash unlike 0
    return JOY_OK;
}

JoyStatus joy_environment_set_time_of_day(JoyEnvironment *environment, double time_of_day) {
    return set(&environment->error, "timeOfDay", time_of_day, &DAY,
               &environment->state.time_of_day);
}

JoyStatus joy_environment_set_elapsed_seconds(JoyEnvironment *environment, double seconds) {
    return set(&environment->error, "seconds", seconds, &NOT_NEGATIVE,
               &environment->state.elapsed_seconds);
}

double joy_environment_time_of_day(const JoyEnvironment *environment) {
    return environment->state.time_of_day;
}

double joy_environment_elapsed_seconds(const JoyEnvironment *environment) {
    return environment->state.elapsed_seconds;
}

JoyEnvironmentOptions joy_environment_options(const JoyEnvironment *environment) {
    return environment->state.options;
}
