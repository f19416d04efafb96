#include "gameplay/documents/draft.h"

#include "core/json/members.h"

// ECMAScript's array index: a plain whole number below 2^32 - 1.
static bool is_array_index(const char *key) {
    static const char LIMIT[] = "4294967295";
    size_t length = strlen(key);
    return length > 0 && strspn(key, "0123456789") == length && (key[0] != '0' || length == 1) &&
           (length < strlen(LIMIT) || (length == strlen(LIMIT) && strcmp(key, LIMIT) < 0));
}

// True if the original has keys that JavaScript moves, and the draft has moved none of the others.
static bool lost_its_order(const JoyMembers *draft, const cJSON *original) {
    bool has_index = false;
    uint32_t previous = 0;
    for (const cJSON *member = original->child; member; member = member->next) {
        uint32_t place = joy_name_index_find(&draft->keys, member->string);
        if (is_array_index(member->string)) {
            has_index = true;
        } else if (place != JOY_NO_NAME) {
            if (place < previous) {
                return false;
            }
            previous = place;
        }
    }
    return has_index;
}

static void move_to_end(cJSON *object, cJSON *member) {
    cJSON_AddItemToArray(object, cJSON_DetachItemViaPointer(object, member));
}

static bool restore_object(cJSON *draft, const cJSON *original) {
    JoyMembers members = {0};
    bool restored = joy_members_index(&members, draft);
    bool reorders = restored && lost_its_order(&members, original);
    uint32_t new_count = members.keys.count;
    for (const cJSON *old = original->child; old && restored; old = old->next) {
        cJSON *member = joy_members_find(&members, old->string);
        if (member) {
            new_count--;
            restored = joy_draft_restore(member, old);
            if (reorders) {
                move_to_end(draft, member);
            }
        }
    }
    // That has left the new keys in front.
    for (; reorders && new_count > 0; new_count--) {
        move_to_end(draft, draft->child);
    }
    joy_members_free(&members);
    return restored;
}

bool joy_draft_restore(cJSON *draft, const cJSON *original) {
    if (draft->type != original->type) {
        return true;
    }
    if (cJSON_IsObject(draft)) {
        return restore_object(draft, original);
    }
    if (cJSON_IsNumber(draft) && draft->valuedouble == original->valuedouble) {
        joy_json_assign(draft, original);
    }
    const cJSON *old = original->child;
    for (cJSON *element = draft->child; element && old; element = element->next, old = old->next) {
        if (!joy_draft_restore(element, old)) {
            return false;
        }
    }
    return true;
}
