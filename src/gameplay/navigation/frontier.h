// Dijkstra's search, a move at a time. Whoever drives it knows what the cells are, and numbers them
// from 0, which is the start. So JavaScript's callbacks run with no C beneath them to unwind.
#ifndef JOY_GAMEPLAY_NAVIGATION_FRONTIER_H
#define JOY_GAMEPLAY_NAVIGATION_FRONTIER_H

#include "joysim/navigation.h"

typedef struct JoyFrontier JoyFrontier;

typedef struct JoySettled {
    double cost;
    int32_t cell;     // JOY_NO_CELL once the search is over
    int32_t previous; // counted in the order of settling
} JoySettled;

// True, or sets JOY_INVALID_ARGUMENT.
bool joy_check_budget(JoyError *error, double budget);

JoyStatus joy_frontier_create(double budget, double cell_limit, JoyFrontier **frontier,
                              JoyError *error);

void joy_frontier_destroy(JoyFrontier *frontier); // NULL is accepted

JoyStatus joy_frontier_settle(JoyFrontier *frontier, JoySettled *settled, JoyError *error);

bool joy_frontier_is_settled(const JoyFrontier *frontier, uint32_t cell);

// Offers a step from the cell that settled last to one that has not.
JoyStatus joy_frontier_offer(JoyFrontier *frontier, uint32_t cell, double step_cost,
                             JoyError *error);

#endif
