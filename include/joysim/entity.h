// Entities with their behaviours, components and systems, and the controllers that possess them.
//
// A hook may read anything, edit, spawn, remove and possess. Updating, stepping, hashing,
// checkpointing, saving, restoring or destroying its own world gives JOY_BUSY. All text is UTF-8,
// and text that a call returns lasts until the next change to that entity.
#ifndef JOYSIM_ENTITY_H
#define JOYSIM_ENTITY_H

#include "joysim/body.h"

typedef struct JoyEntityWorld JoyEntityWorld;

// A whole number below 2^53; 0 is no entity. It names one spawn: an entity that a restore brings
// back has its old handle, and no other is given it. It is not state, so use ids between peers.
// With a stale handle a change gives JOY_UNKNOWN_HANDLE, and a query gives false, 0 or NULL. While
// an entity is being removed it is no longer listed, but its hooks can still read and edit it.
typedef struct JoyEntity {
    double id;
} JoyEntity;

typedef struct JoyTransform {
    JoyVec3 position;
    JoyVec3 rotation; // Euler radians
    JoyVec3 scale;
} JoyTransform;

enum {
    JOY_MAX_HOOK_DEPTH = 32,        // hooks that run inside each other
    JOY_MAX_REQUEST_ROUNDS = 65536, // requests that lead to more requests, in one update
    JOY_MAX_INTENT_VALUES = 256,
    JOY_MAX_COMPONENTS = 256, // attached to one entity, or required by one system
};

// Hooks

// What a hook or a factory is given. Fields that do not apply are 0. It lasts until the return.
typedef struct JoyHookCall {
    JoyEntityWorld *world;
    void *object;        // the instance's; in a factory or a sampler, the context that came with it
    JoyEntity entity;    // 0 for a system
    float delta_seconds; // update and samplers
    const JoyEntity *entities; // a system's update: its matches, in order of spawning
    uint32_t entity_count;
    const char *type; // factories
    // In `restore`, what `save` wrote. In a component's factory, its authored record as JSON.
    const uint8_t *data;
    uint32_t size;
    JoyError *error; // a hook that fails may write its own `message` and `path` here
} JoyHookCall;

// Anything but JOY_OK is a failure, and becomes the status of the call that ran the hook.
typedef JoyStatus JoyHook(const JoyHookCall *call);

// One behaviour, component or system. Any hook may be NULL, and then costs nothing. The statuses of
// on_end, reset_control and drop are ignored, since what they are part of always completes.
typedef struct JoyInstance {
    void *object;      // the host's own; never looked into
    JoyHook *on_start; // onSpawn, onAttach or onAdd. If it fails, on_end and drop still run.
    JoyHook *update;   // behaviours and systems. A failure ends the update and loses its requests.
    JoyHook *on_end;   // onDestroy, onDetach or onRemove
    JoyHook *reset_control; // behaviours
    // With these two its own state joins a runtime's: see runtime.h. `save` calls joy_hook_write.
    JoyHook *save;
    JoyHook *restore;
    JoyHook *drop; // exactly once, last, and never while another of its hooks is running
} JoyInstance;

// Fills a zeroed instance. After a failure nothing of it is called. A behaviour's factory is given
// no entity.
typedef JoyStatus JoyFactory(const JoyHookCall *call, JoyInstance *instance);

// Appends to the state of the instance whose `save` is running; does nothing in any other hook.
void joy_hook_write(const JoyHookCall *call, const void *data, size_t size);

// The world

// A world of entities alone, without physics. A runtime has one of its own.
JoyStatus joy_entity_world_create(JoyEntityWorld **world, JoyError *error);

// Removes the systems from last to first, then the entities in order. NULL is accepted. One that
// belongs to a runtime gives JOY_CONFLICT.
JoyStatus joy_entity_world_destroy(JoyEntityWorld *world);

// Why the last failed call on this world failed.
const JoyError *joy_entity_world_error(const JoyEntityWorld *world);

JoyWorld *joy_entity_world_physics(JoyEntityWorld *world); // its runtime's, or NULL

// Both refuse a blank or registered type. "entity", "character" and "player-character" are
// registered from the start. An entity type without a factory is plain: it has no behaviour.
JoyStatus joy_entity_world_register_type(JoyEntityWorld *world, const char *type,
                                         JoyFactory *factory, void *context);
JoyStatus joy_entity_world_register_component(JoyEntityWorld *world, const char *type,
                                              JoyFactory *factory, void *context);

// `definition` is one entity of a level, as JSON. A live id or an unknown type is refused before
// any hook runs. After a later failure the entity is removed, hooks and all. `entity` may be NULL,
// and is stale if a hook has removed the entity.
JoyStatus joy_entity_world_spawn(JoyEntityWorld *world, const char *definition, size_t size,
                                 JoyEntity *entity);

// Also removes its body. JOY_UNKNOWN_HANDLE if it is absent or on its way out.
JoyStatus joy_entity_world_remove(JoyEntityWorld *world, JoyEntity entity);

// Removes every entity in order and discards the requests. Spawning meanwhile gives JOY_BUSY.
JoyStatus joy_entity_world_clear(JoyEntityWorld *world);

// A request from an `update` hook applies when that returns, and any other at the start of the next
// update. Only then is a definition checked. Removing an absent id does nothing.
JoyStatus joy_entity_world_request_spawn(JoyEntityWorld *world, const char *definition,
                                         size_t size);
JoyStatus joy_entity_world_request_remove(JoyEntityWorld *world, const char *id);

// Applies the requests, then runs systems and behaviours on the entities that are live at that
// point. A failure ends it, and undoes nothing.
JoyStatus joy_entity_world_update(JoyEntityWorld *world, float delta_seconds);

uint32_t joy_entity_world_count(const JoyEntityWorld *world);
JoyEntity joy_entity_world_find(const JoyEntityWorld *world, const char *id);
bool joy_entity_world_contains(const JoyEntityWorld *world, JoyEntity entity); // and is listed

// Writes the entities that have all these components attached, in order of spawning, and returns
// how many. No types matches all. `entities` has room for joy_entity_world_count.
uint32_t joy_entity_world_query(JoyEntityWorld *world, const char *const *types,
                                uint32_t type_count, JoyEntity *entities);

// An entity's state

typedef enum JoyEntityText {
    JOY_ENTITY_ID, // cannot be set
    JOY_ENTITY_NAME,
    JOY_ENTITY_TYPE,       // setting it leaves the behaviour alone
    JOY_ENTITY_TAGS,       // a JSON array of strings
    JOY_ENTITY_COMPONENTS, // a JSON object of the authored records
} JoyEntityText;

const char *joy_entity_text(const JoyEntityWorld *world, JoyEntity entity, JoyEntityText which);
JoyStatus joy_entity_set_text(JoyEntityWorld *world, JoyEntity entity, JoyEntityText which,
                              const char *text);

// Setting it does not move the entity's body.
bool joy_entity_transform(const JoyEntityWorld *world, JoyEntity entity, JoyTransform *transform);
JoyStatus joy_entity_set_transform(JoyEntityWorld *world, JoyEntity entity,
                                   const JoyTransform *transform);

const JoyInstance *joy_entity_behaviour(const JoyEntityWorld *world, JoyEntity entity); // or NULL

// Components and systems. The two calls that add always take the instance: if they refuse it, its
// `drop` runs and nothing else.

JoyStatus joy_entity_add_component(JoyEntityWorld *world, JoyEntity entity, const char *type,
                                   const JoyInstance *component);

// Keeps the authored record. JOY_UNKNOWN_HANDLE if there is no such component.
JoyStatus joy_entity_remove_component(JoyEntityWorld *world, JoyEntity entity, const char *type);

const JoyInstance *joy_entity_component(const JoyEntityWorld *world, JoyEntity entity,
                                        const char *type);

// In order of attachment; NULL past the end.
const char *joy_entity_component_type(const JoyEntityWorld *world, JoyEntity entity,
                                      uint32_t index);

// Ids count from 1. Both calls give JOY_BUSY during an update, and an unknown id gives
// JOY_UNKNOWN_HANDLE.
JoyStatus joy_entity_world_add_system(JoyEntityWorld *world, const char *const *required_types,
                                      uint32_t required_count, const JoyInstance *system,
                                      uint32_t *id);
JoyStatus joy_entity_world_remove_system(JoyEntityWorld *world, uint32_t id);

// Control. To reset an entity is to empty its intent and run its reset_control.

typedef struct JoyIntentValue {
    const char *name;
    double value; // finite; for a flag, 0 or 1
    bool is_flag;
} JoyIntentValue;

// A repeated name has its first place and its last value.
typedef struct JoyIntent {
    const JoyIntentValue *values;
    uint32_t count;
} JoyIntent;

// Points a zeroed intent at memory that lasts until the controller's update returns.
typedef JoyStatus JoySampler(const JoyHookCall *call, JoyIntent *intent);

// Ids count from 1. Controllers are state: a restore or a load gives those that there were then.
JoyStatus joy_entity_world_create_controller(JoyEntityWorld *world, uint32_t *controller);
JoyStatus joy_entity_world_release_controller(JoyEntityWorld *world, uint32_t controller);
bool joy_entity_world_has_controller(const JoyEntityWorld *world, uint32_t controller);

// Takes the entity from any other controller, then resets the old entity and the new one. An `id`
// of NULL lets go. A released controller, then an id that is not live, gives JOY_UNKNOWN_HANDLE.
JoyStatus joy_entity_world_possess(JoyEntityWorld *world, uint32_t controller, const char *id);

JoyEntity joy_entity_world_possessed(const JoyEntityWorld *world, uint32_t controller);
uint32_t joy_entity_possessed_by(const JoyEntityWorld *world, JoyEntity entity); // or 0

// A bad delta resets the possessed entity and fails. Otherwise, given a sampler and an entity, it
// resets that, samples, and does as joy_entity_receive_control. No world calls this by itself.
JoyStatus joy_entity_world_update_controller(JoyEntityWorld *world, uint32_t controller,
                                             float delta_seconds, JoySampler *sampler,
                                             void *context);

// Resets the entity, then stores the intent; one that is refused leaves it empty.
JoyStatus joy_entity_receive_control(JoyEntityWorld *world, JoyEntity entity, JoyIntent intent);

// Replaces the intent without a reset.
JoyStatus joy_entity_set_intent(JoyEntityWorld *world, JoyEntity entity, JoyIntent intent);

// A flag reads as 1 or 0, and a missing name as 0.
double joy_entity_intent_number(const JoyEntityWorld *world, JoyEntity entity, const char *name);

// False past the end.
bool joy_entity_intent_value(const JoyEntityWorld *world, JoyEntity entity, uint32_t index,
                             JoyIntentValue *value);

// Bodies. A world without physics has none.

JoyBody joy_entity_body(const JoyEntityWorld *world, JoyEntity entity); // 0 unless it is live

// Gives an entity a live body that no other has, or none if `body` is 0. The body that it had stays
// in the physics world.
JoyStatus joy_entity_set_body(JoyEntityWorld *world, JoyEntity entity, JoyBody body);

// The entity's transform, with the position and rotation of its body's interpolated pose.
bool joy_entity_presentation_transform(const JoyEntityWorld *world, JoyEntity entity,
                                       JoyTransform *transform);

// As JoyContacts, by id. Bodies of no entity are left out; a removed entity is still named.
typedef struct JoyEntityContacts {
    const char *const *touching, *const *started, *const *ended;
    uint32_t touching_count, started_count, ended_count;
} JoyEntityContacts;

// The lists last until the next call on this world. In a hook of joy_runtime_tick they cover the
// one fixed step before.
JoyStatus joy_entity_contacts(JoyEntityWorld *world, JoyEntity entity, JoyEntityContacts *contacts);

// Passes the entity's intent to its body. A vehicle takes "throttle", "steer" and "brake". A
// character takes "moveX" and "moveZ", its velocity, and "jump", an upward speed whenever it is
// grounded; all three are in m/s. Any other entity is left alone.
JoyStatus joy_entity_drive(JoyEntityWorld *world, JoyEntity entity);

// The factory of a behaviour that does so in every update.
JoyStatus joy_make_driver(const JoyHookCall *call, JoyInstance *instance);

#endif
