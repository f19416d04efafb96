#include "core/json/scan.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/json/decimal.h"
#include "core/json/json.h"
#include "core/json/unicode.h"

enum { END_OF_TEXT = -1, MAX_SHOWN_WORD = 24 };

typedef struct Scanner {
    const char *text;
    const char *first; // after the byte order mark
    const char *at;
    const char *end;
    uint32_t depth;
    JoyJsonScan *scan;
    JoyError *error;
} Scanner;

static int peek(const Scanner *scanner) {
    return scanner->at < scanner->end ? (uint8_t)*scanner->at : END_OF_TEXT;
}

static bool comes_next(const Scanner *scanner, const char *word) {
    size_t length = strlen(word);
    return (size_t)(scanner->end - scanner->at) >= length && memcmp(scanner->at, word, length) == 0;
}

static bool is_digit(int byte) { return byte >= '0' && byte <= '9'; }
static bool is_letter(int byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }

static void skip_white_space(Scanner *scanner) {
    const char *at = scanner->at;
    while (at < scanner->end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
        at++;
    }
    scanner->at = at;
}

// The outline is never longer than the text, so its room is reserved once.
static void keep(Scanner *scanner, const char *bytes, size_t count) {
    memcpy(scanner->scan->outline.items + scanner->scan->outline.count, bytes, count);
    scanner->scan->outline.count += (uint32_t)count;
}

static bool take(Scanner *scanner, char punctuation) {
    skip_white_space(scanner);
    if (peek(scanner) != punctuation) {
        return false;
    }
    keep(scanner, scanner->at++, 1);
    return true;
}

// Puts a place in front of the error, counted as editors do: from 1, and in characters.
static bool locate(const Scanner *scanner, const char *place) {
    uint32_t line = 1;
    const char *line_start = scanner->first;
    for (const char *at = scanner->first; at < place; at++) {
        if (*at == '\n' || (*at == '\r' && (at + 1 == scanner->end || at[1] != '\n'))) {
            line++;
            line_start = at + 1;
        }
    }
    size_t column = 1 + joy_count_characters(line_start, (size_t)(place - line_start));
    joy_error_prefix(scanner->error, "line %u, column %zu: ", line, column);
    return false;
}

static bool refuse(const Scanner *scanner, const char *place, const char *cause) {
    joy_fail(scanner->error, JOY_INVALID_DOCUMENT, "", "%s", cause);
    return locate(scanner, place);
}

static bool refuse_encoding(const Scanner *scanner) {
    joy_fail(scanner->error, JOY_INVALID_DOCUMENT, "",
             "byte 0x%02X is not valid UTF-8 here; save the file as UTF-8", peek(scanner));
    return locate(scanner, scanner->at);
}

// The cause, if what comes next is a habit from another format or the mark of another program.
static const char *known_mistake(const Scanner *scanner) {
    static const char COMMENT[] = "JSON does not allow comments";
    static const char CURLY[] = "JSON strings take straight double quotes, not curly quotes";
    static const char NOT_FINITE[] = "JSON does not allow NaN or Infinity";
    static const struct {
        const char *start;
        const char *cause;
    } MISTAKES[] = {
        {"//", COMMENT},
        {"/*", COMMENT},
        {"#", COMMENT},
        {"'", "JSON strings take double quotes, not single quotes"},
        {"\xe2\x80\x9c", CURLY},
        {"\xe2\x80\x9d", CURLY},
        {"NaN", NOT_FINITE},
        {"Infinity", NOT_FINITE},
        {"\xc2\xa0", "JSON does not allow a no-break space (U+00A0) outside strings"},
        {"\xef\xbb\xbf", "a byte order mark is only allowed at the start"},
        {"<<<<<<<", "a merge conflict has not been resolved"},
    };
    for (size_t i = 0; i < sizeof MISTAKES / sizeof *MISTAKES; i++) {
        if (comes_next(scanner, MISTAKES[i].start)) {
            return MISTAKES[i].cause;
        }
    }
    return NULL;
}

static bool refuse_unexpected(const Scanner *scanner, const char *expected) {
    const char *at = scanner->at;
    const char *mistake = known_mistake(scanner);
    if (mistake) {
        return refuse(scanner, at, mistake);
    }
    char found[MAX_SHOWN_WORD + 8] = "the end of the text";
    if (at < scanner->end) {
        JoyCharacter character = joy_decode_utf8(at, scanner->end);
        if (character.length == 0) {
            return refuse_encoding(scanner);
        }
        int length = 1;
        while (is_letter(*at) && length < MAX_SHOWN_WORD && at + length < scanner->end &&
               is_letter(at[length])) {
            length++;
        }
        if (character.code >= ' ' && character.code <= '~') {
            snprintf(found, sizeof found, "'%.*s'", length, at);
        } else {
            snprintf(found, sizeof found, "U+%04X", character.code);
        }
    }
    joy_fail(scanner->error, JOY_INVALID_DOCUMENT, "", "expected %s, got %s", expected, found);
    return locate(scanner, at);
}

// Takes \uXXXX and gives its code unit, or gives -1.
static int32_t take_code_unit(Scanner *scanner) {
    if (scanner->end - scanner->at < 6 || !comes_next(scanner, "\\u")) {
        return -1;
    }
    int32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        int byte = (uint8_t)scanner->at[i];
        int lower = byte | 0x20;
        if (!is_digit(byte) && (lower < 'a' || lower > 'f')) {
            return -1;
        }
        unit = unit * 16 + (is_digit(byte) ? byte - '0' : lower - 'a' + 10);
    }
    scanner->at += 6;
    return unit;
}

static bool is_high_surrogate(int32_t unit) { return unit >= 0xd800 && unit < 0xdc00; }
static bool is_low_surrogate(int32_t unit) { return unit >= 0xdc00 && unit < 0xe000; }

static bool scan_escape(Scanner *scanner) {
    const char *start = scanner->at;
    if (start + 1 < scanner->end && start[1] != '\0' && strchr("\"\\/bfnrt", start[1])) {
        scanner->at += 2;
        return true;
    }
    int32_t unit = take_code_unit(scanner);
    if (unit < 0) {
        return refuse(scanner, start,
                      comes_next(scanner, "\\u")
                          ? "\\u must be followed by four hex digits"
                          : "invalid escape in a string; write a backslash as \\\\");
    }
    if (unit == 0) {
        return refuse(scanner, start, "a string must not hold \\u0000");
    }
    if (is_low_surrogate(unit) ||
        (is_high_surrogate(unit) && !is_low_surrogate(take_code_unit(scanner)))) {
        return refuse(scanner, start, "a lone surrogate is only half of a character");
    }
    return true;
}

static bool scan_string(Scanner *scanner) {
    const char *start = scanner->at++;
    for (int byte = peek(scanner); byte != '"'; byte = peek(scanner)) {
        if (byte >= 0x80) {
            uint32_t length = joy_decode_utf8(scanner->at, scanner->end).length;
            if (length == 0) {
                return refuse_encoding(scanner);
            }
            scanner->at += length;
        } else if (byte == '\\') {
            if (!scan_escape(scanner)) {
                return false;
            }
        } else if (byte >= ' ') {
            scanner->at++;
        } else if (byte == END_OF_TEXT || byte == '\n' || byte == '\r') {
            return refuse(scanner, start, "a string has no closing quote on its line");
        } else {
            joy_fail(scanner->error, JOY_INVALID_DOCUMENT, "",
                     "a %s in a string must be written as \\u%04x",
                     byte == '\t' ? "tab" : "control character", byte);
            return locate(scanner, scanner->at);
        }
    }
    scanner->at++;
    keep(scanner, start, (size_t)(scanner->at - start));
    return true;
}

static bool scan_digits(Scanner *scanner, const char *expected) {
    if (!is_digit(peek(scanner))) {
        return refuse_unexpected(scanner, expected);
    }
    while (is_digit(peek(scanner))) {
        scanner->at++;
    }
    return true;
}

static bool scan_number_token(Scanner *scanner) {
    scanner->at += peek(scanner) == '-';
    const char *digits = scanner->at;
    if (!scan_digits(scanner, "a digit after the minus sign")) {
        return false;
    }
    if (*digits == '0' && scanner->at - digits > 1) {
        return refuse(scanner, digits, "a number must not have a leading zero");
    }
    if (peek(scanner) == '.') {
        scanner->at++;
        if (!scan_digits(scanner, "a digit after the decimal point")) {
            return false;
        }
    }
    if (peek(scanner) != 'e' && peek(scanner) != 'E') {
        return true;
    }
    scanner->at++;
    scanner->at += peek(scanner) == '-' || peek(scanner) == '+';
    return scan_digits(scanner, "a digit in the exponent");
}

static bool scan_number(Scanner *scanner) {
    const char *start = scanner->at;
    if (!scan_number_token(scanner)) {
        return false;
    }
    double value = joy_decimal_value(start, scanner->at);
    if (!isfinite(value)) {
        return refuse(scanner, start, "a number is too large for a 64-bit float");
    }
    if (!ARRAY_RESERVE_EXTRA(scanner->scan->numbers, 1)) {
        joy_fail_out_of_memory(scanner->error);
        return false;
    }
    ARRAY_PUSH(scanner->scan->numbers) =
        (JoyJsonNumber){value, (uint32_t)(start - scanner->text), (uint32_t)(scanner->at - start)};
    keep(scanner, "0", 1);
    return true;
}

static bool scan_literal(Scanner *scanner) {
    static const char *const LITERALS[] = {"true", "false", "null"};
    for (size_t i = 0; i < sizeof LITERALS / sizeof *LITERALS; i++) {
        if (comes_next(scanner, LITERALS[i])) {
            keep(scanner, scanner->at, strlen(LITERALS[i]));
            scanner->at += strlen(LITERALS[i]);
            return true;
        }
    }
    if (peek(scanner) == '.') {
        return refuse(scanner, scanner->at, "a number needs a digit before its decimal point");
    }
    return refuse_unexpected(scanner, "a value");
}

static bool scan_key(Scanner *scanner) {
    skip_white_space(scanner);
    if (peek(scanner) != '"') {
        return refuse_unexpected(scanner, "a key in double quotes");
    }
    return scan_string(scanner) &&
           (take(scanner, ':') || refuse_unexpected(scanner, "':' after the key"));
}

static bool scan_value(Scanner *scanner);

static bool scan_members(Scanner *scanner, bool is_object) {
    char closer = is_object ? '}' : ']';
    if (take(scanner, closer)) {
        return true;
    }
    while ((!is_object || scan_key(scanner)) && scan_value(scanner)) {
        if (!take(scanner, ',')) {
            return take(scanner, closer) ||
                   refuse_unexpected(scanner, is_object ? "',' or '}'" : "',' or ']'");
        }
        const char *comma = scanner->at - 1;
        if (take(scanner, closer)) {
            return refuse(scanner, comma, "JSON does not allow a trailing comma");
        }
    }
    return false;
}

static bool scan_container(Scanner *scanner) {
    if (scanner->depth == JOY_JSON_MAX_DEPTH) {
        joy_fail(scanner->error, JOY_LIMIT_EXCEEDED, "",
                 "nesting is deeper than the limit of %d levels", JOY_JSON_MAX_DEPTH);
        return locate(scanner, scanner->at);
    }
    bool is_object = peek(scanner) == '{';
    keep(scanner, scanner->at++, 1);
    scanner->depth++;
    bool passed = scan_members(scanner, is_object);
    scanner->depth--;
    return passed;
}

static bool scan_value(Scanner *scanner) {
    skip_white_space(scanner);
    int byte = peek(scanner);
    if (byte == '"') {
        return scan_string(scanner);
    }
    if (byte == '{' || byte == '[') {
        return scan_container(scanner);
    }
    return byte == '-' || is_digit(byte) ? scan_number(scanner) : scan_literal(scanner);
}

// Wide text starts with its byte order mark, or else with an ASCII character beside a zero byte.
static bool is_wide_text(const Scanner *scanner) {
    return comes_next(scanner, "\xff\xfe") || comes_next(scanner, "\xfe\xff") ||
           (scanner->end - scanner->at >= 2 && (scanner->at[0] == 0) != (scanner->at[1] == 0));
}

static bool scan_document(Scanner *scanner) {
    if (is_wide_text(scanner)) {
        return refuse(scanner, scanner->at, "the text is UTF-16 or UTF-32; save the file as UTF-8");
    }
    if (comes_next(scanner, "\xef\xbb\xbf")) {
        scanner->first = scanner->at += 3;
    }
    skip_white_space(scanner);
    if (peek(scanner) == END_OF_TEXT) {
        return refuse(scanner, scanner->first, "the document is empty");
    }
    if (!scan_value(scanner)) {
        return false;
    }
    skip_white_space(scanner);
    return peek(scanner) == END_OF_TEXT ||
           refuse_unexpected(scanner, "nothing more after the document");
}

JoyStatus joy_json_scan(const char *text, size_t size, JoyJsonScan *scan, JoyError *error) {
    if (size > JOY_JSON_MAX_BYTES) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "",
                        "the document is larger than the limit of %d MiB",
                        JOY_JSON_MAX_BYTES >> 20);
    }
    if (!ARRAY_RESERVE(scan->outline, size)) {
        return joy_fail_out_of_memory(error);
    }
    text = size > 0 ? text : ""; // no bytes may come as NULL
    Scanner scanner = {
        .text = text, .first = text, .at = text, .end = text + size, .scan = scan, .error = error};
    return scan_document(&scanner) ? JOY_OK : error->status;
}

void joy_json_scan_free(JoyJsonScan *scan) {
    joy_free(scan->outline.items);
    joy_free(scan->numbers.items);
}
