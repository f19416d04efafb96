#include "geometry/tree.h"

#include "geometry/tree_node.h"

// One insertion costs about as much as building this many leaves.
enum { INSERTION_COST = 2 };

// Insertions make the tree worse. It is rebuilt after this many for each leaf.
enum { WEAR_PER_LEAF = 1 };

bool joy_tree_reserve(Tree *tree, uint32_t count, uint32_t id_limit) {
    // Every node but the root has at least two children, so there are no more nodes than leaves.
    return ARRAY_RESERVE(tree->nodes, count + 1) && ARRAY_RESERVE(tree->leaves, id_limit) &&
           ARRAY_RESERVE(tree->pending, count) && ARRAY_RESERVE(tree->scratch, count);
}

// Makes the boxes above a node tight again.
static void refit_above(Tree *tree, uint32_t index) {
    TreeNode *nodes = tree->nodes.items;
    for (; index != 0; index = nodes[index].place / 4) {
        TreeNode *parent = &nodes[nodes[index].place / 4];
        Aabb box = node_box(&nodes[index]);
        if (aabb_contains(box, lane_box(parent, nodes[index].place % 4))) {
            return;
        }
        set_lane_box(parent, nodes[index].place % 4, box);
    }
}

static void unlink_leaf(Tree *tree, uint32_t place) {
    uint32_t index = place / 4;
    TreeNode *node = &tree->nodes.items[index];
    uint32_t last = --node->count;
    set_child(tree, place, node->children[last], lane_box(node, last));
    set_lane_box(node, last, EMPTY_BOX);
    if (node->count == 1 && index != 0) {
        uint32_t parent = node->place / 4;
        set_child(tree, node->place, node->children[0], lane_box(node, 0));
        free_node(tree, index);
        index = parent;
    }
    refit_above(tree, index);
}

void joy_tree_remove(Tree *tree, uint32_t id) {
    assert(tree_contains(tree, id));
    uint32_t place = tree->leaves.items[id].place;
    if (place & TREE_PENDING) {
        uint32_t last = tree->pending.items[--tree->pending.count];
        tree->pending.items[place & ~TREE_PENDING] = last;
        tree->leaves.items[last].place = place;
    } else {
        unlink_leaf(tree, place);
    }
    tree->leaves.items[id].place = NO_INDEX;
    tree->counts.leaves--;
}

// A box that stays inside its node's needs no more than to be written down.
static bool try_in_place(Tree *tree, uint32_t place, Aabb box) {
    if (place & TREE_PENDING) {
        return true;
    }
    TreeNode *node = &tree->nodes.items[place / 4];
    if (place / 4 != 0 &&
        !aabb_contains(lane_box(&tree->nodes.items[node->place / 4], node->place % 4), box)) {
        return false;
    }
    set_lane_box(node, place % 4, box);
    return true;
}

void joy_tree_place(Tree *tree, uint32_t id, Aabb box) {
    while (tree->leaves.count <= id) {
        ARRAY_PUSH(tree->leaves) = (TreeLeaf){.place = NO_INDEX};
    }
    TreeLeaf *leaf = &tree->leaves.items[id];
    leaf->box = box;
    if (leaf->place != NO_INDEX) {
        if (try_in_place(tree, leaf->place, box)) {
            return;
        }
        joy_tree_remove(tree, id);
    }
    leaf->place = tree->pending.count | TREE_PENDING;
    ARRAY_PUSH(tree->pending) = id;
    tree->counts.leaves++;
}

JOY_INLINE Wide half_area(Wide3 size) { return wide3_dot(size, (Wide3){size.y, size.z, size.x}); }

// The lane whose surface grows least by taking in the box.
static uint32_t best_lane(const TreeNode *node, Aabb box) {
    Wide3 min = node_corners(node, 0);
    Wide3 max = node_corners(node, 3);
    Wide3 low = wide3_splat(box.min);
    Wide3 high = wide3_splat(box.max);
    Wide3 grown = wide3_sub(
        (Wide3){wide_max(max.x, high.x), wide_max(max.y, high.y), wide_max(max.z, high.z)},
        (Wide3){wide_min(min.x, low.x), wide_min(min.y, low.y), wide_min(min.z, low.z)});
    // Counting the old surface a little less breaks ties toward the smaller child.
    float costs[4];
    wide_store(costs,
               wide_sub_mul(half_area(grown), half_area(wide3_sub(max, min)), wide_splat(0.99f)));
    uint32_t best = 0;
    for (uint32_t lane = 1; lane < node->count; lane++) {
        best = costs[lane] < costs[best] ? lane : best;
    }
    return best;
}

static uint32_t count_leaves(const Tree *tree, uint32_t child) {
    if (child & TREE_LEAF) {
        return 1;
    }
    const TreeNode *node = &tree->nodes.items[child];
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < node->count; lane++) {
        count += count_leaves(tree, node->children[lane]);
    }
    return count;
}

// Climbs from a node that lies too deep, and rebuilds the first subtree that is too tall for its
// leaves. So even ids that arrive in a line cost O(log n) each on average.
static void shorten(Tree *tree, uint32_t index, uint32_t depth) {
    for (uint32_t height = 0; index != 0; height++, depth--) {
        if (height > 2 && count_leaves(tree, index) < 1U << (height - 2)) {
            break;
        }
        index = tree->nodes.items[index].place / 4;
    }
    joy_tree_rebuild(tree, index, depth);
}

static void insert(Tree *tree, uint32_t id) {
    Aabb box = tree->leaves.items[id].box;
    uint32_t index = 0;
    uint32_t depth = 0;
    for (;; depth++) {
        TreeNode *node = &tree->nodes.items[index];
        uint32_t lane = best_lane(node, box);
        if (node->count < 4 && (node->count == 0 || node->children[lane] & TREE_LEAF)) {
            break;
        }
        uint32_t child = node->children[lane];
        if (child & TREE_LEAF) {
            uint32_t leaf = child;
            child = take_node(tree);
            add_child(tree, child, leaf, lane_box(node, lane));
        }
        set_child(tree, 4 * index + lane, child, aabb_union(lane_box(node, lane), box));
        index = child;
    }
    add_child(tree, index, id | TREE_LEAF, box);
    tree->counts.wear++;
    if (depth >= TREE_MAX_DEPTH - 1) {
        shorten(tree, index, depth);
    }
}

void joy_tree_settle(Tree *tree) {
    if (tree->pending.count == 0) {
        return;
    }
    if (tree->nodes.count == 0) {
        tree->nodes.items[take_node(tree)].place = NO_INDEX;
    }
    uint32_t leaves = tree->counts.leaves;
    if (tree->pending.count * INSERTION_COST > leaves ||
        tree->counts.wear > leaves * WEAR_PER_LEAF) {
        joy_tree_rebuild(tree, 0, 0);
    }
    while (tree->pending.count > 0) {
        insert(tree, tree->pending.items[--tree->pending.count]);
    }
}

uint32_t joy_tree_overlaps(const Tree *tree, Aabb box, uint32_t *ids) {
    assert(tree->pending.count == 0);
    Wide3 low = wide3_splat(box.min);
    Wide3 high = wide3_splat(box.max);
    uint32_t stack[TREE_STACK_SIZE];
    stack[0] = 0;
    uint32_t found = 0;
    for (uint32_t top = tree->counts.leaves > 0; top > 0;) {
        const TreeNode *node = &tree->nodes.items[stack[--top]];
        uint32_t hits = node_overlaps(node, low, high);
        // Each child is written to both lists and counted in one or neither, to spare branches.
#pragma GCC unroll 4
        for (uint32_t lane = 0; lane < 4; lane++) {
            uint32_t child = node->children[lane];
            uint32_t hit = hits >> lane & 1U;
            uint32_t leaf = hit & child >> 31;
            stack[top] = child;
            ids[found] = child & ~TREE_LEAF;
            top += hit - leaf;
            found += leaf;
        }
    }
    return found;
}
