// The `vehicle` component.
#ifndef JOY_GAMEPLAY_COMPONENTS_VEHICLE_H
#define JOY_GAMEPLAY_COMPONENTS_VEHICLE_H

#include "core/json/json.h"
#include "joysim/vehicle.h"

// `wheels` has room for JOY_MAX_WHEELS. An error's path starts inside the record.
bool joy_read_vehicle_component(const cJSON *vehicle, float scale, JoyVehicleOptions *options,
                                JoyWheelOptions *wheels, JoyError *error);

#endif
