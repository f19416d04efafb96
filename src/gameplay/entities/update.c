#include "gameplay/entities/update.h"

#include <float.h>
#include <string.h>

#include "gameplay/entities/lifecycle.h"
#include "gameplay/entities/parts.h"
#include "gameplay/entities/store.h"
#include "gameplay/entities/systems.h"

enum { REQUEST_HEADER_BYTES = 8 };

static JoyStatus request(JoyEntityWorld *world, bool is_spawn, const char *text, size_t size) {
    JoyStatus status;
    if (!joy_may_edit(world, &status)) {
        return status;
    }
    JoyBuffer *queue = world->is_in_update_hook ? &world->batch : &world->requests;
    if (size > JOY_JSON_MAX_BYTES || queue->bytes.count + size > JOY_JSON_MAX_BYTES) {
        return joy_fail(&world->error, JOY_LIMIT_EXCEEDED, "",
                        "waiting requests must fit in %d MiB", JOY_JSON_MAX_BYTES >> 20);
    }
    if (!ARRAY_RESERVE_EXTRA(queue->bytes, REQUEST_HEADER_BYTES + size)) {
        return joy_fail_out_of_memory(&world->error);
    }
    joy_put_number(queue, is_spawn);
    joy_put_piece(queue, text, (uint32_t)size);
    return JOY_OK;
}

JoyStatus joy_entity_world_request_spawn(JoyEntityWorld *world, const char *definition,
                                         size_t size) {
    return request(world, true, definition, size);
}

JoyStatus joy_entity_world_request_remove(JoyEntityWorld *world, const char *id) {
    return id ? request(world, false, id, strlen(id) + 1) : JOY_OK;
}

bool joy_are_stored_requests(Reader stored) {
    while (stored.size > 0) {
        uint32_t is_spawn = joy_take_number(&stored);
        Reader text = joy_take_piece(&stored);
        if (is_spawn > 1 || (!is_spawn && (text.size == 0 || text.data[text.size - 1] != 0))) {
            return false;
        }
    }
    return !stored.failed;
}

// No update hook runs meanwhile, so the batch cannot grow; but a hook may clear the world.
static JoyStatus apply_batch(JoyEntityWorld *world) {
    JoyStatus status = JOY_OK;
    Reader rest = reader_of(&world->batch);
    while (status == JOY_OK && rest.size > 0 && world->batch.bytes.count > 0) {
        bool is_spawn = joy_take_number(&rest);
        Reader piece = joy_take_piece(&rest);
        const char *text = (const char *)piece.data;
        uint32_t slot = is_spawn ? NO_INDEX : joy_slot_with_id(world, text);
        if (is_spawn) {
            status = joy_entity_world_spawn(world, text, piece.size, NULL);
        } else if (slot != NO_INDEX) {
            status = joy_remove_entity(world, slot);
        }
    }
    emptied(&world->batch);
    return status;
}

static JoyStatus apply_queue(JoyEntityWorld *world) {
    JoyBuffer *queue = &world->requests;
    JoyStatus status = JOY_OK;
    for (uint32_t round = 0; status == JOY_OK && queue->bytes.count > 0; round++) {
        if (round == JOY_MAX_REQUEST_ROUNDS) {
            emptied(queue);
            return joy_fail(&world->error, JOY_LIMIT_EXCEEDED, "",
                            "requests have led to more requests %d times over",
                            JOY_MAX_REQUEST_ROUNDS);
        }
        if (!joy_copy_bytes(&world->batch, queue->bytes.items, queue->bytes.count)) {
            return joy_fail_out_of_memory(&world->error);
        }
        emptied(queue);
        status = apply_batch(world);
    }
    return status;
}

static JoyStatus update_part(JoyEntityWorld *world, Part *part, const JoyHookCall *details) {
    JoyStatus status = joy_run_hook(world, part, &part->instance.update, details);
    return status == JOY_OK && world->batch.bytes.count > 0 ? apply_batch(world) : status;
}

// Here and below, this frame's entities are those that spawned before `serial`.
static JoyStatus update_systems(JoyEntityWorld *world, float delta_seconds, double serial) {
    JoyStatus status = JOY_OK;
    for (Part *system = world->systems; system && status == JOY_OK; system = system->next) {
        if (!system->instance.update) {
            continue;
        }
        if (!joy_match_system(world, system, serial)) {
            return joy_fail_out_of_memory(&world->error);
        }
        status = update_part(world, system,
                             &(JoyHookCall){.delta_seconds = delta_seconds,
                                            .entities = world->matches.items,
                                            .entity_count = world->matches.count});
    }
    return status;
}

static JoyStatus update_behaviours(JoyEntityWorld *world, float delta_seconds, double serial) {
    const Roster *roster = joy_tidy_roster(world, DUTY_UPDATE);
    if (!ARRAY_RESERVE(world->matches, roster->entries.count)) {
        return joy_fail_out_of_memory(&world->error);
    }
    uint32_t count = 0;
    for (; count < roster->entries.count && roster->entries.items[count].serial < serial; count++) {
        world->matches.items[count] = joy_entity_at(world, roster->entries.items[count].slot);
    }
    JoyHookCall details = {.delta_seconds = delta_seconds};
    JoyStatus status = JOY_OK;
    for (uint32_t i = 0; i < count && status == JOY_OK; i++) {
        uint32_t slot = joy_listed_slot(world, world->matches.items[i]);
        if (slot != NO_INDEX) {
            status = update_part(world, behaviour_at(world, slot), &details);
        }
    }
    return status;
}

JoyStatus joy_entity_world_update(JoyEntityWorld *world, float delta_seconds) {
    if (joy_check_entities_idle(world) != JOY_OK ||
        !joy_check_range(&world->error, "deltaSeconds", delta_seconds, 0.0f, FLT_MAX)) {
        return world->error.status;
    }
    world->is_updating = true;
    JoyStatus status = apply_queue(world);
    double serial = world->ledger.next_serial;
    if (status == JOY_OK) {
        status = update_systems(world, delta_seconds, serial);
    }
    if (status == JOY_OK) {
        status = update_behaviours(world, delta_seconds, serial);
    }
    emptied(&world->batch);
    world->is_updating = false;
    return status;
}
