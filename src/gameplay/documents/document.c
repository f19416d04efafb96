// A document's slots, and reading it.
#include "gameplay/documents/document.h"

#include "gameplay/documents/level.h"

static JoySlot *make_slot(const char *id) {
    JoySlot *slot = joy_allocate_zeroed(1, sizeof *slot + strlen(id) + 1);
    if (slot) {
        memcpy(slot->id, id, strlen(id) + 1);
    }
    return slot;
}

static void free_slot(JoySlot *slot) {
    if (slot) {
        joy_free(slot->text);
        joy_free(slot);
    }
}

static JoySlot *any_slot(const JoyDocument *document, const char *id) {
    uint32_t number = joy_name_index_find(&document->ids, id);
    return number == JOY_NO_NAME ? NULL : document->slots.items[number].slot;
}

JoySlot *joy_document_find(const JoyDocument *document, const char *id) {
    JoySlot *slot = id ? any_slot(document, id) : NULL;
    return slot && slot->text ? slot : NULL;
}

static void add_slot(JoyDocument *document, JoySlot *slot) {
    joy_name_index_add(&document->ids, slot->id);
    ARRAY_PUSH(document->slots).slot = slot;
}

// A change's `next` needs no mark: if that entity has gone since, a later change has its slot.
static uint32_t mark_slots(const JoyEdit *edit) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < edit->count; i++) {
        JoySlot *slot = edit->items[i].slot;
        if (!slot->text && !slot->marked) {
            slot->marked = true;
            count++;
        }
    }
    return count;
}

// Marks the empty slots that are still needed, and gives their count or a little more.
static uint32_t mark_needed_slots(JoyDocument *document) {
    uint32_t count = mark_slots(&document->group) + document->changed.count;
    for (uint32_t i = 0; i < document->step_count; i++) {
        count += mark_slots(&document->steps[i]);
    }
    for (uint32_t i = 0; i < document->changed.count; i++) {
        document->changed.items[i].slot->marked = true;
    }
    return count;
}

bool joy_document_reserve_slots(JoyDocument *document, uint32_t count) {
    if (document->slot_room > 0 && count <= document->slot_room - document->slots.count) {
        return true;
    }
    // With a half to spare, these passes cost each new id a constant.
    uint32_t needed = document->entity_count + mark_needed_slots(document) + count;
    uint32_t room = needed + needed / 2 + 8;
    bool reserved = ARRAY_RESERVE(document->slots, room) &&
                    ARRAY_RESERVE(document->changed, room) &&
                    joy_name_index_reset(&document->ids, room);
    uint32_t old_count = document->slots.count;
    if (reserved) {
        document->slot_room = room;
        document->slots.count = 0;
    }
    for (uint32_t i = 0; i < old_count; i++) {
        JoySlot *slot = document->slots.items[i].slot;
        bool is_needed = slot->text || slot->marked;
        slot->marked = false;
        if (reserved && is_needed) {
            add_slot(document, slot);
        } else if (reserved) {
            free_slot(slot);
        }
    }
    if (!reserved) {
        joy_fail_out_of_memory(&document->error);
    }
    return reserved;
}

JoySlot *joy_document_claim_slot(JoyDocument *document, const char *id) {
    JoySlot *slot = any_slot(document, id);
    if (slot) {
        return slot;
    }
    slot = make_slot(id);
    if (slot) {
        add_slot(document, slot);
    } else {
        joy_fail_out_of_memory(&document->error);
    }
    return slot;
}

JoyStatus joy_document_create(const char *level, size_t size, JoyDocument **document,
                              JoyError *error) {
    JoyDocument *made = joy_allocate_zeroed(1, sizeof *made);
    if (!made) {
        return joy_fail_out_of_memory(error);
    }
    made->head = make_slot("");
    if (!made->head || !joy_document_reserve_slots(made, 0)) {
        joy_document_destroy(made);
        return joy_fail_out_of_memory(error);
    }
    made->head->next = made->head;
    if (joy_document_transact(made, level, size) != JOY_OK) {
        *error = made->error;
        joy_document_destroy(made);
        return error->status;
    }
    joy_document_forget_history(made);
    joy_document_mark_saved(made);
    made->revision = 0;
    made->changed.count = 0;
    *document = made;
    return JOY_OK;
}

void joy_document_destroy(JoyDocument *document) {
    if (!document) {
        return;
    }
    joy_document_forget_history(document);
    for (uint32_t i = 0; i < document->slots.count; i++) {
        free_slot(document->slots.items[i].slot);
    }
    free_slot(document->head);
    joy_free(document->slots.items);
    joy_free(document->changed.items);
    joy_name_index_free(&document->ids);
    joy_free(document);
}

// A slot's text is canonical, so reading and writing it changes nothing but the layout.
static bool write_slot(JoyJsonWriter *writer, const JoySlot *slot, JoyError *error) {
    if (writer->one_line) {
        joy_json_write_token(writer, NULL, slot->text);
        return true;
    }
    JoyJsonPool pool = {0};
    const cJSON *json = joy_json_read(&pool, slot->text, strlen(slot->text), error);
    if (json) {
        joy_json_write_value(writer, NULL, json);
    }
    joy_pool_free(&pool);
    return json != NULL;
}

JoyStatus joy_document_write(JoyDocument *document, bool one_line, JoyBytes *text) {
    const JoySlot *head = document->head;
    JoyError *error = &document->error;
    JoyJsonPool pool = {0};
    const cJSON *root = joy_json_read(&pool, head->text, strlen(head->text), error);
    JoyJsonWriter writer = {.one_line = one_line};
    bool written = root != NULL;
    if (root) {
        joy_level_write_start(&writer, root);
        for (const JoySlot *slot = head->next; slot != head && written; slot = slot->next) {
            written = write_slot(&writer, slot, error);
        }
        joy_level_write_end(&writer, root);
    }
    joy_pool_free(&pool);
    JoyStatus status = written ? joy_json_finish(&writer, text, error) : error->status;
    joy_buffer_free(&writer.buffer);
    return status;
}

JoyStatus joy_document_text(JoyDocument *document, JoyBytes *text) {
    return joy_document_write(document, false, text);
}

const JoyError *joy_document_error(const JoyDocument *document) { return &document->error; }

const char *joy_document_entity(const JoyDocument *document, const char *id) {
    const JoySlot *slot = joy_document_find(document, id);
    return slot ? slot->text : NULL;
}

uint32_t joy_document_entity_count(const JoyDocument *document) { return document->entity_count; }

void joy_document_entity_ids(const JoyDocument *document, const char **ids) {
    for (const JoySlot *slot = document->head->next; slot != document->head; slot = slot->next) {
        *ids++ = slot->id;
    }
}

uint32_t joy_document_revision(const JoyDocument *document) { return document->revision; }

uint32_t joy_document_changed_count(const JoyDocument *document) { return document->changed.count; }

const char *joy_document_changed_id(const JoyDocument *document, uint32_t index) {
    return index < document->changed.count ? document->changed.items[index].slot->id : NULL;
}

bool joy_document_is_dirty(const JoyDocument *document) { return document->unsaved != 0; }

void joy_document_mark_saved(JoyDocument *document) { document->unsaved = 0; }

void joy_document_select(JoyDocument *document, const char *id) {
    document->selected = joy_document_find(document, id);
}

const char *joy_document_selected_id(const JoyDocument *document) {
    return document->selected ? document->selected->id : NULL;
}

void joy_document_take_drafts(JoyDocument *document) { document->takes_drafts = true; }
