// One update, and the requests that it applies.
#ifndef JOY_GAMEPLAY_ENTITIES_UPDATE_H
#define JOY_GAMEPLAY_ENTITIES_UPDATE_H

#include "gameplay/entities/bytes.h"

// Requests are stored in order: a number that is 1 for a spawn, then a piece with the definition,
// or with the id and its zero.
bool joy_are_stored_requests(Reader stored);

#endif
