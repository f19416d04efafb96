// What a renderer needs: the tiles to draw for a viewer, and their meshes.
#include "core/sort.h"
#include "terrain/surface.h"

static const double MAX_RANGE = 16.0;  // tile sides
static const double MAX_VIEWER = 1e12; // m
enum { ALL_SEAMS = JOY_SEAM_LOW_X | JOY_SEAM_HIGH_X | JOY_SEAM_LOW_Z | JOY_SEAM_HIGH_Z };

typedef struct Viewer {
    double place[2];
    double altitude;
    double range;
    bool as_if_resident;
} Viewer;

// The frontier is the sorted codes of the tiles of one level whose parents have been split.
static bool is_in_frontier(const JoyTerrain *terrain, uint32_t code) {
    for (uint32_t low = 0, high = terrain->frontier.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (terrain->frontier.items[middle] == code) {
            return true;
        }
        if (terrain->frontier.items[middle] < code) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return false;
}

static uint32_t seams_of(const JoyTerrain *terrain, JoyTileKey key) {
    // In the order of JoySeam's bits. One less than 0 wraps to a tile that no surface has.
    const JoyTileKey neighbours[] = {{key.level, key.x - 1, key.z},
                                     {key.level, key.x + 1, key.z},
                                     {key.level, key.x, key.z - 1},
                                     {key.level, key.x, key.z + 1}};
    uint32_t seams = 0;
    for (uint32_t side = 0; side < 4; side++) {
        JoyTileKey next = neighbours[side];
        if (has_tile(terrain, next) && !is_in_frontier(terrain, tile_code(next.x, next.z))) {
            seams |= 1U << side;
        }
    }
    return seams;
}

static JoyTileKey child_of(JoyTileKey key, uint32_t child) {
    return (JoyTileKey){key.level - 1, 2 * key.x + child / 2, 2 * key.z + child % 2};
}

static bool wants_split(const JoyTerrain *terrain, JoyTileKey key, const Viewer *viewer) {
    double x = tile_size(terrain, key.level, 0);
    double z = tile_size(terrain, key.level, 1);
    double reach = viewer->range * (x > z ? x : z);
    bool splits = key.level > finest_level(terrain) &&
                  joy_tile_distance_squared(terrain, key, viewer->place) +
                          viewer->altitude * viewer->altitude <
                      reach * reach;
    for (uint32_t child = 0; splits && !viewer->as_if_resident && child < 4; child++) {
        splits = joy_tile_is_resident(terrain, child_of(key, child));
    }
    return splits;
}

// Selects or splits each tile of the frontier. A tile with a seam is never split, which is what
// keeps neighbours within one level of each other.
static void descend(JoyTerrain *terrain, int32_t level, const Viewer *viewer) {
    terrain->next_frontier.count = 0;
    for (uint32_t i = 0; i < terrain->frontier.count; i++) {
        JoyTileKey key = key_of_code(level, terrain->frontier.items[i]);
        uint32_t seams = seams_of(terrain, key);
        if (seams != 0 || !wants_split(terrain, key, viewer)) {
            ARRAY_PUSH(terrain->selection) = (JoySelectedTile){
                key, seams, joy_tile_revision(terrain, key), joy_tile_stamp(terrain, key)};
            continue;
        }
        for (uint32_t child = 0; child < 4; child++) {
            JoyTileKey below = child_of(key, child);
            ARRAY_PUSH(terrain->next_frontier) = tile_code(below.x, below.z);
        }
    }
    JoyArray spent = terrain->frontier.untyped;
    terrain->frontier.untyped = terrain->next_frontier.untyped;
    terrain->next_frontier.untyped = spent;
    joy_sort_indices(terrain->frontier.items, terrain->frontier.count);
}

// For a level of `count` tiles.
static JoyStatus reserve_level(JoyTerrain *terrain, uint64_t count) {
    if (terrain->selection.count + count > JOY_MAX_LISTED_TILES) {
        return joy_fail(&terrain->stateful.error, JOY_LIMIT_EXCEEDED, "",
                        "a selection holds at most %d tiles: use more levels or a shorter range",
                        JOY_MAX_LISTED_TILES);
    }
    return ARRAY_RESERVE(terrain->frontier, 4 * count) &&
                   ARRAY_RESERVE(terrain->next_frontier, 4 * count) &&
                   ARRAY_RESERVE_EXTRA(terrain->selection, count)
               ? JOY_OK
               : joy_fail_out_of_memory(&terrain->stateful.error);
}

JoyStatus joy_terrain_select_tiles(JoyTerrain *terrain, const double *viewer, double range,
                                   bool as_if_resident, const JoySelectedTile **tiles,
                                   uint32_t *count) {
    JoyError *error = &terrain->stateful.error;
    for (int axis = 0; axis < 3; axis++) {
        if (!joy_check_terrain_number(error, "viewer", viewer[axis], -MAX_VIEWER, MAX_VIEWER)) {
            return error->status;
        }
    }
    if (!joy_check_terrain_number(error, "range", range, 0.0, MAX_RANGE)) {
        return error->status;
    }
    Viewer seen = {{viewer[0], viewer[2]}, .range = range, .as_if_resident = as_if_resident};
    seen.altitude = viewer[1] - joy_source_height_near(terrain, seen.place);

    const uint32_t *roots = terrain->settings.root_tiles;
    terrain->selection.count = terrain->frontier.count = 0;
    if (reserve_level(terrain, (uint64_t)roots[0] * roots[1]) != JOY_OK) {
        return error->status;
    }
    for (uint32_t i = 0; i < roots[0] * roots[1]; i++) {
        ARRAY_PUSH(terrain->frontier) = tile_code(i / roots[1], i % roots[1]);
    }
    for (int32_t level = top_level(terrain); terrain->frontier.count > 0; level--) {
        if (reserve_level(terrain, terrain->frontier.count) != JOY_OK) {
            return error->status;
        }
        descend(terrain, level, &seen);
    }
    *tiles = terrain->selection.items;
    *count = terrain->selection.count;
    return JOY_OK;
}

// Metres between the samples on either side of this one. At the surface's edge one of them is
// itself.
static double span_around(const JoyTerrain *terrain, int32_t level, int axis, uint32_t index) {
    uint32_t last = tiles_across(terrain, level, axis) * terrain->settings.tile_cells;
    return (index == 0 || index == last ? 1.0 : 2.0) * cell_size(terrain, level, axis);
}

// `heights` has an apron of 1.
static void write_vertices(const JoyTerrain *terrain, JoyTileKey key, const float *heights,
                           JoyVec3 *positions, JoyVec3 *normals) {
    uint32_t cells = terrain->settings.tile_cells;
    ptrdiff_t side = (ptrdiff_t)cells + 3;
    for (uint32_t z = 0; z <= cells; z++) {
        const float *height = heights + ((ptrdiff_t)z + 1) * side + 1;
        uint32_t row = key.z * cells + z;
        for (uint32_t column = key.x * cells; column <= (key.x + 1) * cells; column++, height++) {
            *positions++ = (JoyVec3){(float)sample_place(terrain, key.level, 0, column), *height,
                                     (float)sample_place(terrain, key.level, 1, row)};
            *normals++ = normal_of_slopes(
                ((double)height[1] - height[-1]) / span_around(terrain, key.level, 0, column),
                ((double)height[side] - height[-side]) / span_around(terrain, key.level, 1, row));
        }
    }
}

// On a seam, an odd vertex gives way to the even one before it.
static uint32_t stitched_vertex(uint32_t cells, uint32_t seams, uint32_t x, uint32_t z) {
    if ((x == 0 && seams & JOY_SEAM_LOW_X) || (x == cells && seams & JOY_SEAM_HIGH_X)) {
        z -= z % 2;
    }
    if ((z == 0 && seams & JOY_SEAM_LOW_Z) || (z == cells && seams & JOY_SEAM_HIGH_Z)) {
        x -= x % 2;
    }
    return z * (cells + 1) + x;
}

static void add_triangle(JoyTerrain *terrain, uint32_t a, uint32_t b, uint32_t c) {
    if (a != b && b != c && c != a) {
        ARRAY_PUSH(terrain->indices) = a;
        ARRAY_PUSH(terrain->indices) = b;
        ARRAY_PUSH(terrain->indices) = c;
    }
}

static void write_triangles(JoyTerrain *terrain, uint32_t seams) {
    uint32_t cells = terrain->settings.tile_cells;
    terrain->indices.count = 0;
    for (uint32_t z = 0; z < cells; z++) {
        for (uint32_t x = 0; x < cells; x++) {
            uint32_t a = stitched_vertex(cells, seams, x, z);
            uint32_t d = stitched_vertex(cells, seams, x + 1, z + 1);
            add_triangle(terrain, a, d, stitched_vertex(cells, seams, x + 1, z));
            add_triangle(terrain, a, stitched_vertex(cells, seams, x, z + 1), d);
        }
    }
}

JoyStatus joy_terrain_tile_mesh(JoyTerrain *terrain, const JoyTileKey *key, uint32_t seams,
                                JoyTileMesh *mesh) {
    JoyError *error = &terrain->stateful.error;
    if (!joy_check_tile_resident(error, terrain, *key) ||
        !joy_check_count(error, "seams", seams, 0, ALL_SEAMS)) {
        return error->status;
    }
    uint32_t cells = terrain->settings.tile_cells;
    uint32_t count = (cells + 1) * (cells + 1);
    const float *heights = joy_sample_tile(terrain, *key, 1);
    if (!heights || !ARRAY_RESERVE(terrain->vertices, 2ULL * count) ||
        !ARRAY_RESERVE(terrain->indices, 6ULL * cells * cells)) {
        return joy_fail_out_of_memory(error);
    }
    JoyVec3 *positions = terrain->vertices.items;
    write_vertices(terrain, *key, heights, positions, positions + count);
    write_triangles(terrain, seams);
    *mesh = (JoyTileMesh){positions, positions + count, terrain->indices.items, count,
                          terrain->indices.count};
    return JOY_OK;
}
