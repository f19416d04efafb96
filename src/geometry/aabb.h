// Axis-aligned boxes.
#ifndef JOY_GEOMETRY_AABB_H
#define JOY_GEOMETRY_AABB_H

#include "core/vector.h"

typedef struct Aabb {
    JoyVec3 min, max;
} Aabb;

#define EMPTY_BOX ((Aabb){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

JOY_INLINE Aabb aabb_around(JoyVec3 centre, JoyVec3 half_extents) {
    return (Aabb){vec3_sub(centre, half_extents), vec3_add(centre, half_extents)};
}

JOY_INLINE Aabb aabb_union(Aabb a, Aabb b) {
    return (Aabb){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}

JOY_INLINE Aabb aabb_grow(Aabb a, float margin) {
    return (Aabb){vec3_sub(a.min, vec3_splat(margin)), vec3_add(a.max, vec3_splat(margin))};
}

JOY_INLINE bool aabb_overlaps(Aabb a, Aabb b) {
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x &&
           b.min.y <= a.max.y && b.min.z <= a.max.z;
}

JOY_INLINE bool aabb_contains(Aabb outer, Aabb inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

#endif
