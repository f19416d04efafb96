// Making, weighing and storing compounds, meshes and heightfields.
#include "geometry/floors.h"
#include "geometry/lumps.h"
#include "geometry/shape_options.h"
#include "test.h"

static const JoyVec3 ONE = {1, 1, 1};
static const JoyVec3 TETRAHEDRON[4] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const uint32_t TWO_FACES[6] = {0, 1, 2, 0, 1, 3};
static const float HEIGHTS[9] = {0, 4, 1, 2, 0, 1, 3, 1, 2};

static JoyShape *made;
static JoyError error;

#define CHECK_REFUSAL(call, expected_status, expected_path)                                        \
    do {                                                                                           \
        made = NULL;                                                                               \
        CHECK((call) == (expected_status) && !made);                                               \
        CHECK_TEXT(error.path, expected_path);                                                     \
    } while (0)

#define CHECK_INVALID(call, path) CHECK_REFUSAL(call, JOY_INVALID_ARGUMENT, path)

static JoyStatus make_mesh(const JoyVec3 *positions, uint32_t count, const uint32_t *indices,
                           uint32_t index_count) {
    return joy_shape_create_mesh(positions, count, indices, index_count, &made, &error);
}

static JoyStatus make_field(JoyHeightGrid grid) {
    return joy_shape_create_heightfield(&grid, &made, &error);
}

static JoyStatus make_compound(const JoyPartOptions *parts, uint32_t count) {
    return joy_shape_create_compound(parts, count, &made, &error);
}

TEST(a_bad_mesh_names_the_field) {
    CHECK_INVALID(make_mesh(NULL, 3, NULL, 0), "positions");
    CHECK_INVALID(make_mesh(TETRAHEDRON, 0, NULL, 0), "positions");
    CHECK_INVALID(make_mesh(TETRAHEDRON, 4, NULL, 0), "positions");
    CHECK_INVALID(make_mesh(TETRAHEDRON, 4, TWO_FACES, 0), "indices");
    CHECK_INVALID(make_mesh(TETRAHEDRON, 4, TWO_FACES, 5), "indices");
    CHECK_INVALID(make_mesh(TETRAHEDRON, 3, TWO_FACES, 6), "indices");
    CHECK_TEXT(error.message, "indices must be below the number of positions, 3, got 3 at index 5");
    CHECK_INVALID(make_mesh((JoyVec3[]){{0, 0, 0}, {1, 1, 1}, {3, 3, 3}}, 3, NULL, 0), "positions");
    static const float BAD[] = {NAN, INFINITY, -2e6f};
    for (int i = 0; i < 3; i++) {
        CHECK_INVALID(make_mesh((JoyVec3[]){{0, 0, 0}, {1, 0, 0}, {0, BAD[i], 1}}, 3, NULL, 0),
                      "positions");
        CHECK(strstr(error.message, "positions[2] must") == error.message);
    }
}

TEST(a_bad_heightfield_names_the_field) {
    CHECK_INVALID(make_field((JoyHeightGrid){0, 1, 3, 3, HEIGHTS, 9}), "spacing");
    CHECK_INVALID(make_field((JoyHeightGrid){1, NAN, 3, 3, HEIGHTS, 9}), "spacing");
    CHECK_INVALID(make_field((JoyHeightGrid){1, 1e-30f, 3, 3, HEIGHTS, 9}), "spacing");
    CHECK_INVALID(make_field((JoyHeightGrid){1e6f, 1, 4, 2, HEIGHTS, 8}), "spacing");
    CHECK_INVALID(make_field((JoyHeightGrid){1, 1, 1, 9, HEIGHTS, 9}), "columns");
    CHECK_INVALID(make_field((JoyHeightGrid){1, 1, 9, 1, HEIGHTS, 9}), "rows");
    CHECK_INVALID(make_field((JoyHeightGrid){1, 1, 3, 3, NULL, 9}), "heights");
    CHECK_INVALID(make_field((JoyHeightGrid){1, 1, 3, 3, HEIGHTS, 4}), "heights");
    CHECK_TEXT(error.message, "heights must have 9 values for 3 columns and 3 rows, got 4");
    CHECK_INVALID(make_field((JoyHeightGrid){1, 1, 2, 2, (float[]){0, 0, 0, NAN}, 4}), "heights");
}

#define CHECK_BAD_PART(path, ...)                                                                  \
    do {                                                                                           \
        JoyPartOptions parts[2] = {joy_part_defaults(), joy_part_defaults()};                      \
        JoyPartOptions *part = &parts[1];                                                          \
        __VA_ARGS__;                                                                               \
        CHECK_INVALID(make_compound(parts, 2), "parts[1]." path);                                  \
    } while (0)

TEST(a_bad_part_is_named_with_its_field) {
    JoyShape *mesh = box_mesh(ONE);
    JoyShape *hull;
    CHECK(joy_shape_create_hull(TETRAHEDRON, 4, &hull, &error) == JOY_OK);
    CHECK_INVALID(make_compound(NULL, 1), "parts");
    CHECK_BAD_PART("shape", part->shape = JOY_SHAPE_PLANE);
    CHECK_BAD_PART("shape", part->shape = (JoyShapeType)77);
    CHECK_BAD_PART("shape", part->shape = JOY_SHAPE_SHARED);
    CHECK_BAD_PART("shape", part->shape = JOY_SHAPE_SHARED, part->shared = mesh);
    CHECK_BAD_PART("scale", part->shape = JOY_SHAPE_SHARED, part->shared = hull, part->scale.y = 0);
    CHECK_BAD_PART("halfExtents", part->half_extents.z = 0);
    CHECK_BAD_PART("radius", part->shape = JOY_SHAPE_SPHERE, part->radius = -1);
    CHECK_BAD_PART("halfHeight", part->shape = JOY_SHAPE_CYLINDER, part->half_height = 0);
    CHECK_BAD_PART("position", part->position.x = NAN);
    CHECK_BAD_PART("rotation", part->rotation.x = INFINITY);
    CHECK_BAD_PART("quaternion", part->quaternion.w = 0);
    CHECK_BAD_PART("friction", part->has_friction = true, part->friction = -1);
    CHECK_BAD_PART("restitution", part->has_restitution = true, part->restitution = 2);
    joy_shape_release(mesh);
    joy_shape_release(hull);
}

// The arrays are far shorter than the counts, so reading them would be caught.
TEST(counts_past_the_limits_are_refused_before_anything_is_read) {
    uint32_t allocations = joy_allocation_count();
    JoyPartOptions part = joy_part_defaults();
    CHECK_REFUSAL(make_mesh(TETRAHEDRON, 4, TWO_FACES, 3 * ((1 << 22) + 1)), JOY_LIMIT_EXCEEDED,
                  "indices");
    CHECK_REFUSAL(make_mesh(TETRAHEDRON, UINT32_MAX, NULL, 0), JOY_LIMIT_EXCEEDED, "positions");
    CHECK_REFUSAL(make_field((JoyHeightGrid){1, 1, 65537, 2, HEIGHTS, 9}), JOY_LIMIT_EXCEEDED,
                  "columns");
    CHECK_REFUSAL(make_field((JoyHeightGrid){1, 1, 65536, 65536, HEIGHTS, 0}), JOY_LIMIT_EXCEEDED,
                  "heights");
    CHECK_REFUSAL(make_compound(&part, 65537), JOY_LIMIT_EXCEEDED, "parts");
    CHECK(joy_allocation_count() == allocations);
}

TEST(a_scale_is_positive_keeps_the_size_in_range_and_is_even_for_a_compound) {
    JoyShape *mesh = box_mesh((JoyVec3){10, 1, 1});
    CHECK(joy_check_shape_scale(&error, mesh, (JoyVec3){2, 1e6f, 1e-3f}));
    static const JoyVec3 BAD[] = {{0, 1, 1}, {1, -1, 1}, {1, 1, NAN}, {2e5f, 1, 1}, {1, 1e-30f, 1}};
    for (int i = 0; i < 5; i++) {
        CHECK(!joy_check_shape_scale(&error, mesh, BAD[i]));
        CHECK_TEXT(error.path, "scale");
    }
    JoyPartOptions part = joy_part_defaults();
    CHECK(make_compound(&part, 1) == JOY_OK);
    CHECK(joy_check_shape_scale(&error, made, (JoyVec3){3, 3, 3}));
    CHECK(!joy_check_shape_scale(&error, made, (JoyVec3){3, 3, 2}));
    CHECK_TEXT(error.message,
               "scale must be the same along every axis for a compound, got [3, 3, 2]");
    joy_shape_release(made);
    joy_shape_release(mesh);
}

// Mass

static ShapeMeasures weigh(const JoyPartOptions *parts, uint32_t count, float scale) {
    CHECK(make_compound(parts, count) == JOY_OK);
    Collider collider = collider_of(made, vec3_splat(scale));
    ShapeMeasures measures;
    joy_measure_shape(&collider.shape, &measures);
    CHECK_NEAR(joy_shape_enclosed_volume(made) * scale * scale * scale, measures.volume, 1e-9);
    joy_shape_release(made);
    return measures;
}

static double moment_about(const ShapeMeasures *measures, JoyVec3 axis) {
    JoyVec3 own = quat_unrotate(measures->principal_axes, axis);
    return vec3_dot(vec3_mul(own, own), measures->unit_inertia);
}

TEST(a_box_cut_in_two_weighs_as_the_box_however_it_is_turned_and_scaled) {
    for (int round = 0; round < 20; round++) {
        JoyPose pose = {random_direction()};
        pose.quaternion = random_turn();
        float cut = test_random(0.1f, 2.9f);
        JoyPartOptions parts[2] = {joy_part_defaults(), joy_part_defaults()};
        parts[0].half_extents = (JoyVec3){cut, 2, 1};
        parts[0].position = pose_point(pose, (JoyVec3){cut - 3, 0, 0});
        parts[1].half_extents = (JoyVec3){3 - cut, 2, 1};
        parts[1].position = pose_point(pose, (JoyVec3){cut, 0, 0});
        parts[0].quaternion = parts[1].quaternion = pose.quaternion;
        ShapeMeasures whole = weigh(parts, 2, 2);
        CHECK_NEAR(whole.volume, 12 * 8 * 4, 1e-4);
        CHECK_NEAR(vec3_length(vec3_add_scaled(whole.centre, pose.position, -2)), 0, 1e-5);
        CHECK_NEAR(whole.inner_radius, 2 * fminf(1, fminf(cut, 3 - cut)), 1e-6);
        JoyVec3 axis = random_direction();
        JoyVec3 expected = {(16 + 4) / 3.0f, (36 + 4) / 3.0f, (36 + 16) / 3.0f};
        CHECK_NEAR(moment_about(&whole, quat_rotate(pose.quaternion, axis)),
                   vec3_dot(vec3_mul(axis, axis), expected), 1e-4);
    }
}

TEST(a_ball_and_a_cylinder_weigh_by_parallel_axes_and_a_sensor_weighs_nothing) {
    JoyPartOptions parts[3] = {joy_part_defaults(), joy_part_defaults(), joy_part_defaults()};
    parts[0].shape = JOY_SHAPE_SPHERE;
    parts[0].radius = 1;
    parts[1].shape = JOY_SHAPE_CYLINDER;
    parts[1].half_height = 2;
    parts[1].position.x = 7;
    parts[2].position.y = 5;
    parts[2].sensor = true;
    ShapeMeasures whole = weigh(parts, 3, 1);
    // The volumes are 4 pi / 3 and pi.
    double ball = 4.0 / 7;
    double rod = 3.0 / 7;
    double apart = ball * 9 + rod * 16;
    CHECK_NEAR(whole.volume, 7 * JOY_PI / 3, 1e-6);
    CHECK_NEAR(whole.centre.x, 3, 1e-6);
    CHECK(whole.centre.y == 0 && whole.core_box.max.y == 5.5f);
    CHECK_NEAR(moment_about(&whole, (JoyVec3){1, 0, 0}), ball * 0.4 + rod * (0.0625 + 4.0 / 3),
               1e-5);
    CHECK_NEAR(moment_about(&whole, (JoyVec3){0, 1, 0}), ball * 0.4 + rod * 0.125 + apart, 1e-5);
}

TEST(a_hull_in_a_compound_brings_its_own_centre_and_axes) {
    JoyPartOptions part = joy_part_defaults();
    part.shape = JOY_SHAPE_SHARED;
    CHECK(joy_shape_create_hull(TETRAHEDRON, 4, &part.shared, &error) == JOY_OK);
    part.scale = vec3_splat(4);
    part.quaternion = random_turn();
    ShapeMeasures whole = weigh(&part, 1, 1);
    CHECK_NEAR(whole.volume, 64.0 / 6, 1e-5);
    CHECK_NEAR(vec3_length(vec3_sub(whole.centre, quat_rotate(part.quaternion, ONE))), 0, 1e-5);
    // With legs of length a, the moments are 3 a^2 / 40 and the products a^2 / 80.
    CHECK_NEAR(moment_about(&whole, quat_rotate(part.quaternion, (JoyVec3){1, 0, 0})), 1.2, 1e-5);
    CHECK_NEAR(moment_about(&whole, quat_rotate(part.quaternion, ONE)) / 3, 1.2 + 0.4, 1e-5);
    joy_shape_release(part.shared);
}

// Storing

static JoyBytes bytes_of(const JoyShape *shape) {
    JoyBuffer buffer = {0};
    JoyBytes bytes;
    shape->asset.write(&shape->asset, &buffer);
    CHECK(joy_buffer_finish(&buffer, &bytes, &error) == JOY_OK);
    return bytes;
}

enum { SAMPLES = 4 };

static JoyStatus make_sample(int number, JoyShape *hull) {
    if (number < 2) {
        return make_mesh(TETRAHEDRON, 3 + (uint32_t)number, number ? TWO_FACES : NULL, 6);
    }
    if (number == 2) {
        return make_field((JoyHeightGrid){1, 2, 3, 3, HEIGHTS, 9});
    }
    JoyPartOptions parts[3] = {joy_part_defaults(), joy_part_defaults(), joy_part_defaults()};
    parts[0].shape = parts[2].shape = JOY_SHAPE_SHARED;
    parts[0].shared = parts[2].shared = hull;
    parts[1].shape = JOY_SHAPE_CYLINDER;
    parts[1].rotation.x = 1;
    parts[1].has_mask = parts[2].sensor = true;
    return make_compound(parts, 3);
}

static void for_every_sample(void (*check)(int number, JoyShape *hull, JoyBytes bytes)) {
    JoyShape *hull;
    CHECK(joy_shape_create_hull(TETRAHEDRON, 4, &hull, &error) == JOY_OK);
    for (int number = 0; number < SAMPLES; number++) {
        CHECK(make_sample(number, hull) == JOY_OK);
        JoyBytes bytes = bytes_of(made);
        joy_shape_release(made);
        check(number, hull, bytes);
        joy_bytes_free(&bytes);
    }
    joy_shape_release(hull);
}

static void fail_each_allocation(int number, JoyShape *hull, JoyBytes bytes) {
    size_t heap = joy_heap_bytes();
    for (int reads = 0; reads < 2; reads++) {
        JoyStatus status = JOY_OUT_OF_MEMORY;
        int32_t allowed = 0;
        for (; status != JOY_OK; allowed++) {
            CHECK(status == JOY_OUT_OF_MEMORY && joy_heap_bytes() == heap);
            joy_fail_allocations_after(allowed);
            status = reads ? joy_shape_read(bytes.data, bytes.size, &made, &error)
                           : make_sample(number, hull);
        }
        joy_fail_allocations_after(-1);
        CHECK(allowed > 2);
        joy_shape_release(made);
    }
}

TEST(making_or_reading_a_shape_survives_the_failure_of_each_allocation) {
    for_every_sample(fail_each_allocation);
}

// What is not refused must write the same bytes again, and be safe to use.
static bool is_read(const uint8_t *data, size_t size) {
    uint8_t *tight = memcpy(joy_allocate(size), data, size);
    JoyStatus status = joy_shape_read(tight, size, &made, &error);
    joy_free(tight);
    if (status != JOY_OK) {
        CHECK(status == JOY_INVALID_SAVE && *error.message);
        return false;
    }
    JoyBytes again = bytes_of(made);
    CHECK(again.size == size && memcmp(again.data, data, size) == 0);
    joy_bytes_free(&again);
    Collider collider = collider_of(made, ONE);
    Collider ball = {sphere_shape(0.5f), {{0, 0.4f, 0}, QUAT_IDENTITY}, PLAIN_SURFACE};
    static PatchSet set;
    joy_collide_parts(&collider, &ball, WITHIN(0.1f), &set);
    joy_shape_release(made);
    return true;
}

static void damage_each_byte(int number, JoyShape *hull, JoyBytes bytes) {
    (void)number;
    (void)hull;
    CHECK(is_read(bytes.data, bytes.size));
    for (size_t i = 0; i < bytes.size; i++) {
        CHECK(!is_read(bytes.data, i));
        static const uint8_t FLIPS[] = {0x01, 0x40, 0x80, 0xff};
        for (int k = 0; k < 4; k++) {
            bytes.data[i] ^= FLIPS[k];
            is_read(bytes.data, bytes.size);
            bytes.data[i] ^= FLIPS[k];
        }
    }
}

TEST(stored_shapes_that_are_cut_short_or_damaged_do_no_harm) { for_every_sample(damage_each_byte); }

TEST(a_shape_that_is_read_back_has_the_same_hash_and_gives_the_same_contacts) {
    static Model model;
    static PatchSet sets[2];
    uint32_t patches = 0;
    for (uint32_t round = 0; round < 60; round++) {
        random_model(&model, SHAPE_COMPOUND + round % 3, 1);
        const JoyShape *shape = model.collider.shape.asset;
        JoyBytes bytes = bytes_of(shape);
        CHECK(joy_shape_read(bytes.data, bytes.size, &made, &error) == JOY_OK);
        CHECK(made->asset.content_hash == shape->asset.content_hash);
        Collider copy = collider_of(made, model.collider.shape.scale);
        Collider box = {
            box_shape(0.5f, 0.3f, 0.4f), {rounded(random_point_in(&model))}, PLAIN_SURFACE};
        box.pose.quaternion = random_turn();
        joy_collide_parts(&model.collider, &box, WITHIN(0.1f), &sets[0]);
        joy_collide_parts(&copy, &box, WITHIN(0.1f), &sets[1]);
        CHECK(sets[0].count == sets[1].count);
        for (uint32_t i = 0; i < sets[0].count; i++, patches++) {
            const Patch *patch = &sets[0].patches[i];
            CHECK(patch->count == sets[1].patches[i].count);
            for (uint32_t k = 0; k < patch->count; k++) {
                CHECK(patch->separations[k] == sets[1].patches[i].separations[k]);
            }
        }
        joy_bytes_free(&bytes);
        joy_shape_release(made);
        model_release(&model);
    }
    CHECK(patches >= 60);
}
