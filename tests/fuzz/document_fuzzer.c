// Any text is refused with a reason, or is a level or an object whose formatted text is stable. A
// document agrees with the level reader, and undoes any transaction exactly.
#include "fuzzer.h"
#include "gameplay/documents/document.h"
#include "host/runner.h"

static const char START[] =
    "{\"version\":1,\"name\":\"Start\",\"entities\":[{\"id\":\"b\"},{\"id\":"
    "\"a\",\"components\":{\"x\":{\"2\":1.0,\"1\":[0]}}}]}";
static const char OBJECT[] = "{\"version\":1,\"name\":\"O\",\"entity\":{\"id\":\"o\","
                             "\"components\":{\"x\":{\"y\":{}}}}}";

static bool same_bytes(JoyBytes a, JoyBytes b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static void require_cause(JoyStatus status, const JoyError *error) {
    bool is_refusal = status == JOY_INVALID_DOCUMENT || status == JOY_LIMIT_EXCEEDED;
    require(status == JOY_OK || (is_refusal && *error->message), "a refusal gives no cause");
}

static bool read_object(void *context, const char *path, JoyAssetText *asset) {
    (void)context;
    (void)path;
    *asset = (JoyAssetText){OBJECT, strlen(OBJECT)};
    return true;
}

static void check_format(const uint8_t *data, size_t size) {
    JoyBytes once;
    JoyBytes twice = {0};
    JoyError error = {0};
    require_cause(joy_run_format(&(JoyFile){"file", data, size}, &once, &error), &error);
    if (once.data) {
        joy_run_format(&(JoyFile){"file", once.data, once.size}, &twice, &error);
        require(same_bytes(once, twice), "formatting twice changes the text");
    }
    joy_bytes_free(&once);
    joy_bytes_free(&twice);
}

static void check_document(const char *text, size_t size, const JoyLevel *level) {
    JoyDocument *document = NULL;
    JoyError error;
    require(joy_document_create(START, strlen(START), &document, &error) == JOY_OK, "no document");
    JoyStatus status = joy_document_transact(document, text, size);
    if (level) {
        JoyBytes expected = {0};
        JoyBytes written = {0};
        joy_level_serialize(level, &expected, &error);
        joy_document_text(document, &written);
        require(status == JOY_OK && same_bytes(expected, written), "a document writes other text");
        joy_bytes_free(&expected);
        joy_bytes_free(&written);
    }
    joy_document_undo(document);
    joy_document_take_drafts(document);
    joy_document_transact(document, text, size);
    joy_document_undo(document);
    require(!joy_document_is_dirty(document), "undo does not restore the level");
    joy_document_destroy(document);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_format(data, size);
    JoyLevel *level = NULL;
    JoyLevel *resolved = NULL;
    JoyError error = {0};
    if (joy_level_parse((const char *)data, size, &level, &error) == JOY_OK) {
        require_cause(joy_level_resolve_objects(level, read_object, NULL, &resolved, &error),
                      &error);
    }
    check_document((const char *)data, size, level);
    joy_level_destroy(level);
    joy_level_destroy(resolved);
    JoyBytes issues = {0};
    joy_run_validate(&(JoyFile){"file", data, size}, &(JoyAssetSource){read_object}, &issues,
                     &error);
    joy_bytes_free(&issues);
    require(joy_heap_bytes() == 0, "memory is left behind");
    return 0;
}
