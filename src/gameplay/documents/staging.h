// Building an edit, which touches nothing of the level until it is applied.
#ifndef JOY_GAMEPLAY_DOCUMENTS_STAGING_H
#define JOY_GAMEPLAY_DOCUMENTS_STAGING_H

#include "gameplay/documents/document.h"

// Start with the document and nothing else. A function that gives false or NULL has set its error.
typedef struct JoyStaging {
    JoyDocument *document;
    JoyEdit edit;
    JoyJsonPool pool;
    JoyJsonWriter writer;
} JoyStaging;

// Empties the writer for the text of one slot.
JoyJsonWriter *joy_stage_writer(JoyStaging *staging);

// Whether the writer holds what the slot does.
bool joy_stage_matches(const JoyStaging *staging, const JoySlot *slot);

// The slot's text as a tree in the pool.
cJSON *joy_stage_read(JoyStaging *staging, const JoySlot *slot);

// Each of these may come once for a slot, and stages nothing if it would change nothing.
bool joy_stage_text(JoyStaging *staging, JoySlot *slot, JoySlot *next); // takes the writer's
bool joy_stage_link(JoyStaging *staging, JoySlot *slot, JoySlot *next);
bool joy_stage_removal(JoyStaging *staging, JoySlot *slot);

// Applies the edit if all of it was `staged`, and frees the rest.
JoyStatus joy_stage_finish(JoyStaging *staging, bool staged);

// Takes `overrides` from an entity that has no `template`.
void joy_drop_unlinked_overrides(cJSON *entity);

#endif
