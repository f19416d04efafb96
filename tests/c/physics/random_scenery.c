// Random calls on named shapes and terrain.
#include "random_calls.h"

static float coordinate(Caller *caller) { return (float)caller_pick(caller, 9) - 4.0f; }

static JoyStatus apply_batch(Caller *caller, JoyWorld *world) {
    static const char *const IDS[] = {"north", "east", "south"};
    JoyAddedShape shape = {IDS[caller_pick(caller, 3)], .half_extents = {0.5f, 0.25f, 0.5f}};
    shape.center.x = coordinate(caller);
    JoyMutationBatch batch = {joy_world_tick_count(world), IDS, .added_shapes = &shape};
    batch.removed_count = caller_pick(caller, 4);
    batch.added_count = caller_pick(caller, 2);
    return joy_world_apply_mutations(world, &batch);
}

static JoyStatus sync_terrain(Caller *caller, JoyWorld *world, JoyTerrain *terrain) {
    JoyTerrainColliderOptions options = joy_terrain_collider_defaults();
    options.radius = 1.0;
    double anchor[3] = {coordinate(caller)};
    return joy_world_sync_terrain(world, terrain, &options, anchor, 1, NULL);
}

static JoyStatus add_terrain(Caller *caller, JoyWorld *world) {
    static const float HEIGHTS[25] = {[7] = 0.25f, [12] = 0.5f};
    JoyTerrainOptions options = joy_terrain_defaults();
    options.origin[0] = options.origin[1] = -2.0;
    options.tile_cells = options.levels = 2;
    options.streamed = caller_pick(caller, 2);
    JoyTerrain *terrain = NULL;
    JoyError error;
    JoyStatus status = joy_terrain_create(&options, HEIGHTS, 25, &terrain, &error);
    status = status == JOY_OK ? sync_terrain(caller, world, terrain) : status;
    joy_terrain_release(terrain);
    return status;
}

JoyStatus caller_change_scenery(Caller *caller, JoyWorld *world) {
    JoyTerrain *terrain = joy_world_find_terrain(world, 0);
    uint32_t choice = caller_pick(caller, 10);
    if (choice < 3) {
        return apply_batch(caller, world);
    }
    if (!terrain) {
        return add_terrain(caller, world);
    }
    JoyTileKey tile = {0, caller_pick(caller, 2), 1};
    switch (choice) {
    case 3:
        return joy_world_clear_terrain(world, 0, NULL);
    case 4:
        return joy_terrain_add_crater(terrain, &(JoyCrater){{coordinate(caller)}, 1.5, 0.3, 0.2});
    case 5:
    case 6:
        return joy_terrain_load_tile(terrain, &tile);
    case 7:
        return joy_terrain_unload_tile(terrain, &tile);
    default:
        return sync_terrain(caller, world, terrain);
    }
}
