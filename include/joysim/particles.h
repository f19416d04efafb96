// Discs in a plane: grains, fluids, cloth and soft bodies. docs/particles.md is the manual.
//
// Any units will do, and either direction of Y. Coordinates and speeds are within 1e9 of 0.
#ifndef JOYSIM_PARTICLES_H
#define JOYSIM_PARTICLES_H

#include "joysim/checkpoint.h"

typedef struct JoyParticleWorld JoyParticleWorld;

// Of a particle, a link, a rigid group or a wall; one is never taken for another. 0 is none. It
// means nothing to another world or to a loaded copy, which has the same slots.
typedef double JoyParticleHandle;

typedef enum JoyParticleThing {
    JOY_THING_PARTICLE,
    JOY_THING_LINK,
    JOY_THING_GROUP,
    JOY_THING_WALL,
} JoyParticleThing;

enum {
    JOY_MAX_PARTICLE_THINGS = 1 << 20, // of each kind; and the members of all groups together
    JOY_MAX_PARTICLE_MATERIALS = 1024,
    JOY_MAX_PARTICLE_NEIGHBOURS = 1 << 26, // in all the lists together
};

typedef struct JoyVec2 {
    float x, y;
} JoyVec2;

// A side may be infinite.
typedef struct JoyParticleBounds {
    JoyVec2 min, max;
} JoyParticleBounds;

typedef struct JoyParticleWorldOptions {
    JoyVec2 gravity;          // default none
    JoyParticleBounds bounds; // default none
    float fixed_step;         // 0.0001 to 1; default 1/60
    uint32_t solver_substeps; // 2 to 64; default 4
    // The most fixed steps that one joy_particles_step runs, 1 to 1,000; default 5.
    uint32_t max_sub_steps;
} JoyParticleWorldOptions;

// A behaviour with a radius of 0 is off. Below, q is 1 - distance / radius.
typedef struct JoyParticlePressure {
    float radius;
    float stiffness; // pressure = stiffness (sum of q^2 - rest_density)
    float rest_density;
    float near_stiffness; // near pressure = near_stiffness (sum of q^3)
} JoyParticlePressure;

typedef struct JoyParticleViscosity {
    float radius, linear, quadratic;
} JoyParticleViscosity;

// As pressure, but it only repels, and equally at any distance within the radius.
typedef struct JoyParticlePowder {
    float radius, stiffness, rest_density;
} JoyParticlePowder;

typedef struct JoyParticleMaterial {
    float bounciness; // 0 to 1; default 1
    float friction;
    JoyVec2 gravity; // beside the world's
    JoyVec2 force;
    float drag;
    float penalty; // a force for each unit of overlap; above 0, it takes the place of `collide`
    float charge;
    float charge_radius; // default 100,000
    JoyParticlePressure pressure;
    JoyParticleViscosity viscosity;
    JoyParticlePowder powder;
    bool collide;    // with other particles; default true
    bool locked;     // nothing moves its particles
    bool cohesion;   // the pressure may be negative; default true
    bool weightless; // the world's gravity does not act on it
} JoyParticleMaterial;

typedef struct JoyParticle {
    JoyVec2 position, velocity;
    float radius;      // 0.0001 to 1e6; default 10
    float mass;        // 1e-9 to 1e15; default 1
    uint32_t material; // default 0, which every world has
    bool locked;
} JoyParticle;

typedef struct JoyParticleLink {
    JoyParticleHandle a, b; // without `b` it is a pivot, and ends at the anchor
    JoyVec2 anchor;
    float length;      // JOY_LENGTH_AS_IT_IS by default
    float stiffness;   // force for each unit of stretch; infinite, and so rigid, by default
    float damping;     // force for each unit of speed
    float break_force; // in tension or compression; infinite by default
    float force;       // in the last step, tension being positive; only read
} JoyParticleLink;

#define JOY_LENGTH_AS_IT_IS (-0x1p100f)

typedef struct JoyParticleWall {
    JoyVec2 from, to;
    float radius; // half its thickness
} JoyParticleWall;

typedef struct JoyLinkBreak {
    JoyParticleHandle link, a, b;
    double tick; // fixed steps before the one in which it broke
    float force;
} JoyLinkBreak;

// Lent until the world's next call. A particle, and a link, keeps its slot for life.
typedef struct JoyParticleViews {
    const JoyVec2 *positions, *velocities;
    const float *radii; // 0 for a free slot
    const float *masses;
    const uint32_t *materials;
    uint32_t slot_count;
} JoyParticleViews;

typedef struct JoyLinkViews {
    // Two particle slots each: the first is -1 for a free slot, the second for a pivot.
    const int32_t *ends;
    const JoyVec2 *anchors;
    const float *forces;
    uint32_t slot_count;
} JoyLinkViews;

// The neighbours of slot i are slots[starts[i]] up to, but without, slots[starts[i + 1]],
// ascending.
typedef struct JoyParticleNeighbours {
    const uint32_t *starts, *slots;
    uint32_t start_count, slot_count;
} JoyParticleNeighbours;

JoyParticleWorldOptions joy_particles_defaults(void);
JoyParticleMaterial joy_particle_material_defaults(void);
JoyParticle joy_particle_defaults(void);
JoyParticleLink joy_particle_link_defaults(void);

JoyStatus joy_particles_create(const JoyParticleWorldOptions *options, JoyParticleWorld **world,
                               JoyError *error);

// JOY_BUSY from inside one of its hooks. NULL is accepted.
JoyStatus joy_particles_destroy(JoyParticleWorld *world);

// Why the last call on it failed.
const JoyError *joy_particles_error(const JoyParticleWorld *world);

// Sides without a limit are infinite.
JoyParticleWorldOptions joy_particles_options(const JoyParticleWorld *world);
JoyStatus joy_particles_set_gravity(JoyParticleWorld *world, const JoyVec2 *gravity);

// With `sweep` the sides move there during the next step, and strike what is in their way.
JoyStatus joy_particles_set_bounds(JoyParticleWorld *world, const JoyParticleBounds *bounds,
                                   bool sweep);

JoyStatus joy_particles_create_material(JoyParticleWorld *world,
                                        const JoyParticleMaterial *material, uint32_t *index);
JoyStatus joy_particles_set_material(JoyParticleWorld *world, uint32_t index,
                                     const JoyParticleMaterial *material);

// Adds all or none. `handles` may be NULL.
JoyStatus joy_particles_add_particles(JoyParticleWorld *world, const JoyParticle *particles,
                                      uint32_t count, JoyParticleHandle *handles);
JoyStatus joy_particles_particle_state(JoyParticleWorld *world, JoyParticleHandle handle,
                                       JoyParticle *particle);
JoyStatus joy_particles_set_particle(JoyParticleWorld *world, JoyParticleHandle handle,
                                     const JoyParticle *particle);

// Forces add up, and act during the next fixed step alone. The second takes one for each slot.
JoyStatus joy_particles_apply_force(JoyParticleWorld *world, JoyParticleHandle particle,
                                    const JoyVec2 *force);
JoyStatus joy_particles_apply_forces(JoyParticleWorld *world, const JoyVec2 *forces,
                                     uint32_t count);

JoyStatus joy_particles_add_link(JoyParticleWorld *world, const JoyParticleLink *link,
                                 JoyParticleHandle *handle);
JoyStatus joy_particles_link_state(JoyParticleWorld *world, JoyParticleHandle handle,
                                   JoyParticleLink *link);
JoyStatus joy_particles_set_link(JoyParticleWorld *world, JoyParticleHandle handle,
                                 const JoyParticleLink *link);

// Holds at least two particles in the shape that they have now. `stiffness` is the acceleration for
// each unit that a member is out of place, or infinite.
JoyStatus joy_particles_add_rigid_group(JoyParticleWorld *world, const JoyParticleHandle *particles,
                                        uint32_t count, float stiffness, JoyParticleHandle *handle);

// A segment with two sides and round ends. `sweep` is as for the bounds. A wall that is about to
// sweep is read as where it will end.
JoyStatus joy_particles_add_wall(JoyParticleWorld *world, const JoyParticleWall *wall,
                                 JoyParticleHandle *handle);
JoyStatus joy_particles_wall_state(JoyParticleWorld *world, JoyParticleHandle handle,
                                   JoyParticleWall *wall);
JoyStatus joy_particles_set_wall(JoyParticleWorld *world, JoyParticleHandle handle,
                                 const JoyParticleWall *wall, bool sweep);

// JOY_UNKNOWN_HANDLE if it is gone. A particle takes its links along, and leaves its groups.
JoyStatus joy_particles_remove(JoyParticleWorld *world, JoyParticleThing kind,
                               JoyParticleHandle handle);

// The slot of a live thing of any kind, or -1; and the thing in a slot, or 0.
int32_t joy_particles_slot_of(const JoyParticleWorld *world, JoyParticleHandle handle);
JoyParticleHandle joy_particles_at(const JoyParticleWorld *world, JoyParticleThing kind,
                                   uint32_t slot);
uint32_t joy_particles_count(const JoyParticleWorld *world, JoyParticleThing kind);

// As for a rigid-body world. A step for which memory runs out changes nothing. `hooks` and
// `steps_run` may be NULL.
JoyStatus joy_particles_step(JoyParticleWorld *world, float elapsed_seconds,
                             const JoyTickHooks *hooks, uint32_t *steps_run);
JoyStatus joy_particles_tick(JoyParticleWorld *world, uint32_t count, const JoyTickHooks *hooks);
JoyStatus joy_particles_present(JoyParticleWorld *world, double interpolation);
double joy_particles_interpolation(const JoyParticleWorld *world);
double joy_particles_tick_count(const JoyParticleWorld *world);

// The links that broke during the last step or tick call.
uint32_t joy_particles_break_count(const JoyParticleWorld *world);
JoyLinkBreak joy_particles_break_at(const JoyParticleWorld *world, uint32_t index);

JoyParticleViews joy_particles_views(const JoyParticleWorld *world);

// These are made when they are asked for, and lent in the same way. `walls` has no gaps.
JoyStatus joy_particles_presented_positions(JoyParticleWorld *world, const JoyVec2 **positions);
JoyStatus joy_particles_link_views(JoyParticleWorld *world, JoyLinkViews *views);
JoyStatus joy_particles_walls(JoyParticleWorld *world, const JoyParticleWall **walls,
                              uint32_t *count);

// The particle whose rim is nearest to the point, or that holds it deepest; 0 if none is within
// `reach`.
JoyStatus joy_particles_pick(JoyParticleWorld *world, const JoyVec2 *point, float reach,
                             JoyParticleHandle *particle);

// Those whose discs meet the circle, in order of slot. The list is lent until the next query.
JoyStatus joy_particles_query_radius(JoyParticleWorld *world, const JoyVec2 *centre, float radius,
                                     const JoyParticleHandle **particles, uint32_t *count);

// For every particle, those whose centres are nearer than `radius`. Lent until it is next called.
JoyStatus joy_particles_neighbours(JoyParticleWorld *world, float radius,
                                   JoyParticleNeighbours *neighbours);

// As for a rigid-body world. `at` is NULL for the live state.
JoyStatus joy_particles_hash(JoyParticleWorld *world, const JoyCheckpoint *at, uint64_t *hash);
JoyStatus joy_particles_checkpoint(JoyParticleWorld *world, JoyCheckpoint **checkpoint);
JoyStatus joy_particles_restore(JoyParticleWorld *world, const JoyCheckpoint *checkpoint);
JoyStatus joy_particles_save(JoyParticleWorld *world, const JoyCheckpoint *at, JoyBytes *saved);
JoyStatus joy_particles_load(const uint8_t *saved, size_t size, JoyParticleWorld **world,
                             JoyError *error);

// If memory ran out while it recorded, the second says so, and the recording is lost.
JoyStatus joy_particles_start_recording(JoyParticleWorld *world);
JoyStatus joy_particles_stop_recording(JoyParticleWorld *world, JoyBytes *recording);
bool joy_is_particle_recording(const uint8_t *data, size_t size);
JoyStatus joy_particles_replay(const uint8_t *recording, size_t size, JoyParticleWorld **world,
                               JoyReplayReport *report, JoyError *error);

#endif
