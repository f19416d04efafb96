// A recording being run, one entry at a time.
#ifndef JOY_PHYSICS_RECORDING_REPLAY_H
#define JOY_PHYSICS_RECORDING_REPLAY_H

#include "joysim/recording.h"
#include "physics/world.h"

// Starts as all zeros but for `report.verified`, which says whether hashes are compared.
typedef struct Replay {
    JoyWorld *world;
    JoyArena storage;
    JoyReplayReport report;
} Replay;

JoyStatus joy_replay_entry(Replay *replay, const JoySection *entry, JoyError *error);
void joy_replay_free(Replay *replay);

#endif
