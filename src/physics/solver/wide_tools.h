// Four-wide arithmetic that the stages of bodies, contacts and joints share.
#ifndef JOY_PHYSICS_SOLVER_WIDE_TOOLS_H
#define JOY_PHYSICS_SOLVER_WIDE_TOOLS_H

#include "physics/solver/stages.h"

JOY_INLINE Wide clamp_size(Wide a, float limit) {
    // NaN fails the comparison, and so becomes 0.
    return wide_select(wide_less_equal(a, a),
                       wide_min(wide_max(a, wide_splat(-limit)), wide_splat(limit)), wide_zero());
}

JOY_INLINE Wide3 clamp_axes(Wide3 a, float limit) {
    return (Wide3){clamp_size(a.x, limit), clamp_size(a.y, limit), clamp_size(a.z, limit)};
}

// Keeps the direction, unless a component has overflowed.
JOY_INLINE Wide3 clamp_length(Wide3 a, float limit) {
    Wide squared = wide3_dot(a, a);
    if (mask_bits(wide_less_equal(squared, wide_splat(limit * limit))) == 15) {
        return a;
    }
    a = clamp_axes(a, 1e18f);
    Wide most = wide_splat(limit);
    return wide3_scale(a, wide_div(most, wide_max(wide3_length(a), most)));
}

// The quaternion of axis times angle, at about unit length. The series give the sine and cosine of
// an eighth of the angle, and doubling twice gives those of its half.
JOY_INLINE WideQuad quat_of_turn(Wide3 turn, Wide angle_squared) {
    static const float SINE[] = {1.0f / 362880, -1.0f / 5040, 1.0f / 120, -1.0f / 6, 1.0f};
    static const float COSINE[] = {1.0f / 40320, -1.0f / 720, 1.0f / 24, -1.0f / 2, 1.0f};
    Wide x2 = wide_mul(angle_squared, wide_splat(1.0f / 64));
    Wide sine_over_x = wide_splat(SINE[0]);
    Wide cosine = wide_splat(COSINE[0]);
    UNROLLED for (int i = 1; i < 5; i++) {
        sine_over_x = wide_add_mul(wide_splat(SINE[i]), sine_over_x, x2);
        cosine = wide_add_mul(wide_splat(COSINE[i]), cosine, x2);
    }
    UNROLLED for (int i = 0; i < 2; i++) {
        Wide sine_squared = wide_mul(wide_mul(sine_over_x, sine_over_x), x2);
        sine_over_x = wide_mul(sine_over_x, cosine);
        cosine = wide_sub(wide_mul(cosine, cosine), sine_squared);
        x2 = wide_mul(x2, wide_splat(4.0f));
    }
    return wide_quad(wide3_scale(turn, wide_mul(sine_over_x, wide_splat(0.5f))), cosine);
}

// A body that does not turn keeps its bits.
JOY_INLINE WideQuad turned(WideQuad q, Wide3 turn, Wide angle_squared) {
    WideQuad r = wide_quat_mul(quat_of_turn(turn, angle_squared), q);
    Wide length = wide_sqrt(wide_add_mul(wide3_dot(wide3_of(r), wide3_of(r)), r.w, r.w));
    Wide scale = wide_div(wide_splat(1.0f), length);
    WideMask turns = wide_greater(angle_squared, wide_zero());
    return wide_quad(wide3_select(turns, wide3_scale(wide3_of(r), scale), wide3_of(q)),
                     wide_select(turns, wide_mul(r.w, scale), q.w));
}

JOY_INLINE WideSymmetric symmetric_add(WideSymmetric a, WideSymmetric b) {
    return (WideSymmetric){wide_add(a.xx, b.xx), wide_add(a.xy, b.xy), wide_add(a.xz, b.xz),
                           wide_add(a.yy, b.yy), wide_add(a.yz, b.yz), wide_add(a.zz, b.zz)};
}

// a p - b q
JOY_INLINE Wide3 mix(Wide3 a, Wide p, Wide3 b, Wide q) {
    return wide3_sub_scaled(wide3_scale(a, p), b, q);
}

JOY_INLINE Wide inverse_or_zero(Wide a) {
    return wide_select(wide_greater(a, wide_splat(1e-35f)), wide_div(wide_splat(1.0f), a),
                       wide_zero());
}

// An impulse that has overflowed, or is too small to matter, is forgotten.
JOY_INLINE Wide keepable(Wide impulse) {
    Wide size = wide_abs(impulse);
    return wide_select(
        mask_and(wide_less(size, wide_splat(MAX_LOAD)), wide_greater(size, wide_splat(1e-24f))),
        impulse, wide_zero());
}

JOY_INLINE void add_to_rows(Wide *const *rows, Wide3 change, bool subtract) {
    WideQuad parts = wide_transpose(change.x, change.y, change.z, change.z);
    *rows[0] = subtract ? wide_sub(*rows[0], parts.x) : wide_add(*rows[0], parts.x);
    *rows[1] = subtract ? wide_sub(*rows[1], parts.y) : wide_add(*rows[1], parts.y);
    *rows[2] = subtract ? wide_sub(*rows[2], parts.z) : wide_add(*rows[2], parts.z);
    *rows[3] = subtract ? wide_sub(*rows[3], parts.w) : wide_add(*rows[3], parts.w);
}

// The same for a member of four records, each given by a pointer.
#define ADD_TO_ROWS(records, member, change, subtract)                                             \
    add_to_rows((Wide *[]){&(records)[0]->member, &(records)[1]->member, &(records)[2]->member,    \
                           &(records)[3]->member},                                                 \
                change, subtract)

#endif
