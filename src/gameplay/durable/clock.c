#include "gameplay/durable/clock.h"

#include "core/number_text.h"
#include "physics/world.h"

static const double NANOSECONDS_A_MILLISECOND = 1e6;

// A step that is short by no more than this runs, ns. Unix time in ms has about a tenth of it as
// its last bit, and would otherwise give a tick of no steps and then one of two.
static const double ROUNDING = 2000.0;

// A clock that is behind by no more than this is another host's, and is waited for. One that is
// further behind has been set back, and is followed from there, ms.
static const double MAX_SKEW = 1000.0;

// No tick can use more, ns.
static const double MAX_OWED = 1e12;

bool joy_check_tick_policy(JoyError *error, const JoyTickPolicy *policy) {
    if (!joy_check_count(error, "tiers", policy->tier_count, 1, JOY_MAX_TICK_TIERS)) {
        return false;
    }
    for (uint32_t i = 0; i < policy->tier_count; i++) {
        JoyWorldOptions options = joy_world_defaults();
        double step = policy->tiers[i].fixed_step;
        options.fixed_step = fabs(step) > FLT_MAX ? INFINITY : (float)step;
        options.solver_substeps = policy->tiers[i].solver_substeps;
        if (!joy_check_world_options(error, &options)) {
            joy_error_inside(error, "tiers[%u]", i);
            return false;
        }
    }
    return joy_check_count(error, "maxCatchUp", policy->max_catch_up, 1, 120) &&
           joy_check_range(error, "slowSpeed", policy->slow_speed, 0.0f, MAX_SPEED) &&
           joy_check_count(error, "slowSteps", policy->slow_steps, 1, UINT32_MAX) &&
           joy_check_count(error, "quietSteps", policy->quiet_steps, 1, UINT32_MAX);
}

bool joy_check_clock(JoyError *error, const Clock *clock, const JoyTickPolicy *policy) {
    if (clock->owed < -ROUNDING || clock->owed > MAX_OWED) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "owed", "is %s", joy_double_text(clock->owed).text);
        return false;
    }
    return joy_check_count(error, "tier", clock->tier, 0, policy->tier_count - 1);
}

static double step_length(const Clock *clock, const JoyTickPolicy *policy) {
    return floor(policy->tiers[clock->tier].fixed_step * 1e9);
}

void joy_wind_clock(Clock *clock, double now) {
    bool is_set_back = now < clock->latest - MAX_SKEW && now > clock->last;
    double from = clock->latest < 0.0 ? now : is_set_back ? clock->last : clock->latest;
    if (now >= from) {
        double owed = clock->owed + floor((now - from) * NANOSECONDS_A_MILLISECOND + 0.5);
        clock->owed = owed < MAX_OWED ? owed : MAX_OWED;
        clock->latest = now;
    }
    clock->last = now;
}

bool joy_clock_owes_step(const Clock *clock, const JoyTickPolicy *policy) {
    return !is_parked(clock, policy) && clock->owed + ROUNDING >= step_length(clock, policy);
}

static bool has_fast_body(const JoyWorld *world, float speed) {
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        JoyVec3 velocity = world->motions.items[world->motion_order.items[rank]].velocity;
        if (vec3_dot(velocity, velocity) >= speed * speed) {
            return true;
        }
    }
    return false;
}

// True if the world is slow.
static bool note_speed(Clock *clock, const JoyTickPolicy *policy, const JoyWorld *world) {
    bool is_slow = policy->tier_count > 1 && !has_fast_body(world, policy->slow_speed);
    if (!is_slow) {
        clock->tier = clock->slow_count = 0;
    }
    return is_slow;
}

void joy_note_activity(Clock *clock, const JoyTickPolicy *policy, const JoyWorld *world) {
    note_speed(clock, policy, world);
    clock->quiet_count = world->counters.awake_count > 0 ? 0 : clock->quiet_count;
}

void joy_count_step(Clock *clock, const JoyTickPolicy *policy, const JoyWorld *world) {
    clock->owed -= step_length(clock, policy);
    clock->owed = clock->owed < -ROUNDING ? -ROUNDING : clock->owed;
    if (note_speed(clock, policy, world) && clock->tier + 1 < policy->tier_count &&
        ++clock->slow_count >= policy->slow_steps) {
        clock->tier++;
        clock->slow_count = 0;
    }
    clock->quiet_count = world->counters.awake_count > 0 ? 0 : clock->quiet_count + 1;
}

void joy_settle_clock(Clock *clock, const JoyTickPolicy *policy) {
    if (is_parked(clock, policy)) {
        clock->last = clock->latest = STOPPED_CLOCK.latest;
        clock->owed = 0.0;
    } else if (joy_clock_owes_step(clock, policy)) {
        double part = fmod(clock->owed + ROUNDING, step_length(clock, policy));
        clock->owed = part - ROUNDING;
    }
}
