// A step of a particle world. Fields give each particle one acceleration for the whole step. Then
// each substep accelerates, solves every constraint once on velocities, and moves. No impulse is
// kept from one step to the next, so positions and velocities are all the state there is.
#ifndef JOY_PARTICLES_SOLVER_SOLVER_H
#define JOY_PARTICLES_SOLVER_SOLVER_H

#include "core/wide_vector.h"
#include "particles/world.h"

// Moves are counted from the start of the step, so that small ones are not lost far from the
// origin.
typedef struct ParticleMotion {
    JoyVec2 move, velocity;
} ParticleMotion;

// A particle's place is its index in the grid's slots, where those that do not collide come last.
typedef struct ParticleStep {
    JoyParticleWorld *world;
    float dt, h, inverse_h; // the step and the substep
    float least_bounce;     // that of every material, unless their gravities differ
    bool gravities_differ, has_friction, has_pushes;
    uint32_t still; // the place after the last, of something that never moves
    ParticleMotion *motions;
    JoyVec2 *accelerations;
    uint32_t *colours; // for whichever Batcher is at work
} ParticleStep;

// An approach slower than gravity makes in two steps does not bounce, so that things come to rest.
static inline float least_bounce_of(const ParticleStep *step, const JoyParticleMaterial *material) {
    JoyVec2 shared = material->weightless ? VEC2_ZERO : step->world->settings.gravity;
    return 2.0f * vec2_length(vec2_add(shared, material->gravity)) * step->dt;
}

// An overlap of more than this share of the radii is undone by moving alone, so that particles made
// inside each other do not fly apart.
#define DEEP_OVERLAP 0.2f
// Things that are nearer than this share of the radii get a contact even if they are not closing.
#define CONTACT_MARGIN 0.05f

typedef struct DeepContact {
    uint32_t a, b;
    JoyVec2 normal;   // from a to b
    float gap, share; // `share` is how much of a change falls to a
} DeepContact;

bool joy_note_deep_contact(JoyParticleWorld *world, DeepContact contact);

// The accelerations of pressure, viscosity, powder, penalty and charge. Each of these is false if
// memory ran out.
bool joy_find_pushes(ParticleStep *step);
bool joy_find_particle_contacts(ParticleStep *step);
bool joy_find_wall_contacts(ParticleStep *step);
bool joy_prepare_particle_links(ParticleStep *step);

void joy_solve_particle_links(const ParticleStep *step);
void joy_solve_rigid_groups(const ParticleStep *step);
void joy_solve_particle_contacts(const ParticleStep *step);
void joy_solve_wall_contacts(const ParticleStep *step);

// Whatever the solver made of it, a particle ends within the bounds and on its own side of each
// wall.
void joy_confine_particle(const ParticleStep *step, uint32_t slot, JoyVec2 *position,
                          JoyVec2 *velocity);

// These change the state, and so come after all that can fail.
void joy_finish_particle_links(const ParticleStep *step);
void joy_finish_rigid_groups(JoyParticleWorld *world);
void joy_finish_walls(JoyParticleWorld *world);

JOY_INLINE WideQuad gather_motions(const ParticleMotion *motions, const uint32_t places[4]) {
    return wide_transpose(wide_load(&motions[places[0]]), wide_load(&motions[places[1]]),
                          wide_load(&motions[places[2]]), wide_load(&motions[places[3]]));
}

// Adds (x, y) to four velocities.
JOY_INLINE void scatter_motions(ParticleMotion *motions, const uint32_t places[4], WideQuad before,
                                Wide x, Wide y) {
    wide_scatter(&motions[places[0]], &motions[places[1]], &motions[places[2]], &motions[places[3]],
                 (WideQuad){before.x, before.y, wide_add(before.z, x), wide_add(before.w, y)});
}

// Changes the velocity of b relative to a by (x, y), and keeps their momentum.
JOY_INLINE void exchange(ParticleMotion *motions, const uint32_t a[4], const uint32_t b[4],
                         WideQuad of_a, WideQuad of_b, Wide share, Wide x, Wide y) {
    Wide a_x = wide_mul(x, share);
    Wide a_y = wide_mul(y, share);
    scatter_motions(motions, a, of_a, wide_negate(a_x), wide_negate(a_y));
    scatter_motions(motions, b, of_b, wide_sub(x, a_x), wide_sub(y, a_y));
}

JOY_INLINE Wide wide2_dot(Wide ax, Wide ay, Wide bx, Wide by) {
    return wide_add_mul(wide_mul(ax, bx), ay, by);
}

#endif
