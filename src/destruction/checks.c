#include "destruction/checks.h"

#include <math.h>

#include "core/json/unicode.h"
#include "core/number_text.h"

bool joy_check_doubles(JoyError *error, const char *path, const double *values, uint32_t count,
                       Sign sign) {
    for (uint32_t i = 0; i < count; i++) {
        const char *rule = !isfinite(values[i])                      ? "a finite number"
                           : sign == POSITIVE && values[i] <= 0.0    ? "greater than 0"
                           : sign == NOT_NEGATIVE && values[i] < 0.0 ? "at least 0"
                                                                     : NULL;
        if (rule) {
            joy_fail(error, JOY_INVALID_ARGUMENT, path, "must be %s, got %s", rule,
                     joy_double_text(values[i]).text);
            return false;
        }
    }
    return true;
}

bool joy_check_label(JoyError *error, const char *path, const char *text) {
    if (text && *text && joy_is_utf8(text)) {
        return true;
    }
    joy_fail(error, JOY_INVALID_ARGUMENT, path,
             text && *text ? "must be UTF-8" : "must not be empty");
    return false;
}
