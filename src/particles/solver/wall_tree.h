// Where walls and bounds are.
#ifndef JOY_PARTICLES_SOLVER_WALL_TREE_H
#define JOY_PARTICLES_SOLVER_WALL_TREE_H

#include "particles/solver/solver.h"

// False if memory ran out.
bool joy_refresh_wall_tree(JoyParticleWorld *world);

// Those that may enter the box during the step. They are left in `near_walls`, in order of slot.
uint32_t joy_find_near_walls(JoyParticleWorld *world, Aabb box);

static inline Aabb box_around(JoyVec2 a, JoyVec2 b, float margin) {
    return (Aabb){{float_min(a.x, b.x) - margin, float_min(a.y, b.y) - margin, 0.0f},
                  {float_max(a.x, b.x) + margin, float_max(a.y, b.y) + margin, 1.0f}};
}

static inline bool is_moving(const Wall *wall) {
    return !vec2_equals(wall->now.from, wall->next_from) ||
           !vec2_equals(wall->now.to, wall->next_to);
}

// How far along a segment the nearest point is, from 0 to 1. `offset` is from its start.
static inline float nearest_share(JoyVec2 offset, JoyVec2 span) {
    return float_clamp(vec2_dot(offset, span) / float_max(vec2_dot(span, span), FLT_MIN), 0.0f,
                       1.0f);
}

static inline JoyVec2 left_normal(JoyVec2 span) {
    float length = vec2_length(span);
    return length > 1e-15f ? (JoyVec2){-span.y / length, span.x / length} : (JoyVec2){0.0f, 1.0f};
}

// A side is min x, min y, max x or max y. Inward is positive here, so the last two are negated.
static inline Wide sides_of(const JoyParticleBounds *bounds) {
    return wide_make(bounds->min.x, bounds->min.y, -bounds->max.x, -bounds->max.y);
}

#endif
