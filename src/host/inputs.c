#include "host/inputs.h"

#include <math.h>
#include <stdio.h>

#include "core/json/fields.h"
#include "core/sort.h"
#include "core/vector.h"

static bool read_tick(const cJSON *value, double *tick, JoyError *error) {
    *tick = cJSON_IsNumber(value) ? value->valuedouble : -1.0;
    return joy_json_expect(error, "tick", value, *tick >= 0.0 && *tick == floor(*tick),
                           "a whole number, 0 or more");
}

static bool read_vehicle(const cJSON *value, JoyRuntime *runtime, JoyBody *vehicle,
                         JoyError *error) {
    const char *id = cJSON_GetStringValue(value);
    JoyVec3 position;
    JoyVec3 rotation;
    *vehicle = joy_runtime_body(runtime, id);
    return joy_json_expect(error, "entity", value,
                           joy_runtime_entity_placement(runtime, id, &position, &rotation),
                           "the id of an entity in the level") &&
           joy_json_expect(error, "entity", value,
                           joy_world_is_vehicle(joy_runtime_physics(runtime), *vehicle),
                           "an entity with a vehicle component");
}

// Clamped here as the vehicle would, because a number too large for a float is still finite.
static float control_of(const cJSON *intent, const char *name) {
    const cJSON *value = json_member(intent, name);
    if (cJSON_IsNumber(value)) {
        return float_clamp((float)value->valuedouble, -1.0f, 1.0f);
    }
    return cJSON_IsTrue(value) ? 1.0f : 0.0f;
}

static bool read_intent(const cJSON *intent, JoyVehicleInput *input, JoyError *error) {
    if (!joy_json_expect(error, "intent", intent, cJSON_IsObject(intent), "an object")) {
        return false;
    }
    for (const cJSON *value = intent->child; value; value = value->next) {
        if (!cJSON_IsNumber(value) && !cJSON_IsBool(value)) {
            char path[sizeof error->path];
            snprintf(path, sizeof path, "intent%s", joy_json_path_step(value->string).text);
            return joy_json_expect(error, path, value, false, "a number, true or false");
        }
    }
    *input = (JoyVehicleInput){.throttle = control_of(intent, "throttle"),
                               .steer = control_of(intent, "steer"),
                               .brake = control_of(intent, "brake")};
    return true;
}

static bool add_entry(const cJSON *json, JoyRuntime *runtime, JoyTimedInputs *inputs,
                      JoyError *error) {
    JoyTimedInput entry = {.place = inputs->count};
    if (!cJSON_IsObject(json)) {
        JoyShortText path;
        snprintf(path.text, sizeof path.text, "[%u]", entry.place);
        return joy_json_expect(error, path.text, json, false,
                               "an object with tick, entity and intent");
    }
    if (!read_tick(json_member(json, "tick"), &entry.tick, error) ||
        !read_vehicle(json_member(json, "entity"), runtime, &entry.vehicle, error) ||
        !read_intent(json_member(json, "intent"), &entry.input, error)) {
        joy_error_inside(error, "[%u]", entry.place);
        return false;
    }
    ARRAY_PUSH(*inputs) = entry;
    return true;
}

static bool comes_before(const void *first, const void *second) {
    const JoyTimedInput *a = first;
    const JoyTimedInput *b = second;
    return a->tick < b->tick || (a->tick == b->tick && a->place < b->place);
}

static JoyStatus read_list(const cJSON *list, JoyRuntime *runtime, JoyTimedInputs *inputs,
                           JoyError *error) {
    if (!cJSON_IsArray(list)) {
        return joy_fail(error, JOY_INVALID_DOCUMENT, "",
                        "inputs must be an array of {tick, entity, intent}, got %s",
                        joy_json_describe(list).text);
    }
    if (!ARRAY_RESERVE(*inputs, (uint32_t)cJSON_GetArraySize(list))) {
        return joy_fail_out_of_memory(error);
    }
    for (const cJSON *json = list->child; json; json = json->next) {
        if (!add_entry(json, runtime, inputs, error)) {
            return error->status;
        }
    }
    joy_sort(inputs->items, inputs->count, sizeof *inputs->items, comes_before);
    return JOY_OK;
}

JoyStatus joy_read_inputs(const JoyFile *file, JoyRuntime *runtime, JoyTimedInputs *inputs,
                          JoyError *error) {
    cJSON *list = NULL;
    JoyStatus status = joy_json_parse((const char *)file->data, file->size, &list, error);
    if (status == JOY_OK) {
        status = read_list(list, runtime, inputs, error);
    }
    cJSON_Delete(list);
    return status;
}
