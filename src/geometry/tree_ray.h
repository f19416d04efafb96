// Walking a tree along a ray, nearer boxes first. It is inline so that the caller's loop has no
// call.
#ifndef JOY_GEOMETRY_TREE_RAY_H
#define JOY_GEOMETRY_TREE_RAY_H

#include "core/wide_vector.h"
#include "geometry/ray.h"
#include "geometry/tree.h"

typedef struct TreeRayStop {
    uint32_t child;
    float entry; // how far along the ray its box begins
} TreeRayStop;

typedef struct TreeRayWalk {
    Wide3 origin, inverse_direction;
    const TreeNode *nodes;
    uint32_t near_sides[3], far_sides[3]; // rows of TreeNode.bounds
    uint32_t top;
} TreeRayWalk;

// A ray along a face of a box would give 0 times infinity.
JOY_INLINE float finite_inverse(float x) { return 1.0f / (fabsf(x) > 1e-20f ? x : 1e-20f); }

// `stack` holds TREE_STACK_SIZE stops, and goes to every tree_ray_next of this walk.
JOY_INLINE TreeRayWalk tree_ray_begin(const Tree *tree, const Ray *ray, TreeRayStop *stack) {
    JoyVec3 inverse = {finite_inverse(ray->direction.x), finite_inverse(ray->direction.y),
                       finite_inverse(ray->direction.z)};
    uint32_t x = inverse.x < 0.0f ? 3 : 0;
    uint32_t y = inverse.y < 0.0f ? 3 : 0;
    uint32_t z = inverse.z < 0.0f ? 3 : 0;
    stack[0] = (TreeRayStop){0, 0.0f};
    return (TreeRayWalk){.origin = wide3_splat(ray->origin),
                         .inverse_direction = wide3_splat(inverse),
                         .nodes = tree->nodes.items,
                         .near_sides = {x, y + 1, z + 2},
                         .far_sides = {3 - x, 4 - y, 5 - z},
                         .top = tree->counts.leaves > 0};
}

JOY_INLINE Wide3 distances_to_sides(const TreeRayWalk *walk, const TreeNode *node,
                                    const uint32_t *sides) {
    Wide3 planes = {wide_load(node->bounds[sides[0]]), wide_load(node->bounds[sides[1]]),
                    wide_load(node->bounds[sides[2]])};
    return wide3_mul(wide3_sub(planes, walk->origin), walk->inverse_direction);
}

// A stop as one integer. Entries are not negative, so the integers are ordered as the entries are.
JOY_INLINE uint64_t packed_stop(const TreeNode *node, const uint32_t *entries, int lane) {
    return (uint64_t)entries[lane] << 32 | node->children[lane];
}

// Returns the nearest child that the ray enters, and stacks the others; NO_INDEX if there is none.
JOY_INLINE uint64_t enter_node(TreeRayWalk *walk, TreeRayStop *stack, uint32_t index, float limit) {
    const TreeNode *node = &walk->nodes[index];
    Wide3 near = distances_to_sides(walk, node, walk->near_sides);
    Wide3 far = distances_to_sides(walk, node, walk->far_sides);
    Wide entry = wide_max(wide_max(near.x, near.y), wide_max(wide_zero(), near.z));
    Wide exit = wide_min(wide_min(far.x, far.y), wide_min(far.z, wide_splat(limit)));
    uint32_t hits = mask_bits(wide_less_equal(entry, exit));
    if (hits == 0) {
        return NO_INDEX;
    }
    uint32_t entries[4];
    wide_store(entries, entry);
    uint64_t nearest = packed_stop(node, entries, __builtin_ctz(hits));
    for (hits &= hits - 1; hits; hits &= hits - 1) {
        uint64_t other = packed_stop(node, entries, __builtin_ctz(hits));
        // A swap by mask: a branch here would go either way at random.
        uint64_t swap = (other ^ nearest) & (0U - (uint64_t)(other < nearest));
        nearest ^= swap;
        other ^= swap;
        memcpy(&stack[walk->top++], &other, sizeof other);
    }
    return nearest;
}

// Finds another id whose box the ray enters within `limit`, which may shrink from call to call.
JOY_INLINE bool tree_ray_next(TreeRayWalk *walk, TreeRayStop *stack, float limit,
                              TreeRayStop *leaf) {
    while (walk->top > 0) {
        if (stack[--walk->top].entry > limit) {
            continue;
        }
        uint64_t stop;
        memcpy(&stop, &stack[walk->top], sizeof stop);
        while (!((uint32_t)stop & TREE_LEAF)) {
            stop = enter_node(walk, stack, (uint32_t)stop, limit);
        }
        if ((uint32_t)stop != NO_INDEX) {
            stop &= ~(uint64_t)TREE_LEAF;
            memcpy(leaf, &stop, sizeof stop);
            return true;
        }
    }
    return false;
}

#endif
