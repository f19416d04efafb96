// Sphere tracing, and the queries that need no more than that.
#include "geometry/sdf/trace.h"

#include "geometry/sdf/queries.h"

// A step is this share of the clearance, and at least this share of a grain.
static const float STEP_SHARE = 0.9f;
static const float LEAST_STEP = 0.25f;

// A ball that is no deeper than this share of a grain merely touches. A grid is not much more
// exact.
static const float TOUCH_SHARE = 0.01f;

// A move that nears the surface at less than this sine runs along it.
static const float ALONG_FIELD_SINE = 0.01f;

enum { MAX_TRACE_STEPS = 4096, REFINEMENTS = 8 };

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
        if (clearance <= 0.0f) {
            trace.normal = joy_sample_at(path->field, point_on(path, along)).normal;
            if (vec3_dot(trace.normal, path->direction) < -ALONG_FIELD_SINE ||
                clearance < -TOUCH_SHARE * grain) {
                return (Trace){CAST_HITS, along, trace.normal};
            }
        }
        if (along >= length) {
            break;
        }
        float next =
            float_min(along + float_max(STEP_SHARE * clearance, LEAST_STEP * grain), length);
        float ahead = clearance_at(path, next);
        if (clearance > 0.0f && ahead < -TOUCH_SHARE * grain) {
            next = refine(path, along, clearance, next, ahead);
            return (Trace){CAST_HITS, next,
                           joy_sample_at(path->field, point_on(path, next)).normal};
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
