// The named edits. Each reads and writes one entity at most.
#include <stdio.h>

#include "core/json/fields.h"
#include "gameplay/documents/entity.h"
#include "gameplay/documents/path.h"
#include "gameplay/documents/staging.h"

// The level's root and its list of entities lie above an entity.
enum { MAX_ENTITY_DEPTH = JOY_JSON_MAX_DEPTH - 2 };

enum { SUFFIX_BYTES = sizeof "-4294967295" };

static JoySlot *require_entity(JoyDocument *document, const char *path, const char *id) {
    JoySlot *slot = joy_document_find(document, id);
    if (!slot) {
        joy_fail(&document->error, JOY_INVALID_ARGUMENT, path,
                 "must be the id of an entity, got %s", joy_json_quote(id ? id : "").text);
    }
    return slot;
}

// How many entities come up to and with this slot. It walks, so only messages use it.
static uint32_t count_through(const JoyDocument *document, const JoySlot *slot) {
    uint32_t count = 0;
    for (; slot != document->head; slot = slot->previous) {
        count++;
    }
    return count;
}

static JoySlot *require_successor(JoyDocument *document, const char *before_id) {
    return before_id ? require_entity(document, "beforeId", before_id) : document->head;
}

static bool is_deeper_than(const cJSON *value, uint32_t depth) {
    if (depth == 0) {
        return cJSON_IsArray(value) || cJSON_IsObject(value);
    }
    const cJSON *child = value->child;
    while (child && !is_deeper_than(child, depth - 1)) {
        child = child->next;
    }
    return child != NULL;
}

static bool check_depth(bool is_too_deep, JoyError *error) {
    if (is_too_deep) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, "", "nesting is deeper than the limit of %d levels",
                 JOY_JSON_MAX_DEPTH);
    }
    return !is_too_deep;
}

static bool check_free_id(JoyDocument *document, const char *id, const JoySlot *own) {
    const JoySlot *holder = joy_document_find(document, id);
    if (holder && holder != own) {
        joy_fail(&document->error, JOY_INVALID_DOCUMENT, "id",
                 "must be unique, but entities[%u] has it too",
                 count_through(document, holder->previous));
        return false;
    }
    return true;
}

// Puts an entity after `previous`, in place of `replaced` unless that is NULL.
static bool stage_entity(JoyStaging *staging, const cJSON *json, JoySlot *previous,
                         JoySlot *replaced) {
    JoyDocument *document = staging->document;
    JoyError *error = &document->error;
    if (!joy_json_expect(error, "entity", json, cJSON_IsObject(json), "an object") ||
        !check_depth(is_deeper_than(json, MAX_ENTITY_DEPTH), error)) {
        return false;
    }
    JoyEntityDefinition entity;
    if (!joy_entity_read(json, &entity, error) || !check_free_id(document, entity.id, replaced)) {
        joy_error_inside_element(error, "entities", count_through(document, previous), entity.id);
        return false;
    }
    joy_entity_write(joy_stage_writer(staging), NULL, &entity);
    JoySlot *slot = joy_document_reserve_slots(document, 1)
                        ? joy_document_claim_slot(document, entity.id)
                        : NULL;
    return slot && joy_stage_link(staging, previous, slot) &&
           (!replaced || replaced == slot || joy_stage_removal(staging, replaced)) &&
           joy_stage_text(staging, slot, replaced ? replaced->next : previous->next);
}

JoyStatus joy_document_set(JoyDocument *document, const char *id, const JoyPathStep *path,
                           uint32_t path_count, const char *value, size_t size) {
    JoyError *error = &document->error;
    JoySlot *slot = require_entity(document, "entityId", id);
    if (!slot || !check_depth(path_count > MAX_ENTITY_DEPTH, error)) {
        return error->status;
    }
    if (!value && path_count == 0) {
        return joy_document_remove(document, id);
    }
    JoyStaging staging = {.document = document};
    JoyPathEdit edit = {path, path_count, .is_draft = document->takes_drafts};
    edit.value = value ? joy_json_read(&staging.pool, value, size, error) : NULL;
    cJSON *json = !value || edit.value ? joy_stage_read(&staging, slot) : NULL;
    bool edited = json && joy_edit_at_path(&staging.pool, json, &edit, error);
    // Unlinking takes the overrides along. Giving them to an unlinked entity stays a fault.
    if (edited && !value) {
        joy_drop_unlinked_overrides(json);
    }
    return joy_stage_finish(&staging, edited && stage_entity(&staging, json, slot->previous, slot));
}

JoyStatus joy_document_add(JoyDocument *document, const char *entity, size_t size,
                           const char *before_id) {
    JoySlot *next = require_successor(document, before_id);
    if (!next) {
        return document->error.status;
    }
    JoyStaging staging = {.document = document};
    const cJSON *json = joy_json_read(&staging.pool, entity, size, &document->error);
    return joy_stage_finish(&staging, json && stage_entity(&staging, json, next->previous, NULL));
}

JoyStatus joy_document_remove(JoyDocument *document, const char *id) {
    JoySlot *slot = joy_document_find(document, id);
    JoyStaging staging = {.document = document};
    return joy_stage_finish(&staging,
                            !slot || (joy_stage_link(&staging, slot->previous, slot->next) &&
                                      joy_stage_removal(&staging, slot)));
}

static bool is_taken(const JoyDocument *document, char *id, size_t stem, uint32_t number) {
    snprintf(id + stem, SUFFIX_BYTES, "-%u", number);
    return joy_document_find(document, id) != NULL;
}

// "crate" and "crate-2" both give "crate-N". Doubling and then halving finds the end of a run of
// copies without trying each. NULL if memory ran out.
static char *make_free_id(JoyStaging *staging, const char *original) {
    const char *dash = strrchr(original, '-');
    bool is_numbered = dash && dash[1] && strspn(dash + 1, "0123456789") == strlen(dash + 1);
    size_t stem = is_numbered ? (size_t)(dash - original) : strlen(original);
    char *id = pool_take(&staging->pool, stem + SUFFIX_BYTES);
    if (!id) {
        return NULL;
    }
    memcpy(id, original, stem);
    id[stem] = '\0';
    uint32_t taken = 1;
    uint32_t vacant = 2;
    while (vacant <= staging->document->entity_count &&
           is_taken(staging->document, id, stem, vacant)) {
        taken = vacant;
        vacant *= 2;
    }
    while (is_taken(staging->document, id, stem, vacant)) {
        taken = vacant++;
    }
    while (vacant - taken > 1) {
        uint32_t middle = (taken + vacant) / 2;
        *(is_taken(staging->document, id, stem, middle) ? &taken : &vacant) = middle;
    }
    is_taken(staging->document, id, stem, vacant);
    return id;
}

JoyStatus joy_document_duplicate(JoyDocument *document, const char *id, const char *new_id) {
    JoySlot *slot = require_entity(document, "entityId", id);
    if (!slot || (new_id && !joy_check_entity_id(&document->error, "newId", new_id))) {
        return document->error.status;
    }
    JoyStaging staging = {.document = document};
    char *copy_id = new_id ? joy_pool_copy(&staging.pool, new_id, strlen(new_id))
                           : make_free_id(&staging, slot->id);
    cJSON *json = copy_id ? joy_stage_read(&staging, slot) : NULL;
    if (json) {
        json_member(json, "id")->valuestring = copy_id;
    } else {
        joy_fail_out_of_memory(&document->error);
    }
    return joy_stage_finish(&staging, json && stage_entity(&staging, json, slot, NULL));
}

JoyStatus joy_document_reorder(JoyDocument *document, const char *id, const char *before_id) {
    JoySlot *slot = require_entity(document, "entityId", id);
    JoySlot *next = slot ? require_successor(document, before_id) : NULL;
    if (!next) {
        return document->error.status;
    }
    if (next == slot || next == slot->next) {
        return JOY_OK;
    }
    JoyStaging staging = {.document = document};
    return joy_stage_finish(&staging, joy_stage_link(&staging, slot->previous, slot->next) &&
                                          joy_stage_link(&staging, next->previous, slot) &&
                                          joy_stage_link(&staging, slot, next));
}
