// Strict JSON, held in cJSON trees. Free a tree with cJSON_Delete.
#ifndef JOY_CORE_JSON_JSON_H
#define JOY_CORE_JSON_JSON_H

#include <cJSON.h>

#include "joysim/base.h"

enum { JOY_JSON_MAX_BYTES = 64 << 20, JOY_JSON_MAX_DEPTH = 128 };

// Reads UTF-8, with or without a byte order mark. Bad JSON gives JOY_INVALID_DOCUMENT with its line
// and column. In the tree:
// - no string or key holds U+0000, and no number is infinite;
// - a repeated key has its first place and its last value;
// - a number that its double does not spell (1.0, or a 64-bit integer) has that in `valuestring`.
JoyStatus joy_json_parse(const char *text, size_t size, cJSON **root, JoyError *error);

// The member with exactly this key. NULL if there is none, or if `object` is NULL.
static inline cJSON *json_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

#endif
