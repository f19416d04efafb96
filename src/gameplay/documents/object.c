#include "gameplay/documents/object.h"

#include "core/json/fields.h"
#include "core/json/members.h"
#include "gameplay/documents/asset_path.h"
#include "gameplay/documents/unknown_keys.h"

static const char *const OBJECT_KEYS[] = {"version", "name", "entity", NULL};

static bool check_unlinked(const cJSON *json, JoyError *error) {
    if (json_member(json, "template")) {
        joy_fail(error, JOY_INVALID_DOCUMENT, "template",
                 "is not allowed: an object cannot link to another");
        return false;
    }
    return true;
}

bool joy_object_review(JoyLevel *file, JoyReview *review) {
    if (!joy_level_review_root(file, "a .joyobject", review)) {
        return false;
    }
    const cJSON *json = json_member(file->root, "entity");
    if (!joy_json_expect(review->error, "entity", json, cJSON_IsObject(json), "an object")) {
        return joy_review_goes_on(review, false);
    }
    if (!ARRAY_RESERVE(file->entities, 1)) {
        joy_fail_out_of_memory(review->error);
        return false;
    }
    review->place = JOY_IN_OBJECT_ENTITY;
    return joy_entity_review(json, &ARRAY_PUSH(file->entities), review) &&
           joy_review_goes_on(review, check_unlinked(json, review->error));
}

JoyStatus joy_object_parse(const char *text, size_t size, JoyObject **object, JoyError *error) {
    JoyLevel *file = joy_level_open(text, size, error);
    if (!file || !joy_object_review(file, &(JoyReview){.error = error})) {
        joy_level_destroy(file);
        return error->status;
    }
    *object = (JoyObject *)file;
    return JOY_OK;
}

JoyStatus joy_object_serialize(const JoyObject *object, JoyBytes *text, JoyError *error) {
    JoyJsonWriter writer = {0};
    joy_open_authored_object(&writer, NULL, object->file.root);
    joy_json_write_token(&writer, "version", "1");
    joy_json_write_string(&writer, "name", object->file.name);
    joy_entity_write(&writer, "entity", object->file.entities.items);
    joy_close_authored_object(&writer, object->file.root, OBJECT_KEYS);
    return joy_json_finish(&writer, text, error);
}

void joy_object_destroy(JoyObject *object) { joy_level_destroy((JoyLevel *)object); }

static JoyStatus write_entity(const JoyEntityDefinition *entity, JoyBytes *text, JoyError *error) {
    JoyJsonWriter writer = {0};
    joy_entity_write(&writer, NULL, entity);
    return joy_json_finish(&writer, text, error);
}

JoyStatus joy_object_create_instance(const JoyObject *object, const char *path, const char *id,
                                     JoyBytes *entity, JoyError *error) {
    if (joy_check_asset_path(path, &JOY_OBJECT_EXTENSION, 1, error) != JOY_OK ||
        !joy_check_entity_id(error, "id", id)) {
        return error->status;
    }
    JoyEntityDefinition instance = {.id = id,
                                    .name = object->file.name,
                                    .type = "entity",
                                    .template_path = path,
                                    .transform = object->file.entities.items->transform};
    return write_entity(&instance, entity, error);
}

// Gives the node a list of children that is its own to change. Their children are still shared.
static bool copy_children(JoyJsonPool *pool, cJSON *node) {
    const cJSON *child = node->child;
    for (node->child = NULL; child; child = child->next) {
        if (!joy_json_append(pool, node, child->string, child)) {
            return false;
        }
    }
    return true;
}

// `base` is a copy in the pool, and takes the result. False if memory ran out.
static bool merge(JoyJsonPool *pool, cJSON *base, const cJSON *override) {
    if (!cJSON_IsObject(base) || !cJSON_IsObject(override)) {
        joy_json_assign(base, override);
        return true;
    }
    JoyMembers members = {0};
    bool merged = copy_children(pool, base) && joy_members_index(&members, base);
    for (const cJSON *member = override->child; member && merged; member = member->next) {
        cJSON *existing = joy_members_find(&members, member->string);
        merged = existing ? merge(pool, existing, member)
                          : joy_json_append(pool, base, member->string, member) != NULL;
    }
    joy_members_free(&members);
    return merged;
}

static bool drop_null_components(JoyJsonPool *pool, cJSON *components) {
    if (!cJSON_IsObject(components)) {
        return true;
    }
    if (!copy_children(pool, components)) {
        return false;
    }
    for (cJSON *record = components->child, *next = NULL; record; record = next) {
        next = record->next;
        if (cJSON_IsNull(record)) {
            cJSON_DetachItemViaPointer(components, record);
        }
    }
    return true;
}

bool joy_object_resolve(const JoyObject *object, const JoyEntityDefinition *instance,
                        JoyJsonPool *pool, JoyEntityDefinition *resolved, JoyError *error) {
    JoyEntityDefinition merged = *object->file.entities.items;
    cJSON json = *merged.json;
    if (instance->overrides) {
        if (!merge(pool, &json, instance->overrides) ||
            !drop_null_components(pool, json_member(&json, "components"))) {
            joy_fail_out_of_memory(error);
            return false;
        }
        // The object is valid, so any fault came with the overrides.
        if (!joy_entity_read(&json, &merged, error)) {
            joy_error_inside(error, "overrides");
            return false;
        }
    }
    *resolved = (JoyEntityDefinition){.json = instance->json,
                                      .id = instance->id,
                                      .name = instance->name,
                                      .type = merged.type,
                                      .tags = merged.tags,
                                      .components = merged.components,
                                      .transform = instance->transform};
    return true;
}

JoyStatus joy_object_resolve_instance(const JoyObject *object, const char *instance, size_t size,
                                      JoyBytes *entity, JoyError *error) {
    JoyJsonPool pool = {0};
    const cJSON *json = joy_json_read(&pool, instance, size, error);
    JoyEntityDefinition linked;
    JoyEntityDefinition resolved;
    bool passed = json &&
                  joy_json_expect(error, "instance", json, cJSON_IsObject(json), "an object") &&
                  joy_entity_read(json, &linked, error) &&
                  joy_object_resolve(object, &linked, &pool, &resolved, error);
    JoyStatus status = passed ? write_entity(&resolved, entity, error) : error->status;
    joy_pool_free(&pool);
    return status;
}
