// Building a heightfield, and finding one's way on its grid.
#include "core/number_text.h"
#include "geometry/parts/triangles.h"
#include "geometry/shape_options.h"

enum { MAX_GRID_LINES = 1 << 16, MAX_HEIGHTS = JOY_MAX_HEIGHTS };

// The heights follow, as f32.
typedef struct StoredHeightfield {
    uint32_t type;
    float spacing_x, spacing_z;
    uint32_t columns, rows;
} StoredHeightfield;

static bool check_lines(JoyError *error, const char *path, uint32_t lines, float spacing) {
    if (!joy_check_count(error, path, lines, 2, UINT32_MAX) ||
        !joy_check_limit(error, path, lines, MAX_GRID_LINES, path)) {
        return false;
    }
    return joy_check_range(error, "spacing", spacing, MIN_RADIUS,
                           2.0f * MAX_SIZE / (float)(lines - 1));
}

static bool check_grid(JoyError *error, StoredHeightfield header, uint64_t height_count) {
    uint64_t needed = (uint64_t)header.columns * header.rows;
    if (!joy_check_positive(error, "spacing", header.spacing_x, MAX_SIZE) ||
        !joy_check_positive(error, "spacing", header.spacing_z, MAX_SIZE) ||
        !check_lines(error, "columns", header.columns, header.spacing_x) ||
        !check_lines(error, "rows", header.rows, header.spacing_z) ||
        !joy_check_limit(error, "heights", needed, MAX_HEIGHTS, "values")) {
        return false;
    }
    if (height_count != needed) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "heights",
                 "must have %u values for %u columns and %u rows, got %s", (uint32_t)needed,
                 header.columns, header.rows, joy_double_text((double)height_count).text);
    }
    return height_count == needed;
}

static void destroy(JoyAsset *asset) {
    joy_free(((Heightfield *)asset)->ranges);
    joy_assembly_destroy(asset);
}

// The least and greatest height in the square at some level that starts at a cell. It fills in the
// ranges of that square and of all within it.
static void survey_square(const Heightfield *field, uint32_t level, uint32_t column, uint32_t row,
                          float *low, float *high) {
    *low = FLT_MAX;
    *high = -FLT_MAX;
    if (column >= field->columns - 1 || row >= field->rows - 1) {
        return;
    }
    if (level == 0) {
        for (uint32_t z = row; z <= row + 2 && z < field->rows; z++) {
            for (uint32_t x = column; x <= column + 2 && x < field->columns; x++) {
                *low = float_min(*low, field->heights[z * field->columns + x]);
                *high = float_max(*high, field->heights[z * field->columns + x]);
            }
        }
        return;
    }
    HeightRanges *ranges = heightfield_ranges(field, level, (int32_t)column, (int32_t)row);
    for (uint32_t i = 0; i < 4; i++) {
        survey_square(field, level - 1, column + (i % 2 << level), row + (i / 2 << level),
                      &ranges->low[i], &ranges->high[i]);
        *low = float_min(*low, ranges->low[i]);
        *high = float_max(*high, ranges->high[i]);
    }
}

// Sets the ranges and the bounds. False if memory ran out.
static bool survey(Heightfield *field) {
    uint32_t count = 0;
    uint32_t top = 0;
    while (squares_along(field->columns, top) * squares_along(field->rows, top) > 1) {
        field->level_starts[++top] = count;
        count += squares_along(field->columns, top) * squares_along(field->rows, top);
    }
    field->ranges = joy_allocate(count * sizeof *field->ranges);
    if (!field->ranges) {
        return false;
    }
    JoyVec3 half = {0.5f * (float)(field->columns - 1) * field->spacing_x, 0.0f,
                    0.5f * (float)(field->rows - 1) * field->spacing_z};
    Aabb *bounds = &field->assembly.bounds;
    *bounds = (Aabb){vec3_negate(half), half};
    survey_square(field, top, 0, 0, &bounds->min.y, &bounds->max.y);
    return true;
}

static JoyStatus create(StoredHeightfield header, const void *heights, uint64_t height_count,
                        JoyShape **shape, JoyError *error) {
    if (!check_grid(error, header, heights ? height_count : 0) || !heights) {
        return error->status;
    }
    size_t height_bytes = (size_t)height_count * sizeof(float);
    Heightfield *field = joy_assembly_create(sizeof *field, SHAPE_HEIGHTFIELD, destroy);
    if (!field || !joy_assembly_store(&field->assembly, NULL, sizeof header + height_bytes)) {
        return joy_assembly_finish((Assembly *)field, joy_fail_out_of_memory(error), shape);
    }
    memcpy(field->assembly.stored, &header, sizeof header);
    field->heights = memcpy(field->assembly.stored + sizeof header, heights, height_bytes);
    if (!joy_check_coordinates(error, "heights", field->heights, (uint32_t)height_count, 1)) {
        return joy_assembly_finish(&field->assembly, error->status, shape);
    }
    field->spacing_x = header.spacing_x;
    field->spacing_z = header.spacing_z;
    field->columns = header.columns;
    field->rows = header.rows;
    field->column_bits = 32 - (uint32_t)__builtin_clz((header.columns - 2) | 1);
    return joy_assembly_finish(&field->assembly,
                               survey(field) ? JOY_OK : joy_fail_out_of_memory(error), shape);
}

JoyStatus joy_shape_create_heightfield(const JoyHeightGrid *grid, JoyShape **shape,
                                       JoyError *error) {
    StoredHeightfield header = {SHAPE_HEIGHTFIELD, grid->spacing_x, grid->spacing_z, grid->columns,
                                grid->rows};
    return create(header, grid->heights, grid->height_count, shape, error);
}

JoyStatus joy_heightfield_read(const uint8_t *data, size_t size, JoyShape **shape,
                               JoyError *error) {
    StoredHeightfield header;
    if (size < sizeof header || size % sizeof(float) != 0) {
        return joy_fail_stored_length(error);
    }
    memcpy(&header, data, sizeof header);
    return create(header, data + sizeof header, (size - sizeof header) / sizeof(float), shape,
                  error);
}

bool joy_heightfield_triangle_at(const Shape *shape, JoyVec3 point, Triangle *triangle) {
    Grid grid = grid_of(shape);
    float x = point.x / grid.step.x;
    float z = point.z / grid.step.z;
    if (!(fabsf(x) <= grid.middle_column && fabsf(z) <= grid.middle_row)) {
        return false;
    }
    x += grid.middle_column;
    z += grid.middle_row;
    int32_t column = grid_cell(x, grid.columns);
    int32_t row = grid_cell(z, grid.rows);
    *triangle = grid_triangle(&grid, column, row, x - (float)column < z - (float)row);
    return true;
}

void joy_heightfield_fan(const Shape *shape, uint32_t part, uint32_t corner, Fan *fan) {
    // In columns and rows: from a cell to the corners of its halves, and round a grid point.
    static const int8_t CORNERS[2][3][2] = {{{0, 0}, {1, 1}, {1, 0}}, {{0, 0}, {0, 1}, {1, 1}}};
    static const int8_t AROUND[7][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, 0}};
    Grid grid = grid_of(shape);
    int32_t column = (int32_t)(part / 2) % (grid.columns - 1) + CORNERS[part % 2][corner][0];
    int32_t row = (int32_t)(part / 2) / (grid.columns - 1) + CORNERS[part % 2][corner][1];
    JoyVec3 hub = grid_point(&grid, column, row);
    JoyVec3 previous = VEC3_ZERO;
    bool has_previous = false;
    uint32_t count = 0;
    for (int i = 0; i < 7; i++) {
        int32_t x = column + AROUND[i][0];
        int32_t z = row + AROUND[i][1];
        if (x < 0 || x >= grid.columns || z < 0 || z >= grid.rows) {
            has_previous = false;
            continue;
        }
        JoyVec3 spoke = vec3_sub(grid_point(&grid, x, z), hub);
        if (has_previous) {
            fan->spokes[count++] = previous;
            fan->spokes[count++] = spoke;
        }
        previous = spoke;
        has_previous = true;
    }
    fan->spoke_count = count;
    fan->is_cut_short = false;
}

void joy_heightfield_wings(const Shape *shape, const Triangle *triangle, uint32_t from, uint32_t to,
                           Fan *fan) {
    // From a cell to the grid point that is across a side from each corner of its halves.
    static const int8_t ACROSS[2][3][2] = {{{2, 1}, {0, -1}, {0, 1}}, {{1, 2}, {1, 0}, {-1, 0}}};
    Grid grid = grid_of(shape);
    int32_t cell = (int32_t)(triangle->part / 2);
    const int8_t *across = ACROSS[triangle->part % 2][3 - from - to];
    int32_t column = cell % (grid.columns - 1) + across[0];
    int32_t row = cell / (grid.columns - 1) + across[1];
    fan->is_cut_short = false;
    fan->spoke_count = 0;
    if (column >= 0 && column < grid.columns && row >= 0 && row < grid.rows) {
        fan->spokes[0] = vec3_sub(triangle->corners[to], triangle->corners[from]);
        fan->spokes[1] = vec3_sub(grid_point(&grid, column, row), triangle->corners[from]);
        fan->spoke_count = 2;
    }
}
