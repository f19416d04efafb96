#include "gameplay/entities/revive.h"

#include <string.h>

#include "core/archive.h"
#include "core/json/spelling.h"
#include "gameplay/entities/capture.h"
#include "gameplay/entities/control.h"
#include "gameplay/entities/parts.h"
#include "gameplay/entities/store.h"
#include "gameplay/entities/systems.h"

// A walk over the parts in an entity's extras.
typedef struct StoredParts {
    const Blob *extras;
    Reader intent, rest;
    uint32_t count; // taken so far
    // The part that was taken last.
    uint32_t flags, serial;
    Reader origin, state;
} StoredParts;

static StoredParts parts_in(const Blob *extras) {
    StoredParts stored = {extras};
    if (extras) {
        stored.rest = (Reader){(const uint8_t *)extras->bytes, extras->size};
        stored.intent = joy_take_piece(&stored.rest);
    }
    return stored;
}

static bool take_part(StoredParts *stored) {
    if (stored->rest.size == 0) {
        return false;
    }
    stored->flags = joy_take_number(&stored->rest);
    stored->origin = joy_take_piece(&stored->rest);
    stored->state = joy_take_piece(&stored->rest);
    stored->serial = stored->extras ? joy_blob_serial(stored->extras, stored->count) : 0;
    stored->count++;
    return true;
}

static Part *part_with_serial(Part *list, uint32_t serial) {
    while (list && list->serial != serial) {
        list = list->next;
    }
    return list;
}

// NULL and the error if there is none.
static const Maker *maker_of(JoyEntityWorld *world, const StoredParts *stored, const char *id) {
    bool is_behaviour = stored->flags & PART_IS_BEHAVIOUR;
    const char *type = (const char *)stored->origin.data;
    const Maker *maker =
        joy_find_maker(is_behaviour ? &world->types : &world->component_types, type);
    if (!maker || !maker->factory) {
        joy_fail(&world->error, JOY_CONFLICT, is_behaviour ? "entityTypes" : "components",
                 "must have a factory for %s, which entity %s needs", joy_json_quote(type).text,
                 joy_json_quote(id).text);
        return NULL;
    }
    return maker;
}

JoyStatus joy_check_loadable(JoyEntityWorld *world) {
    for (uint32_t slot = 0; world->has_unregistered_parts && slot < world->holdings.count; slot++) {
        const Holding *holding = &world->holdings.items[slot];
        for (StoredParts stored = parts_in(holding->extras); take_part(&stored);) {
            if (!maker_of(world, &stored, holding->description->bytes)) {
                return JOY_CONFLICT;
            }
        }
    }
    return JOY_OK;
}

JoyStatus joy_check_revivable(JoyEntityWorld *world, uint32_t slot, const Holding *holding) {
    for (StoredParts stored = parts_in(holding->extras); take_part(&stored);) {
        if (!part_with_serial(resident_at(world, slot)->parts, stored.serial) &&
            !maker_of(world, &stored, holding->description->bytes)) {
            return JOY_CONFLICT;
        }
    }
    return JOY_OK;
}

// During a rewind, exactly the slots that are marked as changed are out of the lookups.
void joy_begin_rewind(JoyEntityWorld *world) {
    for (uint32_t i = 0; i < world->marked[MARK_CHANGED].count; i++) {
        if (world->marked[MARK_CHANGED].items[i] < world->records.count) {
            joy_unindex_entity(world, world->marked[MARK_CHANGED].items[i]);
        }
    }
}

void joy_leave_entity(void *owner, uint32_t slot) {
    if (!(resident_at(owner, slot)->marks & 1U << MARK_CHANGED)) {
        joy_unindex_entity(owner, slot);
        joy_mark(owner, slot, MARK_CHANGED);
    }
}

void joy_enter_entity(void *owner, uint32_t slot) { joy_mark(owner, slot, MARK_CHANGED); }

void joy_leave_holding(void *owner, uint32_t slot) {
    const Holding *holding = &((JoyEntityWorld *)owner)->holdings.items[slot];
    joy_leave_entity(owner, slot);
    joy_release_blob(holding->description);
    joy_release_blob(holding->extras);
}

void joy_enter_holding(void *owner, uint32_t slot) {
    const Holding *holding = &((JoyEntityWorld *)owner)->holdings.items[slot];
    joy_enter_entity(owner, slot);
    asset_retain((JoyAsset *)holding->description);
    asset_retain((JoyAsset *)holding->extras);
}

void joy_end_rewind(JoyEntityWorld *world) {
    for (uint32_t i = 0; i < world->marked[MARK_CHANGED].count; i++) {
        if (world->marked[MARK_CHANGED].items[i] < world->records.count) {
            joy_index_entity(world, world->marked[MARK_CHANGED].items[i]);
        }
    }
}

static const Blob *extras_at(const JoyEntityWorld *world, uint32_t slot) {
    return slot < world->holdings.count ? world->holdings.items[slot].extras : NULL;
}

static bool is_stored(const Blob *extras, const Part *part) {
    for (StoredParts stored = parts_in(extras); take_part(&stored);) {
        if (stored.serial == part->serial) {
            return true;
        }
    }
    return false;
}

// Drops the parts that are not in `extras`.
static void drop_parts(JoyEntityWorld *world, uint32_t slot, const Blob *extras) {
    for (Part *part = resident_at(world, slot)->parts, *next; part; part = next) {
        next = part->next;
        if (!is_stored(extras, part)) {
            joy_unlink_part(&resident_at(world, slot)->parts, part);
            joy_release_part(world, part);
        }
    }
}

void joy_drop_all_parts(JoyEntityWorld *world) {
    joy_set_access(world, ACCESS_RESTORING);
    for (uint32_t slot = 0; slot < world->residents.count; slot++) {
        drop_parts(world, slot, NULL);
    }
    joy_set_access(world, ACCESS_OPEN);
}

static Part *remake_part(JoyEntityWorld *world, uint32_t slot, const StoredParts *stored) {
    const Maker *maker = maker_of(world, stored, id_at(world, slot));
    JoyEntity entity = joy_entity_at(world, slot);
    joy_buffer_append(emptied(&world->text), stored->origin.data, stored->origin.size);
    Part *part = maker ? joy_make_part(world, maker,
                                       stored->flags & PART_IS_BEHAVIOUR ? (JoyEntity){0} : entity)
                       : NULL;
    if (part) {
        part->entity = entity;
        part->serial = stored->serial;
    }
    return part;
}

// The parts that are left are in their stored order, so the missing ones go between them.
static JoyStatus remake_parts(JoyEntityWorld *world, uint32_t slot) {
    Part **link = &resident_at(world, slot)->parts;
    for (StoredParts stored = parts_in(extras_at(world, slot)); take_part(&stored);) {
        if (!*link || (*link)->serial != stored.serial) {
            Part *part = remake_part(world, slot, &stored);
            if (!part) {
                return world->error.status;
            }
            part->is_attached = true;
            part->next = *link;
            *link = part;
            if (!joy_enrol_entity(world, slot)) {
                joy_unlink_part(link, part);
                joy_release_part(world, part);
                return joy_fail_out_of_memory(&world->error);
            }
        }
        link = &(*link)->next;
    }
    return JOY_OK;
}

static JoyStatus restore_parts(JoyEntityWorld *world, uint32_t slot) {
    JoyStatus status = JOY_OK;
    Part *part = resident_at(world, slot)->parts;
    for (StoredParts stored = parts_in(extras_at(world, slot));
         status == JOY_OK && take_part(&stored); part = part->next) {
        JoyHookCall details = {.data = stored.flags & PART_HAS_STATE ? stored.state.data : NULL,
                               .size = stored.state.size};
        status = joy_run_hook(world, part, &part->instance.restore, &details);
    }
    return status;
}

static JoyStatus revive(JoyEntityWorld *world) {
    const uint32_t *slots = world->marked[MARK_CHANGED].items;
    uint32_t count = world->marked[MARK_CHANGED].count;
    bool has_intents = true;
    for (uint32_t i = 0; i < count; i++) {
        Reader intent = parts_in(extras_at(world, slots[i])).intent;
        has_intents &=
            joy_copy_bytes(&resident_at(world, slots[i])->intent, intent.data, intent.size);
        drop_parts(world, slots[i], extras_at(world, slots[i]));
    }
    JoyStatus status = has_intents ? JOY_OK : joy_fail_out_of_memory(&world->error);
    for (uint32_t i = 0; i < count && status == JOY_OK; i++) {
        status = remake_parts(world, slots[i]);
    }
    const Roster *roster = joy_tidy_roster(world, DUTY_STATE);
    for (uint32_t i = 0; i < roster->entries.count && status == JOY_OK; i++) {
        status = restore_parts(world, roster->entries.items[i].slot);
    }
    return status == JOY_OK ? joy_restore_systems(world) : status;
}

JoyStatus joy_revive_entities(JoyEntityWorld *world) {
    joy_set_access(world, ACCESS_RESTORING);
    JoyStatus status = revive(world);
    joy_set_access(world, ACCESS_OPEN);
    return status;
}

// A behaviour comes first and has no record. A component's record is a JSON object.
static JoyStatus check_origin(const StoredParts *stored, JoyError *error) {
    Reader origin = stored->origin;
    joy_take_string(&origin);
    const char *record = joy_take_string(&origin);
    bool is_valid = !stored->rest.failed && !origin.failed && origin.size == 0 &&
                    stored->flags <= (PART_IS_BEHAVIOUR | PART_HAS_STATE) &&
                    (stored->flags & PART_HAS_STATE || stored->state.size == 0);
    if (stored->flags & PART_IS_BEHAVIOUR) {
        is_valid &= stored->count == 1 && !*record;
    } else if (is_valid) {
        cJSON *json = NULL;
        if (joy_json_parse(record, strlen(record), &json, error) == JOY_OUT_OF_MEMORY) {
            return JOY_OUT_OF_MEMORY;
        }
        is_valid = cJSON_IsObject(json);
        cJSON_Delete(json);
    }
    return is_valid ? JOY_OK : joy_fail_damaged(error, "a behaviour or component is malformed");
}

static JoyStatus check_extras(Reader bytes, uint32_t *part_count, JoyError *error) {
    StoredParts stored = {.rest = bytes};
    if (!joy_is_stored_intent(joy_take_piece(&stored.rest))) {
        return joy_fail_damaged(error, "an intent is malformed");
    }
    const char *types[JOY_MAX_COMPONENTS];
    uint32_t count = 0;
    while (take_part(&stored)) {
        if (check_origin(&stored, error) != JOY_OK) {
            return error->status;
        }
        if (stored.flags & PART_IS_BEHAVIOUR) {
            continue;
        }
        const char *type = joy_take_string(&stored.origin);
        bool is_extra = count == JOY_MAX_COMPONENTS;
        for (uint32_t i = 0; i < count; i++) {
            is_extra |= strcmp(types[i], type) == 0;
        }
        if (is_extra) {
            return joy_fail_damaged(error, "an entity has a component too many");
        }
        types[count++] = type;
    }
    *part_count = stored.count;
    return JOY_OK;
}

JoyStatus joy_load_extras(JoyEntityWorld *world, uint32_t slot, Reader stored) {
    uint32_t part_count = 0;
    if (stored.size == 0) {
        return JOY_OK;
    }
    if (check_extras(stored, &part_count, &world->error) != JOY_OK) {
        return world->error.status;
    }
    JoyBuffer *extras = emptied(&world->text);
    joy_buffer_append(extras, stored.data, stored.size);
    for (uint32_t i = 0; i < part_count; i++) {
        joy_put_number(extras, world->next_part++);
    }
    Holding *holding = joy_edit_holding(world, slot);
    holding->extras = joy_make_blob(extras, stored.size);
    return holding->extras ? joy_check_revivable(world, slot, holding)
                           : joy_fail_out_of_memory(&world->error);
}
