// Running a recording. It calls no hook: whatever hooks did is in the recording as commands.
#include "physics/recording/replay.h"

#include "core/number_text.h"
#include "physics/command.h"
#include "physics/recording/entries.h"

static JoyStatus compare(const Replay *replay, uint64_t recorded, uint64_t found, JoyError *error) {
    if (!replay->report.verified || recorded == found) {
        return JOY_OK;
    }
    return joy_fail(error, JOY_INVALID_SAVE, "",
                    "the replay differs from the recording once %s steps are done: the recorded "
                    "hash is %016llx and this one is %016llx",
                    joy_double_text(replay->world->counters.tick).text,
                    (unsigned long long)recorded, (unsigned long long)found);
}

static JoyStatus compare_state(const Replay *replay, uint64_t recorded, JoyError *error) {
    return compare(replay, recorded, joy_state_hash(&JOY_WORLD_STATE, replay->world, NULL), error);
}

static JoyStatus replay_state(Replay *replay, const JoySection *entry, JoyError *error) {
    StateEntry state;
    JoyWorld *world = NULL;
    if (joy_read_state_entry(entry, &state, error) != JOY_OK ||
        joy_load_state_entry(entry, &world, error) != JOY_OK) {
        return error->status;
    }
    joy_world_destroy(replay->world);
    replay->world = world;
    return compare_state(replay, state.hash, error);
}

// A call that the world accepted once must be accepted again.
static JoyStatus outcome(const Replay *replay, JoyStatus status, JoyError *error) {
    if (status == JOY_OK || status == JOY_OUT_OF_MEMORY) {
        return status == JOY_OK ? JOY_OK : joy_fail_out_of_memory(error);
    }
    return joy_fail_damaged(error, "a recorded call is refused: %s", replay->world->error.message);
}

JoyStatus joy_replay_entry(Replay *replay, const JoySection *entry, JoyError *error) {
    if (joy_section_is(entry, STATE_TAG)) {
        return replay_state(replay, entry, error);
    }
    if (!replay->world) {
        return joy_fail_damaged(error, "it does not begin with a state");
    }
    if (!is_result_entry(entry)) {
        Command command;
        JoyStatus status = joy_read_command(entry, &replay->storage, &command, error);
        return status != JOY_OK
                   ? status
                   : outcome(replay, joy_submit_recorded(replay->world, &command), error);
    }
    uint64_t recorded = 0;
    if (joy_read_hash_entry(entry, &recorded, error) != JOY_OK) {
        return error->status;
    }
    if (joy_section_is(entry, HASH_TAG)) {
        return compare_state(replay, recorded, error);
    }
    replay->report.steps++;
    JoyStatus status = outcome(replay, joy_world_tick(replay->world, 1), error);
    return status != JOY_OK ? status
                            : compare(replay, recorded, joy_step_digest(replay->world), error);
}

void joy_replay_free(Replay *replay) {
    joy_world_destroy(replay->world);
    joy_free(replay->storage.block.items);
}

JoyStatus joy_replay(const uint8_t *recording, size_t size, JoyWorld **world,
                     JoyReplayReport *report, JoyError *error) {
    JoyArchive archive;
    JoyStatus status = joy_archive_open(recording, size, &JOY_RECORDING, &archive, error);
    if (status != JOY_OK) {
        return status;
    }
    Replay replay = {.report = {.simulation_version = archive.simulation_version,
                                .verified = archive.simulation_version == JOY_SIMULATION_VERSION}};
    for (JoySection entry; status == JOY_OK && joy_archive_next(&archive, &entry);) {
        status = joy_replay_entry(&replay, &entry, error);
    }
    if (status == JOY_OK && !replay.world) {
        status = joy_fail_damaged(error, "it holds no state");
    }
    if (status == JOY_OK) {
        *world = replay.world;
        replay.world = NULL;
        if (report) {
            *report = replay.report;
        }
    }
    joy_replay_free(&replay);
    return status;
}
