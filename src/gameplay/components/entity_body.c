// Types and scale are checked here. Ranges are the world's to check.
#include "gameplay/components/components.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#include "core/json/fields.h"
#include "core/number_text.h"
#include "core/vector.h"
#include "joysim/vehicle.h"

// In a component, null stands for a field that was left out.
static const cJSON *field_of(const cJSON *record, const char *key) {
    const cJSON *value = json_member(record, key);
    return cJSON_IsNull(value) ? NULL : value;
}

// The readers leave the default in place for a field that was left out.
static bool read_number(const cJSON *record, const char *key, float *number, JoyError *error) {
    const cJSON *value = field_of(record, key);
    if (!value) {
        return true;
    }
    *number = (float)value->valuedouble;
    return joy_json_expect(error, key, value, cJSON_IsNumber(value), "a number");
}

static bool read_flag(const cJSON *record, const char *key, bool *flag, JoyError *error) {
    const cJSON *value = field_of(record, key);
    if (!value) {
        return true;
    }
    *flag = cJSON_IsTrue(value);
    return joy_json_expect(error, key, value, cJSON_IsBool(value), "true or false");
}

static bool read_length(const cJSON *record, const char *key, float scale, float *length,
                        JoyError *error) {
    if (!read_number(record, key, length, error) ||
        !joy_check_range(error, key, *length, 0.0f, FLT_MAX)) {
        return false;
    }
    *length *= scale;
    return true;
}

static bool fail_inside(const char *parent, JoyError *error) {
    joy_error_inside(error, "%s", parent);
    return false;
}

static bool expect_vector(const char *path, JoyVec3 value, bool passes, const char *rule,
                          JoyError *error) {
    if (!passes) {
        joy_fail(error, JOY_INVALID_DOCUMENT, path, "must be %s, got [%s, %s, %s]", rule,
                 joy_float_text(value.x).text, joy_float_text(value.y).text,
                 joy_float_text(value.z).text);
    }
    return passes;
}

static bool check_positive(const char *path, JoyVec3 value, JoyError *error) {
    return expect_vector(path, value, value.x > 0.0f && value.y > 0.0f && value.z > 0.0f,
                         "greater than 0 on every axis", error);
}

static bool check_uniform(JoyVec3 scale, const char *rule, JoyError *error) {
    return expect_vector("transform.scale", scale, scale.x == scale.y && scale.x == scale.z, rule,
                         error);
}

static bool read_shape(const cJSON *physics, JoyShapeType *shape, JoyError *error) {
    static const struct {
        const char *name;
        JoyShapeType type;
    } SHAPES[] = {{"box", JOY_SHAPE_BOX}, {"sphere", JOY_SHAPE_SPHERE}, {"plane", JOY_SHAPE_PLANE}};
    const cJSON *value = field_of(physics, "shape");
    for (size_t i = 0; cJSON_IsString(value) && i < sizeof SHAPES / sizeof *SHAPES; i++) {
        if (strcmp(value->valuestring, SHAPES[i].name) == 0) {
            *shape = SHAPES[i].type;
            return true;
        }
    }
    return joy_json_expect(error, "shape", value, false, "\"box\", \"sphere\" or \"plane\"");
}

static bool read_size(const cJSON *physics, JoyVec3 scale, JoyBodyOptions *body, JoyError *error) {
    if (body->shape == JOY_SHAPE_BOX) {
        const cJSON *value = field_of(physics, "halfExtents");
        if (value && !(joy_json_read_vector(error, "halfExtents", value, &body->half_extents) &&
                       check_positive("halfExtents", body->half_extents, error))) {
            return false;
        }
        body->half_extents = vec3_mul(body->half_extents, scale);
    } else if (body->shape == JOY_SHAPE_SPHERE) {
        if (!read_number(physics, "radius", &body->radius, error) ||
            !joy_check_positive(error, "radius", body->radius, FLT_MAX)) {
            return false;
        }
        body->radius *= scale.x;
    }
    return true;
}

static bool read_material(const cJSON *physics, JoyBodyOptions *body, JoyError *error) {
    return read_number(physics, "mass", &body->mass, error) &&
           read_number(physics, "friction", &body->friction, error) &&
           read_number(physics, "restitution", &body->restitution, error) &&
           read_number(physics, "linearDamping", &body->linear_damping, error) &&
           read_number(physics, "angularDamping", &body->angular_damping, error);
}

static bool read_body(const cJSON *physics, JoyVec3 scale, JoyBodyOptions *body, JoyError *error) {
    if (!check_positive("transform.scale", scale, error)) {
        return false;
    }
    if (!read_shape(physics, &body->shape, error)) {
        return fail_inside("components.physics", error);
    }
    if (body->shape == JOY_SHAPE_SPHERE &&
        !check_uniform(scale, "the same on every axis for a sphere", error)) {
        return false;
    }
    return (read_size(physics, scale, body, error) && read_material(physics, body, error)) ||
           fail_inside("components.physics", error);
}

static bool read_wheel_size(const cJSON *record, float scale, JoyWheelOptions *wheel,
                            JoyError *error) {
    if (!joy_json_read_vector(error, "position", field_of(record, "position"), &wheel->position)) {
        return false;
    }
    wheel->position = vec3_scale(wheel->position, scale);
    return read_length(record, "radius", scale, &wheel->radius, error) &&
           read_length(record, "suspensionRestLength", scale, &wheel->suspension_rest_length,
                       error) &&
           read_length(record, "maxSuspensionTravel", scale, &wheel->max_suspension_travel, error);
}

static bool read_wheel_tuning(const cJSON *record, JoyWheelOptions *wheel, JoyError *error) {
    wheel->has_friction_slip = field_of(record, "frictionSlip") != NULL;
    return read_flag(record, "steering", &wheel->steering, error) &&
           read_flag(record, "driven", &wheel->driven, error) &&
           read_flag(record, "brake", &wheel->brake, error) &&
           read_number(record, "suspensionStiffness", &wheel->suspension_stiffness, error) &&
           read_number(record, "dampingCompression", &wheel->damping_compression, error) &&
           read_number(record, "dampingRelaxation", &wheel->damping_relaxation, error) &&
           read_number(record, "maxSuspensionForce", &wheel->max_suspension_force, error) &&
           read_number(record, "frictionSlip", &wheel->friction_slip, error) &&
           read_number(record, "rollInfluence", &wheel->roll_influence, error);
}

static JoyShortText wheel_path(uint32_t index) {
    JoyShortText path;
    snprintf(path.text, sizeof path.text, "wheels[%u]", index);
    return path;
}

// `wheels` has room for JOY_MAX_WHEELS.
static bool read_vehicle(const cJSON *vehicle, float scale, JoyVehicleOptions *options,
                         JoyWheelOptions *wheels, JoyError *error) {
    const cJSON *list = field_of(vehicle, "wheels");
    if (!joy_json_expect(error, "wheels", list, cJSON_IsArray(list), "an array")) {
        return false;
    }
    options->wheels = wheels;
    options->wheel_count = (uint32_t)cJSON_GetArraySize(list);
    if (options->wheel_count > JOY_MAX_WHEELS) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, "wheels", "must hold at most %d wheels, got %u",
                 JOY_MAX_WHEELS, options->wheel_count);
        return false;
    }
    uint32_t index = 0;
    for (const cJSON *record = list->child; record; record = record->next, index++) {
        if (!cJSON_IsObject(record)) {
            return joy_json_expect(error, wheel_path(index).text, record, false, "an object");
        }
        wheels[index] = joy_wheel_defaults();
        if (!read_wheel_size(record, scale, &wheels[index], error)) {
            return fail_inside(wheel_path(index).text, error);
        }
    }
    if (!read_number(vehicle, "engineForce", &options->tuning.engine_force, error) ||
        !read_number(vehicle, "maxSteer", &options->tuning.max_steer, error) ||
        !read_number(vehicle, "brakeForce", &options->tuning.brake_force, error) ||
        !read_number(vehicle, "frictionSlip", &options->friction_slip, error)) {
        return false;
    }
    index = 0;
    for (const cJSON *record = list->child; record; record = record->next, index++) {
        if (!read_wheel_tuning(record, &wheels[index], error)) {
            return fail_inside(wheel_path(index).text, error);
        }
    }
    return true;
}

// Where in an entity an option of the world's is authored.
static const char *home_of_option(const char *path) {
    static const struct {
        const char *option;
        const char *home;
    } HOMES[] = {
        {"position", "transform"},
        {"rotation", "transform"},
        {"wheels", "components.vehicle"},
        {"engineForce", "components.vehicle"},
        {"maxSteer", "components.vehicle"},
        {"brakeForce", "components.vehicle"},
        {"frictionSlip", "components.vehicle"},
    };
    for (size_t i = 0; i < sizeof HOMES / sizeof *HOMES; i++) {
        if (strncmp(path, HOMES[i].option, strlen(HOMES[i].option)) == 0) {
            return HOMES[i].home;
        }
    }
    return "components.physics";
}

static bool fail_as_world_did(const JoyWorld *world, JoyError *error) {
    *error = *joy_world_error(world);
    return fail_inside(home_of_option(error->path), error);
}

static bool create_vehicle(JoyWorld *world, const cJSON *vehicle, JoyVec3 scale,
                           const JoyBodyOptions *chassis, JoyBody *body, JoyError *error) {
    if (!check_uniform(scale, "the same on every axis for a vehicle", error)) {
        return false;
    }
    JoyVehicleOptions options = joy_vehicle_defaults();
    JoyWheelOptions wheels[JOY_MAX_WHEELS];
    if (!read_vehicle(vehicle, scale.x, &options, wheels, error)) {
        return fail_inside("components.vehicle", error);
    }
    return joy_world_create_vehicle(world, chassis, &options, body) == JOY_OK ||
           fail_as_world_did(world, error);
}

static bool create_body(JoyWorld *world, const cJSON *components, const JoyTransform *transform,
                        JoyBody *body, JoyError *error) {
    const cJSON *physics = json_member(components, "physics");
    const cJSON *vehicle = json_member(components, "vehicle");
    if (!physics) {
        if (vehicle) {
            joy_fail(error, JOY_INVALID_DOCUMENT, "components.vehicle",
                     "needs a physics component for its chassis");
        }
        return !vehicle;
    }
    JoyBodyOptions options = joy_body_defaults();
    options.position = transform->position;
    options.rotation = transform->rotation;
    if (!read_body(physics, transform->scale, &options, error)) {
        return false;
    }
    if (vehicle) {
        return create_vehicle(world, vehicle, transform->scale, &options, body, error);
    }
    return joy_world_create_body(world, &options, body) == JOY_OK ||
           fail_as_world_did(world, error);
}

bool joy_create_entity_body(JoyWorld *world, const cJSON *components, const JoyTransform *transform,
                            JoyBody *body, JoyError *error) {
    *body = (JoyBody){0};
    if (create_body(world, components, transform, body, error)) {
        return true;
    }
    if (error->status == JOY_INVALID_ARGUMENT) {
        error->status = JOY_INVALID_DOCUMENT; // the arguments came from one
    }
    return false;
}
