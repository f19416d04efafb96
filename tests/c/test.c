#include "test.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include "core/memory.h"

typedef enum Outcome { PASSED, FAILED, SKIPPED } Outcome;

static Test *first;
static Test **last = &first;
static const Test *running;
static jmp_buf leave;
static uint32_t random_state;

void test_register(Test *test) {
    *last = test;
    last = &test->next;
}

void test_fail(const char *file, int line, const char *format, ...) {
    printf("FAIL %s\n  %s:%d: ", running->name, file, line);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    printf("\n");
    longjmp(leave, FAILED);
}

void test_skip(const char *reason) {
    printf("SKIP %s: %s\n", running->name, reason);
    longjmp(leave, SKIPPED);
}

void test_near(const char *file, int line, const char *what, double actual, double expected,
               double tolerance) {
    if (!(fabs(actual - expected) <= tolerance)) {
        test_fail(file, line, "%s is %.9g, not %.9g +- %g", what, actual, expected, tolerance);
    }
}

void test_text(const char *file, int line, const char *actual, const char *expected) {
    if (strcmp(actual, expected) != 0) {
        test_fail(file, line, "got\n    %s\n  instead of\n    %s", actual, expected);
    }
}

float test_random(float low, float high) {
    random_state = random_state * 1664525U + 1013904223U;
    return low + (high - low) * (float)(random_state >> 8) / 16777216.0f;
}

static Outcome run(const Test *test) {
    running = test;
    random_state = 1;
    joy_fail_allocations_after(-1);
    size_t heap = joy_heap_bytes();
    switch (setjmp(leave)) {
    case FAILED:
        return FAILED;
    case SKIPPED:
        return SKIPPED;
    default:
        break;
    }
    test->run();
    if (joy_heap_bytes() != heap) {
        test_fail(test->file, 0, "left %zu bytes behind", joy_heap_bytes() - heap);
    }
    return PASSED;
}

int main(int argument_count, char **arguments) {
    const char *word = argument_count > 1 ? arguments[1] : "";
    int counts[3] = {0};
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (const Test *test = first; test; test = test->next) {
        if (strstr(test->name, word) || strstr(test->file, word)) {
            counts[run(test)]++;
        }
    }
    printf("%d passed, %d failed, %d skipped\n", counts[PASSED], counts[FAILED], counts[SKIPPED]);
    return counts[FAILED] > 0 || counts[PASSED] == 0;
}
