// A particle world from the inside.
#ifndef JOY_PARTICLES_WORLD_H
#define JOY_PARTICLES_WORLD_H

#include "core/pacing.h"
#include "core/stateful.h"
#include "geometry/tree.h"
#include "particles/grid.h"

// The world ends here, as if at bounds. Speeds and accelerations are held to the same number.
#define PARTICLE_LIMIT 1e9f
#define MAX_PARTICLE_FORCE 1e24f
// What is stored in place of an infinite stiffness or force.
#define UNLIMITED FLT_MAX

enum { THING_KINDS = 4, THING_SLOT_BITS = 20 };

typedef struct ParticleSettings {
    JoyVec2 gravity;
    JoyParticleBounds bounds, next_bounds; // now, and after the next step
    float fixed_step;
    uint32_t solver_substeps;
    double tick;
} ParticleSettings;

// It is gone once either particle is, and the next step frees its slot.
typedef struct Link {
    SlotReference a, b; // the slot of `b` is NO_INDEX for a pivot
    JoyVec2 anchor;
    float length, stiffness, damping, break_force, force;
} Link;

// A group's members are next to each other. The next step drops those whose particle or group is
// gone.
typedef struct Member {
    SlotReference group, particle;
    JoyVec2 offset; // from the first member, when the group was made
} Member;

typedef struct Wall {
    JoyParticleWall now;
    JoyVec2 next_from, next_to;
} Wall;

typedef struct Break {
    SlotReference link, a, b;
    float force;
    uint32_t unused;
    double tick;
} Break;

struct JoyParticleWorld {
    JoyStateful stateful;
    ParticleSettings settings;
    JOY_ARRAY(JoyParticleMaterial) materials;
    Pool pools[THING_KINDS];

    // By particle slot. A free one is all zero.
    JOY_ARRAY(JoyVec2) positions, velocities;
    JOY_ARRAY(float) radii, masses;
    JOY_ARRAY(uint32_t) material_indices;
    JOY_ARRAY(bool) locks;
    JOY_ARRAY(JoyVec2) forces; // for the next step; it may end before the last slot

    JOY_ARRAY(Link) links;
    JOY_ARRAY(float) group_stiffnesses;
    JOY_ARRAY(Member) members;
    JOY_ARRAY(Wall) walls;

    JOY_ARRAY(JoyVec2) previous_positions;
    JOY_ARRAY(Break) breaks;
    uint32_t max_sub_steps;

    JoyPacing pacing;
    bool is_stepping, is_recording;
    JoyBuffer journal;

    // Derived, each when it is next needed.
    Tree wall_tree;
    bool is_wall_tree_fresh, are_presented_fresh, are_link_views_fresh;
    JOY_ARRAY(JoyVec2) presented_positions;
    JOY_ARRAY(uint32_t) link_views;
    JOY_ARRAY(JoyParticleWall) wall_views;
    JOY_ARRAY(JoyParticleHandle) found;
    JOY_ARRAY(uint32_t) neighbour_starts, neighbour_slots;

    // A step's scratch. solver/solver.h has the records.
    Grid grid;
    JOY_ARRAY(JoyVec2) pushes; // by slot: what the fields accelerate each particle by
    JOY_ARRAY(uint32_t) places, near_walls;
    JoyArray contact_batches, frictions, wall_batches, link_batches, deep_contacts;
};

extern const JoyStatefulKind JOY_PARTICLE_WORLD_KIND;

#define POOL(world, KIND) (&(world)->pools[JOY_THING_##KIND])

static inline bool is_pivot(const Link *link) { return link->b.slot == NO_INDEX; }

static inline bool has_ends(const JoyParticleWorld *world, const Link *link) {
    return pool_holds(POOL(world, PARTICLE), link->a) &&
           (is_pivot(link) || pool_holds(POOL(world, PARTICLE), link->b));
}

static inline bool is_alive(const JoyParticleWorld *world, JoyParticleThing kind, uint32_t slot) {
    return pool_has(&world->pools[kind], slot) &&
           (kind != JOY_THING_LINK || has_ends(world, &world->links.items[slot]));
}

static inline const JoyParticleMaterial *material_of(const JoyParticleWorld *world, uint32_t slot) {
    return &world->materials.items[world->material_indices.items[slot]];
}

static inline bool is_locked(const JoyParticleWorld *world, uint32_t slot) {
    return world->locks.items[slot] || material_of(world, slot)->locked;
}

static inline float inverse_mass_of(const JoyParticleWorld *world, uint32_t slot) {
    return is_locked(world, slot) ? 0.0f : 1.0f / world->masses.items[slot];
}

// 0 if the slot is NO_INDEX.
JoyParticleHandle joy_thing_handle(const JoyParticleWorld *world, JoyParticleThing kind,
                                   SlotReference reference);

// The slot of a live thing of this kind, or NO_INDEX and JOY_UNKNOWN_HANDLE.
uint32_t joy_find_thing(JoyParticleWorld *world, JoyParticleThing kind, JoyParticleHandle handle,
                        const char *path);

// Empties its record and frees its slot. The pool's free list has room.
void joy_drop_thing(JoyParticleWorld *world, JoyParticleThing kind, uint32_t slot);

JoyParticle joy_particle_in(const JoyParticleWorld *world, uint32_t slot);

// One step, with no hooks or pacing. False, and nothing has changed, if memory ran out.
bool joy_run_particle_step(JoyParticleWorld *world);

#endif
