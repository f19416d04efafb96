// Strict JSON, held in cJSON trees.
#ifndef JOY_CORE_JSON_JSON_H
#define JOY_CORE_JSON_JSON_H

#include <cJSON.h>
#include <string.h>

#include "core/json/pool.h"

enum { JOY_JSON_MAX_BYTES = 64 << 20, JOY_JSON_MAX_DEPTH = 128 };

// Reads UTF-8, with or without a byte order mark. Bad JSON gives JOY_INVALID_DOCUMENT with its line
// and column. In the tree:
// - no string or key holds U+0000, and no number is infinite;
// - a repeated key has its first place and its last value;
// - a number that its double does not spell (1.0, or a 64-bit integer) has that in `valuestring`.
// Free the tree with cJSON_Delete.
JoyStatus joy_json_parse(const char *text, size_t size, cJSON **root, JoyError *error);

// The same and several times quicker, into a pool; NULL on a failure. The tree may be relinked, but
// no part of it may go to a function of cJSON that frees.
cJSON *joy_json_read(JoyJsonPool *pool, const char *text, size_t size, JoyError *error);

// False, with JOY_LIMIT_EXCEEDED, for the size of a text that is too long to be read.
bool joy_json_check_size(size_t size, JoyError *error);

// Most keys differ in their first byte, which saves the call.
JSON_HOT bool json_same_key(const char *a, const char *b) { return *a == *b && strcmp(a, b) == 0; }

// The member with exactly this key. NULL if there is none, or if `object` is NULL.
static inline cJSON *json_member(const cJSON *object, const char *key) {
    cJSON *member = object && key ? object->child : NULL;
    while (member && member->string && !json_same_key(member->string, key)) {
        member = member->next;
    }
    return member && member->string ? member : NULL;
}

#endif
