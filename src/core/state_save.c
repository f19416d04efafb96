#include "core/state_save.h"

#include <string.h>

#include "core/attachment.h"

// The caches lie together inside one section, which another simulation version skips unread.
static const char CACHES_TAG[] = "CACH";
static const char ASSETS_TAG[] = "ASST";
static const char ATTACHMENT_TAG[] = "ATCH";

static bool is_saved(const JoyStateEntry *entry) {
    return entry->kind == KIND_STATE || entry->kind == KIND_PRESENTATION;
}

static void write_entry(const JoyStateEntry *entry, JoyRecords records, JoyBuffer *buffer) {
    if (records.count == 0) {
        return;
    }
    uint32_t start = joy_section_begin(buffer, entry->tag);
    size_t size = entry->record_size;
    if (!entry->layout) {
        joy_buffer_append(buffer, records.flat, records.count * size);
    }
    for (uint32_t i = 0; entry->layout && i < records.count; i++) {
        joy_layout_write(entry->layout,
                         records.frozen ? frozen_record(records.frozen, i, size)
                                        : records.flat + i * size,
                         buffer);
    }
    joy_section_end(buffer, start);
}

static void write_entries(const JoyStateTable *table, void *owner, const JoyCheckpoint *at,
                          bool caches, JoyBuffer *buffer) {
    for (uint32_t i = 0; i < table->entry_count; i++) {
        const JoyStateEntry *entry = &table->entries[i];
        if (is_saved(entry) && !entry->layout == caches) {
            write_entry(entry, joy_state_records(table, i, owner, at), buffer);
        }
    }
}

JoyStatus joy_state_save(const JoyStateTable *table, void *owner, const JoyCheckpoint *at,
                         const JoyArchiveKind *kind, JoyBytes *saved, JoyError *error) {
    JoyAssetSet *assets;
    if (!joy_state_asset_set(table, owner, at, &assets)) {
        return joy_fail_out_of_memory(error);
    }
    JoyBuffer buffer = {0};
    joy_archive_begin(&buffer, kind);
    if (assets) {
        uint32_t start = joy_section_begin(&buffer, ASSETS_TAG);
        joy_write_asset_set(assets, &buffer);
        joy_section_end(&buffer, start);
    }
    write_entries(table, owner, at, false, &buffer);
    JoyAttachedState attached;
    for (uint32_t i = 0; joy_attached_state(state_attachments(table, owner), at, i, &attached);
         i++) {
        uint32_t start = joy_section_begin(&buffer, ATTACHMENT_TAG);
        joy_write_attachment(attached.attachment, attached.at, &buffer);
        joy_section_end(&buffer, start);
    }
    uint32_t start = joy_section_begin(&buffer, CACHES_TAG);
    write_entries(table, owner, at, true, &buffer);
    joy_section_end(&buffer, start);
    return joy_archive_finish(&buffer, saved, error);
}

// Room for exactly the records that the section's bytes hold, so a false count cannot ask for more.
static uint8_t *make_room(const JoyStateEntry *entry, void *member, uint32_t count) {
    if (entry->storage == STORAGE_RECORD) {
        return member;
    }
    JoyArray *array = member;
    if (entry->storage == STORAGE_PAGED ? !joy_paged_reserve(member, count, entry->record_size)
                                        : !array_reserve(array, count, entry->record_size)) {
        return NULL;
    }
    array->count = count;
    return memset(array->items, 0, (size_t)count * entry->record_size);
}

static JoyStatus read_entry(const JoyStateEntry *entry, void *owner, const JoySection *section,
                            JoyError *error) {
    uint32_t stored = entry->layout ? joy_layout_stored_size(entry->layout) : entry->record_size;
    uint32_t count = entry->storage == STORAGE_RECORD ? 1 : section->size / stored;
    if (count == 0 || section->size != count * stored) {
        return joy_fail_damaged(error, "section %s has the wrong length", entry->tag);
    }
    uint8_t *records = make_room(entry, state_member(owner, entry), count);
    if (!records) {
        return joy_fail_out_of_memory(error);
    }
    if (!entry->layout) {
        memcpy(records, section->data, section->size);
    }
    for (size_t i = 0; entry->layout && i < count; i++) {
        const JoyField *bad = joy_layout_read(entry->layout, section->data + i * stored,
                                              records + i * entry->record_size);
        if (bad) {
            return joy_fail_damaged(error, "%s of record %zu in section %s is not finite",
                                    bad->name, i, entry->tag);
        }
    }
    return JOY_OK;
}

// Moves past the next section only if it has this tag.
static bool take_section(JoyArchive *archive, const char *tag, JoySection *section) {
    JoyArchive rest = *archive;
    bool is_next = joy_archive_next(&rest, section) && joy_section_is(section, tag);
    *archive = is_next ? rest : *archive;
    return is_next;
}

static JoyStatus fail_missing(JoyError *error, const char *tag) {
    return joy_fail_damaged(error, "section %s is missing", tag);
}

static JoyStatus read_assets(const JoyStateTable *table, void *owner, JoyArchive *archive,
                             JoyError *error) {
    JoySection section;
    if (!table->read_asset || !take_section(archive, ASSETS_TAG, &section)) {
        return JOY_OK;
    }
    return joy_read_asset_set(state_assets(table, owner),
                              (JoyStoredAssets){section.data, section.size}, table->read_asset,
                              error);
}

static JoyStatus read_entries(const JoyStateTable *table, void *owner, JoyArchive *archive,
                              bool caches, JoyError *error) {
    JoyStatus status = JOY_OK;
    for (uint32_t i = 0; i < table->entry_count && status == JOY_OK; i++) {
        const JoyStateEntry *entry = &table->entries[i];
        JoySection section;
        if (!is_saved(entry) || !entry->layout != caches) {
            continue;
        }
        if (take_section(archive, entry->tag, &section)) {
            status = read_entry(entry, owner, &section, error);
        } else if (entry->storage == STORAGE_RECORD) {
            status = fail_missing(error, entry->tag);
        }
    }
    return status;
}

static JoyStatus read_attachments(const JoyStateTable *table, void *owner, JoyArchive *archive,
                                  JoyError *error) {
    JoyAttachments *list = state_attachments(table, owner);
    for (JoySection section; list && take_section(archive, ATTACHMENT_TAG, &section);) {
        if (!joy_reserve_attachment(list)) {
            return joy_fail_out_of_memory(error);
        }
        JoyAttachment *attachment =
            joy_read_attachment(table->attachment_kinds, section.data, section.size, error);
        if (!attachment) {
            return error->status;
        }
        joy_list_attachment(list, attachment, owner);
        joy_attachment_release(attachment);
    }
    return JOY_OK;
}

static JoyStatus expect_end(const JoyArchive *archive, JoyError *error) {
    return archive->next == archive->end ? JOY_OK
                                         : joy_fail_damaged(error, "there is a section too many");
}

JoyStatus joy_state_load(const JoyStateTable *table, void *owner, const uint8_t *saved, size_t size,
                         const JoyArchiveKind *kind, bool *has_caches, JoyError *error) {
    JoyArchive archive;
    JoySection section;
    if (joy_archive_open(saved, size, kind, &archive, error) != JOY_OK ||
        read_assets(table, owner, &archive, error) != JOY_OK ||
        read_entries(table, owner, &archive, false, error) != JOY_OK ||
        read_attachments(table, owner, &archive, error) != JOY_OK) {
        return error->status;
    }
    if (!take_section(&archive, CACHES_TAG, &section)) {
        return fail_missing(error, CACHES_TAG);
    }
    if (expect_end(&archive, error) != JOY_OK) {
        return error->status;
    }
    *has_caches = archive.simulation_version == JOY_SIMULATION_VERSION;
    if (!*has_caches) {
        return JOY_OK;
    }
    JoyArchive caches = {.next = section.data, .end = section.data + section.size};
    JoyStatus status = read_entries(table, owner, &caches, true, error);
    return status == JOY_OK ? expect_end(&caches, error) : status;
}
