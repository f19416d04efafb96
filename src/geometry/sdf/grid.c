#include "geometry/sdf/grid.h"

// A point of the surface is looked for again from this many cells above it.
static const float SECOND_LOOK = 2.0f;

SdfGrid joy_plan_grid(Aabb bounds, uint32_t resolution) {
    const double extents[3] = {(double)bounds.max.x - bounds.min.x,
                               (double)bounds.max.y - bounds.min.y,
                               (double)bounds.max.z - bounds.min.z};
    double size = extents[0] > extents[1] ? extents[0] : extents[1];
    size = extents[2] > size ? extents[2] : size;
    // The greatest value is the grid's diagonal.
    SdfGrid grid = {.cell = (float)(size / resolution),
                    .cells_per_unit = 1.75f * (float)(resolution + 2 * GRID_PADDING) / INT16_MAX};
    grid.origin = vec3_sub(bounds.min, vec3_splat(GRID_PADDING * grid.cell));
    for (int axis = 0; axis < 3; axis++) {
        grid.counts[axis] =
            (uint32_t)ceil(extents[axis] / size * resolution) + 2 * GRID_PADDING + 1;
    }
    return grid;
}

// In cells, and within the grid.
JOY_INLINE Samples sample_within(const SdfGrid *grid, Wide3 at) {
    CellSides sides = cell_sides(grid, at);
    const Wide *v = sides.values;
    Wide near = wide_blend(v[0], v[1], sides.y);
    Wide far = wide_blend(v[2], v[3], sides.y);
    Wide3 slope = {blend_sides(sides.rises, sides.y, sides.z),
                   wide_blend(wide_sub(v[1], v[0]), wide_sub(v[3], v[2]), sides.z),
                   wide_sub(far, near)};
    return (Samples){wide_mul(wide_blend(near, far, sides.z), wide_splat(grid->cells_per_unit)),
                     wide3_unit(slope)};
}

// From the point of the surface that a place in the grid leads to, if that is nearer than `best`.
static Wide3 nearer_way(const SdfGrid *grid, const Wide3 *at, const Wide3 *place, Wide3 best) {
    Wide3 held = held_to_grid(grid, *place);
    Samples there = sample_within(grid, held);
    Wide3 way = wide3_sub(*at, wide3_sub_scaled(held, there.normal, there.distance));
    return wide3_select(wide_less(wide3_dot(way, way), wide3_dot(best, best)), way, best);
}

// Three places in the grid each lead to a point of the surface: the nearest; the one over the foot
// on that point's tangent plane, which is right for a flat face; and where the way to the grid's
// middle enters it, which is right for a ball.
JOY_NOINLINE Samples sample_beyond(const SdfGrid *grid, const Wide3 *at, const Wide3 *held,
                                   const Samples *edge) {
    Wide3 way = wide3_sub(*at, wide3_sub_scaled(*held, edge->normal, edge->distance));
    Wide height = wide_sub(wide3_dot(way, edge->normal), wide_splat(SECOND_LOOK));
    Wide3 place = wide3_sub_scaled(*at, edge->normal, height);
    way = nearer_way(grid, at, &place, way);

    Wide3 middle = wide3_splat(vec3_scale(grid_span(grid), 0.5f));
    Wide3 arm = wide3_sub(*at, middle);
    Wide3 size = wide3_abs(arm);
    Wide excess = wide_max(wide_max(wide_div(size.x, middle.x), wide_div(size.y, middle.y)),
                           wide_max(wide_div(size.z, middle.z), wide_splat(1.0f)));
    place = wide3_add_scaled(middle, arm, wide_div(wide_splat(1.0f), excess));
    way = nearer_way(grid, at, &place, way);
    return (Samples){wide3_length(way), wide3_unit(way)};
}

Samples joy_sample_grid(const SdfGrid *grid, const Wide3 *points) {
    Wide3 at = in_cells(grid, *points);
    Wide3 held = held_to_grid(grid, at);
    Samples samples = sample_within(grid, held);
    Wide3 e = wide3_sub(at, held);
    WideMask is_beyond = wide_greater(wide3_dot(e, e), wide_zero());
    if (!grid->is_short_sighted && mask_bits(is_beyond) != 0) {
        Samples beyond = sample_beyond(grid, &at, &held, &samples);
        samples = (Samples){wide_select(is_beyond, beyond.distance, samples.distance),
                            wide3_select(is_beyond, beyond.normal, samples.normal)};
    }
    samples.distance = wide_mul(samples.distance, wide_splat(grid->cell));
    return samples;
}
