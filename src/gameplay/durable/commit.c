// What a commit stores: usually one more entry, and now and then a new base in place of the log.
#include "core/hash.h"
#include "gameplay/durable/durable.h"
#include "gameplay/runtime/runtime.h"

// A log is replaced once a recovery would replay this many busy steps, or read this many entries,
// or this many times the bytes of the base and a little more.
enum { MAX_BUSY_STEPS = 600, MAX_ENTRIES = 2000, MAX_LOG_FACTOR = 32, LOG_SLACK = 1 << 16 };
static const uint32_t MAX_LOG_BYTES = 1U << 27;

void joy_continue_log(JoyDurable *durable) {
    JoyJournal *journal = &durable->world->journal;
    if (durable->is_entry_sealed) {
        joy_buffer_free(&durable->base);
        joy_begin_frame(&journal->buffer);
        journal->is_open = !durable->head.options.ephemeral && !journal->buffer.failed;
        durable->is_entry_sealed = false;
    }
}

void joy_mirror_bodies(JoyDurable *durable) {
    JoyJournal *journal = &durable->world->journal;
    if (journal->changes != durable->changes_when_mirrored) {
        joy_write_changed_bodies(&durable->mirror, &journal->buffer);
        durable->changes_when_mirrored = journal->changes;
        journal->is_open = journal->is_open && !journal->buffer.failed;
    }
}

// A world that has come to rest gets one last base, so that it is quick to load when it is next
// wanted.
static bool needs_base(const JoyDurable *durable) {
    const LogLedger *log = &durable->head.log;
    const JoyWorld *world = durable->world;
    if (!durable->has_log || durable->head.options.ephemeral) {
        return !durable->has_log;
    }
    uint64_t bytes = (uint64_t)log->bytes + world->journal.buffer.bytes.count;
    return log->version != durable->version || world->journal.step_has_rebuilt ||
           log->busy_steps >= (world->counters.awake_count > 0 ? MAX_BUSY_STEPS : 1) ||
           log->entries >= MAX_ENTRIES || bytes > MAX_LOG_BYTES ||
           bytes > (uint64_t)MAX_LOG_FACTOR * log->base_bytes + LOG_SLACK;
}

static JoyStatus put_entities(JoyDurable *durable, JoyBuffer *buffer, bool only_if_changed,
                              JoyError *error) {
    uint64_t hash = 0;
    JoyBytes saved = {0};
    if (!durable->runtime) {
        return JOY_OK;
    }
    if (joy_hash_entities(durable->runtime, &hash) != JOY_OK) {
        return joy_fail_as_world_did(durable, true, error);
    }
    if (only_if_changed && hash == durable->entities_hash) {
        return JOY_OK;
    }
    durable->entities_hash = hash;
    if (joy_save_entities(durable->runtime, &saved) != JOY_OK) {
        return joy_fail_as_world_did(durable, true, error);
    }
    joy_put_section(buffer, ENTITIES_TAG, saved.data, saved.size);
    joy_bytes_free(&saved);
    return JOY_OK;
}

static JoyBytes bytes_of(const JoyBuffer *buffer) {
    return (JoyBytes){buffer->bytes.items, buffer->bytes.count};
}

static JoyStatus write_base(JoyDurable *durable, JoyCommit *commit, JoyError *error) {
    JoyBuffer *base = &durable->base;
    JoyBytes saved = {0};
    if (joy_world_save(durable->world, NULL, &saved) != JOY_OK) {
        return joy_fail_as_world_did(durable, false, error);
    }
    joy_begin_frame(base);
    joy_put_section(base, SAVE_TAG, saved.data, saved.size);
    joy_bytes_free(&saved);
    joy_write_all_bodies(&durable->mirror, base);
    if (put_entities(durable, base, false, error) != JOY_OK || base->failed) {
        return base->failed ? joy_fail_out_of_memory(error) : error->status;
    }
    durable->head.log = (LogLedger){.chain = hash_combine(0, joy_seal_frame(base)),
                                    .version = durable->version,
                                    .base_bytes = base->bytes.count};
    durable->world->journal.step_has_rebuilt = false;
    durable->has_log = true;
    commit->base = bytes_of(base);
    return JOY_OK;
}

static JoyStatus write_entries(JoyDurable *durable, JoyCommit *commit, JoyError *error) {
    JoyBuffer *entry = &durable->world->journal.buffer;
    bool is_mirrored = !durable->head.options.ephemeral;
    bool has_base = needs_base(durable);
    JoyStatus status = has_base      ? write_base(durable, commit, error)
                       : is_mirrored ? put_entities(durable, entry, true, error)
                                     : JOY_OK;
    if (status == JOY_OK && !is_mirrored && durable->runtime &&
        joy_hash_entities(durable->runtime, &durable->entities_hash) != JOY_OK) {
        return joy_fail_as_world_did(durable, true, error);
    }
    if (status != JOY_OK || entry->failed) {
        return status != JOY_OK ? status : joy_fail_out_of_memory(error);
    }
    if (entry->bytes.count > sizeof(FrameHeader)) {
        commit->changes = bytes_of(entry);
        commit->appends = is_mirrored && !has_base;
    }
    if (commit->appends) {
        LogLedger *log = &durable->head.log;
        log->chain = hash_combine(log->chain, joy_seal_frame(entry));
        log->entries++;
        log->bytes += entry->bytes.count;
    }
    return JOY_OK;
}

JoyStatus joy_durable_commit(JoyDurable *durable, JoyCommit *commit, JoyError *error) {
    *commit = (JoyCommit){0};
    joy_continue_log(durable);
    if (joy_world_check_whole(durable->world) != JOY_OK || joy_follow_activity(durable) != JOY_OK) {
        return joy_fail_as_world_did(durable, false, error);
    }
    joy_mirror_bodies(durable);
    JoyStatus status = write_entries(durable, commit, error);
    durable->is_entry_sealed = true;
    if (status != JOY_OK) {
        return status;
    }
    joy_write_head(&durable->head, &durable->stored_head);
    if (durable->stored_head.failed) {
        return joy_fail_out_of_memory(error);
    }
    uint64_t checksum = joy_seal_frame(&durable->stored_head);
    // An ephemeral world's changes are not in its head, but other hosts must learn that there were
    // some.
    if (checksum != durable->head_checksum || durable->head.options.ephemeral) {
        commit->head = bytes_of(&durable->stored_head);
    }
    durable->head_checksum = checksum;
    return JOY_OK;
}
