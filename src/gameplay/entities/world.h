// An entity world from the inside.
//
// What checkpoints share is in `records` and `holdings`. What hooks work on is in `residents`, and
// is written down in a holding only when the state is asked for (capture.c). Slots are not state:
// hashes and saves follow the order of spawning.
//
// Any hook may spawn or remove, so no pointer into these arrays is kept across one.
#ifndef JOY_GAMEPLAY_ENTITIES_WORLD_H
#define JOY_GAMEPLAY_ENTITIES_WORLD_H

#include "core/asset.h"
#include "core/json/name_index.h"
#include "core/map.h"
#include "core/paged_array.h"
#include "gameplay/documents/entity.h"

typedef enum Phase {
    PHASE_FREE,
    PHASE_LISTED,
    PHASE_LEAVING,  // its last hooks are running
    PHASE_DEPARTED, // removed, but contact events may yet name its body
} Phase;

// A body's quaternion is kept as it is, since most are never read as Euler angles.
typedef struct EntityPlace {
    JoyVec3 position;
    JoyQuat turn; // x, y and z alone unless it is a quaternion
    uint32_t is_quaternion;
    JoyVec3 scale;
} EntityPlace;

typedef struct EntityRecord {
    EntityPlace place;
    uint32_t controller; // or 0
    SlotReference body;  // its slot is NO_INDEX for none
    uint32_t phase;
    uint32_t previous, next; // among the listed, the departed or the free
    uint32_t unused;
    double serial; // rises in order of spawning; for a departed one, the tick at which it left
    uint64_t hash; // as last captured
} EntityRecord;

// Bytes that never change.
typedef struct Blob {
    JoyAsset asset;
    uint32_t size;      // of what is hashed and saved
    uint32_t full_size; // with the serials after it, which tell spawns and instances apart
    char bytes[];
} Blob;

typedef struct Holding {
    Blob *description; // one string for each JoyEntityText
    Blob *extras;      // its intent and its parts; NULL if it has neither
} Holding;

// A behaviour, a component or a system.
typedef struct Part {
    JoyInstance instance;
    struct Part *next;
    JoyEntity entity;
    uint32_t users;     // the list that it is in, and each of its hooks that is running
    uint32_t serial;    // a system's id
    uint32_t state_key; // names a system's saved state
    bool is_behaviour;
    bool is_attached;
    uint32_t text_size;
    // Strings: the type and the record that it was made from, or a system's required types.
    char text[];
} Part;

typedef struct Resident {
    Part *parts; // the behaviour, if any, then the components
    JoyBuffer intent;
    uint32_t next_with_key; // in `slots_by_id`
    uint32_t marks;         // a bit for each Mark
} Resident;

typedef enum Mark {
    MARK_CHANGED,   // since it was captured
    MARK_MISPLACED, // its transform may differ from its body's, awake or not
    MARK_COUNT,
} Mark;

typedef enum Duty { DUTY_UPDATE, DUTY_COMPONENTS, DUTY_STATE, DUTY_COUNT } Duty;

typedef struct RosterEntry {
    double serial;
    uint32_t slot;
} RosterEntry;

// The entities with one duty. Entries that no longer hold are dropped when it is next read.
typedef struct Roster {
    JOY_ARRAY(RosterEntry) entries;
    bool is_shuffled;
} Roster;

typedef struct Chain {
    uint32_t first, last;
} Chain;

typedef struct Ledger {
    double next_serial;
    uint64_t hash_sum; // of the listed entities
    Chain listed, departed, free;
    uint32_t count; // of the listed
    uint32_t unused;
} Ledger;

typedef struct Maker {
    char *type;
    JoyFactory *factory;
    void *context;
} Maker;

typedef struct Registry {
    JOY_ARRAY(Maker) makers;
    JoyNameIndex index;
    uint32_t room; // in the index
} Registry;

typedef enum Access { ACCESS_OPEN, ACCESS_SETTING_UP, ACCESS_SAVING, ACCESS_RESTORING } Access;

// A controller holds its entity's slot, NO_INDEX or this.
#define RELEASED_CONTROLLER (NO_INDEX - 1)

// Gives a new entity what its components describe. An error's path starts inside the entity.
typedef JoyStatus EntityBuilder(JoyEntityWorld *world, uint32_t slot, const cJSON *components,
                                bool with_joints);

struct JoyEntityWorld {
    // State.
    Ledger ledger;
    JOY_PAGED_ARRAY(EntityRecord) records;
    JOY_PAGED_ARRAY(Holding) holdings;
    JOY_ARRAY(uint32_t) controllers; // by id, less one
    JoyBuffer requests;
    JoyBuffer system_states;

    // Derived.
    JOY_ARRAY(Resident) residents; // for every slot that there has ever been
    JOY_ARRAY(uint32_t) marked[MARK_COUNT];
    Roster rosters[DUTY_COUNT];
    JoyMap slots_by_id, slots_by_body;

    // The host's.
    Registry types, component_types;
    Part *systems;
    JoyWorld *physics;    // NULL unless it is the first member of a runtime
    EntityBuilder *build; // NULL unless that is a level's
    bool accepts_unknown_types;

    // These never rewind.
    uint32_t next_spawn, next_part, last_system;
    uint32_t claimed_states;     // of the systems in a save
    bool has_unregistered_parts; // there has been a component that no factory can make

    // Scratch.
    JoyBuffer batch; // requests that are applied next
    JoyBuffer text;
    JOY_ARRAY(JoyEntity) matches;
    JOY_ARRAY(const char *) answer;

    const struct Leaver *leavers; // the removals under way
    uint32_t depth;               // of hooks
    Access access;
    bool is_updating, is_in_update_hook, is_clearing, is_poisoned;
    JoyError error;
};

static inline const EntityRecord *record_at(const JoyEntityWorld *world, uint32_t slot) {
    return &world->records.items[slot];
}

static inline Resident *resident_at(const JoyEntityWorld *world, uint32_t slot) {
    return &world->residents.items[slot];
}

static inline const char *id_at(const JoyEntityWorld *world, uint32_t slot) {
    return world->holdings.items[slot].description->bytes;
}

static inline Part *behaviour_at(const JoyEntityWorld *world, uint32_t slot) {
    Part *first = resident_at(world, slot)->parts;
    return first && first->is_behaviour ? first : NULL;
}

// Starts a zeroed world. False if memory ran out; finish it all the same.
bool joy_start_entity_world(JoyEntityWorld *world);

// Removes the systems and entities, and frees all that the world holds.
void joy_finish_entity_world(JoyEntityWorld *world);

// Each gives JOY_OK or sets the error: the world is not poisoned; no hook of it is running either;
// entities may be spawned, removed and so on, which runs hooks.
JoyStatus joy_check_entities_whole(JoyEntityWorld *world);
JoyStatus joy_check_entities_idle(JoyEntityWorld *world);
JoyStatus joy_check_entities_open(JoyEntityWorld *world);

// Physics refuses changes too while the state is saved or restored.
void joy_set_access(JoyEntityWorld *world, Access access);

JoyStatus joy_refuse_while_busy(JoyEntityWorld *world);

// Whether an edit or a request is to be made. If not, `status` is what its call returns.
bool joy_may_edit(JoyEntityWorld *world, JoyStatus *status);

// The same for an entity, whose slot it returns, or NO_INDEX.
uint32_t joy_slot_to_edit(JoyEntityWorld *world, JoyEntity entity, JoyStatus *status);

// Checks that the world is open and the entity listed. Returns its slot, or NO_INDEX and the error.
uint32_t joy_slot_to_change(JoyEntityWorld *world, JoyEntity entity);

// Copies the physics world's error unless `status` is JOY_OK.
JoyStatus joy_as_physics_did(JoyEntityWorld *world, JoyStatus status);

const Maker *joy_find_maker(const Registry *registry, const char *type); // or NULL

// True, or sets the error: the type is not blank.
bool joy_check_type_name(JoyError *error, const char *type);

#endif
