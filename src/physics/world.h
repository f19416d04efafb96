// A world from the inside. world_state.c lists which of its members are state.
#ifndef JOY_PHYSICS_WORLD_H
#define JOY_PHYSICS_WORLD_H

#include "core/journal.h"
#include "core/map.h"
#include "core/pacing.h"
#include "core/state_table.h"
#include "geometry/tree.h"
#include "joysim/state.h"
#include "physics/records.h"
#include "physics/tuning.h"

typedef struct Settings {
    JoyVec3 gravity;
    float fixed_step;
    uint32_t solver_substeps;
    uint32_t max_contacts;
} Settings;

typedef struct Counters {
    double tick;
    double next_serial;
    uint32_t free_slot; // NO_INDEX for none
    uint32_t moving_count;
} Counters;

// Counts that follow from the bodies.
typedef struct Census {
    uint32_t bodies, fixed_bodies;
} Census;

struct JoyWorld {
    // State.
    Settings settings;
    Counters counters;
    JOY_PAGED_ARRAY(Body) bodies;
    JOY_ARRAY(Motion) motions;
    JOY_ARRAY(uint32_t) motion_order; // every motion but 0: those in use, then the free ones
    JOY_ARRAY(Vehicle) vehicles;
    JOY_ARRAY(Wheel) wheels;
    JOY_ARRAY(Envelope) envelopes;
    JOY_ARRAY(NearPair) near_pairs;
    JOY_ARRAY(Manifold) manifolds;

    // Presentation.
    JOY_ARRAY(JoyPose) previous_poses; // by motion index
    uint32_t max_sub_steps;

    // Derived.
    Census census;
    JoyMap pair_set;
    JoyMap slots_by_key;
    Tree moving_tree;           // of fat boxes, by motion index
    Tree fixed_tree;            // by slot
    JOY_ARRAY(uint32_t) planes; // slots; they have no box
    JOY_ARRAY(JoyPose) poses;   // the views, by slot; only their capacity is kept
    JOY_ARRAY(JoyPose) presented_poses;
    JOY_ARRAY(double) slot_keys;
    bool presented_poses_are_current;

    // Scratch.
    JOY_ARRAY(uint32_t) found; // room for every id that a tree query can give
    JoyArena arena, block_arena;

    // Not part of the simulation.
    JoyPacing pacing;
    JoyJournal journal;
    uint32_t identity;
    bool is_stepping;
    bool is_poisoned;
    JoyError error;
};

extern const JoyStateTable JOY_WORLD_STATE;
extern const JoyLayout JOY_MOTION_LAYOUT;

// A world with nothing in it, not even motion 0. NULL if memory ran out.
JoyWorld *joy_world_allocate(void);

bool joy_check_world_options(JoyError *error, const JoyWorldOptions *options);

// JOY_OK, or JOY_POISONED with its message.
JoyStatus joy_world_check_whole(JoyWorld *world);

// The same for the live state if `at` is NULL; otherwise checks that the checkpoint is this
// world's.
JoyStatus joy_world_check_readable(JoyWorld *world, const JoyCheckpoint *at);

// The live body that a reference or a handle names, or NULL.
static inline const Body *body_at(const JoyWorld *world, SlotReference reference) {
    if (reference.slot >= world->bodies.count) {
        return NULL;
    }
    const Body *body = &world->bodies.items[reference.slot];
    return body->kind != BODY_FREE && body->generation == reference.generation ? body : NULL;
}

static inline const Body *body_of(const JoyWorld *world, JoyBody handle) {
    return body_at(world, handle_read(world->identity, handle.id));
}

static inline uint32_t slot_of(const JoyWorld *world, const Body *body) {
    return (uint32_t)(body - world->bodies.items);
}

static inline JoyBody handle_of(const JoyWorld *world, uint32_t slot) {
    SlotReference reference = {slot, world->bodies.items[slot].generation};
    return (JoyBody){handle_make(world->identity, reference)};
}

static inline Body *edit_body(JoyWorld *world, uint32_t slot) {
    return joy_paged_edit(&world->bodies.untyped, slot, sizeof(Body));
}

static inline Motion *motion_of(const JoyWorld *world, const Body *body) {
    return &world->motions.items[body->motion];
}

static inline const JoyPose *pose_of(const JoyWorld *world, const Body *body) {
    return body->motion ? &motion_of(world, body)->pose : &body->pose;
}

#endif
