// Building, measuring and storing hulls.
#include "core/memory.h"
#include "geometry/figure.h"
#include "geometry/hull/hull.h"
#include "test.h"

enum { MANY = 5000 };

static JoyVec3 points[MANY];

static JoyVec3 cube_corner(int i) {
    return (JoyVec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
}

static ShapeMeasures measures_of(const Shape *shape) {
    ShapeMeasures measures;
    joy_measure_convex(shape, &measures);
    return measures;
}

static void count_line(void *count, JoyVec3 from, JoyVec3 to) {
    *(int *)count += vec3_length(vec3_sub(from, to)) > 0;
}

static int line_count(const Shape *shape) {
    int count = 0;
    joy_outline_convex(shape, (JoyPose){VEC3_ZERO, QUAT_IDENTITY}, count_line, &count);
    return count;
}

static void check_is_cube(uint32_t count) {
    Shape shape = hull_shape(points, count);
    CHECK(hull_of(&shape)->vertex_count == 8);
    CHECK(hull_of(&shape)->face_count == 6);
    CHECK(line_count(&shape) == 12);
    CHECK_NEAR(measures_of(&shape).volume, 8, 1e-3);
    CHECK_NEAR(measures_of(&shape).inner_radius, 1, 1e-4);
    release_shape(&shape);
}

TEST(a_cube_given_thrice_is_a_cube) {
    for (int i = 0; i < 24; i++) {
        points[i] = cube_corner(i);
    }
    check_is_cube(24);
}

TEST(points_on_a_cubes_faces_and_edges_leave_only_its_corners_and_six_faces) {
    for (int trial = 0; trial < 12; trial++) {
        JoyPose pose = {vec3_scale(random_direction(), (float)trial),
                        trial ? random_turn() : QUAT_IDENTITY};
        for (int i = 0; i < 729; i++) {
            int at = (i * 5 + 100 * trial) % 729;
            JoyVec3 cell = {(float)(at % 9), (float)(at / 9 % 9), (float)(at / 81 % 9)};
            JoyVec3 point = vec3_add_scaled(vec3_splat(-1), cell, 0.25f);
            point = vec3_add_scaled(point, random_direction(), trial % 2 ? 2e-5f : 0);
            points[i] = pose_point(pose, point);
        }
        check_is_cube(729);
    }
}

// How far the worst of the points is outside the hull.
static double worst_miss(const Shape *shape, uint32_t count) {
    Shape dot = sphere_shape(0);
    double worst = 0;
    for (uint32_t i = 0; i < count; i++) {
        Nearest nearest;
        joy_nearest(&(Convex){shape, {VEC3_ZERO, QUAT_IDENTITY}},
                    &(Convex){&dot, {points[i], QUAT_IDENTITY}}, &nearest);
        worst = fmax(worst, nearest.distance);
    }
    return worst;
}

// The best 256 points on a ball leave it 0.95% of its radius at the middle of each face.
TEST(five_thousand_points_on_a_ball_give_a_ball) {
    for (int i = 0; i < MANY; i++) {
        points[i] = random_direction();
    }
    Shape shape = hull_shape(points, MANY);
    CHECK(hull_of(&shape)->vertex_count == MAX_HULL_VERTICES);
    CHECK(worst_miss(&shape, MANY / 10) < 0.02);
    CHECK_NEAR(measures_of(&shape).volume / (4 * JOY_PI / 3), 1, 0.035);
    CHECK_NEAR(measures_of(&shape).unit_inertia.x, 0.4, 0.012);
    release_shape(&shape);
}

// Every corner is in its face's plane, no vertex is outside one, and the faces close the surface.
static void check_faces(const Hull *hull) {
    Exact total = {0};
    double area = 0;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        WideQuad planes = hull->planes[face / 4];
        Exact normal = exact(vec3_in_lane(wide3_of(planes), (int)face % 4));
        double offset = wide_lane(planes.w, (int)face % 4);
        const uint8_t *corners = &hull->corners[hull->face_starts[face]];
        int count = hull->face_starts[face + 1] - hull->face_starts[face];
        CHECK(count >= 3);
        for (int k = 0; k < count; k++) {
            Exact from = exact(point_in_groups(hull->vertices, corners[k]));
            Exact to = exact(point_in_groups(hull->vertices, corners[(k + 1) % count]));
            CHECK_NEAR(exact_dot(from, normal), offset, 2 * hull->flatness);
            total = exact_step(total, exact_cross(from, to), 1);
            area += exact_dot(exact_cross(from, to), normal);
        }
    }
    CHECK(exact_length(total) < 1e-3 * area);
}

TEST(a_hull_holds_its_points_however_they_are_crowded_flattened_or_repeated) {
    for (int trial = 0; trial < 200; trial++) {
        uint32_t count = 8 + (uint32_t)random_below(60);
        JoyVec3 size = {random_scale(0.01f, 10), random_scale(0.01f, 10), random_scale(0.01f, 10)};
        JoyQuat turn = trial % 2 ? random_turn() : QUAT_IDENTITY;
        float jitter = trial % 3 ? random_scale(1e-8f, 1e-2f) : 0;
        for (uint32_t i = 0; i < count; i++) {
            JoyVec3 point = vec3_scale(random_direction(), i < 4 ? 0 : 2.9f);
            point = i < 4 ? cube_corner(1 << i)
                          : (JoyVec3){truncf(point.x), truncf(point.y), truncf(point.z)};
            point = vec3_add_scaled(point, random_direction(), jitter);
            points[i] = quat_rotate(turn, vec3_mul(point, size));
        }
        Shape shape = hull_shape(points, count);
        CHECK(worst_miss(&shape, count) <= 3 * hull_of(&shape)->flatness);
        check_faces(hull_of(&shape));
        release_shape(&shape);
    }
}

static void check_refused(const JoyVec3 *given, uint32_t count, JoyStatus status,
                          const char *words) {
    JoyShape *shape = NULL;
    JoyError error;
    CHECK(joy_shape_create_hull(given, count, &shape, &error) == status && !shape);
    CHECK_TEXT(error.path, "points");
    CHECK(strstr(error.message, words));
}

TEST(points_with_no_volume_are_refused_with_a_reason) {
    for (int trial = 0; trial < 30; trial++) {
        JoyPose pose = {vec3_scale(random_direction(), random_scale(0.1f, 1e4f)), random_turn()};
        JoyVec3 size = {trial % 3 > 0 ? 1 : 0, trial % 3 > 1 ? 1 : 0, 0};
        for (int i = 0; i < 50; i++) {
            points[i] = pose_point(pose, vec3_mul(random_direction(), size));
        }
        check_refused(points, trial < 15 ? 4 : 50, JOY_INVALID_ARGUMENT, "of one plane");
    }
}

TEST(too_few_too_many_and_bad_points_are_refused) {
    for (int i = 0; i < 8; i++) {
        points[i] = cube_corner(i);
    }
    check_refused(points, 3, JOY_INVALID_ARGUMENT, "at least 4 points, got 3");
    check_refused(NULL, 8, JOY_INVALID_ARGUMENT, "at least 4 points");
    check_refused(points, MAX_HULL_POINTS + 1, JOY_LIMIT_EXCEEDED, "at most 1048576");
    points[5].y = NAN;
    check_refused(points, 8, JOY_INVALID_ARGUMENT, "points[5]");
    points[5].y = 2e6f;
    check_refused(points, 8, JOY_INVALID_ARGUMENT, "points[5]");
}

// The moment about a unit axis through the centre.
static double moment_about(const ShapeMeasures *measures, Exact axis) {
    Exact axes[3];
    exact_axes(measures->principal_axes, axes);
    Exact cosines = {exact_dot(axis, axes[0]), exact_dot(axis, axes[1]), exact_dot(axis, axes[2])};
    return exact_dot(exact(measures->unit_inertia),
                     (Exact){cosines.x * cosines.x, cosines.y * cosines.y, cosines.z * cosines.z});
}

// A turned box under a scale is the sum of three segments +-e, each of which spreads e e^T / 3.
TEST(a_scaled_hull_has_the_mass_properties_of_its_solid) {
    for (int trial = 0; trial < 50; trial++) {
        JoyPose pose = {random_direction(), random_turn()};
        JoyVec3 half = random_shape(JOY_SHAPE_BOX, 0.2f, 3).half_extents;
        for (int i = 0; i < 8; i++) {
            points[i] = pose_point(pose, vec3_mul(cube_corner(i), half));
        }
        Shape shape = hull_shape(points, 8);
        shape.scale =
            trial % 2 ? random_shape(JOY_SHAPE_BOX, 0.1f, 10).half_extents : vec3_splat(3);
        ShapeMeasures measures = measures_of(&shape);
        JoyVec3 arms[3] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
        Exact edges[3];
        Exact axis = exact(random_direction());
        double moment = 0;
        for (int i = 0; i < 3; i++) {
            edges[i] = exact(vec3_mul(quat_rotate(pose.quaternion, arms[i]), shape.scale));
            moment += pow(exact_length(exact_cross(edges[i], axis)), 2) / 3;
        }
        double eighth = exact_dot(edges[0], exact_cross(edges[1], edges[2]));
        double inner = INFINITY;
        for (int i = 0; i < 3; i++) {
            inner = fmin(inner, eighth / exact_length(exact_cross(edges[i], edges[(i + 1) % 3])));
        }
        CHECK_NEAR(measures.volume / (8 * eighth), 1, 1e-5);
        CHECK_NEAR(moment_about(&measures, axis) / moment, 1, 1e-4);
        CHECK_NEAR(measures.inner_radius / inner, 1, 1e-3);
        CHECK(vec3_length(vec3_sub(measures.centre, vec3_mul(pose.position, shape.scale))) < 2e-5);
        release_shape(&shape);
    }
}

// Of base a and height h: the centre is h / 4 up, with moments a^2 / 10 and a^2 / 20 + 3 h^2 / 80.
TEST(a_pyramid_has_its_textbook_centre_and_moments) {
    Shape shape =
        hull_shape((JoyVec3[]){{1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {0, 3, 0}}, 5);
    ShapeMeasures measures = measures_of(&shape);
    CHECK_NEAR(measures.volume, 4, 1e-12);
    CHECK_NEAR(measures.centre.y, 0.75, 1e-7);
    CHECK_NEAR(moment_about(&measures, (Exact){0, 1, 0}), 0.4, 1e-6);
    CHECK_NEAR(moment_about(&measures, (Exact){1, 0, 0}), 0.2 + 27.0 / 80, 1e-6);
    release_shape(&shape);
}

static JoyBytes stored_form(const JoyShape *shape) {
    JoyBuffer buffer = {0};
    JoyBytes bytes;
    JoyError error;
    shape->asset.write(&shape->asset, &buffer);
    CHECK(joy_buffer_finish(&buffer, &bytes, &error) == JOY_OK);
    return bytes;
}

static Shape random_rock(uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        points[i] = random_direction();
    }
    return hull_shape(points, count);
}

TEST(a_stored_hull_comes_back_the_same_to_the_bit) {
    for (uint32_t count = 4; count < 1000; count *= 3) {
        Shape shape = random_rock(count);
        JoyBytes bytes = stored_form(shape.asset);
        JoyShape *copy;
        JoyError error;
        CHECK(joy_shape_read(bytes.data, bytes.size, &copy, &error) == JOY_OK);
        const Hull *first = hull_of(&shape);
        const Hull *second = (const Hull *)copy;
        const uint8_t *end = first->corners + first->face_starts[first->face_count];
        CHECK(copy->asset.content_hash == shape.asset->asset.content_hash);
        CHECK(first->face_count == second->face_count && first->volume == second->volume);
        CHECK(!memcmp(first + 1, second + 1, (size_t)(end - (const uint8_t *)(first + 1))));
        joy_shape_release(copy);
        joy_bytes_free(&bytes);
        release_shape(&shape);
    }
}

TEST(the_stored_form_is_the_type_a_count_and_the_vertices) {
    const uint32_t one = 0x3f800000;
    const uint32_t words[14] = {5, 4, 0, 0, 0, one, 0, 0, 0, one, 0, 0, 0, one};
    JoyShape *shape;
    JoyError error;
    CHECK(joy_shape_read((const uint8_t *)words, sizeof words, &shape, &error) == JOY_OK);
    CHECK_NEAR(joy_shape_enclosed_volume(shape), 1.0 / 6, 1e-12);
    joy_shape_release(shape);
}

TEST(damaged_bytes_are_refused_or_give_a_sound_hull) {
    Shape shape = random_rock(6);
    JoyBytes bytes = stored_form(shape.asset);
    for (size_t bit = 0; bit < 8 * bytes.size; bit++) {
        JoyShape *copy = NULL;
        JoyError error;
        CHECK(joy_shape_read(bytes.data, bit / 8, &copy, &error) == JOY_INVALID_SAVE);
        bytes.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        JoyStatus status = joy_shape_read(bytes.data, bytes.size, &copy, &error);
        bytes.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        CHECK(status == JOY_INVALID_SAVE || (status == JOY_OK && bit >= 64));
        if (copy) {
            check_faces((const Hull *)copy);
            CHECK(joy_shape_enclosed_volume(copy) > 0);
        }
        joy_shape_release(copy);
    }
    joy_bytes_free(&bytes);
    release_shape(&shape);
}

TEST(making_or_reading_a_hull_survives_each_failed_allocation) {
    Shape shape = random_rock(20);
    JoyBytes bytes = stored_form(shape.asset);
    for (int reads = 0; reads < 2; reads++) {
        JoyShape *made = NULL;
        int32_t successes = 0;
        for (; !made; successes++) {
            JoyError error;
            joy_fail_allocations_after(successes);
            JoyStatus status = reads ? joy_shape_read(bytes.data, bytes.size, &made, &error)
                                     : joy_shape_create_hull(points, 20, &made, &error);
            joy_fail_allocations_after(-1);
            CHECK(status == (made ? JOY_OK : JOY_OUT_OF_MEMORY));
        }
        CHECK(successes > 1 && made->asset.content_hash == shape.asset->asset.content_hash);
        joy_shape_release(made);
    }
    joy_bytes_free(&bytes);
    release_shape(&shape);
}

static void check_line(void *figure, JoyVec3 from, JoyVec3 to) {
    CHECK_NEAR(distance_to_figure(figure, exact(from)), 0, 1e-5);
    CHECK_NEAR(distance_to_figure(figure, exact(to)), 0, 1e-5);
}

TEST(outlines_lie_on_their_shapes) {
    begin_figures();
    for (uint32_t i = 0; i < 60; i++) {
        Figure figure = random_figure(i % FIGURE_TRIANGLE, 0.2f, 2, random_turn());
        move_figure(&figure, exact(random_direction()));
        CHECK(line_count(&figure.shape) >= 6);
        if (figure.type != JOY_SHAPE_PLANE) {
            joy_outline_convex(&figure.shape, figure.pose, check_line, &figure);
        }
    }
    end_figures();
}
