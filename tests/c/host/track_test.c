// The example level and its inputs do what the manual says that they do.
#include "gameplay/levels.h"

#include "host/inputs.h"

typedef struct Lap {
    JoyRuntime *runtime;
    uint32_t steps_on_hump; // with a wheel on it
    uint32_t steps_on_jump;
    uint32_t steps_in_air;
    float least_upright; // the least y of the car's up axis
} Lap;

static JoyRuntime *open_track(void) {
    JoyBytes file = test_read_file("fixtures/track.joylevel");
    JoyLevel *level = NULL;
    JoyRuntime *runtime = NULL;
    JoyError error;
    JoyRuntimeOptions options = joy_runtime_defaults();
    CHECK(joy_level_parse((char *)file.data, file.size, &level, &error) == JOY_OK);
    CHECK(joy_runtime_create(level, &options, &runtime, &error) == JOY_OK);
    joy_level_destroy(level);
    joy_bytes_free(&file);
    return runtime;
}

static JoyVec3 position_of(JoyRuntime *runtime, const char *id) {
    return test_transform(runtime, id).position;
}

static JoyQuat orientation_of_car(JoyRuntime *runtime) {
    JoyQuat q;
    CHECK(joy_world_body_quaternion(joy_runtime_physics(runtime), joy_runtime_body(runtime, "car"),
                                    &q));
    return q;
}

static float uprightness(JoyQuat q) { return 1 - 2 * (q.x * q.x + q.z * q.z); }

static bool has_wheel_on(JoyRuntime *runtime, const char *id) {
    JoyWheelState state;
    JoyBody car = joy_runtime_body(runtime, "car");
    for (uint32_t i = 0; joy_world_wheel_state(joy_runtime_physics(runtime), car, i, &state); i++) {
        if (state.ground.id != 0 && state.ground.id == joy_runtime_body(runtime, id).id) {
            return true;
        }
    }
    return false;
}

static Lap drive_lap(void) {
    Lap lap = {.runtime = open_track(), .least_upright = 1};
    JoyWorld *world = joy_runtime_physics(lap.runtime);
    JoyBody car = joy_runtime_body(lap.runtime, "car");
    JoyBytes file = test_read_file("fixtures/track-inputs.json");
    JoyTimedInputs inputs = {0};
    JoyError error;
    CHECK(joy_read_inputs(&(JoyFile){"inputs", file.data, file.size}, lap.runtime, &inputs,
                          &error) == JOY_OK);
    for (uint32_t tick = 0, next = 0; tick < 600; tick++) {
        for (; next < inputs.count && inputs.items[next].tick == tick; next++) {
            CHECK(joy_apply_input(&inputs.items[next], lap.runtime) == JOY_OK);
        }
        CHECK(joy_runtime_tick(lap.runtime, 1) == JOY_OK);
        lap.steps_on_hump += has_wheel_on(lap.runtime, "hump-up");
        lap.steps_on_jump += has_wheel_on(lap.runtime, "jump");
        lap.steps_in_air += joy_world_grounded_wheel_count(world, car) == 0;
        lap.least_upright = fminf(lap.least_upright, uprightness(orientation_of_car(lap.runtime)));
    }
    joy_free(inputs.items);
    joy_bytes_free(&file);
    return lap;
}

// How many entities whose id starts like this are over `distance` from where they were authored.
static uint32_t count_moved(JoyRuntime *runtime, const char *prefix, float distance) {
    JoyRuntime *start = open_track();
    uint32_t count = 0;
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    JoyEntity entities[512];
    CHECK(joy_entity_world_count(world) <= 512);
    for (uint32_t i = joy_entity_world_query(world, NULL, 0, entities); i-- > 0;) {
        const char *id = joy_entity_text(world, entities[i], JOY_ENTITY_ID);
        JoyVec3 from = position_of(start, id);
        JoyVec3 to = position_of(runtime, id);
        count += strncmp(id, prefix, strlen(prefix)) == 0 &&
                 hypotf(hypotf(to.x - from.x, to.y - from.y), to.z - from.z) > distance;
    }
    joy_runtime_destroy(start);
    return count;
}

TEST(nothing_on_the_track_moves_by_itself) {
    JoyRuntime *runtime = open_track();
    CHECK(joy_runtime_tick(runtime, 600) == JOY_OK);
    CHECK(count_moved(runtime, "", 0.02f) == 0);
    joy_runtime_destroy(runtime);
}

TEST(the_track_inputs_drive_over_ramps_through_crates_and_round_the_bend_to_a_stop) {
    Lap lap = drive_lap();
    CHECK(lap.steps_on_hump >= 10);
    CHECK(lap.steps_on_jump >= 10);
    CHECK(lap.steps_in_air >= 10);
    CHECK(count_moved(lap.runtime, "pyramid-", 1.0f) > 5); // of 10
    CHECK(count_moved(lap.runtime, "tower-", 1.0f) > 3);   // of 6
    CHECK(lap.least_upright > cosf(0.5f));

    JoyWorld *world = joy_runtime_physics(lap.runtime);
    JoyBody car = joy_runtime_body(lap.runtime, "car");
    JoyQuat q = orientation_of_car(lap.runtime);
    CHECK(2 * (q.x * q.z + q.y * q.w) > cosf(0.3f)); // its nose has turned from +Z to +X
    CHECK(position_of(lap.runtime, "car").x > 15);
    CHECK(uprightness(q) > cosf(0.05f) && joy_world_grounded_wheel_count(world, car) == 4);
    CHECK(joy_world_vehicle_speed(world, car) < 0.01f);
    joy_runtime_destroy(lap.runtime);
}
