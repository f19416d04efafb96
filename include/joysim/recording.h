// Recordings: a save, then every change and step that followed, with hashes along the way.
#ifndef JOYSIM_RECORDING_H
#define JOYSIM_RECORDING_H

#include "joysim/world.h"

typedef enum JoyDivergenceKind {
    JOY_DIVERGENCE_NONE,
    JOY_DIVERGENCE_START,  // they begin in different states
    JOY_DIVERGENCE_INPUT,  // the games made different calls
    JOY_DIVERGENCE_RESULT, // the same calls gave different results
    JOY_DIVERGENCE_LENGTH, // they agree until one of them ends
} JoyDivergenceKind;

typedef struct JoyDivergence {
    JoyDivergenceKind kind;
    int32_t slot; // of the body at fault; -1 if there is none or it is not known
    double tick;  // fixed steps completed before the call or step that differs
    double key;   // of that body, or JOY_NO_KEY
    char field[64];
    char message[512]; // all of the above, and both values, in one line
} JoyDivergence;

// A detailed recording also holds each step's full hash and the bodies that moved, so that
// joy_diverge can name the body and field. JOY_CONFLICT if the world is recording already.
JoyStatus joy_world_start_recording(JoyWorld *world, bool detailed);

// JOY_CONFLICT if the world is not recording.
JoyStatus joy_world_stop_recording(JoyWorld *world, JoyBytes *recording);

// Runs a recording to its end in a new world. A damaged recording, or a hash that differs from the
// recorded one, gives JOY_INVALID_SAVE. `report` may be NULL.
JoyStatus joy_replay(const uint8_t *recording, size_t size, JoyWorld **world,
                     JoyReplayReport *report, JoyError *error);

// Finds where two recordings first part. For a damaged one the error's path is "a" or "b".
JoyStatus joy_diverge(const uint8_t *a, size_t a_size, const uint8_t *b, size_t b_size,
                      JoyDivergence *divergence, JoyError *error);

#endif
