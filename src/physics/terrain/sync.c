// Deciding which tiles need bodies. It only reads, and submits a command for each change, so a sync
// that changes nothing leaves no trace.
#include "core/sort.h"
#include "physics/terrain/colliders.h"

typedef struct Sync {
    JoyTerrain *terrain;
    ColliderSettings settings;
    const double *anchors;
    uint32_t anchor_count;
    const TerrainColliders *kept;                    // those that the surface has already, or NULL
    uint32_t wanted[JOY_MAX_TERRAIN_COLLIDERS / 32]; // a bit for each of their tiles
    uint32_t current_count;                          // the wanted ones that need no building
} Sync;

// The tiles, first to last along X and Z, that an anchor may reach.
typedef struct TileRange {
    double point[2]; // in the surface's space
    uint32_t first[2], last[2];
} TileRange;

// False for an anchor that is not finite.
static bool anchor_point(const Sync *sync, uint32_t index, double *point) {
    const double *anchor = sync->anchors + (size_t)3 * index;
    point[0] = anchor[0] - offset_along(&sync->settings, 0);
    point[1] = anchor[2] - offset_along(&sync->settings, 2);
    return isfinite(point[0]) && isfinite(anchor[1]) && isfinite(point[1]);
}

static bool find_reach(const Sync *sync, uint32_t anchor, TileRange *reach) {
    if (!anchor_point(sync, anchor, reach->point)) {
        return false;
    }
    const JoyTerrain *terrain = sync->terrain;
    int32_t level = terrain->settings.collision_level;
    double radius = sync->settings.options.radius;
    for (int axis = 0; axis < 2; axis++) {
        double size = tile_size(terrain, level, axis);
        double middle = reach->point[axis] - terrain->settings.origin[axis];
        uint32_t last = tiles_across(terrain, level, axis) - 1;
        // Half a tile to spare takes in those that only touch the circle.
        reach->first[axis] = index_within((middle - radius) / size - 0.5, last);
        reach->last[axis] = index_within((middle + radius) / size + 0.5, last);
    }
    return true;
}

static bool is_within_radius(const Sync *sync, JoyTileKey key, const double *point) {
    double radius = sync->settings.options.radius;
    return joy_tile_distance_squared(sync->terrain, key, point) <= radius * radius;
}

static bool is_wanted(const Sync *sync, uint32_t place) {
    return sync->wanted[place / 32] >> place % 32 & 1U;
}

static JoyStatus fail_too_many(JoyError *error) {
    return joy_fail(error, JOY_LIMIT_EXCEEDED, "radius",
                    "takes in more than the %d tiles that can have colliders at once",
                    JOY_MAX_TERRAIN_COLLIDERS);
}

static JoyStatus check_anchors(const Sync *sync, JoyError *error) {
    if (sync->anchor_count > JOY_MAX_TERRAIN_ANCHORS) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "anchors", "must be at most %d, got %u",
                        JOY_MAX_TERRAIN_ANCHORS, sync->anchor_count);
    }
    if (sync->anchor_count > 0 && !sync->anchors) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "anchors", "must not be NULL");
    }
    for (uint32_t i = 0; i < sync->anchor_count; i++) {
        TileRange reach;
        if (find_reach(sync, i, &reach) &&
            (reach.last[0] - reach.first[0] + 1) * (reach.last[1] - reach.first[1] + 1) >
                JOY_MAX_TERRAIN_COLLIDERS) {
            return fail_too_many(error);
        }
    }
    return JOY_OK;
}

static JoyStatus submit_tile(JoyWorld *world, const TerrainColliders *colliders,
                             const CommandType *type, uint32_t code) {
    TileCommand values = {joy_attachment_index(world, &colliders->attachment), code};
    return joy_submit(world, &(Command){.type = type, .values = &values});
}

static JoyStatus drop_unwanted(JoyWorld *world, const TerrainColliders *colliders, const Sync *sync,
                               JoyTerrainSyncReport *report) {
    uint32_t count = colliders->tiles.count;
    for (uint32_t place = 0, staying = 0; place < count; place++) {
        if (is_wanted(sync, place)) {
            staying++;
            continue;
        }
        TileBody tile = colliders->tiles.items[staying];
        report->removed += body_at(world, tile.body) != NULL;
        if (submit_tile(world, colliders, &JOY_DROP_TILE, tile.code) != JOY_OK) {
            return world->error.status;
        }
    }
    return JOY_OK;
}

// Marks a tile that has a record, and lists it unless its body is current. False if memory ran out.
static bool want_tile(const JoyWorld *world, Sync *sync, JoyTileKey key) {
    JoyTerrain *terrain = sync->terrain;
    uint32_t code = tile_code(key.x, key.z);
    const TileBody *tile = sync->kept ? joy_find_tile_body(sync->kept, code) : NULL;
    if (tile) {
        uint32_t place = (uint32_t)(tile - sync->kept->tiles.items);
        if (is_wanted(sync, place)) {
            return true;
        }
        sync->wanted[place / 32] |= 1U << place % 32;
        if (body_at(world, tile->body) && tile->revision == joy_tile_revision(terrain, key)) {
            sync->current_count++;
            return true;
        }
    }
    if (!ARRAY_RESERVE_EXTRA(terrain->to_build, 1)) {
        return false;
    }
    ARRAY_PUSH(terrain->to_build) = code;
    return true;
}

static bool want_tiles_in(const JoyWorld *world, Sync *sync, const TileRange *reach) {
    for (uint32_t x = reach->first[0]; x <= reach->last[0]; x++) {
        for (uint32_t z = reach->first[1]; z <= reach->last[1]; z++) {
            JoyTileKey key = key_of_code(sync->terrain->settings.collision_level, tile_code(x, z));
            if (is_within_radius(sync, key, reach->point) &&
                joy_tile_is_resident(sync->terrain, key) && !want_tile(world, sync, key)) {
                return false;
            }
        }
    }
    return true;
}

// It comes before any change, so a sync that asks for too much leaves the ground in place.
static JoyStatus plan(JoyWorld *world, Sync *sync) {
    JoyTerrain *terrain = sync->terrain;
    terrain->to_build.count = 0;
    for (uint32_t i = 0; i < sync->anchor_count; i++) {
        TileRange reach;
        if (find_reach(sync, i, &reach) && !want_tiles_in(world, sync, &reach)) {
            return joy_fail_out_of_memory(&world->error);
        }
        if (terrain->to_build.count > 2 * JOY_MAX_TERRAIN_COLLIDERS ||
            i + 1 == sync->anchor_count) {
            terrain->to_build.count =
                joy_sort_distinct(terrain->to_build.items, terrain->to_build.count);
            if (sync->current_count + terrain->to_build.count > JOY_MAX_TERRAIN_COLLIDERS) {
                return fail_too_many(&world->error);
            }
        }
    }
    return JOY_OK;
}

static JoyStatus build_listed(JoyWorld *world, const TerrainColliders *colliders,
                              JoyTerrainSyncReport *report) {
    const JoyTerrain *terrain = surface_of(colliders);
    for (; report->built < terrain->to_build.count; report->built++) {
        uint32_t code = terrain->to_build.items[report->built];
        if (submit_tile(world, colliders, &JOY_BUILD_TILE, code) != JOY_OK) {
            return world->error.status;
        }
    }
    return JOY_OK;
}

// `colliders` is what the key has now, or NULL.
static JoyStatus check_claim(JoyWorld *world, const TerrainColliders *colliders,
                             const JoyTerrain *terrain, const JoyTerrainColliderOptions *options) {
    if (!terrain) {
        return joy_fail(&world->error, JOY_INVALID_ARGUMENT, "surface", "must not be NULL");
    }
    if (joy_world_check_whole(world) != JOY_OK ||
        joy_terrain_collider_check(options, &world->error) != JOY_OK) {
        return world->error.status;
    }
    if (colliders && !joy_same_collider_options(&colliders->settings.options, options)) {
        return joy_fail(
            &world->error, JOY_CONFLICT, "key",
            "%u belongs to colliders with other options: clear those, or use another key",
            options->key);
    }
    const JoyAttachment *holder = terrain->stateful.attachment;
    if (holder && holder != (const JoyAttachment *)colliders) {
        return joy_fail(&world->error, JOY_CONFLICT, "surface", "has colliders %s already",
                        holder->host == world ? "under another key" : "in another world");
    }
    return JOY_OK;
}

JoyStatus joy_world_sync_terrain(JoyWorld *world, JoyTerrain *terrain,
                                 const JoyTerrainColliderOptions *options, const double *anchors,
                                 uint32_t anchor_count, JoyTerrainSyncReport *report) {
    TerrainColliders *colliders = joy_find_terrain_colliders(world, options->key);
    Sync sync = {terrain, colliders ? colliders->settings : (ColliderSettings){*options}, anchors,
                 anchor_count, colliders && surface_of(colliders) == terrain ? colliders : NULL};
    if (check_claim(world, colliders, terrain, options) != JOY_OK || !terrain ||
        check_anchors(&sync, &world->error) != JOY_OK || plan(world, &sync) != JOY_OK) {
        return world->error.status;
    }
    JoyTerrainSyncReport done = {0};
    if (!sync.kept) {
        colliders = joy_world_clear_terrain(world, options->key, &done.removed) == JOY_OK
                        ? joy_attach_terrain(world, terrain, &sync.settings)
                        : NULL;
    }
    if (!colliders || drop_unwanted(world, colliders, &sync, &done) != JOY_OK ||
        build_listed(world, colliders, &done) != JOY_OK) {
        return world->error.status;
    }
    done.colliders = colliders->tiles.count;
    if (report) {
        *report = done;
    }
    return JOY_OK;
}
