// Top-down building: split at the middle of the longest side of the centres' bounds.
#include "geometry/tree_node.h"

// Deeper than this, ranges are halved by count, which bounds the depth whatever the positions.
enum { SPATIAL_DEPTH = 16 };

typedef struct Range {
    TreeBuildItem *items;
    uint32_t count;
} Range;

static void list_leaf(Tree *tree, uint32_t id) {
    Aabb box = tree->leaves.items[id].box;
    ARRAY_PUSH(tree->scratch) = (TreeBuildItem){vec3_add(box.min, box.max), id};
}

// Lists the leaves below a node, and frees the nodes between.
static void dismantle(Tree *tree, uint32_t index) {
    const TreeNode *node = &tree->nodes.items[index];
    for (uint32_t lane = 0; lane < node->count; lane++) {
        uint32_t child = node->children[lane];
        if (child & TREE_LEAF) {
            list_leaf(tree, child & ~TREE_LEAF);
        } else {
            dismantle(tree, child);
            free_node(tree, child);
        }
    }
}

// Moves the items on the low side to the front, and returns how many they are.
static uint32_t partition(Range range) {
    Wide min = wide_load(&range.items[0]);
    Wide max = min;
    for (uint32_t i = 1; i < range.count; i++) {
        min = wide_min(min, wide_load(&range.items[i]));
        max = wide_max(max, wide_load(&range.items[i]));
    }
    float lows[4];
    float highs[4];
    wide_store(lows, min);
    wide_store(highs, max);
    int axis = highs[1] - lows[1] > highs[0] - lows[0];
    axis = highs[2] - lows[2] > highs[axis] - lows[axis] ? 2 : axis;
    float middle = 0.5f * (lows[axis] + highs[axis]);

    // Always swapping is quicker than a branch that goes either way at random.
    uint32_t low_count = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        float coordinate;
        memcpy(&coordinate, (const char *)&range.items[i] + (size_t)axis * sizeof(float),
               sizeof coordinate);
        Wide item = wide_load(&range.items[i]);
        wide_store(&range.items[i], wide_load(&range.items[low_count]));
        wide_store(&range.items[low_count], item);
        low_count += coordinate < middle;
    }
    return low_count;
}

// Cuts the range in two, and returns the second part.
static Range split(Range *range, uint32_t depth) {
    uint32_t low_count = depth < SPATIAL_DEPTH && range->count > 2 ? partition(*range) : 0;
    if (low_count == 0 || low_count == range->count) {
        low_count = range->count / 2;
    }
    Range high = {range->items + low_count, range->count - low_count};
    range->count = low_count;
    return high;
}

static void add_leaf(Tree *tree, uint32_t node, uint32_t id) {
    add_child(tree, node, id | TREE_LEAF, tree->leaves.items[id].box);
}

static void fill(Tree *tree, uint32_t node, Range range, uint32_t depth) {
    if (range.count <= 4) {
        for (uint32_t i = 0; i < range.count; i++) {
            add_leaf(tree, node, range.items[i].id);
        }
        return;
    }
    Range parts[4] = {range};
    for (int count = 1; count < 4; count++) {
        int largest = 0;
        for (int i = 1; i < count; i++) {
            largest = parts[i].count > parts[largest].count ? i : largest;
        }
        parts[count] = split(&parts[largest], depth);
    }
    for (int i = 0; i < 4; i++) {
        if (parts[i].count == 1) {
            add_leaf(tree, node, parts[i].items->id);
        } else {
            uint32_t child = take_node(tree);
            fill(tree, child, parts[i], depth + 1);
            add_child(tree, node, child, node_box(&tree->nodes.items[child]));
        }
    }
}

void joy_tree_rebuild(Tree *tree, uint32_t node, uint32_t depth) {
    tree->scratch.count = 0;
    dismantle(tree, node);
    if (node == 0) {
        for (uint32_t i = 0; i < tree->pending.count; i++) {
            list_leaf(tree, tree->pending.items[i]);
        }
        tree->pending.count = 0;
        tree->nodes.count = 1;
        tree->counts.free_node = 0;
        tree->counts.wear = 0;
    }
    empty_node(&tree->nodes.items[node]);
    fill(tree, node, (Range){tree->scratch.items, tree->scratch.count}, depth);
}
