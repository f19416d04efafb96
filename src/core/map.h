// A hash set of 64-bit keys, with a 32-bit value for each if asked. It has no order to depend on.
#ifndef JOY_CORE_MAP_H
#define JOY_CORE_MAP_H

#include "core/handle.h"
#include "core/memory.h"

// Linear probing in a power-of-two table that is at most half full. Key 0 marks an empty cell.
typedef struct JoyMap {
    JOY_ARRAY(uint64_t) keys;
    JOY_ARRAY(uint32_t) values;
    uint32_t count;
    bool has_values;
} JoyMap;

// Makes room for `count` keys in all. False if memory ran out.
bool joy_map_reserve(JoyMap *map, uint32_t count);

// The key is not 0, is not in the map, and has room.
void joy_map_add(JoyMap *map, uint64_t key, uint32_t value);

// The key is in the map.
void joy_map_remove(JoyMap *map, uint64_t key);

void joy_map_clear(JoyMap *map);
void joy_map_free(JoyMap *map);

static inline uint32_t map_home(const JoyMap *map, uint64_t key) {
    key *= 0x9e3779b97f4a7c15U;
    return (uint32_t)((key ^ key >> 32) * 0xd6e8feb86659fd93U >> 32) & (map->keys.count - 1);
}

// The cell that holds the key, or the empty one that would.
static inline uint32_t map_cell(const JoyMap *map, uint64_t key) {
    uint32_t cell = map_home(map, key);
    while (map->keys.items[cell] != key && map->keys.items[cell] != 0) {
        cell = (cell + 1) & (map->keys.count - 1);
    }
    return cell;
}

static inline bool map_contains(const JoyMap *map, uint64_t key) {
    return map->count > 0 && map->keys.items[map_cell(map, key)] != 0;
}

// The key's value, or NO_INDEX.
static inline uint32_t map_find(const JoyMap *map, uint64_t key) {
    return map_contains(map, key) ? map->values.items[map_cell(map, key)] : NO_INDEX;
}

#endif
