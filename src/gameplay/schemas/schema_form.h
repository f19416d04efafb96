// A schema as the catalog keeps it: JSON that has been checked, without the properties that say
// nothing.
#ifndef JOY_GAMEPLAY_SCHEMAS_SCHEMA_FORM_H
#define JOY_GAMEPLAY_SCHEMAS_SCHEMA_FORM_H

#include "core/json/json.h"

typedef enum FieldKind {
    KIND_NUMBER,
    KIND_BOOLEAN,
    KIND_TEXT,
    KIND_CHOICE,
    KIND_VECTOR,
    KIND_COLOR,
    KIND_ASSET,
    KIND_RECORD,
    KIND_LIST,
    KIND_COUNT,
} FieldKind;

// Visits the elements of `object[key]`, if it is there.
#define FOR_EACH_IN(item, object, key)                                                             \
    for (cJSON *item = joy_schema_first(object, key); item; (item) = (item)->next) /* NOLINT */

cJSON *joy_schema_first(const cJSON *object, const char *key);

// NULL if it is missing or no string.
const char *joy_schema_text(const cJSON *object, const char *key);

// Whether the list of strings at `object[key]` has the text, which may be NULL.
bool joy_schema_lists(const cJSON *object, const char *key, const char *text);

FieldKind joy_schema_kind(const cJSON *field);

// The field with this name among `object[key]`, or NULL.
const cJSON *joy_schema_find_field(const cJSON *object, const char *key, const char *name);

bool joy_schema_is_active(const cJSON *field, const cJSON *record);

// These check what they are given and tidy it in place. An error's path starts inside it.
bool joy_schema_check(cJSON *schema, JoyError *error);
bool joy_schema_check_condition(cJSON *field, JoyError *error);

#endif
