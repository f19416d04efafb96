// A terrain as part of a world: its options, what is stored of it, and the calls that read it.
#include "physics/body_options.h"
#include "physics/terrain/colliders.h"

JoyTerrainColliderOptions joy_terrain_collider_defaults(void) {
    JoyBodyOptions body = joy_body_defaults();
    return (JoyTerrainColliderOptions){
        .radius = 32.0, .friction = 0.8f, .category = body.category, .mask = body.mask};
}

JoyStatus joy_terrain_collider_check(const JoyTerrainColliderOptions *options, JoyError *error) {
    JoyBodyOptions body = joy_body_defaults();
    body.friction = options->friction;
    body.restitution = options->restitution;
    for (int axis = 0; axis < 3; axis++) {
        if (!joy_check_terrain_number(error, "offset", options->offset[axis], -MAX_COORDINATE,
                                      MAX_COORDINATE)) {
            return error->status;
        }
    }
    return joy_check_terrain_number(error, "radius", options->radius, 0.0, MAX_COORDINATE) &&
                   joy_check_body_options(error, &body)
               ? JOY_OK
               : error->status;
}

TerrainColliders *joy_find_terrain_colliders(const JoyWorld *world, uint32_t key) {
    for (uint32_t i = 0; i < world->attachments.count; i++) {
        TerrainColliders *colliders = terrain_colliders_at(world, i);
        if (colliders && colliders->settings.options.key == key) {
            return colliders;
        }
    }
    return NULL;
}

static JoyStatus check_settings(const JoyWorld *world, const TerrainColliders *colliders,
                                JoyError *error) {
    const JoyTerrainColliderOptions *options = &colliders->settings.options;
    const TerrainColliders *holder = joy_find_terrain_colliders(world, options->key);
    return holder && holder != colliders
               ? joy_fail(error, JOY_CONFLICT, "key", "%u belongs to another terrain", options->key)
               : joy_terrain_collider_check(options, error);
}

static JoyStatus prepare_attach(JoyWorld *world, JoyAttachment *attachment) {
    const TerrainColliders *colliders = (const TerrainColliders *)attachment;
    return colliders->tiles.count > 0
               ? joy_fail_damaged(&world->error, "a terrain has bodies before it is attached")
               : check_settings(world, colliders, &world->error);
}

// Bodies come with the commands that follow, one for each tile.
static void attach(JoyWorld *world, JoyAttachment *attachment) {
    (void)world;
    (void)attachment;
}

static void detach(JoyWorld *world, JoyAttachment *attachment) {
    TerrainColliders *colliders = (TerrainColliders *)attachment;
    for (uint32_t i = 0; i < colliders->tiles.count; i++) {
        joy_remove_if_live(world, colliders->tiles.items[i].body);
    }
    colliders->tiles.count = 0;
}

static JoyStatus finish_load(JoyWorld *world, JoyAttachment *attachment, JoyError *error) {
    const TerrainColliders *colliders = (const TerrainColliders *)attachment;
    const JoyTerrain *terrain = surface_of(colliders);
    JoyError cause;
    if (check_settings(world, colliders, &cause) != JOY_OK) {
        return joy_fail_damaged(error, "in a terrain's colliders, %s", cause.message);
    }
    const TileBody *tiles = colliders->tiles.items;
    for (uint32_t i = 0; i < colliders->tiles.count; i++) {
        if (i == JOY_MAX_TERRAIN_COLLIDERS || (i > 0 && tiles[i - 1].code >= tiles[i].code) ||
            !has_tile(terrain, collided_tile(colliders, tiles[i].code)) ||
            tiles[i].revision > terrain->revision || !has_been_made(world, tiles[i].body)) {
            return joy_fail_damaged(error, "collider %u of a terrain is not valid", i);
        }
    }
    return JOY_OK;
}

static void shift_origin(JoyAttachment *attachment, JoyVec3 origin) {
    double *shift = ((TerrainColliders *)attachment)->settings.shift;
    shift[0] += origin.x;
    shift[1] += origin.y;
    shift[2] += origin.z;
}

// These layouts are the save format: see docs/save-format.md before changing one.

#define OPTION(member, type) FIELD(ColliderSettings, options.member, type, #member)

static const JoyLayout SETTINGS_LAYOUT =
    LAYOUT(ColliderSettings, OPTION(offset, FIELD_F64), OPTION(radius, FIELD_F64),
           OPTION(friction, FIELD_F32), OPTION(restitution, FIELD_F32), OPTION(category, FIELD_U32),
           OPTION(mask, FIELD_U32), OPTION(key, FIELD_U32),
           FIELD(ColliderSettings, shift, FIELD_F64, "shift"));

static const JoyLayout TILE_LAYOUT = LAYOUT(TileBody, FIELD(TileBody, code, FIELD_U32, "tile"),
                                            FIELD(TileBody, revision, FIELD_U32, "revision"),
                                            FIELD(TileBody, body, FIELD_U32, "body"));

static const JoyStateEntry ENTRIES[] = {
    {KIND_STATE, STATE_RECORD(TerrainColliders, settings), "OPTS", &SETTINGS_LAYOUT},
    {KIND_STATE, STATE_ARRAY(TerrainColliders, tiles), "BODY", &TILE_LAYOUT},
};

const AttachmentKind JOY_TERRAIN_COLLIDERS_KIND = {{ATTACHMENT_TABLE(ENTRIES, JOY_TERRAIN_KIND),
                                                    {"TCOL", "terrain's colliders"},
                                                    sizeof(TerrainColliders),
                                                    &JOY_TERRAIN_KIND,
                                                    &JOY_TERRAIN_COLLIDER_CALLS},
                                                   .prepare_attach = prepare_attach,
                                                   .attach = attach,
                                                   .detach = detach,
                                                   .finish_load = finish_load,
                                                   .shift_origin = shift_origin};

TerrainColliders *joy_attach_terrain(JoyWorld *world, JoyTerrain *terrain,
                                     const ColliderSettings *settings) {
    TerrainColliders *colliders =
        joy_attachment_allocate(&JOY_TERRAIN_COLLIDERS_KIND.stored, &terrain->stateful);
    if (!colliders) {
        joy_fail_out_of_memory(&world->error);
        return NULL;
    }
    // Field by field, so that the padding of a caller's options stays out of the hash.
    for (uint32_t i = 0; i < SETTINGS_LAYOUT.field_count; i++) {
        const JoyField *field = &SETTINGS_LAYOUT.fields[i];
        memcpy((uint8_t *)&colliders->settings + field->offset,
               (const uint8_t *)settings + field->offset, field->size);
    }
    JoyStatus status = joy_attach(world, &colliders->attachment);
    joy_attachment_release(&colliders->attachment);
    return status == JOY_OK ? colliders : NULL;
}

bool joy_same_collider_options(const JoyTerrainColliderOptions *a,
                               const JoyTerrainColliderOptions *b) {
    return !joy_layout_compare(&SETTINGS_LAYOUT, &(ColliderSettings){*a}, &(ColliderSettings){*b});
}

JoyStatus joy_world_clear_terrain(JoyWorld *world, uint32_t key, uint32_t *removed) {
    const TerrainColliders *colliders = joy_find_terrain_colliders(world, key);
    uint32_t count = joy_world_terrain_collider_count(world, key);
    JoyStatus status = colliders ? joy_detach(world, &colliders->attachment) : JOY_OK;
    if (status == JOY_OK && removed) {
        *removed = count;
    }
    return status;
}

JoyTerrain *joy_world_find_terrain(const JoyWorld *world, uint32_t key) {
    const TerrainColliders *colliders = joy_find_terrain_colliders(world, key);
    return colliders ? surface_of(colliders) : NULL;
}

uint32_t joy_world_terrain_collider_count(const JoyWorld *world, uint32_t key) {
    const TerrainColliders *colliders = joy_find_terrain_colliders(world, key);
    uint32_t count = 0;
    for (uint32_t i = 0; colliders && i < colliders->tiles.count; i++) {
        count += body_at(world, colliders->tiles.items[i].body) != NULL;
    }
    return count;
}

JoyBody joy_world_terrain_body(const JoyWorld *world, uint32_t key, const JoyTileKey *tile) {
    const TerrainColliders *colliders = joy_find_terrain_colliders(world, key);
    if (!colliders || tile->level != surface_of(colliders)->settings.collision_level ||
        !has_tile(surface_of(colliders), *tile)) {
        return (JoyBody){0};
    }
    const TileBody *found = joy_find_tile_body(colliders, tile_code(tile->x, tile->z));
    return found && body_at(world, found->body) ? handle_of(world, found->body.slot) : (JoyBody){0};
}

bool joy_world_terrain_offset(const JoyWorld *world, uint32_t key, double *offset) {
    const TerrainColliders *colliders = joy_find_terrain_colliders(world, key);
    for (int axis = 0; colliders && axis < 3; axis++) {
        offset[axis] = offset_along(&colliders->settings, axis);
    }
    return colliders != NULL;
}

bool joy_world_terrain_at(const JoyWorld *world, uint32_t index,
                          JoyTerrainColliderOptions *options) {
    for (uint32_t i = 0; i < world->attachments.count; i++) {
        const TerrainColliders *colliders = terrain_colliders_at(world, i);
        if (colliders && index-- == 0) {
            *options = colliders->settings.options;
            return true;
        }
    }
    return false;
}
