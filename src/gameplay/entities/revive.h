// From what a checkpoint or a save holds to live entities.
#ifndef JOY_GAMEPLAY_ENTITIES_REVIVE_H
#define JOY_GAMEPLAY_ENTITIES_REVIVE_H

#include "gameplay/entities/bytes.h"

// JOY_OK, or JOY_CONFLICT: each part, as it was last captured, has a factory.
JoyStatus joy_check_loadable(JoyEntityWorld *world);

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
