#include "core/json/members.h"

void joy_json_assign(cJSON *target, const cJSON *source) {
    cJSON assigned = *source;
    assigned.next = target->next;
    assigned.prev = target->prev;
    assigned.string = target->string;
    *target = assigned;
}

cJSON *joy_json_append(JoyJsonPool *pool, cJSON *parent, const char *key, const cJSON *value) {
    cJSON *child = pool_take(pool, sizeof *child);
    if (child) {
        *child = (cJSON){.string = (char *)key};
        joy_json_assign(child, value);
        cJSON_AddItemToArray(parent, child);
    }
    return child;
}

bool joy_members_index(JoyMembers *members, cJSON *object) {
    uint32_t count = (uint32_t)cJSON_GetArraySize(object);
    if (!joy_name_index_reset(&members->keys, count) ||
        !array_reserve(&members->untyped, count, sizeof(cJSON *))) {
        return false;
    }
    for (cJSON *member = object->child, *next = NULL; member; member = next) {
        next = member->next;
        uint32_t fresh = members->keys.count;
        uint32_t number = joy_name_index_add(&members->keys, member->string);
        if (number == fresh) {
            members->items[number] = member;
        } else {
            joy_json_assign(members->items[number], cJSON_DetachItemViaPointer(object, member));
        }
    }
    return true;
}

cJSON *joy_members_find(const JoyMembers *members, const char *key) {
    uint32_t number = joy_name_index_find(&members->keys, key);
    return number == JOY_NO_NAME ? NULL : members->items[number];
}

void joy_members_free(JoyMembers *members) {
    joy_name_index_free(&members->keys);
    joy_free(members->untyped.items);
    *members = (JoyMembers){0};
}
