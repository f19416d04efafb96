// The last word of a step: no particle ends beyond a wall or outside the bounds.
#include "particles/solver/wall_tree.h"

// Positive on the left of the line from `from` to `to`.
static double side_of(JoyVec2 from, JoyVec2 to, JoyVec2 point) {
    return ((double)to.x - from.x) * ((double)point.y - from.y) -
           ((double)to.y - from.y) * ((double)point.x - from.x);
}

static JoyVec2 between(JoyVec2 a, JoyVec2 b, float share) {
    return vec2_add_scaled(a, vec2_sub(b, a), share);
}

// When, from 0 to 1, a centre passes the line of a wall. One that turns has to be followed.
static float crossing_time(const Wall *wall, JoyVec2 start, JoyVec2 end, double before,
                           double after) {
    if (!is_moving(wall)) {
        return (float)(before / (before - after));
    }
    float time = 0.0f;
    for (int halvings = 1; halvings < FLT_MANT_DIG; halvings++) {
        float later = time + 1.0f / (float)(1 << halvings);
        double side =
            side_of(between(wall->now.from, wall->next_from, later),
                    between(wall->now.to, wall->next_to, later), between(start, end, later));
        time = side * before > 0.0 ? later : time;
    }
    return time;
}

// Where a point ends that keeps its place beside a wall.
static JoyVec2 carried_by(const Wall *wall, JoyVec2 point) {
    JoyVec2 span = vec2_sub(wall->now.to, wall->now.from);
    JoyVec2 offset = vec2_sub(point, wall->now.from);
    float along = vec2_dot(offset, span) / float_max(vec2_dot(span, span), FLT_MIN);
    return vec2_add_scaled(between(wall->next_from, wall->next_to, along),
                           left_normal(vec2_sub(wall->next_to, wall->next_from)),
                           vec2_dot(offset, left_normal(span)));
}

// A centre that has gone through a still wall returns to where it was. One that a moving wall has
// overtaken is put just in front of it or, if it `is_cornered`, carried along. False if it has not
// crossed.
static bool undo_crossing(const ParticleStep *step, const Wall *wall, uint32_t slot,
                          bool is_cornered, JoyVec2 *position, JoyVec2 *velocity) {
    JoyVec2 start = step->world->positions.items[slot];
    double before = side_of(wall->now.from, wall->now.to, start);
    double after = side_of(wall->next_from, wall->next_to, *position);
    if (before == 0.0 || before * after > 0.0) {
        return false;
    }
    float time = crossing_time(wall, start, *position, before, after);
    JoyVec2 from = between(wall->now.from, wall->next_from, time);
    JoyVec2 span = vec2_sub(between(wall->now.to, wall->next_to, time), from);
    JoyVec2 offset = vec2_sub(between(start, *position, time), from);
    float share = nearest_share(offset, span);
    float radius = step->world->radii.items[slot] + wall->now.radius;
    if (fabsf(vec2_dot(vec2_add_scaled(offset, span, -share), span)) >
        0.5f * radius * vec2_length(span)) {
        return false;
    }
    JoyVec2 normal = vec2_scale(left_normal(vec2_sub(wall->next_to, wall->next_from)),
                                before > 0.0 ? 1.0f : -1.0f);
    // Short of the very end, where the next wall may begin.
    float inset = float_min(0.5f, radius / float_max(vec2_length(span), FLT_MIN));
    share = float_clamp(share, inset, 1.0f - inset);
    JoyVec2 point = between(wall->next_from, wall->next_to, share);
    JoyVec2 carried =
        vec2_scale(vec2_sub(point, between(wall->now.from, wall->now.to, share)), 1.0f / step->dt);
    *position = !is_moving(wall) ? start
                : is_cornered    ? carried_by(wall, start)
                                 : vec2_add_scaled(point, normal, radius);
    *velocity = vec2_add_scaled(*velocity, normal,
                                float_max(vec2_dot(vec2_sub(carried, *velocity), normal), 0.0f));
    return true;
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

// Each pass looks again at the path that the one before has left. Still walls come last, and so win
// against a moving one that crushes a particle.
void joy_confine_particle(const ParticleStep *step, uint32_t slot, JoyVec2 *position,
                          JoyVec2 *velocity) {
    enum { PASS_PUSH, PASS_CARRY, PASS_STILL, PASS_COUNT };
    JoyParticleWorld *world = step->world;
    float radius = world->radii.items[slot];
    keep_in_bounds(step, radius, position, velocity);
    bool has_crossed = POOL(world, WALL)->live_count > 0;
    for (int pass = 0; pass < PASS_COUNT && has_crossed; pass++) {
        uint32_t count =
            joy_find_near_walls(world, box_around(world->positions.items[slot], *position, radius));
        has_crossed = false;
        for (uint32_t i = 0; i < count; i++) {
            const Wall *wall = &world->walls.items[world->near_walls.items[i]];
            if (pass != PASS_STILL || !is_moving(wall)) {
                has_crossed |=
                    undo_crossing(step, wall, slot, pass == PASS_CARRY, position, velocity);
            }
        }
        if (has_crossed) {
            keep_in_bounds(step, radius, position, velocity);
        }
    }
}
