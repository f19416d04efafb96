// A structure in a world, from the inside.
#ifndef JOY_PHYSICS_DESTRUCTIBLES_DESTRUCTIBLE_H
#define JOY_PHYSICS_DESTRUCTIBLES_DESTRUCTIBLE_H

#include "destruction/structure.h"
#include "joysim/destructible.h"
#include "physics/attachments.h"

// The stored form of the options.
typedef struct DestructibleSettings {
    double key;
    JoyPose pose;
    float friction, restitution;
    uint32_t category, mask, group, contacts;
    float density;
    uint32_t max_debris;
    float debris_lifetime; // FLT_MAX for infinity
    float blast_impulse, impact_threshold, impact_damage;
    uint32_t unused;
} DestructibleSettings;

typedef struct Debris {
    double tick; // when it was made
    uint32_t chunk;
    uint32_t unused;
} Debris;

typedef struct Break {
    double tick;
    uint32_t chunk;
    uint32_t is_detached;
} Break;

typedef struct Destructible {
    JoyAttachment attachment;

    // State.
    DestructibleSettings settings;
    // By chunk: its fixed box while it is active, and then its debris. The slot is NO_INDEX for
    // neither. Users may remove these bodies, so any reference may be stale.
    JOY_PAGED_ARRAY(SlotReference) bodies;
    JOY_ARRAY(Debris) debris; // oldest first

    JOY_ARRAY(Break) breaks;         // presentation; those of an earlier call go in the next step
    JoyMap chunks_by_body;           // derived
    JOY_ARRAY(JoyRadialDamage) hits; // scratch: the impacts of a step
} Destructible;

typedef struct Hits {
    const JoyRadialDamage *items;
    uint32_t count;
} Hits;

#define NO_CHUNK_BODY ((SlotReference){NO_INDEX, 0})

extern const AttachmentKind JOY_DESTRUCTIBLE_KIND;
extern const CommandType JOY_QUEUE_DAMAGE, JOY_COMMIT_STRUCTURE, JOY_RESET_STRUCTURE;

static inline JoyStructure *structure_of(const Destructible *destructible) {
    return (JoyStructure *)destructible->attachment.subject;
}

// NULL if it is of another kind.
static inline Destructible *as_destructible(JoyAttachment *attachment) {
    return attachment && attachment->kind == &JOY_DESTRUCTIBLE_KIND.stored
               ? (Destructible *)attachment
               : NULL;
}

// NULL unless the structure is attached to this world.
static inline Destructible *destructible_of(const JoyWorld *world, const JoyStructure *structure) {
    JoyAttachment *attachment = structure ? ((const JoyStateful *)structure)->attachment : NULL;
    return attachment && attachment->host == world ? as_destructible(attachment) : NULL;
}

static inline uint32_t chunk_count(const Destructible *destructible) {
    return structure_of(destructible)->plan->count;
}

static inline uint32_t standing_count(const Destructible *destructible) {
    return structure_of(destructible)->ledger.active_count;
}

static inline bool is_standing(const Destructible *destructible, uint32_t chunk) {
    return chunk_is_active(structure_of(destructible), chunk);
}

static inline const ChunkBox *chunk_at(const Destructible *destructible, uint32_t chunk) {
    return &structure_of(destructible)->plan->boxes[chunk];
}

static inline JoyVec3 chunk_half_extents(const Destructible *destructible, uint32_t chunk) {
    const double *size = chunk_at(destructible, chunk)->size;
    return (JoyVec3){(float)(size[0] / 2), (float)(size[1] / 2), (float)(size[2] / 2)};
}

static inline const Body *chunk_body(const JoyWorld *world, const Destructible *destructible,
                                     uint32_t chunk) {
    return body_at(world, destructible->bodies.items[chunk]);
}

// In `chunks_by_body`. The slot is a real one, so this is never 0.
static inline uint64_t reference_key(SlotReference body) {
    return (uint64_t)body.generation << 32 | (body.slot + 1);
}

// NO_INDEX if the body is not this structure's.
static inline uint32_t chunk_of(const Destructible *destructible, SlotReference body) {
    return map_find(&destructible->chunks_by_body, reference_key(body));
}

// attach.c

JoyAttachStructureOptions joy_options_of_destructible(const Destructible *destructible);

// chunk_bodies.c

// Keep `chunks_by_body` in step with one record of `bodies`.
JoyRecordHook joy_enter_chunk_body, joy_leave_chunk_body;

// Where the chunk's centre is in the world. It may be out of bounds.
JoyVec3 joy_chunk_position(const Destructible *destructible, uint32_t chunk);

// The chunk as a fixed box.
JoyBodyOptions joy_chunk_options(const Destructible *destructible, uint32_t chunk);

// The chunk has no live body, and there is room for one.
void joy_add_chunk_body(JoyWorld *world, Destructible *destructible, uint32_t chunk,
                        const JoyBodyOptions *options);

// Gives a fixed box to each active chunk that has no body.
void joy_add_standing_bodies(JoyWorld *world, Destructible *destructible);

// Removes whatever body the chunk has.
void joy_drop_chunk_body(JoyWorld *world, Destructible *destructible, uint32_t chunk);

// debris.c

// Makes room for what one commit can detach. False if memory ran out.
bool joy_reserve_debris(JoyWorld *world, Destructible *destructible);

// Makes debris of chunks that have no bodies, and throws it by the hits of their commit.
void joy_make_debris(JoyWorld *world, Destructible *destructible, const uint32_t *chunks,
                     uint32_t count, Hits hits);

void joy_drop_oldest_debris(JoyWorld *world, Destructible *destructible, uint32_t count);
void joy_expire_debris(JoyWorld *world, Destructible *destructible);

// damage.c

extern const JoyStructureCalls JOY_DESTRUCTIBLE_CALLS;

// Ends a step: commits the damage of its impacts. False if memory ran out.
bool joy_take_impacts(JoyWorld *world, Destructible *destructible);

#endif
