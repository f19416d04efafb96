// The assets that an owner's records name by content hash. An asset is listed, and kept alive, for
// as long as a record uses it.
#ifndef JOY_CORE_ASSET_REGISTRY_H
#define JOY_CORE_ASSET_REGISTRY_H

#include "core/asset.h"
#include "core/map.h"

// A registry's assets at one moment, in order of hash. Checkpoints share it.
typedef struct JoyAssetSet {
    uint32_t references;
    uint32_t count;
    JoyAsset *items[];
} JoyAssetSet;

typedef struct JoyAssetUse {
    JoyAsset *asset;
    uint32_t users;
} JoyAssetUse;

typedef struct JoyAssets {
    JOY_ARRAY(JoyAssetUse) uses;
    JoyMap places;         // in `uses`, by hash
    JoyAssetSet *frozen;   // equals the registry, or is NULL
    JoyAssetSet *incoming; // during a restore or a load: where records find their assets
} JoyAssets;

// Rebuilds an asset from the bytes that its `write` gave, trusting none of them.
typedef JoyStatus JoyAssetReader(const uint8_t *data, size_t size, JoyAsset **asset,
                                 JoyError *error);

// The listed or incoming asset with this hash, or NULL.
JoyAsset *joy_find_asset(const JoyAssets *assets, uint64_t hash);

// Makes room for `count` assets in all. False if memory ran out.
bool joy_reserve_assets(JoyAssets *assets, uint32_t count);

// A listed asset with the same hash is used in place of the given one.
void joy_use_asset(JoyAssets *assets, JoyAsset *asset);
void joy_stop_using_asset(JoyAssets *assets, uint64_t hash);

// Makes `frozen` current. False if memory ran out.
bool joy_freeze_assets(JoyAssets *assets);

// Points `holder` at a set, which may be NULL, and lets go of the one that it held.
void joy_hold_asset_set(JoyAssetSet **holder, JoyAssetSet *set);

// Ends a restore or a load. False if an incoming asset has found no user.
bool joy_settle_assets(JoyAssets *assets);

// An asset is stored as its length and its bytes, and a set as its assets one after the other. NULL
// is stored as a length of 0.
void joy_write_asset(const JoyAsset *asset, JoyBuffer *buffer);
void joy_write_asset_set(const JoyAssetSet *set, JoyBuffer *buffer);

typedef struct JoyStoredAssets {
    const uint8_t *data;
    uint32_t size;
} JoyStoredAssets;

// Takes one asset's bytes from the front of `rest`. False if they are not all there.
bool joy_next_stored_asset(JoyStoredAssets *rest, JoyStoredAssets *asset);

// Reads a stored set into `incoming`, and makes room for all of it.
JoyStatus joy_read_asset_set(JoyAssets *assets, JoyStoredAssets stored, JoyAssetReader *read,
                             JoyError *error);

void joy_free_assets(JoyAssets *assets);

#endif
