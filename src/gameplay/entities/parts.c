#include "gameplay/entities/parts.h"

#include <string.h>

#include "gameplay/entities/store.h"
#include "physics/world.h"

// Physics is told that it is stepping, so that a hook can neither step nor destroy it.
void joy_enter_host(JoyEntityWorld *world, HostCall *host, JoyHookCall *call) {
    host->was_stepping = world->physics && world->physics->is_stepping;
    if (world->physics) {
        world->physics->is_stepping = true;
    }
    host->was_in_update_hook = world->is_in_update_hook;
    host->error.path[0] = host->error.message[0] = '\0';
    world->is_in_update_hook = false;
    world->depth++;
    call->world = world;
    call->error = &host->error;
}

JoyStatus joy_leave_host(JoyEntityWorld *world, HostCall *host, JoyStatus status) {
    world->depth--;
    world->is_in_update_hook = host->was_in_update_hook;
    if (world->physics) {
        world->physics->is_stepping = host->was_stepping;
    }
    if (status != JOY_OK) {
        joy_fail(&world->error, status, "", "%s",
                 *host->error.message ? host->error.message : "a hook failed");
        memcpy(world->error.path, host->error.path, strlen(host->error.path));
    }
    return status;
}

static JoyStatus call_hook(JoyEntityWorld *world, const Part *part, JoyHook *const *hook,
                           const JoyHookCall *details) {
    JoyHookCall call = details ? *details : (JoyHookCall){0};
    call.object = part->instance.object;
    call.entity = part->entity;
    HostCall host;
    joy_enter_host(world, &host, &call);
    world->is_in_update_hook = hook == &part->instance.update;
    return joy_leave_host(world, &host, (*hook)(&call));
}

// The calls that a hook makes may fail, and must not hide why its entity is being removed.
static void call_quiet_hook(JoyEntityWorld *world, const Part *part, JoyHook *const *hook) {
    if (*hook) {
        JoyError kept = world->error;
        call_hook(world, part, hook, NULL);
        world->error = kept;
    }
}

JoyStatus joy_run_hook(JoyEntityWorld *world, Part *part, JoyHook *const *hook,
                       const JoyHookCall *details) {
    if (!*hook) {
        return JOY_OK;
    }
    part->users++;
    JoyStatus status = call_hook(world, part, hook, details);
    joy_release_part(world, part);
    return status;
}

void joy_run_quiet_hook(JoyEntityWorld *world, Part *part, JoyHook *const *hook) {
    part->users++;
    call_quiet_hook(world, part, hook);
    joy_release_part(world, part);
}

void joy_release_part(JoyEntityWorld *world, Part *part) {
    if (part && --part->users == 0) {
        call_quiet_hook(world, part, &part->instance.drop);
        joy_free(part);
    }
}

JoyStatus joy_refuse_instance(JoyEntityWorld *world, const JoyInstance *instance) {
    Part refused = {.instance = *instance};
    call_quiet_hook(world, &refused, &refused.instance.drop);
    return world->error.status;
}

Part *joy_allocate_part(JoyEntityWorld *world) {
    const JoyBuffer *text = &world->text;
    Part *part = text->failed ? NULL : joy_allocate(sizeof *part + text->bytes.count);
    if (!part) {
        joy_fail_out_of_memory(&world->error);
        return NULL;
    }
    *part = (Part){.users = 1, .serial = world->next_part++, .text_size = text->bytes.count};
    if (part->text_size > 0) {
        memcpy(part->text, text->bytes.items, part->text_size);
    }
    return part;
}

Part *joy_make_part(JoyEntityWorld *world, const Maker *maker, JoyEntity entity) {
    Part *part = joy_allocate_part(world);
    if (!part) {
        return NULL;
    }
    part->entity = entity;
    part->is_behaviour = entity.id == 0.0;
    JoyHookCall call = {.object = maker->context, .entity = entity, .type = part->text};
    if (!part->is_behaviour) {
        const char *record = part->text + strlen(part->text) + 1;
        call.data = (const uint8_t *)record;
        call.size = (uint32_t)strlen(record);
    }
    HostCall host;
    joy_enter_host(world, &host, &call);
    if (joy_leave_host(world, &host, maker->factory(&call, &part->instance)) != JOY_OK) {
        joy_free(part);
        return NULL;
    }
    return part;
}

void joy_append_part(Part **list, Part *part) {
    while (*list) {
        list = &(*list)->next;
    }
    *list = part;
    part->next = NULL;
    part->is_attached = true;
}

void joy_unlink_part(Part **list, Part *part) {
    while (*list != part) {
        list = &(*list)->next;
    }
    *list = part->next;
    part->is_attached = false;
}

Part *joy_last_part(Part *list) {
    while (list && list->next) {
        list = list->next;
    }
    return list;
}

void joy_end_part(JoyEntityWorld *world, Part **list, Part *part) {
    joy_unlink_part(list, part);
    call_quiet_hook(world, part, &part->instance.on_end);
    joy_release_part(world, part);
}

Part *joy_find_component(const JoyEntityWorld *world, uint32_t slot, const char *type) {
    Part *part = slot != NO_INDEX && type ? resident_at(world, slot)->parts : NULL;
    while (part && (part->is_behaviour || strcmp(part->text, type) != 0)) {
        part = part->next;
    }
    return part;
}

const JoyInstance *joy_entity_behaviour(const JoyEntityWorld *world, JoyEntity entity) {
    uint32_t slot = joy_entity_slot(world, entity);
    const Part *part = slot == NO_INDEX ? NULL : behaviour_at(world, slot);
    return part ? &part->instance : NULL;
}

const JoyInstance *joy_entity_component(const JoyEntityWorld *world, JoyEntity entity,
                                        const char *type) {
    const Part *part = joy_find_component(world, joy_entity_slot(world, entity), type);
    return part ? &part->instance : NULL;
}

const char *joy_entity_component_type(const JoyEntityWorld *world, JoyEntity entity,
                                      uint32_t index) {
    uint32_t slot = joy_entity_slot(world, entity);
    const Part *part = slot == NO_INDEX ? NULL : resident_at(world, slot)->parts;
    while (part && (part->is_behaviour || index-- > 0)) {
        part = part->next;
    }
    return part ? part->text : NULL;
}
