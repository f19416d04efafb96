// A balanced tree of boxes over chunks that never move. It only narrows a search: its bounds err
// outward by more than any rounding, and callers then apply the exact rule to each chunk.
#ifndef JOY_DESTRUCTION_CHUNK_TREE_H
#define JOY_DESTRUCTION_CHUNK_TREE_H

#include <math.h>

#include "joysim/base.h"

typedef struct ChunkBox {
    double center[3];
    double size[3];
} ChunkBox;

typedef struct ChunkBounds {
    double lower[3], upper[3];
} ChunkBounds;

// Node n has the children 2n and 2n + 1, and the root is 1. Nodes from `leaf_count` on are leaves.
typedef struct ChunkTree {
    ChunkBounds *nodes;
    uint32_t *order; // the chunks, leaf after leaf
    uint32_t chunk_count;
    uint32_t depth; // there are 2^depth leaves
} ChunkTree;

static inline uint32_t tree_leaf_count(const ChunkTree *tree) { return 1U << tree->depth; }

// Where in `order` a leaf begins; the next one begins where it ends.
static inline uint32_t leaf_start(const ChunkTree *tree, uint32_t leaf) {
    return (uint32_t)((uint64_t)tree->chunk_count * leaf >> tree->depth);
}

// The node that follows this one and all below it, or 0 at the end.
static inline uint32_t node_after(uint32_t node) {
    node++;
    node >>= __builtin_ctz(node);
    return node == 1 ? 0 : node;
}

// Bounds of all within `reach` of the centre along each axis, widened by 16 roundings.
static inline void set_reach(ChunkBounds *bounds, int axis, double center, double reach) {
    reach += (fabs(center) + reach) * 0x1p-48 + 0x1p-500;
    bounds->lower[axis] = center - reach;
    bounds->upper[axis] = center + reach;
}

// False if memory ran out. Free the tree either way.
bool joy_build_chunk_tree(ChunkTree *tree, const ChunkBox *boxes, uint32_t count);
void joy_free_chunk_tree(ChunkTree *tree);

typedef struct ChunkSearch {
    const ChunkTree *tree;
    ChunkBounds bounds;
    uint32_t node, next, end;
} ChunkSearch;

static inline ChunkSearch chunk_search(const ChunkTree *tree, ChunkBounds bounds) {
    return (ChunkSearch){tree, bounds, .node = 1};
}

// Moves on to the next leaf that meets the bounds. False if there is none.
bool joy_find_next_leaf(ChunkSearch *search);

// Gives every chunk that meets the bounds, and a few that do not, in no useful order.
static inline bool next_chunk(ChunkSearch *search, uint32_t *chunk) {
    while (search->next == search->end) {
        if (!joy_find_next_leaf(search)) {
            return false;
        }
    }
    *chunk = search->tree->order[search->next++];
    return true;
}

#endif
