// The attachment that gives a terrain surface bodies in a world.
#ifndef JOY_PHYSICS_TERRAIN_COLLIDERS_H
#define JOY_PHYSICS_TERRAIN_COLLIDERS_H

#include "joysim/terrain_colliders.h"
#include "physics/attachments.h"
#include "terrain/surface.h"

typedef struct ColliderSettings {
    JoyTerrainColliderOptions options;
    double shift[3]; // the sum of the origin shifts since the first sync
} ColliderSettings;

typedef struct TileBody {
    uint32_t code;
    uint32_t revision;
    SlotReference body; // the user may have removed it since
} TileBody;

typedef struct TerrainColliders {
    JoyAttachment attachment;
    ColliderSettings settings;
    JOY_ARRAY(TileBody) tiles; // in order of code
    uint32_t holder;           // not state: see host/wasm/terrain.h
} TerrainColliders;

// The values of JOY_BUILD_TILE and JOY_DROP_TILE.
typedef struct TileCommand {
    uint32_t attachment;
    uint32_t code;
} TileCommand;

extern const AttachmentKind JOY_TERRAIN_COLLIDERS_KIND;
extern const JoyTerrainCalls JOY_TERRAIN_COLLIDER_CALLS;
extern const CommandType JOY_BUILD_TILE, JOY_DROP_TILE, JOY_ADD_CRATER, JOY_LOAD_TILE,
    JOY_UNLOAD_TILE;

// NULL if there is none.
TerrainColliders *joy_find_terrain_colliders(const JoyWorld *world, uint32_t key);
TileBody *joy_find_tile_body(const TerrainColliders *colliders, uint32_t code);

// After a tile's body is replaced: the dynamic bodies and characters that were above its old ground
// and are under its new one go up by the difference.
void joy_lift_buried_bodies(JoyWorld *world, const TerrainColliders *colliders,
                            const TileBody *tile, uint32_t old_revision);

// Attaches the surface, with no bodies yet. NULL after a failure.
TerrainColliders *joy_attach_terrain(JoyWorld *world, JoyTerrain *terrain,
                                     const ColliderSettings *settings);

bool joy_same_collider_options(const JoyTerrainColliderOptions *a,
                               const JoyTerrainColliderOptions *b);

// NULL if the attachment at that place is of another kind.
static inline TerrainColliders *terrain_colliders_at(const JoyWorld *world, uint32_t place) {
    JoyAttachment *attachment = world->attachments.items[place];
    return attachment->kind == &JOY_TERRAIN_COLLIDERS_KIND.stored ? (TerrainColliders *)attachment
                                                                  : NULL;
}

static inline JoyTerrain *surface_of(const TerrainColliders *colliders) {
    return (JoyTerrain *)colliders->attachment.subject;
}

static inline JoyTileKey collided_tile(const TerrainColliders *colliders, uint32_t code) {
    return key_of_code(surface_of(colliders)->settings.collision_level, code);
}

// Where the surface's space lies in the world now.
static inline double offset_along(const ColliderSettings *settings, int axis) {
    return settings->options.offset[axis] - settings->shift[axis];
}

#endif
