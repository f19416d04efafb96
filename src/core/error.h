// Filling in a JoyError, and the checks that the public boundary is made of.
#ifndef JOY_CORE_ERROR_H
#define JOY_CORE_ERROR_H

#include "joysim/base.h"

#define JOY_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Sets the error and returns its status. The message is the path, a space, then the rest.
JOY_PRINTF(4)
JoyStatus joy_fail(JoyError *error, JoyStatus status, const char *path, const char *format, ...);

JoyStatus joy_fail_out_of_memory(JoyError *error);

// Moves an error one level down: "mass" inside "wheels[2]" is "wheels[2].mass" in path and message.
JOY_PRINTF(2) void joy_error_inside(JoyError *error, const char *format, ...);

// Puts text in front of the message and leaves the path alone.
JOY_PRINTF(2) void joy_error_prefix(JoyError *error, const char *format, ...);

// Each check is true if the value passes; otherwise it sets JOY_INVALID_ARGUMENT. Bounds are
// inclusive, and NaN and the infinities never pass.
bool joy_check_range(JoyError *error, const char *path, float value, float least, float most);
bool joy_check_positive(JoyError *error, const char *path, float value, float most);
bool joy_check_count(JoyError *error, const char *path, uint32_t value, uint32_t least,
                     uint32_t most);
// No component is larger than `most` in size.
bool joy_check_vector(JoyError *error, const char *path, JoyVec3 value, float most);

#endif
