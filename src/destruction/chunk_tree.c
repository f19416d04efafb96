#include "destruction/chunk_tree.h"

#include "core/hash.h"
#include "core/memory.h"

enum { LEAF_CHUNKS = 4 };

typedef struct Sorted {
    double center[3];
    uint32_t chunk;
} Sorted;

static const ChunkBounds NO_BOUNDS = {{INFINITY, INFINITY, INFINITY},
                                      {-INFINITY, -INFINITY, -INFINITY}};

static void widen(ChunkBounds *bounds, const double *lower, const double *upper) {
    for (int axis = 0; axis < 3; axis++) {
        bounds->lower[axis] = lower[axis] < bounds->lower[axis] ? lower[axis] : bounds->lower[axis];
        bounds->upper[axis] = upper[axis] > bounds->upper[axis] ? upper[axis] : bounds->upper[axis];
    }
}

static int longest_axis(const Sorted *items, uint32_t count) {
    ChunkBounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        widen(&bounds, items[i].center, items[i].center);
    }
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (bounds.upper[axis] - bounds.lower[axis] >
            bounds.upper[longest] - bounds.lower[longest]) {
            longest = axis;
        }
    }
    return longest;
}

// Hoare's selection. Pivots come from a hash, so that no usual order of chunks is a bad one.
static void split_at(Sorted *items, int32_t count, int32_t middle, int axis) {
    uint64_t noise = (uint64_t)count;
    for (int32_t low = 0, high = count - 1; low < high;) {
        noise = hash_combine(noise, (uint64_t)low);
        double pivot =
            items[low + (int32_t)((noise >> 32) * (uint64_t)(high - low + 1) >> 32)].center[axis];
        int32_t left = low;
        int32_t right = high;
        while (left <= right) {
            while (items[left].center[axis] < pivot) {
                left++;
            }
            while (items[right].center[axis] > pivot) {
                right--;
            }
            if (left <= right) {
                Sorted swapped = items[left];
                items[left++] = items[right];
                items[right--] = swapped;
            }
        }
        low = right < middle ? left : low;
        high = middle < left ? right : high;
    }
}

static void build_node(ChunkTree *tree, const ChunkBox *boxes, Sorted *items, uint32_t node,
                       uint32_t leaves) {
    uint32_t first_leaf = node * leaves - tree_leaf_count(tree);
    uint32_t start = leaf_start(tree, first_leaf);
    uint32_t count = leaf_start(tree, first_leaf + leaves) - start;
    ChunkBounds *bounds = &tree->nodes[node];
    *bounds = NO_BOUNDS;
    if (leaves > 1) {
        split_at(items + start, (int32_t)count,
                 (int32_t)(leaf_start(tree, first_leaf + leaves / 2) - start),
                 longest_axis(items + start, count));
        for (uint32_t child = 2 * node; child < 2 * node + 2; child++) {
            build_node(tree, boxes, items, child, leaves / 2);
            widen(bounds, tree->nodes[child].lower, tree->nodes[child].upper);
        }
        return;
    }
    for (uint32_t i = start; i < start + count; i++) {
        const ChunkBox *box = &boxes[items[i].chunk];
        ChunkBounds own;
        for (int axis = 0; axis < 3; axis++) {
            set_reach(&own, axis, box->center[axis], box->size[axis] / 2);
        }
        widen(bounds, own.lower, own.upper);
        tree->order[i] = items[i].chunk;
    }
}

bool joy_build_chunk_tree(ChunkTree *tree, const ChunkBox *boxes, uint32_t count) {
    *tree = (ChunkTree){.chunk_count = count};
    while (tree_leaf_count(tree) * LEAF_CHUNKS < count) {
        tree->depth++;
    }
    tree->nodes = joy_allocate(sizeof *tree->nodes * 2 * tree_leaf_count(tree));
    tree->order = joy_allocate(sizeof *tree->order * (count + 1));
    Sorted *items = joy_allocate(sizeof *items * (count + 1));
    bool has_room = tree->nodes && tree->order && items;
    if (has_room) {
        for (uint32_t chunk = 0; chunk < count; chunk++) {
            const double *center = boxes[chunk].center;
            items[chunk] = (Sorted){{center[0], center[1], center[2]}, chunk};
        }
        build_node(tree, boxes, items, 1, tree_leaf_count(tree));
    }
    joy_free(items);
    return has_room;
}

void joy_free_chunk_tree(ChunkTree *tree) {
    joy_free(tree->nodes);
    joy_free(tree->order);
}

static bool bounds_meet(const ChunkBounds *a, const ChunkBounds *b) {
    bool meet = true;
    for (int axis = 0; axis < 3; axis++) {
        meet &= (a->lower[axis] <= b->upper[axis]) & (b->lower[axis] <= a->upper[axis]);
    }
    return meet;
}

bool joy_find_next_leaf(ChunkSearch *search) {
    const ChunkTree *tree = search->tree;
    for (uint32_t node = search->node; node != 0;) {
        if (!bounds_meet(&tree->nodes[node], &search->bounds)) {
            node = node_after(node);
        } else if (node < tree_leaf_count(tree)) {
            node *= 2;
        } else {
            search->next = leaf_start(tree, node - tree_leaf_count(tree));
            search->end = leaf_start(tree, node - tree_leaf_count(tree) + 1);
            search->node = node_after(node);
            return true;
        }
    }
    search->node = 0;
    return false;
}
