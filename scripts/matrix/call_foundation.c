// The native half of tests/js/parity/foundation.test.mjs. Its argument names a job. It reads that
// job's cases from standard input and writes the answers, all as doubles.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "joysim/joysim.h"

enum { MOST_CELLS = 4096 };

static JoyError error;

static void require(bool passes) {
    if (!passes) {
        fprintf(stderr, "the input is cut short, or a call failed: %s\n", error.message);
        exit(1);
    }
}

static void get_bytes(void *to, size_t size) { require(fread(to, size, 1, stdin) == 1); }

static double get(void) {
    double value;
    get_bytes(&value, sizeof value);
    return value;
}

static void put(double value) { fwrite(&value, sizeof value, 1, stdout); }

#define PUT_ALL(...) fwrite((double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}), 1, stdout)
#define XYZ(vector) (vector).x, (vector).y, (vector).z
#define RGBA(color) (color).red, (color).green, (color).blue, (color).alpha

static void put_light(JoyCelestialLight light) {
    PUT_ALL(XYZ(light.direction), XYZ(light.color), light.intensity, light.angular_radius);
}

static void answer_environment(void) {
    JoyEnvironmentOptions options;
    JoyEnvironment *environment;
    get_bytes(&options, sizeof options);
    require(joy_environment_create(&options, &environment, &error) == JOY_OK);
    for (int steps = (int)get(); steps > 0; steps--) {
        require(joy_environment_step(environment, get()) == JOY_OK);
        JoyEnvironmentFrame frame = joy_environment_sample(environment);
        PUT_ALL(frame.elapsed_seconds, frame.time_of_day, frame.primary_light == JOY_LIGHT_SUN);
        put_light(frame.sun);
        put_light(frame.moon);
        PUT_ALL(XYZ(frame.skylight.color), frame.skylight.intensity,
                XYZ(frame.skylight.ground_color));
        PUT_ALL(XYZ(frame.wind.direction), frame.wind.speed, XYZ(frame.wind.velocity));
    }
    uint64_t hash;
    JoyBytes saved;
    require(joy_environment_hash(environment, NULL, &hash) == JOY_OK);
    require(joy_environment_save(environment, NULL, &saved) == JOY_OK);
    PUT_ALL((uint32_t)(hash >> 32), (uint32_t)hash);
    for (size_t i = 0; i < saved.size; i++) {
        put(saved.data[i]);
    }
    joy_bytes_free(&saved);
    joy_environment_destroy(environment);
}

static void answer_color(void) {
    double in[4];
    get_bytes(in, sizeof in);
    JoyColor color = {(float)in[0], (float)in[1], (float)in[2], (float)in[3]};
    JoyLinearColor linear = joy_color_to_linear(color);
    JoyColor encoded = joy_linear_color_to_srgb(joy_color_reinterpret_as_linear(color));
    JoyLinearColor scaled = joy_linear_color_scaled(linear, color.alpha);
    JoyRgba8 bytes = joy_color_to_rgba8(color);
    JoyColor rounded = joy_color_from_rgba8(bytes);
    PUT_ALL(RGBA(linear), RGBA(encoded), RGBA(scaled), RGBA(bytes), RGBA(rounded));
}

static uint32_t neighbors(void *context, uint64_t cell, const uint64_t **cells) {
    static uint64_t found[4];
    const JoyCostGrid *grid = context;
    const uint64_t sides[] = {cell + 1, cell - 1, cell + grid->columns, cell - grid->columns};
    uint32_t count = 0;
    for (int i = 0; i < 4; i++) {
        bool keeps_row = sides[i] / grid->columns == cell / grid->columns;
        if (sides[i] < grid->cell_count && (i >= 2 || keeps_row)) {
            found[count++] = sides[i];
        }
    }
    *cells = found;
    return count;
}

static bool step_cost(void *context, uint64_t from, uint64_t to, double *cost) {
    const JoyCostGrid *grid = context;
    (void)from;
    *cost = grid->costs[to];
    return *cost != grid->wall;
}

static void answer_routes(void) {
    static double costs[MOST_CELLS];
    JoyCostGrid grid = joy_cost_grid_defaults();
    grid.costs = costs;
    grid.cell_count = (uint32_t)get();
    grid.columns = (uint32_t)get();
    grid.start = (uint32_t)get();
    grid.budget = get();
    require(grid.cell_count <= MOST_CELLS);
    get_bytes(costs, grid.cell_count * sizeof *costs);

    JoyGridField field;
    require(joy_search_cost_grid(&grid, &field, &error) == JOY_OK);
    for (uint32_t i = 0; i < field.reached_count; i++) {
        PUT_ALL(field.order[i], field.costs[field.order[i]], field.previous[field.order[i]]);
    }
    joy_grid_field_free(&field);

    JoyGridSearch search = {grid.start, grid.budget, MOST_CELLS, neighbors, step_cost, &grid};
    JoyGridRoutes routes;
    require(joy_search_grid(&search, &routes, &error) == JOY_OK);
    for (uint32_t i = 0; i < routes.count; i++) {
        JoyGridRoute route = routes.items[i];
        PUT_ALL((double)route.cell, route.cost,
                route.previous == JOY_NO_CELL ? -1 : (double)routes.items[route.previous].cell);
    }
    joy_grid_routes_free(&routes);
}

int main(int count, char **arguments) {
    require(count == 2);
    void (*answer)(void) = strcmp(arguments[1], "environment") == 0 ? answer_environment
                           : strcmp(arguments[1], "color") == 0     ? answer_color
                                                                    : answer_routes;
    for (int cases = (int)get(); cases > 0; cases--) {
        answer();
    }
    return 0;
}
