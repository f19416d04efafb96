// Sphere tracing, and the queries that need no more than that.
#include "geometry/sdf/trace.h"

#include "geometry/parts/triangles.h"
#include "geometry/sdf/queries.h"

// A step is this share of the clearance, and at least this share of a grain.
static const float STEP_SHARE = 0.9f;
static const float LEAST_STEP = 0.25f;

enum { MAX_TRACE_STEPS = 4096, REFINEMENTS = 8, MAX_HALVINGS = 64 };

// In the field's space.
typedef struct Path {
    const Field *field;
    JoyVec3 origin, direction;
    float radius;
} Path;

static JoyVec3 point_on(const Path *path, float along) {
    return vec3_add_scaled(path->origin, path->direction, along);
}

static float clearance_at(const Path *path, float along) {
    Wide3 point = wide3_splat(point_on(path, along));
    float least = wide_lane(joy_field_bound(path->field, &point), 0) - path->radius;
    return least > 0.0f || path->radius == 0.0f
               ? least
               : wide_lane(joy_sample_field(path->field, &point).distance, 0) - path->radius;
}

// Bisection, and then the chord.
static float refine(const Path *path, float clear, float above, float blocked, float below) {
    for (int i = 0; i < REFINEMENTS; i++) {
        float middle = 0.5f * (clear + blocked);
        float clearance = clearance_at(path, middle);
        *(clearance > 0.0f ? &clear : &blocked) = middle;
        *(clearance > 0.0f ? &above : &below) = clearance;
    }
    return clear + (blocked - clear) * (above / (above - below));
}

// A ball that touches goes on, unless it is heading in or has more than grazed.
static bool is_stopped(const Path *path, float along, float clearance, JoyVec3 *normal) {
    *normal = joy_sample_at(path->field, point_on(path, along)).normal;
    return vec3_dot(*normal, path->direction) < -ALONG_FIELD_SINE ||
           clearance < -TOUCH_SHARE * path->field->grain;
}

static Trace follow(const Path *path, float length, bool starts_here) {
    float grain = path->field->grain;
    float clearance = clearance_at(path, 0.0f);
    Trace trace = {CAST_MISSES, .clearance = clearance};
    if (starts_here && clearance < -TOUCH_SHARE * grain) {
        trace.result = CAST_STARTS_INSIDE;
        return trace;
    }
    float along = 0.0f;
    for (int step = 0; step < MAX_TRACE_STEPS; step++) {
        if (clearance <= 0.0f && is_stopped(path, along, clearance, &trace.normal)) {
            return (Trace){CAST_HITS, along, trace.normal};
        }
        if (along >= length) {
            break;
        }
        float next =
            float_min(along + float_max(STEP_SHARE * clearance, LEAST_STEP * grain), length);
        float ahead = clearance_at(path, next);
        if (clearance > 0.0f && ahead <= 0.0f) {
            float entry = refine(path, along, clearance, next, ahead);
            if (is_stopped(path, entry, ahead, &trace.normal)) {
                return (Trace){CAST_HITS, entry, trace.normal};
            }
        }
        along = next;
        clearance = ahead;
        trace.clearance = float_min(trace.clearance, clearance);
    }
    return trace;
}

// It sets out from the shape's bounds, so that a long way there costs no precision.
Trace joy_trace_ball(const Field *field, const Ray *ray, float radius) {
    Path path = {field, into_field(field, ray->origin), frame_into(field->axes, ray->direction),
                 radius};
    float from = 0.0f;
    float to = ray->limit;
    if (!joy_clip_to_box(aabb_grow(field->bounds, radius + field->grain), path.origin,
                         path.direction, &from, &to)) {
        return (Trace){CAST_MISSES, .clearance = field->grain};
    }
    path.origin = point_on(&path, from);
    Trace trace = follow(&path, to - from, from == 0.0f);
    trace.distance += from;
    trace.normal = trace.result == CAST_HITS ? frame_from(field->axes, trace.normal)
                                             : vec3_negate(ray->direction);
    return trace;
}

// Halves the longest side until the field settles it. All points are in the field's space.
// NOLINTNEXTLINE(misc-no-recursion)
static bool piece_enters(const Field *field, Wide3 corners, float depth, int halvings,
                         JoyVec3 *point) {
    *point = vec3_scale(vec3_add(vec3_add(vec3_in_lane(corners, 0), vec3_in_lane(corners, 1)),
                                 vec3_in_lane(corners, 2)),
                        1.0f / 3.0f);
    Wide3 middle = wide3_splat(*point);
    Wide arms = wide3_length(wide3_sub(corners, middle));
    float distance = wide_lane(joy_field_bound(field, &middle), 0) + depth;
    float radius = greatest_of_three(arms);
    // The deep middle of a thin part is narrower than the part.
    float least = float_max(0.5f * field->grain - depth, 0.15f * field->grain);
    if (distance <= 0.0f || !(distance <= radius) || radius < least || halvings == 0) {
        return distance <= 0.0f;
    }
    int apex = greatest_axis(wide_negate(arms));
    JoyVec3 top = vec3_in_lane(corners, apex);
    JoyVec3 left = vec3_in_lane(corners, next_axis(apex));
    JoyVec3 right = vec3_in_lane(corners, next_axis(next_axis(apex)));
    JoyVec3 cut = vec3_scale(vec3_add(left, right), 0.5f);
    return piece_enters(field, wide_corners((JoyVec3[]){top, left, cut}), depth, halvings - 1,
                        point) ||
           piece_enters(field, wide_corners((JoyVec3[]){top, cut, right}), depth, halvings - 1,
                        point);
}

bool joy_triangle_enters(const Field *field, const JoyVec3 corners[3], float depth,
                         JoyVec3 *point) {
    JoyVec3 own[3] = {into_field(field, corners[0]), into_field(field, corners[1]),
                      into_field(field, corners[2])};
    bool enters = piece_enters(field, wide_corners(own), depth, MAX_HALVINGS, point);
    *point = out_of_field(field, *point);
    return enters;
}

bool joy_cast_ray_sdf(const Collider *target, const Ray *ray, bool inside_hits, PartHit *hit) {
    Field field = joy_field_of(&target->shape, target->pose);
    Trace trace = joy_trace_ball(&field, ray, 0.0f);
    if (trace.result == CAST_MISSES || (!inside_hits && trace.distance == 0.0f)) {
        return false;
    }
    *hit = (PartHit){trace.distance, vec3_add_scaled(ray->origin, ray->direction, trace.distance),
                     trace.normal, 0};
    return true;
}

bool joy_closest_point_sdf(const Collider *target, JoyVec3 point, float limit, PartHit *hit) {
    Field field = joy_field_of(&target->shape, target->pose);
    Sample sample = joy_sample_at(&field, into_field(&field, point));
    float distance = float_max(sample.distance, 0.0f);
    if (!(distance <= limit)) {
        return false;
    }
    JoyVec3 normal = frame_from(field.axes, sample.normal);
    *hit = (PartHit){distance, vec3_add_scaled(point, normal, -distance), normal, 0};
    return true;
}
