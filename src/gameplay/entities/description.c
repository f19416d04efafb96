#include "gameplay/entities/description.h"

#include <float.h>
#include <string.h>

#include "core/json/fields.h"
#include "gameplay/entities/bytes.h"
#include "gameplay/entities/store.h"

enum { TEXT_COUNT = JOY_ENTITY_COMPONENTS + 1 };

static const char *const KEYS[TEXT_COUNT] = {"id", "name", "type", "tags", "components"};

void joy_put_json(JoyBuffer *buffer, const cJSON *value, const char *absent) {
    JoyJsonWriter writer = {.buffer = *buffer, .one_line = true};
    if (value) {
        joy_json_write_value(&writer, NULL, value);
    }
    *buffer = writer.buffer;
    joy_put_string(buffer, value ? "" : absent);
}

Blob *joy_describe_entity(JoyEntityWorld *world, const JoyEntityDefinition *definition,
                          uint32_t spawn_serial) {
    JoyBuffer *text = emptied(&world->text);
    joy_put_string(text, definition->id);
    joy_put_string(text, definition->name);
    joy_put_string(text, definition->type);
    joy_put_json(text, definition->tags, "[]");
    joy_put_json(text, definition->components, "{}");
    uint32_t size = text->bytes.count;
    joy_put_number(text, spawn_serial);
    return joy_make_blob(text, size);
}

const char *joy_described_text(const Blob *description, JoyEntityText which) {
    const char *text = description->bytes;
    for (JoyEntityText before = 0; before < which; before++) {
        text += strlen(text) + 1;
    }
    return text;
}

// With `text` in place of the one that is `changed`.
static void write_changed(const Blob *description, uint32_t changed, const char *text,
                          JoyBuffer *buffer) {
    JoyJsonWriter writer = {.buffer = *buffer, .one_line = true};
    joy_json_open(&writer, NULL, '{');
    for (uint32_t which = 0; which < TEXT_COUNT; which++) {
        (which < JOY_ENTITY_TAGS ? joy_json_write_string : joy_json_write_token)(
            &writer, KEYS[which], which == changed ? text : joy_described_text(description, which));
    }
    joy_json_close(&writer, '}');
    *buffer = writer.buffer;
}

void joy_write_description(const Blob *description, JoyBuffer *buffer) {
    write_changed(description, TEXT_COUNT, "", buffer);
}

JoyStatus joy_parse_definition(const void *text, size_t size, cJSON **json,
                               JoyEntityDefinition *definition, JoyError *error) {
    *json = NULL;
    bool is_valid =
        joy_json_parse(text, size, json, error) == JOY_OK &&
        joy_json_expect(error, "definition", *json, cJSON_IsObject(*json), "an object") &&
        joy_entity_read(*json, definition, error);
    return is_valid ? JOY_OK : error->status;
}

JoyStatus joy_parse_records(JoyEntityWorld *world, uint32_t slot, cJSON **records) {
    const char *text =
        joy_described_text(world->holdings.items[slot].description, JOY_ENTITY_COMPONENTS);
    *records = NULL;
    return joy_json_parse(text, strlen(text), records, &world->error);
}

const char *joy_entity_text(const JoyEntityWorld *world, JoyEntity entity, JoyEntityText which) {
    uint32_t slot = joy_entity_slot(world, entity);
    return slot == NO_INDEX || (uint32_t)which >= TEXT_COUNT
               ? NULL
               : joy_described_text(world->holdings.items[slot].description, which);
}

// The whole definition is read again, so that an edit passes the checks that a spawn and a load do.
static JoyStatus replace_text(JoyEntityWorld *world, uint32_t slot, JoyEntityText which,
                              const char *text) {
    Blob *old = world->holdings.items[slot].description;
    JoyBuffer *whole = emptied(&world->text);
    write_changed(old, which, text, whole);
    if (whole->failed) {
        return joy_fail_out_of_memory(&world->error);
    }
    cJSON *json;
    JoyEntityDefinition definition = {0};
    JoyStatus status = joy_parse_definition(whole->bytes.items, whole->bytes.count, &json,
                                            &definition, &world->error);
    if (status == JOY_OK) {
        Blob *changed = joy_describe_entity(world, &definition, joy_blob_serial(old, 0));
        if (changed) {
            joy_edit_holding(world, slot)->description = changed;
            joy_release_blob(old);
        } else {
            status = joy_fail_out_of_memory(&world->error);
        }
    }
    cJSON_Delete(json);
    return status;
}

JoyStatus joy_entity_set_text(JoyEntityWorld *world, JoyEntity entity, JoyEntityText which,
                              const char *text) {
    JoyStatus status;
    uint32_t slot = joy_slot_to_edit(world, entity, &status);
    if (slot == NO_INDEX) {
        return status;
    }
    if (!text || which == JOY_ENTITY_ID || (uint32_t)which >= TEXT_COUNT) {
        return joy_fail(&world->error, JOY_INVALID_ARGUMENT, "text",
                        "must be given for a name, a type, tags or components");
    }
    // On its own first: only one whole value may go into the definition.
    if (which >= JOY_ENTITY_TAGS) {
        cJSON *value = NULL;
        status = joy_json_parse(text, strlen(text), &value, &world->error);
        cJSON_Delete(value);
    }
    return status == JOY_OK ? replace_text(world, slot, which, text) : status;
}

JoyTransform joy_transform_at(const JoyEntityWorld *world, uint32_t slot) {
    const EntityPlace *place = &record_at(world, slot)->place;
    JoyQuat turn = place->turn;
    return (JoyTransform){place->position,
                          place->is_quaternion ? joy_quat_to_euler(turn)
                                               : (JoyVec3){turn.x, turn.y, turn.z},
                          place->scale};
}

bool joy_entity_transform(const JoyEntityWorld *world, JoyEntity entity, JoyTransform *transform) {
    uint32_t slot = joy_entity_slot(world, entity);
    if (slot != NO_INDEX) {
        *transform = joy_transform_at(world, slot);
    }
    return slot != NO_INDEX;
}

JoyStatus joy_entity_set_transform(JoyEntityWorld *world, JoyEntity entity,
                                   const JoyTransform *transform) {
    JoyStatus status;
    uint32_t slot = joy_slot_to_edit(world, entity, &status);
    if (slot == NO_INDEX) {
        return status;
    }
    JoyError *error = &world->error;
    if (!joy_check_vector(error, "position", transform->position, FLT_MAX) ||
        !joy_check_vector(error, "rotation", transform->rotation, FLT_MAX) ||
        !joy_check_vector(error, "scale", transform->scale, FLT_MAX)) {
        joy_error_inside(error, "transform");
        return error->status;
    }
    joy_edit_record(world, slot)->place = place_of(transform);
    joy_mark(world, slot, MARK_MISPLACED);
    return JOY_OK;
}
