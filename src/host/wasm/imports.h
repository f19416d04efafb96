// All that joysim.wasm asks of its host. None of it throws.
#ifndef JOY_HOST_WASM_IMPORTS_H
#define JOY_HOST_WASM_IMPORTS_H

#include "joysim/base.h"

#define JOY_IMPORT(name) __attribute__((import_module("env"), import_name(#name)))

// Makes the memory at least this large. False if that would pass the instance's limit.
JOY_IMPORT(joy_host_grow_memory) bool joy_host_grow_memory(size_t bytes);

// Milliseconds from any origin, for statistics alone.
JOY_IMPORT(joy_host_now) double joy_host_now(void);

typedef enum JoyHostHook {
    // Those of a JoyInstance. `given` is the JoyHookCall.
    JOY_HOST_ON_START,
    JOY_HOST_UPDATE,
    JOY_HOST_ON_END,
    JOY_HOST_RESET_CONTROL,
    JOY_HOST_SAVE,
    JOY_HOST_RESTORE,
    JOY_HOST_DROP,
    JOY_HOST_MAKE,   // and `out` is the JoyInstance
    JOY_HOST_SAMPLE, // and `out` is the JoyIntent
    JOY_HOST_SET_UP, // `given` is the JoyRuntime
    JOY_HOST_BEFORE_TICK,
    JOY_HOST_AFTER_TICK,
} JoyHostHook;

// Runs a hook for the host's innermost call that can have any. False if the hook threw.
JOY_IMPORT(joy_host_call_hook)
bool joy_host_call_hook(JoyHostHook hook, const void *given, void *out, double tick);

#endif
