// Distances on a grid of 16-bit nodes, read at four points at once.
#ifndef JOY_GEOMETRY_SDF_GRID_H
#define JOY_GEOMETRY_SDF_GRID_H

#include "core/simd_integer.h"
#include "geometry/aabb.h"
#include "geometry/lanes.h"

// Cells between the surface's bounds and the edge of the grid.
enum { GRID_PADDING = 3 };

typedef struct SdfGrid {
    const int16_t *nodes; // X runs fastest, then Y
    uint32_t counts[3];
    JoyVec3 origin; // of node 0
    float cell;
    float cells_per_unit;  // of a node's value
    bool is_short_sighted; // its reader has no use for what lies beyond it
} SdfGrid;

// How far four points are from a surface, and which way is out.
typedef struct Samples {
    Wide distance;
    Wide3 normal; // unit
} Samples;

// The grid for a surface with these bounds, without its nodes.
SdfGrid joy_plan_grid(Aabb bounds, uint32_t resolution);

// Trilinear within the grid. Beyond it, the distance to a point of the surface that is about
// nearest.
Samples joy_sample_grid(const SdfGrid *grid, const Wide3 *points);

JOY_INLINE uint32_t node_count(const SdfGrid *grid) {
    return grid->counts[0] * grid->counts[1] * grid->counts[2];
}

// The last node, in cells from the first.
JOY_INLINE JoyVec3 grid_span(const SdfGrid *grid) {
    return (JoyVec3){(float)(grid->counts[0] - 1), (float)(grid->counts[1] - 1),
                     (float)(grid->counts[2] - 1)};
}

JOY_INLINE Wide3 in_cells(const SdfGrid *grid, Wide3 points) {
    return wide3_scale(wide3_sub(points, wide3_splat(grid->origin)), wide_splat(1.0f / grid->cell));
}

// A NaN becomes 0.
JOY_INLINE Wide3 held_to_grid(const SdfGrid *grid, Wide3 at) {
    Wide3 last = wide3_splat(grid_span(grid));
    return (Wide3){wide_min(wide_max(wide_zero(), at.x), last.x),
                   wide_min(wide_max(wide_zero(), at.y), last.y),
                   wide_min(wide_max(wide_zero(), at.z), last.z)};
}

// The four sides of a cell that run along X: the value where each passes a point, and its rise.
typedef struct CellSides {
    Wide values[4], rises[4]; // low Y and Z, high Y, high Z, and both high
    Wide y, z;                // the points' shares of the cell
} CellSides;

// `at` is in cells, and within the grid.
JOY_INLINE CellSides cell_sides(const SdfGrid *grid, Wide3 at) {
    Wide3 last = wide3_splat(vec3_sub(grid_span(grid), vec3_splat(1.0f)));
    Wide half = wide_splat(0.5f);
    Wide3 corner = {wide_min(wide_round(wide_sub(at.x, half)), last.x),
                    wide_min(wide_round(wide_sub(at.y, half)), last.y),
                    wide_min(wide_round(wide_sub(at.z, half)), last.z)};
    uint32_t row = grid->counts[0];
    uint32_t layer = row * grid->counts[1];
    uint32_t indices[4];
    wide_to_indices(wide_add_mul(wide_add_mul(corner.x, corner.y, wide_splat((float)row)), corner.z,
                                 wide_splat((float)layer)),
                    indices);
    Wide3 share = wide3_sub(at, corner);
    CellSides sides = {.y = share.y, .z = share.z};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 4; i++) {
        Wide low;
        Wide high;
        wide_gather_pairs(grid->nodes + (i % 2 * row + i / 2 * layer), indices, &low, &high);
        sides.rises[i] = wide_sub(high, low);
        sides.values[i] = wide_add_mul(low, sides.rises[i], share.x);
    }
    return sides;
}

JOY_INLINE Wide wide_blend(Wide from, Wide to, Wide share) {
    return wide_add_mul(from, wide_sub(to, from), share);
}

JOY_INLINE Wide blend_sides(const Wide four[4], Wide y, Wide z) {
    return wide_blend(wide_blend(four[0], four[1], y), wide_blend(four[2], four[3], y), z);
}

// Trilinear within the grid, and beyond it no more than the distance. With d at the grid's nearest
// point and e the way from there, and since the surface keeps p cells from the grid's edge:
//     distance^2 >= d^2 + e . e + 2 p (|e.x| + |e.y| + |e.z|)
JOY_INLINE Wide grid_bound(const SdfGrid *grid, Wide3 points) {
    Wide3 at = in_cells(grid, points);
    Wide3 held = held_to_grid(grid, at);
    CellSides sides = cell_sides(grid, held);
    Wide d =
        wide_mul(blend_sides(sides.values, sides.y, sides.z), wide_splat(grid->cells_per_unit));
    Wide3 e = wide3_abs(wide3_sub(at, held));
    Wide twice = wide_splat(2.0f * GRID_PADDING);
    Wide more = wide3_dot(e, wide3_add(e, (Wide3){twice, twice, twice}));
    d = wide_select(wide_greater(more, wide_zero()), wide_sqrt(wide_add_mul(more, d, d)), d);
    return wide_mul(d, wide_splat(grid->cell));
}

// `a` at unit length, or else up.
JOY_INLINE Wide3 wide3_unit(Wide3 a) {
    Wide length = wide3_length(a);
    WideMask has_length = wide_greater(length, wide_splat(1e-18f));
    Wide3 unit = wide3_scale(a, wide_div(wide_splat(1.0f), wide_max(length, wide_splat(1e-18f))));
    return wide3_select(has_length, unit, wide3_splat((JoyVec3){0.0f, 1.0f, 0.0f}));
}

#endif
