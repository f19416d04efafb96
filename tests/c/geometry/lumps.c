#include "geometry/lumps.h"

#include "geometry/shape_options.h"
#include "test.h"

static Exact minus(Exact a, Exact b) { return exact_step(a, b, -1); }
static Exact times(Exact a, JoyVec3 b) { return (Exact){a.x * b.x, a.y * b.y, a.z * b.z}; }

static Exact cross_product(Exact a, Exact b) {
    return (Exact){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Exact unit(Exact a) {
    double length = exact_length(a);
    return length > 0 ? exact_scale(a, 1 / length) : (Exact){0, 1, 0};
}

static Exact turned(JoyQuat q, Exact a) {
    Exact vector = {q.x, q.y, q.z};
    Exact swing =
        exact_scale(cross_product(vector, a), 2 / (exact_dot(vector, vector) + (double)q.w * q.w));
    return exact_step(exact_step(a, swing, q.w), cross_product(vector, swing), 1);
}

// Distances

// From the triangle's nearest point to `point`.
static Exact way_from_triangle(Exact a, Exact b, Exact c, Exact point) {
    Exact corners[4] = {a, b, c, a};
    Exact normal = cross_product(minus(b, a), minus(c, a));
    Exact shortest = minus(point, a);
    bool is_over = true;
    for (int k = 0; k < 3; k++) {
        Exact side = minus(corners[k + 1], corners[k]);
        Exact offset = minus(point, corners[k]);
        double share = fmin(fmax(exact_dot(offset, side) / exact_dot(side, side), 0), 1);
        Exact way = exact_step(offset, side, -share);
        shortest = exact_dot(way, way) < exact_dot(shortest, shortest) ? way : shortest;
        is_over = is_over && exact_dot(cross_product(side, offset), normal) > 0;
    }
    return is_over
               ? exact_scale(normal, exact_dot(minus(point, a), normal) / exact_dot(normal, normal))
               : shortest;
}

static double distance_to_tetrahedron(const Exact *corners, Exact point, Exact *way) {
    double least = INFINITY;
    bool is_inside = true;
    for (int k = 0; k < 4; k++) {
        Exact a = corners[k];
        Exact b = corners[(k + 1) % 4];
        Exact c = corners[(k + 2) % 4];
        Exact normal = cross_product(minus(b, a), minus(c, a));
        is_inside = is_inside && (exact_dot(normal, minus(point, a)) > 0) ==
                                     (exact_dot(normal, minus(corners[(k + 3) % 4], a)) > 0);
        Exact offset = way_from_triangle(a, b, c, point);
        if (exact_length(offset) < least) {
            least = exact_length(offset);
            *way = unit(offset);
        }
    }
    *way = exact_scale(*way, is_inside ? -1 : 1);
    return is_inside ? -least : least;
}

// For a solid that is bounded along each of some axes at right angles.
static double distance_beyond(const double *beyond, const Exact *axes, int count, Exact *way) {
    Exact outside = {0};
    int most = 0;
    for (int i = 0; i < count; i++) {
        outside = exact_step(outside, axes[i], fmax(beyond[i], 0));
        most = beyond[i] > beyond[most] ? i : most;
    }
    *way = beyond[most] > 0 ? unit(outside) : axes[most];
    return beyond[most] > 0 ? exact_length(outside) : beyond[most];
}

double distance_to_lump(const Lump *lump, Exact point, Exact *way) {
    if (lump->type == SHAPE_MESH) {
        Exact offset =
            way_from_triangle(lump->corners[0], lump->corners[1], lump->corners[2], point);
        *way = unit(offset);
        return exact_length(offset);
    }
    if (lump->type == SHAPE_HULL) {
        return distance_to_tetrahedron(lump->corners, point, way);
    }
    Exact offset = minus(point, lump->centre);
    double height = exact_dot(offset, lump->axes[1]);
    if (lump->type == JOY_SHAPE_PLANE) {
        *way = lump->axes[1];
        return height;
    }
    double beyond[3] = {-lump->half.x, -lump->half.y, -lump->half.z};
    Exact axes[3] = {lump->axes[0], lump->axes[1], lump->axes[2]};
    int count = lump->type == JOY_SHAPE_CYLINDER ? 2 : 3;
    if (lump->type == JOY_SHAPE_CYLINDER) {
        axes[0] = unit(exact_step(offset, lump->axes[1], -height));
    }
    for (int i = 0; i < count; i++) {
        double along = exact_dot(offset, axes[i]);
        beyond[i] += fabs(along);
        axes[i] = exact_scale(axes[i], copysign(1, along));
    }
    return distance_beyond(beyond, axes, count, way) - lump->radius;
}

double distance_to_model(const Model *model, Exact point) {
    double least = INFINITY;
    for (uint32_t i = 0; i < model->count; i++) {
        Exact way;
        least = fmin(least, distance_to_lump(&model->lumps[i], point, &way));
    }
    return least;
}

// The ellipsoid method: the least of a convex function lies in centre + shape * (the unit ball),
// and each slope cuts half of that away.
typedef struct Ellipsoid {
    int count;
    double centre[4], shape[4][4];
} Ellipsoid;

// Gives how much lower than at the centre the function could be.
static double cut(Ellipsoid *within, const double slope[4]) {
    int n = within->count;
    double way[4] = {0};
    double squared = 0;
    for (int j = 0; j < n; j++) {
        for (int i = 0; i < n; i++) {
            way[j] += within->shape[i][j] * slope[i];
        }
        squared += way[j] * way[j];
    }
    double length = sqrt(squared);
    double across = n / sqrt(n * n - 1.0);
    for (int i = 0; i < n && length > 0; i++) {
        double step = 0;
        for (int j = 0; j < n; j++) {
            step += within->shape[i][j] * way[j] / length;
        }
        within->centre[i] -= step / (n + 1);
        for (int j = 0; j < n; j++) {
            within->shape[i][j] =
                across * within->shape[i][j] + (n / (n + 1.0) - across) * step * way[j] / length;
        }
    }
    return length;
}

// Minimises distance(B) + 2 max(distance(A), 0) over a point and a share of the path. It gives up
// once that is sure to be above `enough`.
static double gap_between_lumps(const Lump *a, const Lump *b, Exact path, double enough) {
    Exact middle = exact_step(b->centre, path, 0.5);
    Exact way;
    double apart = distance_to_lump(a, middle, &way);
    double size = b->size + exact_length(path) / 2;
    double from_b = distance_to_lump(b, exact_step(a->centre, path, -0.5), &way);
    bool is_small_and_far = a->size > 0 && from_b - a->size - exact_length(path) / 2 > enough;
    if (apart - size > fmax(enough, 0) || is_small_and_far) {
        return INFINITY;
    }
    double radius = 2 * (fmax(apart, 0) + 2 * size);
    Ellipsoid within = {exact_length(path) > 0 ? 4 : 3,
                        {middle.x, middle.y, middle.z, 0.5},
                        {{radius}, {0, radius}, {0, 0, radius}, {0, 0, 0, 1}}};
    double least = INFINITY;
    double bound = -INFINITY;
    for (int round = 0; round < 2000 && bound < fmin(enough, least - 1e-7 * b->size); round++) {
        Exact point = {within.centre[0], within.centre[1], within.centre[2]};
        double share = within.centre[3];
        if (share < 0 || share > 1) {
            cut(&within, (double[]){0, 0, 0, copysign(1, share)});
            continue;
        }
        Exact outward;
        double outside = fmax(distance_to_lump(a, point, &way), 0);
        double value = distance_to_lump(b, exact_step(point, path, -share), &outward) + 2 * outside;
        Exact slope = exact_step(outward, way, outside > 0 ? 2 : 0);
        least = fmin(least, value);
        bound = fmax(bound, value - cut(&within, (double[]){slope.x, slope.y, slope.z,
                                                            -exact_dot(outward, path)}));
    }
    return least;
}

// Also gives the two parts that are nearest.
static double find_gap(const Model *a, const Model *b, Exact path, const Lump *nearest[2]) {
    double least = INFINITY;
    for (uint32_t j = 0; j < b->count; j++) {
        least = fmin(least, fmax(distance_to_model(a, b->lumps[j].centre), 0));
    }
    nearest[0] = a->lumps;
    nearest[1] = b->lumps;
    for (uint32_t i = 0; i < a->count; i++) {
        for (uint32_t j = 0; j < b->count; j++) {
            double gap = gap_between_lumps(&a->lumps[i], &b->lumps[j], path, least);
            nearest[0] = gap < least ? &a->lumps[i] : nearest[0];
            nearest[1] = gap < least ? &b->lumps[j] : nearest[1];
            least = fmin(least, gap);
        }
    }
    return least;
}

double gap_between(const Model *a, const Model *b, Exact path) {
    const Lump *nearest[2];
    return find_gap(a, b, path, nearest);
}

// Moving by the gap never passes through anything. Between two parts the gap is convex along the
// way, so going on by the line through its last two values does not pass through those two.
bool bring_into_touch(const Model *a, Model *b, Exact direction) {
    const Lump *before[2] = {NULL, NULL};
    double last_gap = 0;
    double step = 0;
    for (int round = 0; round < 12; round++) {
        const Lump *nearest[2];
        double gap = find_gap(a, b, (Exact){0}, nearest);
        if (gap < 1e-6 * model_size(b)) {
            return round > 0 && gap > -1e-6 * model_size(b);
        }
        bool is_closing = nearest[0] == before[0] && nearest[1] == before[1] && gap < last_gap;
        step = is_closing ? fmin(gap * step / (last_gap - gap), 10 * gap) : gap;
        model_shift(b, exact_scale(direction, step));
        memcpy(before, nearest, sizeof before);
        last_gap = gap;
    }
    return false;
}

// Making models

static Lump lump_of_corners(const Exact *corners, int count) {
    Lump lump = {.type = count == 3 ? SHAPE_MESH : SHAPE_HULL};
    for (int k = 0; k < count; k++) {
        lump.corners[k] = corners[k];
        lump.centre = exact_step(lump.centre, corners[k], 1.0 / count);
    }
    for (int k = 0; k < count; k++) {
        lump.size = fmax(lump.size, exact_distance(corners[k], lump.centre));
    }
    return lump;
}

static void place_lump(Lump *lump, JoyQuat turn, Exact position) {
    lump->centre = exact_step(turned(turn, lump->centre), position, 1);
    for (int k = 0; k < 4; k++) {
        lump->corners[k] = exact_step(turned(turn, lump->corners[k]), position, 1);
    }
    for (int k = 0; k < 3; k++) {
        lump->axes[k] = turned(turn, lump->axes[k]);
    }
}

void model_place(Model *model, JoyPose pose) {
    model->collider.pose = pose;
    for (uint32_t i = 0; i < model->count; i++) {
        place_lump(&model->lumps[i], pose.quaternion, exact(pose.position));
    }
}

void model_shift(Model *model, Exact offset) {
    Exact from = exact(model->collider.pose.position);
    model->collider.pose.position = rounded(exact_step(from, offset, 1));
    for (uint32_t i = 0; i < model->count; i++) {
        place_lump(&model->lumps[i], QUAT_IDENTITY,
                   minus(exact(model->collider.pose.position), from));
    }
}

double model_size(const Model *model) {
    double size = 0;
    for (uint32_t i = 0; i < model->count; i++) {
        const Lump *lump = &model->lumps[i];
        size = fmax(size, exact_distance(lump->centre, exact(model->collider.pose.position)) +
                              lump->size);
    }
    return size;
}

Exact random_point_in(const Model *model) {
    const Lump *lump = &model->lumps[random_below((int)model->count)];
    Exact point = exact_step(lump->centre, exact(random_direction()), lump->size / 2);
    Exact way;
    double distance = distance_to_lump(lump, point, &way);
    return exact_step(point, way, -fmax(distance, 0));
}

Collider collider_of(JoyShape *shape, JoyVec3 scale) {
    return (Collider){{.type = shape->type, .scale = scale, .asset = shape},
                      {VEC3_ZERO, QUAT_IDENTITY},
                      PLAIN_SURFACE};
}

void model_release(Model *model) { joy_shape_release((JoyShape *)model->collider.shape.asset); }

static JoyVec3 random_sizes(float least, float most) {
    JoyVec3 sizes;
    sizes.x = test_random(least, most);
    sizes.y = test_random(least, most);
    sizes.z = test_random(least, most);
    return sizes;
}

static JoyVec3 random_stretch(void) {
    return random_below(2) ? vec3_splat(1) : random_sizes(0.5f, 2);
}

// Sets the options' shape, and gives its lump as it is after a further `scale`.
static Lump random_solid(JoyPartOptions *options, uint32_t type, float size, float scale) {
    JoyVec3 half = random_sizes(0.2f * size, size);
    options->shape = (JoyShapeType)type;
    options->half_extents = half;
    options->radius = half.x;
    options->half_height = half.y;
    if (type == SHAPE_HULL) {
        static const JoyVec3 WAYS[4] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
        JoyVec3 offset = random_sizes(-size, size);
        JoyVec3 points[4];
        Exact corners[4];
        options->scale = random_stretch();
        for (int k = 0; k < 4; k++) {
            points[k] = vec3_add(offset, vec3_mul(WAYS[k], random_sizes(0.3f * size, size)));
            corners[k] = exact_scale(times(exact(points[k]), options->scale), scale);
        }
        JoyError error;
        CHECK(joy_shape_create_hull(points, 4, &options->shared, &error) == JOY_OK);
        return lump_of_corners(corners, 4);
    }
    Exact sizes = exact_scale(exact(half), type == JOY_SHAPE_PLANE ? 0 : scale);
    bool is_round = type == JOY_SHAPE_SPHERE || type == JOY_SHAPE_CAPSULE;
    Lump lump = {.type = type,
                 .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                 .half = {is_round ? 0 : sizes.x, type == JOY_SHAPE_SPHERE ? 0 : sizes.y,
                          type == JOY_SHAPE_BOX ? sizes.z : 0},
                 .radius = is_round ? sizes.x : 0};
    lump.size = exact_length(lump.half) + lump.radius;
    return lump;
}

static void random_compound(Model *model, float size) {
    static const uint32_t TYPES[] = {JOY_SHAPE_BOX, JOY_SHAPE_SPHERE, JOY_SHAPE_CAPSULE,
                                     JOY_SHAPE_CYLINDER, SHAPE_HULL};
    JoyPartOptions parts[6];
    float scale = random_stretch().x;
    model->count = 1 + (uint32_t)random_below(6);
    for (uint32_t i = 0; i < model->count; i++) {
        parts[i] = joy_part_defaults();
        model->lumps[i] = random_solid(&parts[i], TYPES[random_below(5)], size / 2, scale);
        parts[i].position = random_sizes(-size, size);
        parts[i].quaternion = random_turn();
        place_lump(&model->lumps[i], parts[i].quaternion,
                   exact_scale(exact(parts[i].position), scale));
    }
    JoyShape *shape;
    JoyError error;
    CHECK(joy_shape_create_compound(parts, model->count, &shape, &error) == JOY_OK);
    for (uint32_t i = 0; i < model->count; i++) {
        joy_shape_release(parts[i].shared);
    }
    model->collider = collider_of(shape, vec3_splat(scale));
}

enum { MOST_LINES = 8 };

// A grid that is flat, gentle or rough. Its triangles are written in the order of their numbers.
static JoyHeightGrid random_grid(float size, float *heights, JoyVec3 *corners) {
    static const float ROUGHNESS[] = {0, 0.02f, 0.2f, 0.2f, 0.7f};
    static const uint32_t STEPS[6][2] = {{0, 0}, {1, 1}, {1, 0}, {0, 0}, {0, 1}, {1, 1}};
    JoyHeightGrid grid = {.heights = heights};
    grid.columns = 2 + (uint32_t)random_below(MOST_LINES - 1);
    grid.rows = 2 + (uint32_t)random_below(MOST_LINES - 1);
    grid.spacing_x = size * test_random(0.5f, 1);
    grid.spacing_z = size * test_random(0.5f, 1);
    grid.height_count = grid.columns * grid.rows;
    float roughness = size * ROUGHNESS[random_below(5)];
    for (uint32_t i = 0; i < grid.height_count; i++) {
        heights[i] = test_random(-roughness, roughness);
    }
    for (uint32_t i = 0; i < 6 * (grid.columns - 1) * (grid.rows - 1); i++) {
        uint32_t column = i / 6 % (grid.columns - 1) + STEPS[i % 6][0];
        uint32_t row = i / 6 / (grid.columns - 1) + STEPS[i % 6][1];
        corners[i] = (JoyVec3){((float)column - (float)(grid.columns - 1) / 2) * grid.spacing_x,
                               heights[row * grid.columns + column],
                               ((float)row - (float)(grid.rows - 1) / 2) * grid.spacing_z};
    }
    return grid;
}

static void take_triangles(Model *model, JoyShape *shape, const JoyVec3 *corners, uint32_t count) {
    model->collider = collider_of(shape, random_stretch());
    model->count = count;
    for (uint32_t i = 0; i < count; i++) {
        Exact scaled[3];
        for (uint32_t k = 0; k < 3; k++) {
            scaled[k] = times(exact(corners[3 * i + k]), model->collider.shape.scale);
        }
        model->lumps[i] = lump_of_corners(scaled, 3);
    }
}

// An octahedron, whose corners are moved in and out.
static uint32_t random_closed_mesh(float size, JoyVec3 *corners) {
    JoyVec3 low = random_sizes(-2 * size, -0.2f * size);
    JoyVec3 high = random_sizes(0.2f * size, 2 * size);
    for (int face = 0; face < 8; face++, corners += 3) {
        corners[0] = (JoyVec3){(face & 1 ? low : high).x, 0, 0};
        corners[1] = (JoyVec3){0, (face & 2 ? low : high).y, 0};
        corners[2] = (JoyVec3){0, 0, (face & 4 ? low : high).z};
    }
    return 8;
}

void random_mesh_model(Model *model, float size, bool is_soup) {
    JoyVec3 corners[3 * MAX_LUMPS];
    uint32_t count;
    if (is_soup) {
        count = 1 + (uint32_t)random_below(12);
        for (uint32_t i = 0; i < 3 * count; i++) {
            corners[i] = random_sizes(-2 * size, 2 * size);
        }
    } else if (random_below(3) == 0) {
        count = random_closed_mesh(size, corners);
    } else {
        float heights[MOST_LINES * MOST_LINES];
        JoyHeightGrid grid = random_grid(size, heights, corners);
        count = 2 * (grid.columns - 1) * (grid.rows - 1);
    }
    // The winding is random, and with indices the positions are in reverse order.
    JoyVec3 reversed[3 * MAX_LUMPS];
    uint32_t indices[3 * MAX_LUMPS];
    for (uint32_t i = 0; i < 3 * count; i++) {
        if (i % 3 == 0 && random_below(2)) {
            JoyVec3 first = corners[i];
            corners[i] = corners[i + 1];
            corners[i + 1] = first;
        }
        indices[i] = 3 * count - 1 - i;
        reversed[indices[i]] = corners[i];
    }
    bool has_indices = random_below(2);
    JoyShape *shape;
    JoyError error;
    CHECK(joy_shape_create_mesh(has_indices ? reversed : corners, 3 * count,
                                has_indices ? indices : NULL, 3 * count, &shape, &error) == JOY_OK);
    take_triangles(model, shape, corners, count);
}

void random_model(Model *model, uint32_t type, float size) {
    if (type == SHAPE_MESH) {
        random_mesh_model(model, size, random_below(4) == 0);
    } else if (type == SHAPE_COMPOUND) {
        random_compound(model, size);
    } else if (type == SHAPE_HEIGHTFIELD) {
        float heights[MOST_LINES * MOST_LINES];
        JoyVec3 corners[3 * MAX_LUMPS];
        JoyHeightGrid grid = random_grid(size, heights, corners);
        JoyShape *shape;
        JoyError error;
        CHECK(joy_shape_create_heightfield(&grid, &shape, &error) == JOY_OK);
        take_triangles(model, shape, corners, 2 * (grid.columns - 1) * (grid.rows - 1));
    } else {
        JoyPartOptions options = joy_part_defaults();
        model->lumps[0] = random_solid(&options, type, size, 1);
        model->count = 1;
        model->collider = (Collider){joy_shape_of_options(SHAPE_OPTIONS_OF(&options)),
                                     {VEC3_ZERO, QUAT_IDENTITY},
                                     PLAIN_SURFACE};
    }
}
