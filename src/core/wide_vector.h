// Vectors, quaternions and matrices of four things at once, one in each lane.
#ifndef JOY_CORE_WIDE_VECTOR_H
#define JOY_CORE_WIDE_VECTOR_H

#include "core/simd.h"
#include "joysim/base.h"

typedef struct Wide3 {
    Wide x, y, z;
} Wide3;

// Three axes, which are the columns of a rotation.
typedef struct WideFrame {
    Wide3 x, y, z;
} WideFrame;

typedef struct WideSymmetric {
    Wide xx, xy, xz, yy, yz, zz;
} WideSymmetric;

JOY_INLINE Wide wide_clamp(Wide a, Wide least, Wide most) {
    return wide_min(wide_max(a, least), most);
}

JOY_INLINE Wide3 wide3_of(WideQuad a) { return (Wide3){a.x, a.y, a.z}; }

JOY_INLINE Wide3 wide3_splat(JoyVec3 a) {
    return (Wide3){wide_splat(a.x), wide_splat(a.y), wide_splat(a.z)};
}

JOY_INLINE Wide3 wide3_abs(Wide3 a) { return (Wide3){wide_abs(a.x), wide_abs(a.y), wide_abs(a.z)}; }

JOY_INLINE Wide3 wide3_add(Wide3 a, Wide3 b) {
    return (Wide3){wide_add(a.x, b.x), wide_add(a.y, b.y), wide_add(a.z, b.z)};
}

JOY_INLINE Wide3 wide3_sub(Wide3 a, Wide3 b) {
    return (Wide3){wide_sub(a.x, b.x), wide_sub(a.y, b.y), wide_sub(a.z, b.z)};
}

JOY_INLINE Wide3 wide3_mul(Wide3 a, Wide3 b) {
    return (Wide3){wide_mul(a.x, b.x), wide_mul(a.y, b.y), wide_mul(a.z, b.z)};
}

JOY_INLINE Wide3 wide3_scale(Wide3 a, Wide s) { return wide3_mul(a, (Wide3){s, s, s}); }

JOY_INLINE Wide3 wide3_add_scaled(Wide3 a, Wide3 b, Wide s) {
    return wide3_add(a, wide3_scale(b, s));
}

JOY_INLINE Wide3 wide3_sub_scaled(Wide3 a, Wide3 b, Wide s) {
    return wide3_sub(a, wide3_scale(b, s));
}

JOY_INLINE Wide3 wide3_select(WideMask mask, Wide3 yes, Wide3 no) {
    return (Wide3){wide_select(mask, yes.x, no.x), wide_select(mask, yes.y, no.y),
                   wide_select(mask, yes.z, no.z)};
}

JOY_INLINE Wide wide3_dot(Wide3 a, Wide3 b) {
    return wide_add_mul(wide_add_mul(wide_mul(a.x, b.x), a.y, b.y), a.z, b.z);
}

JOY_INLINE Wide wide3_length(Wide3 a) { return wide_sqrt(wide3_dot(a, a)); }

JOY_INLINE Wide3 wide3_cross(Wide3 a, Wide3 b) {
    return (Wide3){wide_sub_mul(wide_mul(a.y, b.z), a.z, b.y),
                   wide_sub_mul(wide_mul(a.z, b.x), a.x, b.z),
                   wide_sub_mul(wide_mul(a.x, b.y), a.y, b.x)};
}

// From the frame's coordinates, and into them.
JOY_INLINE Wide3 wide_frame_from(WideFrame f, Wide3 a) {
    return wide3_add_scaled(wide3_add_scaled(wide3_scale(f.x, a.x), f.y, a.y), f.z, a.z);
}

JOY_INLINE Wide3 wide_frame_into(WideFrame f, Wide3 a) {
    return (Wide3){wide3_dot(f.x, a), wide3_dot(f.y, a), wide3_dot(f.z, a)};
}

JOY_INLINE Wide3 wide_symmetric_mul(WideSymmetric m, Wide3 a) {
    return wide_frame_into((WideFrame){{m.xx, m.xy, m.xz}, {m.xy, m.yy, m.yz}, {m.xz, m.yz, m.zz}},
                           a);
}

JOY_INLINE WideFrame wide_frame_of_quat(WideQuad q) {
    Wide3 twice = wide3_add(wide3_of(q), wide3_of(q));
    Wide3 square = wide3_mul(twice, wide3_of(q));
    Wide3 by_w = wide3_scale(twice, q.w);
    Wide xy = wide_mul(twice.x, q.y);
    Wide xz = wide_mul(twice.x, q.z);
    Wide yz = wide_mul(twice.y, q.z);
    Wide one = wide_splat(1.0f);
    return (WideFrame){
        {wide_sub(one, wide_add(square.y, square.z)), wide_add(xy, by_w.z), wide_sub(xz, by_w.y)},
        {wide_sub(xy, by_w.z), wide_sub(one, wide_add(square.x, square.z)), wide_add(yz, by_w.x)},
        {wide_add(xz, by_w.y), wide_sub(yz, by_w.x), wide_sub(one, wide_add(square.x, square.y))}};
}

JOY_INLINE WideQuad wide_quat_mul(WideQuad a, WideQuad b) {
    Wide3 vector = wide3_add(wide3_add_scaled(wide3_scale(wide3_of(b), a.w), wide3_of(a), b.w),
                             wide3_cross(wide3_of(a), wide3_of(b)));
    return (WideQuad){vector.x, vector.y, vector.z,
                      wide_sub(wide_mul(a.w, b.w), wide3_dot(wide3_of(a), wide3_of(b)))};
}

// Reads or writes the 16 bytes at `member` of four records, each given by a pointer.
#define WIDE_GATHER(records, member)                                                               \
    wide_transpose(wide_load(&(records)[0]->member), wide_load(&(records)[1]->member),             \
                   wide_load(&(records)[2]->member), wide_load(&(records)[3]->member))

#define WIDE_SCATTER(records, member, ...)                                                         \
    wide_scatter(&(records)[0]->member, &(records)[1]->member, &(records)[2]->member,              \
                 &(records)[3]->member, __VA_ARGS__)

JOY_INLINE void wide_scatter(void *a, void *b, void *c, void *d, WideQuad lanes) {
    WideQuad rows = wide_transpose(lanes.x, lanes.y, lanes.z, lanes.w);
    wide_store(a, rows.x);
    wide_store(b, rows.y);
    wide_store(c, rows.z);
    wide_store(d, rows.w);
}

JOY_INLINE WideQuad wide_quad(Wide3 a, Wide w) { return (WideQuad){a.x, a.y, a.z, w}; }

#endif
