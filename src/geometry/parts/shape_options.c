#include "geometry/shape_options.h"

#include "core/number_text.h"

// A quaternion whose squared length is this near to 1 has only been rounded.
static const double UNIT_TOLERANCE = 2e-6;

static bool refuse(JoyError *error, const char *path, const char *rule, const char *given) {
    joy_fail(error, JOY_INVALID_ARGUMENT, path, "%s, got %s", rule, given);
    return false;
}

static bool check_radius(JoyError *error, float radius) {
    return joy_check_positive(error, "radius", radius, MAX_SIZE) &&
           joy_check_range(error, "radius", radius, MIN_RADIUS, MAX_SIZE);
}

bool joy_check_shape_options(JoyError *error, ShapeOptions options) {
    switch (options.shape) {
    case JOY_SHAPE_BOX:
        return joy_check_positive(error, "halfExtents", options.half_extents.x, MAX_SIZE) &&
               joy_check_positive(error, "halfExtents", options.half_extents.y, MAX_SIZE) &&
               joy_check_positive(error, "halfExtents", options.half_extents.z, MAX_SIZE);
    case JOY_SHAPE_SPHERE:
        return check_radius(error, options.radius);
    case JOY_SHAPE_CAPSULE:
        return check_radius(error, options.radius) &&
               joy_check_range(error, "halfHeight", options.half_height, 0.0f, MAX_SIZE);
    case JOY_SHAPE_CYLINDER:
        return check_radius(error, options.radius) &&
               joy_check_positive(error, "halfHeight", options.half_height, MAX_SIZE);
    case JOY_SHAPE_PLANE:
        return true;
    case JOY_SHAPE_SHARED:
        return options.shared ? joy_check_shape_scale(error, options.shared, options.scale)
                              : refuse(error, "shape", "must be a shared shape", "none");
    }
    return refuse(error, "shape", "must be a known shape", joy_double_text(options.shape).text);
}

bool joy_check_placement_turn(JoyError *error, JoyVec3 rotation, JoyQuat quaternion) {
    JoyQuat q = quaternion;
    if (!joy_check_vector(error, "rotation", rotation, FLT_MAX) ||
        !joy_check_vector(error, "quaternion", (JoyVec3){q.x, q.y, q.z}, FLT_MAX) ||
        !joy_check_range(error, "quaternion", q.w, -FLT_MAX, FLT_MAX)) {
        return false;
    }
    return q.x != 0.0f || q.y != 0.0f || q.z != 0.0f || q.w != 0.0f ||
           refuse(error, "quaternion", "must have a length above 0", "0");
}

Shape joy_shape_of_options(ShapeOptions options) {
    Shape shape = {.type = options.shape, .scale = {1.0f, 1.0f, 1.0f}};
    switch (options.shape) {
    case JOY_SHAPE_BOX:
        shape.half_extents = options.half_extents;
        break;
    case JOY_SHAPE_SPHERE:
        shape.radius = options.radius;
        break;
    case JOY_SHAPE_CAPSULE:
        shape.half_extents.y = options.half_height;
        shape.radius = options.radius;
        break;
    case JOY_SHAPE_CYLINDER:
        shape.half_extents = (JoyVec3){options.radius, options.half_height, options.radius};
        break;
    case JOY_SHAPE_PLANE:
        break;
    case JOY_SHAPE_SHARED:
        shape = joy_scaled_shape(options.shared, options.scale);
        break;
    }
    return shape;
}

JoyQuat joy_placement_turn(JoyVec3 rotation, JoyQuat quaternion) {
    JoyQuat q = quaternion;
    double squared = (double)q.x * q.x + (double)q.y * q.y + (double)q.z * q.z + (double)q.w * q.w;
    if (fabs(squared - 1.0) > UNIT_TOLERANCE) {
        double length = sqrt(squared);
        q = (JoyQuat){(float)(q.x / length), (float)(q.y / length), (float)(q.z / length),
                      (float)(q.w / length)};
    }
    if (rotation.x == 0.0f && rotation.y == 0.0f && rotation.z == 0.0f) {
        return q;
    }
    return quat_normalize(quat_mul(q, joy_quat_from_euler(rotation)));
}
