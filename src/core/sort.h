// Sorting that is the same on every platform.
#ifndef JOY_CORE_SORT_H
#define JOY_CORE_SORT_H

#include "joysim/base.h"

// Ascending, in place, in O(n log n), and quickest for short lists.
void joy_sort_indices(uint32_t *values, uint32_t count);

// Also drops repeats, and returns how many values are left.
uint32_t joy_sort_distinct(uint32_t *values, uint32_t count);

// Sorts records of up to MAX_SORTED_BYTES. The order of equal ones is the same everywhere.
enum { MAX_SORTED_BYTES = 128 };
void joy_sort(void *items, uint32_t count, size_t size,
              bool (*is_before)(const void *, const void *));

#endif
