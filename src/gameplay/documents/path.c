#include "gameplay/documents/path.h"

#include <stdio.h>

#include "core/json/fields.h"
#include "core/json/members.h"
#include "core/json/unicode.h"
#include "gameplay/documents/draft.h"

static const cJSON EMPTY_OBJECT = {.type = cJSON_Object};

static bool refuse_step(JoyError *error, uint32_t number, const JoyPathStep *step,
                        const cJSON *holder) {
    JoyShortText path;
    snprintf(path.text, sizeof path.text, "path[%u]", number);
    JoyShortText asked = joy_json_quote(step->key ? step->key : "");
    if (!step->key) {
        snprintf(asked.text, sizeof asked.text, "%u", step->index);
    }
    joy_fail(error, JOY_INVALID_ARGUMENT, path.text, "cannot be %s, since it leads into %s",
             asked.text, holder ? joy_json_describe(holder).text : "nothing");
    return false;
}

static bool can_enter(const cJSON *holder, const JoyPathStep *step) {
    return step->key ? cJSON_IsObject(holder) && joy_is_utf8(step->key) : cJSON_IsArray(holder);
}

static cJSON *child_at(const cJSON *holder, const JoyPathStep *step) {
    if (step->key) {
        return json_member(holder, step->key);
    }
    return step->index <= INT32_MAX ? cJSON_GetArrayItem(holder, (int)step->index) : NULL;
}

static bool run_out_of_memory(JoyError *error) {
    joy_fail_out_of_memory(error);
    return false;
}

bool joy_edit_at_path(JoyJsonPool *pool, cJSON *root, const JoyPathEdit *edit, JoyError *error) {
    cJSON *holder = NULL;
    cJSON *target = root;
    bool is_new = false;
    for (uint32_t i = 0; i < edit->count; i++) {
        const JoyPathStep *step = &edit->steps[i];
        holder = target;
        if (!can_enter(holder, step)) {
            return refuse_step(error, i, step, is_new ? NULL : holder);
        }
        target = child_at(holder, step);
        is_new = !target;
        if (is_new && !edit->value) {
            return true;
        }
        if (is_new && !step->key && step->index != (uint32_t)cJSON_GetArraySize(holder)) {
            return refuse_step(error, i, step, holder);
        }
        target = is_new ? joy_json_append(pool, holder, step->key, &EMPTY_OBJECT) : target;
        if (!target) {
            return run_out_of_memory(error);
        }
    }
    if (!edit->value) {
        cJSON_DetachItemViaPointer(holder, target);
        return true;
    }
    if (edit->is_draft && !joy_draft_restore(edit->value, target)) {
        return run_out_of_memory(error);
    }
    joy_json_assign(target, edit->value);
    return true;
}
