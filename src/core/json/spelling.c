#include "core/json/spelling.h"

#include <stdio.h>
#include <string.h>

#include "core/json/unicode.h"
#include "core/number_text.h"

// Enough to know a name by, and little enough that three fit in one message.
enum { MAX_QUOTED_BYTES = 80, REPLACEMENT_CHARACTER = 0xfffd };

static JoyShortText short_text(const char *text) {
    JoyShortText copy;
    size_t size = strlen(text) < sizeof copy.text ? strlen(text) : sizeof copy.text - 1;
    memcpy(copy.text, text, size);
    copy.text[size] = '\0';
    return copy;
}

JoyShortText joy_json_escape(uint32_t code) {
    static const char CHARACTERS[] = "\"\\\b\f\n\r\t";
    static const char LETTERS[] = "\"\\bfnrt";
    for (size_t i = 0; CHARACTERS[i]; i++) {
        if (code == (uint8_t)CHARACTERS[i]) {
            return (JoyShortText){{'\\', LETTERS[i]}};
        }
    }
    JoyShortText escape;
    snprintf(escape.text, sizeof escape.text, "\\u%04x", code);
    return escape;
}

JoyShortText joy_json_token(const cJSON *value) {
    if (cJSON_IsNumber(value)) {
        return value->valuestring ? short_text(value->valuestring)
                                  : short_text(joy_double_text(value->valuedouble).text);
    }
    if (cJSON_IsBool(value)) {
        return short_text(cJSON_IsTrue(value) ? "true" : "false");
    }
    return short_text("null");
}

// Control characters, and the two separators at which some programs break a line.
static bool disturbs_a_line(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029;
}

JoyShortText joy_json_quote(const char *text) {
    JoyShortText quoted = {"\""};
    size_t length = 1;
    const char *end = text + strlen(text);
    while (text < end) {
        JoyCharacter character = joy_decode_utf8(text, end);
        JoyShortText piece = {{0}};
        if (character.length == 0) {
            piece = joy_json_escape(REPLACEMENT_CHARACTER);
            character.length = 1;
        } else if (disturbs_a_line(character.code) || *text == '"' || *text == '\\') {
            piece = joy_json_escape(character.code);
        } else {
            memcpy(piece.text, text, character.length);
        }
        size_t piece_length = strlen(piece.text);
        if (length + piece_length > MAX_QUOTED_BYTES) {
            break;
        }
        memcpy(quoted.text + length, piece.text, piece_length);
        length += piece_length;
        text += character.length;
    }
    snprintf(quoted.text + length, sizeof quoted.text - length, "%s\"", text < end ? "..." : "");
    return quoted;
}

JoyShortText joy_json_path_step(const char *key) {
    size_t plain = strspn(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$-");
    JoyShortText step;
    if (plain > 0 && plain <= MAX_QUOTED_BYTES && key[plain] == '\0') {
        snprintf(step.text, sizeof step.text, ".%.*s", MAX_QUOTED_BYTES, key);
    } else {
        snprintf(step.text, sizeof step.text, "[%.90s]", joy_json_quote(key).text);
    }
    return step;
}

JoyShortText joy_json_describe(const cJSON *value) {
    if (cJSON_IsString(value)) {
        return joy_json_quote(value->valuestring);
    }
    if (cJSON_IsArray(value)) {
        int count = cJSON_GetArraySize(value);
        JoyShortText array;
        snprintf(array.text, sizeof array.text, "an array of %d item%s", count,
                 count == 1 ? "" : "s");
        return array;
    }
    return cJSON_IsObject(value) ? short_text("an object") : joy_json_token(value);
}
