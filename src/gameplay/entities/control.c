#include "gameplay/entities/control.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/json/spelling.h"
#include "core/number_text.h"
#include "gameplay/entities/parts.h"
#include "gameplay/entities/store.h"

// False after the last value, or if the bytes are not one.
static bool take_value(Reader *stored, JoyIntentValue *value) {
    if (stored->size == 0) {
        return false;
    }
    uint8_t is_flag;
    value->name = joy_take_string(stored);
    joy_take_bytes(stored, &value->value, sizeof value->value);
    joy_take_bytes(stored, &is_flag, 1);
    value->is_flag = is_flag;
    stored->failed |= is_flag > 1 || !isfinite(value->value) ||
                      (is_flag && value->value != 0.0 && value->value != 1.0);
    return !stored->failed;
}

bool joy_is_stored_intent(Reader stored) {
    uint32_t count = 0;
    for (JoyIntentValue value; take_value(&stored, &value);) {
        count++;
    }
    return !stored.failed && count <= JOY_MAX_INTENT_VALUES;
}

static Reader intent_of(const JoyEntityWorld *world, JoyEntity entity) {
    uint32_t slot = joy_entity_slot(world, entity);
    return slot == NO_INDEX ? (Reader){0} : reader_of(&resident_at(world, slot)->intent);
}

double joy_entity_intent_number(const JoyEntityWorld *world, JoyEntity entity, const char *name) {
    Reader stored = intent_of(world, entity);
    for (JoyIntentValue value; name && take_value(&stored, &value);) {
        if (strcmp(value.name, name) == 0) {
            return value.value;
        }
    }
    return 0.0;
}

bool joy_entity_intent_value(const JoyEntityWorld *world, JoyEntity entity, uint32_t index,
                             JoyIntentValue *value) {
    Reader stored = intent_of(world, entity);
    for (JoyIntentValue next; take_value(&stored, &next);) {
        if (index-- == 0) {
            *value = next;
            return true;
        }
    }
    return false;
}

static JoyStatus check_intent(JoyError *error, JoyIntent intent) {
    if (intent.count > JOY_MAX_INTENT_VALUES) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "intent", "must have at most %d values, got %u",
                        JOY_MAX_INTENT_VALUES, intent.count);
    }
    for (uint32_t i = 0; i < intent.count; i++) {
        const JoyIntentValue *value = &intent.values[i];
        if (!value->name) {
            return joy_fail(error, JOY_INVALID_ARGUMENT, "intent", "has a value without a name");
        }
        if (!isfinite(value->value)) {
            char path[sizeof "intent" + sizeof(JoyShortText)] = "intent";
            memcpy(path + strlen(path), joy_json_path_step(value->name).text, sizeof(JoyShortText));
            return joy_fail(error, JOY_INVALID_ARGUMENT, path, "must be a finite number, got %s",
                            joy_double_text(value->value).text);
        }
    }
    return JOY_OK;
}

// The last value with the same name as this one; NULL if an earlier one has that name.
static const JoyIntentValue *value_for_place(JoyIntent intent, uint32_t place) {
    const JoyIntentValue *last = NULL;
    for (uint32_t i = 0; i < intent.count; i++) {
        if (strcmp(intent.values[i].name, intent.values[place].name) == 0) {
            if (i < place) {
                return NULL;
            }
            last = &intent.values[i];
        }
    }
    return last;
}

JoyStatus joy_entity_set_intent(JoyEntityWorld *world, JoyEntity entity, JoyIntent intent) {
    JoyStatus status;
    uint32_t slot = joy_slot_to_edit(world, entity, &status);
    if (slot == NO_INDEX || (status = check_intent(&world->error, intent)) != JOY_OK) {
        return status;
    }
    JoyBuffer *stored = emptied(&world->text); // the names may be those of the present intent
    for (uint32_t place = 0; place < intent.count; place++) {
        const JoyIntentValue *value = value_for_place(intent, place);
        if (value) {
            double number = value->is_flag ? value->value != 0.0 : value->value;
            joy_put_string(stored, value->name);
            joy_buffer_append(stored, &number, sizeof number);
            joy_buffer_append(stored, &value->is_flag, 1);
        }
    }
    if (stored->failed || !joy_copy_bytes(&resident_at(world, slot)->intent, stored->bytes.items,
                                          stored->bytes.count)) {
        return joy_fail_out_of_memory(&world->error);
    }
    joy_mark(world, slot, MARK_CHANGED);
    return JOY_OK;
}

void joy_reset_entity(JoyEntityWorld *world, JoyEntity entity) {
    uint32_t slot = joy_entity_slot(world, entity);
    if (slot == NO_INDEX) {
        return;
    }
    emptied(&resident_at(world, slot)->intent);
    joy_mark(world, slot, MARK_CHANGED);
    Part *behaviour = behaviour_at(world, slot);
    if (behaviour) {
        joy_run_quiet_hook(world, behaviour, &behaviour->instance.reset_control);
    }
}

JoyStatus joy_entity_receive_control(JoyEntityWorld *world, JoyEntity entity, JoyIntent intent) {
    if (joy_slot_to_change(world, entity) == NO_INDEX) {
        return world->error.status;
    }
    joy_reset_entity(world, entity);
    return joy_entity_set_intent(world, entity, intent);
}

bool joy_entity_world_has_controller(const JoyEntityWorld *world, uint32_t controller) {
    return controller > 0 && controller <= world->controllers.count &&
           world->controllers.items[controller - 1] != RELEASED_CONTROLLER;
}

JoyEntity joy_entity_world_possessed(const JoyEntityWorld *world, uint32_t controller) {
    return joy_entity_at(world, joy_entity_world_has_controller(world, controller)
                                    ? world->controllers.items[controller - 1]
                                    : NO_INDEX);
}

uint32_t joy_entity_possessed_by(const JoyEntityWorld *world, JoyEntity entity) {
    uint32_t slot = joy_entity_slot(world, entity);
    return slot == NO_INDEX ? 0 : record_at(world, slot)->controller;
}

JoyStatus joy_entity_world_create_controller(JoyEntityWorld *world, uint32_t *controller) {
    JoyStatus status = joy_check_entities_open(world);
    if (status != JOY_OK) {
        return status;
    }
    if (!ARRAY_RESERVE_EXTRA(world->controllers, 1)) {
        return joy_fail_out_of_memory(&world->error);
    }
    ARRAY_PUSH(world->controllers) = NO_INDEX;
    *controller = world->controllers.count;
    return JOY_OK;
}

void joy_free_controller_of(JoyEntityWorld *world, uint32_t slot) {
    uint32_t controller = record_at(world, slot)->controller;
    if (controller != 0) {
        world->controllers.items[controller - 1] = NO_INDEX;
        joy_edit_record(world, slot)->controller = 0;
    }
}

// `target` is a slot, NO_INDEX or RELEASED_CONTROLLER. The links all change before any hook runs.
static void aim_controller(JoyEntityWorld *world, uint32_t controller, uint32_t target) {
    uint32_t old = world->controllers.items[controller - 1];
    if (old == target) {
        return;
    }
    JoyEntity left = joy_entity_at(world, old);
    JoyEntity taken = {0};
    if (old != NO_INDEX) {
        joy_free_controller_of(world, old);
    }
    if (target < RELEASED_CONTROLLER) {
        taken = joy_entity_at(world, target);
        joy_free_controller_of(world, target);
        joy_edit_record(world, target)->controller = controller;
    }
    world->controllers.items[controller - 1] = target;
    joy_reset_entity(world, left);
    joy_reset_entity(world, taken);
}

JoyStatus joy_entity_world_release_controller(JoyEntityWorld *world, uint32_t controller) {
    JoyStatus status = joy_check_entities_open(world);
    if (status == JOY_OK && joy_entity_world_has_controller(world, controller)) {
        aim_controller(world, controller, RELEASED_CONTROLLER);
    }
    return status;
}

JoyStatus joy_entity_world_possess(JoyEntityWorld *world, uint32_t controller, const char *id) {
    JoyStatus status = joy_check_entities_open(world);
    if (status != JOY_OK) {
        return status;
    }
    if (!joy_entity_world_has_controller(world, controller)) {
        return id ? joy_fail(&world->error, JOY_UNKNOWN_HANDLE, "controller", "has been released")
                  : JOY_OK;
    }
    uint32_t slot = joy_slot_with_id(world, id);
    if (id && slot == NO_INDEX) {
        return joy_fail(&world->error, JOY_UNKNOWN_HANDLE, "id", "must be a live entity's, got %s",
                        joy_json_quote(id).text);
    }
    aim_controller(world, controller, slot);
    return JOY_OK;
}

JoyStatus joy_entity_world_update_controller(JoyEntityWorld *world, uint32_t controller,
                                             float delta_seconds, JoySampler *sampler,
                                             void *context) {
    JoyStatus status = joy_check_entities_open(world);
    if (status != JOY_OK) {
        return status;
    }
    JoyEntity entity = joy_entity_world_possessed(world, controller);
    if (!joy_check_range(&world->error, "deltaSeconds", delta_seconds, 0.0f, FLT_MAX)) {
        joy_reset_entity(world, entity);
        return JOY_INVALID_ARGUMENT;
    }
    if (!sampler) {
        return JOY_OK;
    }
    joy_reset_entity(world, entity);
    if (!joy_entity_world_contains(world, entity)) {
        return JOY_OK;
    }
    JoyIntent intent = {0};
    JoyHookCall call = {.object = context, .entity = entity, .delta_seconds = delta_seconds};
    HostCall host;
    joy_enter_host(world, &host, &call);
    status = joy_leave_host(world, &host, sampler(&call, &intent));
    return status == JOY_OK ? joy_entity_receive_control(world, entity, intent) : status;
}
