// Where two recordings part. The sampler world is at tick 8; its top box has slot 2 and key 2.
#include "state_checks.h"

enum { DIGEST_BYTES = 8, MOTION_BYTES = 128, AT_VELOCITY = 32 };

typedef struct Session {
    double first_tick, last_tick; // of the recording; 0 for 8 and for 30
    double wrong_tick;            // when it pushes harder than it should
    double idle_tick;             // when it does not push at all
    uint32_t rollback_period;     // how often it guesses three steps wrongly and goes back
    bool is_detailed;
} Session;

static void play_tick(JoyWorld *world, float push) {
    if (push > 0.0f) {
        JoyBody box = joy_world_find_body(world, 2);
        CHECK(joy_world_apply_force(world, box, (JoyVec3){push, 0, 0}, NULL) == JOY_OK);
    }
    CHECK(joy_world_tick(world, 1) == JOY_OK);
}

static JoyBytes record_session(Session session) {
    JoyWorld *world = make_sampler_world();
    JoyCheckpoint *checkpoint = NULL;
    for (uint32_t tick = 8; tick < (session.last_tick > 0 ? session.last_tick : 30); tick++) {
        if (tick == (session.first_tick > 0 ? session.first_tick : 8)) {
            JoyWorld *joined = loaded_copy(world);
            joy_world_destroy(world);
            world = joined;
            CHECK(joy_world_start_recording(world, session.is_detailed) == JOY_OK);
        }
        if (session.rollback_period > 0 && tick % session.rollback_period == 0) {
            CHECK(joy_world_checkpoint(world, &checkpoint) == JOY_OK);
            for (int guess = 0; guess < 3; guess++) {
                play_tick(world, 50.0f);
            }
            CHECK(joy_world_restore(world, checkpoint) == JOY_OK);
        }
        play_tick(world, tick == session.wrong_tick ? 2.5f : tick == session.idle_tick ? 0 : 1.0f);
    }
    JoyBytes recording = must_stop_recording(world);
    joy_checkpoint_destroy(checkpoint);
    joy_world_destroy(world);
    return recording;
}

// Frees both recordings, and checks that their order does not change the answer.
static JoyDivergence parting(JoyBytes a, JoyBytes b) {
    JoyDivergence found;
    JoyDivergence swapped;
    JoyError error;
    CHECK(joy_diverge(a.data, a.size, b.data, b.size, &found, &error) == JOY_OK);
    CHECK(joy_diverge(b.data, b.size, a.data, a.size, &swapped, &error) == JOY_OK);
    CHECK(swapped.kind == found.kind && swapped.tick == found.tick);
    CHECK_TEXT(swapped.field, found.field);
    joy_bytes_free(&a);
    joy_bytes_free(&b);
    return found;
}

static JoyDivergence sessions_parting(Session a, Session b) {
    JoyBytes first = record_session(a);
    return parting(first, record_session(b));
}

static bool is_found(JoyDivergence found, JoyDivergenceKind kind, double tick, int32_t slot) {
    return found.kind == kind && found.tick == tick && found.slot == slot &&
           found.key == (slot < 0 ? JOY_NO_KEY : slot);
}

TEST(peers_agree_whatever_their_rollbacks_detail_and_time_of_joining) {
    const Session sessions[] = {{.last_tick = 80},
                                {.last_tick = 80, .is_detailed = true},
                                {.last_tick = 80, .rollback_period = 2},
                                {.last_tick = 80, .rollback_period = 7, .is_detailed = true},
                                {.last_tick = 80, .rollback_period = 5, .first_tick = 20},
                                {.last_tick = 80, .first_tick = 64}};
    for (size_t a = 0; a < sizeof sessions / sizeof *sessions; a++) {
        for (size_t b = 0; b <= a; b++) {
            CHECK(
                is_found(sessions_parting(sessions[a], sessions[b]), JOY_DIVERGENCE_NONE, 80, -1));
        }
    }
}

TEST(a_differing_input_is_named_with_its_tick_body_field_and_values) {
    JoyDivergence found = sessions_parting((Session){.rollback_period = 3},
                                           (Session){.wrong_tick = 17, .first_tick = 12});
    CHECK(is_found(found, JOY_DIVERGENCE_INPUT, 17, 2));
    CHECK_TEXT(found.field, "force");
    CHECK_TEXT(found.message, "an input differs at tick 17: the body in slot 2 (key 2): in "
                              "applyForce, force is (1, 0, 0) in A and (2.5, 0, 0) in B");
}

TEST(a_missing_call_is_a_differing_input) {
    JoyDivergence found = sessions_parting((Session){.idle_tick = 11}, (Session){0});
    CHECK(is_found(found, JOY_DIVERGENCE_INPUT, 11, 2));
    CHECK_MENTIONS(found.message, "A calls tick where B calls applyForce");
}

TEST(a_late_joiner_whose_very_first_input_differs_is_told_so) {
    JoyDivergence found =
        sessions_parting((Session){0}, (Session){.first_tick = 12, .wrong_tick = 12});
    CHECK(is_found(found, JOY_DIVERGENCE_INPUT, 12, 2));
}

TEST(a_late_joiner_with_another_state_differs_at_its_start) {
    JoyDivergence found =
        sessions_parting((Session){0}, (Session){.first_tick = 12, .wrong_tick = 10});
    CHECK(is_found(found, JOY_DIVERGENCE_START, 12, -1));
}

TEST(recordings_that_share_no_step_are_not_said_to_agree) {
    JoyDivergence found = sessions_parting((Session){.last_tick = 12}, (Session){.first_tick = 20});
    CHECK(is_found(found, JOY_DIVERGENCE_START, 20, -1));
    CHECK_MENTIONS(found.message, "they have no step in common");
}

TEST(a_recording_that_ends_early_differs_in_length) {
    JoyDivergence found = sessions_parting((Session){.last_tick = 21}, (Session){0});
    CHECK(is_found(found, JOY_DIVERGENCE_LENGTH, 21, -1));
    CHECK_MENTIONS(found.message, "B goes on");
}

static JoyBytes record_start(float friction, float speed) {
    JoyWorld *world = make_sampler_world();
    JoyBody ball = joy_world_find_body(world, 3);
    JoyBodyOptions options;
    CHECK(joy_world_body_options(world, ball, &options));
    options.friction = friction;
    options.velocity.x = speed;
    CHECK(joy_world_update_body(world, ball, &options) == JOY_OK);
    CHECK(joy_world_start_recording(world, false) == JOY_OK);
    JoyBytes recording = must_stop_recording(world);
    joy_world_destroy(world);
    return recording;
}

TEST(differing_starts_are_named_with_the_body_and_field) {
    JoyDivergence found = parting(record_start(0.5f, 1), record_start(0.25f, 1));
    CHECK(is_found(found, JOY_DIVERGENCE_START, 8, 3));
    CHECK_MENTIONS(found.message, "friction is 0.5 in A and 0.25 in B");
    found = parting(record_start(0.5f, 1), record_start(0.5f, 2));
    CHECK(is_found(found, JOY_DIVERGENCE_START, 8, 3));
    CHECK_TEXT(found.field, "velocity");
}

// As from a machine on which the third moving body, the ball, got another speed in step 13.
static JoyBytes record_faulty_machine(void) {
    JoyBytes recording = record_session((Session){.is_detailed = true});
    JoyBytes step = stored_section(recording, "STEP", 5);
    step.data[0] ^= 1;
    store_word(step.data + DIGEST_BYTES + (size_t)2 * MOTION_BYTES + AT_VELOCITY, 0x40e00000);
    reseal(recording);
    return recording;
}

TEST(a_differing_result_is_named_with_its_body_and_field_if_both_are_detailed) {
    JoyDivergence found =
        parting(record_faulty_machine(),
                record_session((Session){.is_detailed = true, .rollback_period = 4}));
    CHECK(is_found(found, JOY_DIVERGENCE_RESULT, 13, 3));
    CHECK_TEXT(found.field, "velocity");
    CHECK_MENTIONS(found.message, "velocity is (7, ");

    found = parting(record_faulty_machine(), record_session((Session){0}));
    CHECK(is_found(found, JOY_DIVERGENCE_RESULT, 13, -1));
    CHECK_MENTIONS(found.message, "record both with `detailed`");
}

TEST(a_full_hash_that_differs_blames_the_step_before_it) {
    JoyBytes faulty = record_session((Session){.is_detailed = true});
    stored_section(faulty, "HASH", 5).data[0] ^= 1;
    reseal(faulty);
    JoyDivergence found = parting(faulty, record_session((Session){.is_detailed = true}));
    CHECK(is_found(found, JOY_DIVERGENCE_RESULT, 13, -1));
}

// Goes back and then forward again, or plays straight through. The body that takes slot 6 in the
// end has key 6.
static JoyBytes record_spawns(bool wanders, float push) {
    JoyWorld *world = make_sampler_world();
    JoyBodyOptions options = joy_body_defaults();
    JoyCheckpoint *early = NULL;
    JoyCheckpoint *late = NULL;
    JoyBody body;
    CHECK(joy_world_remove_body(world, joy_world_find_body(world, 6)) == JOY_OK);
    CHECK(joy_world_create_body(world, &options, NULL) == JOY_OK);
    CHECK(joy_world_start_recording(world, false) == JOY_OK);
    CHECK(joy_world_checkpoint(world, &early) == JOY_OK);
    options.key = 6;
    CHECK(joy_world_create_body(world, &options, &body) == JOY_OK);
    play_tick(world, 1);
    CHECK(joy_world_checkpoint(world, &late) == JOY_OK);
    if (wanders) {
        CHECK(joy_world_restore(world, early) == JOY_OK);
        options.key = 99;
        CHECK(joy_world_create_body(world, &options, NULL) == JOY_OK);
        CHECK(joy_world_restore(world, late) == JOY_OK);
    }
    CHECK(joy_world_apply_torque(world, body, (JoyVec3){push, 0, 0}) == JOY_OK);
    CHECK(joy_world_remove_body(world, body) == JOY_OK);
    JoyBytes recording = must_stop_recording(world);
    joy_checkpoint_destroy(early);
    joy_checkpoint_destroy(late);
    joy_world_destroy(world);
    return recording;
}

TEST(the_key_is_that_of_the_body_in_the_slot_at_that_moment_of_the_final_timeline) {
    CHECK(parting(record_spawns(true, 1), record_spawns(false, 1)).kind == JOY_DIVERGENCE_NONE);
    CHECK(is_found(parting(record_spawns(true, 1), record_spawns(false, 2)), JOY_DIVERGENCE_INPUT,
                   9, 6));
}

TEST(diverge_says_which_recording_is_damaged) {
    JoyBytes sound = record_session((Session){.rollback_period = 9});
    JoyBytes looped = copy_of_bytes(sound);
    store_word(stored_section(looped, "STAT", 1).data + 16, 1000);
    reseal(looped);
    JoyDivergence found;
    JoyError error;
    CHECK(joy_diverge(sound.data, sound.size - 1, sound.data, sound.size, &found, &error) ==
          JOY_INVALID_SAVE);
    CHECK_TEXT(error.path, "a");
    CHECK(joy_diverge(sound.data, sound.size, looped.data, looped.size, &found, &error) ==
          JOY_INVALID_SAVE);
    CHECK_TEXT(error.path, "b");
    CHECK_MENTIONS(error.message, "a restore goes back to a later entry");
    joy_bytes_free(&sound);
    joy_bytes_free(&looped);
}

TEST(diverge_survives_the_failure_of_each_allocation) {
    JoyBytes pairs[][2] = {{record_spawns(true, 1), record_spawns(false, 2)},
                           {record_start(0.5f, 1), record_start(0.25f, 1)}};
    for (int i = 0; i < 2; i++) {
        JoyBytes a = pairs[i][0];
        JoyBytes b = pairs[i][1];
        size_t heap = joy_heap_bytes();
        JoyDivergence found;
        JoyStatus status = JOY_OUT_OF_MEMORY;
        int32_t successes = 0;
        for (; status == JOY_OUT_OF_MEMORY; successes++) {
            JoyError error = {0};
            joy_fail_allocations_after(successes);
            status = joy_diverge(a.data, a.size, b.data, b.size, &found, &error);
            CHECK(joy_heap_bytes() == heap);
        }
        joy_fail_allocations_after(-1);
        CHECK(status == JOY_OK && successes > 20);
        CHECK_TEXT(found.message, parting(a, b).message);
    }
}
