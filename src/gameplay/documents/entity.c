#include "gameplay/documents/entity.h"

#include <stdio.h>

#include "core/json/fields.h"
#include "core/json/unicode.h"
#include "core/number_text.h"
#include "gameplay/documents/asset_path.h"
#include "gameplay/documents/unknown_keys.h"

static const char *const ENTITY_KEYS[] = {"template", "overrides", "id",         "name", "type",
                                          "tags",     "transform", "components", NULL};
static const char *const TRANSFORM_KEYS[] = {"position", "rotation", "scale", NULL};
static const char *const OVERRIDE_KEYS[] = {"type", "tags", "components", NULL};

static bool expect(JoyReview *review, const char *path, const cJSON *value, bool passes,
                   const char *rule) {
    return passes ||
           joy_review_goes_on(review, joy_json_expect(review->error, path, value, false, rule));
}

static bool expect_object(JoyReview *review, const char *path, const cJSON *value) {
    return expect(review, path, value, !value || cJSON_IsObject(value), "an object");
}

static const cJSON *first_member(const cJSON *object) {
    return cJSON_IsObject(object) ? object->child : NULL;
}

static bool read_names(JoyEntityDefinition *entity, JoyReview *review) {
    const cJSON *id = json_member(entity->json, "id");
    const cJSON *name = json_member(entity->json, "name");
    const cJSON *type = json_member(entity->json, "type");
    review->id = entity->id =
        joy_json_expect_name(review->error, "id", id) ? id->valuestring : NULL;
    entity->name = name ? name->valuestring : entity->id;
    entity->type = type ? type->valuestring : "entity";
    return joy_review_goes_on(review, entity->id != NULL) &&
           expect(review, "name", name, !name || cJSON_IsString(name), "a string") &&
           joy_review_goes_on(review, !type || joy_json_expect_name(review->error, "type", type));
}

static bool check_tags(const cJSON *tags, JoyReview *review) {
    if (!cJSON_IsArray(tags)) {
        return expect(review, "tags", tags, !tags, "an array of strings");
    }
    uint32_t index = 0;
    for (const cJSON *tag = tags->child; tag; tag = tag->next, index++) {
        if (!cJSON_IsString(tag)) {
            JoyShortText path;
            snprintf(path.text, sizeof path.text, "tags[%u]", index);
            if (!expect(review, path.text, tag, false, "a string")) {
                return false;
            }
        }
    }
    return true;
}

static bool check_components(const cJSON *components, JoyReview *review) {
    bool goes_on = expect_object(review, "components", components);
    for (const cJSON *record = first_member(components); record && goes_on; record = record->next) {
        if (!cJSON_IsObject(record)) {
            char path[sizeof review->error->path];
            snprintf(path, sizeof path, "components%s", joy_json_path_step(record->string).text);
            goes_on = expect_object(review, path, record);
        }
    }
    return goes_on;
}

static bool check_overrides(const cJSON *overrides, JoyReview *review) {
    bool goes_on = expect_object(review, "overrides", overrides);
    for (const cJSON *member = first_member(overrides); member && goes_on; member = member->next) {
        if (!joy_is_known_key(member->string, OVERRIDE_KEYS)) {
            char path[sizeof review->error->path];
            snprintf(path, sizeof path, "overrides%s", joy_json_path_step(member->string).text);
            joy_fail(review->error, JOY_INVALID_DOCUMENT, path,
                     "is not allowed: only type, tags and components can be overridden");
            goes_on = joy_review_goes_on(review, false);
        }
    }
    return goes_on;
}

static bool read_link(JoyEntityDefinition *entity, JoyReview *review) {
    const cJSON *path = json_member(entity->json, "template");
    entity->overrides = json_member(entity->json, "overrides");
    if (!path) {
        if (entity->overrides) {
            joy_fail(review->error, JOY_INVALID_DOCUMENT, "overrides",
                     "is not allowed without a template");
        }
        return joy_review_goes_on(review, !entity->overrides);
    }
    entity->template_path = path->valuestring;
    return joy_review_goes_on(review, joy_expect_asset_path(review->error, "template", path,
                                                            &JOY_OBJECT_EXTENSION, 1)) &&
           check_overrides(entity->overrides, review);
}

static bool read_vector(const cJSON *transform, const char *key, JoyVec3 *vector,
                        JoyReview *review) {
    const cJSON *value = json_member(transform, key);
    if (value && !joy_json_read_vector(review->error, key, value, vector)) {
        joy_error_inside(review->error, "transform");
        return joy_review_goes_on(review, false);
    }
    return true;
}

bool joy_entity_review(const cJSON *json, JoyEntityDefinition *entity, JoyReview *review) {
    const cJSON *transform = json_member(json, "transform");
    *entity = (JoyEntityDefinition){.json = json,
                                    .tags = json_member(json, "tags"),
                                    .components = json_member(json, "components"),
                                    .transform.scale = {1.0f, 1.0f, 1.0f}};
    uint32_t earlier_faults = review->fault_count;
    bool goes_on = read_names(entity, review) && check_tags(entity->tags, review) &&
                   expect_object(review, "transform", transform) &&
                   check_components(entity->components, review) && read_link(entity, review) &&
                   read_vector(transform, "position", &entity->transform.position, review) &&
                   read_vector(transform, "rotation", &entity->transform.rotation, review) &&
                   read_vector(transform, "scale", &entity->transform.scale, review);
    if (goes_on && review->fault_count != earlier_faults) {
        entity->id = NULL;
    }
    return goes_on;
}

bool joy_entity_read(const cJSON *json, JoyEntityDefinition *entity, JoyError *error) {
    return joy_entity_review(json, entity, &(JoyReview){.error = error});
}

bool joy_check_entity_id(JoyError *error, const char *path, const char *id) {
    if (id && joy_is_utf8(id) && !joy_is_blank(id)) {
        return true;
    }
    joy_fail(error, JOY_INVALID_ARGUMENT, path, "must be text that is not blank, got %s",
             joy_json_quote(id ? id : "").text);
    return false;
}

static void write_vector(JoyJsonWriter *writer, const char *key, JoyVec3 vector) {
    joy_json_open(writer, key, '[');
    joy_json_write_token(writer, NULL, joy_float_text(vector.x).text);
    joy_json_write_token(writer, NULL, joy_float_text(vector.y).text);
    joy_json_write_token(writer, NULL, joy_float_text(vector.z).text);
    joy_json_close(writer, ']');
}

static void write_transform(JoyJsonWriter *writer, const JoyEntityDefinition *entity) {
    const cJSON *authored = json_member(entity->json, "transform");
    joy_open_authored_object(writer, "transform", authored);
    write_vector(writer, "position", entity->transform.position);
    write_vector(writer, "rotation", entity->transform.rotation);
    write_vector(writer, "scale", entity->transform.scale);
    joy_close_authored_object(writer, authored, TRANSFORM_KEYS);
}

static void write_or(JoyJsonWriter *writer, const char *key, const cJSON *value,
                     const char *empty) {
    if (value) {
        joy_json_write_value(writer, key, value);
    } else {
        joy_json_write_token(writer, key, empty);
    }
}

void joy_entity_write(JoyJsonWriter *writer, const char *key, const JoyEntityDefinition *entity) {
    joy_open_authored_object(writer, key, entity->json);
    if (entity->template_path) {
        joy_json_write_string(writer, "template", entity->template_path);
        write_or(writer, "overrides", entity->overrides, "{}");
    }
    joy_json_write_string(writer, "id", entity->id);
    joy_json_write_string(writer, "name", entity->name);
    joy_json_write_string(writer, "type", entity->type);
    write_or(writer, "tags", entity->tags, "[]");
    write_transform(writer, entity);
    write_or(writer, "components", entity->components, "{}");
    joy_close_authored_object(writer, entity->json, ENTITY_KEYS);
}
