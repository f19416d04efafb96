// Hooks that live in JavaScript.
#include "gameplay/runtime/runtime.h"
#include "host/wasm/exports.h"
#include "host/wasm/imports.h"
#include "physics/world.h"

static bool call_before_tick(void *context, double tick) {
    (void)context;
    return joy_host_call_hook(JOY_HOST_BEFORE_TICK, NULL, NULL, tick);
}

static bool call_after_tick(void *context, double tick) {
    (void)context;
    return joy_host_call_hook(JOY_HOST_AFTER_TICK, NULL, NULL, tick);
}

const JoyTickHooks *joy_wasm_tick_hooks(bool before_tick, bool after_tick) {
    static const JoyTickHooks HOOKS[2][2] = {
        {{0}, {NULL, call_after_tick}}, {{call_before_tick}, {call_before_tick, call_after_tick}}};
    return &HOOKS[before_tick][after_tick];
}

void joy_wasm_time_steps(JoyWorld *world) { world->stopwatch.now = joy_host_now; }

// The host throws what its hook threw, so any failure will do.
static JoyStatus call_host(JoyHostHook hook, const void *given, void *out) {
    return joy_host_call_hook(hook, given, out, 0) ? JOY_OK : JOY_INVALID_ARGUMENT;
}

#define FORWARD(name, hook)                                                                        \
    static JoyStatus name(const JoyHookCall *call) { return call_host(hook, call, NULL); }

FORWARD(on_start, JOY_HOST_ON_START)
FORWARD(update, JOY_HOST_UPDATE)
FORWARD(on_end, JOY_HOST_ON_END)
FORWARD(reset_control, JOY_HOST_RESET_CONTROL)
FORWARD(save, JOY_HOST_SAVE)
FORWARD(restore, JOY_HOST_RESTORE)
FORWARD(drop, JOY_HOST_DROP)

static JoyStatus make(const JoyHookCall *call, JoyInstance *instance) {
    return call_host(JOY_HOST_MAKE, call, instance);
}

static JoyStatus sample(const JoyHookCall *call, JoyIntent *intent) {
    return call_host(JOY_HOST_SAMPLE, call, intent);
}

static JoyStatus set_up(JoyRuntime *runtime, void *context, JoyError *error) {
    (void)context;
    (void)error;
    return call_host(JOY_HOST_SET_UP, runtime, NULL);
}

void joy_wasm_fill_instance(JoyInstance *instance, void *object, uint32_t hooks) {
    *instance = (JoyInstance){
        .object = object,
        .on_start = hooks & 1u << JOY_HOST_ON_START ? on_start : NULL,
        .update = hooks & 1u << JOY_HOST_UPDATE ? update : NULL,
        .on_end = hooks & 1u << JOY_HOST_ON_END ? on_end : NULL,
        .reset_control = hooks & 1u << JOY_HOST_RESET_CONTROL ? reset_control : NULL,
        .save = hooks & 1u << JOY_HOST_SAVE ? save : NULL,
        .restore = hooks & 1u << JOY_HOST_RESTORE ? restore : NULL,
        .drop = drop,
    };
}

void *joy_wasm_factory(bool is_driver) { return (void *)(is_driver ? joy_make_driver : make); }

void *joy_wasm_sampler(void) { return (void *)sample; }

void joy_wasm_runtime_defaults(JoyRuntimeOptions *options) {
    *options = joy_runtime_defaults();
    options->set_up = set_up;
}

bool joy_wasm_is_level(const JoyRuntime *runtime) { return runtime->entities.build; }
