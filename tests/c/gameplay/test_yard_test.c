// Joy's sample level must behave as it does in Joy.
#include "gameplay/levels.h"

typedef struct Yard {
    JoyRuntime *runtime;
    JoyWorld *world;
    JoyBody crate;
    JoyBody kart;
} Yard;

static Yard open_yard(void) {
    JoyBytes file = test_read_joy_sample("test-yard.joylevel");
    JoyRuntime *runtime = test_runtime((char *)file.data);
    joy_bytes_free(&file);
    return (Yard){runtime, joy_runtime_physics(runtime), joy_runtime_body(runtime, "crate"),
                  joy_runtime_body(runtime, "kart")};
}

static void drive(Yard yard, JoyVehicleInput input, uint32_t steps) {
    CHECK(joy_world_set_vehicle_input(yard.world, yard.kart, input) == JOY_OK);
    CHECK(joy_runtime_tick(yard.runtime, steps) == JOY_OK);
}

static JoyVec3 position_of(Yard yard, JoyBody body) {
    JoyVec3 position;
    CHECK(joy_world_body_position(yard.world, body, &position));
    return position;
}

static JoyQuat orientation_of(Yard yard) {
    JoyQuat quaternion;
    CHECK(joy_world_body_quaternion(yard.world, yard.kart, &quaternion));
    return quaternion;
}

static JoyVec3 nose_of(Yard yard) {
    JoyQuat q = orientation_of(yard);
    return (JoyVec3){2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w),
                     1 - 2 * (q.x * q.x + q.y * q.y)};
}

static float speed_of(Yard yard) { return joy_world_vehicle_speed(yard.world, yard.kart); }

TEST(the_test_yard_loads_as_in_joy) {
    Yard yard = open_yard();
    CHECK(joy_world_body_count(yard.world) == 3 && joy_world_vehicle_count(yard.world) == 1);
    JoyHit hit;
    CHECK(
        joy_world_raycast(yard.world, (JoyVec3){3, 10, 1.5f}, (JoyVec3){3, -10, 1.5f}, NULL, &hit));
    CHECK_TEXT(joy_runtime_entity_of(yard.runtime, hit.body), "crate");
    CHECK_NEAR(hit.point.y, 2.75, 1e-4);
    CHECK_NEAR(joy_world_body_mass(yard.world, yard.crate), 12, 1e-4);
    JoyVec3 rotation;
    CHECK(joy_world_body_rotation(yard.world, yard.crate, &rotation));
    CHECK_NEAR(rotation.y, 0.3, 1e-5);
    JoyPose wheels[JOY_MAX_WHEELS];
    CHECK(joy_world_wheel_transforms(yard.world, yard.kart, wheels) == 4);
    CHECK_NEAR(wheels[0].position.x, -0.7, 1e-5);
    CHECK_NEAR(wheels[0].position.y, 0.65, 1e-5);
    CHECK_NEAR(wheels[0].position.z, -3.2, 1e-5);
    joy_runtime_destroy(yard.runtime);
}

TEST(the_test_yard_settles_within_two_seconds) {
    Yard yard = open_yard();
    drive(yard, (JoyVehicleInput){0}, 120);
    CHECK_NEAR(position_of(yard, yard.crate).y, 0.75, 0.05);
    CHECK(joy_world_grounded_wheel_count(yard.world, yard.kart) == 4);
    joy_runtime_destroy(yard.runtime);
}

TEST(the_test_yard_kart_drives_forward) {
    Yard yard = open_yard();
    drive(yard, (JoyVehicleInput){0}, 30);
    float start = position_of(yard, yard.kart).z;
    drive(yard, (JoyVehicleInput){.throttle = 1}, 120);
    CHECK(position_of(yard, yard.kart).z - start > 2 && speed_of(yard) > 1);
    joy_runtime_destroy(yard.runtime);
}

// The figures below were measured on Rapier, with the kart and the floor only, from z = -4. Each
// distance and speed must be met within a tenth.
#define CHECK_WITHIN_A_TENTH(actual, expected) CHECK_NEAR(actual, expected, 0.1 * (expected))

static Yard resting_kart(void) {
    Yard yard = open_yard();
    CHECK(joy_world_remove_body(yard.world, yard.crate) == JOY_OK);
    drive(yard, (JoyVehicleInput){0}, 180);
    return yard;
}

static Yard speeding_kart(void) {
    Yard yard = resting_kart();
    drive(yard, (JoyVehicleInput){.throttle = 1}, 60);
    return yard;
}

static float distance_of(Yard yard) { return position_of(yard, yard.kart).z + 4; }

TEST(the_test_yard_kart_rests_at_its_ride_height) {
    Yard yard = resting_kart();
    CHECK_WITHIN_A_TENTH(position_of(yard, yard.kart).y, 0.632);
    CHECK_NEAR(position_of(yard, yard.kart).x, 0, 0.01);
    CHECK_NEAR(distance_of(yard), 0, 0.01);
    CHECK_NEAR(speed_of(yard), 0, 0.01);
    joy_runtime_destroy(yard.runtime);
}

TEST(the_test_yard_kart_speeds_up_with_its_nose_raised_and_coasts) {
    Yard yard = speeding_kart();
    CHECK_WITHIN_A_TENTH(distance_of(yard), 4.0);
    CHECK_WITHIN_A_TENTH(speed_of(yard), 7.8);
    CHECK_WITHIN_A_TENTH(asinf(nose_of(yard).y), 0.059);
    drive(yard, (JoyVehicleInput){0}, 60);
    CHECK_WITHIN_A_TENTH(distance_of(yard), 11.6);
    CHECK_WITHIN_A_TENTH(speed_of(yard), 7.41);
    joy_runtime_destroy(yard.runtime);
}

TEST(the_test_yard_kart_stops_under_gentle_braking) {
    Yard yard = speeding_kart();
    float start = distance_of(yard);
    drive(yard, (JoyVehicleInput){.brake = 0.25f}, 120);
    CHECK_WITHIN_A_TENTH(distance_of(yard) - start, 3.165);
    CHECK_NEAR(speed_of(yard), 0, 0.06);
    joy_runtime_destroy(yard.runtime);
}

TEST(the_test_yard_kart_flips_over_its_nose_under_full_braking) {
    Yard yard = speeding_kart();
    drive(yard, (JoyVehicleInput){.brake = 1}, 60);
    JoyQuat q = orientation_of(yard);
    CHECK(1 - 2 * (q.x * q.x + q.z * q.z) < 0); // its roof faces down
    CHECK(nose_of(yard).z < 0);
    joy_runtime_destroy(yard.runtime);
}

TEST(the_test_yard_kart_turns_a_corner) {
    Yard yard = resting_kart();
    drive(yard, (JoyVehicleInput){.throttle = 0.5f, .steer = 1}, 120);
    CHECK_WITHIN_A_TENTH(position_of(yard, yard.kart).x, 4.77);
    CHECK_WITHIN_A_TENTH(distance_of(yard), 2.43);
    CHECK_WITHIN_A_TENTH(atan2f(nose_of(yard).x, nose_of(yard).z), 1.747);
    CHECK_WITHIN_A_TENTH(speed_of(yard), 5.45);
    joy_runtime_destroy(yard.runtime);
}
