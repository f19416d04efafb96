// Numbers distinct names from 0 in order of arrival, and finds them again in constant time.
#ifndef JOY_CORE_JSON_NAME_INDEX_H
#define JOY_CORE_JSON_NAME_INDEX_H

#include "core/memory.h"

#define JOY_NO_NAME UINT32_MAX

typedef struct JoyNameSlot {
    const char *name; // borrowed; NULL if the slot is free
    uint32_t hash;
    uint32_t number;
} JoyNameSlot;

typedef struct JoyNameIndex {
    JOY_ARRAY(JoyNameSlot) slots;
    uint32_t count;
} JoyNameIndex;

// Empties the index and makes room for this many names. It comes before any other call. False if
// memory ran out.
bool joy_name_index_reset(JoyNameIndex *index, uint32_t capacity);

// The number of an equal name that came earlier, or else the next number.
uint32_t joy_name_index_add(JoyNameIndex *index, const char *name);

uint32_t joy_name_index_find(const JoyNameIndex *index, const char *name); // or JOY_NO_NAME

void joy_name_index_free(JoyNameIndex *index);

#endif
