// Exponentials and logarithms with bits to spare, for the functions built on them.
#ifndef JOY_CORE_MATH_EXPONENTIAL_H
#define JOY_CORE_MATH_EXPONENTIAL_H

#include "core/math/extended.h"

// ln 2 in two parts. The first has 40 bits, so its product with any exponent is exact.
static const double LN2_UPPER = 0x1.62e42fefa2p-1;
static const double LN2_LOWER = 0x1.9ef35793c7673p-41;

// Past this, e^x has overflowed and e^-x is zero, with room for a factor of two.
static const double EXP_LIMIT = 750.0;

// e^power 2^doublings, as a double. power.high may be infinite, and is not NaN.
double joy_scaled_exp(Extended power, int32_t doublings);
// e^power - 1 to about 57 bits, for |power| < 700.
Extended joy_extended_exp_m1(double power);
// To about 69 bits, for a positive finite value.
Extended joy_extended_ln(double value);
// ln(1 + value) to at least 54 bits, for a finite value above -1.
Extended joy_extended_ln1p(Extended value);

#endif
