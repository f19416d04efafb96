// Replays what Joy recorded, as tests/js/destruction/reference.test.mjs does in wasm.
#include "core/json/json.h"
#include "gameplay/levels.h"
#include "physics/rig.h"

enum { MOST_CHUNKS = 128 };

static uint32_t compared; // of the file's values

static cJSON *read_reference(void) {
    JoyBytes text = test_read_joy_sample("destruction-reference.json");
    cJSON *root = NULL;
    JoyError error;
    CHECK_OK(joy_json_parse((const char *)text.data, text.size, &root, &error));
    joy_bytes_free(&text);
    compared = 0;
    return root;
}

static const cJSON *at(const cJSON *object, const char *key) {
    const cJSON *member = json_member(object, key);
    if (!member) {
        test_fail(__FILE__, __LINE__, "there is no %s", key);
    }
    return member;
}

static double number_at(const cJSON *object, const char *key) {
    return at(object, key)->valuedouble;
}

static void read_vector(const cJSON *object, const char *key, double *vector) {
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = cJSON_GetArrayItem(at(object, key), axis)->valuedouble;
    }
}

// Each of these compares one value, and gives the next of its list.

static const cJSON *expect_number(const cJSON *recorded, double actual) {
    CHECK(recorded && cJSON_IsNumber(recorded));
    CHECK_NEAR(actual, recorded->valuedouble, 0);
    compared++;
    return recorded->next;
}

static const cJSON *expect_rounded(const cJSON *recorded, float actual) {
    CHECK(recorded && actual == (float)recorded->valuedouble);
    compared++;
    return recorded->next;
}

static const cJSON *expect_text(const cJSON *recorded, const char *actual) {
    CHECK(recorded && cJSON_IsString(recorded));
    CHECK_TEXT(actual, recorded->valuestring);
    compared++;
    return recorded->next;
}

static const cJSON *expect_type(const cJSON *recorded, int type) {
    CHECK(recorded && (recorded->type & 0xff) == type);
    compared++;
    return recorded->next;
}

static JoyStructure *make_structure(const cJSON *recorded) {
    static JoyChunkDefinition chunks[MOST_CHUNKS];
    uint32_t count = 0;
    for (const cJSON *item = at(recorded, "definitions")->child; item; item = item->next) {
        CHECK(count < MOST_CHUNKS);
        JoyChunkDefinition *chunk = &chunks[count++];
        chunk->id = at(item, "id")->valuestring;
        chunk->material = at(item, "material")->valuestring;
        chunk->hit_points = number_at(item, "hitPoints");
        read_vector(item, "center", chunk->center);
        read_vector(item, "size", chunk->size);
    }
    const cJSON *given = json_member(recorded, "support");
    JoyChunkSupportOptions support = {0};
    if (given) {
        const cJSON *tolerance = json_member(given, "contactTolerance");
        support = (JoyChunkSupportOptions){number_at(given, "groundHeight"),
                                           number_at(given, "maximumCantileverDistance"),
                                           tolerance ? tolerance->valuedouble : 0.0001};
    }
    JoyStructure *structure = NULL;
    JoyError error;
    CHECK_OK(joy_structure_create(chunks, count, given ? &support : NULL, &structure, &error));
    return structure;
}

static JoyChunkDefinition definition_of(const JoyStructure *structure, uint32_t chunk) {
    JoyChunkDefinition definition;
    CHECK(joy_structure_definition(structure, chunk, &definition));
    return definition;
}

static void expect_state(const cJSON *recorded, const JoyStructure *structure) {
    char digits[3][MOST_CHUNKS + 1] = {0};
    const cJSON *remaining = at(recorded, "remaining")->child;
    const cJSON *lateral = at(recorded, "lateral")->child;
    JoyChunkState state;
    for (uint32_t chunk = 0; joy_structure_chunk_state(structure, chunk, &state); chunk++) {
        remaining = expect_number(remaining, state.remaining_hit_points);
        lateral = state.supported ? expect_number(lateral, state.lateral_distance)
                                  : expect_type(lateral, cJSON_NULL);
        digits[0][chunk] = "01"[state.active];
        digits[1][chunk] = "01"[state.anchored];
        digits[2][chunk] = "01"[state.supported];
    }
    expect_text(at(recorded, "active"), digits[0]);
    expect_text(at(recorded, "anchored"), digits[1]);
    expect_text(at(recorded, "supported"), digits[2]);
}

static void expect_ids(const cJSON *recorded, const JoyStructure *structure, const uint32_t *chunks,
                       uint32_t count) {
    const cJSON *id = recorded->child;
    for (uint32_t i = 0; i < count; i++) {
        id = expect_text(id, definition_of(structure, chunks[i]).id);
    }
    CHECK(!id);
}

static void expect_change(const cJSON *recorded, JoyStructure *structure,
                          JoyStatus (*change)(JoyStructure *, JoyChunkChangeSet *)) {
    JoyChunkChangeSet made;
    CHECK_OK(change(structure, &made));
    expect_number(at(recorded, "revision"), made.revision);
    expect_number(at(recorded, "activeChunkCount"), made.active_count);
    expect_ids(at(recorded, "removed"), structure, made.removed, made.removed_count);
    expect_ids(at(recorded, "detached"), structure,
               made.removed + made.removed_count - made.detached_count, made.detached_count);
}

static void queue_hit(JoyStructure *structure, const double *center, double radius, double damage) {
    JoyRadialDamage hit = {{center[0], center[1], center[2]}, radius, damage};
    CHECK_OK(joy_structure_queue_damage(structure, &hit));
}

static void shoot(const cJSON *step, JoyStructure *structure) {
    double origin[3];
    double direction[3];
    read_vector(step, "origin", origin);
    read_vector(step, "direction", direction);
    JoyChunkHit hit;
    CHECK_OK(joy_structure_raycast(structure, origin, direction, 60, &hit));
    const cJSON *ray = at(step, "ray");
    if (!hit.is_hit) {
        expect_type(ray, cJSON_NULL);
        return;
    }
    expect_text(at(ray, "chunk"), definition_of(structure, hit.chunk).id);
    expect_number(at(ray, "distance"), hit.distance);
    for (int axis = 0; axis < 3; axis++) {
        expect_number(cJSON_GetArrayItem(at(ray, "point"), axis), hit.point[axis]);
    }
    queue_hit(structure, hit.point, number_at(step, "radius"), number_at(step, "damage"));
}

// The recording game's own rule: a tower that is nearly half gone loses its footing.
static void collapse_if_weak(const cJSON *step, JoyStructure *structure) {
    double share =
        (double)joy_structure_active_chunk_count(structure) / joy_structure_chunk_count(structure);
    if (share == 0 || share >= 0.55) {
        return;
    }
    uint32_t anchors[MOST_CHUNKS];
    uint32_t count = 0;
    JoyChunkState state;
    for (uint32_t i = 0; joy_structure_chunk_state(structure, i, &state); i++) {
        JoyChunkDefinition chunk = definition_of(structure, i);
        if (state.active && chunk.center[1] - chunk.size[1] / 2 <= 0.001) {
            anchors[count++] = i;
            queue_hit(structure, chunk.center, 0.01, chunk.hit_points * 100);
        }
    }
    expect_ids(at(step, "collapseAnchors"), structure, anchors, count);
    expect_change(at(step, "collapse"), structure, joy_structure_commit);
}

static void blast(const cJSON *step, JoyStructure *structure) {
    static const double PROBES[3][3] = {{40, 1, -12}, {36.25, 1, -14.5}, {46.25, 14.4, -12}};
    const cJSON *hit = at(step, "blast");
    double center[3];
    read_vector(hit, "center", center);
    queue_hit(structure, center, number_at(hit, "radius"), number_at(hit, "damage"));
    expect_change(at(step, "change"), structure, joy_structure_commit);
    collapse_if_weak(step, structure);
    const cJSON *occupancy = at(step, "occupancy")->child;
    for (int i = 0; i < 3; i++) {
        bool is_clear = false;
        CHECK_OK(
            joy_structure_can_occupy(structure, PROBES[i], (double[]){0.6, 0.9, 0.6}, &is_clear));
        occupancy = expect_type(occupancy, is_clear ? cJSON_True : cJSON_False);
    }
}

// The recorded indices are the mesh's last, and each triangle is wound the other way.
static void expect_indices(const cJSON *recorded, JoyChunkMesh mesh) {
    uint32_t end = mesh.chunk_count * JOY_CHUNK_INDICES;
    const cJSON *index = recorded->child;
    for (uint32_t i = end - (uint32_t)cJSON_GetArraySize(recorded); i < end; i++) {
        index = expect_number(index, mesh.indices[i - i % 3 + (3 - i % 3) % 3]);
    }
}

static double unrounded(float value, const double *choices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if ((float)choices[i] == value) {
            return choices[i];
        }
    }
    test_fail(__FILE__, __LINE__, "%g does not belong in the mesh", value);
}

// Sums of f32 are not Joy's, so each value is first traced to the f64 that rounds to it.
static void expect_sums(const cJSON *step, const JoyStructure *structure, JoyChunkMesh mesh) {
    static const double SHADES[] = {0.18, 0.22, 0.26, 0.42, 0.2, 0.08, 0.94, 0.32, 0.035};
    double positions = 0;
    double colors = 0;
    uint32_t scalar = 0;
    JoyChunkState state;
    for (uint32_t i = 0; joy_structure_chunk_state(structure, i, &state); i++) {
        JoyChunkDefinition chunk = definition_of(structure, i);
        for (int k = 0; state.active && k < 3 * JOY_CHUNK_VERTICES; k++, scalar++) {
            double sides[] = {chunk.center[k % 3] - chunk.size[k % 3] / 2,
                              chunk.center[k % 3] + chunk.size[k % 3] / 2};
            positions += unrounded(mesh.positions[scalar], sides, 2);
            colors += unrounded(mesh.colors[scalar + scalar / 3], SHADES, COUNT_OF(SHADES));
        }
    }
    expect_number(at(step, "positionSum"), positions);
    expect_number(at(step, "colorSum"), colors);
}

static JoyChunkMesh mesh_like(const cJSON *recorded, JoyStructure *structure) {
    JoyChunkMesh mesh;
    CHECK_OK(joy_structure_mesh(structure, &mesh));
    expect_number(at(at(recorded, "metadata"), "chunkCount"), mesh.chunk_count);
    return mesh;
}

static void expect_mesh_summary(const cJSON *step, JoyStructure *structure) {
    JoyChunkMesh mesh = mesh_like(step, structure);
    expect_number(at(step, "positionsLength"), mesh.chunk_count * JOY_CHUNK_VERTICES * 3);
    expect_number(at(step, "indicesLength"), mesh.chunk_count * JOY_CHUNK_INDICES);
    expect_sums(step, structure, mesh);
    expect_indices(at(step, "lastIndices"), mesh);
    const cJSON *position = at(step, "firstPositions")->child;
    const cJSON *color = at(step, "firstColors")->child;
    for (uint32_t i = 0; position; i++) {
        position = expect_rounded(position, mesh.positions[i]);
        color = expect_rounded(color, mesh.colors[i + i / 3]);
    }
}

static bool is_kind(const cJSON *step, const char *kind) {
    return strcmp(at(step, "kind")->valuestring, kind) == 0;
}

static void replay_step(const cJSON *step, JoyStructure *structure) {
    if (is_kind(step, "initial")) {
        expect_state(step, structure);
    } else if (is_kind(step, "mesh")) {
        expect_mesh_summary(step, structure);
    } else if (is_kind(step, "blast")) {
        blast(step, structure);
    } else {
        if (is_kind(step, "hit")) {
            shoot(step, structure);
        }
        expect_change(at(step, "change"), structure,
                      is_kind(step, "reset") ? joy_structure_reset : joy_structure_commit);
    }
    if (json_member(step, "state")) {
        expect_state(at(step, "state"), structure);
    }
}

// Both counts leave out `closedInteriorSurfaces`, a constant that only JavaScript has.

TEST(every_step_of_joys_three_structures_gives_joys_values) {
    cJSON *root = read_reference();
    for (const cJSON *recorded = at(root, "cases")->child; recorded; recorded = recorded->next) {
        JoyStructure *structure = make_structure(recorded);
        for (const cJSON *step = at(recorded, "steps")->child; step; step = step->next) {
            replay_step(step, structure);
        }
        joy_structure_release(structure);
    }
    CHECK_NEAR(compared, 7387, 0);
    cJSON_Delete(root);
}

static void expect_rows(const cJSON *recorded, const float *values) {
    for (const cJSON *row = recorded->child; row; row = row->next) {
        for (const cJSON *value = row->child; value;) {
            value = expect_rounded(value, *values++);
        }
    }
}

TEST(a_walls_mesh_is_joys_when_rounded_and_wound_the_other_way) {
    cJSON *root = read_reference();
    JoyStructure *wall = make_structure(at(root, "wall"));
    const cJSON *recorded = at(at(root, "wall"), "mesh");
    JoyChunkMesh mesh = mesh_like(recorded, wall);
    expect_rows(at(recorded, "positions"), mesh.positions);
    expect_rows(at(recorded, "colors"), mesh.colors);
    expect_indices(at(recorded, "indices"), mesh);
    CHECK_NEAR(compared, 817, 0);
    joy_structure_release(wall);
    cJSON_Delete(root);
}
