// A rigid-body world, and how time passes in it. One world belongs to one thread at a time.
#ifndef JOYSIM_WORLD_H
#define JOYSIM_WORLD_H

#include "joysim/base.h"

typedef struct JoyWorld JoyWorld;

typedef struct JoyWorldOptions {
    float fixed_step;         // seconds, 0.001 to 1; default 1/60
    uint32_t max_sub_steps;   // most fixed steps that one joy_world_step runs, 1 to 120; default 5
    JoyVec3 gravity;          // m/s^2; default (0, -9.81, 0)
    uint32_t solver_substeps; // 1 to 64; default 4
    // Once this many pairs of nearby bodies are tracked, moving bodies that meet pass through each
    // other. Pairs with a fixed body count too, but have room beyond it. The default, 0, allows 16
    // for each moving body and at least 65,536.
    uint32_t max_contacts;
    bool sleep; // bodies that have come to rest stop costing time; default false
} JoyWorldOptions;

JoyWorldOptions joy_world_defaults(void);

JoyStatus joy_world_create(const JoyWorldOptions *options, JoyWorld **world, JoyError *error);

// Frees the world and all in it. JOY_BUSY from inside one of its hooks. NULL is accepted.
JoyStatus joy_world_destroy(JoyWorld *world);

// Why the last failed call on this world failed.
const JoyError *joy_world_error(const JoyWorld *world);

// Adds real time to the accumulator and runs the fixed steps that it owes. Time beyond
// max_sub_steps is dropped. `hooks` and `steps_run` may be NULL.
//
// If memory runs out in the middle of a step, this and joy_world_tick give JOY_OUT_OF_MEMORY, and
// the world answers JOY_POISONED until it is restored or destroyed.
JoyStatus joy_world_step(JoyWorld *world, float elapsed_seconds, const JoyTickHooks *hooks,
                         uint32_t *steps_run);

// Runs exactly `count` fixed steps, leaves the accumulator alone and presents the newest poses.
JoyStatus joy_world_tick(JoyWorld *world, uint32_t count);

// Sets the blend of presented poses: 0 is the previous step, 1 the newest.
JoyStatus joy_world_present(JoyWorld *world, double interpolation);

double joy_world_interpolation(const JoyWorld *world);
double joy_world_tick_count(const JoyWorld *world);
float joy_world_fixed_step(const JoyWorld *world);

JoyVec3 joy_world_gravity(const JoyWorld *world);

// Wakes every body.
JoyStatus joy_world_set_gravity(JoyWorld *world, JoyVec3 gravity);

// Makes `origin` the new origin: subtracts it from every position, and keeps contacts and sleep.
// Call it when the action is kilometres out, where 32-bit floats grow coarse.
JoyStatus joy_world_shift_origin(JoyWorld *world, JoyVec3 origin);

// The slots of the bodies that were awake during the last step or tick call, and returns how many.
// The pointer lasts as those of the views below do.
uint32_t joy_world_moved_slots(JoyWorld *world, const uint32_t **slots);

// Views with one entry for each slot (see joy_world_slot_of). A pointer lasts until the next call
// that changes the world. A free slot's pose is all zeros.
uint32_t joy_world_slot_count(const JoyWorld *world);
const JoyPose *joy_world_poses(const JoyWorld *world);
const JoyPose *joy_world_presented_poses(JoyWorld *world);
// Each slot's key: -1 if the slot is free, -2 if its body has none.
const double *joy_world_slot_keys(const JoyWorld *world);

#endif
