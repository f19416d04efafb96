// Building a triangle mesh.
#include "core/hash.h"
#include "geometry/parts/triangles.h"

enum { MAX_TRIANGLES = 1 << 22, MAX_POSITIONS = 3 * MAX_TRIANGLES };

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
    for (uint32_t i = 0; i < header.index_count; i++) {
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
        for (; table[cell] != 0; cell = (cell + 1) & (size - 1)) {
            if (vec3_same(positions[table[cell] - 1], position)) {
                break;
            }
        }
        table[cell] = table[cell] ? table[cell] : i + 1;
        firsts[i] = table[cell] - 1;
    }
    joy_free(table);
    return true;
}

// Links the corners of the triangles in the tree into rings. False if memory ran out.
static bool link_corners(Mesh *mesh, uint32_t position_count, const Tree *tree) {
    uint32_t *next = mesh->next_corners = joy_allocate(mesh->corner_count * sizeof *next);
    uint32_t *firsts = joy_allocate(2 * sizeof *firsts * position_count);
    if (!next || !firsts || !weld(mesh->positions, position_count, firsts)) {
        joy_free(firsts);
        return false;
    }
    uint32_t *rings = firsts + position_count; // the latest corner at each place
    memset(rings, 0xff, position_count * sizeof *rings);
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        if (!tree_contains(tree, corner / 3)) {
            next[corner] = NO_INDEX;
            continue;
        }
        uint32_t *ring = &rings[firsts[mesh->indices ? mesh->indices[corner] : corner]];
        next[corner] = corner;
        if (*ring != NO_INDEX) {
            next[corner] = next[*ring];
            next[*ring] = corner;
        }
        *ring = corner;
    }
    joy_free(firsts);
    return true;
}

static void place_triangles(const Mesh *mesh, Tree *tree) {
    for (uint32_t part = 0; part < mesh->corner_count / 3; part++) {
        JoyVec3 corners[3];
        Aabb box = EMPTY_BOX;
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = mesh_corner(mesh, vec3_splat(1.0f), 3 * part + k);
            box = aabb_union(box, (Aabb){corners[k], corners[k]});
        }
        JoyVec3 normal;
        if (triangle_normal(corners, &normal)) {
            joy_tree_place(tree, part, box);
        }
    }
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
    bool has_room = joy_tree_reserve(&tree, mesh->corner_count / 3, mesh->corner_count / 3);
    if (has_room) {
        place_triangles(mesh, &tree);
    }
    bool has_area = tree.counts.leaves > 0;
    bool is_whole = has_area && link_corners(mesh, header.position_count, &tree);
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

void joy_mesh_fan(const Shape *shape, uint32_t part, uint32_t corner, Fan *fan) {
    const Mesh *mesh = (const Mesh *)shape->asset;
    uint32_t start = 3 * part + corner;
    JoyVec3 hub = mesh_corner(mesh, shape->scale, start);
    uint32_t at = start;
    fan->spoke_count = 0;
    do {
        for (uint32_t k = 1; k < 3; k++) {
            JoyVec3 tip = mesh_corner(mesh, shape->scale, at - at % 3 + (at + k) % 3);
            fan->spokes[fan->spoke_count++] = vec3_sub(tip, hub);
        }
        at = mesh->next_corners[at];
    } while (at != start && fan->spoke_count < 2 * MAX_FAN_BLADES);
    fan->is_cut_short = at != start;
}

bool joy_mesh_side_is_first(const Shape *shape, uint32_t part, uint32_t corner) {
    const Mesh *mesh = (const Mesh *)shape->asset;
    uint32_t start = 3 * part + corner;
    JoyVec3 end = mesh_corner(mesh, shape->scale, 3 * part + (corner + 1) % 3);
    uint32_t at = mesh->next_corners[start];
    for (int blade = 1; at != start && blade < MAX_FAN_BLADES; blade++) {
        for (uint32_t k = 1; at < start && k < 3; k++) {
            if (vec3_same(mesh_corner(mesh, shape->scale, at - at % 3 + (at + k) % 3), end)) {
                return false;
            }
        }
        at = mesh->next_corners[at];
    }
    return true;
}
