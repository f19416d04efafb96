// The search over cells that callbacks describe, and the tracing of its routes.
#include <math.h>

#include "core/error.h"
#include "core/map.h"
#include "gameplay/navigation/frontier.h"

typedef struct Walk {
    JoyGridSearch search;
    JoyFrontier *frontier;
    JoyMap numbers; // by cell ^ start, so that the one key a map cannot hold is the start's
    JOY_ARRAY(uint64_t) cells;
    JOY_ARRAY(JoyGridRoute) routes;
    JoyError *error;
} Walk;

JoyGridSearch joy_grid_search_defaults(void) {
    return (JoyGridSearch){.budget = INFINITY, .cell_limit = JOY_DEFAULT_CELL_LIMIT};
}

// NO_INDEX if memory ran out.
static uint32_t number_of(Walk *walk, uint64_t cell) {
    uint64_t key = cell ^ walk->search.start;
    uint32_t number = key == 0 ? 0 : map_find(&walk->numbers, key);
    if (number == NO_INDEX && ARRAY_RESERVE_EXTRA(walk->cells, 1) &&
        joy_map_reserve(&walk->numbers, walk->cells.count)) {
        number = walk->cells.count;
        joy_map_add(&walk->numbers, key, number);
        ARRAY_PUSH(walk->cells) = cell;
    }
    return number;
}

static JoyStatus offer_neighbors(Walk *walk, uint64_t from) {
    const JoyGridSearch *search = &walk->search;
    const uint64_t *neighbors = NULL;
    uint32_t count = search->neighbors(search->context, from, &neighbors);
    JoyStatus status = JOY_OK;
    for (uint32_t i = 0; i < count && status == JOY_OK; i++) {
        uint32_t number = number_of(walk, neighbors[i]);
        double cost = NAN;
        if (number == NO_INDEX) {
            status = joy_fail_out_of_memory(walk->error);
        } else if (!joy_frontier_is_settled(walk->frontier, number) &&
                   search->step_cost(search->context, from, neighbors[i], &cost)) {
            status = joy_frontier_offer(walk->frontier, number, cost, walk->error);
        }
    }
    return status;
}

static JoyStatus settle_all(Walk *walk) {
    if (!ARRAY_RESERVE(walk->cells, 1)) {
        return joy_fail_out_of_memory(walk->error);
    }
    ARRAY_PUSH(walk->cells) = walk->search.start;
    for (;;) {
        JoySettled settled;
        JoyStatus status = joy_frontier_settle(walk->frontier, &settled, walk->error);
        if (status != JOY_OK || settled.cell == JOY_NO_CELL) {
            return status;
        }
        if (!ARRAY_RESERVE_EXTRA(walk->routes, 1)) {
            return joy_fail_out_of_memory(walk->error);
        }
        uint64_t cell = walk->cells.items[settled.cell];
        ARRAY_PUSH(walk->routes) = (JoyGridRoute){cell, settled.cost, settled.previous};
        status = offer_neighbors(walk, cell);
        if (status != JOY_OK) {
            return status;
        }
    }
}

JoyStatus joy_search_grid(const JoyGridSearch *search, JoyGridRoutes *routes, JoyError *error) {
    if (!search->neighbors || !search->step_cost) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, search->neighbors ? "stepCost" : "neighbors",
                        "must be a function, got NULL");
    }
    Walk walk = {.search = *search, .numbers = {.has_values = true}, .error = error};
    JoyStatus status =
        joy_frontier_create(search->budget, search->cell_limit, &walk.frontier, error);
    status = status == JOY_OK ? settle_all(&walk) : status;
    joy_frontier_destroy(walk.frontier);
    joy_map_free(&walk.numbers);
    joy_free(walk.cells.items);
    if (status == JOY_OK) {
        *routes = (JoyGridRoutes){walk.routes.items, walk.routes.count};
    } else {
        joy_free(walk.routes.items);
    }
    return status;
}

JoyStatus joy_trace_grid_route(const JoyGridRoutes *routes, uint64_t target, uint64_t *cells,
                               uint32_t *length, JoyError *error) {
    int32_t last = (int32_t)routes->count - 1;
    while (last != JOY_NO_CELL && routes->items[last].cell != target) {
        last--;
    }
    uint32_t count = 0;
    for (int32_t i = last; i != JOY_NO_CELL; i = routes->items[i].previous) {
        if ((uint32_t)i >= routes->count || count++ == routes->count) {
            return joy_fail(error, JOY_INVALID_ARGUMENT, "routes",
                            "must lead back to a start, not round a cycle or to a missing cell");
        }
    }
    *length = count;
    for (int32_t i = last; count > 0; i = routes->items[i].previous) {
        cells[--count] = routes->items[i].cell;
    }
    return JOY_OK;
}

void joy_grid_routes_free(JoyGridRoutes *routes) {
    joy_free(routes->items);
    *routes = (JoyGridRoutes){0};
}
