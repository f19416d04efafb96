#include "core/error.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/number_text.h"

// Text that was cut to fit must not end in part of a UTF-8 sequence.
static void drop_partial_character(char *text, size_t capacity) {
    size_t length = strlen(text);
    if (length + 1 < capacity) {
        return;
    }
    while (length > 0 && ((unsigned char)text[length - 1] & 0xc0U) == 0x80U) {
        length--;
    }
    if (length > 0 && (unsigned char)text[length - 1] >= 0xc0U) {
        length--;
    }
    text[length] = '\0';
}

static void prepend(char *text, size_t capacity, const char *front) {
    size_t front_length = strlen(front);
    front_length = front_length < capacity ? front_length : capacity - 1;
    size_t room = capacity - 1 - front_length;
    size_t kept = strlen(text) < room ? strlen(text) : room;
    memmove(text + front_length, text, kept);
    text[front_length + kept] = '\0';
    memcpy(text, front, front_length); // NOLINT(bugprone-not-null-terminated-result)
    drop_partial_character(text, capacity);
}

static void prepend_to_both(JoyError *error, const char *front) {
    prepend(error->path, sizeof error->path, front);
    prepend(error->message, sizeof error->message, front);
}

JoyStatus joy_fail(JoyError *error, JoyStatus status, const char *path, const char *format, ...) {
    JoyError made = {.status = status}; // the arguments may point into `error`
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    prepend(made.message, sizeof made.message, *path ? " " : "");
    prepend_to_both(&made, path);
    *error = made;
    return status;
}

JoyStatus joy_fail_out_of_memory(JoyError *error) {
    return joy_fail(error, JOY_OUT_OF_MEMORY, "", "out of memory");
}

void joy_error_inside(JoyError *error, const char *format, ...) {
    if (!*error->path) {
        return;
    }
    char parent[sizeof error->path];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(parent, sizeof parent, format, arguments);
    va_end(arguments);
    drop_partial_character(parent, sizeof parent);
    prepend_to_both(error, *error->path == '[' ? "" : ".");
    prepend_to_both(error, parent);
}

void joy_error_prefix(JoyError *error, const char *format, ...) {
    char front[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(front, sizeof front, format, arguments);
    va_end(arguments);
    prepend(error->message, sizeof error->message, front);
}

static bool refuse(JoyError *error, const char *path, const char *rule, double bound,
                   const char *given) {
    joy_fail(error, JOY_INVALID_ARGUMENT, path, "must be %s %s, got %s", rule,
             joy_float_text((float)bound).text, given);
    return false;
}

bool joy_check_range(JoyError *error, const char *path, float value, float least, float most) {
    if (!isfinite(value)) {
        joy_fail(error, JOY_INVALID_ARGUMENT, path, "must be a finite number, got %s",
                 joy_float_text(value).text);
        return false;
    }
    if (value < least) {
        return refuse(error, path, "at least", least, joy_float_text(value).text);
    }
    return value <= most || refuse(error, path, "at most", most, joy_float_text(value).text);
}

bool joy_check_positive(JoyError *error, const char *path, float value, float most) {
    if (value <= 0.0f) {
        return refuse(error, path, "greater than", 0, joy_float_text(value).text);
    }
    return joy_check_range(error, path, value, 0.0f, most);
}

bool joy_check_count(JoyError *error, const char *path, uint32_t value, uint32_t least,
                     uint32_t most) {
    if (value < least) {
        return refuse(error, path, "at least", least, joy_double_text(value).text);
    }
    return value <= most || refuse(error, path, "at most", most, joy_double_text(value).text);
}

bool joy_check_vector(JoyError *error, const char *path, JoyVec3 value, float most) {
    return joy_check_range(error, path, value.x, -most, most) &&
           joy_check_range(error, path, value.y, -most, most) &&
           joy_check_range(error, path, value.z, -most, most);
}
