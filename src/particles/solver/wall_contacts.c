// Particles against walls and bounds.
#include "particles/solver/batcher.h"
#include "particles/solver/touch.h"
#include "particles/solver/wall_tree.h"

// How often a particle's path is advanced toward a wall, to find the normal where they meet.
enum { ADVANCES = 6 };

// A path that cuts a wall's end by less than this share of the radius is not deflected, so that a
// particle slides from one segment to the next.
static const float GRAZE = 0.01f;

typedef struct WallBatch {
    uint32_t places[4];
    Touches touches; // their gaps follow the walls
    float velocity_x[4], velocity_y[4], friction[4];
} WallBatch;

// A line that the particle must stay in front of.
typedef struct Barrier {
    JoyVec2 normal, velocity;
    float gap;
} Barrier;

// False if the particle passes by. The first line found would also stop one that misses the wall's
// end.
static bool find_barrier(const ParticleStep *step, const Wall *wall, JoyVec2 position,
                         JoyVec2 velocity, float radius, Barrier *barrier) {
    JoyVec2 from_velocity = vec2_scale(vec2_sub(wall->next_from, wall->now.from), 1.0f / step->dt);
    JoyVec2 span_velocity =
        vec2_sub(vec2_scale(vec2_sub(wall->next_to, wall->now.to), 1.0f / step->dt), from_velocity);
    float time = 0.0f;
    for (int advance = 0;; advance++) {
        JoyVec2 span = vec2_add_scaled(vec2_sub(wall->now.to, wall->now.from), span_velocity, time);
        JoyVec2 offset = vec2_add_scaled(vec2_sub(position, wall->now.from),
                                         vec2_sub(velocity, from_velocity), time);
        float share = nearest_share(offset, span);
        JoyVec2 normal = left_normal(span);
        float distance = vec2_dot(offset, normal);
        if (share == 0.0f || share == 1.0f) {
            JoyVec2 from_end = vec2_add_scaled(offset, span, -share);
            JoyVec2 relative =
                vec2_sub(velocity, vec2_add_scaled(from_velocity, span_velocity, share));
            JoyVec2 way =
                vec2_length(from_end) - radius <= CONTACT_MARGIN * radius
                    ? offset_at_touch(from_end, relative, (1.0f - GRAZE) * radius, step->dt - time)
                    : from_end;
            float length = vec2_length(way);
            normal = length > 1e-6f * radius ? vec2_scale(way, 1.0f / length) : normal;
            distance = vec2_dot(from_end, normal);
        }
        *barrier = (Barrier){distance < 0.0f ? vec2_scale(normal, -1.0f) : normal,
                             vec2_add_scaled(from_velocity, span_velocity, share)};
        float gap = fabsf(distance) - radius;
        float closing = -vec2_dot(barrier->normal, vec2_sub(velocity, barrier->velocity));
        barrier->gap = gap + closing * time;
        if (gap <= CONTACT_MARGIN * radius || advance == ADVANCES) {
            return time == 0.0f || barrier->gap >= 0.0f;
        }
        if (gap >= closing * (step->dt - time)) {
            return time == 0.0f && gap < radius + float_max(closing, 0.0f) * step->dt;
        }
        time += gap / closing;
    }
}

static bool add_contact(const ParticleStep *step, Batcher *batcher, uint32_t place, Barrier barrier,
                        float radius) {
    JoyParticleWorld *world = step->world;
    const JoyParticleMaterial *material = material_of(world, world->grid.slots.items[place]);
    float wall_speed = vec2_dot(barrier.normal, barrier.velocity);
    bool is_deep = barrier.gap < -DEEP_OVERLAP * radius;
    uint32_t lane = take_lane(batcher, place, step->still);
    if (lane == NO_INDEX ||
        (is_deep &&
         !joy_note_deep_contact(world, (DeepContact){step->still, place, barrier.normal,
                                                     barrier.gap - wall_speed * step->dt}))) {
        return false;
    }
    WallBatch *batch = (WallBatch *)world->wall_batches.items + lane / 4;
    float approach = wall_speed - vec2_dot(barrier.normal, step->motions[place].velocity);
    put_touch(&batch->touches, lane % 4, barrier.normal, is_deep ? 0.0f : barrier.gap,
              bounce_of(step, approach, material, material));
    batch->places[lane % 4] = place;
    batch->velocity_x[lane % 4] = barrier.velocity.x;
    batch->velocity_y[lane % 4] = barrier.velocity.y;
    batch->friction[lane % 4] = material->friction;
    return true;
}

static bool meet_bounds(const ParticleStep *step, Batcher *batcher, uint32_t place, Wide gaps,
                        uint32_t sides, float radius) {
    const ParticleSettings *settings = &step->world->settings;
    static const JoyVec2 NORMALS[4] = {{1.0f, 0.0f}, {0.0f, 1.0f}, {-1.0f, 0.0f}, {0.0f, -1.0f}};
    float gap[4];
    float move[4];
    wide_store(gap, gaps);
    wide_store(move, wide_sub(sides_of(&settings->next_bounds), sides_of(&settings->bounds)));
    for (; sides; sides &= sides - 1) {
        int side = __builtin_ctz(sides);
        Barrier barrier = {NORMALS[side], vec2_scale(NORMALS[side], move[side] / step->dt),
                           gap[side]};
        if (!add_contact(step, batcher, place, barrier, radius)) {
            return false;
        }
    }
    return true;
}

static bool meet_walls(const ParticleStep *step, Batcher *batcher, uint32_t place, JoyVec2 position,
                       JoyVec2 velocity, float radius) {
    JoyParticleWorld *world = step->world;
    uint32_t count = joy_find_near_walls(
        world, box_around(position, vec2_add_scaled(position, velocity, step->dt), 2.0f * radius));
    for (uint32_t i = 0; i < count; i++) {
        const Wall *wall = &world->walls.items[world->near_walls.items[i]];
        Barrier barrier;
        if (find_barrier(step, wall, position, velocity, radius + wall->now.radius, &barrier) &&
            !add_contact(step, batcher, place, barrier, radius)) {
            return false;
        }
    }
    return true;
}

bool joy_find_wall_contacts(ParticleStep *step) {
    JoyParticleWorld *world = step->world;
    Batcher batcher = joy_start_batcher(step, &world->wall_batches, sizeof(WallBatch), 1);
    Wide sides = sides_of(&world->settings.bounds);
    Wide side_moves = wide_sub(sides_of(&world->settings.next_bounds), sides);
    bool has_walls = POOL(world, WALL)->live_count > 0;
    bool has_room = joy_refresh_wall_tree(world);
    for (uint32_t place = 0; has_room && place < step->still; place++) {
        uint32_t slot = world->grid.slots.items[place];
        if (slot == NO_INDEX) {
            continue;
        }
        JoyVec2 position = world->positions.items[slot];
        JoyVec2 velocity =
            vec2_add_scaled(step->motions[place].velocity, step->accelerations[place], step->dt);
        float radius = world->radii.items[slot];
        Wide gaps =
            wide_sub(wide_sub(wide_make(position.x, position.y, -position.x, -position.y), sides),
                     wide_splat(radius));
        Wide closing =
            wide_sub_mul(side_moves, wide_make(velocity.x, velocity.y, -velocity.x, -velocity.y),
                         wide_splat(step->dt));
        uint32_t near = mask_bits(
            wide_less(gaps, wide_add(wide_max(closing, wide_zero()), wide_splat(radius))));
        if ((near || has_walls) && inverse_mass_of(world, slot) > 0.0f) {
            has_room =
                meet_bounds(step, &batcher, place, gaps, near, radius) &&
                (!has_walls || meet_walls(step, &batcher, place, position, velocity, radius));
        }
    }
    return has_room;
}

void joy_solve_wall_contacts(const ParticleStep *step) {
    WallBatch *batches = step->world->wall_batches.items;
    for (uint32_t i = 0; i < step->world->wall_batches.count; i++) {
        WallBatch *batch = &batches[i];
        Touches *touches = &batch->touches;
        Wide2 wall = {wide_load(batch->velocity_x), wide_load(batch->velocity_y)};
        WideQuad own = gather_motions(step->motions, batch->places);
        WideQuad relative = {own.x, own.y, wide_sub(own.z, wall.x), wide_sub(own.w, wall.y)};
        Wide2 change =
            answer_touches(touches, relative, wide_splat(step->inverse_h), batch->friction);
        scatter_motions(step->motions, batch->places, own, change.x, change.y);
        Wide speed =
            wide2_dot(wide_load(touches->normal_x), wide_load(touches->normal_y), wall.x, wall.y);
        wide_store(touches->gap, wide_sub_mul(wide_load(touches->gap), speed, wide_splat(step->h)));
    }
}
