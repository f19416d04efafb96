// The tree of balls around a shape's seeds.
#include "core/sort.h"
#include "geometry/sdf/sdf.h"

// A seed's depth is looked for in steps of half a cell, and no further than this many.
enum { MAX_DEPTH_STEPS = 32 };

#define SEED_ORDER(name, axis)                                                                     \
    static bool name(const void *a, const void *b) {                                               \
        return ((const StoredSeed *)a)->position.axis < ((const StoredSeed *)b)->position.axis;    \
    }
SEED_ORDER(is_before_in_x, x)
SEED_ORDER(is_before_in_y, y)
SEED_ORDER(is_before_in_z, z)

static Aabb box_of(const StoredSeed *seeds, uint32_t count) {
    Aabb box = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        box = aabb_union(box, (Aabb){seeds[i].position, seeds[i].position});
    }
    return box;
}

// Cuts across the longest side, where a power of two is left in front.
void joy_order_seeds(StoredSeed *seeds, uint32_t count) { // NOLINT(misc-no-recursion)
    if (count <= 4) {
        return;
    }
    Aabb box = box_of(seeds, count);
    int axis = greatest_axis(lanes_of_vec3(vec3_sub(box.max, box.min)));
    joy_sort(seeds, count, sizeof *seeds,
             axis == 0   ? is_before_in_x
             : axis == 1 ? is_before_in_y
                         : is_before_in_z);
    uint32_t front = 1U << (31 - __builtin_clz(count - 1));
    joy_order_seeds(seeds, front);
    joy_order_seeds(seeds + front, count - front);
}

static Wide ball_around(const StoredSeed *seeds, uint32_t count) {
    Aabb box = box_of(seeds, count);
    JoyVec3 centre = vec3_scale(vec3_add(box.min, box.max), 0.5f);
    float radius = 0.0f;
    for (uint32_t i = 0; i < count; i++) {
        radius = float_max(radius, vec3_length(vec3_sub(seeds[i].position, centre)));
    }
    return wide_make(centre.x, centre.y, centre.z, radius);
}

// Half of the way to where the normal's line leaves the solid again.
static Wide find_depths(const SdfGrid *grid, const SeedGroup *group) {
    Wide depths = wide_splat(0.5f * grid->cell);
    WideMask is_inside = wide_greater(depths, wide_zero());
    for (int step = 2; step <= MAX_DEPTH_STEPS && mask_bits(is_inside) != 0; step++) {
        Wide way = wide_splat(0.5f * grid->cell * (float)step);
        Wide distance = grid_bound(grid, wide3_sub_scaled(group->positions, group->normals, way));
        is_inside = mask_and(is_inside, wide_less(distance, wide_zero()));
        depths =
            wide_max(depths, wide_select(is_inside, wide_mul(way, wide_splat(0.5f)), wide_zero()));
    }
    return depths;
}

static uint32_t at_most(uint32_t value, uint32_t most) { return value < most ? value : most; }

static SeedGroup group_of(const StoredSeed *seeds, uint32_t count) {
    Wide places[4];
    Wide normals[4];
    for (uint32_t lane = 0; lane < 4; lane++) {
        const StoredSeed *seed = &seeds[at_most(lane, count - 1)];
        JoyVec3 normal = {seed->normal[0], seed->normal[1], seed->normal[2]};
        places[lane] = wide_make(seed->position.x, seed->position.y, seed->position.z, seed->sort);
        normals[lane] = lanes_of_vec3(vec3_unit_or(normal, VEC3_ZERO));
    }
    WideQuad placed = wide_transpose(places[0], places[1], places[2], places[3]);
    return (SeedGroup){wide3_of(placed),
                       wide3_of(wide_transpose(normals[0], normals[1], normals[2], normals[3])),
                       placed.w, wide_zero()};
}

static void fill_level(SeedTree *tree, uint32_t level, const StoredSeed *seeds) {
    uint32_t span = 1U << 2 * level;
    for (uint32_t ball = 0; ball < tree->counts[level]; ball += 4) {
        Wide balls[4];
        for (uint32_t lane = 0; lane < 4; lane++) {
            uint32_t first = at_most(ball + lane, tree->counts[level] - 1) * span;
            balls[lane] = ball_around(seeds + first, at_most(span, tree->counts[0] - first));
        }
        tree->balls[tree->starts[level] + ball / 4] =
            wide_transpose(balls[0], balls[1], balls[2], balls[3]);
    }
}

bool joy_plant_seeds(Sdf *sdf, const StoredSeed *seeds, uint32_t count) {
    SeedTree *tree = &sdf->tree;
    uint32_t ball_groups = 0;
    for (tree->counts[0] = count; tree->counts[tree->top] > 4; tree->top++) {
        uint32_t balls = (tree->counts[tree->top] + 3) / 4;
        tree->counts[tree->top + 1] = balls;
        tree->starts[tree->top + 1] = ball_groups;
        ball_groups += (balls + 3) / 4;
    }
    tree->seeds = joy_allocate((count + 3) / 4 * sizeof *tree->seeds);
    tree->balls = joy_allocate((ball_groups + 1) * sizeof *tree->balls);
    if (!tree->seeds || !tree->balls) {
        return false;
    }
    for (uint32_t first = 0; first < count; first += 4) {
        SeedGroup *group = &tree->seeds[first / 4];
        *group = group_of(seeds + first, count - first);
        if (sdf->kind == SDF_BAKED) {
            group->depths = find_depths(&sdf->grid, group);
            tree->greatest_depth = float_max(tree->greatest_depth, greatest_of_four(group->depths));
        }
    }
    for (uint32_t level = 1; level <= tree->top; level++) {
        fill_level(tree, level, seeds);
    }
    return true;
}
