// A structure of axis-aligned chunks with hit points, which knows nothing of any solver. Y is up.
// All of it is in f64. Chunks are named by their place among the definitions, and every list is in
// that order. joysim/destructible.h makes a structure solid in a world.
#ifndef JOYSIM_STRUCTURE_H
#define JOYSIM_STRUCTURE_H

#include "joysim/checkpoint.h"

enum {
    JOY_MAX_CHUNKS = 1048576,
    JOY_MAX_QUEUED_HITS = 1048576,
    JOY_MAX_CHUNK_TEXT_BYTES = 268435456, // of all ids and materials, with their final zeros
    JOY_CHUNK_VERTICES = 24,
    JOY_CHUNK_INDICES = 36,
};

typedef struct JoyStructure JoyStructure;

typedef struct JoyChunkDefinition {
    const char *id;       // UTF-8, not empty, and unique in the structure
    const char *material; // UTF-8, not empty
    double center[3];
    double size[3]; // full dimensions
    double hit_points;
} JoyChunkDefinition;

typedef struct JoyChunkSupportOptions {
    double ground_height;               // a chunk that reaches from here upward is an anchor
    double maximum_cantilever_distance; // the most sideways travel on the way to an anchor
    double contact_tolerance;           // faces this near each other touch; usually 0.0001
} JoyChunkSupportOptions;

typedef struct JoyRadialDamage {
    double center[3];
    double radius;
    double damage; // the same for every chunk within the radius
} JoyRadialDamage;

// Its list lasts until the structure next changes.
typedef struct JoyChunkChangeSet {
    double revision;
    const uint32_t *removed; // those that ran out of hit points, then those that lost their support
    uint32_t removed_count;
    uint32_t detached_count; // the last this many
    uint32_t active_count;
} JoyChunkChangeSet;

typedef struct JoyChunkState {
    double remaining_hit_points;
    double lateral_distance; // 0 unless it is supported
    bool active, anchored, supported;
} JoyChunkState;

typedef struct JoyChunkHit {
    double distance; // in lengths of the ray's direction
    double point[3];
    uint32_t chunk;
    bool is_hit;
} JoyChunkHit;

// The active chunks in order, counter-clockwise from outside. The arrays keep their addresses.
typedef struct JoyChunkMesh {
    const float *positions, *normals; // 3 floats a vertex
    const float *colors;              // 4 floats a vertex: linear RGBA
    const uint32_t *indices;
    uint32_t chunk_count;
    // The chunks' places in the mesh whose positions or colours differ from those of the version
    // before. Normals and indices depend on the place alone.
    uint32_t first_changed, changed_count;
    uint32_t version; // rises by one at each call that finds other chunks active than the last
} JoyChunkMesh;

// Copies the definitions. Without `support`, which may be NULL, nothing ever falls.
JoyStatus joy_structure_create(const JoyChunkDefinition *chunks, uint32_t count,
                               const JoyChunkSupportOptions *support, JoyStructure **structure,
                               JoyError *error);

// A new structure has one reference, and the last release frees it. NULL is accepted.
void joy_structure_retain(JoyStructure *structure);
void joy_structure_release(JoyStructure *structure);

// Why the last failed call on this structure failed.
const JoyError *joy_structure_error(const JoyStructure *structure);

// Nothing happens until the next commit.
JoyStatus joy_structure_queue_damage(JoyStructure *structure, const JoyRadialDamage *hit);

// Deals the queued damage, and removes the chunks that it destroys and those that are left with no
// support. `changes` may be NULL, here and below.
JoyStatus joy_structure_commit(JoyStructure *structure, JoyChunkChangeSet *changes);

// Empties the queue and mends every chunk.
JoyStatus joy_structure_reset(JoyStructure *structure, JoyChunkChangeSet *changes);

// Rises with each reset, and with each commit that removes a chunk.
double joy_structure_revision(const JoyStructure *structure);
uint32_t joy_structure_chunk_count(const JoyStructure *structure);
uint32_t joy_structure_active_chunk_count(const JoyStructure *structure);

// Each is false, and leaves its output alone, if there is no such thing. Strings are lent.
bool joy_structure_support(const JoyStructure *structure, JoyChunkSupportOptions *support);
bool joy_structure_find_chunk(const JoyStructure *structure, const char *id, uint32_t *chunk);
bool joy_structure_definition(const JoyStructure *structure, uint32_t chunk,
                              JoyChunkDefinition *definition);
bool joy_structure_chunk_state(const JoyStructure *structure, uint32_t chunk, JoyChunkState *state);

// The nearest active chunk, and the earliest on a tie. Vectors are three doubles each. The
// direction is not normalised, and a ray that starts inside a chunk hits it at 0.
JoyStatus joy_structure_raycast(JoyStructure *structure, const double *origin,
                                const double *direction, double maximum_distance, JoyChunkHit *hit);

// Whether a box there would be clear of all active chunks. It may touch them.
JoyStatus joy_structure_can_occupy(JoyStructure *structure, const double *center,
                                   const double *half_extents, bool *is_clear);

// Brings the mesh up to date. The first call takes 1,109 bytes for each chunk.
JoyStatus joy_structure_mesh(JoyStructure *structure, JoyChunkMesh *mesh);

// As in state.h. A structure that is part of a world is restored with that world: JOY_CONFLICT.
JoyStatus joy_structure_hash(JoyStructure *structure, const JoyCheckpoint *at, uint64_t *hash);
JoyStatus joy_structure_checkpoint(JoyStructure *structure, JoyCheckpoint **checkpoint);
JoyStatus joy_structure_restore(JoyStructure *structure, const JoyCheckpoint *checkpoint);
JoyStatus joy_structure_save(JoyStructure *structure, const JoyCheckpoint *at, JoyBytes *saved);
JoyStatus joy_structure_load(const uint8_t *saved, size_t size, JoyStructure **structure,
                             JoyError *error);

// A hollow building: four walls, and perhaps floors, centred on the Y axis and standing on y = 0.
typedef struct JoyBuildingOptions {
    double size[3];       // outside; default 8, 6, 8
    double chunk_size[3]; // the most that a chunk measures along each axis; default 1 each
    double thickness;     // of walls and floors; default 0.5
    double hit_points;    // default 100
    double position[3];   // of the middle of its base
    uint32_t floors;      // evenly spaced, with the last as the roof; default 0
    const char *name;     // ids are "NAME:PART:COLUMN:ROW"; default "building"
    const char *material; // of walls; default "masonry". Floors are "interior"
} JoyBuildingOptions;

// Definitions and their strings, in one block.
typedef struct JoyChunkList {
    JoyChunkDefinition *chunks;
    uint32_t count;
} JoyChunkList;

JoyBuildingOptions joy_building_defaults(void);
JoyStatus joy_create_building_chunks(const JoyBuildingOptions *options, JoyChunkList *list,
                                     JoyError *error);

// One wall along X, one chunk thick. Its ids are "NAME:COLUMN:ROW". The defaults have a size of 8,
// 3, 0.5 and the name "wall", and `thickness` and `floors` are not used.
JoyBuildingOptions joy_wall_defaults(void);
JoyStatus joy_create_wall_chunks(const JoyBuildingOptions *options, JoyChunkList *list,
                                 JoyError *error);

// Frees the list and empties the struct. Safe to repeat.
void joy_chunk_list_free(JoyChunkList *list);

#endif
