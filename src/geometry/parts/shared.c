// What every shared shape can do, whatever its kind.
#include "core/archive.h"
#include "core/number_text.h"
#include "geometry/convex.h"
#include "geometry/parts/compound.h"
#include "geometry/parts/triangles.h"
#include "geometry/sdf/sdf.h"
#include "geometry/shape_options.h"

void joy_shape_retain(JoyShape *shape) { asset_retain((JoyAsset *)shape); }

void joy_shape_release(JoyShape *shape) { asset_release((JoyAsset *)shape); }

void joy_measure_shape(const Shape *shape, ShapeMeasures *measures) {
    if (!shape_has_parts(shape)) {
        joy_measure_convex(shape, measures);
        return;
    }
    *measures = (ShapeMeasures){.principal_axes = QUAT_IDENTITY};
    if (!is_made_of_triangles(shape->type)) {
        float scale = shape->scale.x;
        *measures =
            shape->type == SHAPE_SDF ? sdf_of(shape)->measures : compound_of(shape)->measures;
        measures->inner_radius *= scale;
        measures->volume *= (double)scale * scale * scale;
        measures->centre = vec3_scale(measures->centre, scale);
        measures->unit_inertia = vec3_scale(vec3_scale(measures->unit_inertia, scale), scale);
    }
    measures->core_box = assembly_bounds(shape);
}

Shape joy_scaled_shape(const JoyShape *shape, JoyVec3 scale) {
    return shape->type == SHAPE_SDF ? joy_scaled_sdf(shape, scale)
                                    : (Shape){.type = shape->type, .scale = scale, .asset = shape};
}

double joy_shape_enclosed_volume(const JoyShape *shape) {
    Shape whole = joy_scaled_shape(shape, vec3_splat(1.0f));
    ShapeMeasures measures;
    joy_measure_shape(&whole, &measures);
    return measures.volume;
}

// The scale is at most 1, or leaves the longest length within the limit. It is at least 1, or
// leaves the shortest within it.
static bool check_axis(JoyError *error, float scale, float shortest, float longest) {
    float least = shortest > MIN_RADIUS ? MIN_RADIUS / shortest : 1.0f;
    float most = float_max(MAX_SIZE / float_max(longest, 1.0f), 1.0f);
    return joy_check_positive(error, "scale", scale, most) &&
           joy_check_range(error, "scale", scale, least, most);
}

bool joy_check_shape_scale(JoyError *error, const JoyShape *shape, JoyVec3 scale) {
    Shape whole = joy_scaled_shape(shape, vec3_splat(1.0f));
    ShapeMeasures measures;
    joy_measure_shape(&whole, &measures);
    JoyVec3 longest = vec3_max(vec3_abs(measures.core_box.min), vec3_abs(measures.core_box.max));
    JoyVec3 shortest = vec3_splat(measures.inner_radius);
    bool is_rigid = shape->type == SHAPE_COMPOUND || shape->type == SHAPE_SDF;
    if (is_rigid) {
        longest = vec3_splat(largest_component(longest) + measures.radius);
    } else if (shape->type == SHAPE_MESH) {
        shortest = vec3_splat(largest_component(longest));
    } else if (shape->type == SHAPE_HEIGHTFIELD) {
        shortest = grid_of(&whole).step;
    }
    if (!check_axis(error, scale.x, shortest.x, longest.x) ||
        !check_axis(error, scale.y, shortest.y, longest.y) ||
        !check_axis(error, scale.z, shortest.z, longest.z)) {
        return false;
    }
    if (is_rigid && (scale.x != scale.y || scale.x != scale.z)) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "scale",
                 "must be the same along every axis for %s, got [%s, %s, %s]",
                 shape->type == SHAPE_SDF ? "an SDF shape" : "a compound",
                 joy_float_text(scale.x).text, joy_float_text(scale.y).text,
                 joy_float_text(scale.z).text);
        return false;
    }
    return true;
}

static JoyStatus read_kind(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error) {
    uint32_t type;
    if (size < sizeof type) {
        return joy_fail_stored_length(error);
    }
    memcpy(&type, data, sizeof type);
    switch (type) {
    case SHAPE_HULL:
        return joy_hull_read(data, size, shape, error);
    case SHAPE_COMPOUND:
        return joy_compound_read(data, size, shape, error);
    case SHAPE_MESH:
        return joy_mesh_read(data, size, shape, error);
    case SHAPE_HEIGHTFIELD:
        return joy_heightfield_read(data, size, shape, error);
    case SHAPE_SDF:
        return joy_sdf_read(data, size, shape, error);
    default:
        return joy_fail(error, JOY_INVALID_ARGUMENT, "type", "must be a known one, got %u", type);
    }
}

JoyStatus joy_shape_read(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error) {
    JoyStatus status = read_kind(data, size, shape, error);
    if (status == JOY_INVALID_ARGUMENT || status == JOY_LIMIT_EXCEEDED) {
        return joy_fail_damaged(error, "a shape's %s", error->message);
    }
    return status;
}
