#include "core/vector.h"

#include "joysim/math.h"

// Nearer than this (about 3.6 degrees), a normalised straight blend is within 2e-6 of the arc.
static const float STRAIGHT_BLEND_COSINE = 0.9995f;

// Below this, pitch is a right angle and the first and last Euler axes coincide.
static const double GIMBAL_LOCK_COSINE = 1e-6;

JoyQuat joy_quat_from_euler(JoyVec3 rotation) {
    double sx = joy_sin(0.5 * rotation.x);
    double cx = joy_cos(0.5 * rotation.x);
    double sy = joy_sin(0.5 * rotation.y);
    double cy = joy_cos(0.5 * rotation.y);
    double sz = joy_sin(0.5 * rotation.z);
    double cz = joy_cos(0.5 * rotation.z);
    return (JoyQuat){(float)(sx * cy * cz - cx * sy * sz), (float)(cx * sy * cz + sx * cy * sz),
                     (float)(cx * cy * sz - sx * sy * cz), (float)(cx * cy * cz + sx * sy * sz)};
}

JoyVec3 joy_quat_to_euler(JoyQuat quaternion) {
    double x = quaternion.x;
    double y = quaternion.y;
    double z = quaternion.z;
    double w = quaternion.w;
    // Entries of the rotation matrix, each scaled by the quaternion's squared length.
    double m11 = w * w + x * x - y * y - z * z;
    double m21 = 2.0 * (x * y + w * z);
    double level = sqrt(m11 * m11 + m21 * m21);
    float pitch = (float)joy_atan2(2.0 * (w * y - x * z), level);
    if (level > GIMBAL_LOCK_COSINE) {
        return (JoyVec3){(float)joy_atan2(2.0 * (y * z + w * x), w * w - x * x - y * y + z * z),
                         pitch, (float)joy_atan2(m21, m11)};
    }
    return (JoyVec3){0.0f, pitch,
                     (float)joy_atan2(2.0 * (w * z - x * y), w * w - x * x + y * y - z * z)};
}

JoyPose joy_blend_poses(JoyPose from, JoyPose to, float blend) {
    if (blend <= 0.0f || blend >= 1.0f) {
        return blend <= 0.0f ? from : to;
    }
    JoyQuat a = from.quaternion;
    JoyQuat b = to.quaternion;
    float cosine = quat_dot(a, b);
    float from_share = 1.0f - blend;
    float to_share = blend;
    if (fabsf(cosine) < STRAIGHT_BLEND_COSINE) {
        double angle = joy_acos(fabsf(cosine));
        from_share = (float)joy_sin(from_share * angle);
        to_share = (float)joy_sin(to_share * angle);
    }
    to_share = cosine < 0.0f ? -to_share : to_share;
    JoyQuat mixed = {a.x * from_share + b.x * to_share, a.y * from_share + b.y * to_share,
                     a.z * from_share + b.z * to_share, a.w * from_share + b.w * to_share};
    return (JoyPose){vec3_add_scaled(from.position, vec3_sub(to.position, from.position), blend),
                     quat_normalize(mixed)};
}
