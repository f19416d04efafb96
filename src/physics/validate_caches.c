#include "core/archive.h"
#include "physics/broad_phase.h"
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
    return motion != 0 && world->motions.items[motion].rank < world->counters.moving_count;
}

static bool is_envelope(const JoyWorld *world, uint32_t motion) {
    const Envelope *envelope = &world->envelopes.items[motion];
    if (!is_in_use(world, motion)) {
        return WITHIN(envelope, position, &envelope->flags, 0.0f) &&
               envelope->turn_radius == 0.0f &&
               envelope->flags == (motion == 0 ? 0 : ENVELOPE_REPLACED);
    }
    JoyVec3 position = world->motions.items[motion].pose.position;
    return WITHIN(envelope, position, &envelope->flags, MAX_CACHED_LENGTH) &&
           WITHIN(envelope, turn_radius, envelope + 1, MAX_CACHED_LENGTH) &&
           envelope->flags < ENVELOPE_SEARCHED &&
           aabb_contains(envelope->fat_box, (Aabb){position, position});
}

// A pair may name bodies that have gone or parted, but then its flags make the next step look at it
// first. Any other must hold, or an edit of its fixed body would not reach it.
static bool is_pair(const JoyWorld *world, Pair pair) {
    if (pair.motion_a >= world->motions.count || pair.motion_b >= world->motions.count ||
        pair.slot_a >= world->bodies.count || pair.slot_b >= world->bodies.count ||
        pair.motion_b == 0 || pair.slot_a == pair.slot_b) {
        return false;
    }
    uint32_t flags =
        world->envelopes.items[pair.motion_a].flags | world->envelopes.items[pair.motion_b].flags;
    if (flags & ENVELOPE_REPLACED) {
        return true;
    }
    const Body *a = &world->bodies.items[pair.slot_a];
    const Body *b = &world->bodies.items[pair.slot_b];
    return b->motion == pair.motion_b && b->kind == BODY_DYNAMIC &&
           (pair.motion_a == 0 || a->motion == pair.motion_a) &&
           (flags != 0 || joy_pair_holds(world, pair));
}

static bool is_manifold(const Manifold *manifold) {
    return manifold->point_count >= 1 && manifold->point_count <= MAX_PATCH_POINTS &&
           is_unit(manifold->normal) && is_unit(manifold->tangent) &&
           WITHIN(manifold, arm_a, manifold + 1, MAX_CACHED_VALUE);
}

JoyStatus joy_validate_caches(const JoyWorld *world, JoyError *error) {
    if (world->envelopes.count != world->motions.count) {
        return joy_fail_damaged(error, "the envelopes do not match the motions");
    }
    for (uint32_t i = 0; i < world->envelopes.count; i++) {
        if (!is_envelope(world, i)) {
            return joy_fail_damaged(error, "envelope %u does not fit its body", i);
        }
    }
    for (uint32_t i = 0; i < world->near_pairs.count; i++) {
        const NearPair *near = &world->near_pairs.items[i];
        if (!is_pair(world, near->pair) || !is_unit(near->normal) ||
            !(fabsf(near->offset) <= MAX_CACHED_VALUE)) {
            return joy_fail_damaged(error, "near pair %u is not valid", i);
        }
    }
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        const Manifold *manifold = &world->manifolds.items[i];
        if (!is_pair(world, manifold->pair) || !is_manifold(manifold)) {
            return joy_fail_damaged(error, "manifold %u is not valid", i);
        }
    }
    return JOY_OK;
}
