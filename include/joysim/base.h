// What every module shares: statuses, errors, small value types and the heap counters.
//
// Units are metres, kilograms, seconds and radians. Y is up and +Z is forward.
#ifndef JOYSIM_BASE_H
#define JOYSIM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Rises whenever the same inputs give other bits. Peers must agree on it.
enum { JOY_SIMULATION_VERSION = 1 };

// A call that does not return JOY_OK has changed nothing, unless its own comment says otherwise.
typedef enum JoyStatus {
    JOY_OK,
    JOY_INVALID_ARGUMENT,
    JOY_UNKNOWN_HANDLE,
    JOY_DISPOSED,
    JOY_INVALID_DOCUMENT,
    JOY_INVALID_SAVE,
    JOY_LIMIT_EXCEEDED,
    JOY_OUT_OF_MEMORY,
    JOY_BUSY,
    JOY_CONFLICT,
    JOY_POISONED,
} JoyStatus;

// Why a call failed. Both strings are UTF-8. Fields are named as in JavaScript and in level files.
typedef struct JoyError {
    JoyStatus status;
    char path[252];    // the option or document path at fault, or empty
    char message[768]; // one line: the thing, the rule and what was given
} JoyError;

typedef struct JoyVec3 {
    float x, y, z;
} JoyVec3;

typedef struct JoyQuat {
    float x, y, z, w;
} JoyQuat;

typedef struct JoyPose {
    JoyVec3 position;
    JoyQuat quaternion;
} JoyPose;

// Bytes that the caller owns, and gives back with joy_bytes_free.
typedef struct JoyBytes {
    uint8_t *data;
    size_t size;
} JoyBytes;

// Game logic that runs around each fixed step. `tick` counts the steps before this one, and is the
// same in both hooks. A hook may do anything to the world but step or destroy it. It returns false
// to end the call early; time that was not simulated stays in the accumulator.
typedef struct JoyTickHooks {
    bool (*before_tick)(void *context, double tick); // may be NULL
    bool (*after_tick)(void *context, double tick);  // may be NULL
    void *context;
} JoyTickHooks;

typedef struct JoyReplayReport {
    double steps;                // fixed steps run
    uint32_t simulation_version; // the one that made the recording
    bool verified; // false if that is another version, whose hashes cannot be compared
} JoyReplayReport;

// Frees the bytes and empties the struct. Safe to repeat.
void joy_bytes_free(JoyBytes *bytes);

// Bytes that joysim holds right now, over all worlds.
size_t joy_heap_bytes(void);

// How many times joysim has asked for memory. It wraps at 2^32: compare two readings.
uint32_t joy_allocation_count(void);

// Euler radians about X, then Y, then Z (R = Rz Ry Rx), and back.
JoyQuat joy_quat_from_euler(JoyVec3 rotation);
JoyVec3 joy_quat_to_euler(JoyQuat quaternion);

#endif
