// Sensors: the pairs that have one, and which of those overlap.
#ifndef JOY_PHYSICS_SENSORS_H
#define JOY_PHYSICS_SENSORS_H

#include "physics/world.h"

// Apart from every solid pair's key.
static inline uint64_t sensor_pair_key(uint32_t slot_a, uint32_t slot_b) {
    return 1ULL << 63 | (uint64_t)slot_a << 32 | slot_b;
}

// Pairs a body with those of the first `count` slots in world->found that need it. It leaves the
// same slots there, in another order. False if memory ran out, here and below.
bool joy_add_sensor_pairs(JoyWorld *world, uint32_t slot, uint32_t count);

// A fixed body that has changed looks for fixed partners in the next step. Moving ones find it.
void joy_plan_sensor_search(JoyWorld *world, uint32_t slot);
bool joy_search_for_fixed_sensors(JoyWorld *world);

// After a step has moved the bodies: notes a touch for whatever is in a sensor, or flew through
// one.
bool joy_update_sensors(JoyWorld *world);

#endif
