// From a log to the state that it ends in. The simulation version that wrote it replays it to the
// bit. Any other makes the same calls, but in place of each step it puts the bodies where the log
// has them. That is enough, since a step that makes or removes anything is followed by a new base.
#include "gameplay/durable/stored.h"
#include "gameplay/runtime/runtime.h"
#include "physics/body_store.h"
#include "physics/events.h"
#include "physics/motion.h"
#include "physics/recording/entries.h"
#include "physics/recording/replay.h"

typedef struct Recovery {
    Replay replay;
    JoySection entities;          // the last; without data for a plain world
    JOY_ARRAY(uint32_t) sleepers; // by slot: 1 more than the generation of a body that sleeps, or 0
} Recovery;

// What lasts for one step is used up.
static void skip_step(JoyWorld *world) {
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        Motion *motion = &world->motions.items[world->motion_order.items[rank]];
        motion->force = motion->torque = VEC3_ZERO;
        motion->target = (JoyPose){0};
        motion->has_target = false;
    }
    for (uint32_t i = 0; i < world->characters.records.count; i++) {
        Character *character = &world->characters.records.items[i];
        character->jump = character->launch = 0.0f;
        character->flags &= ~(uint32_t)CHARACTER_LAUNCHES;
    }
    joy_begin_call(world);
    world->counters.tick++;
}

static bool is_valid_state(const JoyBodyState *state) {
    JoyError cause;
    JoyQuat q = state->pose.quaternion;
    return joy_check_vector(&cause, "", state->pose.position, MAX_COORDINATE) &&
           joy_check_vector(&cause, "", state->velocity, MAX_SPEED) &&
           joy_check_vector(&cause, "", state->angular_velocity, MAX_SPEED) &&
           fabsf(quat_dot(q, q) - 1.0f) < 1e-4f;
}

static void put_body(JoyWorld *world, const Body *body, const JoyBodyState *state) {
    Motion *motion = motion_of(world, body);
    Motion waiting = *motion;
    motion->velocity = state->velocity;
    motion->angular_velocity = state->angular_velocity;
    joy_teleport_body(world, state->slot, state->pose);
    motion->target = waiting.target;
    motion->has_target = waiting.has_target;
}

static JoyStatus put_bodies(Recovery *recovery, const JoySection *section, JoyError *error) {
    JoyWorld *world = recovery->replay.world;
    if (!ARRAY_RESERVE(recovery->sleepers, world->bodies.count)) {
        return joy_fail_out_of_memory(error);
    }
    while (recovery->sleepers.count < world->bodies.count) {
        ARRAY_PUSH(recovery->sleepers) = 0;
    }
    JoyBodyState state;
    for (size_t at = 0; at + sizeof state <= section->size; at += sizeof state) {
        memcpy(&state, section->data + at, sizeof state);
        const Body *body = body_at(world, (SlotReference){state.slot, state.generation});
        if (state.flags & JOY_BODY_STATE_REMOVED) {
            continue;
        }
        if (!body || !is_valid_state(&state)) {
            return joy_fail_damaged(error, "the state of body %u is not valid", state.slot);
        }
        if (body->motion != 0) {
            put_body(world, body, &state);
        }
        recovery->sleepers.items[state.slot] =
            state.flags & JOY_BODY_STATE_ASLEEP ? state.generation + 1 : 0;
    }
    return JOY_OK;
}

// Putting a body somewhere wakes it and its neighbours, so this comes last.
static JoyStatus put_to_sleep(const Recovery *recovery, JoyError *error) {
    JoyWorld *world = recovery->replay.world;
    for (uint32_t slot = 0; slot < recovery->sleepers.count; slot++) {
        if (body_at(world, (SlotReference){slot, recovery->sleepers.items[slot] - 1}) &&
            joy_world_sleep_body(world, handle_of(world, slot)) == JOY_OUT_OF_MEMORY) {
            return joy_fail_out_of_memory(error);
        }
    }
    return JOY_OK;
}

static JoyStatus take_section(Recovery *recovery, const JoySection *section, JoyError *error) {
    Replay *replay = &recovery->replay;
    bool is_exact = replay->report.verified;
    if (!replay->world) {
        return joy_section_is(section, SAVE_TAG)
                   ? joy_world_load(section->data, section->size, &replay->world, error)
                   : joy_fail_damaged(error, "its log does not begin with a save");
    }
    if (joy_section_is(section, ENTITIES_TAG)) {
        recovery->entities = *section;
        return JOY_OK;
    }
    if (joy_section_is(section, BODIES_TAG)) {
        return is_exact ? JOY_OK : put_bodies(recovery, section, error);
    }
    if (!is_exact && joy_section_is(section, STEP_TAG)) {
        skip_step(replay->world);
        return JOY_OK;
    }
    return joy_section_is(section, STATE_TAG) ? joy_fail_damaged(error, "its log holds a restore")
                                              : joy_replay_entry(replay, section, error);
}

static JoyStatus take_log(Recovery *recovery, JoyBytes log, JoyError *error) {
    JoyStatus status = JOY_OK;
    while (status == JOY_OK && log.size > 0) {
        JoyArchive sections = {0};
        uint64_t checksum;
        status = joy_take_frame(&log, &sections, &checksum, error);
        for (JoySection section; status == JOY_OK && joy_archive_next(&sections, &section);) {
            status = take_section(recovery, &section, error);
        }
    }
    return status;
}

static JoyStatus write_save(Recovery *recovery, JoyBytes *saved, JoyError *error) {
    JoyWorld *world = recovery->replay.world;
    if (!world) {
        return joy_fail_damaged(error, "its log holds no save");
    }
    if (put_to_sleep(recovery, error) != JOY_OK) {
        return error->status;
    }
    JoyBytes physics = {0};
    if (joy_world_save(world, NULL, recovery->entities.data ? &physics : saved) != JOY_OK) {
        *error = world->error;
        return error->status;
    }
    JoyStatus status = recovery->entities.data
                           ? joy_join_runtime_save(recovery->entities.data, recovery->entities.size,
                                                   physics, saved, error)
                           : JOY_OK;
    joy_bytes_free(&physics);
    return status;
}

JoyStatus joy_durable_recover(const JoyBytes *head, const JoyBytes *log, uint32_t version,
                              JoyBytes *saved, bool *is_runtime, JoyError *error) {
    Head read;
    if (joy_durable_check(head, log, error) != JOY_OK ||
        joy_read_head(*head, &read, error) != JOY_OK) {
        return error->status;
    }
    // A base alone is a whole save, whatever its version.
    Recovery recovery = {.replay.report.verified =
                             read.log.version == version || read.log.entries == 0};
    JoyStatus status = take_log(&recovery, *log, error);
    status = status == JOY_OK ? write_save(&recovery, saved, error) : status;
    *is_runtime = recovery.entities.data;
    joy_replay_free(&recovery.replay);
    joy_free(recovery.sleepers.items);
    return status;
}
