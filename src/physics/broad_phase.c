#include "physics/broad_phase.h"

#include "core/sort.h"
#include "geometry/convex.h"
#include "physics/sensors.h"
#include "physics/sleep.h"
#include "physics/stir.h"

static Aabb placed_bounds(const Shape *shape, JoyPose pose) {
    if (!shape_has_parts(shape)) {
        return joy_convex_bounds(shape, pose);
    }
    ShapeMeasures measures;
    joy_measure_shape(shape, &measures);
    Aabb core = measures.core_box;
    Shape box = {JOY_SHAPE_BOX, vec3_scale(vec3_sub(core.max, core.min), 0.5f), measures.radius};
    pose.position = pose_point(pose, vec3_scale(vec3_add(core.max, core.min), 0.5f));
    return shape_bounds(&box, pose);
}

Aabb joy_fixed_box(const JoyWorld *world, const Body *body) {
    Shape shape = shape_of(world, body);
    Aabb box = placed_bounds(&shape, body->pose);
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

static bool is_plane(const Body *body) { return body->shape.type == JOY_SHAPE_PLANE; }

static Aabb listed_box(const JoyWorld *world, const Body *body) {
    return body->motion ? world->envelopes.items[body->motion].fat_box
                        : world->fixed_tree.leaves.items[slot_of(world, body)].box;
}

bool joy_boxes_meet(const JoyWorld *world, const Body *a, const Body *b) {
    if (is_plane(a) || is_plane(b)) {
        const Body *other = is_plane(a) ? b : a;
        return !is_plane(other) && box_reaches_plane(listed_box(world, other), is_plane(a) ? a : b);
    }
    return aabb_overlaps(listed_box(world, a), listed_box(world, b));
}

// Writes the motions near a body into world->found, in ascending order.
static uint32_t find_moving_neighbours(JoyWorld *world, const Body *body) {
    uint32_t *found = world->found.items;
    uint32_t count = 0;
    if (is_plane(body)) {
        for (uint32_t index = 1; index < world->motions.count; index++) {
            found[count] = index;
            count += tree_contains(&world->moving_tree, index) &&
                     box_reaches_plane(world->envelopes.items[index].fat_box, body);
        }
    } else if (world->moving_tree.counts.leaves > 0) {
        joy_tree_settle(&world->moving_tree);
        count = joy_tree_overlaps(&world->moving_tree, listed_box(world, body), found);
        joy_sort_indices(found, count);
    }
    return count;
}

// A dynamic body wakes its island, and the step finds whatever it has been put into.
void joy_disturb_neighbours(JoyWorld *world, const Body *body) {
    if (!is_enabled(body)) {
        return;
    }
    joy_wake(world, body->motion);
    joy_wake_joined(world, body);
    if (body->kind == BODY_DYNAMIC || (body->kind == BODY_KINEMATIC && !has_sleepers(world))) {
        return;
    }
    uint32_t *found = world->found.items;
    uint32_t count = find_moving_neighbours(world, body);
    uint32_t touched = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Body *other = &world->bodies.items[world->motions.items[found[i]].slot];
        if (body->kind == BODY_FIXED) {
            stir(world, found[i], ENVELOPE_MOVED | ENVELOPE_EDITED);
        }
        found[touched] = found[i];
        touched += other != body && may_meet(body, other) && body->has_solid;
    }
    joy_wake_found(world, touched);
}

// A sleeper that is marked as edited may have seen no step since it was stopped or loaded. Then no
// parked manifold shows what it rests on.
void joy_disturb_before_leaving(JoyWorld *world, const Body *body) {
    joy_disturb_neighbours(world, body);
    if (body->kind != BODY_DYNAMIC || !is_enabled(body) || !body->has_solid ||
        !has_sleepers(world)) {
        return;
    }
    uint32_t *found = world->found.items;
    uint32_t count = find_moving_neighbours(world, body);
    uint32_t unsure = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Body *other = &world->bodies.items[world->motions.items[found[i]].slot];
        found[unsure] = found[i];
        unsure += world->envelopes.items[found[i]].flags & ENVELOPE_EDITED &&
                  !is_awake(world, found[i]) && other->kind == BODY_DYNAMIC &&
                  may_collide(world, body, other);
    }
    joy_wake_found(world, unsure);
}

bool joy_pair_holds(const JoyWorld *world, Pair pair) {
    const Envelope *envelope_a = &world->envelopes.items[pair.motion_a];
    const Envelope *envelope_b = &world->envelopes.items[pair.motion_b];
    uint32_t flags = envelope_a->flags | envelope_b->flags;
    if (flags & ENVELOPE_REPLACED) {
        return false;
    }
    const Body *a = &world->bodies.items[pair.slot_a];
    const Body *b = &world->bodies.items[pair.slot_b];
    if (flags & ENVELOPE_EDITED &&
        !(is_enabled(a) && a->motion == pair.motion_a && may_collide(world, a, b))) {
        return false;
    }
    if (pair.motion_a != 0) {
        return aabb_overlaps(envelope_a->fat_box, envelope_b->fat_box);
    }
    if (tree_contains(&world->fixed_tree, pair.slot_a)) {
        return aabb_overlaps(world->fixed_tree.leaves.items[pair.slot_a].box, envelope_b->fat_box);
    }
    return is_plane(a) && box_reaches_plane(envelope_b->fat_box, a);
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

JOY_INLINE bool lacks_pair(const JoyWorld *world, Pair pair) {
    const Body *bodies = world->bodies.items;
    return !map_contains(&world->pair_set, pair_key(pair)) &&
           bodies[pair.slot_b].kind == BODY_DYNAMIC &&
           may_collide(world, &bodies[pair.slot_a], &bodies[pair.slot_b]);
}

// Sensor pairs share the set, but have a limit of their own.
static uint32_t pair_count(const JoyWorld *world) {
    return world->pair_set.count - world->sensor_pairs.count;
}

// Pairs a body with those in `found` that it has no pair with yet. The tree gave them in an order
// of its own, so they are sorted.
static bool add_pairs(JoyWorld *world, uint32_t slot, uint32_t count, uint32_t limit) {
    uint32_t *others = world->found.items;
    if (world->census.sensors > 0 && !joy_add_sensor_pairs(world, slot, count)) {
        return false;
    }
    uint32_t fresh = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (lacks_pair(world, make_pair(world, slot, others[i]))) {
            others[fresh++] = others[i];
        }
    }
    joy_sort_indices(others, fresh);
    fresh = fresh < limit - pair_count(world) ? fresh : limit - pair_count(world);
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

uint32_t joy_find_fixed_bodies(JoyWorld *world, Aabb box) {
    uint32_t *found = world->found.items;
    uint32_t count = joy_tree_overlaps(&world->fixed_tree, box, found);
    for (uint32_t i = 0; i < world->planes.count; i++) {
        found[count] = world->planes.items[i];
        count += box_reaches_plane(box, &world->bodies.items[found[count]]);
    }
    return count;
}

uint32_t joy_find_moving_bodies(JoyWorld *world, Aabb box) {
    uint32_t *found = world->found.items;
    uint32_t count = joy_tree_overlaps(&world->moving_tree, box, found);
    for (uint32_t i = 0; i < count; i++) {
        found[i] = world->motions.items[found[i]].slot;
    }
    return count;
}

// A mesh or a compound may be the room that the crowd is in.
static bool is_scenery(const Body *body) {
    return body->kind != BODY_DYNAMIC && (is_plane(body) || body->shape.type > SHAPE_HULL);
}

uint32_t joy_drop_crowd(JoyWorld *world, uint32_t count, JoyVec3 point) {
    if (count <= MAX_BODIES_AT_A_POINT) {
        return count;
    }
    uint32_t *found = world->found.items;
    uint32_t apart = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = found[i];
        const Body *body = &world->bodies.items[slot];
        if (is_scenery(body) || !aabb_contains(listed_box(world, body), (Aabb){point, point})) {
            found[i] = found[apart];
            found[apart++] = slot;
        }
    }
    return count - apart > MAX_BODIES_AT_A_POINT ? apart : count;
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
    bool meets_fixed = world->motions.items[index].inverse_mass > 0.0f || world->census.sensors > 0;
    envelope->flags = ENVELOPE_SEARCHED;
    if (!tree_contains(&world->moving_tree, index)) {
        return true;
    }
    if (meets_fixed && pair_count(world) < fixed_limit &&
        !add_pairs(world, slot, joy_find_fixed_bodies(world, envelope->fat_box), fixed_limit)) {
        return false;
    }
    if (pair_count(world) < limit && !add_pairs(world, slot, find_moving(world, index), limit)) {
        return false;
    }
    // At the limit it may have been cut short, and tries again in the next step.
    envelope->flags = pair_count(world) < limit ? ENVELOPE_SEARCHED : ENVELOPE_MOVED;
    return true;
}

bool joy_find_new_pairs(JoyWorld *world) {
    joy_tree_settle(&world->fixed_tree);
    joy_tree_settle(&world->moving_tree);
    uint32_t *stirred = world->stirred.items;
    uint32_t limit = pair_limit(world);
    for (uint32_t i = 0; i < world->stirred.count; i++) {
        if (!search(world, stirred[i], limit)) {
            return false;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->stirred.count; i++) {
        uint32_t *flags = &world->envelopes.items[stirred[i]].flags;
        *flags &= ENVELOPE_MOVED;
        stirred[kept] = stirred[i];
        kept += *flags != 0;
    }
    world->stirred.count = kept;
    return joy_search_for_fixed_sensors(world);
}
