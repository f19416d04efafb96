// Patches, distances, casts and rays for every kind of convex pair, against the reference. Pairs
// are built by putting a farthest point of each on one line, so their distance is known beforehand.
#include "geometry/figure.h"
#include "test.h"

#ifndef CASES_PER_PAIR
#define CASES_PER_PAIR 60
#endif

typedef struct Sizes {
    float least, most;
    float from_origin;
} Sizes;

static const Sizes ORDINARY = {0.1f, 1, 0};
static const Sizes FAR_OUT = {0.1f, 1, 1e4f};
static const Sizes UNEQUAL = {0.05f, 500, 0};

typedef struct Case {
    Figure a, b;
    Exact axis;
    Exact point; // on A, where B is nearest along the axis
    double gap;  // along the axis: if it is not negative, the distance
    double noise;
    float reach;
    int number;
} Case;

static void at_most(const Case *c, int line, const char *what, double value, double limit) {
    if (!(value <= limit)) {
        test_fail(__FILE__, line, "%s is %.9g, over %.9g, in case %d of types %u and %u", what,
                  value, limit, c->number, c->a.type, c->b.type);
    }
}

#define AT_MOST(value, limit) at_most(c, __LINE__, #value, value, limit)

// Sixteen roundings of the longest length in the case.
static double rounding(const Case *c) {
    return 1e-6 * (c->a.size + c->b.size +
                   exact_distance(exact(c->a.pose.position), exact(c->b.pose.position)));
}

static void make_case(Case *c, uint32_t type_a, uint32_t type_b, Sizes sizes) {
    JoyQuat turn = random_below(2) ? random_turn() : random_square_turn();
    JoyQuat relative = random_below(2) ? random_square_turn() : random_turn();
    if (random_below(2)) {
        JoyVec3 axis = random_direction();
        relative = quat_mul(relative, small_turn(axis, random_scale(1e-7f, 0.2f)));
    }
    c->a = random_figure(type_a, sizes.least, sizes.most, turn);
    c->b = random_figure(type_b, sizes.least, sizes.most, quat_normalize(quat_mul(turn, relative)));
    move_figure(&c->a, exact_scale(exact(random_direction()), sizes.from_origin));
    c->reach = random_below(4) == 0 ? 0 : test_random(0.01f, 0.3f);
    c->axis = random_axis(&c->a, &c->b);
    c->point = random_far_point(&c->a, c->axis);
    int kind = random_below(4);
    double gap = kind == 0 ? 0 : random_scale(1e-5f, 0.5f) * (kind == 1 ? 1 : -0.3);
    Exact on_b = random_far_point(&c->b, exact_scale(c->axis, -1));
    move_figure(&c->b, exact_step(exact_step(c->point, c->axis, gap), on_b, -1));
    c->gap = figure_gap(&c->a, &c->b, c->axis);
    // Placing B rounds its position, which moves it sideways too.
    c->noise = rounding(c) + 2e-7 * sizes.from_origin;
}

static void for_every_pair(Sizes sizes, void (*check)(Case *c)) {
    begin_figures();
    for (uint32_t a = 0; a <= FIGURE_TRIANGLE; a++) {
        for (uint32_t b = 0; b <= FIGURE_TRIANGLE; b++) {
            for (int i = 0; i < CASES_PER_PAIR && b != JOY_SHAPE_PLANE; i++) {
                Case c = {.number = i};
                make_case(&c, a, b, sizes);
                check(&c);
            }
        }
    }
    end_figures();
}

// Anywhere from a little way in to having the same middle.
static void push_deep(Case *c) {
    Exact step = exact_step(figure_middle(&c->a), figure_middle(&c->b), -1);
    move_figure(&c->b, exact_scale(step, random_below(3) ? test_random(0, 1) : 1));
    c->gap = -INFINITY;
}

// The one that collide.h states.
static double tolerance(const Figure *figure) {
    if (figure->type == FIGURE_TRIANGLE || figure->type == JOY_SHAPE_PLANE) {
        return INFINITY;
    }
    ShapeMeasures measures;
    joy_measure_convex(&figure->shape, &measures);
    JoyVec3 span = vec3_sub(measures.core_box.max, measures.core_box.min);
    return 0.002 * measures.inner_radius +
           1e-5 * ((span.x + span.y + span.z) / 2 + measures.radius);
}

// The patch's points lie on both surfaces, and the gap along its normal is as great as any other.
static void check_patch(const Case *c, const Figure *a, const Figure *b, const Patch *patch) {
    double noise = rounding(c);
    double bias = fmin(tolerance(a), tolerance(b));
    double gap = figure_gap(a, b, exact(patch->normal));
    bool may_skip = a->type == FIGURE_TRIANGLE && b->type == JOY_SHAPE_BOX && gap > -noise;
    AT_MOST(fabs(exact_length(exact(patch->normal)) - 1), 3e-6);
    AT_MOST(patch->count, MAX_PATCH_POINTS);
    if (patch->count == 0) {
        AT_MOST(patch->gap - gap, noise);
        AT_MOST(may_skip ? 0 : c->reach - patch->gap, 0);
        return;
    }
    double deepest = INFINITY;
    for (uint32_t i = 0; i < patch->count; i++) {
        double separation = patch->separations[i];
        Exact on_b = exact_step(exact(b->pose.position), exact(patch->points[i]), 1);
        Exact on_a = exact_step(on_b, exact(patch->normal), -separation);
        AT_MOST(separation, c->reach);
        AT_MOST(fabs(distance_to_figure(b, on_b)), noise + bias);
        AT_MOST(fabs(distance_to_figure(a, on_a)), noise + bias);
        for (uint32_t j = 0; j < i; j++) {
            AT_MOST(bias - noise, exact_distance(exact(patch->points[i]), exact(patch->points[j])));
        }
        deepest = fmin(deepest, separation);
    }
    if (!may_skip) {
        double best = c->gap >= 0 ? c->gap : fmax(c->gap, best_figure_gap(a, b));
        bool has_cylinder = a->type == JOY_SHAPE_CYLINDER || b->type == JOY_SHAPE_CYLINDER;
        AT_MOST(best - gap, noise + bias + (has_cylinder && isinf(c->gap) ? 0.01 * fabs(gap) : 0));
        AT_MOST(fabs(deepest - gap), noise + 2 * bias);
    }
}

// Pairs of the first four kinds have a test of their own.
static void check_collision(Case *c) {
    const Figure *a = &c->a;
    const Figure *b = &c->b;
    if (b->type == FIGURE_TRIANGLE || (a->type <= JOY_SHAPE_PLANE && b->type <= JOY_SHAPE_PLANE)) {
        return;
    }
    Patch patch;
    if (a->type == FIGURE_TRIANGLE) {
        joy_collide_triangle(convex_of_figure(a).corners, &b->shape, &b->pose, c->reach, &patch);
        Case near = *c; // only differences of the corners are rounded
        near.a.size = exact_distance(a->corners[0], a->corners[1]) +
                      exact_distance(a->corners[0], a->corners[2]) -
                      exact_length(exact(b->pose.position));
        check_patch(&near, a, b, &patch);
        return;
    }
    joy_collide(&a->shape, &a->pose, &b->shape, &b->pose, c->reach, &patch);
    check_patch(c, a, b, &patch);
    if (a->type == JOY_SHAPE_PLANE) {
        joy_collide(&b->shape, &b->pose, &a->shape, &a->pose, c->reach, &patch);
        check_patch(c, b, a, &patch);
    }
}

static void check_deep_collision(Case *c) {
    push_deep(c);
    check_collision(c);
}

TEST(convex_patches_are_true_for_ordinary_shapes) { for_every_pair(ORDINARY, check_collision); }
TEST(convex_patches_are_true_far_from_the_origin) { for_every_pair(FAR_OUT, check_collision); }
TEST(convex_patches_are_true_for_sizes_from_5_cm_to_500_m) {
    for_every_pair(UNEQUAL, check_collision);
}
TEST(convex_patches_are_true_in_deep_overlap) { for_every_pair(ORDINARY, check_deep_collision); }

static void check_forced_face(Case *c) {
    if (c->a.type != FIGURE_TRIANGLE || c->b.type == FIGURE_TRIANGLE) {
        return;
    }
    Exact normal = c->a.normals[exact_dot(c->a.normals[1], c->axis) > 0];
    Patch patch;
    joy_collide_triangle_face(convex_of_figure(&c->a).corners, rounded(normal), &c->b.shape,
                              &c->b.pose, c->reach, &patch);
    double bias = c->noise + tolerance(&c->b);
    double deepest = INFINITY;
    for (uint32_t i = 0; i < patch.count; i++) {
        Exact on_b = exact_step(exact(c->b.pose.position), exact(patch.points[i]), 1);
        AT_MOST(distance_to_figure(&c->b, on_b), bias);
        AT_MOST(distance_to_figure(&c->a, exact_step(on_b, normal, -patch.separations[i])), bias);
        deepest = fmin(deepest, patch.separations[i]);
    }
    double height = figure_gap(&c->a, &c->b, normal);
    Exact lowest = random_far_point(&c->b, exact_scale(normal, -1));
    Exact foot = exact_step(lowest, normal, -height);
    Exact past_foot = exact_step(foot, exact_step(foot, figure_middle(&c->a), -1), 0.01);
    if (height + bias < c->reach && distance_to_figure(&c->a, past_foot) < 1e-9) {
        AT_MOST(deepest - height, 2 * bias);
    }
}

TEST(a_forced_face_keeps_what_is_over_the_triangle) { for_every_pair(ORDINARY, check_forced_face); }

static void check_nearest(Case *c) {
    Convex a = convex_of_figure(&c->a);
    Convex b = convex_of_figure(&c->b);
    Nearest nearest;
    joy_nearest(&a, &b, &nearest);
    AT_MOST(fabs(exact_length(exact(nearest.normal)) - 1), 3e-6);
    if (c->gap < 0 && nearest.distance == 0) {
        AT_MOST(best_figure_gap(&c->a, &c->b), c->noise);
        return;
    }
    // Two points this far apart, and a plane with this gap, leave room for no other distance.
    Exact on_b = exact_step(exact(nearest.point_a), exact(nearest.normal), nearest.distance);
    AT_MOST(fabs(distance_to_figure(&c->a, exact(nearest.point_a))), c->noise);
    AT_MOST(fabs(distance_to_figure(&c->b, on_b)), c->noise);
    AT_MOST(nearest.distance - figure_gap(&c->a, &c->b, exact(nearest.normal)), c->noise);
    AT_MOST(c->gap < 0 ? 0 : fabs(nearest.distance - c->gap), c->noise);
}

TEST(distances_are_true_for_ordinary_shapes) { for_every_pair(ORDINARY, check_nearest); }
TEST(distances_are_true_far_from_the_origin) { for_every_pair(FAR_OUT, check_nearest); }
TEST(distances_are_true_for_sizes_from_5_cm_to_500_m) { for_every_pair(UNEQUAL, check_nearest); }

static CastResult cast(const Case *c, JoyVec3 direction, float limit, Nearest *hit) {
    Convex a = convex_of_figure(&c->a);
    Convex b = convex_of_figure(&c->b);
    return joy_cast_convex(&a, &b, direction, limit, hit);
}

static JoyVec3 rounded_unit(Exact a) { return rounded(exact_scale(a, 1 / exact_length(a))); }

// B starts clear of A, and heads for a place where a point inside each is the same.
static void check_cast_hits(Case *c) {
    Exact on_b = random_far_point(&c->b, exact_scale(c->axis, -1));
    double share = random_scale(0.02f, 1);
    Exact in_b = exact_step(on_b, exact_step(figure_middle(&c->b), on_b, -1), share);
    Exact in_a = exact_step(c->point, exact_step(figure_middle(&c->a), c->point, -1), share);
    Exact back = exact_step(c->axis, exact(random_direction()), 0.95);
    double range = random_scale(0.1f, 100) + 2 * (c->a.size + c->b.size);
    move_figure(&c->b,
                exact_step(exact_step(in_a, in_b, -1), back, range / exact_dot(back, c->axis)));
    JoyVec3 direction = rounded_unit(exact_scale(back, -1));
    double noise = c->noise + rounding(c);

    Nearest hit;
    CastResult result = cast(c, direction, FLT_MAX, &hit);
    double room = -fmin(distance_to_figure(&c->a, in_a), 0) + share * c->b.shape.radius;
    AT_MOST(result == CAST_HITS ? 0 : room, noise);
    if (result != CAST_HITS) {
        return;
    }
    Nearest again;
    CHECK(cast(c, direction, hit.distance, &again) == CAST_HITS);
    CHECK(cast(c, direction, hit.distance * 0.999f, &again) == CAST_MISSES);
    // A plane that B was closing on parts them still, and they share a point.
    Exact step = exact_scale(exact(direction), hit.distance);
    AT_MOST(vec3_dot(hit.normal, direction), 0);
    AT_MOST(-figure_gap(&c->a, &c->b, exact(hit.normal)) - exact_dot(step, exact(hit.normal)),
            noise);
    AT_MOST(fabs(distance_to_figure(&c->a, exact(hit.point_a))), noise);
    AT_MOST(fabs(distance_to_figure(&c->b, exact_step(exact(hit.point_a), step, -1))), noise);
}

TEST(casts_stop_at_first_touch_for_ordinary_shapes) { for_every_pair(ORDINARY, check_cast_hits); }
TEST(casts_stop_at_first_touch_for_sizes_from_5_cm_to_500_m) {
    for_every_pair(UNEQUAL, check_cast_hits);
}

static void check_cast_passes(Case *c) {
    if (c->gap > 20 * c->noise && c->a.type != JOY_SHAPE_PLANE) {
        Exact along = exact_cross(c->axis, exact(random_direction()));
        float range = (float)(c->a.size + c->b.size);
        JoyVec3 direction = rounded_unit(along);
        move_figure(&c->b, exact_scale(exact(direction), -range));
        Nearest hit;
        AT_MOST(cast(c, direction, 2 * range, &hit), CAST_MISSES);
    }
}

TEST(casts_that_pass_close_by_miss) { for_every_pair(ORDINARY, check_cast_passes); }

static void check_cast_from_touch(Case *c) {
    move_figure(&c->b, exact_scale(c->axis, -c->gap));
    Exact inward = exact_step(figure_middle(&c->a), figure_middle(&c->b), -1);
    // Two flat things can lie in one plane, and then there is no way in.
    if (c->b.type == FIGURE_TRIANGLE &&
        (c->a.type == FIGURE_TRIANGLE || c->a.type == JOY_SHAPE_PLANE)) {
        return;
    }
    Nearest hit;
    AT_MOST(cast(c, rounded_unit(exact_scale(inward, -1)), 1, &hit), CAST_MISSES);
    AT_MOST(cast(c, rounded_unit(inward), 1, &hit) != CAST_HITS, 0);
    AT_MOST(hit.distance * -vec3_dot(hit.normal, rounded_unit(inward)), c->noise);
    move_figure(&c->b, exact_scale(inward, 0.1));
    AT_MOST(cast(c, random_direction(), 1, &hit) != CAST_STARTS_INSIDE, 0);
}

TEST(a_cast_from_touching_hits_only_if_it_closes) {
    for_every_pair(ORDINARY, check_cast_from_touch);
}

// Rays are aimed at a point inside, or sent past along a plane that bounds the shape.
static void check_ray(Case *c) {
    const Figure *a = &c->a;
    if (a->type != JOY_SHAPE_CYLINDER && a->type != SHAPE_HULL) {
        return;
    }
    double range = random_scale(0.1f, 100) + 2 * a->size;
    double noise = 1e-6 * (a->size + range);
    Exact aim =
        exact_step(c->point, exact_step(figure_middle(a), c->point, -1), random_scale(0.01f, 1));
    Ray ray = {.direction = random_below(2) ? random_direction() : rounded(random_axis(a, a)),
               .limit = 1e18f};
    ray.origin = rounded(exact_step(aim, exact(ray.direction), -range));
    RayHit hit;
    if (distance_to_figure(a, aim) < -noise) {
        CHECK(joy_cast_ray(&a->shape, &a->pose, &ray, &hit));
        Exact point = exact_step(exact(ray.origin), exact(ray.direction), hit.distance);
        Figure dot = {.corner_count = 1, .corners = {point}};
        AT_MOST(fabs(distance_to_figure(a, point)), noise);
        AT_MOST(-figure_gap(a, &dot, exact(hit.normal)), noise);
        AT_MOST(vec3_dot(hit.normal, ray.direction), 1e-6);
        ray.limit = 0.999f * hit.distance;
        CHECK(!joy_cast_ray(&a->shape, &a->pose, &ray, &hit));
        CHECK(!joy_cast_ray(&a->shape, &a->pose,
                            &(Ray){ray.origin, vec3_negate(ray.direction), 1e18f}, &hit));
        ray.origin = rounded(aim);
        CHECK(joy_cast_ray(&a->shape, &a->pose, &ray, &hit) && hit.distance == 0);
    }
    ray.direction = rounded_unit(exact_cross(c->axis, exact(random_direction())));
    aim = exact_step(c->point, c->axis, 0.01 * a->size + noise);
    ray.origin = rounded(exact_step(aim, exact(ray.direction), -range));
    ray.limit = 1e18f;
    AT_MOST(joy_cast_ray(&a->shape, &a->pose, &ray, &hit), 0);
}

TEST(rays_meet_ordinary_hulls_and_cylinders) { for_every_pair(ORDINARY, check_ray); }
TEST(rays_meet_hulls_and_cylinders_from_5_cm_to_500_m) { for_every_pair(UNEQUAL, check_ray); }

static void check_extents(Case *c) {
    const Figure *b = &c->b;
    if (b->type == FIGURE_TRIANGLE) {
        return;
    }
    Aabb box = joy_convex_bounds(&b->shape, b->pose);
    const Figure origin = {.corner_count = 1};
    static const Exact AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        AT_MOST(fabs(figure_gap(&origin, b, AXES[i]) - exact_dot(exact(box.min), AXES[i])),
                c->noise);
        AT_MOST(fabs(figure_gap(b, &origin, AXES[i]) + exact_dot(exact(box.max), AXES[i])),
                c->noise);
    }
    JoyVec3 local = vec3_scale(quat_unrotate(b->pose.quaternion, rounded(c->axis)), 3);
    Exact point = exact(pose_point(b->pose, joy_support_point(&b->shape, local)));
    AT_MOST(fabs(distance_to_figure(b, point)), c->noise);
    AT_MOST(fabs(figure_gap(b, &origin, c->axis) + exact_dot(point, c->axis)), c->noise);
}

TEST(bounds_are_tight_and_support_points_are_farthest) { for_every_pair(UNEQUAL, check_extents); }

static void check_finite(Case *c) {
    Convex a = convex_of_figure(&c->a);
    Convex b = convex_of_figure(&c->b);
    Nearest found;
    joy_nearest(&a, &b, &found);
    AT_MOST(found.distance + fabsf(vec3_dot(found.point_a, found.normal)), FLT_MAX);
    if (cast(c, random_direction(), 1e18f, &found) == CAST_HITS) {
        AT_MOST(found.distance + fabsf(vec3_dot(found.point_a, found.normal)), FLT_MAX);
    }
    if (!b.shape) {
        return;
    }
    Patch patch;
    if (a.shape) {
        joy_collide(a.shape, &a.pose, b.shape, &b.pose, c->reach, &patch);
        a.pose.position = vec3_sub(a.pose.position, b.pose.position);
        joy_smooth_graze(a.shape, &a.pose, b.shape, &b.pose.quaternion, random_direction(),
                         c->reach, &patch);
    } else {
        joy_collide_triangle(a.corners, b.shape, &b.pose, c->reach, &patch);
    }
    AT_MOST(fabs(exact_length(exact(patch.normal)) - 1), 1e-4);
    AT_MOST(patch.count ? 0 : fabsf(patch.gap), FLT_MAX);
    for (uint32_t i = 0; i < patch.count; i++) {
        AT_MOST(vec3_length(patch.points[i]) + fabsf(patch.separations[i]), 1e8);
    }
}

TEST(results_are_finite_for_extreme_sizes) {
    for_every_pair((Sizes){1e-15f, 1e6f, 0}, check_finite);
    for_every_pair((Sizes){1e-15f, 1e-12f, 0}, check_finite);
}
