#include "geometry/capsule_side.h"

// A prop that passes the axis by more than this share of the radius meets a surface that faces
// another way than the patch's normal: 0.3 is 17 degrees.
#define GREATEST_MISS 0.3f

// Points closer along the axis than this many tolerances (4% of the radius) are the same support.
#define SPACING 20.0f

void joy_prop_side(const RoundSide *side, const JoyVec3 props[2], float reach, float tolerance,
                   Patch *patch) {
    JoyVec3 axis = side->axis;
    JoyVec3 normal = patch->normal;
    JoyVec3 sideways = vec3_cross(axis, normal);
    JoyVec3 inward = vec3_cross(sideways, axis);
    float cosine_squared = vec3_dot(sideways, sideways);
    float radius = side->radius;
    float deepest_along = vec3_dot(patch->points[0], axis);
    float taken_along = deepest_along;

    for (int i = 0; i < 2; i++) {
        // The point p + s n is a radius from the axis where
        // s cos^2 = -p . inward - sqrt(radius^2 cos^2 - (p . sideways)^2).
        float miss = vec3_dot(props[i], sideways);
        float depth = sqrtf(float_max(radius * radius * cosine_squared - miss * miss, 0.0f));
        float separation = (-vec3_dot(props[i], inward) - depth) / cosine_squared;
        JoyVec3 point = vec3_add_scaled(props[i], normal, separation);
        float along = vec3_dot(point, axis);
        float spacing = float_min(fabsf(along - deepest_along), fabsf(along - taken_along));
        if ((separation <= reach) & (fabsf(miss) <= GREATEST_MISS * radius + tolerance) &
            (fabsf(along) <= side->half_length + tolerance) & (spacing > SPACING * tolerance)) {
            patch_add(patch, point, separation);
            taken_along = along;
        }
    }

    // Between two ends that are as deep, the deepest point is an accident of rounding.
    if (patch->count == 3 && float_min(patch->separations[1], patch->separations[2]) <=
                                 patch->separations[0] + tolerance) {
        patch->points[0] = patch->points[2];
        patch->separations[0] = patch->separations[2];
        patch->count = 2;
    }
}
