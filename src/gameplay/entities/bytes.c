#include "gameplay/entities/bytes.h"

#include <string.h>

#include "core/hash.h"

void joy_put_number(JoyBuffer *buffer, uint32_t number) {
    joy_buffer_append(buffer, &number, sizeof number);
}

void joy_put_string(JoyBuffer *buffer, const char *text) {
    joy_buffer_append(buffer, text, strlen(text) + 1);
}

void joy_put_piece(JoyBuffer *buffer, const void *data, uint32_t size) {
    joy_put_number(buffer, size);
    joy_buffer_append(buffer, data, size);
}

uint32_t joy_begin_piece(JoyBuffer *buffer) {
    joy_put_number(buffer, 0);
    return buffer->bytes.count;
}

void joy_end_piece(JoyBuffer *buffer, uint32_t start) {
    uint32_t size = buffer->bytes.count - start;
    if (!buffer->failed) {
        memcpy(buffer->bytes.items + start - sizeof size, &size, sizeof size);
    }
}

bool joy_copy_bytes(JoyBuffer *to, const void *data, uint32_t size) {
    if (!ARRAY_RESERVE(to->bytes, size)) {
        return false;
    }
    joy_buffer_append(emptied(to), data, size);
    return true;
}

static Reader take(Reader *reader, uint32_t size) {
    if (size > reader->size) {
        *reader = (Reader){.failed = true};
    }
    Reader taken = {reader->data, reader->failed ? 0 : size, reader->failed};
    if (taken.size > 0) {
        reader->data += size;
        reader->size -= size;
    }
    return taken;
}

void joy_take_bytes(Reader *reader, void *to, uint32_t size) {
    Reader taken = take(reader, size);
    if (taken.size > 0) {
        memcpy(to, taken.data, size);
    } else {
        memset(to, 0, size);
    }
}

uint32_t joy_take_number(Reader *reader) {
    uint32_t number;
    joy_take_bytes(reader, &number, sizeof number);
    return number;
}

const char *joy_take_string(Reader *reader) {
    const uint8_t *end = reader->size > 0 ? memchr(reader->data, 0, reader->size) : NULL;
    Reader taken = take(reader, end ? (uint32_t)(end - reader->data) + 1 : UINT32_MAX);
    return taken.failed ? "" : (const char *)taken.data;
}

Reader joy_take_piece(Reader *reader) { return take(reader, joy_take_number(reader)); }

static void destroy_blob(JoyAsset *asset) { joy_free(asset); }

Blob *joy_make_blob(const JoyBuffer *buffer, uint32_t size) {
    Blob *blob = buffer->failed ? NULL : joy_allocate(sizeof *blob + buffer->bytes.count);
    if (blob) {
        blob->asset = (JoyAsset){1, joy_hash_bytes(buffer->bytes.items, size), NULL, destroy_blob};
        blob->size = size;
        blob->full_size = buffer->bytes.count;
        memcpy(blob->bytes, buffer->bytes.items, blob->full_size);
    }
    return blob;
}

void joy_release_blob(Blob *blob) { asset_release((JoyAsset *)blob); }

uint32_t joy_blob_serial(const Blob *blob, uint32_t index) {
    uint32_t serial;
    memcpy(&serial, blob->bytes + blob->size + index * sizeof serial, sizeof serial);
    return serial;
}
