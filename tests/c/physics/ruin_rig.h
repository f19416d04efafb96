// The walls of make_wall in a world. Every call is checked.
#ifndef JOY_TEST_PHYSICS_RUIN_RIG_H
#define JOY_TEST_PHYSICS_RUIN_RIG_H

#include "physics/destructibles/destructible.h"
#include "random_calls.h"
#include "rig.h"

typedef struct Ruin {
    JoyWorld *world;
    JoyStructure *structure;
} Ruin;

static inline Ruin ruin_of(JoyWorld *world, uint32_t columns, uint32_t rows,
                           JoyAttachStructureOptions options) {
    Ruin ruin = {world, make_wall(columns, rows)};
    CHECK_OK(joy_world_attach_structure(world, ruin.structure, &options));
    return ruin;
}

static inline void end_ruin(Ruin ruin) {
    joy_world_destroy(ruin.world);
    joy_structure_release(ruin.structure);
}

static inline JoyAttachStructureOptions calm_options(void) {
    JoyAttachStructureOptions options = joy_attach_structure_defaults();
    options.blast_impulse = 0;
    return options;
}

static inline JoyStatus try_hit(Ruin ruin, JoyVec3 at, double radius) {
    return joy_structure_queue_damage(ruin.structure,
                                      &(JoyRadialDamage){{at.x, at.y, at.z}, radius, HIT_POINTS});
}

static inline void queue_hit(Ruin ruin, JoyVec3 at, double radius) {
    CHECK_OK(try_hit(ruin, at, radius));
}

static inline void commit(Ruin ruin) { CHECK_OK(joy_structure_commit(ruin.structure, NULL)); }

static inline void reset(Ruin ruin) { CHECK_OK(joy_structure_reset(ruin.structure, NULL)); }

static inline void knock_out(Ruin ruin, uint32_t x, uint32_t y) {
    queue_hit(ruin, xyz(x, y + 0.5, 0), 0.1);
    commit(ruin);
}

static inline double health_of(Ruin ruin, uint32_t chunk) {
    return ruin.structure->chunks.items[chunk].health;
}

static inline JoyBody body_for(Ruin ruin, uint32_t chunk) {
    return joy_world_body_of_chunk(ruin.world, ruin.structure, chunk);
}

static inline uint32_t debris_count(Ruin ruin) {
    return joy_world_debris_of(ruin.world, ruin.structure, NULL, 0);
}

static inline JoyStructure *first_structure(const JoyWorld *world) {
    JoyStructure *structure = NULL;
    CHECK(joy_world_structures(world, &structure, 1) > 0);
    return structure;
}

#endif
