#include "gameplay/entities/lifecycle.h"

#include "core/json/spelling.h"
#include "gameplay/entities/bytes.h"
#include "gameplay/entities/control.h"
#include "gameplay/entities/description.h"
#include "gameplay/entities/parts.h"
#include "gameplay/entities/store.h"
#include "gameplay/entities/structures.h"
#include "physics/world.h"

static void detach(JoyEntityWorld *world, uint32_t slot, Part *component) {
    joy_mark(world, slot, MARK_CHANGED);
    joy_end_part(world, &resident_at(world, slot)->parts, component);
}

static JoyStatus remove_body(JoyEntityWorld *world, uint32_t slot) {
    JoyBody body = joy_entity_body(world, joy_entity_at(world, slot));
    if (record_at(world, slot)->body.slot != NO_INDEX) {
        note_new_ownership(world->physics);
    }
    return body.id == 0.0 ? JOY_OK
                          : joy_as_physics_did(world, joy_world_remove_body(world->physics, body));
}

static bool events_may_name(const JoyEntityWorld *world, uint32_t slot) {
    return record_at(world, slot)->body.slot != NO_INDEX &&
           (world->physics->touches.count > 0 || world->physics->events.count > 0);
}

JoyStatus joy_remove_entity(JoyEntityWorld *world, uint32_t slot) {
    Leaver leaver = {slot, world->leavers};
    world->leavers = &leaver;
    joy_unlist_entity(world, slot);
    joy_free_controller_of(world, slot);
    joy_reset_entity(world, joy_entity_at(world, slot));
    Part *behaviour = behaviour_at(world, slot);
    if (behaviour) {
        joy_run_quiet_hook(world, behaviour, &behaviour->instance.on_end);
    }
    for (Part *last; (last = joy_last_part(resident_at(world, slot)->parts)) != behaviour;) {
        detach(world, slot, last);
    }
    JoyStatus status = remove_body(world, slot);
    status = status == JOY_OK ? joy_drop_structure(world, slot) : status;
    resident_at(world, slot)->parts = NULL;
    world->leavers = leaver.outer;
    joy_retire_entity(world, slot, events_may_name(world, slot));
    joy_release_part(world, behaviour);
    return status;
}

void joy_take_back_entity(JoyEntityWorld *world, JoyEntity entity) {
    uint32_t slot = joy_listed_slot(world, entity);
    if (slot != NO_INDEX) {
        JoyError cause = world->error;
        joy_remove_entity(world, slot);
        world->error = cause;
    }
}

JoyStatus joy_remove_entities(JoyEntityWorld *world) {
    JoyStatus status = JOY_OK;
    while (world->ledger.count > 0) {
        JoyStatus removal = joy_remove_entity(world, world->ledger.listed.first);
        status = removal == JOY_OK ? status : removal;
    }
    return status;
}

JoyStatus joy_entity_world_remove(JoyEntityWorld *world, JoyEntity entity) {
    uint32_t slot = joy_slot_to_change(world, entity);
    return slot == NO_INDEX ? world->error.status : joy_remove_entity(world, slot);
}

JoyStatus joy_entity_world_clear(JoyEntityWorld *world) {
    JoyStatus status = joy_check_entities_open(world);
    if (status == JOY_OK) {
        bool was_clearing = world->is_clearing;
        world->is_clearing = true;
        status = joy_remove_entities(world);
        world->is_clearing = was_clearing;
        emptied(&world->requests);
        emptied(&world->batch);
    }
    return status;
}

// Leaves the part with the caller if memory runs out.
static JoyStatus give_part(JoyEntityWorld *world, uint32_t slot, Part *part) {
    part->entity = joy_entity_at(world, slot);
    joy_append_part(&resident_at(world, slot)->parts, part);
    if (!joy_enrol_entity(world, slot)) {
        joy_unlink_part(&resident_at(world, slot)->parts, part);
        return joy_fail_out_of_memory(&world->error);
    }
    joy_mark(world, slot, MARK_CHANGED);
    part->users++;
    return JOY_OK;
}

static bool check_room_for(JoyEntityWorld *world, uint32_t slot, const char *type) {
    if (joy_find_component(world, slot, type)) {
        joy_fail(&world->error, JOY_CONFLICT, "type", "%s is attached already",
                 joy_json_quote(type).text);
        return false;
    }
    if (joy_entity_component_type(world, joy_entity_at(world, slot), JOY_MAX_COMPONENTS - 1)) {
        joy_fail(&world->error, JOY_LIMIT_EXCEEDED, "components", "must number at most %d",
                 JOY_MAX_COMPONENTS);
        return false;
    }
    return true;
}

// Ends the caller's use of the component.
static JoyStatus attach(JoyEntityWorld *world, uint32_t slot, Part *component) {
    JoyStatus status = check_room_for(world, slot, component->text)
                           ? give_part(world, slot, component)
                           : world->error.status;
    if (status == JOY_OK) {
        status = joy_run_hook(world, component, &component->instance.on_start, NULL);
    }
    if (status != JOY_OK && component->is_attached) {
        detach(world, slot, component);
    }
    joy_release_part(world, component);
    return status;
}

static void write_origin(JoyEntityWorld *world, const char *type, const cJSON *record,
                         const char *absent) {
    joy_put_string(emptied(&world->text), type);
    joy_put_json(&world->text, record, absent);
}

JoyStatus joy_entity_add_component(JoyEntityWorld *world, JoyEntity entity, const char *type,
                                   const JoyInstance *component) {
    uint32_t slot = joy_slot_to_change(world, entity);
    if (slot == NO_INDEX || !joy_check_type_name(&world->error, type)) {
        return joy_refuse_instance(world, component);
    }
    // A restore may have to make it again, from its type's factory and its authored record.
    bool is_registered = joy_find_maker(&world->component_types, type);
    cJSON *records = NULL;
    Part *part = NULL;
    if (!is_registered || joy_parse_records(world, slot, &records) == JOY_OK) {
        write_origin(world, type, json_member(records, type), "{}");
        part = joy_allocate_part(world);
    }
    cJSON_Delete(records);
    if (!part) {
        return joy_refuse_instance(world, component);
    }
    world->has_unregistered_parts |= !is_registered;
    part->instance = *component;
    return attach(world, slot, part);
}

JoyStatus joy_entity_remove_component(JoyEntityWorld *world, JoyEntity entity, const char *type) {
    JoyStatus status = joy_check_entities_open(world);
    if (status != JOY_OK) {
        return status;
    }
    uint32_t slot = joy_entity_slot(world, entity);
    Part *component = joy_find_component(world, slot, type);
    if (!component) {
        return joy_fail(&world->error, JOY_UNKNOWN_HANDLE, "type", "is not attached to the entity");
    }
    detach(world, slot, component);
    return JOY_OK;
}

// A spawn that is under way. Its entity may be edited or removed by any hook.
typedef struct Spawn {
    JoyEntityWorld *world;
    JoyEntity entity;
    uint32_t slot;
    Blob *described;      // a reference to the description that `records` agree with
    const cJSON *records; // the definition's, or `parsed`
    cJSON *parsed;
} Spawn;

static bool is_listed(const Spawn *spawn) {
    return joy_entity_world_contains(spawn->world, spawn->entity);
}

static void note_description(Spawn *spawn) {
    joy_release_blob(spawn->described);
    spawn->described = spawn->world->holdings.items[spawn->slot].description;
    asset_retain(&spawn->described->asset);
}

static JoyStatus refresh_records(Spawn *spawn) {
    if (spawn->world->holdings.items[spawn->slot].description == spawn->described) {
        return JOY_OK;
    }
    note_description(spawn);
    cJSON_Delete(spawn->parsed);
    JoyStatus status = joy_parse_records(spawn->world, spawn->slot, &spawn->parsed);
    spawn->records = spawn->parsed;
    return status;
}

static JoyStatus attach_authored(Spawn *spawn, const cJSON *authored) {
    JoyEntityWorld *world = spawn->world;
    const Maker *maker = joy_find_maker(&world->component_types, authored->string);
    if (!maker || !is_listed(spawn)) {
        return JOY_OK;
    }
    JoyStatus status = refresh_records(spawn);
    const cJSON *record = spawn->parsed ? json_member(spawn->parsed, authored->string) : authored;
    if (status != JOY_OK || !record) {
        return status;
    }
    write_origin(world, authored->string, record, "");
    Part *component = joy_make_part(world, maker, spawn->entity);
    if (!component) {
        return world->error.status;
    }
    if (!is_listed(spawn)) {
        joy_release_part(world, component);
        return JOY_OK;
    }
    return attach(world, spawn->slot, component);
}

static JoyStatus set_up(Spawn *spawn, bool with_joints) {
    JoyEntityWorld *world = spawn->world;
    JoyStatus status = JOY_OK;
    for (const cJSON *record = spawn->records ? spawn->records->child : NULL;
         record && status == JOY_OK; record = record->next) {
        status = attach_authored(spawn, record);
    }
    Part *behaviour = is_listed(spawn) ? behaviour_at(world, spawn->slot) : NULL;
    if (status == JOY_OK && behaviour) {
        status = joy_run_hook(world, behaviour, &behaviour->instance.on_start, NULL);
    }
    if (status != JOY_OK || !world->build || !is_listed(spawn)) {
        return status;
    }
    status = refresh_records(spawn);
    return status == JOY_OK ? world->build(world, spawn->slot, spawn->records, with_joints)
                            : status;
}

static bool check_id_is_free(JoyEntityWorld *world, const char *id) {
    if (joy_slot_with_id(world, id) != NO_INDEX) {
        joy_fail(&world->error, JOY_CONFLICT, "id", "belongs to a live entity");
        return false;
    }
    return true;
}

// `behaviour` is left NULL for a plain type.
static JoyStatus make_behaviour(JoyEntityWorld *world, const char *type, Part **behaviour) {
    const Maker *maker = joy_find_maker(&world->types, type);
    if (!maker && !world->accepts_unknown_types) {
        return joy_fail(&world->error, JOY_INVALID_DOCUMENT, "type",
                        "must be built in or listed in entityTypes, got %s",
                        joy_json_quote(type).text);
    }
    if (!maker || !maker->factory) {
        return JOY_OK;
    }
    write_origin(world, type, NULL, "");
    *behaviour = joy_make_part(world, maker, (JoyEntity){0});
    return *behaviour ? JOY_OK : world->error.status;
}

JoyStatus joy_spawn_entity(JoyEntityWorld *world, const JoyEntityDefinition *definition,
                           bool with_joints, JoyEntity *entity) {
    Part *behaviour = NULL;
    if (!check_id_is_free(world, definition->id) ||
        make_behaviour(world, definition->type, &behaviour) != JOY_OK) {
        return world->error.status;
    }
    joy_forget_departed(world);
    // The factory may have taken the id.
    uint32_t slot = !behaviour || check_id_is_free(world, definition->id)
                        ? joy_list_entity(world, definition)
                        : NO_INDEX;
    JoyStatus status = slot == NO_INDEX ? world->error.status : JOY_OK;
    Spawn spawn = {world, joy_entity_at(world, slot), slot, .records = definition->components};
    if (status == JOY_OK && behaviour) {
        status = give_part(world, slot, behaviour);
    }
    joy_release_part(world, behaviour);
    if (status == JOY_OK) {
        note_description(&spawn);
        status = set_up(&spawn, with_joints);
    }
    joy_release_blob(spawn.described);
    cJSON_Delete(spawn.parsed);
    if (status != JOY_OK) {
        joy_take_back_entity(world, spawn.entity);
    } else if (entity) {
        *entity = spawn.entity;
    }
    return status;
}

JoyStatus joy_entity_world_spawn(JoyEntityWorld *world, const char *definition, size_t size,
                                 JoyEntity *entity) {
    JoyStatus status =
        world->is_clearing ? joy_refuse_while_busy(world) : joy_check_entities_open(world);
    if (status != JOY_OK) {
        return status;
    }
    cJSON *json;
    JoyEntityDefinition read = {0};
    status = joy_parse_definition(definition, size, &json, &read, &world->error);
    if (status == JOY_OK) {
        status = joy_spawn_entity(world, &read, true, entity);
    }
    if (status != JOY_OK && status != JOY_OUT_OF_MEMORY && read.id) {
        joy_error_prefix(&world->error, "entity %s: ", joy_json_quote(read.id).text);
    }
    cJSON_Delete(json);
    return status;
}
