// Contacts between particles.
#include "core/hash.h"
#include "particles/solver/batcher.h"
#include "particles/solver/touch.h"

// Two particles that both have this many contacts, and a deep one among them, get no more with each
// other. So only a crowd at one point is held back, and not two boulders in sand.
enum { CROWDED_CONTACTS = 12 };
#define HAS_DEEP_CONTACT SPARE_COLOUR_BIT

typedef struct ContactBatch {
    uint32_t a[4], b[4];
    Touches touches;
    float share[4];
} ContactBatch;

typedef struct Frictions {
    float lanes[4];
} Frictions;

bool joy_note_deep_contact(JoyParticleWorld *world, DeepContact contact) {
    JoyArray *list = &world->deep_contacts;
    bool has_room = array_reserve(list, list->count + 1ULL, sizeof contact);
    if (has_room) {
        ((DeepContact *)list->items)[list->count++] = contact;
    }
    return has_room;
}

// For two at one point: any way will do that is the same in each run, and not the same for all.
static JoyVec2 way_apart(uint32_t a, uint32_t b) {
    uint64_t bits = hash_combine(hash_combine(0, a), b);
    JoyVec2 way = {(float)(uint32_t)(bits & 255) - 127.5f,
                   (float)(uint32_t)(bits >> 8 & 255) - 127.5f};
    return vec2_scale(way, 1.0f / vec2_length(way));
}

static bool put_friction(JoyParticleWorld *world, uint32_t lane, float friction) {
    JoyArray *list = &world->frictions;
    if (list->count < world->contact_batches.count) {
        if (list->count == list->capacity &&
            !joy_reserve_snugly(list, list->count + 1, sizeof(Frictions))) {
            return false;
        }
        ((Frictions *)list->items)[list->count++] = (Frictions){{0}};
    }
    ((Frictions *)list->items)[lane / 4].lanes[lane % 4] = friction;
    return true;
}

// Whether two that are not yet near will be within the step, if they keep their velocities.
JOY_INLINE bool will_meet(JoyVec2 offset, JoyVec2 velocity, float near, float dt) {
    float closing = -vec2_dot(offset, velocity);
    if (closing <= 0.0f) {
        return false;
    }
    float time = float_min(closing / vec2_dot(velocity, velocity), dt);
    JoyVec2 nearest = vec2_add_scaled(offset, velocity, time);
    return vec2_dot(nearest, nearest) < near * near;
}

JOY_INLINE bool is_crowded(uint32_t colours) {
    return (colours & HAS_DEEP_CONTACT) && __builtin_popcount(colours) > CROWDED_CONTACTS;
}

JOY_INLINE bool try_pair(const ParticleStep *step, Batcher *batcher, LanePair pair) {
    JoyParticleWorld *world = step->world;
    uint32_t a = world->grid.slots.items[pair.a];
    uint32_t b = world->grid.slots.items[pair.b];
    JoyVec2 offset = vec2_sub(world->positions.items[b], world->positions.items[a]);
    JoyVec2 velocity = vec2_sub(step->motions[pair.b].velocity, step->motions[pair.a].velocity);
    float radii = world->radii.items[a] + world->radii.items[b];
    float near = radii * (1.0f + CONTACT_MARGIN);
    float distance = vec2_dot(offset, offset);
    bool is_ahead = distance >= near * near;
    if (is_ahead && !will_meet(offset, velocity, near, step->dt)) {
        return true;
    }
    float of_a = inverse_mass_of(world, a);
    float of_b = inverse_mass_of(world, b);
    if (of_a + of_b == 0.0f ||
        (is_crowded(step->colours[pair.a]) && is_crowded(step->colours[pair.b]))) {
        return true;
    }
    JoyVec2 way = is_ahead ? offset_at_touch(offset, velocity, radii, step->dt) : offset;
    distance = vec2_length(way);
    JoyVec2 normal = distance > 1e-6f * radii ? vec2_scale(way, 1.0f / distance) : way_apart(a, b);
    float gap = (is_ahead ? vec2_dot(offset, normal) : distance) - radii;
    float share = of_a / (of_a + of_b);
    bool is_deep = gap < -DEEP_OVERLAP * radii;
    uint32_t lane =
        take_lane(batcher, of_a > 0.0f ? pair.a : step->still, of_b > 0.0f ? pair.b : step->still);
    if (lane == NO_INDEX) {
        return false;
    }
    if (is_deep) {
        step->colours[pair.a] |= HAS_DEEP_CONTACT;
        step->colours[pair.b] |= HAS_DEEP_CONTACT;
        if (!joy_note_deep_contact(world, (DeepContact){pair.a, pair.b, normal, gap, share})) {
            return false;
        }
    }
    const JoyParticleMaterial *first = material_of(world, a);
    const JoyParticleMaterial *second = material_of(world, b);
    ContactBatch *batch = (ContactBatch *)world->contact_batches.items + lane / 4;
    batch->a[lane % 4] = of_a > 0.0f ? pair.a : step->still;
    batch->b[lane % 4] = of_b > 0.0f ? pair.b : step->still;
    batch->share[lane % 4] = share;
    put_touch(&batch->touches, lane % 4, normal, is_deep ? 0.0f : gap,
              bounce_of(step, -vec2_dot(normal, velocity), first, second));
    return !step->has_friction ||
           put_friction(world, lane, 0.5f * (first->friction + second->friction));
}

bool joy_find_particle_contacts(ParticleStep *step) {
    const Grid *grid = &step->world->grid;
    Batcher batcher =
        joy_start_batcher(step, &step->world->contact_batches, sizeof(ContactBatch), 2);
    step->world->frictions.count = 0;
    for (uint32_t i = 0; i < grid->runs.count; i++) {
        ClusterRun run = grid->runs.items[i];
        for (uint32_t b = run.first; b < run.end; b++) {
            uint32_t bits =
                meeting_lanes(&grid->clusters.items[run.a], &grid->clusters.items[b], true);
            for (; bits; bits &= bits - 1) {
                if (!try_pair(step, &batcher, lowest_pair(bits, run.a, b))) {
                    return false;
                }
            }
        }
    }
    return true;
}

JOY_INLINE void solve_batches(const ParticleStep *step, const Frictions *frictions) {
    ParticleMotion *motions = step->motions;
    ContactBatch *batches = step->world->contact_batches.items;
    uint32_t count = step->world->contact_batches.count;
    Wide inverse_h = wide_splat(step->inverse_h);
    for (uint32_t i = 0; i < count; i++) {
        ContactBatch *batch = &batches[i];
        WideQuad a = gather_motions(motions, batch->a);
        WideQuad b = gather_motions(motions, batch->b);
        WideQuad relative = {wide_sub(b.x, a.x), wide_sub(b.y, a.y), wide_sub(b.z, a.z),
                             wide_sub(b.w, a.w)};
        Wide2 change = answer_touches(&batch->touches, relative, inverse_h,
                                      frictions ? frictions[i].lanes : NULL);
        exchange(motions, batch->a, batch->b, a, b, wide_load(batch->share), change.x, change.y);
    }
}

void joy_solve_particle_contacts(const ParticleStep *step) {
    const Frictions *frictions = step->world->frictions.items;
    if (step->has_friction && frictions) {
        solve_batches(step, frictions);
    } else {
        solve_batches(step, NULL);
    }
}
