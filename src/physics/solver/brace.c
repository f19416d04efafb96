// Great differences of mass. A light body under a heavy one would be pressed through its
// neighbours, since a contact is only as stiff as its lighter side. While it is squeezed it
// therefore counts as heavier. Free of load it has its own mass, so nothing that hits it is slowed
// more than it should be.
#include "physics/solver/stages.h"

// By motion.
typedef struct Burden {
    JoyVec3 net;    // sum of its contacts' impulses in the last substep
    float total;    // sum of their sizes
    float borrowed; // the mass that it counts as, or 0
} Burden;

static float load_of(const Manifold *manifold) {
    const float *impulses = manifold->impulses;
    return (impulses[0] + impulses[1]) + (impulses[2] + impulses[3]);
}

static void add_impulse(Burden *burden, JoyVec3 normal, float size) {
    burden->net = vec3_add_scaled(burden->net, normal, size);
    burden->total += fabsf(size);
}

static void sum_impulses(const JoyWorld *world, Burden *burdens) {
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        burdens[world->motion_order.items[rank]] = (Burden){0};
    }
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        const Manifold *manifold = &world->manifolds.items[i];
        float size = load_of(manifold);
        add_impulse(&burdens[manifold->pair.motion_b], manifold->normal, size);
        if (is_awake(world, manifold->pair.motion_a)) {
            add_impulse(&burdens[manifold->pair.motion_a], manifold->normal, -size);
        }
    }
}

// What passes through a body is the part of its impulses that cancels. True if it borrows more.
static bool borrow(const Solver *solver, Burden *burdens, uint32_t light, uint32_t heavy) {
    const Motion *motions = solver->world->motions.items;
    Burden *burden = &burdens[light];
    float squeeze = 0.5f * (burden->total - vec3_length(burden->net)) / solver->substep;
    float lender = float_max(burdens[heavy].borrowed, 1.0f / motions[heavy].inverse_mass);
    float mass = float_min(squeeze / BRACED_ACCELERATION, BRACED_SHARE * lender);
    if (mass <= burden->borrowed || mass * motions[light].inverse_mass <= 1.0f) {
        return false;
    }
    burden->borrowed = mass;
    return true;
}

// Mass is lent across lopsided manifolds, and from there to the bodies behind.
static bool lend_masses(const Solver *solver, Burden *burdens) {
    const JoyWorld *world = solver->world;
    bool has_lent = false;
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        const Manifold *manifold = &world->manifolds.items[i];
        uint32_t a = manifold->pair.motion_a;
        uint32_t b = manifold->pair.motion_b;
        if (world->motions.items[a].inverse_mass > 0.0f &&
            (manifold->traits & MANIFOLD_LOPSIDED ||
             burdens[a].borrowed + burdens[b].borrowed > 0.0f)) {
            has_lent |= borrow(solver, burdens, a, b) || borrow(solver, burdens, b, a);
        }
    }
    return has_lent;
}

// Its weight, and the other forces on it, stay as they are.
static void make_heavier(Solver *solver, uint32_t index, float lightness) {
    Wide share = wide_splat(lightness);
    SolverInertia *inertia = &solver->inertias[index];
    *inertia = (SolverInertia){wide_mul(inertia->first, share), wide_mul(inertia->second, share),
                               wide_mul(inertia->along_axes, share)};
    SolverDrive *drive = &solver->drives[index];
    Wide velocity_gain = wide_mul(drive->velocity_gain, share);
    Wide spin_gain = wide_mul(drive->spin_gain, share);
    *drive =
        (SolverDrive){velocity_gain, spin_gain,
                      wide_add(drive->free_velocity, wide_sub(velocity_gain, drive->velocity_gain)),
                      wide_add(drive->free_spin, wide_sub(spin_gain, drive->spin_gain))};
    solver->bodies[index].velocity = drive->free_velocity;
    solver->bodies[index].spin = drive->free_spin;
}

static float lightness_of(const JoyWorld *world, const Burden *burdens, uint32_t motion) {
    float own = world->motions.items[motion].inverse_mass;
    return own > 0.0f && burdens[motion].borrowed > 0.0f ? 1.0f / burdens[motion].borrowed : own;
}

// An impulse that was found for a borrowed mass would fire away a body that has its own again.
static void ease_warm_starts(JoyWorld *world, const Burden *burdens) {
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        Manifold *manifold = &world->manifolds.items[i];
        uint32_t a = manifold->pair.motion_a;
        uint32_t b = manifold->pair.motion_b;
        float lightness_a = lightness_of(world, burdens, a);
        float lightness_b = lightness_of(world, burdens, b);
        float kick = load_of(manifold) * float_max(lightness_a, lightness_b);
        if (manifold->traits & MANIFOLD_BRACED && kick > MAX_BRACED_KICK) {
            Wide share = wide_splat(MAX_BRACED_KICK / kick);
            wide_store(manifold->impulses, wide_mul(wide_load(manifold->impulses), share));
            wide_store(manifold->friction_impulses,
                       wide_mul(wide_load(manifold->friction_impulses), share));
        }
        bool is_braced = lightness_a < world->motions.items[a].inverse_mass ||
                         lightness_b < world->motions.items[b].inverse_mass;
        manifold->traits = (uint16_t)(is_braced ? manifold->traits | MANIFOLD_BRACED
                                                : manifold->traits & ~MANIFOLD_BRACED);
    }
}

bool joy_brace_squeezed_bodies(Solver *solver) {
    JoyWorld *world = solver->world;
    if (!joy_arena_begin(&world->brace_arena, ARENA_BYTES(Burden, world->motions.count))) {
        return false;
    }
    Burden *burdens = ARENA_TAKE(&world->brace_arena, Burden, world->motions.count);
    sum_impulses(world, burdens);
    for (int round = 0; round < BRACING_ROUNDS && lend_masses(solver, burdens);) {
        round++;
    }
    ease_warm_starts(world, burdens);
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        uint32_t index = world->motion_order.items[rank];
        if (burdens[index].borrowed > 0.0f) {
            make_heavier(solver, index,
                         1.0f /
                             (burdens[index].borrowed * world->motions.items[index].inverse_mass));
        }
    }
    return true;
}
