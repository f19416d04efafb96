// Short formulas for game code. The order of their operations is part of the result.
#include <math.h>

#include "core/math/extended.h"
#include "joysim/math.h"

static const double PI = 3.141592653589793;

// Processors differ in the sign and payload of the NaN they make. The test is on the bits because a
// compiler may take one NaN to be as good as another.
static double canonical(double value) {
    uint64_t bits = bits_of_double(value);
    return double_from_bits(bits << 1 > bits_of_double(INFINITY) << 1 ? bits_of_double(NAN) : bits);
}

double joy_log(double value, double base) { return canonical(joy_ln(value) / joy_ln(base)); }

double joy_powi(double base, int32_t exponent) {
    uint32_t remaining = exponent < 0 ? 0U - (uint32_t)exponent : (uint32_t)exponent;
    double power = 1.0;
    for (; remaining > 0; remaining /= 2) {
        if (remaining & 1) {
            power *= base;
        }
        base *= base;
    }
    return canonical(exponent < 0 ? 1.0 / power : power);
}

double joy_clamp(double value, double low, double high) {
    if (isnan(low) || isnan(high)) {
        return NAN;
    }
    double capped = value > high ? high : value;
    return canonical(capped < low ? low : capped);
}

double joy_smoothstep(double low, double high, double value) {
    double t = joy_clamp((value - low) / (high - low), 0.0, 1.0);
    return canonical(t * t * (3.0 - 2.0 * t));
}

double joy_lerp(double from, double to, double fraction) {
    return canonical(from + (to - from) * fraction);
}

double joy_wrap_angle(double angle) {
    double rest = fmod(angle, 2.0 * PI);
    if (rest > PI) {
        return rest - 2.0 * PI;
    }
    return rest <= -PI ? rest + 2.0 * PI : canonical(rest);
}

double joy_angle_difference(double from, double to) {
    double sine;
    double cosine;
    joy_sin_cos(to - from, &sine, &cosine);
    return joy_atan2(sine, cosine);
}

double joy_approach_angle(double angle, double target, double max_step) {
    double turn = joy_wrap_angle(target - angle);
    if (isnan(turn)) {
        return NAN;
    }
    if (fabs(turn) <= max_step) {
        return target;
    }
    double direction = (turn > 0.0) - (turn < 0.0);
    return canonical(angle + direction * max_step);
}

double joy_damp_factor(double rate, double seconds) {
    return canonical(1.0 - joy_exp(-rate * seconds));
}
