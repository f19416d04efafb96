// Vectors in the plane.
#ifndef JOY_PARTICLES_VEC2_H
#define JOY_PARTICLES_VEC2_H

#include "core/vector.h"
#include "joysim/particles.h"

#define VEC2_ZERO ((JoyVec2){0.0f, 0.0f})

JOY_INLINE JoyVec2 vec2_add(JoyVec2 a, JoyVec2 b) { return (JoyVec2){a.x + b.x, a.y + b.y}; }
JOY_INLINE JoyVec2 vec2_sub(JoyVec2 a, JoyVec2 b) { return (JoyVec2){a.x - b.x, a.y - b.y}; }
JOY_INLINE JoyVec2 vec2_scale(JoyVec2 a, float s) { return (JoyVec2){a.x * s, a.y * s}; }
JOY_INLINE float vec2_dot(JoyVec2 a, JoyVec2 b) { return a.x * b.x + a.y * b.y; }
JOY_INLINE float vec2_length(JoyVec2 a) { return sqrtf(vec2_dot(a, a)); }
JOY_INLINE bool vec2_equals(JoyVec2 a, JoyVec2 b) { return a.x == b.x && a.y == b.y; }

// a + b s
JOY_INLINE JoyVec2 vec2_add_scaled(JoyVec2 a, JoyVec2 b, float s) {
    return vec2_add(a, vec2_scale(b, s));
}

// NaN gives `least`.
JOY_INLINE JoyVec2 vec2_clamp(JoyVec2 a, JoyVec2 least, JoyVec2 most) {
    return (JoyVec2){float_min(float_max(least.x, a.x), most.x),
                     float_min(float_max(least.y, a.y), most.y)};
}

JOY_INLINE JoyVec2 vec2_limit(JoyVec2 a, float most) {
    return vec2_clamp(a, (JoyVec2){-most, -most}, (JoyVec2){most, most});
}

#endif
