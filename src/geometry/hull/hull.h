// A convex hull. Its vertices alone define it, and are all that is stored: the type, their count,
// then x, y and z of each. The rest is worked out from them.
#ifndef JOY_GEOMETRY_HULL_HULL_H
#define JOY_GEOMETRY_HULL_HULL_H

#include "geometry/asset.h"
#include "geometry/convex/precise.h"
#include "geometry/lanes.h"

// Of more corners than this, the hull keeps those that stand out most. A ball then loses 3% of its
// volume.
enum { MAX_HULL_VERTICES = 256, MAX_HULL_FACES = 2 * MAX_HULL_VERTICES - 4 };

enum { MAX_HULL_POINTS = JOY_MAX_HULL_POINTS };

// Lengths are at scale 1. A last group of four is filled up with the first vertex or plane.
typedef struct Hull {
    JoyShape shape;
    uint32_t vertex_count, face_count;
    const Wide3 *vertices;
    const WideQuad *planes;      // the outward unit normal, and how far the hull reaches along it
    const uint16_t *face_starts; // into `corners`, with one more for the end
    const uint8_t *corners;      // vertices, anticlockwise from outside
    Wide3 width_axes;            // the direction of least width, and the principal axes
    Wide half_widths;            // along those
    JoyVec3 centre;              // of mass
    float flatness;              // a face's corners are this near to its plane
    Aabb bounds;
    double volume;
    double spread[3][3]; // the mean of r r^T about the centre
} Hull;

JOY_INLINE const Hull *hull_of(const Shape *shape) { return (const Hull *)shape->asset; }
JOY_INLINE uint32_t groups_of(uint32_t count) { return (count + 3) / 4; }

JOY_INLINE JoyVec3 point_in_groups(const Wide3 *groups, uint32_t index) {
    const char *lane = (const char *)&groups[index / 4] + index % 4 * sizeof(float);
    JoyVec3 point;
    memcpy(&point.x, lane, sizeof(float));
    memcpy(&point.y, lane + sizeof(Wide), sizeof(float));
    memcpy(&point.z, lane + 2 * sizeof(Wide), sizeof(float));
    return point;
}

// The greatest of many scores that come four at a time.
typedef struct Ranking {
    Wide best;
    Wide best_start; // in each lane, the index at which the group of its best starts
    Wide start;
} Ranking;

JOY_INLINE Ranking ranking_start(Wide scores) {
    return (Ranking){scores, wide_zero(), wide_zero()};
}

JOY_INLINE void ranking_add(Ranking *ranking, Wide scores) {
    ranking->start = wide_add(ranking->start, wide_splat(4.0f));
    Wide raised = wide_select(wide_less(ranking->best, scores), ranking->start, wide_zero());
    ranking->best_start = wide_max(ranking->best_start, raised);
    ranking->best = wide_max(ranking->best, scores);
}

JOY_INLINE uint32_t ranking_winner(const Ranking *ranking) {
    int lane = __builtin_ctz(lanes_reaching(ranking->best, greatest_of_four(ranking->best)) | 8U);
    return (uint32_t)((int)wide_lane(ranking->best_start, lane) + lane);
}

JOY_INLINE JoyVec3 farthest_point(const Wide3 *groups, uint32_t group_count, Wide3 direction) {
    Ranking ranking = ranking_start(wide3_dot(groups[0], direction));
    for (uint32_t i = 1; i < group_count; i++) {
        ranking_add(&ranking, wide3_dot(groups[i], direction));
    }
    return point_in_groups(groups, ranking_winner(&ranking));
}

JOY_INLINE bool scale_is_uniform(JoyVec3 scale) {
    return (scale.x == scale.y) & (scale.x == scale.z);
}

JOY_INLINE float least_component(JoyVec3 a) { return float_min(float_min(a.x, a.y), a.z); }

// Scaling a shape divides its normals by the scale. These factors do so without overflowing.
JOY_INLINE JoyVec3 normal_factors(JoyVec3 scale) {
    return vec3_of_lanes(
        wide_div(wide_splat(least_component(scale)), wide_make(scale.x, scale.y, scale.z, 1.0f)));
}

// A face's outward unit normal in the scaled hull's own space.
JOY_INLINE JoyVec3 hull_normal(const Shape *shape, uint32_t face) {
    JoyVec3 normal = vec3_in_lane(wide3_of(hull_of(shape)->planes[face / 4]), (int)(face % 4));
    return scale_is_uniform(shape->scale)
               ? normal
               : vec3_unit_or(vec3_mul(normal, normal_factors(shape->scale)), normal);
}

// Half of the least width. Under a scale that is not uniform it is the least of four widths, which
// bound a box that the hull fills a good part of.
JOY_INLINE float hull_inner_radius(const Shape *shape) {
    const Hull *hull = hull_of(shape);
    Wide half_widths = hull->half_widths;
    if (!scale_is_uniform(shape->scale)) {
        Wide3 axes = wide3_mul(hull->width_axes, wide3_splat(normal_factors(shape->scale)));
        half_widths = wide_div(half_widths, wide3_length(axes));
    }
    return least_of_four(half_widths) * least_component(shape->scale);
}

// The principal axes of the scaled hull, and its moments for each kilogram.
JoyQuat joy_hull_inertia(const Hull *hull, JoyVec3 scale, JoyVec3 *moments);

#endif
