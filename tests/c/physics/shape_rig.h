// Short ways to make shared shapes and bodies that have them. The caller releases each shape.
#ifndef JOY_TEST_PHYSICS_SHAPE_RIG_H
#define JOY_TEST_PHYSICS_SHAPE_RIG_H

#include "core/memory.h"
#include "rig.h"

static inline JoyShape *box_hull(JoyVec3 middle, JoyVec3 half) {
    JoyVec3 corners[8];
    for (int i = 0; i < 8; i++) {
        JoyVec3 signs = xyz(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        corners[i] = vec3_add(middle, vec3_mul(half, signs));
    }
    JoyShape *shape;
    JoyError error;
    CHECK_OK(joy_shape_create_hull(corners, 8, &shape, &error));
    return shape;
}

// A square of cells in the plane y = 0 about the origin. No two triangles share an index.
static inline JoyShape *flat_mesh(uint32_t cells, float cell) {
    static const uint32_t CORNERS[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    uint32_t count = 6 * cells * cells;
    JoyVec3 *positions = joy_allocate(count * sizeof *positions);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i / 6 % cells + CORNERS[i % 6][0];
        uint32_t row = i / 6 / cells + CORNERS[i % 6][1];
        positions[i] = xyz(cell * (column - cells / 2.0), 0, cell * (row - cells / 2.0));
    }
    JoyShape *shape;
    JoyError error;
    CHECK_OK(joy_shape_create_mesh(positions, count, NULL, 0, &shape, &error));
    joy_free(positions);
    return shape;
}

static inline JoyPartOptions box_part(JoyVec3 position, JoyVec3 half) {
    JoyPartOptions part = joy_part_defaults();
    part.position = position;
    part.half_extents = half;
    return part;
}

static inline JoyShape *compound_with(const JoyPartOptions *parts, uint32_t count) {
    JoyShape *shape;
    JoyError error;
    CHECK_OK(joy_shape_create_compound(parts, count, &shape, &error));
    return shape;
}

// Its feet are at y = 0 and its top at y = 1.
static inline JoyShape *table_shape(void) {
    JoyPartOptions parts[5] = {box_part(xyz(0, 0.95, 0), xyz(1, 0.05, 0.6))};
    for (int i = 1; i < 5; i++) {
        parts[i] =
            box_part(xyz(i & 1 ? 0.9 : -0.9, 0.45, i & 2 ? 0.5 : -0.5), xyz(0.05, 0.45, 0.05));
    }
    return compound_with(parts, 5);
}

static inline JoyBodyOptions sharing(JoyShape *shape, float mass, JoyVec3 position) {
    JoyBodyOptions options = shaped(JOY_SHAPE_SHARED, mass, position);
    options.shared = shape;
    return options;
}

// Gives the caller's reference to the world.
static inline JoyBody add_owning(JoyWorld *world, JoyBodyOptions options) {
    JoyBody body = add(world, options);
    joy_shape_release(options.shared);
    return body;
}

// 17 by 17 heights of 0, a metre apart.
static inline JoyBody add_flat_heightfield(JoyWorld *world, JoyVec3 origin,
                                           JoyBodyOptions options) {
    static const float HEIGHTS[17 * 17];
    JoyHeightGrid grid = {1, 1, 17, 17, HEIGHTS, COUNT_OF(HEIGHTS)};
    JoyBody body;
    CHECK_OK(joy_world_create_heightfield_body(world, origin, &grid, &options, &body));
    return body;
}

#endif
