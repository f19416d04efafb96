// Levels for tests. In JSON that is written inline, ' stands for ".
#ifndef JOY_TEST_GAMEPLAY_LEVELS_H
#define JOY_TEST_GAMEPLAY_LEVELS_H

#include "test.h"

typedef struct TestJson {
    char text[4096];
} TestJson;

__attribute__((format(printf, 1, 2))) TestJson test_json(const char *format, ...);

// A level around this list of entities.
TestJson test_level(const char *entities);

// The file's bytes, with a zero after them. The second reads one of Joy's own sample files from the
// folder beside the checkout, and skips the test if that is not there.
JoyBytes test_read_file(const char *path);
JoyBytes test_read_joy_sample(const char *name);

// Accepts any entity type.
JoyStatus test_try_runtime(const char *text, JoyRuntime **runtime, JoyError *error);
JoyRuntime *test_runtime(const char *text);

JoyTransform test_transform(JoyRuntime *runtime, const char *id);

#endif
