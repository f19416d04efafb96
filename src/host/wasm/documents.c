#include "host/wasm/documents.h"

static bool read_from_host(void *context, const char *path, JoyAssetText *asset) {
    (void)context;
    return joy_host_read_asset(path, asset);
}

JoyStatus joy_wasm_level_resolve_objects(const JoyLevel *level, JoyLevel **resolved,
                                         JoyError *error) {
    return joy_level_resolve_objects(level, read_from_host, NULL, resolved, error);
}

JoyStatus joy_wasm_run_level(JoyRunRequest *request, JoyBytes *report, JoyBytes *recording,
                             JoyError *error) {
    request->assets.read = read_from_host;
    return joy_run_level(request, report, recording, error);
}

JoyStatus joy_wasm_run_validate(const JoyFile *file, JoyBytes *issues, JoyError *error) {
    return joy_run_validate(file, &(JoyAssetSource){read_from_host}, issues, error);
}
