// A document is a ring of slots, one for each id, which hold their entities as text. An edit is the
// list of slots whose text or successor it changes, with their other values: applying it swaps the
// two, which makes it its own undo. So history holds nothing of what an edit left alone.
#ifndef JOY_GAMEPLAY_DOCUMENTS_DOCUMENT_H
#define JOY_GAMEPLAY_DOCUMENTS_DOCUMENT_H

#include "core/json/name_index.h"
#include "core/json/writer.h"
#include "joysim/document.h"

typedef struct JoySlot {
    char *text; // canonical, on one line; NULL while the level has no such entity
    struct JoySlot *next;
    struct JoySlot *previous;
    uint32_t place_in_group; // from 1; 0 if the open group has not changed it
    bool marked;             // scratch, and false between calls
    char id[];
} JoySlot;

typedef struct JoySlotChange {
    JoySlot *slot;
    JoySlot *next;
    char *text; // owned
    bool changes_text;
} JoySlotChange;

// No slot comes twice in one.
typedef JOY_ARRAY(JoySlotChange) JoyEdit;

typedef struct JoySlotEntry {
    JoySlot *slot;
} JoySlotEntry;

struct JoyDocument {
    JoySlot *head; // before the first entity and after the last; its text is the level without them
    JOY_ARRAY(JoySlotEntry) slots; // by the number of the id, and with those that history needs
    JoyNameIndex ids;
    uint32_t slot_room; // how many `slots`, `ids` and `changed` can hold
    uint32_t entity_count;
    JOY_ARRAY(JoySlotEntry) changed;
    JoySlot *selected;

    JoyEdit steps[JOY_MAX_UNDO_STEPS]; // oldest first: those to undo, then those to redo
    uint32_t step_count;
    uint32_t undo_count;
    JoyEdit group;
    bool grouping;

    uint32_t revision;
    uint64_t unsaved; // the sum of the slots' hashes, less what it was when saved
    bool takes_drafts;
    JoyError error;
};

// The slot of an entity that the level has, or NULL.
JoySlot *joy_document_find(const JoyDocument *document, const char *id);

// Makes room for this many new ids. It frees slots that nothing needs, so it comes before an edit
// takes any. False, with the error set, if memory ran out.
bool joy_document_reserve_slots(JoyDocument *document, uint32_t count);

// The id's slot, which is made in reserved room if need be. NULL, with the error set, on a failure.
JoySlot *joy_document_claim_slot(JoyDocument *document, const char *id);

// Applies an edit and records it, unless it is empty or `staged` is false. Either way the edit is
// the document's afterwards.
JoyStatus joy_document_apply(JoyDocument *document, JoyEdit *edit, bool staged);

void joy_document_forget_history(JoyDocument *document);

// For the JavaScript bindings: edits from now on are restored as drafts (see draft.h).
void joy_document_take_drafts(JoyDocument *document);

JoyStatus joy_document_write(JoyDocument *document, bool one_line, JoyBytes *text);

#endif
