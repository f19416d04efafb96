#include "core/json/json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/json/name_index.h"
#include "core/json/scan.h"
#include "core/number_text.h"

// Smaller whole numbers are exact in a double.
static const double FIRST_INEXACT_INTEGER = 9007199254740992.0;

// Set before any thread starts: cJSON_InitHooks passes through malloc on its way to our functions.
__attribute__((constructor)) static void give_cjson_our_memory(void) {
    cJSON_InitHooks(&(cJSON_Hooks){joy_allocate, joy_free});
}

// What turns cJSON's reading of the outline into the tree that json.h promises.
typedef struct Finisher {
    const char *text;
    const JoyJsonNumber *next_number;
    JoyNameIndex keys;          // of one object
    JOY_ARRAY(cJSON *) members; // the first member with each of those keys
} Finisher;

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

static bool keep_spelling(cJSON *number, const char *text, size_t length) {
    number->valuestring = joy_allocate_zeroed(length + 1, 1);
    if (!number->valuestring) {
        return false;
    }
    memcpy(number->valuestring, text, length);
    return true;
}

static bool finish_number(Finisher *finisher, cJSON *number) {
    JoyJsonNumber scanned = *finisher->next_number++;
    const char *token = finisher->text + scanned.start;
    double value = cJSON_SetNumberHelper(number, scanned.value);
    if (value != floor(value)) {
        return true;
    }
    if (is_64_bit_integer(token, scanned.length)) {
        return fabs(value) < FIRST_INEXACT_INTEGER || keep_spelling(number, token, scanned.length);
    }
    JoyNumberText plain = joy_double_text(value);
    if (strpbrk(plain.text, ".e")) {
        return true;
    }
    char marked[sizeof plain.text + 3];
    snprintf(marked, sizeof marked, "%s%s.0", value == 0.0 && signbit(value) ? "-" : "",
             plain.text);
    return keep_spelling(number, marked, strlen(marked));
}

// `first` takes the value of `repeat`, which leaves the object with the old value.
static void overwrite_member(cJSON *object, cJSON *first, cJSON *repeat) {
    cJSON_DetachItemViaPointer(object, repeat);
    cJSON old = *first;
    *first = *repeat;
    first->next = old.next;
    first->prev = old.prev;
    first->string = old.string; // the index of keys points at it
    old.string = repeat->string;
    *repeat = old;
    repeat->next = NULL;
    cJSON_Delete(repeat);
}

static bool merge_repeated_keys(Finisher *finisher, cJSON *object, uint32_t count) {
    if (!joy_name_index_reset(&finisher->keys, count) ||
        !array_reserve(&finisher->members.untyped, count, sizeof(cJSON *))) {
        return false;
    }
    finisher->members.count = 0;
    for (cJSON *member = object->child, *next = NULL; member; member = next) {
        next = member->next;
        uint32_t number = joy_name_index_add(&finisher->keys, member->string);
        if (number == finisher->members.count) {
            ARRAY_PUSH(finisher->members) = member;
        } else {
            overwrite_member(object, finisher->members.items[number], member);
        }
    }
    return true;
}

// Visits numbers in the order of the text. False if memory ran out.
static bool finish(Finisher *finisher, cJSON *value) {
    if (cJSON_IsNumber(value)) {
        return finish_number(finisher, value);
    }
    uint32_t count = 0;
    for (cJSON *child = value->child; child; child = child->next, count++) {
        if (!finish(finisher, child)) {
            return false;
        }
    }
    return count < 2 || !cJSON_IsObject(value) || merge_repeated_keys(finisher, value, count);
}

// The outline is valid JSON, so nothing but memory can fail here.
static JoyStatus build_tree(const char *text, const JoyJsonScan *scan, cJSON **root,
                            JoyError *error) {
    cJSON *tree = cJSON_ParseWithLength(scan->outline.items, scan->outline.count);
    Finisher finisher = {.text = text, .next_number = scan->numbers.items};
    bool finished = tree && finish(&finisher, tree);
    joy_name_index_free(&finisher.keys);
    joy_free(finisher.members.untyped.items);
    if (!finished) {
        cJSON_Delete(tree);
        return joy_fail_out_of_memory(error);
    }
    *root = tree;
    return JOY_OK;
}

JoyStatus joy_json_parse(const char *text, size_t size, cJSON **root, JoyError *error) {
    JoyJsonScan scan = {0};
    JoyStatus status = joy_json_scan(text, size, &scan, error);
    if (status == JOY_OK) {
        status = build_tree(text, &scan, root, error);
    }
    joy_json_scan_free(&scan);
    return status;
}
