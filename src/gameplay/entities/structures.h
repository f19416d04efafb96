// An entity's structure is the one in its world whose key is that of the entity's id, so nothing
// more is stored to link them.
#ifndef JOY_GAMEPLAY_ENTITIES_STRUCTURES_H
#define JOY_GAMEPLAY_ENTITIES_STRUCTURES_H

#include "gameplay/entities/world.h"
#include "joysim/destructible.h"

// For a new entity. `record` is its `destructible` component, or NULL.
JoyStatus joy_build_structure(JoyEntityWorld *world, uint32_t slot, const cJSON *record);

// For one that is no longer listed.
JoyStatus joy_drop_structure(JoyEntityWorld *world, uint32_t slot);

// NULL if the id has none.
JoyStructure *joy_structure_of_id(const JoyEntityWorld *world, const char *id);

// The listed entity whose chunk or debris this is, or NO_INDEX.
uint32_t joy_owner_of_chunk(const JoyEntityWorld *world, JoyBody body);

#endif
