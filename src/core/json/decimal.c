#include "core/json/decimal.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    // A point half way between two doubles has at most 768 significant digits. Of later digits it
    // only matters whether any is not zero.
    MAX_DIGITS = 768,
    // More than the digits of any document can make up for, and under a tenth of INT32_MAX.
    MAX_EXPONENT = 200000000,
    // Up to these, both the digits and the power of ten are exact doubles.
    EXACT_DIGITS = 15,
    EXACT_EXPONENT = 22,
};

// digits * 10^exponent. It has no decimal point, which is all that a locale changes in strtod.
typedef struct Decimal {
    char digits[MAX_DIGITS + 16];
    int32_t count;
    int32_t exponent;
} Decimal;

static int32_t read_exponent(const char *at, const char *end) {
    int32_t sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    int32_t size = 0;
    for (; at < end; at++) {
        size = size * 10 + (*at - '0');
        size = size < MAX_EXPONENT ? size : MAX_EXPONENT;
    }
    return sign * size;
}

static void read_decimal(const char *at, const char *end, Decimal *decimal) {
    bool after_point = false;
    bool dropped_nonzero = false;
    decimal->count = 0;
    decimal->exponent = 0;
    for (; at < end && *at != 'e' && *at != 'E'; at++) {
        if (*at == '.') {
            after_point = true;
            continue;
        }
        decimal->exponent -= after_point;
        if (decimal->count == MAX_DIGITS) {
            decimal->exponent++;
            dropped_nonzero = dropped_nonzero || *at != '0';
        } else if (decimal->count > 0 || *at != '0') {
            decimal->digits[decimal->count++] = *at;
        }
    }
    if (dropped_nonzero) {
        decimal->digits[decimal->count++] = '1';
        decimal->exponent--;
    }
    if (at < end) {
        decimal->exponent += read_exponent(at + 1, end);
    }
}

// One operation on exact operands rounds once, and so correctly. Most authored numbers end here.
static double short_value(const Decimal *decimal) {
    double whole = 0.0;
    for (int32_t i = 0; i < decimal->count; i++) {
        whole = whole * 10.0 + (decimal->digits[i] - '0');
    }
    double power = 1.0;
    for (int32_t i = abs(decimal->exponent); i > 0; i--) {
        power *= 10.0;
    }
    return decimal->exponent < 0 ? whole / power : whole * power;
}

static double size_of(const char *token, const char *end) {
    Decimal decimal;
    read_decimal(token, end, &decimal);
    if (decimal.count == 0) {
        return 0.0;
    }
    if (decimal.count <= EXACT_DIGITS && abs(decimal.exponent) <= EXACT_EXPONENT) {
        return short_value(&decimal);
    }
    snprintf(decimal.digits + decimal.count, sizeof decimal.digits - (size_t)decimal.count, "e%d",
             (int)decimal.exponent);
    return strtod(decimal.digits, NULL);
}

double joy_decimal_value(const char *token, const char *end) {
    return *token == '-' ? -size_of(token + 1, end) : size_of(token, end);
}
