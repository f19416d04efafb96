// A growing run of bytes or text. Running out of memory is remembered, so callers check once.
#ifndef JOY_CORE_BUFFER_H
#define JOY_CORE_BUFFER_H

#include "core/error.h"
#include "core/memory.h"

typedef struct JoyBuffer {
    JOY_ARRAY(uint8_t) bytes;
    bool failed;
} JoyBuffer;

void joy_buffer_append(JoyBuffer *buffer, const void *data, size_t size);
JOY_PRINTF(2) void joy_buffer_print(JoyBuffer *buffer, const char *format, ...);

// Hands the bytes over, or frees them and reports that memory ran out. The buffer ends up empty.
JoyStatus joy_buffer_finish(JoyBuffer *buffer, JoyBytes *bytes, JoyError *error);

void joy_buffer_free(JoyBuffer *buffer);

#endif
