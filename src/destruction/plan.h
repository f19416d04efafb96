// What never changes in a structure: its definitions, and the tree and links that follow from them.
#ifndef JOY_DESTRUCTION_PLAN_H
#define JOY_DESTRUCTION_PLAN_H

#include "core/asset_registry.h"
#include "core/json/name_index.h"
#include "destruction/chunk_tree.h"
#include "joysim/structure.h"

typedef struct ChunkTraits {
    double hit_points;
    uint32_t id, material; // in the plan's text
    uint32_t first_link, link_count;
} ChunkTraits;

typedef struct ChunkLink {
    double cost; // the same either way
    uint32_t other;
    bool gives, takes; // support, to and from the other
} ChunkLink;

typedef struct ChunkPlan {
    JoyAsset asset;
    uint32_t count;
    ChunkBox *boxes;
    ChunkTraits *traits;
    JoyBuffer text;
    JoyNameIndex ids;
    ChunkTree tree;
    bool has_support;
    JoyChunkSupportOptions support;
    JOY_ARRAY(ChunkLink) links;
} ChunkPlan;

static inline const char *plan_text(const ChunkPlan *plan, uint32_t at) {
    return (const char *)plan->text.bytes.items + at;
}

// A wholly buried chunk is no anchor.
static inline bool is_anchor(const ChunkPlan *plan, uint32_t chunk) {
    const ChunkBox *box = &plan->boxes[chunk];
    const JoyChunkSupportOptions *support = &plan->support;
    return box->center[1] - box->size[1] / 2 <=
               support->ground_height + support->contact_tolerance &&
           box->center[1] + box->size[1] / 2 > support->ground_height;
}

// plan.c. The asset has one reference.
JoyStatus joy_make_chunk_plan(const JoyChunkDefinition *chunks, uint32_t count,
                              const JoyChunkSupportOptions *support, JoyAsset **plan,
                              JoyError *error);
JoyAssetReader joy_read_chunk_plan;

// links.c
JoyStatus joy_link_chunks(ChunkPlan *plan, JoyError *error);

#endif
