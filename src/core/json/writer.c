#include "core/json/writer.h"

#include "core/json/spelling.h"
#include "core/number_text.h"

// Pieces are a few bytes long, so a loop beats strlen and memcpy.
static void put_byte(JoyJsonWriter *writer, char byte) {
    if (writer->buffer.bytes.count < writer->buffer.bytes.capacity) {
        ARRAY_PUSH(writer->buffer.bytes) = (uint8_t)byte;
    } else {
        joy_buffer_append(&writer->buffer, &(char){byte}, 1);
    }
}

static void put(JoyJsonWriter *writer, const char *text) {
    for (; *text; text++) {
        put_byte(writer, *text);
    }
}

static void put_string(JoyJsonWriter *writer, const char *text) {
    put_byte(writer, '"');
    for (; *text; text++) {
        if ((uint8_t)*text < ' ' || *text == '"' || *text == '\\') {
            put(writer, joy_json_escape((uint8_t)*text).text);
        } else {
            put_byte(writer, *text);
        }
    }
    put_byte(writer, '"');
}

static void start_line(JoyJsonWriter *writer) {
    if (writer->one_line) {
        return;
    }
    put(writer, "\n");
    for (uint32_t i = 0; i < writer->depth && !writer->buffer.failed; i++) {
        put(writer, "  ");
    }
}

static void start_value(JoyJsonWriter *writer, const char *key) {
    if (writer->needs_comma) {
        put_byte(writer, ',');
    }
    if (writer->depth > 0) {
        start_line(writer);
    }
    if (key) {
        put_string(writer, key);
        put(writer, writer->one_line ? ":" : ": ");
    }
    writer->needs_comma = true;
}

void joy_json_open(JoyJsonWriter *writer, const char *key, char bracket) {
    start_value(writer, key);
    put_byte(writer, bracket);
    writer->depth++;
    writer->needs_comma = false;
}

void joy_json_close(JoyJsonWriter *writer, char bracket) {
    writer->depth--;
    if (writer->needs_comma) {
        start_line(writer);
    }
    put_byte(writer, bracket);
    writer->needs_comma = true;
}

void joy_json_write_string(JoyJsonWriter *writer, const char *key, const char *text) {
    start_value(writer, key);
    put_string(writer, text);
}

void joy_json_write_token(JoyJsonWriter *writer, const char *key, const char *token) {
    start_value(writer, key);
    put(writer, token);
}

void joy_json_write_value(JoyJsonWriter *writer, const char *key, const cJSON *value) {
    if (cJSON_IsString(value)) {
        joy_json_write_string(writer, key, value->valuestring);
    } else if (cJSON_IsArray(value) || cJSON_IsObject(value)) {
        bool is_object = cJSON_IsObject(value);
        joy_json_open(writer, key, is_object ? '{' : '[');
        for (const cJSON *child = value->child; child; child = child->next) {
            joy_json_write_value(writer, is_object ? child->string : NULL, child);
        }
        joy_json_close(writer, is_object ? '}' : ']');
    } else if (cJSON_IsNumber(value) && !value->valuestring) {
        joy_json_write_token(writer, key, joy_double_text(value->valuedouble).text);
    } else {
        joy_json_write_token(writer, key, joy_json_token(value).text);
    }
}

JoyStatus joy_json_finish(JoyJsonWriter *writer, JoyBytes *text, JoyError *error) {
    put(writer, "\n");
    return joy_buffer_finish(&writer->buffer, text, error);
}
