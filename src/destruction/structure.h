// A structure from the inside.
#ifndef JOY_DESTRUCTION_STRUCTURE_H
#define JOY_DESTRUCTION_STRUCTURE_H

#include "core/attachment.h"
#include "destruction/plan.h"

typedef struct StructureLedger {
    uint64_t plan; // its content hash
    double revision;
    uint32_t active_count;
    uint32_t has_loose; // some active chunk has no support, as only a whole structure may
} StructureLedger;

typedef struct Chunk {
    double health;
    // The least sideways travel from an anchor, or infinity if that is too far or it is inactive.
    // It follows from which chunks are active, and so is not saved.
    double lateral;
    uint32_t is_active;
    uint32_t unused;
} Chunk;

// A binary heap of chunks by `lateral`, in which each knows its place.
typedef struct SupportQueue {
    JOY_ARRAY(uint32_t) heap;
    JOY_ARRAY(uint32_t) places; // by chunk, plus one; 0 if it is not waiting
} SupportQueue;

typedef struct MeshCache {
    JoyChunkMesh view;
    uint32_t *chunks;     // what each place in the mesh shows
    uint8_t *tints;       // likewise
    uint32_t first_stale; // no chunk before this one has changed since the view was made
} MeshCache;

struct JoyStructure {
    JoyStateful stateful;

    // State.
    JoyAssets assets; // the plan alone
    StructureLedger ledger;
    JOY_PAGED_ARRAY(Chunk) chunks;
    JOY_ARRAY(JoyRadialDamage) queue;

    const ChunkPlan *plan;
    MeshCache mesh;

    // Scratch, with room for every chunk.
    JOY_ARRAY(uint32_t) removed;
    JOY_ARRAY(uint32_t) shaken;
    SupportQueue waiting;
    uint32_t detached_count; // at the end of `removed`
};

// What the public mutators hand over to while the structure is attached.
typedef struct JoyStructureCalls {
    JoyStatus (*queue_damage)(JoyAttachment *attachment, const JoyRadialDamage *hit);
    JoyStatus (*commit)(JoyAttachment *attachment);
    JoyStatus (*reset)(JoyAttachment *attachment);
} JoyStructureCalls;

extern const JoyStatefulKind JOY_STRUCTURE_KIND;

static inline bool chunk_is_active(const JoyStructure *structure, uint32_t chunk) {
    return structure->chunks.items[chunk].is_active;
}

static inline Chunk *edit_chunk(JoyStructure *structure, uint32_t chunk) {
    return joy_paged_edit(&structure->chunks.untyped, chunk, sizeof(Chunk));
}

static inline void mark_mesh_stale(JoyStructure *structure, uint32_t chunk) {
    MeshCache *mesh = &structure->mesh;
    mesh->first_stale = chunk < mesh->first_stale ? chunk : mesh->first_stale;
}

// damage.c. Only the first can fail.
JoyStatus joy_prepare_damage(JoyStructure *structure, const JoyRadialDamage *hit, JoyError *error);
JoyChunkChangeSet joy_commit_hits(JoyStructure *structure, const JoyRadialDamage *hits,
                                  uint32_t count);
void joy_mend_structure(JoyStructure *structure);
bool joy_check_hit(const JoyRadialDamage *hit, JoyError *error);

// support.c

// Sets `lateral` for every chunk, and `has_loose`.
void joy_evaluate_support(JoyStructure *structure);

// Does as much after the chunks in `removed` have become inactive, with their `lateral` as it was.
// Appends to that list, in no order, the active ones that are left with no support.
void joy_update_support(JoyStructure *structure);

#endif
