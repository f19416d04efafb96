// Finds the edit that turns a document into a given level.
#include "gameplay/documents/draft.h"
#include "gameplay/documents/level.h"
#include "gameplay/documents/staging.h"

// An `entity` of NULL stands for the level without its entities.
static void write_part(JoyStaging *staging, const cJSON *json, const JoyEntityDefinition *entity) {
    JoyJsonWriter *writer = joy_stage_writer(staging);
    if (entity) {
        joy_entity_write(writer, NULL, entity);
    } else {
        joy_level_write_start(writer, json);
        joy_level_write_end(writer, json);
    }
}

// `source` is the slot that the part was drafted from.
static bool stage_part(JoyStaging *staging, const JoySlot *source, JoySlot *slot, JoySlot *next,
                       cJSON *json, const JoyEntityDefinition *entity) {
    write_part(staging, json, entity);
    if (staging->document->takes_drafts && source->text && !joy_stage_matches(staging, source)) {
        const cJSON *original = joy_stage_read(staging, source);
        if (!original || !joy_draft_restore(json, original)) {
            joy_fail_out_of_memory(&staging->document->error);
            return false;
        }
        write_part(staging, json, entity);
        joy_pool_free(&staging->pool);
    }
    return joy_stage_text(staging, slot, next);
}

static JoySlot *claim_slot_at(JoyDocument *document, const JoyLevel *level, uint32_t index) {
    return index < level->entities.count
               ? joy_document_claim_slot(document, level->entities.items[index].id)
               : document->head;
}

// Marks each slot of the old level that the new one keeps. A new id that stands where one has gone
// is taken for that entity, renamed.
static bool stage_entities(JoyStaging *staging, JoyLevel *level) {
    JoyDocument *document = staging->document;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        JoySlot *kept = joy_document_find(document, level->entities.items[i].id);
        if (kept) {
            kept->marked = true;
        }
    }
    JoySlot *slot = claim_slot_at(document, level, 0);
    if (!slot || !stage_part(staging, document->head, document->head, slot, level->root, NULL)) {
        return false;
    }
    cJSON *json = json_member(level->root, "entities")->child;
    const JoySlot *expected = document->head->next;
    for (uint32_t i = 0; json; i++, json = json->next) {
        JoySlot *next = claim_slot_at(document, level, i + 1);
        bool is_renamed = !slot->text && expected != document->head && !expected->marked;
        const JoySlot *source = is_renamed ? expected : slot;
        if (!next || !stage_part(staging, source, slot, next, json, &level->entities.items[i])) {
            return false;
        }
        expected = source->text ? source->next : expected;
        slot = next;
    }
    return true;
}

static bool stage_level(JoyStaging *staging, JoyLevel *level) {
    JoyDocument *document = staging->document;
    uint32_t new_count = 0;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        new_count += !joy_document_find(document, level->entities.items[i].id);
    }
    bool staged = joy_document_reserve_slots(document, new_count) && stage_entities(staging, level);
    for (JoySlot *slot = document->head->next; slot != document->head; slot = slot->next) {
        staged = staged && (slot->marked || joy_stage_removal(staging, slot));
        slot->marked = false;
    }
    return staged;
}

JoyStatus joy_document_transact(JoyDocument *document, const char *level, size_t size) {
    JoyLevel *draft = joy_level_open(level, size, &document->error);
    // The level that a document starts from is no edit, and is read as strictly as a file.
    if (draft && document->head->text) {
        const cJSON *list = json_member(draft->root, "entities");
        for (cJSON *entity = list ? list->child : NULL; entity; entity = entity->next) {
            joy_drop_unlinked_overrides(entity);
        }
    }
    JoyStaging staging = {.document = document};
    bool staged = draft && joy_level_review(draft, &(JoyReview){.error = &document->error}) &&
                  stage_level(&staging, draft);
    joy_level_destroy(draft);
    return joy_stage_finish(&staging, staged);
}
