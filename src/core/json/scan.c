// Reads text into a tree. cJSON's own parser accepts much that is not JSON, cannot say what is
// wrong with the rest, reads numbers by the C locale, and allocates every value by itself.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/json/decimal.h"
#include "core/json/members.h"
#include "core/json/number.h"
#include "core/json/unicode.h"

enum { END_OF_TEXT = -1, MAX_SHOWN_WORD = 24 };

// Up to this many keys are quicker to compare in pairs than to index.
enum { FEW_KEYS = 16 };

static const char ESCAPE_LETTERS[] = "\"\\/bfnrt";
static const char ESCAPED_CHARACTERS[] = "\"\\/\b\f\n\r\t";

typedef struct Scanner {
    const char *first; // after the byte order mark
    const char *at;
    const char *end;
    uint32_t depth;
    JoyJsonPool *pool;
    JoyMembers members;
    JoyError *error;
} Scanner;

JSON_HOT int peek(const Scanner *scanner) {
    return scanner->at < scanner->end ? (uint8_t)*scanner->at : END_OF_TEXT;
}

static bool comes_next(const Scanner *scanner, const char *word) {
    size_t length = strlen(word);
    return (size_t)(scanner->end - scanner->at) >= length && memcmp(scanner->at, word, length) == 0;
}

JSON_HOT bool is_digit(int byte) { return byte >= '0' && byte <= '9'; }
static bool is_letter(int byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }

static void skip_blanks(Scanner *scanner) {
    static const uint32_t FOUR_SPACES = 0x20202020U;
    const char *at = scanner->at;
    const char *end = scanner->end;
    while (at < end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
        at++;
        for (uint32_t four = 0; end - at >= 4; at += 4) {
            memcpy(&four, at, sizeof four);
            if (four != FOUR_SPACES) {
                break;
            }
        }
    }
    scanner->at = at;
}

JSON_HOT void skip_white_space(Scanner *scanner) {
    if (peek(scanner) <= ' ') {
        skip_blanks(scanner);
    }
}

static bool run_out_of_memory(const Scanner *scanner) {
    joy_fail_out_of_memory(scanner->error);
    return false;
}

JSON_HOT bool take(Scanner *scanner, char punctuation) {
    skip_white_space(scanner);
    if (peek(scanner) != punctuation) {
        return false;
    }
    scanner->at++;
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

// Takes an escape and gives its character, or refuses it and gives 0.
static uint32_t scan_escape(Scanner *scanner) {
    const char *start = scanner->at;
    const char *letter = start + 1 < scanner->end ? strchr(ESCAPE_LETTERS, start[1]) : NULL;
    if (letter && *letter) {
        scanner->at += 2;
        return (uint8_t)ESCAPED_CHARACTERS[letter - ESCAPE_LETTERS];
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
    if (!is_high_surrogate(unit) && !is_low_surrogate(unit)) {
        return (uint32_t)unit;
    }
    int32_t low = is_high_surrogate(unit) ? take_code_unit(scanner) : -1;
    if (!is_low_surrogate(low)) {
        return refuse(scanner, start, "a lone surrogate is only half of a character");
    }
    return 0x10000U + (uint32_t)((unit - 0xd800) << 10 | (low - 0xdc00));
}

// Goes on to the closing quote of the string that opens at `start`.
static bool scan_characters(Scanner *scanner, const char *start) {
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
    return true;
}

static bool scan_string(Scanner *scanner, char **string) {
    const char *start = scanner->at;
    const char *at = start + 1;
    while (at < scanner->end && (int8_t)*at >= ' ' && *at != '"' && *at != '\\') {
        at++;
    }
    scanner->at = at;
    if (peek(scanner) != '"' && !scan_characters(scanner, start)) {
        return false;
    }
    const char *end = scanner->at;
    char *copy = *string = pool_take(scanner->pool, (size_t)(end - start));
    if (!copy) {
        return run_out_of_memory(scanner);
    }
    // No character is longer than its escape.
    for (at = start + 1; at < end;) {
        if (*at == '\\') {
            scanner->at = at;
            copy = joy_encode_utf8(copy, scan_escape(scanner));
            at = scanner->at;
        } else {
            *copy++ = *at++;
        }
    }
    *copy = '\0';
    scanner->at = end + 1;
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

static bool scan_number(Scanner *scanner, cJSON *number) {
    const char *start = scanner->at;
    if (!scan_number_token(scanner)) {
        return false;
    }
    double value = joy_decimal_value(start, scanner->at);
    if (!isfinite(value)) {
        return refuse(scanner, start, "a number is too large for a 64-bit float");
    }
    number->type = cJSON_Number;
    cJSON_SetNumberHelper(number, value);
    size_t length = (size_t)(scanner->at - start);
    return length == 1 || value != floor(value) ||
           joy_json_spell_whole_number(scanner->pool, number, start, length) ||
           run_out_of_memory(scanner);
}

static bool scan_literal(Scanner *scanner, cJSON *value) {
    static const char *const LITERALS[] = {"true", "false", "null"};
    static const int TYPES[] = {cJSON_True, cJSON_False, cJSON_NULL};
    for (size_t i = 0; i < sizeof LITERALS / sizeof *LITERALS; i++) {
        if (comes_next(scanner, LITERALS[i])) {
            value->type = TYPES[i];
            scanner->at += strlen(LITERALS[i]);
            return true;
        }
    }
    if (peek(scanner) == '.') {
        return refuse(scanner, scanner->at, "a number needs a digit before its decimal point");
    }
    return refuse_unexpected(scanner, "a value");
}

static bool scan_key(Scanner *scanner, cJSON *member) {
    skip_white_space(scanner);
    if (peek(scanner) != '"') {
        return refuse_unexpected(scanner, "a key in double quotes");
    }
    return scan_string(scanner, &member->string) &&
           (take(scanner, ':') || refuse_unexpected(scanner, "':' after the key"));
}

// NULL if memory ran out.
static cJSON *add_child(Scanner *scanner, cJSON *parent) {
    cJSON *child = pool_take(scanner->pool, sizeof *child);
    if (!child) {
        run_out_of_memory(scanner);
        return NULL;
    }
    *child = (cJSON){0};
    // As in all of cJSON's lists, the first child's `prev` is the last child.
    if (parent->child) {
        child->prev = parent->child->prev;
        child->prev->next = child;
    } else {
        parent->child = child;
    }
    parent->child->prev = child;
    return child;
}

static bool may_repeat_a_key(const cJSON *object) {
    uint32_t count = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        if (++count > FEW_KEYS) {
            return true;
        }
        for (const cJSON *earlier = object->child; earlier != member; earlier = earlier->next) {
            if (json_same_key(earlier->string, member->string)) {
                return true;
            }
        }
    }
    return false;
}

static bool scan_value(Scanner *scanner, cJSON *value);

static bool scan_members(Scanner *scanner, cJSON *container, bool is_object) {
    char closer = is_object ? '}' : ']';
    if (take(scanner, closer)) {
        return true;
    }
    for (;;) {
        cJSON *member = add_child(scanner, container);
        if (!member || (is_object && !scan_key(scanner, member)) || !scan_value(scanner, member)) {
            return false;
        }
        if (!take(scanner, ',')) {
            return take(scanner, closer) ||
                   refuse_unexpected(scanner, is_object ? "',' or '}'" : "',' or ']'");
        }
        const char *comma = scanner->at - 1;
        if (take(scanner, closer)) {
            return refuse(scanner, comma, "JSON does not allow a trailing comma");
        }
    }
}

static bool scan_container(Scanner *scanner, cJSON *container) {
    if (scanner->depth == JOY_JSON_MAX_DEPTH) {
        joy_fail(scanner->error, JOY_LIMIT_EXCEEDED, "",
                 "nesting is deeper than the limit of %d levels", JOY_JSON_MAX_DEPTH);
        return locate(scanner, scanner->at);
    }
    bool is_object = peek(scanner) == '{';
    container->type = is_object ? cJSON_Object : cJSON_Array;
    scanner->at++;
    scanner->depth++;
    if (!scan_members(scanner, container, is_object)) {
        return false;
    }
    scanner->depth--;
    return !is_object || !may_repeat_a_key(container) ||
           joy_members_index(&scanner->members, container) || run_out_of_memory(scanner);
}

static bool scan_value(Scanner *scanner, cJSON *value) {
    skip_white_space(scanner);
    int byte = peek(scanner);
    if (byte == '"') {
        value->type = cJSON_String;
        return scan_string(scanner, &value->valuestring);
    }
    if (byte == '{' || byte == '[') {
        return scan_container(scanner, value);
    }
    return byte == '-' || is_digit(byte) ? scan_number(scanner, value)
                                         : scan_literal(scanner, value);
}

// Wide text starts with its byte order mark, or else with an ASCII character beside a zero byte.
// A host that has read it as UTF-8 has turned each byte of the mark into U+FFFD.
static bool is_wide_text(const Scanner *scanner) {
    return comes_next(scanner, "\xff\xfe") || comes_next(scanner, "\xfe\xff") ||
           comes_next(scanner, "\xef\xbf\xbd\xef\xbf\xbd") ||
           (scanner->end - scanner->at >= 2 && (scanner->at[0] == 0) != (scanner->at[1] == 0));
}

static bool scan_document(Scanner *scanner, cJSON *root) {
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
    if (!scan_value(scanner, root)) {
        return false;
    }
    skip_white_space(scanner);
    return peek(scanner) == END_OF_TEXT ||
           refuse_unexpected(scanner, "nothing more after the document");
}

bool joy_json_check_size(size_t size, JoyError *error) {
    if (size > JOY_JSON_MAX_BYTES) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, "", "the document is larger than the limit of %d MiB",
                 JOY_JSON_MAX_BYTES >> 20);
    }
    return size <= JOY_JSON_MAX_BYTES;
}

cJSON *joy_json_read(JoyJsonPool *pool, const char *text, size_t size, JoyError *error) {
    if (!joy_json_check_size(size, error)) {
        return NULL;
    }
    text = size > 0 ? text : ""; // no bytes may come as NULL
    Scanner scanner = {.first = text, .at = text, .end = text + size, .pool = pool, .error = error};
    cJSON *root = add_child(&scanner, &(cJSON){0});
    bool passed = root && scan_document(&scanner, root);
    joy_members_free(&scanner.members);
    if (!passed) {
        return NULL;
    }
    root->prev = NULL;
    return root;
}
