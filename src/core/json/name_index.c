#include "core/json/name_index.h"

#include <assert.h>
#include <string.h>

// FNV-1a. Its low bits know nothing of the high ones, so they are mixed once more at the end.
static uint32_t hash_of(const char *name) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (; *name; name++) {
        hash = (hash ^ (uint8_t)*name) * 0x100000001b3U;
    }
    return (uint32_t)((hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> 32);
}

// The slot that holds the name, or the free one where it belongs.
static JoyNameSlot *slot_for(const JoyNameIndex *index, const char *name, uint32_t hash) {
    for (uint32_t place = hash;; place++) {
        JoyNameSlot *slot = &index->slots.items[place & (index->slots.count - 1)];
        if (!slot->name || (slot->hash == hash && strcmp(slot->name, name) == 0)) {
            return slot;
        }
    }
}

bool joy_name_index_reset(JoyNameIndex *index, uint32_t capacity) {
    uint64_t slot_count = 2; // a power of two, at most half in use
    while (slot_count < 2 * (uint64_t)capacity) {
        slot_count *= 2;
    }
    if (!ARRAY_RESERVE(index->slots, slot_count)) {
        return false;
    }
    index->slots.count = (uint32_t)slot_count;
    index->count = 0;
    memset(index->slots.items, 0, index->slots.count * sizeof(JoyNameSlot));
    return true;
}

uint32_t joy_name_index_add(JoyNameIndex *index, const char *name) {
    uint32_t hash = hash_of(name);
    JoyNameSlot *slot = slot_for(index, name, hash);
    if (!slot->name) {
        assert(index->count < index->slots.count / 2);
        *slot = (JoyNameSlot){name, hash, index->count++};
    }
    return slot->number;
}

uint32_t joy_name_index_find(const JoyNameIndex *index, const char *name) {
    const JoyNameSlot *slot = slot_for(index, name, hash_of(name));
    return slot->name ? slot->number : JOY_NO_NAME;
}

void joy_name_index_free(JoyNameIndex *index) {
    joy_free(index->slots.items);
    *index = (JoyNameIndex){0};
}
