// Every kind of pair, in random placements, against the reference.
#include <stdio.h>

#include "geometry/collide.h"
#include "geometry/reference.h"
#include "test.h"

#ifndef CASES_PER_PAIR
#define CASES_PER_PAIR 400
#endif

typedef struct Case {
    Solid a, b;
    float reach;
} Case;

typedef void Placer(Case *c, uint32_t type_a, uint32_t type_b);

static void print_solid(const Solid *solid) {
    JoyVec3 half = solid->shape.half_extents;
    JoyVec3 at = solid->pose.position;
    JoyQuat turn = solid->pose.quaternion;
    printf("  {{%u, {%.9g, %.9g, %.9g}, %.9g}, {{%.9g, %.9g, %.9g}, {%.9g, %.9g, %.9g, %.9g}}},\n",
           solid->shape.type, half.x, half.y, half.z, solid->shape.radius, at.x, at.y, at.z, turn.x,
           turn.y, turn.z, turn.w);
}

static void at_most(const Case *c, int line, const char *what, double value, double limit) {
    if (!(value <= limit)) {
        print_solid(&c->a);
        print_solid(&c->b);
        test_fail(__FILE__, line, "%s is %.9g, over %.9g, at reach %.9g", what, value, limit,
                  c->reach);
    }
}

#define AT_MOST(value, limit) at_most(c, __LINE__, #value, value, limit)

// Sixteen roundings of the longest length in the case, and what is lost when squares underflow.
static double rounding(const Case *c) {
    double apart = exact_distance(exact(c->a.pose.position), exact(c->b.pose.position));
    return 1e-6 * (solid_size(&c->a) + solid_size(&c->b) + apart) + 1e-14;
}

// The tolerance that collide.h states.
static double tolerance(const Case *c) {
    double least = INFINITY;
    for (int i = 0; i < 2; i++) {
        const Shape *shape = i ? &c->b.shape : &c->a.shape;
        JoyVec3 half = shape->half_extents;
        least = fmin(least, 0.002 * shape_inner_radius(shape) +
                                1e-5 * (half.x + half.y + half.z + shape->radius));
    }
    return least;
}

static bool both_are(const Case *c, uint32_t type) {
    return c->a.shape.type == type && c->b.shape.type == type;
}

// Whether the nearest points are within the contract's promise.
static bool must_find_nearest(const Case *c, const Parting *parting) {
    double thinnest = fmin(shape_inner_radius(&c->a.shape), shape_inner_radius(&c->b.shape));
    bool is_flat = parting->distance - parting->flat_gap <= 1e-13 * parting->distance;
    return !both_are(c, JOY_SHAPE_BOX) || parting->distance < -rounding(c) ||
           (fmin(parting->distance, thinnest) > rounding(c) && is_flat);
}

static bool has_capsule(const Case *c) {
    return c->a.shape.type == JOY_SHAPE_CAPSULE || c->b.shape.type == JOY_SHAPE_CAPSULE;
}

static double core_distance(const Case *c, const Parting *parting) {
    return fabs(parting->distance + c->a.shape.radius + c->b.shape.radius);
}

// A capsule's normal runs between two points that are each rounded, so it can turn by that rounding
// over the distance between the cores, or over the least distance that counts (see core_error).
// At the far end of the shapes, that costs this much gap.
static double swing(const Case *c, const Parting *parting) {
    double size = solid_size(&c->a) + solid_size(&c->b);
    return has_capsule(c) ? fmin(rounding(c) / core_distance(c, parting), 1e-6 / 1e-5) * size : 0;
}

// Cores closer than 1e-5 of a capsule's length count as touching, which moves a point that little.
static double core_error(const Case *c, const Parting *parting) {
    double distance = core_distance(c, parting);
    return has_capsule(c) && distance < 10 * rounding(c) ? 2 * distance : 0;
}

static void check_apart(const Case *c, const Patch *patch, const Parting *parting) {
    double noise = rounding(c);
    CHECK(isfinite(patch->gap));
    AT_MOST(patch->gap - gap_along(&c->a, &c->b, exact(patch->normal)), noise);
    AT_MOST(-parting->distance, noise);
    if (must_find_nearest(c, parting)) {
        AT_MOST(c->reach - parting->distance, noise);
    }
}

static void check_points(const Case *c, const Patch *patch, const Parting *parting) {
    double noise = rounding(c) + core_error(c, parting);
    double bias = tolerance(c);
    double deepest = INFINITY;
    for (uint32_t i = 0; i < patch->count; i++) {
        double separation = patch->separations[i];
        Exact on_b = exact_step(exact(c->b.pose.position), exact(patch->points[i]), 1);
        Exact on_a = exact_step(on_b, exact(patch->normal), -separation);
        AT_MOST(separation, c->reach);
        AT_MOST(fabs(distance_to_solid(&c->b, on_b)), noise + bias);
        AT_MOST(fabs(distance_to_solid(&c->a, on_a)), noise + bias);
        AT_MOST(parting->distance - separation, noise + bias);
        for (uint32_t j = 0; j < i; j++) {
            AT_MOST(bias - noise, exact_distance(exact(patch->points[i]), exact(patch->points[j])));
        }
        deepest = fmin(deepest, separation);
    }
    if (must_find_nearest(c, parting)) {
        AT_MOST(deepest - parting->distance, noise + 2 * bias);
        AT_MOST(parting->distance - gap_along(&c->a, &c->b, exact(patch->normal)),
                noise + bias + swing(c, parting));
    }
}

static Patch check_case(const Case *c) {
    Patch patch;
    joy_collide(&c->a.shape, &c->a.pose, &c->b.shape, &c->b.pose, c->reach, &patch);
    Parting parting = find_parting(&c->a, &c->b);
    AT_MOST(fabs(exact_length(exact(patch.normal)) - 1), 3e-6);
    AT_MOST(patch.count, MAX_PATCH_POINTS);
    if (c->a.shape.type == JOY_SHAPE_PLANE || c->b.shape.type == JOY_SHAPE_PLANE) {
        AT_MOST(exact_distance(exact(patch.normal), parting.direction), 1e-6);
    }
    if (patch.count == 0) {
        check_apart(c, &patch, &parting);
    } else {
        check_points(c, &patch, &parting);
    }
    return patch;
}

static void for_every_pair(Placer *place, void (*check)(const Case *c)) {
    for (uint32_t a = 0; a <= JOY_SHAPE_PLANE; a++) {
        for (uint32_t b = 0; b <= JOY_SHAPE_PLANE; b++) {
            for (int i = 0; i < CASES_PER_PAIR && (a != JOY_SHAPE_PLANE || b != a); i++) {
                Case c = {.reach = random_below(4) == 0 ? 0 : test_random(0.01f, 0.3f)};
                place(&c, a, b);
                check(&c);
            }
        }
    }
}

static void check_contract(const Case *c) { check_case(c); }

// Turned anyhow, or squarely to each other give or take a little.
static void turn_at_random(Case *c) {
    c->a.pose.quaternion = random_below(2) ? random_turn() : random_square_turn();
    JoyQuat relative = random_below(3) ? random_square_turn() : random_turn();
    if (random_below(2)) {
        JoyVec3 axis = random_direction();
        relative = quat_mul(relative, small_turn(axis, random_scale(1e-7f, 0.2f)));
    }
    c->b.pose.quaternion = quat_normalize(quat_mul(c->a.pose.quaternion, relative));
}

// Puts B somewhere about A, then mostly slides it to a distance near zero, or to zero.
static void bring_together(Case *c, float scale) {
    JoyVec3 spread =
        vec3_add(c->a.shape.half_extents, vec3_splat(c->a.shape.radius + (float)solid_size(&c->b)));
    JoyVec3 offset = vec3_mul(random_direction(), spread);
    offset = quat_rotate(c->a.pose.quaternion, vec3_scale(offset, test_random(0, 1.7f)));
    c->b.pose.position = vec3_add(c->a.pose.position, offset);
    int kind = random_below(5);
    if (kind > 0) {
        Parting parting = find_parting(&c->a, &c->b);
        double distance =
            kind == 1 ? 0 : scale * random_scale(1e-4f, 0.4f) * (kind == 2 ? 1 : -0.5);
        c->b.pose.position = rounded(
            exact_step(exact(c->b.pose.position), parting.direction, distance - parting.distance));
    }
}

static void place_sized(Case *c, uint32_t type_a, uint32_t type_b, float least, float most) {
    c->a.shape = random_shape(type_a, least, most);
    c->b.shape = random_shape(type_b, least, most);
    turn_at_random(c);
}

static void place_ordinary(Case *c, uint32_t type_a, uint32_t type_b) {
    place_sized(c, type_a, type_b, 0.1f, 1);
    bring_together(c, 1);
}

static void place_far_out(Case *c, uint32_t type_a, uint32_t type_b) {
    place_sized(c, type_a, type_b, 0.1f, 1);
    c->a.pose.position = vec3_scale(random_direction(), 1e5f);
    bring_together(c, 1);
}

static void place_unequal(Case *c, uint32_t type_a, uint32_t type_b) {
    place_sized(c, type_a, type_b, 0.05f, 500);
    bring_together(c, 1);
}

static void place_extreme(Case *c, uint32_t type_a, uint32_t type_b) {
    place_sized(c, type_a, type_b, 1e-30f, random_below(2) ? 1e6f : 1e-20f);
    if (random_below(2)) {
        c->b.shape = random_shape(type_b, 0.01f, 1e6f);
    }
    bring_together(c, (float)(solid_size(&c->a) + solid_size(&c->b)));
}

static float quarters(int least, int most) {
    return (float)(least + random_below(most - least + 1)) / 4;
}

static Shape lattice_shape(uint32_t type) {
    Shape shape = random_shape(type, 1, 1);
    shape.half_extents.x *= quarters(1, 2);
    shape.half_extents.y *= quarters(1, 2);
    shape.half_extents.z *= quarters(1, 2);
    shape.radius *= quarters(1, 2);
    return shape;
}

// Faces, edges, axes and centres coincide exactly.
static void place_on_lattice(Case *c, uint32_t type_a, uint32_t type_b) {
    c->a.shape = lattice_shape(type_a);
    c->b.shape = lattice_shape(type_b);
    turn_at_random(c);
    int span = random_below(5);
    JoyVec3 offset;
    offset.x = quarters(-span, span);
    offset.y = quarters(-span, span);
    offset.z = quarters(-span, span);
    c->b.pose.position = quat_rotate(c->a.pose.quaternion, offset);
}

TEST(patches_are_true_for_ordinary_shapes) { for_every_pair(place_ordinary, check_contract); }
TEST(patches_are_true_far_from_the_origin) { for_every_pair(place_far_out, check_contract); }
TEST(patches_are_true_for_sizes_from_5_cm_to_500_m) {
    for_every_pair(place_unequal, check_contract);
}
TEST(patches_are_true_for_extreme_sizes) { for_every_pair(place_extreme, check_contract); }
TEST(patches_are_true_where_features_coincide) { for_every_pair(place_on_lattice, check_contract); }

static void place_barely_overlapping(Case *c, uint32_t type_a, uint32_t type_b) {
    c->a = (Solid){random_shape(type_a, 0.2f, 1), {VEC3_ZERO, QUAT_IDENTITY}};
    c->b = (Solid){random_shape(type_b, 0.2f, 1), {VEC3_ZERO, QUAT_IDENTITY}};
    c->a.pose.quaternion = random_turn();
    c->b.pose.quaternion = random_turn();
    c->b.pose.position = vec3_scale(random_direction(), 5);
    Parting parting = find_parting(&c->a, &c->b);
    c->b.pose.position =
        rounded(exact_step(exact(c->b.pose.position), parting.direction, -0.01 - parting.distance));
}

static double deepest_of(const Patch *patch) {
    double deepest = INFINITY;
    for (uint32_t i = 0; i < patch->count; i++) {
        deepest = fmin(deepest, patch->separations[i]);
    }
    return deepest;
}

// Shapes of one kind may choose other points by the bias toward A; the rest mirror point for point.
static void check_mirrored(const Case *c) {
    Patch patch = check_case(c);
    Patch mirror = check_case(&(Case){c->b, c->a, c->reach});
    double noise = rounding(c);
    AT_MOST(fabs(deepest_of(&patch) - deepest_of(&mirror)), noise + 3 * tolerance(c));
    if (both_are(c, JOY_SHAPE_BOX)) {
        AT_MOST(fabs(gap_along(&c->a, &c->b, exact(patch.normal)) -
                     gap_along(&c->b, &c->a, exact(mirror.normal))),
                noise + tolerance(c));
        return;
    }
    AT_MOST(vec3_length(vec3_add(patch.normal, mirror.normal)), 1e-4);
    if (!both_are(c, JOY_SHAPE_CAPSULE)) {
        CHECK(patch.count == mirror.count);
        for (uint32_t i = 0; i < patch.count; i++) {
            Exact on_b = exact_step(exact(c->b.pose.position), exact(patch.points[i]), 1);
            Exact on_a = exact_step(on_b, exact(patch.normal), -patch.separations[i]);
            AT_MOST(exact_distance(on_a, exact(mirror.points[i])), noise);
        }
    }
}

TEST(swapping_the_shapes_mirrors_the_patch) {
    for_every_pair(place_barely_overlapping, check_mirrored);
}

static void place_out_of_reach(Case *c, uint32_t type_a, uint32_t type_b) {
    place_barely_overlapping(c, type_a, type_b);
    c->b.pose.position =
        rounded(exact_step(exact(c->b.pose.position), find_parting(&c->a, &c->b).direction, 1));
}

// Boxes stop at the first axes that put them out of reach.
static void check_gap_is_tight(const Case *c) {
    Patch patch = check_case(c);
    CHECK(patch.count == 0);
    double least = both_are(c, JOY_SHAPE_BOX) ? c->reach : find_parting(&c->a, &c->b).distance;
    AT_MOST(least - patch.gap, rounding(c));
}

TEST(gap_is_the_whole_distance_or_for_boxes_past_reach) {
    for_every_pair(place_out_of_reach, check_gap_is_tight);
}
