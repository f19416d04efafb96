#include "gameplay/documents/unknown_keys.h"

static const char SCHEMA_KEY[] = "$schema";

bool joy_is_known_key(const char *key, const char *const *known) {
    while (*known && !json_same_key(key, *known)) {
        known++;
    }
    return *known != NULL;
}

void joy_open_authored_object(JoyJsonWriter *writer, const char *key, const cJSON *object) {
    joy_json_open(writer, key, '{');
    const cJSON *schema = json_member(object, SCHEMA_KEY);
    if (schema) {
        joy_json_write_value(writer, SCHEMA_KEY, schema);
    }
}

void joy_close_authored_object(JoyJsonWriter *writer, const cJSON *object,
                               const char *const *known) {
    for (const cJSON *member = object ? object->child : NULL; member; member = member->next) {
        if (!joy_is_known_key(member->string, known) &&
            !json_same_key(member->string, SCHEMA_KEY)) {
            joy_json_write_value(writer, member->string, member);
        }
    }
    joy_json_close(writer, '}');
}
