#include "core/sort.h"

#include <assert.h>
#include <string.h>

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

uint32_t joy_sort_distinct(uint32_t *values, uint32_t count) {
    joy_sort_indices(values, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept == 0 || values[i] != values[kept - 1]) {
            values[kept++] = values[i];
        }
    }
    return kept;
}

typedef struct Heap {
    uint8_t *items;
    size_t size;
    bool (*is_before)(const void *, const void *);
} Heap;

static void *item_at(const Heap *heap, uint32_t at) { return heap->items + at * heap->size; }

static void exchange(const Heap *heap, uint32_t a, uint32_t b) {
    uint8_t held[MAX_SORTED_BYTES];
    memcpy(held, item_at(heap, a), heap->size);
    memcpy(item_at(heap, a), item_at(heap, b), heap->size);
    memcpy(item_at(heap, b), held, heap->size);
}

static void sink(const Heap *heap, uint32_t count, uint32_t at) {
    for (uint32_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < count && heap->is_before(item_at(heap, child), item_at(heap, child + 1));
        if (!heap->is_before(item_at(heap, at), item_at(heap, child))) {
            break;
        }
        exchange(heap, at, child);
    }
}

void joy_sort(void *items, uint32_t count, size_t size,
              bool (*is_before)(const void *, const void *)) {
    assert(size <= MAX_SORTED_BYTES);
    Heap heap = {items, size, is_before};
    for (uint32_t at = count / 2; at-- > 0;) {
        sink(&heap, count, at);
    }
    while (count-- > 1) {
        exchange(&heap, 0, count);
        sink(&heap, count, 0);
    }
}
