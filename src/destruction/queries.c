// The calls that read a structure.
#include <string.h>

#include "destruction/checks.h"
#include "destruction/structure.h"

// A ray that moves less than this along an axis is taken not to move along it.
static const double PARALLEL = 1e-9;

double joy_structure_revision(const JoyStructure *structure) { return structure->ledger.revision; }

uint32_t joy_structure_chunk_count(const JoyStructure *structure) { return structure->plan->count; }

uint32_t joy_structure_active_chunk_count(const JoyStructure *structure) {
    return structure->ledger.active_count;
}

bool joy_structure_support(const JoyStructure *structure, JoyChunkSupportOptions *support) {
    if (structure->plan->has_support) {
        *support = structure->plan->support;
    }
    return structure->plan->has_support;
}

bool joy_structure_find_chunk(const JoyStructure *structure, const char *id, uint32_t *chunk) {
    uint32_t found = id ? joy_name_index_find(&structure->plan->ids, id) : JOY_NO_NAME;
    if (found != JOY_NO_NAME) {
        *chunk = found;
    }
    return found != JOY_NO_NAME;
}

bool joy_structure_definition(const JoyStructure *structure, uint32_t chunk,
                              JoyChunkDefinition *definition) {
    const ChunkPlan *plan = structure->plan;
    if (chunk >= plan->count) {
        return false;
    }
    const ChunkTraits *traits = &plan->traits[chunk];
    *definition =
        (JoyChunkDefinition){plan_text(plan, traits->id), plan_text(plan, traits->material),
                             .hit_points = traits->hit_points};
    memcpy(definition->center, plan->boxes[chunk].center, sizeof definition->center);
    memcpy(definition->size, plan->boxes[chunk].size, sizeof definition->size);
    return true;
}

bool joy_structure_chunk_state(const JoyStructure *structure, uint32_t chunk,
                               JoyChunkState *state) {
    if (chunk >= structure->plan->count) {
        return false;
    }
    const Chunk *found = &structure->chunks.items[chunk];
    bool is_supported = found->lateral < INFINITY;
    *state = (JoyChunkState){found->health, is_supported ? found->lateral : 0.0, found->is_active,
                             is_supported && is_anchor(structure->plan, chunk), is_supported};
    return true;
}

// Where the ray enters the bounds, or infinity. It is never later for larger bounds.
static double ray_entry(const ChunkBounds *bounds, const double *origin, const double *direction) {
    double near = 0.0;
    double far = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(direction[axis]) < PARALLEL) {
            if (origin[axis] < bounds->lower[axis] || origin[axis] > bounds->upper[axis]) {
                return INFINITY;
            }
            continue;
        }
        double to_lower = (bounds->lower[axis] - origin[axis]) / direction[axis];
        double to_upper = (bounds->upper[axis] - origin[axis]) / direction[axis];
        double entry = to_lower < to_upper ? to_lower : to_upper;
        double exit = to_lower < to_upper ? to_upper : to_lower;
        near = entry > near ? entry : near;
        far = exit < far ? exit : far;
    }
    return far < near ? INFINITY : near;
}

static void cast_at_leaf(const JoyStructure *structure, uint32_t leaf, const double *origin,
                         const double *direction, JoyChunkHit *best) {
    const ChunkTree *tree = &structure->plan->tree;
    for (uint32_t i = leaf_start(tree, leaf); i < leaf_start(tree, leaf + 1); i++) {
        uint32_t chunk = tree->order[i];
        if (!chunk_is_active(structure, chunk)) {
            continue;
        }
        const ChunkBox *box = &structure->plan->boxes[chunk];
        ChunkBounds bounds;
        for (int axis = 0; axis < 3; axis++) {
            bounds.lower[axis] = box->center[axis] - box->size[axis] / 2;
            bounds.upper[axis] = box->center[axis] + box->size[axis] / 2;
        }
        double distance = ray_entry(&bounds, origin, direction);
        if (distance < best->distance ||
            (distance == best->distance && (!best->is_hit || chunk < best->chunk))) {
            *best = (JoyChunkHit){distance, .chunk = chunk, .is_hit = true};
        }
    }
}

static void cast_below(const JoyStructure *structure, uint32_t node, const double *origin,
                       const double *direction, JoyChunkHit *best) {
    const ChunkTree *tree = &structure->plan->tree;
    if (node >= tree_leaf_count(tree)) {
        cast_at_leaf(structure, node - tree_leaf_count(tree), origin, direction, best);
        return;
    }
    uint32_t first = 2 * node;
    double entries[2] = {ray_entry(&tree->nodes[first], origin, direction),
                         ray_entry(&tree->nodes[first + 1], origin, direction)};
    for (uint32_t turn = 0; turn < 2; turn++) {
        uint32_t side = turn ^ (entries[1] < entries[0]);
        if (entries[side] <= best->distance) {
            cast_below(structure, first + side, origin, direction, best);
        }
    }
}

JoyStatus joy_structure_raycast(JoyStructure *structure, const double *origin,
                                const double *direction, double maximum_distance,
                                JoyChunkHit *hit) {
    JoyError *error = &structure->stateful.error;
    if (!joy_check_doubles(error, "origin", origin, 3, ANY_SIGN) ||
        !joy_check_doubles(error, "direction", direction, 3, ANY_SIGN) ||
        !joy_check_doubles(error, "maximumDistance", &maximum_distance, 1, POSITIVE)) {
        return error->status;
    }
    JoyChunkHit best = {maximum_distance};
    cast_below(structure, 1, origin, direction, &best);
    for (int axis = 0; axis < 3; axis++) {
        best.point[axis] = origin[axis] + direction[axis] * best.distance;
    }
    *hit = best;
    return JOY_OK;
}

JoyStatus joy_structure_can_occupy(JoyStructure *structure, const double *center,
                                   const double *half_extents, bool *is_clear) {
    JoyError *error = &structure->stateful.error;
    if (!joy_check_doubles(error, "center", center, 3, ANY_SIGN) ||
        !joy_check_doubles(error, "halfExtents", half_extents, 3, POSITIVE)) {
        return error->status;
    }
    ChunkBounds near;
    for (int axis = 0; axis < 3; axis++) {
        set_reach(&near, axis, center[axis], half_extents[axis]);
    }
    ChunkSearch search = chunk_search(&structure->plan->tree, near);
    bool is_blocked = false;
    for (uint32_t chunk; !is_blocked && next_chunk(&search, &chunk);) {
        const ChunkBox *box = &structure->plan->boxes[chunk];
        is_blocked = chunk_is_active(structure, chunk);
        for (int axis = 0; axis < 3; axis++) {
            is_blocked &=
                fabs(center[axis] - box->center[axis]) < half_extents[axis] + box->size[axis] / 2;
        }
    }
    *is_clear = !is_blocked;
    return JOY_OK;
}
