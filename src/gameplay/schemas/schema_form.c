#include "gameplay/schemas/schema_form.h"

#include <string.h>

#include "core/json/fields.h"
#include "core/json/name_index.h"
#include "joysim/schema.h"

static const char *const KIND_NAMES[KIND_COUNT] = {
    "number", "boolean", "text", "choice", "vector3", "color", "asset", "record", "list"};

typedef enum PropertyType { NAME, TEXT, NUMBER, FLAG, TEXTS, RECORD, RECORDS, ANY } PropertyType;

// A table of these ends with a key of NULL.
typedef struct Property {
    const char *key;
    uint8_t type;
    bool required;
} Property;

static const Property SCHEMA_PROPERTIES[] = {
    {"type", NAME, true},        {"presets", RECORDS, true},
    {"label", TEXT, true},       {"category", TEXT, true},
    {"description", TEXT, true}, {"fields", RECORDS, true},
    {"requires", TEXTS},         {0},
};

static const Property FIELD_PROPERTIES[] = {
    {"name", NAME, true},  {"kind", TEXT, true},   {"label", TEXT},
    {"description", TEXT}, {"unit", TEXT},         {"step", NUMBER},
    {"default", ANY},      {"required", FLAG},     {"min", NUMBER},
    {"max", NUMBER},       {"minExclusive", FLAG}, {"integer", FLAG},
    {"choices", TEXTS},    {"assetKinds", TEXTS},  {"items", RECORDS},
    {"fields", RECORDS},   {"when", RECORD},       {0},
};

static const Property CONDITION_PROPERTIES[] = {
    {"field", TEXT, true}, {"equals", TEXTS, true}, {0}};

static const Property PRESET_PROPERTIES[] = {
    {"id", NAME, true}, {"label", TEXT, true}, {"data", RECORD, true}, {0}};

cJSON *joy_schema_first(const cJSON *object, const char *key) {
    const cJSON *list = json_member(object, key);
    return list ? list->child : NULL;
}

const char *joy_schema_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_member(object, key));
}

bool joy_schema_lists(const cJSON *object, const char *key, const char *text) {
    FOR_EACH_IN(item, object, key) {
        if (text && strcmp(item->valuestring, text) == 0) {
            return true;
        }
    }
    return false;
}

FieldKind joy_schema_kind(const cJSON *field) {
    const char *name = joy_schema_text(field, "kind");
    FieldKind kind = KIND_NUMBER;
    while (kind < KIND_COUNT && strcmp(name, KIND_NAMES[kind]) != 0) {
        kind++;
    }
    return kind;
}

const cJSON *joy_schema_find_field(const cJSON *object, const char *key, const char *name) {
    FOR_EACH_IN(field, object, key) {
        if (strcmp(joy_schema_text(field, "name"), name) == 0) {
            return field;
        }
    }
    return NULL;
}

bool joy_schema_is_active(const cJSON *field, const cJSON *record) {
    const cJSON *when = json_member(field, "when");
    return !cJSON_IsObject(when) ||
           joy_schema_lists(when, "equals",
                            joy_schema_text(record, joy_schema_text(when, "field")));
}

static bool refuse(JoyError *error, const char *path, const char *complaint, const char *name) {
    joy_fail(error, JOY_INVALID_ARGUMENT, path, "%s %s", complaint, joy_json_quote(name).text);
    return false;
}

static bool check_list(const char *key, const cJSON *list, PropertyType type, JoyError *error) {
    bool passes = list && cJSON_IsArray(list);
    uint32_t count = 0;
    for (const cJSON *item = passes ? list->child : NULL; item; item = item->next, count++) {
        passes = passes && (type == TEXTS ? cJSON_IsString(item) : cJSON_IsObject(item));
    }
    if (count > JOY_MAX_SCHEMA_LIST) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, key, "must hold at most %d items, got %u",
                 JOY_MAX_SCHEMA_LIST, count);
        return false;
    }
    return joy_json_expect(error, key, list, passes,
                           type == TEXTS ? "an array of strings" : "an array of objects");
}

static bool check_type(const char *key, const cJSON *value, PropertyType type, JoyError *error) {
    switch (type) {
    case NAME:
        return joy_json_expect_name(error, key, value);
    case TEXT:
        return joy_json_expect(error, key, value, cJSON_IsString(value), "a string");
    case NUMBER:
        return joy_json_expect(error, key, value, cJSON_IsNumber(value), "a number");
    case FLAG:
        return joy_json_expect(error, key, value, cJSON_IsBool(value), "true or false");
    case RECORD:
        return joy_json_expect(error, key, value, cJSON_IsObject(value), "an object");
    case TEXTS:
    case RECORDS:
        return check_list(key, value, type, error);
    case ANY:
        break;
    }
    return true;
}

static bool says_nothing(const cJSON *value, PropertyType type) {
    return cJSON_IsNull(value) || (type == FLAG && cJSON_IsFalse(value)) ||
           (type == TEXTS && cJSON_IsArray(value) && !value->child);
}

static bool check_properties(cJSON *object, const Property *properties, JoyError *error) {
    for (const Property *property = properties; property->key; property++) {
        cJSON *value = json_member(object, property->key);
        if (!property->required && says_nothing(value, property->type)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(object, value));
        } else if ((value || property->required) &&
                   !check_type(property->key, value, property->type, error)) {
            return false;
        }
    }
    for (const cJSON *value = object->child; value; value = value->next) {
        const Property *property = properties;
        while (property->key && strcmp(property->key, value->string) != 0) {
            property++;
        }
        if (!property->key) {
            JoyShortText step = joy_json_path_step(value->string);
            joy_fail(error, JOY_INVALID_ARGUMENT, step.text + (*step.text == '.'),
                     "is not a known property");
            return false;
        }
    }
    return true;
}

bool joy_schema_check_condition(cJSON *field, JoyError *error) {
    cJSON *when = json_member(field, "when");
    if (!when || cJSON_IsNull(when)) {
        return true;
    }
    if (!check_type("when", when, RECORD, error)) {
        return false;
    }
    if (!check_properties(when, CONDITION_PROPERTIES, error)) {
        joy_error_inside(error, "when");
        return false;
    }
    return true;
}

// `seen` has the names of the earlier elements of a list.
static bool check_unique(JoyNameIndex *seen, const cJSON *element, const char *key,
                         JoyError *error) {
    const char *name = joy_schema_text(element, key);
    uint32_t count = seen->count;
    return joy_name_index_add(seen, name) == count ||
           refuse(error, key, "must be unique in its list, and repeats", name);
}

static bool check_preset(cJSON *preset, JoyNameIndex *seen, JoyError *error) {
    return check_properties(preset, PRESET_PROPERTIES, error) &&
           check_unique(seen, preset, "id", error);
}

static bool check_elements(cJSON *object, const char *key,
                           bool (*check)(cJSON *element, JoyNameIndex *seen, JoyError *error),
                           JoyError *error) {
    JoyNameIndex seen = {0};
    if (!joy_name_index_reset(&seen, (uint32_t)cJSON_GetArraySize(json_member(object, key)))) {
        joy_fail_out_of_memory(error);
        return false;
    }
    uint32_t index = 0;
    cJSON *element = joy_schema_first(object, key);
    for (; element && check(element, &seen, error); element = element->next) {
        index++;
    }
    joy_name_index_free(&seen);
    if (element) {
        joy_error_inside(error, "%s[%u]", key, index);
    }
    return !element;
}

static bool check_fields(cJSON *object, const char *key, JoyError *error);

static bool check_field(cJSON *field, JoyNameIndex *seen, JoyError *error) {
    if (!check_properties(field, FIELD_PROPERTIES, error) ||
        !check_unique(seen, field, "name", error) || !joy_schema_check_condition(field, error)) {
        return false;
    }
    const char *name = joy_schema_text(field, "name");
    FieldKind kind = joy_schema_kind(field);
    return joy_json_expect(
               error, "kind", json_member(field, "kind"), kind < KIND_COUNT,
               "number, boolean, text, choice, vector3, color, asset, record or list") &&
           (kind != KIND_CHOICE || json_member(field, "choices") ||
            refuse(error, "choices", "must list a choice or more for the field", name)) &&
           (kind != KIND_ASSET || json_member(field, "assetKinds") ||
            refuse(error, "assetKinds", "must list an asset kind or more for the field", name)) &&
           (kind == KIND_LIST || !json_member(field, "items") ||
            refuse(error, "items", "belongs to a list, and not to the field", name)) &&
           (kind == KIND_RECORD || !json_member(field, "fields") ||
            refuse(error, "fields", "belongs to a record, and not to the field", name)) &&
           check_fields(field, kind == KIND_LIST ? "items" : "fields", error);
}

// Conditions come last, since one may name a later field.
static bool check_fields(cJSON *object, const char *key, JoyError *error) {
    if (!json_member(object, key)) {
        return true;
    }
    if (!check_elements(object, key, check_field, error)) {
        return false;
    }
    uint32_t index = 0;
    FOR_EACH_IN(field, object, key) {
        const char *name = joy_schema_text(json_member(field, "when"), "field");
        const cJSON *sibling = name ? joy_schema_find_field(object, key, name) : NULL;
        if (name && (!sibling || joy_schema_kind(sibling) != KIND_CHOICE)) {
            joy_fail(error, JOY_INVALID_ARGUMENT, "when.field",
                     "must name a choice field beside %s, got %s",
                     joy_json_quote(joy_schema_text(field, "name")).text,
                     joy_json_quote(name).text);
            joy_error_inside(error, "%s[%u]", key, index);
            return false;
        }
        index++;
    }
    return true;
}

bool joy_schema_check(cJSON *schema, JoyError *error) {
    return check_type("schema", schema, RECORD, error) &&
           check_properties(schema, SCHEMA_PROPERTIES, error) &&
           joy_json_expect(error, "presets", json_member(schema, "presets"),
                           joy_schema_first(schema, "presets"), "one preset or more") &&
           check_fields(schema, "fields", error) &&
           check_elements(schema, "presets", check_preset, error);
}
