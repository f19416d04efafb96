// Meshes and heightfields, and the triangles that they are made of.
#ifndef JOY_GEOMETRY_PARTS_TRIANGLES_H
#define JOY_GEOMETRY_PARTS_TRIANGLES_H

#include "core/wide_vector.h"
#include "geometry/parts/assembly.h"

// In the shape's own space, with its scale. A heightfield's run anticlockwise from above.
typedef struct Triangle {
    JoyVec3 corners[3];
    uint32_t part;
} Triangle;

JOY_INLINE bool vec3_same(JoyVec3 a, JoyVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

JOY_INLINE JoyVec3 vec3_divide(JoyVec3 a, JoyVec3 b) {
    return (JoyVec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

// Lane k holds corner k, and the last lane the first again.
JOY_INLINE Wide3 wide_corners(const JoyVec3 corners[3]) {
    Wide last = wide_load((const char *)&corners[2] - sizeof(float));
    return wide3_of(wide_transpose(wide_load(&corners[0]), wide_load(&corners[1]),
                                   WIDE_SHUFFLE(last, last, 1, 2, 3, 3), wide_load(&corners[0])));
}

// Meshes

// Corner 3 t + k is corner k of triangle t.
typedef struct Mesh {
    Assembly assembly;
    const JoyVec3 *positions;
    const uint32_t *indices; // by corner; NULL if each corner has its own position
    uint32_t corner_count;
    // The corners at one place form a ring. NO_INDEX in a triangle too thin to have a normal.
    uint32_t *next_corners;
} Mesh;

JOY_INLINE const JoyVec3 *mesh_position(const Mesh *mesh, uint32_t corner) {
    return &mesh->positions[mesh->indices ? mesh->indices[corner] : corner];
}

JOY_INLINE JoyVec3 mesh_corner(const Shape *shape, uint32_t corner) {
    return vec3_mul(*mesh_position((const Mesh *)shape->asset, corner), shape->scale);
}

JOY_INLINE Triangle mesh_triangle(const Shape *shape, uint32_t part) {
    return (Triangle){{mesh_corner(shape, 3 * part), mesh_corner(shape, 3 * part + 1),
                       mesh_corner(shape, 3 * part + 2)},
                      part};
}

// Such a triangle stops rays, so that a surface has no cracks, but gives no contacts.
JOY_INLINE bool is_sliver(const Shape *shape, uint32_t part) {
    uint32_t corner = 3 * part;
    return shape->type == SHAPE_MESH &&
           ((const Mesh *)shape->asset)->next_corners[corner] == NO_INDEX;
}

// Heightfields

enum { MAX_GRID_LEVELS = 16 };

// The least and greatest heights in the quarters of a square of cells.
typedef struct HeightRanges {
    float low[4], high[4];
} HeightRanges;

// The cell at (column, row) has the triangles 2 (row (columns - 1) + column) and the next. They
// meet on the diagonal from its least x and z to its greatest, and the first is on the +X side.
typedef struct Heightfield {
    Assembly assembly;
    float spacing_x, spacing_z;
    uint32_t columns, rows;
    const float *heights;
    uint32_t column_bits; // enough for the column of any cell
    // Level L, from 1, has the squares of 2^(L + 1) cells a side, row by row.
    HeightRanges *ranges;
    uint32_t level_starts[MAX_GRID_LEVELS];
} Heightfield;

JOY_INLINE uint32_t squares_along(uint32_t lines, uint32_t level) {
    return ((lines - 2) >> (level + 1)) + 1;
}

// Of the square that holds a cell.
JOY_INLINE HeightRanges *heightfield_ranges(const Heightfield *field, uint32_t level,
                                            int32_t column, int32_t row) {
    return &field->ranges[field->level_starts[level] +
                          ((uint32_t)row >> (level + 1)) * squares_along(field->columns, level) +
                          ((uint32_t)column >> (level + 1))];
}

// A heightfield at some scale.
typedef struct Grid {
    const float *heights;
    int32_t columns, rows;
    JoyVec3 step;                    // for a column, a unit of height and a row
    float middle_column, middle_row; // where x and z are 0
} Grid;

JOY_INLINE Grid grid_of(const Shape *shape) {
    const Heightfield *field = (const Heightfield *)shape->asset;
    return (Grid){field->heights,
                  (int32_t)field->columns,
                  (int32_t)field->rows,
                  vec3_mul((JoyVec3){field->spacing_x, 1.0f, field->spacing_z}, shape->scale),
                  0.5f * (float)(field->columns - 1),
                  0.5f * (float)(field->rows - 1)};
}

JOY_INLINE JoyVec3 grid_point(const Grid *grid, int32_t column, int32_t row) {
    return vec3_mul((JoyVec3){(float)column - grid->middle_column,
                              grid->heights[row * grid->columns + column],
                              (float)row - grid->middle_row},
                    grid->step);
}

JOY_INLINE Triangle grid_triangle(const Grid *grid, int32_t column, int32_t row, int32_t half) {
    return (Triangle){{grid_point(grid, column, row), grid_point(grid, column + 1 - half, row + 1),
                       grid_point(grid, column + 1, row + half)},
                      (uint32_t)(2 * (row * (grid->columns - 1) + column) + half)};
}

// The cell, of those between `lines` grid lines, that is nearest to a place counted in lines.
JOY_INLINE int32_t grid_cell(float place, int32_t lines) {
    return (int32_t)float_min((float)(lines - 2), float_max(0.0f, place));
}

typedef struct CellRange {
    int32_t first_column, first_row, last_column, last_row;
} CellRange;

// The cells above or below a box, or else the nearest.
JOY_INLINE CellRange grid_cells_under(const Grid *grid, Aabb box) {
    Wide middle =
        wide_make(grid->middle_column, grid->middle_row, grid->middle_column, grid->middle_row);
    Wide step = wide_make(grid->step.x, grid->step.z, grid->step.x, grid->step.z);
    Wide places = wide_div(wide_make(box.min.x, box.min.z, box.max.x, box.max.z), step);
    Wide cells = wide_min(wide_max(wide_zero(), wide_add(places, middle)),
                          wide_sub(wide_add(middle, middle), wide_splat(1.0f)));
    return (CellRange){(int32_t)wide_lane(cells, 0), (int32_t)wide_lane(cells, 1),
                       (int32_t)wide_lane(cells, 2), (int32_t)wide_lane(cells, 3)};
}

// The quarters of a square lie in the lanes row by row. These are the ones that exist.
JOY_INLINE uint32_t block_lanes(bool has_second_column, bool has_second_row) {
    return (has_second_column ? 3U : 1U) * (has_second_row ? 5U : 1U);
}

// Where the quarters begin and end along X, or along Z if `by_rows`. Each is `span` cells wide.
JOY_INLINE void quarter_sides(int32_t first, int32_t span, float middle, float step, bool by_rows,
                              Wide *low, Wide *high) {
    Wide lines = wide_add_mul(wide_splat((float)first - middle), wide_make(0.0f, 1.0f, 2.0f, 2.0f),
                              wide_splat((float)span));
    Wide at = wide_mul(lines, wide_splat(step));
    *low = by_rows ? WIDE_SHUFFLE(at, at, 0, 0, 1, 1) : WIDE_SHUFFLE(at, at, 0, 1, 0, 1);
    *high = by_rows ? WIDE_SHUFFLE(at, at, 1, 1, 2, 2) : WIDE_SHUFFLE(at, at, 1, 2, 1, 2);
}

// Two by two cells: the ends of each one's diagonal, and the heights of its other corners.
typedef struct CellBlock {
    Wide3 near, far;
    Wide beyond_x, beyond_z;
} CellBlock;

// Lanes past the grid's end hold finite numbers that mean nothing.
JOY_INLINE CellBlock grid_block(const Grid *grid, int32_t column, int32_t row) {
    const float *heights = &grid->heights[row * grid->columns + column];
    Wide step = wide_splat(grid->step.y);
    Wide first = wide_mul(wide_load(heights), step);
    heights += grid->columns;
    Wide second = wide_mul(wide_load(heights), step);
    Wide third = wide_mul(wide_load(heights + (row + 2 < grid->rows ? grid->columns : 0)), step);
    CellBlock block = {.near.y = WIDE_SHUFFLE(first, second, 0, 1, 4, 5),
                       .far.y = WIDE_SHUFFLE(second, third, 1, 2, 5, 6),
                       .beyond_x = WIDE_SHUFFLE(first, second, 1, 2, 5, 6),
                       .beyond_z = WIDE_SHUFFLE(second, third, 0, 1, 4, 5)};
    quarter_sides(column, 1, grid->middle_column, grid->step.x, false, &block.near.x, &block.far.x);
    quarter_sides(row, 1, grid->middle_row, grid->step.z, true, &block.near.z, &block.far.z);
    return block;
}

JOY_INLINE void block_range(CellBlock block, Wide *low, Wide *high) {
    *low = wide_min(wide_min(block.near.y, block.far.y), wide_min(block.beyond_x, block.beyond_z));
    *high = wide_max(wide_max(block.near.y, block.far.y), wide_max(block.beyond_x, block.beyond_z));
}

// The triangle above or below the point. False if that is beside the grid.
bool joy_heightfield_triangle_at(const Shape *shape, JoyVec3 point, Triangle *triangle);

// Neighbours

// A corner with more triangles than this counts as lying on the surface's border.
enum { MAX_FAN_BLADES = 32 };

// The triangles that meet at a corner, each as its two sides from there.
typedef struct Fan {
    JoyVec3 spokes[2 * MAX_FAN_BLADES];
    uint32_t spoke_count;
    bool is_cut_short;
} Fan;

void joy_mesh_fan(const Shape *shape, uint32_t part, uint32_t corner, Fan *fan);
void joy_heightfield_fan(const Shape *shape, uint32_t part, uint32_t corner, Fan *fan);

// Only the triangles on the side from one corner to another, each as that side and then its other
// one. The triangle's own is left out.
void joy_mesh_wings(const Shape *shape, const Triangle *triangle, uint32_t from, uint32_t to,
                    Fan *fan);
void joy_heightfield_wings(const Shape *shape, const Triangle *triangle, uint32_t from, uint32_t to,
                           Fan *fan);

// Whether no triangle with a lower number is known to have the side that starts at this corner.
bool joy_mesh_side_is_first(const Shape *shape, uint32_t part, uint32_t corner);

// The same for a mesh or a heightfield. It is false for all sides of a sliver.
bool joy_side_is_first(const Shape *shape, const Triangle *triangle, uint32_t side);

// The unit vector from a side into the triangle that has this spoke. `along` is the side's own.
JOY_INLINE JoyVec3 wing_across(JoyVec3 along, JoyVec3 spoke) {
    return vec3_unit_or(vec3_add_scaled(spoke, along, -vec3_dot(spoke, along)), VEC3_ZERO);
}

// Sets a x b, and gives its squared length. Doubles keep it right for thin triangles.
JOY_INLINE double cross_in_doubles(JoyVec3 a, JoyVec3 b, double cross[3]) {
    cross[0] = (double)a.y * b.z - (double)a.z * b.y;
    cross[1] = (double)a.z * b.x - (double)a.x * b.z;
    cross[2] = (double)a.x * b.y - (double)a.y * b.x;
    return cross[0] * cross[0] + cross[1] * cross[1] + cross[2] * cross[2];
}

// The unit vector along a x b, or false if they are parallel.
JOY_INLINE bool unit_cross(JoyVec3 a, JoyVec3 b, JoyVec3 *normal) {
    double cross[3];
    double squared = cross_in_doubles(a, b, cross);
    if (squared == 0.0) {
        return false;
    }
    double inverse = 1.0 / sqrt(squared);
    *normal = (JoyVec3){(float)(cross[0] * inverse), (float)(cross[1] * inverse),
                        (float)(cross[2] * inverse)};
    return true;
}

JOY_INLINE bool triangle_normal(const JoyVec3 corners[3], JoyVec3 *normal) {
    return unit_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]), normal);
}

#endif
