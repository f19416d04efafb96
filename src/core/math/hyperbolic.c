// Hyperbolic functions and their inverses, from exponentials and logarithms with bits to spare.
#include <math.h>

#include "core/math/exponential.h"
#include "joysim/math.h"

// Below this the odd functions round to their argument.
static const double TINY = 0x1p-28;
// Above this e^-x is lost beside e^x.
static const double ONE_SIDED = 22.0;
// Above this 1 is lost beside x^2.
static const double LARGE = 0x1p30;

static Extended plus(Extended value, double term) { return joy_extended_add(value, extend(term)); }

static double ln_of_twice(double value) {
    if (isinf(value)) {
        return value;
    }
    return joy_extended_add(joy_extended_ln(value), exact_ordered_sum(LN2_UPPER, LN2_LOWER)).high;
}

// With m = e^x - 1, 2 sinh x = m + m / (m + 1).
double joy_sinh(double value) {
    double x = fabs(value);
    if (isnan(x)) {
        return NAN;
    }
    if (x < TINY) {
        return value;
    }
    if (x > ONE_SIDED) {
        return copysign(joy_scaled_exp(extend(x), -1), value);
    }
    Extended m = joy_extended_exp_m1(x);
    return copysign(0.5 * joy_extended_add(m, joy_extended_divide(m, plus(m, 1.0))).high, value);
}

double joy_cosh(double value) {
    double x = fabs(value);
    if (isnan(x)) {
        return NAN;
    }
    if (x > ONE_SIDED) {
        return joy_scaled_exp(extend(x), -1);
    }
    Extended growth = plus(joy_extended_exp_m1(x), 1.0);
    return 0.5 * joy_extended_add(growth, joy_extended_divide(extend(1.0), growth)).high;
}

// With m = e^2x - 1, tanh x = m / (m + 2).
double joy_tanh(double value) {
    double x = fabs(value);
    if (isnan(x)) {
        return NAN;
    }
    if (x < TINY) {
        return value;
    }
    if (x > ONE_SIDED) {
        return copysign(1.0, value);
    }
    Extended m = joy_extended_exp_m1(2.0 * x);
    return copysign(joy_extended_divide(m, plus(m, 2.0)).high, value);
}

// ln(x + sqrt(x^2 + offset)).
static double ln_of_sum_with_root(double x, double offset) {
    if (x > LARGE) {
        return ln_of_twice(x);
    }
    Extended root = joy_extended_sqrt(plus(joy_exact_product(x, x), offset));
    return joy_extended_ln1p(joy_extended_add(root, exact_sum(x, -1.0))).high;
}

double joy_asinh(double value) {
    double x = fabs(value);
    if (isnan(x)) {
        return NAN;
    }
    return x < TINY ? value : copysign(ln_of_sum_with_root(x, 1.0), value);
}

double joy_acosh(double value) {
    if (!(value >= 1.0)) {
        return NAN;
    }
    return ln_of_sum_with_root(value, -1.0);
}

// 2 atanh x = ln(1 + 2x / (1 - x))
double joy_atanh(double value) {
    double x = fabs(value);
    if (!(x <= 1.0)) {
        return NAN;
    }
    if (x < TINY) {
        return value;
    }
    if (x == 1.0) {
        return copysign(INFINITY, value);
    }
    Extended ratio = joy_extended_divide(extend(2.0 * x), exact_ordered_sum(1.0, -x));
    return copysign(0.5 * joy_extended_ln1p(ratio).high, value);
}
