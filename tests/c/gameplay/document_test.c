#include "core/memory.h"
#include "gameplay/levels.h"
#include "host/runner.h"

static JoyDocument *open_document(const char *entities) {
    TestJson level = test_level(entities);
    JoyDocument *document = NULL;
    JoyError error;
    CHECK(joy_document_create(level.text, strlen(level.text), &document, &error) == JOY_OK);
    return document;
}

static bool read_object(void *context, const char *path, JoyAssetText *asset) {
    (void)path;
    *asset = (JoyAssetText){context, strlen(context)};
    return true;
}

TEST(the_sample_object_writes_back_byte_for_byte) {
    JoyBytes sample = test_read_joy_sample("lantern-post.joyobject");
    JoyObject *object = NULL;
    JoyBytes text;
    JoyError error;
    CHECK(joy_object_parse((const char *)sample.data, sample.size, &object, &error) == JOY_OK);
    CHECK(joy_object_serialize(object, &text, &error) == JOY_OK);
    CHECK(text.size == sample.size && memcmp(text.data, sample.data, text.size) == 0);
    joy_object_destroy(object);
    joy_bytes_free(&text);
    joy_bytes_free(&sample);
}

TEST(an_edit_from_c_is_exact_and_takes_only_utf8) {
    JoyDocument *document = open_document("{'id': 'a', 'x': 1.0}");
    CHECK(joy_document_set(document, "a", &(JoyPathStep){"x"}, 1, "1", 1) == JOY_OK);
    CHECK(strstr(joy_document_entity(document, "a"), "\"x\":1}"));
    CHECK_TEXT(joy_document_changed_id(document, 0), "a");
    CHECK(joy_document_set(document, "a", &(JoyPathStep){"\xff"}, 1, "1", 1) ==
          JOY_INVALID_ARGUMENT);
    CHECK(joy_document_duplicate(document, "a", "b\xc3") == JOY_INVALID_ARGUMENT);
    CHECK(joy_document_revision(document) == 1);
    joy_document_destroy(document);
}

enum { EDIT_KINDS = 6 };

static JoyStatus make_edit(JoyDocument *document, int kind) {
    TestJson level = test_level("{'id': 'c'}, {'id': 'd'}, {'id': 'e'}, {'id': 'f'}, {'id': 'g'},"
                                "{'id': 'h'}, {'id': 'i'}, {'id': 'j'}, {'id': 'k'}, {'id': 'l'},"
                                "{'id': 'm'}, {'id': 'n'}, {'id': 'a', 'name': 'A'}");
    switch (kind) {
    case 0:
        return joy_document_set(document, "a", &(JoyPathStep){"id"}, 1, "\"z\"", 3);
    case 1:
        return joy_document_add(document, "{\"id\":\"z\"}", 10, "b");
    case 2:
        return joy_document_remove(document, "b");
    case 3:
        return joy_document_duplicate(document, "b", NULL);
    case 4:
        return joy_document_reorder(document, "a", NULL);
    default:
        return joy_document_transact(document, level.text, strlen(level.text));
    }
}

TEST(an_edit_without_memory_changes_nothing_and_taking_one_back_needs_none) {
    for (int kind = 0; kind < 2 * EDIT_KINDS; kind++) {
        JoyStatus status = JOY_OUT_OF_MEMORY;
        for (int32_t successes = 0; status != JOY_OK; successes++) {
            JoyDocument *document = open_document("{'id': 'a'}, {'id': 'b'}, {'id': 'c'}");
            JoyBytes before;
            JoyBytes after;
            CHECK(joy_document_text(document, &before) == JOY_OK);
            CHECK(kind < EDIT_KINDS || joy_document_begin_group(document) == JOY_OK);
            joy_fail_allocations_after(successes);
            status = make_edit(document, kind % EDIT_KINDS);
            CHECK(status == JOY_OK || status == JOY_OUT_OF_MEMORY);
            CHECK(joy_document_is_dirty(document) == (status == JOY_OK));
            joy_fail_allocations_after(0);
            joy_document_commit_group(document);
            CHECK(joy_document_can_undo(document) == (status == JOY_OK));
            CHECK(joy_document_undo(document) == JOY_OK);
            joy_fail_allocations_after(-1);
            CHECK(joy_document_text(document, &after) == JOY_OK);
            CHECK(after.size == before.size && memcmp(after.data, before.data, after.size) == 0);
            CHECK(make_edit(document, kind % EDIT_KINDS) == JOY_OK);
            joy_bytes_free(&before);
            joy_bytes_free(&after);
            joy_document_destroy(document);
        }
    }
}

TEST(opening_resolving_and_formatting_survive_the_failure_of_any_allocation) {
    TestJson object = test_json("{'version': 1, 'name': 'O', 'entity': {'id': 'o',"
                                "'components': {'x': {'y': 1.0}}}}");
    TestJson text = test_level("{'id': 'a', 'template': 'assets/o.joyobject',"
                               "'overrides': {'components': {'x': {'z': 2}}}}");
    JoyFile file = {"yard.joylevel", (const uint8_t *)text.text, strlen(text.text)};
    bool passed = false;
    for (int32_t successes = 0; !passed; successes++) {
        JoyDocument *document = NULL;
        JoyLevel *level = NULL;
        JoyLevel *resolved = NULL;
        JoyBytes formatted = {0};
        JoyError error;
        joy_fail_allocations_after(successes);
        passed = joy_document_create(text.text, file.size, &document, &error) == JOY_OK &&
                 joy_level_parse(text.text, file.size, &level, &error) == JOY_OK &&
                 joy_level_resolve_objects(level, read_object, object.text, &resolved, &error) ==
                     JOY_OK &&
                 joy_run_format(&file, &formatted, &error) == JOY_OK;
        joy_fail_allocations_after(-1);
        CHECK(passed || error.status == JOY_OUT_OF_MEMORY);
        joy_document_destroy(document);
        joy_level_destroy(level);
        joy_level_destroy(resolved);
        joy_bytes_free(&formatted);
    }
}
