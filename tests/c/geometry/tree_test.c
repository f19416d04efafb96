// The tree against a plain list of boxes.
#include "geometry/tree_node.h"
#include "geometry/tree_ray.h"
#include "test.h"

enum { MOST_IDS = 4000 };

typedef struct Twins {
    Tree tree;
    Aabb boxes[MOST_IDS];
    bool present[MOST_IDS];
    uint32_t id_limit;
} Twins;

static Twins *make_twins(uint32_t id_limit) {
    Twins *twins = joy_allocate_zeroed(1, sizeof *twins);
    CHECK(twins && joy_tree_reserve(&twins->tree, id_limit, id_limit));
    twins->id_limit = id_limit;
    return twins;
}

static void free_twins(Twins *twins) {
    joy_free(twins->tree.nodes.items);
    joy_free(twins->tree.leaves.items);
    joy_free(twins->tree.pending.items);
    joy_free(twins->tree.scratch.items);
    joy_free(twins);
}

static void place(Twins *twins, uint32_t id, Aabb box) {
    joy_tree_place(&twins->tree, id, box);
    twins->boxes[id] = box;
    twins->present[id] = true;
}

static JoyVec3 random_point(float low, float high) {
    float x = test_random(low, high);
    float y = test_random(low, high);
    return (JoyVec3){x, y, test_random(low, high)};
}

static Aabb random_box(float most_half_width) {
    JoyVec3 centre = random_point(-10.0f, 10.0f);
    return aabb_around(centre, random_point(0.0f, most_half_width));
}

// Checks the links and boxes below a node, and returns how many levels of nodes there are.
static uint32_t checked_depth(const Tree *tree, uint32_t index) {
    const TreeNode *node = &tree->nodes.items[index];
    CHECK(node->count <= 4 && (index == 0 || node->count >= 2));
    uint32_t deepest = 0;
    for (uint32_t lane = 0; lane < node->count; lane++) {
        uint32_t child = node->children[lane];
        if (child & TREE_LEAF) {
            CHECK(tree->leaves.items[child & ~TREE_LEAF].place == 4 * index + lane);
        } else {
            CHECK(tree->nodes.items[child].place == 4 * index + lane);
            CHECK(aabb_contains(lane_box(node, lane), node_box(&tree->nodes.items[child])));
            uint32_t depth = checked_depth(tree, child);
            deepest = depth > deepest ? depth : deepest;
        }
    }
    return deepest + 1;
}

static uint32_t check_overlaps(const Twins *twins, Aabb box) {
    uint32_t ids[MOST_IDS + 1];
    uint32_t times[MOST_IDS] = {0};
    uint32_t count = joy_tree_overlaps(&twins->tree, box, ids);
    for (uint32_t i = 0; i < count; i++) {
        times[ids[i]]++;
    }
    for (uint32_t id = 0; id < twins->id_limit; id++) {
        CHECK(times[id] == (twins->present[id] && aabb_overlaps(twins->boxes[id], box)));
        CHECK(tree_contains(&twins->tree, id) == twins->present[id]);
    }
    return count;
}

// Where the ray enters the box, or -1.
static double entry_into(Aabb box, const Ray *ray) {
    const double slabs[3][4] = {{box.min.x, box.max.x, ray->origin.x, ray->direction.x},
                                {box.min.y, box.max.y, ray->origin.y, ray->direction.y},
                                {box.min.z, box.max.z, ray->origin.z, ray->direction.z}};
    double entry = 0.0;
    double exit = ray->limit;
    for (int axis = 0; axis < 3; axis++) {
        const double *slab = slabs[axis];
        if (slab[3] != 0.0) {
            double low = (slab[0] - slab[2]) / slab[3];
            double high = (slab[1] - slab[2]) / slab[3];
            entry = fmax(entry, fmin(low, high));
            exit = fmin(exit, fmax(low, high));
        } else if (slab[2] < slab[0] || slab[2] > slab[1]) {
            return -1.0;
        }
    }
    return entry <= exit ? entry : -1.0;
}

// Only a ray that grazes a box within rounding may go either way.
static uint32_t check_ray(const Twins *twins, Ray ray) {
    bool found[MOST_IDS] = {0};
    uint32_t count = 0;
    TreeRayStop stack[TREE_STACK_SIZE];
    TreeRayWalk walk = tree_ray_begin(&twins->tree, &ray, stack);
    for (TreeRayStop leaf; tree_ray_next(&walk, stack, ray.limit, &leaf); count++) {
        CHECK(twins->present[leaf.child] && !found[leaf.child]);
        double entry = entry_into(aabb_grow(twins->boxes[leaf.child], 1e-4f), &ray);
        CHECK(entry >= 0.0 && entry <= leaf.entry * (1.0 + 2 * FLT_EPSILON));
        found[leaf.child] = true;
    }
    for (uint32_t id = 0; id < twins->id_limit; id++) {
        Aabb inner = aabb_grow(twins->boxes[id], -1e-4f);
        CHECK(found[id] || !twins->present[id] || !aabb_overlaps(inner, inner) ||
              entry_into(inner, &ray) < 0.0);
    }
    return count;
}

static void edit_at_random(Twins *twins, float removal_share) {
    uint32_t id = (uint32_t)test_random(0.0f, (float)twins->id_limit) % twins->id_limit;
    if (test_random(0.0f, 1.0f) >= removal_share) {
        Aabb nudged = aabb_grow(twins->boxes[id], test_random(0.0f, 0.05f));
        place(twins, id, twins->present[id] && id % 2 ? nudged : random_box(2.0f));
    } else if (twins->present[id]) {
        joy_tree_remove(&twins->tree, id);
        twins->present[id] = false;
    }
}

TEST(a_tree_agrees_with_brute_force_through_random_edits_and_never_allocates) {
    const uint32_t sizes[] = {1, 2, 5, 17, 300};
    uint32_t overlaps = 0;
    uint32_t crossings = 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        Twins *twins = make_twins(sizes[i]);
        uint32_t allocations = joy_allocation_count();
        for (int round = 0; round < 600; round++) {
            for (int edits = round % 50 == 49 ? 400 : round % 7; edits > 0; edits--) {
                edit_at_random(twins, round / 100 % 2 ? 0.97f : 0.1f);
            }
            joy_tree_settle(&twins->tree);
            CHECK(twins->tree.nodes.count == 0 || checked_depth(&twins->tree, 0) <= TREE_MAX_DEPTH);
            overlaps += check_overlaps(twins, random_box(5.0f));
            JoyVec3 way = random_point(-1.0f, 1.0f);
            way.x = round % 3 ? way.x : 0.0f;
            way.y = round % 4 ? way.y : -0.0f;
            crossings +=
                check_ray(twins, (Ray){random_point(-10.0f, 10.0f), vec3_unit_or(way, way), 15.0f});
        }
        CHECK(joy_allocation_count() == allocations);
        free_twins(twins);
    }
    CHECK(overlaps > 1000 && crossings > 300);
}

static Aabb awkward_box(int pattern, uint32_t id) {
    float along = (float)id;
    switch (pattern) {
    case 0: // in a line
        return aabb_around((JoyVec3){along, 0, 0}, vec3_splat(0.5f));
    case 1: // at one point
        return aabb_around(VEC3_ZERO, vec3_splat(0.5f));
    case 2: // each around the last
        return aabb_around(VEC3_ZERO, vec3_splat(1.0f + along));
    default: // ever further apart
        return aabb_around((JoyVec3){ldexpf(1.0f, (int)(id % 90) - 60), 0, 0}, vec3_splat(0.5f));
    }
}

TEST(a_tree_stays_shallow_however_its_ids_arrive) {
    for (int pattern = 0; pattern < 4; pattern++) {
        for (int one_by_one = 0; one_by_one < 2; one_by_one++) {
            Twins *twins = make_twins(MOST_IDS);
            for (uint32_t id = 0; id < MOST_IDS; id++) {
                place(twins, id, awkward_box(pattern, id));
                if (one_by_one || id == MOST_IDS - 1) {
                    joy_tree_settle(&twins->tree);
                    CHECK(id % 37 != 3 || checked_depth(&twins->tree, 0) <= TREE_MAX_DEPTH);
                }
            }
            CHECK(check_overlaps(twins, aabb_around(VEC3_ZERO, vec3_splat(1e10f))) == MOST_IDS);
            CHECK(check_ray(twins, (Ray){{-1e4f, 0, 0}, {1, 0, 0}, 1e10f}) == MOST_IDS);
            free_twins(twins);
        }
    }
}
