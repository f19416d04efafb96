// Behaviours that act at a distance. Each gives two particles a relative acceleration along the
// line between them, which they share by their inverse masses, and so momentum is kept.
#include "particles/solver/solver.h"

// Stiffness is cut where (frequency x step)^2 would pass this, which is short of where it blows up.
static const float STABLE_LIMIT = 1.2f;

typedef enum Field {
    OF_PRESSURE,
    OF_VISCOSITY,
    OF_POWDER,
    OF_PENALTY,
    OF_CHARGE,
    FIELD_COUNT
} Field;

// What a pass over the pairs does.
typedef enum Kernel {
    KERNEL_SUMS,
    KERNEL_FLUID,
    KERNEL_POWDER,
    KERNEL_PENALTY,
    KERNEL_CHARGE
} Kernel;

// What is known of four particles, beside their Cluster. The names of the numbers depend on the
// kernel.
enum {
    INVERSE_MASS,
    VELOCITY_X,
    VELOCITY_Y,
    INVERSE_REACH,
    RADIUS = INVERSE_REACH,
    STRENGTH, // pressure, penalty stiffness or charge
    NEAR_STRENGTH,
    REBOUND = NEAR_STRENGTH,
    LINEAR,
    QUADRATIC,
    MOST_VISCOUS, // each times the step
    INPUT_COUNT
};

typedef struct FieldLanes {
    float inputs[INPUT_COUNT][4];
    float sums[3][4]; // of q, q^2 and q^3; and then the push
} FieldLanes;

typedef struct Pass {
    const ParticleStep *step;
    Field field;
    bool has_viscosity; // on the radius of this field
    FieldLanes *lanes;
} Pass;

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

JOY_INLINE void visit_pairs(const Pass *pass, Kernel kernel) {
    const Grid *grid = &pass->step->world->grid;
    const Cluster *clusters = grid->clusters.items;
    FieldLanes *lanes = pass->lanes;
    Wide inverse_dt = wide_splat(1.0f / pass->step->dt);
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

// How far a particle's field reaches, or -1 if it takes no part. All are pushed by fluids and
// powders.
static float reach_of(const JoyParticleMaterial *material, Field field, float radius) {
    switch (field) {
    case OF_PRESSURE:
        return material->pressure.radius;
    case OF_VISCOSITY:
        return material->viscosity.radius;
    case OF_POWDER:
        return material->powder.radius;
    case OF_PENALTY:
        return material->penalty > 0.0f || material->collide ? 2.0f * radius : -1.0f;
    default:
        return material->charge != 0.0f ? material->charge_radius : -1.0f;
    }
}

// Fluids and powders are taken where the step will end, which damps them. The rest are taken where
// they neither gain nor lose energy.
static bool build_grid(const Pass *pass) {
    JoyParticleWorld *world = pass->step->world;
    float ahead =
        pass->field < OF_PENALTY ? pass->step->dt : 0.5f * (pass->step->dt - pass->step->h);
    GridItem *items = joy_begin_grid(&world->grid, world->positions.count);
    uint32_t count = 0;
    for (uint32_t slot = 0; items && slot < world->positions.count; slot++) {
        float radius = world->radii.items[slot];
        float reach = reach_of(material_of(world, slot), pass->field, radius);
        items[count] = (GridItem){
            vec2_add_scaled(world->positions.items[slot], world->velocities.items[slot], ahead),
            fabsf(reach), slot};
        count += radius > 0.0f && reach >= 0.0f;
    }
    return items && joy_build_grid(&world->grid, items, count,
                                   pass->field == OF_CHARGE ? UINT32_MAX : CROWD_LIMIT);
}

// Up to the sums, STRENGTH and MOST_VISCOUS hold the stiffness and the rest density.
static void fill_lane(const Pass *pass, FieldLanes *lanes, uint32_t lane, uint32_t slot) {
    const JoyParticleWorld *world = pass->step->world;
    const JoyParticleMaterial *material = material_of(world, slot);
    float(*in)[4] = lanes->inputs;
    float inverse_mass = inverse_mass_of(world, slot);
    in[INVERSE_MASS][lane] = inverse_mass;
    in[VELOCITY_X][lane] = inverse_mass > 0.0f ? world->velocities.items[slot].x : 0.0f;
    in[VELOCITY_Y][lane] = inverse_mass > 0.0f ? world->velocities.items[slot].y : 0.0f;
    if (pass->field >= OF_PENALTY) {
        in[RADIUS][lane] = world->radii.items[slot];
        in[STRENGTH][lane] = pass->field == OF_PENALTY ? material->penalty : material->charge;
        in[REBOUND][lane] = 0.5f * material->bounciness;
        return;
    }
    float reach = reach_of(material, pass->field, 0.0f);
    if (reach == 0.0f) {
        return;
    }
    in[INVERSE_REACH][lane] = 1.0f / reach;
    if (pass->field == OF_PRESSURE) {
        in[STRENGTH][lane] = material->pressure.stiffness;
        in[NEAR_STRENGTH][lane] = material->pressure.near_stiffness;
        in[MOST_VISCOUS][lane] =
            material->cohesion ? material->pressure.rest_density : -material->pressure.rest_density;
    } else if (pass->field == OF_POWDER) {
        in[STRENGTH][lane] = material->powder.stiffness;
        in[MOST_VISCOUS][lane] = -material->powder.rest_density;
    }
    if (pass->has_viscosity && material->viscosity.radius > 0.0f) {
        in[LINEAR][lane] = material->viscosity.linear * pass->step->dt;
        in[QUADRATIC][lane] = material->viscosity.quadratic * pass->step->dt;
    }
}

// How fast the push on a particle grows as it is displaced, but for the reach and the stiffness.
JOY_INLINE Wide crowding(Wide sum) {
    return wide_mul(sum, wide_add_mul(wide_splat(1.0f), sum, wide_splat(0.25f)));
}

// A rest density that is negative stands for one without cohesion. A particle's viscosity may take
// no more than half of its speed relative to all its neighbours, so that it cannot reverse.
static void derive_pressures(const Pass *pass, FieldLanes *lanes) {
    float(*in)[4] = lanes->inputs;
    Wide zero = wide_zero();
    Wide count = wide_load(lanes->sums[0]);
    Wide density = wide_load(lanes->sums[1]);
    Wide rest = wide_load(in[MOST_VISCOUS]);
    Wide stiffness = wide_load(in[STRENGTH]);
    Wide near_stiffness = wide_load(in[NEAR_STRENGTH]);
    Wide excess = wide_sub(density, wide_abs(rest));
    excess = wide_select(wide_less(rest, zero), wide_max(excess, zero), excess);
    Wide growth = wide_mul(wide_mul(stiffness, wide_splat(pass->field == OF_POWDER ? 6.0f : 2.0f)),
                           wide_add(crowding(count), wide_max(wide_negate(excess), zero)));
    growth = wide_add_mul(growth, wide_mul(near_stiffness, wide_splat(3.0f)), crowding(density));
    growth = wide_mul(growth, wide_mul(wide_load(in[INVERSE_REACH]),
                                       wide_splat(pass->step->dt * pass->step->dt)));
    Wide scale = wide_div(wide_splat(STABLE_LIMIT), wide_max(growth, wide_splat(STABLE_LIMIT)));
    wide_store(in[STRENGTH], wide_mul(wide_mul(stiffness, scale), excess));
    wide_store(in[NEAR_STRENGTH],
               wide_mul(wide_mul(near_stiffness, scale), wide_load(lanes->sums[2])));
    wide_store(in[MOST_VISCOUS], wide_div(wide_splat(0.5f), wide_max(count, wide_splat(1e-6f))));
    memset(lanes->sums, 0, sizeof lanes->sums);
}

static bool run_pass(Pass *pass) {
    JoyParticleWorld *world = pass->step->world;
    Grid *grid = &world->grid;
    if (!build_grid(pass) ||
        !joy_arena_begin(&grid->scratch, ARENA_BYTES(FieldLanes, grid->clusters.count))) {
        return false;
    }
    pass->lanes = ARENA_TAKE(&grid->scratch, FieldLanes, grid->clusters.count);
    memset(pass->lanes, 0, grid->clusters.count * sizeof(FieldLanes));
    for (uint32_t place = 0; place < grid->slots.count; place++) {
        if (grid->slots.items[place] != NO_INDEX) {
            fill_lane(pass, &pass->lanes[place / 4], place % 4, grid->slots.items[place]);
        }
    }
    if (pass->field < OF_PENALTY) {
        visit_pairs(pass, KERNEL_SUMS);
        for (uint32_t i = 0; i < grid->clusters.count; i++) {
            derive_pressures(pass, &pass->lanes[i]);
        }
    }
    if (pass->field == OF_POWDER) {
        visit_pairs(pass, KERNEL_POWDER);
    } else if (pass->field == OF_PENALTY) {
        visit_pairs(pass, KERNEL_PENALTY);
    } else if (pass->field == OF_CHARGE) {
        visit_pairs(pass, KERNEL_CHARGE);
    } else {
        visit_pairs(pass, KERNEL_FLUID);
    }
    for (uint32_t place = 0; place < grid->slots.count; place++) {
        const FieldLanes *lanes = &pass->lanes[place / 4];
        uint32_t slot = grid->slots.items[place];
        if (slot != NO_INDEX) {
            JoyVec2 force = {lanes->sums[0][place % 4], lanes->sums[1][place % 4]};
            world->pushes.items[slot] = vec2_add_scaled(world->pushes.items[slot], force,
                                                        lanes->inputs[INVERSE_MASS][place % 4]);
        }
    }
    return true;
}

bool joy_find_pushes(ParticleStep *step) {
    JoyParticleWorld *world = step->world;
    bool is_used[FIELD_COUNT] = {false};
    bool radii_agree = true;
    for (uint32_t i = 0; i < world->materials.count; i++) {
        const JoyParticleMaterial *material = &world->materials.items[i];
        for (Field field = 0; field < FIELD_COUNT; field++) {
            is_used[field] |= field == OF_PENALTY ? material->penalty > 0.0f
                                                  : reach_of(material, field, 0.0f) > 0.0f;
            step->has_pushes |= is_used[field];
        }
        radii_agree &= material->viscosity.radius == 0.0f ||
                       material->viscosity.radius == material->pressure.radius;
    }
    if (!step->has_pushes) {
        return true;
    }
    if (!RESERVE_SNUGLY(world->pushes, world->positions.count + 1)) {
        return false;
    }
    memset(world->pushes.items, 0, world->positions.count * sizeof(JoyVec2));
    is_used[OF_VISCOSITY] &= !radii_agree;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        Pass pass = {step, field, field == (radii_agree ? OF_PRESSURE : OF_VISCOSITY)};
        if (is_used[field] && !run_pass(&pass)) {
            return false;
        }
    }
    return true;
}
