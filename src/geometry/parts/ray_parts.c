// Rays against any shape.
#include "geometry/parts/walk.h"
#include "geometry/sdf/queries.h"

// A ray in the target's space, with two directions across it.
typedef struct Sight {
    Ray ray;
    JoyVec3 across, upward;
} Sight;

JOY_INLINE double along(JoyVec3 direction, JoyVec3 from, JoyVec3 to) {
    return direction.x * ((double)to.x - from.x) + direction.y * ((double)to.y - from.y) +
           direction.z * ((double)to.z - from.z);
}

// Looking along the ray, a corner lands on the same f32 spot in every triangle that has it, and
// doubles give the exact side of each edge that the ray is on. So none slips between triangles.
static bool cast_at_triangle(const Sight *sight, const JoyVec3 corners[3], RayHit *hit) {
    const Ray *ray = &sight->ray;
    Wide3 arms = wide3_sub(wide_corners(corners), wide3_splat(ray->origin));
    Wide across = wide3_dot(arms, wide3_splat(sight->across));
    Wide upward = wide3_dot(arms, wide3_splat(sight->upward));
    double x[3] = {wide_lane(across, 0), wide_lane(across, 1), wide_lane(across, 2)};
    double y[3] = {wide_lane(upward, 0), wide_lane(upward, 1), wide_lane(upward, 2)};
    double u = x[1] * y[2] - y[1] * x[2];
    double v = x[2] * y[0] - y[2] * x[0];
    double w = x[0] * y[1] - y[0] * x[1];
    JoyVec3 normal;
    if (((u < 0.0 || v < 0.0 || w < 0.0) && (u > 0.0 || v > 0.0 || w > 0.0)) || u + v + w == 0.0 ||
        !triangle_normal(corners, &normal)) {
        return false;
    }
    double distance = (u * along(ray->direction, ray->origin, corners[0]) +
                       v * along(ray->direction, ray->origin, corners[1]) +
                       w * along(ray->direction, ray->origin, corners[2])) /
                      (u + v + w);
    // The plane tells exactly whether the ray starts on a level triangle.
    if (along(normal, ray->origin, corners[0]) == 0.0 || (float)distance == 0.0f) {
        *hit = (RayHit){0.0f, vec3_negate(ray->direction)};
        return vec3_dot(normal, ray->direction) != 0.0f;
    }
    hit->distance = (float)distance;
    hit->normal = vec3_dot(normal, ray->direction) < 0.0f ? normal : vec3_negate(normal);
    return distance > 0.0;
}

JOY_NOINLINE bool cast_at_assembly(const Collider *target, const Ray *ray, uint32_t mask,
                                   bool include_sensors, bool inside_hits, PartHit *hit) {
    Frame axes = frame_of_quat(target->pose.quaternion);
    Sight sight = {{frame_into(axes, vec3_sub(ray->origin, target->pose.position)),
                    frame_into(axes, ray->direction), ray->limit}};
    sight.across = vec3_perpendicular(sight.ray.direction);
    sight.upward = vec3_cross(sight.ray.direction, sight.across);

    PartHit best = {.distance = ray->limit, .part = NO_INDEX};
    PartWalk walk;
    joy_walk_begin(&walk, &target->shape,
                   &(Probe){PROBE_SWEEP, sight.ray.origin, VEC3_ZERO, sight.ray.direction},
                   ray->limit);
    for (Piece piece; joy_walk_next(&walk, best.distance, &piece);) {
        uint32_t part = piece.triangle.part;
        RayHit found;
        bool is_hit =
            piece.is_triangle
                ? cast_at_triangle(&sight, piece.triangle.corners, &found)
                : surface_is_sought(joy_part_surface(target, part), mask, include_sensors) &&
                      joy_cast_ray(&piece.shape, &piece.pose, &sight.ray, &found);
        if (is_hit && (inside_hits || found.distance > 0.0f) &&
            hit_is_beaten(&best, found.distance, part)) {
            best = (PartHit){.distance = found.distance, .normal = found.normal, .part = part};
        }
    }
    if (best.part == NO_INDEX) {
        return false;
    }
    *hit = (PartHit){best.distance, vec3_add_scaled(ray->origin, ray->direction, best.distance),
                     frame_from(axes, best.normal), best.part};
    return true;
}

bool joy_cast_ray_parts(const Collider *target, const Ray *ray, uint32_t mask, bool include_sensors,
                        bool inside_hits, PartHit *hit) {
    if (target->shape.type != SHAPE_COMPOUND &&
        !surface_is_sought(target->surface, mask, include_sensors)) {
        return false;
    }
    if (target->shape.type == SHAPE_SDF) {
        return joy_cast_ray_sdf(target, ray, inside_hits, hit);
    }
    if (shape_has_parts(&target->shape)) {
        return cast_at_assembly(target, ray, mask, include_sensors, inside_hits, hit);
    }
    RayHit found;
    if (!joy_cast_ray(&target->shape, &target->pose, ray, &found) ||
        (!inside_hits && found.distance == 0.0f)) {
        return false;
    }
    *hit = (PartHit){found.distance, vec3_add_scaled(ray->origin, ray->direction, found.distance),
                     found.normal, 0};
    return true;
}
