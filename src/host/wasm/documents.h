// What the bindings use of documents beside the C API.
#ifndef JOY_HOST_WASM_DOCUMENTS_H
#define JOY_HOST_WASM_DOCUMENTS_H

#include "gameplay/documents/document.h" // joy_document_take_drafts and joy_document_write
#include "gameplay/documents/level.h"    // joy_level_write
#include "host/runner.h"
#include "host/wasm/imports.h"

// Asks the reader of the innermost of the calls below, as a JoyReadAsset does.
JOY_IMPORT(joy_host_read_asset) bool joy_host_read_asset(const char *path, JoyAssetText *asset);

// The functions without `wasm` in their names, with the host as their reader of assets.
JoyStatus joy_wasm_level_resolve_objects(const JoyLevel *level, JoyLevel **resolved,
                                         JoyError *error);
JoyStatus joy_wasm_run_level(JoyRunRequest *request, JoyBytes *report, JoyBytes *recording,
                             JoyError *error);
JoyStatus joy_wasm_run_validate(const JoyFile *file, JoyBytes *issues, JoyError *error);

#endif
