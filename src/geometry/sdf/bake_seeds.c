// Choosing the points of a mesh that look for contacts. Whatever stands out is what touches first,
// so corners and sharp edges get most, curves fewer, and flat or hollow parts hardly any. Which way
// is out is asked of the field, so the triangles may be wound either way.
#include "geometry/sdf/baker.h"

// One seed of a sort is kept in each cube of this many cells.
static const float SPACINGS[SEED_SORT_COUNT] = {0.5f, 1.5f, 4.0f};

// Two faces whose unit wings add up to more than these meet in a curve, and in an edge: about 0.06
// and 25 degrees.
static const float LEAST_CURVE = 1e-3f;
static const float LEAST_EDGE = 0.43f;

// A point stands out in a direction if, a cell further on, the surface is at least this far.
static const float IN_THE_OPEN = 0.8f;

// A face is flat where the field's normal is within this cosine of its own.
static const float FLAT_COSINE = 0.995f;

// How one side of a triangle stands out from its neighbour.
typedef struct Ridge {
    JoyVec3 normal;
    uint8_t sort; // SEED_ON_FLAT if it does not
    bool is_open; // it has no neighbour, and the normal lies in its own plane
} Ridge;

typedef struct Sowing {
    JoySdfBaker *baker;
    SdfGrid grid;  // in cells
    Ridge *ridges; // by corner
    float thinning;
    uint8_t *taken[SEED_SORT_COUNT]; // a bit for each cube
} Sowing;

static Ridge ridge_of(const JoySdfBaker *baker, const Triangle *triangle, uint32_t side) {
    Ridge none = {.sort = SEED_ON_FLAT};
    if (is_sliver(&baker->mesh, triangle->part)) {
        return none;
    }
    const JoyVec3 *c = triangle->corners;
    Fan fan;
    joy_mesh_wings(&baker->mesh, triangle, side, (side + 1) % 3, &fan);
    JoyVec3 along = vec3_unit_or(vec3_sub(c[(side + 1) % 3], c[side]), VEC3_ZERO);
    JoyVec3 inward = wing_across(along, vec3_sub(c[(side + 2) % 3], c[side]));
    if (fan.spoke_count > 0) {
        inward = vec3_add(inward, wing_across(along, fan.spokes[1]));
    }
    float bend = vec3_length(inward);
    return bend > LEAST_CURVE
               ? (Ridge){vec3_scale(inward, -1.0f / bend),
                         bend > LEAST_EDGE ? SEED_ON_EDGE : SEED_ON_CURVE, fan.spoke_count == 0}
               : none;
}

static size_t cubes_along(const Sowing *sowing, uint32_t sort, int axis) {
    return (size_t)((float)sowing->grid.counts[axis] / SPACINGS[sort]) + 2;
}

// The cubes lie a little off the grid, whose planes a mesh's faces often lie in.
static size_t cube_of(const Sowing *sowing, uint32_t sort, JoyVec3 point) {
    JoyVec3 at =
        vec3_scale(vec3_add(point, vec3_splat(0.23f)), 1.0f / (SPACINGS[sort] * sowing->thinning));
    return ((size_t)at.z * cubes_along(sowing, sort, 1) + (size_t)at.y) *
               cubes_along(sowing, sort, 0) +
           (size_t)at.x;
}

static bool is_taken(const Sowing *sowing, uint32_t sort, JoyVec3 point) {
    size_t cube = cube_of(sowing, sort, point);
    return sowing->taken[sort][cube / 8] >> cube % 8 & 1;
}

static void take(Sowing *sowing, uint32_t sort, JoyVec3 point) {
    size_t cube = cube_of(sowing, sort, point);
    sowing->taken[sort][cube / 8] |= (uint8_t)(1U << cube % 8);
}

// A wall that was too thin for the grid has grown past the point, so a second cell is tried too.
static bool stands_out(const Sowing *sowing, JoyVec3 point, JoyVec3 direction) {
    Wide3 beyond =
        wide3_add_scaled(wide3_splat(point), wide3_splat(direction), wide_make(1, 2, 0, 0));
    Wide clear = grid_bound(&sowing->grid, beyond);
    float near = wide_lane(clear, 0);
    return near > IN_THE_OPEN || (near > 0.0f && wide_lane(clear, 1) - near > IN_THE_OPEN);
}

static int8_t in_127ths(float value) { return (int8_t)floorf(127.0f * value + 0.5f); }

// There is room for one more than MAX_SEEDS, which tells that there are too many.
static void sow(Sowing *sowing, uint32_t sort, JoyVec3 point, JoyVec3 normal) {
    JoySdfBaker *baker = sowing->baker;
    if (baker->seeds.count <= MAX_SEEDS) {
        ARRAY_PUSH(baker->seeds) =
            (StoredSeed){vec3_add_scaled(baker->grid.origin, point, baker->grid.cell),
                         {in_127ths(normal.x), in_127ths(normal.y), in_127ths(normal.z)},
                         (uint8_t)sort};
    }
    take(sowing, sort, point);
    take(sowing, sort == SEED_ON_EDGE ? SEED_ON_CURVE : sort, point);
}

static JoyVec3 field_normal(const Sowing *sowing, JoyVec3 point) {
    Wide3 at = wide3_splat(point);
    return vec3_in_lane(joy_sample_grid(&sowing->grid, &at).normal, 0);
}

// An open side that is no rim is a seam, and only the field can tell how the surface bends there.
static void try_seam(Sowing *sowing, JoyVec3 across, JoyVec3 point) {
    JoyVec3 normal = field_normal(sowing, point);
    uint32_t sort = 2.0f * vec3_dot(normal, across) > LEAST_EDGE ? SEED_ON_EDGE : SEED_ON_CURVE;
    if (!is_taken(sowing, sort, point) && stands_out(sowing, point, normal)) {
        sow(sowing, sort, point, normal);
    }
}

static void try_point(Sowing *sowing, Ridge ridge, JoyVec3 point) {
    if (is_taken(sowing, ridge.sort, point)) {
        return;
    }
    if (stands_out(sowing, point, ridge.normal)) {
        sow(sowing, ridge.sort, point, ridge.normal);
    } else if (ridge.is_open) {
        try_seam(sowing, ridge.normal, point);
    }
}

// An edge that goes no further ends in a corner, whose normal leans out along it.
static void try_end(Sowing *sowing, Ridge ridge, JoyVec3 end, JoyVec3 other_end) {
    JoyVec3 onward = vec3_unit_or(vec3_sub(end, other_end), VEC3_ZERO);
    if (ridge.sort == SEED_ON_EDGE) {
        if (is_taken(sowing, SEED_ON_EDGE, end) || !stands_out(sowing, end, onward)) {
            return;
        }
        ridge.normal = vec3_unit_or(vec3_add_scaled(ridge.normal, onward, 0.707f), ridge.normal);
    }
    try_point(sowing, ridge, end);
}

static void sow_ridges(Sowing *sowing, uint32_t sort, bool only_ends) {
    for (uint32_t corner = 0; corner < 3 * sowing->baker->triangle_count; corner++) {
        Ridge ridge = sowing->ridges[corner];
        if (ridge.sort != sort) {
            continue;
        }
        Triangle triangle = baked_triangle(sowing->baker, corner / 3);
        JoyVec3 from = triangle.corners[corner % 3];
        JoyVec3 to = triangle.corners[(corner + 1) % 3];
        if (only_ends) {
            try_end(sowing, ridge, from, to);
            try_end(sowing, ridge, to, from);
            continue;
        }
        JoyVec3 way = vec3_sub(to, from);
        uint32_t steps = 1 + (uint32_t)(vec3_length(way) / SPACINGS[sort]);
        for (uint32_t i = 0; i <= steps; i++) {
            try_point(sowing, ridge, vec3_add_scaled(from, way, (float)i / (float)steps));
        }
    }
}

// About one try for each square cell, spread by the plastic number's sequence.
static void sow_face(Sowing *sowing, const JoyVec3 corners[3]) {
    JoyVec3 first = vec3_sub(corners[1], corners[0]);
    JoyVec3 second = vec3_sub(corners[2], corners[0]);
    JoyVec3 cross = vec3_cross(first, second);
    JoyVec3 normal = vec3_unit_or(cross, VEC3_ZERO);
    uint32_t tries = 1 + (uint32_t)(0.5f * vec3_length(cross));
    for (uint32_t i = 0; i < tries; i++) {
        float u = (float)fmod(1.0 / 3.0 + 0.7548776662466927 * i, 1.0);
        float v = (float)fmod(1.0 / 3.0 + 0.5698402909980532 * i, 1.0);
        bool is_mirrored = u + v > 1.0f;
        JoyVec3 point =
            vec3_add_scaled(vec3_add_scaled(corners[0], first, is_mirrored ? 1.0f - u : u), second,
                            is_mirrored ? 1.0f - v : v);
        if (is_taken(sowing, SEED_ON_FLAT, point) || is_taken(sowing, SEED_ON_CURVE, point)) {
            continue;
        }
        float cosine = vec3_dot(field_normal(sowing, point), normal);
        JoyVec3 outward = cosine < 0.0f ? vec3_negate(normal) : normal;
        if (fabsf(cosine) > FLAT_COSINE && stands_out(sowing, point, outward)) {
            sow(sowing, SEED_ON_FLAT, point, outward);
        }
    }
}

// False if memory ran out.
static bool sow_all(Sowing *sowing) {
    JoySdfBaker *baker = sowing->baker;
    bool has_room = true;
    for (uint32_t sort = 0; sort < SEED_SORT_COUNT; sort++) {
        size_t cubes = cubes_along(sowing, sort, 0) * cubes_along(sowing, sort, 1) *
                       cubes_along(sowing, sort, 2);
        sowing->taken[sort] = joy_allocate_zeroed(cubes / 8 + 1, 1);
        has_room = has_room && sowing->taken[sort];
    }
    baker->seeds.count = 0;
    for (uint32_t pass = 0; has_room && pass < 4; pass++) {
        sow_ridges(sowing, pass < 2 ? SEED_ON_EDGE : SEED_ON_CURVE, pass % 2 == 0);
    }
    for (uint32_t part = 0; has_room && part < baker->triangle_count; part++) {
        if (!is_sliver(&baker->mesh, part)) {
            sow_face(sowing, baked_triangle(baker, part).corners);
        }
    }
    for (uint32_t sort = 0; sort < SEED_SORT_COUNT; sort++) {
        joy_free(sowing->taken[sort]);
    }
    return has_room;
}

bool joy_sow_seeds(JoySdfBaker *baker) {
    Sowing sowing = {baker, baker->grid,
                     joy_allocate_zeroed(baker->triangle_count, 3 * sizeof(Ridge)), 1.0f};
    sowing.grid.origin = VEC3_ZERO;
    sowing.grid.cell = 1.0f;
    bool has_room = sowing.ridges && ARRAY_RESERVE(baker->seeds, MAX_SEEDS + 1);
    for (uint32_t corner = 0; has_room && corner < 3 * baker->triangle_count; corner++) {
        Triangle triangle = mesh_triangle(&baker->mesh, corner / 3);
        sowing.ridges[corner] = ridge_of(baker, &triangle, corner % 3);
    }
    do {
        has_room = has_room && sow_all(&sowing);
        sowing.thinning *= 2.0f;
    } while (has_room && baker->seeds.count > MAX_SEEDS);
    joy_free(sowing.ridges);
    joy_order_seeds(baker->seeds.items, baker->seeds.count);
    return has_room;
}
