// Rotations and small linear systems, four at a time.
#ifndef JOY_PHYSICS_JOINTS_WIDE_MECHANICS_H
#define JOY_PHYSICS_JOINTS_WIDE_MECHANICS_H

#include "physics/solver/wide_tools.h"

#define WIDE3_ZERO wide3_splat(VEC3_ZERO)

JOY_INLINE Wide3 wide3_negate(Wide3 a) {
    return (Wide3){wide_negate(a.x), wide_negate(a.y), wide_negate(a.z)};
}

JOY_INLINE WideMask is_set(Wide value) { return wide_greater(value, wide_zero()); }

JOY_INLINE bool in_any_lane(WideMask mask) { return mask_bits(mask) != 0; }

// The part of `a` at right angles to a unit axis.
JOY_INLINE Wide3 wide3_across(Wide3 a, Wide3 axis) {
    return wide3_sub_scaled(a, axis, wide3_dot(a, axis));
}

JOY_INLINE Wide3 wide_quat_rotate(WideQuad q, Wide3 a) {
    Wide3 half = wide3_cross(wide3_of(q), a);
    Wide3 twice = wide3_add(half, half);
    return wide3_add(wide3_add_scaled(a, twice, q.w), wide3_cross(wide3_of(q), twice));
}

JOY_INLINE WideQuad wide_quat_select(WideMask mask, WideQuad yes, WideQuad no) {
    return wide_quad(wide3_select(mask, wide3_of(yes), wide3_of(no)),
                     wide_select(mask, yes.w, no.w));
}

// Of q and -q, the one that turns the shorter way.
JOY_INLINE WideQuad wide_quat_shorter(WideQuad q) {
    return wide_quat_select(wide_less(q.w, wide_zero()),
                            wide_quad(wide3_negate(wide3_of(q)), wide_negate(q.w)), q);
}

// 2 atan2(sine, cosine) / sine, for a cosine that is not negative. Halving the angle three times
// leaves a tangent below 0.2, where five terms of the series are exact in f32.
JOY_INLINE Wide angle_over_half_sine(Wide sine, Wide cosine) {
    Wide sine_squared = wide_mul(sine, sine);
    cosine = wide_max(cosine, wide_splat(1e-12f));
    UNROLLED for (int i = 0; i < 3; i++) {
        cosine = wide_add(cosine, wide_sqrt(wide_add_mul(sine_squared, cosine, cosine)));
    }
    static const float SERIES[] = {16.0f / 9, -16.0f / 7, 16.0f / 5, -16.0f / 3, 16.0f};
    Wide inverse = wide_div(wide_splat(1.0f), cosine);
    Wide tangent_squared = wide_mul(wide_mul(sine_squared, inverse), inverse);
    Wide sum = wide_splat(SERIES[0]);
    UNROLLED for (int i = 1; i < 5; i++) {
        sum = wide_add_mul(wide_splat(SERIES[i]), sum, tangent_squared);
    }
    return wide_mul(sum, inverse);
}

JOY_INLINE Wide trace_of(WideSymmetric m) { return wide_add(wide_add(m.xx, m.yy), m.zz); }

JOY_INLINE WideSymmetric symmetric_padded(WideSymmetric m, Wide padding) {
    return (WideSymmetric){wide_add(m.xx, padding), m.xy, m.xz,
                           wide_add(m.yy, padding), m.yz, wide_add(m.zz, padding)};
}

JOY_INLINE WideSymmetric symmetric_select(WideMask mask, WideSymmetric yes, WideSymmetric no) {
    return (WideSymmetric){wide_select(mask, yes.xx, no.xx), wide_select(mask, yes.xy, no.xy),
                           wide_select(mask, yes.xz, no.xz), wide_select(mask, yes.yy, no.yy),
                           wide_select(mask, yes.yz, no.yz), wide_select(mask, yes.zz, no.zz)};
}

// m - a^T b, for a product that is known to be symmetric.
JOY_INLINE WideSymmetric symmetric_sub_product(WideSymmetric m, WideFrame a, WideFrame b) {
    return (WideSymmetric){
        wide_sub(m.xx, wide3_dot(a.x, b.x)), wide_sub(m.xy, wide3_dot(a.x, b.y)),
        wide_sub(m.xz, wide3_dot(a.x, b.z)), wide_sub(m.yy, wide3_dot(a.y, b.y)),
        wide_sub(m.yz, wide3_dot(a.y, b.z)), wide_sub(m.zz, wide3_dot(a.z, b.z))};
}

// A symmetric matrix as L D L^T. An inverse would lose too many digits for a small body on a long
// arm.
typedef struct Factors {
    Wide yx, zx, zy; // of L
    Wide3 inverse;   // of D
} Factors;

// No pivot is less than `least`, so rounding can only make a mass too small. `scale` is 1, or 0 in
// lanes whose solutions should all be 0.
JOY_INLINE Factors factor(WideSymmetric m, Wide least, Wide scale) {
    Factors f;
    least = wide_max(least, wide_splat(1e-30f));
    f.inverse.x = wide_div(scale, wide_max(least, m.xx));
    f.yx = wide_mul(m.xy, f.inverse.x);
    f.zx = wide_mul(m.xz, f.inverse.x);
    f.inverse.y = wide_div(scale, wide_max(least, wide_sub_mul(m.yy, f.yx, m.xy)));
    Wide yz = wide_sub_mul(m.yz, f.zx, m.xy);
    f.zy = wide_mul(yz, f.inverse.y);
    f.inverse.z =
        wide_div(scale, wide_max(least, wide_sub_mul(wide_sub_mul(m.zz, f.zx, m.xz), f.zy, yz)));
    return f;
}

JOY_INLINE Wide3 solve(const Factors *f, Wide3 b) {
    b.y = wide_sub_mul(b.y, f->yx, b.x);
    b.z = wide_sub_mul(wide_sub_mul(b.z, f->zx, b.x), f->zy, b.y);
    b = wide3_mul(b, f->inverse);
    b.y = wide_sub_mul(b.y, f->zy, b.z);
    b.x = wide_sub_mul(wide_sub_mul(b.x, f->yx, b.y), f->zx, b.z);
    return b;
}

JOY_INLINE WideFrame solve_columns(const Factors *f, WideFrame b) {
    return (WideFrame){solve(f, b.x), solve(f, b.y), solve(f, b.z)};
}

#endif
