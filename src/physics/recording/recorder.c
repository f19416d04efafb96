#include "physics/recording/recorder.h"

#include "joysim/recording.h"
#include "physics/recording/entries.h"

// The full hash reads every contact, so a plain recording takes it about once a second.
enum { STEPS_BETWEEN_HASHES = 64, HASH_ENTRY_BYTES = SECTION_HEADER_BYTES + sizeof(uint64_t) };

static uint64_t full_hash(JoyWorld *world) { return joy_state_hash(&JOY_WORLD_STATE, world, NULL); }

static void record_hash(JoyWorld *world) {
    uint64_t hash = full_hash(world);
    uint32_t start = journal_begin_entry(&world->journal, HASH_TAG);
    joy_buffer_append(&world->journal.buffer, &hash, sizeof hash);
    joy_section_end(&world->journal.buffer, start);
}

bool joy_reserve_step_entries(JoyWorld *world) {
    JoyJournal *journal = &world->journal;
    uint64_t detail = journal->is_detailed ? joy_layout_stored_size(&JOY_MOTION_LAYOUT) : 0;
    return !journal->is_open || journal_reserve(journal, 2ULL * HASH_ENTRY_BYTES +
                                                             detail * world->counters.moving_count);
}

void joy_record_step(JoyWorld *world) {
    JoyJournal *journal = &world->journal;
    if (!journal->is_open) {
        return;
    }
    uint64_t digest = joy_step_digest(world);
    uint32_t start = journal_begin_entry(journal, STEP_TAG);
    joy_buffer_append(&journal->buffer, &digest, sizeof digest);
    for (uint32_t rank = 0; journal->is_detailed && rank < world->counters.awake_count; rank++) {
        joy_layout_write(&JOY_MOTION_LAYOUT, &world->motions.items[world->motion_order.items[rank]],
                         &journal->buffer);
    }
    joy_section_end(&journal->buffer, start);
    if (journal->is_detailed || (int64_t)world->counters.tick % STEPS_BETWEEN_HASHES == 0) {
        record_hash(world);
    }
}

JoyStatus joy_prepare_restore_entry(JoyWorld *world, const JoyCheckpoint *checkpoint,
                                    JoyBytes *saved) {
    if (!world->journal.is_open) {
        return JOY_OK;
    }
    JoyStatus status = joy_world_save(world, checkpoint, saved);
    if (status == JOY_OK &&
        !journal_reserve(&world->journal,
                         SECTION_HEADER_BYTES + sizeof(StateEntry) + saved->size)) {
        joy_bytes_free(saved);
        return joy_fail_out_of_memory(&world->error);
    }
    return status;
}

void joy_record_restore(JoyWorld *world, JoyJournalMark then, JoyBytes *saved) {
    JoyJournal *journal = &world->journal;
    if (!journal->is_open) {
        return;
    }
    StateEntry state = {.tick = world->counters.tick,
                        .hash = full_hash(world),
                        .entries_before =
                            then.recording == journal->mark.recording ? then.entries : 0};
    uint32_t start = journal_begin_entry(journal, STATE_TAG);
    joy_buffer_append(&journal->buffer, &state, sizeof state);
    joy_buffer_append(&journal->buffer, saved->data, saved->size);
    joy_section_end(&journal->buffer, start);
    joy_bytes_free(saved);
}

static void close_journal(JoyJournal *journal) {
    joy_buffer_free(&journal->buffer);
    // Checkpoints taken from now on belong to no recording.
    *journal = (JoyJournal){.mark.recording = journal->mark.recording + 1};
}

JoyStatus joy_world_start_recording(JoyWorld *world, bool detailed) {
    JoyJournal *journal = &world->journal;
    if (journal->is_durable) {
        return joy_refuse_as_durable(world, "startRecording");
    }
    if (journal->is_open) {
        return joy_fail(&world->error, JOY_CONFLICT, "", "this world is being recorded already");
    }
    *journal = (JoyJournal){
        .mark.recording = journal->mark.recording + 1, .is_open = true, .is_detailed = detailed};
    joy_archive_begin(&journal->buffer, &JOY_RECORDING);
    JoyBytes saved = {0};
    JoyStatus status = journal->buffer.failed ? joy_fail_out_of_memory(&world->error)
                                              : joy_prepare_restore_entry(world, NULL, &saved);
    if (status != JOY_OK) {
        close_journal(journal);
        return status;
    }
    joy_record_restore(world, journal->mark, &saved);
    return JOY_OK;
}

JoyStatus joy_world_stop_recording(JoyWorld *world, JoyBytes *recording) {
    JoyJournal *journal = &world->journal;
    if (!journal->is_open || journal->is_durable) {
        return joy_fail(&world->error, JOY_CONFLICT, "", "this world is not being recorded");
    }
    // A recording is most wanted when something has gone wrong, so it ends without the last hash
    // rather than not at all.
    if (!world->is_poisoned && journal_reserve(journal, HASH_ENTRY_BYTES)) {
        record_hash(world);
    }
    JoyStatus status = joy_archive_finish(&journal->buffer, recording, &world->error);
    close_journal(journal);
    return status;
}
