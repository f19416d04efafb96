// Sine, cosine and tangent: take out whole quarter turns, then sum a Taylor series.
#include <math.h>

#include "core/math/extended.h"
#include "joysim/math.h"

// Below this, sin x and tan x round to x.
static const double TINY_ANGLE = 0x1p-27;

// angle = quarters * pi/2 + rest, where |rest| <= pi/4 and quarters is right modulo 4.
typedef struct ReducedAngle {
    Extended rest;
    uint32_t quarters;
} ReducedAngle;

// 2/pi in base 2^32, with the point after the second digit.
static const uint32_t TWO_OVER_PI[] = {
    0x00000000, 0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
    0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e,
    0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b,
    0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d,
    0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046,
};

// The 32 bits of 2/pi that begin with the one worth 2^-place.
static uint64_t two_over_pi_from(int32_t place) {
    uint32_t bit = (uint32_t)(place + 63);
    uint64_t pair = (uint64_t)TWO_OVER_PI[bit / 32] << 32 | TWO_OVER_PI[bit / 32 + 1];
    return pair << bit % 32 >> 32;
}

// Payne and Hanek's method, for angle >= 1/2. With angle = m 2^e for a whole m, the bits of 2/pi
// worth 2^(2-e) or more add only whole turns. m times the next 192 is the angle in quarter turns,
// with 2 bits before the point and over 130 good ones after it, of which at most 62 cancel.
static ReducedAngle reduce_exactly(double angle) {
    enum { DIGITS = 6 };
    uint64_t bits = bits_of_double(angle);
    uint64_t m_low = bits & 0xffffffff;
    uint64_t m_high = (bits >> 32 & 0xfffff) | 0x100000;
    int32_t first_place = exponent_of(angle) - FRACTION_BITS - 1;

    uint32_t product[DIGITS];
    uint64_t carry = 0;
    for (int32_t i = DIGITS - 1; i >= 0; i--) {
        uint64_t digit = two_over_pi_from(first_place + 32 * i);
        uint64_t sum = digit * m_low + (carry & 0xffffffff);
        product[i] = (uint32_t)sum;
        carry = (carry >> 32) + (sum >> 32) + digit * m_high;
    }

    double weight = 0x1p-30;
    double quarters = nearest_whole(product[0] * weight);
    Extended fraction = extend(-quarters);
    for (int32_t i = 0; i < DIGITS; i++) {
        fraction = joy_extended_add(fraction, extend(product[i] * weight));
        weight *= 0x1p-32;
    }
    Extended half_pi = {1.5707963267948966, 6.123233995736766e-17};
    return (ReducedAngle){joy_extended_multiply(fraction, half_pi), (uint32_t)quarters};
}

// For a finite angle >= 0. Cody and Waite's method: pi/2 is cut into three parts, the first two of
// 33 bits, so that their products with a count below 2^20 are exact.
static ReducedAngle reduce(double angle) {
    if (angle < 0.785) { // Just under pi/4.
        return (ReducedAngle){extend(angle), 0};
    }
    if (angle < 0x1p20) {
        double quarters = nearest_whole(angle * 0.6366197723675814);
        Extended most = exact_sum(angle - quarters * 0x1.921fb544p0, quarters * -0x1.0b4611a6p-34);
        // The parts miss 2^-120 for each quarter, which shows if nearly everything cancelled.
        if (fabs(most.high) >= quarters * 0x1p-56) {
            double least = most.low - quarters * 0x1.3198a2e037073p-69;
            return (ReducedAngle){exact_ordered_sum(most.high, least), (uint32_t)quarters};
        }
    }
    return reduce_exactly(angle);
}

// sin(x + d) = x - x^3/3! + ... + x^17/17! + d cos x. Terms are paired to be summed in parallel.
static Extended sine_series(Extended angle) {
    double x = angle.high;
    double x2 = x * x;
    double x4 = x2 * x2;
    double tail =
        (1.0 / 120 - x2 * (1.0 / 5040)) + x4 * (1.0 / 362880 - x2 * (1.0 / 39916800)) +
        x4 * x4 * (1.0 / 6227020800 - x2 * (1.0 / 1307674368000) + x4 * (1.0 / 355687428096000));
    double small = x * x4 * tail + angle.low * (1.0 - 0.5 * x2);
    return exact_ordered_sum(x, small - x * x2 / 6.0);
}

// cos(x + d) = 1 - x^2/2! + ... + x^16/16! - d sin x
static Extended cosine_series(Extended angle) {
    double x = angle.high;
    double x2 = x * x;
    double x4 = x2 * x2;
    double tail =
        (1.0 / 24 - x2 * (1.0 / 720)) + x4 * (1.0 / 40320 - x2 * (1.0 / 3628800)) +
        x4 * x4 * (1.0 / 479001600 - x2 * (1.0 / 87178291200) + x4 * (1.0 / 20922789888000));
    Extended head = exact_ordered_sum(1.0, -0.5 * x2);
    return exact_ordered_sum(head.high, head.low + (x4 * tail - x * angle.low));
}

// The sine of an angle some quarter turns further on. One quarter on, that is the cosine.
static Extended sine_after(ReducedAngle angle, uint32_t more_quarters) {
    uint32_t quarters = angle.quarters + more_quarters;
    Extended sine = quarters & 1 ? cosine_series(angle.rest) : sine_series(angle.rest);
    return quarters & 2 ? extended_negate(sine) : sine;
}

double joy_sin(double angle) {
    if (!isfinite(angle)) {
        return NAN;
    }
    return copysign(1.0, angle) * sine_after(reduce(fabs(angle)), 0).high;
}

double joy_cos(double angle) {
    if (!isfinite(angle)) {
        return NAN;
    }
    return sine_after(reduce(fabs(angle)), 1).high;
}

void joy_sin_cos(double angle, double *sine, double *cosine) {
    if (!isfinite(angle)) {
        *sine = NAN;
        *cosine = NAN;
        return;
    }
    ReducedAngle reduced = reduce(fabs(angle));
    *sine = copysign(1.0, angle) * sine_after(reduced, 0).high;
    *cosine = sine_after(reduced, 1).high;
}

double joy_tan(double angle) {
    if (!isfinite(angle)) {
        return NAN;
    }
    if (fabs(angle) < TINY_ANGLE) {
        return angle;
    }
    ReducedAngle reduced = reduce(fabs(angle));
    Extended tangent = joy_extended_divide(sine_after(reduced, 0), sine_after(reduced, 1));
    return copysign(1.0, angle) * tangent.high;
}
