// A catalog as a JSON Schema for level files, which text editors use to complete and check them.
#include <string.h>

#include "core/json/writer.h"
#include "gameplay/schemas/catalog.h"

// The level around the components. `overrides` is left open, since its records are partial.
// clang-format off
static const char FRAME[] = JSON_TEXT({
    "$schema":"https://json-schema.org/draft/2020-12/schema",
    "title":"Joy level","type":"object","required":["version","name","entities"],
    "properties":{
        "version":{"const":1},
        "name":{"type":"string","pattern":"\\S"},
        "entities":{"type":"array","items":{"$ref":"#/$defs/entity"}},
        "postProcessing":false},
    "$defs":{
        "vector":{"type":"array","items":{"type":"number"},"minItems":3,"maxItems":3},
        "entity":{"type":"object","required":["id"],"dependentRequired":{"overrides":["template"]},
            "properties":{
                "id":{"type":"string","pattern":"\\S"},
                "name":{"type":"string"},
                "type":{"type":"string","pattern":"\\S"},
                "tags":{"type":"array","items":{"type":"string"}},
                "transform":{"type":"object","properties":{
                    "position":{"$ref":"#/$defs/vector"},
                    "rotation":{"$ref":"#/$defs/vector"},
                    "scale":{"$ref":"#/$defs/vector"}}},
                "components":{"$ref":"#/$defs/components"},
                "template":{"type":"string","pattern":"^assets/.*\\.joyobject$"},
                "overrides":{"type":"object","propertyNames":{"enum":["type","tags","components"]}}}}}
});
// clang-format on

static void copy(JoyJsonWriter *writer, const char *keyword, const cJSON *from, const char *key) {
    const cJSON *value = json_member(from, key);
    if (value) {
        joy_json_write_value(writer, keyword, value);
    }
}

static void write_type(JoyJsonWriter *writer, const char *type) {
    joy_json_write_string(writer, "type", type);
}

static void write_number(JoyJsonWriter *writer, const cJSON *field, bool is_whole) {
    write_type(writer, is_whole ? "integer" : "number");
    copy(writer, json_member(field, "minExclusive") ? "exclusiveMinimum" : "minimum", field, "min");
    copy(writer, "maximum", field, "max");
}

static void write_asset_pattern(JoyJsonWriter *writer, const cJSON *field) {
    JoyBuffer pattern = {0};
    joy_buffer_print(&pattern, "%s\\.(", json_member(field, "required") ? "" : "^$|");
    FOR_EACH_IN(kind, field, "assetKinds") {
        for (const char *letter = kind->valuestring; *letter; letter++) {
            joy_buffer_print(&pattern, "%s%c", strchr("^$\\.*+?()[]{}|", *letter) ? "\\" : "",
                             *letter);
        }
        joy_buffer_print(&pattern, kind->next ? "|" : ")$");
    }
    joy_buffer_append(&pattern, "", 1);
    if (pattern.failed) {
        writer->buffer.failed = true;
    } else {
        joy_json_write_string(writer, "pattern", (const char *)pattern.bytes.items);
    }
    joy_buffer_free(&pattern);
}

static void write_record(JoyJsonWriter *writer, const cJSON *owner, const char *key);

static void write_kind(JoyJsonWriter *writer, const cJSON *field) {
    FieldKind kind = joy_schema_kind(field);
    switch (kind) {
    case KIND_NUMBER:
        write_number(writer, field, json_member(field, "integer"));
        break;
    case KIND_BOOLEAN:
        write_type(writer, "boolean");
        break;
    case KIND_CHOICE:
        copy(writer, "enum", field, "choices");
        break;
    case KIND_TEXT:
    case KIND_ASSET:
        write_type(writer, "string");
        if (kind == KIND_ASSET) {
            write_asset_pattern(writer, field);
        }
        break;
    case KIND_RECORD:
        write_record(writer, field, "fields");
        break;
    case KIND_LIST:
        write_type(writer, "array");
        if (json_member(field, "items")) {
            joy_json_open(writer, "items", '{');
            write_record(writer, field, "items");
            joy_json_close(writer, '}');
        }
        break;
    default:
        joy_json_write_string(writer, "$ref", "#/$defs/vector");
        write_type(writer, "array");
        joy_json_open(writer, "items", '{');
        write_number(writer, field, false);
        joy_json_close(writer, '}');
    }
}

// Opens the entry of a field or a schema.
static void open_described(JoyJsonWriter *writer, const cJSON *subject, const char *name_key) {
    joy_json_open(writer, joy_schema_text(subject, name_key), '{');
    copy(writer, "title", subject, "label");
    copy(writer, "description", subject, "description");
    copy(writer, "default", subject, "default");
}

static void write_property(JoyJsonWriter *writer, const cJSON *field) {
    open_described(writer, field, "name");
    write_kind(writer, field);
    joy_json_close(writer, '}');
}

static void write_required(JoyJsonWriter *writer, const char *name) {
    joy_json_open(writer, "required", '[');
    joy_json_write_string(writer, NULL, name);
    joy_json_close(writer, ']');
}

static void write_conditional_field(JoyJsonWriter *writer, const cJSON *field, const cJSON *when) {
    joy_json_open(writer, NULL, '{');
    joy_json_open(writer, "if", '{');
    write_required(writer, joy_schema_text(when, "field"));
    joy_json_open(writer, "properties", '{');
    joy_json_open(writer, joy_schema_text(when, "field"), '{');
    copy(writer, "enum", when, "equals");
    for (int depth = 0; depth < 3; depth++) {
        joy_json_close(writer, '}');
    }
    joy_json_open(writer, "then", '{');
    if (json_member(field, "required")) {
        write_required(writer, joy_schema_text(field, "name"));
    }
    joy_json_open(writer, "properties", '{');
    write_property(writer, field);
    for (int depth = 0; depth < 3; depth++) {
        joy_json_close(writer, '}');
    }
}

// Neither `allOf` nor `enum` may be empty. A field whose condition lists nothing is never active.
static void write_conditional_fields(JoyJsonWriter *writer, const cJSON *owner, const char *key) {
    bool is_open = false;
    FOR_EACH_IN(field, owner, key) {
        const cJSON *when = json_member(field, "when");
        if (joy_schema_first(when, "equals")) {
            if (!is_open) {
                joy_json_open(writer, "allOf", '[');
            }
            is_open = true;
            write_conditional_field(writer, field, when);
        }
    }
    if (is_open) {
        joy_json_close(writer, ']');
    }
}

// The record's fields are `owner[key]`.
static void write_record(JoyJsonWriter *writer, const cJSON *owner, const char *key) {
    write_type(writer, "object");
    joy_json_open(writer, "required", '[');
    FOR_EACH_IN(field, owner, key) {
        if (json_member(field, "required") && !json_member(field, "when")) {
            copy(writer, NULL, field, "name");
        }
    }
    joy_json_close(writer, ']');
    joy_json_open(writer, "properties", '{');
    FOR_EACH_IN(field, owner, key) {
        if (!json_member(field, "when")) {
            write_property(writer, field);
        }
    }
    joy_json_close(writer, '}');
    write_conditional_fields(writer, owner, key);
}

// JSON Schema allows no repeats here.
static void write_requirements(JoyJsonWriter *writer, const cJSON *schema) {
    joy_json_open(writer, joy_schema_text(schema, "type"), '[');
    FOR_EACH_IN(needed, schema, "requires") {
        const cJSON *first = joy_schema_first(schema, "requires");
        while (strcmp(first->valuestring, needed->valuestring) != 0) {
            first = first->next;
        }
        if (first == needed) {
            joy_json_write_value(writer, NULL, needed);
        }
    }
    joy_json_close(writer, ']');
}

static void write_components(JoyJsonWriter *writer, const CatalogTable *types) {
    joy_json_open(writer, "components", '{');
    write_type(writer, "object");
    joy_json_open(writer, "additionalProperties", '{');
    write_type(writer, "object");
    joy_json_close(writer, '}');
    joy_json_open(writer, "properties", '{');
    for (uint32_t i = 0; i < types->entries.count; i++) {
        open_described(writer, types->entries.items[i].schema, "type");
        write_record(writer, types->entries.items[i].schema, "fields");
        joy_json_close(writer, '}');
    }
    joy_json_close(writer, '}');
    joy_json_open(writer, "dependentRequired", '{');
    for (uint32_t i = 0; i < types->entries.count; i++) {
        if (json_member(types->entries.items[i].schema, "requires")) {
            write_requirements(writer, types->entries.items[i].schema);
        }
    }
    joy_json_close(writer, '}');
    joy_json_close(writer, '}');
}

JoyStatus joy_catalog_level_schema(const JoyCatalog *catalog, JoyBytes *json, JoyError *error) {
    cJSON *frame = NULL;
    if (joy_json_parse(FRAME, sizeof FRAME - 1, &frame, error) != JOY_OK) {
        return error->status;
    }
    JoyJsonWriter writer = {0};
    joy_json_open(&writer, NULL, '{');
    const cJSON *member = frame->child;
    for (; member->next; member = member->next) { // all but `$defs`
        joy_json_write_value(&writer, member->string, member);
    }
    joy_json_open(&writer, member->string, '{');
    for (member = member->child; member; member = member->next) {
        joy_json_write_value(&writer, member->string, member);
    }
    write_components(&writer, &catalog->types);
    joy_json_close(&writer, '}');
    joy_json_close(&writer, '}');
    cJSON_Delete(frame);
    return joy_json_finish(&writer, json, error);
}
