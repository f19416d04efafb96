#include "host/runner.h"

#include "core/error.h"
#include "gameplay/documents/level.h"
#include "host/inputs.h"
#include "host/report.h"
#include "joysim/particles.h"
#include "joysim/state.h"

static JoyStatus blame(const JoyFile *file, JoyStatus status, JoyError *error) {
    if (status != JOY_OK) {
        joy_error_prefix(error, "%s: ", file->name);
    }
    return status;
}

static JoyStatus as_world_did(const JoyWorld *world, JoyError *error) {
    *error = *joy_world_error(world);
    return error->status;
}

static bool has_links(const JoyLevel *level) {
    for (uint32_t i = 0; i < level->entities.count; i++) {
        if (level->entities.items[i].template_path) {
            return true;
        }
    }
    return false;
}

JoyStatus joy_start_level(const JoyLevel *level, const JoyAssetSource *assets, JoyRuntime **runtime,
                          JoyError *error) {
    JoyLevel *resolved = NULL;
    if (assets->read && has_links(level) &&
        joy_level_resolve_objects(level, assets->read, assets->context, &resolved, error) !=
            JOY_OK) {
        return error->status;
    }
    JoyRuntimeOptions options = joy_runtime_defaults();
    options.accept_unknown_entity_types = true;
    JoyStatus status = joy_runtime_create(resolved ? resolved : level, &options, runtime, error);
    joy_level_destroy(resolved);
    return status;
}

static JoyStatus open_level(const JoyRunRequest *request, JoyRuntime **runtime, JoyError *error) {
    const JoyFile *file = &request->level;
    JoyLevel *level = NULL;
    JoyStatus status = joy_level_parse((const char *)file->data, file->size, &level, error);
    if (status == JOY_OK) {
        status = joy_start_level(level, &request->assets, runtime, error);
    }
    joy_level_destroy(level);
    return status;
}

static JoyStatus drive(JoyRuntime *runtime, const JoyTimedInputs *inputs, uint32_t steps,
                       JoyError *error) {
    JoyStatus status = JOY_OK;
    uint32_t next = 0;
    for (uint32_t tick = 0; tick < steps && status == JOY_OK; tick++) {
        while (status == JOY_OK && next < inputs->count && inputs->items[next].tick == tick) {
            status = joy_apply_input(&inputs->items[next++], runtime);
        }
        status = status == JOY_OK ? joy_runtime_tick(runtime, 1) : status;
    }
    if (status != JOY_OK) {
        *error = *joy_runtime_error(runtime);
    }
    return status;
}

static JoyStatus run(const JoyRunRequest *request, JoyRuntime *runtime,
                     const JoyTimedInputs *inputs, JoyBytes *report, JoyBytes *recording,
                     JoyError *error) {
    JoyWorld *world = joy_runtime_physics(runtime);
    if (request->record && joy_world_start_recording(world, request->detailed) != JOY_OK) {
        return as_world_did(world, error);
    }
    if (drive(runtime, inputs, request->steps, error) != JOY_OK) {
        return error->status;
    }
    uint64_t hash = 0;
    if (joy_world_hash(world, NULL, &hash) != JOY_OK ||
        (request->record && joy_world_stop_recording(world, recording) != JOY_OK)) {
        return as_world_did(world, error);
    }
    return joy_report_run(runtime, request->steps, hash, request->json, report, error);
}

JoyStatus joy_run_level(const JoyRunRequest *request, JoyBytes *report, JoyBytes *recording,
                        JoyError *error) {
    *report = (JoyBytes){0};
    *recording = (JoyBytes){0};
    JoyRuntime *runtime = NULL;
    JoyTimedInputs inputs = {0};
    JoyStatus status = blame(&request->level, open_level(request, &runtime, error), error);
    if (status == JOY_OK && request->inputs.name) {
        status = joy_read_inputs(&request->inputs, runtime, &inputs, error);
        blame(&request->inputs, status, error);
    }
    if (status == JOY_OK) {
        status = run(request, runtime, &inputs, report, recording, error);
        blame(&request->level, status, error);
    }
    if (status != JOY_OK) {
        joy_bytes_free(recording);
    }
    joy_free(inputs.items);
    joy_runtime_destroy(runtime);
    return status;
}

static JoyStatus replay_particles(const JoyFile *recording, bool json, JoyBytes *report,
                                  JoyError *error) {
    JoyParticleWorld *world = NULL;
    JoyReplayReport replay;
    JoyStatus status =
        joy_particles_replay(recording->data, recording->size, &world, &replay, error);
    if (status == JOY_OK) {
        uint64_t hash = 0;
        joy_particles_hash(world, NULL, &hash);
        status = joy_report_replay(&replay, hash, json, report, error);
        joy_particles_destroy(world);
    }
    return status;
}

JoyStatus joy_run_replay(const JoyFile *recording, bool json, JoyBytes *report, JoyError *error) {
    *report = (JoyBytes){0};
    if (joy_is_particle_recording(recording->data, recording->size)) {
        return blame(recording, replay_particles(recording, json, report, error), error);
    }
    JoyWorld *world = NULL;
    JoyReplayReport replay;
    JoyStatus status = joy_replay(recording->data, recording->size, &world, &replay, error);
    if (status == JOY_OK) {
        uint64_t hash = 0;
        status = joy_world_hash(world, NULL, &hash) == JOY_OK
                     ? joy_report_replay(&replay, hash, json, report, error)
                     : as_world_did(world, error);
        joy_world_destroy(world);
    }
    return blame(recording, status, error);
}
