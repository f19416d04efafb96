#include "rig.h"
#include "state_checks.h"

static const JoyAddedShape SHAPES[] = {{"left", {-2, 0, 0}, {1, 1, 1}},
                                       {"right", {2, 0, 0}, {1, 1, 1}}};
static const char *const GONE[] = {"left"};
static const JoyMutationBatch BUILD = {1, .added_shapes = SHAPES, .added_count = 2};
static const JoyMutationBatch REPLACE = {2, GONE, 1, SHAPES, 1};

TEST(a_batch_that_runs_out_of_memory_changes_nothing) {
    bool has_failed = true;
    for (int32_t allowed = 0; has_failed; allowed++) {
        JoyWorld *world = earth();
        CHECK_OK(joy_world_start_recording(world, false));
        has_failed = false;
        for (int turn = 0; turn < 2; turn++) {
            uint64_t before = hash_at(world, NULL);
            joy_fail_allocations_after(allowed);
            JoyStatus status = joy_world_apply_mutations(world, turn ? &REPLACE : &BUILD);
            joy_fail_allocations_after(-1);
            if (status != JOY_OK) {
                has_failed = true;
                CHECK(status == JOY_OUT_OF_MEMORY && hash_at(world, NULL) == before);
                CHECK_OK(joy_world_apply_mutations(world, turn ? &REPLACE : &BUILD));
            }
        }
        const char *const *ids = NULL;
        uint32_t count = 0;
        CHECK_OK(joy_world_resident_shape_ids(world, &ids, &count));
        CHECK(count == 2 && strcmp(ids[0], "right") == 0 && strcmp(ids[1], "left") == 0);
        joy_world_destroy(world);
    }
}

TEST(damaged_shape_ids_are_refused_or_harmless) {
    JoyWorld *world = earth();
    CHECK_OK(joy_world_apply_mutations(world, &BUILD));
    JoyBytes saved = save_at(world, NULL);
    JoyBytes names = stored_section(saved, "NAME", 0);
    uint32_t refused = 0;
    for (size_t at = 0; at < names.size; at++) {
        names.data[at] ^= 1;
        reseal(saved);
        JoyWorld *loaded = NULL;
        JoyError error;
        if (joy_world_load(saved.data, saved.size, &loaded, &error) == JOY_OK) {
            CHECK_OK(joy_world_apply_mutations(loaded, &REPLACE));
            CHECK(!reload_fault(loaded, &error));
        } else {
            refused += error.status == JOY_INVALID_SAVE;
        }
        joy_world_destroy(loaded);
        names.data[at] ^= 1;
    }
    // A changed letter, or one more at the end, is only another id.
    CHECK(refused == names.size - sizeof "left" - sizeof "right");
    joy_bytes_free(&saved);
    joy_world_destroy(world);
}
