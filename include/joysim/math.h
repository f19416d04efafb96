// Elementary functions that give the same bits on every platform, which the C library's do not.
// Angles are in radians. Those from joy_sin to joy_cbrt are tested to 1.5 units in the last place
// over all doubles, and treat signed zeros and infinities as C99 does. Out of its domain a function
// gives NaN, and every NaN returned has the bits 0x7ff8000000000000.
#ifndef JOYSIM_MATH_H
#define JOYSIM_MATH_H

#include <stdint.h>

double joy_sin(double angle);
double joy_cos(double angle);
double joy_tan(double angle);
// The same bits as joy_sin and joy_cos, for less work.
void joy_sin_cos(double angle, double *sine, double *cosine);
double joy_asin(double value);
double joy_acos(double value);
double joy_atan(double value);
double joy_atan2(double y, double x);

double joy_sinh(double value);
double joy_cosh(double value);
double joy_tanh(double value);
double joy_asinh(double value);
double joy_acosh(double value);
double joy_atanh(double value);

double joy_exp(double value);
double joy_exp2(double value);
// e^value - 1, accurate near 0.
double joy_exp_m1(double value);
double joy_ln(double value);
// ln(1 + value), accurate near 0.
double joy_ln1p(double value);
double joy_log2(double value);
double joy_log10(double value);
double joy_powf(double base, double exponent);
double joy_hypot(double x, double y);
double joy_cbrt(double value);

// The rest are short formulas, rounded at each operation. A NaN that enters one gives NaN.

// ln(value) / ln(base). Unlike joy_log2 and joy_log10, it may miss a whole result by a rounding.
double joy_log(double value, double base);
// By repeated squaring, with one reciprocal at the end for a negative exponent.
double joy_powi(double base, int32_t exponent);
// max(low, min(high, value)), so low wins if the bounds are inverted.
double joy_clamp(double value, double low, double high);
// t^2 (3 - 2t), where t is (value - low) / (high - low) clamped to [0, 1].
double joy_smoothstep(double low, double high, double value);
// from + (to - from) fraction, unclamped.
double joy_lerp(double from, double to, double fraction);
// The same direction, in (-pi, pi].
double joy_wrap_angle(double angle);
// The shortest signed turn between two angles, in [-pi, pi].
double joy_angle_difference(double from, double to);
// Turns the short way towards target by at most max_step, and gives target itself once in reach.
double joy_approach_angle(double angle, double target, double max_step);
// 1 - e^(-rate seconds): the fraction for joy_lerp that smooths alike at any frame rate.
double joy_damp_factor(double rate, double seconds);

#endif
