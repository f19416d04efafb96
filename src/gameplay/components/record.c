#include "gameplay/components/record.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/number_text.h"

const cJSON *joy_record_field(const cJSON *record, const char *key) {
    const cJSON *value = json_member(record, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static bool read_flag(const char *key, const cJSON *value, bool *flag, JoyError *error) {
    *flag = cJSON_IsTrue(value);
    return joy_json_expect(error, key, value, cJSON_IsBool(value), "true or false");
}

static bool read_axes(const char *key, const cJSON *value, bool *axes, JoyError *error) {
    bool passes = cJSON_IsArray(value) && cJSON_GetArraySize(value) == 3;
    for (const cJSON *axis = value->child; passes && axis; axis = axis->next) {
        passes = cJSON_IsBool(axis);
        *axes++ = cJSON_IsTrue(axis);
    }
    return joy_json_expect(error, key, value, passes, "an array of three booleans");
}

static bool read_doubles(const char *key, const cJSON *value, double *axes, JoyError *error) {
    bool passes = joy_json_read_vector(error, key, value, &(JoyVec3){0});
    for (const cJSON *axis = value->child; passes && axis; axis = axis->next) {
        *axes++ = axis->valuedouble;
    }
    return passes;
}

static bool read_whole(const char *key, const cJSON *value, bool may_be_negative, uint32_t *whole,
                       JoyError *error) {
    double number = value->valuedouble;
    bool passes = cJSON_IsNumber(value) && number == floor(number) &&
                  number >= (may_be_negative ? INT32_MIN : 0) && number <= UINT32_MAX;
    *whole = passes ? (uint32_t)(int64_t)number : 0;
    return joy_json_expect(error, key, value, passes,
                           may_be_negative ? "a whole number of 32 bits"
                                           : "a whole number from 0 to 2^32 - 1");
}

bool joy_record_read(const cJSON *record, const char *key, RecordKind kind, void *target,
                     JoyError *error) {
    const cJSON *value = joy_record_field(record, key);
    if (!value) {
        return true;
    }
    switch (kind) {
    case RECORD_FLOAT:
        *(float *)target = (float)value->valuedouble;
        break;
    case RECORD_DOUBLE:
        *(double *)target = value->valuedouble;
        break;
    case RECORD_FLAG:
        return read_flag(key, value, target, error);
    case RECORD_VECTOR:
        return joy_json_read_vector(error, key, value, target);
    case RECORD_TEXT:
        *(const char **)target = value->valuestring;
        return joy_json_expect(error, key, value, cJSON_IsString(value), "a string");
    case RECORD_DOUBLES:
        return read_doubles(key, value, target, error);
    case RECORD_AXES:
        return read_axes(key, value, target, error);
    case RECORD_COUNT:
    case RECORD_BITS:
        return read_whole(key, value, kind == RECORD_BITS, target, error);
    }
    return joy_json_expect(error, key, value, cJSON_IsNumber(value), "a number");
}

bool joy_record_read_all(const cJSON *record, const RecordField *fields, void *options,
                         JoyError *error) {
    char *base = options;
    for (const RecordField *field = fields; field->key; field++) {
        if (!joy_record_read(record, field->key, field->kind, base + field->offset, error)) {
            return false;
        }
        if (field->given_offset && joy_record_field(record, field->key)) {
            *(bool *)(base + field->given_offset) = true;
        }
    }
    return true;
}

bool joy_record_read_choice(const cJSON *record, const char *key, const char *const *names,
                            uint32_t count, uint32_t *choice, JoyError *error) {
    const cJSON *value = joy_record_field(record, key);
    for (uint32_t i = 0; cJSON_IsString(value) && i < count; i++) {
        if (strcmp(value->valuestring, names[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    char rule[128] = "";
    for (uint32_t i = 0; i < count; i++) {
        size_t length = strlen(rule);
        const char *separator = i + 1 < count ? ", " : " or ";
        snprintf(rule + length, sizeof rule - length, "%s\"%s\"", i ? separator : "", names[i]);
    }
    return joy_json_expect(error, key, value, false, rule);
}

bool joy_record_read_list(const cJSON *record, const char *key, const cJSON **list,
                          JoyError *error) {
    *list = joy_record_field(record, key);
    return joy_json_expect(error, key, *list, cJSON_IsArray(*list), "an array");
}

static bool refuse_vector(const char *path, JoyVec3 value, const char *rule, const char *owner,
                          JoyError *error) {
    joy_fail(error, JOY_INVALID_DOCUMENT, path, "must be %s%s, got [%s, %s, %s]", rule, owner,
             joy_float_text(value.x).text, joy_float_text(value.y).text,
             joy_float_text(value.z).text);
    return false;
}

bool joy_record_check_positive(const char *path, JoyVec3 value, JoyError *error) {
    return (value.x > 0.0f && value.y > 0.0f && value.z > 0.0f) ||
           refuse_vector(path, value, "greater than 0 on every axis", "", error);
}

bool joy_record_check_even_scale(JoyVec3 scale, bool along_y, const char *owner, JoyError *error) {
    return (scale.x == scale.z && (!along_y || scale.x == scale.y)) ||
           refuse_vector("transform.scale", scale,
                         along_y ? "the same on every axis for a " : "the same on X and Z for a ",
                         owner, error);
}

bool joy_record_fail_inside(const char *parent, JoyError *error) {
    joy_error_inside(error, "%s", parent);
    return false;
}

bool joy_record_fail_in_element(const char *list, uint32_t index, JoyError *error) {
    joy_error_inside(error, "%s[%u]", list, index);
    return false;
}

bool joy_record_expect_element(const char *list, uint32_t index, const cJSON *element,
                               JoyError *error) {
    if (cJSON_IsObject(element)) {
        return true;
    }
    JoyShortText path;
    snprintf(path.text, sizeof path.text, "%s[%u]", list, index);
    return joy_json_expect(error, path.text, element, false, "an object");
}

bool joy_record_fail_as_document(JoyError *error) {
    if (error->status == JOY_INVALID_ARGUMENT) {
        error->status = JOY_INVALID_DOCUMENT;
    }
    return false;
}
