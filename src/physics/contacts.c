#include "physics/contacts.h"

#include "physics/broad_phase.h"
#include "physics/envelope.h"
#include "physics/manifold.h"

// How much nearer a step is likely to bring a pair along a direction from A toward B.
JOY_INLINE float approach(const Envelope *a, const Envelope *b, JoyVec3 normal) {
    return float_max(vec3_dot(normal, vec3_sub(a->drift, b->drift)), 0.0f) + a->turning +
           b->turning;
}

// Gives the points that the next step could bring into touch. Looking further ahead than the
// smaller body's half width would make fast bodies hit what they only pass.
static void collide(const JoyWorld *world, Pair pair, float margin, Patch *patch) {
    const Body *a = &world->bodies.items[pair.slot_a];
    const Body *b = &world->bodies.items[pair.slot_b];
    const Envelope *envelope_a = &world->envelopes.items[pair.motion_a];
    const Envelope *envelope_b = &world->envelopes.items[pair.motion_b];
    float most = shape_inner_radius(&b->shape);
    most = pair.motion_a ? float_min(most, shape_inner_radius(&a->shape)) : most;
    float any_way = vec3_length(vec3_sub(envelope_a->drift, envelope_b->drift)) +
                    envelope_a->turning + envelope_b->turning;
    joy_collide(&a->shape, pose_of(world, a), &b->shape, pose_of(world, b),
                margin + float_min(any_way, most), patch);

    float reach = margin + approach(envelope_a, envelope_b, patch->normal);
    uint32_t kept = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < patch->count; i++) {
        float separation = patch->separations[i];
        patch->points[kept] = patch->points[i];
        patch->separations[kept] = separation;
        kept += separation <= reach;
        least = float_min(least, separation);
    }
    // Clipped points need not be the nearest of the whole shapes, so this plane is only good for
    // the step at hand.
    if (patch->count > 0 && kept == 0) {
        patch->gap = float_min(least, margin);
    }
    patch->count = kept;
}

static NearPair make_near_pair(const JoyWorld *world, Pair pair, const Patch *patch) {
    JoyVec3 between = vec3_sub(world->envelopes.items[pair.motion_b].position,
                               world->envelopes.items[pair.motion_a].position);
    return (NearPair){pair, patch->normal, patch->gap - vec3_dot(patch->normal, between)};
}

// Manifolds that have come apart join the near pairs, behind those of the last step.
static bool update_manifolds(JoyWorld *world, float margin) {
    const Envelope *envelopes = world->envelopes.items;
    for (uint32_t i = 0; i < world->manifolds.count;) {
        Manifold *manifold = &world->manifolds.items[i];
        Pair pair = manifold->pair;
        uint32_t flags = envelopes[pair.motion_a].flags | envelopes[pair.motion_b].flags;
        if (flags != 0 && !joy_pair_holds(world, pair)) {
            joy_map_remove(&world->pair_set, pair_key(pair));
            *manifold = world->manifolds.items[--world->manifolds.count];
            continue;
        }
        if (!(flags & ENVELOPE_EDITED) && manifold_is_fresh(world, manifold)) {
            i++;
            continue;
        }
        Patch patch;
        collide(world, pair, margin, &patch);
        if (patch.count > 0) {
            joy_remake_manifold(world, &patch, manifold);
            i++;
        } else if (ARRAY_RESERVE_EXTRA(world->near_pairs, 1)) {
            ARRAY_PUSH(world->near_pairs) = make_near_pair(world, pair, &patch);
            *manifold = world->manifolds.items[--world->manifolds.count];
        } else {
            return false;
        }
    }
    return true;
}

static void remove_near_pair(JoyWorld *world, uint32_t index) {
    world->near_pairs.items[index] = world->near_pairs.items[--world->near_pairs.count];
}

// Gives a near pair a new plane, or makes it a manifold. False if memory ran out.
JOY_NOINLINE bool collide_near_pair(JoyWorld *world, uint32_t index, float margin) {
    Pair pair = world->near_pairs.items[index].pair;
    Patch patch;
    collide(world, pair, margin, &patch);
    if (patch.count == 0) {
        world->near_pairs.items[index] = make_near_pair(world, pair, &patch);
        return true;
    }
    if (!ARRAY_RESERVE_EXTRA(world->manifolds, 1)) {
        return false;
    }
    Manifold *manifold = &ARRAY_PUSH(world->manifolds);
    manifold->pair = pair;
    manifold->point_count = 0;
    joy_remake_manifold(world, &patch, manifold);
    remove_near_pair(world, index);
    return true;
}

// Goes backward, so that a removal fills its hole with a pair that is done.
static bool update_near_pairs(JoyWorld *world, uint32_t count, float margin) {
    const Envelope *envelopes = world->envelopes.items;
    for (uint32_t i = count; i-- > 0;) {
        NearPair *near = &world->near_pairs.items[i];
        const Envelope *a = &envelopes[near->pair.motion_a];
        const Envelope *b = &envelopes[near->pair.motion_b];
        uint32_t flags = a->flags | b->flags;
        if (flags != 0 && !joy_pair_holds(world, near->pair)) {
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

bool joy_update_contacts(JoyWorld *world) {
    float margin = contact_margin(world);
    uint32_t near_count = world->near_pairs.count;
    if (!update_manifolds(world, margin) || !update_near_pairs(world, near_count, margin)) {
        return false;
    }
    near_count = world->near_pairs.count;
    if (!joy_find_new_pairs(world)) {
        return false;
    }
    for (uint32_t i = world->near_pairs.count; i-- > near_count;) {
        if (!collide_near_pair(world, i, margin)) {
            return false;
        }
    }
    return true;
}
