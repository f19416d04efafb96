// Rays against one shape.
#ifndef JOY_GEOMETRY_RAY_H
#define JOY_GEOMETRY_RAY_H

#include "geometry/shape.h"

// The points origin + t * direction for t from 0 to `limit`. The direction has unit length.
typedef struct Ray {
    JoyVec3 origin;
    JoyVec3 direction;
    float limit;
} Ray;

typedef struct RayHit {
    float distance; // 0 if the origin is in or on the shape; the normal then opposes the ray
    JoyVec3 normal; // unit, outward, in world space
} RayHit;

bool joy_cast_ray(const Shape *shape, const JoyPose *pose, const Ray *ray, RayHit *hit);

#endif
