// A recording while it is being written: an archive whose sections are its entries.
#ifndef JOY_CORE_JOURNAL_H
#define JOY_CORE_JOURNAL_H

#include "core/archive.h"

// A place in a journal. Checkpoints keep one, so that a restore can say where it went back to.
typedef struct JoyJournalMark {
    uint32_t recording; // which of the owner's recordings, from 1
    uint32_t entries;   // how many came before
} JoyJournalMark;

typedef struct JoyJournal {
    JoyBuffer buffer;
    JoyJournalMark mark;
    bool is_open;
    bool is_detailed;
    // For an owner whose journal is a durable log.
    bool is_durable;       // so it cannot be recorded or restored
    bool is_shut;          // it takes no change now
    bool step_has_rebuilt; // a step has made or removed something, which no entry tells
    uint32_t changes;      // counts calls and steps, even if it is not open
} JoyJournal;

// Makes room for entries with this much in them, headers included, and for sealing the archive.
// Writing them cannot fail afterwards.
static inline bool journal_reserve(JoyJournal *journal, uint64_t bytes) {
    return ARRAY_RESERVE_EXTRA(journal->buffer.bytes, bytes + ARCHIVE_TRAILER_BYTES);
}

static inline uint32_t journal_begin_entry(JoyJournal *journal, const char *tag) {
    journal->mark.entries++;
    return joy_section_begin(&journal->buffer, tag);
}

#endif
