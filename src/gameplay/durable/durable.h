// A durable world from the inside. The entry that is being written is its world's journal.
#ifndef JOY_GAMEPLAY_DURABLE_DURABLE_H
#define JOY_GAMEPLAY_DURABLE_DURABLE_H

#include "gameplay/durable/mirror.h"
#include "gameplay/durable/stored.h"

struct JoyDurable {
    JoyWorld *world;
    JoyRuntime *runtime; // or NULL
    Head head;
    uint32_t version;
    Mirror mirror;

    uint32_t steps_run;
    uint32_t changes_when_opened;
    uint32_t changes_when_mirrored;
    uint64_t entities_hash; // as the log has them
    uint64_t head_checksum; // as it was last stored
    bool is_entry_sealed;   // and must be begun anew
    bool has_log;

    JoyBuffer stored_head, base;
};

// Notes the bodies that have changed, unless nothing has happened since the last time.
void joy_mirror_bodies(JoyDurable *durable);

// Begins the next entry, if the last has been committed.
void joy_continue_log(JoyDurable *durable);

// A fast body returns the world to its top tier, and an awake one ends its quiet.
JoyStatus joy_follow_activity(JoyDurable *durable);

// A failure of the world's, or of its runtime's. Gives the status.
JoyStatus joy_fail_as_world_did(const JoyDurable *durable, bool in_runtime, JoyError *error);

#endif
