#include "gameplay/components/vehicle.h"

#include <float.h>

#include "core/vector.h"
#include "gameplay/components/record.h"

static const RecordField VEHICLE_FIELDS[] = {
    {"engineForce", RECORD_FLOAT, offsetof(JoyVehicleOptions, tuning.engine_force)},
    {"maxSteer", RECORD_FLOAT, offsetof(JoyVehicleOptions, tuning.max_steer)},
    {"brakeForce", RECORD_FLOAT, offsetof(JoyVehicleOptions, tuning.brake_force)},
    {"frictionSlip", RECORD_FLOAT, offsetof(JoyVehicleOptions, friction_slip)},
    {0},
};

#define AT(member) offsetof(JoyWheelOptions, member)
static const RecordField WHEEL_TUNING_FIELDS[] = {
    {"steering", RECORD_FLAG, AT(steering)},
    {"driven", RECORD_FLAG, AT(driven)},
    {"brake", RECORD_FLAG, AT(brake)},
    {"suspensionStiffness", RECORD_FLOAT, AT(suspension_stiffness)},
    {"dampingCompression", RECORD_FLOAT, AT(damping_compression)},
    {"dampingRelaxation", RECORD_FLOAT, AT(damping_relaxation)},
    {"maxSuspensionForce", RECORD_FLOAT, AT(max_suspension_force)},
    {"frictionSlip", RECORD_FLOAT, AT(friction_slip), AT(has_friction_slip)},
    {"rollInfluence", RECORD_FLOAT, AT(roll_influence)},
    {0},
};

static bool read_length(const cJSON *record, const char *key, float scale, float *length,
                        JoyError *error) {
    if (!joy_record_read(record, key, RECORD_FLOAT, length, error) ||
        !joy_check_range(error, key, *length, 0.0f, FLT_MAX)) {
        return false;
    }
    *length *= scale;
    return true;
}

static bool read_wheel_size(const cJSON *record, float scale, JoyWheelOptions *wheel,
                            JoyError *error) {
    if (!joy_json_read_vector(error, "position", joy_record_field(record, "position"),
                              &wheel->position)) {
        return false;
    }
    wheel->position = vec3_scale(wheel->position, scale);
    return read_length(record, "radius", scale, &wheel->radius, error) &&
           read_length(record, "suspensionRestLength", scale, &wheel->suspension_rest_length,
                       error) &&
           read_length(record, "maxSuspensionTravel", scale, &wheel->max_suspension_travel, error);
}

bool joy_read_vehicle_component(const cJSON *vehicle, float scale, JoyVehicleOptions *options,
                                JoyWheelOptions *wheels, JoyError *error) {
    const cJSON *list = NULL;
    if (!joy_record_read_list(vehicle, "wheels", &list, error)) {
        return false;
    }
    *options = joy_vehicle_defaults();
    options->wheels = wheels;
    options->wheel_count = (uint32_t)cJSON_GetArraySize(list);
    if (options->wheel_count > JOY_MAX_WHEELS) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, "wheels", "must hold at most %d wheels, got %u",
                 JOY_MAX_WHEELS, options->wheel_count);
        return false;
    }
    uint32_t index = 0;
    for (const cJSON *record = list->child; record; record = record->next, index++) {
        if (!joy_record_expect_element("wheels", index, record, error)) {
            return false;
        }
        wheels[index] = joy_wheel_defaults();
        if (!read_wheel_size(record, scale, &wheels[index], error)) {
            return joy_record_fail_in_element("wheels", index, error);
        }
    }
    if (!joy_record_read_all(vehicle, VEHICLE_FIELDS, options, error)) {
        return false;
    }
    index = 0;
    for (const cJSON *record = list->child; record; record = record->next, index++) {
        if (!joy_record_read_all(record, WHEEL_TUNING_FIELDS, &wheels[index], error)) {
            return joy_record_fail_in_element("wheels", index, error);
        }
    }
    return true;
}
