#include "core/map.h"

#include <assert.h>
#include <string.h>

bool joy_map_reserve(JoyMap *map, uint32_t count) {
    if (count <= map->keys.count / 2) {
        return true;
    }
    uint64_t cells = 16;
    while (cells / 2 < count) {
        cells *= 2;
    }
    // A restore can leave a small table in a large block. The next block must be no smaller.
    uint64_t capacity = cells > map->keys.capacity ? cells : map->keys.capacity;
    JoyMap larger = {.has_values = map->has_values};
    if (!ARRAY_RESERVE(larger.keys, capacity) ||
        !ARRAY_RESERVE(larger.values, map->has_values ? capacity : 0)) {
        joy_map_free(&larger);
        return false;
    }
    larger.keys.count = (uint32_t)cells;
    larger.values.count = map->has_values ? (uint32_t)cells : 0;
    memset(larger.keys.items, 0, (size_t)cells * sizeof *larger.keys.items);
    for (uint32_t cell = 0; cell < map->keys.count; cell++) {
        if (map->keys.items[cell] != 0) {
            joy_map_add(&larger, map->keys.items[cell],
                        map->has_values ? map->values.items[cell] : 0);
        }
    }
    joy_map_free(map);
    *map = larger;
    return true;
}

void joy_map_add(JoyMap *map, uint64_t key, uint32_t value) {
    assert(key != 0 && map->count < map->keys.count / 2 && !map_contains(map, key));
    uint32_t cell = map_cell(map, key);
    map->keys.items[cell] = key;
    if (map->has_values) {
        map->values.items[cell] = value;
    }
    map->count++;
}

// Later keys of the same run move back into the hole, unless that would put them before their home.
void joy_map_remove(JoyMap *map, uint64_t key) {
    assert(map_contains(map, key));
    uint64_t *keys = map->keys.items;
    uint32_t wrap = map->keys.count - 1;
    uint32_t hole = map_cell(map, key);
    for (uint32_t cell = (hole + 1) & wrap; keys[cell] != 0; cell = (cell + 1) & wrap) {
        if (((cell - map_home(map, keys[cell])) & wrap) >= ((cell - hole) & wrap)) {
            keys[hole] = keys[cell];
            if (map->has_values) {
                map->values.items[hole] = map->values.items[cell];
            }
            hole = cell;
        }
    }
    keys[hole] = 0;
    map->count--;
}

void joy_map_clear(JoyMap *map) {
    if (map->count > 0) {
        memset(map->keys.items, 0, map->keys.count * sizeof *map->keys.items);
        map->count = 0;
    }
}

void joy_map_free(JoyMap *map) {
    joy_free(map->keys.items);
    joy_free(map->values.items);
    *map = (JoyMap){.has_values = map->has_values};
}
