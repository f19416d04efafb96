#include "gameplay/documents/level.h"

#include <stdio.h>

#include "core/json/fields.h"
#include "core/json/name_index.h"
#include "gameplay/documents/unknown_keys.h"

static const char *const LEVEL_KEYS[] = {"version", "name", "entities", NULL};

static bool check_new_id(JoyNameIndex *ids, const char *id, JoyError *error) {
    uint32_t next = ids->count;
    uint32_t first = joy_name_index_add(ids, id);
    if (first != next) {
        joy_fail(error, JOY_INVALID_DOCUMENT, "id", "must be unique, but entities[%u] has it too",
                 first);
    }
    return first == next;
}

static bool add_entity(JoyLevel *level, const cJSON *json, JoyNameIndex *ids, JoyError *error) {
    uint32_t index = level->entities.count;
    if (!cJSON_IsObject(json)) {
        JoyShortText path;
        snprintf(path.text, sizeof path.text, "entities[%u]", index);
        return joy_json_expect(error, path.text, json, false, "an object");
    }
    JoyEntityDefinition entity;
    if (!joy_entity_read(json, &entity, error) || !check_new_id(ids, entity.id, error)) {
        joy_error_inside_element(error, "entities", index, entity.id);
        return false;
    }
    ARRAY_PUSH(level->entities) = entity;
    return true;
}

static bool read_entities(JoyLevel *level, const cJSON *list, JoyError *error) {
    uint32_t count = (uint32_t)cJSON_GetArraySize(list);
    JoyNameIndex ids = {0};
    if (!ARRAY_RESERVE(level->entities, count) || !joy_name_index_reset(&ids, count)) {
        joy_fail_out_of_memory(error);
        return false;
    }
    const cJSON *json = list->child;
    while (json && add_entity(level, json, &ids, error)) {
        json = json->next;
    }
    joy_name_index_free(&ids);
    return !json;
}

static bool read_level(JoyLevel *level, JoyError *error) {
    if (!cJSON_IsObject(level->root)) {
        joy_fail(error, JOY_INVALID_DOCUMENT, "", "a level must be an object, got %s",
                 joy_json_describe(level->root).text);
        return false;
    }
    const cJSON *version = json_member(level->root, "version");
    const cJSON *name = json_member(level->root, "name");
    const cJSON *entities = json_member(level->root, "entities");
    if (!joy_json_expect(error, "version", version,
                         cJSON_IsNumber(version) && version->valuedouble == 1.0, "the number 1") ||
        !joy_json_expect_name(error, "name", name) ||
        !joy_json_expect(error, "entities", entities, cJSON_IsArray(entities), "an array") ||
        !read_entities(level, entities, error)) {
        return false;
    }
    if (json_member(level->root, "postProcessing")) {
        joy_fail(error, JOY_INVALID_DOCUMENT, "postProcessing",
                 "is not allowed: give an entity a postProcess component instead");
        return false;
    }
    level->name = name->valuestring;
    return true;
}

JoyStatus joy_level_parse(const char *text, size_t size, JoyLevel **level, JoyError *error) {
    JoyLevel *made = joy_allocate_zeroed(1, sizeof *made);
    if (!made) {
        return joy_fail_out_of_memory(error);
    }
    if (joy_json_parse(text, size, &made->root, error) != JOY_OK || !read_level(made, error)) {
        joy_level_destroy(made);
        return error->status;
    }
    *level = made;
    return JOY_OK;
}

JoyStatus joy_level_serialize(const JoyLevel *level, JoyBytes *text, JoyError *error) {
    JoyJsonWriter writer = {0};
    joy_open_authored_object(&writer, NULL, level->root);
    joy_json_write_token(&writer, "version", "1");
    joy_json_write_string(&writer, "name", level->name);
    joy_json_open(&writer, "entities", '[');
    for (uint32_t i = 0; i < level->entities.count; i++) {
        joy_entity_write(&writer, NULL, &level->entities.items[i]);
    }
    joy_json_close(&writer, ']');
    joy_close_authored_object(&writer, level->root, LEVEL_KEYS);
    return joy_json_finish(&writer, text, error);
}

void joy_level_destroy(JoyLevel *level) {
    if (level) {
        cJSON_Delete(level->root);
        joy_free(level->entities.items);
        joy_free(level);
    }
}
