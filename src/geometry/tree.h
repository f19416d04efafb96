// A bounding-volume tree with four children a node, which one SIMD test covers.
//
// Changes are cheap and lazy: call joy_tree_settle before a query. Which ids a query finds depends
// only on their own boxes, but the order in which it finds them depends on the tree's history.
#ifndef JOY_GEOMETRY_TREE_H
#define JOY_GEOMETRY_TREE_H

#include "core/handle.h"
#include "core/memory.h"
#include "geometry/aabb.h"

enum { TREE_MAX_DEPTH = 32, TREE_STACK_SIZE = 3 * TREE_MAX_DEPTH + 8 };

// Marks a child as an id rather than a node, and a leaf's place as an index into `pending`.
#define TREE_LEAF 0x80000000U
#define TREE_PENDING 0x80000000U

// Lanes past `count` hold an inside-out box, which nothing overlaps.
typedef struct TreeNode {
    float bounds[6][4]; // min x, y, z, then max x, y, z
    uint32_t children[4];
    uint32_t place; // 4 * parent + lane; NO_INDEX for the root; the next free node if this is free
    uint32_t count;
    uint32_t unused[2];
} TreeNode;

typedef struct TreeLeaf {
    Aabb box;
    uint32_t place; // as a node's; NO_INDEX if the id is absent
} TreeLeaf;

typedef struct TreeBuildItem {
    JoyVec3 centre;
    uint32_t id;
} TreeBuildItem;

typedef struct TreeCounts {
    uint32_t leaves;    // present ids, pending or not
    uint32_t wear;      // insertions since the last full build
    uint32_t free_node; // 0 for none: node 0 is always the root
} TreeCounts;

typedef struct Tree {
    JOY_ARRAY(TreeNode) nodes;
    JOY_ARRAY(TreeLeaf) leaves; // by id
    JOY_ARRAY(uint32_t) pending;
    JOY_ARRAY(TreeBuildItem) scratch;
    TreeCounts counts;
} Tree;

// Makes room for `count` ids at once, all below `id_limit`. Nothing else allocates.
bool joy_tree_reserve(Tree *tree, uint32_t count, uint32_t id_limit);

// Adds an id, or gives it a new box.
void joy_tree_place(Tree *tree, uint32_t id, Aabb box);
void joy_tree_remove(Tree *tree, uint32_t id);
void joy_tree_settle(Tree *tree);

static inline bool tree_contains(const Tree *tree, uint32_t id) {
    return id < tree->leaves.count && tree->leaves.items[id].place != NO_INDEX;
}

// Writes the ids whose boxes overlap `box` and returns how many. `ids` has room for all of the
// tree's and one more.
uint32_t joy_tree_overlaps(const Tree *tree, Aabb box, uint32_t *ids);

#endif
