// Editing the bytes of saves and recordings, and judging a world that was loaded from them.
#ifndef JOY_TEST_DAMAGE_H
#define JOY_TEST_DAMAGE_H

#include "joysim/joysim.h"

// Offsets in the header, as docs/save-format.md gives them.
enum { AT_FORMAT = 4, AT_KIND = 8, AT_SIMULATION = 12, AT_LENGTH = 16, AT_SECTIONS = 20 };

// A state entry's heading, which its save follows.
enum { STATE_HEADING_BYTES = 24 };

uint32_t stored_word(const uint8_t *at);
void store_word(uint8_t *at, uint32_t word);

// Corrects the length and the checksum, in nested containers too, and a structure's content hash.
void reseal(JoyBytes bytes);

// The contents of the section with this tag that has `skipped` such before it. Empty if none does.
JoyBytes stored_section(JoyBytes bytes, const char *tag, uint32_t skipped);

// Both give NULL, or say what is wrong, in `error` if need be. The first checks that the world's
// save loads with the same hash, which also shows every number in it to be finite. The second does
// so before and after rays, steps, edits and a rollback.
const char *reload_fault(JoyWorld *world, JoyError *error);
const char *usage_fault(JoyWorld *world, JoyError *error);

// The same for a structure that is not attached: a rollback across queries, damage and a reset.
const char *structure_fault(JoyStructure *structure, JoyError *error);

uint64_t structure_hash(JoyStructure *structure);

#endif
