#include "physics/contacts.h"

#include "physics/broad_phase.h"
#include "physics/envelope.h"
#include "physics/manifold.h"
#include "physics/narrow_phase.h"
#include "physics/sleep.h"

// A pass over the manifolds that keeps their order and closes up the gaps.
typedef struct Pass {
    JoyWorld *world;
    float margin;
    uint32_t kept; // they lie at the front
    uint32_t next; // the first that is still to come
} Pass;

// A run that has outgrown its room goes to the end of the array.
JOY_NOINLINE bool remake_run(Pass *pass, const PatchSet *set, uint32_t first) {
    JoyWorld *world = pass->world;
    Manifold old[MAX_PATCHES];
    memcpy(old, &world->manifolds.items[first], (pass->next - first) * sizeof *old);
    bool fits = pass->kept + set->count <= pass->next;
    if (!fits && !reserve_manifolds(world, set->count)) {
        return false;
    }
    uint32_t *count = fits ? &pass->kept : &world->manifolds.count;
    joy_remake_manifolds(world, set, old, pass->next - first, &world->manifolds.items[*count]);
    *count += set->count;
    return true;
}

// A pair that has come apart joins the near pairs, behind those of the last step.
JOY_NOINLINE bool collide_run(Pass *pass, uint32_t first) {
    JoyWorld *world = pass->world;
    Manifold *manifolds = world->manifolds.items;
    Pair pair = manifolds[first].pair;
    PatchSet set;
    joy_collide_pair(world, pair, pass->margin, &set);
    if (set.count == 0) {
        if (!ARRAY_RESERVE_EXTRA(world->near_pairs, 1)) {
            return false;
        }
        ARRAY_PUSH(world->near_pairs) = joy_make_near_pair(world, pair, &set);
        return true;
    }
    if (set.count > 1 || pass->next > first + 1) {
        return remake_run(pass, &set, first);
    }
    if (pass->kept != first) {
        manifolds[pass->kept] = manifolds[first];
    }
    joy_remake_manifold(world, &set, 0, &manifolds[pass->kept++]);
    return true;
}

static bool update_manifolds(JoyWorld *world, float margin) {
    const Envelope *envelopes = world->envelopes.items;
    uint32_t end = world->manifolds.count;
    Pass pass = {world, margin};
    while (pass.next < end) {
        Manifold *manifolds = world->manifolds.items;
        uint32_t first = pass.next;
        Pair pair = manifolds[first].pair;
        pass.next += run_length(&manifolds[first], &manifolds[end]);
        uint32_t flags = envelopes[pair.motion_a].flags | envelopes[pair.motion_b].flags;
        if (flags != 0 && !joy_pair_holds(world, pair)) {
            joy_map_remove(&world->pair_set, pair_key(pair));
        } else if (flags & ENVELOPE_EDITED || !manifold_is_fresh(world, &manifolds[first])) {
            if (!collide_run(&pass, first)) {
                return false;
            }
        } else if (pass.kept == first) {
            pass.kept = pass.next;
        } else {
            while (first < pass.next) {
                manifolds[pass.kept++] = manifolds[first++];
            }
        }
    }
    while (end < world->manifolds.count) {
        world->manifolds.items[pass.kept++] = world->manifolds.items[end++];
    }
    world->manifolds.count = pass.kept;
    return true;
}

static void remove_near_pair(JoyWorld *world, uint32_t index) {
    world->near_pairs.items[index] = world->near_pairs.items[--world->near_pairs.count];
}

// Gives a near pair a new plane, or makes it manifolds. False if memory ran out.
JOY_NOINLINE bool collide_near_pair(JoyWorld *world, uint32_t index, float margin) {
    Pair pair = world->near_pairs.items[index].pair;
    PatchSet set;
    joy_collide_pair(world, pair, margin, &set);
    if (set.count == 0) {
        world->near_pairs.items[index] = joy_make_near_pair(world, pair, &set);
        return true;
    }
    if (!reserve_manifolds(world, set.count)) {
        return false;
    }
    for (uint32_t i = 0; i < set.count; i++) {
        Manifold *manifold = &ARRAY_PUSH(world->manifolds);
        manifold->pair = pair;
        manifold->point_count = 0;
        joy_remake_manifold(world, &set, i, manifold);
    }
    remove_near_pair(world, index);
    return true;
}

// Goes backward, so that a removal fills its hole with a pair that is done. A pair of sleepers is
// dropped: whichever wakes will search again.
static bool update_near_pairs(JoyWorld *world, uint32_t count, float margin) {
    const Envelope *envelopes = world->envelopes.items;
    bool some_sleep = has_sleepers(world);
    for (uint32_t i = count; i-- > 0;) {
        NearPair *near = &world->near_pairs.items[i];
        const Envelope *a = &envelopes[near->pair.motion_a];
        const Envelope *b = &envelopes[near->pair.motion_b];
        uint32_t flags = a->flags | b->flags;
        if ((flags != 0 && !joy_pair_holds(world, near->pair)) ||
            (some_sleep && !is_awake(world, near->pair.motion_b) &&
             !is_awake(world, near->pair.motion_a))) {
            joy_map_remove(&world->pair_set, pair_key(near->pair));
            remove_near_pair(world, i);
            continue;
        }
        near->offset -= a->turned + b->turned;
        float gap = near->offset + vec3_dot(near->normal, vec3_sub(b->position, a->position));
        bool may_touch = flags & ENVELOPE_EDITED || gap <= margin + approach(a, b, near->normal);
        if (may_touch && !collide_near_pair(world, i, margin)) {
            return false;
        }
    }
    return true;
}

static bool collide_new_pairs(JoyWorld *world, float margin) {
    uint32_t old_count = world->near_pairs.count;
    if (!joy_find_new_pairs(world)) {
        return false;
    }
    for (uint32_t i = world->near_pairs.count; i-- > old_count;) {
        if (!collide_near_pair(world, i, margin)) {
            return false;
        }
    }
    return true;
}

// Bodies that are woken by a touch need their own pairs before the step, and those may wake more.
bool joy_update_contacts(JoyWorld *world) {
    float margin = contact_margin(world);
    uint32_t near_count = world->near_pairs.count;
    world->sdf_effort = (SdfEffort){0};
    if (!update_manifolds(world, margin) || !update_near_pairs(world, near_count, margin)) {
        return false;
    }
    end_stage(&world->stopwatch, JOY_STAGE_CONTACTS);
    do {
        if (!collide_new_pairs(world, margin) ||
            (has_sleepers(world) && !joy_park_manifolds(world))) {
            return false;
        }
    } while (has_sleepers(world) && joy_wake_touched_bodies(world));
    end_stage(&world->stopwatch, JOY_STAGE_NEW_PAIRS);
    return true;
}
