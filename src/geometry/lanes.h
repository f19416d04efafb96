// One vector in the first three lanes, and searches across lanes.
#ifndef JOY_GEOMETRY_LANES_H
#define JOY_GEOMETRY_LANES_H

#include "core/vector.h"
#include "core/wide_vector.h"

JOY_INLINE Wide lanes_of_vec3(JoyVec3 a) { return wide_make(a.x, a.y, a.z, 0.0f); }

JOY_INLINE JoyVec3 vec3_of_lanes(Wide a) {
    return (JoyVec3){wide_lane(a, 0), wide_lane(a, 1), wide_lane(a, 2)};
}

JOY_INLINE JoyVec3 vec3_in_lane(Wide3 a, int lane) {
    return (JoyVec3){wide_lane(a.x, lane), wide_lane(a.y, lane), wide_lane(a.z, lane)};
}

JOY_INLINE Wide lanes_yzx(Wide a) { return WIDE_SHUFFLE(a, a, 1, 2, 0, 3); }
JOY_INLINE Wide lanes_zxy(Wide a) { return WIDE_SHUFFLE(a, a, 2, 0, 1, 3); }
JOY_INLINE int next_axis(int axis) { return (1 << axis) & 3; }

JOY_INLINE Wide lanes_cross(Wide a, Wide b) {
    return lanes_yzx(wide_sub_mul(wide_mul(a, lanes_yzx(b)), lanes_yzx(a), b));
}

// x a.x + y a.y + z a.z
JOY_INLINE Wide lanes_combine(Wide x, Wide y, Wide z, Wide a) {
    Wide sum = wide_mul(x, WIDE_SHUFFLE(a, a, 0, 0, 0, 0));
    sum = wide_add_mul(sum, y, WIDE_SHUFFLE(a, a, 1, 1, 1, 1));
    return wide_add_mul(sum, z, WIDE_SHUFFLE(a, a, 2, 2, 2, 2));
}

// float_clamp(value, -limit, limit). V8 compiles a choice between two floats to a branch, which
// costs more than going through a lane when the choice is a coin toss.
JOY_INLINE float clamp_within(float value, float limit) {
    Wide most = wide_splat(limit);
    return wide_lane(wide_clamp(wide_splat(value), wide_negate(most), most), 0);
}

JOY_INLINE float greatest_of_three(Wide a) {
    return wide_lane(wide_max(wide_max(a, lanes_yzx(a)), lanes_zxy(a)), 0);
}

JOY_INLINE float least_of_three(Wide a) {
    return wide_lane(wide_min(wide_min(a, lanes_yzx(a)), lanes_zxy(a)), 0);
}

JOY_INLINE float greatest_of_four(Wide a) {
    Wide pairs = wide_max(a, WIDE_SHUFFLE(a, a, 2, 3, 0, 1));
    return wide_lane(wide_max(pairs, WIDE_SHUFFLE(pairs, pairs, 1, 0, 3, 2)), 0);
}

JOY_INLINE float least_of_four(Wide a) {
    Wide pairs = wide_min(a, WIDE_SHUFFLE(a, a, 2, 3, 0, 1));
    return wide_lane(wide_min(pairs, WIDE_SHUFFLE(pairs, pairs, 1, 0, 3, 2)), 0);
}

// Bit i is set if lane i is at least `value`.
JOY_INLINE uint32_t lanes_reaching(Wide a, float value) {
    return mask_bits(wide_less_equal(wide_splat(value), a));
}

// The first of x, y and z that is greatest.
JOY_INLINE int greatest_axis(Wide a) {
    return __builtin_ctz(lanes_reaching(a, greatest_of_three(a)) | 4U);
}

// The unit vector along `axis` that points the way `toward` does.
JOY_INLINE Wide lanes_unit_axis(int axis, Wide toward) {
    static const float AXES[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    Wide unit = wide_load(AXES[axis]);
    return wide_select(wide_less(toward, wide_zero()), wide_negate(unit), unit);
}

#endif
