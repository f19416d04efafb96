// Sorting that is the same on every platform.
#ifndef JOY_CORE_SORT_H
#define JOY_CORE_SORT_H

#include "joysim/base.h"

// Ascending, in place, in O(n log n), and quickest for short lists.
void joy_sort_indices(uint32_t *values, uint32_t count);

#endif
