// The native half of tests/js/parity/durable.test.mjs. It plays that story, and writes the head and
// any new entry of each commit.
#include <stdio.h>
#include <stdlib.h>

#include "joysim/joysim.h"

static JoyError error;

static void require(JoyStatus status) {
    if (status != JOY_OK) {
        fprintf(stderr, "a call failed with status %d: %s\n", status, error.message);
        exit(1);
    }
}

static void put(JoyBytes bytes) {
    if (bytes.size > 0 && fwrite(bytes.data, bytes.size, 1, stdout) != 1) {
        exit(1);
    }
}

static void commit(JoyDurable *durable) {
    JoyCommit made;
    require(joy_durable_commit(durable, &made, &error));
    put(made.head);
    put(made.appends ? made.changes : made.base);
}

static void build(JoyWorld *world) {
    JoyBodyOptions options = joy_body_defaults();
    JoyBody body;
    options.shape = JOY_SHAPE_PLANE;
    require(joy_world_create_body(world, &options, &body));
    options = joy_body_defaults();
    options.mass = 1.0f;
    options.position = (JoyVec3){0.0f, 1.0f, 0.0f};
    options.angular_velocity = (JoyVec3){1.0f, 2.0f, 3.0f};
    require(joy_world_create_body(world, &options, &body));
}

int main(void) {
    JoyWorldOptions physics = joy_world_defaults();
    physics.sleep = true;
    JoyDurableOptions options = joy_durable_defaults();
    options.tick.tiers[options.tick.tier_count++] = (JoyTickTier){1.0 / 20.0, 2};
    options.tick.slow_steps = 10;
    JoyWorld *world;
    JoyDurable *durable;
    require(joy_world_create(&physics, &world, &error));
    require(joy_durable_create(world, NULL, &options, JOY_SIMULATION_VERSION, &durable, &error));
    commit(durable);
    joy_durable_open(durable);
    build(world);
    commit(durable);
    for (int i = 0; !joy_durable_status(durable).is_parked; i++) {
        joy_durable_open(durable);
        require(joy_durable_tick(durable, 1.7e12 + 37.0 * i, &error));
        commit(durable);
    }
    joy_durable_destroy(durable);
    joy_world_destroy(world);
    return 0;
}
