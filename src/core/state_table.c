#include "core/state_table.h"

#include <assert.h>
#include <string.h>

#include "core/attachment.h"
#include "core/hash.h"

typedef struct Copy {
    uint8_t *flat; // in the checkpoint's block
    uint32_t count;
    JoyFrozenArray frozen;
} Copy;

typedef struct Held {
    JoyAttachment *attachment;
    JoyCheckpoint *state;
    JoyCheckpoint *spare; // made ready for an attachment of another kind than `state` holds
} Held;

struct JoyCheckpoint {
    const JoyStateTable *table;
    uint32_t identity;
    size_t byte_length;
    JoyAssetSet *assets;
    JoyCheckpoint *inner;
    JOY_ARRAY(Held) held; // those past `held_count` have no attachment, and keep their memory
    uint32_t held_count;
    JOY_ARRAY(uint8_t) block;
    Copy copies[]; // one for each entry
};

static bool is_flat_copy(const JoyStateEntry *entry) {
    return entry->kind != KIND_REBUILT && entry->storage != STORAGE_PAGED;
}

// Each copy starts on a cache line of the block, which makes copying quicker.
static uint64_t copy_room(uint32_t count, const JoyStateEntry *entry) {
    return ((uint64_t)count * entry->record_size + 63U) & ~(uint64_t)63U;
}

static void copy_records(void *to, const void *from, uint32_t count, const JoyStateEntry *entry) {
    if (count > 0) {
        memcpy(to, from, (size_t)count * entry->record_size);
    }
}

JoyRecords joy_state_records(const JoyStateTable *table, uint32_t entry, void *owner,
                             const JoyCheckpoint *at) {
    const JoyStateEntry *listed = &table->entries[entry];
    if (at) {
        const Copy *copy = &at->copies[entry];
        return listed->storage == STORAGE_PAGED
                   ? (JoyRecords){.frozen = &copy->frozen, .count = copy->frozen.record_count}
                   : (JoyRecords){.flat = copy->flat, .count = copy->count};
    }
    if (listed->storage == STORAGE_RECORD) {
        return (JoyRecords){.flat = state_member(owner, listed), .count = 1};
    }
    const JoyArray *array = state_member(owner, listed);
    return (JoyRecords){.flat = array->items, .count = array->count};
}

bool joy_state_asset_set(const JoyStateTable *table, void *owner, const JoyCheckpoint *at,
                         JoyAssetSet **set) {
    JoyAssets *assets = state_assets(table, owner);
    if (at || !assets) {
        *set = at ? at->assets : NULL;
        return true;
    }
    bool is_frozen = joy_freeze_assets(assets);
    *set = assets->frozen;
    return is_frozen;
}

bool joy_attached_state(const JoyAttachments *live, const JoyCheckpoint *at, uint32_t index,
                        JoyAttachedState *attached) {
    if (at && index < at->held_count) {
        const Held *held = &at->held.items[index];
        *attached = (JoyAttachedState){held->attachment, held->state};
        return true;
    }
    if (!at && live && index < live->count) {
        *attached = (JoyAttachedState){live->items[index], NULL};
        return true;
    }
    return false;
}

uint64_t joy_attachment_hash(uint64_t hash, JoyAttachment *attachment, const JoyCheckpoint *at) {
    const JoyStateTable *table = &attachment->kind->table;
    hash = hash_combine(hash, joy_state_hash(table, attachment, at));
    return hash_combine(
        hash, joy_state_hash(table->inner_table, attachment->subject, joy_inner_checkpoint(at)));
}

static uint64_t add_attachments(uint64_t hash, const JoyAttachments *live,
                                const JoyCheckpoint *at) {
    JoyAttachedState attached;
    for (uint32_t i = 0; joy_attached_state(live, at, i, &attached); i++) {
        hash = joy_attachment_hash(hash, attached.attachment, attached.at);
    }
    return hash;
}

uint64_t joy_state_hash(const JoyStateTable *table, void *owner, const JoyCheckpoint *at) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < table->entry_count; i++) {
        const JoyStateEntry *entry = &table->entries[i];
        if (entry->kind != KIND_STATE) {
            continue;
        }
        JoyRecords records = joy_state_records(table, i, owner, at);
        // An empty array adds nothing, so a new feature leaves the hashes of other worlds alone.
        if (records.count == 0) {
            continue;
        }
        uint64_t part;
        if (entry->storage != STORAGE_PAGED) {
            part = joy_hash_bytes(records.flat, (size_t)records.count * entry->record_size);
        } else if (records.frozen) {
            part = joy_frozen_hash(records.frozen);
        } else {
            part = joy_paged_hash(state_member(owner, entry), entry->record_size);
        }
        uint32_t tag;
        memcpy(&tag, entry->tag, sizeof tag);
        hash = hash_combine(hash_combine(hash, tag), part);
    }
    return add_attachments(hash, state_attachments(table, owner), at);
}

// The block has room for every array's capacity, so it grows only after the owner has.
static bool reserve_checkpoint(JoyCheckpoint *checkpoint, void *owner) {
    uint64_t room = 0;
    for (uint32_t i = 0; i < checkpoint->table->entry_count; i++) {
        const JoyStateEntry *entry = &checkpoint->table->entries[i];
        void *member = state_member(owner, entry);
        if (is_flat_copy(entry)) {
            const JoyArray *array = member;
            room += copy_room(entry->storage == STORAGE_ARRAY ? array->capacity : 1, entry);
        } else if (entry->storage == STORAGE_PAGED &&
                   !joy_paged_prepare_freeze(member, &checkpoint->copies[i].frozen,
                                             entry->record_size)) {
            return false;
        }
    }
    bool has_room = ARRAY_RESERVE(checkpoint->block, room);
    // The block may have moved, and its copies must hold if an outer checkpoint now fails.
    uint8_t *next = checkpoint->block.items;
    for (uint32_t i = 0; next && i < checkpoint->table->entry_count; i++) {
        checkpoint->copies[i].flat = next;
        next += copy_room(checkpoint->copies[i].count, &checkpoint->table->entries[i]);
    }
    return has_room;
}

static void fill_checkpoint(JoyCheckpoint *checkpoint, void *owner) {
    uint8_t *next = checkpoint->block.items;
    checkpoint->byte_length = 0;
    for (uint32_t i = 0; i < checkpoint->table->entry_count; i++) {
        const JoyStateEntry *entry = &checkpoint->table->entries[i];
        if (entry->kind == KIND_REBUILT) {
            continue;
        }
        Copy *copy = &checkpoint->copies[i];
        JoyRecords live = joy_state_records(checkpoint->table, i, owner, NULL);
        checkpoint->byte_length += (size_t)live.count * entry->record_size;
        if (entry->storage == STORAGE_PAGED) {
            joy_paged_freeze(state_member(owner, entry), &copy->frozen, entry->record_size);
        } else {
            *copy = (Copy){.flat = next, .count = live.count};
            copy_records(next, live.flat, live.count, entry);
            next = live.count > 0 ? next + copy_room(live.count, entry) : next;
        }
    }
}

static void *inner_owner(const JoyStateTable *table, void *owner) {
    return *(void **)((uint8_t *)owner + table->inner_offset);
}

static bool prepare_checkpoint(const JoyStateTable *table, void *owner, JoyCheckpoint **checkpoint);
static void take_checkpoint(JoyCheckpoint *checkpoint, void *owner, uint32_t identity);

static bool fits(const JoyCheckpoint *state, const JoyAttachment *attachment) {
    return state && state->table == &attachment->kind->table;
}

static bool prepare_held(JoyCheckpoint *checkpoint, const JoyAttachments *list) {
    if (!ARRAY_RESERVE(checkpoint->held, list->count)) {
        return false;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        if (i == checkpoint->held.count) {
            ARRAY_PUSH(checkpoint->held) = (Held){0};
        }
        Held *held = &checkpoint->held.items[i];
        JoyAttachment *attachment = list->items[i];
        JoyCheckpoint **target = fits(held->state, attachment) ? &held->state : &held->spare;
        if (!fits(*target, attachment)) {
            joy_checkpoint_destroy(*target);
            *target = NULL;
        }
        if (!prepare_checkpoint(&attachment->kind->table, attachment, target)) {
            return false;
        }
    }
    return true;
}

static void take_held(JoyCheckpoint *checkpoint, const JoyAttachments *list) {
    for (uint32_t i = 0; i < checkpoint->held.count; i++) {
        Held *held = &checkpoint->held.items[i];
        joy_attachment_release(held->attachment);
        held->attachment = i < list->count ? list->items[i] : NULL;
        if (!held->attachment) {
            continue;
        }
        held->attachment->references++;
        if (!fits(held->state, held->attachment)) {
            joy_checkpoint_destroy(held->state);
            *held = (Held){held->attachment, held->spare};
        }
        take_checkpoint(held->state, held->attachment, 0);
        checkpoint->byte_length += held->state->byte_length;
    }
    checkpoint->held_count = list->count;
}

// All that can fail. What a checkpoint holds stays as it was.
static bool prepare_checkpoint(const JoyStateTable *table, void *owner,
                               JoyCheckpoint **checkpoint) {
    if (!*checkpoint) {
        *checkpoint =
            joy_allocate_zeroed(1, sizeof **checkpoint + table->entry_count * sizeof(Copy));
        if (!*checkpoint) {
            return false;
        }
        (*checkpoint)->table = table;
    }
    JoyAssetSet *assets;
    return joy_state_asset_set(table, owner, NULL, &assets) &&
           (!table->inner_table || prepare_checkpoint(table->inner_table, inner_owner(table, owner),
                                                      &(*checkpoint)->inner)) &&
           (!table->attachment_kinds ||
            prepare_held(*checkpoint, state_attachments(table, owner))) &&
           reserve_checkpoint(*checkpoint, owner);
}

static void take_checkpoint(JoyCheckpoint *checkpoint, void *owner, uint32_t identity) {
    const JoyAssets *assets = state_assets(checkpoint->table, owner);
    fill_checkpoint(checkpoint, owner);
    joy_hold_asset_set(&checkpoint->assets, assets ? assets->frozen : NULL);
    checkpoint->identity = identity;
    if (checkpoint->inner) {
        take_checkpoint(checkpoint->inner, inner_owner(checkpoint->table, owner), ~identity);
        checkpoint->byte_length += checkpoint->inner->byte_length;
    }
    if (checkpoint->table->attachment_kinds) {
        take_held(checkpoint, state_attachments(checkpoint->table, owner));
    }
}

JoyStatus joy_state_checkpoint(const JoyStateTable *table, void *owner, uint32_t identity,
                               JoyCheckpoint **checkpoint, JoyError *error) {
    JoyCheckpoint *target = *checkpoint;
    if (target && target->table != table) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "reuse", "holds another kind of state");
    }
    if (!prepare_checkpoint(table, owner, &target)) {
        joy_checkpoint_destroy(*checkpoint ? NULL : target);
        return joy_fail_out_of_memory(error);
    }
    take_checkpoint(target, owner, identity);
    *checkpoint = target;
    return JOY_OK;
}

const JoyCheckpoint *joy_inner_checkpoint(const JoyCheckpoint *checkpoint) {
    return checkpoint ? checkpoint->inner : NULL;
}

uint32_t joy_checkpoint_identity(const JoyCheckpoint *checkpoint) { return checkpoint->identity; }

bool joy_check_checkpoint(JoyError *error, const JoyCheckpoint *checkpoint, uint32_t identity) {
    if (!checkpoint || checkpoint->identity != identity) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "checkpoint",
                 "was not taken from this world; use a save to move state between worlds");
        return false;
    }
    return true;
}

static void restore_attachments(JoyAttachments *list, void *host, const JoyCheckpoint *checkpoint) {
    joy_unlist_attachments(list, checkpoint);
    for (uint32_t i = 0; i < checkpoint->held_count; i++) {
        const Held *held = &checkpoint->held.items[i];
        JoyAttachment *attachment = held->attachment;
        joy_list_attachment(list, attachment, host);
        joy_stateful_rewind(attachment->subject, held->state->inner);
        joy_state_restore(&attachment->kind->table, attachment, held->state);
        if (attachment->kind->restored) {
            attachment->kind->restored(attachment);
        }
    }
}

void joy_state_restore(const JoyStateTable *table, void *owner, const JoyCheckpoint *checkpoint) {
    JoyAssets *assets = state_assets(table, owner);
    if (assets) {
        joy_hold_asset_set(&assets->incoming, checkpoint->assets);
    }
    for (uint32_t i = 0; i < table->entry_count; i++) {
        const JoyStateEntry *entry = &table->entries[i];
        if (entry->storage == STORAGE_PAGED && entry->leave) {
            joy_paged_announce_thaw(state_member(owner, entry), &checkpoint->copies[i].frozen,
                                    entry->record_size, entry->leave, owner);
        }
    }
    for (uint32_t i = 0; i < table->entry_count; i++) {
        const JoyStateEntry *entry = &table->entries[i];
        const Copy *copy = &checkpoint->copies[i];
        void *member = state_member(owner, entry);
        if (entry->storage == STORAGE_PAGED) {
            joy_paged_thaw(member, &copy->frozen, entry->record_size, entry->enter, owner);
        } else if (is_flat_copy(entry)) {
            if (entry->storage == STORAGE_ARRAY) {
                JoyArray *array = member;
                assert(copy->count <= array->capacity);
                array->count = copy->count;
                member = array->items;
            }
            copy_records(member, copy->flat, copy->count, entry);
        }
    }
    if (assets) {
        joy_settle_assets(assets);
    }
    if (table->attachment_kinds) {
        restore_attachments(state_attachments(table, owner), owner, checkpoint);
    }
}

void joy_state_free(const JoyStateTable *table, void *owner) {
    if (table->attachment_kinds) {
        joy_unlist_attachments(state_attachments(table, owner), NULL);
        joy_free(state_attachments(table, owner)->items);
    }
    if (state_assets(table, owner)) {
        joy_free_assets(state_assets(table, owner));
    }
    for (uint32_t i = 0; i < table->entry_count; i++) {
        const JoyStateEntry *entry = &table->entries[i];
        if (entry->storage == STORAGE_PAGED) {
            joy_paged_free(state_member(owner, entry));
        } else if (entry->storage == STORAGE_ARRAY) {
            joy_free(((JoyArray *)state_member(owner, entry))->items);
        }
    }
}

size_t joy_checkpoint_byte_length(const JoyCheckpoint *checkpoint) {
    return checkpoint->byte_length;
}

void joy_checkpoint_destroy(JoyCheckpoint *checkpoint) {
    if (checkpoint) {
        for (uint32_t i = 0; i < checkpoint->table->entry_count; i++) {
            joy_frozen_free(&checkpoint->copies[i].frozen);
        }
        joy_hold_asset_set(&checkpoint->assets, NULL);
        joy_checkpoint_destroy(checkpoint->inner);
        for (uint32_t i = 0; i < checkpoint->held.count; i++) {
            joy_checkpoint_destroy(checkpoint->held.items[i].state);
            joy_checkpoint_destroy(checkpoint->held.items[i].spare);
            joy_attachment_release(checkpoint->held.items[i].attachment);
        }
        joy_free(checkpoint->held.items);
        joy_free(checkpoint->block.items);
        joy_free(checkpoint);
    }
}
