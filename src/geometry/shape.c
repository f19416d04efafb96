#include "geometry/shape.h"

static double ball_volume(double radius) { return 4.0 / 3.0 * JOY_PI * radius * radius * radius; }

double joy_shape_volume(const Shape *shape) {
    JoyVec3 half = shape->half_extents;
    double radius = shape->radius;
    if (shape->type == JOY_SHAPE_BOX) {
        return 8.0 * half.x * half.y * half.z;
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
    if (shape->type != JOY_SHAPE_BOX) {
        return capsule_unit_inertia(shape);
    }
    JoyVec3 square = vec3_mul(shape->half_extents, shape->half_extents);
    return vec3_scale((JoyVec3){square.y + square.z, square.x + square.z, square.x + square.y},
                      1.0f / 3.0f);
}
