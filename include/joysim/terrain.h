// Ground made from a grid of heights and cut into square tiles at several levels of detail. It
// knows no world: terrain_colliders.h gives it bodies. docs/terrain.md is the manual.
//
// Pairs are [x, z], and everything is in the surface's own space.
#ifndef JOYSIM_TERRAIN_H
#define JOYSIM_TERRAIN_H

#include "joysim/checkpoint.h"

typedef struct JoyTerrain JoyTerrain;

enum {
    JOY_MAX_TERRAIN_HEIGHTS = 1 << 25,
    JOY_MAX_TILES_ACROSS = 1 << 15, // at the finest level
    JOY_MAX_LISTED_TILES = 1 << 16, // loaded at once, or selected at once
    JOY_MAX_CRATERS = 1 << 14,
};

typedef struct JoyTerrainOptions {
    double origin[2];       // the corner of least X and Z
    double spacing[2];      // between the source's samples, 0.001 to 10,000 m
    uint32_t root_tiles[2]; // at the top level
    uint32_t tile_cells;    // along a tile's side: a power of two, 2 to 128
    uint32_t levels;        // 1 to 16; level L takes every 2^L-th sample of the source

    // Levels -1 to -detail_levels are made up from the seed. The first moves its new samples by up
    // to the amplitude, and each further one by `roughness` times as much as the one before.
    uint32_t detail_levels; // 0 to 8
    uint32_t detail_seed;
    float detail_amplitude; // 0 to 1,000 m
    float detail_roughness; // 0 to 1

    int32_t collision_level; // -detail_levels to 0
    bool streamed;           // below the top level, a tile is resident only while it is loaded
} JoyTerrainOptions;

typedef struct JoyTileKey {
    int32_t level;
    uint32_t x, z;
} JoyTileKey;

typedef struct JoyTile {
    double corner[2], size[2];
    uint32_t revision; // 0, or the surface's revision when the tile was last loaded or cratered
    bool is_resident;
} JoyTile;

typedef struct JoyCrater {
    double center[2];
    double radius;            // above 0, at most 100,000 m; the rim ends at 1.6 times this
    double depth, rim_height; // 0 to 100,000 m
} JoyCrater;

// The sides of a tile that meet a tile of the next level up.
typedef enum JoySeam {
    JOY_SEAM_LOW_X = 1,
    JOY_SEAM_HIGH_X = 2,
    JOY_SEAM_LOW_Z = 4,
    JOY_SEAM_HIGH_Z = 8,
} JoySeam;

typedef struct JoySelectedTile {
    JoyTileKey key;
    uint32_t seams; // JoySeam bits
    uint32_t revision;
    uint32_t
        stamp; // a hash of its craters: unlike a revision, it is not used again after a restore
} JoySelectedTile;

// Triangles run anticlockwise, seen from above.
typedef struct JoyTileMesh {
    const JoyVec3 *positions, *normals;
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
} JoyTileMesh;

JoyTerrainOptions joy_terrain_defaults(void);

// Along each axis there are root_tiles * tile_cells * 2^(levels - 1) + 1 heights, in rows along X,
// and each is within 100,000 m of 0. They are copied.
JoyStatus joy_terrain_create(const JoyTerrainOptions *options, const float *heights,
                             uint32_t height_count, JoyTerrain **terrain, JoyError *error);

// Each creation, load and retain needs one release. NULL may be released.
void joy_terrain_retain(JoyTerrain *terrain);
void joy_terrain_release(JoyTerrain *terrain);

// Why the last call on it failed.
const JoyError *joy_terrain_error(const JoyTerrain *terrain);

JoyTerrainOptions joy_terrain_options(const JoyTerrain *terrain);

// A whole number below 2^53 that follows from the options and heights, and that no edit changes.
double joy_terrain_lineage(const JoyTerrain *terrain);

// Counts the loads of tiles and the craters.
uint32_t joy_terrain_revision(const JoyTerrain *terrain);

// The triangle of the collision level at this place. False outside, or if its tile is not resident.
bool joy_terrain_height_at(const JoyTerrain *terrain, double x, double z, double *height);
bool joy_terrain_normal_at(const JoyTerrain *terrain, double x, double z, JoyVec3 *normal);

// False if the surface has no such tile.
bool joy_terrain_tile(const JoyTerrain *terrain, const JoyTileKey *key, JoyTile *tile);

// For a streamed surface. Loading a resident tile, or unloading an absent one, does nothing.
JoyStatus joy_terrain_load_tile(JoyTerrain *terrain, const JoyTileKey *key);
JoyStatus joy_terrain_unload_tile(JoyTerrain *terrain, const JoyTileKey *key);

// The tiles that are loaded, in order of level, x and z. The top level is not among them.
uint32_t joy_terrain_loaded_count(const JoyTerrain *terrain);
JoyTileKey joy_terrain_loaded_tile(const JoyTerrain *terrain, uint32_t index);

JoyStatus joy_terrain_add_crater(JoyTerrain *terrain, const JoyCrater *crater);
uint32_t joy_terrain_crater_count(const JoyTerrain *terrain);

// Resident tiles that cover the surface once, coarsest first; neighbours differ by at most a level.
// A tile gives way to its four children where the viewer is nearer than `range` (0 to 16) times its
// side. With `as_if_resident`, it gives what it would if every tile were loaded. The list lasts
// until the next selection.
JoyStatus joy_terrain_select_tiles(JoyTerrain *terrain, const double *viewer, double range,
                                   bool as_if_resident, const JoySelectedTile **tiles,
                                   uint32_t *count);

// A resident tile's (tile_cells + 1)^2 vertices. On its `seams` the triangles leave out every other
// one, and so share whole edges with the coarser tile. The arrays last until the next mesh.
JoyStatus joy_terrain_tile_mesh(JoyTerrain *terrain, const JoyTileKey *key, uint32_t seams,
                                JoyTileMesh *mesh);

// As for a world. `at` is NULL for the live state. While it has colliders in a world, restore that.
JoyStatus joy_terrain_hash(JoyTerrain *terrain, const JoyCheckpoint *at, uint64_t *hash);
JoyStatus joy_terrain_checkpoint(JoyTerrain *terrain, JoyCheckpoint **checkpoint);
JoyStatus joy_terrain_restore(JoyTerrain *terrain, const JoyCheckpoint *checkpoint);
JoyStatus joy_terrain_save(JoyTerrain *terrain, const JoyCheckpoint *at, JoyBytes *saved);
JoyStatus joy_terrain_load(const uint8_t *saved, size_t size, JoyTerrain **terrain,
                           JoyError *error);

#endif
