#include "geometry/sdf/field.h"

#include "geometry/convex.h"
#include "geometry/hull/hull.h"
#include "geometry/parts/triangles.h"

static const uint8_t KINDS[] = {
    [JOY_SHAPE_BOX] = FIELD_BOX,           [JOY_SHAPE_SPHERE] = FIELD_ROUND,
    [JOY_SHAPE_CAPSULE] = FIELD_ROUND,     [JOY_SHAPE_PLANE] = FIELD_PLANE,
    [JOY_SHAPE_CYLINDER] = FIELD_CYLINDER, [SHAPE_HULL] = FIELD_HULL};

Field joy_field_of(const Shape *shape, JoyPose pose) {
    Field field = {
        .axes = frame_of_quat(pose.quaternion), .position = pose.position, .shape = *shape};
    if (shape->type != SHAPE_SDF) {
        field.kind = KINDS[shape->type];
        return field;
    }
    const Sdf *sdf = sdf_of(shape);
    float scale = shape->scale.x;
    field.kind = sdf->kind == SDF_BAKED ? FIELD_GRID : FIELD_TORUS;
    field.shape.half_extents.x = sdf->primitive.half_extents.x * scale;
    field.shape.radius = sdf->primitive.radius * scale;
    field.grid = sdf->grid;
    field.grid.origin = vec3_scale(sdf->grid.origin, scale);
    field.grid.cell *= scale;
    field.bounds = assembly_bounds(shape);
    field.grain = sdf->grain * scale;
    return field;
}

// A heightfield's fences are upright, so that its triangles share out all the space between them.
bool joy_field_of_triangle(const JoyVec3 corners[3], JoyVec3 up, Field *field) {
    JoyVec3 normal;
    if (!triangle_normal(corners, &normal)) {
        return false;
    }
    bool is_ground = !vec3_same(up, VEC3_ZERO);
    field->kind = is_ground ? FIELD_GROUND : FIELD_SHEET;
    field->grain = 0.0f;
    field->position = corners[0];
    field->axes.x = vec3_perpendicular(normal);
    field->axes.y = normal;
    field->axes.z = vec3_cross(field->axes.x, normal);
    for (int i = 0; i < 3; i++) {
        JoyVec3 outward;
        if (!unit_cross(vec3_sub(corners[(i + 1) % 3], corners[i]), is_ground ? up : normal,
                        &outward)) {
            return false;
        }
        field->fences[i] = frame_into(field->axes, outward);
        field->fence_offsets[i] = vec3_dot(outward, vec3_sub(corners[i], corners[0]));
    }
    return true;
}

JOY_INLINE Wide with_sign_of(Wide size, Wide sign) {
    return wide_select(wide_less(sign, wide_zero()), wide_negate(size), size);
}

// From the core of a torus, sphere or capsule.
JOY_INLINE Wide3 from_core(const Field *field, Wide3 p) {
    JoyVec3 half = field->shape.half_extents;
    if (field->kind == FIELD_ROUND) {
        p.y = wide_sub(p.y, wide_clamp(p.y, wide_splat(-half.y), wide_splat(half.y)));
        return p;
    }
    Wide radius = wide_sqrt(wide_add_mul(wide_mul(p.x, p.x), p.z, p.z));
    WideMask is_off_axis = wide_greater(radius, wide_splat(1e-18f));
    Wide kept = wide_sub(wide_splat(1.0f),
                         wide_div(wide_splat(half.x), wide_max(radius, wide_splat(1e-18f))));
    return (Wide3){wide_select(is_off_axis, wide_mul(p.x, kept), wide_splat(-half.x)), p.y,
                   wide_select(is_off_axis, wide_mul(p.z, kept), wide_zero())};
}

// How far each point is beyond the faces of a box. A cylinder is one in radius and height.
JOY_INLINE Wide3 beyond_faces(const Field *field, Wide3 p) {
    Wide3 beyond = wide3_sub(wide3_abs(p), wide3_splat(field->shape.half_extents));
    if (field->kind == FIELD_CYLINDER) {
        beyond.x = wide_sub(wide_sqrt(wide_add_mul(wide_mul(p.x, p.x), p.z, p.z)),
                            wide_splat(field->shape.half_extents.x));
        beyond.z = wide_splat(-FLT_MAX);
    }
    return beyond;
}

JOY_INLINE Wide3 positive_part(Wide3 a) {
    return (Wide3){wide_max(a.x, wide_zero()), wide_max(a.y, wide_zero()),
                   wide_max(a.z, wide_zero())};
}

JOY_INLINE Wide box_distance(Wide3 beyond) {
    Wide most = wide_max(wide_max(beyond.x, beyond.y), beyond.z);
    return wide_add(wide3_length(positive_part(beyond)), wide_min(most, wide_zero()));
}

static Samples sample_box(const Field *field, Wide3 p) {
    Wide3 beyond = beyond_faces(field, p);
    Wide distance = box_distance(beyond);
    WideMask x_leads = wide_less_equal(wide_max(beyond.y, beyond.z), beyond.x);
    Wide3 face = wide3_select(wide_less_equal(beyond.z, beyond.y), wide3_splat((JoyVec3){0, 1, 0}),
                              wide3_splat((JoyVec3){0, 0, 1}));
    face = wide3_select(x_leads, wide3_splat((JoyVec3){1, 0, 0}), face);
    Wide3 way = wide3_select(wide_greater(distance, wide_splat(1e-15f)),
                             wide3_unit(positive_part(beyond)), face);
    if (field->kind == FIELD_BOX) {
        return (Samples){
            distance,
            {with_sign_of(way.x, p.x), with_sign_of(way.y, p.y), with_sign_of(way.z, p.z)}};
    }
    Wide3 radial = wide3_unit((Wide3){wide_add(p.x, wide_splat(1e-15f)), wide_zero(), p.z});
    return (Samples){
        distance, {wide_mul(radial.x, way.x), with_sign_of(way.y, p.y), wide_mul(radial.z, way.x)}};
}

// The face that each point is farthest beyond. Past an edge that is less than the distance.
static Samples sample_faces(const Shape *shape, Wide3 p) {
    const Hull *hull = hull_of(shape);
    Samples best = {wide_splat(-FLT_MAX), wide3_splat((JoyVec3){0.0f, 1.0f, 0.0f})};
    for (uint32_t face = 0; face < hull->face_count; face++) {
        JoyVec3 corner = vec3_mul(
            point_in_groups(hull->vertices, hull->corners[hull->face_starts[face]]), shape->scale);
        Wide3 normal = wide3_splat(hull_normal(shape, face));
        Wide height = wide3_dot(wide3_sub(p, wide3_splat(corner)), normal);
        best.normal = wide3_select(wide_greater(height, best.distance), normal, best.normal);
        best.distance = wide_max(best.distance, height);
    }
    return best;
}

static Samples sample_hull(const Shape *shape, Wide3 p) {
    static const Shape DOT = {.type = JOY_SHAPE_SPHERE, .scale = {1.0f, 1.0f, 1.0f}};
    Samples faces = sample_faces(shape, p);
    Wide rows[4];
    for (int lane = 0; lane < 4; lane++) {
        Nearest nearest = {wide_lane(faces.distance, lane),
                           .normal = vec3_in_lane(faces.normal, lane)};
        // So near, the face's normal is better than one that is worked out from the gap.
        if (nearest.distance > 0.01f * hull_inner_radius(shape)) {
            joy_nearest(&(Convex){shape, {VEC3_ZERO, QUAT_IDENTITY}},
                        &(Convex){&DOT, {vec3_in_lane(p, lane), QUAT_IDENTITY}}, &nearest);
        }
        rows[lane] =
            wide_make(nearest.normal.x, nearest.normal.y, nearest.normal.z, nearest.distance);
    }
    WideQuad lanes = wide_transpose(rows[0], rows[1], rows[2], rows[3]);
    return (Samples){lanes.w, wide3_of(lanes)};
}

Wide joy_field_bound(const Field *field, const Wide3 *points) {
    Wide3 p = *points;
    switch (field->kind) {
    case FIELD_GRID:
        return grid_bound(&field->grid, p);
    case FIELD_TORUS:
    case FIELD_ROUND:
        return wide_sub(wide3_length(from_core(field, p)), wide_splat(field->shape.radius));
    case FIELD_BOX:
    case FIELD_CYLINDER:
        return box_distance(beyond_faces(field, p));
    case FIELD_HULL:
        return sample_faces(&field->shape, p).distance;
    case FIELD_GROUND:
        return wide_max(p.y, beyond_fences(field, p));
    case FIELD_SHEET:
        return wide_max(wide_sub(wide_abs(p.y), wide_splat(field->greatest_depth)),
                        beyond_fences(field, p));
    default:
        return p.y;
    }
}

Samples joy_sample_field(const Field *field, const Wide3 *points) {
    switch (field->kind) {
    case FIELD_GRID:
        return joy_sample_grid(&field->grid, points);
    case FIELD_TORUS:
    case FIELD_ROUND:
        return (Samples){joy_field_bound(field, points), wide3_unit(from_core(field, *points))};
    case FIELD_BOX:
    case FIELD_CYLINDER:
        return sample_box(field, *points);
    case FIELD_HULL:
        return sample_hull(&field->shape, *points);
    default:
        return (Samples){points->y, wide3_splat((JoyVec3){0.0f, 1.0f, 0.0f})};
    }
}

Sample joy_sample_at(const Field *field, JoyVec3 point) {
    Wide3 points = wide3_splat(point);
    Samples samples = joy_sample_field(field, &points);
    return (Sample){wide_lane(samples.distance, 0), vec3_in_lane(samples.normal, 0)};
}

bool joy_clip_to_box(Aabb box, JoyVec3 origin, JoyVec3 direction, float *from, float *to) {
    Wide low = lanes_of_vec3(vec3_sub(box.min, origin));
    Wide high = lanes_of_vec3(vec3_sub(box.max, origin));
    Wide along = lanes_of_vec3(direction);
    for (int axis = 0; axis < 3; axis++) {
        float rate = wide_lane(along, axis);
        if (fabsf(rate) > 1e-20f) {
            float first = wide_lane(low, axis) / rate;
            float second = wide_lane(high, axis) / rate;
            *from = float_max(*from, float_min(first, second));
            *to = float_min(*to, float_max(first, second));
        } else if (wide_lane(low, axis) > 0.0f || wide_lane(high, axis) < 0.0f) {
            return false;
        }
    }
    return *from <= *to;
}
