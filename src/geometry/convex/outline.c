// Wire pictures of convex shapes.
#include "geometry/convex.h"
#include "geometry/hull/hull.h"
#include "joysim/math.h"

enum { CIRCLE_STEPS = 24 };

// A plane is drawn as a grid of this many squares each way from its position, and its normal.
enum { PLANE_SQUARES = 5 };
#define PLANE_SQUARE_SIDE 2.0f

typedef struct Pen {
    JoyPose pose;
    void (*line)(void *context, JoyVec3 from, JoyVec3 to);
    void *context;
} Pen;

static void draw(const Pen *pen, JoyVec3 from, JoyVec3 to) {
    pen->line(pen->context, pose_point(pen->pose, from), pose_point(pen->pose, to));
}

// Starts at centre + first, and turns toward centre + second.
static void draw_arc(const Pen *pen, JoyVec3 centre, JoyVec3 first, JoyVec3 second, int steps) {
    JoyVec3 from = vec3_add(centre, first);
    for (int i = 1; i <= steps; i++) {
        double sine;
        double cosine;
        joy_sin_cos(2.0 * JOY_PI * i / CIRCLE_STEPS, &sine, &cosine);
        JoyVec3 to =
            vec3_add_scaled(vec3_add_scaled(centre, first, (float)cosine), second, (float)sine);
        draw(pen, from, to);
        from = to;
    }
}

static void draw_round(const Pen *pen, const Shape *shape) {
    float radius = shape->radius + shape->half_extents.x;
    float half = shape->half_extents.y;
    JoyVec3 spokes[2] = {{radius, 0.0f, 0.0f}, {0.0f, 0.0f, radius}};
    for (int i = 0; i < 4; i++) {
        float side = i < 2 ? 1.0f : -1.0f;
        JoyVec3 end = {0.0f, side * half, 0.0f};
        JoyVec3 spoke = vec3_scale(spokes[i % 2], side);
        if (i == 0 || (i == 2 && half > 0.0f)) {
            draw_arc(pen, end, spokes[0], spokes[1], CIRCLE_STEPS);
        }
        if (half > 0.0f) {
            draw(pen, vec3_sub(spoke, end), vec3_add(spoke, end));
        }
        if (shape->radius > 0.0f) {
            draw_arc(pen, end, spoke, (JoyVec3){0.0f, side * radius, 0.0f}, CIRCLE_STEPS / 2);
        }
    }
}

static JoyVec3 box_corner(JoyVec3 half, int signs) {
    return (JoyVec3){signs & 1 ? half.x : -half.x, signs & 2 ? half.y : -half.y,
                     signs & 4 ? half.z : -half.z};
}

static void draw_box(const Pen *pen, JoyVec3 half) {
    for (int signs = 0; signs < 8; signs++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (signs & axis) {
                draw(pen, box_corner(half, signs - axis), box_corner(half, signs));
            }
        }
    }
}

static void draw_hull(const Pen *pen, const Shape *shape) {
    const Hull *hull = hull_of(shape);
    uint8_t drawn[MAX_HULL_VERTICES][MAX_HULL_VERTICES / 8] = {{0}}; // a bit for each edge
    for (uint32_t face = 0; face < hull->face_count; face++) {
        uint32_t end = hull->face_starts[face + 1];
        uint8_t from = hull->corners[end - 1];
        for (uint32_t i = hull->face_starts[face]; i < end; from = hull->corners[i++]) {
            uint8_t to = hull->corners[i];
            drawn[from][to / 8] |= (uint8_t)(1U << to % 8);
            if (!(drawn[to][from / 8] >> from % 8 & 1)) {
                draw(pen, vec3_mul(point_in_groups(hull->vertices, from), shape->scale),
                     vec3_mul(point_in_groups(hull->vertices, to), shape->scale));
            }
        }
    }
}

static void draw_plane(const Pen *pen) {
    float far = PLANE_SQUARES * PLANE_SQUARE_SIDE;
    for (int i = -PLANE_SQUARES; i <= PLANE_SQUARES; i++) {
        float at = (float)i * PLANE_SQUARE_SIDE;
        draw(pen, (JoyVec3){at, 0.0f, -far}, (JoyVec3){at, 0.0f, far});
        draw(pen, (JoyVec3){-far, 0.0f, at}, (JoyVec3){far, 0.0f, at});
    }
    draw(pen, VEC3_ZERO, (JoyVec3){0.0f, 1.0f, 0.0f});
}

void joy_outline_convex(const Shape *shape, JoyPose pose,
                        void (*line)(void *context, JoyVec3 from, JoyVec3 to), void *context) {
    Pen pen = {pose, line, context};
    if (shape->type == SHAPE_HULL) {
        draw_hull(&pen, shape);
    } else if (shape->type == JOY_SHAPE_BOX) {
        draw_box(&pen, shape->half_extents);
    } else if (shape->type == JOY_SHAPE_PLANE) {
        draw_plane(&pen);
    } else {
        draw_round(&pen, shape);
    }
}
