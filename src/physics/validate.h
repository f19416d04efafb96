// The rules that a world's state keeps between calls. A loaded save must pass both halves.
#ifndef JOY_PHYSICS_VALIDATE_H
#define JOY_PHYSICS_VALIDATE_H

#include "physics/world.h"

// Settings, bodies, motions and vehicles. It reads only the fields that a save holds.
JoyStatus joy_validate_description(JoyWorld *world, JoyError *error);

// Envelopes and pairs, against a valid description whose bodies are indexed and whose motions
// have their ranks. It fills the moving tree and the set of pairs as it goes.
JoyStatus joy_load_caches(JoyWorld *world, JoyError *error);

#endif
