// Systems, the entities that they match, and their saved states.
#ifndef JOY_GAMEPLAY_ENTITIES_SYSTEMS_H
#define JOY_GAMEPLAY_ENTITIES_SYSTEMS_H

#include "gameplay/entities/bytes.h"

// `system_states` is a key and a piece for each state. The key is a system's id, or for a state
// that was loaded this plus its place in the save.
#define LOADED_STATE 0x80000000U

void joy_remove_systems(JoyEntityWorld *world); // last to first

// Fills `matches` with a system's entities that spawned before `serial`. False if memory ran out.
bool joy_match_system(JoyEntityWorld *world, const Part *system, double serial);

// From the `save` hooks to `system_states`, and from there to the `restore` hooks.
JoyStatus joy_capture_systems(JoyEntityWorld *world);
JoyStatus joy_restore_systems(JoyEntityWorld *world);

#endif
