#include "core/json/unicode.h"

#include <string.h>

static bool is_continuation(char byte) { return ((uint8_t)byte & 0xc0U) == 0x80U; }

JoyCharacter joy_decode_utf8(const char *text, const char *end) {
    static const uint32_t LEAST_CODE_OF_LENGTH[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = (uint8_t)*text;
    if (lead < 0x80) {
        return (JoyCharacter){lead, 1};
    }
    uint32_t length = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    if (lead < 0xc0 || lead >= 0xf8 || (size_t)(end - text) < length) {
        return (JoyCharacter){0};
    }
    uint32_t code = lead & (0x7fU >> length);
    for (uint32_t i = 1; i < length; i++) {
        if (!is_continuation(text[i])) {
            return (JoyCharacter){0};
        }
        code = code << 6 | ((uint8_t)text[i] & 0x3fU);
    }
    if (code < LEAST_CODE_OF_LENGTH[length] || code > 0x10ffff ||
        (code >= 0xd800 && code <= 0xdfff)) {
        return (JoyCharacter){0};
    }
    return (JoyCharacter){code, length};
}

bool joy_is_utf8(const char *text) {
    const char *end = text + strlen(text);
    for (uint32_t length = 1; text < end && length > 0; text += length) {
        length = joy_decode_utf8(text, end).length;
    }
    return text == end;
}

char *joy_encode_utf8(char *text, uint32_t code) {
    static const uint8_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    uint32_t more = 0U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *text++ = (char)(LEADS[more] | code >> 6 * more);
    while (more-- > 0) {
        *text++ = (char)(0x80U | (code >> 6 * more & 0x3fU));
    }
    return text;
}

size_t joy_count_characters(const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += !is_continuation(text[i]);
    }
    return count;
}

static bool is_white_space(uint32_t code) {
    return (code >= 0x09 && code <= 0x0d) || code == 0x20 || code == 0x85 || code == 0xa0 ||
           code == 0x1680 || (code >= 0x2000 && code <= 0x200a) || code == 0x2028 ||
           code == 0x2029 || code == 0x202f || code == 0x205f || code == 0x3000;
}

bool joy_is_blank(const char *text) {
    const char *end = text + strlen(text);
    while (text < end) {
        JoyCharacter character = joy_decode_utf8(text, end);
        if (!is_white_space(character.code)) {
            return false;
        }
        text += character.length;
    }
    return true;
}
