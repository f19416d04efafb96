#include "gameplay/entities/systems.h"

#include "gameplay/entities/parts.h"
#include "gameplay/entities/store.h"

// The types that a search asks for: the caller's list, or a system's run of strings.
typedef struct Required {
    const char *const *types;
    uint32_t count;
    Reader packed;
} Required;

static bool has_required(const JoyEntityWorld *world, uint32_t slot, Required required) {
    bool has_all = true;
    for (uint32_t i = 0; has_all && i < required.count; i++) {
        has_all = joy_find_component(world, slot, required.types[i]);
    }
    while (has_all && required.packed.size > 0) {
        has_all = joy_find_component(world, slot, joy_take_string(&required.packed));
    }
    return has_all;
}

static uint32_t search(JoyEntityWorld *world, Required required, double serial, JoyEntity *found) {
    uint32_t count = 0;
    if (required.count == 0 && required.packed.size == 0) {
        for (uint32_t slot = world->ledger.listed.first;
             slot != NO_INDEX && record_at(world, slot)->serial < serial;
             slot = record_at(world, slot)->next) {
            found[count++] = joy_entity_at(world, slot);
        }
        return count;
    }
    const Roster *roster = joy_tidy_roster(world, DUTY_COMPONENTS);
    for (uint32_t i = 0; i < roster->entries.count; i++) {
        RosterEntry entry = roster->entries.items[i];
        if (entry.serial < serial && has_required(world, entry.slot, required)) {
            found[count++] = joy_entity_at(world, entry.slot);
        }
    }
    return count;
}

uint32_t joy_entity_world_query(JoyEntityWorld *world, const char *const *types,
                                uint32_t type_count, JoyEntity *entities) {
    return search(world, (Required){types, type_count}, world->ledger.next_serial, entities);
}

bool joy_match_system(JoyEntityWorld *world, const Part *system, double serial) {
    if (!ARRAY_RESERVE(world->matches, world->ledger.count)) {
        return false;
    }
    Required required = {.packed = {(const uint8_t *)system->text, system->text_size}};
    world->matches.count = search(world, required, serial, world->matches.items);
    return true;
}

// Its `data` is NULL if there is none.
static Reader state_with_key(const JoyEntityWorld *world, uint32_t key) {
    for (Reader states = reader_of(&world->system_states); states.size > 0;) {
        bool is_wanted = joy_take_number(&states) == key;
        Reader state = joy_take_piece(&states);
        if (is_wanted) {
            return state;
        }
    }
    return (Reader){0};
}

static JoyStatus restore_system(JoyEntityWorld *world, Part *system) {
    Reader state = state_with_key(world, system->state_key);
    return state.data ? joy_run_hook(world, system, &system->instance.restore,
                                     &(JoyHookCall){.data = state.data, .size = state.size})
                      : JOY_OK;
}

JoyStatus joy_restore_systems(JoyEntityWorld *world) {
    JoyStatus status = JOY_OK;
    for (Part *system = world->systems; system && status == JOY_OK; system = system->next) {
        status = restore_system(world, system);
    }
    return status;
}

JoyStatus joy_capture_systems(JoyEntityWorld *world) {
    JoyBuffer *fresh = emptied(&world->text);
    for (Part *system = world->systems; system; system = system->next) {
        if (system->instance.save) {
            joy_put_number(fresh, system->state_key);
            uint32_t start = joy_begin_piece(fresh);
            if (joy_run_hook(world, system, &system->instance.save, NULL) != JOY_OK) {
                return world->error.status;
            }
            joy_end_piece(fresh, start);
        }
    }
    for (Reader states = reader_of(&world->system_states); states.size > 0;) {
        uint32_t key = joy_take_number(&states);
        Reader state = joy_take_piece(&states);
        if (key >= LOADED_STATE + world->claimed_states) { // its system is yet to be added
            joy_put_number(fresh, key);
            joy_put_piece(fresh, state.data, state.size);
        }
    }
    return !fresh->failed &&
                   joy_copy_bytes(&world->system_states, fresh->bytes.items, fresh->bytes.count)
               ? JOY_OK
               : joy_fail_out_of_memory(&world->error);
}

// While a runtime is set up its entities are missing, so the load restores the system later.
static JoyStatus claim_loaded_state(JoyEntityWorld *world, Part *system) {
    uint32_t key = LOADED_STATE + world->claimed_states;
    if (!system->instance.save || !state_with_key(world, key).data) {
        return JOY_OK;
    }
    system->state_key = key;
    JoyStatus status = JOY_OK;
    if (world->access == ACCESS_OPEN) {
        joy_set_access(world, ACCESS_RESTORING);
        status = restore_system(world, system);
        joy_set_access(world, ACCESS_OPEN);
    }
    world->claimed_states += status == JOY_OK;
    return status;
}

static JoyStatus check_systems_may_change(JoyEntityWorld *world) {
    if (world->is_updating) {
        return joy_refuse_while_busy(world);
    }
    return world->access == ACCESS_SETTING_UP && world->depth < JOY_MAX_HOOK_DEPTH
               ? JOY_OK
               : joy_check_entities_open(world);
}

static Part *allocate_system(JoyEntityWorld *world, const char *const *types, uint32_t count) {
    if ((world->is_clearing ? joy_refuse_while_busy(world) : check_systems_may_change(world)) !=
        JOY_OK) {
        return NULL;
    }
    if (count > JOY_MAX_COMPONENTS) {
        joy_fail(&world->error, JOY_LIMIT_EXCEEDED, "requiredComponents",
                 "must number at most %d, got %u", JOY_MAX_COMPONENTS, count);
        return NULL;
    }
    emptied(&world->text);
    for (uint32_t i = 0; i < count; i++) {
        if (!joy_check_type_name(&world->error, types[i])) {
            return NULL;
        }
        joy_put_string(&world->text, types[i]);
    }
    return joy_allocate_part(world);
}

JoyStatus joy_entity_world_add_system(JoyEntityWorld *world, const char *const *required_types,
                                      uint32_t required_count, const JoyInstance *system,
                                      uint32_t *id) {
    Part *part = allocate_system(world, required_types, required_count);
    if (!part) {
        return joy_refuse_instance(world, system);
    }
    part->instance = *system;
    part->serial = part->state_key = ++world->last_system;
    part->users++;
    joy_append_part(&world->systems, part);
    JoyStatus status = joy_run_hook(world, part, &part->instance.on_start, NULL);
    if (status == JOY_OK && part->is_attached) {
        status = claim_loaded_state(world, part);
    }
    if (status != JOY_OK && part->is_attached) {
        joy_end_part(world, &world->systems, part);
    }
    if (status == JOY_OK && id) {
        *id = part->serial;
    }
    joy_release_part(world, part);
    return status;
}

JoyStatus joy_entity_world_remove_system(JoyEntityWorld *world, uint32_t id) {
    JoyStatus status = check_systems_may_change(world);
    if (status != JOY_OK) {
        return status;
    }
    for (Part *system = world->systems; system; system = system->next) {
        if (system->serial == id) {
            joy_end_part(world, &world->systems, system);
            return JOY_OK;
        }
    }
    return joy_fail(&world->error, JOY_UNKNOWN_HANDLE, "system", "is not in this world");
}

void joy_remove_systems(JoyEntityWorld *world) {
    while (world->systems) {
        joy_end_part(world, &world->systems, joy_last_part(world->systems));
    }
}
