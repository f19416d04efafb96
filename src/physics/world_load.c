// Saves. Loading trusts nothing: it checks every link and value, and derives the rest anew.
#include "core/state_save.h"
#include "physics/attachments.h"
#include "physics/backend/names.h"
#include "physics/body_options.h"
#include "physics/body_store.h"
#include "physics/character/character.h"
#include "physics/envelope.h"
#include "physics/joints/joints.h"
#include "physics/touches.h"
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
        joy_enter_body(world, slot);
        if (body->motion != 0) {
            joy_derive_motion(world, body);
        }
    }
    if (!joy_settle_assets(&world->assets)) {
        return joy_fail_damaged(error, "it holds a shape that no body has");
    }
    world->motions.items[0].rank = NO_INDEX;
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
    world->envelopes.count = world->parked_lists.count = world->motions.count;
    memset(world->envelopes.items, 0, world->motions.count * sizeof(Envelope));
    memset(world->parked_lists.items, 0, world->motions.count * sizeof(uint32_t));
    for (uint32_t rank = 0; rank < world->counters.moving_count; rank++) {
        joy_refit_envelope(world, world->motion_order.items[rank]);
    }
    ARRAY_PUSH(world->sensor_searches) = NO_INDEX;
}

static JoyStatus load(JoyWorld *world, const uint8_t *saved, size_t size, JoyError *error) {
    bool has_caches = false;
    if (joy_state_load(&JOY_WORLD_STATE, world, saved, size, &WORLD_SAVE, &has_caches, error) !=
            JOY_OK ||
        joy_validate_description(world, error) != JOY_OK || derive_bodies(world, error) != JOY_OK ||
        joy_load_joints(world, has_caches, error) != JOY_OK ||
        joy_load_characters(world, error) != JOY_OK || joy_load_touches(world, error) != JOY_OK ||
        joy_load_shape_names(world, error) != JOY_OK) {
        return error->status;
    }
    if (!has_caches) {
        start_caches(world);
    } else if (joy_load_caches(world, error) != JOY_OK) {
        return error->status;
    }
    joy_publish_all_poses(world);
    world->pacing.interpolation = 1.0;
    return joy_load_attachments(world, error);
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
