// The characters' part of a world.
#ifndef JOY_PHYSICS_CHARACTER_RECORDS_H
#define JOY_PHYSICS_CHARACTER_RECORDS_H

#include "core/handle.h"
#include "core/layout.h"
#include "core/memory.h"

// Saves hold these.
enum {
    CHARACTER_GROUNDED = 1,
    CHARACTER_LAUNCHES = 2, // `launch` waits for the next step
    CHARACTER_PUSHED = 4,   // in the last step it pushed a dynamic body
    CHARACTER_FLAGS = 7,
};

// Characters are kept in order of creation. Their size and mass are their bodies'.
typedef struct Character {
    uint32_t slot;
    float step_height;
    float slope_cosine; // the least y of a normal that it can stand on
    uint32_t flags;
    JoyVec3 walk; // the input, m/s; y is 0
    float jump, launch;
    // As the last step left them.
    JoyVec3 momentum;  // m/s, apart from walking: its ground's velocity, or its flight's
    JoyVec3 remainder; // level movement too small for the position to take yet
    JoyVec3 ground_normal;
    SlotReference ground;  // slot NO_INDEX in the air
    JoyVec3 felt_velocity; // within a step: what the solver sees
} Character;

typedef struct Characters {
    JOY_ARRAY(Character) records;
    JOY_ARRAY(uint8_t) obstacles; // scratch
} Characters;

extern const JoyLayout JOY_CHARACTER_LAYOUT;
extern const struct CommandType JOY_CREATE_CHARACTER, JOY_SET_CHARACTER_INPUT;

// Rows of the world's state table and of its table of commands. Each ends with a comma.
#define CHARACTER_STATE_ENTRIES                                                                    \
    {KIND_STATE, STATE_ARRAY(JoyWorld, characters.records), "CHAR", &JOY_CHARACTER_LAYOUT},        \
        {KIND_REBUILT, STATE_ARRAY(JoyWorld, characters.obstacles)},
#define CHARACTER_COMMAND_TYPES &JOY_CREATE_CHARACTER, &JOY_SET_CHARACTER_INPUT,

#endif
