// From `physics`, `collider`, `vehicle` and `character` to a body.
#include <string.h>

#include "core/vector.h"
#include "gameplay/components/collider_shape.h"
#include "gameplay/components/components.h"
#include "gameplay/components/record.h"
#include "gameplay/components/vehicle.h"
#include "joysim/character.h"

static const char PHYSICS[] = "components.physics";
static const char COLLIDER[] = "components.collider";
static const char VEHICLE[] = "components.vehicle";
static const char CHARACTER[] = "components.character";

#define AT(member) offsetof(JoyBodyOptions, member)
static const RecordField MATERIAL_FIELDS[] = {
    {"mass", RECORD_FLOAT, AT(mass)},
    {"friction", RECORD_FLOAT, AT(friction)},
    {"restitution", RECORD_FLOAT, AT(restitution)},
    {"linearDamping", RECORD_FLOAT, AT(linear_damping)},
    {"angularDamping", RECORD_FLOAT, AT(angular_damping)},
    {0},
};

static const RecordField COLLIDER_FIELDS[] = {
    {"density", RECORD_FLOAT, AT(density)},
    {"kinematic", RECORD_FLAG, AT(kinematic)},
    {"centerOfMass", RECORD_VECTOR, AT(center_of_mass), AT(has_center_of_mass)},
    {"velocity", RECORD_VECTOR, AT(velocity)},
    {"angularVelocity", RECORD_VECTOR, AT(angular_velocity)},
    {"gravityScale", RECORD_FLOAT, AT(gravity_scale)},
    {"lockPosition", RECORD_AXES, AT(lock_position)},
    {"lockRotation", RECORD_AXES, AT(lock_rotation)},
    {"bullet", RECORD_FLAG, AT(bullet)},
    {"sensor", RECORD_FLAG, AT(sensor)},
    {"category", RECORD_BITS, AT(category)},
    {"mask", RECORD_BITS, AT(mask)},
    {"group", RECORD_COUNT, AT(group)},
    {"contacts", RECORD_FLAG, AT(contacts)},
    {"enabled", RECORD_FLAG, AT(enabled)},
    {0},
};
#undef AT

#define AT(member) offsetof(JoyCharacterOptions, member)
static const RecordField CHARACTER_FIELDS[] = {
    {"radius", RECORD_FLOAT, AT(radius)},
    {"halfHeight", RECORD_FLOAT, AT(half_height)},
    {"stepHeight", RECORD_FLOAT, AT(step_height)},
    {"maxSlope", RECORD_FLOAT, AT(max_slope)},
    {"mass", RECORD_FLOAT, AT(mass)},
    {"category", RECORD_BITS, AT(category)},
    {"mask", RECORD_BITS, AT(mask)},
    {"group", RECORD_COUNT, AT(group)},
    {"contacts", RECORD_FLAG, AT(contacts)},
    {"enabled", RECORD_FLAG, AT(enabled)},
    {0},
};

// Each is NULL if the entity lacks it.
typedef struct Records {
    const cJSON *physics, *collider, *vehicle, *character;
} Records;

static bool read_physics(const cJSON *physics, JoyVec3 scale, uint32_t *form, JoyBodyOptions *body,
                         JoyError *error) {
    if (!joy_read_collider_form(physics, FORM_CAPSULE, form, error)) {
        return joy_record_fail_inside(PHYSICS, error);
    }
    return joy_check_collider_scale(*form, scale, error) &&
           ((joy_read_collider_shape(physics, *form, body, error) &&
             joy_record_read_all(physics, MATERIAL_FIELDS, body, error)) ||
            joy_record_fail_inside(PHYSICS, error));
}

// Its fields go over those of `physics`, which `form` and `body` may hold already.
static bool read_collider(const cJSON *collider, JoyVec3 scale, uint32_t form, JoyBodyOptions *body,
                          JoyError *error) {
    if (joy_record_field(collider, "shape") &&
        !joy_read_collider_form(collider, FORM_COUNT, &form, error)) {
        return joy_record_fail_inside(COLLIDER, error);
    }
    if (!joy_check_collider_scale(form, scale, error)) {
        return false;
    }
    if (!joy_read_collider_shape(collider, form, body, error) ||
        !joy_record_read_all(collider, MATERIAL_FIELDS, body, error) ||
        !joy_record_read_all(collider, COLLIDER_FIELDS, body, error)) {
        return joy_record_fail_inside(COLLIDER, error);
    }
    if (body->density > 0.0f && !joy_record_field(collider, "mass")) {
        body->mass = 0.0f;
    }
    return true;
}

// The world ignores the sizes that the shape has no use for.
static void place_body(JoyBodyOptions *body, const JoyTransform *transform) {
    body->position = transform->position;
    body->rotation = transform->rotation;
    body->half_extents = vec3_mul(body->half_extents, transform->scale);
    body->radius *= transform->scale.x;
    body->half_height *= transform->scale.y;
    body->scale = transform->scale;
    body->center_of_mass = vec3_mul(body->center_of_mass, transform->scale);
}

// Where in an entity an option of the world's is authored.
static const char *home_of_option(const Records *records, const char *path) {
    if (strcmp(path, "position") == 0 || strcmp(path, "rotation") == 0 ||
        strcmp(path, "scale") == 0) {
        return "transform";
    }
    if (records->character) {
        return CHARACTER;
    }
    static const char *const VEHICLE_OPTIONS[] = {"wheels", "engineForce", "maxSteer", "brakeForce",
                                                  "frictionSlip"};
    for (size_t i = 0; i < sizeof VEHICLE_OPTIONS / sizeof *VEHICLE_OPTIONS; i++) {
        if (strncmp(path, VEHICLE_OPTIONS[i], strlen(VEHICLE_OPTIONS[i])) == 0) {
            return VEHICLE;
        }
    }
    return !records->physics || joy_record_field(records->collider, path) ? COLLIDER : PHYSICS;
}

static bool as_world_did(const JoyWorld *world, JoyStatus status, const Records *records,
                         JoyError *error) {
    if (status == JOY_OK) {
        return true;
    }
    *error = *joy_world_error(world);
    return joy_record_fail_inside(home_of_option(records, error->path), error);
}

static bool create_vehicle(JoyWorld *world, const Records *records, const JoyBodyOptions *chassis,
                           JoyVec3 scale, JoyBody *body, JoyError *error) {
    if (!joy_record_check_even_scale(scale, true, "vehicle", error)) {
        return false;
    }
    JoyVehicleOptions options;
    JoyWheelOptions wheels[JOY_MAX_WHEELS];
    if (!joy_read_vehicle_component(records->vehicle, scale.x, &options, wheels, error)) {
        return joy_record_fail_inside(VEHICLE, error);
    }
    return as_world_did(world, joy_world_create_vehicle(world, chassis, &options, body), records,
                        error);
}

static bool create_rigid_body(JoyWorld *world, const Records *records,
                              const JoyTransform *transform, JoyBody *body, JoyError *error) {
    JoyVec3 scale = transform->scale;
    JoyBodyOptions options = joy_body_defaults();
    uint32_t form = FORM_BOX;
    bool made =
        (!records->physics || read_physics(records->physics, scale, &form, &options, error)) &&
        (!records->collider || read_collider(records->collider, scale, form, &options, error));
    if (made) {
        place_body(&options, transform);
        made = records->vehicle ? create_vehicle(world, records, &options, scale, body, error)
                                : as_world_did(world, joy_world_create_body(world, &options, body),
                                               records, error);
    }
    joy_shape_release(options.shared);
    return made;
}

// A `physics` record beside a character is Joy's stand-in for it, and is not read.
static bool create_character(JoyWorld *world, const Records *records, const JoyTransform *transform,
                             JoyBody *body, JoyError *error) {
    if (records->collider || records->vehicle) {
        joy_fail(error, JOY_INVALID_DOCUMENT, CHARACTER, "cannot share an entity with a %s",
                 records->vehicle ? "vehicle" : "collider");
        return false;
    }
    if (!joy_record_check_even_scale(transform->scale, false, "character", error)) {
        return false;
    }
    JoyCharacterOptions options = joy_character_defaults();
    if (!joy_record_read_all(records->character, CHARACTER_FIELDS, &options, error)) {
        return joy_record_fail_inside(CHARACTER, error);
    }
    options.position = transform->position;
    options.rotation = transform->rotation;
    options.radius *= transform->scale.x;
    options.half_height *= transform->scale.y;
    options.step_height *= transform->scale.y;
    return as_world_did(world, joy_world_create_character(world, &options, body), records, error);
}

bool joy_create_entity_body(JoyWorld *world, const cJSON *components, const JoyTransform *transform,
                            JoyBody *body, JoyError *error) {
    *body = (JoyBody){0};
    Records records = {json_member(components, "physics"), json_member(components, "collider"),
                       json_member(components, "vehicle"), json_member(components, "character")};
    if (records.vehicle && !records.physics) {
        joy_fail(error, JOY_INVALID_DOCUMENT, VEHICLE, "needs a physics component for its chassis");
        return false;
    }
    if (!records.physics && !records.collider && !records.character) {
        return true;
    }
    bool made = joy_record_check_positive("transform.scale", transform->scale, error) &&
                (records.character ? create_character(world, &records, transform, body, error)
                                   : create_rigid_body(world, &records, transform, body, error));
    return made || joy_record_fail_as_document(error);
}
