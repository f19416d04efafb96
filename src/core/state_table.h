// An owner's state, listed once. Hashing, checkpoints, saves and freeing all walk this table, so a
// feature gets them by listing its arrays. Records are plain: no pointers and no padding.
#ifndef JOY_CORE_STATE_TABLE_H
#define JOY_CORE_STATE_TABLE_H

#include "core/asset_registry.h"
#include "core/layout.h"
#include "core/paged_array.h"
#include "joysim/checkpoint.h"

typedef enum JoyStateKind {
    KIND_STATE,        // decides the future: hashed, in checkpoints and in saves
    KIND_PRESENTATION, // in checkpoints and saves
    KIND_COPIED,       // derived; in checkpoints, and rebuilt after a load
    KIND_REBUILT, // derived or scratch; the owner keeps it in step, and the table only frees it
} JoyStateKind;

typedef enum JoyStorage { STORAGE_RECORD, STORAGE_ARRAY, STORAGE_PAGED } JoyStorage;

typedef struct JoyStateEntry {
    JoyStateKind kind;
    JoyStorage storage;
    uint32_t offset; // in the owner
    uint32_t record_size;
    char tag[5]; // names its section of a save
    // The fields that a save keeps for every later version; the owner recomputes the rest. Without
    // a layout it is a cache: saved whole, and dropped under another simulation version.
    const JoyLayout *layout;
    JoyRecordHook *leave, *enter; // for paged storage; either may be NULL
} JoyStateEntry;

// See core/attachment.h.
typedef struct JoyAttachment JoyAttachment;
typedef struct JoyAttachmentKind JoyAttachmentKind;
typedef JOY_ARRAY(JoyAttachment *) JoyAttachments;

typedef struct JoyStateTable {
    const JoyStateEntry *entries;
    uint32_t entry_count;
    // For an owner with assets: where its registry is, and how to read one. The `leave` and `enter`
    // hooks of the records that name assets keep the registry's counts.
    uint32_t assets_offset;
    JoyAssetReader *read_asset;
    // For an owner that points to another: that one's table, and where the pointer is. A checkpoint
    // then holds one of the inner owner too. Every other call leaves the inner owner alone.
    const struct JoyStateTable *inner_table;
    uint32_t inner_offset;
    // For an owner that takes attachments: their kinds, ending in NULL, and where its list is.
    const JoyAttachmentKind *const *attachment_kinds;
    uint32_t attachments_offset;
} JoyStateTable;

#define STATE_RECORD(Owner, member)                                                                \
    .storage = STORAGE_RECORD, .offset = offsetof(Owner, member),                                  \
    .record_size = sizeof(((Owner *)0)->member)
#define STATE_ARRAY(Owner, member)                                                                 \
    .storage = STORAGE_ARRAY, .offset = offsetof(Owner, member),                                   \
    .record_size = sizeof(*((Owner *)0)->member.items)
#define STATE_PAGED(Owner, member)                                                                 \
    .storage = STORAGE_PAGED, .offset = offsetof(Owner, member),                                   \
    .record_size = sizeof(*((Owner *)0)->member.items)

// One entry's records, live or in a checkpoint.
typedef struct JoyRecords {
    uint8_t *flat;                // NULL if they are in frozen pages
    const JoyFrozenArray *frozen; // NULL if they are flat
    uint32_t count;
} JoyRecords;

static inline void *state_member(void *owner, const JoyStateEntry *entry) {
    return (uint8_t *)owner + entry->offset;
}

// NULL if the owner has no registry.
static inline JoyAssets *state_assets(const JoyStateTable *table, void *owner) {
    return table->read_asset ? (JoyAssets *)((uint8_t *)owner + table->assets_offset) : NULL;
}

// NULL if the owner takes no attachments.
static inline JoyAttachments *state_attachments(const JoyStateTable *table, void *owner) {
    return table->attachment_kinds
               ? (JoyAttachments *)((uint8_t *)owner + table->attachments_offset)
               : NULL;
}

typedef struct JoyAttachedState {
    JoyAttachment *attachment;
    const JoyCheckpoint *at;
} JoyAttachedState;

// One attachment of a checkpoint or, if `at` is NULL, of a live list. False past the last.
bool joy_attached_state(const JoyAttachments *live, const JoyCheckpoint *at, uint32_t index,
                        JoyAttachedState *attached);

// `at` is NULL for the live state, here and below.
JoyRecords joy_state_records(const JoyStateTable *table, uint32_t entry, void *owner,
                             const JoyCheckpoint *at);

// Sets `set` to the assets in use, or to NULL if there are none. False if memory ran out.
bool joy_state_asset_set(const JoyStateTable *table, void *owner, const JoyCheckpoint *at,
                         JoyAssetSet **set);

uint64_t joy_state_hash(const JoyStateTable *table, void *owner, const JoyCheckpoint *at);

// `identity` marks the checkpoint as this owner's.
JoyStatus joy_state_checkpoint(const JoyStateTable *table, void *owner, uint32_t identity,
                               JoyCheckpoint **checkpoint, JoyError *error);

// The inner owner's part of a checkpoint; NULL gives NULL. An outer owner's identity is the
// complement of its inner one's, so that neither's checkpoint is taken for the other's.
const JoyCheckpoint *joy_inner_checkpoint(const JoyCheckpoint *checkpoint);

uint32_t joy_checkpoint_identity(const JoyCheckpoint *checkpoint);

// True, or sets the error: the checkpoint was taken from the owner with this identity.
bool joy_check_checkpoint(JoyError *error, const JoyCheckpoint *checkpoint, uint32_t identity);

// Needs no memory, because capacity never shrinks.
void joy_state_restore(const JoyStateTable *table, void *owner, const JoyCheckpoint *checkpoint);

void joy_state_free(const JoyStateTable *table, void *owner);

#endif
