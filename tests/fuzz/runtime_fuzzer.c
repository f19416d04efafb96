// Any bytes are refused with a reason, or load as a runtime, a terrain surface or an environment
// that can be used, and whose own save then loads with the same hash.
#include <math.h>

#include "fuzzer.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    return mutate_stored(data, size, most, seed);
}

static JoyStatus do_nothing(const JoyHookCall *call) {
    (void)call;
    return JOY_OK;
}

static JoyStatus make_keeper(const JoyHookCall *call, JoyInstance *instance) {
    (void)call;
    instance->save = instance->restore = do_nothing;
    return JOY_OK;
}

// The types that the stored runtime of fixtures/formats names.
static JoyStatus set_up(JoyRuntime *runtime, void *context, JoyError *error) {
    (void)error;
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    require(!joy_entity_world_register_type(world, "drone", make_keeper, context) &&
                !joy_entity_world_register_component(world, "fuel", make_keeper, context),
            "a type is refused");
    return JOY_OK;
}

static JoyRuntime *load_runtime(JoyBytes saved, JoyError *error) {
    JoyRuntimeOptions options = joy_runtime_defaults();
    options.set_up = set_up;
    options.accept_unknown_entity_types = true;
    JoyRuntime *runtime = NULL;
    JoyStatus status = joy_runtime_load(saved.data, saved.size, &options, &runtime, error);
    if (status != JOY_CONFLICT) { // it names a component that has no factory here
        require_reason(status, error);
    }
    return runtime;
}

static uint64_t runtime_hash(JoyRuntime *runtime) {
    uint64_t hash = 0;
    require(joy_runtime_hash(runtime, NULL, &hash) == JOY_OK, "it has no hash");
    return hash;
}

// A tick may fail, as when a queued entity cannot spawn.
static void check_runtime(JoyBytes bytes) {
    JoyError error = {0};
    JoyRuntime *runtime = load_runtime(bytes, &error);
    if (!runtime) {
        return;
    }
    JoyCheckpoint *checkpoint = NULL;
    JoyBytes saved = {0};
    require(joy_runtime_checkpoint(runtime, &checkpoint) == JOY_OK, "it has no checkpoint");
    joy_runtime_tick(runtime, 2);
    require(joy_runtime_save(runtime, NULL, &saved) == JOY_OK, "it does not save");
    require(joy_runtime_restore(runtime, checkpoint) == JOY_OK, "it does not roll back");
    joy_runtime_tick(runtime, 2);
    JoyRuntime *copy = load_runtime(saved, &error);
    require(copy, error.message);
    require(runtime_hash(copy) == runtime_hash(runtime), "it ends otherwise after a rollback");
    joy_runtime_destroy(copy);
    joy_bytes_free(&saved);
    joy_checkpoint_destroy(checkpoint);
    joy_runtime_destroy(runtime);
}

static void look_at_terrain(JoyTerrain *terrain) {
    JoyTerrainOptions options = joy_terrain_options(terrain);
    double viewer[3] = {options.origin[0] + options.spacing[0], 0, options.origin[1]};
    double height = 0;
    joy_terrain_height_at(terrain, viewer[0], viewer[2], &height);
    require(isfinite(height), "a height is not finite");
    const JoySelectedTile *tiles = NULL;
    uint32_t count = 0;
    JoyTileMesh mesh;
    require(joy_terrain_select_tiles(terrain, viewer, 1, false, &tiles, &count) == JOY_OK &&
                count > 0,
            "no tile is selected");
    JoySelectedTile finest = tiles[count - 1];
    require(joy_terrain_tile_mesh(terrain, &finest.key, finest.seams, &mesh) == JOY_OK,
            "a selected tile has no mesh");
}

static void check_terrain(JoyBytes bytes) {
    JoyTerrain *terrains[2] = {NULL, NULL};
    JoyError error = {0};
    require_reason(joy_terrain_load(bytes.data, bytes.size, &terrains[0], &error), &error);
    if (!terrains[0]) {
        return;
    }
    look_at_terrain(terrains[0]);
    JoyBytes saved = {0};
    uint64_t hashes[2];
    bool failed = joy_terrain_save(terrains[0], NULL, &saved) ||
                  joy_terrain_load(saved.data, saved.size, &terrains[1], &error) ||
                  joy_terrain_hash(terrains[0], NULL, &hashes[0]) ||
                  joy_terrain_hash(terrains[1], NULL, &hashes[1]);
    require(!failed && hashes[0] == hashes[1], "the terrain does not come back the same");
    joy_bytes_free(&saved);
    joy_terrain_release(terrains[0]);
    joy_terrain_release(terrains[1]);
}

static void check_environment(JoyBytes bytes) {
    JoyEnvironment *environment = NULL;
    JoyError error = {0};
    require_reason(joy_environment_load(bytes.data, bytes.size, &environment, &error), &error);
    if (environment) {
        joy_environment_step(environment, 1);
        joy_environment_sample(environment);
        double time = joy_environment_time_of_day(environment);
        require(time >= 0 && time < 1, "the time of day is out of range");
    }
    joy_environment_destroy(environment);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    JoyBytes saved = sealed_copy(data, size);
    check_runtime(saved);
    check_terrain(saved);
    check_environment(saved);
    joy_bytes_free(&saved);
    require(joy_heap_bytes() == 0, "memory is left behind");
    return 0;
}
