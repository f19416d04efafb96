// The public calls that read a vehicle and its wheels.
#include "physics/vehicle.h"
#include "physics/views.h"

static const Vehicle *vehicle_of(const JoyWorld *world, JoyBody handle) {
    return joy_find_vehicle(world, body_of(world, handle));
}

bool joy_world_vehicle_tuning(const JoyWorld *world, JoyBody vehicle, JoyVehicleTuning *tuning) {
    const Vehicle *found = vehicle_of(world, vehicle);
    if (found) {
        *tuning = found->tuning;
    }
    return found;
}

bool joy_world_is_vehicle(const JoyWorld *world, JoyBody body) { return vehicle_of(world, body); }

uint32_t joy_world_vehicle_count(const JoyWorld *world) { return world->vehicles.count; }

float joy_world_vehicle_speed(const JoyWorld *world, JoyBody vehicle) {
    const Body *body = body_of(world, vehicle);
    return joy_find_vehicle(world, body) ? vec3_length(motion_of(world, body)->velocity) : 0.0f;
}

uint32_t joy_world_wheel_count(const JoyWorld *world, JoyBody vehicle) {
    const Vehicle *found = vehicle_of(world, vehicle);
    return found ? found->wheel_count : 0;
}

uint32_t joy_world_grounded_wheel_count(const JoyWorld *world, JoyBody vehicle) {
    const Vehicle *found = vehicle_of(world, vehicle);
    uint32_t count = 0;
    for (uint32_t i = 0; found && i < found->wheel_count; i++) {
        count += world->wheels.items[found->first_wheel + i].ground_slot != NO_INDEX;
    }
    return count;
}

bool joy_world_wheel_state(const JoyWorld *world, JoyBody vehicle, uint32_t wheel,
                           JoyWheelState *state) {
    const Vehicle *found = vehicle_of(world, vehicle);
    if (!found || wheel >= found->wheel_count) {
        return false;
    }
    const Wheel *seen = &world->wheels.items[found->first_wheel + wheel];
    bool on_body = body_at(world, (SlotReference){seen->ground_slot, seen->ground_generation});
    *state = (JoyWheelState){
        .ground = on_body ? handle_of(world, seen->ground_slot) : (JoyBody){0},
        .point = seen->point,
        .normal = seen->normal,
        .compression = seen->ground_slot == NO_INDEX ? 0.0f : seen->rest_length - seen->length,
        .slip = seen->slip};
    return true;
}

static uint32_t place_wheels(const JoyWorld *world, JoyBody handle, bool interpolated,
                             JoyPose *poses) {
    const Body *body = body_of(world, handle);
    const Vehicle *vehicle = joy_find_vehicle(world, body);
    if (!vehicle) {
        return 0;
    }
    JoyPose chassis = interpolated ? joy_presented_pose(world, body) : *pose_of(world, body);
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const Wheel *wheel = &world->wheels.items[vehicle->first_wheel + i];
        JoyVec3 hub = {wheel->mount.x, wheel->mount.y - wheel->length, wheel->mount.z};
        JoyQuat turn =
            joy_quat_from_euler((JoyVec3){wheel->spin, steer_angle_of(vehicle, wheel), 0.0f});
        poses[i] = (JoyPose){pose_point(chassis, hub), quat_mul(chassis.quaternion, turn)};
    }
    return vehicle->wheel_count;
}

uint32_t joy_world_wheel_transforms(const JoyWorld *world, JoyBody vehicle, JoyPose *poses) {
    return place_wheels(world, vehicle, false, poses);
}

uint32_t joy_world_interpolated_wheel_transforms(const JoyWorld *world, JoyBody vehicle,
                                                 JoyPose *poses) {
    return place_wheels(world, vehicle, true, poses);
}
