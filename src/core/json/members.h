// Finds an object's members by key in constant time, where cJSON would walk the list for each.
#ifndef JOY_CORE_JSON_MEMBERS_H
#define JOY_CORE_JSON_MEMBERS_H

#include "core/json/json.h"
#include "core/json/name_index.h"

// Start with a zeroed one. It may be used for one object after another.
typedef struct JoyMembers {
    JoyNameIndex keys;
    union {
        cJSON **items; // in the order of the object, and so numbered as `keys` numbers them
        JoyArray untyped;
    };
} JoyMembers;

// Lists the object's members. A repeated key is merged on the way: it keeps its first place and its
// last value, so an object with one must be in a pool. False if memory ran out.
bool joy_members_index(JoyMembers *members, cJSON *object);

cJSON *joy_members_find(const JoyMembers *members, const char *key); // or NULL

void joy_members_free(JoyMembers *members);

// Gives `target` the value of `source`, and leaves it its key and its place. The two then share
// their children, so `target` must be in a pool.
void joy_json_assign(cJSON *target, const cJSON *source);

// Adds a last child that shares the value's children and borrows the key. NULL if memory ran out.
cJSON *joy_json_append(JoyJsonPool *pool, cJSON *parent, const char *key, const cJSON *value);

#endif
