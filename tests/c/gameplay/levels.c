#include "gameplay/levels.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/buffer.h"

TestJson test_json(const char *format, ...) {
    TestJson json;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(json.text, sizeof json.text, format, arguments);
    va_end(arguments);
    CHECK((size_t)length < sizeof json.text);
    for (char *quote = json.text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return json;
}

TestJson test_level(const char *entities) {
    return test_json("{'version': 1, 'name': 'Test', 'entities': [%s]}", entities);
}

static JoyBytes read_and_close(FILE *file) {
    JoyBuffer buffer = {0};
    char chunk[4096];
    while (!feof(file) && !ferror(file)) {
        joy_buffer_append(&buffer, chunk, fread(chunk, 1, sizeof chunk, file));
    }
    fclose(file);
    joy_buffer_append(&buffer, "", 1);
    CHECK(!buffer.failed);
    return (JoyBytes){buffer.bytes.items, buffer.bytes.count - 1};
}

JoyBytes test_read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        test_fail(__FILE__, __LINE__, "cannot read %s; run from the root of the checkout", path);
    }
    return read_and_close(file);
}

JoyBytes test_read_joy_sample(const char *name) {
    char path[256];
    snprintf(path, sizeof path, "../shared/reference/%s", name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        test_skip("Joy's sample files are not on this machine");
    }
    return read_and_close(file);
}

JoyStatus test_try_runtime(const char *text, JoyRuntime **runtime, JoyError *error) {
    JoyLevel *level = NULL;
    JoyStatus status = joy_level_parse(text, strlen(text), &level, error);
    if (status == JOY_OK) {
        JoyRuntimeOptions options = joy_runtime_defaults();
        options.accept_unknown_entity_types = true;
        status = joy_runtime_create(level, &options, runtime, error);
    }
    joy_level_destroy(level);
    return status;
}

JoyRuntime *test_runtime(const char *text) {
    JoyRuntime *runtime = NULL;
    JoyError error;
    if (test_try_runtime(text, &runtime, &error) != JOY_OK) {
        test_fail(__FILE__, __LINE__, "%s", error.message);
    }
    return runtime;
}

JoyTransform test_transform(JoyRuntime *runtime, const char *id) {
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    JoyTransform transform;
    CHECK(joy_entity_transform(world, joy_entity_world_find(world, id), &transform));
    return transform;
}
