// Finds a level's linked objects on disk.
#ifndef JOY_HOST_NATIVE_ASSETS_H
#define JOY_HOST_NATIVE_ASSETS_H

#include "joysim/object.h"

typedef struct JoyAssetFolder {
    const char *root; // holds assets/; NULL for the nearest such folder above `level`
    const char *level;
    JoyBytes lent; // the owner frees this
} JoyAssetFolder;

// A JoyReadAsset whose context is a JoyAssetFolder.
bool joy_read_asset_file(void *context, const char *path, JoyAssetText *asset);

#endif
