#include <float.h>
#include <stdbool.h>

#include "core/math/extended.h"
#include "test.h"

#ifndef MATH_SAMPLES
#define MATH_SAMPLES 20000
#endif

static const double PI = 3.141592653589793;
static const double INF = INFINITY;
static const uint64_t CANONICAL_NAN = 0x7ff8000000000000;
// What the header promises.
static const double MAX_ULPS = 1.5;

typedef struct Unary {
    const char *name;
    double (*ours)(double);
    long double (*reference)(long double);
} Unary;

typedef struct Binary {
    const char *name;
    double (*ours)(double, double);
    long double (*reference)(long double, long double);
} Binary;

static const Unary UNARY[] = {
    {"sin", joy_sin, sinl},       {"cos", joy_cos, cosl},       {"tan", joy_tan, tanl},
    {"asin", joy_asin, asinl},    {"acos", joy_acos, acosl},    {"atan", joy_atan, atanl},
    {"sinh", joy_sinh, sinhl},    {"cosh", joy_cosh, coshl},    {"tanh", joy_tanh, tanhl},
    {"asinh", joy_asinh, asinhl}, {"acosh", joy_acosh, acoshl}, {"atanh", joy_atanh, atanhl},
    {"exp", joy_exp, expl},       {"exp2", joy_exp2, exp2l},    {"exp_m1", joy_exp_m1, expm1l},
    {"ln", joy_ln, logl},         {"ln1p", joy_ln1p, log1pl},   {"log2", joy_log2, log2l},
    {"log10", joy_log10, log10l}, {"cbrt", joy_cbrt, cbrtl},
};
static const Binary POWER = {"powf", joy_powf, powl};
static const Binary ATAN2 = {"atan2", joy_atan2, atan2l};
static const Binary HYPOT = {"hypot", joy_hypot, hypotl};

// Each is also tried negated. The last is the double nearest to a multiple of pi/2.
static const double EDGES[] = {
    0.0,           0x1p-1074, DBL_MIN,       0x1p-54,
    0x1p-27,       0.5,       1.0 - 0x1p-53, 1.0,
    1.0 + 0x1p-52, 2.0,       2.5,           3.0,
    22.0,          709.78,    709.79,        710.47,
    710.48,        745.13,    745.14,        1023.0,
    1024.0,        1074.0,    1075.0,        0x1p20,
    0x1p53 - 1.0,  0x1p53,    0x1p64,        1e22,
    DBL_MAX,       INFINITY,  NAN,           0x1.6ac5b262ca1ffp849,
};

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK_BITS(actual, expected) CHECK(bits_of_double(actual) == bits_of_double(expected))

static double edge(size_t index) { return index % 2 ? -EDGES[index / 2] : EDGES[index / 2]; }

static uint64_t random_bits(void) {
    uint64_t bits = 0;
    for (int i = 0; i < 4; i++) {
        bits = bits << 16 | (uint64_t)test_random(0.0f, 65536.0f);
    }
    return bits;
}

static double random_within(double limit) {
    return limit * ((double)(random_bits() >> 11) * 0x1p-52 - 1.0);
}

static double random_scale(float least_twos, float most_twos) {
    return power_of_two((int32_t)test_random(least_twos, most_twos));
}

static double random_argument(void) {
    switch ((int)test_random(0.0f, 8.0f)) {
    case 0:
        return double_from_bits(random_bits());
    case 1:
        return random_within(random_scale(-60.0f, 60.0f));
    case 2:
        return 1.0 + random_within(random_scale(-52.0f, 0.0f));
    case 3:
        return random_within(1100.0);
    case 4:
        return random_within(DBL_MIN * random_scale(-52.0f, 4.0f));
    case 5:
        return random_within(8.0);
    default:
        return random_within(1.0);
    }
}

// Infinite if a NaN is not canonical, or if an infinity, a NaN or a sign differs.
static double ulps_between(double actual, long double exact) {
    double rounded = (double)exact;
    if (isnan(rounded)) {
        return bits_of_double(actual) == CANONICAL_NAN ? 0.0 : INF;
    }
    if (isinf(rounded) || rounded == 0.0) {
        return bits_of_double(actual) == bits_of_double(rounded) ? 0.0 : INF;
    }
    int32_t exponent = fabs(rounded) < DBL_MIN ? DBL_MIN_EXP - 1 : ilogbl(exact);
    return isnan(actual) ? INF : (double)ldexpl(fabsl(actual - exact), FRACTION_BITS - exponent);
}

static void check_ulps(const char *name, double a, double b, double actual, long double exact) {
    if (LDBL_MANT_DIG <= DBL_MANT_DIG) {
        test_skip("long double is no more precise than double here");
    }
    double ulps = ulps_between(actual, exact);
    if (ulps > MAX_ULPS) {
        test_fail(__FILE__, __LINE__, "%s(%a, %a) is %a, %g ulps from %La", name, a, b, actual,
                  ulps, exact);
    }
}

static void check_unary(const Unary *function, double value) {
    check_ulps(function->name, value, 0.0, function->ours(value), function->reference(value));
}

static void check_binary(const Binary *function, double a, double b) {
    check_ulps(function->name, a, b, function->ours(a, b), function->reference(a, b));
}

TEST(functions_of_one_argument_are_accurate_over_all_doubles) {
    for (int sample = 0; sample < MATH_SAMPLES; sample++) {
        double value = random_argument();
        for (size_t i = 0; i < COUNT(UNARY); i++) {
            check_unary(&UNARY[i], value);
        }
    }
}

TEST(functions_of_two_arguments_are_accurate_over_all_doubles) {
    for (int sample = 0; sample < MATH_SAMPLES; sample++) {
        double a = random_argument();
        double b = sample % 2 ? random_argument() : a * random_within(4.0);
        if (isnan(a) || isnan(b)) {
            continue; // C leaves signalling NaNs undefined.
        }
        check_binary(&ATAN2, a, b);
        check_binary(&HYPOT, a, b);
        check_binary(&POWER, a, b);
        check_binary(&POWER, a, floor(b));
    }
}

TEST(powers_are_accurate_up_to_overflow_and_underflow) {
    for (int sample = 0; sample < MATH_SAMPLES; sample++) {
        double base = sample % 2 ? fabs(random_argument()) : 1.0 + random_within(0.5);
        check_binary(&POWER, base, random_within(750.0) / log(base));
    }
}

TEST(trigonometry_is_accurate_next_to_multiples_of_a_quarter_turn) {
    for (int sample = 0; sample < MATH_SAMPLES; sample++) {
        double quarters =
            sample % 2 ? floor(sample / 2.0) : floor(random_within(random_scale(10.0f, 24.0f)));
        double angle = (double)(quarters * acosl(0.0L));
        check_ulps("sin", angle, 0.0, joy_sin(angle), sinl(angle));
        check_ulps("cos", angle, 0.0, joy_cos(angle), cosl(angle));
        check_ulps("tan", angle, 0.0, joy_tan(angle), tanl(angle));
    }
}

TEST(zeros_infinities_and_range_limits_behave_as_in_c99) {
    for (size_t a = 0; a < 2 * COUNT(EDGES); a++) {
        for (size_t i = 0; i < COUNT(UNARY); i++) {
            check_unary(&UNARY[i], edge(a));
        }
        for (size_t b = 0; b < 2 * COUNT(EDGES); b++) {
            check_binary(&ATAN2, edge(a), edge(b));
            check_binary(&HYPOT, edge(a), edge(b));
            check_binary(&POWER, edge(a), edge(b));
        }
    }
}

TEST(sin_cos_gives_the_bits_of_sin_and_cos) {
    for (size_t sample = 0; sample < MATH_SAMPLES; sample++) {
        double angle = sample < 2 * COUNT(EDGES) ? edge(sample) : random_argument();
        double sine;
        double cosine;
        joy_sin_cos(angle, &sine, &cosine);
        CHECK_BITS(sine, joy_sin(angle));
        CHECK_BITS(cosine, joy_cos(angle));
    }
}

TEST(powers_of_two_and_ten_are_exact_both_ways) {
    for (int twos = -1074; twos <= 1023; twos++) {
        CHECK_BITS(joy_exp2(twos), ldexp(1.0, twos));
        CHECK_BITS(joy_powf(2.0, twos), ldexp(1.0, twos));
        CHECK_BITS(joy_log2(ldexp(1.0, twos)), (double)twos);
    }
    double power = 1.0;
    for (int tens = 0; tens <= 22; tens++) {
        CHECK_BITS(joy_powf(10.0, tens), power);
        CHECK_BITS(joy_log10(power), (double)tens);
        CHECK_BITS(joy_log10(1.0 / power), (double)-tens);
        power *= 10.0;
    }
}

TEST(results_that_a_double_can_hold_are_exact) {
    for (int whole = 2; whole < 2000; whole++) {
        double n = whole;
        CHECK(joy_cbrt(-n * n * n) == -n);
        CHECK(joy_powf(-n, 3.0) == -n * n * n);
        CHECK(joy_powf(n * n, 0.5) == n);
        CHECK(joy_hypot(n * n - 1.0, 2.0 * n) == n * n + 1.0);
        double value = random_within(random_scale(-1000.0f, 1000.0f));
        CHECK(joy_powf(value, 1.0) == value);
    }
    CHECK(joy_exp(0.0) == 1.0 && joy_cos(0.0) == 1.0 && joy_cosh(0.0) == 1.0);
    CHECK(joy_sin(PI / 2) == 1.0 && joy_cos(PI) == -1.0);
    CHECK(joy_acos(-1.0) == PI && joy_acos(0.0) == PI / 2 && joy_asin(1.0) == PI / 2);
    CHECK(joy_atan2(0.0, -1.0) == PI && joy_atan2(1.0, 0.0) == PI / 2 && joy_atan(1.0) == PI / 4);
}

TEST(log_and_powi_follow_their_formulas) {
    CHECK(joy_log(1000.0, 10.0) == joy_ln(1000.0) / joy_ln(10.0));
    CHECK_NEAR(joy_log(81.0, 3.0), 4.0, 1e-15);
    double square = 1.1 * 1.1;
    CHECK(joy_powi(1.1, 7) == 1.1 * square * (square * square));
    CHECK(joy_powi(1.1, -3) == 1.0 / (1.1 * square));
    CHECK(joy_powi(NAN, 0) == 1.0);
    CHECK(joy_powi(-1.0, INT32_MAX) == -1.0 && joy_powi(2.0, INT32_MIN) == 0.0);
}

TEST(clamp_and_smoothstep_stop_at_their_bounds_and_lerp_does_not) {
    CHECK(joy_clamp(-1.0, 2.0, 5.0) == 2.0 && joy_clamp(9.0, 2.0, 5.0) == 5.0);
    CHECK(joy_clamp(3.0, 2.0, 5.0) == 3.0 && joy_clamp(3.0, 5.0, 2.0) == 5.0);
    CHECK(joy_smoothstep(2.0, 6.0, 0.0) == 0.0 && joy_smoothstep(2.0, 6.0, 7.0) == 1.0);
    CHECK(joy_smoothstep(2.0, 6.0, 3.0) == 5.0 / 32);
    CHECK(joy_lerp(2.0, 6.0, 0.25) == 3.0 && joy_lerp(2.0, 6.0, -1.0) == -2.0);
}

TEST(angles_wrap_and_turn_the_short_way) {
    CHECK(joy_wrap_angle(PI) == PI && joy_wrap_angle(-PI) == PI && joy_wrap_angle(-1.0) == -1.0);
    CHECK_NEAR(joy_wrap_angle(4.0), 4.0 - 2 * PI, 1e-15);
    CHECK_NEAR(joy_wrap_angle(-100.0), 32 * PI - 100.0, 1e-13);
    CHECK_NEAR(joy_angle_difference(3.0, -3.0), 2 * PI - 6.0, 1e-15);
    CHECK_NEAR(joy_angle_difference(1.0, 0.25), -0.75, 1e-15);
    CHECK(joy_approach_angle(3.0, -3.0, 0.25) == 3.25);
    CHECK(joy_approach_angle(-3.0, 3.0, 0.25) == -3.25);
    CHECK(joy_approach_angle(3.0, -3.0, 0.5) == -3.0);
}

TEST(damping_halves_the_distance_in_one_half_life) {
    CHECK_NEAR(joy_damp_factor(log(2.0) / 3.0, 3.0), 0.5, 1e-15);
    CHECK(joy_damp_factor(5.0, 0.0) == 0.0 && joy_damp_factor(INF, 1.0) == 1.0);
}

TEST(formulas_give_only_the_canonical_nan) {
    double stray = double_from_bits(0xfff8000000000123);
    double results[] = {
        joy_log(1.0, 1.0),
        joy_powi(stray, 3),
        joy_clamp(stray, 0.0, 1.0),
        joy_clamp(0.5, stray, 1.0),
        joy_clamp(0.5, 0.0, stray),
        joy_smoothstep(1.0, 1.0, 1.0),
        joy_lerp(INF, INF, 0.5),
        joy_wrap_angle(INF),
        joy_angle_difference(INF, INF),
        joy_approach_angle(0.0, stray, 1.0),
        joy_approach_angle(0.0, 1.0, stray),
        joy_damp_factor(INF, 0.0),
    };
    for (size_t i = 0; i < COUNT(results); i++) {
        CHECK(bits_of_double(results[i]) == CANONICAL_NAN);
    }
}

static uint64_t mix(uint64_t hash, double value) {
    hash = (hash ^ bits_of_double(value)) * 0x100000001b3;
    return hash ^ hash >> 32;
}

// A change to this hash changes simulations, so JOY_SIMULATION_VERSION rises with it.
TEST(elementary_functions_give_their_golden_bits) {
    uint64_t hash = 0;
    for (int sample = 0; sample < 5000; sample++) {
        double a = random_argument();
        double b = random_argument();
        for (size_t i = 0; i < COUNT(UNARY); i++) {
            hash = mix(hash, UNARY[i].ours(a));
        }
        hash = mix(mix(mix(hash, joy_atan2(a, b)), joy_hypot(a, b)), joy_powf(a, b));
    }
    if (hash != 0x5d7df8937436c1a7) {
        test_fail(__FILE__, __LINE__, "the hash is 0x%016llx", (unsigned long long)hash);
    }
}
