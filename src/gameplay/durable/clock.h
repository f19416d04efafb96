// The pace of a durable world, and its ladder of rates.
#ifndef JOY_GAMEPLAY_DURABLE_CLOCK_H
#define JOY_GAMEPLAY_DURABLE_CLOCK_H

#include "core/error.h"
#include "joysim/durable.h"

typedef struct Clock {
    // The time of the last tick, and the latest of any, ms. Both are negative while it is stopped.
    double last, latest;
    double owed; // whole nanoseconds
    uint32_t tier, slow_count, quiet_count;
    uint32_t unused;
} Clock;

#define STOPPED_CLOCK ((Clock){-1.0, -1.0})

// These two are like the checks of core/error.h.
bool joy_check_tick_policy(JoyError *error, const JoyTickPolicy *policy);
bool joy_check_clock(JoyError *error, const Clock *clock, const JoyTickPolicy *policy);

void joy_wind_clock(Clock *clock, double now);
bool joy_clock_owes_step(const Clock *clock, const JoyTickPolicy *policy);

// Before a step: a fast body returns the world to the top, and an awake one ends its quiet.
void joy_note_activity(Clock *clock, const JoyTickPolicy *policy, const JoyWorld *world);

// After a step: pays for it, and goes up or down the ladder.
void joy_count_step(Clock *clock, const JoyTickPolicy *policy, const JoyWorld *world);

// After a tick: drops the backlog, and stops the clock of a parked world.
void joy_settle_clock(Clock *clock, const JoyTickPolicy *policy);

static inline bool is_parked(const Clock *clock, const JoyTickPolicy *policy) {
    return clock->quiet_count >= policy->quiet_steps;
}

#endif
