#include "core/json/writer.h"

#include "core/json/spelling.h"
#include "core/number_text.h"

enum { RUN_BYTES = 64 };

// Room for this many more bytes, or NULL. Pieces are short, so loops beat strlen and memcpy.
JSON_HOT uint8_t *room_for(JoyJsonWriter *writer, size_t size) {
    JoyBuffer *buffer = &writer->buffer;
    if (size > buffer->bytes.capacity - buffer->bytes.count) {
        buffer->failed = buffer->failed || !ARRAY_RESERVE_EXTRA(buffer->bytes, size);
    }
    return buffer->failed ? NULL : buffer->bytes.items + buffer->bytes.count;
}

JSON_HOT void put_byte(JoyJsonWriter *writer, char byte) {
    uint8_t *at = room_for(writer, 1);
    if (at) {
        *at = (uint8_t)byte;
        writer->buffer.bytes.count++;
    }
}

// Copies the text up to its end or, in a string, to the first byte that needs an escape.
JSON_HOT const char *put_run(JoyJsonWriter *writer, const char *text, bool in_string) {
    for (uint8_t *start; (start = room_for(writer, RUN_BYTES));) {
        uint32_t count = 0;
        for (; count < RUN_BYTES; count++) {
            uint8_t byte = (uint8_t)text[count];
            if (in_string ? byte < ' ' || byte == '"' || byte == '\\' : byte == 0) {
                writer->buffer.bytes.count += count;
                return text + count;
            }
            start[count] = byte;
        }
        writer->buffer.bytes.count += count;
        text += count;
    }
    return "";
}

static void put(JoyJsonWriter *writer, const char *text) { put_run(writer, text, false); }

static void put_string(JoyJsonWriter *writer, const char *text) {
    put_byte(writer, '"');
    while (*(text = put_run(writer, text, true))) {
        put(writer, joy_json_escape((uint8_t)*text++).text);
    }
    put_byte(writer, '"');
}

static void start_line(JoyJsonWriter *writer) {
    put(writer, "\n");
    for (uint32_t i = 0; i < writer->depth && !writer->buffer.failed; i++) {
        put(writer, "  ");
    }
}

static void start_value(JoyJsonWriter *writer, const char *key) {
    if (writer->needs_comma) {
        put_byte(writer, ',');
    }
    if (writer->depth > 0 && !writer->one_line) {
        start_line(writer);
    }
    if (key) {
        put_string(writer, key);
        put_byte(writer, ':');
        if (!writer->one_line) {
            put_byte(writer, ' ');
        }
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
    if (writer->needs_comma && !writer->one_line) {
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
