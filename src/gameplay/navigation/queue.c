#include "gameplay/navigation/queue.h"

static void rise(Waiting *items, uint32_t hole, Waiting waiting) {
    for (; hole > 0 && waits_less(waiting, items[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        items[hole] = items[(hole - 1) / 2];
    }
    items[hole] = waiting;
}

bool joy_cell_queue_push(CellQueue *queue, Waiting waiting) {
    if (!ARRAY_RESERVE_EXTRA(*queue, 1)) {
        return false;
    }
    rise(queue->items, queue->count++, waiting);
    return true;
}

// The last item nearly always belongs at the bottom, so the hole sinks all the way first.
Waiting joy_cell_queue_pop(CellQueue *queue) {
    Waiting *items = queue->items;
    Waiting first = items[0];
    uint32_t count = --queue->count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += child + 1 < count && waits_less(items[child + 1], items[child]);
        items[hole] = items[child];
    }
    rise(items, hole, items[count]);
    return first;
}
