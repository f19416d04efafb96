// A binary heap of cells that wait to be settled: the cheapest first, and then the earliest queued.
#ifndef JOY_GAMEPLAY_NAVIGATION_QUEUE_H
#define JOY_GAMEPLAY_NAVIGATION_QUEUE_H

#include "core/memory.h"

typedef struct Waiting {
    double cost;
    uint32_t turn; // how many were queued before it
    uint32_t cell;
} Waiting;

// items[0] is the first.
typedef JOY_ARRAY(Waiting) CellQueue;

static inline bool waits_less(Waiting a, Waiting b) {
    return a.cost < b.cost || (a.cost == b.cost && a.turn < b.turn);
}

// False if memory ran out.
bool joy_cell_queue_push(CellQueue *queue, Waiting waiting);

// The queue is not empty.
Waiting joy_cell_queue_pop(CellQueue *queue);

#endif
