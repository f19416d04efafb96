// What owners whose whole state is in their table have in common: references, hashes, checkpoints
// and saves. Such an owner begins with a JoyStateful.
#ifndef JOY_CORE_STATEFUL_H
#define JOY_CORE_STATEFUL_H

#include "core/archive.h"
#include "core/state_table.h"

typedef struct JoyStateful JoyStateful;

typedef struct JoyStatefulKind {
    JoyStateTable table;
    JoyArchiveKind archive;
    const char *noun; // for messages
    uint32_t size;    // of the whole owner
    // Checks everything that joy_state_load has put into a zeroed owner, settles its assets and
    // derives the rest.
    JoyStatus (*finish_load)(JoyStateful *owner, JoyError *error);
    // Told after each restore, its own or its world's. It cannot fail. May be NULL.
    void (*restored)(JoyStateful *owner);
    // Frees what the table does not list, even of an owner that is half made. May be NULL.
    void (*free_rest)(JoyStateful *owner);
} JoyStatefulKind;

struct JoyStateful {
    const JoyStatefulKind *kind;
    uint32_t references;
    uint32_t identity;
    JoyAttachment *attachment; // NULL unless it is part of a world
    JoyError error;
};

// A zeroed owner with one reference, or NULL if memory ran out.
void *joy_stateful_allocate(const JoyStatefulKind *kind);

// The last release frees the owner. NULL is allowed.
void joy_stateful_retain(JoyStateful *owner);
void joy_stateful_release(JoyStateful *owner);

// `at` is NULL for the live state. A failure leaves its message in the owner.
JoyStatus joy_stateful_hash(JoyStateful *owner, const JoyCheckpoint *at, uint64_t *hash);
JoyStatus joy_stateful_checkpoint(JoyStateful *owner, JoyCheckpoint **checkpoint);
JoyStatus joy_stateful_save(JoyStateful *owner, const JoyCheckpoint *at, JoyBytes *saved);

// JOY_CONFLICT while the owner is attached: its world's bodies would no longer match it.
JoyStatus joy_stateful_restore(JoyStateful *owner, const JoyCheckpoint *checkpoint);

// Restores without any check.
void joy_stateful_rewind(JoyStateful *owner, const JoyCheckpoint *checkpoint);

// NULL after a failure.
void *joy_stateful_load(const JoyStatefulKind *kind, const uint8_t *saved, size_t size,
                        JoyError *error);

#endif
