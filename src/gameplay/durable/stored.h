// The bytes of a durable world's head and entries. docs/save-format.md describes them.
#ifndef JOY_GAMEPLAY_DURABLE_STORED_H
#define JOY_GAMEPLAY_DURABLE_STORED_H

#include "core/archive.h"
#include "gameplay/durable/clock.h"

// An entry's sections, beside those of a recording.
#define SAVE_TAG "SAVE"     // the physics world; it begins the first entry
#define BODIES_TAG "BODS"   // JoyBodyState records
#define ENTITIES_TAG "ENTS" // a runtime's save without its physics

// What the log holds.
typedef struct LogLedger {
    uint64_t chain;             // of its entries' checksums
    uint32_t version;           // of the simulation that wrote it
    uint32_t entries;           // after the first
    uint32_t busy_steps;        // in those, with a body awake
    uint32_t base_bytes, bytes; // of the first, and of the rest
    uint32_t unused;
} LogLedger;

typedef struct Head {
    JoyDurableOptions options;
    Clock clock;
    LogLedger log;
} Head;

// A head and an entry are both a frame: this, and then sections. A container's CRC would take as
// long as all the rest of a commit.
typedef struct FrameHeader {
    uint64_t checksum; // joy_hash_bytes of all that follows
    uint32_t format;
    uint32_t size; // of the whole frame
} FrameHeader;

// Empties the buffer but for a header.
void joy_begin_frame(JoyBuffer *buffer);

// Gives the checksum. The buffer has not failed.
uint64_t joy_seal_frame(JoyBuffer *buffer);

// Checks the first of the frames and moves past it. `sections` is for joy_archive_next.
JoyStatus joy_take_frame(JoyBytes *frames, JoyArchive *sections, uint64_t *checksum,
                         JoyError *error);

// The buffer may fail.
void joy_write_head(const Head *head, JoyBuffer *buffer);
JoyStatus joy_read_head(JoyBytes stored, Head *head, JoyError *error);

#endif
