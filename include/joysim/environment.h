// A clock for the outdoors: the time of day, and the sun, moon, sky and wind that follow from it.
#ifndef JOYSIM_ENVIRONMENT_H
#define JOYSIM_ENVIRONMENT_H

#include "joysim/checkpoint.h"

typedef struct JoyEnvironment JoyEnvironment;

typedef struct JoyWindOptions {
    double speed;             // m/s, at least 0; default 4
    double direction_radians; // towards +Z at 0, towards +X at pi/2; default 0
    double gust_strength;     // the share of the speed that gusts add or take, 0 to 1; default 0.25
    double gust_period_seconds; // above 0; default 8
} JoyWindOptions;

// Every number must be finite.
typedef struct JoyEnvironmentOptions {
    double time_of_day;        // from 0 to below 1, with noon at 0.5; default 0.35
    double day_length_seconds; // at least 0, and 0 holds the sun still; default 1200
    double latitude_degrees;   // -90 to 90; default 42
    double axial_tilt_degrees; // -45 to 45; default 23.44
    double day_of_year;        // 1 to 366, and it never advances; default 172
    double north_radians;      // turns the sky about Y; default 0
    double time_scale;         // at least 0; hurries the sun but not the wind; default 1
    JoyWindOptions wind;
} JoyEnvironmentOptions;

typedef enum JoyLightKind { JOY_LIGHT_SUN, JOY_LIGHT_MOON } JoyLightKind;

// Colours here are linear red, green and blue, in x, y and z.
typedef struct JoyCelestialLight {
    JoyLightKind kind;
    JoyVec3 direction; // a unit vector towards the light
    JoyVec3 color;
    float intensity;
    float angular_radius;
    bool casts_shadow;
} JoyCelestialLight;

typedef struct JoySkylight {
    JoyVec3 color;
    float intensity;
    JoyVec3 ground_color; // the light that comes from below, at the same intensity
} JoySkylight;

typedef struct JoyWind {
    JoyVec3 direction;
    float speed; // m/s, with the present gust
    JoyVec3 velocity;
} JoyWind;

typedef struct JoyEnvironmentFrame {
    double elapsed_seconds;
    double time_of_day;
    JoyCelestialLight sun;
    JoyCelestialLight moon;
    JoyLightKind primary_light; // the one to cast shadows from
    JoySkylight skylight;
    JoyWind wind;
} JoyEnvironmentFrame;

JoyEnvironmentOptions joy_environment_defaults(void);

JoyStatus joy_environment_create(const JoyEnvironmentOptions *options, JoyEnvironment **environment,
                                 JoyError *error);

// NULL is accepted. A level runtime's environment ends with the runtime, and must not come here.
void joy_environment_destroy(JoyEnvironment *environment);

// Why the last failed call on this environment failed.
const JoyError *joy_environment_error(const JoyEnvironment *environment);

// Moves the clock on by at least 0 seconds. A step that would overflow the clock is refused.
JoyStatus joy_environment_step(JoyEnvironment *environment, double seconds);

JoyEnvironmentFrame joy_environment_sample(const JoyEnvironment *environment);

// From 0 to below 1. The wind keeps its own time.
JoyStatus joy_environment_set_time_of_day(JoyEnvironment *environment, double time_of_day);

// Sets the wind's time, which is finite and at least 0. The sun stays where it is.
JoyStatus joy_environment_set_elapsed_seconds(JoyEnvironment *environment, double seconds);

double joy_environment_time_of_day(const JoyEnvironment *environment);
double joy_environment_elapsed_seconds(const JoyEnvironment *environment);

// As they were given at creation.
JoyEnvironmentOptions joy_environment_options(const JoyEnvironment *environment);

// These behave as their namesakes in state.h do.
JoyStatus joy_environment_hash(JoyEnvironment *environment, const JoyCheckpoint *at,
                               uint64_t *hash);
JoyStatus joy_environment_checkpoint(JoyEnvironment *environment, JoyCheckpoint **checkpoint);
JoyStatus joy_environment_restore(JoyEnvironment *environment, const JoyCheckpoint *checkpoint);
JoyStatus joy_environment_save(JoyEnvironment *environment, const JoyCheckpoint *at,
                               JoyBytes *saved);
JoyStatus joy_environment_load(const uint8_t *saved, size_t size, JoyEnvironment **environment,
                               JoyError *error);

#endif
