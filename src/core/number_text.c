// Every number between a value's midpoints with its two neighbours reads back as that value. The
// value and both midpoints are scaled by a power of ten, exactly, to whole numbers of 64 bits; then
// last digits are dropped for as long as a candidate remains between the midpoints.
#include "core/number_text.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/math/extended.h"

typedef struct Format {
    int32_t precision;    // Bits in the mantissa.
    int32_t least_twos;   // The smallest subnormal is 2^least_twos.
    int32_t guard_bits;   // Midpoints are counted in steps this many bits below the last place.
    bool read_via_double; // The reader rounds to a double first.
    bool ties_to_even;    // Between two equally near candidates. Otherwise away from zero.
    int32_t least_plain, most_plain; // Places of the first digit that need no exponent.
} Format;

// 30 guard bits make a step half the last place of a double.
static const Format FLOAT_FORMAT = {
    FLT_MANT_DIG, FLT_MIN_EXP - FLT_MANT_DIG, 30, true, false, -5, 15};
static const Format DOUBLE_FORMAT = {
    DBL_MANT_DIG, DBL_MIN_EXP - DBL_MANT_DIG, 2, false, true, -5, 15};
static const Format SCRIPT_FORMAT = {
    DBL_MANT_DIG, DBL_MIN_EXP - DBL_MANT_DIG, 2, false, true, -6, 20};

// digits * 10^tens
typedef struct Decimal {
    uint64_t digits;
    int32_t tens;
} Decimal;

// In base 2^32, least digit first. The largest is 2^55 * 5^326, of 812 bits.
typedef struct BigNumber {
    uint32_t digits[26];
    int32_t count;
    bool inexact; // A division left a remainder.
} BigNumber;

typedef struct Scaled {
    uint64_t floor;
    bool inexact;
} Scaled;

// Takes from *exponent as many factors of base, 2 or 5, as fit in a digit.
static uint32_t take_power(uint32_t base, int32_t *exponent) {
    int32_t most = base == 2 ? 31 : 13;
    int32_t taken = *exponent < most ? *exponent : most;
    *exponent -= taken;
    if (base == 2) {
        return 1U << taken;
    }
    uint32_t power = 1;
    for (int32_t i = 0; i < taken; i++) {
        power *= base;
    }
    return power;
}

static void multiply_by_power(BigNumber *number, uint32_t base, int32_t exponent) {
    while (exponent > 0) {
        uint64_t factor = take_power(base, &exponent);
        uint64_t carry = 0;
        for (int32_t i = 0; i < number->count; i++) {
            carry += number->digits[i] * factor;
            number->digits[i] = (uint32_t)carry;
            carry >>= 32;
        }
        if (carry > 0) {
            number->digits[number->count++] = (uint32_t)carry;
        }
    }
}

static void divide_by_power(BigNumber *number, uint32_t base, int32_t exponent) {
    while (exponent > 0) {
        uint64_t divisor = take_power(base, &exponent);
        uint64_t remainder = 0;
        for (int32_t i = number->count - 1; i >= 0; i--) {
            uint64_t part = remainder << 32 | number->digits[i];
            number->digits[i] = (uint32_t)(part / divisor);
            remainder = part % divisor;
        }
        number->inexact |= remainder > 0;
        if (number->count > 2 && number->digits[number->count - 1] == 0) {
            number->count--;
        }
    }
}

// steps * 2^twos / 10^tens, which must be below 2^64.
static Scaled scale(uint64_t steps, int32_t twos, int32_t tens) {
    BigNumber number = {.digits = {(uint32_t)steps, (uint32_t)(steps >> 32)}, .count = 2};
    multiply_by_power(&number, 5, -tens);
    multiply_by_power(&number, 2, twos - tens);
    divide_by_power(&number, 5, tens);
    divide_by_power(&number, 2, tens - twos);
    return (Scaled){(uint64_t)number.digits[1] << 32 | number.digits[0], number.inexact};
}

// For a positive finite value that the format can hold.
static Decimal shortest_decimal(double value, const Format *format) {
    // Most authored numbers have few places, and are found by trying them in turn.
    // No two decimals of FLT_DIG or DBL_DIG digits read as the same value, so a hit is the
    // shortest.
    double most_digits = format->read_via_double ? 1e6 : 1e15;
    double power = 10.0;
    for (int32_t places = 1; places <= 6 && value * power < most_digits; places++) {
        double digits = floor(value * power + 0.5);
        double read = digits / power;
        if ((format->read_via_double ? (double)(float)read : read) == value &&
            value != floor(value)) {
            return (Decimal){(uint64_t)digits, -places};
        }
        power *= 10.0;
    }

    // value = mantissa * 2^twos
    int32_t twos = exponent_of(value) + 1 - format->precision;
    twos = twos < format->least_twos ? format->least_twos : twos;
    uint64_t mantissa = (uint64_t)(value * power_of_two(-twos / 2) * power_of_two(twos / 2 - twos));

    // A midpoint reads as its even neighbour, and through a double so does the step next to it.
    bool odd = mantissa & 1;
    uint64_t steps = mantissa << format->guard_bits;
    uint64_t above = (UINT64_C(1) << (format->guard_bits - 1)) - (odd && format->read_via_double);
    // Below a power of two, values are twice as dense.
    bool lopsided = mantissa == UINT64_C(1) << (format->precision - 1) && twos > format->least_twos;
    uint64_t below = lopsided ? above / 2 : above;

    // The last place becomes 100 to 1,000 units, so at least one digit will be dropped.
    int32_t tens = (int32_t)floor(twos * 0.3010299956639812) - 2;
    Scaled lower = scale(steps - below, twos - format->guard_bits, tens);
    Scaled exact = scale(steps, twos - format->guard_bits, tens);
    Scaled upper = scale(steps + above, twos - format->guard_bits, tens);
    uint64_t least = lower.floor + (lower.inexact || odd);
    uint64_t most = upper.floor - (!upper.inexact && odd);

    uint64_t unit = 1;
    while ((least + 9) / 10 <= most / 10) {
        least = (least + 9) / 10;
        most /= 10;
        unit *= 10;
        tens++;
    }

    uint64_t digits = exact.floor / unit;
    uint64_t dropped = exact.floor % unit;
    bool stays_even = format->ties_to_even && !exact.inexact && digits % 2 == 0;
    digits += dropped > unit / 2 || (dropped == unit / 2 && !stays_even);
    // On the short side of a lopsided interval the nearest candidate may lie outside.
    return (Decimal){digits < least ? least : digits, tens};
}

static int32_t count_digits(uint64_t digits) {
    int32_t count = 1;
    for (; digits >= 10; digits /= 10) {
        count++;
    }
    return count;
}

// Writes the number without an exponent and returns its end.
static char *write_plain(char *text, Decimal number) {
    int32_t leading = count_digits(number.digits) - 1 + number.tens;
    int32_t first = leading > 0 ? leading : 0;
    int32_t last = number.tens < 0 ? number.tens : 0;
    char *end = text + (first - last + 1) + (last < 0);
    char *cursor = end;
    for (int32_t place = last; place <= first; place++) {
        if (place == 0 && last < 0) {
            *--cursor = '.';
        }
        if (place < number.tens) {
            *--cursor = '0';
        } else {
            *--cursor = (char)('0' + number.digits % 10);
            number.digits /= 10;
        }
    }
    return end;
}

static void write_decimal(char *text, Decimal number, const Format *format) {
    int32_t leading = count_digits(number.digits) - 1 + number.tens;
    if (leading >= format->least_plain && leading <= format->most_plain) {
        write_plain(text, number);
        return;
    }
    text = write_plain(text, (Decimal){number.digits, number.tens - leading});
    *text++ = 'e';
    *text++ = leading < 0 ? '-' : '+';
    write_plain(text, (Decimal){(uint64_t)(leading < 0 ? -leading : leading), 0});
}

static JoyNumberText number_text(double value, const Format *format) {
    if (isnan(value)) {
        return (JoyNumberText){"NaN"};
    }
    JoyNumberText number = {{0}};
    char *text = number.text;
    if (value < 0.0) {
        *text++ = '-';
    }
    double size = fabs(value);
    if (isinf(size)) {
        memcpy(text, "Infinity", sizeof "Infinity");
    } else if (size < 0x1p53 && floor(size) == size) {
        write_plain(text, (Decimal){(uint64_t)size, 0});
    } else {
        write_decimal(text, shortest_decimal(size, format), format);
    }
    return number;
}

JoyNumberText joy_float_text(float value) { return number_text((double)value, &FLOAT_FORMAT); }

JoyNumberText joy_double_text(double value) { return number_text(value, &DOUBLE_FORMAT); }

JoyNumberText joy_script_text(double value) { return number_text(value, &SCRIPT_FORMAT); }
