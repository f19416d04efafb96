// Spheres and capsules against each other: the nearest points of their cores, less the radii.
#include "geometry/capsule_side.h"

// Capsules whose axes differ by less than this sine (9 degrees) can lie along each other.
#define PARALLEL_SINE 0.15f

// Starts the patch from the nearest point of B's core, and says whether it is within reach.
JOY_INLINE bool touch_cores(const Pair *pair, JoyVec3 core_b, JoyVec3 normal, float distance,
                            Patch *patch) {
    float separation = distance - (pair->a->radius + pair->b->radius);
    bool within_reach = separation <= pair->reach;
    patch->normal = normal;
    patch->count = within_reach;
    patch->points[0] = vec3_add_scaled(core_b, normal, -pair->b->radius);
    patch->separations[0] = separation;
    patch->gap = separation;
    return within_reach;
}

// Whether a vector between cores of this length is long enough to trust its direction.
JOY_INLINE bool has_direction(float squared, float core_length) {
    float noise = ROUNDING_TOLERANCE * core_length;
    return squared > noise * noise + LEAST_SQUARE;
}

void joy_collide_spheres(const Pair *pair, Patch *patch) {
    float squared = vec3_dot(pair->offset, pair->offset);
    float distance = sqrtf(squared);
    JoyVec3 normal = squared > LEAST_SQUARE ? vec3_scale(pair->offset, 1.0f / distance)
                                            : (JoyVec3){0.0f, 1.0f, 0.0f};
    touch_cores(pair, VEC3_ZERO, normal, distance, patch);
}

void joy_collide_capsule_sphere(const Pair *pair, Patch *patch) {
    JoyVec3 axis = up_axis(pair->turn_a);
    float half = pair->a->half_extents.y;
    float along = clamp_within(vec3_dot(pair->offset, axis), half);
    JoyVec3 between = vec3_add_scaled(pair->offset, axis, -along);
    float squared = vec3_dot(between, between);
    float distance = sqrtf(squared);
    JoyVec3 normal = has_direction(squared, fabsf(along)) ? vec3_scale(between, 1.0f / distance)
                                                          : vec3_perpendicular(axis);
    touch_cores(pair, VEC3_ZERO, normal, distance, patch);
    patch->gap = vec3_dot(pair->offset, normal) - half * fabsf(vec3_dot(axis, normal)) -
                 (pair->a->radius + pair->b->radius);
}

// Props B on the two ends of the stretch of A that runs beside it.
static void prop_parallel(const Pair *pair, JoyVec3 axis_a, JoyVec3 axis_b, Patch *patch) {
    // With the shapes moved to just touch, each prop is on the side of A that faces B's axis.
    JoyVec3 touching = vec3_add_scaled(pair->offset, patch->normal, -patch->separations[0]);
    float half_a = pair->a->half_extents.y;
    float middle = vec3_dot(touching, axis_a);
    float cosine = vec3_dot(axis_a, axis_b);
    JoyVec3 props[2];
    for (int i = 0; i < 2; i++) {
        float end = i == 0 ? -pair->b->half_extents.y : pair->b->half_extents.y;
        float along = clamp_within(middle + end * cosine, half_a);
        JoyVec3 beside = vec3_add_scaled(touching, axis_b, (along - middle) / cosine);
        JoyVec3 outward = vec3_unit_or(vec3_cross(axis_a, vec3_cross(beside, axis_a)), VEC3_ZERO);
        JoyVec3 core = vec3_sub(vec3_scale(axis_a, along), pair->offset);
        props[i] = vec3_add_scaled(core, outward, pair->a->radius);
    }
    prop_capsule(pair, axis_b, props, patch);
}

void joy_collide_capsules(const Pair *pair, Patch *patch) {
    JoyVec3 axis_a = up_axis(pair->turn_a);
    JoyVec3 axis_b = up_axis(pair->turn_b);
    float half_a = pair->a->half_extents.y;
    float half_b = pair->b->half_extents.y;
    JoyVec3 offset = pair->offset;

    // Where the lines pass closest, then to B's core and back. Cross products keep their precision
    // for nearly parallel axes, where 1 - cos^2 has none left.
    JoyVec3 across = vec3_cross(axis_a, axis_b);
    float sine_squared = vec3_dot(across, across);
    float cosine = vec3_dot(axis_a, axis_b);
    float along_a = vec3_dot(vec3_cross(offset, axis_b), across) / (sine_squared + LEAST_SQUARE);
    along_a = clamp_within(along_a, half_a);
    float along_b = clamp_within(along_a * cosine - vec3_dot(offset, axis_b), half_b);
    along_a = clamp_within(along_b * cosine + vec3_dot(offset, axis_a), half_a);

    JoyVec3 core_b = vec3_scale(axis_b, along_b);
    JoyVec3 between = vec3_add(vec3_add_scaled(offset, axis_a, -along_a), core_b);
    float squared = vec3_dot(between, between);
    float distance = sqrtf(squared);
    JoyVec3 normal;
    if (has_direction(squared, fabsf(along_a) + fabsf(along_b))) {
        normal = vec3_scale(between, 1.0f / distance);
    } else {
        // Rounding may leave `across` short and askew, so square it with A's axis again.
        JoyVec3 square = vec3_cross(axis_a, vec3_cross(across, axis_a));
        normal = vec3_unit_or(square, vec3_perpendicular(axis_a));
        normal = vec3_scale(normal, copysignf(1.0f, vec3_dot(normal, between)));
    }

    if (!touch_cores(pair, core_b, normal, distance, patch)) {
        patch->gap = vec3_dot(offset, normal) - half_a * fabsf(vec3_dot(axis_a, normal)) -
                     half_b * fabsf(vec3_dot(axis_b, normal)) - (pair->a->radius + pair->b->radius);
    } else if (sine_squared < PARALLEL_SINE * PARALLEL_SINE && capsule_is_lying(axis_b, normal)) {
        prop_parallel(pair, axis_a, axis_b, patch);
    }
}
