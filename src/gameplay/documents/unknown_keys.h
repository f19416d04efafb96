// Keys that the format does not know are written back, so that an editor loses nothing: `$schema`
// before the known keys of an object, and the others after them. `object` may be NULL.
#ifndef JOY_GAMEPLAY_DOCUMENTS_UNKNOWN_KEYS_H
#define JOY_GAMEPLAY_DOCUMENTS_UNKNOWN_KEYS_H

#include "core/json/writer.h"

// `known` ends with NULL.
bool joy_is_known_key(const char *key, const char *const *known);

void joy_open_authored_object(JoyJsonWriter *writer, const char *key, const cJSON *object);
void joy_close_authored_object(JoyJsonWriter *writer, const cJSON *object,
                               const char *const *known);

#endif
