// What the rest of a world needs of vehicles.
#ifndef JOY_PHYSICS_VEHICLE_H
#define JOY_PHYSICS_VEHICLE_H

#include "physics/world.h"

// The vehicle whose chassis this is, or NULL. `body` may be NULL.
Vehicle *joy_find_vehicle(const JoyWorld *world, const Body *body);

void joy_drop_vehicle(JoyWorld *world, Vehicle *vehicle);

// JOY_OK if these valid options make a body that can carry wheels.
JoyStatus joy_check_chassis(JoyError *error, const JoyBodyOptions *options);

bool joy_check_vehicle_tuning(JoyError *error, JoyVehicleTuning tuning);

// Checks the fields of a wheel that come from its options.
bool joy_check_wheel(JoyError *error, const Wheel *wheel);

// At the start of a step: casts every wheel's ray, and applies its spring and tyre.
void joy_update_vehicles(JoyWorld *world);

// What a wheel stood on in the last step, if that is still there; otherwise NULL.
static inline const Body *ground_of(const JoyWorld *world, const Wheel *wheel) {
    return body_at(world, (SlotReference){wheel->ground_slot, wheel->ground_generation});
}

static inline float steer_angle_of(const Vehicle *vehicle, const Wheel *wheel) {
    return wheel->roles & WHEEL_STEERS ? vehicle->steer_angle : 0.0f;
}

#endif
