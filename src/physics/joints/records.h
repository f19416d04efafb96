// The joints' part of a world.
#ifndef JOY_PHYSICS_JOINTS_RECORDS_H
#define JOY_PHYSICS_JOINTS_RECORDS_H

#include "core/memory.h"

typedef struct Joints {
    uint32_t count;
} Joints;

// Rows of the world's state table and of its table of commands. Each ends with a comma.
#define JOINT_STATE_ENTRIES
#define JOINT_COMMAND_TYPES

#endif
