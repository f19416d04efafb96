// Fixed heightfield bodies for the tiles of a surface that lie near some anchors. From the first
// sync until it is cleared, the surface is part of the world's hash, checkpoints, saves and
// recordings, and the world keeps it alive. A world tells its terrains apart by their keys.
#ifndef JOYSIM_TERRAIN_COLLIDERS_H
#define JOYSIM_TERRAIN_COLLIDERS_H

#include "joysim/body.h"
#include "joysim/terrain.h"

enum { JOY_MAX_TERRAIN_ANCHORS = 4096, JOY_MAX_TERRAIN_COLLIDERS = 1 << 14 };

typedef struct JoyTerrainColliderOptions {
    // Where the surface's space lies in the world at the first sync. It then follows origin shifts.
    double offset[3];
    double radius; // around each anchor, in XZ
    float friction, restitution;
    uint32_t category, mask;
    uint32_t key;
} JoyTerrainColliderOptions;

typedef struct JoyTerrainSyncReport {
    uint32_t colliders; // in all
    uint32_t built;     // new and rebuilt
    uint32_t removed;   // without the rebuilt
} JoyTerrainSyncReport;

JoyTerrainColliderOptions joy_terrain_collider_defaults(void);
JoyStatus joy_terrain_collider_check(const JoyTerrainColliderOptions *options, JoyError *error);

// Removes the bodies that no anchor needs, then builds those that are missing or out of date. If
// the key had another surface, all of that one's go first. Anchors are three numbers each, and are
// skipped unless finite. A failure keeps the work done so far, and the next sync goes on from
// there. JOY_CONFLICT if the key was first synced with other options, or the surface is in use
// elsewhere.
JoyStatus joy_world_sync_terrain(JoyWorld *world, JoyTerrain *terrain,
                                 const JoyTerrainColliderOptions *options, const double *anchors,
                                 uint32_t anchor_count, JoyTerrainSyncReport *report);

// Removes the key's bodies, if it has any, and lets go of its surface.
JoyStatus joy_world_clear_terrain(JoyWorld *world, uint32_t key, uint32_t *removed);

// NULL, 0 and no body for a key that is not in use. The surface is borrowed.
JoyTerrain *joy_world_find_terrain(const JoyWorld *world, uint32_t key);
uint32_t joy_world_terrain_collider_count(const JoyWorld *world, uint32_t key);
JoyBody joy_world_terrain_body(const JoyWorld *world, uint32_t key, const JoyTileKey *tile);

// Three numbers: where the surface's space lies now. False for a key that is not in use.
bool joy_world_terrain_offset(const JoyWorld *world, uint32_t key, double *offset);

// The options of the world's terrains, oldest first. False past the last.
bool joy_world_terrain_at(const JoyWorld *world, uint32_t index,
                          JoyTerrainColliderOptions *options);

#endif
