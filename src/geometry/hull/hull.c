// Making, measuring and storing hulls. Creation only chooses the vertices; from there on it is the
// same as reading, so a hull that was stored behaves as it did before.
#include "core/hash.h"
#include "geometry/convex.h"
#include "geometry/convex/separation.h"
#include "geometry/hull/faces.h"
#include "geometry/parts/assembly.h"
#include "geometry/principal_axes.h"

typedef struct StoredHull {
    uint32_t type, count;
    JoyVec3 vertices[MAX_HULL_VERTICES];
} StoredHull;

typedef struct Workshop {
    StoredHull stored;
    Wrapping wrapping;
    HullFaces faces;
} Workshop;

static size_t stored_size(uint32_t count) {
    return offsetof(StoredHull, vertices) + count * sizeof(JoyVec3);
}

static void write_hull(const JoyAsset *asset, JoyBuffer *buffer) {
    const Hull *hull = (const Hull *)asset;
    StoredHull stored = {SHAPE_HULL, hull->vertex_count};
    for (uint32_t i = 0; i < stored.count; i++) {
        stored.vertices[i] = point_in_groups(hull->vertices, i);
    }
    joy_buffer_append(buffer, &stored, stored_size(stored.count));
}

static void destroy_hull(JoyAsset *asset) { joy_free(asset); }

static Wide3 gather_group(const JoyVec3 *points, uint32_t count, uint32_t group) {
    Wide rows[4];
    for (uint32_t i = 0; i < 4; i++) {
        rows[i] = lanes_of_vec3(points[4 * group + i < count ? 4 * group + i : 0]);
    }
    return wide3_of(wide_transpose(rows[0], rows[1], rows[2], rows[3]));
}

static void core_of_points(Core *core, const JoyVec3 *points, uint32_t count, float size) {
    core->type = SHAPE_HULL;
    core->size = size;
    core->group_count = groups_of(count);
    for (uint32_t i = 0; i < core->group_count; i++) {
        core->corners[i] = gather_group(points, count, i);
    }
}

// Takes the wrapping's vertices, but for those that hardly stand out from the hull of the others.
static void choose_vertices(const Wrapping *wrapping, const JoyVec3 *points, StoredHull *stored) {
    JoyVec3 *vertices = stored->vertices;
    stored->count = wrapping->vertex_count;
    for (uint32_t i = 0; i < stored->count; i++) {
        vertices[i] = points[wrapping->sources[i]];
    }
    float size = vec3_length(vec3_sub(vertices[1], vertices[0]));
    for (uint32_t i = stored->count; i-- > 0 && stored->count > 4;) {
        JoyVec3 vertex = vertices[i];
        vertices[i] = vertices[stored->count - 1];
        Core others;
        Core alone;
        core_of_points(&others, vertices, stored->count - 1, size);
        core_of_points(&alone, &vertex, 1, size);
        Separation separation = {.normal = precise_of(vec3_sub(vertex, vertices[i == 0]))};
        joy_separate(&others, &alone, (Precise){0}, wrapping->flatness, &separation);
        if (separation.gap > wrapping->flatness) {
            vertices[i] = vertex;
        } else {
            stored->count--;
        }
    }
}

// Sums the tetrahedra from one vertex to each triangle. For one with the other corners a, b and c,
// and s = a + b + c, the mean of r is s / 4 and that of r r^T is (aa^T + bb^T + cc^T + ss^T) / 20.
static void weigh(const Wrapping *wrapping, const JoyVec3 *points, Hull *hull) {
    Precise origin = precise_of(points[0]);
    double first[3] = {0};
    double second[3][3] = {{0}};
    double total = 0.0;
    for (uint32_t t = 0; t < wrapping->triangle_count; t++) {
        Precise arms[4] = {{0}};
        for (int k = 0; k < 3; k++) {
            JoyVec3 corner = points[wrapping->sources[wrapping->triangles[t].corners[k]]];
            arms[k] = precise_sub(precise_of(corner), origin);
            arms[3] = precise_add_scaled(arms[3], arms[k], 1.0);
        }
        double volume = precise_dot(arms[0], precise_cross(arms[1], arms[2])) / 6.0;
        total += volume;
        for (int k = 0; k < 4; k++) {
            double arm[3] = {arms[k].x, arms[k].y, arms[k].z};
            for (int i = 0; i < 3; i++) {
                first[i] += volume * arm[i] / 8.0;
                for (int j = 0; j < 3; j++) {
                    second[i][j] += volume * (arm[i] * arm[j]) / 20.0;
                }
            }
        }
    }
    hull->volume = total;
    hull->centre = vec3_of_precise(
        precise_add_scaled(origin, (Precise){first[0], first[1], first[2]}, 1.0 / total));
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            hull->spread[i][j] = (second[i][j] - first[i] * first[j] / total) / total;
        }
    }
}

JoyQuat joy_hull_inertia(const Hull *hull, JoyVec3 scale, JoyVec3 *moments) {
    double factors[3] = {scale.x, scale.y, scale.z};
    double spread[3][3];
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            spread[i][j] = hull->spread[i][j] * (factors[i] * factors[j]);
        }
    }
    JoyQuat axes = joy_principal_axes(spread);
    *moments = vec3_abs(vec3_of_precise((Precise){
        spread[1][1] + spread[2][2], spread[0][0] + spread[2][2], spread[0][0] + spread[1][1]}));
    return axes;
}

// How far the vertices reach along each of four directions, from a point.
static Wide reach_along(const StoredHull *stored, Wide3 directions, JoyVec3 from) {
    Wide reach = wide_splat(-FLT_MAX);
    for (uint32_t i = 0; i < stored->count; i++) {
        Wide3 arm = wide3_splat(vec3_sub(stored->vertices[i], from));
        reach = wide_max(reach, wide3_dot(directions, arm));
    }
    return reach;
}

// The least width is the depth by which the hull overlaps itself.
static void measure_widths(const StoredHull *stored, Hull *hull) {
    JoyVec3 moments;
    Frame frame = frame_of_quat(joy_hull_inertia(hull, vec3_splat(1.0f), &moments));
    Core core;
    core_of_points(&core, stored->vertices, stored->count,
                   vec3_length(vec3_sub(hull->bounds.max, hull->bounds.min)));
    Separation overlap = {.normal = precise_of(frame.x)};
    joy_separate(&core, &core, (Precise){0}, 0.0, &overlap);
    JoyVec3 axes[4] = {vec3_of_precise(overlap.normal), frame.x, frame.y, frame.z};
    hull->width_axes = gather_group(axes, 4, 0);
    Wide3 back = wide3_scale(hull->width_axes, wide_splat(-1.0f));
    hull->half_widths = wide_mul(wide_add(reach_along(stored, hull->width_axes, hull->centre),
                                          reach_along(stored, back, hull->centre)),
                                 wide_splat(0.5f));
}

// One block holds the hull and its arrays.
static Hull *allocate_hull(const StoredHull *stored, const HullFaces *faces) {
    uint32_t vertex_groups = groups_of(stored->count);
    uint32_t plane_groups = groups_of(faces->count);
    size_t start_bytes = (faces->count + 1) * sizeof *faces->starts;
    size_t corner_bytes = faces->starts[faces->count];
    Hull *hull =
        joy_allocate_zeroed(1, sizeof *hull + vertex_groups * sizeof(Wide3) +
                                   plane_groups * sizeof(WideQuad) + start_bytes + corner_bytes);
    if (!hull) {
        return NULL;
    }
    Wide3 *vertices = (Wide3 *)(hull + 1);
    WideQuad *planes = (WideQuad *)(vertices + vertex_groups);
    uint16_t *starts = (uint16_t *)(planes + plane_groups);
    for (uint32_t i = 0; i < vertex_groups; i++) {
        vertices[i] = gather_group(stored->vertices, stored->count, i);
    }
    for (uint32_t i = 0; i < plane_groups; i++) {
        Wide3 normals = gather_group(faces->normals, faces->count, i);
        planes[i] = wide_quad(normals, reach_along(stored, normals, VEC3_ZERO));
    }
    hull->vertex_count = stored->count;
    hull->face_count = faces->count;
    hull->vertices = vertices;
    hull->planes = planes;
    hull->face_starts = memcpy(starts, faces->starts, start_bytes);
    hull->corners = memcpy(starts + faces->count + 1, faces->corners, corner_bytes);
    return hull;
}

static JoyStatus build(Workshop *workshop, JoyShape **shape, JoyError *error) {
    StoredHull *stored = &workshop->stored;
    stored->type = SHAPE_HULL;
    JoyStatus status = joy_wrap_points(stored->vertices, stored->count, &workshop->wrapping, error);
    if (status != JOY_OK) {
        return status;
    }
    joy_merge_faces(&workshop->wrapping, stored->vertices, &workshop->faces);
    Hull *hull = allocate_hull(stored, &workshop->faces);
    if (!hull) {
        return joy_fail_out_of_memory(error);
    }
    hull->flatness = workshop->wrapping.flatness;
    hull->bounds = EMPTY_BOX;
    for (uint32_t i = 0; i < stored->count; i++) {
        hull->bounds = aabb_union(hull->bounds, (Aabb){stored->vertices[i], stored->vertices[i]});
    }
    weigh(&workshop->wrapping, stored->vertices, hull);
    measure_widths(stored, hull);

    uint64_t hash = joy_hash_bytes(stored, stored_size(stored->count));
    atomic_init(&hull->shape.asset.references, 1);
    hull->shape.asset.content_hash = hash ? hash : 1;
    hull->shape.asset.write = write_hull;
    hull->shape.asset.destroy = destroy_hull;
    hull->shape.type = SHAPE_HULL;
    *shape = &hull->shape;
    return JOY_OK;
}

static bool check_points(JoyError *error, const JoyVec3 *points, uint32_t count) {
    if (count < 4) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "points", "must give at least 4 points, got %u",
                 count);
        return false;
    }
    return joy_check_limit(error, "points", count, MAX_HULL_POINTS, "points") &&
           joy_check_coordinates(error, "points", (const float *)points, 3 * count, 3);
}

JoyStatus joy_shape_create_hull(const JoyVec3 *points, uint32_t count, JoyShape **shape,
                                JoyError *error) {
    if (!check_points(error, points, points ? count : 0)) {
        return error->status;
    }
    Workshop *workshop = joy_allocate(sizeof *workshop);
    if (!workshop) {
        return joy_fail_out_of_memory(error);
    }
    JoyStatus status = joy_wrap_points(points, count, &workshop->wrapping, error);
    if (status == JOY_OK) {
        choose_vertices(&workshop->wrapping, points, &workshop->stored);
        status = build(workshop, shape, error);
    }
    joy_free(workshop);
    return status;
}

JoyStatus joy_hull_read(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error) {
    uint32_t count = 0;
    if (size >= stored_size(0)) {
        memcpy(&count, data + offsetof(StoredHull, count), sizeof count);
    }
    if (count > MAX_HULL_VERTICES || size != stored_size(count)) {
        return joy_fail_stored_length(error);
    }
    Workshop *workshop = joy_allocate(sizeof *workshop);
    if (!workshop) {
        return joy_fail_out_of_memory(error);
    }
    memcpy(&workshop->stored, data, size);
    JoyStatus status = check_points(error, workshop->stored.vertices, count)
                           ? build(workshop, shape, error)
                           : error->status;
    joy_free(workshop);
    return status;
}
