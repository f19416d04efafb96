// Triangles are sifted four at a time, by looking for a plane between each and the visitor's path.
// Any direction is a fair one to try, so rounding in a normal cannot lose a triangle.
#include "geometry/parts/visitor.h"

#include "geometry/tree_node.h"

// Added to a squared length, so that one lost to underflow proves nothing and divides nothing by 0.
static const float TINY_SQUARE = 1e-30f;

void joy_place_visitor(Visitor *visitor, const Shape *shape, JoyPose pose) {
    visitor->shape = shape;
    visitor->position = pose.position;
    visitor->turn = (JoyPose){VEC3_ZERO, pose.quaternion};
    visitor->axes = frame_of_quat(pose.quaternion);
    visitor->middle = visitor->core_centre = VEC3_ZERO;
    visitor->core_half_extents = shape->half_extents;
    visitor->box = shape->type <= JOY_SHAPE_CAPSULE ? shape_bounds(shape, visitor->turn)
                                                    : joy_convex_bounds(shape, visitor->turn);
    if (shape->type == SHAPE_HULL) {
        ShapeMeasures measures;
        joy_measure_convex(shape, &measures);
        Probe core = probe_of_box(measures.core_box, VEC3_ZERO);
        visitor->middle = frame_from(visitor->axes, measures.centre);
        visitor->core_centre = core.centre;
        visitor->core_half_extents = core.half_extents;
    }
}

float joy_visitor_height(const Visitor *visitor, JoyVec3 normal, JoyVec3 point) {
    const Shape *shape = visitor->shape;
    JoyVec3 local = frame_into(visitor->axes, normal);
    float lowest = shape->type <= JOY_SHAPE_CAPSULE
                       ? -(vec3_dot(vec3_abs(local), shape->half_extents) + shape->radius)
                       : vec3_dot(local, joy_support_point(shape, vec3_negate(local)));
    return lowest - vec3_dot(normal, point);
}

// The path is the visitor's core box, drawn out by `half_drift` each way and swollen by `radius`.
typedef struct Sieve {
    Wide3 centre; // of the path, in the surface's space
    WideFrame axes;
    Wide3 half_extents, half_drift; // along those axes
    Wide radius;
    bool is_round; // the core is a point, or a segment along y
    Aabb box;      // around all that matters, in the surface's space
    TriangleCall *call;
    void *context;
} Sieve;

JOY_INLINE Wide3 next_axes(Wide3 a) { return (Wide3){a.y, a.z, a.x}; }

// How far the range of three values is from 0.
JOY_INLINE Wide clearance(Wide a, Wide b, Wide c) {
    return wide_max(wide_min(wide_min(a, b), c), wide_negate(wide_max(wide_max(a, b), c)));
}

// The lanes in which a plane across an axis of any length parts the triangle from the path.
JOY_INLINE uint32_t parted_along(const Sieve *sieve, const Wide3 corners[3], Wide3 axis) {
    Wide length = wide_sqrt(wide_add(wide3_dot(axis, axis), wide_splat(TINY_SQUARE)));
    Wide extent = wide_add(wide3_dot(wide3_abs(axis), sieve->half_extents),
                           wide_abs(wide3_dot(axis, sieve->half_drift)));
    Wide gap = clearance(wide3_dot(axis, corners[0]), wide3_dot(axis, corners[1]),
                         wide3_dot(axis, corners[2]));
    return mask_bits(wide_greater(gap, wide_add_mul(extent, sieve->radius, length)));
}

// What is found of four triangles: bit i is set if lane i may be near, and bit 4 (k + 1) + i if its
// side from corner k may be.
typedef uint32_t Verdict;

JOY_INLINE uint32_t near_sides_of(Verdict verdict, int lane) {
    verdict >>= lane;
    return (verdict >> 4 & 1U) | (verdict >> 7 & 2U) | (verdict >> 10 & 4U);
}

// The path's extent along X x `side`.
JOY_INLINE Wide extent_across(Wide3 side, Wide3 half_extents, Wide3 half_drift, Wide radius) {
    Wide squared = wide_add_mul(wide_splat(TINY_SQUARE), side.y, side.y);
    Wide extent = wide_abs(wide3_cross(side, half_drift).x);
    extent = wide_add_mul(extent, wide_abs(side.y), half_extents.z);
    extent = wide_add_mul(extent, wide_abs(side.z), half_extents.y);
    return wide_add_mul(extent, radius, wide_sqrt(wide_add_mul(squared, side.z, side.z)));
}

// Tries the box's three axes, and the nine across one of them and a side.
JOY_INLINE Verdict judge_by_box(const Sieve *sieve, const Wide3 corners[3]) {
    Wide3 half = sieve->half_extents;
    Wide3 drift = sieve->half_drift;
    Wide3 gaps = {clearance(corners[0].x, corners[1].x, corners[2].x),
                  clearance(corners[0].y, corners[1].y, corners[2].y),
                  clearance(corners[0].z, corners[1].z, corners[2].z)};
    gaps = wide3_sub(gaps, wide3_add(half, wide3_abs(drift)));
    Wide gap = wide_sub(wide_max(wide_max(gaps.x, gaps.y), gaps.z), sieve->radius);
    Verdict verdict = 0;
    for (int k = 0; k < 3; k++) {
        Wide3 side = wide3_sub(corners[next_axis(k)], corners[k]);
        Wide3 own = wide3_cross(side, corners[k]);
        Wide3 opposite = wide3_cross(side, corners[next_axis(next_axis(k))]);
        Wide side_gap = wide_zero();
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            Wide extent = extent_across(side, half, drift, sieve->radius);
            gap = wide_max(gap, wide_sub(clearance(own.x, own.x, opposite.x), extent));
            side_gap = wide_max(side_gap, wide_sub(wide_abs(own.x), extent));
            side = next_axes(side);
            own = next_axes(own);
            opposite = next_axes(opposite);
            half = next_axes(half);
            drift = next_axes(drift);
        }
        verdict |= mask_bits(wide_less_equal(side_gap, wide_zero())) << 4 * (k + 1);
    }
    return verdict | mask_bits(wide_less_equal(gap, wide_zero()));
}

// -along / squared, kept within 0 and 1.
JOY_INLINE Wide share_of_side(Wide along, Wide squared) {
    Wide share = wide_div(wide_negate(along), wide_add(squared, wide_splat(TINY_SQUARE)));
    return wide_clamp(share, wide_zero(), wide_splat(1.0f));
}

// The shortest way from a segment along y, which may have no length, to a side.
JOY_INLINE Wide3 way_to_side(Wide top, Wide3 start, Wide3 side) {
    Wide along = wide_add_mul(wide_mul(start.x, side.x), start.z, side.z);
    Wide squared = wide_add_mul(wide_mul(side.x, side.x), side.z, side.z);
    Wide y = start.y;
    if (wide_lane(top, 0) > 0.0f) {
        Wide passing = wide_add_mul(y, side.y, share_of_side(along, squared));
        y = wide_sub(y, wide_clamp(passing, wide_negate(top), top));
    }
    Wide3 way = wide3_add_scaled(
        start, side,
        share_of_side(wide_add_mul(along, y, side.y), wide_add_mul(squared, side.y, side.y)));
    way.y = wide_sub(way.y, wide_clamp(way.y, wide_negate(top), top));
    return way;
}

// Tries the way from a sphere's or a capsule's core to the nearest side.
JOY_INLINE Verdict judge_by_round(const Sieve *sieve, const Wide3 corners[3]) {
    Wide3 shortest = corners[0];
    Wide least = wide_splat(FLT_MAX);
    Verdict verdict = 0;
    for (int k = 0; k < 3; k++) {
        Wide3 way = way_to_side(sieve->half_extents.y, corners[k],
                                wide3_sub(corners[next_axis(k)], corners[k]));
        Wide squared = wide3_dot(way, way);
        Wide extent = wide_add_mul(wide_abs(wide3_dot(way, sieve->half_drift)), sieve->radius,
                                   wide_sqrt(squared));
        verdict |= mask_bits(wide_less_equal(squared, extent)) << 4 * (k + 1);
        shortest = wide3_select(wide_less(squared, least), way, shortest);
        least = wide_min(least, squared);
    }
    return verdict | (15U & ~parted_along(sieve, corners, shortest));
}

// Only `lanes` can be near. It overwrites the corners.
JOY_NOINLINE Verdict sift(const Sieve *sieve, Wide3 corners[3], uint32_t lanes) {
    for (int k = 0; k < 3; k++) {
        corners[k] = wide_frame_into(sieve->axes, wide3_sub(corners[k], sieve->centre));
    }
    lanes &= ~parted_along(
        sieve, corners,
        wide3_cross(wide3_sub(corners[1], corners[0]), wide3_sub(corners[2], corners[0])));
    if (lanes == 0) {
        return 0;
    }
    return (sieve->is_round ? judge_by_round(sieve, corners) : judge_by_box(sieve, corners)) &
           (lanes | ~15U);
}

static bool sift_block(const Sieve *sieve, const Grid *grid, int32_t column, int32_t row,
                       uint32_t lanes) {
    CellBlock block = grid_block(grid, column, row);
    Wide low = wide_min(block.near.y, block.far.y);
    Wide high = wide_max(block.near.y, block.far.y);
    for (int32_t half = 0; half < 2; half++) {
        Wide3 third = half ? (Wide3){block.near.x, block.beyond_z, block.far.z}
                           : (Wide3){block.far.x, block.beyond_x, block.near.z};
        WideMask is_level =
            mask_and(wide_less_equal(wide_splat(sieve->box.min.y), wide_max(high, third.y)),
                     wide_less_equal(wide_min(low, third.y), wide_splat(sieve->box.max.y)));
        uint32_t near = lanes & mask_bits(is_level);
        if (near == 0) {
            continue;
        }
        Wide3 corners[3] = {block.near};
        corners[1 + half] = block.far;
        corners[2 - half] = third;
        Verdict verdict = sift(sieve, corners, near);
        for (near &= verdict; near; near &= near - 1) {
            int32_t lane = __builtin_ctz(near);
            Triangle triangle = grid_triangle(grid, column + lane % 2, row + lane / 2, half);
            if (!sieve->call(sieve->context, &triangle, near_sides_of(verdict, lane))) {
                return false;
            }
        }
    }
    return true;
}

static bool sift_grid(const Sieve *sieve, const Shape *surface) {
    Grid grid = grid_of(surface);
    CellRange cells = grid_cells_under(&grid, sieve->box);
    for (int32_t row = cells.first_row; row <= cells.last_row; row += 2) {
        for (int32_t column = cells.first_column; column <= cells.last_column; column += 2) {
            uint32_t lanes = block_lanes(column < cells.last_column, row < cells.last_row);
            if (!sift_block(sieve, &grid, column, row, lanes)) {
                return false;
            }
        }
    }
    return true;
}

// Takes one to four triangles.
static bool sift_listed(const Sieve *sieve, const Shape *surface, const uint32_t *parts,
                        uint32_t count) {
    const Mesh *mesh = (const Mesh *)surface->asset;
    Wide3 corners[3];
    for (uint32_t k = 0; k < 3; k++) {
        Wide rows[4];
        for (uint32_t lane = 0; lane < 4; lane++) {
            rows[lane] = wide_load(mesh_position(mesh, 3 * parts[lane < count ? lane : 0] + k));
        }
        corners[k] = wide3_mul(wide3_of(wide_transpose(rows[0], rows[1], rows[2], rows[3])),
                               wide3_splat(surface->scale));
    }
    Verdict verdict = sift(sieve, corners, (1U << count) - 1);
    for (uint32_t near = verdict & 15U; near; near &= near - 1) {
        int lane = __builtin_ctz(near);
        Triangle triangle = mesh_triangle(surface, parts[lane]);
        if (!sieve->call(sieve->context, &triangle, near_sides_of(verdict, lane))) {
            return false;
        }
    }
    return true;
}

static bool sift_mesh(const Sieve *sieve, const Shape *surface) {
    Wide3 low = wide3_splat(vec3_divide(sieve->box.min, surface->scale));
    Wide3 high = wide3_splat(vec3_divide(sieve->box.max, surface->scale));
    uint32_t stack[TREE_STACK_SIZE];
    uint32_t parts[4];
    uint32_t count = 0;
    stack[0] = 0;
    for (uint32_t top = 1; top > 0;) {
        const TreeNode *node = &assembly_of(surface)->nodes[stack[--top]];
        uint32_t hits = node_overlaps(node, low, high) & ((1U << node->count) - 1);
        for (; hits; hits &= hits - 1) {
            uint32_t child = node->children[__builtin_ctz(hits)];
            if (!(child & TREE_LEAF)) {
                stack[top++] = child;
                continue;
            }
            parts[count] = child & ~TREE_LEAF;
            count = (count + 1) % 4;
            if (count == 0 && !sift_listed(sieve, surface, parts, 4)) {
                return false;
            }
        }
    }
    return count == 0 || sift_listed(sieve, surface, parts, count);
}

bool joy_find_near_triangles(const Shape *surface, const Visitor *visitor, const Reach *reach,
                             TriangleCall *call, void *context) {
    Aabb bounds = assembly_bounds(surface);
    float slack =
        walk_slack(bounds, visitor->position, vec3_sub(visitor->box.max, visitor->box.min));
    JoyVec3 most = vec3_splat(reach->most + slack);
    JoyVec3 still = vec3_splat(reach->still + slack);
    JoyVec3 back = vec3_min(most, vec3_sub(still, vec3_min(reach->drift, VEC3_ZERO)));
    JoyVec3 ahead = vec3_min(most, vec3_add(still, vec3_max(reach->drift, VEC3_ZERO)));
    Aabb box = {vec3_add(visitor->position, vec3_sub(visitor->box.min, back)),
                vec3_add(visitor->position, vec3_add(visitor->box.max, ahead))};
    if (!aabb_overlaps(box, bounds)) {
        return true;
    }
    Frame axes = visitor->axes;
    JoyVec3 half_drift = vec3_scale(reach->drift, 0.5f);
    JoyVec3 centre = vec3_add(frame_from(axes, visitor->core_centre), half_drift);
    uint32_t type = visitor->shape->type;
    Sieve sieve = {.centre = wide3_splat(vec3_add(visitor->position, centre)),
                   .axes = {wide3_splat(axes.x), wide3_splat(axes.y), wide3_splat(axes.z)},
                   .half_extents = wide3_splat(visitor->core_half_extents),
                   .half_drift = wide3_splat(frame_into(axes, half_drift)),
                   .radius = wide_splat(visitor->shape->radius + still.x),
                   .is_round = type == JOY_SHAPE_SPHERE || type == JOY_SHAPE_CAPSULE,
                   .box = box,
                   .call = call,
                   .context = context};
    return surface->type == SHAPE_MESH ? sift_mesh(&sieve, surface) : sift_grid(&sieve, surface);
}
