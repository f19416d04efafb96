#include "core/math/extended.h"

#include <math.h>

// Dekker's product: the four products of halves are each exact.
Extended joy_exact_product(double a, double b) {
    double a_upper = upper_half(a);
    double b_upper = upper_half(b);
    double a_lower = a - a_upper;
    double b_lower = b - b_upper;
    double high = a * b;
    double low = a_upper * b_upper - high + a_upper * b_lower + a_lower * b_upper;
    return (Extended){high, low + a_lower * b_lower};
}

Extended joy_extended_add(Extended a, Extended b) {
    Extended sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

Extended joy_extended_multiply(Extended a, Extended b) {
    Extended product = joy_exact_product(a.high, b.high);
    return exact_ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

// a / b = q + (a - q b) / b
Extended joy_extended_divide(Extended a, Extended b) {
    double quotient = a.high / b.high;
    Extended back = joy_exact_product(quotient, b.high);
    double rest = (a.high - back.high - back.low) + (a.low - quotient * b.low);
    return exact_ordered_sum(quotient, rest / b.high);
}

// One Newton step: sqrt(v) = r + (v - r^2) / 2r.
Extended joy_extended_sqrt(Extended value) {
    double root = sqrt(value.high);
    if (root == 0.0) {
        return extend(0.0);
    }
    Extended back = joy_exact_product(root, root);
    double rest = (value.high - back.high - back.low) + value.low;
    return exact_ordered_sum(root, rest / (2.0 * root));
}
