// The container of everything that joysim stores: a header, tagged sections and a checksum.
// docs/save-format.md gives the bytes.
#ifndef JOY_CORE_ARCHIVE_H
#define JOY_CORE_ARCHIVE_H

#include "core/buffer.h"

enum { JOY_FORMAT_VERSION = 2, SECTION_HEADER_BYTES = 8, ARCHIVE_TRAILER_BYTES = 4 };

typedef struct JoyArchiveKind {
    char tag[5];
    const char *name; // for messages
} JoyArchiveKind;

// Starts an archive in an empty buffer.
void joy_archive_begin(JoyBuffer *buffer, const JoyArchiveKind *kind);

// A section holds whatever is appended between these two calls. The first gives the second `start`.
uint32_t joy_section_begin(JoyBuffer *buffer, const char *tag);
void joy_section_end(JoyBuffer *buffer, uint32_t start);

// A whole section at once.
void joy_put_section(JoyBuffer *buffer, const char *tag, const void *data, size_t size);

// Seals the archive, then does as joy_buffer_finish.
JoyStatus joy_archive_finish(JoyBuffer *buffer, JoyBytes *bytes, JoyError *error);

typedef struct JoySection {
    char tag[5]; // printable
    const uint8_t *data;
    uint32_t size;
} JoySection;

typedef struct JoyArchive {
    uint32_t simulation_version;
    const uint8_t *next, *end;
} JoyArchive;

// Checks the header, the length, the checksum and that the sections fill the archive exactly.
JoyStatus joy_archive_open(const uint8_t *data, size_t size, const JoyArchiveKind *kind,
                           JoyArchive *archive, JoyError *error);

// Whether the header names this kind. Nothing else is checked.
bool joy_archive_is(const uint8_t *data, size_t size, const JoyArchiveKind *kind);

// False after the last section.
bool joy_archive_next(JoyArchive *archive, JoySection *section);

bool joy_section_is(const JoySection *section, const char *tag);

// Sets JOY_INVALID_SAVE for contents that break a rule of the format.
JOY_PRINTF(2) JoyStatus joy_fail_damaged(JoyError *error, const char *format, ...);

#endif
