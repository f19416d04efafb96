// A surface by itself: bad definitions, damaged saves, and memory that runs out.
#include "hills.h"

TEST(a_rejected_surface_names_the_height_at_fault) {
    JoyTerrainOptions options = joy_terrain_defaults();
    options.tile_cells = 2;
    JoyTerrain *terrain = NULL;
    JoyError error;
    const float heights[9] = {[7] = NAN};
    CHECK(joy_terrain_create(&options, heights, 9, &terrain, &error) == JOY_INVALID_ARGUMENT);
    CHECK_TEXT(error.message, "heights[7] must be a finite number, got NaN");
    CHECK(joy_terrain_create(&options, NULL, 9, &terrain, &error) == JOY_INVALID_ARGUMENT);
    CHECK_TEXT(error.path, "heights");
    CHECK(!terrain);
}

static bool loads_and_works(JoyBytes saved) {
    JoyTerrain *terrain = NULL;
    JoyError error;
    if (joy_terrain_load(saved.data, saved.size, &terrain, &error) != JOY_OK) {
        CHECK(error.status == JOY_INVALID_SAVE && !terrain);
        return false;
    }
    CHECK_OK(try_crater(terrain));
    CHECK_OK(try_drawing(terrain));
    double height = 0.0;
    joy_terrain_height_at(terrain, 1.5, 0.5, &height);
    CHECK(isfinite(height));
    joy_terrain_release(terrain);
    return true;
}

TEST(a_damaged_surface_is_refused_and_a_forged_one_is_refused_or_works) {
    JoyTerrain *terrain = make_hills();
    JoyBytes saved = {0};
    CHECK_OK(joy_terrain_save(terrain, NULL, &saved));
    CHECK(loads_and_works(saved));
    for (size_t at = 0; at < saved.size; at++) {
        CHECK(!loads_and_works((JoyBytes){saved.data, at}));
        saved.data[at] ^= 1;
        CHECK(!loads_and_works(saved));
        saved.data[at] ^= 1;
    }
    forge_each_byte(saved, saved, loads_and_works);
    joy_bytes_free(&saved);
    joy_terrain_release(terrain);
}

typedef struct Life {
    JoyTerrain *terrain, *copy;
    JoyCheckpoint *checkpoint;
    JoyBytes saved;
} Life;

enum { LIFE_TURNS = 8 };

static JoyStatus live_a_turn(Life *life, int turn) {
    JoyError error;
    switch (turn) {
    case 0:
        return try_hills(&life->terrain, &error);
    case 1:
        return joy_terrain_load_tile(life->terrain, &(JoyTileKey){0, 1, 1});
    case 3:
        return joy_terrain_checkpoint(life->terrain, &life->checkpoint);
    case 5:
        return try_drawing(life->terrain);
    case 6:
        return joy_terrain_save(life->terrain, life->checkpoint, &life->saved);
    case 7:
        return joy_terrain_load(life->saved.data, life->saved.size, &life->copy, &error);
    default:
        return try_crater(life->terrain);
    }
}

TEST(each_failed_allocation_leaves_a_surface_as_it_was) {
    bool has_failed = true;
    int32_t allowed = 0;
    for (; has_failed; allowed++) {
        Life life = {0};
        has_failed = false;
        for (int turn = 0; turn < LIFE_TURNS; turn++) {
            uint64_t before = life.terrain ? hash_of_surface(life.terrain) : 0;
            joy_fail_allocations_after(allowed);
            JoyStatus status = live_a_turn(&life, turn);
            joy_fail_allocations_after(-1);
            if (status != JOY_OK) {
                has_failed = true;
                CHECK(status == JOY_OUT_OF_MEMORY && !life.copy);
                CHECK(turn == 0 ? !life.terrain : hash_of_surface(life.terrain) == before);
                CHECK_OK(live_a_turn(&life, turn));
            }
        }
        CHECK(joy_terrain_crater_count(life.terrain) == 2);
        joy_fail_allocations_after(0);
        JoyStatus restored = joy_terrain_restore(life.terrain, life.checkpoint);
        joy_fail_allocations_after(-1);
        CHECK(restored == JOY_OK && joy_terrain_crater_count(life.terrain) == 1);
        CHECK(hash_of_surface(life.copy) == hash_of_surface(life.terrain));
        joy_bytes_free(&life.saved);
        joy_checkpoint_destroy(life.checkpoint);
        joy_terrain_release(life.copy);
        joy_terrain_release(life.terrain);
    }
    CHECK(allowed > 3);
}
