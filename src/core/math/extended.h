// What the elementary functions share: numbers of about 106 bits, held as the sum of two doubles,
// and access to the bits of a double. Nothing here allows for overflow, infinities or NaN.
#ifndef JOY_CORE_MATH_EXTENDED_H
#define JOY_CORE_MATH_EXTENDED_H

#include <stdint.h>
#include <string.h>

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

typedef struct Extended {
    double high; // The nearest double.
    double low;  // What that leaves out.
} Extended;

static inline uint64_t bits_of_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double double_from_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// floor(log2 |value|), or -1023 for a subnormal.
static inline int32_t exponent_of(double value) {
    return (int32_t)(bits_of_double(value) >> FRACTION_BITS & 0x7ff) - EXPONENT_BIAS;
}

// For exponents from -1022 to 1023.
static inline double power_of_two(int32_t exponent) {
    return double_from_bits((uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS);
}

// For |value| < 2^51. Doubles near 1.5 * 2^52 are whole, so the sum does the rounding.
static inline double nearest_whole(double value) { return (value + 0x1.8p52) - 0x1.8p52; }

static inline Extended extend(double value) { return (Extended){value, 0.0}; }

static inline Extended extended_negate(Extended value) {
    return (Extended){-value.high, -value.low};
}

// Knuth's two-sum.
static inline Extended exact_sum(double a, double b) {
    double high = a + b;
    double from_b = high - a;
    return (Extended){high, (a - (high - from_b)) + (b - from_b)};
}

// The same in half the operations, when larger is zero or at least as large as smaller.
static inline Extended exact_ordered_sum(double larger, double smaller) {
    double high = larger + smaller;
    return (Extended){high, smaller - (high - larger)};
}

// The leading 26 bits, rounded, so that the rest also fits in 26.
static inline double upper_half(double value) {
    double spread = value * (0x1p27 + 1.0);
    return spread - (spread - value);
}

Extended joy_exact_product(double a, double b);
Extended joy_extended_add(Extended a, Extended b);
Extended joy_extended_multiply(Extended a, Extended b);
Extended joy_extended_divide(Extended a, Extended b);
Extended joy_extended_sqrt(Extended value);

#endif
