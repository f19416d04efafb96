// Runs of bytes with numbers, strings and counted pieces in them, and blobs that keep such a run.
#ifndef JOY_GAMEPLAY_ENTITIES_BYTES_H
#define JOY_GAMEPLAY_ENTITIES_BYTES_H

#include "gameplay/entities/world.h"

// Empties a buffer, and forgets that memory ran out.
static inline JoyBuffer *emptied(JoyBuffer *buffer) {
    buffer->bytes.count = 0;
    buffer->failed = false;
    return buffer;
}

void joy_put_number(JoyBuffer *buffer, uint32_t number);
void joy_put_string(JoyBuffer *buffer, const char *text);               // with its zero
void joy_put_piece(JoyBuffer *buffer, const void *data, uint32_t size); // after its size

// A piece may also be whatever is appended between these two calls.
uint32_t joy_begin_piece(JoyBuffer *buffer);
void joy_end_piece(JoyBuffer *buffer, uint32_t start);

// False if memory ran out, which leaves `to` as it was.
bool joy_copy_bytes(JoyBuffer *to, const void *data, uint32_t size);

// What is left to read. Reading past the end gives zeros or "", empties it and is remembered.
typedef struct Reader {
    const uint8_t *data;
    uint32_t size;
    bool failed;
} Reader;

static inline Reader reader_of(const JoyBuffer *buffer) {
    return (Reader){buffer->bytes.items, buffer->bytes.count, false};
}

void joy_take_bytes(Reader *reader, void *to, uint32_t size);
uint32_t joy_take_number(Reader *reader);
const char *joy_take_string(Reader *reader);
Reader joy_take_piece(Reader *reader);

// Of all that is in the buffer, of which `size` bytes are hashed. NULL if memory ran out, now or
// while the buffer was filled.
Blob *joy_make_blob(const JoyBuffer *buffer, uint32_t size);

void joy_release_blob(Blob *blob); // NULL is accepted

// One of the numbers that follow the hashed bytes.
uint32_t joy_blob_serial(const Blob *blob, uint32_t index);

#endif
