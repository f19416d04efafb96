#include "physics/sensors.h"

#include "core/sort.h"
#include "physics/broad_phase.h"
#include "physics/touches.h"

// In SensorPair.senses: it has never been looked at, or held only for one step.
enum { SENSES_UNKNOWN = 16 };

static bool may_sense(const Body *a, const Body *b) {
    return (a->has_sensor || b->has_sensor) && may_meet(a, b);
}

static SensorPair pair_of(uint32_t slot, uint32_t other) {
    return (SensorPair){slot < other ? slot : other, slot < other ? other : slot,
                        .senses = SENSES_UNKNOWN};
}

static uint32_t room_for_pairs(const JoyWorld *world) {
    uint32_t limit = MIN_PAIR_LIMIT + PAIRS_PER_BODY * world->census.bodies;
    return limit > world->sensor_pairs.count ? limit - world->sensor_pairs.count : 0;
}

bool joy_add_sensor_pairs(JoyWorld *world, uint32_t slot, uint32_t count) {
    const Body *bodies = world->bodies.items;
    uint32_t *others = world->found.items;
    uint32_t room = room_for_pairs(world);
    uint32_t fresh = 0;
    for (uint32_t i = 0; i < count && room > 0; i++) {
        uint32_t other = others[i];
        SensorPair pair = pair_of(slot, other);
        if (may_sense(&bodies[slot], &bodies[other]) && other != slot &&
            !map_contains(&world->pair_set, sensor_pair_key(pair.slot_a, pair.slot_b))) {
            others[i] = others[fresh];
            others[fresh++] = other;
        }
    }
    joy_sort_indices(others, fresh);
    fresh = fresh < room ? fresh : room;
    if (!ARRAY_RESERVE_EXTRA(world->sensor_pairs, fresh) ||
        !joy_map_reserve(&world->pair_set, world->pair_set.count + fresh)) {
        return false;
    }
    for (uint32_t i = 0; i < fresh; i++) {
        SensorPair pair = pair_of(slot, others[i]);
        joy_map_add(&world->pair_set, sensor_pair_key(pair.slot_a, pair.slot_b), 0);
        ARRAY_PUSH(world->sensor_pairs) = pair;
    }
    return true;
}

static bool searches_everywhere(const JoyWorld *world) {
    return world->sensor_searches.count == 1 && world->sensor_searches.items[0] == NO_INDEX;
}

void joy_plan_sensor_search(JoyWorld *world, uint32_t slot) {
    if (world->census.sensors == 0 || searches_everywhere(world)) {
        return;
    }
    if (world->sensor_searches.count == MAX_SENSOR_SEARCHES) {
        world->sensor_searches.count = 0;
        slot = NO_INDEX;
    }
    ARRAY_PUSH(world->sensor_searches) = slot;
}

static bool search_from(JoyWorld *world, uint32_t slot) {
    const Body *body = &world->bodies.items[slot];
    if (body->kind != BODY_FIXED || !is_enabled(body) || room_for_pairs(world) == 0) {
        return true;
    }
    if (body->shape.type != JOY_SHAPE_PLANE) {
        return joy_add_sensor_pairs(
            world, slot, joy_find_fixed_bodies(world, world->fixed_tree.leaves.items[slot].box));
    }
    uint32_t count = 0;
    for (uint32_t other = 0; other < world->bodies.count; other++) {
        world->found.items[count] = other;
        count += tree_contains(&world->fixed_tree, other) &&
                 joy_boxes_meet(world, body, &world->bodies.items[other]);
    }
    return joy_add_sensor_pairs(world, slot, count);
}

bool joy_search_for_fixed_sensors(JoyWorld *world) {
    bool is_everywhere = searches_everywhere(world);
    uint32_t count = is_everywhere ? world->bodies.count : world->sensor_searches.count;
    world->sensor_searches.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = is_everywhere ? i : world->sensor_searches.items[i];
        if ((!is_everywhere || world->bodies.items[slot].has_sensor) && !search_from(world, slot)) {
            return false;
        }
    }
    return true;
}

static JoyVec3 travel_of(const JoyWorld *world, const Body *body) {
    return is_awake(world, body->motion)
               ? vec3_sub(pose_of(world, body)->position,
                          world->previous_poses.items[body->motion].position)
               : VEC3_ZERO;
}

// How far a force or a hit has taken a body from where its fat box expected it.
static JoyVec3 detour_of(const JoyWorld *world, const Body *body) {
    return vec3_sub(travel_of(world, body), world->envelopes.items[body->motion].drift);
}

static bool has_strayed(const JoyWorld *world, const Body *body) {
    return body->kind == BODY_DYNAMIC && is_awake(world, body->motion) &&
           vec3_length(detour_of(world, body)) > FAST_SHARE * body->inner_radius;
}

static bool search_along_detour(JoyWorld *world, const Body *body) {
    Aabb box = world->envelopes.items[body->motion].fat_box;
    JoyVec3 detour = detour_of(world, body);
    box = aabb_union(box, (Aabb){vec3_add(box.min, detour), vec3_add(box.max, detour)});
    if (!joy_add_sensor_pairs(world, slot_of(world, body), joy_find_fixed_bodies(world, box))) {
        return false;
    }
    return joy_add_sensor_pairs(world, slot_of(world, body), joy_find_moving_bodies(world, box));
}

static bool search_for_strays(JoyWorld *world) {
    for (uint32_t rank = 0; world->census.sensors > 0 && rank < world->counters.awake_count;
         rank++) {
        const Body *body =
            &world->bodies.items[world->motions.items[world->motion_order.items[rank]].slot];
        if (has_strayed(world, body) && room_for_pairs(world) > 0 &&
            !search_along_detour(world, body)) {
            return false;
        }
    }
    return true;
}

static bool are_near(const JoyWorld *world, const Body *a, const Body *b) {
    return joy_boxes_meet(world, a, b) || has_strayed(world, a) || has_strayed(world, b);
}

static bool can_be_cast(const Body *body) {
    return body->shape.type != JOY_SHAPE_PLANE && !is_made_of_triangles(body->shape.type);
}

// Retraces the step backward, from where the two are now. `which` is one of the two SENSES bits.
static bool flew_through(const JoyWorld *world, const Body *a, const Body *b, uint32_t which) {
    bool casts_a = can_be_cast(a) && (!can_be_cast(b) || a->inner_radius <= b->inner_radius);
    const Body *cast = casts_a ? a : b;
    const Body *target = casts_a ? b : a;
    JoyVec3 back = vec3_sub(travel_of(world, target), travel_of(world, cast));
    float length = vec3_length(back);
    if (!can_be_cast(cast) || length <= FAST_SHARE * cast->inner_radius) {
        return false;
    }
    Collider moving = collider_of(world, cast);
    Collider still = collider_of(world, target);
    PartHit hit;
    return joy_cast_parts(&moving, vec3_scale(back, 1.0f / length), length, &still,
                          casts_a ? which : which ^ (PARTS_A_SENSES | PARTS_B_SENSES), false, &hit);
}

static void look(const JoyWorld *world, const Body *a, const Body *b, SensorPair *pair) {
    Collider collider_a = collider_of(world, a);
    Collider collider_b = collider_of(world, b);
    uint32_t senses = 0;
    for (uint32_t which = PARTS_A_SENSES; which <= PARTS_B_SENSES; which *= 2) {
        const Body *sensor = which == PARTS_A_SENSES ? a : b;
        if (!sensor->has_sensor) {
            continue;
        }
        if (joy_overlap_parts(&collider_a, &collider_b, which)) {
            senses |= which;
        } else if (!joy_is_sensed(world, sensor, sensor == a ? b : a) &&
                   flew_through(world, a, b, which)) {
            senses |= which | SENSES_UNKNOWN;
        }
    }
    *pair = (SensorPair){pair->slot_a, pair->slot_b, a->revision, b->revision, senses};
}

bool joy_update_sensors(JoyWorld *world) {
    if (!search_for_strays(world)) {
        return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->sensor_pairs.count; i++) {
        SensorPair pair = world->sensor_pairs.items[i];
        const Body *a = &world->bodies.items[pair.slot_a];
        const Body *b = &world->bodies.items[pair.slot_b];
        if (!is_enabled(a) || !is_enabled(b) || !may_sense(a, b) || !are_near(world, a, b)) {
            joy_map_remove(&world->pair_set, sensor_pair_key(pair.slot_a, pair.slot_b));
            continue;
        }
        if (pair.senses & SENSES_UNKNOWN || pair.revision_a != a->revision ||
            pair.revision_b != b->revision || is_awake(world, a->motion) ||
            is_awake(world, b->motion)) {
            look(world, a, b, &pair);
        }
        world->sensor_pairs.items[kept++] = pair;
        if ((pair.senses & PARTS_A_SENSES &&
             !joy_note_touch(world, JOY_EVENT_SENSOR_ENTER, a, b)) ||
            (pair.senses & PARTS_B_SENSES &&
             !joy_note_touch(world, JOY_EVENT_SENSOR_ENTER, b, a))) {
            return false;
        }
    }
    world->sensor_pairs.count = kept;
    return true;
}
