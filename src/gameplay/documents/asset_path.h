#ifndef JOY_GAMEPLAY_DOCUMENTS_ASSET_PATH_H
#define JOY_GAMEPLAY_DOCUMENTS_ASSET_PATH_H

#include "core/json/json.h"

extern const char *const JOY_OBJECT_EXTENSION;

// As joy_check_asset_path, for a field of a document: a fault is JOY_INVALID_DOCUMENT at `field`.
bool joy_expect_asset_path(JoyError *error, const char *field, const cJSON *value,
                           const char *const *extensions, uint32_t extension_count);

#endif
