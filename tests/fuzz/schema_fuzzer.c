// Any text is refused with a reason, or is a schema that a catalog gives back in a form that
// another catalog takes. The part after the first zero byte is a record to validate. The text also
// goes to the readers of config documents and colours.
#include "fuzzer.h"

static const char *const TYPES[] = {"physics", "vehicle", "collider", "joint", "t"};
enum { TYPE_COUNT = sizeof TYPES / sizeof *TYPES };

static void require_cause(JoyStatus status, const JoyError *error) {
    require(status == JOY_OK || (status != JOY_OUT_OF_MEMORY && *error->message),
            "a refusal gives no cause");
}

static void require_same_again(const JoyCatalog *catalog) {
    JoyCatalog *other = NULL;
    JoyBytes texts[2] = {0};
    JoyError error = {0};
    bool failed = joy_catalog_get(catalog, "t", &texts[0], &error) ||
                  joy_catalog_create(JOY_SCHEMAS_NONE, &other, &error) ||
                  joy_catalog_register(other, (char *)texts[0].data, texts[0].size, &error) ||
                  joy_catalog_get(other, "t", &texts[1], &error);
    require(!failed, error.message);
    require(texts[0].size == texts[1].size &&
                memcmp(texts[0].data, texts[1].data, texts[0].size) == 0,
            "the schema does not come back the same");
    joy_bytes_free(&texts[1]);
    require(joy_catalog_level_schema(other, &texts[1], &error) == JOY_OK, error.message);
    joy_bytes_free(&texts[1]);
    require_cause(joy_catalog_create_component(other, "p", &texts[1], &error), &error);
    joy_bytes_free(&texts[1]);
    static const char *const PATH[] = {"list", "0", "n"};
    require_cause(joy_catalog_field(other, "t", PATH, 3, &texts[1], &error), &error);
    joy_bytes_free(&texts[0]);
    joy_bytes_free(&texts[1]);
    joy_catalog_destroy(other);
}

static void validate(const JoyCatalog *catalog, const char *record, size_t size) {
    JoyComponentIssues issues = {0};
    JoyError error = {0};
    for (int i = 0; i <= TYPE_COUNT; i++) {
        require_cause(i < TYPE_COUNT
                          ? joy_catalog_validate(catalog, TYPES[i], record, size, &issues, &error)
                          : joy_catalog_validate_entity(catalog, record, size, &issues, &error),
                      &error);
        for (uint32_t k = 0; k < issues.count; k++) {
            require(*issues.items[k].message, "an issue has no message");
        }
        joy_component_issues_free(&issues);
    }
}

static void read_values(const char *text, size_t size) {
    static const JoyConfigField FIELD = {.key = "n", .min = -4, .max = 4, .step = 1};
    double value = 0;
    JoyColor color;
    JoyError error = {0};
    JoyStatus status = joy_config_document_values(&FIELD, 1, text, size, &value, &error);
    require_cause(status, &error);
    require(status != JOY_OK || (value >= -4 && value <= 4), "a config value is out of range");
    require_cause(joy_color_from_json(text, size, &color, &error), &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *schema = (const char *)data;
    const char *zero = memchr(schema, 0, size);
    size_t schema_size = zero ? (size_t)(zero - schema) : size;
    const char *record = zero ? zero + 1 : schema;
    size_t record_size = size - (size_t)(record - schema);

    JoyCatalog *catalog = NULL;
    JoyError error = {0};
    JoySchemaSet set = zero ? JOY_SCHEMAS_NONE : JOY_SCHEMAS_ALL;
    require(joy_catalog_create(set, &catalog, &error) == JOY_OK, error.message);
    require_cause(joy_catalog_register(catalog, schema, schema_size, &error), &error);
    if (joy_catalog_has(catalog, "t")) {
        require_same_again(catalog);
    }
    validate(catalog, record, record_size);
    joy_catalog_destroy(catalog);

    bool active;
    require_cause(
        joy_is_component_field_active(schema, schema_size, record, record_size, &active, &error),
        &error);
    read_values(record, record_size);
    require(joy_heap_bytes() == 0, "memory is left behind");
    return 0;
}
