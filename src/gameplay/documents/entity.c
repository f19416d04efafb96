#include "gameplay/documents/entity.h"

#include <stdio.h>

#include "core/json/fields.h"
#include "core/number_text.h"
#include "gameplay/documents/asset_path.h"
#include "gameplay/documents/unknown_keys.h"

static const char *const ENTITY_KEYS[] = {"template", "overrides", "id",         "name", "type",
                                          "tags",     "transform", "components", NULL};
static const char *const TRANSFORM_KEYS[] = {"position", "rotation", "scale", NULL};
static const char *const OVERRIDE_KEYS[] = {"type", "tags", "components", NULL};

static bool read_names(JoyEntityDefinition *entity, JoyError *error) {
    const cJSON *id = json_member(entity->json, "id");
    if (!joy_json_expect_name(error, "id", id)) {
        return false;
    }
    entity->id = id->valuestring;
    const cJSON *name = json_member(entity->json, "name");
    const cJSON *type = json_member(entity->json, "type");
    entity->name = name ? name->valuestring : entity->id;
    entity->type = type ? type->valuestring : "entity";
    return (!name || joy_json_expect(error, "name", name, cJSON_IsString(name), "a string")) &&
           (!type || joy_json_expect_name(error, "type", type));
}

static bool check_tags(const cJSON *tags, JoyError *error) {
    if (!joy_json_expect(error, "tags", tags, cJSON_IsArray(tags), "an array of strings")) {
        return false;
    }
    uint32_t index = 0;
    for (const cJSON *tag = tags->child; tag; tag = tag->next, index++) {
        if (!cJSON_IsString(tag)) {
            JoyShortText path;
            snprintf(path.text, sizeof path.text, "tags[%u]", index);
            return joy_json_expect(error, path.text, tag, false, "a string");
        }
    }
    return true;
}

static bool check_object(const char *path, const cJSON *value, JoyError *error) {
    return joy_json_expect(error, path, value, cJSON_IsObject(value), "an object");
}

static bool check_components(const cJSON *components, JoyError *error) {
    if (!check_object("components", components, error)) {
        return false;
    }
    for (const cJSON *record = components->child; record; record = record->next) {
        if (!cJSON_IsObject(record)) {
            char path[sizeof error->path];
            snprintf(path, sizeof path, "components%s", joy_json_path_step(record->string).text);
            return check_object(path, record, error);
        }
    }
    return true;
}

static bool check_overrides(const cJSON *overrides, JoyError *error) {
    if (!check_object("overrides", overrides, error)) {
        return false;
    }
    for (const cJSON *member = overrides->child; member; member = member->next) {
        if (!joy_is_known_key(member->string, OVERRIDE_KEYS)) {
            char path[sizeof error->path];
            snprintf(path, sizeof path, "overrides%s", joy_json_path_step(member->string).text);
            joy_fail(error, JOY_INVALID_DOCUMENT, path,
                     "is not allowed: only type, tags and components can be overridden");
            return false;
        }
    }
    return true;
}

static bool read_link(JoyEntityDefinition *entity, JoyError *error) {
    const cJSON *path = json_member(entity->json, "template");
    entity->overrides = json_member(entity->json, "overrides");
    if (!path) {
        if (entity->overrides) {
            joy_fail(error, JOY_INVALID_DOCUMENT, "overrides", "is not allowed without a template");
        }
        return !entity->overrides;
    }
    entity->template_path = path->valuestring;
    return joy_expect_asset_path(error, "template", path, ".joyobject") &&
           (!entity->overrides || check_overrides(entity->overrides, error));
}

static bool read_vector(const cJSON *transform, const char *key, JoyVec3 *vector, JoyError *error) {
    const cJSON *value = json_member(transform, key);
    if (value && !joy_json_read_vector(error, key, value, vector)) {
        joy_error_inside(error, "transform");
        return false;
    }
    return true;
}

bool joy_entity_read(const cJSON *json, JoyEntityDefinition *entity, JoyError *error) {
    const cJSON *transform = json_member(json, "transform");
    *entity = (JoyEntityDefinition){.json = json,
                                    .tags = json_member(json, "tags"),
                                    .components = json_member(json, "components"),
                                    .transform.scale = {1.0f, 1.0f, 1.0f}};
    return read_names(entity, error) && (!entity->tags || check_tags(entity->tags, error)) &&
           (!transform || check_object("transform", transform, error)) &&
           (!entity->components || check_components(entity->components, error)) &&
           read_link(entity, error) &&
           read_vector(transform, "position", &entity->transform.position, error) &&
           read_vector(transform, "rotation", &entity->transform.rotation, error) &&
           read_vector(transform, "scale", &entity->transform.scale, error);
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
