// Every pair that involves a shape with parts, on random placements, against the slow reference.
#include "geometry/lumps.h"
#include "test.h"

// Give a larger number with -D for a longer search.
#ifndef ROUNDS
#define ROUNDS 1
#endif

// A shape may slide over an edge that stands this far in its way, m.
static const double GRAZE = 0.002;

static const uint32_t TYPES[] = {JOY_SHAPE_BOX, JOY_SHAPE_SPHERE,   JOY_SHAPE_CAPSULE,
                                 SHAPE_HULL,    JOY_SHAPE_CYLINDER, SHAPE_COMPOUND,
                                 SHAPE_MESH,    SHAPE_HEIGHTFIELD,  JOY_SHAPE_PLANE};
enum { CONVEX_TYPES = 5, MOVING_TYPES = 6, ALL_TYPES = 9 };

typedef struct Case {
    Model a, b;
    int number;
    Exact way;       // B came into touch along this
    double rounding; // of the coordinates involved
    double tolerance;
} Case;

#define EXPECT(condition, value)                                                                   \
    ((condition) ? (void)0                                                                         \
                 : test_fail(__FILE__, __LINE__, "case %d, types %u and %u: %s, with %g",          \
                             c->number, c->a.collider.shape.type, c->b.collider.shape.type,        \
                             #condition, (double)(value)))

static JoyQuat some_turn(void) { return random_below(3) ? random_turn() : random_square_turn(); }

static void place_target(Case *c, float size) {
    JoyVec3 position = vec3_scale(random_direction(), size);
    model_place(&c->a, (JoyPose){position, some_turn()});
    c->rounding = 4e-6 * (size + model_size(&c->a));
}

// A unit vector toward the target. For a heightfield or a plane it comes from above.
static Exact random_way(const Model *target) {
    JoyVec3 way = random_direction();
    uint32_t type = target->collider.shape.type;
    if (type == SHAPE_HEIGHTFIELD || type == JOY_SHAPE_PLANE) {
        way = vec3_unit_or((JoyVec3){0.2f * way.x, -1, 0.2f * way.z}, way);
    }
    return exact(quat_rotate(target->collider.pose.quaternion, way));
}

// Leaves B just touching A. Sizes run from 0.05 to 500 m; half the time they are alike.
static void make_touching(Case *c, uint32_t type_a, uint32_t type_b) {
    for (;;) {
        float size_a = random_scale(0.05f, 500);
        float size_b = random_below(2) ? random_scale(0.05f, 500)
                                       : float_clamp(size_a * test_random(0.2f, 2), 0.05f, 500);
        random_model(&c->a, type_a, size_a);
        random_model(&c->b, type_b, size_b);
        place_target(c, size_a);
        JoyQuat turn = quat_normalize(quat_mul(c->a.collider.pose.quaternion, some_turn()));
        model_place(&c->b, (JoyPose){VEC3_ZERO, turn});
        c->way = random_way(&c->a);
        Exact start = exact_step(random_point_in(&c->a), c->b.lumps[0].centre, -1);
        model_shift(&c->b, exact_step(start, c->way, -2 * (model_size(&c->a) + model_size(&c->b))));
        if (bring_into_touch(&c->a, &c->b, c->way)) {
            c->rounding += 4e-6 * model_size(&c->b);
            // That of joy_collide, and what a cylinder's flat sides add.
            c->tolerance = c->rounding + 0.005 * model_size(&c->b);
            return;
        }
        model_release(&c->a);
        model_release(&c->b);
    }
}

static void for_every_pair(int rounds, void (*check)(Case *c)) {
    static Case c;
    c.number = 0;
    for (int round = 0; round < rounds * ROUNDS; round++) {
        for (int a = 0; a < ALL_TYPES; a++) {
            for (int b = 0; b < MOVING_TYPES; b++) {
                bool has_triangles = TYPES[a] == SHAPE_MESH || TYPES[a] == SHAPE_HEIGHTFIELD;
                bool has_compound = TYPES[a] == SHAPE_COMPOUND || TYPES[b] == SHAPE_COMPOUND;
                for (int i = 0; i < (has_triangles ? 3 : has_compound); i++, c.number++) {
                    make_touching(&c, TYPES[a], TYPES[b]);
                    check(&c);
                    model_release(&c.a);
                    model_release(&c.b);
                }
            }
        }
    }
}

static double thinnest(const Model *model) {
    ShapeMeasures measures;
    joy_measure_shape(&model->collider.shape, &measures);
    return measures.inner_radius;
}

// A capsule may also stand on the ball round a point of its core, with a normal that it shares with
// triangles up to 2 degrees off.
static bool is_on_surface(const Case *c, Exact point, JoyVec3 normal) {
    bool is_found = false;
    for (uint32_t i = 0; i < c->b.count; i++) {
        const Lump *lump = &c->b.lumps[i];
        Exact way;
        Exact core = exact_step(point, exact(normal), lump->radius);
        is_found |=
            fabs(distance_to_lump(lump, point, &way)) <= c->tolerance ||
            (lump->radius > 0 && distance_to_lump(lump, core, &way) < -0.965 * lump->radius);
    }
    return is_found;
}

// Checks what holds for every point, and gives the least separation.
static double collide(const Case *c, double reach) {
    static PatchSet set;
    joy_collide_parts(&c->a.collider, &c->b.collider, WITHIN((float)reach), &set);
    double least = INFINITY;
    for (uint32_t i = 0; i < set.count; i++) {
        const Patch *patch = &set.patches[i];
        EXPECT(patch->count >= 1 && patch->count <= MAX_PATCH_POINTS, patch->count);
        EXPECT(set.parts_a[i] < c->a.count && set.parts_b[i] < c->b.count, i);
        EXPECT(fabsf(vec3_length(patch->normal) - 1) < 1e-5f, vec3_length(patch->normal));
        for (uint32_t k = 0; k < patch->count; k++) {
            Exact point =
                exact_step(exact(c->b.collider.pose.position), exact(patch->points[k]), 1);
            EXPECT(is_on_surface(c, point, patch->normal), distance_to_model(&c->b, point));
            EXPECT(patch->separations[k] <= reach + c->rounding, patch->separations[k]);
            least = fmin(least, patch->separations[k]);
        }
    }
    return least;
}

static bool has_box(const Model *model) {
    bool is_found = false;
    for (uint32_t i = 0; i < model->count; i++) {
        is_found |= model->lumps[i].type == JOY_SHAPE_BOX;
    }
    return is_found;
}

static void check_shallow_contacts(Case *c) {
    double reach = thinnest(&c->b) * test_random(0.2f, 1);
    double least = collide(c, reach + c->rounding);
    // Boxes that meet corner to corner may have no point until they overlap.
    EXPECT(fabs(least) <= c->tolerance + GRAZE || (least == INFINITY && has_box(&c->b)), least);

    double depth = 0.1 * fmin(thinnest(&c->b), model_size(&c->a) + 1e-3);
    model_shift(&c->b, exact_scale(c->way, depth));
    double gap = gap_between(&c->a, &c->b, (Exact){0});
    least = collide(c, reach + c->rounding);
    EXPECT(least <= gap + c->tolerance + GRAZE, least - gap);
    EXPECT(least >= -2 * depth - c->tolerance, least / depth);

    model_shift(&c->b, exact_scale(c->way, -depth - reach * test_random(0, 2)));
    gap = gap_between(&c->a, &c->b, (Exact){0});
    least = collide(c, reach);
    EXPECT(least >= -c->tolerance - GRAZE, least);
    EXPECT(gap <= reach + c->tolerance || least == INFINITY, gap - reach);
    if (c->b.collider.shape.type == JOY_SHAPE_SPHERE && gap < reach - c->tolerance) {
        EXPECT(least <= gap + c->tolerance, least - gap);
    }
}

TEST(parts_that_touch_press_or_are_near_have_contacts_of_that_depth) {
    for_every_pair(6, check_shallow_contacts);
}

static void check_deep_contacts(Case *c) {
    model_shift(&c->b, exact_step(random_point_in(&c->a), random_point_in(&c->b), -1));
    double gap = gap_between(&c->a, &c->b, (Exact){0});
    double least = collide(c, 0.1 * thinnest(&c->b));
    if (gap < -c->tolerance - GRAZE) {
        EXPECT(least < 0, gap);
    }
}

TEST(parts_that_overlap_deeply_are_pushed_apart) { for_every_pair(5, check_deep_contacts); }

static void check_overlaps(Case *c) {
    double shift = random_scale(1e-4f, 2) * model_size(&c->b);
    model_shift(&c->b, exact_scale(c->way, random_below(2) ? shift : -shift));
    double gap = gap_between(&c->a, &c->b, (Exact){0});
    double doubt = c->rounding + 1e-4 * model_size(&c->b);
    bool overlaps = joy_overlap_parts(&c->a.collider, &c->b.collider, PARTS_SOLID);
    EXPECT(overlaps == (gap < 0) || fabs(gap) < doubt, gap);
    overlaps = joy_overlap_parts(&c->b.collider, &c->a.collider, PARTS_SOLID);
    EXPECT(overlaps == (gap < 0) || fabs(gap) < doubt, gap);
}

TEST(parts_overlap_when_the_reference_says_so) { for_every_pair(5, check_overlaps); }

static void check_casts(Case *c) {
    double size = model_size(&c->b);
    double doubt = c->rounding + 2e-4 * size;
    model_shift(&c->b, exact_scale(c->way, -size * test_random(0, 2) * random_below(4)));
    JoyVec3 way = random_below(2) ? rounded(c->way) : random_direction();
    float limit = (float)size * test_random(0.1f, 6);
    PartHit hit;
    bool is_hit =
        joy_cast_parts(&c->b.collider, way, limit, &c->a.collider, PARTS_SOLID, true, &hit);
    Exact path = exact_scale(exact(way), is_hit ? hit.distance : limit);
    double gap = gap_between(&c->a, &c->b, path);
    EXPECT(gap >= -doubt - GRAZE, gap);
    if (!is_hit) {
        return;
    }
    model_shift(&c->b, path);
    Exact outward;
    double off = distance_to_lump(&c->a.lumps[hit.part], exact(hit.point), &outward);
    EXPECT(hit.distance <= limit && fabs(off) <= 2 * doubt, off);
    off = distance_to_model(&c->b, exact(hit.point));
    EXPECT(fabs(off) <= c->tolerance, off);
    EXPECT(vec3_dot(hit.normal, way) < 1e-3f, vec3_dot(hit.normal, way));
}

TEST(a_cast_stops_where_it_first_touches_a_part) { for_every_pair(4, check_casts); }

static void for_every_target(int rounds, void (*check)(Case *c, double size)) {
    static Case c;
    for (c.number = 0; c.number < rounds * ROUNDS; c.number++) {
        float size = random_scale(0.05f, 500);
        random_model(&c.a, TYPES[CONVEX_TYPES + c.number % 3], size);
        place_target(&c, size);
        for (int i = 0; i < 5; i++) {
            check(&c, size);
        }
        model_release(&c.a);
    }
}

// Steps by the distance to the part, which never passes through it.
static double march(const Lump *lump, const Ray *ray, double margin) {
    double distance = 0;
    for (int round = 0; round < 200 && distance <= ray->limit; round++) {
        Exact way;
        Exact point = exact_step(exact(ray->origin), exact(ray->direction), distance);
        double gap = distance_to_lump(lump, point, &way) - margin;
        double closing = -exact_dot(way, exact(ray->direction));
        if (gap < 1e-9 * lump->size) {
            return distance;
        }
        distance += closing > 0 ? gap / closing : INFINITY;
    }
    return INFINITY;
}

static void check_ray(Case *c, double size) {
    JoyVec3 way = random_direction();
    if (random_below(4) == 0) {
        way = quat_rotate(c->a.collider.pose.quaternion, (JoyVec3){0, -1, 0});
    }
    Exact aim =
        exact_step(random_point_in(&c->a), exact(random_direction()), size * random_below(2));
    Ray ray = {rounded(exact_step(aim, exact(way), -size * test_random(0.01f, 5))), way};
    ray.limit = random_below(4) ? (float)size * test_random(0, 10) : FLT_MAX;
    PartHit hit;
    bool is_hit = joy_cast_ray_parts(&c->a.collider, &ray, UINT32_MAX, false, true, &hit);
    double reached = is_hit ? hit.distance : ray.limit;
    for (uint32_t i = 0; i < c->a.count; i++) {
        const Lump *lump = &c->a.lumps[i];
        // A triangle is surely crossed if it is well shrunk, and a solid if it is entered well.
        Lump shrunk = *lump;
        for (int k = 0; lump->type == SHAPE_MESH && k < 3; k++) {
            shrunk.corners[k] = exact_step(exact_scale(lump->corners[k], 0.99), lump->centre, 0.01);
        }
        double met = march(&shrunk, &ray, lump->type == SHAPE_MESH ? 0 : -4 * c->rounding);
        EXPECT(met >= reached - 1e-3 * size, reached - met);
    }
    if (is_hit) {
        Exact outward;
        const Lump *lump = &c->a.lumps[hit.part];
        double off = distance_to_lump(lump, exact(hit.point), &outward);
        EXPECT(hit.distance <= ray.limit && off <= c->rounding, off);
        EXPECT(hit.distance == 0 || off >= -c->rounding, off);
        off =
            distance_to_lump(lump, exact_step(exact(hit.point), exact(hit.normal), size), &outward);
        EXPECT(hit.distance == 0 || fabs(off - size) <= 1e-3 * size, off / size);
        EXPECT(vec3_dot(hit.normal, way) <= 1e-6f, vec3_dot(hit.normal, way));
    }
}

TEST(a_ray_meets_the_first_part_on_its_way) { for_every_target(450, check_ray); }

static void check_closest_point(Case *c, double size) {
    double away = random_below(8) ? size * random_scale(1e-3f, 10) : 0;
    JoyVec3 point = rounded(exact_step(random_point_in(&c->a), exact(random_direction()), away));
    float limit = random_below(2) ? (float)size * test_random(0, 2) : FLT_MAX;
    double distance = fmax(distance_to_model(&c->a, exact(point)), 0);
    double doubt = c->rounding + 1e-4 * size;
    PartHit hit;
    if (!joy_closest_point_parts(&c->a.collider, point, limit, UINT32_MAX, false, &hit)) {
        EXPECT(distance > limit - doubt, distance - limit);
        return;
    }
    Exact outward;
    EXPECT(hit.distance <= limit && fabs(hit.distance - distance) <= doubt,
           hit.distance - distance);
    double off = distance_to_lump(&c->a.lumps[hit.part], exact(hit.point), &outward);
    EXPECT(off <= doubt, off);
    off =
        exact_distance(exact_step(exact(hit.point), exact(hit.normal), hit.distance), exact(point));
    EXPECT(off <= doubt, off);
}

TEST(the_closest_point_is_on_the_nearest_part) { for_every_target(450, check_closest_point); }
