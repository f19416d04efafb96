#include "joysim/config.h"

#include <math.h>
#include <string.h>

#include "core/json/fields.h"
#include "core/json/name_index.h"
#include "core/json/writer.h"
#include "core/number_text.h"

// Fields that have passed their checks, and values that are not yet the caller's.
typedef struct Config {
    const JoyConfigField *fields;
    uint32_t count;
    JoyNameIndex keys;
    double *values;
    JoyError *error;
    // Where overrides come from: the first step of their paths, and the status of their faults.
    const char *source;
    JoyStatus fault;
} Config;

static bool is_integer_field(const JoyConfigField *field) { return field->step == 1.0; }

static bool require(JoyError *error, const char *path, double value, bool passes, const char *rule,
                    const char *limit) {
    if (!passes) {
        // NaN also stands for whatever was not a number at all.
        joy_fail(error, JOY_INVALID_ARGUMENT, path, "must be %s%s%s%s", rule, limit,
                 isnan(value) ? "" : ", got ", isnan(value) ? "" : joy_script_text(value).text);
    }
    return passes;
}

static bool check_finite(JoyError *error, const char *path, double value) {
    return require(error, path, value, isfinite(value), "a finite number", "");
}

static bool check_bound(JoyError *error, const char *path, double value, bool passes,
                        const char *rule, double bound) {
    return passes || require(error, path, value, false, rule, joy_script_text(bound).text);
}

static bool check_value(JoyError *error, const char *path, const JoyConfigField *field,
                        double value) {
    return check_finite(error, path, value) &&
           check_bound(error, path, value, value >= field->min, "at least ", field->min) &&
           check_bound(error, path, value, value <= field->max, "at most ", field->max) &&
           require(error, path, value, !is_integer_field(field) || floor(value) == value,
                   "a whole number", "");
}

static bool check_field(Config *config, uint32_t index) {
    const JoyConfigField *field = &config->fields[index];
    JoyError *error = config->error;
    if (!field->key || !*field->key) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "key", "must not be empty");
        return false;
    }
    uint32_t first = joy_name_index_add(&config->keys, field->key);
    if (first != index) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "key", "repeats that of fields[%u]", first);
        return false;
    }
    return check_finite(error, "defaultValue", field->default_value) &&
           check_finite(error, "min", field->min) && check_finite(error, "max", field->max) &&
           check_finite(error, "step", field->step) &&
           check_bound(error, "min", field->min, field->min <= field->max, "at most the max of ",
                       field->max) &&
           check_bound(error, "step", field->step, field->step > 0.0, "greater than ", 0) &&
           check_value(error, "defaultValue", field, field->default_value);
}

// Whatever comes of it, close_config follows.
static bool open_config(Config *config) {
    config->values = joy_allocate_zeroed((size_t)config->count + 1, sizeof *config->values);
    if (!config->values || !joy_name_index_reset(&config->keys, config->count)) {
        joy_fail_out_of_memory(config->error);
        return false;
    }
    for (uint32_t i = 0; i < config->count; i++) {
        const char *key = config->fields[i].key;
        if (!check_field(config, i)) {
            joy_error_inside_element(config->error, "fields", i, key && *key ? key : NULL);
            return false;
        }
        config->values[i] = config->fields[i].default_value;
    }
    return true;
}

static JoyStatus close_config(Config *config, bool has_passed) {
    joy_name_index_free(&config->keys);
    joy_free(config->values);
    return has_passed ? JOY_OK : config->error->status;
}

// A key as the first step of a path.
static JoyShortText path_of(const char *key) {
    JoyShortText step = joy_json_path_step(key);
    if (step.text[0] == '.') {
        memmove(step.text, step.text + 1, strlen(step.text));
    }
    return step;
}

static bool blame_source(const Config *config) {
    joy_error_inside(config->error, "%s", config->source);
    config->error->status = config->fault;
    return false;
}

static bool set_override(Config *config, const char *key, double value) {
    uint32_t index = joy_name_index_find(&config->keys, key);
    if (index == JOY_NO_NAME) {
        joy_fail(config->error, config->fault, path_of(key).text, "is not the key of any field");
        return blame_source(config);
    }
    config->values[index] = value;
    return true;
}

static bool give_values(const Config *config, double *values) {
    for (uint32_t i = 0; i < config->count; i++) {
        const JoyConfigField *field = &config->fields[i];
        if (!check_value(config->error, path_of(field->key).text, field, config->values[i])) {
            return blame_source(config);
        }
    }
    for (uint32_t i = 0; i < config->count; i++) {
        values[i] = config->values[i];
    }
    return true;
}

JoyStatus joy_config_values(const JoyConfigField *fields, uint32_t field_count,
                            const JoyConfigOverride *overrides, uint32_t override_count,
                            double *values, JoyError *error) {
    Config config = {fields, field_count, .error = error, .source = "overrides",
                     .fault = JOY_INVALID_ARGUMENT};
    bool passes = open_config(&config);
    for (uint32_t i = 0; passes && i < override_count; i++) {
        passes =
            set_override(&config, overrides[i].key ? overrides[i].key : "", overrides[i].value);
    }
    return close_config(&config, passes && give_values(&config, values));
}

static bool check_document(JoyError *error, const cJSON *root) {
    if (!cJSON_IsObject(root)) {
        joy_fail(error, JOY_INVALID_DOCUMENT, "", "a config document must be an object, got %s",
                 joy_json_describe(root).text);
        return false;
    }
    const cJSON *schema = json_member(root, "$schema");
    const cJSON *version = json_member(root, "version");
    const cJSON *values = json_member(root, "values");
    for (const cJSON *member = root->child; member; member = member->next) {
        if (member != schema && member != version && member != values) {
            joy_fail(error, JOY_INVALID_DOCUMENT, path_of(member->string).text,
                     "is not one of $schema, version and values");
            return false;
        }
    }
    return joy_json_expect(error, "version", version,
                           cJSON_IsNumber(version) && version->valuedouble == 1.0, "1") &&
           joy_json_expect(error, "$schema", schema, !schema || cJSON_IsString(schema),
                           "a string") &&
           joy_json_expect(error, "values", values, cJSON_IsObject(values), "an object");
}

JoyStatus joy_config_document_values(const JoyConfigField *fields, uint32_t field_count,
                                     const char *text, size_t size, double *values,
                                     JoyError *error) {
    Config config = {fields, field_count, .error = error, .source = "values",
                     .fault = JOY_INVALID_DOCUMENT};
    cJSON *root = NULL;
    bool passes = joy_json_parse(text, size, &root, error) == JOY_OK &&
                  check_document(error, root) && open_config(&config);
    const cJSON *item = passes ? json_member(root, "values")->child : NULL;
    for (; passes && item; item = item->next) {
        passes = set_override(&config, item->string,
                              cJSON_IsNumber(item) ? item->valuedouble : (double)NAN);
    }
    cJSON_Delete(root);
    return close_config(&config, passes && give_values(&config, values));
}

static void open_strict_object(JoyJsonWriter *writer) {
    joy_json_write_string(writer, "type", "object");
    joy_json_write_token(writer, "additionalProperties", "false");
}

static void write_rule(JoyJsonWriter *writer, const char *key, const char *rule,
                       const char *token) {
    joy_json_open(writer, key, '{');
    joy_json_write_token(writer, rule, token);
    joy_json_close(writer, '}');
}

static void write_field(JoyJsonWriter *writer, const JoyConfigField *field) {
    joy_json_open(writer, field->key, '{');
    joy_json_write_string(writer, "type", is_integer_field(field) ? "integer" : "number");
    joy_json_write_token(writer, "minimum", joy_script_text(field->min).text);
    joy_json_write_token(writer, "maximum", joy_script_text(field->max).text);
    joy_json_write_string(writer, "description", field->description ? field->description : "");
    joy_json_close(writer, '}');
}

JoyStatus joy_config_schema(const JoyConfigField *fields, uint32_t field_count, JoyBytes *schema,
                            JoyError *error) {
    Config config = {fields, field_count, .error = error};
    if (close_config(&config, open_config(&config)) != JOY_OK) {
        return error->status;
    }
    JoyJsonWriter writer = {0};
    joy_json_open(&writer, NULL, '{');
    joy_json_write_string(&writer, "$schema", "https://json-schema.org/draft/2020-12/schema");
    open_strict_object(&writer);
    joy_json_open(&writer, "required", '[');
    joy_json_write_string(&writer, NULL, "version");
    joy_json_write_string(&writer, NULL, "values");
    joy_json_close(&writer, ']');
    joy_json_open(&writer, "properties", '{');
    write_rule(&writer, "$schema", "type", "\"string\"");
    write_rule(&writer, "version", "const", "1");
    joy_json_open(&writer, "values", '{');
    open_strict_object(&writer);
    joy_json_open(&writer, "properties", '{');
    for (uint32_t i = 0; i < field_count; i++) {
        write_field(&writer, &fields[i]);
    }
    while (writer.depth > 0) {
        joy_json_close(&writer, '}');
    }
    return joy_buffer_finish(&writer.buffer, schema, error);
}
