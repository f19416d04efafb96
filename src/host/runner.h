// The work of the command line, shared by the Node and native runners so that they print the same
// bytes. A runner parses flags, reads and writes files, and prints a report or an error's message.
#ifndef JOY_HOST_RUNNER_H
#define JOY_HOST_RUNNER_H

#include "joysim/object.h"
#include "joysim/runtime.h"

typedef struct JoyFile {
    const char *name; // for messages; NULL if the file was not given
    const uint8_t *data;
    size_t size;
} JoyFile;

// Where linked objects come from. Only a level with links needs a reader.
typedef struct JoyAssetSource {
    JoyReadAsset read;
    void *context;
} JoyAssetSource;

typedef struct JoyRunRequest {
    JoyFile level;
    JoyAssetSource assets;
    JoyFile inputs; // a JSON list of {tick, entity, intent}
    uint32_t steps;
    bool json;
    bool record;
    bool detailed; // with `record`
} JoyRunRequest;

// A runtime as the commands make it: links are resolved, and any entity type is accepted.
JoyStatus joy_start_level(const JoyLevel *level, const JoyAssetSource *assets, JoyRuntime **runtime,
                          JoyError *error);

// `joysim run`. `recording` is left empty unless the request asks for one. An error's message
// starts with the name of the file at fault.
JoyStatus joy_run_level(const JoyRunRequest *request, JoyBytes *report, JoyBytes *recording,
                        JoyError *error);

// `joysim format`, for a level or an object.
JoyStatus joy_run_format(const JoyFile *file, JoyBytes *text, JoyError *error);

// `joysim validate`: a line for each issue, and nothing for a valid file. It fails only if memory
// runs out.
JoyStatus joy_run_validate(const JoyFile *file, const JoyAssetSource *assets, JoyBytes *issues,
                           JoyError *error);

// `joysim replay`.
JoyStatus joy_run_replay(const JoyFile *recording, bool json, JoyBytes *report, JoyError *error);

#endif
