// A level under edit: always valid, with a selection and a history. Levels, entities and values
// come and go as UTF-8 JSON. An edit that leaves the written text as it was is not recorded;
// compare the revision before and after to tell.
#ifndef JOYSIM_DOCUMENT_H
#define JOYSIM_DOCUMENT_H

#include "joysim/base.h"

typedef struct JoyDocument JoyDocument;

enum { JOY_MAX_UNDO_STEPS = 80 };

// One step into an entity: the member with this key or, if that is NULL, the element at this index.
typedef struct JoyPathStep {
    const char *key;
    uint32_t index;
} JoyPathStep;

// Fails as joy_level_parse does.
JoyStatus joy_document_create(const char *level, size_t size, JoyDocument **document,
                              JoyError *error);
void joy_document_destroy(JoyDocument *document); // NULL is accepted

// Why the last failed call on this document failed.
const JoyError *joy_document_error(const JoyDocument *document);

// Reading. A string that is returned lasts until the next edit, undo, redo or end of a group.

// The level as joy_level_serialize writes it.
JoyStatus joy_document_text(JoyDocument *document, JoyBytes *text);

// The entity on one line, with every default filled in. NULL if there is none with this id.
const char *joy_document_entity(const JoyDocument *document, const char *id);

uint32_t joy_document_entity_count(const JoyDocument *document);

// Fills `ids`, which has room for all, in the level's order.
void joy_document_entity_ids(const JoyDocument *document, const char **ids);

// Rises with every change, undo and redo included. It wraps at 2^32.
uint32_t joy_document_revision(const JoyDocument *document);

// The entities that the last change added, removed or altered. Moving one does not alter it.
uint32_t joy_document_changed_count(const JoyDocument *document);
const char *joy_document_changed_id(const JoyDocument *document, uint32_t index); // or NULL

// Whether the level differs from what it was at creation, or at the last joy_document_mark_saved.
bool joy_document_is_dirty(const JoyDocument *document);
void joy_document_mark_saved(JoyDocument *document);

// Selecting is no edit. NULL or an unknown id clears the selection, as does losing its entity.
void joy_document_select(JoyDocument *document, const char *id);
const char *joy_document_selected_id(const JoyDocument *document); // or NULL

// Edits. One that would make the level invalid gives JOY_INVALID_DOCUMENT. An unknown id, or a path
// that leads nowhere, gives JOY_INVALID_ARGUMENT.

// Replaces the whole level. `overrides` without a `template` is dropped.
JoyStatus joy_document_transact(JoyDocument *document, const char *level, size_t size);

// Sets a value, making the objects on its way that are missing; an index one past the end appends.
// A `value` of NULL deletes.
JoyStatus joy_document_set(JoyDocument *document, const char *id, const JoyPathStep *path,
                           uint32_t path_count, const char *value, size_t size);

// Inserts before the entity `before_id` or, if that is NULL, at the end.
JoyStatus joy_document_add(JoyDocument *document, const char *entity, size_t size,
                           const char *before_id);

// An unknown id changes nothing, and is no failure.
JoyStatus joy_document_remove(JoyDocument *document, const char *id);

// Puts a copy after the entity. A `new_id` of NULL takes a free one such as "crate-2", which
// joy_document_changed_id then gives.
JoyStatus joy_document_duplicate(JoyDocument *document, const char *id, const char *new_id);

// Moves an entity to where joy_document_add would put it.
JoyStatus joy_document_reorder(JoyDocument *document, const char *id, const char *before_id);

// History. None of these needs memory.

// While a group is open these are false, and undo and redo give JOY_BUSY.
bool joy_document_can_undo(const JoyDocument *document);
bool joy_document_can_redo(const JoyDocument *document);

// With nothing to undo or redo these change nothing, and are no failure.
JoyStatus joy_document_undo(JoyDocument *document);
JoyStatus joy_document_redo(JoyDocument *document);

// The edits until a commit become one undo step, and a cancel takes them back. Groups do not nest:
// a second gives JOY_BUSY. Without an open group, commit and cancel do nothing.
JoyStatus joy_document_begin_group(JoyDocument *document);
void joy_document_commit_group(JoyDocument *document);
void joy_document_cancel_group(JoyDocument *document);

#endif
