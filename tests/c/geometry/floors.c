#include "geometry/floors.h"

#include "core/memory.h"
#include "test.h"

double flat_relief(double x, double z) {
    (void)x;
    (void)z;
    return 0;
}

static JoyVec3 grid_place(Relief *relief, uint32_t cells, float spacing, double shift,
                          uint32_t column, uint32_t row) {
    float x = ((float)column - (float)cells / 2) * spacing;
    float z = ((float)row - (float)cells / 2) * spacing;
    return (JoyVec3){x, (float)relief(x + shift, z), z};
}

JoyShape *grid_heightfield(Relief *relief, uint32_t cells, float spacing, double shift) {
    uint32_t lines = cells + 1;
    float *heights = joy_allocate(sizeof *heights * lines * lines);
    for (uint32_t i = 0; i < lines * lines; i++) {
        heights[i] = grid_place(relief, cells, spacing, shift, i % lines, i / lines).y;
    }
    JoyHeightGrid grid = {spacing, spacing, lines, lines, heights, lines * lines};
    JoyShape *shape;
    JoyError error;
    CHECK(joy_shape_create_heightfield(&grid, &shape, &error) == JOY_OK);
    joy_free(heights);
    return shape;
}

JoyShape *mesh_of(const JoyVec3 *corners, uint32_t count) {
    JoyShape *shape;
    JoyError error;
    CHECK(joy_shape_create_mesh(corners, count, NULL, 0, &shape, &error) == JOY_OK);
    return shape;
}

JoyShape *grid_mesh(Relief *relief, uint32_t cells, float spacing, double shift) {
    static const uint32_t STEPS[6][2] = {{0, 0}, {1, 1}, {1, 0}, {0, 0}, {1, 1}, {0, 1}};
    uint32_t count = 6 * cells * cells;
    JoyVec3 *corners = joy_allocate(count * sizeof *corners);
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = grid_place(relief, cells, spacing, shift, i / 6 % cells + STEPS[i % 6][0],
                                i / 6 / cells + STEPS[i % 6][1]);
    }
    JoyShape *shape = mesh_of(corners, count);
    joy_free(corners);
    return shape;
}

JoyShape *box_mesh(JoyVec3 half_extents) {
    static const uint32_t INDICES[36] = {0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7, 0, 5, 1, 0, 4, 5,
                                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 7, 3, 1, 5, 7};
    JoyVec3 positions[8];
    for (int i = 0; i < 8; i++) {
        positions[i] = (JoyVec3){i & 1 ? half_extents.x : -half_extents.x,
                                 i & 2 ? half_extents.y : -half_extents.y,
                                 i & 4 ? half_extents.z : -half_extents.z};
    }
    JoyShape *shape;
    JoyError error;
    CHECK(joy_shape_create_mesh(positions, 8, INDICES, 36, &shape, &error) == JOY_OK);
    return shape;
}
