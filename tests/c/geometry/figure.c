#include "geometry/figure.h"

#include "joysim/math.h"
#include "test.h"

// The points of a shape at scale 1, and its faces.
typedef struct Pattern {
    JoyVec3 points[MAX_FIGURE_CORNERS];
    Figure figure;
} Pattern;

enum { CUBE, TETRAHEDRON, PRISM, CONE, WEDGE, FIRST_ROCK, PATTERN_COUNT = FIRST_ROCK + 3 };

static Pattern patterns[PATTERN_COUNT];

static Exact between(Exact from, Exact to) { return exact_step(to, from, -1); }
static Exact unit(Exact a) { return exact_scale(a, 1 / (exact_length(a) + 1e-300)); }

Shape cylinder_shape(float radius, float half_height) {
    return (Shape){JOY_SHAPE_CYLINDER, {radius, half_height, radius}, 0};
}

Shape hull_shape(const JoyVec3 *points, uint32_t count) {
    JoyShape *hull = NULL;
    JoyError error = {0};
    if (joy_shape_create_hull(points, count, &hull, &error) != JOY_OK) {
        test_fail(__FILE__, __LINE__, "%s", error.message);
    }
    return (Shape){.type = SHAPE_HULL, .scale = {1, 1, 1}, .asset = hull};
}

void release_shape(const Shape *shape) { joy_shape_release((JoyShape *)shape->asset); }

static Exact face_normal(const Figure *figure, const uint8_t face[3]) {
    const Exact *at = figure->corners;
    return unit(exact_cross(between(at[face[0]], at[face[1]]), between(at[face[0]], at[face[2]])));
}

static void find_faces(Figure *figure) {
    int count = figure->corner_count;
    for (int i = 0; i < count * count * count; i++) {
        uint8_t face[3] = {(uint8_t)(i % count), (uint8_t)(i / count % count),
                           (uint8_t)(i / count / count)};
        bool is_face = face[0] < face[1] && face[0] < face[2] && face[1] != face[2];
        Exact normal = face_normal(figure, face);
        for (int k = 0; k < count && is_face; k++) {
            is_face =
                exact_dot(normal, between(figure->corners[face[0]], figure->corners[k])) < 1e-12;
        }
        if (is_face) {
            CHECK(figure->face_count < MAX_FIGURE_FACES);
            memcpy(figure->faces[figure->face_count++], face, sizeof face);
        }
    }
}

static JoyVec3 on_ring(int step, int steps, float height) {
    double angle = 2 * JOY_PI * step / steps;
    return (JoyVec3){(float)joy_cos(angle), height, (float)joy_sin(angle)};
}

static JoyVec3 pattern_point(int kind, int i) {
    JoyVec3 corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
    switch (kind) {
    case CUBE:
        return corner;
    case TETRAHEDRON:
        return (JoyVec3){corner.x, corner.y, corner.x * corner.y};
    case PRISM:
        return on_ring(i / 2, 5, corner.x);
    case CONE:
        return i == 0 ? (JoyVec3){0, 1, 0} : on_ring(i, 6, -1);
    case WEDGE: // its position is outside it
        return (JoyVec3){corner.x + 1.5f, corner.y, corner.z};
    default:
        return random_direction();
    }
}

void begin_figures(void) {
    static const int COUNTS[PATTERN_COUNT] = {8, 4, 10, 7, 6, 7, 11, 16};
    for (int kind = 0; kind < PATTERN_COUNT; kind++) {
        Pattern *pattern = &patterns[kind];
        pattern->figure = (Figure){.corner_count = COUNTS[kind]};
        for (int i = 0; i < COUNTS[kind]; i++) {
            pattern->points[i] = pattern_point(kind, i);
            pattern->figure.corners[i] = exact(pattern->points[i]);
        }
        find_faces(&pattern->figure);
        pattern->figure.shape = hull_shape(pattern->points, (uint32_t)COUNTS[kind]);
    }
}

void end_figures(void) {
    for (int kind = 0; kind < PATTERN_COUNT; kind++) {
        release_shape(&patterns[kind].figure.shape);
    }
}

static void finish_corners(Figure *figure) {
    figure->size = 0;
    for (int i = 0; i < figure->corner_count; i++) {
        figure->size = fmax(figure->size, exact_length(figure->corners[i]));
    }
    figure->size += figure->shape.radius;
    figure->size += figure->type == JOY_SHAPE_CYLINDER ? figure->shape.half_extents.x : 0;
    for (int i = 0; i < figure->face_count; i++) {
        figure->normals[i] = face_normal(figure, figure->faces[i]);
    }
}

Figure random_figure(uint32_t type, float least, float most, JoyQuat turn) {
    JoyVec3 half = random_shape(JOY_SHAPE_BOX, least, most).half_extents;
    Figure figure = {.corner_count = 2, .corners = {{0, 1, 0}, {0, -1, 0}}};
    if (type == SHAPE_HULL) {
        figure = patterns[random_below(PATTERN_COUNT)].figure;
        half = figure.shape.scale = random_below(2) ? half : vec3_splat(half.x);
    } else if (type == JOY_SHAPE_BOX) {
        figure = patterns[CUBE].figure;
        figure.shape = box_shape(half.x, half.y, half.z);
    } else if (type == FIGURE_TRIANGLE) {
        figure = (Figure){.corner_count = 3, .face_count = 2, .faces = {{0, 1, 2}, {0, 2, 1}}};
        figure.corners[0] = (Exact){-1, 0, -1};
        figure.corners[1] = (Exact){1, 0, -1};
        figure.corners[2] = (Exact){random_below(2) ? 1 : test_random(-2, 2), 0, 1};
    } else {
        figure.shape = type == JOY_SHAPE_CYLINDER ? cylinder_shape(half.x, half.y)
                                                  : random_shape(type, least, most);
        half = figure.shape.half_extents;
    }
    figure.type = type;
    figure.pose = (JoyPose){VEC3_ZERO, turn};
    exact_axes(turn, figure.axes);
    for (int i = 0; i < figure.corner_count; i++) {
        Exact at = figure.corners[i];
        at = exact_step(
            exact_step(exact_scale(figure.axes[0], at.x * half.x), figure.axes[1], at.y * half.y),
            figure.axes[2], at.z * half.z);
        figure.corners[i] = type == FIGURE_TRIANGLE ? exact(rounded(at)) : at;
    }
    finish_corners(&figure);
    return figure;
}

Convex convex_of_figure(const Figure *figure) {
    const Exact *at = figure->corners;
    return figure->type == FIGURE_TRIANGLE
               ? (Convex){.corners = {rounded(at[0]), rounded(at[1]), rounded(at[2])}}
               : (Convex){&figure->shape, figure->pose};
}

void move_figure(Figure *figure, Exact step) {
    if (figure->type != FIGURE_TRIANGLE) {
        figure->pose.position = rounded(exact_step(exact(figure->pose.position), step, 1));
        return;
    }
    for (int i = 0; i < 3; i++) {
        figure->corners[i] = exact(rounded(exact_step(figure->corners[i], step, 1)));
    }
    finish_corners(figure);
}

static Exact off_axis(const Figure *figure, Exact a) {
    return exact_step(exact_scale(figure->axes[0], exact_dot(a, figure->axes[0])), figure->axes[2],
                      exact_dot(a, figure->axes[2]));
}

static double corner_reach(const Figure *figure, Exact direction) {
    double reach = -INFINITY;
    for (int i = 0; i < figure->corner_count; i++) {
        double along = exact_dot(figure->corners[i], direction);
        reach = along > reach ? along : reach;
    }
    return reach;
}

static double reach_along(const Figure *figure, Exact direction) {
    double reach = corner_reach(figure, direction) + figure->shape.radius;
    return figure->type == JOY_SHAPE_CYLINDER
               ? reach + figure->shape.half_extents.x * exact_length(off_axis(figure, direction))
               : reach;
}

double figure_gap(const Figure *a, const Figure *b, Exact direction) {
    direction = unit(direction);
    return exact_dot(between(exact(a->pose.position), exact(b->pose.position)), direction) -
           reach_along(a, direction) - reach_along(b, exact_scale(direction, -1));
}

static double distance_to_triangle(const Figure *figure, int face, Exact point) {
    double least = INFINITY;
    bool is_over = true;
    Exact arm = {0};
    for (int k = 0; k < 3; k++) {
        Exact from = figure->corners[figure->faces[face][k]];
        Exact edge = between(from, figure->corners[figure->faces[face][(k + 1) % 3]]);
        arm = between(from, point);
        double t = fmin(fmax(exact_dot(arm, edge) / exact_dot(edge, edge), 0), 1);
        least = fmin(least, exact_length(exact_step(arm, edge, -t)));
        is_over &= exact_dot(exact_cross(edge, arm), figure->normals[face]) >= 0;
    }
    return is_over ? fabs(exact_dot(arm, figure->normals[face])) : least;
}

double distance_to_figure(const Figure *figure, Exact point) {
    Exact arm = between(exact(figure->pose.position), point);
    if (figure->type == JOY_SHAPE_CYLINDER) {
        double side = exact_length(off_axis(figure, arm)) - figure->shape.half_extents.x;
        double cap = fabs(exact_dot(arm, figure->axes[1])) - figure->shape.half_extents.y;
        return side > 0 && cap > 0 ? sqrt(side * side + cap * cap) : fmax(side, cap);
    }
    if (figure->face_count == 0) {
        return distance_to_solid(&(Solid){figure->shape, figure->pose}, point);
    }
    double least = INFINITY;
    bool is_inside = figure->type != FIGURE_TRIANGLE;
    for (int i = 0; i < figure->face_count; i++) {
        least = fmin(least, distance_to_triangle(figure, i, arm));
        is_inside &=
            exact_dot(between(figure->corners[figure->faces[i][0]], arm), figure->normals[i]) < 0;
    }
    return is_inside ? -least : least;
}

Exact random_far_point(const Figure *figure, Exact direction) {
    double level = corner_reach(figure, direction) - 1e-7 * figure->size;
    Exact sum = {0};
    double total = 0;
    for (int i = 0; i < figure->corner_count; i++) {
        if (exact_dot(figure->corners[i], direction) >= level) {
            double weight = random_below(2) ? test_random(0.1f, 1) : 1e-9;
            sum = exact_step(sum, figure->corners[i], weight);
            total += weight;
        }
    }
    Exact point = exact_step(exact(figure->pose.position), sum, 1 / total);
    if (figure->type == JOY_SHAPE_CYLINDER) {
        Exact across = off_axis(figure, direction);
        across = exact_length(across) > 1e-7 ? unit(across)
                                             : off_axis(figure, exact(random_direction()));
        return exact_step(point, across, figure->shape.half_extents.x);
    }
    return exact_step(point, direction, figure->shape.radius);
}

Exact figure_middle(const Figure *figure) {
    Exact middle = exact(figure->pose.position);
    for (int i = 0; i < figure->corner_count; i++) {
        middle = exact_step(middle, figure->corners[i], 1.0 / figure->corner_count);
    }
    return middle;
}

// Every side of every face, or a round shape's axis.
static int edge_count(const Figure *figure) {
    return figure->face_count ? 3 * figure->face_count : 1;
}

static Exact edge_of(const Figure *figure, int index) {
    const uint8_t *face = figure->faces[index / 3];
    return figure->face_count
               ? between(figure->corners[face[index % 3]], figure->corners[face[(index + 1) % 3]])
               : figure->axes[1];
}

static Exact random_normal(const Figure *figure) {
    return figure->face_count ? figure->normals[random_below(figure->face_count)] : figure->axes[1];
}

Exact random_axis(const Figure *a, const Figure *b) {
    if (a->type == JOY_SHAPE_PLANE || b->type == JOY_SHAPE_PLANE) {
        return a->type == JOY_SHAPE_PLANE ? a->axes[1] : exact_scale(b->axes[1], -1);
    }
    Exact any = exact(random_direction());
    Exact edge_a = unit(edge_of(a, random_below(edge_count(a))));
    Exact edge_b = unit(edge_of(b, random_below(edge_count(b))));
    Exact choices[6] = {any, exact_cross(edge_a, edge_b), exact_cross(edge_a, any),
                        exact_cross(edge_b, any), random_normal(a)};
    choices[5] = exact_scale(random_normal(b), -1);
    Exact axis = choices[random_below(6)];
    return unit(exact_length(axis) > 1e-6 ? axis : any);
}

static double either_way(const Figure *a, const Figure *b, Exact axis) {
    return exact_length(axis) > 0
               ? fmax(figure_gap(a, b, axis), figure_gap(a, b, exact_scale(axis, -1)))
               : -INFINITY;
}

// Each edge is a side of a face in both directions.
static bool runs_forward(const Figure *figure, int index) {
    const uint8_t *face = figure->faces[index / 3];
    return !figure->face_count || face[index % 3] < face[(index + 1) % 3];
}

double best_figure_gap(const Figure *a, const Figure *b) {
    if (a->type == JOY_SHAPE_PLANE || b->type == JOY_SHAPE_PLANE) {
        return figure_gap(a, b, random_axis(a, b));
    }
    double best = -INFINITY;
    Exact offset = between(exact(a->pose.position), exact(b->pose.position));
    for (const Figure *figure = a; figure; figure = figure == a ? b : NULL) {
        best = fmax(best, either_way(a, b, figure->axes[1]));
        best = fmax(best, either_way(a, b, off_axis(figure, offset)));
        for (int i = 0; i < figure->face_count; i++) {
            best = fmax(best, either_way(a, b, figure->normals[i]));
        }
    }
    for (int i = 0; i < edge_count(a); i++) {
        for (int j = 0; j < edge_count(b) && runs_forward(a, i); j++) {
            if (runs_forward(b, j)) {
                best = fmax(best, either_way(a, b, exact_cross(edge_of(a, i), edge_of(b, j))));
            }
        }
    }
    return best;
}
