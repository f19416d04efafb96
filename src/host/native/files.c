#include "host/native/files.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "core/buffer.h"
#include "core/json/json.h"

enum { CHUNK_BYTES = 1 << 16, MAX_RECORDING_BYTES = 2047 << 20 }; // the largest block of memory

JoyShortText joy_reason_text(int reason) {
    const char *words = reason == EISDIR ? "illegal operation on a directory" : strerror(reason);
    JoyShortText text;
    snprintf(text.text, sizeof text.text, "%c%s", tolower(words[0]), words + 1);
    return text;
}

// True, and silent, for a reason of 0.
static bool complain(const char *name, const char *verb, int reason) {
    if (reason != 0) {
        fprintf(stderr, "%s: cannot be %s: %s\n", name, verb, joy_reason_text(reason).text);
    }
    return reason == 0;
}

// In chunks, since a pipe does not know its size. Gives an errno or 0.
static int read_at_most(const char *name, size_t most, JoyBytes *bytes) {
    FILE *file = fopen(name, "rb");
    if (!file) {
        return errno;
    }
    JoyBuffer buffer = {0};
    while (buffer.bytes.count < most && !buffer.failed && !feof(file) && !ferror(file)) {
        char chunk[CHUNK_BYTES];
        size_t wanted = most - buffer.bytes.count;
        joy_buffer_append(&buffer, chunk,
                          fread(chunk, 1, wanted < sizeof chunk ? wanted : sizeof chunk, file));
    }
    int reason = ferror(file) ? errno : 0;
    fclose(file);
    if (reason != 0) {
        joy_buffer_free(&buffer);
        return reason;
    }
    JoyError error;
    return joy_buffer_finish(&buffer, bytes, &error) == JOY_OK ? 0 : ENOMEM;
}

int joy_try_document_file(const char *name, JoyBytes *bytes) {
    return read_at_most(name, JOY_JSON_MAX_BYTES + 1, bytes);
}

bool joy_read_document_file(const char *name, JoyBytes *bytes) {
    return complain(name, "read", joy_try_document_file(name, bytes));
}

bool joy_read_recording_file(const char *name, JoyBytes *bytes) {
    struct stat facts;
    if (stat(name, &facts) == 0 && facts.st_size > MAX_RECORDING_BYTES) {
        return complain(name, "read", EFBIG);
    }
    return complain(name, "read", read_at_most(name, MAX_RECORDING_BYTES + 1, bytes));
}

static bool write_and_close(FILE *file, const char *name, const JoyBytes *bytes) {
    int reason = fwrite(bytes->data, 1, bytes->size, file) == bytes->size ? 0 : errno;
    if (fclose(file) != 0 && reason == 0) {
        reason = errno;
    }
    return complain(name, "written", reason);
}

bool joy_write_file(const char *name, const JoyBytes *bytes) {
    FILE *file = fopen(name, "wb");
    return file ? write_and_close(file, name, bytes) : complain(name, "written", errno);
}

bool joy_write_standard_output(const JoyBytes *bytes) {
    return write_and_close(stdout, "standard output", bytes);
}
