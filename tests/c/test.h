// The test harness. TEST(name) { ... } registers itself, and a failed CHECK ends that test.
// A test also fails if it leaves memory behind. `run-tests WORD` runs those with WORD in their name
// or file.
#ifndef JOY_TEST_H
#define JOY_TEST_H

#include <math.h>
#include <string.h>

#include "joysim/joysim.h"

typedef struct Test {
    const char *name;
    const char *file;
    void (*run)(void);
    struct Test *next;
} Test;

void test_register(Test *test);
__attribute__((noreturn, format(printf, 3, 4))) void test_fail(const char *file, int line,
                                                               const char *format, ...);
__attribute__((noreturn)) void test_skip(const char *reason);

// Uniform in [low, high), from a stream that starts afresh with every test.
float test_random(float low, float high);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void) {                               \
        static Test test = {#name, __FILE__, name, NULL};                                          \
        test_register(&test);                                                                      \
    }                                                                                              \
    static void name(void)

#define CHECK(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, "%s", #condition))

#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    test_near(__FILE__, __LINE__, #actual, actual, expected, tolerance)

#define CHECK_TEXT(actual, expected) test_text(__FILE__, __LINE__, actual, expected)

void test_near(const char *file, int line, const char *what, double actual, double expected,
               double tolerance);
void test_text(const char *file, int line, const char *actual, const char *expected);

#endif
