#include "gameplay/documents/links.h"

#include "core/json/fields.h"

bool joy_links_begin(JoyLinks *links, const JoyLevel *level, JoyError *error) {
    links->objects = (JoyObject **)joy_allocate_zeroed(level->entities.count, sizeof(JoyObject *));
    if (!links->objects || !joy_name_index_reset(&links->paths, level->entities.count)) {
        joy_fail_out_of_memory(error);
        return false;
    }
    return true;
}

static bool load(const JoyLinks *links, const char *path, JoyObject **object, JoyError *error) {
    JoyAssetText asset = {"", 0};
    if (!links->read(links->context, path, &asset)) {
        int length = (int)(asset.size < sizeof error->message ? asset.size : sizeof error->message);
        joy_fail(error, JOY_INVALID_DOCUMENT, "template", "%s cannot be read: %.*s",
                 joy_json_quote(path).text, length, asset.text);
    } else if (joy_object_parse(asset.text, asset.size, object, error) != JOY_OK &&
               error->status != JOY_OUT_OF_MEMORY) {
        joy_fail(error, error->status, "template", "%s is not a valid object: %s",
                 joy_json_quote(path).text, error->message);
    }
    return *object != NULL;
}

bool joy_links_resolve(JoyLinks *links, const JoyEntityDefinition *instance,
                       JoyEntityDefinition *resolved, JoyError *error) {
    *resolved = *instance;
    if (!instance->template_path) {
        return true;
    }
    uint32_t fresh = links->paths.count;
    uint32_t number = joy_name_index_add(&links->paths, instance->template_path);
    JoyObject **object = &links->objects[number];
    if (number == fresh && !load(links, instance->template_path, object, error)) {
        return false;
    }
    joy_pool_free(&links->merged);
    return !*object || joy_object_resolve(*object, instance, &links->merged, resolved, error);
}

void joy_links_free(JoyLinks *links) {
    for (uint32_t i = 0; i < links->paths.count; i++) {
        joy_object_destroy(links->objects[i]);
    }
    joy_free((void *)links->objects);
    joy_name_index_free(&links->paths);
    joy_pool_free(&links->merged);
}

// Many instances of a large object can make more than a document may hold, so this stops there.
static bool write_resolved(JoyJsonWriter *writer, const JoyLevel *level, JoyLinks *links,
                           JoyError *error) {
    joy_level_write_start(writer, level->root);
    for (uint32_t i = 0; i < level->entities.count && !writer->buffer.failed; i++) {
        const JoyEntityDefinition *entity = &level->entities.items[i];
        JoyEntityDefinition resolved;
        if (!joy_links_resolve(links, entity, &resolved, error)) {
            joy_error_inside_element(error, "entities", i, entity->id);
            return false;
        }
        joy_entity_write(writer, NULL, &resolved);
        if (!joy_json_check_size(writer->buffer.bytes.count, error)) {
            joy_error_prefix(error, "with its objects resolved, ");
            return false;
        }
    }
    joy_level_write_end(writer, level->root);
    return true;
}

JoyStatus joy_level_resolve_objects(const JoyLevel *level, JoyReadAsset read, void *context,
                                    JoyLevel **resolved, JoyError *error) {
    JoyLinks links = {.read = read, .context = context};
    JoyJsonWriter writer = {.one_line = true};
    JoyBytes text = {0};
    bool written = joy_links_begin(&links, level, error) &&
                   write_resolved(&writer, level, &links, error) &&
                   joy_json_finish(&writer, &text, error) == JOY_OK;
    joy_links_free(&links);
    joy_buffer_free(&writer.buffer);
    JoyStatus status = written
                           ? joy_level_parse((const char *)text.data, text.size, resolved, error)
                           : error->status;
    joy_bytes_free(&text);
    return status;
}
