#include "core/number_text.h"

#include <float.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "test.h"

#ifndef TEXT_SAMPLES
#define TEXT_SAMPLES 20000
#endif

#define CHECK_FLOAT(value, expected) CHECK_TEXT(joy_float_text((float)(value)).text, expected)
#define CHECK_DOUBLE(value, expected) CHECK_TEXT(joy_double_text(value).text, expected)

static bool reads_back(const char *text, double value, bool is_float) {
    double read = strtod(text, NULL);
    return is_float ? (float)read == (float)value && strtof(text, NULL) == (float)value
                    : read == value;
}

static int significant_digits(const char *text) {
    int seen = 0;
    int significant = 0;
    for (; *text && *text != 'e'; text++) {
        seen += (*text >= '1' && *text <= '9') || (*text == '0' && seen > 0);
        significant = *text >= '1' && *text <= '9' ? seen : significant;
    }
    return significant;
}

// Against the C library: the text reads back, the nearest number with a digit fewer does not, and
// the nearest with as many is the same number, unless it fails to read back or a float is in a tie.
static void check_shortest(double value, bool is_float) {
    JoyNumberText ours = is_float ? joy_float_text((float)value) : joy_double_text(value);
    CHECK(reads_back(ours.text, value, is_float));
    if (fabs(value) < 0x1p53 && floor(value) == value) {
        CHECK(strtod(ours.text, NULL) == value && !strpbrk(ours.text, ".e"));
        return;
    }
    int digits = significant_digits(ours.text);
    char rival[40];
    if (digits > 1) {
        snprintf(rival, sizeof rival, "%.*e", digits - 2, value);
        CHECK(!reads_back(rival, value, is_float));
    }
    // printf sends ties to the even digit, so a float is first nudged away from zero.
    snprintf(rival, sizeof rival, "%.*e", digits - 1,
             is_float ? nextafter(value, 2.0 * value) : value);
    if (reads_back(rival, value, is_float) && strtold(rival, NULL) != strtold(ours.text, NULL)) {
        test_fail(__FILE__, __LINE__, "%a is written %s, but %s is nearer", value, ours.text,
                  rival);
    }
}

TEST(floats_are_written_with_the_fewest_digits) {
    CHECK_FLOAT(0.3, "0.3");
    CHECK_FLOAT(-0.25, "-0.25");
    CHECK_FLOAT(3.141592653589793, "3.1415927");
    CHECK_FLOAT(0.123456789, "0.12345679");
    CHECK_FLOAT(FLT_MAX, "3.4028235e+38");
    CHECK_FLOAT(FLT_TRUE_MIN, "1e-45");
}

TEST(doubles_have_the_digits_of_javascript) {
    CHECK_DOUBLE(0.1 + 0.2, "0.30000000000000004");
    CHECK_DOUBLE(1e23, "1e+23");
    CHECK_DOUBLE(DBL_MAX, "1.7976931348623157e+308");
    CHECK_DOUBLE(-DBL_MIN, "-2.2250738585072014e-308");
    CHECK_DOUBLE(DBL_TRUE_MIN, "5e-324");
    CHECK_DOUBLE(0x1p-44, "5.684341886080802e-14");
}

TEST(whole_numbers_below_two_to_the_53_are_written_in_full) {
    CHECK_FLOAT(2.0, "2");
    CHECK_FLOAT(-0.0, "0");
    CHECK_FLOAT(1e-46, "0");
    CHECK_FLOAT(16777217, "16777216");
    CHECK_FLOAT(123456789, "123456792");
    CHECK_FLOAT(0x1p53 - 0x1p29, "9007198717870080");
    CHECK_FLOAT(0x1p53, "9007199000000000");
    CHECK_DOUBLE(-0.0, "0");
    CHECK_DOUBLE(1.0 - 0x1p53, "-9007199254740991");
}

TEST(a_tie_goes_away_from_zero_for_floats_and_to_the_even_digit_for_doubles) {
    CHECK_FLOAT(1048576.25, "1048576.3");
    CHECK_FLOAT(-1048576.25, "-1048576.3");
    CHECK_FLOAT(1048576.75, "1048576.8");
    CHECK_DOUBLE(0x1p50 + 0.25, "1125899906842624.2");
    CHECK_DOUBLE(0x1p50 + 0.75, "1125899906842624.8");
}

TEST(exponents_appear_below_1e_minus_5_and_from_1e16) {
    CHECK_FLOAT(1e-5, "0.00001");
    CHECK_FLOAT(1e-6, "1e-6");
    CHECK_FLOAT(1.5e16, "1.5e+16");
    CHECK_DOUBLE(1.25e-5, "0.0000125");
    CHECK_DOUBLE(9.5e-6, "9.5e-6");
    CHECK_DOUBLE(9999999999999998.0, "9999999999999998");
    CHECK_DOUBLE(1e16, "1e+16");
}

TEST(values_that_are_not_finite_are_named) {
    CHECK_FLOAT(-NAN, "NaN");
    CHECK_FLOAT(INFINITY, "Infinity");
    CHECK_DOUBLE(NAN, "NaN");
    CHECK_DOUBLE(-INFINITY, "-Infinity");
}

// 7.038531e-26 is nearer the first, but rounds to their midpoint as a double and so to the second.
TEST(floats_read_back_whether_or_not_the_reader_goes_through_a_double) {
    CHECK_FLOAT(0x1.5c87fap-84, "7.0385307e-26");
    check_shortest(0x1.5c87fap-84, true);
    check_shortest(0x1.5c87fcp-84, true);
}

TEST(powers_of_two_and_their_neighbours_are_shortest_and_nearest) {
    for (int twos = -1074; twos <= 1023; twos++) {
        double power = ldexp(1.0, twos);
        check_shortest(nextafter(power, 0.0), false);
        check_shortest(power, false);
        check_shortest(nextafter(power, INFINITY), false);
    }
    for (int twos = -149; twos <= 127; twos++) {
        float power = ldexpf(1.0f, twos);
        check_shortest(nextafterf(power, 0.0f), true);
        check_shortest(power, true);
        check_shortest(nextafterf(power, INFINITY), true);
    }
}

TEST(random_numbers_are_shortest_and_nearest) {
    for (int sample = 0; sample < TEXT_SAMPLES; sample++) {
        double mantissa = test_random(-1.0f, 1.0f);
        mantissa += 0x1p-23 * test_random(0.0f, 1.0f);
        mantissa += 0x1p-47 * test_random(0.0f, 1.0f);
        check_shortest(ldexp(mantissa, (int)test_random(-1074.0f, 1024.0f)), false);
        check_shortest(ldexp(mantissa, (int)test_random(-20.0f, 60.0f)), false);
        check_shortest((float)ldexp(mantissa, (int)test_random(-149.0f, 128.0f)), true);
        check_shortest((float)ldexp(mantissa, (int)test_random(-20.0f, 30.0f)), true);
    }
}
