// What building a tree, editing it and searching it share.
#ifndef JOY_GEOMETRY_TREE_NODE_H
#define JOY_GEOMETRY_TREE_NODE_H

#include <assert.h>

#include "core/wide_vector.h"
#include "geometry/tree.h"

JOY_INLINE Aabb lane_box(const TreeNode *node, uint32_t lane) {
    return (Aabb){{node->bounds[0][lane], node->bounds[1][lane], node->bounds[2][lane]},
                  {node->bounds[3][lane], node->bounds[4][lane], node->bounds[5][lane]}};
}

JOY_INLINE void set_lane_box(TreeNode *node, uint32_t lane, Aabb box) {
    node->bounds[0][lane] = box.min.x;
    node->bounds[1][lane] = box.min.y;
    node->bounds[2][lane] = box.min.z;
    node->bounds[3][lane] = box.max.x;
    node->bounds[4][lane] = box.max.y;
    node->bounds[5][lane] = box.max.z;
}

JOY_INLINE Aabb node_box(const TreeNode *node) {
    const float(*bounds)[4] = node->bounds;
    WideQuad low = wide_transpose(wide_load(bounds[0]), wide_load(bounds[1]), wide_load(bounds[2]),
                                  wide_zero());
    WideQuad high = wide_transpose(wide_load(bounds[3]), wide_load(bounds[4]), wide_load(bounds[5]),
                                   wide_zero());
    Wide min = wide_min(wide_min(low.x, low.y), wide_min(low.z, low.w));
    Wide max = wide_max(wide_max(high.x, high.y), wide_max(high.z, high.w));
    return (Aabb){{wide_lane(min, 0), wide_lane(min, 1), wide_lane(min, 2)},
                  {wide_lane(max, 0), wide_lane(max, 1), wide_lane(max, 2)}};
}

// The children's least corners if `first_side` is 0, and their greatest if it is 3.
JOY_INLINE Wide3 node_corners(const TreeNode *node, int first_side) {
    return (Wide3){wide_load(node->bounds[first_side]), wide_load(node->bounds[first_side + 1]),
                   wide_load(node->bounds[first_side + 2])};
}

// A bit for each child that overlaps the box from `low` to `high`.
JOY_INLINE uint32_t node_overlaps(const TreeNode *node, Wide3 low, Wide3 high) {
    Wide3 min = node_corners(node, 0);
    Wide3 max = node_corners(node, 3);
    WideMask x = mask_and(wide_less_equal(min.x, high.x), wide_less_equal(low.x, max.x));
    WideMask y = mask_and(wide_less_equal(min.y, high.y), wide_less_equal(low.y, max.y));
    WideMask z = mask_and(wide_less_equal(min.z, high.z), wide_less_equal(low.z, max.z));
    return mask_bits(mask_and(mask_and(x, y), z));
}

// Puts a child in a place, and tells the child where it is.
JOY_INLINE void set_child(Tree *tree, uint32_t place, uint32_t child, Aabb box) {
    TreeNode *node = &tree->nodes.items[place / 4];
    node->children[place % 4] = child;
    set_lane_box(node, place % 4, box);
    if (child & TREE_LEAF) {
        tree->leaves.items[child & ~TREE_LEAF].place = place;
    } else {
        tree->nodes.items[child].place = place;
    }
}

JOY_INLINE void add_child(Tree *tree, uint32_t node, uint32_t child, Aabb box) {
    set_child(tree, 4 * node + tree->nodes.items[node].count++, child, box);
}

JOY_INLINE void empty_node(TreeNode *node) {
    for (int side = 0; side < 6; side++) {
        wide_store(node->bounds[side], wide_splat(side < 3 ? FLT_MAX : -FLT_MAX));
    }
    node->count = 0;
}

JOY_INLINE uint32_t take_node(Tree *tree) {
    uint32_t index = tree->counts.free_node;
    if (index != 0) {
        tree->counts.free_node = tree->nodes.items[index].place;
    } else {
        assert(tree->nodes.count < tree->nodes.capacity);
        index = tree->nodes.count++;
    }
    empty_node(&tree->nodes.items[index]);
    return index;
}

JOY_INLINE void free_node(Tree *tree, uint32_t index) {
    tree->nodes.items[index].place = tree->counts.free_node;
    tree->counts.free_node = index;
}

// Builds anew everything below a node at this depth. The root also takes in the pending ids.
void joy_tree_rebuild(Tree *tree, uint32_t node, uint32_t depth);

#endif
