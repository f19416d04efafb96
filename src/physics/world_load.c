// Saves. Loading trusts nothing: it checks every link and value, and derives the rest anew.
#include "core/state_save.h"
#include "physics/body_options.h"
#include "physics/body_store.h"
#include "physics/broad_phase.h"
#include "physics/envelope.h"
#include "physics/validate.h"
#include "physics/views.h"

static const JoyArchiveKind WORLD_SAVE = {"WRLD", "save"};

JoyStatus joy_world_save(JoyWorld *world, const JoyCheckpoint *at, JoyBytes *saved) {
    JoyStatus status = joy_world_check_readable(world, at);
    return status != JOY_OK
               ? status
               : joy_state_save(&JOY_WORLD_STATE, world, at, &WORLD_SAVE, saved, &world->error);
}

static BodyRoom room_needed(const JoyWorld *world) {
    BodyRoom room = {.slots = world->bodies.count, .motions = world->motions.count};
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const Body *body = &world->bodies.items[slot];
        room.planes += body->shape.type == JOY_SHAPE_PLANE;
        room.fixed_bodies += body->kind == BODY_FIXED;
        room.keys += body->kind != BODY_FREE && body->key != JOY_NO_KEY;
    }
    return room;
}

static JoyStatus derive_bodies(JoyWorld *world, JoyError *error) {
    if (!joy_reserve_bodies(world, room_needed(world))) {
        return joy_fail_out_of_memory(error);
    }
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const Body *body = &world->bodies.items[slot];
        if (body->kind != BODY_FREE && joy_world_find_body(world, body->key).id != 0.0) {
            return joy_fail_damaged(error, "body %u has another body's key", slot);
        }
        joy_index_body(world, slot);
        if (body->motion != 0) {
            joy_derive_motion(motion_of(world, body), body);
        }
    }
    for (uint32_t rank = 0; rank < world->motion_order.count; rank++) {
        world->motions.items[world->motion_order.items[rank]].rank = rank;
    }
    for (uint32_t i = 0, wheels = 0; i < world->vehicles.count; i++) {
        world->vehicles.items[i].first_wheel = wheels;
        wheels += world->vehicles.items[i].wheel_count;
    }
    return JOY_OK;
}

// With no caches, each moving body starts as if it had just been made.
static void start_caches(JoyWorld *world) {
    world->envelopes.count = world->motions.count;
    world->envelopes.items[0] = (Envelope){0};
    for (uint32_t rank = 0; rank < world->motion_order.count; rank++) {
        uint32_t index = world->motion_order.items[rank];
        world->envelopes.items[index] = (Envelope){.flags = ENVELOPE_REPLACED};
        if (rank < world->counters.moving_count) {
            world->envelopes.items[index].fat_box = EMPTY_BOX;
            joy_refit_envelope(world, index);
        }
    }
}

static JoyStatus index_caches(JoyWorld *world, JoyError *error) {
    for (uint32_t rank = 0; rank < world->counters.moving_count; rank++) {
        uint32_t index = world->motion_order.items[rank];
        joy_tree_place(&world->moving_tree, index, world->envelopes.items[index].fat_box);
    }
    uint32_t near_count = world->near_pairs.count;
    if (!joy_map_reserve(&world->pair_set, near_count + world->manifolds.count)) {
        return joy_fail_out_of_memory(error);
    }
    for (uint32_t i = 0; i < near_count + world->manifolds.count; i++) {
        uint64_t key = pair_key(i < near_count ? world->near_pairs.items[i].pair
                                               : world->manifolds.items[i - near_count].pair);
        if (map_contains(&world->pair_set, key)) {
            return joy_fail_damaged(error, "two bodies are paired twice");
        }
        joy_map_add(&world->pair_set, key, 0);
    }
    return JOY_OK;
}

static JoyStatus load(JoyWorld *world, const uint8_t *saved, size_t size, JoyError *error) {
    bool has_caches = false;
    if (joy_state_load(&JOY_WORLD_STATE, world, saved, size, &WORLD_SAVE, &has_caches, error) !=
            JOY_OK ||
        joy_validate_description(world, error) != JOY_OK || derive_bodies(world, error) != JOY_OK) {
        return error->status;
    }
    if (!has_caches) {
        start_caches(world);
    } else if (joy_validate_caches(world, error) != JOY_OK ||
               index_caches(world, error) != JOY_OK) {
        return error->status;
    }
    joy_publish_poses(world);
    world->pacing.interpolation = 1.0;
    return JOY_OK;
}

JoyStatus joy_world_load(const uint8_t *saved, size_t size, JoyWorld **world, JoyError *error) {
    JoyWorld *made = joy_world_allocate();
    JoyStatus status = made ? load(made, saved, size, error) : joy_fail_out_of_memory(error);
    if (status != JOY_OK) {
        joy_world_destroy(made);
        return status;
    }
    *world = made;
    return JOY_OK;
}
