// What joysim.wasm exports beside the C API. scripts/generate-abi.mjs reads the headers in this
// folder, and exports each function that the bindings name.
#ifndef JOY_HOST_WASM_EXPORTS_H
#define JOY_HOST_WASM_EXPORTS_H

#include "core/handle.h"    // joy_seed_stamps
#include "core/json/json.h" // the limits of a document
#include "core/memory.h"    // joy_allocate and joy_free
#include "core/stateful.h"
#include "joysim/runtime.h"
#include "joysim/world.h"

// A block that lasts as long as the instance and is not counted by joy_heap_bytes.
void *joy_wasm_allocate_scratch(size_t size);

// The host's tick hooks, or just one of them.
const JoyTickHooks *joy_wasm_tick_hooks(bool before_tick, bool after_tick);

// Gives the world the host's clock, and keeps the times that it has.
void joy_wasm_time_steps(JoyWorld *world);

// An instance whose hooks are the host's: `drop`, and each JoyHostHook whose bit is set in `hooks`.
void joy_wasm_fill_instance(JoyInstance *instance, void *object, uint32_t hooks);

// The JoyFactory that asks the host, or else joy_make_driver; and the JoySampler that asks the
// host.
void *joy_wasm_factory(bool is_driver);
void *joy_wasm_sampler(void);

// The defaults, with a `set_up` that is the host's.
void joy_wasm_runtime_defaults(JoyRuntimeOptions *options);

// Whether it is a level runtime, which a save also says.
bool joy_wasm_is_level(const JoyRuntime *runtime);

// Changes whenever the world's events may have, so that the host can keep its decoded copy.
uint32_t joy_wasm_event_revision(const JoyWorld *world);

// Identifies the layouts and signatures that the module was built with. Its definition is
// generated.
int32_t joy_wasm_abi_fingerprint(void);

#endif
