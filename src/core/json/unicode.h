// Characters of UTF-8 text.
#ifndef JOY_CORE_JSON_UNICODE_H
#define JOY_CORE_JSON_UNICODE_H

#include "joysim/base.h"

typedef struct JoyCharacter {
    uint32_t code;
    uint32_t length; // in bytes; 0 if they are not valid UTF-8
} JoyCharacter;

// The character that starts at `text`, which is before `end`.
JoyCharacter joy_decode_utf8(const char *text, const char *end);

bool joy_is_utf8(const char *text);

// Writes the character and returns its end.
char *joy_encode_utf8(char *text, uint32_t code);

// How many characters start in these bytes.
size_t joy_count_characters(const char *text, size_t size);

// True if the text is empty or holds only Unicode White_Space.
bool joy_is_blank(const char *text);

#endif
