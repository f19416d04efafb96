#include "physics/broad_phase.h"

#include "core/sort.h"

Aabb joy_fixed_box(const Body *body) {
    Aabb box = shape_bounds(&body->shape, body->pose);
    // Far from the origin, a few units in the last place are more than the margin.
    JoyVec3 far = vec3_max(vec3_abs(box.min), vec3_abs(box.max));
    return aabb_grow(box, FIXED_BOX_MARGIN + 2.0f * FLT_EPSILON * (far.x + far.y + far.z));
}

static bool box_reaches_plane(Aabb box, const Body *plane) {
    JoyVec3 normal = frame_of_quat(plane->pose.quaternion).y;
    JoyVec3 lowest = {normal.x < 0.0f ? box.max.x : box.min.x,
                      normal.y < 0.0f ? box.max.y : box.min.y,
                      normal.z < 0.0f ? box.max.z : box.min.z};
    return vec3_dot(normal, vec3_sub(lowest, plane->pose.position)) <= 0.0f;
}

void joy_disturb_neighbours(JoyWorld *world, const Body *fixed) {
    const uint32_t *neighbours = world->motion_order.items;
    uint32_t count = world->counters.moving_count;
    if (count > 0 && fixed->shape.type != JOY_SHAPE_PLANE) {
        joy_tree_settle(&world->moving_tree);
        neighbours = world->found.items;
        count = joy_tree_overlaps(&world->moving_tree, joy_fixed_box(fixed), world->found.items);
    }
    for (uint32_t i = 0; i < count; i++) {
        world->envelopes.items[neighbours[i]].flags |= ENVELOPE_MOVED | ENVELOPE_EDITED;
    }
}

bool joy_pair_holds(const JoyWorld *world, Pair pair) {
    const Envelope *envelope_a = &world->envelopes.items[pair.motion_a];
    const Envelope *envelope_b = &world->envelopes.items[pair.motion_b];
    uint32_t flags = envelope_a->flags | envelope_b->flags;
    if (flags & ENVELOPE_REPLACED) {
        return false;
    }
    const Body *a = &world->bodies.items[pair.slot_a];
    if (flags & ENVELOPE_EDITED && !may_meet(a, &world->bodies.items[pair.slot_b])) {
        return false;
    }
    if (pair.motion_a != 0) {
        return aabb_overlaps(envelope_a->fat_box, envelope_b->fat_box);
    }
    if (tree_contains(&world->fixed_tree, pair.slot_a)) {
        return aabb_overlaps(world->fixed_tree.leaves.items[pair.slot_a].box, envelope_b->fat_box);
    }
    return a->shape.type == JOY_SHAPE_PLANE && box_reaches_plane(envelope_b->fat_box, a);
}

// B is dynamic. If both are, it has the higher slot.
static Pair make_pair(const JoyWorld *world, uint32_t slot, uint32_t other) {
    const Body *bodies = world->bodies.items;
    bool other_is_b =
        bodies[other].kind == BODY_DYNAMIC && (bodies[slot].kind != BODY_DYNAMIC || other > slot);
    uint32_t a = other_is_b ? slot : other;
    uint32_t b = other_is_b ? other : slot;
    return (Pair){bodies[a].motion, bodies[b].motion, a, b};
}

// Pairs a body with those in `found` that it has no pair with yet. The tree gave them in an order
// of its own, so they are sorted.
static bool add_pairs(JoyWorld *world, uint32_t slot, uint32_t count, uint32_t limit) {
    const Body *bodies = world->bodies.items;
    uint32_t *others = world->found.items;
    uint32_t fresh = 0;
    for (uint32_t i = 0; i < count; i++) {
        Pair pair = make_pair(world, slot, others[i]);
        if (!map_contains(&world->pair_set, pair_key(pair)) &&
            bodies[pair.slot_b].kind == BODY_DYNAMIC &&
            may_meet(&bodies[slot], &bodies[others[i]])) {
            others[fresh++] = others[i];
        }
    }
    joy_sort_indices(others, fresh);
    fresh = fresh < limit - world->pair_set.count ? fresh : limit - world->pair_set.count;
    if (!ARRAY_RESERVE_EXTRA(world->near_pairs, fresh) ||
        !joy_map_reserve(&world->pair_set, world->pair_set.count + fresh)) {
        return false;
    }
    for (uint32_t i = 0; i < fresh; i++) {
        Pair pair = make_pair(world, slot, others[i]);
        joy_map_add(&world->pair_set, pair_key(pair), 0);
        ARRAY_PUSH(world->near_pairs) = (NearPair){.pair = pair};
    }
    return true;
}

static uint32_t find_fixed(JoyWorld *world, Aabb box) {
    uint32_t *found = world->found.items;
    uint32_t count = joy_tree_overlaps(&world->fixed_tree, box, found);
    for (uint32_t i = 0; i < world->planes.count; i++) {
        found[count] = world->planes.items[i];
        count += box_reaches_plane(box, &world->bodies.items[found[count]]);
    }
    return count;
}

// A body that searched earlier in this step, and was not cut short, has made its pairs already.
static uint32_t find_moving(JoyWorld *world, uint32_t index) {
    uint32_t *found = world->found.items;
    const Envelope *envelopes = world->envelopes.items;
    uint32_t overlaps = joy_tree_overlaps(&world->moving_tree, envelopes[index].fat_box, found);
    uint32_t count = 0;
    for (uint32_t i = 0; i < overlaps; i++) {
        uint32_t other = found[i];
        found[count] = world->motions.items[other].slot;
        count += !(envelopes[other].flags & ENVELOPE_SEARCHED);
    }
    return count;
}

static uint32_t pair_limit(const JoyWorld *world) {
    uint32_t automatic = PAIRS_PER_BODY * world->counters.moving_count;
    automatic = automatic > MIN_PAIR_LIMIT ? automatic : MIN_PAIR_LIMIT;
    return world->settings.max_contacts > 0 ? world->settings.max_contacts : automatic;
}

// Pairs with fixed bodies have room beyond the limit, so that a pile-up keeps its floor.
static bool search(JoyWorld *world, uint32_t index, uint32_t limit) {
    Envelope *envelope = &world->envelopes.items[index];
    uint32_t slot = world->motions.items[index].slot;
    uint32_t fixed_limit = limit + MIN_PAIR_LIMIT + PAIRS_PER_BODY * world->counters.moving_count;
    envelope->flags = ENVELOPE_SEARCHED;
    if (world->motions.items[index].inverse_mass > 0.0f && world->pair_set.count < fixed_limit &&
        !add_pairs(world, slot, find_fixed(world, envelope->fat_box), fixed_limit)) {
        return false;
    }
    if (world->pair_set.count < limit &&
        !add_pairs(world, slot, find_moving(world, index), limit)) {
        return false;
    }
    // At the limit it may have been cut short, and tries again in the next step.
    envelope->flags = world->pair_set.count < limit ? ENVELOPE_SEARCHED : ENVELOPE_MOVED;
    return true;
}

bool joy_find_new_pairs(JoyWorld *world) {
    joy_tree_settle(&world->fixed_tree);
    joy_tree_settle(&world->moving_tree);
    const uint32_t *order = world->motion_order.items;
    Envelope *envelopes = world->envelopes.items;
    uint32_t limit = pair_limit(world);
    bool whole = true;
    for (uint32_t rank = 0; whole && rank < world->counters.moving_count; rank++) {
        whole = envelopes[order[rank]].flags == 0 || search(world, order[rank], limit);
    }
    for (uint32_t rank = 0; rank < world->counters.moving_count; rank++) {
        envelopes[order[rank]].flags &= ENVELOPE_MOVED;
    }
    return whole;
}
