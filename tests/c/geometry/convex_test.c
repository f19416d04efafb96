// That patches with hulls, cylinders and triangles hold a shape up where it should be held.
#include "geometry/figure.h"
#include "joysim/math.h"
#include "test.h"

#define ORIGIN ((JoyPose){VEC3_ZERO, QUAT_IDENTITY})
#define ALONG_Z ((JoyQuat){0.70710678f, 0, 0, 0.70710678f})

static const JoyVec3 WIDE_TRIANGLE[3] = {{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}};

static Shape prism(uint32_t sides, float radius, float half_height) {
    JoyVec3 points[256];
    for (uint32_t i = 0; i < 2 * sides; i++) {
        double angle = JOY_PI * (i | 1) / sides;
        points[i] = (JoyVec3){radius * (float)joy_cos(angle), i % 2 ? half_height : -half_height,
                              radius * (float)joy_sin(angle)};
    }
    return hull_shape(points, 2 * sides);
}

// The greatest that the points enclose, in any order.
static double area_of(const Patch *patch) {
    const JoyVec3 *at = patch->points;
    double area = 0;
    CHECK(patch->count == 4);
    for (int i = 1; i < 4; i++) {
        JoyVec3 other = vec3_sub(at[i % 3 + 1], at[(i + 1) % 3 + 1]);
        area = fmax(area, vec3_length(vec3_cross(vec3_sub(at[i], at[0]), other)) / 2);
    }
    return area;
}

static void check_level(const Patch *patch, double separation) {
    CHECK_NEAR(exact_distance(exact(patch->normal), (Exact){0, 1, 0}), 0, 1e-3);
    for (uint32_t i = 0; i < patch->count; i++) {
        CHECK_NEAR(patch->separations[i], separation, 1e-5);
    }
}

enum { FLOOR_KINDS = 5 };

// On a floor at y = 0: a plane, a box, a cylinder, a hull or a triangle.
static Patch rest_on(int kind, const Shape *b, JoyPose pose) {
    Shape floors[FLOOR_KINDS] = {plane_shape(), box_shape(5, 1, 5), cylinder_shape(5, 1),
                                 prism(7, 5, 1)};
    JoyPose below = {{0, kind ? -1 : 0, 0}, QUAT_IDENTITY};
    Patch patch;
    if (kind < 4) {
        joy_collide(&floors[kind], &below, b, &pose, 0.02f, &patch);
    } else {
        joy_collide_triangle(WIDE_TRIANGLE, b, &pose, 0.02f, &patch);
    }
    release_shape(&floors[3]);
    return patch;
}

static JoyPose somewhere(float height, JoyQuat turn) {
    JoyVec3 at = random_direction();
    return (JoyPose){{at.x, height, at.z},
                     quat_mul(small_turn((JoyVec3){0, 1, 0}, test_random(-4, 4)), turn)};
}

TEST(a_flat_face_rests_on_four_points_that_span_it) {
    Shape shapes[] = {box_shape(0.5f, 0.3f, 0.25f), cylinder_shape(0.5f, 0.3f),
                      prism(4, 0.5f, 0.3f), prism(128, 0.5f, 0.3f)};
    for (int i = 0; i < 4 * FLOOR_KINDS * 3; i++) {
        float separation = (float)(i % 3 - 1) * 0.001f;
        Patch patch =
            rest_on(i % FLOOR_KINDS, &shapes[i % 4], somewhere(0.3f + separation, QUAT_IDENTITY));
        check_level(&patch, separation);
        CHECK_NEAR(area_of(&patch), 0.5, 0.005); // the box's face, or a square in the circle
    }
    release_shape(&shapes[2]);
    release_shape(&shapes[3]);
}

TEST(a_round_side_rests_on_its_two_ends_straight_below_the_axis) {
    Shape shapes[] = {cylinder_shape(0.3f, 0.8f), capsule_shape(0.3f, 0.8f)};
    for (int i = 0; i < 20 * FLOOR_KINDS; i++) {
        JoyQuat rolled = quat_mul(ALONG_Z, small_turn((JoyVec3){0, 1, 0}, test_random(-4, 4)));
        JoyPose pose = somewhere(0.299f, rolled);
        Patch patch = rest_on(i % FLOOR_KINDS, &shapes[i % 2], pose);
        check_level(&patch, -0.001);
        CHECK(patch.count == 2);
        CHECK_NEAR(vec3_length(vec3_sub(patch.points[0], patch.points[1])), 1.6, 1e-4);
        JoyVec3 sideways = vec3_cross(frame_of_quat(pose.quaternion).y, (JoyVec3){0, 1, 0});
        CHECK_NEAR(vec3_dot(patch.points[0], sideways), 0, 2e-6);
        CHECK_NEAR(vec3_dot(patch.points[1], sideways), 0, 2e-6);
    }
}

TEST(equal_shapes_stacked_exactly_share_their_whole_face) {
    Shape shapes[] = {cylinder_shape(0.5f, 0.3f), prism(4, 0.5f, 0.3f)};
    for (int i = 0; i < 100; i++) {
        JoyPose below = {VEC3_ZERO, i < 2 ? QUAT_IDENTITY : random_turn()};
        JoyPose above = {pose_point(below, (JoyVec3){0, i % 4 < 2 ? 0.6f : 0.599f, 0}),
                         below.quaternion};
        Patch patch;
        joy_collide(&shapes[i % 2], &below, &shapes[i % 2], &above, 0.02f, &patch);
        CHECK(vec3_dot(patch.normal, frame_of_quat(below.quaternion).y) > 0.9999f);
        CHECK_NEAR(area_of(&patch), 0.5, 0.005);
    }
    release_shape(&shapes[1]);
}

TEST(a_small_box_at_the_rim_of_a_wide_cylinder_keeps_its_four_corners) {
    Shape wide = cylinder_shape(10, 1);
    Shape box = box_shape(0.1f, 0.1f, 0.1f);
    for (int i = 0; i < 50; i++) {
        JoyPose pose = {{9.85f * (float)joy_cos(i), 1.099f, 9.85f * (float)joy_sin(i)},
                        QUAT_IDENTITY};
        Patch patch;
        joy_collide(&wide, &ORIGIN, &box, &pose, 0.02f, &patch);
        CHECK_NEAR(area_of(&patch), 0.04, 1e-4);
    }
}

// On another cylinder, on a hull's ridge and on a triangle's edge, each 2 m long and along Z.
TEST(a_round_side_that_lies_along_an_edge_is_held_at_both_ends) {
    static const JoyVec3 RIDGE[6] = {{0, 0, -1}, {0, 0, 1},    {1, -1, -1},
                                     {1, -1, 1}, {-1, -1, -1}, {-1, -1, 1}};
    Shape supports[] = {cylinder_shape(0.4f, 1), hull_shape(RIDGE, 6)};
    JoyPose poses[] = {{{0, -0.4f, 0}, ALONG_Z}, ORIGIN};
    Shape shapes[] = {cylinder_shape(0.3f, 0.8f), capsule_shape(0.3f, 0.8f)};
    for (int i = 0; i < 60; i++) {
        JoyQuat askew = small_turn((JoyVec3){0, 1, 0}, i < 6 ? 0 : test_random(-0.01f, 0.01f));
        JoyPose pose = {{0, 0.299f, 0.5f}, quat_mul(askew, ALONG_Z)};
        Patch patch;
        if (i % 3 < 2) {
            joy_collide(&supports[i % 3], &poses[i % 3], &shapes[i % 2], &pose, 0.02f, &patch);
        } else {
            joy_collide_triangle(RIDGE, &shapes[i % 2], &pose, 0.02f, &patch);
        }
        CHECK(patch.count == 2);
        CHECK_NEAR(fabsf(patch.points[0].z - patch.points[1].z), 1.3, 0.01);
    }
    release_shape(&supports[1]);
}

TEST(a_box_on_an_upright_triangles_edge_is_held_along_it) {
    static const JoyVec3 FIN[3] = {{0, 0, -1}, {0, 0, 1}, {0, -1, 0}};
    Shape shapes[] = {box_shape(0.5f, 0.5f, 0.5f), prism(4, 0.70710678f, 0.5f)};
    for (int i = 0; i < 2; i++) {
        Patch patch;
        joy_collide_triangle(FIN, &shapes[i], &(JoyPose){{0.1f, 0.499f, 0}, QUAT_IDENTITY}, 0.02f,
                             &patch);
        check_level(&patch, -0.001);
        CHECK(patch.count == 2);
        CHECK_NEAR(fabsf(patch.points[0].z - patch.points[1].z), 1, 1e-3);
    }
    release_shape(&shapes[1]);
}

TEST(a_box_tilted_by_a_hair_over_a_triangles_edge_gets_the_faces_normal) {
    static const JoyVec3 TRIANGLE[3] = {{0, 0, -2}, {0, 0, 2}, {-2, 0, 0}};
    Shape box = box_shape(0.5f, 0.5f, 0.5f);
    for (int i = 0; i < 50; i++) {
        JoyPose pose = {{0, 0.499f, 0}, small_turn(random_direction(), 5e-4f)};
        Patch patch;
        joy_collide_triangle(TRIANGLE, &box, &pose, 0.02f, &patch);
        CHECK(patch.normal.x == 0 && patch.normal.y == 1 && patch.normal.z == 0);
        CHECK_NEAR(area_of(&patch), 0.5, 0.005);
    }
}

TEST(a_cast_along_a_floor_that_it_rests_on_misses) {
    Shape floors[] = {plane_shape(), box_shape(5, 1, 5), cylinder_shape(5, 1), prism(7, 5, 1)};
    Shape shapes[] = {sphere_shape(0.5f), box_shape(1, 0.5f, 1), cylinder_shape(1, 0.5f)};
    for (int i = 0; i < 120; i++) {
        JoyPose world = {random_direction(), random_turn()};
        Convex a = {&floors[i % 4],
                    {pose_point(world, (JoyVec3){0, i % 4 ? -1 : 0, 0}), world.quaternion}};
        Convex b = {&shapes[i % 3], {pose_point(world, (JoyVec3){1, 0.5f, 0}), world.quaternion}};
        Nearest hit;
        CHECK(joy_cast_convex(&a, &b, frame_of_quat(world.quaternion).z, 2, &hit) == CAST_MISSES);
    }
    release_shape(&floors[3]);
}
