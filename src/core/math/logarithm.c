// Logarithms. With x = 2^k (1 + f) and s = f / (2 + f),
// ln x = k ln 2 + 2 atanh s = k ln 2 + 2s (1 + s^2/3 + s^4/5 + ...).
#include <float.h>
#include <math.h>
#include <stdbool.h>

#include "core/math/exponential.h"
#include "joysim/math.h"

// x = 2^doublings (1 + excess), where 1 + excess is between sqrt(1/2) and sqrt(2), so s^2 < 0.03.
typedef struct Factored {
    double excess;
    double doublings;
} Factored;

static Factored factor(double value) {
    int32_t doublings = 0;
    if (value < DBL_MIN) {
        value *= 0x1p54;
        doublings = -54;
    }
    // Adding the distance from sqrt(1/2) to 1 carries into the exponent at sqrt(2).
    uint64_t bits = bits_of_double(value);
    uint64_t distance = bits_of_double(1.0) - bits_of_double(0.7071067811865476);
    int32_t exponent = exponent_of(double_from_bits(bits + distance));
    double mantissa = double_from_bits(bits - ((uint64_t)exponent << FRACTION_BITS));
    return (Factored){mantissa - 1.0, doublings + exponent};
}

// 1/7 + z/9 + ... + z^9/25. Terms are paired to be summed in parallel.
static double series_from_seventh(double z) {
    double z2 = z * z;
    double z4 = z2 * z2;
    double early = (1.0 / 7 + z * (1.0 / 9)) + z2 * (1.0 / 11 + z * (1.0 / 13));
    double late = (1.0 / 15 + z * (1.0 / 17)) + z2 * (1.0 / 19 + z * (1.0 / 21));
    return early + z4 * (late + z4 * (1.0 / 23 + z * (1.0 / 25)));
}

static bool has_finite_logarithm(double value) { return value > 0.0 && value <= DBL_MAX; }

static double non_finite_logarithm(double value) {
    if (value == 0.0) {
        return -INFINITY;
    }
    return value > 0.0 ? INFINITY : NAN;
}

Extended joy_extended_ln(double value) {
    static const Extended THIRD = {1.0 / 3, 1.850371707708594e-17};
    static const Extended FIFTH = {1.0 / 5, -1.1102230246251566e-17};

    Factored x = factor(value);
    Extended s = joy_extended_divide(extend(x.excess), exact_ordered_sum(2.0, x.excess));
    Extended z = joy_extended_multiply(s, s);
    Extended series = joy_extended_add(FIFTH, extend(z.high * series_from_seventh(z.high)));
    series = joy_extended_add(THIRD, joy_extended_multiply(z, series));
    series = joy_extended_add(extend(1.0), joy_extended_multiply(z, series));
    series = joy_extended_multiply((Extended){2.0 * s.high, 2.0 * s.low}, series);
    return joy_extended_add(exact_ordered_sum(x.doublings * LN2_UPPER, x.doublings * LN2_LOWER),
                            series);
}

// ln(h + d) = ln h + q - q^2/2, where q = d / h.
Extended joy_extended_ln1p(Extended value) {
    Extended sum = exact_sum(1.0, value.high);
    double q = sum.low / sum.high;
    Extended correction = exact_sum(q, value.low / sum.high - 0.5 * q * q);
    return joy_extended_add(joy_extended_ln(sum.high), correction);
}

// In plain doubles, for speed. Since 2s = f - f^2/2 + s f^2/2, the rounding of s reaches only a
// term of the third order.
double joy_ln(double value) {
    if (!has_finite_logarithm(value)) {
        return non_finite_logarithm(value);
    }
    Factored x = factor(value);
    double f = x.excess;
    double s = f / (2.0 + f);
    double z = s * s;
    double half_square = 0.5 * f * f;
    double tail = z * (2.0 / 3 + z * (2.0 / 5)) + 2.0 * z * z * z * series_from_seventh(z);
    Extended head = exact_ordered_sum(x.doublings * LN2_UPPER, f);
    double small = head.low + x.doublings * LN2_LOWER + s * (half_square + tail);
    return head.high + (small - half_square);
}

double joy_ln1p(double value) {
    if (!has_finite_logarithm(1.0 + value)) {
        return non_finite_logarithm(1.0 + value);
    }
    return fabs(value) < 0x1p-54 ? value : joy_extended_ln1p(extend(value)).high;
}

// The spare bits make the result exact whenever it is a whole number.
static double scaled_ln(double value, Extended scale) {
    if (!has_finite_logarithm(value)) {
        return non_finite_logarithm(value);
    }
    return joy_extended_multiply(joy_extended_ln(value), scale).high;
}

double joy_log2(double value) {
    return scaled_ln(value, (Extended){1.4426950408889634, 2.0355273740931033e-17}); // 1 / ln 2
}

double joy_log10(double value) {
    return scaled_ln(value, (Extended){0.4342944819032518, 1.098319650216765e-17}); // 1 / ln 10
}
