// Applying edits, grouping them, and taking them back.
#include "core/hash.h"
#include "gameplay/documents/document.h"

static void free_edit(JoyEdit *edit) {
    for (uint32_t i = 0; i < edit->count; i++) {
        joy_free(edit->items[i].text);
    }
    joy_free(edit->items);
    *edit = (JoyEdit){0};
}

// Covers the entity and its place in the order.
static uint64_t hash_of(const JoySlot *slot) {
    return slot->text ? hash_combine(joy_hash_bytes(slot->text, strlen(slot->text)),
                                     joy_hash_bytes(slot->next->id, strlen(slot->next->id)))
                      : 0;
}

static void swap_change(JoyDocument *document, JoySlotChange *change) {
    JoySlot *slot = change->slot;
    document->unsaved -= hash_of(slot);
    JoySlot *next = slot->next;
    slot->next = change->next;
    change->next = next;
    if (change->changes_text) {
        char *text = slot->text;
        slot->text = change->text;
        change->text = text;
        if (slot != document->head) {
            document->entity_count += (uint32_t)(!text - !slot->text);
            ARRAY_PUSH(document->changed).slot = slot;
        }
    }
    if (slot->text) {
        slot->next->previous = slot;
    }
    document->unsaved += hash_of(slot);
}

static void swap_edit(JoyDocument *document, JoyEdit *edit) {
    document->changed.count = 0;
    for (uint32_t i = 0; i < edit->count; i++) {
        swap_change(document, &edit->items[i]);
    }
    if (document->selected && !document->selected->text) {
        document->selected = NULL;
    }
    document->revision++;
}

static void drop_steps_from(JoyDocument *document, uint32_t first) {
    while (document->step_count > first) {
        free_edit(&document->steps[--document->step_count]);
    }
    document->undo_count = first;
}

static void push_step(JoyDocument *document, JoyEdit *edit) {
    drop_steps_from(document, document->undo_count);
    if (document->step_count == JOY_MAX_UNDO_STEPS) {
        free_edit(document->steps);
        memmove(document->steps, document->steps + 1, --document->step_count * sizeof *edit);
    }
    document->steps[document->step_count++] = *edit;
    document->undo_count = document->step_count;
    *edit = (JoyEdit){0};
}

// A group keeps only the oldest values of each slot, so a long drag costs no more than its first
// move.
static void add_to_group(JoyEdit *group, JoyEdit *edit) {
    for (uint32_t i = 0; i < edit->count; i++) {
        JoySlotChange *change = &edit->items[i];
        JoySlot *slot = change->slot;
        if (slot->place_in_group == 0) {
            ARRAY_PUSH(*group) = (JoySlotChange){.slot = slot, .next = change->next};
            slot->place_in_group = group->count;
        }
        JoySlotChange *oldest = &group->items[slot->place_in_group - 1];
        if (!oldest->changes_text) {
            oldest->changes_text = change->changes_text;
            oldest->text = change->text;
            change->text = NULL;
        }
    }
}

JoyStatus joy_document_apply(JoyDocument *document, JoyEdit *edit, bool staged) {
    if (staged && document->grouping && !ARRAY_RESERVE_EXTRA(document->group, edit->count)) {
        joy_fail_out_of_memory(&document->error);
        staged = false;
    }
    if (staged && edit->count > 0) {
        swap_edit(document, edit);
        if (document->grouping) {
            add_to_group(&document->group, edit);
        } else {
            push_step(document, edit);
        }
    }
    free_edit(edit);
    return staged ? JOY_OK : document->error.status;
}

void joy_document_forget_history(JoyDocument *document) {
    drop_steps_from(document, 0);
    free_edit(&document->group);
}

static JoyStatus refuse_in_group(JoyDocument *document, const char *action) {
    return joy_fail(&document->error, JOY_BUSY, "",
                    "cannot %s while a group is open; commit or cancel it first", action);
}

bool joy_document_can_undo(const JoyDocument *document) {
    return !document->grouping && document->undo_count > 0;
}

bool joy_document_can_redo(const JoyDocument *document) {
    return !document->grouping && document->undo_count < document->step_count;
}

JoyStatus joy_document_undo(JoyDocument *document) {
    if (joy_document_can_undo(document)) {
        swap_edit(document, &document->steps[--document->undo_count]);
    }
    return document->grouping ? refuse_in_group(document, "undo") : JOY_OK;
}

JoyStatus joy_document_redo(JoyDocument *document) {
    if (joy_document_can_redo(document)) {
        swap_edit(document, &document->steps[document->undo_count++]);
    }
    return document->grouping ? refuse_in_group(document, "redo") : JOY_OK;
}

JoyStatus joy_document_begin_group(JoyDocument *document) {
    if (document->grouping) {
        return refuse_in_group(document, "begin a group");
    }
    document->grouping = true;
    return JOY_OK;
}

static bool same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

// Leaves in the group only what differs from the level as it is now. True if anything does.
static bool close_group(JoyDocument *document) {
    JoyEdit *group = &document->group;
    uint32_t count = group->count;
    group->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        JoySlotChange change = group->items[i];
        change.slot->place_in_group = 0;
        if (change.changes_text && same_text(change.text, change.slot->text)) {
            joy_free(change.text);
            change = (JoySlotChange){.slot = change.slot, .next = change.next};
        }
        if (change.changes_text || change.next != change.slot->next) {
            ARRAY_PUSH(*group) = change;
        }
    }
    document->grouping = false;
    return group->count > 0;
}

void joy_document_commit_group(JoyDocument *document) {
    if (close_group(document)) {
        push_step(document, &document->group);
    }
    free_edit(&document->group);
}

void joy_document_cancel_group(JoyDocument *document) {
    if (close_group(document)) {
        swap_edit(document, &document->group);
    }
    free_edit(&document->group);
}
