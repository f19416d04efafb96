#include "test.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/json/spelling.h"
#include "core/json/unicode.h"
#include "core/json/writer.h"

typedef struct Case {
    const char *text;
    const char *expected;
} Case;

typedef struct Outcome {
    JoyStatus status;
    char text[1024]; // the value on one line, or the error's message
} Outcome;

static Outcome rewrite_bytes(const char *text, size_t size) {
    // An exact copy, so that the sanitizer sees a read past the end.
    char *exact = memcpy(malloc(size), text, size);
    Outcome outcome = {0};
    JoyError error;
    cJSON *root = NULL;
    JoyBytes written = {0};
    outcome.status = joy_json_parse(exact, size, &root, &error);
    free(exact);
    if (outcome.status == JOY_OK) {
        JoyJsonWriter writer = {.one_line = true};
        joy_json_write_value(&writer, NULL, root);
        outcome.status = joy_json_finish(&writer, &written, &error);
    }
    if (outcome.status == JOY_OK) {
        snprintf(outcome.text, sizeof outcome.text, "%.*s", (int)written.size - 1, written.data);
    } else {
        snprintf(outcome.text, sizeof outcome.text, "%s", error.message);
    }
    joy_bytes_free(&written);
    cJSON_Delete(root);
    return outcome;
}

static Outcome rewrite(const char *text) { return rewrite_bytes(text, strlen(text)); }

static void check_cases(const Case *cases, size_t count, JoyStatus status) {
    for (size_t i = 0; i < count; i++) {
        Outcome outcome = rewrite(cases[i].text);
        CHECK_TEXT(outcome.text, cases[i].expected);
        CHECK(outcome.status == status);
    }
}

static double number_of(const char *text) {
    cJSON *root = NULL;
    JoyError error;
    CHECK(joy_json_parse(text, strlen(text), &root, &error) == JOY_OK);
    double value = root->valuedouble;
    cJSON_Delete(root);
    return value;
}

TEST(bad_json_is_refused_with_its_place_and_cause) {
    static const Case CASES[] = {
        {"", "line 1, column 1: the document is empty"},
        {"\xef\xbb\xbf \n", "line 1, column 1: the document is empty"},
        {"[1,\n 2,\n]", "line 2, column 3: JSON does not allow a trailing comma"},
        {"{\"a\": 1,}", "line 1, column 8: JSON does not allow a trailing comma"},
        {"{\r\n\t// why\r\n}", "line 2, column 2: JSON does not allow comments"},
        {"[\r\r1 /* one */]", "line 3, column 3: JSON does not allow comments"},
        {"{'a': 1}", "line 1, column 2: JSON strings take double quotes, not single quotes"},
        {"[“a”]", "line 1, column 2: JSON strings take straight double quotes, not curly quotes"},
        {"{name: 1}", "line 1, column 2: expected a key in double quotes, got 'name'"},
        {"{\"a\" 1}", "line 1, column 6: expected ':' after the key, got '1'"},
        {"[\"é😀\" 2]", "line 1, column 7: expected ',' or ']', got '2'"},
        {"\xef\xbb\xbf[1}", "line 1, column 3: expected ',' or ']', got '}'"},
        {"{\"a\": [1", "line 1, column 9: expected ',' or ']', got the end of the text"},
        {"[True]", "line 1, column 2: expected a value, got 'True'"},
        {"[,1]", "line 1, column 2: expected a value, got ','"},
        {"[\f1]", "line 1, column 2: expected a value, got U+000C"},
        {"[NaN]", "line 1, column 2: JSON does not allow NaN or Infinity"},
        {"[-Infinity]", "line 1, column 3: JSON does not allow NaN or Infinity"},
        {"[-01]", "line 1, column 3: a number must not have a leading zero"},
        {"[.5]", "line 1, column 2: a number needs a digit before its decimal point"},
        {"[5.]", "line 1, column 4: expected a digit after the decimal point, got ']'"},
        {"[+5]", "line 1, column 2: expected a value, got '+'"},
        {"[1e+]", "line 1, column 5: expected a digit in the exponent, got ']'"},
        {"[1.8e308]", "line 1, column 2: a number is too large for a 64-bit float"},
        {"1e99999999999999999999", "line 1, column 1: a number is too large for a 64-bit float"},
        {"[\"a\n\"]", "line 1, column 2: a string has no closing quote on its line"},
        {"\"a\tb\"", "line 1, column 3: a tab in a string must be written as \\u0009"},
        {"\"C:\\Users\"",
         "line 1, column 4: invalid escape in a string; write a backslash as \\\\"},
        {"\"\\u12g4\"", "line 1, column 2: \\u must be followed by four hex digits"},
        {"\"a\\u0000b\"", "line 1, column 3: a string must not hold \\u0000"},
        {"\"\\ud83d\"", "line 1, column 2: a lone surrogate is only half of a character"},
        {"\"\\ud83d\\u0041\"", "line 1, column 2: a lone surrogate is only half of a character"},
        {"\"\\ude00\"", "line 1, column 2: a lone surrogate is only half of a character"},
        {"{}\n{}", "line 2, column 1: expected nothing more after the document, got '{'"},
        {"{\n<<<<<<< HEAD\n", "line 2, column 1: a merge conflict has not been resolved"},
    };
    check_cases(CASES, sizeof CASES / sizeof *CASES, JOY_INVALID_DOCUMENT);
}

TEST(json_in_another_encoding_is_told_to_be_utf8) {
    static const char WIDE[] =
        "line 1, column 1: the text is UTF-16 or UTF-32; save the file as UTF-8";
    CHECK_TEXT(rewrite_bytes("\xff\xfe{\0}\0", 6).text, WIDE);
    CHECK_TEXT(rewrite_bytes("\xfe\xff\0{\0}", 6).text, WIDE);
    CHECK_TEXT(rewrite_bytes("{\0}\0", 4).text, WIDE);
    CHECK_TEXT(rewrite_bytes("\0{\0}", 4).text, WIDE);
    CHECK_TEXT(rewrite("\"caf\xe9\"").text,
               "line 1, column 5: byte 0xE9 is not valid UTF-8 here; save the file as UTF-8");
    // Overlong, a surrogate, past U+10FFFF, a stray continuation, and cut short.
    static const char *const BAD[] = {"\"\xc0\x80\"",     "\"\xe0\x9f\xbf\"",
                                      "\"\xed\xa0\x80\"", "\"\xf4\x90\x80\x80\"",
                                      "\"\x80\"",         "\"\xf0\x9f\x98"};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        CHECK(strstr(rewrite(BAD[i]).text, "column 2: byte 0x"));
    }
}

TEST(json_numbers_keep_their_kind_and_exact_value) {
    static const Case CASES[] = {
        {"[1, 1.0, 1e2, 1.50, -0, -0.0, 0, 0e5]", "[1,1.0,100.0,1.5,-0.0,-0.0,0,0.0]"},
        {"0.30000000000000004", "0.30000000000000004"},
        {"[9007199254740993, 18446744073709551615]", "[9007199254740993,18446744073709551615]"},
        {"-9223372036854775808", "-9223372036854775808"},
        {"-9223372036854775809", "-9.223372036854776e+18"},
        {"18446744073709551616", "1.8446744073709552e+19"},
        {"9007199254740993.0", "9007199254740992.0"},
        {"[0.00001, 0.000001, 15e15, 1E15]", "[0.00001,1e-6,1.5e+16,1000000000000000.0]"},
        {"[1e-400, 5e-324, 1.7976931348623157e308]", "[0.0,5e-324,1.7976931348623157e+308]"},
    };
    check_cases(CASES, sizeof CASES / sizeof *CASES, JOY_OK);
}

TEST(every_digit_of_a_very_long_json_number_counts) {
    // 2^53 + 1 lies half way between two doubles, so the last digit decides.
    char text[2100];
    snprintf(text, sizeof text, "9007199254740993.%02000d", 0);
    CHECK(number_of(text) == 9007199254740992.0);
    snprintf(text, sizeof text, "9007199254740993.%02000d", 1);
    CHECK(number_of(text) == 9007199254740994.0);
    snprintf(text, sizeof text, "0.%02000de2000", 25);
    CHECK(number_of(text) == 25.0);
    snprintf(text, sizeof text, "25%02000de-2001", 0);
    CHECK(number_of(text) == 2.5);
}

TEST(json_numbers_round_as_the_c_library_does) {
    for (int i = 0; i < 20000; i++) {
        char text[64];
        snprintf(text, sizeof text, "%.*fe%d", (int)test_random(0, 20),
                 (double)test_random(-1000, 1000) / 7.0, (int)test_random(-30, 30));
        CHECK(number_of(text) == strtod(text, NULL));
    }
}

TEST(json_strings_escape_only_what_they_must) {
    CHECK_TEXT(rewrite("\"\\\"\\\\\\/\\b\\f\\n\\r\\t\\u001F\\u007f\\u00e9\\uD83D\\ude00ü\"").text,
               "\"\\\"\\\\/\\b\\f\\n\\r\\t\\u001f\x7fé😀ü\"");
}

TEST(a_repeated_json_key_keeps_its_first_place_and_last_value) {
    static const Case CASES[] = {
        {"{\"a\":1,\"a\":2}", "{\"a\":2}"},
        {"{\"a\":[1.0],\"b\":2,\"\\u0061\":\"x\",\"A\":3,\"a\":{\"c\":4,\"c\":5.0},\"d\":6}",
         "{\"a\":{\"c\":5.0},\"b\":2,\"A\":3,\"d\":6}"},
        {"{\"2\":0,\"1\":0,\"\":1,\"\":null}", "{\"2\":0,\"1\":0,\"\":null}"},
    };
    check_cases(CASES, sizeof CASES / sizeof *CASES, JOY_OK);
}

TEST(repeated_json_keys_are_merged_in_a_huge_object) {
    enum { KEYS = 30000 };
    JoyBuffer text = {0};
    for (int i = 0; i < 2 * KEYS; i++) {
        joy_buffer_print(&text, "%c\"k%d\":%d", i ? ',' : '{', i % KEYS, i);
    }
    joy_buffer_print(&text, "}");
    cJSON *root = NULL;
    JoyError error;
    CHECK(joy_json_parse((char *)text.bytes.items, text.bytes.count, &root, &error) == JOY_OK);
    int count = 0;
    for (const cJSON *member = root->child; member; member = member->next) {
        CHECK(member->valuedouble == KEYS + count++);
    }
    CHECK(count == KEYS);
    cJSON_Delete(root);
    joy_buffer_free(&text);
}

TEST(json_may_nest_128_levels_and_no_more) {
    char text[258];
    memset(text, '[', 129);
    memset(text + 129, ']', 129);
    CHECK(rewrite_bytes(text + 1, 256).status == JOY_OK);
    Outcome deep = rewrite_bytes(text, 258);
    CHECK(deep.status == JOY_LIMIT_EXCEEDED);
    CHECK_TEXT(deep.text, "line 1, column 129: nesting is deeper than the limit of 128 levels");
}

TEST(json_may_be_64_mib_and_no_more) {
    size_t limit = (size_t)64 * 1024 * 1024;
    char *text = memset(malloc(limit + 1), ' ', limit + 1);
    text[0] = '7';
    JoyError error;
    cJSON *root = NULL;
    CHECK(joy_json_parse(text, limit + 1, &root, &error) == JOY_LIMIT_EXCEEDED);
    CHECK_TEXT(error.message, "the document is larger than the limit of 64 MiB");
    CHECK(joy_json_parse(text, limit, &root, &error) == JOY_OK);
    cJSON_Delete(root);
    free(text);
}

static const char SAMPLE[] = "{\"a\": [1.0, -2e-3, true, false, null, \"é\\n\\ud83d\\ude00\"], "
                             "\"b\": {}, \"a\": {\"c\": 18446744073709551615, \"d\": []}}";

TEST(json_that_is_cut_short_is_refused) {
    for (size_t size = 0; size < strlen(SAMPLE); size++) {
        CHECK(rewrite_bytes(SAMPLE, size).status == JOY_INVALID_DOCUMENT);
    }
}

// If the strict pass let through anything that cJSON refuses, that would show as lack of memory.
TEST(damaged_json_is_refused_or_reads_back_the_same) {
    static const char BYTES[] = "{}[]\",:\\u0d8.eE-+ \n\0\x80\xc3\xff";
    for (size_t place = 0; place < strlen(SAMPLE); place++) {
        for (size_t i = 0; i < sizeof BYTES - 1; i++) {
            char text[sizeof SAMPLE];
            memcpy(text, SAMPLE, sizeof SAMPLE);
            text[place] = BYTES[i];
            Outcome outcome = rewrite_bytes(text, strlen(SAMPLE));
            if (outcome.status == JOY_OK) {
                CHECK_TEXT(rewrite(outcome.text).text, outcome.text);
            } else {
                CHECK(outcome.status == JOY_INVALID_DOCUMENT && !strchr(outcome.text, '\n'));
            }
        }
    }
}

TEST(lack_of_memory_is_never_taken_for_bad_json) {
    size_t heap = joy_heap_bytes();
    Outcome outcome = {.status = JOY_OUT_OF_MEMORY};
    int32_t successes = 0;
    for (; outcome.status == JOY_OUT_OF_MEMORY; successes++) {
        joy_fail_allocations_after(successes);
        outcome = rewrite(SAMPLE);
        CHECK(joy_heap_bytes() == heap);
    }
    CHECK_TEXT(outcome.text, "{\"a\":{\"c\":18446744073709551615,\"d\":[]},\"b\":{}}");
    CHECK(successes > 12); // one for each value at least, so cJSON does use the counted heap
}

TEST(quoted_text_is_one_short_line_of_whole_characters) {
    CHECK_TEXT(joy_json_quote("a\"\n\x1b\xc2\x85\xe2\x80\xa8é\xff").text,
               "\"a\\\"\\n\\u001b\\u0085\\u2028é\\ufffd\"");
    char text[301] = "";
    for (size_t i = 0; i < 100; i++) {
        memcpy(text + 3 * i, "€", 4);
    }
    JoyShortText quoted = joy_json_quote(text);
    CHECK_TEXT(quoted.text + strlen(quoted.text) - 7, "€...\"");
    CHECK_TEXT(joy_json_path_step("mass").text, ".mass");
    CHECK_TEXT(joy_json_path_step("a.b").text, "[\"a.b\"]");
    CHECK_TEXT(joy_json_path_step("").text, "[\"\"]");
}

TEST(blank_means_only_unicode_white_space) {
    CHECK(joy_is_blank(""));
    CHECK(joy_is_blank(" \t\r\n\xc2\x85\u00a0\u2003\u3000"));
    CHECK(!joy_is_blank("\ufeff"));
    CHECK(!joy_is_blank("\u200b"));
    CHECK(!joy_is_blank("  a"));
}
