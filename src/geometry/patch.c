// Reduces any number of candidates to four points, each the best by some score.
#include "geometry/patch.h"

// Points closer than this many tolerances add no leverage.
#define SPACING 5.0f

// Faces tend to meet squarely or at 45 degrees, where several spots score alike and rounding would
// choose among them. Leaning every score a little in an odd direction keeps the choice steady.
#define LEAN_U 0.031f
#define LEAN_V 0.017f

typedef struct Spot {
    float u, v, separation;
} Spot;

// The best spot so far in each lane.
typedef struct Contest {
    Wide score;
    Spots spots;
} Contest;

JOY_INLINE Contest contest_start(void) {
    return (Contest){wide_splat(-FLT_MAX), {wide_zero(), wide_zero(), wide_zero()}};
}

JOY_INLINE void contest_enter(Contest *contest, const Spots *spots, Wide score, float reach) {
    WideMask better = mask_and(wide_greater(score, contest->score),
                               wide_less_equal(spots->separation, wide_splat(reach)));
    contest->score = wide_select(better, score, contest->score);
    contest->spots.u = wide_select(better, spots->u, contest->spots.u);
    contest->spots.v = wide_select(better, spots->v, contest->spots.v);
    contest->spots.separation = wide_select(better, spots->separation, contest->spots.separation);
}

JOY_INLINE Spot contest_winner(const Contest *contest) {
    int lane = __builtin_ctz(lanes_reaching(contest->score, greatest_of_four(contest->score)) | 8U);
    return (Spot){wide_lane(contest->spots.u, lane), wide_lane(contest->spots.v, lane),
                  wide_lane(contest->spots.separation, lane)};
}

// (spot - from) . (u, v)
JOY_INLINE Wide measure(const Spots *spots, Spot from, float u, float v) {
    return wide_add_mul(wide_mul(wide_sub(spots->u, wide_splat(from.u)), wide_splat(u)),
                        wide_sub(spots->v, wide_splat(from.v)), wide_splat(v));
}

// Twice the area of the triangle, positive if it runs anticlockwise.
JOY_INLINE float area(Spot a, Spot b, Spot c) {
    return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

// Twice the area that each spot adds to the right of the side from `a` to `b`.
JOY_INLINE Wide area_beyond(const Spots *spots, Spot a, Spot b) {
    return measure(spots, a, b.v - a.v, a.u - b.u);
}

JOY_INLINE Spot find_outermost(const Spots *groups, int group_count, float reach) {
    Contest contest = contest_start();
    for (int i = 0; i < group_count; i++) {
        contest_enter(&contest, &groups[i], measure(&groups[i], (Spot){0}, LEAN_U, LEAN_V), reach);
    }
    return contest_winner(&contest);
}

JOY_INLINE Spot find_farthest(const Spots *groups, int group_count, float reach, Spot from) {
    Contest contest = contest_start();
    for (int i = 0; i < group_count; i++) {
        Wide u = wide_sub(groups[i].u, wide_splat(from.u));
        Wide v = wide_sub(groups[i].v, wide_splat(from.v));
        Wide leaning = wide_add_mul(u, v, wide_splat(LEAN_V));
        contest_enter(&contest, &groups[i], wide_add_mul(wide_mul(v, v), leaning, leaning), reach);
    }
    return contest_winner(&contest);
}

// Each spot's weight in a contest of areas: a little over or under 1, by where it lies.
JOY_INLINE Wide lean(const Spots *spots, Spot from, float inverse_length) {
    return wide_add(wide_splat(1.0f),
                    measure(spots, from, LEAN_U * inverse_length, LEAN_V * inverse_length));
}

// Writes the chosen spots and gives their number.
JOY_INLINE uint32_t choose(const Spots *groups, int group_count, float reach, float tolerance,
                           Spot chosen[MAX_PATCH_POINTS]) {
    Wide least = groups[0].separation;
    for (int i = 1; i < group_count; i++) {
        least = wide_min(least, groups[i].separation);
    }
    float deepest = least_of_four(least);
    if (!(deepest <= reach)) {
        return 0;
    }
    Spot a = find_outermost(groups, group_count, float_min(deepest + tolerance, reach));
    chosen[0] = a;

    Spot b = find_farthest(groups, group_count, reach, a);
    float length = sqrtf((b.u - a.u) * (b.u - a.u) + (b.v - a.v) * (b.v - a.v));
    if (length <= SPACING * tolerance) {
        return 1;
    }
    chosen[1] = b;

    float inverse_length = 1.0f / length;
    float least_area = SPACING * tolerance * length;
    Contest third = contest_start();
    for (int i = 0; i < group_count; i++) {
        Wide added = wide_abs(area_beyond(&groups[i], a, b));
        contest_enter(&third, &groups[i], wide_mul(added, lean(&groups[i], a, inverse_length)),
                      reach);
    }
    Spot c = contest_winner(&third);
    float turn = area(a, b, c);
    if (fabsf(turn) <= least_area) {
        return 2;
    }
    chosen[2] = c;

    Wide winding = wide_splat(copysignf(1.0f, turn));
    Contest fourth = contest_start();
    for (int i = 0; i < group_count; i++) {
        Wide added = wide_max(wide_max(wide_mul(area_beyond(&groups[i], a, b), winding),
                                       wide_mul(area_beyond(&groups[i], b, c), winding)),
                              wide_mul(area_beyond(&groups[i], c, a), winding));
        contest_enter(&fourth, &groups[i], wide_mul(added, lean(&groups[i], a, inverse_length)),
                      reach);
    }
    chosen[3] = contest_winner(&fourth);
    return greatest_of_four(fourth.score) <= least_area ? 3 : 4;
}

void joy_reduce_spots(const Spots *groups, int group_count, const SpotBasis *basis, float reach,
                      float tolerance, Patch *patch) {
    Spot chosen[MAX_PATCH_POINTS];
    uint32_t count =
        choose(groups, group_count, float_min(reach, 0.5f * NO_SPOT), tolerance, chosen);
    for (uint32_t i = 0; i < count; i++) {
        Wide point =
            wide_add_mul(basis->origin, basis->per_separation, wide_splat(chosen[i].separation));
        point = wide_add_mul(point, basis->per_u, wide_splat(chosen[i].u));
        point = wide_add_mul(point, basis->per_v, wide_splat(chosen[i].v));
        patch->points[i] = vec3_of_lanes(point);
        patch->separations[i] = chosen[i].separation;
    }
    patch->count = count;
}
