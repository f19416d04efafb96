// Particles against walls and bounds.
#include "core/sort.h"
#include "particles/solver/batcher.h"
#include "particles/solver/touch.h"

// How often a particle's path is advanced toward a wall, to find the normal where they meet.
enum { ADVANCES = 6 };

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

static Aabb box_around(JoyVec2 a, JoyVec2 b, float margin) {
    return (Aabb){{float_min(a.x, b.x) - margin, float_min(a.y, b.y) - margin, 0.0f},
                  {float_max(a.x, b.x) + margin, float_max(a.y, b.y) + margin, 1.0f}};
}

static bool is_moving(const Wall *wall) {
    return !vec2_equals(wall->now.from, wall->next_from) ||
           !vec2_equals(wall->now.to, wall->next_to);
}

static bool refresh_tree(JoyParticleWorld *world) {
    Tree *tree = &world->wall_tree;
    uint32_t count =
        tree->leaves.count > world->walls.count ? tree->leaves.count : world->walls.count;
    if (world->is_wall_tree_fresh || count == 0) {
        return true;
    }
    if (!joy_tree_reserve(tree, count, count) || !ARRAY_RESERVE(world->near_walls, count + 1)) {
        return false;
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        if (is_alive(world, JOY_THING_WALL, slot)) {
            const Wall *wall = &world->walls.items[slot];
            joy_tree_place(
                tree, slot,
                aabb_union(box_around(wall->now.from, wall->now.to, wall->now.radius),
                           box_around(wall->next_from, wall->next_to, wall->now.radius)));
        } else if (tree_contains(tree, slot)) {
            joy_tree_remove(tree, slot);
        }
    }
    joy_tree_settle(tree);
    world->is_wall_tree_fresh = true;
    return true;
}

// They are left in `near_walls`, in order of slot.
static uint32_t find_walls(JoyParticleWorld *world, Aabb box) {
    uint32_t count = joy_tree_overlaps(&world->wall_tree, box, world->near_walls.items);
    if (count > 1) {
        joy_sort_indices(world->near_walls.items, count);
    }
    return count;
}

// How far along a segment the nearest point is, from 0 to 1. `offset` is from its start.
static float nearest_share(JoyVec2 offset, JoyVec2 span) {
    return float_clamp(vec2_dot(offset, span) / float_max(vec2_dot(span, span), FLT_MIN), 0.0f,
                       1.0f);
}

static JoyVec2 left_normal(JoyVec2 span) {
    float length = vec2_length(span);
    return length > 1e-15f ? (JoyVec2){-span.y / length, span.x / length} : (JoyVec2){0.0f, 1.0f};
}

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
            distance = vec2_length(from_end);
            normal = distance > 1e-6f * radius ? vec2_scale(from_end, 1.0f / distance) : normal;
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
              bounce_of(step, approach, material->bounciness));
    batch->places[lane % 4] = place;
    batch->velocity_x[lane % 4] = barrier.velocity.x;
    batch->velocity_y[lane % 4] = barrier.velocity.y;
    batch->friction[lane % 4] = material->friction;
    return true;
}

// A side is min x, min y, max x or max y. Inward is positive here, so the last two are negated.
static Wide sides_of(const JoyParticleBounds *bounds) {
    return wide_make(bounds->min.x, bounds->min.y, -bounds->max.x, -bounds->max.y);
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
    uint32_t count = find_walls(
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
    bool has_room = refresh_tree(world);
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

// Positive on the left of the line from `from` to `to`.
static double side_of(JoyVec2 from, JoyVec2 to, JoyVec2 point) {
    return ((double)to.x - from.x) * ((double)point.y - from.y) -
           ((double)to.y - from.y) * ((double)point.x - from.x);
}

static JoyVec2 between(JoyVec2 a, JoyVec2 b, float share) {
    return vec2_add_scaled(a, vec2_sub(b, a), share);
}

// A centre that has gone through a still wall returns to where it was, and one that a moving wall
// has overtaken is put in front of it.
static void undo_crossing(const ParticleStep *step, const Wall *wall, uint32_t slot,
                          JoyVec2 *position, JoyVec2 *velocity) {
    JoyVec2 start = step->world->positions.items[slot];
    double before = side_of(wall->now.from, wall->now.to, start);
    double after = side_of(wall->next_from, wall->next_to, *position);
    if (before == 0.0 || before * after > 0.0) {
        return;
    }
    float time = (float)(before / (before - after));
    JoyVec2 from = between(wall->now.from, wall->next_from, time);
    JoyVec2 span = vec2_sub(between(wall->now.to, wall->next_to, time), from);
    JoyVec2 offset = vec2_sub(between(start, *position, time), from);
    float share = nearest_share(offset, span);
    float radius = step->world->radii.items[slot] + wall->now.radius;
    if (fabsf(vec2_dot(vec2_add_scaled(offset, span, -share), span)) >
        0.5f * radius * vec2_length(span)) {
        return;
    }
    JoyVec2 normal = vec2_scale(left_normal(vec2_sub(wall->next_to, wall->next_from)),
                                before > 0.0 ? 1.0f : -1.0f);
    JoyVec2 point = between(wall->next_from, wall->next_to, share);
    JoyVec2 carried =
        vec2_scale(vec2_sub(point, between(wall->now.from, wall->now.to, share)), 1.0f / step->dt);
    *position = is_moving(wall) ? vec2_add_scaled(point, normal, radius) : start;
    *velocity = vec2_add_scaled(*velocity, normal,
                                float_max(vec2_dot(vec2_sub(carried, *velocity), normal), 0.0f));
}

// One that does not fit sits in the middle.
static void keep_between(float least, float most, float least_speed, float most_speed,
                         float *position, float *velocity) {
    if (least > most) {
        *position = 0.5f * (least + most);
        *velocity = 0.0f;
    } else if (*position > most) {
        *position = most;
        *velocity = float_min(*velocity, most_speed);
    } else if (!(*position >= least)) {
        *position = least;
        *velocity = float_max(least_speed, *velocity);
    }
}

JOY_INLINE void keep_in_bounds(const ParticleStep *step, float radius, JoyVec2 *position,
                               JoyVec2 *velocity) {
    const JoyParticleBounds *was = &step->world->settings.bounds;
    const JoyParticleBounds *is = &step->world->settings.next_bounds;
    Wide inward = wide_make(position->x, position->y, -position->x, -position->y);
    if (mask_bits(wide_less_equal(wide_add(sides_of(is), wide_splat(radius)), inward)) != 15) {
        keep_between(is->min.x + radius, is->max.x - radius, (is->min.x - was->min.x) / step->dt,
                     (is->max.x - was->max.x) / step->dt, &position->x, &velocity->x);
        keep_between(is->min.y + radius, is->max.y - radius, (is->min.y - was->min.y) / step->dt,
                     (is->max.y - was->max.y) / step->dt, &position->y, &velocity->y);
    }
}

// Still walls come second, and so win against a moving one that crushes a particle.
void joy_confine_particle(const ParticleStep *step, uint32_t slot, JoyVec2 *position,
                          JoyVec2 *velocity) {
    JoyParticleWorld *world = step->world;
    float radius = world->radii.items[slot];
    keep_in_bounds(step, radius, position, velocity);
    for (int pass = 0; pass < 2 && POOL(world, WALL)->live_count > 0; pass++) {
        uint32_t count =
            find_walls(world, box_around(world->positions.items[slot], *position, radius));
        if (count == 0) {
            return;
        }
        for (uint32_t i = 0; i < count; i++) {
            const Wall *wall = &world->walls.items[world->near_walls.items[i]];
            if (is_moving(wall) == (pass == 0)) {
                undo_crossing(step, wall, slot, position, velocity);
            }
        }
        keep_in_bounds(step, radius, position, velocity);
    }
}

void joy_finish_walls(JoyParticleWorld *world) {
    world->settings.bounds = world->settings.next_bounds;
    for (uint32_t slot = 0; slot < world->walls.count; slot++) {
        Wall *wall = &world->walls.items[slot];
        world->is_wall_tree_fresh = world->is_wall_tree_fresh && !is_moving(wall);
        wall->now.from = wall->next_from;
        wall->now.to = wall->next_to;
    }
}
