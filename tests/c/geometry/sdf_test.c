#include "physics/damage.h"
#include "physics/shape_rig.h"

enum { BAKED = JOY_SDF_TORUS + 1, KIND_COUNT };

static JoyError error;

// A baked one is an octahedron. Each reaches `size` from its middle.
static JoyStatus make(uint32_t kind, float size, JoyShape **shape) {
    static const uint32_t FACES[24] = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4,
                                       2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    const JoyVec3 corners[6] = {{size, 0, 0},  {-size, 0, 0}, {0, size, 0},
                                {0, -size, 0}, {0, 0, size},  {0, 0, -size}};
    float radius = kind == JOY_SDF_CAPSULE ? 0.5f * size : size;
    JoySdfPrimitive primitive = {kind,   vec3_splat(size), radius,
                                 radius, 0.75f * size,     0.25f * size};
    return kind == BAKED ? joy_shape_bake_sdf(&(JoySdfMesh){corners, 6, FACES, 24},
                                              JOY_MIN_SDF_RESOLUTION, shape, &error)
                         : joy_shape_create_sdf(&primitive, shape, &error);
}

static JoyShape *made(uint32_t kind, float size) {
    JoyShape *shape = NULL;
    CHECK_OK(make(kind, size, &shape));
    return shape;
}

static JoyBytes saved_shape(uint32_t kind) {
    JoyShape *shape = made(kind, 0.5f);
    JoyBytes saved;
    CHECK_OK(joy_shape_save_sdf(shape, &saved, &error));
    joy_shape_release(shape);
    return saved;
}

// Makes or loads a shape, and saves it.
static JoyStatus save_again(uint32_t kind, const JoyBytes *source, JoyBytes *saved) {
    JoyShape *shape = NULL;
    JoyStatus status = source ? joy_shape_load_sdf(source->data, source->size, &shape, &error)
                              : make(kind, 0.5f, &shape);
    status = status == JOY_OK ? joy_shape_save_sdf(shape, saved, &error) : status;
    joy_shape_release(shape);
    return status;
}

TEST(making_loading_or_saving_an_sdf_shape_survives_the_failure_of_each_allocation) {
    for (uint32_t i = 0; i < 2 * KIND_COUNT; i++) {
        JoyBytes expected = saved_shape(i / 2);
        JoyBytes saved = {0};
        size_t heap = joy_heap_bytes();
        JoyStatus status = JOY_OUT_OF_MEMORY;
        int32_t allowed = 0;
        for (; status != JOY_OK; allowed++) {
            CHECK(status == JOY_OUT_OF_MEMORY && joy_heap_bytes() == heap);
            joy_fail_allocations_after(allowed);
            status = save_again(i / 2, i % 2 ? &expected : NULL, &saved);
        }
        joy_fail_allocations_after(-1);
        CHECK(allowed > 3);
        CHECK(saved.data && saved.size == expected.size &&
              memcmp(saved.data, expected.data, saved.size) == 0);
        joy_bytes_free(&saved);
        joy_bytes_free(&expected);
    }
}

TEST(an_sdf_baker_that_has_failed_goes_no_further) {
    static const JoyVec3 CORNERS[6] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0},
                                       {0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    JoySdfBaker *baker = NULL;
    JoyShape *shape;
    float progress;
    CHECK_OK(joy_sdf_baker_create(&(JoySdfMesh){CORNERS, 6}, 8, &baker, &error));
    joy_fail_allocations_after(0);
    CHECK(joy_sdf_baker_advance(baker, &progress, &shape, &error) == JOY_OUT_OF_MEMORY);
    joy_fail_allocations_after(-1);
    CHECK(joy_sdf_baker_advance(baker, &progress, &shape, &error) == JOY_CONFLICT && !shape);
    joy_sdf_baker_destroy(baker);
}

// The shape falls on a mesh, among a twin, a box, a ring and a character. False if its scale is
// refused.
static bool is_harmless(JoyShape *shape, float scale) {
    JoyWorld *world = earth();
    JoyBodyOptions options = thrown(sharing(shape, 1, xyz(0, 0.4, 0)), xyz(1, -40, 0));
    options.scale = vec3_splat(scale);
    bool is_taken = joy_world_create_body(world, &options, NULL) == JOY_OK;
    if (is_taken) {
        options.position.x = 0.6f;
        options.rotation.z = 1;
        options.bullet = true;
        add(world, options);
        add_owning(world, sharing(flat_mesh(2, 2), 0, VEC3_ZERO));
        add_owning(world, sharing(made(JOY_SDF_TORUS, 0.5f), 1, xyz(0, 0.9, 0)));
        add(world, cube(1, xyz(-0.8, 0.5, 0)));
        JoyCharacterOptions character = joy_character_defaults();
        character.position = xyz(0, 1, 0.6);
        CHECK_OK(joy_world_create_character(world, &character, NULL));
        run(world, 2);
        const char *fault = usage_fault(world, &error);
        CHECK_TEXT(fault ? fault : "", "");
    }
    joy_world_destroy(world);
    return is_taken;
}

static bool is_loaded(JoyBytes saved) {
    reseal(saved);
    JoyShape *shape = NULL;
    JoyStatus status = joy_shape_load_sdf(saved.data, saved.size, &shape, &error);
    CHECK(status == JOY_OK ? is_harmless(shape, 1) : status == JOY_INVALID_SAVE && *error.message);
    joy_shape_release(shape);
    return status == JOY_OK;
}

// Each byte of the heading and the first seeds, and a few of the rest.
TEST(a_damaged_sdf_shape_is_refused_or_does_no_harm) {
    enum { HEAD_BYTES = 72, STRIDE = 601 };
    static const uint8_t FLIPS[] = {0x01, 0x40, 0xff};
    uint32_t outcomes[2] = {0};
    for (uint32_t kind = JOY_SDF_CYLINDER; kind < KIND_COUNT; kind++) {
        JoyBytes saved = saved_shape(kind);
        JoyBytes stored = stored_section(saved, "SHAP", 0);
        for (size_t i = 0; i < stored.size; i += i < HEAD_BYTES ? 1 : STRIDE) {
            for (size_t k = 0; k < COUNT_OF(FLIPS); k++) {
                stored.data[i] ^= FLIPS[k];
                outcomes[is_loaded(saved)]++;
                stored.data[i] ^= FLIPS[k];
            }
        }
        joy_bytes_free(&saved);
    }
    CHECK(outcomes[false] > 50 && outcomes[true] > 50);
}

TEST(an_sdf_grid_that_holds_no_distances_does_no_harm) {
    enum { NODES = 15 * 15 * 15 };
    static const float RANGES[][2] = {
        {-32768, 32767}, {-300, 300}, {-1, 2}, {-32768, 100}, {-9, -8}};
    JoyBytes saved = saved_shape(BAKED);
    JoyBytes stored = stored_section(saved, "SHAP", 0);
    uint32_t loaded = 0;
    for (size_t range = 0; range < COUNT_OF(RANGES); range++) {
        for (size_t i = 1; i <= NODES; i++) {
            int16_t node = (int16_t)test_random(RANGES[range][0], RANGES[range][1]);
            memcpy(stored.data + stored.size - i * sizeof node, &node, sizeof node);
        }
        loaded += is_loaded(saved);
    }
    CHECK(loaded >= 3);
    joy_bytes_free(&saved);
}

TEST(sdf_shapes_of_extreme_sizes_and_scales_are_refused_or_do_no_harm) {
    static const float SIZES[] = {1e-30f, 1e-15f, 1e-6f, 1e-3f, 1, 1e3f, 1e6f};
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++) {
        uint32_t taken = 0;
        for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
            JoyShape *shape = NULL;
            JoyStatus status = make(kind, SIZES[i], &shape);
            CHECK(status == JOY_OK || (status == JOY_INVALID_ARGUMENT && *error.path));
            for (size_t k = 0; shape && k < COUNT_OF(SIZES); k++) {
                taken += is_harmless(shape, SIZES[k]);
            }
            joy_shape_release(shape);
        }
        CHECK(taken >= 15);
    }
}

TEST(an_sdf_shape_has_the_same_form_at_any_size) {
    static const float SIZES[] = {1e-6f, 1, 5e5f};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        float size = SIZES[i];
        JoyShape *ring = made(JOY_SDF_TORUS, size);
        JoyShape *octahedron = made(BAKED, size);
        float distance = 0;
        CHECK_OK(joy_shape_sdf_distance(ring, xyz(0, size, 0), &distance, &error));
        CHECK_NEAR(distance / size, 1, 1e-5);
        CHECK_OK(joy_shape_sdf_distance(octahedron, vec3_splat(0.5f * size), &distance, &error));
        CHECK_NEAR(distance / size, 0.5 / sqrt(3), 1e-3);
        joy_shape_release(ring);
        joy_shape_release(octahedron);
    }
}
