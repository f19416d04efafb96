// How a contact answers in one substep, whether with a particle or with a wall.
#ifndef JOY_PARTICLES_SOLVER_TOUCH_H
#define JOY_PARTICLES_SOLVER_TOUCH_H

#include "particles/solver/solver.h"

typedef struct Touches {
    float normal_x[4], normal_y[4];
    float gap[4]; // at the start of the step
    // Below 0, the speed of a bounce that is still to come. Above 0, the speed that the last
    // substep gave only to undo an overlap, and that this one may take back.
    float memo[4];
} Touches;

JOY_INLINE void put_touch(Touches *touches, uint32_t lane, JoyVec2 normal, float gap,
                          float bounce) {
    touches->normal_x[lane] = normal.x;
    touches->normal_y[lane] = normal.y;
    touches->gap[lane] = gap;
    touches->memo[lane] = -bounce;
}

JOY_INLINE float bounce_of(const ParticleStep *step, float approach, const JoyParticleMaterial *a,
                           const JoyParticleMaterial *b) {
    float least = step->gravities_differ
                      ? float_max(least_bounce_of(step, a), least_bounce_of(step, b))
                      : step->least_bounce;
    return approach > least ? approach * (0.5f * (a->bounciness + b->bounciness)) : 0.0f;
}

// Where a point that keeps its velocity is when it comes within `radius` of the origin; if it does
// not within `time`, where it is nearest. A normal taken any earlier would deflect it too far.
JOY_INLINE JoyVec2 offset_at_touch(JoyVec2 offset, JoyVec2 velocity, float radius, float time) {
    float closing = -vec2_dot(offset, velocity);
    if (closing <= 0.0f) {
        return offset;
    }
    float speed_squared = float_max(vec2_dot(velocity, velocity), FLT_MIN);
    float nearest_time = closing / speed_squared;
    JoyVec2 nearest = vec2_add_scaled(offset, velocity, nearest_time);
    float early =
        sqrtf(float_max(radius * radius - vec2_dot(nearest, nearest), 0.0f) / speed_squared);
    return vec2_add_scaled(offset, velocity,
                           float_min(float_max(0.0f, nearest_time - early), time));
}

typedef struct Wide2 {
    Wide x, y;
} Wide2;

// The change of the relative velocity, given the relative move and velocity. The gap must not be
// negative after the substep, so the speed along the normal must be at least -gap / h. A bounce is
// no faster than the approach that it meets, and so never adds energy. `friction` may be NULL.
JOY_INLINE Wide2 answer_touches(Touches *touches, WideQuad relative, Wide inverse_h,
                                const float *friction) {
    Wide zero = wide_zero();
    Wide2 normal = {wide_load(touches->normal_x), wide_load(touches->normal_y)};
    Wide memo = wide_load(touches->memo);
    Wide gap =
        wide_add(wide_load(touches->gap), wide2_dot(normal.x, normal.y, relative.x, relative.y));
    Wide speed = wide2_dot(normal.x, normal.y, relative.z, relative.w);
    Wide least = wide_mul(wide_negate(gap), inverse_h);
    WideMask is_hit = wide_less(speed, least);
    Wide bounce = wide_negate(wide_max(memo, speed));
    Wide target =
        wide_select(mask_and(is_hit, wide_less(zero, bounce)), wide_max(least, bounce), least);
    Wide credit = wide_max(wide_min(memo, speed), zero);
    Wide push = wide_max(wide_sub(target, speed), wide_negate(credit));
    wide_store(touches->memo,
               wide_select(is_hit, wide_min(wide_max(least, zero), push), wide_min(memo, zero)));
    Wide2 change = {wide_mul(normal.x, push), wide_mul(normal.y, push)};
    if (friction) {
        Wide grip = wide_mul(wide_load(friction), wide_max(push, zero));
        Wide slip = wide_sub_mul(wide_mul(normal.x, relative.w), normal.y, relative.z);
        Wide brake = wide_clamp(slip, wide_negate(grip), grip);
        change = (Wide2){wide_add_mul(change.x, normal.y, brake),
                         wide_sub_mul(change.y, normal.x, brake)};
    }
    return change;
}

#endif
