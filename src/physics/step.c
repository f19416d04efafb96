// Time: the fixed step, and the calls that run it.
#include "core/number_text.h"
#include "physics/attachments.h"
#include "physics/character/character.h"
#include "physics/contacts.h"
#include "physics/envelope.h"
#include "physics/events.h"
#include "physics/islands.h"
#include "physics/kinematic.h"
#include "physics/recording/recorder.h"
#include "physics/sensors.h"
#include "physics/solver/solver.h"
#include "physics/touches.h"
#include "physics/vehicle.h"
#include "physics/views.h"

// Characters are kinematic bodies too, but must know how their ground moves before they choose.
static bool steer_bodies(JoyWorld *world) {
    joy_aim_kinematic_bodies(world);
    bool is_whole = joy_steer_characters(world);
    if (world->characters.records.count > 0) {
        joy_aim_kinematic_bodies(world);
    }
    joy_update_vehicles(world);
    return is_whole;
}

// False if memory ran out, which leaves the world torn.
static bool run_fixed_step(JoyWorld *world) {
    Stopwatch *stopwatch = &world->stopwatch;
    start_stopwatch(stopwatch);
    joy_remember_poses(world);
    if (!joy_end_lost_touches(world) || !steer_bodies(world)) {
        return false;
    }
    end_stage(stopwatch, JOY_STAGE_CONTROL);
    if (!joy_update_contacts(world)) {
        return false;
    }
    joy_calm_characters(world);
    if (!joy_solve(world)) {
        return false;
    }
    joy_land_kinematic_bodies(world);
    joy_finish_characters(world);
    end_stage(stopwatch, JOY_STAGE_SOLVE);
    if (!joy_update_sensors(world) || !joy_report_touches(world)) {
        return false;
    }
    end_stage(stopwatch, JOY_STAGE_EVENTS);
    joy_refit_envelopes(world);
    joy_publish_poses(world);
    world->counters.tick++;
    end_stage(stopwatch, JOY_STAGE_BOUNDS);
    if (!joy_let_islands_sleep(world)) {
        return false;
    }
    end_stage(stopwatch, JOY_STAGE_SLEEP);
    bool is_whole = joy_end_attachments_step(world);
    end_stage(stopwatch, JOY_STAGE_STRUCTURES);
    return is_whole;
}

static JoyStatus run_recorded_step(JoyWorld *world) {
    if (!joy_reserve_step_entries(world)) {
        return joy_fail_out_of_memory(&world->error);
    }
    if (!run_fixed_step(world)) {
        world->is_poisoned = true;
        return joy_fail_out_of_memory(&world->error);
    }
    world->journal.changes++;
    joy_record_step(world);
    return JOY_OK;
}

static JoyStatus check_can_step(JoyWorld *world) {
    if (world->is_stepping) {
        return joy_fail(&world->error, JOY_BUSY, "", "a world cannot be stepped from its own hook");
    }
    return world->journal.is_shut ? joy_refuse_as_durable(world, "step")
                                  : joy_world_check_whole(world);
}

static void present(JoyWorld *world, double interpolation) {
    world->pacing.interpolation = interpolation;
    world->presented_poses_are_current = false;
}

static JoyStatus run_owed_steps(JoyWorld *world, const JoyTickHooks *hooks, uint32_t *steps) {
    float step = world->settings.fixed_step;
    while (*steps < world->max_sub_steps && pacing_owes_step(&world->pacing, step)) {
        joy_show_events_from(world, world->events.count);
        if (hooks->before_tick && !hooks->before_tick(hooks->context, world->counters.tick)) {
            break;
        }
        double tick = world->counters.tick;
        uint32_t first_event = world->events.count;
        JoyStatus status = run_recorded_step(world);
        if (status != JOY_OK) {
            return status;
        }
        joy_show_events_from(world, first_event);
        pacing_spend_step(&world->pacing, step);
        ++*steps;
        if (hooks->after_tick && !hooks->after_tick(hooks->context, tick)) {
            break;
        }
    }
    return JOY_OK;
}

JoyStatus joy_world_step(JoyWorld *world, float elapsed_seconds, const JoyTickHooks *hooks,
                         uint32_t *steps_run) {
    uint32_t steps = 0;
    JoyStatus status = check_can_step(world);
    if (status == JOY_OK &&
        !joy_check_range(&world->error, "elapsedSeconds", elapsed_seconds, 0.0f, FLT_MAX)) {
        status = JOY_INVALID_ARGUMENT;
    }
    if (status == JOY_OK) {
        // A copy, in case a hook reuses the caller's memory.
        JoyTickHooks kept = hooks ? *hooks : (JoyTickHooks){0};
        float step = world->settings.fixed_step;
        pacing_add(&world->pacing, elapsed_seconds, step, world->max_sub_steps);
        joy_begin_call(world);
        world->is_stepping = true;
        status = run_owed_steps(world, &kept, &steps);
        world->is_stepping = false;
        joy_show_events_from(world, 0);
        present(world, pacing_remainder(&world->pacing, step));
    }
    if (steps_run) {
        *steps_run = steps;
    }
    return status;
}

static void show_newest_events(JoyWorld *world) {
    uint32_t first = world->events.count;
    while (first > 0 && world->events.items[first - 1].tick + 1.0 == world->counters.tick) {
        first--;
    }
    joy_show_events_from(world, first);
}

JoyStatus joy_world_tick_with_hooks(JoyWorld *world, uint32_t count, const JoyTickHooks *hooks) {
    JoyStatus status = check_can_step(world);
    if (status != JOY_OK) {
        return status;
    }
    if (count == 0) {
        joy_begin_call(world);
    }
    world->is_stepping = true;
    for (uint32_t i = 0; i < count && status == JOY_OK; i++) {
        double tick = world->counters.tick;
        if (hooks) {
            show_newest_events(world);
            present(world, 1.0);
            if (!hooks->before_tick(hooks->context, tick)) {
                break;
            }
        }
        if (i == 0) {
            joy_begin_call(world);
        }
        status = run_recorded_step(world);
        if (hooks && status == JOY_OK && !hooks->after_tick(hooks->context, tick)) {
            break;
        }
    }
    world->is_stepping = false;
    joy_show_events_from(world, 0);
    present(world, 1.0);
    return status;
}

JoyStatus joy_world_tick(JoyWorld *world, uint32_t count) {
    return joy_world_tick_with_hooks(world, count, NULL);
}

JoyStatus joy_world_present(JoyWorld *world, double interpolation) {
    if (!(interpolation >= 0.0 && interpolation <= 1.0)) {
        return joy_fail(&world->error, JOY_INVALID_ARGUMENT, "interpolation",
                        "must be from 0 to 1, got %s", joy_double_text(interpolation).text);
    }
    present(world, interpolation);
    return JOY_OK;
}

double joy_world_interpolation(const JoyWorld *world) { return world->pacing.interpolation; }
