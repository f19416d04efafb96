#include "core/json/json.h"
#include "core/memory.h"
#include "gameplay/levels.h"

static JoyEnvironment *create(JoyEnvironmentOptions options) {
    JoyEnvironment *environment = NULL;
    JoyError error;
    CHECK(joy_environment_create(&options, &environment, &error) == JOY_OK);
    return environment;
}

static uint64_t hash_of(JoyEnvironment *environment, const JoyCheckpoint *at) {
    uint64_t hash = 0;
    CHECK(joy_environment_hash(environment, at, &hash) == JOY_OK);
    return hash;
}

static void take(const cJSON *object, const char *key, double *value) {
    const cJSON *given = json_member(object, key);
    *value = given ? given->valuedouble : *value;
}

static JoyEnvironmentOptions options_of(const cJSON *given) {
    JoyEnvironmentOptions options = joy_environment_defaults();
    take(given, "timeOfDay", &options.time_of_day);
    take(given, "dayLengthSeconds", &options.day_length_seconds);
    take(given, "latitudeDegrees", &options.latitude_degrees);
    take(given, "axialTiltDegrees", &options.axial_tilt_degrees);
    take(given, "dayOfYear", &options.day_of_year);
    take(given, "northRadians", &options.north_radians);
    take(given, "timeScale", &options.time_scale);
    const cJSON *wind = json_member(given, "wind");
    take(wind, "speed", &options.wind.speed);
    take(wind, "directionRadians", &options.wind.direction_radians);
    take(wind, "gustStrength", &options.wind.gust_strength);
    take(wind, "gustPeriodSeconds", &options.wind.gust_period_seconds);
    return options;
}

static void check_number(double actual, const cJSON *recorded) {
    CHECK(cJSON_IsNumber(recorded));
    CHECK_NEAR(actual, recorded->valuedouble, 1e-5 * fmax(1.0, fabs(recorded->valuedouble)));
}

static void check_vector(JoyVec3 actual, const cJSON *recorded) {
    check_number(actual.x, cJSON_GetArrayItem(recorded, 0));
    check_number(actual.y, cJSON_GetArrayItem(recorded, 1));
    check_number(actual.z, cJSON_GetArrayItem(recorded, 2));
}

static void check_kind(JoyLightKind actual, const cJSON *recorded) {
    CHECK_TEXT(actual == JOY_LIGHT_SUN ? "sun" : "moon", recorded->valuestring);
}

static void check_light(JoyCelestialLight light, const cJSON *recorded) {
    check_kind(light.kind, json_member(recorded, "kind"));
    check_vector(light.direction, json_member(recorded, "direction"));
    check_vector(light.color, json_member(recorded, "color"));
    check_number(light.intensity, json_member(recorded, "intensity"));
    check_number(light.angular_radius, json_member(recorded, "angularRadius"));
    CHECK(light.casts_shadow == (bool)cJSON_IsTrue(json_member(recorded, "castsShadow")));
}

static void check_frame(JoyEnvironmentFrame frame, const cJSON *recorded) {
    check_number(frame.elapsed_seconds, json_member(recorded, "elapsedSeconds"));
    check_number(frame.time_of_day, json_member(recorded, "timeOfDay"));
    check_light(frame.sun, json_member(recorded, "sun"));
    check_light(frame.moon, json_member(recorded, "moon"));
    check_kind(frame.primary_light, json_member(recorded, "primary"));
    const cJSON *skylight = json_member(recorded, "skylight");
    check_vector(frame.skylight.color, json_member(skylight, "color"));
    check_number(frame.skylight.intensity, json_member(skylight, "intensity"));
    check_vector(frame.skylight.ground_color, json_member(skylight, "groundColor"));
    const cJSON *wind = json_member(recorded, "wind");
    check_vector(frame.wind.direction, json_member(wind, "direction"));
    check_number(frame.wind.speed, json_member(wind, "speed"));
    check_vector(frame.wind.velocity, json_member(wind, "velocity"));
}

TEST(joys_recorded_frames_replay) {
    JoyBytes file = test_read_joy_sample("environment-reference.json");
    cJSON *root = NULL;
    JoyError error;
    CHECK(joy_json_parse((const char *)file.data, file.size, &root, &error) == JOY_OK);
    const cJSON *recorded = json_member(root, "cases")->child;
    CHECK(recorded);
    for (; recorded; recorded = recorded->next) {
        JoyEnvironment *environment = create(options_of(json_member(recorded, "options")));
        for (const cJSON *step = json_member(recorded, "steps")->child; step; step = step->next) {
            CHECK(joy_environment_step(environment, step->valuedouble) == JOY_OK);
        }
        check_frame(joy_environment_sample(environment), json_member(recorded, "frame"));
        joy_environment_destroy(environment);
    }
    cJSON_Delete(root);
    joy_bytes_free(&file);
}

TEST(a_refused_call_leaves_the_clock_alone) {
    JoyEnvironmentOptions options = joy_environment_defaults();
    options.time_scale = 1e300;
    JoyEnvironment *environment = create(options);
    uint64_t hash = hash_of(environment, NULL);
    CHECK(joy_environment_step(environment, 1e300) == JOY_INVALID_ARGUMENT);
    CHECK(joy_environment_set_elapsed_seconds(environment, -1) == JOY_INVALID_ARGUMENT);
    CHECK(joy_environment_set_time_of_day(environment, 1) == JOY_INVALID_ARGUMENT);
    CHECK_TEXT(joy_environment_error(environment)->message,
               "timeOfDay must be at least 0 and below 1, got 1");
    CHECK(hash_of(environment, NULL) == hash);
    joy_environment_destroy(environment);
}

TEST(an_environments_save_that_is_cut_or_changed_anywhere_is_refused) {
    JoyBytes saved = test_read_file("fixtures/formats/environment-1.joysave");
    JoyEnvironment *loaded = NULL;
    JoyError error;
    for (size_t i = 0; i < saved.size; i++) {
        CHECK(joy_environment_load(saved.data, i, &loaded, &error) == JOY_INVALID_SAVE);
        saved.data[i] ^= 0x10;
        CHECK(joy_environment_load(saved.data, saved.size, &loaded, &error) == JOY_INVALID_SAVE);
        saved.data[i] ^= 0x10;
    }
    CHECK(!loaded && joy_environment_load(saved.data, saved.size, &loaded, &error) == JOY_OK);
    CHECK(joy_environment_time_of_day(loaded) == 0.5);
    CHECK(joy_environment_elapsed_seconds(loaded) == 8);
    CHECK(joy_environment_options(loaded).wind.gust_period_seconds == 3);
    joy_environment_destroy(loaded);
    joy_bytes_free(&saved);
}

TEST(an_environment_rewinds_and_reloads_wherever_memory_runs_out) {
    JoyEnvironment *environment = create(joy_environment_defaults());
    uint64_t hash = hash_of(environment, NULL);
    for (int32_t successes = 0, is_done = false; !is_done; successes++) {
        JoyCheckpoint *checkpoint = NULL;
        JoyEnvironment *loaded = NULL;
        JoyBytes saved = {0};
        JoyError error = {.status = JOY_OK};
        joy_fail_allocations_after(successes);
        is_done = joy_environment_checkpoint(environment, &checkpoint) == JOY_OK &&
                  joy_environment_step(environment, 5) == JOY_OK &&
                  joy_environment_save(environment, checkpoint, &saved) == JOY_OK &&
                  joy_environment_load(saved.data, saved.size, &loaded, &error) == JOY_OK;
        joy_fail_allocations_after(-1);
        CHECK(is_done ? hash_of(loaded, NULL) == hash && hash_of(environment, NULL) != hash
                      : (saved.data ? &error : joy_environment_error(environment))->status ==
                            JOY_OUT_OF_MEMORY);
        CHECK(!checkpoint || joy_environment_restore(environment, checkpoint) == JOY_OK);
        CHECK(hash_of(environment, NULL) == hash);
        joy_checkpoint_destroy(checkpoint);
        joy_environment_destroy(loaded);
        joy_bytes_free(&saved);
    }
    joy_environment_destroy(environment);
}
