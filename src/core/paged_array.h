// An array that seldom changes, such as a level's bodies. It is read like any other, but writers
// say which record they touch. Checkpoints share frozen copies of its pages, and the hash of an
// untouched page is remembered, so rollback pays only for what changed.
#ifndef JOY_CORE_PAGED_ARRAY_H
#define JOY_CORE_PAGED_ARRAY_H

#include "core/memory.h"

enum { PAGE_RECORDS = 128 };

typedef struct JoyPage {
    union {
        uint64_t hash;
        struct JoyPage *next_spare;
    };
    uint32_t references;
    uint32_t asset_count; // pointers at the start of `bytes`
    uint8_t bytes[];
} JoyPage;

// What is known about one page of the live array.
typedef struct JoyPageLink {
    JoyPage *frozen; // a reference, or NULL
    uint64_t hash;
    bool is_frozen; // `frozen` equals the live page
    bool is_hashed;
} JoyPageLink;

typedef struct JoyPages {
    JOY_ARRAY(JoyPageLink) links; // enough for the array's capacity
    JoyPage *spares;
    // The records are nothing but pointers to assets, or NULL. Frozen pages then hold references of
    // their own; those of the live records are the owner's to count.
    bool holds_assets;
} JoyPages;

typedef struct JoyPagedArray {
    JoyArray records;
    JoyPages pages;
} JoyPagedArray;

// The items are const: write through joy_paged_edit.
#define JOY_PAGED_ARRAY(Type)                                                                      \
    union {                                                                                        \
        struct {                                                                                   \
            const Type *items;                                                                     \
            uint32_t count;                                                                        \
        };                                                                                         \
        JoyPagedArray untyped;                                                                     \
    }

// A checkpoint's side: references to the pages as they were.
typedef struct JoyFrozenArray {
    JOY_ARRAY(JoyPage *) pages;
    uint32_t record_count;
} JoyFrozenArray;

// Told of each record that a thaw replaces: `leave` before any changes, `enter` after its own.
typedef void JoyRecordHook(void *owner, uint32_t index);

bool joy_paged_reserve(JoyPagedArray *array, uint32_t capacity, size_t record_size);
void joy_paged_free(JoyPagedArray *array);

static inline void *joy_paged_edit(JoyPagedArray *array, uint32_t index, size_t record_size) {
    JoyPageLink *link = &array->pages.links.items[index / PAGE_RECORDS];
    link->is_frozen = link->is_hashed = false;
    return (uint8_t *)array->records.items + index * record_size;
}

uint64_t joy_paged_hash(JoyPagedArray *array, size_t record_size);
uint64_t joy_frozen_hash(const JoyFrozenArray *frozen);

// Freezing has two steps, of which only the first can fail.
bool joy_paged_prepare_freeze(JoyPagedArray *array, JoyFrozenArray *frozen, size_t record_size);
void joy_paged_freeze(JoyPagedArray *array, JoyFrozenArray *frozen, size_t record_size);

// Thawing has two steps too: every `leave`, then the copying with every `enter`.
void joy_paged_announce_thaw(const JoyPagedArray *array, const JoyFrozenArray *frozen,
                             size_t record_size, JoyRecordHook *leave, void *owner);
void joy_paged_thaw(JoyPagedArray *array, const JoyFrozenArray *frozen, size_t record_size,
                    JoyRecordHook *enter, void *owner);

static inline const void *frozen_record(const JoyFrozenArray *frozen, uint32_t index,
                                        size_t record_size) {
    return frozen->pages.items[index / PAGE_RECORDS]->bytes + index % PAGE_RECORDS * record_size;
}

void joy_frozen_free(JoyFrozenArray *frozen);

#endif
