#include "core/buffer.h"
#include "test.h"

enum { MOST_SIDE = 40, MOST_CELLS = MOST_SIDE * MOST_SIDE };

typedef struct Board {
    JoyCostGrid grid;
    double costs[MOST_CELLS];
    uint64_t around[4];
} Board;

static uint32_t neighbors(void *context, uint64_t cell, const uint64_t **cells) {
    Board *board = context;
    uint32_t columns = board->grid.columns;
    uint32_t count = 0;
    board->around[count] = cell + 1;
    count += cell % columns < columns - 1;
    board->around[count] = cell - 1;
    count += cell % columns > 0;
    board->around[count] = cell + columns;
    count += cell + columns < board->grid.cell_count;
    board->around[count] = cell - columns;
    *cells = board->around;
    return count + (cell >= columns);
}

static bool step_cost(void *context, uint64_t from, uint64_t to, double *cost) {
    (void)from;
    *cost = ((Board *)context)->costs[to];
    return *cost != INFINITY;
}

static JoyGridSearch search_of(Board *board) {
    return (JoyGridSearch){board->grid.start, board->grid.budget, MOST_CELLS,
                           neighbors,         step_cost,          board};
}

static void lay_out(Board *board, const char *rows, uint32_t start, double budget) {
    board->grid = (JoyCostGrid){board->costs, 0, (uint32_t)strcspn(rows, " "), start, budget, -1};
    for (; *rows; rows++) {
        if (*rows != ' ') {
            board->costs[board->grid.cell_count++] =
                *rows == '#' ? INFINITY : (double)(*rows - '0');
        }
    }
}

// Runs both forms, which must agree.
static JoyStatus search_twice(Board *board, JoyGridRoutes *routes) {
    JoyGridSearch search = search_of(board);
    JoyGridField field = {0};
    JoyError error;
    JoyStatus status = joy_search_cost_grid(&board->grid, &field, &error);
    status = status == JOY_OK ? joy_search_grid(&search, routes, &error) : status;
    CHECK(status != JOY_OK || routes->count == field.reached_count);
    for (uint32_t i = 0; status == JOY_OK && i < routes->count; i++) {
        JoyGridRoute route = routes->items[i];
        CHECK(field.order[i] == route.cell && field.costs[route.cell] == route.cost);
        CHECK(field.previous[route.cell] ==
              (i == 0 ? JOY_NO_CELL : (int32_t)routes->items[route.previous].cell));
    }
    joy_grid_field_free(&field);
    return status;
}

static void check_recorded(Board *board, uint64_t target, const char *expected) {
    JoyGridRoutes routes = {0};
    CHECK(search_twice(board, &routes) == JOY_OK);
    JoyBuffer text = {0};
    for (uint32_t i = 1; i < routes.count; i++) {
        JoyGridRoute route = routes.items[i];
        joy_buffer_print(&text, "%d:%d:%d ", (int)route.cell, (int)route.cost,
                         (int)routes.items[route.previous].cell);
    }
    uint64_t cells[MOST_CELLS];
    uint32_t length = 0;
    JoyError error;
    CHECK(joy_trace_grid_route(&routes, target, cells, &length, &error) == JOY_OK);
    joy_buffer_print(&text, "via");
    for (uint32_t i = 0; i < length; i++) {
        joy_buffer_print(&text, " %d", (int)cells[i]);
    }
    joy_buffer_append(&text, "", 1);
    CHECK_TEXT((const char *)text.bytes.items, expected);
    joy_buffer_free(&text);
    joy_grid_routes_free(&routes);
}

TEST(joys_recorded_grids_settle_in_joys_order) {
    Board board;
    lay_out(&board, "1131 1#11 1111", 0, 4);
    check_recorded(&board, 10, "1:1:0 4:1:0 8:2:4 9:3:8 2:4:1 10:4:9 via 0 4 8 9 10");
    board.grid.budget = INFINITY;
    check_recorded(&board, 5, "1:1:0 4:1:0 8:2:4 9:3:8 2:4:1 10:4:9 3:5:2 6:5:2 11:5:10 7:6:3 via");
    lay_out(&board, "12131 2#2#1 11912 3#111", 7, 9);
    check_recorded(&board, 19,
                   "2:1:7 1:3:2 3:4:2 0:4:1 4:5:3 5:6:0 9:6:4 10:7:5 14:8:9 11:8:10 12:9:7 "
                   "13:9:14 19:9:14 via 7 2 3 4 9 14 19");
    lay_out(&board, "111 111 111", 0, INFINITY);
    check_recorded(&board, 8, "1:1:0 3:1:0 2:2:1 4:2:1 6:2:3 5:3:2 7:3:4 8:4:5 via 0 1 2 5 8");
}

// Outliers go to the heap, and so do cells that crowd one bucket.
static void scatter(Board *board, uint32_t columns, uint32_t rows, double unit, double outlier) {
    uint32_t count = columns * rows;
    uint32_t start = (uint32_t)test_random(0, 1e6f) % count;
    board->grid = (JoyCostGrid){board->costs, count, columns, start, INFINITY, INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        float chance = test_random(0, 1);
        double cost = chance < 0.02f ? outlier : unit * floorf(test_random(0, 50));
        board->costs[i] = chance > 0.85f ? INFINITY : cost;
    }
}

TEST(both_forms_of_search_agree_on_random_grids) {
    const double scales[][2] = {{1, 1},   {0.1, 7},    {0.1, 3e3},    {1, 1e12},
                                {0, 0.0}, {5e-324, 0}, {3e306, 1e308}};
    Board board;
    for (int i = 0; i < 140; i++) {
        uint32_t columns = (uint32_t)test_random(1, MOST_SIDE);
        scatter(&board, columns, (uint32_t)test_random(1, MOST_SIDE), scales[i % 7][0],
                scales[i % 7][1]);
        board.grid.budget = i % 3 ? INFINITY : 200 * scales[i % 7][0];
        JoyGridRoutes routes = {0};
        CHECK(search_twice(&board, &routes) == JOY_OK);
        joy_grid_routes_free(&routes);
    }
}

TEST(a_search_survives_the_failure_of_each_allocation) {
    Board board;
    scatter(&board, MOST_SIDE, MOST_SIDE, 1, 1e12);
    size_t heap = joy_heap_bytes();
    JoyGridRoutes routes = {0};
    JoyStatus status = JOY_OUT_OF_MEMORY;
    for (int32_t successes = 0; status != JOY_OK; successes++) {
        CHECK(status == JOY_OUT_OF_MEMORY && joy_heap_bytes() == heap);
        joy_fail_allocations_after(successes);
        status = search_twice(&board, &routes);
    }
    CHECK(routes.count > MOST_CELLS / 2);
    joy_grid_routes_free(&routes);
}

TEST(bad_searches_and_broken_routes_are_refused) {
    Board board;
    lay_out(&board, "11 11", 0, INFINITY);
    JoyGridRoutes routes = {0};
    JoyError error;
    JoyGridSearch search = joy_grid_search_defaults();
    CHECK(joy_search_grid(&search, &routes, &error) == JOY_INVALID_ARGUMENT);
    search = search_of(&board);
    search.cell_limit = 3;
    CHECK(joy_search_grid(&search, &routes, &error) == JOY_LIMIT_EXCEEDED && !routes.items);
    search.cell_limit = 4;
    CHECK(joy_search_grid(&search, &routes, &error) == JOY_OK);
    uint64_t cells[4];
    uint32_t length;
    for (int32_t previous = 3; previous <= 4; previous++) {
        routes.items[0].previous = previous;
        CHECK(joy_trace_grid_route(&routes, 3, cells, &length, &error) == JOY_INVALID_ARGUMENT);
    }
    joy_grid_routes_free(&routes);
    board.costs[3] = -2;
    CHECK(joy_search_grid(&search, &routes, &error) == JOY_INVALID_ARGUMENT);
    CHECK(search_twice(&board, &routes) == JOY_INVALID_ARGUMENT);
}
