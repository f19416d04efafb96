// The mesh of a structure's active chunks. Each place in it remembers what it shows, so that only
// what differs is written.
#include <float.h>
#include <string.h>

#include "destruction/structure.h"

enum { FACES = 6, TINT_NONE = 3 };

static const char *const TINTED_MATERIALS[] = {"frame", "interior"};
static const float TINTS[][4] = {
    {0.18f, 0.22f, 0.26f, 1.0f}, {0.42f, 0.2f, 0.08f, 1.0f}, {0.94f, 0.32f, 0.035f, 1.0f}};

// Bits 0, 1 and 2 choose the upper side along X, Y and Z. The faces are -Z, +Z, -X, +X, -Y, +Y.
static const uint8_t CORNERS[JOY_CHUNK_VERTICES] = {0, 1, 3, 2, 4, 6, 7, 5, 0, 2, 6, 4,
                                                    1, 5, 7, 3, 0, 4, 5, 1, 2, 3, 7, 6};
static const uint8_t FACE_TRIANGLES[] = {0, 2, 1, 0, 3, 2};

typedef struct ChunkVectors {
    float values[JOY_CHUNK_VERTICES][3];
} ChunkVectors;

typedef struct ChunkColors {
    float values[JOY_CHUNK_VERTICES][4];
} ChunkColors;

// One block, which starts at `chunks`. Normals and indices are written once and for all.
static bool allocate_mesh(MeshCache *mesh, uint32_t count) {
    size_t room = count + 1;
    mesh->chunks = joy_allocate(room * (2 * sizeof(ChunkVectors) + sizeof(ChunkColors) +
                                        (JOY_CHUNK_INDICES + 1) * sizeof(uint32_t) + 1));
    if (!mesh->chunks) {
        return false;
    }
    uint32_t *indices = mesh->chunks + room;
    ChunkVectors *positions = (ChunkVectors *)(indices + room * JOY_CHUNK_INDICES);
    ChunkVectors *normals = positions + room;
    ChunkColors *colors = (ChunkColors *)(normals + room);
    mesh->tints = memset(colors + room, TINT_NONE, room);
    mesh->view = (JoyChunkMesh){(float *)positions, (float *)normals, (float *)colors, indices};
    mesh->first_stale = 0;
    ChunkVectors outward = {0};
    for (uint32_t vertex = 0; vertex < JOY_CHUNK_VERTICES; vertex++) {
        outward.values[vertex][(vertex / 8 + 2) % 3] = vertex / 4 % 2 ? 1.0f : -1.0f;
    }
    for (uint32_t place = 0; place < count; place++) {
        normals[place] = outward;
    }
    for (uint32_t face = 0; face < count * FACES; face++) {
        for (size_t i = 0; i < sizeof FACE_TRIANGLES; i++) {
            *indices++ = 4 * face + FACE_TRIANGLES[i];
        }
    }
    return true;
}

static uint8_t tint_of(const char *material) {
    uint8_t tint = 0;
    while (tint < 2 && (*material != *TINTED_MATERIALS[tint] ||
                        strcmp(material, TINTED_MATERIALS[tint]) != 0)) {
        tint++;
    }
    return tint;
}

static float narrowed(double value) {
    return (float)(value > FLT_MAX ? FLT_MAX : value < -FLT_MAX ? -FLT_MAX : value);
}

static void show_chunk(MeshCache *mesh, const ChunkPlan *plan, uint32_t place, uint32_t chunk) {
    const ChunkBox *box = &plan->boxes[chunk];
    float sides[3][2];
    for (int axis = 0; axis < 3; axis++) {
        sides[axis][0] = narrowed(box->center[axis] - box->size[axis] / 2);
        sides[axis][1] = narrowed(box->center[axis] + box->size[axis] / 2);
    }
    ChunkVectors *positions = (ChunkVectors *)mesh->view.positions + place;
#pragma GCC unroll 24
    for (int vertex = 0; vertex < JOY_CHUNK_VERTICES; vertex++) {
        positions->values[vertex][0] = sides[0][CORNERS[vertex] & 1];
        positions->values[vertex][1] = sides[1][CORNERS[vertex] >> 1 & 1];
        positions->values[vertex][2] = sides[2][CORNERS[vertex] >> 2];
    }
    mesh->chunks[place] = chunk;
    uint8_t tint = tint_of(plan_text(plan, plan->traits[chunk].material));
    if (tint != mesh->tints[place]) {
        mesh->tints[place] = tint;
        ChunkColors *colors = (ChunkColors *)mesh->view.colors + place;
        for (int vertex = 0; vertex < JOY_CHUNK_VERTICES; vertex++) {
            memcpy(colors->values[vertex], TINTS[tint], sizeof *TINTS);
        }
    }
}

// How many of the chunks on show come before this one.
static uint32_t place_of(const MeshCache *mesh, uint32_t chunk) {
    uint32_t low = 0;
    for (uint32_t high = mesh->view.chunk_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (mesh->chunks[middle] < chunk) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void refresh(JoyStructure *structure) {
    MeshCache *mesh = &structure->mesh;
    JoyChunkMesh *view = &mesh->view;
    uint32_t place = place_of(mesh, mesh->first_stale);
    uint32_t first = 0;
    uint32_t end = 0;
    for (uint32_t chunk = mesh->first_stale; chunk < structure->plan->count; chunk++) {
        if (!chunk_is_active(structure, chunk)) {
            continue;
        }
        if (place >= view->chunk_count || mesh->chunks[place] != chunk) {
            show_chunk(mesh, structure->plan, place, chunk);
            first = end > 0 ? first : place;
            end = place + 1;
        }
        place++;
    }
    if (end > 0 || place != view->chunk_count) {
        view->chunk_count = place;
        view->first_changed = first;
        view->changed_count = end - first;
        view->version++;
    }
    mesh->first_stale = structure->plan->count;
}

JoyStatus joy_structure_mesh(JoyStructure *structure, JoyChunkMesh *mesh) {
    if (!structure->mesh.chunks && !allocate_mesh(&structure->mesh, structure->plan->count)) {
        return joy_fail_out_of_memory(&structure->stateful.error);
    }
    if (structure->mesh.first_stale < structure->plan->count) {
        refresh(structure);
    }
    *mesh = structure->mesh.view;
    return JOY_OK;
}
