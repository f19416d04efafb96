#include "core/state_table.h"

#include <assert.h>
#include <string.h>

#include "core/hash.h"

typedef struct Copy {
    uint8_t *flat; // in the checkpoint's block
    uint32_t count;
    JoyFrozenArray frozen;
} Copy;

struct JoyCheckpoint {
    const JoyStateTable *table;
    uint32_t identity;
    size_t byte_length;
    JoyAssetSet *assets;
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
    return hash;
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
    return ARRAY_RESERVE(checkpoint->block, room);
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
            next += copy_room(live.count, entry);
        }
    }
}

JoyStatus joy_state_checkpoint(const JoyStateTable *table, void *owner, uint32_t identity,
                               JoyCheckpoint **checkpoint, JoyError *error) {
    JoyCheckpoint *target = *checkpoint;
    if (target && target->table != table) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "reuse", "holds another kind of state");
    }
    if (!target) {
        target = joy_allocate_zeroed(1, sizeof *target + table->entry_count * sizeof(Copy));
        if (!target) {
            return joy_fail_out_of_memory(error);
        }
        target->table = table;
    }
    JoyAssetSet *assets;
    if (!joy_state_asset_set(table, owner, NULL, &assets) || !reserve_checkpoint(target, owner)) {
        joy_checkpoint_destroy(*checkpoint ? NULL : target);
        return joy_fail_out_of_memory(error);
    }
    fill_checkpoint(target, owner);
    joy_hold_asset_set(&target->assets, assets);
    target->identity = identity;
    *checkpoint = target;
    return JOY_OK;
}

bool joy_check_checkpoint(JoyError *error, const JoyCheckpoint *checkpoint, uint32_t identity) {
    if (!checkpoint || checkpoint->identity != identity) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "checkpoint",
                 "was not taken from this world; use a save to move state between worlds");
        return false;
    }
    return true;
}

void joy_state_restore(const JoyStateTable *table, void *owner, const JoyCheckpoint *checkpoint) {
    JoyAssets *assets = state_assets(table, owner);
    if (assets) {
        joy_hold_asset_set(&assets->incoming, checkpoint->assets);
    }
    for (uint32_t i = 0; i < table->entry_count; i++) {
        const JoyStateEntry *entry = &table->entries[i];
        if (entry->storage == STORAGE_PAGED) {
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
}

void joy_state_free(const JoyStateTable *table, void *owner) {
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
        joy_free(checkpoint->block.items);
        joy_free(checkpoint);
    }
}
