// Meshes and heightfields, and the triangles that they are made of.
#ifndef JOY_GEOMETRY_PARTS_TRIANGLES_H
#define JOY_GEOMETRY_PARTS_TRIANGLES_H

#include "geometry/parts/assembly.h"

// Corner 3 t + k is corner k of triangle t.
typedef struct Mesh {
    Assembly assembly;
    const JoyVec3 *positions;
    const uint32_t *indices; // by corner; NULL if each corner has its own position
    uint32_t corner_count;
    // The corners at one place form a ring. NO_INDEX in a triangle without area.
    uint32_t *next_corners;
} Mesh;

// The cell at (column, row) has the triangles 2 (row (columns - 1) + column) and the next. They meet
// on the diagonal from its least x and z to its greatest, and the first is on the +X side.
typedef struct Heightfield {
    Assembly assembly;
    float spacing_x, spacing_z;
    uint32_t columns, rows;
    const float *heights;
} Heightfield;

JOY_INLINE bool vec3_same(JoyVec3 a, JoyVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

JOY_INLINE JoyVec3 mesh_corner(const Mesh *mesh, JoyVec3 scale, uint32_t corner) {
    return vec3_mul(mesh->positions[mesh->indices ? mesh->indices[corner] : corner], scale);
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

// The cell, of those between `lines` grid lines, that is nearest to a place counted in lines.
JOY_INLINE int32_t grid_cell(float place, int32_t lines) {
    return (int32_t)float_min((float)(lines - 2), float_max(0.0f, place));
}

// In the shape's own space, with its scale. A heightfield's run anticlockwise from above.
typedef struct Triangle {
    JoyVec3 corners[3];
    uint32_t part;
} Triangle;

JOY_INLINE Triangle grid_triangle(const Grid *grid, int32_t column, int32_t row, int32_t half) {
    return (Triangle){{grid_point(grid, column, row), grid_point(grid, column + 1 - half, row + 1),
                       grid_point(grid, column + 1, row + half)},
                      (uint32_t)(2 * (row * (grid->columns - 1) + column) + half)};
}

// The triangle above or below the point. False if that is beside the grid.
bool joy_heightfield_triangle_at(const Shape *shape, JoyVec3 point, Triangle *triangle);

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

// Whether no triangle with a lower number is known to have the side that starts at this corner.
bool joy_mesh_side_is_first(const Shape *shape, uint32_t part, uint32_t corner);

// The unit vector along a x b, or false if they are parallel. Doubles keep it right for slivers.
JOY_INLINE bool unit_cross(JoyVec3 a, JoyVec3 b, JoyVec3 *normal) {
    double x = (double)a.y * b.z - (double)a.z * b.y;
    double y = (double)a.z * b.x - (double)a.x * b.z;
    double z = (double)a.x * b.y - (double)a.y * b.x;
    double squared = x * x + y * y + z * z;
    if (squared == 0.0) {
        return false;
    }
    double inverse = 1.0 / sqrt(squared);
    *normal = (JoyVec3){(float)(x * inverse), (float)(y * inverse), (float)(z * inverse)};
    return true;
}

JOY_INLINE bool triangle_normal(const JoyVec3 corners[3], JoyVec3 *normal) {
    return unit_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]), normal);
}

#endif
