// Recording and replay.
#include <stdio.h>

#include "state_checks.h"

static JoyBytes sampler_recording(bool detailed, uint64_t *hash) {
    JoyWorld *world = make_sampler_world();
    CHECK(joy_world_start_recording(world, detailed) == JOY_OK);
    CHECK(play_every_command(world));
    *hash = hash_at(world, NULL);
    JoyBytes recording = must_stop_recording(world);
    joy_world_destroy(world);
    return recording;
}

static JoyWorld *must_replay(JoyBytes recording, JoyReplayReport *report) {
    JoyWorld *world = NULL;
    JoyError error = {0};
    joy_replay(recording.data, recording.size, &world, report, &error);
    CHECK_TEXT(error.message, "");
    return world;
}

// Ends the recording and the world. Returns the steps of the replay.
static double check_replays_to_the_same_save(JoyWorld *world) {
    JoyBytes recording = must_stop_recording(world);
    JoyReplayReport report;
    JoyWorld *replayed = must_replay(recording, &report);
    CHECK(report.verified && report.simulation_version == JOY_SIMULATION_VERSION);
    CHECK(hash_at(replayed, NULL) == hash_at(world, NULL));
    // A replay takes one step a call, so it holds only the last step's events.
    CHECK(joy_world_tick(world, 0) == JOY_OK && joy_world_tick(replayed, 0) == JOY_OK);
    JoyBytes saved = save_at(world, NULL);
    CHECK(matches_bytes(saved, save_at(replayed, NULL)));
    joy_bytes_free(&saved);
    joy_bytes_free(&recording);
    joy_world_destroy(replayed);
    joy_world_destroy(world);
    return report.steps;
}

static JoyError replay_refusal(JoyBytes recording) {
    JoyWorld *world = NULL;
    JoyError error = {0};
    CHECK(joy_replay(recording.data, recording.size, &world, NULL, &error) == JOY_INVALID_SAVE);
    CHECK(!world);
    return error;
}

TEST(every_kind_of_command_replays_to_the_same_state) {
    for (int detailed = 0; detailed < 2; detailed++) {
        JoyWorld *world = make_sampler_world();
        CHECK(joy_world_start_recording(world, detailed) == JOY_OK);
        CHECK(play_every_command(world));
        CHECK(check_replays_to_the_same_save(world) == 4);
    }
}

TEST(random_calls_and_restores_replay_to_the_same_state) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        Caller caller = {.seed = seed, .is_extreme = seed % 2};
        JoyWorld *world = caller_make_world(&caller);
        JoyCheckpoint *ring[3] = {0};
        for (int i = 0; i < 3; i++) {
            caller_play(&caller, world, 15);
            CHECK(joy_world_checkpoint(world, &ring[i]) == JOY_OK);
        }
        CHECK(joy_world_start_recording(world, seed % 3 == 0) == JOY_OK);
        for (int i = 0; i < 12; i++) {
            JoyCheckpoint **checkpoint = &ring[caller_pick(&caller, 3)];
            CHECK((caller_pick(&caller, 2) ? joy_world_restore(world, *checkpoint)
                                           : joy_world_checkpoint(world, checkpoint)) == JOY_OK);
            caller_play(&caller, world, 25);
        }
        check_replays_to_the_same_save(world);
        for (int i = 0; i < 3; i++) {
            joy_checkpoint_destroy(ring[i]);
        }
    }
}

typedef struct Game {
    JoyWorld *world;
    Caller caller;
    JoyCheckpoint *checkpoint;
    uint32_t hooks_run;
} Game;

// Its ticks are refused as busy, and so must not be recorded.
static bool meddle(void *context, double tick) {
    (void)tick;
    Game *game = context;
    caller_play(&game->caller, game->world, 3);
    game->hooks_run++;
    if (game->hooks_run == 3) {
        return joy_world_start_recording(game->world, false) == JOY_OK;
    }
    if (game->hooks_run % 7 == 0) {
        return joy_world_restore(game->world, game->checkpoint) == JOY_OK;
    }
    return game->hooks_run % 7 != 4 ||
           joy_world_checkpoint(game->world, &game->checkpoint) == JOY_OK;
}

TEST(what_hooks_do_is_replayed_without_them) {
    Game game = {.world = make_sampler_world()};
    JoyTickHooks hooks = {meddle, meddle, &game};
    for (int frame = 0; frame < 20; frame++) {
        CHECK(joy_world_step(game.world, 2.0f / 60.0f, &hooks, NULL) == JOY_OK);
    }
    CHECK(game.hooks_run == 80);
    // The recording began just before the second step.
    CHECK(check_replays_to_the_same_save(game.world) == 39);
    joy_checkpoint_destroy(game.checkpoint);
}

TEST(recording_changes_no_result) {
    uint64_t recorded = 0;
    JoyBytes recording = sampler_recording(true, &recorded);
    JoyWorld *world = make_sampler_world();
    CHECK(play_every_command(world) && hash_at(world, NULL) == recorded);
    joy_world_destroy(world);
    joy_bytes_free(&recording);
}

TEST(a_recording_that_is_cut_or_has_any_byte_changed_is_refused_with_the_reason) {
    uint64_t hash = 0;
    JoyBytes recording = sampler_recording(false, &hash);
    for (size_t at = 0; at < recording.size; at++) {
        CHECK_MENTIONS(replay_refusal((JoyBytes){recording.data, at}).message,
                       "the recording is cut short");
        uint8_t flip = (uint8_t)(2U << at % 7);
        recording.data[at] ^= flip;
        const char *reason = at < AT_FORMAT            ? "not a joysim recording"
                             : at < AT_FORMAT + 4      ? "newer format"
                             : at / 4 == AT_LENGTH / 4 ? "bytes instead of"
                                                       : "its checksum is wrong";
        CHECK_MENTIONS(replay_refusal(recording).message, reason);
        recording.data[at] ^= flip;
    }
    joy_bytes_free(&recording);
}

TEST(a_save_is_no_recording_and_a_recording_is_no_save) {
    JoyWorld *world = make_sampler_world();
    JoyBytes saved = save_at(world, NULL);
    CHECK_MENTIONS(replay_refusal(saved).message, "not a recording");
    CHECK(joy_world_start_recording(world, false) == JOY_OK);
    JoyBytes recording = must_stop_recording(world);
    JoyWorld *loaded = NULL;
    JoyError error;
    CHECK(joy_world_load(recording.data, recording.size, &loaded, &error) == JOY_INVALID_SAVE);
    CHECK_MENTIONS(error.message, "not a save");
    joy_bytes_free(&recording);
    joy_bytes_free(&saved);
    joy_world_destroy(world);
}

TEST(a_replay_stops_at_the_first_result_that_differs_and_says_when) {
    // The recording starts after 8 steps. Its second step is taken back, so the third ends step 10.
    static const struct {
        const char *tag;
        uint32_t skipped, offset, steps;
    } CASES[] = {{"STAT", 0, 8, 8},  {"STEP", 0, 0, 9},  {"STAT", 1, 8, 9},
                 {"STEP", 3, 0, 11}, {"LIMP", 0, 8, 10}, {"HASH", 0, 0, 11}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        uint64_t hash = 0;
        JoyBytes recording = sampler_recording(false, &hash);
        stored_section(recording, CASES[i].tag, CASES[i].skipped).data[CASES[i].offset + 2] ^= 64;
        reseal(recording);
        char expected[80];
        snprintf(expected, sizeof expected, "differs from the recording once %u steps",
                 CASES[i].steps);
        CHECK_MENTIONS(replay_refusal(recording).message, expected);
        joy_bytes_free(&recording);
    }
}

TEST(a_recording_of_another_simulation_version_replays_unverified) {
    uint64_t hash = 0;
    JoyBytes recording = sampler_recording(false, &hash);
    store_word(recording.data + AT_SIMULATION, JOY_SIMULATION_VERSION + 1);
    for (uint32_t i = 0; i < 2; i++) {
        JoyBytes state = stored_section(recording, "STAT", i);
        JoyBytes saved = {state.data + STATE_HEADING_BYTES, state.size - STATE_HEADING_BYTES};
        store_word(saved.data + AT_SIMULATION, JOY_SIMULATION_VERSION + 1);
        JoyBytes caches = stored_section(saved, "CACH", 0);
        memset(caches.data, 0xfe, caches.size);
    }
    reseal(recording);
    JoyReplayReport report;
    JoyWorld *world = must_replay(recording, &report);
    CHECK(!report.verified && report.simulation_version == JOY_SIMULATION_VERSION + 1);
    CHECK(report.steps == 4 && joy_world_tick_count(world) == 11);
    CHECK(joy_world_body_count(world) == 14 && joy_world_vehicle_count(world) == 2);
    joy_world_destroy(world);
    joy_bytes_free(&recording);
}

TEST(a_recording_with_any_entry_forged_is_refused_or_gives_a_sound_world) {
    static const uint8_t BYTES[] = {0, 1, 0x4d, 0x7f, 0xff};
    uint64_t hash = 0;
    JoyBytes whole = sampler_recording(false, &hash);
    // Under another version no hash is compared, so forged values are really simulated.
    store_word(whole.data + AT_SIMULATION, JOY_SIMULATION_VERSION + 1);
    reseal(whole);
    uint32_t replayed = 0;
    uint32_t refused = 0;
    JoyBytes restore = stored_section(whole, "STAT", 1);
    size_t heading = (size_t)(restore.data - whole.data);
    for (size_t at = heading - 8; at < whole.size - 4; at++) {
        at = at == heading + STATE_HEADING_BYTES ? heading + restore.size : at;
        JoyBytes forged = copy_of_bytes(whole);
        forged.data[at] = BYTES[at % sizeof BYTES];
        reseal(forged);
        JoyWorld *world = NULL;
        JoyError error;
        JoyStatus status = joy_replay(forged.data, forged.size, &world, NULL, &error);
        CHECK(status == JOY_OK || status == JOY_INVALID_SAVE);
        const char *fault = world ? usage_fault(world, &error) : NULL;
        if (fault) {
            test_fail(__FILE__, __LINE__, "byte %zu: %s", at, fault);
        }
        *(world ? &replayed : &refused) += 1;
        JoyDivergence found;
        status = joy_diverge(forged.data, forged.size, whole.data, whole.size, &found, &error);
        CHECK(status == JOY_OK || status == JOY_INVALID_SAVE);
        joy_world_destroy(world);
        joy_bytes_free(&forged);
    }
    CHECK(replayed > 100 && refused > 100);
    joy_bytes_free(&whole);
}

TEST(a_recording_holds_just_what_succeeded_whichever_allocation_fails) {
    bool is_done = false;
    uint32_t recordings = 0;
    for (int32_t successes = 0; !is_done; successes++) {
        JoyWorld *world = make_sampler_world();
        JoyCheckpoint *start = NULL;
        CHECK(joy_world_checkpoint(world, &start) == JOY_OK);
        joy_fail_allocations_after(successes);
        JoyStatus status = joy_world_start_recording(world, true);
        is_done =
            status == JOY_OK && play_every_command(world) && joy_world_tick(world, 20) == JOY_OK;
        CHECK(is_done || joy_world_error(world)->status == JOY_OUT_OF_MEMORY);
        joy_fail_allocations_after(-1);
        if (status != JOY_OK) {
            CHECK(joy_world_start_recording(world, true) == JOY_OK);
        }
        if (joy_world_tick(world, 1) == JOY_POISONED) {
            CHECK(joy_world_restore(world, start) == JOY_OK);
        }
        recordings += status == JOY_OK;
        check_replays_to_the_same_save(world);
        joy_checkpoint_destroy(start);
    }
    CHECK(recordings > 10);
}

TEST(a_recording_can_be_stopped_with_no_memory_left_and_its_world_torn) {
    JoyWorld *world = make_sampler_world();
    CHECK(joy_world_start_recording(world, false) == JOY_OK);
    JoyBodyOptions crate = joy_body_defaults();
    crate.mass = 1.0f;
    for (int i = 0; i < 12; i++) {
        CHECK(joy_world_create_body(world, &crate, NULL) == JOY_OK);
    }
    uint64_t hash = hash_at(world, NULL);
    joy_fail_allocations_after(0);
    CHECK(joy_world_tick(world, 1) == JOY_OUT_OF_MEMORY);
    CHECK(joy_world_tick(world, 1) == JOY_POISONED);
    JoyBytes recording = must_stop_recording(world);
    joy_fail_allocations_after(-1);
    JoyWorld *replayed = must_replay(recording, NULL);
    CHECK(hash_at(replayed, NULL) == hash);
    joy_world_destroy(replayed);
    joy_world_destroy(world);
    joy_bytes_free(&recording);
}

TEST(a_replay_survives_the_failure_of_each_allocation) {
    uint64_t hash = 0;
    JoyBytes recording = sampler_recording(true, &hash);
    size_t heap = joy_heap_bytes();
    JoyWorld *world = NULL;
    int32_t successes = 0;
    for (; !world; successes++) {
        JoyError error = {0};
        joy_fail_allocations_after(successes);
        JoyStatus status = joy_replay(recording.data, recording.size, &world, NULL, &error);
        CHECK(world ? status == JOY_OK : status == JOY_OUT_OF_MEMORY && joy_heap_bytes() == heap);
    }
    CHECK(successes > 20 && hash_at(world, NULL) == hash);
    joy_world_destroy(world);
    joy_bytes_free(&recording);
}
