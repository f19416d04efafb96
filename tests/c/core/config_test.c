#include "core/json/writer.h"
#include "gameplay/levels.h"

enum { MOST_FIELDS = 8 };

// The name of each recorded case that fails, and the message for its check.
static const char *const FAULTS[][2] = {
    {"unknown", "overrides.fov is not the key of any field"},
    {"below", "overrides.timeOfDay must be at least 0, got -0.5"},
    {"above", "overrides.boostScale must be at most 2, got 2.05"},
    {"integer", "overrides.debrisRigidBodies must be a whole number, got 12.5"},
    {"nonFinite", "overrides.gravity must be a finite number, got Infinity"},
    {"tinyBelow", "overrides.tiny must be at least 1e-7, got 1e-8"},
    {"stringValue", "values.gravity must be a finite number"},
    {"notObject", "a config document must be an object, got an array of 1 item"},
    {"extraKey", "comment is not one of $schema, version and values"},
    {"version", "version must be 1, got 2"},
    {"schemaType", "$schema must be a string, got 3"},
    {"valuesType", "values must be an object, got an array of 0 items"},
    {"unknownThenInvalid", "values.zoom is not the key of any field"},
    {"emptyKey", "fields[0].key must not be empty"},
    {"duplicate", "fields[1] \"gravity\": key repeats that of fields[0]"},
    {"nonFiniteMetadata", "fields[0] \"gravity\": max must be a finite number, got Infinity"},
    {"bounds", "fields[0] \"gravity\": min must be at most the max of 50, got 60"},
    {"step", "fields[0] \"gravity\": step must be greater than 0, got 0"},
    {"defaultOutOfRange", "fields[0] \"gravity\": defaultValue must be at most 50, got 51"},
    {"defaultInteger", "fields[0] \"gravity\": defaultValue must be a whole number, got 27.5"},
};

static double number_of(const cJSON *value) {
    return cJSON_IsNull(value) ? INFINITY : value->valuedouble;
}

static uint32_t read_fields(const cJSON *list, JoyConfigField *fields) {
    uint32_t count = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        CHECK(count < MOST_FIELDS);
        fields[count++] = (JoyConfigField){
            .key = json_member(item, "key")->valuestring,
            .description = json_member(item, "description")->valuestring,
            .default_value = number_of(json_member(item, "defaultValue")),
            .min = number_of(json_member(item, "min")),
            .max = number_of(json_member(item, "max")),
            .step = number_of(json_member(item, "step")),
        };
    }
    return count;
}

static JoyStatus run_case(const cJSON *recorded, const JoyConfigField *fields, uint32_t count,
                          double *values, JoyError *error) {
    if (json_member(recorded, "document")) {
        JoyJsonWriter writer = {0};
        joy_json_write_value(&writer, NULL, json_member(recorded, "document"));
        JoyStatus status =
            joy_config_document_values(fields, count, (const char *)writer.buffer.bytes.items,
                                       writer.buffer.bytes.count, values, error);
        joy_buffer_free(&writer.buffer);
        return status;
    }
    JoyConfigOverride overrides[MOST_FIELDS];
    uint32_t override_count = 0;
    const cJSON *given = json_member(recorded, "overrides");
    for (const cJSON *item = given ? given->child : NULL; item; item = item->next) {
        overrides[override_count++] = (JoyConfigOverride){item->string, number_of(item)};
    }
    return joy_config_values(fields, count, overrides, override_count, values, error);
}

// Returns whether the case is one that fails.
static bool replay(const cJSON *recorded, const cJSON *common_fields) {
    const cJSON *own_fields = json_member(recorded, "fields");
    JoyConfigField fields[MOST_FIELDS];
    uint32_t count = read_fields(own_fields ? own_fields : common_fields, fields);
    double values[MOST_FIELDS] = {0};
    JoyError error;
    JoyStatus status = run_case(recorded, fields, count, values, &error);
    const cJSON *expected = json_member(json_member(recorded, "result"), "ok");
    CHECK((status == JOY_OK) == (expected != NULL));
    for (uint32_t i = 0; i < count; i++) {
        CHECK(values[i] == (expected ? json_member(expected, fields[i].key)->valuedouble : 0.0));
    }
    for (size_t i = 0; !expected && i < sizeof FAULTS / sizeof *FAULTS; i++) {
        if (strcmp(FAULTS[i][0], json_member(recorded, "name")->valuestring) == 0) {
            CHECK_TEXT(error.message, FAULTS[i][1]);
            return true;
        }
    }
    CHECK(expected);
    return false;
}

static void check_schema(const JoyConfigField *fields, uint32_t count, const cJSON *expected) {
    JoyBytes schema = {0};
    JoyError error;
    CHECK(joy_config_schema(fields, count, &schema, &error) == JOY_OK);
    CHECK(schema.size == strlen(expected->valuestring));
    CHECK(memcmp(schema.data, expected->valuestring, schema.size) == 0);
    joy_bytes_free(&schema);
}

TEST(joys_recorded_configs_and_schemas_replay) {
    JoyBytes file = test_read_joy_sample("core-reference.json");
    cJSON *root = NULL;
    JoyError error;
    CHECK(joy_json_parse((const char *)file.data, file.size, &root, &error) == JOY_OK);
    const char *lists[] = {"valueCases", "documentCases", "fieldCases"};
    size_t fault_count = 0;
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        for (const cJSON *item = json_member(root, lists[i])->child; item; item = item->next) {
            fault_count += replay(item, json_member(root, "fields"));
        }
    }
    CHECK(fault_count == sizeof FAULTS / sizeof *FAULTS);

    JoyConfigField fields[MOST_FIELDS];
    uint32_t count = read_fields(json_member(root, "fields"), fields);
    check_schema(fields, count, json_member(root, "schemaText"));
    check_schema(fields, count - 1, json_member(root, "ordinarySchemaText"));
    cJSON_Delete(root);
    joy_bytes_free(&file);
}

TEST(a_config_survives_the_failure_of_each_allocation) {
    JoyConfigField field = {.key = "lives", .default_value = 3, .max = 9, .step = 1};
    TestJson document = test_json("{'version': 1, 'values': {'lives': 5}}");
    size_t heap = joy_heap_bytes();
    JoyBytes schema = {0};
    JoyError error;
    double value = 0;
    for (int32_t successes = 0;; successes++) {
        joy_fail_allocations_after(successes);
        if (joy_config_document_values(&field, 1, document.text, strlen(document.text), &value,
                                       &error) == JOY_OK &&
            joy_config_schema(&field, 1, &schema, &error) == JOY_OK) {
            break;
        }
        CHECK(error.status == JOY_OUT_OF_MEMORY && joy_heap_bytes() == heap);
    }
    CHECK(value == 5);
    joy_bytes_free(&schema);
}
