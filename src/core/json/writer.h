// Writes JSON as JSON.stringify(value, null, 2) lays it out, or on one line. cJSON's own printer
// loses digits and indents with tabs.
#ifndef JOY_CORE_JSON_WRITER_H
#define JOY_CORE_JSON_WRITER_H

#include "core/buffer.h"
#include "core/json/json.h"

// Start with a zeroed one.
typedef struct JoyJsonWriter {
    JoyBuffer buffer;
    bool one_line;
    bool needs_comma;
    uint32_t depth;
} JoyJsonWriter;

// In each of these `key` is NULL for the root and for an element of an array.
void joy_json_open(JoyJsonWriter *writer, const char *key, char bracket);
void joy_json_write_string(JoyJsonWriter *writer, const char *key, const char *text);
void joy_json_write_token(JoyJsonWriter *writer, const char *key, const char *token); // as it is
void joy_json_write_value(JoyJsonWriter *writer, const char *key, const cJSON *value);

void joy_json_close(JoyJsonWriter *writer, char bracket);

// Ends the last line and hands the text over, or reports that memory ran out on the way.
JoyStatus joy_json_finish(JoyJsonWriter *writer, JoyBytes *text, JoyError *error);

#endif
