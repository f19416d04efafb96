// JavaScript's objects hold less than JSON's text: a number is a double with no spelling, and keys
// such as "2" always come first, in rising order.
#ifndef JOY_GAMEPLAY_DOCUMENTS_DRAFT_H
#define JOY_GAMEPLAY_DOCUMENTS_DRAFT_H

#include "core/json/json.h"

// Gives a value that has been through JavaScript what it lost there, wherever it otherwise agrees
// with the original. `draft` is in a pool, and borrows from `original` afterwards. False if memory
// ran out.
bool joy_draft_restore(cJSON *draft, const cJSON *original);

#endif
