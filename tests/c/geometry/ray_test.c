// Rays against each shape, checked by searching the reference's signed distance along the ray.
#include "geometry/ray.h"
#include "geometry/reference.h"
#include "test.h"

#ifndef CASES_PER_SHAPE
#define CASES_PER_SHAPE 500
#endif

static Exact ray_point(const Ray *ray, double t) {
    return exact_step(exact(ray->origin), exact(ray->direction), t);
}

// The least signed distance over the first `length` of the ray, along which it is convex.
static double closest_approach(const Solid *solid, const Ray *ray, double length) {
    double low = 0;
    double high = length;
    for (int i = 0; i < 70; i++) {
        double first = low + (high - low) / 3;
        double second = high - (high - low) / 3;
        if (distance_to_solid(solid, ray_point(ray, first)) <=
            distance_to_solid(solid, ray_point(ray, second))) {
            high = second;
        } else {
            low = first;
        }
    }
    return distance_to_solid(solid, ray_point(ray, low));
}

static bool cast(const Solid *solid, const Ray *ray, RayHit *hit) {
    return joy_cast_ray(&solid->shape, &solid->pose, ray, hit);
}

// Sixteen roundings of a length, and what is lost when squares underflow.
static double rounding(double length) { return 1e-6 * length + 1e-14; }

static bool check_cast(const Solid *solid, const Ray *ray) {
    double range =
        exact_distance(exact(ray->origin), exact(solid->pose.position)) + solid_size(solid);
    bool is_plane = solid->shape.type == JOY_SHAPE_PLANE;
    RayHit hit;
    if (!cast(solid, ray, &hit)) {
        double length = fmin(ray->limit, is_plane ? 3 * range : 1.01 * range);
        CHECK(closest_approach(solid, ray, length) >= -rounding(range + length));
        return false;
    }
    double noise = rounding(range + hit.distance);
    Exact point = ray_point(ray, hit.distance);
    CHECK(hit.distance >= 0 && hit.distance <= ray->limit);
    CHECK_NEAR(exact_length(exact(hit.normal)), 1, 2e-6);
    if (hit.distance == 0) {
        CHECK(distance_to_solid(solid, point) <= noise);
        CHECK_NEAR(vec3_dot(hit.normal, ray->direction), -1, 2e-6);
        return true;
    }
    CHECK_NEAR(distance_to_solid(solid, point), 0, noise);
    CHECK(closest_approach(solid, ray, hit.distance) >= -noise);
    CHECK(vec3_dot(hit.normal, ray->direction) <= 1e-6f);
    // Only along the outward normal does the distance grow as fast as the step.
    double step = is_plane ? range : solid_size(solid);
    CHECK_NEAR(distance_to_solid(solid, exact_step(point, exact(hit.normal), step)), step,
               2 * noise);
    return true;
}

static void check_random_rays(float least, float most, float farthest) {
    static const JoyVec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}};
    for (uint32_t type = 0; type <= JOY_SHAPE_PLANE; type++) {
        int hits = 0;
        for (int i = 0; i < CASES_PER_SHAPE; i++) {
            Solid solid = {random_shape(type, least, most), {VEC3_ZERO, QUAT_IDENTITY}};
            solid.pose.position = vec3_scale(random_direction(), least);
            solid.pose.quaternion = i % 2 ? random_turn() : random_square_turn();
            JoyVec3 direction = random_below(2) ? random_direction() : AXES[random_below(3)];
            if (random_below(2)) {
                JoyVec3 nudge = random_direction();
                direction = vec3_unit_or(
                    vec3_add_scaled(direction, nudge, random_scale(1e-12f, 0.1f)), direction);
            }
            JoyVec3 size =
                vec3_add(solid.shape.half_extents,
                         vec3_splat(type == JOY_SHAPE_PLANE ? least : solid.shape.radius));
            JoyVec3 aim = vec3_mul(random_direction(), size);
            aim = pose_point(solid.pose, vec3_scale(aim, test_random(0, 2)));
            float range = random_scale(least, farthest);
            Ray ray = {.direction = quat_rotate(solid.pose.quaternion, direction)};
            ray.direction = vec3_unit_or(ray.direction, direction);
            ray.origin = vec3_add_scaled(aim, ray.direction, random_below(8) ? -range : range);
            ray.limit = random_below(2) ? 1e18f : range * test_random(0, 2);
            hits += check_cast(&solid, &ray);
        }
        CHECK(hits > CASES_PER_SHAPE / 10 && hits < CASES_PER_SHAPE * 9 / 10);
    }
}

TEST(rays_stop_where_they_first_meet_ordinary_shapes) { check_random_rays(0.1f, 1, 50); }
TEST(rays_stop_where_they_first_meet_shapes_from_5_cm_to_500_m) {
    check_random_rays(0.05f, 500, 2000);
}
TEST(rays_stop_where_they_first_meet_shapes_of_extreme_sizes) {
    check_random_rays(1e-30f, 1e6f, 1e7f);
}

// The normal is checked at the exact crossing, which a float distance is too coarse to name.
TEST(a_small_round_shape_a_kilometre_away_gives_an_accurate_hit) {
    for (int i = 0; i < 1000; i++) {
        Solid solid = {i % 2 ? sphere_shape(0.05f) : capsule_shape(0.05f, 0.1f),
                       {VEC3_ZERO, random_turn()}};
        solid.pose.position = random_direction();
        Ray ray = {.direction = random_direction(), .limit = 1e18f};
        JoyVec3 aim = vec3_add_scaled(solid.pose.position, random_direction(), 0.045f);
        ray.origin = vec3_add_scaled(aim, ray.direction, -1000);
        double outside = 0;
        double inside = 1000;
        for (int j = 0; j < 50; j++) {
            double middle = (outside + inside) / 2;
            *(distance_to_solid(&solid, ray_point(&ray, middle)) > 0 ? &outside : &inside) = middle;
        }
        RayHit hit;
        CHECK(cast(&solid, &ray, &hit));
        CHECK_NEAR(hit.distance, inside, 4e-5); // floats are 6e-5 apart here
        Exact on_core = exact_step(ray_point(&ray, inside), exact(hit.normal), -0.05f);
        CHECK_NEAR(distance_to_solid(&solid, on_core), -0.05f, 1e-6);
    }
}

TEST(a_ray_that_starts_on_the_surface_hits_at_once_whichever_way_it_goes) {
    Shape shapes[] = {box_shape(1, 1, 1), sphere_shape(1), capsule_shape(0.5f, 0.5f),
                      plane_shape()};
    for (int i = 0; i < 400; i++) {
        Solid solid = {shapes[i % 4], {{0, i % 4 == 3 ? 0 : -1, 0}, QUAT_IDENTITY}};
        Ray ray = {VEC3_ZERO, i < 4 ? (JoyVec3){1, 0, 0} : random_direction(), (float)(i % 3)};
        RayHit hit;
        CHECK(cast(&solid, &ray, &hit));
        CHECK(hit.distance == 0);
        CHECK(vec3_length(vec3_add(hit.normal, ray.direction)) == 0);
    }
}

TEST(a_ray_along_a_face_hits_the_box_and_one_just_outside_misses) {
    Solid box = {box_shape(1, 1, 1), {VEC3_ZERO, QUAT_IDENTITY}};
    for (int i = 0; i < 4; i++) {
        Ray ray = {{-3, i & 1 ? 1 : -1, 0}, {1, i & 2 ? 0.0f : -0.0f, 0}, 1e18f};
        RayHit hit;
        CHECK(cast(&box, &ray, &hit));
        CHECK(hit.distance == 2 && hit.normal.x == -1);
        ray.origin.y *= 1 + FLT_EPSILON;
        CHECK(!cast(&box, &ray, &hit));
    }
}

TEST(a_ray_along_the_axis_meets_the_near_cap_of_a_capsule) {
    Solid capsule = {capsule_shape(0.5f, 2), {VEC3_ZERO, QUAT_IDENTITY}};
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        Ray ray = {{0.3f, 10 * side, 0}, {0, -side, 0}, 1e18f};
        RayHit hit;
        CHECK(cast(&capsule, &ray, &hit));
        CHECK_NEAR(hit.distance, 7.6, 1e-6);
        CHECK_NEAR(hit.normal.x, 0.6, 1e-6);
        CHECK_NEAR(hit.normal.y, 0.8 * side, 1e-6);
    }
}

TEST(a_hit_exactly_at_the_limit_counts) {
    Shape shapes[] = {box_shape(1, 1, 1), sphere_shape(1), capsule_shape(0.5f, 0.5f),
                      plane_shape()};
    for (int i = 0; i < 4; i++) {
        Solid solid = {shapes[i], {{0, i == 3 ? 0 : -1, 0}, QUAT_IDENTITY}};
        RayHit hit;
        CHECK(cast(&solid, &(Ray){{0, 4, 0}, {0, -1, 0}, 4}, &hit));
        CHECK(!cast(&solid, &(Ray){{0, 4, 0}, {0, -1, 0}, 3.999f}, &hit));
    }
}
