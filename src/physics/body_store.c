#include "physics/body_store.h"

#include "core/number_text.h"
#include "physics/body_options.h"
#include "physics/broad_phase.h"
#include "physics/envelope.h"
#include "physics/motion.h"
#include "physics/sensors.h"
#include "physics/sleep.h"
#include "physics/stir.h"
#include "physics/views.h"

enum { FREE_SLOT_KEY = -1 };

bool joy_reserve_bodies(JoyWorld *world, BodyRoom room) {
    return joy_paged_reserve(&world->bodies.untyped, room.slots, sizeof(Body)) &&
           ARRAY_RESERVE(world->poses, room.slots) &&
           ARRAY_RESERVE(world->presented_poses, room.slots) &&
           ARRAY_RESERVE(world->slot_keys, room.slots) &&
           ARRAY_RESERVE(world->shapes, room.slots) &&
           ARRAY_RESERVE(world->found, room.slots + 1) &&
           ARRAY_RESERVE(world->stirred, room.motions) &&
           ARRAY_RESERVE(world->moved_slots, room.motions) &&
           ARRAY_RESERVE(world->parked_lists, room.motions) &&
           ARRAY_RESERVE(world->sensor_searches, MAX_SENSOR_SEARCHES) &&
           joy_reserve_assets(&world->assets, room.assets) &&
           ARRAY_RESERVE(world->motions, room.motions) &&
           ARRAY_RESERVE(world->motion_order, room.motions) &&
           ARRAY_RESERVE(world->envelopes, room.motions) &&
           ARRAY_RESERVE(world->previous_poses, room.motions) &&
           ARRAY_RESERVE(world->planes, room.planes) &&
           joy_tree_reserve(&world->moving_tree, room.motions, room.motions) &&
           joy_tree_reserve(&world->fixed_tree, room.fixed_bodies,
                            room.fixed_bodies > 0 ? room.slots : 0) &&
           joy_map_reserve(&world->slots_by_key, room.keys);
}

// Bodies share the first shape that brought its contents into the world.
static JoyBodyOptions with_listed_shape(const JoyWorld *world, JoyBodyOptions options) {
    JoyAsset *listed =
        options.shared ? joy_find_asset(&world->assets, options.shared->asset.content_hash) : NULL;
    options.shared = listed ? (JoyShape *)listed : options.shared;
    return options;
}

JoyStatus joy_prepare_body(JoyWorld *world, const JoyBodyOptions *options, uint32_t slot) {
    JoyError *error = &world->error;
    JoyBodyOptions used = with_listed_shape(world, *options);
    if (!joy_check_body_options(error, &used)) {
        return error->status;
    }
    bool has_key = options->key != JOY_NO_KEY;
    uint32_t holder = has_key ? map_find(&world->slots_by_key, map_key_of(options->key)) : NO_INDEX;
    if (holder != NO_INDEX && holder != slot) {
        return joy_fail(error, JOY_CONFLICT, "key", "%s belongs to another body",
                        joy_double_text(options->key).text);
    }
    bool needs_slot = slot == NO_INDEX && world->counters.free_slot == NO_INDEX;
    if (needs_slot && world->bodies.count == MAX_SLOTS) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "", "a world holds at most %d bodies",
                        MAX_SLOTS);
    }
    bool is_fixed = joy_kind_of(options) == BODY_FIXED;
    BodyRoom room = {.slots = world->bodies.count + needs_slot,
                     .motions = is_fixed ? 0 : world->counters.moving_count + 2,
                     .fixed_bodies = is_fixed ? world->census.fixed_bodies + 1 : 0,
                     .planes = world->planes.count + (options->shape == JOY_SHAPE_PLANE),
                     .keys = world->slots_by_key.count + has_key,
                     .assets = world->assets.uses.count + (options->shared != NULL)};
    return joy_reserve_bodies(world, room) ? JOY_OK : joy_fail_out_of_memory(error);
}

JoyStatus joy_prepare_fixed_bodies(JoyWorld *world, uint32_t count) {
    uint32_t new_slots = count;
    for (uint32_t slot = world->counters.free_slot; slot != NO_INDEX && new_slots > 0;
         slot = world->bodies.items[slot].next_free) {
        new_slots--;
    }
    if (new_slots > MAX_SLOTS - world->bodies.count) {
        return joy_fail(&world->error, JOY_LIMIT_EXCEEDED, "",
                        "a world holds at most %d bodies, and has no room for %u more", MAX_SLOTS,
                        count);
    }
    BodyRoom room = {.slots = world->bodies.count + new_slots,
                     .fixed_bodies = world->census.fixed_bodies + count};
    return joy_reserve_bodies(world, room) ? JOY_OK : joy_fail_out_of_memory(&world->error);
}

static void index_body(JoyWorld *world, uint32_t slot) {
    const Body *body = &world->bodies.items[slot];
    show_still_pose(world, slot, body->pose);
    world->slot_keys.items[slot] = body->kind == BODY_FREE ? FREE_SLOT_KEY : body->key;
    if (body->kind == BODY_FREE) {
        return;
    }
    world->census.bodies++;
    if (body->key != JOY_NO_KEY) {
        joy_map_add(&world->slots_by_key, map_key_of(body->key), slot);
    }
    if (!is_enabled(body)) {
        return;
    }
    world->census.sensors += body->has_sensor;
    world->census.kinematic_bodies += body->kind == BODY_KINEMATIC;
    if (body->shape.type == JOY_SHAPE_PLANE) {
        ARRAY_PUSH(world->planes) = slot;
    } else if (body->kind == BODY_FIXED) {
        joy_tree_place(&world->fixed_tree, slot, joy_fixed_box(world, body));
    }
    world->census.fixed_bodies += body->kind == BODY_FIXED;
}

static void unindex_body(JoyWorld *world, uint32_t slot) {
    const Body *body = &world->bodies.items[slot];
    if (body->kind == BODY_FREE) {
        return;
    }
    world->census.bodies--;
    if (body->key != JOY_NO_KEY) {
        joy_map_remove(&world->slots_by_key, map_key_of(body->key));
    }
    if (!is_enabled(body)) {
        return;
    }
    world->census.sensors -= body->has_sensor;
    world->census.kinematic_bodies -= body->kind == BODY_KINEMATIC;
    if (body->shape.type == JOY_SHAPE_PLANE) {
        uint32_t at = 0;
        while (world->planes.items[at] != slot) {
            at++;
        }
        world->planes.items[at] = world->planes.items[--world->planes.count];
    } else if (body->kind == BODY_FIXED) {
        joy_tree_remove(&world->fixed_tree, slot);
    }
    world->census.fixed_bodies -= body->kind == BODY_FIXED;
}

static void use_shape(JoyWorld *world, uint32_t slot, JoyShape *shape) {
    world->shapes.items[slot].shared = shape;
    if (shape) {
        joy_use_asset(&world->assets, &shape->asset);
    }
}

static void stop_using_shape(JoyWorld *world, uint64_t asset) {
    if (asset) {
        joy_stop_using_asset(&world->assets, asset);
    }
}

void joy_enter_body(void *owner, uint32_t slot) {
    JoyWorld *world = owner;
    use_shape(world, slot,
              (JoyShape *)joy_find_asset(&world->assets, world->bodies.items[slot].asset));
    index_body(world, slot);
}

void joy_leave_body(void *owner, uint32_t slot) {
    JoyWorld *world = owner;
    unindex_body(world, slot);
    stop_using_shape(world, world->bodies.items[slot].asset);
}

// It starts out asleep, and in no tree.
static uint32_t take_motion(JoyWorld *world, uint32_t slot) {
    uint32_t rank = world->counters.moving_count++;
    if (rank == world->motion_order.count) {
        ARRAY_PUSH(world->motion_order) = world->motions.count++;
        ARRAY_PUSH(world->envelopes) = (Envelope){0};
        ARRAY_PUSH(world->parked_lists) = 0;
        world->previous_poses.count++;
    }
    uint32_t index = world->motion_order.items[rank];
    world->motions.items[index] = (Motion){.slot = slot, .rank = rank};
    return index;
}

// Takes a motion out of the step, the tree and its pairs.
static void withdraw_motion(JoyWorld *world, uint32_t index) {
    Motion *motion = &world->motions.items[index];
    motion->force = motion->torque = VEC3_ZERO;
    motion->target = (JoyPose){0};
    motion->has_target = false;
    world->previous_poses.items[index] = motion->pose;
    joy_set_awake(world, index, false);
    stir(world, index, ENVELOPE_REPLACED);
    world->envelopes.items[index] = (Envelope){.flags = ENVELOPE_REPLACED};
    if (tree_contains(&world->moving_tree, index)) {
        joy_tree_remove(&world->moving_tree, index);
    }
}

static void free_motion(JoyWorld *world, uint32_t index) {
    withdraw_motion(world, index);
    uint32_t last = --world->counters.moving_count;
    joy_give_rank(world, index, last);
    world->motions.items[index] = RESTING_MOTION;
    world->motions.items[index].rank = last;
    world->previous_poses.items[index] = (JoyPose){0};
}

// Every edit of a live body lies between a begin_edit and an end_edit.
static Body *begin_edit(JoyWorld *world, uint32_t slot) {
    joy_disturb_before_leaving(world, &world->bodies.items[slot]);
    unindex_body(world, slot);
    Body *body = edit_body(world, slot);
    body->revision++;
    return body;
}

static void refresh_motion(JoyWorld *world, const Body *body) {
    const Motion *motion = motion_of(world, body);
    if (is_enabled(body)) {
        stir(world, body->motion, ENVELOPE_MOVED | ENVELOPE_EDITED);
        joy_refit_envelope(world, body->motion);
    } else {
        withdraw_motion(world, body->motion);
    }
    show_still_pose(world, motion->slot, motion->pose);
    world->presented_poses_are_current = false;
}

static void end_edit(JoyWorld *world, uint32_t slot) {
    const Body *body = &world->bodies.items[slot];
    index_body(world, slot);
    if (body->motion != 0) {
        refresh_motion(world, body);
    } else if (is_enabled(body)) {
        joy_plan_sensor_search(world, slot);
    }
    joy_disturb_neighbours(world, body);
}

static void jump_to(JoyWorld *world, uint32_t index, JoyPose pose) {
    Motion *motion = &world->motions.items[index];
    motion->pose = pose;
    motion->remainder = VEC3_ZERO;
    motion->target = (JoyPose){0};
    motion->has_target = false;
    world->previous_poses.items[index] = pose;
}

static bool same_pose(const JoyPose *a, const JoyPose *b) {
    return memcmp(a, b, sizeof *a) == 0; // NOLINT(bugprone-suspicious-memory-comparison)
}

void joy_change_body(JoyWorld *world, uint32_t slot, const JoyBodyOptions *options) {
    JoyBodyOptions used = with_listed_shape(world, *options);
    Body *body = begin_edit(world, slot);
    if (body->motion != 0 && joy_kind_of(options) != body->kind) {
        free_motion(world, body->motion);
        body->motion = 0;
    }
    uint64_t old_asset = body->asset;
    joy_describe_body(body, &used);
    use_shape(world, slot, used.shared);
    stop_using_shape(world, old_asset);
    JoyPose pose = {options->position, joy_placement_turn(options->rotation, options->quaternion)};
    body->pose = body->kind == BODY_FIXED ? pose : (JoyPose){0};
    if (body->kind != BODY_FIXED) {
        body->motion = body->motion ? body->motion : take_motion(world, slot);
        Motion *motion = motion_of(world, body);
        if (!same_pose(&motion->pose, &pose)) {
            jump_to(world, body->motion, pose);
        }
        joy_derive_motion(world, body);
        motion_set_velocities(motion, options->velocity, options->angular_velocity);
    }
    end_edit(world, slot);
}

uint32_t joy_add_body(JoyWorld *world, const JoyBodyOptions *options) {
    uint32_t slot = world->counters.free_slot;
    Body body = {.serial = world->counters.next_serial++};
    if (slot == NO_INDEX) {
        slot = world->bodies.count++;
    } else {
        const Body *free = &world->bodies.items[slot];
        world->counters.free_slot = free->next_free;
        body.generation = free->generation;
        body.revision = free->revision;
    }
    *edit_body(world, slot) = body;
    joy_change_body(world, slot, options);
    return slot;
}

void joy_drop_body(JoyWorld *world, uint32_t slot) {
    Body *body = begin_edit(world, slot);
    if (body->motion != 0) {
        free_motion(world, body->motion);
    }
    stop_using_shape(world, body->asset);
    *body = (Body){.generation = body->generation + 1, .revision = body->revision};
    if (body->generation < RETIRED_GENERATION) {
        body->next_free = world->counters.free_slot;
        world->counters.free_slot = slot;
    }
    end_edit(world, slot);
}

// A moving body's record is left alone, so that checkpoints go on sharing it.
void joy_teleport_body(JoyWorld *world, uint32_t slot, JoyPose pose) {
    const Body *body = &world->bodies.items[slot];
    if (body->motion != 0) {
        joy_disturb_before_leaving(world, body);
        jump_to(world, body->motion, pose);
        refresh_motion(world, body);
        joy_disturb_neighbours(world, body);
    } else {
        begin_edit(world, slot)->pose = pose;
        end_edit(world, slot);
    }
}

void joy_shift_fixed_body(JoyWorld *world, uint32_t slot, JoyVec3 origin) {
    unindex_body(world, slot);
    Body *body = edit_body(world, slot);
    body->pose.position = vec3_sub(body->pose.position, origin);
    index_body(world, slot);
}
