// Volumes and inertias against sums over thin columns.
#include "geometry/figure.h"
#include "test.h"

enum { COLUMNS_PER_SIDE = 300 };

// How far the solid reaches above y = 0 at (x, z), within its bounds.
static double height_at(const Shape *shape, double x, double z) {
    if (shape->type == JOY_SHAPE_BOX) {
        return shape->half_extents.y;
    }
    if (shape->type == JOY_SHAPE_CYLINDER) {
        return x * x + z * z < pow(shape->half_extents.x, 2) ? shape->half_extents.y : 0;
    }
    double room = (double)shape->radius * shape->radius - x * x - z * z;
    return room > 0 ? shape->half_extents.y + sqrt(room) : 0;
}

// Sums one eighth of the solid, which mirrors into the rest.
static void check_measures(Shape shape) {
    double step_x = ((double)shape.half_extents.x + shape.radius) / COLUMNS_PER_SIDE;
    double step_z = ((double)shape.half_extents.z + shape.radius) / COLUMNS_PER_SIDE;
    double heights = 0;
    Exact squares = {0, 0, 0};
    for (int i = 0; i < COLUMNS_PER_SIDE; i++) {
        for (int j = 0; j < COLUMNS_PER_SIDE; j++) {
            double x = (i + 0.5) * step_x;
            double z = (j + 0.5) * step_z;
            double height = height_at(&shape, x, z);
            heights += height;
            squares = exact_step(squares, (Exact){x * x, height * height / 3, z * z}, height);
        }
    }
    JoyVec3 inertia = joy_shape_unit_inertia(&shape);
    CHECK_NEAR(joy_shape_volume(&shape) / (8 * heights * step_x * step_z), 1, 1e-3);
    CHECK_NEAR(inertia.x * heights / (squares.y + squares.z), 1, 1e-3);
    CHECK_NEAR(inertia.y * heights / (squares.x + squares.z), 1, 1e-3);
    CHECK_NEAR(inertia.z * heights / (squares.x + squares.y), 1, 1e-3);
}

TEST(a_box_has_the_volume_and_inertia_of_its_solid) {
    check_measures(box_shape(0.3f, 2, 0.7f));
    check_measures(box_shape(500, 0.05f, 20));
}

TEST(a_sphere_has_the_volume_and_inertia_of_its_solid) {
    check_measures(sphere_shape(0.05f));
    check_measures(sphere_shape(30));
}

TEST(a_capsule_has_the_volume_and_inertia_of_its_solid) {
    check_measures(capsule_shape(0.5f, 0));
    check_measures(capsule_shape(2, 0.3f));
    check_measures(capsule_shape(0.3f, 0.4f));
    check_measures(capsule_shape(0.05f, 10));
}

TEST(a_cylinder_has_the_volume_and_inertia_of_its_solid) {
    check_measures(cylinder_shape(2, 0.05f));
    check_measures(cylinder_shape(0.3f, 4));
}
