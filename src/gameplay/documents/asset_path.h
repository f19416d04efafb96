#ifndef JOY_GAMEPLAY_DOCUMENTS_ASSET_PATH_H
#define JOY_GAMEPLAY_DOCUMENTS_ASSET_PATH_H

#include "core/json/json.h"

// True if the value is a path that stays inside assets/ on every system and ends in `extension`
// (lower case, with its dot) in any case. Otherwise sets JOY_INVALID_DOCUMENT at `field`.
bool joy_expect_asset_path(JoyError *error, const char *field, const cJSON *value,
                           const char *extension);

#endif
