#include "core/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool make_room(JoyBuffer *buffer, uint64_t size) {
    buffer->failed = buffer->failed || !ARRAY_RESERVE_EXTRA(buffer->bytes, size);
    return !buffer->failed;
}

void joy_buffer_append(JoyBuffer *buffer, const void *data, size_t size) {
    if (size > 0 && make_room(buffer, size)) {
        memcpy(buffer->bytes.items + buffer->bytes.count, data, size);
        buffer->bytes.count += (uint32_t)size;
    }
}

void joy_buffer_print(JoyBuffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (make_room(buffer, (uint64_t)length + 1)) {
        va_start(arguments, format);
        vsnprintf((char *)buffer->bytes.items + buffer->bytes.count, length + 1, format, arguments);
        va_end(arguments);
        buffer->bytes.count += (uint32_t)length;
    }
}

JoyStatus joy_buffer_finish(JoyBuffer *buffer, JoyBytes *bytes, JoyError *error) {
    if (buffer->failed) {
        joy_buffer_free(buffer);
        return joy_fail_out_of_memory(error);
    }
    *bytes = (JoyBytes){buffer->bytes.items, buffer->bytes.count};
    *buffer = (JoyBuffer){0};
    return JOY_OK;
}

void joy_buffer_free(JoyBuffer *buffer) {
    joy_free(buffer->bytes.items);
    *buffer = (JoyBuffer){0};
}
