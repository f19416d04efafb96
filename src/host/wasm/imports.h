// All that joysim.wasm asks of its host. Neither function throws.
#ifndef JOY_HOST_WASM_IMPORTS_H
#define JOY_HOST_WASM_IMPORTS_H

#include "joysim/base.h"

#define JOY_IMPORT(name) __attribute__((import_module("env"), import_name(#name)))

// Makes the memory at least this large. False if that would pass the instance's limit.
JOY_IMPORT(joy_host_grow_memory) bool joy_host_grow_memory(size_t bytes);

// Runs a hook of the innermost joy_wasm_step. False if the hook threw.
JOY_IMPORT(joy_host_call_hook) bool joy_host_call_hook(bool after_tick, double tick);

#endif
