// What makes a world durable, short of the database: its pace, its ladder of rates, and the bytes
// that each commit stores. The host owns transactions and timers. docs/durable.md is the manual.
//
// A stored world is a head and a log of entries. Each commit replaces the head, and may add an
// entry to the log or replace the whole log by one.
#ifndef JOYSIM_DURABLE_H
#define JOYSIM_DURABLE_H

#include "joysim/runtime.h"

typedef struct JoyDurable JoyDurable;

enum { JOY_MAX_TICK_TIERS = 8 };

typedef struct JoyTickTier {
    double fixed_step;        // s, 0.001 to 1
    uint32_t solver_substeps; // 1 to 64
} JoyTickTier;

typedef struct JoyTickPolicy {
    JoyTickTier tiers[JOY_MAX_TICK_TIERS]; // from the top; default one, of 1/60 s and 4
    uint32_t tier_count;
    uint32_t max_catch_up; // the most steps in a tick, 1 to 120; default 4
    float slow_speed;      // m/s; default 2
    uint32_t slow_steps;   // in a row with every body slower, to go down a tier; default 60
    uint32_t quiet_steps;  // in a row with every body asleep, to park; default 30
} JoyTickPolicy;

typedef struct JoyDurableOptions {
    JoyTickPolicy tick;
    bool ephemeral; // the log stays as it begins
    bool body_rows; // only kept for the host
} JoyDurableOptions;

typedef struct JoyDurableStatus {
    double fixed_step; // of the tier
    uint32_t tier;
    uint32_t steps_run; // by the last tick
    bool is_parked, ephemeral, body_rows;
} JoyDurableStatus;

enum { JOY_BODY_STATE_ASLEEP = 1, JOY_BODY_STATE_REMOVED = 2 };

// As it is stored, in an entry's BODS sections.
typedef struct JoyBodyState {
    double key; // or JOY_NO_KEY
    uint32_t slot, generation, flags;
    JoyPose pose;
    JoyVec3 velocity, angular_velocity;
} JoyBodyState;

// The bytes are lent until the durable's next call. If the head has none, nothing has changed.
typedef struct JoyCommit {
    JoyBytes head;
    JoyBytes changes; // an entry, or nothing; it tells which bodies have changed
    JoyBytes base;    // if there is one, it replaces the log
    bool appends;     // the changes join the log
} JoyCommit;

JoyDurableOptions joy_durable_defaults(void);

// Either takes charge of a world until the durable is destroyed, which must come first. `runtime`
// is the world's, or NULL. The second is for a world that joy_durable_recover gave, with the same
// head. `version` is JOY_SIMULATION_VERSION; give another to try what an upgrade will do.
JoyStatus joy_durable_create(JoyWorld *world, JoyRuntime *runtime, const JoyDurableOptions *options,
                             uint32_t version, JoyDurable **durable, JoyError *error);
JoyStatus joy_durable_resume(JoyWorld *world, JoyRuntime *runtime, const JoyBytes *head,
                             uint32_t version, JoyDurable **durable, JoyError *error);
void joy_durable_destroy(JoyDurable *durable); // NULL is accepted

// `log` is the entries, one after the other. This checks that they are whole and that they are the
// head's.
JoyStatus joy_durable_check(const JoyBytes *head, const JoyBytes *log, JoyError *error);

// The last committed state as a save: of a runtime if `is_runtime` is set, and otherwise of a
// world.
JoyStatus joy_durable_recover(const JoyBytes *head, const JoyBytes *log, uint32_t version,
                              JoyBytes *saved, bool *is_runtime, JoyError *error);

// The world refuses changes with JOY_BUSY but between these two. The second tells whether it has
// changed since the first. It shows no events until a tick has run a step.
void joy_durable_open(JoyDurable *durable);
bool joy_durable_shut(JoyDurable *durable);

// For a player's edit: returns to the top tier, and ends any parking.
JoyStatus joy_durable_rouse(JoyDurable *durable, JoyError *error);

// It also returns to the top tier.
JoyStatus joy_durable_set_policy(JoyDurable *durable, const JoyTickPolicy *policy, JoyError *error);

// Runs the fixed steps that wall time owes. `now` is in milliseconds, from 0 to 2^53.
JoyStatus joy_durable_tick(JoyDurable *durable, double now, JoyError *error);

JoyDurableStatus joy_durable_status(const JoyDurable *durable);

// After a failure here or in a tick, or if the bytes are not stored, destroy the durable and its
// world.
JoyStatus joy_durable_commit(JoyDurable *durable, JoyCommit *commit, JoyError *error);

#endif
