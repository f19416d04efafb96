// Raycast vehicles: a dynamic chassis on sprung rays. Wheels have no collider and no mass. The
// chassis handle stands for the vehicle, which faces its local +Z.
#ifndef JOYSIM_VEHICLE_H
#define JOYSIM_VEHICLE_H

#include "joysim/body.h"

enum { JOY_MAX_WHEELS = 64 };

typedef struct JoyWheelOptions {
    JoyVec3 position; // the mount, in chassis space
    float radius;     // default 0.35
    bool steering;
    bool driven;
    bool brake;
    float suspension_rest_length; // m; default 0.3
    float suspension_stiffness;   // N/m for each kg of the whole chassis; default 30
    float damping_compression;    // N s/m for each kg; default 4.4
    float damping_relaxation;     // default 2.3
    float max_suspension_travel;  // m; default 0.3
    float max_suspension_force;   // N; default 100,000
    bool has_friction_slip;       // false: the wheel takes the vehicle's
    float friction_slip;
    float roll_influence; // 0 to 1: how much cornering leans the chassis; default 0.01
} JoyWheelOptions;

typedef struct JoyVehicleTuning {
    float engine_force; // N for each driven wheel; default 400
    float max_steer;    // radians, at most pi/2; default 0.45
    float brake_force;  // most impulse from each braked wheel in a step, N s; default 20
} JoyVehicleTuning;

typedef struct JoyVehicleOptions {
    JoyVehicleTuning tuning;
    float friction_slip; // the tyres' friction coefficient; default 5
    const JoyWheelOptions *wheels;
    uint32_t wheel_count; // 1 to JOY_MAX_WHEELS
} JoyVehicleOptions;

typedef struct JoyVehicleInput {
    float throttle; // clamped to -1..1
    float steer;    // clamped to -1..1; positive turns toward the chassis's +X
    float brake;    // clamped to 0..1
} JoyVehicleInput;

// A wheel as the last fixed step found it.
typedef struct JoyWheelState {
    JoyBody ground;    // 0 in the air, or if that body has gone since
    JoyVec3 point;     // where the tyre touches; in the air, the end of its reach
    JoyVec3 normal;    // the ground's; in the air, the chassis's up
    float compression; // m by which the spring is shorter than at rest
    float slip;        // 0 while the tyre grips; toward 1 the more it skids
} JoyWheelState;

JoyWheelOptions joy_wheel_defaults(void);
JoyVehicleOptions joy_vehicle_defaults(void);

// The chassis must be dynamic, and stay so.
JoyStatus joy_world_create_vehicle(JoyWorld *world, const JoyBodyOptions *chassis,
                                   const JoyVehicleOptions *options, JoyBody *vehicle);

// Holds until the next call. The setters give JOY_INVALID_ARGUMENT for a body that is no vehicle.
JoyStatus joy_world_set_vehicle_input(JoyWorld *world, JoyBody vehicle, JoyVehicleInput input);

// Takes effect with the next input.
JoyStatus joy_world_set_vehicle_tuning(JoyWorld *world, JoyBody vehicle, JoyVehicleTuning tuning);
bool joy_world_vehicle_tuning(const JoyWorld *world, JoyBody vehicle, JoyVehicleTuning *tuning);

bool joy_world_is_vehicle(const JoyWorld *world, JoyBody body);
uint32_t joy_world_vehicle_count(const JoyWorld *world);
float joy_world_vehicle_speed(const JoyWorld *world, JoyBody vehicle); // m/s, unsigned
uint32_t joy_world_wheel_count(const JoyWorld *world, JoyBody vehicle);
uint32_t joy_world_grounded_wheel_count(const JoyWorld *world, JoyBody vehicle);
bool joy_world_wheel_state(const JoyWorld *world, JoyBody vehicle, uint32_t wheel,
                           JoyWheelState *state);

// Write one pose for each wheel and return how many. The second blends the chassis's pose by
// joy_world_interpolation.
uint32_t joy_world_wheel_transforms(const JoyWorld *world, JoyBody vehicle, JoyPose *poses);
uint32_t joy_world_interpolated_wheel_transforms(const JoyWorld *world, JoyBody vehicle,
                                                 JoyPose *poses);

#endif
