// Links and pivots.
//
// A spring is taken implicitly. With w the sum of the inverse masses, C the stretch at the end of
// the substep and u the speed of parting, u changes by
//     -(k h^2 w C / h + c h w u) / (1 + k h^2 w + c h w).
// At rest that gives a force of k C exactly, whatever h is. A rigid link is the limit, -C / h.
#include "particles/solver/batcher.h"

// A link pulls along its direction this far back from the end of the substep. At 1 a swing would
// keep its energy, but a taut chain would shiver; at 0 it would lose half as much again.
static const float DIRECTION_LAG = 1.0f / 3.0f;

typedef struct LinkBatch {
    uint32_t a[4], b[4];
    float offset_x[4], offset_y[4]; // from a to b, at the start of the step
    float length[4], share[4];
    float stretch_rate[4], damping_rate[4]; // the factors of C and of u
    float total[4];                         // of the changes of u
    float mass[4];                          // 1 / w; 0 in a lane that is not used
    uint32_t slots[4];
} LinkBatch;

static bool add_link(const ParticleStep *step, Batcher *batcher, uint32_t slot) {
    JoyParticleWorld *world = step->world;
    const Link *link = &world->links.items[slot];
    float of_a = inverse_mass_of(world, link->a.slot);
    float of_b = is_pivot(link) ? 0.0f : inverse_mass_of(world, link->b.slot);
    float w = of_a + of_b;
    if (w == 0.0f) {
        return true;
    }
    uint32_t a = of_a > 0.0f ? world->places.items[link->a.slot] : step->still;
    uint32_t b = of_b > 0.0f ? world->places.items[link->b.slot] : step->still;
    uint32_t lane = take_lane(batcher, a, b);
    if (lane == NO_INDEX) {
        return false;
    }
    LinkBatch *batch = (LinkBatch *)world->link_batches.items + lane / 4;
    lane %= 4;
    JoyVec2 offset = vec2_sub(is_pivot(link) ? link->anchor : world->positions.items[link->b.slot],
                              world->positions.items[link->a.slot]);
    bool is_rigid = link->stiffness == UNLIMITED;
    float spring = is_rigid ? 0.0f : link->stiffness * step->h * step->h * w;
    float damper = link->damping * step->h * w;
    float softness = 1.0f / (1.0f + spring + damper);
    batch->a[lane] = a;
    batch->b[lane] = b;
    batch->offset_x[lane] = vec2_equals(offset, VEC2_ZERO) ? 1e-9f * link->length : offset.x;
    batch->offset_y[lane] = offset.y;
    batch->length[lane] = link->length;
    batch->share[lane] = of_a / w;
    batch->stretch_rate[lane] = (is_rigid ? 1.0f : spring * softness) * step->inverse_h;
    batch->damping_rate[lane] = is_rigid ? 0.0f : damper * softness;
    batch->mass[lane] = 1.0f / w;
    batch->slots[lane] = slot;
    return true;
}

bool joy_prepare_particle_links(ParticleStep *step) {
    JoyParticleWorld *world = step->world;
    world->link_batches.count = 0;
    if (POOL(world, LINK)->live_count == 0) {
        return true;
    }
    Batcher batcher = joy_start_batcher(step, &world->link_batches, sizeof(LinkBatch), 2);
    uint32_t breakable = 0;
    uint32_t orphans = 0;
    for (uint32_t slot = 0; slot < world->links.count; slot++) {
        bool is_whole = is_alive(world, JOY_THING_LINK, slot);
        if (is_whole && !add_link(step, &batcher, slot)) {
            return false;
        }
        breakable += is_whole && world->links.items[slot].break_force != UNLIMITED;
        orphans += !is_whole && pool_has(POOL(world, LINK), slot);
    }
    return ARRAY_RESERVE_EXTRA(world->breaks, breakable) &&
           ARRAY_RESERVE_EXTRA(POOL(world, LINK)->free, breakable + orphans);
}

void joy_solve_particle_links(const ParticleStep *step) {
    LinkBatch *batches = step->world->link_batches.items;
    Wide h = wide_splat(step->h);
    Wide lag = wide_splat(DIRECTION_LAG * step->h);
    for (uint32_t i = 0; i < step->world->link_batches.count; i++) {
        LinkBatch *batch = &batches[i];
        WideQuad a = gather_motions(step->motions, batch->a);
        WideQuad b = gather_motions(step->motions, batch->b);
        Wide velocity_x = wide_sub(b.z, a.z);
        Wide velocity_y = wide_sub(b.w, a.w);
        Wide x =
            wide_add(wide_load(batch->offset_x), wide_add_mul(wide_sub(b.x, a.x), velocity_x, h));
        Wide y =
            wide_add(wide_load(batch->offset_y), wide_add_mul(wide_sub(b.y, a.y), velocity_y, h));
        Wide distance = wide_sqrt(wide2_dot(x, y, x, y));
        x = wide_sub_mul(x, velocity_x, lag);
        y = wide_sub_mul(y, velocity_y, lag);
        Wide inverse = wide_div(wide_splat(1.0f),
                                wide_max(wide_sqrt(wide2_dot(x, y, x, y)), wide_splat(1e-18f)));
        x = wide_mul(x, inverse);
        y = wide_mul(y, inverse);
        Wide change = wide_sub_mul(
            wide_mul(wide_sub(wide_load(batch->length), distance), wide_load(batch->stretch_rate)),
            wide2_dot(x, y, velocity_x, velocity_y), wide_load(batch->damping_rate));
        wide_store(batch->total, wide_add(wide_load(batch->total), change));
        exchange(step->motions, batch->a, batch->b, a, b, wide_load(batch->share),
                 wide_mul(x, change), wide_mul(y, change));
    }
}

void joy_finish_particle_links(const ParticleStep *step) {
    JoyParticleWorld *world = step->world;
    Pool *pool = POOL(world, LINK);
    for (uint32_t slot = 0; slot < world->links.count; slot++) {
        world->links.items[slot].force = 0.0f;
    }
    const LinkBatch *batches = world->link_batches.items;
    for (uint32_t lane = 0; lane < 4 * world->link_batches.count; lane++) {
        const LinkBatch *batch = &batches[lane / 4];
        if (batch->mass[lane % 4] > 0.0f) {
            float force = 0.0f - batch->total[lane % 4] * batch->mass[lane % 4] / step->dt;
            world->links.items[batch->slots[lane % 4]].force =
                float_min(float_max(-UNLIMITED, force), UNLIMITED);
        }
    }
    for (uint32_t slot = 0; slot < world->links.count; slot++) {
        const Link *link = &world->links.items[slot];
        bool breaks = fabsf(link->force) > link->break_force;
        if (breaks) {
            ARRAY_PUSH(world->breaks) = (Break){
                pool_reference(pool, slot), link->a, link->b, link->force, 0, world->settings.tick};
        }
        if (pool_has(pool, slot) && (breaks || !has_ends(world, link))) {
            joy_drop_thing(world, JOY_THING_LINK, slot);
        }
    }
}
