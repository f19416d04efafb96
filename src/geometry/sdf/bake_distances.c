// How far each node is from the surface: exactly near it, and from their neighbours' feet beyond.
#include "geometry/parts/walk.h"
#include "geometry/sdf/baker.h"

// Nodes this near to a triangle search the mesh.
static const float EXACT_BAND = 2.5f;

// Two neighbours with the surface between them are no further from it than this, both together.
static const float WIDEST_CROSSING = 1.05f;

// The node nearest to a point this far above a face is above the face as well.
static const float CLEAR_OF_FACE = 0.9f;

// A wall that is too thin for the grid grows by this on each side, which leaves it no holes. Such a
// wall has nodes on both sides whose ways to it are opposed by this cosine, or one inside that is
// no deeper than this.
static const float THIN_GROWTH = 0.55f;
static const float THIN_COSINE = -0.7f;
static const float THIN_DEPTH = 0.25f;

// The sides are in the lanes. If the point is over none of them, its foot is on the nearest.
static JoyVec3 foot_on(const JoyVec3 corners[3], JoyVec3 point) {
    Wide3 from = wide3_sub(wide_corners(corners), wide3_splat(point));
    Wide3 to = {WIDE_SHUFFLE(from.x, from.x, 1, 2, 0, 1), WIDE_SHUFFLE(from.y, from.y, 1, 2, 0, 1),
                WIDE_SHUFFLE(from.z, from.z, 1, 2, 0, 1)};
    Wide3 sides = wide3_sub(to, from);
    JoyVec3 normal;
    if (triangle_normal(corners, &normal) &&
        mask_bits(wide_less(wide3_dot(wide3_cross(from, sides), wide3_splat(normal)),
                            wide_zero())) == 0) {
        return vec3_add_scaled(point, normal, vec3_dot(normal, vec3_in_lane(from, 0)));
    }
    Wide share = wide_div(wide_negate(wide3_dot(from, sides)),
                          wide_max(wide3_dot(sides, sides), wide_splat(1e-30f)));
    Wide3 ways = wide3_add_scaled(from, sides, wide_clamp(share, wide_zero(), wide_splat(1.0f)));
    Wide closeness = wide_negate(wide3_dot(ways, ways));
    return vec3_add(point, vec3_in_lane(ways, greatest_axis(closeness)));
}

JOY_INLINE Foot foot_at(JoyVec3 node, JoyVec3 point, uint32_t triangle) {
    JoyVec3 way = vec3_sub(point, node);
    return (Foot){point, vec3_dot(way, way), triangle};
}

static Foot foot_on_triangle(const JoySdfBaker *baker, JoyVec3 node, uint32_t part) {
    Triangle triangle = baked_triangle(baker, part);
    return foot_at(node, foot_on(triangle.corners, node), part);
}

static Foot search_mesh(const JoySdfBaker *baker, JoyVec3 node) {
    float cell = baker->grid.cell;
    float limit = EXACT_BAND * cell;
    Probe probe = {.kind = PROBE_POINT, .centre = vec3_add_scaled(baker->grid.origin, node, cell)};
    PartWalk walk;
    joy_walk_begin(&walk, &baker->mesh, &probe, limit);
    Foot best = {.squared = FLT_MAX};
    for (Piece piece; joy_walk_next(&walk, limit, &piece);) {
        Foot foot = foot_on_triangle(baker, node, piece.triangle.part);
        if (foot.squared < best.squared && foot.squared <= EXACT_BAND * EXACT_BAND) {
            best = foot;
            limit = sqrtf(foot.squared) * cell;
        }
    }
    return best;
}

static JoyVec3 place_of(const SdfGrid *grid, uint32_t index) {
    uint32_t row = index / grid->counts[0];
    uint32_t layer = row / grid->counts[1];
    return (JoyVec3){(float)(index % grid->counts[0]), (float)(row % grid->counts[1]),
                     (float)layer};
}

void joy_find_feet(JoySdfBaker *baker, uint32_t z) {
    uint32_t layer = baker->grid.counts[0] * baker->grid.counts[1];
    for (uint32_t index = z * layer; index < (z + 1) * layer; index++) {
        baker->feet[index] = search_mesh(baker, place_of(&baker->grid, index));
    }
}

static uint32_t node_near(const SdfGrid *grid, JoyVec3 point) {
    JoyVec3 node =
        vec3_add(vec3_min(vec3_max(VEC3_ZERO, point), grid_span(grid)), vec3_splat(0.5f));
    return ((uint32_t)node.z * grid->counts[1] + (uint32_t)node.y) * grid->counts[0] +
           (uint32_t)node.x;
}

static bool is_inside(const JoySdfBaker *baker, JoyVec3 point) {
    return baker->votes[node_near(&baker->grid, point)] > 0;
}

static bool is_buried(const JoySdfBaker *baker, const Foot *foot) {
    if (foot->triangle == NO_INDEX) {
        return false;
    }
    JoyVec3 normal = VEC3_ZERO;
    triangle_normal(baked_triangle(baker, foot->triangle).corners, &normal);
    return is_inside(baker, vec3_add_scaled(foot->point, normal, CLEAR_OF_FACE)) &&
           is_inside(baker, vec3_add_scaled(foot->point, normal, -CLEAR_OF_FACE));
}

static void offer(Foot *kept, Foot foot) { *kept = foot.squared < kept->squared ? foot : *kept; }

// Where the inside ends with no triangle, the lid goes through the first node outside.
static void put_lid_between(JoySdfBaker *baker, uint32_t first, uint32_t second) {
    Foot *feet = baker->feet;
    if ((baker->votes[first] > 0) == (baker->votes[second] > 0) ||
        sqrtf(feet[first].squared) + sqrtf(feet[second].squared) <= WIDEST_CROSSING) {
        return;
    }
    const SdfGrid *grid = &baker->grid;
    JoyVec3 lid = place_of(grid, baker->votes[first] > 0 ? second : first);
    lid = vec3_min(vec3_max(lid, place_in_grid(grid, baker->bounds.min)),
                   place_in_grid(grid, baker->bounds.max));
    offer(&feet[first], foot_at(place_of(grid, first), lid, NO_INDEX));
    offer(&feet[second], foot_at(place_of(grid, second), lid, NO_INDEX));
}

// The grid's edge is all outside, so a step that wraps round to the next row does no harm.
void joy_mend_feet(JoySdfBaker *baker) {
    uint32_t count = node_count(&baker->grid);
    uint32_t row = baker->grid.counts[0];
    uint32_t layer = row * baker->grid.counts[1];
    for (uint32_t index = 0; index + layer < count; index++) {
        put_lid_between(baker, index, index + 1);
        put_lid_between(baker, index, index + row);
        put_lid_between(baker, index, index + layer);
    }
    for (uint32_t index = 0; index < count; index++) {
        Foot *foot = &baker->feet[index];
        if (baker->votes[index] > 0 && foot->squared < FLT_MAX && is_buried(baker, foot)) {
            foot->squared = FLT_MAX;
        }
    }
}

// Of the 26 neighbours, those from 0 to 12 come before a node. It may be another row's, or none.
static uint32_t neighbour_of(const SdfGrid *grid, uint32_t index, uint32_t which) {
    return index + (which % 3 - 1) +
           ((which / 3 % 3 - 1) + (which / 9 - 1) * grid->counts[1]) * grid->counts[0];
}

// Any foot is a point of the surface, so it does not matter whose it is. The best one then slides
// within its triangle.
void joy_spread_feet(JoySdfBaker *baker, bool backward) {
    uint32_t count = node_count(&baker->grid);
    uint32_t offsets[13];
    for (uint32_t i = 0; i < 13; i++) {
        offsets[i] = neighbour_of(&baker->grid, 0, backward ? 26 - i : i);
    }
    for (uint32_t turn = 0; turn < count; turn++) {
        uint32_t index = backward ? count - 1 - turn : turn;
        JoyVec3 node = place_of(&baker->grid, index);
        Foot best = baker->feet[index];
        for (uint32_t i = 0; i < 13; i++) {
            uint32_t other = index + offsets[i];
            if (other < count && baker->feet[other].squared < FLT_MAX) {
                offer(&best, foot_at(node, baker->feet[other].point, baker->feet[other].triangle));
            }
        }
        if (best.squared < baker->feet[index].squared && best.triangle != NO_INDEX) {
            Foot slid = foot_on_triangle(baker, node, best.triangle);
            offer(&best, baker->votes[index] > 0 && is_buried(baker, &slid) ? best : slid);
        }
        baker->feet[index] = best;
    }
}

static JoyVec3 way_to_foot(const JoySdfBaker *baker, uint32_t index) {
    return vec3_unit_or(vec3_sub(baker->feet[index].point, place_of(&baker->grid, index)),
                        VEC3_ZERO);
}

// Along one line through a node that is near the surface, and so has neighbours all round.
static bool is_thin_along(const JoySdfBaker *baker, uint32_t index, uint32_t stride) {
    const int8_t *votes = baker->votes;
    if (baker->feet[index].squared < THIN_DEPTH * THIN_DEPTH) {
        return votes[index - stride] <= 0 && votes[index + stride] <= 0 &&
               vec3_dot(way_to_foot(baker, index - stride), way_to_foot(baker, index + stride)) <
                   THIN_COSINE;
    }
    JoyVec3 way = way_to_foot(baker, index);
    float ahead = stride == 1 ? way.x : stride == baker->grid.counts[0] ? way.y : way.z;
    uint32_t other = ahead > 0.0f ? index + stride : index - stride;
    return votes[index] <= 0 && votes[other] <= 0 &&
           vec3_dot(way, way_to_foot(baker, other)) < THIN_COSINE;
}

static bool is_on_thin_wall(const JoySdfBaker *baker, const Foot *foot) {
    uint32_t index = node_near(&baker->grid, foot->point);
    uint32_t row = baker->grid.counts[0];
    return foot->squared < FLT_MAX &&
           (is_thin_along(baker, index, 1) || is_thin_along(baker, index, row) ||
            is_thin_along(baker, index, row * baker->grid.counts[1]));
}

void joy_write_nodes(JoySdfBaker *baker) {
    for (uint32_t index = 0; index < node_count(&baker->grid); index++) {
        const Foot *foot = &baker->feet[index];
        float distance = baker->votes[index] > 0 ? -sqrtf(foot->squared) : sqrtf(foot->squared);
        distance -= is_on_thin_wall(baker, foot) ? THIN_GROWTH : 0.0f;
        float units = float_clamp(distance / baker->grid.cells_per_unit, -INT16_MAX, INT16_MAX);
        baker->nodes[index] = (int16_t)floorf(units + 0.5f);
    }
}
