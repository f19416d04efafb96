#include "gameplay/documents/level.h"

#include <stdio.h>

#include "core/json/fields.h"
#include "core/json/name_index.h"
#include "gameplay/documents/unknown_keys.h"

static const char *const LEVEL_KEYS[] = {"version", "name", "entities", NULL};

typedef struct Ids {
    JoyNameIndex index;
    uint32_t *entities; // the first that has each id
} Ids;

static bool check_new_id(Ids *ids, JoyReview *review) {
    uint32_t fresh = ids->index.count;
    uint32_t number = joy_name_index_add(&ids->index, review->id);
    if (number == fresh) {
        ids->entities[number] = review->index;
    } else {
        joy_fail(review->error, JOY_INVALID_DOCUMENT, "id",
                 "must be unique, but entities[%u] has it too", ids->entities[number]);
    }
    return number == fresh;
}

static bool add_entity(JoyLevel *level, const cJSON *json, Ids *ids, JoyReview *review) {
    review->index = level->entities.count;
    JoyEntityDefinition *entity = &ARRAY_PUSH(level->entities);
    if (!cJSON_IsObject(json)) {
        *entity = (JoyEntityDefinition){.json = json};
        JoyShortText path;
        snprintf(path.text, sizeof path.text, "entities[%u]", review->index);
        return joy_review_goes_on(
            review, joy_json_expect(review->error, path.text, json, false, "an object"));
    }
    review->place = JOY_IN_LEVEL_ENTITY;
    bool goes_on = joy_entity_review(json, entity, review) &&
                   (!review->id || joy_review_goes_on(review, check_new_id(ids, review)));
    review->place = JOY_AT_ROOT;
    return goes_on;
}

static bool review_entities(JoyLevel *level, JoyReview *review) {
    const cJSON *list = json_member(level->root, "entities");
    if (!joy_json_expect(review->error, "entities", list, cJSON_IsArray(list), "an array")) {
        return joy_review_goes_on(review, false);
    }
    uint32_t count = (uint32_t)cJSON_GetArraySize(list);
    Ids ids = {.entities = joy_allocate_zeroed(count, sizeof *ids.entities)};
    bool goes_on = ids.entities && ARRAY_RESERVE(level->entities, count) &&
                   joy_name_index_reset(&ids.index, count);
    if (!goes_on) {
        joy_fail_out_of_memory(review->error);
    }
    for (const cJSON *json = list->child; json && goes_on; json = json->next) {
        goes_on = add_entity(level, json, &ids, review);
    }
    joy_name_index_free(&ids.index);
    joy_free(ids.entities);
    return goes_on;
}

bool joy_level_review_root(JoyLevel *level, const char *kind, JoyReview *review) {
    JoyError *error = review->error;
    if (!cJSON_IsObject(level->root)) {
        joy_fail(error, JOY_INVALID_DOCUMENT, "", "%s must be an object, got %s", kind,
                 joy_json_describe(level->root).text);
        joy_review_goes_on(review, false);
        return false;
    }
    const cJSON *version = json_member(level->root, "version");
    const cJSON *name = json_member(level->root, "name");
    bool is_one = cJSON_IsNumber(version) && version->valuedouble == 1.0;
    level->name = cJSON_GetStringValue(name);
    return joy_review_goes_on(review,
                              joy_json_expect(error, "version", version, is_one, "the number 1")) &&
           joy_review_goes_on(review, joy_json_expect_name(error, "name", name));
}

bool joy_level_review(JoyLevel *level, JoyReview *review) {
    if (!joy_level_review_root(level, "a level", review) || !review_entities(level, review)) {
        return false;
    }
    if (json_member(level->root, "postProcessing")) {
        joy_fail(review->error, JOY_INVALID_DOCUMENT, "postProcessing",
                 "is not allowed: give an entity a postProcess component instead");
        return joy_review_goes_on(review, false);
    }
    return true;
}

JoyLevel *joy_level_open(const char *text, size_t size, JoyError *error) {
    JoyLevel *level = joy_allocate_zeroed(1, sizeof *level);
    if (!level) {
        joy_fail_out_of_memory(error);
        return NULL;
    }
    level->root = joy_json_read(&level->pool, text, size, error);
    if (!level->root) {
        joy_level_destroy(level);
        return NULL;
    }
    return level;
}

JoyStatus joy_level_parse(const char *text, size_t size, JoyLevel **level, JoyError *error) {
    JoyLevel *made = joy_level_open(text, size, error);
    if (!made || !joy_level_review(made, &(JoyReview){.error = error})) {
        joy_level_destroy(made);
        return error->status;
    }
    *level = made;
    return JOY_OK;
}

void joy_level_write_start(JoyJsonWriter *writer, const cJSON *root) {
    joy_open_authored_object(writer, NULL, root);
    joy_json_write_token(writer, "version", "1");
    joy_json_write_value(writer, "name", json_member(root, "name"));
    joy_json_open(writer, "entities", '[');
}

void joy_level_write_end(JoyJsonWriter *writer, const cJSON *root) {
    joy_json_close(writer, ']');
    joy_close_authored_object(writer, root, LEVEL_KEYS);
}

JoyStatus joy_level_write(const JoyLevel *level, bool one_line, JoyBytes *text, JoyError *error) {
    JoyJsonWriter writer = {.one_line = one_line};
    joy_level_write_start(&writer, level->root);
    for (uint32_t i = 0; i < level->entities.count; i++) {
        joy_entity_write(&writer, NULL, &level->entities.items[i]);
    }
    joy_level_write_end(&writer, level->root);
    return joy_json_finish(&writer, text, error);
}

JoyStatus joy_level_serialize(const JoyLevel *level, JoyBytes *text, JoyError *error) {
    return joy_level_write(level, false, text, error);
}

void joy_level_destroy(JoyLevel *level) {
    if (level) {
        joy_pool_free(&level->pool);
        joy_free(level->entities.items);
        joy_free(level);
    }
}
