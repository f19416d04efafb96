// A terrain from the inside. No tile's heights are stored: each sample is a function of the source,
// the seed and the craters, so tiles and levels agree to the bit wherever they meet.
#ifndef JOY_TERRAIN_SURFACE_H
#define JOY_TERRAIN_SURFACE_H

#include <math.h>

#include "core/attachment.h"
#include "joysim/terrain.h"

// A crater's rim ends this many radii from its centre.
static const double CRATER_REACH = 1.6;

typedef struct TerrainSource {
    JoyAsset asset;
    uint32_t count;
    float heights[];
} TerrainSource;

// The options without padding, and the content hash of the source.
typedef struct TerrainSettings {
    uint64_t source;
    double origin[2], spacing[2];
    uint32_t root_tiles[2];
    uint32_t tile_cells, levels;
    uint32_t detail_levels, detail_seed;
    float detail_amplitude, detail_roughness;
    int32_t collision_level;
    uint32_t is_streamed;
} TerrainSettings;

typedef struct Crater {
    JoyCrater shape;
    uint32_t revision;
    uint32_t unused;
} Crater;

typedef struct LoadedTile {
    JoyTileKey key;
    uint32_t revision;
} LoadedTile;

struct JoyTerrain {
    JoyStateful stateful;

    // State.
    TerrainSettings settings;
    uint32_t revision;
    JOY_PAGED_ARRAY(Crater) craters; // oldest first
    JOY_ARRAY(LoadedTile) loaded;    // in order of key
    JoyAssets assets;

    const TerrainSource *source;

    // Scratch.
    JOY_ARRAY(uint32_t) near_craters;
    JOY_ARRAY(float) samples;
    JOY_ARRAY(uint32_t) frontier;
    JOY_ARRAY(uint32_t) next_frontier;
    JOY_ARRAY(JoySelectedTile) selection;
    JOY_ARRAY(JoyVec3) vertices;
    JOY_ARRAY(uint32_t) indices;
    JOY_ARRAY(uint32_t) to_build; // the codes of the tiles that a sync will give bodies
    JoyAsset *prepared_shape;     // a reference, between the two halves of a world's command
};

typedef enum TerrainEditKind { EDIT_CRATER, EDIT_LOAD, EDIT_UNLOAD } TerrainEditKind;

typedef struct TerrainEdit {
    JoyCrater crater;
    JoyTileKey key;
    TerrainEditKind kind;
} TerrainEdit;

// An attachment's `calls`. A failure leaves its message in the surface.
typedef struct JoyTerrainCalls {
    JoyStatus (*submit)(JoyAttachment *attachment, const TerrainEdit *edit);
} JoyTerrainCalls;

extern const JoyStatefulKind JOY_TERRAIN_KIND;

// The halves of an edit. The first validates and reserves; the second cannot fail.
JoyStatus joy_prepare_terrain_edit(JoyTerrain *terrain, const TerrainEdit *edit, JoyError *error);
void joy_apply_terrain_edit(JoyTerrain *terrain, const TerrainEdit *edit);

// These are like the checks of core/error.h.
bool joy_check_terrain_number(JoyError *error, const char *path, double value, double least,
                              double most);
bool joy_check_crater(JoyError *error, const JoyCrater *crater);
bool joy_check_tile_key(JoyError *error, const JoyTerrain *terrain, JoyTileKey key);
bool joy_check_tile_resident(JoyError *error, const JoyTerrain *terrain, JoyTileKey key);

// The calls from here on take keys that the surface has.
bool joy_tile_is_resident(const JoyTerrain *terrain, JoyTileKey key);
uint32_t joy_tile_revision(const JoyTerrain *terrain, JoyTileKey key);
uint32_t joy_tile_stamp(const JoyTerrain *terrain, JoyTileKey key);

// From a point to the tile's footprint, in XZ.
double joy_tile_distance_squared(const JoyTerrain *terrain, JoyTileKey key, const double *point);

// The tile's heights in rows along X, with `apron` more on every side, which repeat the last sample
// beyond the surface. They last until the next call. NULL if memory ran out.
const float *joy_sample_tile(JoyTerrain *terrain, JoyTileKey key, uint32_t apron);

// As joy_terrain_height_at, without the craters that came after this revision.
bool joy_height_as_of(const JoyTerrain *terrain, uint32_t revision, const double *point,
                      double *height);

// The height of the source's sample that is nearest to a finite point.
float joy_source_height_near(const JoyTerrain *terrain, const double *point);

static inline int32_t top_level(const JoyTerrain *terrain) {
    return (int32_t)terrain->settings.levels - 1;
}

static inline int32_t finest_level(const JoyTerrain *terrain) {
    return -(int32_t)terrain->settings.detail_levels;
}

static inline uint32_t tiles_across(const JoyTerrain *terrain, int32_t level, int axis) {
    return terrain->settings.root_tiles[axis] << (top_level(terrain) - level);
}

static inline bool has_tile(const JoyTerrain *terrain, JoyTileKey key) {
    return key.level >= finest_level(terrain) && key.level <= top_level(terrain) &&
           key.x < tiles_across(terrain, key.level, 0) &&
           key.z < tiles_across(terrain, key.level, 1);
}

// Scaling by a power of two is exact, so every level puts a sample in the same place.
static inline double cell_size(const JoyTerrain *terrain, int32_t level, int axis) {
    double spacing = terrain->settings.spacing[axis];
    return level < 0 ? spacing / (double)(1U << -level) : spacing * (double)(1U << level);
}

static inline double tile_size(const JoyTerrain *terrain, int32_t level, int axis) {
    return cell_size(terrain, level, axis) * terrain->settings.tile_cells;
}

static inline double sample_place(const JoyTerrain *terrain, int32_t level, int axis,
                                  uint32_t index) {
    return terrain->settings.origin[axis] + index * cell_size(terrain, level, axis);
}

static inline double tile_corner(const JoyTerrain *terrain, int32_t level, int axis,
                                 uint32_t index) {
    return sample_place(terrain, level, axis, index * terrain->settings.tile_cells);
}

// The whole part of a number that is not NaN, held to 0..last.
static inline uint32_t index_within(double value, uint32_t last) {
    return value <= 0.0 ? 0 : value >= last ? last : (uint32_t)value;
}

static inline JoyVec3 normal_of_slopes(double x, double z) {
    double length = sqrt(x * x + 1.0 + z * z);
    return (JoyVec3){(float)(-x / length), (float)(1.0 / length), (float)(-z / length)};
}

// A tile's place within its level as one number, which sorts as keys do.
static inline uint32_t tile_code(uint32_t x, uint32_t z) { return x << 16 | z; }

static inline JoyTileKey key_of_code(int32_t level, uint32_t code) {
    return (JoyTileKey){level, code >> 16, code & UINT16_MAX};
}

static inline bool key_is_before(JoyTileKey a, JoyTileKey b) {
    return a.level != b.level ? a.level < b.level : tile_code(a.x, a.z) < tile_code(b.x, b.z);
}

#endif
