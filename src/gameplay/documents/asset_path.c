#include "gameplay/documents/asset_path.h"

#include <stdio.h>
#include <string.h>

#include "core/json/fields.h"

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

bool joy_expect_asset_path(JoyError *error, const char *field, const cJSON *value,
                           const char *extension) {
    static const char ROOT[] = "assets/";
    const char *path = cJSON_IsString(value) ? value->valuestring : "";
    JoyShortText ending;
    snprintf(ending.text, sizeof ending.text, "a path that ends in %s", extension);
    return joy_json_expect(error, field, value, strncmp(path, ROOT, strlen(ROOT)) == 0,
                           "a path that starts with assets/") &&
           joy_json_expect(error, field, value, has_safe_characters(path),
                           "a path without \\ ? # % : or control characters") &&
           joy_json_expect(error, field, value, has_safe_segments(path),
                           "a path without empty, . or .. segments") &&
           joy_json_expect(error, field, value, has_extension(path, extension), ending.text);
}
