#include "gameplay/schemas/catalog.h"

#include "core/json/fields.h"
#include "core/json/writer.h"

static const CatalogEntry *find_entry(const CatalogTable *table, const char *name) {
    uint32_t number =
        name && table->entries.count ? joy_name_index_find(&table->names, name) : JOY_NO_NAME;
    return number == JOY_NO_NAME ? NULL : &table->entries.items[number];
}

// The index has room for as many names as the array has, and is rebuilt when that grows.
static bool make_room(CatalogTable *table, uint32_t extra) {
    if (!ARRAY_RESERVE_EXTRA(table->entries, extra)) {
        return false;
    }
    if (table->entries.capacity <= table->names.slots.count / 2) {
        return true;
    }
    JoyNameIndex names = {0};
    if (!joy_name_index_reset(&names, table->entries.capacity)) {
        return false;
    }
    for (uint32_t i = 0; i < table->entries.count; i++) {
        joy_name_index_add(&names, table->entries.items[i].name);
    }
    joy_name_index_free(&table->names);
    table->names = names;
    return true;
}

static void add_entry(CatalogTable *table, CatalogEntry entry) {
    joy_name_index_add(&table->names, entry.name);
    ARRAY_PUSH(table->entries) = entry;
}

static void free_table(CatalogTable *table) {
    joy_free(table->entries.items);
    joy_name_index_free(&table->names);
}

JoyStatus joy_catalog_create(JoySchemaSet schemas, JoyCatalog **catalog, JoyError *error) {
    if (!joy_check_count(error, "schemas", schemas, JOY_SCHEMAS_NONE, JOY_SCHEMAS_ALL)) {
        return error->status;
    }
    JoyCatalog *made = joy_allocate_zeroed(1, sizeof *made);
    if (!made) {
        return joy_fail_out_of_memory(error);
    }
    if (joy_catalog_add_own(made, schemas, error) != JOY_OK) {
        joy_catalog_destroy(made);
        return error->status;
    }
    *catalog = made;
    return JOY_OK;
}

void joy_catalog_destroy(JoyCatalog *catalog) {
    if (!catalog) {
        return;
    }
    for (uint32_t i = 0; i < catalog->types.entries.count; i++) {
        cJSON_Delete(catalog->types.entries.items[i].schema);
    }
    free_table(&catalog->types);
    free_table(&catalog->presets);
    joy_free(catalog);
}

static bool check_free(const CatalogTable *table, const cJSON *object, const char *key,
                       JoyError *error) {
    const CatalogEntry *entry = find_entry(table, joy_schema_text(object, key));
    if (entry) {
        joy_fail(error, JOY_CONFLICT, key, "%s is already registered",
                 joy_json_quote(entry->name).text);
    }
    return !entry;
}

static bool add_schema(JoyCatalog *catalog, cJSON *schema, JoyError *error) {
    if (!joy_schema_check(schema, error) || !check_free(&catalog->types, schema, "type", error)) {
        return false;
    }
    uint32_t preset_count = 0;
    FOR_EACH_IN(preset, schema, "presets") {
        if (!check_free(&catalog->presets, preset, "id", error)) {
            joy_error_inside(error, "presets[%u]", preset_count);
            return false;
        }
        preset_count++;
    }
    if (!make_room(&catalog->types, 1) || !make_room(&catalog->presets, preset_count)) {
        joy_fail_out_of_memory(error);
        return false;
    }
    add_entry(&catalog->types, (CatalogEntry){joy_schema_text(schema, "type"), schema});
    FOR_EACH_IN(preset, schema, "presets") {
        add_entry(&catalog->presets, (CatalogEntry){joy_schema_text(preset, "id"), schema,
                                                    json_member(preset, "data")});
    }
    return true;
}

// The checks of documents serve for arguments too.
static JoyStatus as_argument(JoyError *error) {
    if (error->status == JOY_INVALID_DOCUMENT) {
        error->status = JOY_INVALID_ARGUMENT;
    }
    return error->status;
}

JoyStatus joy_catalog_register(JoyCatalog *catalog, const char *schema, size_t size,
                               JoyError *error) {
    cJSON *json = NULL;
    if (joy_json_parse(schema, size, &json, error) != JOY_OK) {
        return error->status;
    }
    if (add_schema(catalog, json, error)) {
        return JOY_OK;
    }
    const char *type = joy_schema_text(json, "type");
    if (type && error->status != JOY_OUT_OF_MEMORY) {
        joy_error_prefix(error, "schema %s: ", joy_json_quote(type).text);
    }
    cJSON_Delete(json);
    return as_argument(error);
}

const cJSON *joy_catalog_find(const JoyCatalog *catalog, const char *type) {
    const CatalogEntry *entry = find_entry(&catalog->types, type);
    return entry ? entry->schema : NULL;
}

bool joy_catalog_has(const JoyCatalog *catalog, const char *type) {
    return joy_catalog_find(catalog, type) != NULL;
}

JoyStatus joy_catalog_list(const JoyCatalog *catalog, JoyBytes *json, JoyError *error) {
    JoyJsonWriter writer = {.one_line = true};
    joy_json_open(&writer, NULL, '[');
    for (uint32_t i = 0; i < catalog->types.entries.count; i++) {
        joy_json_write_value(&writer, NULL, catalog->types.entries.items[i].schema);
    }
    joy_json_close(&writer, ']');
    return joy_json_finish(&writer, json, error);
}

static JoyStatus write_or_null(const cJSON *value, JoyBytes *json, JoyError *error) {
    JoyJsonWriter writer = {.one_line = true};
    joy_json_write_value(&writer, NULL, value ? value : &(cJSON){.type = cJSON_NULL});
    return joy_json_finish(&writer, json, error);
}

JoyStatus joy_catalog_get(const JoyCatalog *catalog, const char *type, JoyBytes *json,
                          JoyError *error) {
    return write_or_null(joy_catalog_find(catalog, type), json, error);
}

JoyStatus joy_catalog_field(const JoyCatalog *catalog, const char *type, const char *const *path,
                            uint32_t path_count, JoyBytes *json, JoyError *error) {
    const cJSON *found = path_count > 0 ? joy_catalog_find(catalog, type) : NULL;
    for (uint32_t i = 0; found && i < path_count; i++) {
        bool is_list = json_member(found, "items") != NULL;
        i += is_list; // past the index
        found = i < path_count && path[i]
                    ? joy_schema_find_field(found, is_list ? "items" : "fields", path[i])
                    : NULL;
    }
    return write_or_null(found, json, error);
}

JoyStatus joy_catalog_create_component(const JoyCatalog *catalog, const char *preset_id,
                                       JoyBytes *json, JoyError *error) {
    const CatalogEntry *preset = find_entry(&catalog->presets, preset_id);
    if (!preset) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "presetId", "must be a known preset, got %s",
                        preset_id ? joy_json_quote(preset_id).text : "none");
    }
    JoyJsonWriter writer = {.one_line = true};
    joy_json_open(&writer, NULL, '{');
    joy_json_write_string(&writer, "type", joy_schema_text(preset->schema, "type"));
    joy_json_write_value(&writer, "data", preset->data);
    joy_json_close(&writer, '}');
    return joy_json_finish(&writer, json, error);
}

static JoyStatus test_condition(cJSON *field, const cJSON *record, bool *active, JoyError *error) {
    if (!joy_json_expect(error, "field", field, cJSON_IsObject(field), "an object") ||
        !joy_schema_check_condition(field, error)) {
        return as_argument(error);
    }
    *active = joy_schema_is_active(field, record);
    return JOY_OK;
}

JoyStatus joy_is_component_field_active(const char *field, size_t field_size, const char *record,
                                        size_t record_size, bool *active, JoyError *error) {
    cJSON *field_json = NULL;
    cJSON *record_json = NULL;
    bool parsed = joy_json_parse(field, field_size, &field_json, error) == JOY_OK &&
                  joy_json_parse(record, record_size, &record_json, error) == JOY_OK;
    JoyStatus status =
        parsed ? test_condition(field_json, record_json, active, error) : error->status;
    cJSON_Delete(field_json);
    cJSON_Delete(record_json);
    return status;
}
