// Vectors in doubles, for differences of floats that must lose nothing.
#ifndef JOY_GEOMETRY_CONVEX_PRECISE_H
#define JOY_GEOMETRY_CONVEX_PRECISE_H

#include "core/vector.h"

typedef struct Precise {
    double x, y, z;
} Precise;

JOY_INLINE Precise precise_of(JoyVec3 a) { return (Precise){a.x, a.y, a.z}; }

JOY_INLINE JoyVec3 vec3_of_precise(Precise a) {
    return (JoyVec3){(float)a.x, (float)a.y, (float)a.z};
}

JOY_INLINE Precise precise_sub(Precise a, Precise b) {
    return (Precise){a.x - b.x, a.y - b.y, a.z - b.z};
}

JOY_INLINE Precise precise_scale(Precise a, double s) {
    return (Precise){a.x * s, a.y * s, a.z * s};
}

JOY_INLINE Precise precise_add_scaled(Precise a, Precise b, double s) {
    return (Precise){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

JOY_INLINE Precise precise_cross(Precise a, Precise b) {
    return (Precise){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

JOY_INLINE double precise_dot(Precise a, Precise b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
JOY_INLINE double precise_length(Precise a) { return sqrt(precise_dot(a, a)); }

// `a` at unit length, or `otherwise` if it has no direction.
JOY_INLINE Precise precise_unit_or(Precise a, Precise otherwise) {
    double squared = precise_dot(a, a);
    return squared > DBL_MIN ? precise_scale(a, 1.0 / sqrt(squared)) : otherwise;
}

#endif
