#include "physics/body_store.h"

#include "core/number_text.h"
#include "physics/body_options.h"
#include "physics/broad_phase.h"
#include "physics/envelope.h"

enum { FREE_SLOT_KEY = -1 };

bool joy_reserve_bodies(JoyWorld *world, BodyRoom room) {
    return joy_paged_reserve(&world->bodies.untyped, room.slots, sizeof(Body)) &&
           ARRAY_RESERVE(world->poses, room.slots) &&
           ARRAY_RESERVE(world->presented_poses, room.slots) &&
           ARRAY_RESERVE(world->slot_keys, room.slots) &&
           ARRAY_RESERVE(world->found, room.slots + 1) &&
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

JoyStatus joy_prepare_body(JoyWorld *world, const JoyBodyOptions *options, uint32_t slot) {
    JoyError *error = &world->error;
    if (!joy_check_body_options(error, options)) {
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
                     .keys = world->slots_by_key.count + has_key};
    return joy_reserve_bodies(world, room) ? JOY_OK : joy_fail_out_of_memory(error);
}

static void show_pose(JoyWorld *world, uint32_t slot, JoyPose pose) {
    world->poses.items[slot] = pose;
    world->presented_poses.items[slot] = pose;
}

void joy_index_body(void *owner, uint32_t slot) {
    JoyWorld *world = owner;
    const Body *body = &world->bodies.items[slot];
    show_pose(world, slot, body->pose);
    world->slot_keys.items[slot] = body->kind == BODY_FREE ? FREE_SLOT_KEY : body->key;
    if (body->kind == BODY_FREE) {
        return;
    }
    world->census.bodies++;
    if (body->key != JOY_NO_KEY) {
        joy_map_add(&world->slots_by_key, map_key_of(body->key), slot);
    }
    if (body->shape.type == JOY_SHAPE_PLANE) {
        ARRAY_PUSH(world->planes) = slot;
    } else if (body->kind == BODY_FIXED) {
        world->census.fixed_bodies++;
        joy_tree_place(&world->fixed_tree, slot, joy_fixed_box(body));
    }
}

void joy_unindex_body(void *owner, uint32_t slot) {
    JoyWorld *world = owner;
    const Body *body = &world->bodies.items[slot];
    if (body->kind == BODY_FREE) {
        return;
    }
    world->census.bodies--;
    if (body->key != JOY_NO_KEY) {
        joy_map_remove(&world->slots_by_key, map_key_of(body->key));
    }
    if (body->shape.type == JOY_SHAPE_PLANE) {
        uint32_t at = 0;
        while (world->planes.items[at] != slot) {
            at++;
        }
        world->planes.items[at] = world->planes.items[--world->planes.count];
    } else if (body->kind == BODY_FIXED) {
        world->census.fixed_bodies--;
        joy_tree_remove(&world->fixed_tree, slot);
    }
}

static uint32_t take_motion(JoyWorld *world, uint32_t slot) {
    uint32_t rank = world->counters.moving_count++;
    if (rank == world->motion_order.count) {
        ARRAY_PUSH(world->motion_order) = world->motions.count++;
        world->envelopes.count++;
        world->previous_poses.count++;
    }
    uint32_t index = world->motion_order.items[rank];
    world->motions.items[index] = (Motion){.slot = slot, .rank = rank};
    // No body fits an inside-out box, so the first refit puts this one in the tree.
    world->envelopes.items[index] = (Envelope){.fat_box = EMPTY_BOX, .flags = ENVELOPE_REPLACED};
    return index;
}

// It trades places with the last motion in use.
static void free_motion(JoyWorld *world, uint32_t index) {
    uint32_t *order = world->motion_order.items;
    Motion *motions = world->motions.items;
    uint32_t last = --world->counters.moving_count;
    order[motions[index].rank] = order[last];
    motions[order[last]].rank = motions[index].rank;
    order[last] = index;
    motions[index] = RESTING_MOTION;
    motions[index].rank = last;
    world->envelopes.items[index] = (Envelope){.flags = ENVELOPE_REPLACED};
    world->previous_poses.items[index] = (JoyPose){0};
    joy_tree_remove(&world->moving_tree, index);
}

// Every edit of a live body lies between a begin_edit and an end_edit.
static Body *begin_edit(JoyWorld *world, uint32_t slot) {
    if (world->bodies.items[slot].kind == BODY_FIXED) {
        joy_disturb_neighbours(world, &world->bodies.items[slot]);
    }
    joy_unindex_body(world, slot);
    return edit_body(world, slot);
}

static void show_motion(JoyWorld *world, uint32_t index) {
    const Motion *motion = &world->motions.items[index];
    world->envelopes.items[index].flags |= ENVELOPE_MOVED | ENVELOPE_EDITED;
    joy_refit_envelope(world, index);
    world->poses.items[motion->slot] = motion->pose;
    world->presented_poses_are_current = false;
}

static void end_edit(JoyWorld *world, uint32_t slot) {
    const Body *body = &world->bodies.items[slot];
    joy_index_body(world, slot);
    if (body->kind == BODY_FIXED) {
        joy_disturb_neighbours(world, body);
    } else if (body->kind != BODY_FREE) {
        show_motion(world, body->motion);
    }
}

static void jump_to(JoyWorld *world, uint32_t index, JoyPose pose) {
    Motion *motion = &world->motions.items[index];
    motion->pose = pose;
    motion->target = (JoyPose){0};
    motion->has_target = false;
    world->previous_poses.items[index] = pose;
}

static bool same_pose(const JoyPose *a, const JoyPose *b) {
    return memcmp(a, b, sizeof *a) == 0; // NOLINT(bugprone-suspicious-memory-comparison)
}

void joy_change_body(JoyWorld *world, uint32_t slot, const JoyBodyOptions *options) {
    Body *body = begin_edit(world, slot);
    if (body->motion != 0 && joy_kind_of(options) != body->kind) {
        free_motion(world, body->motion);
        body->motion = 0;
    }
    joy_describe_body(body, options);
    JoyPose pose = {options->position, joy_orientation(options->rotation, options->quaternion)};
    body->pose = body->kind == BODY_FIXED ? pose : (JoyPose){0};
    if (body->kind != BODY_FIXED) {
        body->motion = body->motion ? body->motion : take_motion(world, slot);
        Motion *motion = motion_of(world, body);
        if (!same_pose(&motion->pose, &pose)) {
            jump_to(world, body->motion, pose);
        }
        motion->velocity = options->velocity;
        motion->angular_velocity = options->angular_velocity;
        joy_derive_motion(motion, body);
    }
    end_edit(world, slot);
}

uint32_t joy_add_body(JoyWorld *world, const JoyBodyOptions *options) {
    uint32_t slot = world->counters.free_slot;
    uint32_t generation = 0;
    if (slot == NO_INDEX) {
        slot = world->bodies.count++;
    } else {
        world->counters.free_slot = world->bodies.items[slot].next_free;
        generation = world->bodies.items[slot].generation;
    }
    *edit_body(world, slot) =
        (Body){.generation = generation, .serial = world->counters.next_serial++};
    joy_change_body(world, slot, options);
    return slot;
}

void joy_drop_body(JoyWorld *world, uint32_t slot) {
    Body *body = begin_edit(world, slot);
    if (body->motion != 0) {
        free_motion(world, body->motion);
    }
    *body = (Body){.generation = body->generation + 1};
    if (body->generation < RETIRED_GENERATION) {
        body->next_free = world->counters.free_slot;
        world->counters.free_slot = slot;
    }
    end_edit(world, slot);
}

void joy_teleport_body(JoyWorld *world, uint32_t slot, JoyPose pose) {
    uint32_t index = world->bodies.items[slot].motion;
    if (index != 0) {
        jump_to(world, index, pose);
        show_motion(world, index);
    } else {
        begin_edit(world, slot)->pose = pose;
        end_edit(world, slot);
    }
}
