// One shape's seeds in another's field, four at a time.
#include "geometry/sdf/search.h"

// A flat face touches first only where it lies flat, within this cosine.
static const float FLAT_OPPOSITION = 0.99f;

// A grid reads up to this share of a cell too far, beside an edge.
static const float GRID_SLACK = 0.3f;

// A seed that closes on a solid's face at no less than this sine is heading for it.
static const float HEADING_SINE = 0.3f;

// A seed that is this share of a grain inside a solid may be part of a tangle.
static const float SUNK_SHARE = 0.4f;

// All in the other's space.
typedef struct Seeking {
    SdfSearch *search;
    const Field *field;
    bool own_is_b;
    WideFrame turn; // of the seeds
    Wide3 origin;
    JoyVec3 drift; // of the seeds
    float scale, radius;
    float major_radius, spacing; // of a torus's balls; the second is 0 unless they may slide
} Seeking;

JOY_INLINE Wide3 place_seeds(const Seeking *seeking, Wide3 positions) {
    return wide3_add_scaled(seeking->origin, wide_frame_from(seeking->turn, positions),
                            wide_splat(seeking->scale));
}

// Of a sheet's two sides, a seed belongs on that which has the solid behind it.
JOY_INLINE void take_sides(const Seeking *seeking, const SeedGroup *group, Wide3 points,
                           Wide3 normals, Samples *samples) {
    Wide depth = wide_mul(group->depths, wide_splat(seeking->scale));
    WideMask is_below = wide_less(wide_sub_mul(samples->distance, normals.y, depth), wide_zero());
    WideMask is_under =
        mask_and(is_below, wide_less_equal(beyond_fences(seeking->field, points), wide_zero()));
    float *thinnest = &seeking->search->tangle.thinnest_below;
    *thinnest = least_of_four(
        wide_select(is_under, wide_min(depth, wide_splat(*thinnest)), wide_splat(*thinnest)));
    samples->distance = wide_select(is_below, wide_negate(samples->distance), samples->distance);
    samples->normal.y = wide_select(is_below, wide_splat(-1.0f), wide_splat(1.0f));
}

// A round shape's core finds the faces and curves for itself, and rolls on them more smoothly.
JOY_INLINE WideMask may_touch(const Seeking *seeking, const SeedGroup *group, Wide opposition) {
    WideMask is_flat = wide_greater(group->sorts, wide_splat(SEED_ON_CURVE));
    Wide least = wide_select(is_flat, wide_splat(FLAT_OPPOSITION), wide_splat(LEAST_OPPOSITION));
    float last_sort = seeking->field->kind == FIELD_ROUND ? SEED_ON_EDGE : SEED_ON_FLAT;
    return mask_and(wide_greater(opposition, least),
                    wide_less_equal(group->sorts, wide_splat(last_sort)));
}

// A seed that is heading for a tangent plane takes the plane from a little beyond where it would
// meet that one. If it only passes by, or slides onto a face that is flush with its path, the new
// plane leaves it alone. Any plane of a convex shape keeps it out; one that it is behind already is
// no use.
JOY_INLINE void look_ahead(const Seeking *seeking, Wide3 points, Samples *samples, uint32_t lanes) {
    const Field *field = seeking->field;
    Wide3 drift = wide3_splat(seeking->drift);
    Wide slop = wide_splat(graze_depth(seeking->search));
    Wide gaps = wide_sub(samples->distance, wide_splat(seeking->radius));
    Wide way = wide_add(wide_max(gaps, wide_zero()), wide_add(slop, slop));
    Wide closing = wide_negate(wide3_dot(samples->normal, drift));
    Wide least = wide_mul(way, wide_splat(1.0f / STEPS_AHEAD));
    if (field->grain == 0.0f) {
        least = wide_min(least, wide_splat(HEADING_SINE * vec3_length(seeking->drift) + 1e-6f));
    }
    WideMask arrives =
        mask_and(wide_greater(closing, least), wide_greater(gaps, wide_negate(slop)));
    if ((mask_bits(arrives) & lanes) == 0) {
        return;
    }
    Wide3 shift = wide3_scale(drift, wide_div(way, wide_max(closing, least)));
    Wide3 then = wide3_add(points, shift);
    Samples there = joy_sample_field(field, &then);
    there.distance = wide_sub(there.distance, wide3_dot(there.normal, shift));
    WideMask is_better = mask_and(
        arrives, wide_greater(there.distance, wide_sub(wide_splat(seeking->radius), slop)));
    *samples = (Samples){wide_select(is_better, there.distance, samples->distance),
                         wide3_select(is_better, there.normal, samples->normal)};
}

// On a flat face, the ball of a torus that is nearest to its lowest point stands for that point. So
// it rolls as a wheel, and not as a polygon.
JOY_INLINE Wide3 slide_to_lowest(const Seeking *seeking, Wide3 points, Samples *samples) {
    Wide3 axis = seeking->turn.y;
    Wide3 downhill =
        wide3_sub(wide3_scale(axis, wide3_dot(axis, samples->normal)), samples->normal);
    Wide3 lowest =
        wide3_add_scaled(seeking->origin, wide3_unit(downhill), wide_splat(seeking->major_radius));
    Wide3 shift = wide3_sub(lowest, points);
    WideMask is_near = wide_less(wide3_length(shift), wide_splat(seeking->spacing));
    samples->distance = wide_add(
        samples->distance, wide_select(is_near, wide3_dot(shift, samples->normal), wide_zero()));
    return wide3_select(is_near, lowest, points);
}

JOY_NOINLINE void note_sunk_seeds(const Seeking *seeking, const Wide3 *points,
                                  const Samples *samples, uint32_t lanes) {
    for (; lanes != 0; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        joy_note_sunk_seed(
            &seeking->search->tangle,
            (Find){out_of_field(seeking->field, vec3_in_lane(*points, lane)),
                   wide_lane(samples->distance, lane),
                   frame_from(seeking->field->axes, vec3_in_lane(samples->normal, lane))});
    }
}

static void try_seeds(const Seeking *seeking, const SeedGroup *group, uint32_t lanes) {
    SdfSearch *search = seeking->search;
    const Field *field = seeking->field;
    Wide3 points = place_seeds(seeking, group->positions);
    Wide3 own_normals = wide_frame_from(seeking->turn, group->normals);
    Samples samples = joy_sample_field(field, &points);
    if (field->kind == FIELD_SHEET) {
        take_sides(seeking, group, points, own_normals, &samples);
    }
    Wide radius = wide_splat(seeking->radius);
    lanes &= mask_bits(
        wide_less_equal(samples.distance, wide_add(radius, wide_splat(search->reach.most))));
    if (lanes == 0) {
        return;
    }
    if (search->set && field->kind < FIELD_GROUND) {
        uint32_t sunk =
            mask_bits(wide_less(samples.distance, wide_splat(-SUNK_SHARE * search->grain)));
        if (sunk != 0) {
            note_sunk_seeds(seeking, &points, &samples, sunk & lanes);
        }
        look_ahead(seeking, points, &samples, lanes);
    }
    if (seeking->spacing > 0.0f) {
        points = slide_to_lowest(seeking, points, &samples);
    }
    Wide gaps = wide_sub(samples.distance, radius);
    Wide3 touches = wide3_sub_scaled(points, samples.normal, radius);
    if (field->kind >= FIELD_GROUND) {
        Wide slack = wide_splat(1e-3f * search->grain);
        lanes &= mask_bits(wide_less_equal(beyond_fences(field, touches), slack));
    }
    if (search->set && seeking->radius == 0.0f) {
        Wide opposition = wide_negate(wide3_dot(own_normals, samples.normal));
        lanes &= mask_bits(may_touch(seeking, group, opposition));
    }
    if (lanes == 0) {
        return;
    }
    WideFrame axes = {wide3_splat(field->axes.x), wide3_splat(field->axes.y),
                      wide3_splat(field->axes.z)};
    float rows[2][4][4];
    wide_scatter(
        rows[0][0], rows[0][1], rows[0][2], rows[0][3],
        wide_quad(wide3_add(wide3_splat(field->position), wide_frame_from(axes, touches)), gaps));
    wide_scatter(rows[1][0], rows[1][1], rows[1][2], rows[1][3],
                 wide_quad(wide_frame_from(axes, samples.normal), gaps));
    for (; lanes != 0; lanes &= lanes - 1) {
        const float *point = rows[0][__builtin_ctz(lanes)];
        const float *normal = rows[1][__builtin_ctz(lanes)];
        joy_add_find(search, seeking->own_is_b, (JoyVec3){point[0], point[1], point[2]},
                     (JoyVec3){normal[0], normal[1], normal[2]}, point[3]);
    }
}

void joy_search_seeds(SdfSearch *search, const Field *own, const Field *other, bool own_is_b) {
    const SeedTree *tree = &sdf_of(&own->shape)->tree;
    JoyVec3 drift = frame_into(other->axes, search->reach.drift);
    Seeking seeking = {search,
                       other,
                       own_is_b,
                       {wide3_splat(frame_into(other->axes, own->axes.x)),
                        wide3_splat(frame_into(other->axes, own->axes.y)),
                        wide3_splat(frame_into(other->axes, own->axes.z))},
                       wide3_splat(into_field(other, own->position)),
                       own_is_b ? drift : vec3_negate(drift),
                       own->shape.scale.x,
                       tree->radius * own->shape.scale.x,
                       own->shape.half_extents.x};
    if (own->kind == FIELD_TORUS && other->kind != FIELD_TORUS && other->kind != FIELD_ROUND) {
        seeking.spacing = 2.0f * (float)JOY_PI * seeking.major_radius / (float)tree->counts[0];
    }
    float slack = other->kind == FIELD_GRID ? GRID_SLACK * other->grain : 0.0f;
    Wide reach = wide_splat(search->reach.most + seeking.radius + slack);
    search->tangle.count = 0;
    SeedWalk walk = {0};
    seed_walk_push(&walk, tree->top, 0);
    while (walk.count > 0 && (search->set || !search->overlaps)) {
        uint32_t level = walk.groups[--walk.count] % MAX_SEED_LEVELS;
        uint32_t group = walk.groups[walk.count] / MAX_SEED_LEVELS;
        uint32_t lanes = lanes_in_group(tree, level, group);
        search->groups_sampled++;
        if (level == 0) {
            try_seeds(&seeking, &tree->seeds[group], lanes);
            continue;
        }
        search->groups_opened++;
        const WideQuad *balls = &tree->balls[tree->starts[level] + group];
        Wide3 centres = place_seeds(&seeking, wide3_of(*balls));
        lanes &=
            mask_bits(wide_less_equal(joy_field_bound(other, &centres),
                                      wide_add_mul(reach, balls->w, wide_splat(seeking.scale))));
        for (; lanes != 0; lanes &= lanes - 1) {
            seed_walk_push(&walk, level - 1, 4 * group + (uint32_t)__builtin_ctz(lanes));
        }
    }
}
