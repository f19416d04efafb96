// Any bytes are refused with a reason, or are a shape that stores the same bytes and is safe to
// use. The same bytes also give the mesh builder and the SDF baker triangles on a coarse lattice,
// where corners meet, edges have many triangles and some triangles have no area, and they give the
// heightfield builder its heights.
#include "fuzzer.h"
#include "geometry/asset.h"
#include "geometry/parts.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    return mutate_stored(data, size, most, seed);
}

static void require_finite(JoyVec3 a) {
    require(isfinite(a.x) && isfinite(a.y) && isfinite(a.z), "a result is not finite");
}

static void require_hit(bool is_hit, const PartHit *hit) {
    if (is_hit) {
        require(hit->distance >= 0.0f && isfinite(hit->distance), "a distance is out of range");
        require_finite(hit->point);
        require_finite(hit->normal);
    }
}

static void take_line(void *context, JoyVec3 from, JoyVec3 to) {
    (void)context;
    require_finite(from);
    require_finite(to);
}

static void meet(const Collider *target, const Collider *guest) {
    static PatchSet set;
    static const JoyVec3 WAY = {0.6f, -0.8f, 0.0f};
    joy_collide_parts(target, guest, &(Reach){0.02f, 0.3f, vec3_scale(WAY, 0.3f)}, &set);
    for (uint32_t i = 0; i < set.count; i++) {
        const Patch *patch = &set.patches[i];
        require(fabsf(vec3_length(patch->normal) - 1.0f) < 1e-3f, "a normal is not a unit vector");
        for (uint32_t k = 0; k < patch->count; k++) {
            require_finite(vec3_add_scaled(patch->points[k], patch->normal, patch->separations[k]));
        }
    }
    joy_overlap_parts(target, guest, PARTS_SOLID);
    PartHit hit;
    Ray ray = {guest->pose.position, WAY, 100.0f};
    require_hit(joy_cast_parts(guest, WAY, 10.0f, target, PARTS_SOLID, false, &hit), &hit);
    require_hit(joy_cast_ray_parts(target, &ray, UINT32_MAX, true, true, &hit), &hit);
    require_hit(joy_closest_point_parts(target, ray.origin, FLT_MAX, UINT32_MAX, true, &hit), &hit);
}

// Releases the shape.
static void use(JoyShape *shape) {
    static const Shape GUESTS[] = {{JOY_SHAPE_BOX, {0.5f, 0.25f, 1.0f}},
                                   {JOY_SHAPE_SPHERE, {0}, 0.5f},
                                   {JOY_SHAPE_CAPSULE, {0.0f, 0.5f, 0.0f}, 0.25f},
                                   {JOY_SHAPE_CYLINDER, {0.5f, 0.5f, 0.5f}}};
    Collider target = {joy_scaled_shape(shape, vec3_splat(1.0f)),
                       {VEC3_ZERO, QUAT_IDENTITY},
                       {.category = 1, .mask = 1}};
    ShapeMeasures measures;
    joy_measure_shape(&target.shape, &measures);
    require_finite(measures.centre);
    require_finite(measures.unit_inertia);
    joy_outline(&target, take_line, NULL);
    for (int i = 0; i < 8; i++) {
        JoyPose pose = {{0.3f, 0.4f, 0.0f}, i % 2 ? QUAT_IDENTITY : (JoyQuat){0.6f, 0, 0, 0.8f}};
        meet(&target, &(Collider){GUESTS[i / 2], pose, target.surface});
    }
    joy_shape_release(shape);
}

static void read_shape(const uint8_t *data, size_t size) {
    JoyShape *shape = NULL;
    JoyError error = {0};
    require_reason(joy_shape_read(data, size, &shape, &error), &error);
    if (shape) {
        JoyBuffer again = {0};
        shape->asset.write(&shape->asset, &again);
        require(again.bytes.count == size && memcmp(again.bytes.items, data, size) == 0,
                "it is stored differently");
        joy_buffer_free(&again);
        use(shape);
    }
}

static void use_or_refuse(JoyShape *shape, const JoyError *error) {
    if (shape) {
        use(shape);
    } else {
        require(error->status == JOY_INVALID_ARGUMENT && *error->path, error->message);
    }
}

static void build_mesh(const uint8_t *data, size_t size) {
    enum { LATTICE = 64, MOST_CORNERS = 150, MOST_BAKED_CORNERS = 36 };
    JoyVec3 positions[LATTICE];
    for (int i = 0; i < LATTICE; i++) {
        positions[i] = (JoyVec3){(float)((i & 3) - 1), (float)((i >> 2 & 3) - 1), (float)(i >> 4)};
    }
    uint32_t indices[MOST_CORNERS];
    uint32_t count = size < MOST_CORNERS ? (uint32_t)size : MOST_CORNERS;
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = data[i] == UINT8_MAX ? LATTICE : data[i] % LATTICE;
    }
    JoyShape *shape = NULL;
    JoyError error = {0};
    joy_shape_create_mesh(positions, LATTICE, indices, count, &shape, &error);
    use_or_refuse(shape, &error);
    if (size <= MOST_BAKED_CORNERS) {
        JoySdfMesh mesh = {positions, LATTICE, indices, count};
        shape = NULL;
        joy_shape_bake_sdf(&mesh, JOY_MIN_SDF_RESOLUTION, &shape, &error);
        use_or_refuse(shape, &error);
    }
}

static void build_heightfield(const uint8_t *data, size_t size) {
    enum { SIDE = 4, COUNT = SIDE * SIDE };
    float numbers[2 + COUNT] = {1.0f, 1.0f};
    memcpy(numbers, data, size < sizeof numbers ? size : sizeof numbers);
    JoyHeightGrid grid = {numbers[0], numbers[1], SIDE, SIDE, numbers + 2, COUNT};
    JoyShape *shape = NULL;
    JoyError error = {0};
    joy_shape_create_heightfield(&grid, &shape, &error);
    use_or_refuse(shape, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_shape(data, size);
    build_mesh(data, size);
    build_heightfield(data, size);
    require(joy_heap_bytes() == 0, "memory is left behind");
    return 0;
}
