#include "geometry/convex.h"
#include "geometry/hull/hull.h"

static double ball_volume(double radius) { return 4.0 / 3.0 * JOY_PI * radius * radius * radius; }

double joy_shape_volume(const Shape *shape) {
    JoyVec3 half = shape->half_extents;
    double radius = shape->radius;
    if (shape->type == JOY_SHAPE_BOX) {
        return 8.0 * half.x * half.y * half.z;
    }
    if (shape->type == JOY_SHAPE_CYLINDER) {
        return 2.0 * JOY_PI * half.x * half.x * half.y;
    }
    return ball_volume(radius) + 2.0 * JOY_PI * radius * radius * half.y;
}

// A cylinder and two half balls, each weighted by its share of the volume.
static JoyVec3 capsule_unit_inertia(const Shape *shape) {
    double r = shape->radius;
    double h = shape->half_extents.y;
    double ends = 2.0 * r / (2.0 * r + 3.0 * h);
    double middle = 1.0 - ends;
    float along = (float)(middle * r * r / 2.0 + ends * 0.4 * r * r);
    float across =
        (float)(middle * (r * r / 4.0 + h * h / 3.0) + ends * (0.4 * r * r + h * h + 0.75 * h * r));
    return (JoyVec3){across, along, across};
}

JoyVec3 joy_shape_unit_inertia(const Shape *shape) {
    JoyVec3 square = vec3_mul(shape->half_extents, shape->half_extents);
    if (shape->type == JOY_SHAPE_CYLINDER) {
        float across = square.x / 4.0f + square.y / 3.0f;
        return (JoyVec3){across, square.x / 2.0f, across};
    }
    if (shape->type != JOY_SHAPE_BOX) {
        return capsule_unit_inertia(shape);
    }
    return vec3_scale((JoyVec3){square.y + square.z, square.x + square.z, square.x + square.y},
                      1.0f / 3.0f);
}

void joy_measure_convex(const Shape *shape, ShapeMeasures *measures) {
    *measures = (ShapeMeasures){.principal_axes = QUAT_IDENTITY};
    if (shape->type == SHAPE_HULL) {
        const Hull *hull = hull_of(shape);
        JoyVec3 scale = shape->scale;
        measures->core_box =
            (Aabb){vec3_mul(hull->bounds.min, scale), vec3_mul(hull->bounds.max, scale)};
        measures->inner_radius = hull_inner_radius(shape);
        measures->volume = hull->volume * scale.x * scale.y * scale.z;
        measures->centre = vec3_mul(hull->centre, scale);
        measures->principal_axes = joy_hull_inertia(hull, scale, &measures->unit_inertia);
    } else if (shape->type != JOY_SHAPE_PLANE) {
        measures->core_box = aabb_around(VEC3_ZERO, shape->half_extents);
        measures->radius = shape->radius;
        measures->inner_radius = shape_inner_radius(shape);
        measures->volume = joy_shape_volume(shape);
        measures->unit_inertia = joy_shape_unit_inertia(shape);
    }
}

float joy_core_reach(const Shape *shape, const ShapeMeasures *measures, JoyVec3 centre) {
    Aabb box = measures->core_box;
    JoyVec3 corner = vec3_max(vec3_sub(box.max, centre), vec3_sub(centre, box.min));
    if (shape->type == JOY_SHAPE_CYLINDER) {
        corner.x = shape->half_extents.x + vec3_length((JoyVec3){centre.x, 0.0f, centre.z});
        corner.z = 0.0f;
    }
    if (shape->type != SHAPE_HULL) {
        return vec3_length(corner);
    }
    const Hull *hull = hull_of(shape);
    float reach = 0.0f;
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        JoyVec3 vertex = vec3_mul(point_in_groups(hull->vertices, i), shape->scale);
        reach = float_max(reach, vec3_length(vec3_sub(vertex, centre)));
    }
    return reach;
}
