#include "core/number_text.h"

#include <stdio.h>

JoyNumberText joy_float_text(float value) {
    JoyNumberText number;
    snprintf(number.text, sizeof number.text, "%.9g", (double)value);
    return number;
}

JoyNumberText joy_double_text(double value) {
    JoyNumberText number;
    snprintf(number.text, sizeof number.text, "%.17g", value);
    return number;
}
