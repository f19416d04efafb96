// The characters' part of a world.
#ifndef JOY_PHYSICS_CHARACTER_RECORDS_H
#define JOY_PHYSICS_CHARACTER_RECORDS_H

#include "core/memory.h"

typedef struct Characters {
    uint32_t count;
} Characters;

// Rows of the world's state table and of its table of commands. Each ends with a comma.
#define CHARACTER_STATE_ENTRIES
#define CHARACTER_COMMAND_TYPES

#endif
