// The patches of resting shapes, whose points can be worked out by hand.
#include "geometry/collide.h"
#include "geometry/reference.h"
#include "test.h"

static const JoyVec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static Solid upright(Shape shape, float x, float y, float z) {
    return (Solid){shape, {{x, y, z}, QUAT_IDENTITY}};
}

static Solid turned(Solid solid, JoyVec3 axis, float angle) {
    solid.pose.quaternion =
        quat_normalize(quat_mul(small_turn(axis, angle), solid.pose.quaternion));
    return solid;
}

static Solid cube(float x, float y, float z) {
    return upright(box_shape(0.5f, 0.5f, 0.5f), x, y, z);
}

static Solid capsule_along_x(float half_height, float x, float y, float z) {
    return turned(upright(capsule_shape(0.25f, half_height), x, y, z), Z, 2);
}

static Patch collide(Solid a, Solid b, float reach) {
    Patch patch;
    joy_collide(&a.shape, &a.pose, &b.shape, &b.pose, reach, &patch);
    return patch;
}

// The separation of the point at (x, y, z) from B's position, or NaN if there is none.
static float separation_at(const Patch *patch, float x, float y, float z, float within) {
    for (uint32_t i = 0; i < patch->count; i++) {
        if (vec3_length(vec3_sub(patch->points[i], (JoyVec3){x, y, z})) <= within) {
            return patch->separations[i];
        }
    }
    return NAN;
}

static void check_rectangle(const Patch *patch, JoyVec3 low, JoyVec3 high, float separation,
                            float within) {
    CHECK(patch->count == 4);
    for (int i = 0; i < 4; i++) {
        CHECK_NEAR(
            separation_at(patch, i & 1 ? low.x : high.x, low.y, i & 2 ? low.z : high.z, within),
            separation, within);
    }
}

TEST(stacked_equal_cubes_touch_at_four_corners) {
    for (int i = -1; i <= 1; i++) {
        float separation = (float)i / 128;
        Patch patch = collide(cube(3, 4, 5), cube(3, 5 + separation, 5), 0.02f);
        CHECK(patch.normal.y == 1);
        check_rectangle(&patch, (JoyVec3){-0.5f, -0.5f, -0.5f}, (JoyVec3){0.5f, -0.5f, 0.5f},
                        separation, 1e-6f);
    }
}

TEST(a_trembling_stack_keeps_its_four_corners_and_the_lower_face) {
    for (int i = 0; i < 5000; i++) {
        float shake = random_scale(1e-8f, 5e-4f);
        Solid a = cube(0, 0, 0);
        a.pose.quaternion = i % 2 ? random_turn() : QUAT_IDENTITY;
        JoyVec3 offset = vec3_add_scaled((JoyVec3){0, 0.999f, 0}, random_direction(), shake);
        Solid b = turned(cube(0, 0, 0), random_direction(), shake);
        b.pose.position = quat_rotate(a.pose.quaternion, offset);
        b.pose.quaternion = quat_mul(a.pose.quaternion, b.pose.quaternion);
        Patch patch = collide(a, b, 0.02f);
        CHECK_NEAR(vec3_length(vec3_sub(quat_unrotate(a.pose.quaternion, patch.normal), Y)), 0,
                   2e-6);
        for (uint32_t j = 0; j < patch.count; j++) {
            patch.points[j] = quat_unrotate(a.pose.quaternion, patch.points[j]);
        }
        check_rectangle(&patch, (JoyVec3){-0.5f, -0.5f, -0.5f}, (JoyVec3){0.5f, -0.5f, 0.5f},
                        -0.001f, 0.002f);
    }
}

TEST(a_cube_set_off_centre_touches_where_the_faces_overlap) {
    Patch patch = collide(cube(0, 0, 0), cube(0.5f, 1, -0.25f), 0.02f);
    check_rectangle(&patch, (JoyVec3){-0.5f, -0.5f, -0.25f}, (JoyVec3){0, -0.5f, 0.5f}, 0, 1e-6f);
}

TEST(a_slab_on_a_post_touches_at_the_corners_of_the_post) {
    Patch patch = collide(cube(0, 0, 0), upright(box_shape(3, 0.5f, 3), 1, 1, 0), 0.02f);
    check_rectangle(&patch, (JoyVec3){-1.5f, -0.5f, -0.5f}, (JoyVec3){-0.5f, -0.5f, 0.5f}, 0,
                    1e-6f);
}

// The faces share a regular octagon. Every other corner of it makes a square of area 2 - sqrt(2).
TEST(twisted_cubes_keep_the_same_widest_square_as_they_tremble) {
    Solid twisted = turned(cube(0, 0.999f, 0), Y, 0.82842712f);
    Patch first = collide(cube(0, 0, 0), twisted, 0.02f);
    CHECK(first.count == 4);
    JoyVec3 twice_area = vec3_cross(vec3_sub(first.points[0], first.points[1]),
                                    vec3_sub(first.points[2], first.points[3]));
    CHECK_NEAR(vec3_length(twice_area) / 2, 2 - sqrt(2), 1e-5);
    for (int i = 0; i < 2000; i++) {
        Solid shaken = turned(twisted, random_direction(), 3e-4f);
        shaken.pose.position = vec3_add_scaled(shaken.pose.position, random_direction(), 3e-4f);
        Patch patch = collide(cube(0, 0, 0), shaken, 0.02f);
        for (int j = 0; j < 4; j++) {
            JoyVec3 point = first.points[j];
            CHECK_NEAR(separation_at(&patch, point.x, point.y, point.z, 0.002f), -0.001, 0.001);
        }
    }
}

TEST(an_edge_on_a_face_touches_at_two_points_clipped_to_the_face) {
    float corner = sqrtf(0.5f);
    Solid beam = turned(upright(box_shape(2, 0.5f, 0.5f), 0, 0.5f + corner, 0.1f), X, 0.82842712f);
    Patch patch = collide(cube(0, 0, 0), beam, 0.02f);
    CHECK(patch.count == 2);
    CHECK_NEAR(separation_at(&patch, -0.5f, -corner, 0, 1e-5f), 0, 1e-6);
    CHECK_NEAR(separation_at(&patch, 0.5f, -corner, 0, 1e-5f), 0, 1e-6);
}

TEST(a_plank_tipping_over_an_edge_keeps_the_supports_behind_it) {
    Solid plank = turned(upright(box_shape(2, 0.1f, 0.2f), 0.5f, 0.6f, 0), Y, 0.3f);
    plank = turned(plank, (JoyVec3){0.6f, 0, -0.8f}, 0.01f);
    CHECK(collide(cube(0, 0, 0), plank, 0.05f).count == 4);
}

TEST(small_bodies_keep_their_precision_on_a_huge_floor) {
    float height = 0.0499f;
    float separation = height - 0.05f;
    Solid floors[] = {upright(box_shape(500, 1, 500), 0, -1, 0),
                      upright(box_shape(1e6f, 1, 1e6f), 7e5f, -1, 0),
                      upright(plane_shape(), 1e6f, 0, 0)};
    for (int i = 0; i < 3; i++) {
        Solid box = upright(box_shape(0.05f, 0.05f, 0.05f), 431.7f, height, -377.3f);
        Patch patch = collide(floors[i], box, 0.02f);
        check_rectangle(&patch, vec3_splat(-0.05f), (JoyVec3){0.05f, -0.05f, 0.05f}, separation,
                        2e-7f);

        patch = collide(turned(box, Y, 0.7f), floors[i], 0.02f);
        CHECK(patch.count == 4 && patch.normal.y == -1);
        CHECK_NEAR(patch.separations[3], separation, 2e-7);

        box.shape = sphere_shape(0.05f);
        patch = collide(floors[i], box, 0.02f);
        CHECK_NEAR(separation_at(&patch, 0, -0.05f, 0, 2e-7f), separation, 2e-7);

        box.shape = capsule_shape(0.05f, 0.1f);
        patch = collide(floors[i], turned(box, Z, 2), 0.02f);
        CHECK_NEAR(separation_at(&patch, -0.1f, -0.05f, 0, 2e-7f), separation, 2e-7);
        CHECK_NEAR(separation_at(&patch, 0.1f, -0.05f, 0, 2e-7f), separation, 2e-7);
    }
}

TEST(a_capsule_lying_on_a_face_touches_at_two_points_clipped_to_the_face) {
    for (int i = 0; i < 2000; i++) {
        Solid capsule = turned(capsule_along_x(1, 0.8f, 0.75f, 0.1f), random_direction(),
                               random_scale(1e-9f, 1e-4f));
        Patch patch = collide(cube(0, 0, 0), capsule, 0.02f);
        CHECK(patch.count == 2);
        CHECK_NEAR(separation_at(&patch, -1, -0.25f, 0, 1e-3f), 0, 2e-4);
        CHECK_NEAR(separation_at(&patch, -0.3f, -0.25f, 0, 1e-3f), 0, 2e-4);
    }
}

TEST(a_capsule_across_a_corner_of_a_face_touches_at_both_edges) {
    Patch patch = collide(cube(0, 0, 0),
                          turned(capsule_along_x(2, 0.25f, 0.75f, 0.25f), Y, 0.82842712f), 0.02f);
    CHECK(patch.count == 2);
    CHECK_NEAR(separation_at(&patch, 0.25f, -0.25f, -0.25f, 1e-5f), 0, 1e-6);
    CHECK_NEAR(separation_at(&patch, -0.25f, -0.25f, 0.25f, 1e-5f), 0, 1e-6);
}

TEST(a_capsule_sunk_into_a_box_leaves_by_the_nearest_face_on_two_points) {
    Patch patch = collide(cube(0, 0, 0), capsule_along_x(0.2f, 0, 0.4f, 0), 0.02f);
    CHECK(patch.count == 2 && patch.normal.y == 1);
    CHECK_NEAR(separation_at(&patch, -0.2f, -0.25f, 0, 1e-5f), -0.35, 1e-6);
    CHECK_NEAR(separation_at(&patch, 0.2f, -0.25f, 0, 1e-5f), -0.35, 1e-6);
}

static void check_spans_x(const Patch *patch, float low, float high) {
    CHECK(patch->count == 2);
    CHECK_NEAR(fmin(patch->points[0].x, patch->points[1].x), low, 0.012);
    CHECK_NEAR(fmax(patch->points[0].x, patch->points[1].x), high, 0.012);
}

TEST(a_capsule_along_an_edge_touches_at_both_ends_of_it) {
    for (int i = 0; i < 2000; i++) {
        JoyVec3 out =
            quat_rotate(small_turn(X, i % 2 ? test_random(0, 2) : random_scale(1e-6f, 1)), Y);
        Solid capsule = capsule_along_x(1, 0, 0.5f + 0.25f * out.y, 0.5f + 0.25f * out.z);
        capsule = turned(capsule, random_direction(), random_scale(1e-8f, 0.01f));
        Patch patch = collide(cube(0, 0, 0), capsule, 0.02f);
        check_spans_x(&patch, -0.5f, 0.5f);
    }
}

TEST(nearly_parallel_capsules_touch_at_both_ends_of_the_stretch_they_share) {
    for (int i = 0; i < 2000; i++) {
        Solid upper = turned(capsule_along_x(1, 1.2f, 0.5f, 0), random_direction(),
                             random_scale(1e-8f, 0.01f));
        upper = i % 2 ? upper : turned(turned(upper, Y, 2), Y, 2);
        Patch patch = collide(capsule_along_x(1, 0, 0, 0), upper, 0.02f);
        check_spans_x(&patch, -1, -0.2f);
    }
}

TEST(crossed_capsules_and_capsules_on_end_touch_at_one_point) {
    Solid standing = upright(capsule_shape(0.25f, 0.05f), 0, 0.8f, 0);
    CHECK(collide(capsule_along_x(1, 0, 0, 0), turned(capsule_along_x(1, 0, 0.5f, 0), Y, 1), 0.3f)
              .count == 1);
    CHECK(collide(cube(0, 0, 0), standing, 0.3f).count == 1);
    CHECK(collide(upright(plane_shape(), 0, 0.5f, 0), standing, 0.3f).count == 1);
    CHECK(collide(upright(capsule_shape(0.25f, 0.25f), 0, 0, 0), standing, 0.3f).count == 1);
}

TEST(the_raised_end_of_a_capsule_counts_only_within_reach) {
    Solid grounds[] = {upright(plane_shape(), 0, 0, 0), upright(box_shape(5, 1, 5), 0, -1, 0)};
    Solid capsule = turned(capsule_along_x(1, 0, 0.3f, 0), Z, 0.05f);
    for (int i = 0; i < 2; i++) {
        CHECK(collide(grounds[i], capsule, 0.09f).count == 1);
        Patch patch = collide(grounds[i], capsule, 0.11f);
        CHECK(patch.count == 2);
        CHECK_NEAR(patch.separations[1] - patch.separations[0], 2 * sin(0.05), 1e-3);
    }
}
