// A terrain in a world: idle syncs, forged saves and recordings, and memory that runs out.
#include "hills.h"

typedef struct Land {
    JoyWorld *world;
    JoyTerrain *terrain;
    JoyTerrainSyncReport report;
} Land;

static Land make_land(void) {
    Land land = {sleepy_earth(), make_hills()};
    add(land.world, ball(1, xyz(2.5, 2.2, 2)));
    return land;
}

static void end_land(Land land) {
    joy_world_destroy(land.world);
    joy_terrain_release(land.terrain);
}

// All four tiles are wanted where x is 0, and two where it is 3.
static JoyStatus sync_at(Land *land, double x) {
    JoyTerrainColliderOptions options = joy_terrain_collider_defaults();
    options.radius = 1.0;
    return joy_world_sync_terrain(land->world, land->terrain, &options, (const double[]){x, 0, 0},
                                  1, &land->report);
}

TEST(an_idle_sync_allocates_nothing_even_after_a_load) {
    Land land = make_land();
    CHECK_OK(sync_at(&land, 0));
    Land loaded = {reloaded(land.world)};
    loaded.terrain = joy_world_find_terrain(loaded.world, 0);
    CHECK_OK(joy_world_start_recording(land.world, false));
    uint32_t allocations = joy_allocation_count();
    joy_fail_allocations_after(0);
    bool has_synced = sync_at(&land, 0.5) == JOY_OK && sync_at(&loaded, 0.5) == JOY_OK;
    joy_fail_allocations_after(-1);
    CHECK(has_synced && joy_allocation_count() == allocations);
    CHECK(land.report.colliders == 4 && land.report.built == 0 && land.report.removed == 0);
    CHECK(hash_of(land.world) == hash_of(loaded.world));
    joy_world_destroy(loaded.world);
    end_land(land);
}

enum { LAND_TURNS = 9 };

static JoyStatus take_turn(Land *land, int turn) {
    switch (turn) {
    case 1:
        return try_crater(land->terrain);
    case 3:
        return joy_terrain_unload_tile(land->terrain, &(JoyTileKey){0, 1, 0});
    case 4:
        return joy_terrain_load_tile(land->terrain, &(JoyTileKey){0, 1, 0});
    case 6:
        return joy_world_clear_terrain(land->world, 0, NULL);
    case 5:
    case 8:
        return sync_at(land, 3);
    default:
        return sync_at(land, 0);
    }
}

static void check_replays(JoyWorld *world) {
    JoyBytes recording = must_stop_recording(world);
    JoyWorld *replayed = NULL;
    JoyError error;
    CHECK_OK(joy_replay(recording.data, recording.size, &replayed, NULL, &error));
    CHECK(hash_of(replayed) == hash_of(world));
    joy_world_destroy(replayed);
    joy_bytes_free(&recording);
}

TEST(after_each_failed_allocation_the_next_sync_ends_in_the_same_world) {
    uint64_t expected = 0;
    bool has_failed = true;
    int32_t allowed = -1;
    for (; has_failed; allowed++) {
        Land land = make_land();
        CHECK_OK(joy_world_start_recording(land.world, false));
        has_failed = allowed < 0;
        for (int turn = 0; turn < LAND_TURNS; turn++) {
            joy_fail_allocations_after(allowed);
            JoyStatus status = take_turn(&land, turn);
            joy_fail_allocations_after(-1);
            if (status != JOY_OK) {
                has_failed = true;
                CHECK(status == JOY_OUT_OF_MEMORY);
                joy_world_destroy(reloaded(land.world));
                CHECK_OK(take_turn(&land, turn));
            }
            run(land.world, 1);
        }
        expected = allowed < 0 ? hash_of(land.world) : expected;
        CHECK(hash_of(land.world) == expected && land.report.colliders == 2);
        check_replays(land.world);
        end_land(land);
    }
    CHECK(allowed > 10);
}

static JoyStatus copy_world(JoyWorld *world, JoyBytes recording, JoyWorld **copies) {
    JoyCheckpoint *checkpoint = NULL;
    JoyBytes saved = {0};
    JoyError error;
    JoyStatus status = joy_world_checkpoint(world, &checkpoint);
    if (status == JOY_OK) {
        status = joy_world_save(world, checkpoint, &saved);
    }
    if (status == JOY_OK) {
        status = joy_world_load(saved.data, saved.size, &copies[0], &error);
    }
    if (status == JOY_OK) {
        status = joy_replay(recording.data, recording.size, &copies[1], NULL, &error);
    }
    joy_checkpoint_destroy(checkpoint);
    joy_bytes_free(&saved);
    return status;
}

static JoyBytes record_turns(Land *land) {
    CHECK_OK(joy_world_start_recording(land->world, false));
    for (int turn = 0; turn < LAND_TURNS; turn++) {
        CHECK_OK(take_turn(land, turn));
    }
    return must_stop_recording(land->world);
}

TEST(a_terrain_is_checkpointed_saved_loaded_and_replayed_whole_or_not_at_all) {
    Land land = make_land();
    JoyBytes recording = record_turns(&land);
    uint64_t hash = hash_of(land.world);
    JoyStatus status = JOY_OUT_OF_MEMORY;
    for (int32_t allowed = 0; status == JOY_OUT_OF_MEMORY; allowed++) {
        JoyWorld *copies[2] = {NULL};
        joy_fail_allocations_after(allowed);
        status = copy_world(land.world, recording, copies);
        joy_fail_allocations_after(-1);
        CHECK(hash_of(land.world) == hash);
        for (int i = 0; i < 2; i++) {
            CHECK(copies[i] ? hash_of(copies[i]) == hash : status != JOY_OK);
            joy_world_destroy(copies[i]);
        }
    }
    CHECK_OK(status);
    joy_bytes_free(&recording);
    end_land(land);
}

// Forged numbers may put a tile beyond where a body can be, which a sync refuses.
static void go_on(JoyWorld *world) {
    JoyTerrainColliderOptions options;
    CHECK(joy_world_terrain_at(world, 0, &options));
    JoyTerrain *terrain = joy_world_find_terrain(world, options.key);
    CHECK_OK(try_crater(terrain));
    JoyStatus status =
        joy_world_sync_terrain(world, terrain, &options, (const double[]){3, 0, 0}, 1, NULL);
    CHECK(status == JOY_OK || status == JOY_INVALID_ARGUMENT);
    run(world, 2);
    JoyError error;
    CHECK(!reload_fault(world, &error));
    CHECK_OK(joy_world_clear_terrain(world, options.key, NULL));
}

static bool world_loads_and_works(JoyBytes saved) {
    JoyWorld *world = NULL;
    JoyError error;
    if (joy_world_load(saved.data, saved.size, &world, &error) != JOY_OK) {
        CHECK(error.status == JOY_INVALID_SAVE);
        return false;
    }
    go_on(world);
    joy_world_destroy(world);
    return true;
}

TEST(a_forged_terrain_in_a_save_is_refused_or_works) {
    Land land = make_land();
    CHECK_OK(sync_at(&land, 0));
    JoyBytes saved = save_at(land.world, NULL);
    uint8_t *section = stored_section(saved, "ATCH", 0).data;
    for (int part = 0; part < 2; part++) {
        JoyBytes container = {section + 8, stored_word(section + 4)};
        forge_each_byte(container, saved, world_loads_and_works);
        section = container.data + container.size;
    }
    joy_bytes_free(&saved);
    end_land(land);
}

// The recording claims another simulation version, so that its hashes do not give the forgery away.
TEST(a_forged_terrain_command_is_refused_or_works) {
    Land land = make_land();
    JoyBytes recording = record_turns(&land);
    recording.data[AT_SIMULATION] ^= 0x80;
    const char *const tags[] = {"TNEW", "TDEL", "TCRA", "TLOD", "TUNL"};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        JoyBytes entry = stored_section(recording, tags[i], 0);
        uint32_t refused = 0;
        for (size_t bit = 0; bit < 8 * entry.size; bit += 7) {
            entry.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
            reseal(recording);
            JoyWorld *world = NULL;
            JoyError error;
            if (joy_replay(recording.data, recording.size, &world, NULL, &error) == JOY_OK) {
                go_on(world);
                joy_world_destroy(world);
            } else {
                CHECK(error.status == JOY_INVALID_SAVE);
                refused++;
            }
            entry.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        }
        CHECK(refused > 0);
    }
    joy_bytes_free(&recording);
    end_land(land);
}
