// Building a triangle mesh.
#include "core/hash.h"
#include "geometry/parts/triangles.h"

enum { MAX_TRIANGLES = JOY_MAX_TRIANGLES, MAX_POSITIONS = 3 * MAX_TRIANGLES };

// Only positions that were chosen to collide in the hash make a search this long. They stay
// unwelded, so that building takes linear time.
enum { MAX_WELD_PROBES = 128 };

// Rounding alone can turn the normal of a triangle whose width is below both of these shares: of
// its length, and of its distance from the origin.
static const double SLIVER_SHARE = 1e-3;
static const double ROUNDING_SHARE = 1e-6;

// The positions follow, as three f32 each, and then the indices as u32.
typedef struct StoredMesh {
    uint32_t type;
    uint32_t position_count;
    uint32_t index_count; // 0 if every three positions are a triangle
} StoredMesh;

static uint64_t stored_size(StoredMesh header) {
    return sizeof header + (uint64_t)header.position_count * sizeof(JoyVec3) +
           (uint64_t)header.index_count * sizeof(uint32_t);
}

static void destroy(JoyAsset *asset) {
    joy_free(((Mesh *)asset)->next_corners);
    joy_assembly_destroy(asset);
}

static bool check_counts(JoyError *error, StoredMesh header, bool has_indices) {
    const char *path = has_indices ? "indices" : "positions";
    uint32_t corners = has_indices ? header.index_count : header.position_count;
    if (!joy_check_limit(error, "positions", header.position_count, MAX_POSITIONS, "points") ||
        !joy_check_limit(error, path, corners / 3, MAX_TRIANGLES, "triangles")) {
        return false;
    }
    if (corners == 0 || corners % 3 != 0) {
        joy_fail(error, JOY_INVALID_ARGUMENT, path,
                 "must give 3 corners for each of 1 or more triangles, got %u", corners);
        return false;
    }
    return true;
}

static bool check_indices(JoyError *error, const uint32_t *indices, StoredMesh header) {
    for (uint32_t i = 0; indices && i < header.index_count; i++) {
        if (indices[i] >= header.position_count) {
            joy_fail(error, JOY_INVALID_ARGUMENT, "indices",
                     "must be below the number of positions, %u, got %u at index %u",
                     header.position_count, indices[i], i);
            return false;
        }
    }
    return true;
}

static uint32_t hash_position(JoyVec3 position) {
    position = vec3_add(position, VEC3_ZERO); // turns -0 into 0
    uint32_t bits[3];
    memcpy(bits, &position, sizeof bits);
    return (uint32_t)hash_combine(hash_combine(bits[0], (uint64_t)bits[1] << 32), bits[2]);
}

// Gives each position the index of the first that equals it. False if memory ran out.
static bool weld(const JoyVec3 *positions, uint32_t count, uint32_t *firsts) {
    uint32_t size = 4;
    while (size < 2 * count) {
        size *= 2;
    }
    uint32_t *table = joy_allocate_zeroed(size, sizeof *table); // 1 + an index, or 0
    if (!table) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        JoyVec3 position = positions[i];
        uint32_t cell = hash_position(position) & (size - 1);
        firsts[i] = i;
        for (int probe = 0; probe < MAX_WELD_PROBES; probe++, cell = (cell + 1) & (size - 1)) {
            if (table[cell] == 0) {
                table[cell] = i + 1;
                break;
            }
            if (vec3_same(positions[table[cell] - 1], position)) {
                firsts[i] = table[cell] - 1;
                break;
            }
        }
    }
    joy_free(table);
    return true;
}

// Links the corners that are not marked with NO_INDEX into rings. False if memory ran out.
static bool link_corners(Mesh *mesh, uint32_t position_count) {
    uint32_t *next = mesh->next_corners;
    uint32_t *firsts = joy_allocate(2 * sizeof *firsts * position_count);
    if (!firsts || !weld(mesh->positions, position_count, firsts)) {
        joy_free(firsts);
        return false;
    }
    uint32_t *rings = firsts + position_count; // the latest corner at each place
    memset(rings, 0xff, position_count * sizeof *rings);
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        if (next[corner] != NO_INDEX) {
            uint32_t *ring = &rings[firsts[mesh->indices ? mesh->indices[corner] : corner]];
            if (*ring != NO_INDEX) {
                next[corner] = next[*ring];
                next[*ring] = corner;
            }
            *ring = corner;
        }
    }
    joy_free(firsts);
    return true;
}

// Puts the triangles with any area in the tree. Each corner becomes a ring of its own, or is marked
// with NO_INDEX. False if all are marked.
static bool place_triangles(Mesh *mesh, Tree *tree) {
    bool has_face = false;
    for (uint32_t first = 0; first < mesh->corner_count; first += 3) {
        JoyVec3 a = *mesh_position(mesh, first);
        JoyVec3 b = *mesh_position(mesh, first + 1);
        JoyVec3 c = *mesh_position(mesh, first + 2);
        Aabb box = {vec3_min(vec3_min(a, b), c), vec3_max(vec3_max(a, b), c)};
        double cross[3];
        double squared = cross_in_doubles(vec3_sub(b, a), vec3_sub(c, a), cross);
        if (squared > 0.0) {
            joy_tree_place(tree, first / 3, box);
        }
        double length = largest_component(vec3_sub(box.max, box.min));
        double by_length = SLIVER_SHARE * length * length;
        double by_rounding =
            ROUNDING_SHARE * largest_component(vec3_max(vec3_negate(box.min), box.max)) * length;
        bool is_face = squared > by_length * by_length || squared > by_rounding * by_rounding;
        has_face = has_face || is_face;
        for (uint32_t k = 0; k < 3; k++) {
            mesh->next_corners[first + k] = is_face ? first + k : NO_INDEX;
        }
    }
    return has_face;
}

// Checks what is stored, whose counts are right, and derives the rest from it.
static JoyStatus build(Mesh *mesh, StoredMesh header, JoyError *error) {
    mesh->positions = (const JoyVec3 *)(mesh->assembly.stored + sizeof header);
    if (header.index_count > 0) {
        mesh->indices = (const uint32_t *)(mesh->positions + header.position_count);
    }
    mesh->corner_count = mesh->indices ? header.index_count : header.position_count;
    if (!joy_check_coordinates(error, "positions", (const float *)mesh->positions,
                               3 * header.position_count, 3) ||
        !check_indices(error, mesh->indices, header)) {
        return error->status;
    }

    Tree tree = {0};
    mesh->next_corners = joy_allocate(mesh->corner_count * sizeof *mesh->next_corners);
    bool has_room = mesh->next_corners &&
                    joy_tree_reserve(&tree, mesh->corner_count / 3, mesh->corner_count / 3);
    bool has_area = has_room && place_triangles(mesh, &tree);
    bool is_whole = has_area && link_corners(mesh, header.position_count);
    if (joy_assembly_take_tree(&mesh->assembly, &tree, is_whole)) {
        return JOY_OK;
    }
    if (has_room && !has_area) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "positions",
                        "must give at least 1 triangle with some area, got none");
    }
    return joy_fail_out_of_memory(error);
}

static JoyStatus create(StoredMesh header, const void *positions, const void *indices,
                        JoyShape **shape, JoyError *error) {
    if (!check_counts(error, header, indices != NULL)) {
        return error->status;
    }
    Mesh *mesh = joy_assembly_create(sizeof *mesh, SHAPE_MESH, destroy);
    if (!mesh || !joy_assembly_store(&mesh->assembly, NULL, (size_t)stored_size(header))) {
        return joy_assembly_finish((Assembly *)mesh, joy_fail_out_of_memory(error), shape);
    }
    uint8_t *stored = mesh->assembly.stored;
    size_t position_bytes = header.position_count * sizeof(JoyVec3);
    memcpy(stored, &header, sizeof header);
    memcpy(stored + sizeof header, positions, position_bytes);
    if (indices) {
        memcpy(stored + sizeof header + position_bytes, indices,
               header.index_count * sizeof(uint32_t));
    }
    return joy_assembly_finish(&mesh->assembly, build(mesh, header, error), shape);
}

JoyStatus joy_shape_create_mesh(const JoyVec3 *positions, uint32_t position_count,
                                const uint32_t *indices, uint32_t index_count, JoyShape **shape,
                                JoyError *error) {
    if (!positions) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "positions",
                        "must give at least 3 points, got none");
    }
    StoredMesh header = {SHAPE_MESH, position_count, indices ? index_count : 0};
    return create(header, positions, indices, shape, error);
}

JoyStatus joy_mesh_read(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error) {
    StoredMesh header = {0};
    memcpy(&header, data, size < sizeof header ? size : sizeof header);
    if (stored_size(header) != size) {
        return joy_fail_stored_length(error);
    }
    const uint8_t *positions = data + sizeof header;
    const uint8_t *indices = positions + header.position_count * sizeof(JoyVec3);
    return create(header, positions, header.index_count ? indices : NULL, shape, error);
}

// The corner that is `steps` further round the same triangle.
JOY_INLINE uint32_t corner_after(uint32_t corner, uint32_t steps) {
    return corner + steps - (corner % 3 + steps < 3 ? 0 : 3);
}

void joy_mesh_fan(const Shape *shape, uint32_t part, uint32_t corner, Fan *fan) {
    const Mesh *mesh = (const Mesh *)shape->asset;
    uint32_t start = 3 * part + corner;
    JoyVec3 hub = mesh_corner(shape, start);
    uint32_t at = start;
    uint32_t count = 0;
    do {
        fan->spokes[count++] = vec3_sub(mesh_corner(shape, corner_after(at, 1)), hub);
        fan->spokes[count++] = vec3_sub(mesh_corner(shape, corner_after(at, 2)), hub);
        at = mesh->next_corners[at];
    } while (at != start && count < 2 * MAX_FAN_BLADES);
    fan->spoke_count = count;
    fan->is_cut_short = at != start;
}

// Lists the far corners of the other triangles that have the side from `start` to `end`, as far as
// the ring at `start` is followed. False if that is not all the way round.
static bool list_wings(const Mesh *mesh, uint32_t start, uint32_t end,
                       uint32_t wings[MAX_FAN_BLADES], uint32_t *count) {
    JoyVec3 target = *mesh_position(mesh, end);
    uint32_t at = mesh->next_corners[start];
    *count = 0;
    for (int blade = 1; at != start && blade < MAX_FAN_BLADES; blade++) {
        uint32_t second = corner_after(at, 1);
        uint32_t third = corner_after(at, 2);
        if (vec3_same(*mesh_position(mesh, second), target)) {
            wings[(*count)++] = third;
        } else if (vec3_same(*mesh_position(mesh, third), target)) {
            wings[(*count)++] = second;
        }
        at = mesh->next_corners[at];
    }
    return at == start;
}

void joy_mesh_wings(const Shape *shape, const Triangle *triangle, uint32_t from, uint32_t to,
                    Fan *fan) {
    const Mesh *mesh = (const Mesh *)shape->asset;
    uint32_t first = 3 * triangle->part;
    uint32_t wings[MAX_FAN_BLADES];
    uint32_t count;
    fan->is_cut_short = !list_wings(mesh, first + from, first + to, wings, &count) &&
                        !list_wings(mesh, first + to, first + from, wings, &count);
    fan->spoke_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        JoyVec3 tip = mesh_corner(shape, wings[i]);
        // A copy of the triangle, such as its back face, is no neighbour.
        if (!vec3_same(tip, triangle->corners[3 - from - to])) {
            fan->spokes[fan->spoke_count++] =
                vec3_sub(triangle->corners[to], triangle->corners[from]);
            fan->spokes[fan->spoke_count++] = vec3_sub(tip, triangle->corners[from]);
        }
    }
}

bool joy_mesh_side_is_first(const Shape *shape, uint32_t part, uint32_t corner) {
    uint32_t start = 3 * part + corner;
    uint32_t wings[MAX_FAN_BLADES];
    uint32_t count;
    list_wings((const Mesh *)shape->asset, start, corner_after(start, 1), wings, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (wings[i] < start) {
            return false;
        }
    }
    return true;
}
