// Big data that never changes, kept beside the state and shared by counting references.
#ifndef JOY_CORE_ASSET_H
#define JOY_CORE_ASSET_H

#include <stdatomic.h>

#include "core/buffer.h"

typedef struct JoyAsset JoyAsset;

struct JoyAsset {
    atomic_uint references;
    uint64_t content_hash; // of what `write` gives; made at creation, and never 0
    // Appends the description that it is rebuilt from, in a form that every later version reads.
    void (*write)(const JoyAsset *asset, JoyBuffer *buffer);
    void (*destroy)(JoyAsset *asset);
};

static inline void asset_retain(JoyAsset *asset) {
    if (asset) {
        asset->references++;
    }
}

static inline void asset_release(JoyAsset *asset) {
    if (asset && --asset->references == 0) {
        asset->destroy(asset);
    }
}

#endif
