// The public calls that make and drive vehicles.
#include "physics/vehicle.h"

#include "physics/body_options.h"
#include "physics/body_store.h"
#include "physics/command.h"
#include "physics/sleep.h"

JoyWheelOptions joy_wheel_defaults(void) {
    return (JoyWheelOptions){.radius = 0.35f,
                             .suspension_rest_length = 0.3f,
                             .suspension_stiffness = 30.0f,
                             .damping_compression = 4.4f,
                             .damping_relaxation = 2.3f,
                             .max_suspension_travel = 0.3f,
                             .max_suspension_force = 100000.0f,
                             .roll_influence = 0.01f};
}

JoyVehicleOptions joy_vehicle_defaults(void) {
    return (JoyVehicleOptions){
        .tuning = {.engine_force = 400.0f, .max_steer = 0.45f, .brake_force = 20.0f},
        .friction_slip = 5.0f};
}

// Vehicles are in order of creation, and so of their bodies' serials.
Vehicle *joy_find_vehicle(const JoyWorld *world, const Body *body) {
    for (uint32_t low = 0, high = body ? world->vehicles.count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const Body *chassis = &world->bodies.items[world->vehicles.items[middle].slot];
        if (chassis == body) {
            return &world->vehicles.items[middle];
        }
        if (chassis->serial < body->serial) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

void joy_drop_vehicle(JoyWorld *world, Vehicle *vehicle) {
    uint32_t gone = vehicle->wheel_count;
    Wheel *wheels = world->wheels.items + vehicle->first_wheel;
    world->wheels.count -= gone;
    memmove(wheels, wheels + gone, (world->wheels.count - vehicle->first_wheel) * sizeof *wheels);
    for (const Vehicle *end = world->vehicles.items + --world->vehicles.count; vehicle < end;
         vehicle++) {
        vehicle[0] = vehicle[1];
        vehicle->first_wheel -= gone;
    }
}

JoyStatus joy_check_chassis(JoyError *error, const JoyBodyOptions *options) {
    if (options->kinematic) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "kinematic", "must be false for a vehicle");
    }
    if (joy_kind_of(options) != BODY_DYNAMIC) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "mass",
                        "must be greater than 0 for a vehicle, got 0");
    }
    return JOY_OK;
}

bool joy_check_vehicle_tuning(JoyError *error, JoyVehicleTuning tuning) {
    return joy_check_range(error, "engineForce", tuning.engine_force, 0.0f, MAX_LOAD) &&
           joy_check_range(error, "maxSteer", tuning.max_steer, 0.0f, (float)(JOY_PI / 2)) &&
           joy_check_range(error, "brakeForce", tuning.brake_force, 0.0f, MAX_LOAD);
}

bool joy_check_wheel(JoyError *error, const Wheel *wheel) {
    return joy_check_vector(error, "position", wheel->mount, MAX_SIZE) &&
           joy_check_positive(error, "radius", wheel->radius, MAX_SIZE) &&
           joy_check_range(error, "radius", wheel->radius, MIN_RADIUS, MAX_SIZE) &&
           joy_check_range(error, "suspensionRestLength", wheel->rest_length, 0.0f, MAX_SIZE) &&
           joy_check_range(error, "suspensionStiffness", wheel->stiffness, 0.0f, MAX_FACTOR) &&
           joy_check_range(error, "dampingCompression", wheel->damping_compression, 0.0f,
                           MAX_FACTOR) &&
           joy_check_range(error, "dampingRelaxation", wheel->damping_relaxation, 0.0f,
                           MAX_FACTOR) &&
           joy_check_range(error, "maxSuspensionTravel", wheel->max_travel, 0.0f, MAX_SIZE) &&
           joy_check_range(error, "maxSuspensionForce", wheel->max_force, 0.0f, FLT_MAX) &&
           joy_check_range(error, "frictionSlip", wheel->friction_slip, 0.0f, MAX_FACTOR) &&
           joy_check_range(error, "rollInfluence", wheel->roll_influence, 0.0f, 1.0f);
}

typedef struct NewVehicle {
    GivenBody chassis;
    JoyVehicleTuning tuning;
    float friction_slip;
} NewVehicle;

static const JoyLayout NEW_VEHICLE_LAYOUT =
    LAYOUT(NewVehicle, GIVEN_BODY_FIELDS(NewVehicle, chassis),
           FIELD(NewVehicle, tuning, FIELD_F32, "tuning"),
           FIELD(NewVehicle, friction_slip, FIELD_F32, "frictionSlip"));

static const JoyLayout NEW_WHEEL_LAYOUT =
    LAYOUT(JoyWheelOptions, FIELD(JoyWheelOptions, position, FIELD_F32, "position"),
           FIELD(JoyWheelOptions, radius, FIELD_F32, "radius"),
           FIELD(JoyWheelOptions, steering, FIELD_BOOL, "steering"),
           FIELD(JoyWheelOptions, driven, FIELD_BOOL, "driven"),
           FIELD(JoyWheelOptions, brake, FIELD_BOOL, "brake"),
           FIELD(JoyWheelOptions, suspension_rest_length, FIELD_F32, "suspensionRestLength"),
           FIELD(JoyWheelOptions, suspension_stiffness, FIELD_F32, "suspensionStiffness"),
           FIELD(JoyWheelOptions, damping_compression, FIELD_F32, "dampingCompression"),
           FIELD(JoyWheelOptions, damping_relaxation, FIELD_F32, "dampingRelaxation"),
           FIELD(JoyWheelOptions, max_suspension_travel, FIELD_F32, "maxSuspensionTravel"),
           FIELD(JoyWheelOptions, max_suspension_force, FIELD_F32, "maxSuspensionForce"),
           FIELD(JoyWheelOptions, friction_slip, FIELD_F32, "frictionSlip"),
           FIELD(JoyWheelOptions, roll_influence, FIELD_F32, "rollInfluence"));

// `friction_slip` has been filled in by now.
static Wheel wheel_of(const JoyWheelOptions *options) {
    return (Wheel){.mount = options->position,
                   .radius = options->radius,
                   .roles = (options->steering ? WHEEL_STEERS : 0U) |
                            (options->driven ? WHEEL_DRIVES : 0U) |
                            (options->brake ? WHEEL_BRAKES : 0U),
                   .rest_length = options->suspension_rest_length,
                   .stiffness = options->suspension_stiffness,
                   .damping_compression = options->damping_compression,
                   .damping_relaxation = options->damping_relaxation,
                   .max_travel = options->max_suspension_travel,
                   .max_force = options->max_suspension_force,
                   .friction_slip = options->friction_slip,
                   .roll_influence = options->roll_influence,
                   .ground_slot = NO_INDEX};
}

static JoyStatus check_wheels(JoyError *error, const JoyWheelOptions *wheels, uint32_t count) {
    if (count == 0 || count > JOY_MAX_WHEELS) {
        return joy_fail(error, count == 0 ? JOY_INVALID_ARGUMENT : JOY_LIMIT_EXCEEDED, "wheels",
                        "must hold from 1 to %d wheels, got %u", JOY_MAX_WHEELS, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        Wheel wheel = wheel_of(&wheels[i]);
        if (!joy_check_wheel(error, &wheel)) {
            joy_error_inside(error, "wheels[%u]", i);
            return error->status;
        }
    }
    return JOY_OK;
}

static JoyStatus prepare_create(JoyWorld *world, const Command *command) {
    const NewVehicle *values = command->values;
    JoyError *error = &world->error;
    bool is_valid =
        joy_prepare_body(world, &values->chassis.options, NO_INDEX) == JOY_OK &&
        joy_check_chassis(error, &values->chassis.options) == JOY_OK &&
        joy_check_vehicle_tuning(error, values->tuning) &&
        joy_check_range(error, "frictionSlip", values->friction_slip, 0.0f, MAX_FACTOR) &&
        check_wheels(error, command->items, command->item_count) == JOY_OK;
    if (!is_valid) {
        return error->status;
    }
    return ARRAY_RESERVE_EXTRA(world->vehicles, 1) &&
                   ARRAY_RESERVE_EXTRA(world->wheels, command->item_count)
               ? JOY_OK
               : joy_fail_out_of_memory(error);
}

static void apply_create(JoyWorld *world, Command *command) {
    const NewVehicle *values = command->values;
    const JoyWheelOptions *wheels = command->items;
    command->body.slot = joy_add_body(world, &values->chassis.options);
    ARRAY_PUSH(world->vehicles) = (Vehicle){.slot = command->body.slot,
                                            .first_wheel = world->wheels.count,
                                            .wheel_count = command->item_count,
                                            .tuning = values->tuning};
    for (uint32_t i = 0; i < command->item_count; i++) {
        ARRAY_PUSH(world->wheels) = wheel_of(&wheels[i]);
    }
}

const CommandType JOY_CREATE_VEHICLE = {"VNEW",
                                        "createVehicle",
                                        .layout = &NEW_VEHICLE_LAYOUT,
                                        .item_layout = &NEW_WHEEL_LAYOUT,
                                        .prepare = prepare_create,
                                        .apply = apply_create,
                                        .gives_body = true};

JoyStatus joy_world_create_vehicle(JoyWorld *world, const JoyBodyOptions *chassis,
                                   const JoyVehicleOptions *options, JoyBody *vehicle) {
    NewVehicle values = {joy_given_body(chassis), options->tuning, options->friction_slip};
    JoyWheelOptions wheels[JOY_MAX_WHEELS];
    for (uint32_t i = 0; options->wheel_count <= JOY_MAX_WHEELS && i < options->wheel_count; i++) {
        wheels[i] = options->wheels[i];
        if (!wheels[i].has_friction_slip) {
            wheels[i].friction_slip = options->friction_slip;
        }
    }
    Command command = {.type = &JOY_CREATE_VEHICLE,
                       .values = &values,
                       .items = wheels,
                       .item_count = options->wheel_count};
    return joy_submit_creation(world, command, vehicle);
}

static Vehicle *commanded_vehicle(JoyWorld *world, const Command *command) {
    Vehicle *vehicle = joy_find_vehicle(world, commanded_body(world, command));
    if (!vehicle) {
        joy_fail(&world->error, JOY_INVALID_ARGUMENT, "vehicle",
                 "given to %s is a body with no wheels", command->type->name);
    }
    return vehicle;
}

static const JoyLayout INPUT_LAYOUT =
    LAYOUT(JoyVehicleInput, FIELD(JoyVehicleInput, throttle, FIELD_F32, "throttle"),
           FIELD(JoyVehicleInput, steer, FIELD_F32, "steer"),
           FIELD(JoyVehicleInput, brake, FIELD_F32, "brake"));

static JoyStatus prepare_input(JoyWorld *world, const Command *command) {
    const JoyVehicleInput *input = command->values;
    JoyError *error = &world->error;
    return commanded_vehicle(world, command) &&
                   joy_check_range(error, "throttle", input->throttle, -FLT_MAX, FLT_MAX) &&
                   joy_check_range(error, "steer", input->steer, -FLT_MAX, FLT_MAX) &&
                   joy_check_range(error, "brake", input->brake, -FLT_MAX, FLT_MAX)
               ? JOY_OK
               : JOY_INVALID_ARGUMENT;
}

static void apply_input(JoyWorld *world, Command *command) {
    const JoyVehicleInput *input = command->values;
    Vehicle *vehicle = commanded_vehicle(world, command);
    Vehicle before = *vehicle;
    vehicle->engine_force =
        float_clamp(input->throttle, -1.0f, 1.0f) * vehicle->tuning.engine_force;
    vehicle->steer_angle = float_clamp(input->steer, -1.0f, 1.0f) * vehicle->tuning.max_steer;
    vehicle->brake_impulse = float_clamp(input->brake, 0.0f, 1.0f) * vehicle->tuning.brake_force;
    if (vehicle->engine_force != before.engine_force ||
        vehicle->brake_impulse != before.brake_impulse) {
        joy_wake(world, commanded_body(world, command)->motion);
    }
}

const CommandType JOY_SET_VEHICLE_INPUT = {"VINP",
                                           "setVehicleInput",
                                           .names_body = true,
                                           .layout = &INPUT_LAYOUT,
                                           .prepare = prepare_input,
                                           .apply = apply_input};

JoyStatus joy_world_set_vehicle_input(JoyWorld *world, JoyBody vehicle, JoyVehicleInput input) {
    return joy_submit_to_body(world, &JOY_SET_VEHICLE_INPUT, vehicle, &input);
}

static const JoyLayout TUNING_LAYOUT =
    LAYOUT(JoyVehicleTuning, FIELD(JoyVehicleTuning, engine_force, FIELD_F32, "engineForce"),
           FIELD(JoyVehicleTuning, max_steer, FIELD_F32, "maxSteer"),
           FIELD(JoyVehicleTuning, brake_force, FIELD_F32, "brakeForce"));

static JoyStatus prepare_tuning(JoyWorld *world, const Command *command) {
    const JoyVehicleTuning *tuning = command->values;
    return commanded_vehicle(world, command) && joy_check_vehicle_tuning(&world->error, *tuning)
               ? JOY_OK
               : JOY_INVALID_ARGUMENT;
}

static void apply_tuning(JoyWorld *world, Command *command) {
    commanded_vehicle(world, command)->tuning = *(const JoyVehicleTuning *)command->values;
}

const CommandType JOY_SET_VEHICLE_TUNING = {"VTUN",
                                            "setVehicleTuning",
                                            .names_body = true,
                                            .layout = &TUNING_LAYOUT,
                                            .prepare = prepare_tuning,
                                            .apply = apply_tuning};

JoyStatus joy_world_set_vehicle_tuning(JoyWorld *world, JoyBody vehicle, JoyVehicleTuning tuning) {
    return joy_submit_to_body(world, &JOY_SET_VEHICLE_TUNING, vehicle, &tuning);
}
