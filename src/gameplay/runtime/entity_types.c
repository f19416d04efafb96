#include "gameplay/runtime/entity_types.h"

#include "core/error.h"
#include "core/json/spelling.h"
#include "core/json/unicode.h"

static const char *const BUILT_IN_TYPES[] = {"entity", "character", "player-character"};

enum { BUILT_IN_COUNT = sizeof BUILT_IN_TYPES / sizeof *BUILT_IN_TYPES };

static bool register_type(JoyNameIndex *types, const char *type, JoyError *error) {
    if (!type || joy_is_blank(type)) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "entityTypes", "must not hold a blank type");
        return false;
    }
    uint32_t next = types->count;
    uint32_t first = joy_name_index_add(types, type);
    if (first != next) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "entityTypes", "must not hold %s%s",
                 joy_json_quote(type).text,
                 first < BUILT_IN_COUNT ? ", which is built in" : " twice");
    }
    return first == next;
}

bool joy_register_entity_types(const JoyRuntimeOptions *options, JoyNameIndex *types,
                               JoyError *error) {
    uint32_t count = options->entity_type_count;
    if (count > UINT32_MAX - BUILT_IN_COUNT ||
        !joy_name_index_reset(types, count + BUILT_IN_COUNT)) {
        joy_fail_out_of_memory(error);
        return false;
    }
    for (uint32_t i = 0; i < BUILT_IN_COUNT; i++) {
        joy_name_index_add(types, BUILT_IN_TYPES[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!register_type(types, options->entity_types[i], error)) {
            return false;
        }
    }
    return true;
}
