#include "gameplay/entities/capture.h"

#include <string.h>

#include "core/hash.h"
#include "gameplay/entities/parts.h"
#include "gameplay/entities/store.h"
#include "gameplay/entities/systems.h"

void joy_hook_write(const JoyHookCall *call, const void *data, size_t size) {
    if (call->world->access == ACCESS_SAVING) {
        joy_buffer_append(&call->world->text, data, size);
    }
}

static JoyStatus write_parts(JoyEntityWorld *world, Part *parts) {
    JoyBuffer *extras = &world->text;
    for (Part *part = parts; part; part = part->next) {
        joy_put_number(extras, (part->is_behaviour ? PART_IS_BEHAVIOUR : 0U) |
                                   (part->instance.save ? PART_HAS_STATE : 0U));
        joy_put_piece(extras, part->text, part->text_size);
        uint32_t start = joy_begin_piece(extras);
        if (joy_run_hook(world, part, &part->instance.save, NULL) != JOY_OK) {
            return world->error.status;
        }
        joy_end_piece(extras, start);
    }
    return JOY_OK;
}

// Extras that come out as they were stay shared with the checkpoints.
static JoyStatus capture_extras(JoyEntityWorld *world, uint32_t slot) {
    const Resident *resident = resident_at(world, slot);
    Blob *old = world->holdings.items[slot].extras;
    Blob *fresh = NULL;
    if (resident->parts || resident->intent.bytes.count > 0) {
        JoyBuffer *extras = emptied(&world->text);
        joy_put_piece(extras, resident->intent.bytes.items, resident->intent.bytes.count);
        if (write_parts(world, resident->parts) != JOY_OK) {
            return world->error.status;
        }
        uint32_t size = extras->bytes.count;
        for (const Part *part = resident->parts; part; part = part->next) {
            joy_put_number(extras, part->serial);
        }
        if (old && !extras->failed && old->size == size && old->full_size == extras->bytes.count &&
            memcmp(old->bytes, extras->bytes.items, old->full_size) == 0) {
            return JOY_OK;
        }
        fresh = joy_make_blob(extras, size);
        if (!fresh) {
            return joy_fail_out_of_memory(&world->error);
        }
    }
    if (fresh != old) {
        joy_edit_holding(world, slot)->extras = fresh;
        joy_release_blob(old);
    }
    return JOY_OK;
}

// The world's hash is a sum, so that one entity can change alone. Each names the one before it, so
// that their order counts too.
static void capture_hash(JoyEntityWorld *world, uint32_t slot) {
    const EntityRecord *record = record_at(world, slot);
    const Holding *holding = &world->holdings.items[slot];
    uint64_t hash = joy_hash_bytes(record, offsetof(EntityRecord, phase));
    hash = hash_combine(hash, holding->description->asset.content_hash);
    hash = hash_combine(hash, holding->extras ? holding->extras->asset.content_hash : 0);
    hash = hash_combine(
        hash, record->previous == NO_INDEX ? 0 : joy_id_key(id_at(world, record->previous)));
    if (hash != record->hash) {
        world->ledger.hash_sum += hash - record->hash;
        joy_edit_record(world, slot)->hash = hash;
    }
}

static bool is_listed(const JoyEntityWorld *world, uint32_t slot) {
    return slot < world->records.count && record_at(world, slot)->phase == PHASE_LISTED;
}

static JoyStatus capture(JoyEntityWorld *world) {
    joy_forget_departed(world);
    const Roster *roster = joy_tidy_roster(world, DUTY_STATE);
    for (uint32_t i = 0; i < roster->entries.count; i++) {
        joy_mark(world, roster->entries.items[i].slot, MARK_CHANGED);
    }
    for (uint32_t i = 0; i < world->marked[MARK_CHANGED].count; i++) {
        uint32_t slot = world->marked[MARK_CHANGED].items[i];
        if (is_listed(world, slot)) {
            if (capture_extras(world, slot) != JOY_OK) {
                return world->error.status;
            }
            capture_hash(world, slot);
        }
    }
    joy_clear_marks(world, MARK_CHANGED);
    return joy_capture_systems(world);
}

JoyStatus joy_capture_entities(JoyEntityWorld *world) {
    joy_set_access(world, ACCESS_SAVING);
    JoyStatus status = capture(world);
    joy_set_access(world, ACCESS_OPEN);
    return status;
}
