// Detached chunks as dynamic bodies: how they start, and when they go.
#include "physics/body_store.h"
#include "physics/destructibles/destructible.h"
#include "physics/motion.h"

// A piece as large as the hole that it leaves would be held there by friction. Each face moves in
// by this share of the half extent, up to the limit in metres.
static const float CLEARANCE_SHARE = 0.05f;
static const float MAX_CLEARANCE = 0.01f;

// Only the last this many hits of a commit throw its debris, which bounds the work for a piece.
enum { MAX_THROWING_HITS = 256 };

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

bool joy_reserve_debris(JoyWorld *world, Destructible *destructible) {
    uint32_t count = least(destructible->settings.max_debris, destructible->bodies.count);
    BodyRoom room = {.slots = least(world->bodies.count + count, MAX_SLOTS),
                     .motions = world->counters.moving_count + count + 1};
    // The fixed tree has a leaf for each slot, if it has any.
    room.fixed_bodies = world->census.fixed_bodies;
    return ARRAY_RESERVE(destructible->debris, count) && joy_reserve_bodies(world, room);
}

// An impulse, and its moment about the chunk's centre, in the structure's space.
typedef struct Throw {
    JoyVec3 impulse, moment;
} Throw;

// The blast acts away from the hit, on the area that faces it, at the chunk's nearest point.
static void add_blast(Throw *sum, const Destructible *destructible, uint32_t chunk,
                      const JoyRadialDamage *hit) {
    const double *centre = chunk_at(destructible, chunk)->center;
    JoyVec3 half = chunk_half_extents(destructible, chunk);
    JoyVec3 source = vec3_tame((JoyVec3){(float)(hit->center[0] - centre[0]),
                                         (float)(hit->center[1] - centre[1]),
                                         (float)(hit->center[2] - centre[2])},
                               MAX_COORDINATE);
    JoyVec3 nearest = vec3_max(vec3_min(source, half), vec3_negate(half));
    JoyVec3 direction = vec3_unit_or(vec3_negate(source), VEC3_ZERO);
    JoyVec3 quarter_faces = {half.y * half.z, half.z * half.x, half.x * half.y};
    float area = 4.0f * vec3_dot(vec3_abs(direction), quarter_faces);
    float distance = vec3_length(vec3_sub(nearest, source));
    float nearness = distance > hit->radius ? (float)(hit->radius / distance) : 1.0f;
    JoyVec3 impulse = vec3_scale(
        direction,
        float_min(destructible->settings.blast_impulse * area * nearness * nearness, MAX_LOAD));
    sum->impulse = vec3_add(sum->impulse, impulse);
    sum->moment = vec3_add(sum->moment, vec3_cross(nearest, impulse));
}

static void throw_piece(const Destructible *destructible, uint32_t chunk, Hits hits,
                        JoyBodyOptions *piece) {
    Throw sum = {0};
    for (uint32_t i = hits.count - least(hits.count, MAX_THROWING_HITS); i < hits.count; i++) {
        add_blast(&sum, destructible, chunk, &hits.items[i]);
    }
    // A box has I = m (b^2 + c^2) / 3, for its other two half extents.
    JoyVec3 squares = vec3_mul(piece->half_extents, piece->half_extents);
    JoyVec3 spin = {sum.moment.x / (squares.y + squares.z), sum.moment.y / (squares.z + squares.x),
                    sum.moment.z / (squares.x + squares.y)};
    piece->velocity = quat_rotate(
        piece->quaternion, vec3_tame(vec3_scale(sum.impulse, 1.0f / piece->mass), MAX_SPEED));
    piece->angular_velocity =
        quat_rotate(piece->quaternion, vec3_tame(vec3_scale(spin, 3.0f / piece->mass), MAX_SPEED));
}

static void add_piece(JoyWorld *world, Destructible *destructible, uint32_t chunk, Hits hits) {
    JoyBodyOptions piece = joy_chunk_options(destructible, chunk);
    JoyVec3 half = piece.half_extents;
    piece.contacts = destructible->settings.contacts;
    piece.mass = float_clamp(8.0f * half.x * half.y * half.z * destructible->settings.density,
                             MIN_MASS, MAX_MASS);
    piece.half_extents =
        vec3_sub(half, vec3_min(vec3_scale(half, CLEARANCE_SHARE), vec3_splat(MAX_CLEARANCE)));
    throw_piece(destructible, chunk, hits, &piece);
    joy_add_chunk_body(world, destructible, chunk, &piece);
    ARRAY_PUSH(destructible->debris) = (Debris){world->counters.tick, chunk};
}

// Pieces that users have removed do not count toward the cap.
static void forget_lost_debris(JoyWorld *world, Destructible *destructible) {
    Debris *debris = destructible->debris.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < destructible->debris.count; i++) {
        if (chunk_body(world, destructible, debris[i].chunk)) {
            debris[kept++] = debris[i];
        } else {
            joy_drop_chunk_body(world, destructible, debris[i].chunk);
        }
    }
    destructible->debris.count = kept;
}

static bool has_free_slot(const JoyWorld *world) {
    return world->counters.free_slot != NO_INDEX || world->bodies.count < MAX_SLOTS;
}

// If there are too many chunks, pieces are taken evenly from all over the list.
void joy_make_debris(JoyWorld *world, Destructible *destructible, const uint32_t *chunks,
                     uint32_t count, Hits hits) {
    uint32_t cap = destructible->settings.max_debris;
    uint32_t made = least(count, cap);
    if (destructible->debris.count + made > cap) {
        forget_lost_debris(world, destructible);
    }
    uint32_t total = destructible->debris.count + made;
    joy_drop_oldest_debris(world, destructible, total - least(total, cap));
    for (uint64_t i = 0; i < made && has_free_slot(world); i++) {
        add_piece(world, destructible, chunks[i * count / made], hits);
    }
}

void joy_drop_oldest_debris(JoyWorld *world, Destructible *destructible, uint32_t count) {
    if (count == 0) {
        return;
    }
    Debris *debris = destructible->debris.items;
    for (uint32_t i = 0; i < count; i++) {
        joy_drop_chunk_body(world, destructible, debris[i].chunk);
    }
    destructible->debris.count -= count;
    memmove(debris, debris + count, destructible->debris.count * sizeof *debris);
}

// The lifetime is rounded to whole steps.
void joy_expire_debris(JoyWorld *world, Destructible *destructible) {
    uint32_t count = 0;
    while (count < destructible->debris.count &&
           (world->counters.tick - destructible->debris.items[count].tick + 0.5) *
                   world->settings.fixed_step >=
               destructible->settings.debris_lifetime) {
        count++;
        world->journal.step_has_rebuilt = true;
    }
    joy_drop_oldest_debris(world, destructible, count);
}
