#include "host/wasm/terrain.h"

#include "physics/terrain/colliders.h"

uint32_t joy_wasm_terrain_key(const JoyWorld *world, uint32_t holder, const JoyTerrain *terrain) {
    uint32_t key = 0;
    for (uint32_t i = 0; i < world->attachments.count; i++) {
        const TerrainColliders *colliders = terrain_colliders_at(world, i);
        if (!colliders || colliders->settings.options.key < JOY_FIRST_PICKED_TERRAIN_KEY) {
            continue;
        }
        if (holder != 0 && colliders->holder == holder) {
            return colliders->settings.options.key;
        }
        key = surface_of(colliders) == terrain ? colliders->settings.options.key : key;
    }
    if (key == 0) {
        key = JOY_FIRST_PICKED_TERRAIN_KEY;
        while (joy_find_terrain_colliders(world, key)) {
            key++;
        }
    }
    return key;
}

uint32_t joy_wasm_hold_terrain(JoyWorld *world, uint32_t key, uint32_t holder) {
    TerrainColliders *colliders = joy_find_terrain_colliders(world, key);
    if (colliders && colliders->holder == 0) {
        colliders->holder = holder;
    }
    return colliders ? colliders->holder : holder;
}
