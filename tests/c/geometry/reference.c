#include "geometry/reference.h"

#include "test.h"

Shape box_shape(float x, float y, float z) { return (Shape){JOY_SHAPE_BOX, {x, y, z}, 0}; }
Shape sphere_shape(float radius) { return (Shape){JOY_SHAPE_SPHERE, {0, 0, 0}, radius}; }
Shape plane_shape(void) { return (Shape){JOY_SHAPE_PLANE, {0, 0, 0}, 0}; }

Shape capsule_shape(float radius, float half_height) {
    return (Shape){JOY_SHAPE_CAPSULE, {0, half_height, 0}, radius};
}

JoyQuat small_turn(JoyVec3 axis, float angle) {
    JoyVec3 half = vec3_scale(axis, angle / 2);
    return quat_normalize((JoyQuat){half.x, half.y, half.z, 1});
}

// A shape's core is the sum of three segments: axes[i] times anything within +-half[i].
typedef struct Segments {
    Exact axes[3];
    double half[3];
} Segments;

void exact_axes(JoyQuat turn, Exact axes[3]) {
    Exact vector = {turn.x, turn.y, turn.z};
    double twice = 2 / (exact_dot(vector, vector) + (double)turn.w * turn.w);
    for (int i = 0; i < 3; i++) {
        Exact axis = {i == 0, i == 1, i == 2};
        Exact swing = exact_scale(exact_cross(vector, axis), twice);
        axes[i] = exact_step(exact_step(axis, swing, turn.w), exact_cross(vector, swing), 1);
    }
}

static Segments segments_of(const Solid *solid) {
    JoyVec3 half = solid->shape.half_extents;
    Segments core = {.half = {half.x, half.y, half.z}};
    exact_axes(solid->pose.quaternion, core.axes);
    return core;
}

double solid_size(const Solid *solid) {
    return exact_length(exact(solid->shape.half_extents)) + solid->shape.radius;
}

double distance_to_solid(const Solid *solid, Exact point) {
    Segments core = segments_of(solid);
    Exact offset = exact_step(point, exact(solid->pose.position), -1);
    if (solid->shape.type == JOY_SHAPE_PLANE) {
        return exact_dot(offset, core.axes[1]);
    }
    double squared = 0;
    double greatest = -INFINITY;
    for (int i = 0; i < 3; i++) {
        double beyond = fabs(exact_dot(offset, core.axes[i])) - core.half[i];
        squared += beyond > 0 ? beyond * beyond : 0;
        greatest = fmax(greatest, beyond);
    }
    return (greatest > 0 ? sqrt(squared) : greatest) - solid->shape.radius;
}

// B less A: six segments about `offset`, swollen by `radius`.
typedef struct Difference {
    Exact offset, axes[6];
    double half[6], radius;
} Difference;

static Difference difference_of(const Solid *a, const Solid *b) {
    Difference difference = {.offset =
                                 exact_step(exact(b->pose.position), exact(a->pose.position), -1),
                             .radius = (double)a->shape.radius + b->shape.radius};
    Segments cores[2] = {segments_of(a), segments_of(b)};
    for (int i = 0; i < 6; i++) {
        difference.axes[i] = cores[i / 3].axes[i % 3];
        difference.half[i] = cores[i / 3].half[i % 3];
    }
    return difference;
}

static double difference_gap(const Difference *difference, Exact direction) {
    double gap = exact_dot(difference->offset, direction);
    for (int i = 0; i < 6; i++) {
        gap -= difference->half[i] * fabs(exact_dot(difference->axes[i], direction));
    }
    return gap / exact_length(direction) - difference->radius;
}

double gap_along(const Solid *a, const Solid *b, Exact direction) {
    Difference difference = difference_of(a, b);
    return difference_gap(&difference, direction);
}

static void try_direction(const Difference *difference, Exact direction, Parting *best) {
    double length = exact_length(direction);
    if (length > 1e-100) {
        direction =
            exact_scale(direction, copysign(1 / length, exact_dot(direction, difference->offset)));
        double gap = difference_gap(difference, direction);
        if (gap > best->distance) {
            best->direction = direction;
            best->distance = gap;
        }
    }
}

// The best direction is square to a face of the difference, or leads to a corner or an edge of it.
Parting find_parting(const Solid *a, const Solid *b) {
    Difference difference = difference_of(a, b);
    if (a->shape.type == JOY_SHAPE_PLANE || b->shape.type == JOY_SHAPE_PLANE) {
        Exact normal = a->shape.type == JOY_SHAPE_PLANE ? difference.axes[1]
                                                        : exact_scale(difference.axes[4], -1);
        double gap = difference_gap(&difference, normal);
        return (Parting){normal, gap, gap};
    }
    Parting best = {.distance = -INFINITY};
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < i; j++) {
            try_direction(&difference, exact_cross(difference.axes[i], difference.axes[j]), &best);
        }
    }
    best.flat_gap = best.distance;
    int used = 0;
    for (int i = 0; i < 6; i++) {
        used |= (difference.half[i] > 0) << i;
    }
    for (int signs = 0; signs < 64; signs++) {
        if (signs & ~used) {
            continue;
        }
        Exact corner = difference.offset;
        for (int i = 0; i < 6; i++) {
            corner = exact_step(corner, difference.axes[i],
                                difference.half[i] * (signs >> i & 1 ? 1 : -1));
        }
        try_direction(&difference, corner, &best);
        for (int i = 0; i < 6; i++) {
            if (signs >> i & 1) {
                Exact axis = difference.axes[i];
                try_direction(&difference, exact_cross(axis, exact_cross(corner, axis)), &best);
            }
        }
    }
    return best;
}

int random_below(int count) { return (int)test_random(0, (float)count) % count; }

// By halvings, since exp and log would make the cases differ between platforms.
float random_scale(float least, float most) {
    for (int i = 0; i < 12; i++) {
        float middle = sqrtf(least) * sqrtf(most);
        *(random_below(2) ? &least : &most) = middle;
    }
    return least;
}

JoyVec3 random_direction(void) {
    for (;;) {
        JoyVec3 point;
        point.x = test_random(-1, 1);
        point.y = test_random(-1, 1);
        point.z = test_random(-1, 1);
        float length = vec3_length(point);
        if (length > 0.1f && length <= 1) {
            return vec3_scale(point, 1 / length);
        }
    }
}

JoyQuat random_turn(void) {
    JoyVec3 axis = random_direction();
    return quat_normalize((JoyQuat){axis.x, axis.y, axis.z, test_random(-2, 2)});
}

JoyQuat random_square_turn(void) {
    static const JoyVec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const float ANGLES[8] = {0, 0, 0, 2, 2, -2, -2, 0.82842712f}; // 0, +-90 and 45 degrees
    JoyQuat turn = QUAT_IDENTITY;
    for (int i = 0; i < 3; i++) {
        turn = quat_mul(turn, small_turn(AXES[i], ANGLES[random_below(8)]));
    }
    return quat_normalize(turn);
}

Shape random_shape(uint32_t type, float least, float most) {
    float x = random_scale(least, most);
    float y = random_scale(least, most);
    float z = random_scale(least, most);
    switch (type) {
    case JOY_SHAPE_BOX:
        return box_shape(x, y, z);
    case JOY_SHAPE_SPHERE:
        return sphere_shape(x);
    case JOY_SHAPE_CAPSULE:
        return capsule_shape(x, random_below(10) == 0 ? 0 : y);
    default:
        return plane_shape();
    }
}
