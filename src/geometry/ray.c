#include "geometry/ray.h"

#include "geometry/clip.h"
#include "geometry/hull/hull.h"

// Below this squared sine a ray runs along a capsule's axis.
#define PARALLEL_SINE_SQUARED 1e-20f

// Keeps a direction in the normal of a shape so thin that its radius squared underflows.
#define LEAST_ROOM 1e-29f

JOY_INLINE bool start_inside(const Ray *ray, RayHit *hit) {
    hit->distance = 0.0f;
    hit->normal = vec3_negate(ray->direction);
    return true;
}

// For a ray that starts outside, where rounding may yet put it on the surface.
JOY_INLINE bool arrive(const Ray *ray, float distance, JoyVec3 outward, RayHit *hit) {
    if (distance > ray->limit) {
        return false;
    }
    if (distance <= 0.0f) {
        return start_inside(ray, hit);
    }
    hit->distance = distance;
    hit->normal = vec3_unit_or(outward, vec3_negate(ray->direction));
    return true;
}

// The ray's point at `distance`, measured from `centre`. Doubles keep the digits that cancel when
// the ray comes from afar, so that the rest can be worked out at the shape's own scale.
JOY_INLINE JoyVec3 point_near(const Ray *ray, float distance, JoyVec3 centre) {
    double t = distance;
    return (JoyVec3){(float)((double)ray->origin.x - centre.x + t * ray->direction.x),
                     (float)((double)ray->origin.y - centre.y + t * ray->direction.y),
                     (float)((double)ray->origin.z - centre.z + t * ray->direction.z)};
}

// Where a line enters a round surface: how far on from its given point, and the radius to there.
typedef struct Entry {
    float distance;
    JoyVec3 outward;
} Entry;

// For the line point + t * direction and a ball about the origin; `inverse_square` is
// 1 / |direction|^2. Going by the closest point avoids the cancellation in b^2 - 4ac.
JOY_INLINE bool enter_ball(JoyVec3 point, JoyVec3 direction, float inverse_square, float radius,
                           Entry *entry) {
    float to_closest = -vec3_dot(point, direction) * inverse_square;
    JoyVec3 closest = vec3_add_scaled(point, direction, to_closest);
    float room = radius * radius - vec3_dot(closest, closest);
    if (room < 0.0f) {
        return false;
    }
    float half_chord = sqrtf((room + LEAST_ROOM) * inverse_square);
    *entry = (Entry){to_closest - half_chord, vec3_add_scaled(closest, direction, -half_chord)};
    return true;
}

static bool cast_at_sphere(const Shape *shape, const JoyPose *pose, const Ray *ray, RayHit *hit) {
    JoyVec3 origin = vec3_sub(ray->origin, pose->position);
    if (vec3_dot(origin, origin) <= shape->radius * shape->radius) {
        return start_inside(ray, hit);
    }
    float skipped = -vec3_dot(origin, ray->direction);
    Entry entry;
    return skipped > 0.0f &&
           enter_ball(point_near(ray, skipped, pose->position), ray->direction, 1.0f, shape->radius,
                      &entry) &&
           arrive(ray, skipped + entry.distance, entry.outward, hit);
}

// A line enters the endless cylinder first. If that is beyond an end, it can only meet that cap.
JOY_INLINE bool enter_capsule(const Shape *shape, JoyVec3 point, JoyVec3 direction, Entry *entry) {
    float half = shape->half_extents.y;
    JoyVec3 across = {direction.x, 0.0f, direction.z};
    float sine_squared = vec3_dot(across, across);
    float height = -direction.y;
    if (sine_squared > PARALLEL_SINE_SQUARED) {
        if (!enter_ball((JoyVec3){point.x, 0.0f, point.z}, across, 1.0f / sine_squared,
                        shape->radius, entry)) {
            return false;
        }
        height = point.y + entry->distance * direction.y;
        if (fabsf(height) <= half) {
            return true;
        }
    }
    point.y -= copysignf(half, height);
    return enter_ball(point, direction, 1.0f, shape->radius, entry);
}

static bool cast_at_capsule(const Shape *shape, const JoyPose *pose, const Ray *ray, RayHit *hit) {
    Frame frame = frame_of_quat(pose->quaternion);
    JoyVec3 origin = vec3_sub(ray->origin, pose->position);
    float half = shape->half_extents.y;
    float height = clamp_within(vec3_dot(origin, frame.y), half);
    JoyVec3 from_core = vec3_add_scaled(origin, frame.y, -height);
    if (vec3_dot(from_core, from_core) <= shape->radius * shape->radius) {
        return start_inside(ray, hit);
    }
    // The distance to a convex shape never falls again once it rises.
    float skipped = -vec3_dot(from_core, ray->direction);
    Entry entry;
    return skipped > 0.0f &&
           enter_capsule(shape, frame_into(frame, point_near(ray, skipped, pose->position)),
                         frame_into(frame, ray->direction), &entry) &&
           arrive(ray, skipped + entry.distance, frame_from(frame, entry.outward), hit);
}

static bool cast_at_box(const Shape *shape, const JoyPose *pose, const Ray *ray, RayHit *hit) {
    Frame frame = frame_of_quat(pose->quaternion);
    Wide origin = lanes_of_vec3(frame_into(frame, vec3_sub(ray->origin, pose->position)));
    Wide direction = lanes_of_vec3(frame_into(frame, ray->direction));
    Wide half = lanes_of_vec3(shape->half_extents);
    Spans inside = clip_to_slab((Spans){wide_zero(), wide_splat(ray->limit)}, direction,
                                wide_sub(wide_negate(half), origin), wide_sub(half, origin));
    float distance = greatest_of_three(inside.enter);
    if (distance > least_of_three(inside.leave)) {
        return false;
    }
    if (distance == 0.0f) {
        return start_inside(ray, hit);
    }
    Wide normal = lanes_unit_axis(greatest_axis(inside.enter), wide_negate(direction));
    hit->distance = distance;
    hit->normal = frame_from(frame, vec3_of_lanes(normal));
    return true;
}

// The ray is within the cylinder where it is both between the caps and inside the endless side.
static bool cast_at_cylinder(const Shape *shape, const JoyPose *pose, const Ray *ray, RayHit *hit) {
    Frame frame = frame_of_quat(pose->quaternion);
    JoyVec3 half = shape->half_extents;
    JoyVec3 origin = frame_into(frame, vec3_sub(ray->origin, pose->position));
    bool is_within_side = origin.x * origin.x + origin.z * origin.z <= half.x * half.x;
    if (is_within_side && fabsf(origin.y) <= half.y) {
        return start_inside(ray, hit);
    }
    JoyVec3 direction = frame_into(frame, ray->direction);
    float skipped = float_max(-vec3_dot(origin, direction), 0.0f);
    JoyVec3 point = frame_into(frame, point_near(ray, skipped, pose->position));
    Spans caps = clip_to_slab(spans_around_zero(wide_splat(FLT_MAX)), wide_splat(direction.y),
                              wide_splat(-half.y - point.y), wide_splat(half.y - point.y));
    Entry entry = {wide_lane(caps.enter, 0), {0.0f, -copysignf(1.0f, direction.y), 0.0f}};
    float leave = wide_lane(caps.leave, 0);

    JoyVec3 across = {direction.x, 0.0f, direction.z};
    float sine_squared = vec3_dot(across, across);
    if (sine_squared > PARALLEL_SINE_SQUARED) {
        Entry side;
        if (!enter_ball((JoyVec3){point.x, 0.0f, point.z}, across, 1.0f / sine_squared, half.x,
                        &side)) {
            return false;
        }
        float chord = -2.0f * vec3_dot(side.outward, across) / sine_squared;
        leave = float_min(leave, side.distance + float_max(chord, 0.0f));
        entry = side.distance > entry.distance ? side : entry;
    } else if (!is_within_side) {
        return false;
    }
    return entry.distance <= leave && skipped + leave >= 0.0f &&
           arrive(ray, skipped + entry.distance, frame_from(frame, entry.outward), hit);
}

// Unscaling the ray leaves the distances along it as they are.
static bool cast_at_hull(const Shape *shape, const JoyPose *pose, const Ray *ray, RayHit *hit) {
    const Hull *hull = hull_of(shape);
    Frame frame = frame_of_quat(pose->quaternion);
    Wide scale = wide_make(shape->scale.x, shape->scale.y, shape->scale.z, 1.0f);
    Wide from = lanes_of_vec3(frame_into(frame, vec3_sub(ray->origin, pose->position)));
    Wide way = lanes_of_vec3(frame_into(frame, ray->direction));
    Wide3 origin = wide3_splat(vec3_of_lanes(wide_div(from, scale)));
    Wide3 direction = wide3_splat(vec3_of_lanes(wide_div(way, scale)));
    Ranking enter = ranking_start(wide_zero());
    Wide leave = wide_splat(ray->limit);
    for (uint32_t i = 0; i < groups_of(hull->face_count); i++) {
        Wide3 normals = wide3_of(hull->planes[i]);
        Wide depth = wide_sub(hull->planes[i].w, wide3_dot(normals, origin));
        Wide rate = wide3_dot(normals, direction);
        WideMask enters = wide_less(rate, wide_zero());
        Wide t = wide_div(depth, wide_abs(rate)); // by zero as in clip_to_slab
        ranking_add(&enter, wide_select(enters, wide_negate(t), wide_zero()));
        leave = wide_select(enters, leave, wide_min(leave, t));
    }
    float distance = greatest_of_four(enter.best);
    if (distance > least_of_four(leave)) {
        return false;
    }
    if (distance == 0.0f) {
        return start_inside(ray, hit);
    }
    hit->distance = distance;
    hit->normal = frame_from(frame, hull_normal(shape, ranking_winner(&enter) - 4));
    return true;
}

static bool cast_at_plane(const JoyPose *pose, const Ray *ray, RayHit *hit) {
    JoyVec3 normal = frame_of_quat(pose->quaternion).y;
    float height = vec3_dot(vec3_sub(ray->origin, pose->position), normal);
    if (height <= 0.0f) {
        return start_inside(ray, hit);
    }
    float descent = -vec3_dot(ray->direction, normal);
    return descent > 0.0f && arrive(ray, height / descent, normal, hit);
}

bool joy_cast_ray(const Shape *shape, const JoyPose *pose, const Ray *ray, RayHit *hit) {
    switch (shape->type) {
    case JOY_SHAPE_BOX:
        return cast_at_box(shape, pose, ray, hit);
    case JOY_SHAPE_SPHERE:
        return cast_at_sphere(shape, pose, ray, hit);
    case JOY_SHAPE_CAPSULE:
        return cast_at_capsule(shape, pose, ray, hit);
    case JOY_SHAPE_CYLINDER:
        return cast_at_cylinder(shape, pose, ray, hit);
    case SHAPE_HULL:
        return cast_at_hull(shape, pose, ray, hit);
    default:
        return cast_at_plane(pose, ray, hit);
    }
}
