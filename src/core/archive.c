#include "core/archive.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/hash.h"

typedef struct Header {
    char magic[4];
    uint32_t format_version;
    char kind[4];
    uint32_t simulation_version;
    uint32_t size; // of the whole archive
} Header;

void joy_archive_begin(JoyBuffer *buffer, const JoyArchiveKind *kind) {
    Header header = {{'J', 'O', 'Y', 'S'}, JOY_FORMAT_VERSION, {0}, JOY_SIMULATION_VERSION, 0};
    memcpy(header.kind, kind->tag, sizeof header.kind);
    joy_buffer_append(buffer, &header, sizeof header);
}

static void write_word(JoyBuffer *buffer, size_t offset, uint32_t word) {
    if (!buffer->failed) {
        memcpy(buffer->bytes.items + offset, &word, sizeof word);
    }
}

static uint32_t read_word(const uint8_t *data) {
    uint32_t word;
    memcpy(&word, data, sizeof word);
    return word;
}

uint32_t joy_section_begin(JoyBuffer *buffer, const char *tag) {
    uint8_t header[SECTION_HEADER_BYTES] = {0};
    memcpy(header, tag, 4);
    joy_buffer_append(buffer, header, sizeof header);
    return buffer->bytes.count;
}

void joy_section_end(JoyBuffer *buffer, uint32_t start) {
    write_word(buffer, start - sizeof(uint32_t), buffer->bytes.count - start);
}

void joy_put_section(JoyBuffer *buffer, const char *tag, const void *data, size_t size) {
    uint32_t start = joy_section_begin(buffer, tag);
    joy_buffer_append(buffer, data, size);
    joy_section_end(buffer, start);
}

JoyStatus joy_archive_finish(JoyBuffer *buffer, JoyBytes *bytes, JoyError *error) {
    write_word(buffer, offsetof(Header, size), buffer->bytes.count + ARCHIVE_TRAILER_BYTES);
    uint32_t checksum = joy_checksum(buffer->bytes.items, buffer->bytes.count);
    joy_buffer_append(buffer, &checksum, sizeof checksum);
    return joy_buffer_finish(buffer, bytes, error);
}

JoyStatus joy_fail_damaged(JoyError *error, const char *format, ...) {
    char reason[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return joy_fail(error, JOY_INVALID_SAVE, "", "the contents are damaged: %s", reason);
}

static JoyStatus check_frame(const uint8_t *data, size_t size, const char *name, Header *header,
                             JoyError *error) {
    if (size > 0 && memcmp(data, "JOYS", size < 4 ? size : 4) != 0) {
        return joy_fail(error, JOY_INVALID_SAVE, "", "not a joysim %s: it does not start with JOYS",
                        name);
    }
    if (size < sizeof *header + ARCHIVE_TRAILER_BYTES) {
        return joy_fail(error, JOY_INVALID_SAVE, "", "the %s is cut short: it has only %zu bytes",
                        name, size);
    }
    memcpy(header, data, sizeof *header);
    if (header->format_version > JOY_FORMAT_VERSION) {
        return joy_fail(error, JOY_INVALID_SAVE, "",
                        "the %s is in the newer format %u, and this joysim reads up to format %d",
                        name, header->format_version, JOY_FORMAT_VERSION);
    }
    if (size != header->size) {
        return joy_fail(error, JOY_INVALID_SAVE, "", "the %s %s: it has %zu bytes instead of %u",
                        name, size < header->size ? "is cut short" : "is too long", size,
                        header->size);
    }
    size -= ARCHIVE_TRAILER_BYTES;
    if (joy_checksum(data, size) != read_word(data + size)) {
        return joy_fail(error, JOY_INVALID_SAVE, "", "the %s is damaged: its checksum is wrong",
                        name);
    }
    return header->format_version > 0 ? JOY_OK : joy_fail_damaged(error, "there is no format 0");
}

bool joy_archive_is(const uint8_t *data, size_t size, const JoyArchiveKind *kind) {
    return size >= sizeof(Header) && memcmp(data + offsetof(Header, kind), kind->tag, 4) == 0;
}

JoyStatus joy_archive_open(const uint8_t *data, size_t size, const JoyArchiveKind *kind,
                           JoyArchive *archive, JoyError *error) {
    Header header = {0};
    JoyStatus status = check_frame(data, size, kind->name, &header, error);
    if (status != JOY_OK) {
        return status;
    }
    if (memcmp(header.kind, kind->tag, sizeof header.kind) != 0) {
        return joy_fail(error, JOY_INVALID_SAVE, "", "not a %s, but another kind of joysim file",
                        kind->name);
    }
    *archive = (JoyArchive){header.simulation_version, data + sizeof header,
                            data + size - ARCHIVE_TRAILER_BYTES};
    JoyArchive trial = *archive;
    for (JoySection section; joy_archive_next(&trial, &section);) {
    }
    return trial.next == trial.end ? JOY_OK : joy_fail_damaged(error, "a section overruns the end");
}

bool joy_archive_next(JoyArchive *archive, JoySection *section) {
    size_t left = (size_t)(archive->end - archive->next);
    if (left < SECTION_HEADER_BYTES || read_word(archive->next + 4) > left - SECTION_HEADER_BYTES) {
        return false;
    }
    *section = (JoySection){.data = archive->next + SECTION_HEADER_BYTES,
                            .size = read_word(archive->next + 4)};
    for (int i = 0; i < 4; i++) {
        uint8_t letter = archive->next[i];
        section->tag[i] = (char)(letter >= 'A' && letter <= 'Z' ? letter : '?');
    }
    archive->next = section->data + section->size;
    return true;
}

bool joy_section_is(const JoySection *section, const char *tag) {
    return memcmp(section->tag, tag, 4) == 0;
}
