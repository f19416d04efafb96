// Records against their schemas.
#include <math.h>
#include <string.h>

#include "core/buffer.h"
#include "core/json/fields.h"
#include "core/number_text.h"
#include "gameplay/schemas/catalog.h"

typedef struct Validator {
    const char *component;
    JoyBuffer path;  // of the value in hand, with a dot before each step; empty for the component
    JoyBuffer texts; // each issue's component, path and message, with a zero after each
    uint32_t count;
} Validator;

static void put(Validator *validator, const char *text) {
    joy_buffer_print(&validator->texts, "%s", text);
}

static void end_text(Validator *validator) { joy_buffer_append(&validator->texts, "", 1); }

// `subject` is a field or a schema. Its label starts the message, and the caller ends it.
static void begin_issue(Validator *validator, const cJSON *subject) {
    validator->count++;
    put(validator, validator->component);
    end_text(validator);
    joy_buffer_append(&validator->texts, validator->path.bytes.items, validator->path.bytes.count);
    end_text(validator);
    const char *label = joy_schema_text(subject, json_member(subject, "label") ? "label" : "name");
    if (*label >= 'a' && *label <= 'z') {
        joy_buffer_append(&validator->texts, &(char){(char)(*label++ - 'a' + 'A')}, 1);
    }
    put(validator, label);
    put(validator, " ");
}

static bool expect(Validator *validator, const cJSON *subject, bool passes, const char *complaint) {
    if (!passes) {
        begin_issue(validator, subject);
        put(validator, complaint);
        end_text(validator);
    }
    return passes;
}

// Ends the message with the strings of `field[key]`.
static void report_options(Validator *validator, const cJSON *field, const char *complaint,
                           const char *key, const char *before_each) {
    begin_issue(validator, field);
    put(validator, complaint);
    FOR_EACH_IN(option, field, key) {
        joy_buffer_print(&validator->texts, "%s%s%s", before_each, option->valuestring,
                         option->next ? ", " : "");
    }
    end_text(validator);
}

// `least` and `most` are the extremes of the value's channels.
static void check_bounds(Validator *validator, const cJSON *field, double least, double most,
                         const char *plural) {
    const cJSON *bound = json_member(field, "min");
    bool is_exclusive = json_member(field, "minExclusive") != NULL;
    const char *rule = is_exclusive ? "greater than" : "at least";
    if (!bound || least > bound->valuedouble || (least == bound->valuedouble && !is_exclusive)) {
        bound = json_member(field, "max");
        rule = "at most";
        if (!bound || most <= bound->valuedouble) {
            return;
        }
    }
    begin_issue(validator, field);
    joy_buffer_print(&validator->texts, "must be %s %s%s", rule,
                     joy_script_text(bound->valuedouble).text, plural);
    end_text(validator);
}

static void check_number(Validator *validator, const cJSON *field, const cJSON *value) {
    double number = value->valuedouble;
    if (expect(validator, field, cJSON_IsNumber(value), "must be a finite number") &&
        expect(validator, field, number == floor(number) || !json_member(field, "integer"),
               "must be a whole number")) {
        check_bounds(validator, field, number, number, "");
    }
}

static void check_channels(Validator *validator, const cJSON *field, const cJSON *value) {
    bool passes = cJSON_IsArray(value) && cJSON_GetArraySize(value) == 3;
    double least = INFINITY;
    double most = -INFINITY;
    for (const cJSON *channel = value->child; passes && channel; channel = channel->next) {
        passes = cJSON_IsNumber(channel);
        least = channel->valuedouble < least ? channel->valuedouble : least;
        most = channel->valuedouble > most ? channel->valuedouble : most;
    }
    if (expect(validator, field, passes, "must be three finite numbers")) {
        check_bounds(validator, field, least, most, " in all its values");
    }
}

static void check_asset(Validator *validator, const cJSON *field, const char *path) {
    if (!expect(validator, field, path, "must be a path, as a string")) {
        return;
    }
    size_t length = strlen(path);
    if (length == 0) {
        expect(validator, field, !json_member(field, "required"), "is required, and is empty");
        return;
    }
    FOR_EACH_IN(kind, field, "assetKinds") {
        size_t ending = strlen(kind->valuestring);
        if (length > ending && path[length - ending - 1] == '.' &&
            strcmp(path + length - ending, kind->valuestring) == 0) {
            return;
        }
    }
    report_options(validator, field, "must end with one of: ", "assetKinds", ".");
}

static void check_record(Validator *validator, const cJSON *owner, const char *key,
                         const cJSON *record);

static void check_items(Validator *validator, const cJSON *field, const cJSON *list) {
    uint32_t path_size = validator->path.bytes.count;
    uint32_t index = 0;
    for (const cJSON *item = list->child; item && !validator->texts.failed; item = item->next) {
        joy_buffer_print(&validator->path, ".%u", index++);
        if (cJSON_IsObject(item)) {
            check_record(validator, field, "items", item);
        } else {
            begin_issue(validator, field);
            joy_buffer_print(&validator->texts, "item %u must be an object", index);
            end_text(validator);
        }
        validator->path.bytes.count = path_size;
    }
}

static void check_value(Validator *validator, const cJSON *field, const cJSON *value) {
    const char *text = cJSON_GetStringValue(value);
    switch (joy_schema_kind(field)) {
    case KIND_NUMBER:
        check_number(validator, field, value);
        break;
    case KIND_BOOLEAN:
        expect(validator, field, cJSON_IsBool(value), "must be true or false");
        break;
    case KIND_TEXT:
        expect(validator, field, text, "must be a string");
        break;
    case KIND_CHOICE:
        if (!joy_schema_lists(field, "choices", text)) {
            report_options(validator, field, "must be one of: ", "choices", "");
        }
        break;
    case KIND_ASSET:
        check_asset(validator, field, text);
        break;
    case KIND_RECORD:
        check_record(validator, field, "fields", value);
        break;
    case KIND_LIST:
        if (expect(validator, field, cJSON_IsArray(value), "must be a list") &&
            json_member(field, "items")) {
            check_items(validator, field, value);
        }
        break;
    default:
        check_channels(validator, field, value);
    }
}

// The record's fields are `owner[key]`.
static void check_record(Validator *validator, const cJSON *owner, const char *key,
                         const cJSON *record) {
    if (!expect(validator, owner, cJSON_IsObject(record), "must be an object")) {
        return;
    }
    uint32_t path_size = validator->path.bytes.count;
    FOR_EACH_IN(field, owner, key) {
        const char *name = joy_schema_text(field, "name");
        const cJSON *value = json_member(record, name);
        if ((value || json_member(field, "required")) && joy_schema_is_active(field, record)) {
            joy_buffer_print(&validator->path, ".%s", name);
            if (expect(validator, field, value, "is required, and is missing")) {
                check_value(validator, field, value);
            }
            validator->path.bytes.count = path_size;
        }
    }
}

// The schema, if the type has one.
static const cJSON *check_component(Validator *validator, const JoyCatalog *catalog,
                                    const char *type, const cJSON *data) {
    const cJSON *schema = joy_catalog_find(catalog, type);
    if (schema) {
        validator->component = type;
        check_record(validator, schema, "fields", data);
    }
    return schema;
}

static void check_components(Validator *validator, const JoyCatalog *catalog, const cJSON *entity) {
    const cJSON *components = json_member(entity, "components");
    FOR_EACH_IN(data, entity, "components") {
        const cJSON *schema = check_component(validator, catalog, data->string, data);
        FOR_EACH_IN(needed, schema, "requires") {
            if (!json_member(components, needed->valuestring)) {
                const cJSON *other = joy_catalog_find(catalog, needed->valuestring);
                begin_issue(validator, schema);
                joy_buffer_print(&validator->texts, "requires the %s component beside it",
                                 other ? joy_schema_text(other, "label") : needed->valuestring);
                end_text(validator);
            }
        }
    }
}

static const char *take_text(const char **next) {
    const char *text = *next;
    *next += strlen(text) + 1;
    return text;
}

// The issues and their texts are one block.
static JoyStatus finish(Validator *validator, JoyComponentIssues *issues, JoyError *error) {
    JoyComponentIssues made = {.count = validator->count};
    size_t text_size = validator->texts.bytes.count;
    bool failed = validator->path.failed || validator->texts.failed;
    if (!failed && made.count > 0) {
        made.items = joy_allocate_zeroed(made.count + text_size / sizeof *made.items + 1,
                                         sizeof *made.items);
        failed = !made.items;
    }
    if (made.items) {
        const char *next = memcpy(made.items + made.count, validator->texts.bytes.items, text_size);
        for (JoyComponentIssue *issue = made.items; issue < made.items + made.count; issue++) {
            issue->component = take_text(&next);
            const char *path = take_text(&next);
            issue->field = *path ? path + 1 : NULL;
            issue->message = take_text(&next);
        }
    }
    joy_buffer_free(&validator->path);
    joy_buffer_free(&validator->texts);
    if (failed) {
        return joy_fail_out_of_memory(error);
    }
    *issues = made;
    return JOY_OK;
}

JoyStatus joy_catalog_validate(const JoyCatalog *catalog, const char *type, const char *data,
                               size_t size, JoyComponentIssues *issues, JoyError *error) {
    cJSON *json = NULL;
    if (joy_json_parse(data, size, &json, error) != JOY_OK) {
        return error->status;
    }
    Validator validator = {0};
    check_component(&validator, catalog, type, json);
    cJSON_Delete(json);
    return finish(&validator, issues, error);
}

JoyStatus joy_catalog_validate_entity(const JoyCatalog *catalog, const char *entity, size_t size,
                                      JoyComponentIssues *issues, JoyError *error) {
    cJSON *json = NULL;
    if (joy_json_parse(entity, size, &json, error) != JOY_OK) {
        return error->status;
    }
    const cJSON *components = json_member(json, "components");
    bool is_entity = joy_json_expect(error, "entity", json, cJSON_IsObject(json), "an object") &&
                     joy_json_expect(error, "components", components,
                                     !components || cJSON_IsObject(components), "an object");
    Validator validator = {0};
    if (is_entity) {
        check_components(&validator, catalog, json);
    }
    cJSON_Delete(json);
    return is_entity ? finish(&validator, issues, error) : error->status;
}

void joy_component_issues_free(JoyComponentIssues *issues) {
    joy_free(issues->items);
    *issues = (JoyComponentIssues){0};
}
