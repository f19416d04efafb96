#include "core/json/fields.h"

#include <math.h>
#include <string.h>

#include "core/json/unicode.h"

bool joy_json_expect(JoyError *error, const char *path, const cJSON *value, bool passes,
                     const char *rule) {
    if (passes) {
        return true;
    }
    if (value) {
        joy_fail(error, JOY_INVALID_DOCUMENT, path, "must be %s, got %s", rule,
                 joy_json_describe(value).text);
    } else {
        joy_fail(error, JOY_INVALID_DOCUMENT, path, "is missing; it must be %s", rule);
    }
    return false;
}

bool joy_json_expect_name(JoyError *error, const char *path, const cJSON *value) {
    return joy_json_expect(error, path, value,
                           cJSON_IsString(value) && !joy_is_blank(value->valuestring),
                           "a string that is not blank");
}

bool joy_json_read_vector(JoyError *error, const char *path, const cJSON *value, JoyVec3 *vector) {
    if (!joy_json_expect(error, path, value, cJSON_IsArray(value) && cJSON_GetArraySize(value) == 3,
                         "an array of three numbers")) {
        return false;
    }
    float axes[3];
    const cJSON *axis = value->child;
    for (int i = 0; i < 3; i++, axis = axis->next) {
        axes[i] = (float)axis->valuedouble;
        if (!cJSON_IsNumber(axis) || !isfinite(axes[i])) {
            joy_fail(error, JOY_INVALID_DOCUMENT, path, "must hold three numbers%s, got %s for %c",
                     cJSON_IsNumber(axis) ? " that fit a 32-bit float" : "",
                     joy_json_describe(axis).text, 'x' + i);
            return false;
        }
    }
    *vector = (JoyVec3){axes[0], axes[1], axes[2]};
    return true;
}

void joy_error_inside_element(JoyError *error, const char *list, uint32_t index, const char *name) {
    JoyError inner = *error;
    joy_error_inside(error, "%s[%u]", list, index);
    if (name) {
        memcpy(error->message, inner.message, sizeof error->message);
        joy_error_prefix(error, "%s[%u] %s: ", list, index, joy_json_quote(name).text);
    }
}
