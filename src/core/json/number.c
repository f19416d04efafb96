#include "core/json/number.h"

#include <math.h>
#include <string.h>

#include "core/number_text.h"

// Smaller whole numbers are exact in a double.
static const double FIRST_INEXACT_INTEGER = 9007199254740992.0;

// From -2^63 to 2^64 - 1, with no point or exponent. An integer has no -0.
static bool is_64_bit_integer(const char *token, size_t length) {
    bool negative = *token == '-';
    const char *limit = negative ? "-9223372036854775808" : "18446744073709551615";
    if (length > strlen(limit) || (negative && token[1] == '0')) {
        return false;
    }
    for (size_t i = negative; i < length; i++) {
        if (token[i] < '0' || token[i] > '9') {
            return false;
        }
    }
    return length < strlen(limit) || memcmp(token, limit, length) <= 0;
}

static bool keep_spelling(JoyJsonPool *pool, cJSON *number, const char *text, size_t length) {
    number->valuestring = joy_pool_copy(pool, text, length);
    return number->valuestring != NULL;
}

bool joy_json_spell_whole_number(JoyJsonPool *pool, cJSON *number, const char *token,
                                 size_t length) {
    double value = number->valuedouble;
    if (is_64_bit_integer(token, length)) {
        return fabs(value) < FIRST_INEXACT_INTEGER || keep_spelling(pool, number, token, length);
    }
    if (value == 0.0 && signbit(value)) {
        return keep_spelling(pool, number, "-0.0", strlen("-0.0"));
    }
    JoyNumberText plain = joy_double_text(value);
    if (strpbrk(plain.text, ".e")) {
        return true;
    }
    size_t digits = strlen(plain.text);
    memcpy(plain.text + digits, ".0", sizeof ".0");
    return keep_spelling(pool, number, plain.text, digits + strlen(".0"));
}
