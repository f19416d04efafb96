// Controllers, possession and intents.
#ifndef JOY_GAMEPLAY_ENTITIES_CONTROL_H
#define JOY_GAMEPLAY_ENTITIES_CONTROL_H

#include "gameplay/entities/bytes.h"

// Empties the intent and runs reset_control. A stale entity is left alone.
void joy_reset_entity(JoyEntityWorld *world, JoyEntity entity);

// Unlinks an entity and its controller, if it has one, without a reset.
void joy_free_controller_of(JoyEntityWorld *world, uint32_t slot);

// An intent is stored as its values in order: a name, a double, and a byte that is 1 for a flag.
bool joy_is_stored_intent(Reader stored);

#endif
