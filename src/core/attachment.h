// An attachment makes one owner, its subject, part of another, its host. It has state of its own,
// and the host's hash, checkpoints and saves take in both. Each kind's struct begins with a
// JoyAttachment.
#ifndef JOY_CORE_ATTACHMENT_H
#define JOY_CORE_ATTACHMENT_H

#include "core/stateful.h"

struct JoyAttachmentKind {
    JoyStateTable table; // see ATTACHMENT_TABLE; it frees every array
    JoyArchiveKind archive;
    uint32_t size; // of the whole attachment
    const JoyStatefulKind *subject;
    const void *calls; // what the subject's mutators hand over to; its module declares the type
    // Told after a restore, its subject's included. It cannot fail. May be NULL.
    void (*restored)(JoyAttachment *attachment);
};

struct JoyAttachment {
    const JoyAttachmentKind *kind;
    uint32_t references; // from the host's list and from checkpoints
    JoyStateful *subject;
    void *host; // NULL unless it is in a host's list
    // What the subject goes back to if the host is rewound to before the attachment.
    JoyCheckpoint *subject_before;
};

#define ATTACHMENT_TABLE(entries, subject_kind)                                                    \
    {                                                                                              \
        entries, sizeof(entries) / sizeof *(entries),                                              \
            .inner_table = &(subject_kind).table, .inner_offset = offsetof(JoyAttachment, subject) \
    }

// A zeroed attachment with one reference, which holds one of the subject. NULL if memory ran out.
void *joy_attachment_allocate(const JoyAttachmentKind *kind, JoyStateful *subject);

// NULL is allowed.
void joy_attachment_release(JoyAttachment *attachment);

// Makes room for one more. False if memory ran out.
bool joy_reserve_attachment(JoyAttachments *list);

// Puts an attachment at the end of a list, in room that is reserved, and takes one out.
void joy_list_attachment(JoyAttachments *list, JoyAttachment *attachment, void *host);
void joy_unlist_attachment(JoyAttachments *list, uint32_t index);

// Empties the list. Those that `kept` lacks take their subjects back to before they were attached;
// with no checkpoint, all subjects stay as they are.
void joy_unlist_attachments(JoyAttachments *list, const JoyCheckpoint *kept);

// Folds its state and its subject's into a hash, live or at a checkpoint of the attachment.
uint64_t joy_attachment_hash(uint64_t hash, JoyAttachment *attachment, const JoyCheckpoint *at);

// Appends its state and its subject's, live or at a checkpoint of the attachment.
void joy_write_attachment(JoyAttachment *attachment, const JoyCheckpoint *at, JoyBuffer *buffer);

// Reads those bytes as one of `kinds`, a list that ends in NULL. The subject has been checked; the
// attachment's own records have not. NULL after a failure.
JoyAttachment *joy_read_attachment(const JoyAttachmentKind *const *kinds, const uint8_t *data,
                                   size_t size, JoyError *error);

#endif
