// Starts from a tetrahedron, and keeps adding the point that lies farthest outside.
#include "geometry/hull/quickhull.h"

#include "core/number_text.h"

#define GRID_CELLS 0x1p30

// A height in cells that is far above the rounding of a triangle's plane.
#define LEAST_HEIGHT 1e-3

// A hull must be thicker than a share of its length, plus a share of its largest coordinate (which
// sets the rounding of its points), plus a length. Stored hulls have passed these: never raise
// them.
#define THIN_SHARE 1e-5
#define THIN_COORDINATE_SHARE 1e-6
#define THIN_LENGTH 1e-9

// Unevenness below these shares of the thickness and of the largest coordinate is noise. The first
// is a fifth of what contacts tolerate.
#define FLAT_SHARE 2e-4
#define FLAT_COORDINATE_SHARE 2e-7

#define NO_POINT UINT32_MAX

typedef struct Candidate {
    GridPoint point;
    uint32_t next; // in its list
} Candidate;

typedef struct Builder {
    Wrapping *wrapping;
    uint8_t edges[MAX_HULL_VERTICES][MAX_HULL_VERTICES / 8]; // a bit for each, from and to
    uint8_t removed[MAX_HULL_FACES][3];
    Candidate candidates[];
} Builder;

static Precise place_of(GridPoint point) {
    return (Precise){point.at[0], point.at[1], point.at[2]};
}

static void exact_normal(const Wrapping *wrapping, const uint8_t corners[3], int64_t normal[3]) {
    const int32_t *a = wrapping->vertices[corners[0]].at;
    const int32_t *b = wrapping->vertices[corners[1]].at;
    const int32_t *c = wrapping->vertices[corners[2]].at;
    for (int i = 0; i < 3; i++) {
        int j = next_axis(i);
        int k = next_axis(j);
        normal[i] = (int64_t)(b[j] - a[j]) * (c[k] - a[k]) - (int64_t)(b[k] - a[k]) * (c[j] - a[j]);
    }
}

static double height_over(const HullTriangle *triangle, GridPoint point) {
    return precise_dot(triangle->normal, place_of(point)) - triangle->offset;
}

static bool is_outside(const Wrapping *wrapping, const HullTriangle *triangle, GridPoint point) {
    double height = height_over(triangle, point);
    if (fabs(height) > LEAST_HEIGHT) {
        return height > 0.0;
    }
    // The determinant has 92 bits, and is summed as high * 2^30 + low.
    const int64_t unit = 1 << 30;
    int64_t normal[3];
    exact_normal(wrapping, triangle->corners, normal);
    int64_t high = 0;
    int64_t low = 0;
    for (int i = 0; i < 3; i++) {
        int64_t step = point.at[i] - wrapping->vertices[triangle->corners[0]].at[i];
        high += normal[i] / unit * step;
        low += normal[i] % unit * step;
    }
    high += low / unit;
    return high != 0 ? high > 0 : low % unit > 0;
}

static void add_triangle(Wrapping *wrapping, uint8_t a, uint8_t b, uint8_t c) {
    HullTriangle *triangle = &wrapping->triangles[wrapping->triangle_count++];
    *triangle = (HullTriangle){.corners = {a, b, c}, .first_outside = NO_POINT};
    int64_t exact[3];
    exact_normal(wrapping, triangle->corners, exact);
    Precise normal = {(double)exact[0], (double)exact[1], (double)exact[2]};
    triangle->area = precise_length(normal);
    triangle->normal = precise_unit_or(normal, normal);
    triangle->offset = precise_dot(triangle->normal, place_of(wrapping->vertices[a]));
}

static uint8_t add_vertex(Builder *builder, uint32_t source) {
    Wrapping *wrapping = builder->wrapping;
    wrapping->sources[wrapping->vertex_count] = source;
    wrapping->vertices[wrapping->vertex_count] = builder->candidates[source].point;
    return (uint8_t)wrapping->vertex_count++;
}

// Hands each point of a list to the triangle from `first` on that it is highest over, if any.
static void share_out(Builder *builder, uint32_t list, uint32_t first) {
    Wrapping *wrapping = builder->wrapping;
    while (list != NO_POINT) {
        Candidate *candidate = &builder->candidates[list];
        uint32_t next = candidate->next;
        HullTriangle *owner = NULL;
        double greatest = LEAST_HEIGHT;
        for (uint32_t i = first; i < wrapping->triangle_count; i++) {
            double height = height_over(&wrapping->triangles[i], candidate->point);
            owner = height > greatest ? &wrapping->triangles[i] : owner;
            greatest = height > greatest ? height : greatest;
        }
        if (owner) {
            candidate->next = owner->first_outside;
            owner->first_outside = list;
            if (greatest > owner->height) {
                owner->height = greatest;
                owner->farthest = list;
            }
        }
        list = next;
    }
}

static void toggle_edges(Builder *builder, const uint8_t corners[3]) {
    for (int k = 0; k < 3; k++) {
        uint8_t to = corners[next_axis(k)];
        builder->edges[corners[k]][to / 8] ^= (uint8_t)(1U << to % 8);
    }
}

// Replaces the triangles that a point sees with a cone from their outline.
static void grow_to(Builder *builder, uint32_t source) {
    Wrapping *wrapping = builder->wrapping;
    uint8_t tip = add_vertex(builder, source);
    uint32_t lists[MAX_HULL_FACES];
    uint32_t removed_count = 0;
    for (uint32_t i = wrapping->triangle_count; i-- > 0;) {
        HullTriangle *triangle = &wrapping->triangles[i];
        if (is_outside(wrapping, triangle, wrapping->vertices[tip])) {
            toggle_edges(builder, triangle->corners);
            memcpy(builder->removed[removed_count], triangle->corners, sizeof triangle->corners);
            lists[removed_count++] = triangle->first_outside;
            *triangle = wrapping->triangles[--wrapping->triangle_count];
        }
    }
    uint32_t first = wrapping->triangle_count;
    for (uint32_t i = 0; i < removed_count; i++) {
        for (int k = 0; k < 3; k++) {
            uint8_t from = builder->removed[i][k];
            uint8_t to = builder->removed[i][next_axis(k)];
            if (!(builder->edges[to][from / 8] >> from % 8 & 1)) {
                add_triangle(wrapping, from, to, tip);
            }
        }
    }
    for (uint32_t i = 0; i < removed_count; i++) {
        toggle_edges(builder, builder->removed[i]);
        share_out(builder, lists[i], first);
    }
}

// Each vertex is the point farthest from the point, line or plane of those before it. Gives the
// last such distance, in cells.
static double choose_tetrahedron(Builder *builder, uint32_t count) {
    Precise origin = place_of(builder->candidates[0].point);
    Precise spanned[2] = {{0}};
    double greatest = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        uint32_t farthest = 0;
        Precise way = {0};
        greatest = 0.0;
        for (uint32_t i = 0; i < count; i++) {
            Precise rest = precise_sub(place_of(builder->candidates[i].point), origin);
            rest = precise_add_scaled(rest, spanned[0], -precise_dot(rest, spanned[0]));
            rest = precise_add_scaled(rest, spanned[1], -precise_dot(rest, spanned[1]));
            if (precise_dot(rest, rest) > greatest) {
                greatest = precise_dot(rest, rest);
                farthest = i;
                way = rest;
            }
        }
        add_vertex(builder, farthest);
        if (corner == 0) {
            origin = place_of(builder->candidates[farthest].point);
        } else if (corner < 3) {
            spanned[corner - 1] = precise_unit_or(way, way);
        }
    }
    return sqrt(greatest);
}

static void wrap(Builder *builder) {
    Wrapping *wrapping = builder->wrapping;
    add_triangle(wrapping, 0, 1, 2);
    bool is_reversed = is_outside(wrapping, wrapping->triangles, wrapping->vertices[3]);
    uint8_t b = is_reversed ? 2 : 1;
    uint8_t c = is_reversed ? 1 : 2;
    wrapping->triangle_count = 0;
    add_triangle(wrapping, 0, b, c);
    add_triangle(wrapping, b, 0, 3);
    add_triangle(wrapping, c, b, 3);
    add_triangle(wrapping, 0, c, 3);
    share_out(builder, 0, 0);

    while (wrapping->vertex_count < MAX_HULL_VERTICES) {
        const HullTriangle *boldest = wrapping->triangles;
        for (uint32_t i = 1; i < wrapping->triangle_count; i++) {
            const HullTriangle *triangle = &wrapping->triangles[i];
            boldest = triangle->height > boldest->height ? triangle : boldest;
        }
        if (boldest->height == 0.0) {
            return;
        }
        grow_to(builder, boldest->farthest);
    }
}

static double largest_of(Precise a) {
    double larger = a.x > a.y ? a.x : a.y;
    return larger > a.z ? larger : a.z;
}

JoyStatus joy_wrap_points(const JoyVec3 *points, uint32_t count, Wrapping *wrapping,
                          JoyError *error) {
    Builder *builder = joy_allocate_zeroed(1, sizeof *builder + count * sizeof(Candidate));
    if (!builder) {
        return joy_fail_out_of_memory(error);
    }
    builder->wrapping = wrapping;
    wrapping->vertex_count = wrapping->triangle_count = 0;

    Aabb box = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        box = aabb_union(box, (Aabb){points[i], points[i]});
    }
    double length = largest_of(precise_sub(precise_of(box.max), precise_of(box.min))) + THIN_LENGTH;
    double coordinate = largest_of(precise_of(vec3_max(vec3_abs(box.min), vec3_abs(box.max))));
    for (uint32_t i = 0; i < count; i++) {
        Precise at = precise_sub(precise_of(points[i]), precise_of(box.min));
        at = precise_scale(at, GRID_CELLS / length);
        builder->candidates[i] = (Candidate){{{(int32_t)at.x, (int32_t)at.y, (int32_t)at.z}},
                                             i + 1 < count ? i + 1 : NO_POINT};
    }

    double thickness = choose_tetrahedron(builder, count) * length / GRID_CELLS;
    double least = THIN_SHARE * length + THIN_COORDINATE_SHARE * coordinate + THIN_LENGTH;
    if (thickness >= least) {
        wrapping->flatness = (float)(FLAT_SHARE * thickness + FLAT_COORDINATE_SHARE * coordinate);
        wrap(builder);
    }
    joy_free(builder);
    return thickness >= least
               ? JOY_OK
               : joy_fail(error, JOY_INVALID_ARGUMENT, "points",
                          "must enclose a volume, got points that all lie within %s m of one plane",
                          joy_float_text((float)least).text);
}
