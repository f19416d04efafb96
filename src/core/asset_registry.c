#include "core/asset_registry.h"

#include <string.h>

#include "core/archive.h"
#include "core/sort.h"

static JoyAsset *find_in_set(const JoyAssetSet *set, uint64_t hash) {
    for (uint32_t low = 0, high = set ? set->count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (set->items[middle]->content_hash == hash) {
            return set->items[middle];
        }
        if (set->items[middle]->content_hash < hash) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

JoyAsset *joy_find_asset(const JoyAssets *assets, uint64_t hash) {
    uint32_t place = hash ? map_find(&assets->places, hash) : NO_INDEX;
    return place != NO_INDEX ? assets->uses.items[place].asset
                             : find_in_set(assets->incoming, hash);
}

bool joy_reserve_assets(JoyAssets *assets, uint32_t count) {
    assets->places.has_values = true;
    return ARRAY_RESERVE(assets->uses, count) && joy_map_reserve(&assets->places, count);
}

void joy_use_asset(JoyAssets *assets, JoyAsset *asset) {
    uint32_t place = map_find(&assets->places, asset->content_hash);
    if (place != NO_INDEX) {
        assets->uses.items[place].users++;
        return;
    }
    asset_retain(asset);
    joy_map_add(&assets->places, asset->content_hash, assets->uses.count);
    ARRAY_PUSH(assets->uses) = (JoyAssetUse){asset, 1};
    joy_hold_asset_set(&assets->frozen, NULL);
}

void joy_stop_using_asset(JoyAssets *assets, uint64_t hash) {
    uint32_t place = map_find(&assets->places, hash);
    JoyAssetUse *use = &assets->uses.items[place];
    if (--use->users > 0) {
        return;
    }
    JoyAsset *gone = use->asset;
    *use = assets->uses.items[--assets->uses.count];
    assets->places.values.items[map_cell(&assets->places, use->asset->content_hash)] = place;
    joy_map_remove(&assets->places, hash);
    asset_release(gone);
    joy_hold_asset_set(&assets->frozen, NULL);
}

// An empty set with one reference, or NULL.
static JoyAssetSet *allocate_set(uint32_t capacity) {
    JoyAssetSet *set = joy_allocate(sizeof *set + capacity * sizeof(JoyAsset *));
    if (set) {
        *set = (JoyAssetSet){.references = 1};
    }
    return set;
}

static bool has_lower_hash(const void *a, const void *b) {
    return (*(JoyAsset *const *)a)->content_hash < (*(JoyAsset *const *)b)->content_hash;
}

bool joy_freeze_assets(JoyAssets *assets) {
    if (assets->frozen || assets->uses.count == 0) {
        return true;
    }
    JoyAssetSet *set = allocate_set(assets->uses.count);
    if (!set) {
        return false;
    }
    for (; set->count < assets->uses.count; set->count++) {
        set->items[set->count] = assets->uses.items[set->count].asset;
        asset_retain(set->items[set->count]);
    }
    joy_sort(set->items, set->count, sizeof(JoyAsset *), has_lower_hash);
    assets->frozen = set;
    return true;
}

void joy_hold_asset_set(JoyAssetSet **holder, JoyAssetSet *set) {
    JoyAssetSet *old = *holder;
    *holder = set;
    if (set) {
        set->references++;
    }
    if (old && --old->references == 0) {
        for (uint32_t i = 0; i < old->count; i++) {
            asset_release(old->items[i]);
        }
        joy_free(old);
    }
}

bool joy_settle_assets(JoyAssets *assets) {
    bool agree = assets->uses.count == (assets->incoming ? assets->incoming->count : 0);
    joy_hold_asset_set(&assets->frozen, agree ? assets->incoming : NULL);
    joy_hold_asset_set(&assets->incoming, NULL);
    return agree;
}

void joy_write_asset(const JoyAsset *asset, JoyBuffer *buffer) {
    uint32_t size = 0;
    joy_buffer_append(buffer, &size, sizeof size);
    uint32_t start = buffer->bytes.count;
    if (asset) {
        asset->write(asset, buffer);
    }
    if (!buffer->failed) {
        size = buffer->bytes.count - start;
        memcpy(buffer->bytes.items + start - sizeof size, &size, sizeof size);
    }
}

void joy_write_asset_set(const JoyAssetSet *set, JoyBuffer *buffer) {
    for (uint32_t i = 0; i < set->count; i++) {
        joy_write_asset(set->items[i], buffer);
    }
}

bool joy_next_stored_asset(JoyStoredAssets *rest, JoyStoredAssets *asset) {
    if (rest->size < sizeof asset->size) {
        return false;
    }
    memcpy(&asset->size, rest->data, sizeof asset->size);
    if (asset->size > rest->size - sizeof asset->size) {
        return false;
    }
    asset->data = rest->data + sizeof asset->size;
    *rest = (JoyStoredAssets){asset->data + asset->size,
                              rest->size - (uint32_t)sizeof asset->size - asset->size};
    return true;
}

JoyStatus joy_read_asset_set(JoyAssets *assets, JoyStoredAssets stored, JoyAssetReader *read,
                             JoyError *error) {
    uint32_t count = 0;
    JoyStoredAssets rest = stored;
    JoyStoredAssets one;
    while (joy_next_stored_asset(&rest, &one)) {
        count++;
    }
    if (rest.size > 0) {
        return joy_fail_damaged(error, "asset %u is cut short", count);
    }
    JoyAssetSet *set = assets->incoming = allocate_set(count);
    if (!set) {
        return joy_fail_out_of_memory(error);
    }
    while (joy_next_stored_asset(&stored, &one)) {
        if (read(one.data, one.size, &set->items[set->count], error) != JOY_OK) {
            return error->status;
        }
        JoyAsset **newest = &set->items[set->count++];
        if (set->count > 1 && !has_lower_hash(newest - 1, newest)) {
            return joy_fail_damaged(error, "its assets are out of order");
        }
    }
    return joy_reserve_assets(assets, count) ? JOY_OK : joy_fail_out_of_memory(error);
}

void joy_free_assets(JoyAssets *assets) {
    for (uint32_t i = 0; i < assets->uses.count; i++) {
        asset_release(assets->uses.items[i].asset);
    }
    joy_free(assets->uses.items);
    joy_map_free(&assets->places);
    joy_hold_asset_set(&assets->frozen, NULL);
    joy_hold_asset_set(&assets->incoming, NULL);
}
