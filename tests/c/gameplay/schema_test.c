#include "gameplay/levels.h"

#include "core/memory.h"
#include "gameplay/components/components.h"

// Fails each allocation in turn, until `attempt` has all that it needs.
static void starve(JoyStatus (*attempt)(void *context), void *context, int32_t stride) {
    JoyStatus status = JOY_OUT_OF_MEMORY;
    int32_t successes = 0;
    for (; status == JOY_OUT_OF_MEMORY; successes += stride) {
        joy_fail_allocations_after(successes);
        status = attempt(context);
        joy_fail_allocations_after(-1);
    }
    CHECK(status == JOY_OK && successes > stride);
}

static JoyStatus create_catalog(void *catalog) {
    return joy_catalog_create(JOY_SCHEMAS_BUILT_IN, catalog, &(JoyError){0});
}

static JoyStatus register_schema(void *catalog) {
    TestJson schema = test_json(
        "{'type': 'x', 'label': 'X', 'description': '', 'category': '', 'requires': ['y'], "
        "'fields': [{'name': 'a', 'kind': 'asset', 'assetKinds': ['b'], 'required': true}], "
        "'presets': [{'id': 'x.a', 'label': '', 'data': {}}]}");
    JoyStatus status =
        joy_catalog_register(catalog, schema.text, strlen(schema.text), &(JoyError){0});
    CHECK(joy_catalog_has(catalog, "x") == (status == JOY_OK));
    return status;
}

static JoyStatus validate_entity(void *catalog) {
    TestJson entity = test_json("{'components': {'x': {}}}");
    JoyComponentIssues issues = {0};
    JoyStatus status = joy_catalog_validate_entity(catalog, entity.text, strlen(entity.text),
                                                   &issues, &(JoyError){0});
    if (status == JOY_OK) {
        CHECK(issues.count == 2 && !issues.items[1].field);
        CHECK_TEXT(issues.items[0].field, "a");
        CHECK_TEXT(issues.items[1].component, "x");
    }
    joy_component_issues_free(&issues);
    return status;
}

static JoyStatus write_level_schema(void *catalog) {
    JoyBytes json = {0};
    JoyStatus status = joy_catalog_level_schema(catalog, &json, &(JoyError){0});
    joy_bytes_free(&json);
    return status;
}

TEST(a_catalog_survives_the_failure_of_its_allocations) {
    JoyCatalog *catalog = NULL;
    starve(create_catalog, (void *)&catalog, 7);
    starve(register_schema, catalog, 1);
    starve(validate_entity, catalog, 1);
    starve(write_level_schema, catalog, 1);
    joy_catalog_destroy(catalog);
}

static cJSON *parsed(const char *text) {
    TestJson json = test_json("%s", text);
    cJSON *root = NULL;
    CHECK(joy_json_parse(json.text, strlen(json.text), &root, &(JoyError){0}) == JOY_OK);
    return root;
}

static JoyStatus create_body(void *components) {
    JoyWorldOptions options = joy_world_defaults();
    JoyWorld *world = NULL;
    JoyError error = {0};
    JoyBody body;
    if (joy_world_create(&options, &world, &error) == JOY_OK) {
        joy_create_entity_body(world, components, &(JoyTransform){.scale = {1, 1, 1}}, &body,
                               &error);
    }
    joy_world_destroy(world);
    return error.status;
}

TEST(a_collider_with_inline_data_survives_the_failure_of_its_allocations) {
    static const char *const COLLIDERS[] = {
        "{'collider': {'shape': 'compound', 'parts': [{}, "
        "{'shape': 'hull', 'points': [0,0,0, 1,0,0, 0,1,0, 0,0,1]}]}}",
        "{'collider': {'shape': 'mesh', 'positions': [0,0,0, 1,0,0, 0,0,1], 'indices': [0,1,2]}}",
        "{'collider': {'shape': 'heightfield', 'spacing': [1,1], 'columns': 2, 'rows': 2, "
        "'heights': [0,0,0,1]}}",
    };
    for (int i = 0; i < 3; i++) {
        cJSON *components = parsed(COLLIDERS[i]);
        starve(create_body, components, 1);
        cJSON_Delete(components);
    }
}

TEST(each_field_of_an_environment_component_reaches_its_option) {
    cJSON *record = parsed(
        "{'timeOfDay': 0.5, 'dayLengthSeconds': 2, 'latitudeDegrees': 3, 'axialTiltDegrees': 4, "
        "'dayOfYear': 5, 'northRadians': 6, 'timeScale': 7, 'wind': {'speed': 8, "
        "'directionRadians': 9, 'gustStrength': 1, 'gustPeriodSeconds': 10}}");
    JoyEnvironmentOptions read;
    CHECK(joy_read_environment_component(record, &read, &(JoyError){0}));
    CHECK(read.time_of_day == 0.5 && read.day_length_seconds == 2 && read.latitude_degrees == 3 &&
          read.axial_tilt_degrees == 4 && read.day_of_year == 5 && read.north_radians == 6 &&
          read.time_scale == 7 && read.wind.speed == 8 && read.wind.direction_radians == 9 &&
          read.wind.gust_strength == 1 && read.wind.gust_period_seconds == 10);
    cJSON_Delete(record);
}
