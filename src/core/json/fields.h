// The checks that readers of documents are made of. Each is true if the value passes; otherwise it
// sets JOY_INVALID_DOCUMENT at `path`. A value of NULL is a field that is missing.
#ifndef JOY_CORE_JSON_FIELDS_H
#define JOY_CORE_JSON_FIELDS_H

#include "core/error.h"
#include "core/json/spelling.h"

// Unless `passes`, fails with "<path> must be <rule>, got <value>".
bool joy_json_expect(JoyError *error, const char *path, const cJSON *value, bool passes,
                     const char *rule);

// A string that is not blank.
bool joy_json_expect_name(JoyError *error, const char *path, const cJSON *value);

// Exactly three numbers that are finite as floats.
bool joy_json_read_vector(JoyError *error, const char *path, const cJSON *value, JoyVec3 *vector);

// Moves an error into the element of a list. With a `name` the message reads
// `entities[2] "kart": mass must...`, and without one `entities[2].mass must...`.
void joy_error_inside_element(JoyError *error, const char *list, uint32_t index, const char *name);

#endif
