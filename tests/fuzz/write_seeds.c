// Writes the fuzzers' first inputs into a folder for each under FOLDER.
#include "fuzzer.h"
#include "geometry/asset.h"
#include "particles/sampler.h"
#include "physics/random_calls.h"

enum { RANDOM_WORLDS = 6 };

static void write_file(const char *folder, const char *kind, unsigned number, const uint8_t *data,
                       size_t size) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/%u", folder, kind, number);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, path);
}

// Also as of the next simulation version, where caches are dropped and hashes are not compared.
static void write_seed(const char *folder, const char *kind, unsigned number, JoyBytes bytes) {
    for (unsigned later = 0; later < 2; later++) {
        store_word(bytes.data + AT_SIMULATION, JOY_SIMULATION_VERSION + later);
        write_file(folder, kind, 2 * number + later, bytes.data, bytes.size);
    }
    joy_bytes_free(&bytes);
}

static void write_shapes(const char *folder) {
    static const JoyVec3 POINTS[6] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}};
    static const uint32_t INDICES[9] = {0, 1, 2, 0, 1, 3, 1, 2, 3};
    static const float HEIGHTS[12] = {0, 1, 0, 0.5f, 0, 0, 2, 0, 0, 0, -1};
    JoyHeightGrid grid = {1.0f, 0.5f, 6, 2, HEIGHTS, 12};
    JoyShape *shapes[8];
    JoyError error;
    require(joy_shape_create_hull(POINTS, 4, &shapes[0], &error) == JOY_OK &&
                joy_shape_create_mesh(POINTS, 4, INDICES, 9, &shapes[1], &error) == JOY_OK &&
                joy_shape_create_mesh(POINTS, 6, NULL, 0, &shapes[2], &error) == JOY_OK &&
                joy_shape_create_heightfield(&grid, &shapes[3], &error) == JOY_OK,
            error.message);
    JoyPartOptions parts[3] = {joy_part_defaults(), joy_part_defaults(), joy_part_defaults()};
    parts[1].shape = JOY_SHAPE_CAPSULE;
    parts[2].shape = JOY_SHAPE_SHARED;
    parts[2].shared = shapes[0];
    require(joy_shape_create_compound(parts, 3, &shapes[4], &error) == JOY_OK, error.message);
    JoySdfPrimitive box = joy_sdf_primitive_defaults();
    JoySdfPrimitive torus = box;
    torus.shape = JOY_SDF_TORUS;
    require(joy_shape_create_sdf(&box, &shapes[5], &error) == JOY_OK &&
                joy_shape_create_sdf(&torus, &shapes[6], &error) == JOY_OK &&
                joy_shape_bake_sdf(&(JoySdfMesh){POINTS, 4, INDICES, 9}, JOY_MIN_SDF_RESOLUTION,
                                   &shapes[7], &error) == JOY_OK,
            error.message);
    static const uint8_t TETRAHEDRON[12] = {0, 12, 3, 0, 3, 48, 0, 48, 12, 3, 12, 48};
    write_file(folder, "shape", 8, TETRAHEDRON, sizeof TETRAHEDRON);
    for (unsigned i = 0; i < 8; i++) {
        JoyBuffer buffer = {0};
        shapes[i]->asset.write(&shapes[i]->asset, &buffer);
        write_file(folder, "shape", i, buffer.bytes.items, buffer.bytes.count);
        write_file(folder, "hull", i, buffer.bytes.items, buffer.bytes.count);
        joy_buffer_free(&buffer);
        joy_shape_release(shapes[i]);
    }
}

// A wall that ends with debris, breaks and a queued hit: alone, in its world, and as it happened.
static void write_ruin(const char *folder, unsigned number) {
    JoyWorldOptions world_options = joy_world_defaults();
    JoyAttachStructureOptions options = joy_attach_structure_defaults();
    options.impact_damage = 1;
    JoyBodyOptions shot = joy_body_defaults();
    shot.mass = 10;
    shot.position = (JoyVec3){2.0f, 0.5f, -1.2f};
    shot.velocity.z = 30.0f;
    JoyRadialDamage hit = {{0, 0.5, 0}, 0.1, HIT_POINTS};
    JoyStructure *wall = make_wall(3, 3);
    JoyWorld *world = NULL;
    JoyError error;
    JoyBytes recording = {0};
    JoyBytes saved = {0};
    JoyBytes alone = {0};
    bool failed = joy_world_create(&world_options, &world, &error) ||
                  joy_world_start_recording(world, false) ||
                  joy_world_attach_structure(world, wall, &options) ||
                  joy_structure_reset(wall, NULL) || joy_structure_queue_damage(wall, &hit) ||
                  joy_structure_commit(wall, NULL) || joy_world_create_body(world, &shot, NULL) ||
                  joy_structure_queue_damage(wall, &hit) || joy_world_tick(world, 3) ||
                  joy_world_stop_recording(world, &recording) ||
                  joy_world_save(world, NULL, &saved) || joy_structure_save(wall, NULL, &alone);
    require(!failed && joy_world_breaks_of(world, wall, NULL, 0) > 0, "the wall does not break");
    write_seed(folder, "recording", number, recording);
    write_seed(folder, "save", number, saved);
    write_seed(folder, "structure", 0, alone);
    joy_world_destroy(world);
    joy_structure_release(wall);
}

// With cantilevers, and with no support.
static void write_buildings(const char *folder) {
    JoyBuildingOptions options = joy_building_defaults();
    options.chunk_size[0] = options.chunk_size[1] = options.chunk_size[2] = 3;
    options.floors = 1;
    JoyChunkSupportOptions support = {0, 3, 1e-4};
    JoyChunkList list;
    JoyError error;
    require(joy_create_building_chunks(&options, &list, &error) == JOY_OK, error.message);
    for (unsigned number = 1; number <= 2; number++) {
        JoyStructure *building = NULL;
        JoyBytes saved = {0};
        bool failed = joy_structure_create(list.chunks, list.count, number == 1 ? &support : NULL,
                                           &building, &error) ||
                      joy_structure_save(building, NULL, &saved);
        require(!failed, "a building does not save");
        write_seed(folder, "structure", number, saved);
        joy_structure_release(building);
    }
    joy_chunk_list_free(&list);
}

static void write_particles(const char *folder) {
    JoyBytes saved = {0};
    JoyBytes recording = {0};
    require(store_particle_sampler(&saved, &recording), "the particle sampler fails");
    write_seed(folder, "particles", 0, saved);
    write_seed(folder, "particles", 1, recording);
}

// In these texts ' stands for ", and | for the zero byte between a schema and its record.
static void write_schemas(const char *folder) {
    static const char *const TEXTS[] = {
        "{'type':'t','label':'T','description':'','category':'C','requires':['physics'],'fields':["
        "{'name':'k','kind':'choice','choices':['a','b'],'default':'a'},"
        "{'name':'v','kind':'vector3','minExclusive':0,'when':{'field':'k','equals':['a']}},"
        "{'name':'f','kind':'asset','assetKinds':['glb'],'required':true},"
        "{'name':'r','kind':'record','fields':[{'name':'c','kind':'color','max':1}]},"
        "{'name':'list','kind':'list','items':[{'name':'n','kind':'number','integer':true}]}],"
        "'presets':[{'id':'p','label':'P','data':{'k':'b'}}]}|"
        "{'k':'a','v':[1,0,2],'f':'a.glb','r':{'c':[0,2,0]},'list':[{'n':1.5}]}",
        "{'name':'v','kind':'text','when':{'field':'k','equals':['a']}}|{'k':'a'}",
        "{'components':{'physics':{'shape':'box','mass':-1},'vehicle':{'wheels':[{'radius':0}]}}}",
        "|{'version':1,'$schema':'s','values':{'n':2}}",
        "|[0.5,1,0,1]",
    };
    for (unsigned number = 0; number < sizeof TEXTS / sizeof *TEXTS; number++) {
        uint8_t text[1024];
        size_t size = strlen(TEXTS[number]);
        for (size_t i = 0; i < size; i++) {
            uint8_t letter = (uint8_t)TEXTS[number][i];
            text[i] = letter == '\'' ? '"' : letter == '|' ? 0 : letter;
        }
        write_file(folder, "schema", number, text, size);
    }
}

int main(int argument_count, char **arguments) {
    require(argument_count == 2, "usage: write-seeds FOLDER");
    for (unsigned number = 0; number < 2 + RANDOM_WORLDS; number++) {
        bool is_sampler = number < 2;
        Caller caller = {.seed = number, .is_extreme = number % 3 == 0};
        JoyWorld *world = is_sampler ? make_sampler_world() : caller_make_world(&caller);
        caller_play(&caller, world, is_sampler ? 0 : 10 * number);
        JoyBytes bytes;
        require(joy_world_start_recording(world, number % 2) == JOY_OK, "it does not record");
        require(!is_sampler || play_every_command(world), "a command is refused");
        caller_play(&caller, world, is_sampler ? 0 : 20);
        require(joy_world_stop_recording(world, &bytes) == JOY_OK, "it does not record");
        write_seed(arguments[1], "recording", number, bytes);
        require(joy_world_save(world, NULL, &bytes) == JOY_OK, "it does not save");
        write_seed(arguments[1], "save", number, bytes);
        joy_world_destroy(world);
    }
    write_ruin(arguments[1], 2 + RANDOM_WORLDS);
    write_buildings(arguments[1]);
    write_shapes(arguments[1]);
    write_particles(arguments[1]);
    write_schemas(arguments[1]);
    return 0;
}
