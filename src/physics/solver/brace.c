// Great differences of mass. A light body under a heavy one would be pressed through its
// neighbours, since a contact is only as stiff as its lighter side. While it is squeezed it
// therefore counts as heavier. Free of load it has its own mass, so nothing that hits it is slowed
// more than it should be.
#include "physics/solver/stages.h"

// The most that any body may count as.
static float mass_ceiling(const JoyWorld *world) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        const Manifold *manifold = &world->manifolds.items[i];
        if (manifold->traits & MANIFOLD_LOPSIDED) {
            least = float_min(least, world->motions.items[manifold->pair.motion_a].inverse_mass);
            least = float_min(least, world->motions.items[manifold->pair.motion_b].inverse_mass);
        }
    }
    return least > 0.0f ? LOPSIDED_SHARE / least : 0.0f;
}

// Each body's contact impulses of the last substep, as their sum and the sum of their sizes.
// `shift` is free until the bodies advance.
static void sum_impulses(Solver *solver) {
    const JoyWorld *world = solver->world;
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        const Manifold *manifold = &world->manifolds.items[i];
        const float *impulses = manifold->impulses;
        Wide size = wide_splat((impulses[0] + impulses[1]) + (impulses[2] + impulses[3]));
        JoyVec3 normal = manifold->normal;
        Wide *a = &solver->bodies[manifold->pair.motion_a].shift;
        Wide *b = &solver->bodies[manifold->pair.motion_b].shift;
        *b = wide_add_mul(*b, wide_make(normal.x, normal.y, normal.z, 1.0f), size);
        if (world->motions.items[manifold->pair.motion_a].inverse_mass > 0.0f) {
            *a = wide_add_mul(*a, wide_make(-normal.x, -normal.y, -normal.z, 1.0f), size);
        }
    }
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

// What passes through a body is the part of its impulses that cancels.
void joy_brace_squeezed_bodies(Solver *solver) {
    const JoyWorld *world = solver->world;
    float ceiling = mass_ceiling(world);
    sum_impulses(solver);
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        uint32_t index = world->motion_order.items[rank];
        Wide sums = solver->bodies[index].shift;
        solver->bodies[index].shift = wide_zero();
        JoyVec3 net = {wide_lane(sums, 0), wide_lane(sums, 1), wide_lane(sums, 2)};
        float squeeze = 0.5f * (wide_lane(sums, 3) - vec3_length(net)) / solver->substep;
        float heaviness =
            float_min(squeeze / MAX_SQUEEZE, ceiling) * world->motions.items[index].inverse_mass;
        if (heaviness > 1.0f) {
            make_heavier(solver, index, 1.0f / heaviness);
        }
    }
}
