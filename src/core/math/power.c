// Powers and roots. Each is well within half a unit in the last place before its last rounding, so
// a result that a double can hold comes out exactly.
#include <math.h>
#include <stdbool.h>

#include "core/math/exponential.h"
#include "joysim/math.h"

static bool is_whole(double value) { return floor(value) == value; }

// For base >= 0 and an exponent other than 0.
static double unsigned_power(double base, double exponent) {
    if (base == 1.0) {
        return 1.0;
    }
    // Even the bases next to 1 leave the range of doubles when raised to 2^64.
    if (base == 0.0 || isinf(base) || fabs(exponent) > 0x1p64) {
        return (base > 1.0) == (exponent > 0.0) ? (double)INFINITY : 0.0;
    }
    return joy_scaled_exp(joy_extended_multiply(joy_extended_ln(base), extend(exponent)), 0);
}

double joy_powf(double base, double exponent) {
    if (exponent == 0.0 || base == 1.0) {
        return 1.0;
    }
    if (isnan(base) || isnan(exponent) || (base < 0.0 && isfinite(base) && !is_whole(exponent))) {
        return NAN;
    }
    double size = unsigned_power(fabs(base), exponent);
    bool odd = is_whole(exponent) && !is_whole(0.5 * exponent);
    return odd ? copysign(size, base) : size;
}

double joy_cbrt(double value) {
    if (isnan(value)) {
        return NAN;
    }
    if (value == 0.0 || isinf(value)) {
        return value;
    }
    Extended power = joy_extended_divide(joy_extended_ln(fabs(value)), extend(3.0));
    return copysign(joy_scaled_exp(power, 0), value);
}

double joy_hypot(double x, double y) {
    if (isinf(x) || isinf(y)) {
        return INFINITY;
    }
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    // Keeps the larger square, and its rounding error, in the range of normal doubles.
    double size = fabs(x) + fabs(y);
    double scale = size > 0x1p400 ? 0x1p-700 : size < 0x1p-400 ? 0x1p700 : 1.0;
    x *= scale;
    y *= scale;
    Extended square = joy_extended_add(joy_exact_product(x, x), joy_exact_product(y, y));
    return joy_extended_sqrt(square).high / scale;
}
