// A chunk structure as part of a world. Each standing chunk is a fixed box, which leaves in the
// commit that removes the chunk, and chunks that lose their support fall as debris. The structure's
// own calls go on working, in its own space, and the world's hash, checkpoints, saves and
// recordings take it in. Chunks are named by their place among the definitions.
//
// With a structure that is not attached to this world, a change gives JOY_UNKNOWN_HANDLE, and a
// query gives false or 0 and leaves its output alone.
#ifndef JOYSIM_DESTRUCTIBLE_H
#define JOYSIM_DESTRUCTIBLE_H

#include "joysim/body.h"
#include "joysim/structure.h"

enum { JOY_MAX_DEBRIS = 65536 };

typedef struct JoyAttachStructureOptions {
    // The structure is turned about its own origin, which is then put at `offset`. Set `rotation`
    // or `quaternion`, as for a body.
    JoyVec3 offset;
    JoyVec3 rotation;
    JoyQuat quaternion;

    // As a body's, for standing chunks and debris alike.
    float friction, restitution;
    uint32_t category, mask, group;
    bool contacts; // standing chunks always report theirs if `impact_damage` is above 0

    float density;         // of debris, kg/m^3; default 1000
    uint32_t max_debris;   // the oldest pieces make way for new ones; default 256
    float debris_lifetime; // s; default 10, and infinity keeps it
    // What a hit gives the debris of its commit, in N s for each m^2 that faces it. Beyond the
    // hit's radius it falls with the square of the distance. Default 3000.
    float blast_impulse;

    // A body that strikes a chunk takes `impact_damage` hit points from it for each N s above the
    // threshold. The step commits that damage, and leaves what is queued in the queue.
    float impact_threshold; // N s; default 0
    float impact_damage;    // default 0

    double key; // your own id, apart from those of bodies; default JOY_NO_KEY
} JoyAttachStructureOptions;

// A body that stands for a chunk.
typedef struct JoyChunkBody {
    JoyBody body;
    JoyStructure *structure;
    uint32_t chunk;
    bool is_debris;
} JoyChunkBody;

// A chunk that left in a step, because of an impact.
typedef struct JoyChunkBreak {
    double tick; // steps done before that one
    uint32_t chunk;
    bool is_detached; // it lost its support, and not its hit points
} JoyChunkBreak;

JoyAttachStructureOptions joy_attach_structure_defaults(void);

// The world takes a reference of its own. JOY_CONFLICT if the structure is part of a world already,
// or if the key is taken.
JoyStatus joy_world_attach_structure(JoyWorld *world, JoyStructure *structure,
                                     const JoyAttachStructureOptions *options);

// Removes its bodies, debris too. The structure stays as it is.
JoyStatus joy_world_detach_structure(JoyWorld *world, JoyStructure *structure);

// These two lend the world's reference. The first writes up to `capacity` structures in the order
// of their attaching, and returns how many there are. The second may give NULL.
uint32_t joy_world_structures(const JoyWorld *world, JoyStructure **structures, uint32_t capacity);
JoyStructure *joy_world_find_structure(const JoyWorld *world, double key);

// The options that would attach it where it is now. Its orientation is in `quaternion`.
bool joy_world_structure_options(const JoyWorld *world, const JoyStructure *structure,
                                 JoyAttachStructureOptions *options);

// Writes the x, y and z that a point of the world has in the structure's space, where hits are.
bool joy_world_point_in_structure(const JoyWorld *world, const JoyStructure *structure,
                                  JoyVec3 point, double *local);

// False for a body that is neither a standing chunk nor debris.
bool joy_world_chunk_of_body(const JoyWorld *world, JoyBody body, JoyChunkBody *found);

// The chunk's fixed box or its debris; no body if it has neither.
JoyBody joy_world_body_of_chunk(const JoyWorld *world, const JoyStructure *structure,
                                uint32_t chunk);

// Writes up to `capacity` pieces, oldest first, and returns how many there are.
uint32_t joy_world_debris_of(const JoyWorld *world, const JoyStructure *structure,
                             JoyChunkBody *pieces, uint32_t capacity);

// The same for what broke in the steps whose events are on show.
uint32_t joy_world_breaks_of(const JoyWorld *world, const JoyStructure *structure,
                             JoyChunkBreak *breaks, uint32_t capacity);

#endif
