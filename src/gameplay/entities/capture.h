// From the live entities to what checkpoints, hashes and saves hold.
//
// An entity's extras are a piece with its intent, then for each part: a number of PART_ flags, a
// piece with its type and record, and a piece with its state. The parts' serials follow, unhashed.
#ifndef JOY_GAMEPLAY_ENTITIES_CAPTURE_H
#define JOY_GAMEPLAY_ENTITIES_CAPTURE_H

#include "gameplay/entities/bytes.h"

enum { PART_IS_BEHAVIOUR = 1, PART_HAS_STATE = 2 };

// Brings `records`, `holdings`, `system_states` and the ledger's hash up to date.
JoyStatus joy_capture_entities(JoyEntityWorld *world);

#endif
