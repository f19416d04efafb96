// The checks of core/error.h, for doubles. Each is true if the value passes.
#ifndef JOY_DESTRUCTION_CHECKS_H
#define JOY_DESTRUCTION_CHECKS_H

#include "core/error.h"

typedef enum Sign { ANY_SIGN, NOT_NEGATIVE, POSITIVE } Sign;

// All must be finite too.
bool joy_check_doubles(JoyError *error, const char *path, const double *values, uint32_t count,
                       Sign sign);

// Text that is UTF-8 and not empty.
bool joy_check_label(JoyError *error, const char *path, const char *text);

#endif
