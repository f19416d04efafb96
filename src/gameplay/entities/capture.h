// From the live entities to what checkpoints, hashes and saves hold, and back.
//
// An entity's extras are a piece with its intent, then for each part: a number of PART_ flags, a
// piece with its type and record, and a piece with its state. The parts' serials follow, unhashed.
#ifndef JOY_GAMEPLAY_ENTITIES_CAPTURE_H
#define JOY_GAMEPLAY_ENTITIES_CAPTURE_H

#include "gameplay/entities/bytes.h"

enum { PART_IS_BEHAVIOUR = 1, PART_HAS_STATE = 2 };

// Brings `records`, `holdings`, `system_states` and the ledger's hash up to date.
JoyStatus joy_capture_entities(JoyEntityWorld *world);

// JOY_OK, or JOY_CONFLICT: each part in these extras is live in this slot or has a factory.
JoyStatus joy_check_revivable(JoyEntityWorld *world, uint32_t slot, const Holding *holding);

// Before the state is replaced, and for each slot of `records` and of `holdings` that differs.
void joy_begin_rewind(JoyEntityWorld *world);
JoyRecordHook joy_leave_entity, joy_enter_entity, joy_leave_holding, joy_enter_holding;
void joy_end_rewind(JoyEntityWorld *world);

// Makes the changed entities' intents and parts those of their extras, then runs every `restore`.
// After a failure the entities stay marked, and the next restore makes them whole.
JoyStatus joy_revive_entities(JoyEntityWorld *world);

// Gives a new entity the extras from a save, trusting none of their bytes.
JoyStatus joy_load_extras(JoyEntityWorld *world, uint32_t slot, Reader stored);

// Drops every entity's parts, without on_end.
void joy_drop_all_parts(JoyEntityWorld *world);

#endif
