#include "physics/sleep.h"

#include "core/sort.h"
#include "physics/broad_phase.h"
#include "physics/command.h"
#include "physics/envelope.h"
#include "physics/motion.h"
#include "physics/stir.h"
#include "physics/views.h"

static const Body *body_of_motion(const JoyWorld *world, uint32_t motion) {
    return &world->bodies.items[world->motions.items[motion].slot];
}

static bool is_dynamic(const JoyWorld *world, uint32_t motion) {
    return world->motions.items[motion].inverse_mass > 0.0f;
}

void joy_give_rank(JoyWorld *world, uint32_t motion, uint32_t rank) {
    uint32_t *order = world->motion_order.items;
    Motion *motions = world->motions.items;
    uint32_t displaced = order[rank];
    motions[displaced].rank = motions[motion].rank;
    order[motions[displaced].rank] = displaced;
    motions[motion].rank = rank;
    order[rank] = motion;
}

void joy_set_awake(JoyWorld *world, uint32_t motion, bool awake) {
    if (awake && !is_awake(world, motion)) {
        joy_give_rank(world, motion, world->counters.awake_count++);
        stir(world, motion, ENVELOPE_MOVED);
    } else if (!awake && is_awake(world, motion)) {
        joy_give_rank(world, motion, --world->counters.awake_count);
    }
}

// Wakes one body. It takes the next rank, so the ranks are the queue of those still to spread.
static void rouse(JoyWorld *world, uint32_t motion) {
    if (motion != 0 && is_enabled(body_of_motion(world, motion))) {
        world->motions.items[motion].still_seconds = 0.0f;
        joy_set_awake(world, motion, true);
    }
}

static void rouse_sleeper(JoyWorld *world, uint32_t motion) {
    if (is_dynamic(world, motion) && !is_awake(world, motion)) {
        rouse(world, motion);
    }
}

// A save can hold a parked pair that an edit of its A would not find.
static bool still_holds(const JoyWorld *world, Pair pair) {
    const Body *a = &world->bodies.items[pair.slot_a];
    return a->motion == pair.motion_a && is_enabled(a) && joy_pair_holds(world, pair);
}

static void unpark(JoyWorld *world, uint32_t motion) {
    uint32_t *lists = world->parked_lists.items;
    while (lists[motion] != 0) {
        uint32_t link = lists[motion];
        Manifold *parked = &world->parked.items[link - 1];
        lists[motion] = parked->next;
        parked->next = 0;
        if (still_holds(world, parked->pair)) {
            ARRAY_PUSH(world->manifolds) = *parked;
            rouse_sleeper(world, parked->pair.motion_a);
        } else if (map_contains(&world->pair_set, pair_key(parked->pair))) {
            joy_map_remove(&world->pair_set, pair_key(parked->pair));
        }
        *parked = (Manifold){.next = lists[0]};
        lists[0] = link;
    }
}

static bool is_parked_on(const JoyWorld *world, uint32_t rider, uint32_t motion) {
    uint32_t link = world->parked_lists.items[rider];
    while (link != 0 && world->parked.items[link - 1].pair.motion_a != motion) {
        link = world->parked.items[link - 1].next;
    }
    return link != 0;
}

// A manifold is in the list of its B alone, so its A finds it through the tree.
static void rouse_riders(JoyWorld *world, uint32_t motion) {
    if (world->parked.count == 0) {
        return;
    }
    uint32_t *found = world->found.items;
    joy_tree_settle(&world->moving_tree);
    uint32_t overlaps =
        joy_tree_overlaps(&world->moving_tree, world->envelopes.items[motion].fat_box, found);
    uint32_t count = 0;
    for (uint32_t i = 0; i < overlaps; i++) {
        found[count] = found[i];
        count += is_parked_on(world, found[i], motion);
    }
    joy_sort_indices(found, count);
    for (uint32_t i = 0; i < count; i++) {
        rouse_sleeper(world, found[i]);
    }
}

static void rouse_joined(JoyWorld *world, const Body *body) {
    for (uint32_t link = body->joint_link; link != 0; link = joy_next_joint_link(world, link)) {
        rouse_sleeper(world, motion_across_joint(world, link));
    }
}

static void spread_waking(JoyWorld *world, uint32_t first_rank) {
    for (uint32_t rank = first_rank; rank < world->counters.awake_count; rank++) {
        uint32_t motion = world->motion_order.items[rank];
        if (is_dynamic(world, motion)) {
            unpark(world, motion);
            rouse_riders(world, motion);
            rouse_joined(world, body_of_motion(world, motion));
        }
    }
    if (!has_sleepers(world)) {
        world->parked.count = world->parked_lists.items[0] = 0;
    }
}

void joy_wake(JoyWorld *world, uint32_t motion) {
    uint32_t first = world->counters.awake_count;
    rouse(world, motion);
    spread_waking(world, first);
}

void joy_wake_found(JoyWorld *world, uint32_t count) {
    uint32_t first = world->counters.awake_count;
    for (uint32_t i = 0; i < count; i++) {
        rouse(world, world->found.items[i]);
    }
    spread_waking(world, first);
}

void joy_wake_riders(JoyWorld *world, uint32_t motion) {
    uint32_t first = world->counters.awake_count;
    rouse_riders(world, motion);
    rouse_joined(world, body_of_motion(world, motion));
    spread_waking(world, first);
}

void joy_wake_joined(JoyWorld *world, const Body *body) {
    uint32_t first = world->counters.awake_count;
    rouse_joined(world, body);
    spread_waking(world, first);
}

// Its near pairs are collided once more, since nothing will now take its last turn from their gaps.
void joy_put_to_sleep(JoyWorld *world, uint32_t index) {
    Motion *motion = &world->motions.items[index];
    motion->velocity = motion->angular_velocity = motion->force = motion->torque = VEC3_ZERO;
    motion->target = (JoyPose){0};
    motion->has_target = false;
    motion->still_seconds = SLEEP_SECONDS;
    joy_set_awake(world, index, false);
    world->envelopes.items[index].turned = 0.0f;
    stir(world, index, ENVELOPE_EDITED);
    joy_refit_envelope(world, index);
    world->previous_poses.items[index] = motion->pose;
    show_still_pose(world, motion->slot, motion->pose);
    ARRAY_PUSH(world->fell_asleep) = motion->slot;
}

static bool is_idle(const JoyWorld *world, Pair pair) {
    return !is_awake(world, pair.motion_b) &&
           (!is_awake(world, pair.motion_a) ||
            !(is_dynamic(world, pair.motion_a) ||
              motion_is_moving(&world->motions.items[pair.motion_a])));
}

static void park(JoyWorld *world, const Manifold *manifold) {
    uint32_t *lists = world->parked_lists.items;
    uint32_t link = lists[0];
    if (link != 0) {
        lists[0] = world->parked.items[link - 1].next;
    } else {
        link = ++world->parked.count;
    }
    world->parked.items[link - 1] = *manifold;
    world->parked.items[link - 1].next = lists[manifold->pair.motion_b];
    lists[manifold->pair.motion_b] = link;
}

bool joy_park_manifolds(JoyWorld *world) {
    Manifold *manifolds = world->manifolds.items;
    uint32_t idle = 0;
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        idle += is_idle(world, manifolds[i].pair);
    }
    if (idle == 0 || !ARRAY_RESERVE_EXTRA(world->parked, idle)) {
        return idle == 0;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        if (is_idle(world, manifolds[i].pair)) {
            park(world, &manifolds[i]);
        } else {
            manifolds[kept++] = manifolds[i];
        }
    }
    world->manifolds.count = kept;
    return true;
}

bool joy_wake_touched_bodies(JoyWorld *world) {
    uint32_t first = world->counters.awake_count;
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        rouse_sleeper(world, world->manifolds.items[i].pair.motion_a);
        rouse_sleeper(world, world->manifolds.items[i].pair.motion_b);
    }
    spread_waking(world, first);
    return world->counters.awake_count > first;
}

bool joy_world_is_asleep(const JoyWorld *world, JoyBody body) {
    const Body *found = body_of(world, body);
    return found && found->motion != 0 && is_enabled(found) && !is_awake(world, found->motion);
}

static void apply_wake(JoyWorld *world, Command *command) {
    joy_wake(world, commanded_body(world, command)->motion);
}

const CommandType JOY_WAKE_BODY = {"WAKE", "wakeBody", .names_body = true, .apply = apply_wake};

JoyStatus joy_world_wake_body(JoyWorld *world, JoyBody body) {
    return joy_submit_to_body(world, &JOY_WAKE_BODY, body, NULL);
}

static JoyStatus prepare_sleep(JoyWorld *world, const Command *command) {
    (void)command;
    return ARRAY_RESERVE_EXTRA(world->fell_asleep, world->counters.awake_count)
               ? JOY_OK
               : joy_fail_out_of_memory(&world->error);
}

// The revision tells sensors that it may have been moved since they last looked.
static void force_to_sleep(JoyWorld *world, uint32_t motion) {
    if (is_awake(world, motion)) {
        edit_body(world, world->motions.items[motion].slot)->revision++;
        joy_put_to_sleep(world, motion);
    }
}

// Each sleeper takes the last awake rank, so those ranks are the queue of bodies whose joints are
// still to be followed.
static void apply_sleep(JoyWorld *world, Command *command) {
    uint32_t rank = world->counters.awake_count;
    force_to_sleep(world, commanded_body(world, command)->motion);
    while (rank-- > world->counters.awake_count) {
        const Body *body = body_of_motion(world, world->motion_order.items[rank]);
        for (uint32_t link = body->kind == BODY_DYNAMIC ? body->joint_link : 0; link != 0;
             link = joy_next_joint_link(world, link)) {
            uint32_t other = motion_across_joint(world, link);
            force_to_sleep(world, is_dynamic(world, other) ? other : 0);
        }
    }
}

const CommandType JOY_SLEEP_BODY = {"DOZE", "sleepBody", .names_body = true,
                                    .prepare = prepare_sleep, .apply = apply_sleep};

JoyStatus joy_world_sleep_body(JoyWorld *world, JoyBody body) {
    return joy_submit_to_body(world, &JOY_SLEEP_BODY, body, NULL);
}
