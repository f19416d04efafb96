// A small streamed surface with made-up detail, for the terrain tests.
#ifndef JOY_TEST_TERRAIN_HILLS_H
#define JOY_TEST_TERRAIN_HILLS_H

#include "physics/rig.h"
#include "physics/state_checks.h"

enum { HILLS_SIDE = 5, HILLS_SAMPLES = HILLS_SIDE * HILLS_SIDE };

// Level 0 has four tiles of 4 m, which meet at the origin.
static inline JoyStatus try_hills(JoyTerrain **terrain, JoyError *error) {
    JoyTerrainOptions options = joy_terrain_defaults();
    options.origin[0] = options.origin[1] = -4.0;
    options.spacing[0] = options.spacing[1] = 2.0;
    options.tile_cells = options.levels = 2;
    options.detail_levels = 1;
    options.streamed = true;
    float heights[HILLS_SAMPLES];
    for (int i = 0; i < HILLS_SAMPLES; i++) {
        heights[i] = 0.125f * (float)(i % 3);
    }
    return joy_terrain_create(&options, heights, HILLS_SAMPLES, terrain, error);
}

static inline JoyStatus try_crater(JoyTerrain *terrain) {
    return joy_terrain_add_crater(terrain, &(JoyCrater){{1.0, 1.0}, 2.0, 0.5, 1.5});
}

// All of level 0 is loaded, and it has a crater.
static inline JoyTerrain *make_hills(void) {
    JoyTerrain *terrain = NULL;
    JoyError error;
    CHECK_OK(try_hills(&terrain, &error));
    for (uint32_t i = 0; i < 4; i++) {
        CHECK_OK(joy_terrain_load_tile(terrain, &(JoyTileKey){0, i / 2, i % 2}));
    }
    CHECK_OK(try_crater(terrain));
    return terrain;
}

// Selects the tiles for a viewer in the middle, and makes the mesh of the last.
static inline JoyStatus try_drawing(JoyTerrain *terrain) {
    const JoySelectedTile *tiles = NULL;
    uint32_t count = 0;
    JoyStatus status =
        joy_terrain_select_tiles(terrain, (const double[]){0, 1, 0}, 2.0, false, &tiles, &count);
    JoyTileMesh mesh;
    return status == JOY_OK ? joy_terrain_tile_mesh(terrain, &tiles[count - 1].key,
                                                    tiles[count - 1].seams, &mesh)
                            : status;
}

static inline uint64_t hash_of_surface(JoyTerrain *terrain) {
    uint64_t hash = 0;
    CHECK_OK(joy_terrain_hash(terrain, NULL, &hash));
    return hash;
}

// Flips the lowest and the highest bit of each byte of a container in turn, seals it again and asks
// whether it is accepted. Some must be, and some not.
static inline void forge_each_byte(JoyBytes forged, JoyBytes whole, bool (*accepts)(JoyBytes)) {
    uint32_t outcomes[2] = {0};
    for (size_t at = AT_SECTIONS; at < forged.size - 4; at++) {
        for (unsigned flip = 1; flip <= 0x80; flip <<= 7) {
            forged.data[at] ^= (uint8_t)flip;
            reseal(forged);
            reseal(whole);
            outcomes[accepts(whole)]++;
            forged.data[at] ^= (uint8_t)flip;
        }
    }
    reseal(forged);
    CHECK(outcomes[false] > 20 && outcomes[true] > 20);
}

#endif
