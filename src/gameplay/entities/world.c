// Making and destroying an entity world, its registries, and what it allows when.
#include "gameplay/entities/world.h"

#include <string.h>

#include "core/json/spelling.h"
#include "core/json/unicode.h"
#include "gameplay/entities/lifecycle.h"
#include "gameplay/entities/store.h"
#include "gameplay/entities/systems.h"
#include "physics/world.h"

static const char *const BUILT_IN_TYPES[] = {"entity", "character", "player-character"};

const Maker *joy_find_maker(const Registry *registry, const char *type) {
    uint32_t number =
        registry->makers.count > 0 ? joy_name_index_find(&registry->index, type) : JOY_NO_NAME;
    return number == JOY_NO_NAME ? NULL : &registry->makers.items[number];
}

bool joy_check_type_name(JoyError *error, const char *type) {
    if (!type || joy_is_blank(type)) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "type", "must not be blank");
        return false;
    }
    return true;
}

static bool make_room_for_maker(Registry *registry) {
    if (registry->makers.count < registry->room) {
        return true;
    }
    uint32_t room = 2 * registry->room + 4;
    JoyNameIndex larger = {0};
    if (!ARRAY_RESERVE(registry->makers, room) || !joy_name_index_reset(&larger, room)) {
        return false;
    }
    for (uint32_t i = 0; i < registry->makers.count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): there are items if there is a count
        joy_name_index_add(&larger, registry->makers.items[i].type);
    }
    joy_name_index_free(&registry->index);
    registry->index = larger;
    registry->room = room;
    return true;
}

static JoyStatus add_maker(Registry *registry, const char *type, Maker maker, JoyError *error) {
    if (!joy_check_type_name(error, type)) {
        return error->status;
    }
    if (joy_find_maker(registry, type)) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "type", "%s is registered already",
                        joy_json_quote(type).text);
    }
    size_t size = strlen(type) + 1;
    maker.type = make_room_for_maker(registry) ? joy_allocate(size) : NULL;
    if (!maker.type) {
        return joy_fail_out_of_memory(error);
    }
    memcpy(maker.type, type, size);
    joy_name_index_add(&registry->index, maker.type);
    ARRAY_PUSH(registry->makers) = maker;
    return JOY_OK;
}

static void free_registry(Registry *registry) {
    for (uint32_t i = 0; i < registry->makers.count; i++) {
        joy_free(registry->makers.items[i].type);
    }
    joy_free(registry->makers.items);
    joy_name_index_free(&registry->index);
}

JoyStatus joy_entity_world_register_type(JoyEntityWorld *world, const char *type,
                                         JoyFactory *factory, void *context) {
    return add_maker(&world->types, type, (Maker){NULL, factory, context}, &world->error);
}

JoyStatus joy_entity_world_register_component(JoyEntityWorld *world, const char *type,
                                              JoyFactory *factory, void *context) {
    if (!factory) {
        return joy_fail(&world->error, JOY_INVALID_ARGUMENT, "factory", "must be given");
    }
    return add_maker(&world->component_types, type, (Maker){NULL, factory, context}, &world->error);
}

bool joy_start_entity_world(JoyEntityWorld *world) {
    joy_start_store(world);
    for (size_t i = 0; i < sizeof BUILT_IN_TYPES / sizeof *BUILT_IN_TYPES; i++) {
        if (joy_entity_world_register_type(world, BUILT_IN_TYPES[i], NULL, NULL) != JOY_OK) {
            return false;
        }
    }
    return true;
}

void joy_finish_entity_world(JoyEntityWorld *world) {
    world->is_clearing = true;
    joy_remove_systems(world);
    joy_remove_entities(world);
    joy_free_store(world);
    free_registry(&world->types);
    free_registry(&world->component_types);
    joy_buffer_free(&world->requests);
    joy_buffer_free(&world->system_states);
    joy_buffer_free(&world->batch);
    joy_buffer_free(&world->text);
    joy_free(world->controllers.items);
    joy_free(world->matches.items);
    joy_free((void *)world->answer.items);
}

JoyStatus joy_entity_world_create(JoyEntityWorld **world, JoyError *error) {
    JoyEntityWorld *made = joy_allocate_zeroed(1, sizeof *made);
    if (!made || !joy_start_entity_world(made)) {
        joy_entity_world_destroy(made);
        return joy_fail_out_of_memory(error);
    }
    *world = made;
    return JOY_OK;
}

JoyStatus joy_entity_world_destroy(JoyEntityWorld *world) {
    if (!world) {
        return JOY_OK;
    }
    if (world->depth > 0) {
        return joy_refuse_while_busy(world);
    }
    if (world->physics) {
        return joy_fail(&world->error, JOY_CONFLICT, "", "these entities end with their runtime");
    }
    joy_finish_entity_world(world);
    joy_free(world);
    return JOY_OK;
}

const JoyError *joy_entity_world_error(const JoyEntityWorld *world) { return &world->error; }

JoyWorld *joy_entity_world_physics(JoyEntityWorld *world) { return world->physics; }

JoyStatus joy_as_physics_did(JoyEntityWorld *world, JoyStatus status) {
    if (status != JOY_OK) {
        world->error = world->physics->error;
    }
    return status;
}

void joy_set_access(JoyEntityWorld *world, Access access) {
    world->access = access;
    world->physics->is_locked = access == ACCESS_SAVING || access == ACCESS_RESTORING;
}

JoyStatus joy_refuse_while_busy(JoyEntityWorld *world) {
    return joy_fail(&world->error, JOY_BUSY, "",
                    "a world cannot do this from that hook of its own");
}

JoyStatus joy_check_entities_whole(JoyEntityWorld *world) {
    if (world->is_poisoned) {
        return joy_fail(&world->error, JOY_POISONED, "",
                        "a restore failed midway; restore or dispose this runtime");
    }
    return world->physics ? joy_as_physics_did(world, joy_world_check_whole(world->physics))
                          : JOY_OK;
}

JoyStatus joy_check_entities_idle(JoyEntityWorld *world) {
    return world->depth > 0 ? joy_refuse_while_busy(world) : joy_check_entities_whole(world);
}

JoyStatus joy_check_entities_open(JoyEntityWorld *world) {
    if (world->access != ACCESS_OPEN) {
        return joy_refuse_while_busy(world);
    }
    if (world->depth >= JOY_MAX_HOOK_DEPTH) {
        return joy_fail(&world->error, JOY_LIMIT_EXCEEDED, "", "hooks are nested more than %d deep",
                        JOY_MAX_HOOK_DEPTH);
    }
    return joy_check_entities_whole(world);
}

// The restored state already has whatever a factory did the first time.
bool joy_may_edit(JoyEntityWorld *world, JoyStatus *status) {
    if (world->access == ACCESS_OPEN) {
        *status = joy_check_entities_whole(world);
        return *status == JOY_OK;
    }
    *status = world->access == ACCESS_RESTORING ? JOY_OK : joy_refuse_while_busy(world);
    return false;
}

static JoyStatus refuse_stale(JoyEntityWorld *world) {
    return joy_fail(&world->error, JOY_UNKNOWN_HANDLE, "entity", "is not live in this world");
}

uint32_t joy_slot_to_edit(JoyEntityWorld *world, JoyEntity entity, JoyStatus *status) {
    if (!joy_may_edit(world, status)) {
        return NO_INDEX;
    }
    uint32_t slot = joy_entity_slot(world, entity);
    *status = slot == NO_INDEX ? refuse_stale(world) : JOY_OK;
    return slot;
}

uint32_t joy_slot_to_change(JoyEntityWorld *world, JoyEntity entity) {
    if (joy_check_entities_open(world) != JOY_OK) {
        return NO_INDEX;
    }
    uint32_t slot = joy_listed_slot(world, entity);
    if (slot == NO_INDEX) {
        refuse_stale(world);
    }
    return slot;
}
