#include "core/archive.h"
#include "physics/broad_phase.h"
#include "physics/sensors.h"
#include "physics/sleep.h"
#include "physics/validate.h"

// Far beyond anything that a step makes, and small enough that sums of such values stay finite.
static const float MAX_CACHED_LENGTH = 1e12f;
static const float MAX_CACHED_VALUE = 1e30f;

// Whether the floats from one member of a record up to another are all within a size.
#define WITHIN(record, first, end, most) floats_within(&(record)->first, end, most)

static bool floats_within(const void *first, const void *end, float most) {
    for (const char *at = first; at < (const char *)end; at += sizeof(float)) {
        float value;
        memcpy(&value, at, sizeof value);
        if (!(fabsf(value) <= most)) {
            return false;
        }
    }
    return true;
}

static bool is_unit(JoyVec3 a) { return fabsf(vec3_dot(a, a) - 1.0f) < 1e-2f; }

static bool is_in_use(const JoyWorld *world, uint32_t motion) {
    const Motion *record = &world->motions.items[motion];
    return record->rank < world->counters.moving_count &&
           is_enabled(&world->bodies.items[record->slot]);
}

static bool is_envelope(const JoyWorld *world, uint32_t motion) {
    const Envelope *envelope = &world->envelopes.items[motion];
    if (!is_in_use(world, motion)) {
        return WITHIN(envelope, position, &envelope->flags, 0.0f) &&
               envelope->turn_radius == 0.0f &&
               (envelope->flags == 0 || (motion != 0 && envelope->flags == ENVELOPE_REPLACED));
    }
    return WITHIN(envelope, position, &envelope->flags, MAX_CACHED_LENGTH) &&
           WITHIN(envelope, turn_radius, envelope + 1, MAX_CACHED_LENGTH) &&
           envelope->flags < ENVELOPE_SEARCHED &&
           aabb_overlaps(envelope->fat_box, envelope->fat_box);
}

static bool is_in_range(const JoyWorld *world, Pair pair) {
    return pair.motion_a < world->motions.count && pair.motion_b < world->motions.count &&
           pair.slot_a < world->bodies.count && pair.slot_b < world->bodies.count &&
           pair.motion_b != 0 && pair.slot_a != pair.slot_b;
}

// A pair may name bodies that have gone or parted, but then its flags make the next step look at it
// first. Any other must hold, or an edit of its fixed body would not reach it.
static bool is_pair(const JoyWorld *world, Pair pair) {
    if (!is_in_range(world, pair)) {
        return false;
    }
    uint32_t flags =
        world->envelopes.items[pair.motion_a].flags | world->envelopes.items[pair.motion_b].flags;
    if (flags & ENVELOPE_REPLACED) {
        return true;
    }
    const Body *a = &world->bodies.items[pair.slot_a];
    const Body *b = &world->bodies.items[pair.slot_b];
    return b->motion == pair.motion_b && b->kind == BODY_DYNAMIC && is_enabled(b) &&
           (pair.motion_a == 0 || (a->motion == pair.motion_a && is_enabled(a))) &&
           (flags != 0 || joy_pair_holds(world, pair));
}

static bool is_manifold(const JoyWorld *world, const Manifold *manifold) {
    return is_in_range(world, manifold->pair) && manifold->point_count >= 1 &&
           manifold->point_count <= MAX_PATCH_POINTS && is_unit(manifold->normal) &&
           is_unit(manifold->tangent) &&
           WITHIN(manifold, arm_a, &manifold->next, MAX_CACHED_VALUE) &&
           WITHIN(manifold, a, manifold + 1, MAX_CACHED_VALUE);
}

// False if the bodies are paired already.
static bool index_pair(JoyWorld *world, uint64_t key) {
    bool is_new = !map_contains(&world->pair_set, key);
    if (is_new) {
        joy_map_add(&world->pair_set, key, 0);
    }
    return is_new;
}

// The manifolds of a list or an array, one after the other.
typedef struct Run {
    Pair pair;
    uint32_t length;
} Run;

static bool index_manifold(JoyWorld *world, const Manifold *manifold, Run *run) {
    if (run->length > 0 && memcmp(&run->pair, &manifold->pair, sizeof(Pair)) == 0) {
        return is_manifold(world, manifold) && ++run->length <= MAX_PATCHES;
    }
    *run = (Run){manifold->pair, 1};
    return is_manifold(world, manifold) && index_pair(world, pair_key(manifold->pair));
}

// Each envelope with flags is listed once. A mark for the while shows a repeat.
static bool are_stirred_listed(JoyWorld *world) {
    Envelope *envelopes = world->envelopes.items;
    uint32_t flagged = 0;
    for (uint32_t i = 0; i < world->envelopes.count; i++) {
        flagged += envelopes[i].flags != 0;
    }
    for (uint32_t i = 0; i < world->stirred.count; i++) {
        uint32_t motion = world->stirred.items[i];
        if (motion >= world->envelopes.count || envelopes[motion].flags == 0 ||
            envelopes[motion].flags & ENVELOPE_SEARCHED) {
            return false;
        }
        envelopes[motion].flags |= ENVELOPE_SEARCHED;
    }
    for (uint32_t i = 0; i < world->stirred.count; i++) {
        envelopes[world->stirred.items[i]].flags &= ~(uint32_t)ENVELOPE_SEARCHED;
    }
    return flagged == world->stirred.count;
}

static JoyStatus load_envelopes(JoyWorld *world, JoyError *error) {
    if (world->envelopes.count != world->motions.count ||
        world->parked_lists.count != world->motions.count) {
        return joy_fail_damaged(error, "the envelopes do not match the motions");
    }
    for (uint32_t i = 0; i < world->envelopes.count; i++) {
        if (!is_envelope(world, i)) {
            return joy_fail_damaged(error, "envelope %u does not fit its body", i);
        }
        if (is_in_use(world, i)) {
            joy_tree_place(&world->moving_tree, i, world->envelopes.items[i].fat_box);
        }
    }
    return are_stirred_listed(world) ? JOY_OK
                                     : joy_fail_damaged(error, "the stirred bodies are not a list");
}

static JoyStatus load_pairs(JoyWorld *world, JoyError *error) {
    for (uint32_t i = 0; i < world->near_pairs.count; i++) {
        const NearPair *near = &world->near_pairs.items[i];
        if (!is_pair(world, near->pair) || !is_unit(near->normal) ||
            !(fabsf(near->offset) <= MAX_CACHED_VALUE) ||
            !index_pair(world, pair_key(near->pair))) {
            return joy_fail_damaged(error, "near pair %u is not valid", i);
        }
    }
    Run run = {0};
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        const Manifold *manifold = &world->manifolds.items[i];
        if (!is_pair(world, manifold->pair) || !index_manifold(world, manifold, &run)) {
            return joy_fail_damaged(error, "manifold %u is not valid", i);
        }
    }
    return JOY_OK;
}

// Waking checks the rest.
static bool can_be_parked(const JoyWorld *world, Pair pair, uint32_t list) {
    const Body *b = &world->bodies.items[pair.slot_b];
    return pair.motion_b == list && b->motion == list && !is_awake(world, list) && is_enabled(b) &&
           b->kind == BODY_DYNAMIC;
}

// A record can only be in the list of its B, or among the free, so counting them finds any cycle.
static JoyStatus load_parked(JoyWorld *world, JoyError *error) {
    uint32_t left = world->parked.count;
    for (uint32_t list = 0; list < world->parked_lists.count; list++) {
        Run run = {0};
        for (uint32_t link = world->parked_lists.items[list]; link != 0; left--) {
            const Manifold *manifold =
                left > 0 && link <= world->parked.count ? &world->parked.items[link - 1] : NULL;
            if (!manifold || (list == 0 ? manifold->point_count != 0
                                        : !index_manifold(world, manifold, &run) ||
                                              !can_be_parked(world, manifold->pair, list))) {
                return joy_fail_damaged(error, "the parked manifolds of motion %u are not valid",
                                        list);
            }
            link = manifold->next;
        }
    }
    return left == 0 ? JOY_OK : joy_fail_damaged(error, "a parked manifold is in no list");
}

static JoyStatus load_sensor_pairs(JoyWorld *world, JoyError *error) {
    for (uint32_t i = 0; i < world->sensor_pairs.count; i++) {
        SensorPair pair = world->sensor_pairs.items[i];
        if (pair.slot_a >= pair.slot_b || pair.slot_b >= world->bodies.count ||
            !index_pair(world, sensor_pair_key(pair.slot_a, pair.slot_b))) {
            return joy_fail_damaged(error, "sensor pair %u is not valid", i);
        }
    }
    const uint32_t *searches = world->sensor_searches.items;
    uint32_t count = world->sensor_searches.count;
    bool is_valid = count <= MAX_SENSOR_SEARCHES;
    for (uint32_t i = 0; i < count; i++) {
        is_valid = is_valid &&
                   (searches[i] < world->bodies.count || (searches[i] == NO_INDEX && count == 1));
    }
    return is_valid ? JOY_OK : joy_fail_damaged(error, "the sensors' searches are not valid");
}

JoyStatus joy_load_caches(JoyWorld *world, JoyError *error) {
    uint32_t pairs = world->near_pairs.count + world->manifolds.count + world->parked.count +
                     world->sensor_pairs.count;
    if (!joy_map_reserve(&world->pair_set, pairs) || !reserve_manifolds(world, 0)) {
        return joy_fail_out_of_memory(error);
    }
    JoyStatus status = load_envelopes(world, error);
    status = status == JOY_OK ? load_pairs(world, error) : status;
    status = status == JOY_OK ? load_parked(world, error) : status;
    return status == JOY_OK ? load_sensor_pairs(world, error) : status;
}
