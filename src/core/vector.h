// Vectors, quaternions and rotations by value, on cglm.
#ifndef JOY_CORE_VECTOR_H
#define JOY_CORE_VECTOR_H

#include "core/simd.h"
#include "joysim/base.h"

// cglm's SIMD paths round differently from its scalar ones, so it must not see the target. Its
// functions that reach libm's trigonometry are off limits for the same reason.
#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#undef __ARM_NEON_FP
#define CGLM_ALL_UNALIGNED
#include <cglm/struct/quat.h>
#include <cglm/struct/vec3.h>
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__SSE__")

#define JOY_PI 3.14159265358979323846
#define QUAT_IDENTITY ((JoyQuat){0.0f, 0.0f, 0.0f, 1.0f})
#define VEC3_ZERO ((JoyVec3){0.0f, 0.0f, 0.0f})

// Three axes, which are the columns of a rotation.
typedef struct Frame {
    JoyVec3 x, y, z;
} Frame;

// On a tie or a NaN these give the first argument, as the wide ones do. fminf may give either zero.
JOY_INLINE float float_min(float a, float b) { return b < a ? b : a; }
JOY_INLINE float float_max(float a, float b) { return a < b ? b : a; }

JOY_INLINE float float_clamp(float value, float least, float most) {
    return float_min(float_max(value, least), most);
}

JOY_INLINE vec3s to_glm(JoyVec3 a) { return (vec3s){{a.x, a.y, a.z}}; }
JOY_INLINE JoyVec3 from_glm(vec3s a) { return (JoyVec3){a.raw[0], a.raw[1], a.raw[2]}; }
JOY_INLINE versors to_glm_quat(JoyQuat q) { return (versors){{q.x, q.y, q.z, q.w}}; }

JOY_INLINE JoyQuat from_glm_quat(versors q) {
    return (JoyQuat){q.raw[0], q.raw[1], q.raw[2], q.raw[3]};
}

JOY_INLINE JoyVec3 vec3_add(JoyVec3 a, JoyVec3 b) {
    return from_glm(glms_vec3_add(to_glm(a), to_glm(b)));
}

JOY_INLINE JoyVec3 vec3_sub(JoyVec3 a, JoyVec3 b) {
    return from_glm(glms_vec3_sub(to_glm(a), to_glm(b)));
}

JOY_INLINE JoyVec3 vec3_mul(JoyVec3 a, JoyVec3 b) {
    return from_glm(glms_vec3_mul(to_glm(a), to_glm(b)));
}

JOY_INLINE JoyVec3 vec3_scale(JoyVec3 a, float s) {
    return from_glm(glms_vec3_scale(to_glm(a), s));
}

JOY_INLINE JoyVec3 vec3_cross(JoyVec3 a, JoyVec3 b) {
    return from_glm(glms_vec3_cross(to_glm(a), to_glm(b)));
}

JOY_INLINE JoyVec3 vec3_negate(JoyVec3 a) { return from_glm(glms_vec3_negate(to_glm(a))); }
JOY_INLINE float vec3_dot(JoyVec3 a, JoyVec3 b) { return glms_vec3_dot(to_glm(a), to_glm(b)); }
JOY_INLINE float vec3_length(JoyVec3 a) { return glms_vec3_norm(to_glm(a)); }
JOY_INLINE JoyVec3 vec3_splat(float s) { return (JoyVec3){s, s, s}; }
JOY_INLINE JoyVec3 vec3_abs(JoyVec3 a) { return (JoyVec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)}; }

JOY_INLINE JoyVec3 vec3_add_scaled(JoyVec3 a, JoyVec3 b, float s) {
    return vec3_add(a, vec3_scale(b, s));
}

JOY_INLINE JoyVec3 vec3_min(JoyVec3 a, JoyVec3 b) {
    return (JoyVec3){float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z)};
}

JOY_INLINE float largest_component(JoyVec3 a) {
    return float_max(float_max(fabsf(a.x), fabsf(a.y)), fabsf(a.z));
}

JOY_INLINE JoyVec3 vec3_max(JoyVec3 a, JoyVec3 b) {
    return (JoyVec3){float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z)};
}

// `a` at unit length, or `otherwise` if it is too short to have a direction.
JOY_INLINE JoyVec3 vec3_unit_or(JoyVec3 a, JoyVec3 otherwise) {
    float squared = vec3_dot(a, a);
    return squared > 1e-30f ? vec3_scale(a, 1.0f / sqrtf(squared)) : otherwise;
}

// Some unit vector at right angles to the unit vector `a`.
JOY_INLINE JoyVec3 vec3_perpendicular(JoyVec3 a) {
    JoyVec3 across = fabsf(a.x) > 0.6f ? (JoyVec3){a.y, -a.x, 0.0f} : (JoyVec3){0.0f, a.z, -a.y};
    return vec3_scale(across, 1.0f / vec3_length(across));
}

JOY_INLINE JoyQuat quat_mul(JoyQuat a, JoyQuat b) {
    return from_glm_quat(glms_quat_mul(to_glm_quat(a), to_glm_quat(b)));
}

JOY_INLINE JoyQuat quat_normalize(JoyQuat q) {
    return from_glm_quat(glms_quat_normalize(to_glm_quat(q)));
}

JOY_INLINE float quat_dot(JoyQuat a, JoyQuat b) {
    return glms_quat_dot(to_glm_quat(a), to_glm_quat(b));
}

JOY_INLINE JoyQuat quat_conjugate(JoyQuat q) { return (JoyQuat){-q.x, -q.y, -q.z, q.w}; }

// This and frame_of_quat take a unit quaternion. cglm's forms normalise it again on every call.
JOY_INLINE JoyVec3 quat_rotate(JoyQuat q, JoyVec3 a) {
    JoyVec3 axis = {q.x, q.y, q.z};
    JoyVec3 twice = vec3_scale(vec3_cross(axis, a), 2.0f);
    return vec3_add(vec3_add_scaled(a, twice, q.w), vec3_cross(axis, twice));
}

JOY_INLINE JoyVec3 quat_unrotate(JoyQuat q, JoyVec3 a) { return quat_rotate(quat_conjugate(q), a); }

JOY_INLINE Frame frame_of_quat(JoyQuat q) {
    float x = q.x + q.x;
    float y = q.y + q.y;
    float z = q.z + q.z;
    return (Frame){{1.0f - (y * q.y + z * q.z), x * q.y + z * q.w, x * q.z - y * q.w},
                   {x * q.y - z * q.w, 1.0f - (x * q.x + z * q.z), y * q.z + x * q.w},
                   {x * q.z + y * q.w, y * q.z - x * q.w, 1.0f - (x * q.x + y * q.y)}};
}

// From the frame's coordinates, and into them.
JOY_INLINE JoyVec3 frame_from(Frame f, JoyVec3 a) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(f.x, a.x), f.y, a.y), f.z, a.z);
}

JOY_INLINE JoyVec3 frame_into(Frame f, JoyVec3 a) {
    return (JoyVec3){vec3_dot(f.x, a), vec3_dot(f.y, a), vec3_dot(f.z, a)};
}

JOY_INLINE JoyVec3 pose_point(JoyPose pose, JoyVec3 local) {
    return vec3_add(pose.position, quat_rotate(pose.quaternion, local));
}

// Straight between the positions, and along the shorter arc between the orientations. A `blend` of
// 0 or 1 gives that end exactly.
JoyPose joy_blend_poses(JoyPose from, JoyPose to, float blend);

#endif
