// The height of a sample: the source, plus made-up detail, plus craters.
#include <math.h>

#include "core/hash.h"
#include "terrain/surface.h"

static const double RIM_HALF_WIDTH = 0.6; // radii
// Craters pile up without end, and a heightfield takes no more than this, m.
static const double MAX_SAMPLE = 1e6;

// A cell's corners are a, b (+X), c (+Z) and d, and its triangles meet on the diagonal a-d.
typedef struct Cell {
    double a, b, c, d;
    double x, z; // fractions
} Cell;

static double rise_along_x(Cell cell) {
    return cell.x >= cell.z ? cell.b - cell.a : cell.d - cell.c;
}

static double rise_along_z(Cell cell) {
    return cell.x >= cell.z ? cell.d - cell.b : cell.c - cell.a;
}

static double height_in(Cell cell) {
    return cell.a + rise_along_x(cell) * cell.x + rise_along_z(cell) * cell.z;
}

static uint32_t cells_across(const JoyTerrain *terrain, int32_t level, int axis) {
    return tiles_across(terrain, level, axis) * terrain->settings.tile_cells;
}

// Where the sample (i, j) lies in a grid that is `shift` levels coarser.
static Cell cell_around(uint32_t i, uint32_t j, uint32_t shift) {
    uint32_t size = 1U << shift;
    return (Cell){.x = (double)(i & (size - 1)) / size, .z = (double)(j & (size - 1)) / size};
}

// From here on (i, j) is a sample of the finest level.
static double source_height(const JoyTerrain *terrain, uint32_t i, uint32_t j) {
    uint32_t shift = terrain->settings.detail_levels;
    size_t columns = cells_across(terrain, 0, 0) + 1;
    const float *corner = &terrain->source->heights[(j >> shift) * columns + (i >> shift)];
    Cell cell = cell_around(i, j, shift);
    // On the far edges there is no next sample, and its weight is 0.
    size_t along_x = cell.x > 0.0;
    size_t along_z = cell.z > 0.0 ? columns : 0;
    cell.a = corner[0];
    cell.b = corner[along_x];
    cell.c = corner[along_z];
    cell.d = corner[along_x + along_z];
    return height_in(cell);
}

// -1 to 1. It is 0 at the samples of the level above, which therefore keep their heights.
static double displacement(uint64_t seed, uint32_t x, uint32_t z) {
    if ((x | z) % 2 == 0) {
        return 0.0;
    }
    uint64_t bits = hash_combine(hash_combine(hash_combine(seed, x), z), seed);
    return (double)(uint32_t)(bits >> 32) * 0x1p-31 - 1.0;
}

static double detail_height(const TerrainSettings *settings, uint32_t i, uint32_t j) {
    double sum = 0.0;
    double amplitude = settings->detail_amplitude;
    for (uint32_t depth = 1; depth <= settings->detail_levels; depth++) {
        uint64_t seed = hash_combine(hash_combine(0, settings->detail_seed), depth);
        uint32_t shift = settings->detail_levels - depth;
        uint32_t x = i >> shift;
        uint32_t z = j >> shift;
        Cell cell = cell_around(i, j, shift);
        cell.a = displacement(seed, x, z);
        cell.b = displacement(seed, x + 1, z);
        cell.c = displacement(seed, x, z + 1);
        cell.d = displacement(seed, x + 1, z + 1);
        sum += amplitude * height_in(cell);
        amplitude *= settings->detail_roughness;
    }
    return sum;
}

// With q = distance / radius and w = (q - 1) / 0.6, the bowl is -depth (1 - q^2)^2 and the rim is
// rim_height (1 - w^2)^2.
static double crater_height(const JoyCrater *crater, double x, double z) {
    x -= crater->center[0];
    z -= crater->center[1];
    double reach = CRATER_REACH * crater->radius;
    if (x * x + z * z >= reach * reach) {
        return 0.0;
    }
    double q = sqrt(x * x + z * z) / crater->radius;
    double w = (q - 1.0) / RIM_HALF_WIDTH;
    double bowl = q < 1.0 ? 1.0 - q * q : 0.0;
    double rim = w * w < 1.0 ? 1.0 - w * w : 0.0;
    return crater->rim_height * rim * rim - crater->depth * bowl * bowl;
}

// `craters` lists those that may reach the sample; NULL stands for the first `count`.
static float sample(const JoyTerrain *terrain, int32_t level, uint32_t column, uint32_t row,
                    const uint32_t *craters, uint32_t count) {
    uint32_t i = column << (level - finest_level(terrain));
    uint32_t j = row << (level - finest_level(terrain));
    double x = sample_place(terrain, level, 0, column);
    double z = sample_place(terrain, level, 1, row);
    double height = source_height(terrain, i, j) + detail_height(&terrain->settings, i, j);
    for (uint32_t k = 0; k < count; k++) {
        height += crater_height(&terrain->craters.items[craters ? craters[k] : k].shape, x, z);
    }
    return (float)(height < -MAX_SAMPLE ? -MAX_SAMPLE : height > MAX_SAMPLE ? MAX_SAMPLE : height);
}

static void find_near_craters(JoyTerrain *terrain, JoyTileKey key, uint32_t apron) {
    double margin = apron * (cell_size(terrain, key.level, 0) + cell_size(terrain, key.level, 1));
    terrain->near_craters.count = 0;
    for (uint32_t i = 0; i < terrain->craters.count; i++) {
        const JoyCrater *crater = &terrain->craters.items[i].shape;
        double reach = CRATER_REACH * crater->radius + margin;
        if (joy_tile_distance_squared(terrain, key, crater->center) < reach * reach) {
            ARRAY_PUSH(terrain->near_craters) = i;
        }
    }
}

const float *joy_sample_tile(JoyTerrain *terrain, JoyTileKey key, uint32_t apron) {
    uint32_t cells = terrain->settings.tile_cells;
    uint32_t side = cells + 1 + 2 * apron;
    if (!ARRAY_RESERVE(terrain->samples, (uint64_t)side * side) ||
        !ARRAY_RESERVE(terrain->near_craters, terrain->craters.count)) {
        return NULL;
    }
    find_near_craters(terrain, key, apron);
    uint32_t last_column = cells_across(terrain, key.level, 0);
    uint32_t last_row = cells_across(terrain, key.level, 1);
    for (uint32_t z = 0; z < side; z++) {
        uint32_t row = index_within((double)(key.z * cells + z) - apron, last_row);
        for (uint32_t x = 0; x < side; x++) {
            uint32_t column = index_within((double)(key.x * cells + x) - apron, last_column);
            terrain->samples.items[z * side + x] =
                sample(terrain, key.level, column, row, terrain->near_craters.items,
                       terrain->near_craters.count);
        }
    }
    return terrain->samples.items;
}

static double in_cells(const JoyTerrain *terrain, int32_t level, int axis, double place) {
    return (place - terrain->settings.origin[axis]) / cell_size(terrain, level, axis);
}

float joy_source_height_near(const JoyTerrain *terrain, const double *point) {
    uint32_t last = cells_across(terrain, 0, 0);
    uint32_t column = index_within(in_cells(terrain, 0, 0, point[0]) + 0.5, last);
    uint32_t row =
        index_within(in_cells(terrain, 0, 1, point[1]) + 0.5, cells_across(terrain, 0, 1));
    return terrain->source->heights[row * (last + 1) + column];
}

static bool covers(const JoyTerrain *terrain, int axis, double place) {
    return place >= terrain->settings.origin[axis] &&
           place <= sample_place(terrain, 0, axis, cells_across(terrain, 0, axis));
}

static bool find_cell(const JoyTerrain *terrain, uint32_t revision, double x, double z,
                      Cell *cell) {
    if (!covers(terrain, 0, x) || !covers(terrain, 1, z)) {
        return false;
    }
    int32_t level = terrain->settings.collision_level;
    x = in_cells(terrain, level, 0, x);
    z = in_cells(terrain, level, 1, z);
    uint32_t column = index_within(x, cells_across(terrain, level, 0) - 1);
    uint32_t row = index_within(z, cells_across(terrain, level, 1) - 1);
    uint32_t cells = terrain->settings.tile_cells;
    if (!joy_tile_is_resident(terrain, (JoyTileKey){level, column / cells, row / cells})) {
        return false;
    }
    uint32_t count = terrain->craters.count;
    while (count > 0 && terrain->craters.items[count - 1].revision > revision) {
        count--;
    }
    *cell = (Cell){sample(terrain, level, column, row, NULL, count),
                   sample(terrain, level, column + 1, row, NULL, count),
                   sample(terrain, level, column, row + 1, NULL, count),
                   sample(terrain, level, column + 1, row + 1, NULL, count),
                   x - column,
                   z - row};
    return true;
}

bool joy_height_as_of(const JoyTerrain *terrain, uint32_t revision, const double *point,
                      double *height) {
    Cell cell;
    if (!find_cell(terrain, revision, point[0], point[1], &cell)) {
        return false;
    }
    *height = height_in(cell);
    return true;
}

bool joy_terrain_height_at(const JoyTerrain *terrain, double x, double z, double *height) {
    return joy_height_as_of(terrain, terrain->revision, (const double[]){x, z}, height);
}

bool joy_terrain_normal_at(const JoyTerrain *terrain, double x, double z, JoyVec3 *normal) {
    Cell cell;
    if (!find_cell(terrain, terrain->revision, x, z, &cell)) {
        return false;
    }
    int32_t level = terrain->settings.collision_level;
    *normal = normal_of_slopes(rise_along_x(cell) / cell_size(terrain, level, 0),
                               rise_along_z(cell) / cell_size(terrain, level, 1));
    return true;
}
