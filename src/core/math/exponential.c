// Exponentials: e^x = 2^k e^r, where r = x - k ln 2 is small enough for a Taylor series.
#include "core/math/exponential.h"

#include <math.h>

#include "joysim/math.h"

// e^x = 2^doublings (1 + excess)
typedef struct Exponential {
    Extended excess;
    int32_t doublings;
} Exponential;

static const double INVERSE_FACTORIALS_FROM_14_TO_3[] = {
    1.0 / 87178291200, 1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800,
    1.0 / 3628800,     1.0 / 362880,     1.0 / 40320,     1.0 / 5040,
    1.0 / 720,         1.0 / 120,        1.0 / 24,        1.0 / 6,
};

static Exponential exponential_of(Extended power) {
    double doublings = nearest_whole(power.high * 1.4426950408889634);
    Extended rest =
        exact_sum(power.high - doublings * LN2_UPPER, power.low - doublings * LN2_LOWER);

    // e^(r + d) - 1 = r + r^2/2! + ... + r^14/14! + d e^r
    double r = rest.high;
    double tail = 0.0;
    for (size_t i = 0; i < sizeof INVERSE_FACTORIALS_FROM_14_TO_3 / sizeof(double); i++) {
        tail = tail * r + INVERSE_FACTORIALS_FROM_14_TO_3[i];
    }
    Extended square = joy_exact_product(r, r);
    Extended head = exact_ordered_sum(r, 0.5 * square.high);
    double small = head.low + 0.5 * square.low + rest.low * (1.0 + head.high);
    Extended excess = exact_ordered_sum(head.high, small + r * square.high * tail);
    return (Exponential){excess, (int32_t)doublings};
}

double joy_scaled_exp(Extended power, int32_t doublings) {
    if (fabs(power.high) > EXP_LIMIT) {
        return power.high > 0.0 ? (double)INFINITY : 0.0;
    }
    Exponential exponential = exponential_of(power);
    Extended sum = exact_ordered_sum(1.0, exponential.excess.high);
    double mantissa = sum.high + (sum.low + exponential.excess.low);
    // In two steps, since the result may be in range when the power of two is not.
    int32_t exponent = exponential.doublings + doublings;
    return mantissa * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

// 2^k (1 + excess) - 1 = (2^k - 1) + 2^k excess
Extended joy_extended_exp_m1(double power) {
    Exponential exponential = exponential_of(extend(power));
    double scale = power_of_two(exponential.doublings);
    Extended scaled = {scale * exponential.excess.high, scale * exponential.excess.low};
    return joy_extended_add(exact_sum(scale, -1.0), scaled);
}

double joy_exp(double value) {
    if (isnan(value)) {
        return NAN;
    }
    return joy_scaled_exp(extend(value), 0);
}

double joy_exp2(double value) {
    if (!(fabs(value) < 1.5 * EXP_LIMIT)) {
        return joy_exp(value); // Infinity, zero or NaN in either base.
    }
    double whole = nearest_whole(value);
    Extended ln2 = exact_ordered_sum(LN2_UPPER, LN2_LOWER);
    return joy_scaled_exp(joy_extended_multiply(extend(value - whole), ln2), (int32_t)whole);
}

double joy_exp_m1(double value) {
    if (isnan(value)) {
        return NAN;
    }
    // Out here one of e^x and 1 is lost beside the other.
    if (fabs(value) > 50.0) {
        return joy_exp(value) - 1.0;
    }
    return copysign(joy_extended_exp_m1(value).high, value);
}
