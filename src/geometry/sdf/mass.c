// The mass properties of a grid, summed over its cells. A cell whose middle is d cells from the
// surface is 1/2 - d full.
#include "geometry/principal_axes.h"
#include "geometry/sdf/sdf.h"

// Of the grid's volume.
static const double LEAST_VOLUME_SHARE = 1e-6;

// In cells.
typedef struct Sums {
    double volume, area;
    double first[3], second[3][3]; // of x and of x x^T
} Sums;

static double middle_of_cell(const SdfGrid *grid, const int16_t *corner) {
    size_t row = grid->counts[0];
    size_t layer = row * grid->counts[1];
    int32_t sum = 0;
    for (size_t side = 0; side < 4; side++) {
        const int16_t *pair = corner + side % 2 * row + side / 2 * layer;
        sum += pair[0] + pair[1];
    }
    return sum / 8.0 * grid->cells_per_unit;
}

static void add_cell(Sums *sums, const double at[3], double distance) {
    double fill = distance < -0.5 ? 1.0 : 0.5 - distance;
    sums->area += distance > -1.0 && distance < 1.0 ? 1.0 - fabs(distance) : 0.0;
    if (fill <= 0.0) {
        return;
    }
    sums->volume += fill;
    for (int i = 0; i < 3; i++) {
        sums->first[i] += fill * at[i];
        for (int j = 0; j < 3; j++) {
            sums->second[i][j] += fill * (at[i] * at[j]);
        }
    }
}

// With C the mean of (x - c)(x - c)^T, and 1/12 more on its diagonal for each cell's own extent:
//     I = trace(C) E - C
static JoyQuat find_inertia(const Sums *sums, const double centre[3], double cell,
                            JoyVec3 *moments) {
    double tensor[3][3];
    double trace = 0.0;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            double spread = sums->second[i][j] / sums->volume - centre[i] * centre[j];
            tensor[i][j] = -(spread + (i == j ? 1.0 / 12.0 : 0.0)) * cell * cell;
        }
        trace -= tensor[i][i];
    }
    for (int i = 0; i < 3; i++) {
        tensor[i][i] += trace;
    }
    JoyQuat axes = joy_principal_axes(tensor);
    *moments = (JoyVec3){(float)tensor[0][0], (float)tensor[1][1], (float)tensor[2][2]};
    return axes;
}

bool joy_weigh_grid(Sdf *sdf) {
    const SdfGrid *grid = &sdf->grid;
    const uint32_t *counts = grid->counts;
    Sums sums = {0};
    for (uint32_t z = 0; z + 1 < counts[2]; z++) {
        for (uint32_t y = 0; y + 1 < counts[1]; y++) {
            const int16_t *row = grid->nodes + ((size_t)z * counts[1] + y) * counts[0];
            for (uint32_t x = 0; x + 1 < counts[0]; x++) {
                add_cell(&sums, (double[]){x + 0.5, y + 0.5, z + 0.5},
                         middle_of_cell(grid, row + x));
            }
        }
    }
    if (sums.volume <= LEAST_VOLUME_SHARE * node_count(grid) || sums.area == 0.0) {
        return false;
    }
    double cell = grid->cell;
    double centre[3] = {sums.first[0] / sums.volume, sums.first[1] / sums.volume,
                        sums.first[2] / sums.volume};
    ShapeMeasures *measures = &sdf->measures;
    measures->core_box = sdf->assembly.bounds;
    measures->volume = sums.volume * cell * cell * cell;
    // Half of a plate's thickness, and less than half of any other shape's least width.
    measures->inner_radius = float_max((float)(sums.volume / sums.area), 0.5f) * grid->cell;
    measures->centre = vec3_add_scaled(
        grid->origin, (JoyVec3){(float)centre[0], (float)centre[1], (float)centre[2]}, grid->cell);
    measures->principal_axes = find_inertia(&sums, centre, cell, &measures->unit_inertia);
    return true;
}
