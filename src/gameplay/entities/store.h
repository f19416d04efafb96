// Where entities are kept: their slots, their order, and the lookups that lead to them.
#ifndef JOY_GAMEPLAY_ENTITIES_STORE_H
#define JOY_GAMEPLAY_ENTITIES_STORE_H

#include "gameplay/entities/world.h"

void joy_start_store(JoyEntityWorld *world);
void joy_free_store(JoyEntityWorld *world);

JoyEntity joy_entity_at(const JoyEntityWorld *world, uint32_t slot);

// Each gives NO_INDEX if there is none. The first also finds an entity that is leaving, and the
// last one that has departed.
uint32_t joy_entity_slot(const JoyEntityWorld *world, JoyEntity entity);
uint32_t joy_listed_slot(const JoyEntityWorld *world, JoyEntity entity);
uint32_t joy_slot_with_id(const JoyEntityWorld *world, const char *id);
uint32_t joy_slot_with_body(const JoyEntityWorld *world, SlotReference body);

uint64_t joy_id_key(const char *id);

// The 53 bits of it that a double holds, which are what `slots_by_id` goes by.
static inline uint64_t short_id_key(const char *id) { return joy_id_key(id) & ((1ULL << 53) - 1); }

void joy_mark(JoyEntityWorld *world, uint32_t slot, Mark mark);
void joy_clear_marks(JoyEntityWorld *world, Mark mark);

// Both mark the entity as changed.
EntityRecord *joy_edit_record(JoyEntityWorld *world, uint32_t slot);
Holding *joy_edit_holding(JoyEntityWorld *world, uint32_t slot);

// Appends an entity whose id is not in use, and returns its slot; or NO_INDEX and the error.
uint32_t joy_list_entity(JoyEntityWorld *world, const JoyEntityDefinition *definition);

// From listed to leaving, and from leaving to departed or free.
void joy_unlist_entity(JoyEntityWorld *world, uint32_t slot);
void joy_retire_entity(JoyEntityWorld *world, uint32_t slot, bool as_departed);

// Frees the slots of departed entities that no event can name any more.
void joy_forget_departed(JoyEntityWorld *world);

// Any other entity with that body loses it. There is room in `slots_by_body`.
void joy_link_body(JoyEntityWorld *world, uint32_t slot, SlotReference body);

// Takes a slot out of the lookups by id and by body, and puts it back.
void joy_unindex_entity(JoyEntityWorld *world, uint32_t slot);
void joy_index_entity(JoyEntityWorld *world, uint32_t slot);

// Puts an entity on the rosters that its parts call for. False if memory ran out.
bool joy_enrol_entity(JoyEntityWorld *world, uint32_t slot);

// Exactly the listed entities with this duty, in order of spawning.
const Roster *joy_tidy_roster(JoyEntityWorld *world, Duty duty);

#endif
