// Level documents (.joylevel).
#ifndef JOYSIM_LEVEL_H
#define JOYSIM_LEVEL_H

#include "joysim/body.h"

// A level that has passed validation. It never changes.
typedef struct JoyLevel JoyLevel;

// Reads UTF-8 JSON. A fault gives JOY_INVALID_DOCUMENT with its path, or its line and column; more
// than 64 MiB or 128 levels of nesting gives JOY_LIMIT_EXCEEDED.
JoyStatus joy_level_parse(const char *text, size_t size, JoyLevel **level, JoyError *error);

// The level as JSON with every default filled in.
JoyStatus joy_level_serialize(const JoyLevel *level, JoyBytes *text, JoyError *error);

void joy_level_destroy(JoyLevel *level); // NULL is accepted

#endif
