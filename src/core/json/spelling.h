// Small pieces of JSON as text, for documents and for messages.
#ifndef JOY_CORE_JSON_SPELLING_H
#define JOY_CORE_JSON_SPELLING_H

#include "core/json/json.h"

typedef struct JoyShortText {
    char text[96];
} JoyShortText;

// The escape for a character below U+10000: \n where JSON has a short one, otherwise \u001f.
JoyShortText joy_json_escape(uint32_t code);

// A number, true, false or null.
JoyShortText joy_json_token(const cJSON *value);

// A user's text, fit for a message of one line: quoted, escaped, and cut short with "...".
JoyShortText joy_json_quote(const char *text);

// A user's key as a step of a path: .mass, or ["top speed"] if it is not a plain word.
JoyShortText joy_json_path_step(const char *key);

// What a message says was given: the value itself, "an object" or "an array of 2 items".
JoyShortText joy_json_describe(const cJSON *value);

#endif
