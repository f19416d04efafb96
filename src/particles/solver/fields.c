// Behaviours that act at a distance. Each gives two particles a relative acceleration along the
// line between them, which they share by their inverse masses, and so momentum is kept.
#include "particles/solver/field_pairs.h"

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

typedef struct Pass {
    const ParticleStep *step;
    Field field;
    bool has_viscosity; // on the radius of this field
    FieldLanes *lanes;
} Pass;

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
        items[count] =
            (GridItem){vec2_add_scaled(world->positions.items[slot], world->velocities.items[slot],
                                       is_locked(world, slot) ? 0.0f : ahead),
                       fabsf(reach), slot};
        count += radius > 0.0f && reach >= 0.0f;
    }
    return items && joy_build_grid(&world->grid, items, count,
                                   pass->field == OF_CHARGE ? NO_CROWD_LIMIT : CROWD_LIMIT);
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
        joy_visit_field_pairs(pass->step, pass->lanes, KERNEL_SUMS);
        for (uint32_t i = 0; i < grid->clusters.count; i++) {
            derive_pressures(pass, &pass->lanes[i]);
        }
    }
    static const Kernel KERNELS[FIELD_COUNT] = {KERNEL_FLUID, KERNEL_FLUID, KERNEL_POWDER,
                                                KERNEL_PENALTY, KERNEL_CHARGE};
    joy_visit_field_pairs(pass->step, pass->lanes, KERNELS[pass->field]);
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
