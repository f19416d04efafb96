#include "physics/recording/timeline.h"

#include "physics/recording/replay.h"

// Walks back from the end, jumping from each restore to its checkpoint, and gathers what it passes
// at the end of the array.
static JoyStatus drop_undone_entries(Timeline *timeline, JoyError *error) {
    JoySection *entries = timeline->entries.items;
    timeline->first = timeline->entries.count;
    for (uint32_t left = timeline->entries.count; left > 0;) {
        JoySection entry = entries[--left];
        if (!joy_section_is(&entry, STATE_TAG)) {
            entries[--timeline->first] = entry;
        } else if (joy_read_state_entry(&entry, &timeline->start, error) != JOY_OK) {
            return error->status;
        } else if (timeline->start.entries_before > left) {
            return joy_fail_damaged(error, "a restore goes back to a later entry");
        } else if (timeline->start.entries_before > 0) {
            left = timeline->start.entries_before;
        } else {
            entries[--timeline->first] = entry;
            timeline->next = timeline->first + 1;
            return JOY_OK;
        }
    }
    return joy_fail_damaged(error, "it does not begin with a state");
}

JoyStatus joy_read_timeline(const uint8_t *data, size_t size, Timeline *timeline, JoyError *error) {
    JoyArchive archive;
    if (joy_archive_open(data, size, &JOY_RECORDING, &archive, error) != JOY_OK) {
        return error->status;
    }
    timeline->simulation_version = archive.simulation_version;
    for (JoySection entry; joy_archive_next(&archive, &entry);) {
        uint64_t hash = 0;
        if (is_result_entry(&entry) && joy_read_hash_entry(&entry, &hash, error) != JOY_OK) {
            return error->status;
        }
        if (!ARRAY_RESERVE_EXTRA(timeline->entries, 1)) {
            return joy_fail_out_of_memory(error);
        }
        ARRAY_PUSH(timeline->entries) = entry;
    }
    return drop_undone_entries(timeline, error);
}

JoyStatus joy_timeline_world(const Timeline *timeline, JoyWorld **world, JoyError *error) {
    Replay replay = {0};
    JoyStatus status = JOY_OK;
    for (uint32_t i = timeline->first; i < timeline->next && status == JOY_OK; i++) {
        if (!is_result_entry(&timeline->entries.items[i])) {
            status = joy_replay_entry(&replay, &timeline->entries.items[i], error);
        }
    }
    if (status == JOY_OK) {
        *world = replay.world;
        replay.world = NULL;
    }
    joy_replay_free(&replay);
    return status;
}
