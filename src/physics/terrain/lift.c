// Ground that rises over a body would leave it to fall for ever, so the body rises with it.
#include "physics/body_store.h"
#include "physics/broad_phase.h"
#include "physics/motion.h"
#include "physics/terrain/colliders.h"

typedef struct Rebuild {
    const TerrainColliders *colliders;
    const Body *ground;
    JoyTileKey key;
    uint32_t old_revision;
} Rebuild;

// Contacts push out a body whose middle is still above the ground.
static void lift_if_buried(JoyWorld *world, const Rebuild *rebuild, const Body *body) {
    const ColliderSettings *settings = &rebuild->colliders->settings;
    const JoyTerrain *terrain = surface_of(rebuild->colliders);
    const Motion *motion = motion_of(world, body);
    JoyPose pose = motion->pose;
    JoyVec3 middle = vec3_add(pose.position, quat_rotate(pose.quaternion, motion->box_centre));
    double point[2] = {middle.x - offset_along(settings, 0), middle.z - offset_along(settings, 2)};
    double y = middle.y - offset_along(settings, 1);
    bool can_rise = motion_unlocked(motion, LOCKS_POSITION_X, (JoyVec3){0.0f, 1.0f, 0.0f}).y > 0.0f;
    double now;
    double before;
    if (joy_tile_distance_squared(terrain, rebuild->key, point) == 0.0 && is_enabled(body) &&
        can_rise && may_collide(world, body, rebuild->ground) &&
        joy_height_as_of(terrain, terrain->revision, point, &now) && y < now &&
        joy_height_as_of(terrain, rebuild->old_revision, point, &before) && y >= before) {
        pose.position.y = float_min((float)(pose.position.y + (now - before)), MAX_COORDINATE);
        joy_teleport_body(world, motion->slot, pose);
    }
}

void joy_lift_buried_bodies(JoyWorld *world, const TerrainColliders *colliders,
                            const TileBody *tile, uint32_t old_revision) {
    Rebuild rebuild = {colliders, &world->bodies.items[tile->body.slot],
                       collided_tile(colliders, tile->code), old_revision};
    // By motion, since waking changes the order of ranks.
    for (uint32_t i = 1; i < world->motions.count; i++) {
        const Motion *motion = &world->motions.items[i];
        if (motion->rank < world->counters.moving_count &&
            world->bodies.items[motion->slot].kind == BODY_DYNAMIC) {
            lift_if_buried(world, &rebuild, &world->bodies.items[motion->slot]);
        }
    }
    for (uint32_t i = 0; i < world->characters.records.count; i++) {
        uint32_t slot = world->characters.records.items[i].slot;
        lift_if_buried(world, &rebuild, &world->bodies.items[slot]);
    }
}
