// Keys for the host's terrain colliders that were made without one. A key is picked from the
// world's state alone, so peers agree on it. The host then knows its own by a mark, the holder,
// which is no part of that state but comes and goes with the colliders in a rewind.
#ifndef JOY_HOST_WASM_TERRAIN_H
#define JOY_HOST_WASM_TERRAIN_H

#include "joysim/terrain_colliders.h"

// The keys from here up are picked, and never given.
enum { JOY_FIRST_PICKED_TERRAIN_KEY = 1 << 30 };

// The key that `holder` has, or else the picked one that `terrain` has, or else the first free one.
// They may be 0 and NULL.
uint32_t joy_wasm_terrain_key(const JoyWorld *world, uint32_t holder, const JoyTerrain *terrain);

// Marks the key's colliders unless they have a holder, and gives the holder that they then have.
uint32_t joy_wasm_hold_terrain(JoyWorld *world, uint32_t key, uint32_t holder);

#endif
