// Any points are refused with a reason, or give a hull that holds them and can be stored and read.
// The bytes are taken as a stored hull, as floats, and as points near a coarse lattice, where many
// lie on one line or in one plane, or all but do.
#include "fuzzer.h"
#include "geometry/convex.h"
#include "geometry/hull/hull.h"

enum { MOST_POINTS = 100 };

static const JoyPose ORIGIN = {{0.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 0.0f, 1.0f}};

static Shape shape_of(const JoyShape *hull) {
    return (Shape){.type = SHAPE_HULL, .scale = {1.0f, 1.0f, 1.0f}, .asset = hull};
}

static void require_usable(const JoyShape *hull) {
    Shape shape = shape_of(hull);
    ShapeMeasures measures;
    joy_measure_convex(&shape, &measures);
    require(measures.volume > 0.0 && measures.inner_radius > 0.0f, "it has no volume");
    require(isfinite(vec3_dot(measures.unit_inertia, measures.centre)), "its mass is not finite");
    RayHit hit;
    require(joy_cast_ray(&shape, &ORIGIN, &(Ray){measures.centre, {0.0f, 1.0f, 0.0f}, 1.0f}, &hit),
            "its centre is outside it");

    JoyPose turned = {VEC3_ZERO, {0.6f, 0.0f, 0.0f, 0.8f}};
    turned.position = vec3_sub(measures.centre, pose_point(turned, measures.centre));
    Patch patch;
    joy_collide(&shape, &ORIGIN, &shape, &turned, 0.0f, &patch);
    for (uint32_t i = 0; i < patch.count; i++) {
        require(isfinite(vec3_dot(patch.points[i], patch.normal) + patch.separations[i]),
                "a contact is not finite");
    }
    require(patch.count > 0, "it does not meet itself");
}

static void read_hull(const uint8_t *data, size_t size, const JoyShape *original) {
    JoyShape *hull = NULL;
    JoyError error = {0};
    require_reason(joy_shape_read(data, size, &hull, &error), &error);
    require(!original || (hull && hull->asset.content_hash == original->asset.content_hash),
            "it does not come back the same");
    if (hull && hull->type == SHAPE_HULL) {
        require_usable(hull);
    }
    joy_shape_release(hull);
}

static void build_hull(const JoyVec3 *points, size_t count) {
    JoyShape *hull;
    JoyError error = {0};
    if (joy_shape_create_hull(points, (uint32_t)count, &hull, &error) != JOY_OK) {
        require(error.status == JOY_INVALID_ARGUMENT && *error.path, error.message);
        return;
    }
    static const Shape DOT = {JOY_SHAPE_SPHERE};
    Shape shape = shape_of(hull);
    for (size_t i = 0; i < count; i++) {
        Nearest nearest;
        joy_nearest(&(Convex){&shape, ORIGIN}, &(Convex){&DOT, {points[i], ORIGIN.quaternion}},
                    &nearest);
        require(nearest.distance <= 8.0f * hull_of(&shape)->flatness, "a point is left outside");
    }
    JoyBuffer stored = {0};
    hull->asset.write(&hull->asset, &stored);
    read_hull(stored.bytes.items, stored.bytes.count, hull);
    joy_buffer_free(&stored);
    joy_shape_release(hull);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_hull(data, size, NULL);

    JoyVec3 points[MOST_POINTS];
    size_t count = size / sizeof *points < MOST_POINTS ? size / sizeof *points : MOST_POINTS;
    memcpy(points, data, count * sizeof *points);
    build_hull(points, count);

    count = size / 2 < MOST_POINTS ? size / 2 : MOST_POINTS;
    for (size_t i = 0; i < count; i++) {
        int cell = data[2 * i];
        int shift = data[2 * i + 1];
        JoyVec3 point = {(float)(cell & 3), (float)(cell >> 2 & 3), (float)(cell >> 4 & 3)};
        JoyVec3 way = {shift & 32 ? 1.0f : -1.0f, shift & 64 ? 0.7f : 0.0f,
                       shift & 128 ? 0.3f : 0.0f};
        points[i] = vec3_add_scaled(point, way, 1.0f / (float)(1U << (shift & 31)));
    }
    build_hull(points, count);
    require(joy_heap_bytes() == 0, "memory is left behind");
    return 0;
}
