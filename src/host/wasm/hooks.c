// Tick hooks that live in JavaScript.
#include "host/wasm/exports.h"
#include "host/wasm/imports.h"

static bool call_before_tick(void *context, double tick) {
    (void)context;
    return joy_host_call_hook(false, tick);
}

static bool call_after_tick(void *context, double tick) {
    (void)context;
    return joy_host_call_hook(true, tick);
}

JoyStatus joy_wasm_step(JoyWorld *world, float elapsed_seconds, bool before_tick, bool after_tick,
                        uint32_t *steps_run) {
    JoyTickHooks hooks = {
        .before_tick = before_tick ? call_before_tick : NULL,
        .after_tick = after_tick ? call_after_tick : NULL,
    };
    uint32_t steps = 0;
    JoyStatus status = joy_world_step(world, elapsed_seconds, &hooks, &steps);
    *steps_run = steps;
    return status;
}
