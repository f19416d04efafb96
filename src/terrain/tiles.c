// Which tiles are resident, their revisions, and the edits that change both.
#include <string.h>

#include "core/hash.h"
#include "core/number_text.h"
#include "terrain/surface.h"

static const double MAX_CRATER_SIZE = 1e5;   // m
static const double MAX_CRATER_PLACE = 1e12; // m; beyond the far side of any surface

// The place of the first loaded tile that is not before this key.
static uint32_t load_place(const JoyTerrain *terrain, JoyTileKey key) {
    uint32_t low = 0;
    for (uint32_t high = terrain->loaded.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (key_is_before(terrain->loaded.items[middle].key, key)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// 0 unless the tile is loaded.
static uint32_t load_revision(const JoyTerrain *terrain, JoyTileKey key) {
    uint32_t place = load_place(terrain, key);
    return place < terrain->loaded.count && !key_is_before(key, terrain->loaded.items[place].key)
               ? terrain->loaded.items[place].revision
               : 0;
}

bool joy_tile_is_resident(const JoyTerrain *terrain, JoyTileKey key) {
    return !terrain->settings.is_streamed || key.level == top_level(terrain) ||
           load_revision(terrain, key) > 0;
}

static double gap_along(const JoyTerrain *terrain, int32_t level, int axis, uint32_t index,
                        double place) {
    double low = tile_corner(terrain, level, axis, index);
    double high = tile_corner(terrain, level, axis, index + 1);
    return place < low ? low - place : place > high ? place - high : 0.0;
}

double joy_tile_distance_squared(const JoyTerrain *terrain, JoyTileKey key, const double *point) {
    double x = gap_along(terrain, key.level, 0, key.x, point[0]);
    double z = gap_along(terrain, key.level, 1, key.z, point[1]);
    return x * x + z * z;
}

static bool reaches_tile(const JoyTerrain *terrain, const Crater *crater, JoyTileKey key) {
    double reach = CRATER_REACH * crater->shape.radius;
    return joy_tile_distance_squared(terrain, key, crater->shape.center) < reach * reach;
}

uint32_t joy_tile_revision(const JoyTerrain *terrain, JoyTileKey key) {
    uint32_t loaded = load_revision(terrain, key);
    for (uint32_t i = terrain->craters.count; i-- > 0;) {
        const Crater *crater = &terrain->craters.items[i];
        if (crater->revision < loaded) {
            break;
        }
        if (reaches_tile(terrain, crater, key)) {
            return crater->revision;
        }
    }
    return loaded;
}

uint32_t joy_tile_stamp(const JoyTerrain *terrain, JoyTileKey key) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < terrain->craters.count; i++) {
        const Crater *crater = &terrain->craters.items[i];
        if (reaches_tile(terrain, crater, key)) {
            hash = hash_combine(hash, joy_hash_bytes(&crater->shape, sizeof crater->shape));
        }
    }
    return (uint32_t)(hash >> 34); // 30 bits, which JavaScript holds without allocating
}

bool joy_terrain_tile(const JoyTerrain *terrain, const JoyTileKey *key, JoyTile *tile) {
    if (!has_tile(terrain, *key)) {
        return false;
    }
    *tile = (JoyTile){
        {tile_corner(terrain, key->level, 0, key->x), tile_corner(terrain, key->level, 1, key->z)},
        {tile_size(terrain, key->level, 0), tile_size(terrain, key->level, 1)},
        joy_tile_revision(terrain, *key),
        joy_tile_is_resident(terrain, *key)};
    return true;
}

bool joy_check_tile_key(JoyError *error, const JoyTerrain *terrain, JoyTileKey key) {
    return joy_check_terrain_number(error, "key.level", key.level, finest_level(terrain),
                                    top_level(terrain)) &&
           joy_check_count(error, "key.x", key.x, 0, tiles_across(terrain, key.level, 0) - 1) &&
           joy_check_count(error, "key.z", key.z, 0, tiles_across(terrain, key.level, 1) - 1);
}

bool joy_check_tile_resident(JoyError *error, const JoyTerrain *terrain, JoyTileKey key) {
    if (!joy_check_tile_key(error, terrain, key)) {
        return false;
    }
    bool is_resident = joy_tile_is_resident(terrain, key);
    if (!is_resident) {
        joy_fail(error, JOY_CONFLICT, "key", "names tile (%u, %u) of level %d, which is not loaded",
                 key.x, key.z, key.level);
    }
    return is_resident;
}

bool joy_check_crater(JoyError *error, const JoyCrater *crater) {
    if (crater->radius <= 0.0) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "radius", "must be above 0, got %s",
                 joy_double_text(crater->radius).text);
        return false;
    }
    return joy_check_terrain_number(error, "center", crater->center[0], -MAX_CRATER_PLACE,
                                    MAX_CRATER_PLACE) &&
           joy_check_terrain_number(error, "center", crater->center[1], -MAX_CRATER_PLACE,
                                    MAX_CRATER_PLACE) &&
           joy_check_terrain_number(error, "radius", crater->radius, 0.0, MAX_CRATER_SIZE) &&
           joy_check_terrain_number(error, "depth", crater->depth, 0.0, MAX_CRATER_SIZE) &&
           joy_check_terrain_number(error, "rimHeight", crater->rim_height, 0.0, MAX_CRATER_SIZE);
}

static JoyStatus prepare_crater(JoyTerrain *terrain, const JoyCrater *crater, JoyError *error) {
    if (!joy_check_crater(error, crater)) {
        return error->status;
    }
    if (terrain->craters.count == JOY_MAX_CRATERS) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "", "a terrain surface holds at most %d craters",
                        JOY_MAX_CRATERS);
    }
    return joy_paged_reserve(&terrain->craters.untyped, terrain->craters.count + 1, sizeof(Crater))
               ? JOY_OK
               : joy_fail_out_of_memory(error);
}

static JoyStatus prepare_load(JoyTerrain *terrain, JoyTileKey key, JoyError *error) {
    if (!joy_check_tile_key(error, terrain, key)) {
        return error->status;
    }
    if (joy_tile_is_resident(terrain, key)) {
        return JOY_OK;
    }
    if (terrain->loaded.count == JOY_MAX_LISTED_TILES) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "", "at most %d tiles can be loaded at once",
                        JOY_MAX_LISTED_TILES);
    }
    return ARRAY_RESERVE_EXTRA(terrain->loaded, 1) ? JOY_OK : joy_fail_out_of_memory(error);
}

static JoyStatus prepare_unload(const JoyTerrain *terrain, JoyTileKey key, JoyError *error) {
    if (!joy_check_tile_key(error, terrain, key)) {
        return error->status;
    }
    if (!terrain->settings.is_streamed) {
        return joy_fail(error, JOY_CONFLICT, "", "only a streamed surface can unload tiles");
    }
    return key.level < top_level(terrain)
               ? JOY_OK
               : joy_fail(error, JOY_INVALID_ARGUMENT, "key.level",
                          "must be below the top level, %d, which is always resident", key.level);
}

JoyStatus joy_prepare_terrain_edit(JoyTerrain *terrain, const TerrainEdit *edit, JoyError *error) {
    if (edit->kind == EDIT_UNLOAD) {
        return prepare_unload(terrain, edit->key, error);
    }
    if (terrain->revision == UINT32_MAX) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "", "this terrain surface has no revision left");
    }
    return edit->kind == EDIT_LOAD ? prepare_load(terrain, edit->key, error)
                                   : prepare_crater(terrain, &edit->crater, error);
}

void joy_apply_terrain_edit(JoyTerrain *terrain, const TerrainEdit *edit) {
    if (edit->kind == EDIT_CRATER) {
        uint32_t index = terrain->craters.count++;
        *(Crater *)joy_paged_edit(&terrain->craters.untyped, index, sizeof(Crater)) =
            (Crater){edit->crater, ++terrain->revision};
        return;
    }
    if (joy_tile_is_resident(terrain, edit->key) == (edit->kind == EDIT_LOAD)) {
        return;
    }
    uint32_t place = load_place(terrain, edit->key);
    LoadedTile *tile = &terrain->loaded.items[place];
    if (edit->kind == EDIT_LOAD) {
        memmove(tile + 1, tile, (terrain->loaded.count++ - place) * sizeof *tile);
        *tile = (LoadedTile){edit->key, ++terrain->revision};
    } else {
        memmove(tile, tile + 1, (--terrain->loaded.count - place) * sizeof *tile);
    }
}

static JoyStatus submit(JoyTerrain *terrain, TerrainEdit edit) {
    JoyAttachment *attachment = terrain->stateful.attachment;
    if (attachment) {
        return ((const JoyTerrainCalls *)attachment->kind->calls)->submit(attachment, &edit);
    }
    JoyStatus status = joy_prepare_terrain_edit(terrain, &edit, &terrain->stateful.error);
    if (status == JOY_OK) {
        joy_apply_terrain_edit(terrain, &edit);
    }
    return status;
}

JoyStatus joy_terrain_add_crater(JoyTerrain *terrain, const JoyCrater *crater) {
    return submit(terrain, (TerrainEdit){.kind = EDIT_CRATER, .crater = *crater});
}

// A host may ask for the same tiles in every frame, and those calls stay out of a recording.
JoyStatus joy_terrain_load_tile(JoyTerrain *terrain, const JoyTileKey *key) {
    return has_tile(terrain, *key) && joy_tile_is_resident(terrain, *key)
               ? JOY_OK
               : submit(terrain, (TerrainEdit){.kind = EDIT_LOAD, .key = *key});
}

JoyStatus joy_terrain_unload_tile(JoyTerrain *terrain, const JoyTileKey *key) {
    return has_tile(terrain, *key) && !joy_tile_is_resident(terrain, *key)
               ? JOY_OK
               : submit(terrain, (TerrainEdit){.kind = EDIT_UNLOAD, .key = *key});
}

uint32_t joy_terrain_revision(const JoyTerrain *terrain) { return terrain->revision; }

uint32_t joy_terrain_crater_count(const JoyTerrain *terrain) { return terrain->craters.count; }

uint32_t joy_terrain_loaded_count(const JoyTerrain *terrain) { return terrain->loaded.count; }

JoyTileKey joy_terrain_loaded_tile(const JoyTerrain *terrain, uint32_t index) {
    return index < terrain->loaded.count ? terrain->loaded.items[index].key : (JoyTileKey){0};
}
