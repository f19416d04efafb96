#include "geometry/convex/core.h"

#include "geometry/convex.h"
#include "geometry/pair.h"

JOY_INLINE WideFrame scaled_frame(const Frame *frame, JoyVec3 scale) {
    return (WideFrame){wide3_splat(vec3_scale(frame->x, scale.x)),
                       wide3_splat(vec3_scale(frame->y, scale.y)),
                       wide3_splat(vec3_scale(frame->z, scale.z))};
}

JOY_INLINE void place_hull(Core *core, const Shape *shape) {
    const Hull *hull = hull_of(shape);
    WideFrame frame = scaled_frame(&core->frame, shape->scale);
    uint32_t group_count = groups_of(hull->vertex_count);
    for (uint32_t i = 0; i < group_count; i++) {
        core->corners[i] = wide_frame_from(frame, hull->vertices[i]);
    }
    core->group_count = group_count;
    core->middle = frame_from(core->frame, vec3_mul(hull->centre, shape->scale));
    core->size = 0.5f * vec3_dot(vec3_sub(hull->bounds.max, hull->bounds.min), shape->scale);
    core->tolerance = DEPTH_TOLERANCE * hull_inner_radius(shape) + ROUNDING_TOLERANCE * core->size;
}

void joy_place_core(Core *core, const Shape *shape, const JoyQuat *turn) {
    core->type = shape->type;
    core->shape = shape;
    core->frame = frame_of_quat(*turn);
    core->radius = shape->radius;
    if (shape->type == SHAPE_HULL) {
        place_hull(core, shape);
        return;
    }
    core->middle = VEC3_ZERO;
    core->size = extent_sum(shape);
    core->tolerance = shape_tolerance(shape);
    JoyVec3 half = shape->half_extents;
    Wide3 ends =
        wide3_scale(wide3_splat(core->frame.y), wide_make(half.y, -half.y, half.y, -half.y));
    core->group_count = 1;
    core->corners[0] = ends;
    if (shape->type == JOY_SHAPE_BOX) {
        Wide3 slice = wide3_add_scaled(ends, wide3_splat(core->frame.x),
                                       wide_make(half.x, half.x, -half.x, -half.x));
        Wide3 depth = wide3_splat(vec3_scale(core->frame.z, half.z));
        core->group_count = 2;
        core->corners[0] = wide3_add(slice, depth);
        core->corners[1] = wide3_sub(slice, depth);
    }
}

void joy_place_triangle(Core *core, const JoyVec3 corners[3]) {
    Precise first = precise_sub(precise_of(corners[1]), precise_of(corners[0]));
    Precise second = precise_sub(precise_of(corners[2]), precise_of(corners[0]));
    Wide a = lanes_of_vec3(corners[0]);
    Wide b = lanes_of_vec3(corners[1]);
    Wide c = lanes_of_vec3(corners[2]);
    core->type = CORE_TRIANGLE;
    core->group_count = 1;
    core->shape = NULL;
    core->frame.y =
        vec3_of_precise(precise_unit_or(precise_cross(first, second), (Precise){0.0, 1.0, 0.0}));
    core->middle = vec3_of_lanes(wide_mul(wide_add(wide_add(a, b), c), wide_splat(1.0f / 3.0f)));
    core->radius = 0.0f;
    core->size = greatest_of_three(wide_add(wide_abs(wide_sub(b, a)), wide_abs(wide_sub(c, a))));
    core->tolerance = FLT_MAX;
    core->corners[0] = wide3_of(wide_transpose(a, b, c, a));
}

Precise joy_cylinder_support(const Core *core, const Precise *direction) {
    Precise x = precise_of(core->frame.x);
    Precise y = precise_of(core->frame.y);
    Precise z = precise_of(core->frame.z);
    JoyVec3 half = core->shape->half_extents;
    Precise across = {precise_dot(*direction, x), 0.0, precise_dot(*direction, z)};
    across = precise_scale(precise_unit_or(across, across), half.x);
    Precise cap = precise_scale(y, copysign(half.y, precise_dot(*direction, y)));
    return precise_add_scaled(precise_add_scaled(cap, x, across.x), z, across.z);
}

JoyVec3 joy_core_support(const Core *core, JoyVec3 direction) {
    if (core->type == JOY_SHAPE_CYLINDER) {
        Precise way = precise_of(direction);
        return vec3_of_precise(joy_cylinder_support(core, &way));
    }
    return farthest_point(core->corners, core->group_count, wide3_splat(direction));
}

JoyVec3 joy_support_point(const Shape *shape, JoyVec3 direction) {
    if (shape->type == SHAPE_HULL) {
        const Hull *hull = hull_of(shape);
        Wide3 scaled = wide3_splat(vec3_mul(direction, shape->scale));
        return vec3_mul(farthest_point(hull->vertices, groups_of(hull->vertex_count), scaled),
                        shape->scale);
    }
    JoyVec3 half = shape->half_extents;
    JoyVec3 corner = {copysignf(half.x, direction.x), copysignf(half.y, direction.y),
                      copysignf(half.z, direction.z)};
    if (shape->type == JOY_SHAPE_CYLINDER) {
        JoyVec3 across = vec3_unit_or((JoyVec3){direction.x, 0.0f, direction.z}, VEC3_ZERO);
        return (JoyVec3){half.x * across.x, corner.y, half.x * across.z};
    }
    return shape->type == JOY_SHAPE_BOX
               ? corner
               : vec3_add_scaled(corner, vec3_unit_or(direction, (JoyVec3){0.0f, 1.0f, 0.0f}),
                                 shape->radius);
}

static Aabb hull_bounds(const Shape *shape, JoyPose pose) {
    const Hull *hull = hull_of(shape);
    Frame axes = frame_of_quat(pose.quaternion);
    WideFrame frame = scaled_frame(&axes, shape->scale);
    Wide3 low = wide3_splat(vec3_splat(FLT_MAX));
    Wide3 high = wide3_splat(vec3_splat(-FLT_MAX));
    for (uint32_t i = 0; i < groups_of(hull->vertex_count); i++) {
        Wide3 at = wide_frame_from(frame, hull->vertices[i]);
        low = (Wide3){wide_min(low.x, at.x), wide_min(low.y, at.y), wide_min(low.z, at.z)};
        high = (Wide3){wide_max(high.x, at.x), wide_max(high.y, at.y), wide_max(high.z, at.z)};
    }
    JoyVec3 min = {least_of_four(low.x), least_of_four(low.y), least_of_four(low.z)};
    JoyVec3 max = {greatest_of_four(high.x), greatest_of_four(high.y), greatest_of_four(high.z)};
    return (Aabb){vec3_add(pose.position, min), vec3_add(pose.position, max)};
}

Aabb joy_convex_bounds(const Shape *shape, JoyPose pose) {
    if (shape->type == SHAPE_HULL) {
        return hull_bounds(shape, pose);
    }
    if (shape->type != JOY_SHAPE_CYLINDER) {
        return shape_bounds(shape, pose);
    }
    Frame frame = frame_of_quat(pose.quaternion);
    Wide x = lanes_of_vec3(frame.x);
    Wide z = lanes_of_vec3(frame.z);
    JoyVec3 rim = vec3_of_lanes(wide_sqrt(wide_add_mul(wide_mul(x, x), z, z)));
    return aabb_around(pose.position, vec3_add_scaled(vec3_scale(rim, shape->half_extents.x),
                                                      vec3_abs(frame.y), shape->half_extents.y));
}
