#include "gameplay/levels.h"

#include "core/buffer.h"

typedef struct Fault {
    const char *json;
    const char *path;
    const char *message; // NULL if only the path matters
} Fault;

static JoyStatus try_rewrite(const char *text, JoyBytes *written, JoyError *error) {
    JoyLevel *level = NULL;
    JoyStatus status = joy_level_parse(text, strlen(text), &level, error);
    if (status == JOY_OK) {
        status = joy_level_serialize(level, written, error);
    }
    joy_level_destroy(level);
    return status;
}

static void check_written(const char *text, const char *expected) {
    JoyBytes written = {0};
    JoyError error;
    CHECK(try_rewrite(text, &written, &error) == JOY_OK);
    CHECK(written.size == strlen(expected) && memcmp(written.data, expected, written.size) == 0);
    joy_bytes_free(&written);
}

// What the level writes, without its white space and with ' for ".
static TestJson squeezed(const char *text) {
    JoyBytes written = {0};
    JoyError error;
    CHECK(try_rewrite(text, &written, &error) == JOY_OK);
    TestJson json = {{0}};
    for (size_t i = 0, length = 0; i < written.size; i++) {
        if (written.data[i] != ' ' && written.data[i] != '\n') {
            json.text[length++] = (char)(written.data[i] == '"' ? '\'' : written.data[i]);
        }
    }
    joy_bytes_free(&written);
    return json;
}

static void check_fault(const char *text, Fault fault) {
    JoyLevel *level = NULL;
    JoyError error = {0};
    JoyStatus status = joy_level_parse(text, strlen(text), &level, &error);
    CHECK_TEXT(error.path, test_json("%s", fault.path).text);
    CHECK(status == JOY_INVALID_DOCUMENT && !level);
    if (fault.message) {
        CHECK_TEXT(error.message, test_json("%s", fault.message).text);
    }
}

// Each level also has every fault that is checked later.
TEST(a_level_reports_the_first_of_its_faults) {
    static const Fault FAULTS[] = {
        {"[]", "", "a level must be an object, got an array of 0 items"},
        {"{'postProcessing': 0}", "version", "version is missing; it must be the number 1"},
        {"{'version': '1'}", "version", "version must be the number 1, got '1'"},
        {"{'Version': 1}", "version", NULL},
        {"{'version': 2}", "version", NULL},
        {"{'version': 1.0, 'name': ' \\t'}", "name",
         "name must be a string that is not blank, got ' \\t'"},
        {"{'version': 1, 'name': 'A', 'entities': null}", "entities",
         "entities must be an array, got null"},
        {"{'postProcessing': 0, 'version': 1, 'name': 'A', 'entities': [7]}", "entities[0]",
         "entities[0] must be an object, got 7"},
        {"{'version': 1, 'name': 'A', 'entities': [], 'postProcessing': null}", "postProcessing",
         "postProcessing is not allowed: give an entity a postProcess component instead"},
    };
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
        check_fault(test_json("%s", FAULTS[i].json).text, FAULTS[i]);
    }
}

TEST(an_entity_reports_the_first_of_its_faults) {
    static const Fault FAULTS[] = {
        {"{'name': 1}", "entities[0].id",
         "entities[0].id is missing; it must be a string that is not blank"},
        {"{'id': '\\u0085'}", "entities[0].id", NULL},
        {"{'type': '', 'name': null, 'id': 'a\\nb'}", "entities[0].name",
         "entities[0] 'a\\nb': name must be a string, got null"},
        {"{'id': 'a', 'tags': 1, 'type': ''}", "entities[0].type", NULL},
        {"{'id': 'a', 'transform': 1, 'tags': {}}", "entities[0].tags", NULL},
        {"{'id': 'a', 'transform': 1, 'tags': ['', 2]}", "entities[0].tags[1]", NULL},
        {"{'id': 'a', 'components': 1, 'transform': null}", "entities[0].transform", NULL},
        {"{'id': 'a', 'template': 1, 'components': []}", "entities[0].components", NULL},
        {"{'id': 'a', 'template': 1, 'components': {'x': {}, 'my part': null}}",
         "entities[0].components['my part']",
         "entities[0] 'a': components['my part'] must be an object, got null"},
        {"{'id': 'a', 'overrides': 1, 'template': null}", "entities[0].template", NULL},
        {"{'id': 'a', 'transform': {'scale': 1}, 'overrides': {}}", "entities[0].overrides", NULL},
        {"{'id': 'a', 'template': 'assets/a.joyobject', 'overrides': null}",
         "entities[0].overrides", NULL},
        {"{'id': 'a', 'template': 'assets/a.joyobject', 'overrides': {'type': 1, 'name': ''}}",
         "entities[0].overrides.name", NULL},
        {"{'id': 'a', 'transform': {'rotation': 1, 'position': [1, 2]}}",
         "entities[0].transform.position",
         "entities[0] 'a': transform.position must be an array of three numbers, got an array of 2 "
         "items"},
        {"{'id': 'a', 'transform': {'scale': 1, 'rotation': [0, '1', 0]}}",
         "entities[0].transform.rotation",
         "entities[0] 'a': transform.rotation must hold three numbers, got '1' for y"},
        {"{'id': 'a', 'transform': {'scale': [1, 1, 3.5e38]}}", "entities[0].transform.scale",
         "entities[0] 'a': transform.scale must hold three numbers that fit a 32-bit float, got "
         "3.5e+38 for z"},
        {"{'id': 'a'}, {'id': 'a', 'tags': 1}", "entities[1].tags", NULL},
        {"{'id': 'a'}, {'id': 'A'}, {'id': 'a '}, {'id': 'A'}, 7", "entities[3].id",
         "entities[3] 'A': id must be unique, but entities[1] has it too"},
    };
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
        check_fault(test_level(FAULTS[i].json).text, FAULTS[i]);
    }
}

static TestJson level_with_template(const char *path) {
    return test_level(test_json("{'id': 'a', 'template': '%s'}", path).text);
}

TEST(a_template_must_be_an_object_file_inside_assets) {
    static const char *const BAD[] = {"Assets/a.joyobject",     "/assets/a.joyobject",
                                      "assets//a.joyobject",    "assets/./a.joyobject",
                                      "assets/../a.joyobject",  "assets/a.joyobject/",
                                      "assets/a?.joyobject",    "assets/a#.joyobject",
                                      "assets/%2e.joyobject",   "assets/c:a.joyobject",
                                      "assets/a\\\\.joyobject", "assets/a\\n.joyobject",
                                      "assets/a.joyobject.txt", "assets/a"};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        check_fault(level_with_template(BAD[i]).text, (Fault){.path = "entities[0].template"});
    }
    CHECK(strstr(squeezed(level_with_template("assets/.../été 1.JoyObject").text).text,
                 "[{'template':'assets/.../été1.JoyObject','overrides':{},'id':'a',"));
}

TEST(a_level_is_laid_out_with_two_spaces_and_a_final_line_feed) {
    check_written(
        test_json("\xef\xbb\xbf{\r\n\t'entities':[],'x':[{},[1]],'name':'É','version':1.0}").text,
        "{\n  \"version\": 1,\n  \"name\": \"É\",\n  \"entities\": [],\n  \"x\": [\n"
        "    {},\n    [\n      1\n    ]\n  ]\n}\n");
}

TEST(a_level_is_written_with_its_defaults) {
    CHECK_TEXT(squeezed(test_level("{'id': 'a'}").text).text,
               "{'version':1,'name':'Test','entities':[{'id':'a','name':'a','type':'entity',"
               "'tags':[],'transform':{'position':[0,0,0],'rotation':[0,0,0],'scale':[1,1,1]},"
               "'components':{}}]}");
}

TEST(unknown_keys_and_the_order_inside_components_survive_writing) {
    TestJson level = test_json(
        "{'z': 1.0, 'entities': [{'note': null, 'components': {'b': {'2': 0.1234567890123, '1': "
        "1.0}, 'a': {}}, 'transform': {'pivot': [1], 'scale': [0, -1, 1]}, 'name': '', 'tags': "
        "['x', '', 'x'], 'id': 'a', '$schema': 'e'}], '$schema': 's', 'name': 'N', 'version': 1}");
    CHECK_TEXT(squeezed(level.text).text,
               "{'$schema':'s','version':1,'name':'N','entities':[{'$schema':'e','id':'a',"
               "'name':'','type':'entity','tags':['x','','x'],'transform':{'position':[0,0,0],"
               "'rotation':[0,0,0],'scale':[0,-1,1],'pivot':[1]},'components':{'b':{"
               "'2':0.1234567890123,'1':1.0},'a':{}},'note':null}],'z':1.0}");
}

TEST(transform_numbers_are_written_as_floats) {
    TestJson level = test_level("{'id': 'a', 'transform': {'position': [0.3, 2.0, -0.0], "
                                "'rotation': [1e-46, 3.141592653589793, 0.123456789], "
                                "'scale': [16777217, 123456789, 1048576.25]}}");
    CHECK(strstr(squeezed(level.text).text, "{'position':[0.3,2,0],'rotation':[0,3.1415927,"
                                            "0.12345679],'scale':[16777216,123456792,1048576.3]}"));
}

TEST(joys_test_yard_writes_back_byte_for_byte) {
    JoyBytes file = test_read_joy_sample("test-yard.joylevel");
    check_written((char *)file.data, (char *)file.data);
    joy_bytes_free(&file);
}

TEST(the_track_writes_back_byte_for_byte) {
    JoyBytes file = test_read_file("fixtures/track.joylevel");
    check_written((char *)file.data, (char *)file.data);
    joy_bytes_free(&file);
}

TEST(a_repeated_id_is_found_among_50000_entities) {
    JoyBuffer text = {0};
    joy_buffer_print(&text, "{\"version\": 1, \"name\": \"Big\", \"entities\": [");
    for (int i = 0; i < 50000; i++) {
        joy_buffer_print(&text, "{\"id\": \"e%d\"},", i);
    }
    joy_buffer_print(&text, "{\"id\": \"e31234\"}]}");
    check_fault((char *)text.bytes.items,
                (Fault){.path = "entities[50000].id",
                        .message = "entities[50000] 'e31234': id must be unique, but "
                                   "entities[31234] has it too"});
    joy_buffer_free(&text);
}

TEST(reading_and_writing_a_level_survive_every_failed_allocation) {
    TestJson level = test_level("{'id': 'a', 'components': {'x': {'y': 1.0}}}, {'id': 'b'}");
    size_t heap = joy_heap_bytes();
    JoyBytes written = {0};
    JoyError error;
    for (int32_t successes = 0;; successes++) {
        joy_fail_allocations_after(successes);
        JoyStatus status = try_rewrite(level.text, &written, &error);
        if (status == JOY_OK) {
            CHECK(successes > 0);
            break;
        }
        CHECK(status == JOY_OUT_OF_MEMORY && joy_heap_bytes() == heap);
    }
    joy_bytes_free(&written);
}
