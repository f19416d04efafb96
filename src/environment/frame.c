// The sun, moon, sky and wind at one moment. The order of the operations is part of the result.
#include <float.h>

#include "environment/environment.h"
#include "joysim/math.h"

static const double PI = 3.141592653589793;
static const double SPRING_EQUINOX_DAY = 81;
static const double PRIMARY_SUN_DAYLIGHT = 0.05; // in less, the moon casts the shadows
static const double GROUND_ALBEDO = 0.2;

static const double LOW_SUN[] = {1.35, 0.35, 0.08};
static const double HIGH_SUN[] = {1, 0.96, 0.86};
static const double MOONLIGHT[] = {0.24, 0.32, 0.55};
static const double NIGHT_SKY[] = {0.008, 0.012, 0.035};
static const double DAY_SKY[] = {0.2, 0.42, 0.8};
static const double TWILIGHT_GLOW[] = {0.8, 0.16, 0.035};

static JoyVec3 narrow(double x, double y, double z) {
    return (JoyVec3){(float)x, (float)y, (float)z};
}

static void find_sun(const JoyEnvironmentState *state, double direction[3]) {
    const JoyEnvironmentOptions *options = &state->options;
    double latitude = options->latitude_degrees * PI / 180;
    double declination = options->axial_tilt_degrees * PI / 180 *
                         joy_sin(2 * PI * (options->day_of_year - SPRING_EQUINOX_DAY) / 365);
    double hour_angle = (state->time_of_day - 0.5) * 2 * PI;
    double sin_latitude = joy_sin(latitude);
    double cos_latitude = joy_cos(latitude);
    double cos_hour = joy_cos(hour_angle);

    // With the sun overhead, rounding can take this sine past 1.
    double height =
        sin_latitude * joy_sin(declination) + cos_latitude * joy_cos(declination) * cos_hour;
    double elevation = joy_asin(joy_clamp(height, -1, 1));
    double azimuth = joy_atan2(-joy_sin(hour_angle),
                               joy_tan(declination) * cos_latitude - sin_latitude * cos_hour) +
                     options->north_radians;
    double cos_elevation = joy_cos(elevation);
    direction[0] = joy_sin(azimuth) * cos_elevation;
    direction[1] = joy_sin(elevation);
    direction[2] = joy_cos(azimuth) * cos_elevation;
}

// What level ground receives from a light, in one channel, as the radiance of a matte surface.
static double ground_light(const JoyCelestialLight *light, int channel) {
    const float color[] = {light->color.x, light->color.y, light->color.z};
    double facing = light->direction.y > 0.0f ? light->direction.y : 0.0;
    return (double)color[channel] * light->intensity * facing / PI;
}

static JoySkylight skylight_of(const JoyEnvironmentFrame *frame, double daylight, double twilight) {
    double intensity = 0.03 + 0.42 * daylight;
    double sky[3];
    double ground[3];
    for (int i = 0; i < 3; i++) {
        sky[i] = joy_lerp(NIGHT_SKY[i], DAY_SKY[i], daylight) + TWILIGHT_GLOW[i] * 0.35 * twilight;
        double direct = ground_light(&frame->sun, i) + ground_light(&frame->moon, i);
        ground[i] = (sky[i] * intensity + direct) * GROUND_ALBEDO / intensity;
    }
    return (JoySkylight){narrow(sky[0], sky[1], sky[2]), (float)intensity,
                         narrow(ground[0], ground[1], ground[2])};
}

static JoyWind wind_of(const JoyEnvironmentState *state) {
    const JoyWindOptions *wind = &state->options.wind;
    // The two caps keep the frame finite under any options that are valid.
    double periods = joy_clamp(state->elapsed_seconds / wind->gust_period_seconds, 0, DBL_MAX / 8);
    double gust = (joy_sin(2 * PI * periods) + 0.5 * joy_sin(0.73 * PI * periods + 1.7)) / 1.5;
    double speed = joy_clamp(wind->speed * (1 + gust * wind->gust_strength), 0, FLT_MAX);
    double x = joy_sin(wind->direction_radians);
    double z = joy_cos(wind->direction_radians);
    return (JoyWind){narrow(x, 0, z), (float)speed, narrow(x * speed, 0, z * speed)};
}

JoyEnvironmentFrame joy_environment_sample(const JoyEnvironment *environment) {
    const JoyEnvironmentState *state = &environment->state;
    double sun[3];
    find_sun(state, sun);
    double daylight = joy_smoothstep(-0.08, 0.12, sun[1]);
    double twilight = joy_smoothstep(-0.2, 0.03, sun[1]) * (1 - joy_smoothstep(0.03, 0.35, sun[1]));
    double sunlight[3];
    for (int i = 0; i < 3; i++) {
        sunlight[i] = joy_lerp(LOW_SUN[i], HIGH_SUN[i], daylight);
    }
    JoyEnvironmentFrame frame = {
        .elapsed_seconds = state->elapsed_seconds,
        .time_of_day = state->time_of_day,
        .sun = {.kind = JOY_LIGHT_SUN,
                .direction = narrow(sun[0], sun[1], sun[2]),
                .color = narrow(sunlight[0], sunlight[1], sunlight[2]),
                .intensity = (float)(5 * daylight),
                .angular_radius = 0.00465f,
                .casts_shadow = true},
        .moon = {.kind = JOY_LIGHT_MOON,
                 .direction = narrow(-sun[0], -sun[1], -sun[2]),
                 .color = narrow(MOONLIGHT[0], MOONLIGHT[1], MOONLIGHT[2]),
                 .intensity = (float)(0.12 * (1 - daylight)),
                 .angular_radius = 0.00436f,
                 .casts_shadow = true},
        .primary_light = daylight >= PRIMARY_SUN_DAYLIGHT ? JOY_LIGHT_SUN : JOY_LIGHT_MOON,
        .wind = wind_of(state),
    };
    frame.skylight = skylight_of(&frame, daylight, twilight);
    return frame;
}
