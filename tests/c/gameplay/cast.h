// Behaviours, components and systems for tests. Each writes its hooks in a log as "hook:name",
// where a behaviour's name is its entity's id and any other's is its type, and then asks the test's
// cue what to do. In JSON and in expected text, ' stands for ".
#ifndef JOY_TEST_GAMEPLAY_CAST_H
#define JOY_TEST_GAMEPLAY_CAST_H

#include "gameplay/levels.h"

typedef struct Actor {
    char name[32];
    int32_t count; // of its updates; this is what it saves
    int running;   // hooks of its own that are under way
} Actor;

typedef JoyStatus Cue(const JoyHookCall *call, const char *event);

typedef struct Stage {
    char log[2048]; // what does not fit is left out
    Cue *cue;       // may be NULL
    const char *failing_event;
    int actors; // made and not yet dropped
} Stage;

extern Stage stage;

// Checks the log, whose entries are parted by spaces, and empties it.
#define CHECK_LOG(expected) (CHECK_TEXT(stage.log, expected), stage.log[0] = '\0')

JoyFactory make_actor;
JoyInstance actor_named(const char *name);

// These two reset the stage. Entity type "actor" has a behaviour, and the components are "health",
// "armor" and "broken". A level's runtime also knows "driver".
JoyEntityWorld *cast_world(void);
JoyRuntime *cast_runtime(const char *entities);
JoyRuntimeOptions cast_options(void);

// Both destroy, and check that every actor has been dropped.
void end_world(JoyEntityWorld *world);
void end_runtime(JoyRuntime *runtime);

JoyStatus try_spawn(JoyEntityWorld *world, const char *definition);
JoyEntity spawn(JoyEntityWorld *world, const char *definition);
JoyEntity spawn_actor(JoyEntityWorld *world, const char *id);
JoyStatus request_actor(JoyEntityWorld *world, const char *id);
JoyStatus remove_id(JoyEntityWorld *world, const char *id);
JoyStatus give_number(JoyEntityWorld *world, const char *id, const char *name, double value);
uint32_t add_system(JoyEntityWorld *world, const char *name, const char *required); // or NULL

bool is(const char *event, const char *expected);
Actor *actor_of(JoyEntityWorld *world, const char *id);
uint64_t hash_of(JoyRuntime *runtime);

// Ids, parted by spaces.
TestJson ids_of(JoyEntityWorld *world, const JoyEntity *entities, uint32_t count);
TestJson all_ids(JoyEntityWorld *world);

#endif
