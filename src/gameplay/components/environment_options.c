// From `environment` to the options of the clock.
#include "environment/environment.h"
#include "gameplay/components/components.h"
#include "gameplay/components/record.h"

#define AT(member) offsetof(JoyEnvironmentOptions, member)
static const RecordField CLOCK_FIELDS[] = {
    {"timeOfDay", RECORD_DOUBLE, AT(time_of_day)},
    {"dayLengthSeconds", RECORD_DOUBLE, AT(day_length_seconds)},
    {"latitudeDegrees", RECORD_DOUBLE, AT(latitude_degrees)},
    {"axialTiltDegrees", RECORD_DOUBLE, AT(axial_tilt_degrees)},
    {"dayOfYear", RECORD_DOUBLE, AT(day_of_year)},
    {"northRadians", RECORD_DOUBLE, AT(north_radians)},
    {"timeScale", RECORD_DOUBLE, AT(time_scale)},
    {0},
};

static const RecordField WIND_FIELDS[] = {
    {"speed", RECORD_DOUBLE, AT(wind.speed)},
    {"directionRadians", RECORD_DOUBLE, AT(wind.direction_radians)},
    {"gustStrength", RECORD_DOUBLE, AT(wind.gust_strength)},
    {"gustPeriodSeconds", RECORD_DOUBLE, AT(wind.gust_period_seconds)},
    {0},
};

bool joy_read_environment_component(const cJSON *record, JoyEnvironmentOptions *options,
                                    JoyError *error) {
    *options = joy_environment_defaults();
    const cJSON *wind = joy_record_field(record, "wind");
    if (joy_record_read_all(record, CLOCK_FIELDS, options, error) &&
        joy_json_expect(error, "wind", wind, !wind || cJSON_IsObject(wind), "an object") &&
        (joy_record_read_all(wind, WIND_FIELDS, options, error) ||
         joy_record_fail_inside("wind", error)) &&
        joy_check_environment_options(error, options)) {
        return true;
    }
    joy_record_fail_inside("components.environment", error);
    return joy_record_fail_as_document(error);
}
