#include "gameplay/documents/asset_path.h"

#include <stdio.h>
#include <string.h>

#include "core/json/fields.h"
#include "core/json/unicode.h"
#include "joysim/object.h"

const char *const JOY_OBJECT_EXTENSION = ".joyobject";

static const char *text_of(const cJSON *value) {
    const char *text = cJSON_GetStringValue(value);
    return text ? text : "";
}

static bool has_safe_characters(const char *path) {
    for (; *path; path++) {
        if ((uint8_t)*path < ' ' || strchr("\\?#%:", *path)) {
            return false;
        }
    }
    return true;
}

static bool has_safe_segments(const char *path) {
    for (;; path++) {
        size_t length = strcspn(path, "/");
        if (length <= 2 && strspn(path, ".") == length) {
            return false;
        }
        path += length;
        if (*path == '\0') {
            return true;
        }
    }
}

static bool has_extension(const char *path, const char *extension) {
    if (strlen(path) < strlen(extension)) {
        return false;
    }
    for (path += strlen(path) - strlen(extension); *path; path++, extension++) {
        if ((*path >= 'A' && *path <= 'Z' ? *path - 'A' + 'a' : *path) != *extension) {
            return false;
        }
    }
    return true;
}

static bool expect_extension(JoyError *error, const char *field, const cJSON *value,
                             const char *const *extensions, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (has_extension(text_of(value), extensions[i])) {
            return true;
        }
    }
    char rule[sizeof error->path] = "a path that ends in";
    for (uint32_t i = 0; i < count; i++) {
        size_t length = strlen(rule);
        snprintf(rule + length, sizeof rule - length, "%s %s", i > 0 ? " or" : "", extensions[i]);
    }
    return joy_json_expect(error, field, value, count == 0, rule);
}

bool joy_expect_asset_path(JoyError *error, const char *field, const cJSON *value,
                           const char *const *extensions, uint32_t extension_count) {
    static const char ROOT[] = "assets/";
    const char *path = text_of(value);
    return joy_json_expect(error, field, value, strncmp(path, ROOT, strlen(ROOT)) == 0,
                           "a path that starts with assets/") &&
           joy_json_expect(error, field, value, has_safe_characters(path) && joy_is_utf8(path),
                           "a path without \\ ? # % : or control characters") &&
           joy_json_expect(error, field, value, has_safe_segments(path),
                           "a path without empty, . or .. segments") &&
           expect_extension(error, field, value, extensions, extension_count);
}

JoyStatus joy_check_asset_path(const char *path, const char *const *extensions,
                               uint32_t extension_count, JoyError *error) {
    cJSON value = {.type = cJSON_String, .valuestring = (char *)path};
    if (joy_expect_asset_path(error, "path", path ? &value : NULL, extensions, extension_count)) {
        return JOY_OK;
    }
    return error->status = JOY_INVALID_ARGUMENT;
}
