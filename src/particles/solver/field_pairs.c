#include "particles/solver/field_pairs.h"

// Added to the offsets within each turn of the lanes. The tiny ones give a direction to two at one
// point, and the huge ones hide pairs that a cluster would otherwise have twice with itself.
#define T 1e-12f
#define F 1e16f
static const float NUDGES[2][4][2][4] = {{{{T, -T, 2 * T, -3 * T}, {2 * T, 3 * T, -T, -T}},
                                          {{-2 * T, 3 * T, T, -T}, {T, T, -3 * T, -2 * T}},
                                          {{3 * T, -T, -2 * T, T}, {-2 * T, T, -3 * T, 3 * T}},
                                          {{-3 * T, 2 * T, T, -T}, {T, T, -2 * T, -T}}},
                                         {{{F, F, F, F}},
                                          {{T, -2 * T, -T, 3 * T}, {3 * T, T, -2 * T, -T}},
                                          {{2 * T, -3 * T, F, F}, {T, -T}},
                                          {{F, F, F, F}}}};
#undef T
#undef F

typedef struct Side {
    const Cluster *cluster;
    const FieldLanes *lanes;
    int turns;
} Side;

JOY_INLINE Wide input(Side side, int which) {
    return turn_lanes(wide_load(side.lanes->inputs[which]), side.turns);
}

JOY_INLINE Wide closeness(Side side, Wide distance) {
    return wide_max(wide_sub_mul(wide_splat(1.0f), distance, input(side, INVERSE_REACH)),
                    wide_zero());
}

// Double-density relaxation, P q + P_near q^2, less viscosity, q (linear + quadratic |u|) u.
JOY_INLINE Wide fluid_push(Side side, Wide distance, Wide speed, Wide rate) {
    Wide q = closeness(side, distance);
    Wide drag = wide_min(wide_add_mul(input(side, LINEAR), input(side, QUADRATIC), wide_abs(speed)),
                         input(side, MOST_VISCOUS));
    return wide_mul(q,
                    wide_sub_mul(wide_add_mul(input(side, STRENGTH), input(side, NEAR_STRENGTH), q),
                                 drag, rate));
}

JOY_INLINE Wide powder_push(Side side, Wide distance) {
    return wide_select(wide_less(wide_zero(), closeness(side, distance)), input(side, STRENGTH),
                       wide_zero());
}

// Only one that is soft has a stiffness. While they part the force is less, by the square of the
// bounciness.
JOY_INLINE Wide penalty_push(Side a, Side b, Wide distance, Wide speed, Wide w, Wide inverse_dt) {
    Wide overlap =
        wide_max(wide_sub(wide_add(input(a, RADIUS), input(b, RADIUS)), distance), wide_zero());
    Wide rate = wide_min(wide_mul(wide_max(input(a, STRENGTH), input(b, STRENGTH)), w),
                         wide_mul(inverse_dt, inverse_dt));
    Wide rebound = wide_add(input(a, REBOUND), input(b, REBOUND));
    Wide share =
        wide_select(wide_less(wide_zero(), speed), wide_mul(rebound, rebound), wide_splat(1.0f));
    return wide_mul(wide_mul(rate, overlap), share);
}

// 2 Qa Qb / d^2, which stops growing once the discs touch.
JOY_INLINE Wide charge_push(Side a, Side b, Wide distance, Wide w) {
    Wide apart = wide_max(
        distance, wide_max(wide_add(input(a, RADIUS), input(b, RADIUS)), wide_splat(1e-4f)));
    Wide force =
        wide_div(wide_mul(wide_mul(input(a, STRENGTH), input(b, STRENGTH)), wide_splat(2.0f)),
                 wide_mul(apart, apart));
    WideMask reaches =
        wide_less(distance, wide_max(a.cluster->reach, turn_lanes(b.cluster->reach, b.turns)));
    return wide_select(reaches, wide_mul(force, w), wide_zero());
}

typedef struct Sums {
    Wide of[3];
} Sums;

JOY_INLINE void add_closeness(Sums *sums, Wide q, int turns) {
    q = turn_lanes(q, -turns);
    Wide square = wide_mul(q, q);
    sums->of[0] = wide_add(sums->of[0], q);
    sums->of[1] = wide_add(sums->of[1], square);
    sums->of[2] = wide_add_mul(sums->of[2], square, q);
}

JOY_INLINE void meet_lanes(Kernel kernel, Side a, Side b, const float nudge[2][4], Wide inverse_dt,
                           Sums *of_a, Sums *of_b) {
    Wide x =
        wide_add(wide_sub(turn_lanes(b.cluster->x, b.turns), a.cluster->x), wide_load(nudge[0]));
    Wide y =
        wide_add(wide_sub(turn_lanes(b.cluster->y, b.turns), a.cluster->y), wide_load(nudge[1]));
    Wide distance = wide_sqrt(wide2_dot(x, y, x, y));
    if (kernel == KERNEL_SUMS) {
        add_closeness(of_a, closeness(a, distance), 0);
        add_closeness(of_b, closeness(b, distance), b.turns);
        return;
    }
    Wide inverse = wide_div(wide_splat(1.0f), wide_max(distance, wide_splat(1e-15f)));
    x = wide_mul(x, inverse);
    y = wide_mul(y, inverse);
    Wide speed = wide2_dot(x, y, wide_sub(input(b, VELOCITY_X), input(a, VELOCITY_X)),
                           wide_sub(input(b, VELOCITY_Y), input(a, VELOCITY_Y)));
    Wide w = wide_add(wide_add(input(a, INVERSE_MASS), input(b, INVERSE_MASS)), wide_splat(1e-24f));
    Wide rate = wide_mul(speed, inverse_dt);
    Wide push =
        kernel == KERNEL_FLUID
            ? wide_add(fluid_push(a, distance, speed, rate), fluid_push(b, distance, speed, rate))
        : kernel == KERNEL_POWDER  ? wide_add(powder_push(a, distance), powder_push(b, distance))
        : kernel == KERNEL_PENALTY ? penalty_push(a, b, distance, speed, w, inverse_dt)
                                   : charge_push(a, b, distance, w);
    Wide force = wide_div(push, w);
    x = wide_mul(x, force);
    y = wide_mul(y, force);
    of_a->of[0] = wide_sub(of_a->of[0], x);
    of_a->of[1] = wide_sub(of_a->of[1], y);
    of_b->of[0] = wide_add(of_b->of[0], turn_lanes(x, -b.turns));
    of_b->of[1] = wide_add(of_b->of[1], turn_lanes(y, -b.turns));
}

JOY_INLINE void add_sums(Kernel kernel, FieldLanes *lanes, const Sums *sums) {
    for (int i = 0; i < (kernel == KERNEL_SUMS ? 3 : 2); i++) {
        wide_store(lanes->sums[i], wide_add(wide_load(lanes->sums[i]), sums->of[i]));
    }
}

JOY_INLINE void visit_pairs(const ParticleStep *step, FieldLanes *lanes, Kernel kernel) {
    const Grid *grid = &step->world->grid;
    const Cluster *clusters = grid->clusters.items;
    Wide inverse_dt = wide_splat(1.0f / step->dt);
    for (uint32_t i = 0; i < grid->runs.count; i++) {
        ClusterRun run = grid->runs.items[i];
        Side a = {&clusters[run.a], &lanes[run.a], 0};
        Sums of_a = {{wide_zero(), wide_zero(), wide_zero()}};
        for (uint32_t b = run.first; b < run.end; b++) {
            Sums of_b = {{wide_zero(), wide_zero(), wide_zero()}};
#pragma GCC unroll 4
            for (int turns = 0; turns < 4; turns++) {
                meet_lanes(kernel, a, (Side){&clusters[b], &lanes[b], turns},
                           NUDGES[b == run.a][turns], inverse_dt, &of_a, &of_b);
            }
            add_sums(kernel, &lanes[b], &of_b);
        }
        add_sums(kernel, &lanes[run.a], &of_a);
    }
}

// Each kernel gets a loop of its own.
void joy_visit_field_pairs(const ParticleStep *step, FieldLanes *lanes, Kernel kernel) {
    switch (kernel) {
    case KERNEL_SUMS:
        visit_pairs(step, lanes, KERNEL_SUMS);
        break;
    case KERNEL_FLUID:
        visit_pairs(step, lanes, KERNEL_FLUID);
        break;
    case KERNEL_POWDER:
        visit_pairs(step, lanes, KERNEL_POWDER);
        break;
    case KERNEL_PENALTY:
        visit_pairs(step, lanes, KERNEL_PENALTY);
        break;
    case KERNEL_CHARGE:
        visit_pairs(step, lanes, KERNEL_CHARGE);
        break;
    }
}
