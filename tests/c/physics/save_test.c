// Saves: what loads, what is refused, and what a loaded world is good for.
#include "state_checks.h"

static JoyBytes sampler_save(void) {
    JoyWorld *world = make_sampler_world();
    JoyBytes saved = save_at(world, NULL);
    joy_world_destroy(world);
    return saved;
}

static JoyError refusal(JoyBytes saved) {
    JoyWorld *world = NULL;
    JoyError error = {0};
    CHECK(joy_world_load(saved.data, saved.size, &world, &error) == JOY_INVALID_SAVE);
    CHECK(!world && error.status == JOY_INVALID_SAVE);
    return error;
}

TEST(a_loaded_world_saves_the_same_bytes_and_has_the_same_future) {
    JoyWorld *world = make_sampler_world();
    JoyBytes saved = save_at(world, NULL);
    JoyWorld *copy = must_load(saved);
    CHECK(matches_bytes(saved, save_at(copy, NULL)));
    CHECK(!joy_world_contains_body(copy, joy_world_find_body(world, 1)));
    CHECK(play_every_command(world) && play_every_command(copy));
    CHECK(joy_world_tick(world, 60) == JOY_OK && joy_world_tick(copy, 60) == JOY_OK);
    CHECK(hash_at(world, NULL) == hash_at(copy, NULL));
    joy_bytes_free(&saved);
    joy_world_destroy(world);
    joy_world_destroy(copy);
}

TEST(a_world_that_never_had_a_body_loads_and_takes_some) {
    JoyWorldOptions options = joy_world_defaults();
    JoyWorld *world = NULL;
    JoyError error;
    CHECK(joy_world_create(&options, &world, &error) == JOY_OK);
    JoyWorld *copy = loaded_copy(world);
    CHECK(hash_at(world, NULL) == hash_at(copy, NULL));
    CHECK(!usage_fault(copy, &error));
    joy_world_destroy(world);
    joy_world_destroy(copy);
}

static void check_every_state_loads(Caller caller, uint32_t call_count) {
    uint64_t seed = caller.seed;
    JoyWorld *world = caller_make_world(&caller);
    for (uint32_t call = 0; call < call_count; call++) {
        JoyError error;
        const char *fault = caller_call(&caller, world) ? NULL : reload_fault(world, &error);
        if (fault) {
            test_fail(__FILE__, __LINE__, "seed %u, call %u: %s", (uint32_t)seed, call, fault);
        }
    }
    joy_world_destroy(world);
}

TEST(every_state_that_ordinary_calls_reach_loads_with_its_hash) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        check_every_state_loads((Caller){.seed = seed}, 200);
    }
}

TEST(every_state_that_extreme_calls_reach_loads_with_its_hash) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        check_every_state_loads((Caller){.seed = seed, .is_extreme = true}, 200);
    }
    // These two give a body a centre of mass that is very far away.
    check_every_state_loads((Caller){.seed = 4497, .is_extreme = true}, 14);
    check_every_state_loads((Caller){.seed = 1190, .is_extreme = true}, 83);
}

TEST(a_save_cut_at_any_length_is_refused_as_cut_short) {
    JoyBytes saved = sampler_save();
    CHECK_MENTIONS(refusal((JoyBytes){0}).message, "the save is cut short");
    for (size_t size = 1; size < saved.size; size++) {
        JoyBytes cut = copy_of_bytes((JoyBytes){saved.data, size});
        CHECK_MENTIONS(refusal(cut).message, "the save is cut short");
        reseal(cut);
        refusal(cut);
        joy_bytes_free(&cut);
    }
    joy_bytes_free(&saved);
}

TEST(a_save_with_any_byte_changed_is_refused_with_the_reason) {
    JoyBytes saved = sampler_save();
    for (size_t at = 0; at < saved.size; at++) {
        uint8_t flip = (uint8_t)(2U << at % 7);
        saved.data[at] ^= flip;
        const char *reason = at < AT_FORMAT            ? "not a joysim save"
                             : at < AT_FORMAT + 4      ? "newer format"
                             : at / 4 == AT_LENGTH / 4 ? "bytes instead of"
                                                       : "its checksum is wrong";
        CHECK_MENTIONS(refusal(saved).message, reason);
        saved.data[at] ^= flip;
    }
    joy_bytes_free(&saved);
}

TEST(a_sound_save_of_a_newer_format_is_refused_with_both_formats) {
    JoyBytes saved = sampler_save();
    store_word(saved.data + AT_FORMAT, 1000);
    reseal(saved);
    CHECK_MENTIONS(refusal(saved).message, "newer format 1000, and this joysim reads up to format");
    joy_bytes_free(&saved);
}

TEST(a_save_with_any_word_forged_is_refused_or_is_a_sound_world) {
    // Small indices and the largest; as floats -0, 1e9, -1e24, the largest and NaN.
    static const uint32_t WORDS[] = {0,          1,          2,          3,          UINT32_MAX,
                                     0x80000000, 0x4e6e6b28, 0xe753c21c, 0x7f7fffff, 0x7fc00000};
    JoyBytes saved = sampler_save();
    uint32_t loaded = 0;
    uint32_t refused = 0;
    for (size_t at = AT_SECTIONS; at < saved.size - 4; at += 4) {
        uint32_t kept = stored_word(saved.data + at);
        for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
            store_word(saved.data + at, WORDS[i]);
            reseal(saved);
            JoyWorld *world = NULL;
            JoyError error;
            size_t heap = joy_heap_bytes();
            JoyStatus status = joy_world_load(saved.data, saved.size, &world, &error);
            CHECK(status == JOY_OK || status == JOY_INVALID_SAVE);
            CHECK(joy_heap_bytes() - heap < 8 * saved.size);
            const char *fault = world && WORDS[i] != kept ? usage_fault(world, &error) : NULL;
            if (fault) {
                test_fail(__FILE__, __LINE__, "%08x at %zu: %s", WORDS[i], at, fault);
            }
            *(world ? &loaded : &refused) += 1;
            joy_world_destroy(world);
        }
        store_word(saved.data + at, kept);
    }
    CHECK(loaded > 500 && refused > 500);
    joy_bytes_free(&saved);
}

TEST(a_forged_save_is_refused_with_the_rule_that_it_breaks) {
    // Slots: 0 floor, 1 and 2 boxes, 5 wall, 6 free, 7 cart. Offsets are those of
    // docs/save-format.md.
    enum { BODY = 156 };
    static const struct {
        const char *tag;
        uint32_t offset, word;
        const char *reason;
    } CASES[] = {
        {"OPTS", 16, 65, "solverSubsteps must be at most 64"},
        {"CNTR", 20, 1000000, "its counts disagree"},
        {"BODY", BODY + 88, 0x7fc00000, "restitution of record 1 in section BODY"},
        {"BODY", BODY + 92, 0xbf800000, "body 1: mass must be at least 0, got -1"},
        {"BODY", BODY + 60, 99, "body 1 has no valid shape or motion"},
        {"BODY", 2 * BODY + 144, 0x3ff00000, "body 2 has another body's key"},
        {"BODY", 2 * BODY + 152, 0x3ff00000, "body 2 has another body's serial"},
        {"BODY", 6 * BODY + 136, 6, "the free slots are not a list"},
        {"BODY", 5 * BODY + 36, 0x42c80000, "is not valid"}, // a wall far from its contacts
        {"ORDR", 4, 1, "the motions do not match the bodies"},
        {"VEHC", 0, 0, "vehicle 0 has no chassis"},
        {"VEHC", 4, 3, "the wheels do not match the vehicles"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        JoyBytes saved = sampler_save();
        store_word(stored_section(saved, CASES[i].tag, 0).data + CASES[i].offset, CASES[i].word);
        reseal(saved);
        CHECK_MENTIONS(refusal(saved).message, CASES[i].reason);
        joy_bytes_free(&saved);
    }
}

static JoyWorld *load_as_of_another_version(JoyBytes saved, uint32_t version) {
    JoyBytes caches = stored_section(saved, "CACH", 0);
    memset(caches.data, 0xfe, caches.size);
    store_word(saved.data + AT_SIMULATION, version);
    reseal(saved);
    return must_load(saved);
}

TEST(a_save_of_another_simulation_version_loads_whole_without_its_caches) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        Caller caller = {.seed = seed, .is_extreme = seed % 2};
        JoyWorld *world = caller_make_world(&caller);
        caller_play(&caller, world, 150);
        JoyBytes saved = save_at(world, NULL);
        JoyWorld *copy =
            load_as_of_another_version(saved, seed < 10 ? JOY_SIMULATION_VERSION + 1 : 0);
        JoyBytes again = save_at(copy, NULL);
        size_t described = (size_t)(stored_section(saved, "CACH", 0).data - saved.data) - 8;
        CHECK(memcmp(saved.data + AT_SECTIONS, again.data + AT_SECTIONS, described - AT_SECTIONS) ==
              0);
        JoyError error;
        CHECK(!reload_fault(copy, &error) && !usage_fault(copy, &error));
        joy_bytes_free(&again);
        joy_bytes_free(&saved);
        joy_world_destroy(copy);
        joy_world_destroy(world);
    }
}

TEST(a_stack_loaded_without_its_caches_finds_its_contacts_and_stands) {
    JoyBytes saved = sampler_save();
    JoyWorld *world = load_as_of_another_version(saved, JOY_SIMULATION_VERSION + 1);
    for (int step = 0; step < 60; step++) {
        JoyVec3 top;
        CHECK(joy_world_tick(world, 1) == JOY_OK);
        CHECK(joy_world_body_position(world, joy_world_find_body(world, 2), &top));
        CHECK_NEAR(top.y, 1.5, 0.01);
    }
    store_word(saved.data + AT_SIMULATION, JOY_SIMULATION_VERSION);
    reseal(saved);
    CHECK_MENTIONS(refusal(saved).message, "the contents are damaged");
    joy_bytes_free(&saved);
    joy_world_destroy(world);
}

TEST(saving_and_loading_survive_the_failure_of_each_allocation) {
    JoyWorld *world = make_sampler_world();
    JoyBytes whole = save_at(world, NULL);
    size_t heap = joy_heap_bytes();
    JoyBytes saved = {0};
    int32_t successes = 0;
    for (; !saved.data; successes++) {
        joy_fail_allocations_after(successes);
        JoyStatus status = joy_world_save(world, NULL, &saved);
        CHECK(saved.data ? status == JOY_OK
                         : status == JOY_OUT_OF_MEMORY && joy_heap_bytes() == heap);
    }
    CHECK(successes > 1 && matches_bytes(whole, saved));
    for (uint32_t version = JOY_SIMULATION_VERSION; version <= JOY_SIMULATION_VERSION + 1;
         version++) {
        store_word(whole.data + AT_SIMULATION, version);
        reseal(whole);
        JoyWorld *copy = NULL;
        for (successes = 0; !copy; successes++) {
            JoyError error = {0};
            joy_fail_allocations_after(successes);
            JoyStatus status = joy_world_load(whole.data, whole.size, &copy, &error);
            CHECK(copy ? status == JOY_OK
                       : status == JOY_OUT_OF_MEMORY && joy_heap_bytes() == heap);
        }
        CHECK(successes > 10 && joy_world_body_count(copy) == joy_world_body_count(world));
        joy_world_destroy(copy);
    }
    joy_bytes_free(&whole);
    joy_world_destroy(world);
}
