// A world from the inside. world_state.c lists which of its members are state.
#ifndef JOY_PHYSICS_WORLD_H
#define JOY_PHYSICS_WORLD_H

#include "core/asset_registry.h"
#include "core/journal.h"
#include "core/map.h"
#include "core/pacing.h"
#include "core/state_table.h"
#include "geometry/tree.h"
#include "joysim/state.h"
#include "physics/backend/records.h"
#include "physics/character/records.h"
#include "physics/joints/records.h"
#include "physics/records.h"
#include "physics/stopwatch.h"
#include "physics/tuning.h"

typedef struct Settings {
    JoyVec3 gravity;
    float fixed_step;
    uint32_t solver_substeps;
    uint32_t max_contacts;
    uint32_t sleep;
} Settings;

typedef struct Counters {
    double tick;
    double next_serial;
    uint32_t free_slot; // NO_INDEX for none
    uint32_t moving_count;
    uint32_t awake_count;
    uint32_t unused;
} Counters;

// Counts that follow from the bodies.
typedef struct Census {
    uint32_t bodies;
    uint32_t fixed_bodies, kinematic_bodies, sensors; // enabled ones
} Census;

// Each reporting body's touches and events, made when first asked for.
typedef struct ContactLink {
    JoyBody other;
    uint16_t list; // 0: touching, 1: started, 2: ended
    bool is_sensed;
    uint32_t next;
} ContactLink;

typedef struct ContactIndex {
    JoyMap first_links; // by slot and generation
    JOY_ARRAY(ContactLink) links;
    JOY_ARRAY(JoyBody) answer;
    bool is_current;
} ContactIndex;

// A body's shared shape, or NULL.
typedef struct SlotShape {
    const JoyShape *shared;
} SlotShape;

struct JoyWorld {
    // State.
    Settings settings;
    Counters counters;
    JOY_PAGED_ARRAY(Body) bodies;
    JOY_ARRAY(Motion) motions;
    JOY_ARRAY(uint32_t) motion_order; // all but 0: the awake, the asleep or disabled, the free
    JOY_ARRAY(Vehicle) vehicles;
    JOY_ARRAY(Wheel) wheels;
    Joints joints;
    Characters characters;
    Backend backend;
    JOY_ARRAY(Touch) touches;
    JoyAssets assets;
    JoyAttachments attachments;

    // State that can be found again.
    JOY_ARRAY(Envelope) envelopes;
    JOY_ARRAY(uint32_t) stirred; // the motions whose envelopes have flags
    JOY_ARRAY(NearPair) near_pairs;
    JOY_ARRAY(Manifold) manifolds;
    JOY_ARRAY(Manifold) parked; // those of sleeping bodies, and free records
    JOY_ARRAY(uint32_t)
    parked_lists; // by B's motion, as Manifold.next; list 0 has the free records
    JOY_ARRAY(SensorPair) sensor_pairs;
    JOY_ARRAY(uint32_t) sensor_searches; // fixed bodies' slots; just NO_INDEX for every sensor

    // Presentation.
    JOY_ARRAY(JoyPose) previous_poses; // by motion index
    JOY_ARRAY(Event) events;           // of the last step or tick call
    JOY_ARRAY(uint32_t) fell_asleep;   // slots, in that call
    uint32_t max_sub_steps;

    // Derived.
    Census census;
    SdfEffort sdf_effort; // of the last step
    JoyMap pair_set;
    JoyMap touch_places;
    JoyMap slots_by_key;
    JOY_ARRAY(SlotShape) shapes;
    ContactIndex contact_index;
    Tree moving_tree;           // of fat boxes, by motion index
    Tree fixed_tree;            // by slot
    JOY_ARRAY(uint32_t) planes; // slots; they have no box
    JOY_ARRAY(JoyPose) poses;   // the views, by slot; only their capacity is kept
    JOY_ARRAY(JoyPose) presented_poses;
    JOY_ARRAY(double) slot_keys;
    JOY_ARRAY(uint32_t) moved_slots;
    bool presented_poses_are_current, moved_slots_are_current;

    // Scratch.
    JOY_ARRAY(uint32_t) found; // room for every id that a tree query can give
    JoyArena arena, block_arena, brace_arena;
    JOY_ARRAY(uint8_t) answer; // what the last query returned a pointer to

    // Not part of the simulation.
    JoyPacing pacing;
    Stopwatch stopwatch;
    JoyJournal journal;
    uint32_t identity;
    // Told of each body that is put somewhere or comes to rest. With the awake ones, those are all
    // whose poses change.
    void (*watch_placement)(void *watcher, uint32_t slot);
    // The same for a body that a command has named, since a disabled one may get a velocity.
    void (*watch_command)(void *watcher, uint32_t slot);
    void *watcher;
    // Which bodies belong to entities: a number that is new after each change, and that checkpoints
    // keep.
    uint32_t ownership, last_ownership;
    uint32_t first_event;    // those before it are hidden from an after_tick hook
    uint32_t event_revision; // changes whenever the events on show may have
    bool is_stepping;
    bool is_locked; // its runtime is being saved or restored
    bool is_poisoned;
    JoyError error;
};

extern const JoyStateTable JOY_WORLD_STATE;
extern const JoyLayout JOY_BODY_LAYOUT, JOY_MOTION_LAYOUT;

// A world with nothing in it, not even motion 0. NULL if memory ran out.
JoyWorld *joy_world_allocate(void);

bool joy_check_world_options(JoyError *error, const JoyWorldOptions *options);

// JOY_OK, or JOY_POISONED with its message.
JoyStatus joy_world_check_whole(JoyWorld *world);

// The same for the live state if `at` is NULL; otherwise checks that the checkpoint is this
// world's.
JoyStatus joy_world_check_readable(JoyWorld *world, const JoyCheckpoint *at);

// Sets JOY_BUSY, for a call that a durable world does not take now.
JoyStatus joy_refuse_as_durable(JoyWorld *world, const char *call);

// joy_world_tick with hooks. `before_tick` sees the events of the one step before it, even if an
// earlier call ran that step, so a game does the same however its ticks are grouped into calls.
JoyStatus joy_world_tick_with_hooks(JoyWorld *world, uint32_t count, const JoyTickHooks *hooks);

// joy_world_restore for a runtime, which takes its entities back too.
JoyStatus joy_rewind_world(JoyWorld *world, const JoyCheckpoint *checkpoint);

static inline void note_new_ownership(JoyWorld *world) {
    world->ownership = ++world->last_ownership;
}

// The live body that a reference or a handle names, or NULL.
static inline const Body *body_at(const JoyWorld *world, SlotReference reference) {
    if (reference.slot >= world->bodies.count) {
        return NULL;
    }
    const Body *body = &world->bodies.items[reference.slot];
    return body->kind != BODY_FREE && body->generation == reference.generation ? body : NULL;
}

// For checking a stored reference: one to a body that is yet to be made would later claim a
// stranger.
static inline bool has_been_made(const JoyWorld *world, SlotReference body) {
    return body.slot < world->bodies.count &&
           (body_at(world, body) || body.generation < world->bodies.items[body.slot].generation);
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

static inline Shape shape_of(const JoyWorld *world, const Body *body) {
    const BodyShape *shape = &body->shape;
    if (body->asset) {
        const JoyShape *shared = world->shapes.items[slot_of(world, body)].shared;
        return shape->type < SHAPE_HULL
                   ? joy_scaled_shape(shared, shape->size)
                   : (Shape){.type = shape->type, .scale = shape->size, .asset = shared};
    }
    return (Shape){shape->type, shape->size, shape->radius, {1.0f, 1.0f, 1.0f}, NULL};
}

static inline Collider collider_of(const JoyWorld *world, const Body *body) {
    return (Collider){shape_of(world, body), *pose_of(world, body), body->surface};
}

static inline bool is_enabled(const Body *body) {
    return body->kind != BODY_FREE && !(body->flags & BODY_DISABLED);
}

// False for motion 0.
static inline bool is_awake(const JoyWorld *world, uint32_t motion) {
    return world->motions.items[motion].rank < world->counters.awake_count;
}

// Joints are stamped apart from bodies, so that one's handle is never taken for the other's.
static inline uint32_t joint_identity(const JoyWorld *world) {
    return world->identity + STAMP_COUNT / 2;
}

#endif
