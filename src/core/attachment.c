#include "core/attachment.h"

#include <string.h>

#include "core/state_save.h"

void *joy_attachment_allocate(const JoyAttachmentKind *kind, JoyStateful *subject) {
    JoyAttachment *attachment = joy_allocate_zeroed(1, kind->size);
    if (attachment) {
        *attachment = (JoyAttachment){kind, 1, subject};
        subject->references++;
    }
    return attachment;
}

void joy_attachment_release(JoyAttachment *attachment) {
    if (attachment && --attachment->references == 0) {
        joy_state_free(&attachment->kind->table, attachment);
        joy_checkpoint_destroy(attachment->subject_before);
        joy_stateful_release(attachment->subject);
        joy_free(attachment);
    }
}

bool joy_reserve_attachment(JoyAttachments *list) {
    return array_reserve(&list->untyped, list->count + 1ULL, sizeof(JoyAttachment *));
}

void joy_list_attachment(JoyAttachments *list, JoyAttachment *attachment, void *host) {
    ARRAY_PUSH(*list) = attachment;
    attachment->references++;
    attachment->host = host;
    attachment->subject->attachment = attachment;
}

static void let_go(JoyAttachment *attachment) {
    attachment->host = NULL;
    attachment->subject->attachment = NULL;
    joy_attachment_release(attachment);
}

void joy_unlist_attachment(JoyAttachments *list, uint32_t index) {
    let_go(list->items[index]);
    list->count--;
    memmove(list->items + index, list->items + index + 1,
            (list->count - index) * sizeof(JoyAttachment *));
}

void joy_unlist_attachments(JoyAttachments *list, const JoyCheckpoint *kept) {
    JoyAttachedState attached;
    for (uint32_t i = 0; kept && joy_attached_state(NULL, kept, i, &attached); i++) {
        attached.attachment->host = NULL;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        JoyAttachment *attachment = list->items[i];
        if (kept && attachment->host && attachment->subject_before) {
            joy_stateful_rewind(attachment->subject, attachment->subject_before);
        }
        let_go(attachment);
    }
    list->count = 0;
}

static void write_part(const JoyStateTable *table, void *owner, const JoyCheckpoint *at,
                       const JoyArchiveKind *kind, JoyBuffer *buffer) {
    JoyBytes saved = {0};
    JoyError error;
    buffer->failed |= joy_state_save(table, owner, at, kind, &saved, &error) != JOY_OK;
    uint32_t start = joy_section_begin(buffer, kind->tag);
    joy_buffer_append(buffer, saved.data, saved.size);
    joy_section_end(buffer, start);
    joy_bytes_free(&saved);
}

void joy_write_attachment(JoyAttachment *attachment, const JoyCheckpoint *at, JoyBuffer *buffer) {
    const JoyAttachmentKind *kind = attachment->kind;
    write_part(&kind->table, attachment, at, &kind->archive, buffer);
    write_part(&kind->subject->table, attachment->subject, joy_inner_checkpoint(at),
               &kind->subject->archive, buffer);
}

JoyAttachment *joy_read_attachment(const JoyAttachmentKind *const *kinds, const uint8_t *data,
                                   size_t size, JoyError *error) {
    JoyArchive parts = {.next = data, .end = data + size};
    JoySection own;
    JoySection held;
    bool has_parts = joy_archive_next(&parts, &own) && joy_archive_next(&parts, &held) &&
                     parts.next == parts.end;
    while (has_parts && *kinds && !joy_section_is(&own, (*kinds)->archive.tag)) {
        kinds++;
    }
    const JoyAttachmentKind *kind = has_parts ? *kinds : NULL;
    if (!kind || !joy_section_is(&held, kind->subject->archive.tag)) {
        joy_fail_damaged(error, "an attachment is of no known kind");
        return NULL;
    }
    JoyStateful *subject = joy_stateful_load(kind->subject, held.data, held.size, error);
    if (!subject) {
        return NULL;
    }
    JoyAttachment *attachment = joy_attachment_allocate(kind, subject);
    joy_stateful_release(subject);
    bool has_caches;
    if (!attachment) {
        joy_fail_out_of_memory(error);
    } else if (joy_state_load(&kind->table, attachment, own.data, own.size, &kind->archive,
                              &has_caches, error) != JOY_OK) {
        joy_attachment_release(attachment);
        return NULL;
    }
    return attachment;
}
