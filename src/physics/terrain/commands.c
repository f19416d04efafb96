// The commands that build and drop one tile's body, and those that edit an attached surface. A
// journal names the tile, and replay samples its heights again.
#include "physics/body_store.h"
#include "physics/terrain/colliders.h"

typedef struct EditCommand {
    uint32_t attachment;
    TerrainEdit edit;
} EditCommand;

static const JoyLayout TILE_LAYOUT =
    LAYOUT(TileCommand, FIELD(TileCommand, attachment, FIELD_U32, "terrain"),
           FIELD(TileCommand, code, FIELD_U32, "tile"));

static const JoyLayout CRATER_LAYOUT =
    LAYOUT(EditCommand, FIELD(EditCommand, attachment, FIELD_U32, "terrain"),
           FIELD(EditCommand, edit.crater, FIELD_F64, "crater"));

static const JoyLayout KEY_LAYOUT =
    LAYOUT(EditCommand, FIELD(EditCommand, attachment, FIELD_U32, "terrain"),
           FIELD(EditCommand, edit.key, FIELD_U32, "key"));

// Every command here begins with the attachment's place.
static TerrainColliders *commanded(JoyWorld *world, const Command *command) {
    return joy_attachment_at(world, *(const uint32_t *)command->values,
                             &JOY_TERRAIN_COLLIDERS_KIND);
}

static uint32_t code_of(const Command *command) {
    return ((const TileCommand *)command->values)->code;
}

// The place of the first tile whose code is not below this one.
static uint32_t tile_place(const TerrainColliders *colliders, uint32_t code) {
    uint32_t low = 0;
    for (uint32_t high = colliders->tiles.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (colliders->tiles.items[middle].code < code) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

TileBody *joy_find_tile_body(const TerrainColliders *colliders, uint32_t code) {
    uint32_t place = tile_place(colliders, code);
    return place < colliders->tiles.count && colliders->tiles.items[place].code == code
               ? &colliders->tiles.items[place]
               : NULL;
}

static JoyBodyOptions tile_options(const TerrainColliders *colliders, JoyTileKey key) {
    const JoyTerrain *terrain = surface_of(colliders);
    const ColliderSettings *settings = &colliders->settings;
    double x = tile_corner(terrain, key.level, 0, key.x) + 0.5 * tile_size(terrain, key.level, 0);
    double z = tile_corner(terrain, key.level, 1, key.z) + 0.5 * tile_size(terrain, key.level, 1);
    JoyBodyOptions options = joy_body_defaults();
    options.shape = JOY_SHAPE_SHARED;
    options.shared = (JoyShape *)terrain->prepared_shape;
    options.position =
        (JoyVec3){(float)(offset_along(settings, 0) + x), (float)offset_along(settings, 1),
                  (float)(offset_along(settings, 2) + z)};
    options.mass = 0.0f;
    options.friction = settings->options.friction;
    options.restitution = settings->options.restitution;
    options.category = settings->options.category;
    options.mask = settings->options.mask;
    return options;
}

static void drop_prepared_shape(JoyTerrain *terrain) {
    asset_release(terrain->prepared_shape);
    terrain->prepared_shape = NULL;
}

static JoyStatus prepare_shape(JoyTerrain *terrain, JoyTileKey key, JoyError *error) {
    uint32_t side = terrain->settings.tile_cells + 1;
    JoyHeightGrid grid = {.spacing_x = (float)cell_size(terrain, key.level, 0),
                          .spacing_z = (float)cell_size(terrain, key.level, 1),
                          .columns = side,
                          .rows = side,
                          .heights = joy_sample_tile(terrain, key, 0),
                          .height_count = side * side};
    JoyShape *shape = NULL;
    JoyStatus status = grid.heights ? joy_shape_create_heightfield(&grid, &shape, error)
                                    : joy_fail_out_of_memory(error);
    drop_prepared_shape(terrain);
    terrain->prepared_shape = (JoyAsset *)shape;
    return status;
}

static JoyStatus prepare_build(JoyWorld *world, const Command *command) {
    TerrainColliders *colliders = commanded(world, command);
    JoyError *error = &world->error;
    if (!colliders) {
        return error->status;
    }
    JoyTileKey key = collided_tile(colliders, code_of(command));
    if (colliders->tiles.count == JOY_MAX_TERRAIN_COLLIDERS &&
        !joy_find_tile_body(colliders, code_of(command))) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "", "a terrain has at most %d colliders",
                        JOY_MAX_TERRAIN_COLLIDERS);
    }
    if (!joy_check_tile_resident(error, surface_of(colliders), key) ||
        prepare_shape(surface_of(colliders), key, error) != JOY_OK) {
        return error->status;
    }
    if (!ARRAY_RESERVE_EXTRA(colliders->tiles, 1)) {
        return joy_fail_out_of_memory(error);
    }
    JoyBodyOptions options = tile_options(colliders, key);
    return joy_prepare_body(world, &options, NO_INDEX);
}

// Removing the old body is what wakes those that slept on it.
static void apply_build(JoyWorld *world, Command *command) {
    TerrainColliders *colliders = commanded(world, command);
    uint32_t code = code_of(command);
    JoyTileKey key = collided_tile(colliders, code);
    JoyBodyOptions options = tile_options(colliders, key);
    uint32_t slot = joy_add_body(world, &options);
    drop_prepared_shape(surface_of(colliders));

    TileBody *tile = joy_find_tile_body(colliders, code);
    TileBody built = {code,
                      joy_tile_revision(surface_of(colliders), key),
                      {slot, world->bodies.items[slot].generation}};
    if (!tile) {
        uint32_t place = tile_place(colliders, code);
        tile = &colliders->tiles.items[place];
        memmove(tile + 1, tile, (colliders->tiles.count++ - place) * sizeof *tile);
    } else if (body_at(world, tile->body)) {
        joy_remove_if_live(world, tile->body);
        joy_lift_buried_bodies(world, colliders, &built, tile->revision);
    }
    *tile = built;
}

const CommandType JOY_BUILD_TILE = {"TNEW", "sync", .layout = &TILE_LAYOUT,
                                    .prepare = prepare_build, .apply = apply_build};

static JoyStatus prepare_drop(JoyWorld *world, const Command *command) {
    const TerrainColliders *colliders = commanded(world, command);
    if (!colliders) {
        return world->error.status;
    }
    return joy_find_tile_body(colliders, code_of(command))
               ? JOY_OK
               : joy_fail(&world->error, JOY_UNKNOWN_HANDLE, "", "that tile has no collider");
}

static void apply_drop(JoyWorld *world, Command *command) {
    TerrainColliders *colliders = commanded(world, command);
    uint32_t place = tile_place(colliders, code_of(command));
    TileBody *tile = &colliders->tiles.items[place];
    joy_remove_if_live(world, tile->body);
    memmove(tile, tile + 1, (--colliders->tiles.count - place) * sizeof *tile);
}

const CommandType JOY_DROP_TILE = {"TDEL", "sync", .layout = &TILE_LAYOUT, .prepare = prepare_drop,
                                   .apply = apply_drop};

// A journal tells the kind by the entry's tag.
static TerrainEdit edit_of(const Command *command) {
    TerrainEdit edit = ((const EditCommand *)command->values)->edit;
    edit.kind = command->type == &JOY_ADD_CRATER  ? EDIT_CRATER
                : command->type == &JOY_LOAD_TILE ? EDIT_LOAD
                                                  : EDIT_UNLOAD;
    return edit;
}

static JoyStatus prepare_edit(JoyWorld *world, const Command *command) {
    const TerrainColliders *colliders = commanded(world, command);
    TerrainEdit edit = edit_of(command);
    return colliders ? joy_prepare_terrain_edit(surface_of(colliders), &edit, &world->error)
                     : world->error.status;
}

static void apply_edit(JoyWorld *world, Command *command) {
    TerrainEdit edit = edit_of(command);
    joy_apply_terrain_edit(surface_of(commanded(world, command)), &edit);
}

const CommandType JOY_ADD_CRATER = {"TCRA", "addCrater", .layout = &CRATER_LAYOUT,
                                    .prepare = prepare_edit, .apply = apply_edit};
const CommandType JOY_LOAD_TILE = {"TLOD", "loadTile", .layout = &KEY_LAYOUT,
                                   .prepare = prepare_edit, .apply = apply_edit};
const CommandType JOY_UNLOAD_TILE = {"TUNL", "unloadTile", .layout = &KEY_LAYOUT,
                                     .prepare = prepare_edit, .apply = apply_edit};

static JoyStatus submit_edit(JoyAttachment *attachment, const TerrainEdit *edit) {
    static const CommandType *const TYPES[] = {[EDIT_CRATER] = &JOY_ADD_CRATER,
                                               [EDIT_LOAD] = &JOY_LOAD_TILE,
                                               [EDIT_UNLOAD] = &JOY_UNLOAD_TILE};
    JoyWorld *world = attachment->host;
    EditCommand values = {joy_attachment_index(world, attachment), *edit};
    JoyStatus status = joy_submit(world, &(Command){.type = TYPES[edit->kind], .values = &values});
    if (status != JOY_OK) {
        attachment->subject->error = world->error;
    }
    return status;
}

const JoyTerrainCalls JOY_TERRAIN_COLLIDER_CALLS = {submit_edit};
