// Which nodes are inside. Each line of the grid counts the triangles that it crosses:
// - If they cancel out, a node is inside where the count so far is not 0. That holds for parts that
//   overlap, and for a mesh that is inside out.
// - If they are only even in number, some are flipped, and a node is inside after an odd number.
// - Otherwise the line has gone through a hole, and has no vote.
#include "geometry/sdf/baker.h"

// The lines pass this far beside their nodes, so that they miss the edges of a mesh that is aligned
// with the grid.
static const double ASIDE[2] = {0.00123456789, 0.00034567891};

// Between a node and the one before it. Both counts may wrap.
typedef struct Crossings {
    uint8_t winding, count;
} Crossings;

typedef struct Lines {
    int along, u, v; // axes
    const uint32_t *counts;
    size_t strides[3];
    Crossings *crossings;
} Lines;

static uint32_t line_at_or_after(double place, uint32_t count) {
    return place <= 0.0 ? 0 : place >= count ? count : (uint32_t)ceil(place);
}

static void lines_under(double corners[3][3], const Lines *lines, int axis, uint32_t range[2]) {
    double low = corners[0][axis];
    double high = low;
    for (int k = 1; k < 3; k++) {
        low = corners[k][axis] < low ? corners[k][axis] : low;
        high = corners[k][axis] > high ? corners[k][axis] : high;
    }
    range[0] = line_at_or_after(low, lines->counts[axis]);
    range[1] = line_at_or_after(high, lines->counts[axis]);
}

// The two triangles at an edge get exactly opposite areas for it, so a line meets just one of them.
static void cross_line(const Lines *lines, double c[3][3], uint32_t u, uint32_t v) {
    double areas[3];
    for (int k = 0; k < 3; k++) {
        const double *from = c[(k + 1) % 3];
        const double *to = c[(k + 2) % 3];
        areas[k] =
            (from[lines->u] - u) * (to[lines->v] - v) - (from[lines->v] - v) * (to[lines->u] - u);
    }
    bool is_ahead = areas[0] > 0.0 && areas[1] > 0.0 && areas[2] > 0.0;
    if (!is_ahead && !(areas[0] < 0.0 && areas[1] < 0.0 && areas[2] < 0.0)) {
        return;
    }
    int along = lines->along;
    double place = (areas[0] * c[0][along] + areas[1] * c[1][along] + areas[2] * c[2][along]) /
                   (areas[0] + areas[1] + areas[2]);
    Crossings *at =
        &lines
             ->crossings[line_at_or_after(place, lines->counts[along] - 1) * lines->strides[along] +
                         u * lines->strides[lines->u] + v * lines->strides[lines->v]];
    at->winding = (uint8_t)(at->winding + (is_ahead ? 1 : -1));
    at->count++;
}

static void cross_triangle(const Lines *lines, const Triangle *triangle) {
    double corners[3][3];
    for (int k = 0; k < 3; k++) {
        corners[k][0] = triangle->corners[k].x;
        corners[k][1] = triangle->corners[k].y;
        corners[k][2] = triangle->corners[k].z;
        corners[k][lines->u] -= ASIDE[0];
        corners[k][lines->v] -= ASIDE[1];
    }
    uint32_t us[2];
    uint32_t vs[2];
    lines_under(corners, lines, lines->u, us);
    lines_under(corners, lines, lines->v, vs);
    for (uint32_t v = vs[0]; v < vs[1]; v++) {
        for (uint32_t u = us[0]; u < us[1]; u++) {
            cross_line(lines, corners, u, v);
        }
    }
}

static void add_crossings(Crossings *sum, Crossings more) {
    *sum = (Crossings){(uint8_t)(sum->winding + more.winding), (uint8_t)(sum->count + more.count)};
}

static void vote_along(const Lines *lines, size_t first, int8_t *votes) {
    size_t stride = lines->strides[lines->along];
    size_t end = first + lines->counts[lines->along] * stride;
    Crossings all = {0};
    for (size_t node = first; node < end; node += stride) {
        add_crossings(&all, lines->crossings[node]);
    }
    Crossings passed = {0};
    for (size_t node = first; all.count % 2 == 0 && node < end; node += stride) {
        add_crossings(&passed, lines->crossings[node]);
        bool is_inside = all.winding == 0 ? passed.winding != 0 : passed.count % 2 == 1;
        votes[node] = (int8_t)(votes[node] + (is_inside ? 1 : -1));
    }
}

bool joy_cast_votes(JoySdfBaker *baker, int axis) {
    const uint32_t *counts = baker->grid.counts;
    Lines lines = {axis,
                   (axis + 1) % 3,
                   (axis + 2) % 3,
                   counts,
                   {1, counts[0], (size_t)counts[0] * counts[1]},
                   joy_allocate_zeroed(node_count(&baker->grid), sizeof(Crossings))};
    if (!lines.crossings) {
        return false;
    }
    for (uint32_t part = 0; part < baker->triangle_count; part++) {
        Triangle triangle = baked_triangle(baker, part);
        cross_triangle(&lines, &triangle);
    }
    for (size_t v = 0; v < counts[lines.v]; v++) {
        for (size_t u = 0; u < counts[lines.u]; u++) {
            vote_along(&lines, u * lines.strides[lines.u] + v * lines.strides[lines.v],
                       baker->votes);
        }
    }
    joy_free(lines.crossings);
    return true;
}
