// Arcsine, arccosine and arctangent, each as the angle of a point in the plane.
#include <math.h>
#include <stdbool.h>

#include "core/math/extended.h"
#include "joysim/math.h"

// atan(i / 8)
static const Extended ARCTANGENT_OF_EIGHTHS[] = {
    {0.0, 0.0},
    {0.12435499454676144, -3.1253241424539383e-18},
    {0.24497866312686414, 1.0698755618734451e-17},
    {0.35877067027057225, -2.4623815582638635e-17},
    {0.4636476090008061, 2.2698777452961687e-17},
    {0.5585993153435624, -5.4556305485916264e-18},
    {0.6435011087932844, 1.5834785051444286e-17},
    {0.7188299996216245, -2.1478388444456983e-17},
    {0.7853981633974483, 3.061616997868383e-17},
};

// atan u - u = -u^3/3 + u^5/5 - ... - u^15/15, for |u| <= 3/32.
static double arctangent_series_tail(double u) {
    double u2 = u * u;
    double u4 = u2 * u2;
    double sum = (u2 * (1.0 / 5) - 1.0 / 3) + u4 * (u2 * (1.0 / 9) - 1.0 / 7) +
                 u4 * u4 * (u2 * (1.0 / 13) - 1.0 / 11 - u4 * (1.0 / 15));
    return u * u2 * sum;
}

// atan(y / x) for 0 <= y <= x, with y finite and x > 0. The low part is left unnormalised.
// With c a nearby eighth, atan(y / x) = atan c + atan((y - c x) / (x + c y)).
static Extended first_octant_angle(double y, double x) {
    double u = y / x;
    // Rounding mostly down keeps the second angle small beside the sum.
    int32_t eighths = (int32_t)(8.0 * u + 0.25);
    if (eighths > 0) {
        double scale = x > 0x1p900 ? 0x1p-200 : x < 0x1p-900 ? 0x1p200 : 1.0;
        x *= scale;
        y *= scale;
        double c = 0.125 * eighths;
        double x_upper = upper_half(x); // Makes both products with c exact.
        u = (y - c * x_upper - c * (x - x_upper)) / (x + c * y);
    }
    Extended known = ARCTANGENT_OF_EIGHTHS[eighths];
    Extended angle = exact_ordered_sum(known.high, u);
    return (Extended){angle.high, angle.low + known.low + arctangent_series_tail(u)};
}

// The angle of (x, y) for y >= 0, plus a correction that is added before the last rounding. The
// coordinates are not both zero or both infinite.
static double upper_half_plane_angle(double y, double x, double correction) {
    double width = fabs(x);
    bool steep = y > width;
    bool leftward = x < 0.0;
    Extended octant = first_octant_angle(steep ? width : y, steep ? y : width);
    double sign = steep == leftward ? 1.0 : -1.0;
    double eighth_turns = steep ? 2.0 : leftward ? 4.0 : 0.0;
    Extended eighth_turn = ARCTANGENT_OF_EIGHTHS[8];
    Extended sum = exact_ordered_sum(eighth_turns * eighth_turn.high, sign * octant.high);
    return sum.high + (sum.low + eighth_turns * eighth_turn.low + sign * octant.low + correction);
}

// sqrt(1 - value^2)
static Extended other_leg(double value) {
    Extended square = joy_exact_product(value, value);
    Extended rest = exact_ordered_sum(1.0, -square.high);
    return joy_extended_sqrt(exact_ordered_sum(rest.high, rest.low - square.low));
}

double joy_atan2(double y, double x) {
    if (isnan(y) || isnan(x)) {
        return NAN;
    }
    if (y == 0.0) {
        x = copysign(1.0, x);
    } else if (isinf(y) && isinf(x)) {
        x = copysign(1.0, x);
        y = copysign(1.0, y);
    }
    return copysign(upper_half_plane_angle(fabs(y), x, 0.0), y);
}

double joy_atan(double value) { return joy_atan2(value, 1.0); }

// On the unit circle d(angle) = x dy - y dx, which brings in the low part of the other leg.
double joy_asin(double value) {
    double y = fabs(value);
    if (!(y <= 1.0)) {
        return NAN;
    }
    Extended x = other_leg(y);
    return copysign(upper_half_plane_angle(y, x.high, -y * x.low), value);
}

double joy_acos(double value) {
    if (!(fabs(value) <= 1.0)) {
        return NAN;
    }
    Extended y = other_leg(value);
    return upper_half_plane_angle(y.high, value, value * y.low);
}
