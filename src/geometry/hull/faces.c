// The largest triangle that is left gathers all that lie in its plane, and their outline is a face.
// Faces know nothing of their neighbours, so a merge has no structure that it could break.
#include "geometry/hull/faces.h"

// A triangle that leans more than this cosine (8 degrees) is a bevel, however narrow.
#define MERGE_COSINE 0.99

typedef struct Members {
    uint32_t count;
    uint8_t vertices[MAX_HULL_VERTICES];
    bool is_member[MAX_HULL_VERTICES];
} Members;

static bool lies_in(const Wrapping *wrapping, const JoyVec3 *points, const HullTriangle *triangle,
                    const HullTriangle *seed) {
    Precise origin = precise_of(points[wrapping->sources[seed->corners[0]]]);
    bool is_flat = precise_dot(triangle->normal, seed->normal) > MERGE_COSINE;
    for (int k = 0; k < 3 && is_flat; k++) {
        Precise corner = precise_of(points[wrapping->sources[triangle->corners[k]]]);
        is_flat =
            fabs(precise_dot(precise_sub(corner, origin), seed->normal)) <= wrapping->flatness;
    }
    return is_flat;
}

// Winds a string around the members, as seen along the axis that is nearest to the normal.
static uint32_t trace_outline(const Wrapping *wrapping, const Members *members, JoyVec3 normal,
                              uint8_t *corners) {
    int axis = greatest_axis(wide_abs(lanes_of_vec3(normal)));
    int u = next_axis(wide_lane(lanes_of_vec3(normal), axis) > 0.0f ? axis : next_axis(axis));
    int v = 3 - axis - u;
    const GridPoint *grid = wrapping->vertices;
    uint8_t first = members->vertices[0];
    for (uint32_t i = 1; i < members->count; i++) {
        const int32_t *at = grid[members->vertices[i]].at;
        if (at[u] != grid[first].at[u] ? at[u] < grid[first].at[u] : at[v] < grid[first].at[v]) {
            first = members->vertices[i];
        }
    }
    uint32_t count = 0;
    uint8_t from = first;
    do {
        corners[count++] = (uint8_t)wrapping->sources[from];
        int64_t best_u = 0;
        int64_t best_v = 0;
        uint8_t next = from;
        for (uint32_t i = 0; i < members->count; i++) {
            int64_t step_u = grid[members->vertices[i]].at[u] - grid[from].at[u];
            int64_t step_v = grid[members->vertices[i]].at[v] - grid[from].at[v];
            int64_t turn = best_u * step_v - best_v * step_u;
            bool is_longer = step_u * step_u + step_v * step_v > best_u * best_u + best_v * best_v;
            if (turn < 0 || (turn == 0 && is_longer)) {
                next = members->vertices[i];
                best_u = step_u;
                best_v = step_v;
            }
        }
        from = next;
    } while (from != first && count < members->count);
    return count;
}

void joy_merge_faces(const Wrapping *wrapping, const JoyVec3 *points, HullFaces *faces) {
    const HullTriangle *left[MAX_HULL_FACES];
    uint32_t left_count = wrapping->triangle_count;
    for (uint32_t i = 0; i < left_count; i++) {
        left[i] = &wrapping->triangles[i];
    }
    faces->count = faces->starts[0] = 0;
    while (left_count > 0) {
        const HullTriangle *seed = left[0];
        for (uint32_t i = 1; i < left_count; i++) {
            seed = left[i]->area > seed->area ? left[i] : seed;
        }
        Members members = {0};
        Precise sum = {0};
        for (uint32_t i = left_count; i-- > 0;) {
            const HullTriangle *triangle = left[i];
            if (triangle != seed && !lies_in(wrapping, points, triangle, seed)) {
                continue;
            }
            left[i] = left[--left_count];
            sum = precise_add_scaled(sum, triangle->normal, triangle->area);
            for (int k = 0; k < 3; k++) {
                if (!members.is_member[triangle->corners[k]]) {
                    members.is_member[triangle->corners[k]] = true;
                    members.vertices[members.count++] = triangle->corners[k];
                }
            }
        }
        JoyVec3 normal = vec3_of_precise(precise_unit_or(sum, seed->normal));
        uint32_t start = faces->starts[faces->count];
        uint32_t count = trace_outline(wrapping, &members, normal, &faces->corners[start]);
        faces->normals[faces->count++] = normal;
        faces->starts[faces->count] = (uint16_t)(start + count);
    }
}
