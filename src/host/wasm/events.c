#include "host/wasm/exports.h"
#include "physics/world.h"

uint32_t joy_wasm_event_revision(const JoyWorld *world) { return world->event_revision; }
