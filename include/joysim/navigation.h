// The cheapest routes from one cell to all that a budget reaches (Dijkstra's search). Cells settle
// in order of cost, and equal ones in the order that they were queued, so every result is the same
// on every platform.
#ifndef JOYSIM_NAVIGATION_H
#define JOYSIM_NAVIGATION_H

#include "joysim/base.h"

enum { JOY_NO_CELL = -1, JOY_DEFAULT_CELL_LIMIT = 65536, JOY_MAX_GRID_CELLS = 1 << 24 };

// Any graph. A cell is a number of your choosing.

typedef struct JoyGridSearch {
    uint64_t start;
    double budget;       // the dearest route to keep, at least 0; default INFINITY
    uint32_t cell_limit; // settling more gives JOY_LIMIT_EXCEEDED; default JOY_DEFAULT_CELL_LIMIT
    // Points `cells` at the candidates, which must last until its next call, and returns how many.
    uint32_t (*neighbors)(void *context, uint64_t cell, const uint64_t **cells);
    // False if the step is blocked. A cost that is negative or not finite fails the search.
    bool (*step_cost)(void *context, uint64_t from, uint64_t to, double *cost);
    void *context;
} JoyGridSearch;

typedef struct JoyGridRoute {
    uint64_t cell;
    double cost;
    int32_t previous; // an index of `items`, or JOY_NO_CELL at the start
} JoyGridRoute;

// In the order of settling. The caller gives them back with joy_grid_routes_free.
typedef struct JoyGridRoutes {
    JoyGridRoute *items;
    uint32_t count;
} JoyGridRoutes;

JoyGridSearch joy_grid_search_defaults(void);

// A callback may call anything in joysim, this function included.
JoyStatus joy_search_grid(const JoyGridSearch *search, JoyGridRoutes *routes, JoyError *error);

// Writes the route from the start to `target`, both included, and its length, which is 0 if the
// target was not reached. `cells` has room for routes->count.
JoyStatus joy_trace_grid_route(const JoyGridRoutes *routes, uint64_t target, uint64_t *cells,
                               uint32_t *length, JoyError *error);

void joy_grid_routes_free(JoyGridRoutes *routes); // safe to repeat

// A rectangle of costs. A cell is row * columns + column, and its neighbours are tried in the order
// column + 1, column - 1, row + 1, row - 1. The routes are exactly those of joy_search_grid.

typedef struct JoyCostGrid {
    const double *costs; // what entering each cell costs: at least 0, or INFINITY for a wall
    uint32_t cell_count; // a whole number of rows, and at most JOY_MAX_GRID_CELLS
    uint32_t columns;
    uint32_t start;
    double budget; // default INFINITY
    double wall;   // another cost that marks a wall, such as 0 or -1; default INFINITY
} JoyCostGrid;

// The caller gives it back with joy_grid_field_free.
typedef struct JoyGridField {
    double *costs;     // of the route to each cell; INFINITY if it was not reached
    int32_t *previous; // for each cell; JOY_NO_CELL at the start, and if it was not reached
    uint32_t *order;   // the cells that were reached, in the order of settling
    uint32_t reached_count;
} JoyGridField;

JoyCostGrid joy_cost_grid_defaults(void);

JoyStatus joy_search_cost_grid(const JoyCostGrid *grid, JoyGridField *field, JoyError *error);

void joy_grid_field_free(JoyGridField *field); // safe to repeat

#endif
