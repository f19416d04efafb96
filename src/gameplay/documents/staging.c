#include "gameplay/documents/staging.h"

static bool stage(JoyStaging *staging, JoySlotChange change) {
    if (!ARRAY_RESERVE_EXTRA(staging->edit, 1)) {
        joy_free(change.text);
        joy_fail_out_of_memory(&staging->document->error);
        return false;
    }
    ARRAY_PUSH(staging->edit) = change;
    return true;
}

JoyJsonWriter *joy_stage_writer(JoyStaging *staging) {
    staging->writer = (JoyJsonWriter){.buffer = staging->writer.buffer, .one_line = true};
    staging->writer.buffer.bytes.count = 0;
    return &staging->writer;
}

bool joy_stage_matches(const JoyStaging *staging, const JoySlot *slot) {
    const JoyBuffer *written = &staging->writer.buffer;
    return slot->text && !written->failed && strlen(slot->text) == written->bytes.count &&
           memcmp(slot->text, written->bytes.items, written->bytes.count) == 0;
}

cJSON *joy_stage_read(JoyStaging *staging, const JoySlot *slot) {
    return joy_json_read(&staging->pool, slot->text, strlen(slot->text), &staging->document->error);
}

bool joy_stage_text(JoyStaging *staging, JoySlot *slot, JoySlot *next) {
    if (joy_stage_matches(staging, slot)) {
        return joy_stage_link(staging, slot, next);
    }
    const JoyBuffer *written = &staging->writer.buffer;
    size_t size = written->bytes.count;
    if (!joy_json_check_size(size, &staging->document->error)) {
        return false;
    }
    char *text = written->failed ? NULL : joy_allocate(size + 1);
    if (!text) {
        joy_fail_out_of_memory(&staging->document->error);
        return false;
    }
    memcpy(text, written->bytes.items, size);
    text[size] = '\0';
    return stage(staging, (JoySlotChange){slot, next, text, .changes_text = true});
}

bool joy_stage_link(JoyStaging *staging, JoySlot *slot, JoySlot *next) {
    return slot->next == next || stage(staging, (JoySlotChange){slot, next});
}

bool joy_stage_removal(JoyStaging *staging, JoySlot *slot) {
    return stage(staging, (JoySlotChange){slot, .changes_text = true});
}

JoyStatus joy_stage_finish(JoyStaging *staging, bool staged) {
    joy_pool_free(&staging->pool);
    joy_buffer_free(&staging->writer.buffer);
    return joy_document_apply(staging->document, &staging->edit, staged);
}

void joy_drop_unlinked_overrides(cJSON *entity) {
    cJSON *overrides = cJSON_IsObject(entity) ? json_member(entity, "overrides") : NULL;
    if (overrides && !json_member(entity, "template")) {
        cJSON_DetachItemViaPointer(entity, overrides);
    }
}
