// Taking charge of a world, and ticking it.
#include "gameplay/durable/durable.h"

#include "core/number_text.h"
#include "gameplay/runtime/runtime.h"
#include "physics/command.h"
#include "physics/events.h"

JoyDurableOptions joy_durable_defaults(void) {
    return (JoyDurableOptions){.tick = {.tiers = {{1.0 / 60.0, 4}},
                                        .tier_count = 1,
                                        .max_catch_up = 4,
                                        .slow_speed = 2.0f,
                                        .slow_steps = 60,
                                        .quiet_steps = 30}};
}

JoyStatus joy_fail_as_world_did(const JoyDurable *durable, bool in_runtime, JoyError *error) {
    *error = in_runtime ? *joy_runtime_error(durable->runtime) : durable->world->error;
    return error->status;
}

// It is a command, so a replay changes its rate at the same step.
static JoyStatus follow_tier(JoyDurable *durable) {
    const JoyTickTier *tier = &durable->head.options.tick.tiers[durable->head.clock.tier];
    StepRate rate = {(float)tier->fixed_step, tier->solver_substeps};
    const Settings *settings = &durable->world->settings;
    return rate.fixed_step == settings->fixed_step &&
                   rate.solver_substeps == settings->solver_substeps
               ? JOY_OK
               : joy_submit(durable->world,
                            &(Command){.type = &JOY_SET_STEP_RATE, .values = &rate});
}

JoyStatus joy_follow_activity(JoyDurable *durable) {
    joy_note_activity(&durable->head.clock, &durable->head.options.tick, durable->world);
    return follow_tier(durable);
}

static JoyStatus return_to_top(JoyDurable *durable, JoyError *error) {
    durable->head.clock.tier = durable->head.clock.slow_count = 0;
    return follow_tier(durable) == JOY_OK ? JOY_OK : joy_fail_as_world_did(durable, false, error);
}

static JoyStatus take_charge(JoyDurable start, JoyDurable **durable, JoyError *error) {
    JoyJournal *journal = &start.world->journal;
    if (journal->is_open || journal->is_durable || start.world->is_stepping) {
        return joy_fail(error, JOY_CONFLICT, "world", "is durable, recording or stepping already");
    }
    JoyDurable *made = joy_allocate(sizeof *made);
    if (!made) {
        return joy_fail_out_of_memory(error);
    }
    *made = start;
    made->is_entry_sealed = true;
    bool has_room = joy_start_mirror(&made->mirror, made->world);
    journal->is_durable = true;
    joy_durable_open(made);
    JoyStatus status = !has_room                     ? joy_fail_out_of_memory(error)
                       : follow_tier(made) == JOY_OK ? JOY_OK
                                                     : joy_fail_as_world_did(made, false, error);
    joy_durable_shut(made);
    if (status == JOY_OK) {
        *durable = made;
    } else {
        joy_durable_destroy(made);
    }
    return status;
}

JoyStatus joy_durable_create(JoyWorld *world, JoyRuntime *runtime, const JoyDurableOptions *options,
                             uint32_t version, JoyDurable **durable, JoyError *error) {
    if (!joy_check_tick_policy(error, &options->tick)) {
        joy_error_inside(error, "tick");
        return error->status;
    }
    return take_charge((JoyDurable){world, runtime, {*options, STOPPED_CLOCK}, version}, durable,
                       error);
}

// An ephemeral world starts again at the top, and owes nothing.
JoyStatus joy_durable_resume(JoyWorld *world, JoyRuntime *runtime, const JoyBytes *head,
                             uint32_t version, JoyDurable **durable, JoyError *error) {
    JoyDurable start = {world, runtime, .version = version, .has_log = true};
    if (joy_read_head(*head, &start.head, error) != JOY_OK) {
        return error->status;
    }
    memcpy(&start.head_checksum, head->data, sizeof start.head_checksum);
    start.head.clock = start.head.options.ephemeral ? STOPPED_CLOCK : start.head.clock;
    if (runtime && joy_hash_entities(runtime, &start.entities_hash) != JOY_OK) {
        return joy_fail_as_world_did(&start, true, error);
    }
    return take_charge(start, durable, error);
}

void joy_durable_destroy(JoyDurable *durable) {
    if (durable) {
        JoyJournal *journal = &durable->world->journal;
        joy_buffer_free(&journal->buffer);
        *journal = (JoyJournal){.mark = journal->mark};
        joy_finish_mirror(&durable->mirror);
        joy_buffer_free(&durable->stored_head);
        joy_buffer_free(&durable->base);
        joy_free(durable);
    }
}

// The last step's events have been told already. They are hidden and not dropped, since a runtime's
// hooks are shown them before the next step.
void joy_durable_open(JoyDurable *durable) {
    joy_continue_log(durable);
    joy_show_events_from(durable->world, durable->world->events.count);
    durable->world->journal.is_shut = false;
    durable->changes_when_opened = durable->world->journal.changes;
}

bool joy_durable_shut(JoyDurable *durable) {
    uint64_t hash = durable->entities_hash;
    durable->world->journal.is_shut = true;
    return durable->world->journal.changes != durable->changes_when_opened ||
           (durable->runtime && joy_hash_entities(durable->runtime, &hash) != JOY_OK) ||
           hash != durable->entities_hash;
}

JoyStatus joy_durable_rouse(JoyDurable *durable, JoyError *error) {
    durable->head.clock.quiet_count = 0;
    return return_to_top(durable, error);
}

JoyStatus joy_durable_set_policy(JoyDurable *durable, const JoyTickPolicy *policy,
                                 JoyError *error) {
    if (!joy_check_tick_policy(error, policy)) {
        return error->status;
    }
    durable->head.options.tick = *policy;
    if (is_parked(&durable->head.clock, policy)) {
        joy_settle_clock(&durable->head.clock, policy);
    }
    return return_to_top(durable, error);
}

typedef struct Ticking {
    JoyDurable *durable;
    JoyStatus status;
} Ticking;

// A runtime's hooks are about to make calls that may depend on where the last step left the bodies.
static bool owes_step(void *context, double tick) {
    (void)tick;
    JoyDurable *durable = ((Ticking *)context)->durable;
    bool owes = joy_clock_owes_step(&durable->head.clock, &durable->head.options.tick);
    if (owes && durable->runtime && durable->steps_run > 0) {
        joy_mirror_bodies(durable);
    }
    return owes;
}

static bool count_step(void *context, double tick) {
    (void)tick;
    Ticking *ticking = context;
    JoyDurable *durable = ticking->durable;
    durable->steps_run++;
    durable->head.log.busy_steps += durable->world->counters.awake_count > 0;
    joy_count_step(&durable->head.clock, &durable->head.options.tick, durable->world);
    ticking->status = follow_tier(durable);
    return ticking->status == JOY_OK;
}

JoyStatus joy_durable_tick(JoyDurable *durable, double now, JoyError *error) {
    if (!(now >= 0.0 && now <= 0x1p53)) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "nowMs", "must be from 0 to 2^53, got %s",
                        joy_double_text(now).text);
    }
    Clock *clock = &durable->head.clock;
    const JoyTickPolicy *policy = &durable->head.options.tick;
    durable->steps_run = 0;
    joy_wind_clock(clock, now);
    Ticking ticking = {durable, joy_follow_activity(durable)};
    JoyTickHooks hooks = {owes_step, count_step, &ticking};
    uint32_t most = policy->max_catch_up;
    if (ticking.status == JOY_OK && joy_clock_owes_step(clock, policy) &&
        (durable->runtime ? joy_tick_runtime_within(durable->runtime, most, &hooks)
                          : joy_world_tick_with_hooks(durable->world, most, &hooks)) != JOY_OK) {
        return joy_fail_as_world_did(durable, durable->runtime, error);
    }
    joy_settle_clock(clock, policy);
    joy_mirror_bodies(durable);
    return ticking.status == JOY_OK ? JOY_OK : joy_fail_as_world_did(durable, false, error);
}

JoyDurableStatus joy_durable_status(const JoyDurable *durable) {
    const Head *head = &durable->head;
    return (JoyDurableStatus){head->options.tick.tiers[head->clock.tier].fixed_step,
                              head->clock.tier,
                              durable->steps_run,
                              is_parked(&head->clock, &head->options.tick),
                              head->options.ephemeral,
                              head->options.body_rows};
}
