#include "core/sort.h"

enum { INSERTION_SORT_MOST = 24 };

static void insertion_sort(uint32_t *values, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint32_t value = values[i];
        uint32_t at = i;
        for (; at > 0 && values[at - 1] > value; at--) {
            values[at] = values[at - 1];
        }
        values[at] = value;
    }
}

static void sift_down(uint32_t *heap, uint32_t count, uint32_t at, uint32_t value) {
    for (uint32_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= value) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = value;
}

void joy_sort_indices(uint32_t *values, uint32_t count) {
    if (count <= INSERTION_SORT_MOST) {
        insertion_sort(values, count);
        return;
    }
    for (uint32_t at = count / 2; at-- > 0;) {
        sift_down(values, count, at, values[at]);
    }
    while (--count > 0) {
        uint32_t last = values[count];
        values[count] = values[0];
        sift_down(values, count, 0, last);
    }
}
