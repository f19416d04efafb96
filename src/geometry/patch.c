// Reduces candidates to four points. If there are more, or some crowd together, each point is the
// winner of a contest: the deepest, the farthest from it, then twice the one that adds most area.
#include "geometry/patch.h"

#include <stddef.h>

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

// Writes the chosen spots and gives their number. The first is one at or below `depth`.
JOY_INLINE uint32_t choose(const Spots *groups, int group_count, float depth, float reach,
                           float tolerance, Spot chosen[MAX_PATCH_POINTS]) {
    Spot a = find_outermost(groups, group_count, depth);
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

JOY_INLINE Spots spots_of(Spot a, Spot b, Spot c, Spot d) {
    return (Spots){wide_make(a.u, b.u, c.u, d.u), wide_make(a.v, b.v, c.v, d.v),
                   wide_make(a.separation, b.separation, c.separation, d.separation)};
}

// Takes the spot of the lowest bit, and clears that bit unless it is the last.
JOY_INLINE Spot take_spot(const Spots *groups, uint32_t *bits) {
    int index = __builtin_ctz(*bits);
    uint32_t rest = *bits & (*bits - 1);
    *bits = rest ? rest : *bits;
    Spot spot;
    const char *lane = (const char *)&groups[index / 4] + index % 4 * (int)sizeof(float);
    memcpy(&spot.u, lane + offsetof(Spots, u), sizeof(float));
    memcpy(&spot.v, lane + offsetof(Spots, v), sizeof(float));
    memcpy(&spot.separation, lane + offsetof(Spots, separation), sizeof(float));
    return spot;
}

JOY_INLINE Spots gather(const Spots *groups, uint32_t bits) {
    Spot a = take_spot(groups, &bits);
    Spot b = take_spot(groups, &bits);
    Spot c = take_spot(groups, &bits);
    return spots_of(a, b, c, take_spot(groups, &bits));
}

JOY_INLINE uint32_t lanes_within(Wide u, Wide v, float spacing) {
    return mask_bits(
        wide_less_equal(wide_add_mul(wide_mul(u, u), v, v), wide_splat(spacing * spacing)));
}

// Whether any two of the first `count` spots are within `spacing`. Lane i meets lane i - 1 in the
// first round, and the three other pairs meet in the second.
JOY_INLINE bool is_crowded(Spots spots, uint32_t count, float spacing) {
    Wide u = spots.u;
    Wide v = spots.v;
    uint32_t neighbours = lanes_within(wide_sub(u, WIDE_SHUFFLE(u, u, 0, 0, 1, 2)),
                                       wide_sub(v, WIDE_SHUFFLE(v, v, 0, 0, 1, 2)), spacing);
    uint32_t others = lanes_within(
        wide_sub(WIDE_SHUFFLE(u, u, 0, 2, 3, 3), WIDE_SHUFFLE(u, u, 0, 0, 0, 1)),
        wide_sub(WIDE_SHUFFLE(v, v, 0, 2, 3, 3), WIDE_SHUFFLE(v, v, 0, 0, 0, 1)), spacing);
    static const uint8_t PAIRS_BY_COUNT[MAX_PATCH_POINTS + 1] = {0x00, 0x00, 0x02, 0x26, 0xEE};
    return (neighbours | others << 4) & PAIRS_BY_COUNT[count];
}

JOY_INLINE void place(Spots spots, const SpotBasis *basis, Patch *patch) {
    Wide3 points = wide3_splat(vec3_of_lanes(basis->origin));
    points = wide3_add_scaled(points, wide3_splat(vec3_of_lanes(basis->per_separation)),
                              spots.separation);
    points = wide3_add_scaled(points, wide3_splat(vec3_of_lanes(basis->per_u)), spots.u);
    points = wide3_add_scaled(points, wide3_splat(vec3_of_lanes(basis->per_v)), spots.v);
    for (int i = 0; i < MAX_PATCH_POINTS; i++) {
        patch->points[i] = vec3_in_lane(points, i);
    }
    wide_store(patch->separations, spots.separation);
}

JOY_NOINLINE void place_widest(const Spots *groups, int group_count, const SpotBasis *basis,
                               float depth, float reach, float tolerance, Patch *patch) {
    Spot chosen[MAX_PATCH_POINTS] = {0};
    patch->count = choose(groups, group_count, depth, reach, tolerance, chosen);
    place(spots_of(chosen[0], chosen[1], chosen[2], chosen[3]), basis, patch);
}

float joy_reduce_spots(const Spots *groups, int group_count, const SpotBasis *basis, float reach,
                       float tolerance, Patch *patch) {
    reach = float_min(reach, 0.5f * NO_SPOT);
    Wide least = wide_splat(NO_SPOT);
    uint32_t bits = 0;
    for (int i = 0; i < group_count; i++) {
        least = wide_min(least, groups[i].separation);
        bits |= mask_bits(wide_less_equal(groups[i].separation, wide_splat(reach))) << 4 * (i % 8);
    }
    float deepest = least_of_four(least);
    uint32_t count = (uint32_t)__builtin_popcount(bits);
    patch->count = count;
    if (count == 0) {
        return deepest;
    }
    if (count <= MAX_PATCH_POINTS && group_count <= 8) {
        Spots spots = gather(groups, bits);
        if (!is_crowded(spots, count, SPACING * tolerance)) {
            place(spots, basis, patch);
            return deepest;
        }
    }
    place_widest(groups, group_count, basis, float_min(deepest + tolerance, reach), reach,
                 tolerance, patch);
    return deepest;
}
