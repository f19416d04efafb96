// Making a surface, and what is stored of it.
#include "terrain/surface.h"

#include <stdio.h>
#include <string.h>

#include "core/hash.h"
#include "core/number_text.h"

static const double MAX_ORIGIN = 1e9; // m
static const float MAX_HEIGHT = 1e5f; // m
static const float MAX_DETAIL = 1e3f; // m
// Within these, m, a tile of any level that collides is a valid heightfield.
static const double MIN_SPACING = 1e-3;
static const double MAX_SPACING = 1e4;
enum { MAX_TILE_CELLS = 128, MAX_LEVELS = 16, MAX_DETAIL_LEVELS = 8 };

bool joy_check_terrain_number(JoyError *error, const char *path, double value, double least,
                              double most) {
    bool is_valid = value >= least && value <= most;
    if (!is_valid) {
        joy_fail(error, JOY_INVALID_ARGUMENT, path, "must be from %s to %s, got %s",
                 joy_double_text(least).text, joy_double_text(most).text,
                 joy_double_text(value).text);
    }
    return is_valid;
}

static bool check_tile_cells(JoyError *error, uint32_t cells) {
    bool is_valid = cells >= 2 && cells <= MAX_TILE_CELLS && (cells & (cells - 1)) == 0;
    if (!is_valid) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "tileCells",
                 "must be a power of two from 2 to %d, got %u", MAX_TILE_CELLS, cells);
    }
    return is_valid;
}

static bool check_axis(JoyError *error, const TerrainSettings *settings, int axis) {
    if (!joy_check_count(error, "rootTiles", settings->root_tiles[axis], 1, UINT32_MAX)) {
        return false;
    }
    uint64_t tiles = (uint64_t)settings->root_tiles[axis]
                     << (settings->levels - 1 + settings->detail_levels);
    if (tiles > JOY_MAX_TILES_ACROSS) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, "rootTiles",
                 "must give at most %d tiles across the finest level, got %s", JOY_MAX_TILES_ACROSS,
                 joy_double_text((double)tiles).text);
        return false;
    }
    return joy_check_terrain_number(error, "origin", settings->origin[axis], -MAX_ORIGIN,
                                    MAX_ORIGIN) &&
           joy_check_terrain_number(error, "spacing", settings->spacing[axis], MIN_SPACING,
                                    MAX_SPACING);
}

static bool check_height_count(JoyError *error, const TerrainSettings *settings, uint32_t count) {
    uint32_t span = settings->tile_cells << (settings->levels - 1);
    uint32_t columns = settings->root_tiles[0] * span + 1;
    uint32_t rows = settings->root_tiles[1] * span + 1;
    if ((uint64_t)columns * rows > JOY_MAX_TERRAIN_HEIGHTS) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, "heights",
                 "must have at most %d values, and the layout needs %u columns and %u rows",
                 JOY_MAX_TERRAIN_HEIGHTS, columns, rows);
        return false;
    }
    if (count != columns * rows) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "heights",
                 "must have %u values for %u columns and %u rows, got %u", columns * rows, columns,
                 rows, count);
    }
    return count == columns * rows;
}

static bool check_settings(JoyError *error, const TerrainSettings *settings,
                           uint32_t height_count) {
    return check_tile_cells(error, settings->tile_cells) &&
           joy_check_count(error, "levels", settings->levels, 1, MAX_LEVELS) &&
           joy_check_count(error, "detail.levels", settings->detail_levels, 0, MAX_DETAIL_LEVELS) &&
           check_axis(error, settings, 0) && check_axis(error, settings, 1) &&
           joy_check_range(error, "detail.amplitude", settings->detail_amplitude, 0.0f,
                           MAX_DETAIL) &&
           joy_check_range(error, "detail.roughness", settings->detail_roughness, 0.0f, 1.0f) &&
           joy_check_terrain_number(error, "collisionLevel", settings->collision_level,
                                    -(double)settings->detail_levels, 0.0) &&
           joy_check_count(error, "streamed", settings->is_streamed, 0, 1) &&
           check_height_count(error, settings, height_count);
}

static void write_source(const JoyAsset *asset, JoyBuffer *buffer) {
    const TerrainSource *source = (const TerrainSource *)asset;
    joy_buffer_append(buffer, source->heights, source->count * sizeof(float));
}

static void destroy_source(JoyAsset *asset) { joy_free(asset); }

static JoyStatus create_source(const void *heights, uint32_t count, JoyAsset **asset,
                               JoyError *error) {
    size_t size = count * sizeof(float);
    TerrainSource *source = joy_allocate(sizeof *source + size);
    if (!source) {
        return joy_fail_out_of_memory(error);
    }
    memcpy(source->heights, heights, size);
    for (uint32_t i = 0; i < count; i++) {
        if (!(fabsf(source->heights[i]) <= MAX_HEIGHT)) {
            char path[sizeof error->path];
            snprintf(path, sizeof path, "heights[%u]", i);
            joy_check_range(error, path, source->heights[i], -MAX_HEIGHT, MAX_HEIGHT);
            joy_free(source);
            return JOY_INVALID_ARGUMENT;
        }
    }
    source->asset =
        (JoyAsset){1, joy_hash_bytes(source->heights, size) | 1, write_source, destroy_source};
    source->count = count;
    *asset = &source->asset;
    return JOY_OK;
}

static JoyStatus read_source(const uint8_t *data, size_t size, JoyAsset **asset, JoyError *error) {
    if (size == 0 || size % sizeof(float) != 0 || size / sizeof(float) > JOY_MAX_TERRAIN_HEIGHTS) {
        return joy_fail_damaged(error, "a terrain's heights have the wrong length");
    }
    JoyStatus status = create_source(data, (uint32_t)(size / sizeof(float)), asset, error);
    return status == JOY_INVALID_ARGUMENT
               ? joy_fail_damaged(error, "one of a terrain's heights is out of range")
               : status;
}

static bool check_craters(JoyError *error, const JoyTerrain *terrain) {
    uint32_t last = 0;
    for (uint32_t i = 0; i < terrain->craters.count; i++) {
        const Crater *crater = &terrain->craters.items[i];
        if (!joy_check_crater(error, &crater->shape) ||
            !joy_check_terrain_number(error, "revision", crater->revision, last + 1.0,
                                      terrain->revision)) {
            joy_error_inside(error, "craters[%u]", i);
            return false;
        }
        last = crater->revision;
    }
    return joy_check_count(error, "craters", terrain->craters.count, 0, JOY_MAX_CRATERS);
}

static bool has_valid_loads(const JoyTerrain *terrain) {
    const LoadedTile *tiles = terrain->loaded.items;
    bool is_valid =
        terrain->loaded.count <= (terrain->settings.is_streamed ? JOY_MAX_LISTED_TILES : 0);
    for (uint32_t i = 0; is_valid && i < terrain->loaded.count; i++) {
        is_valid = has_tile(terrain, tiles[i].key) && tiles[i].key.level < top_level(terrain) &&
                   tiles[i].revision > 0 && tiles[i].revision <= terrain->revision &&
                   (i == 0 || key_is_before(tiles[i - 1].key, tiles[i].key));
    }
    return is_valid;
}

static JoyStatus finish_load(JoyStateful *owner, JoyError *error) {
    JoyTerrain *terrain = (JoyTerrain *)owner;
    JoyAsset *source = joy_find_asset(&terrain->assets, terrain->settings.source);
    if (source) {
        joy_use_asset(&terrain->assets, source);
    }
    if (!joy_settle_assets(&terrain->assets) || !source) {
        return joy_fail_damaged(error, "a terrain's heights are not those that it names");
    }
    terrain->source = (const TerrainSource *)source;
    JoyError cause;
    if (!check_settings(&cause, &terrain->settings, terrain->source->count) ||
        !check_craters(&cause, terrain)) {
        return joy_fail_damaged(error, "in a terrain, %s", cause.message);
    }
    return has_valid_loads(terrain)
               ? JOY_OK
               : joy_fail_damaged(error, "a terrain's loaded tiles are not valid");
}

static void free_rest(JoyStateful *owner) { asset_release(((JoyTerrain *)owner)->prepared_shape); }

// These layouts are the save format: see docs/save-format.md before changing one.

#define SETTING(member, type, name) FIELD(TerrainSettings, member, type, name)

static const JoyLayout SETTINGS_LAYOUT =
    LAYOUT(TerrainSettings, SETTING(source, FIELD_U32, "heights"),
           SETTING(origin, FIELD_F64, "origin"), SETTING(spacing, FIELD_F64, "spacing"),
           SETTING(root_tiles, FIELD_U32, "rootTiles"), SETTING(tile_cells, FIELD_U32, "tileCells"),
           SETTING(levels, FIELD_U32, "levels"), SETTING(detail_levels, FIELD_U32, "detail.levels"),
           SETTING(detail_seed, FIELD_U32, "detail.seed"),
           SETTING(detail_amplitude, FIELD_F32, "detail.amplitude"),
           SETTING(detail_roughness, FIELD_F32, "detail.roughness"),
           SETTING(collision_level, FIELD_U32, "collisionLevel"),
           SETTING(is_streamed, FIELD_U32, "streamed"));

static const JoyLayout REVISION_LAYOUT =
    LAYOUT(uint32_t, {"revision", 0, sizeof(uint32_t), FIELD_U32});

static const JoyLayout CRATER_LAYOUT = LAYOUT(Crater, FIELD(Crater, shape, FIELD_F64, "crater"),
                                              FIELD(Crater, revision, FIELD_U32, "revision"));

static const JoyLayout LOADED_LAYOUT = LAYOUT(LoadedTile, FIELD(LoadedTile, key, FIELD_U32, "key"),
                                              FIELD(LoadedTile, revision, FIELD_U32, "revision"));

static const JoyStateEntry ENTRIES[] = {
    {KIND_STATE, STATE_RECORD(JoyTerrain, settings), "OPTS", &SETTINGS_LAYOUT},
    {KIND_STATE, STATE_RECORD(JoyTerrain, revision), "REVN", &REVISION_LAYOUT},
    {KIND_STATE, STATE_PAGED(JoyTerrain, craters), "CRAT", &CRATER_LAYOUT},
    {KIND_STATE, STATE_ARRAY(JoyTerrain, loaded), "TILE", &LOADED_LAYOUT},
    {KIND_REBUILT, STATE_ARRAY(JoyTerrain, near_craters)},
    {KIND_REBUILT, STATE_ARRAY(JoyTerrain, samples)},
    {KIND_REBUILT, STATE_ARRAY(JoyTerrain, frontier)},
    {KIND_REBUILT, STATE_ARRAY(JoyTerrain, next_frontier)},
    {KIND_REBUILT, STATE_ARRAY(JoyTerrain, to_build)},
    {KIND_REBUILT, STATE_ARRAY(JoyTerrain, selection)},
    {KIND_REBUILT, STATE_ARRAY(JoyTerrain, vertices)},
    {KIND_REBUILT, STATE_ARRAY(JoyTerrain, indices)},
};

const JoyStatefulKind JOY_TERRAIN_KIND = {
    .table = {ENTRIES, sizeof ENTRIES / sizeof *ENTRIES, offsetof(JoyTerrain, assets), read_source},
    .archive = {"TERR", "terrain surface"},
    .noun = "terrain surface",
    .size = sizeof(JoyTerrain),
    .finish_load = finish_load,
    .free_rest = free_rest};

JoyTerrainOptions joy_terrain_defaults(void) {
    return (JoyTerrainOptions){.spacing = {1.0, 1.0},
                               .root_tiles = {1, 1},
                               .tile_cells = 32,
                               .levels = 1,
                               .detail_amplitude = 0.1f,
                               .detail_roughness = 0.5f};
}

JoyStatus joy_terrain_create(const JoyTerrainOptions *options, const float *heights,
                             uint32_t height_count, JoyTerrain **terrain, JoyError *error) {
    TerrainSettings settings = {.origin = {options->origin[0], options->origin[1]},
                                .spacing = {options->spacing[0], options->spacing[1]},
                                .root_tiles = {options->root_tiles[0], options->root_tiles[1]},
                                .tile_cells = options->tile_cells,
                                .levels = options->levels,
                                .detail_levels = options->detail_levels,
                                .detail_seed = options->detail_seed,
                                .detail_amplitude = options->detail_amplitude,
                                .detail_roughness = options->detail_roughness,
                                .collision_level = options->collision_level,
                                .is_streamed = options->streamed};
    JoyAsset *source = NULL;
    if (!check_settings(error, &settings, heights ? height_count : 0) || !heights ||
        create_source(heights, height_count, &source, error) != JOY_OK || !source) {
        return error->status;
    }
    JoyTerrain *made = joy_stateful_allocate(&JOY_TERRAIN_KIND);
    bool has_room = made && joy_reserve_assets(&made->assets, 1);
    if (has_room) {
        joy_use_asset(&made->assets, source);
        made->source = (const TerrainSource *)source;
        made->settings = settings;
        made->settings.source = source->content_hash;
        *terrain = made;
    } else {
        joy_terrain_release(made);
    }
    asset_release(source);
    return has_room ? JOY_OK : joy_fail_out_of_memory(error);
}

void joy_terrain_retain(JoyTerrain *terrain) { terrain->stateful.references++; }

void joy_terrain_release(JoyTerrain *terrain) { joy_stateful_release((JoyStateful *)terrain); }

const JoyError *joy_terrain_error(const JoyTerrain *terrain) { return &terrain->stateful.error; }

JoyTerrainOptions joy_terrain_options(const JoyTerrain *terrain) {
    const TerrainSettings *settings = &terrain->settings;
    return (JoyTerrainOptions){.origin = {settings->origin[0], settings->origin[1]},
                               .spacing = {settings->spacing[0], settings->spacing[1]},
                               .root_tiles = {settings->root_tiles[0], settings->root_tiles[1]},
                               .tile_cells = settings->tile_cells,
                               .levels = settings->levels,
                               .detail_levels = settings->detail_levels,
                               .detail_seed = settings->detail_seed,
                               .detail_amplitude = settings->detail_amplitude,
                               .detail_roughness = settings->detail_roughness,
                               .collision_level = settings->collision_level,
                               .streamed = settings->is_streamed};
}

double joy_terrain_lineage(const JoyTerrain *terrain) {
    return (double)(joy_hash_bytes(&terrain->settings, sizeof terrain->settings) >> 11);
}

JoyStatus joy_terrain_hash(JoyTerrain *terrain, const JoyCheckpoint *at, uint64_t *hash) {
    return joy_stateful_hash(&terrain->stateful, at, hash);
}

JoyStatus joy_terrain_checkpoint(JoyTerrain *terrain, JoyCheckpoint **checkpoint) {
    return joy_stateful_checkpoint(&terrain->stateful, checkpoint);
}

JoyStatus joy_terrain_restore(JoyTerrain *terrain, const JoyCheckpoint *checkpoint) {
    return joy_stateful_restore(&terrain->stateful, checkpoint);
}

JoyStatus joy_terrain_save(JoyTerrain *terrain, const JoyCheckpoint *at, JoyBytes *saved) {
    return joy_stateful_save(&terrain->stateful, at, saved);
}

JoyStatus joy_terrain_load(const uint8_t *saved, size_t size, JoyTerrain **terrain,
                           JoyError *error) {
    JoyTerrain *loaded = joy_stateful_load(&JOY_TERRAIN_KIND, saved, size, error);
    if (!loaded) {
        return error->status;
    }
    *terrain = loaded;
    return JOY_OK;
}
