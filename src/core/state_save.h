// Saves, for any owner with a state table: its assets, then one section for each entry that is
// state or presentation, then its attachments. An empty array has no section, so older saves load
// as they are after an entry joins the table.
#ifndef JOY_CORE_STATE_SAVE_H
#define JOY_CORE_STATE_SAVE_H

#include "core/archive.h"
#include "core/state_table.h"

JoyStatus joy_state_save(const JoyStateTable *table, void *owner, const JoyCheckpoint *at,
                         const JoyArchiveKind *kind, JoyBytes *saved, JoyError *error);

// Fills an empty owner. Fields that no layout lists are left 0, and so are the caches unless
// `has_caches` comes back true. Only sizes and the finiteness of listed fields have been checked:
// the owner validates the rest, and settles its registry, where the assets are left as incoming.
JoyStatus joy_state_load(const JoyStateTable *table, void *owner, const uint8_t *saved, size_t size,
                         const JoyArchiveKind *kind, bool *has_caches, JoyError *error);

#endif
