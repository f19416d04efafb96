// The calls that change a structure.
#include "core/sort.h"
#include "destruction/checks.h"
#include "destruction/structure.h"

bool joy_check_hit(const JoyRadialDamage *hit, JoyError *error) {
    return joy_check_doubles(error, "center", hit->center, 3, ANY_SIGN) &&
           joy_check_doubles(error, "radius", &hit->radius, 1, POSITIVE) &&
           joy_check_doubles(error, "damage", &hit->damage, 1, POSITIVE);
}

JoyStatus joy_prepare_damage(JoyStructure *structure, const JoyRadialDamage *hit, JoyError *error) {
    if (!joy_check_hit(hit, error)) {
        return error->status;
    }
    if (structure->queue.count >= JOY_MAX_QUEUED_HITS) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "", "at most %d hits can wait for a commit",
                        JOY_MAX_QUEUED_HITS);
    }
    return ARRAY_RESERVE_EXTRA(structure->queue, 1) ? JOY_OK : joy_fail_out_of_memory(error);
}

static bool is_touched(const ChunkBox *box, const JoyRadialDamage *hit) {
    double squares = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        double from = hit->center[axis];
        double upper = box->center[axis] + box->size[axis] / 2;
        double lower = box->center[axis] - box->size[axis] / 2;
        double gap = from > upper ? from - upper : from < lower ? from - lower : 0.0;
        squares += gap * gap;
    }
    return squares <= hit->radius * hit->radius;
}

static void deactivate(JoyStructure *structure, uint32_t chunk) {
    edit_chunk(structure, chunk)->is_active = false;
    structure->ledger.active_count--;
    mark_mesh_stale(structure, chunk);
}

static void deal(JoyStructure *structure, const JoyRadialDamage *hit) {
    // A radius whose square overflows touches everything.
    double reach = hit->radius * hit->radius < INFINITY ? hit->radius : INFINITY;
    ChunkBounds near;
    for (int axis = 0; axis < 3; axis++) {
        set_reach(&near, axis, hit->center[axis], reach);
    }
    ChunkSearch search = chunk_search(&structure->plan->tree, near);
    for (uint32_t chunk; next_chunk(&search, &chunk);) {
        if (!chunk_is_active(structure, chunk) ||
            !is_touched(&structure->plan->boxes[chunk], hit)) {
            continue;
        }
        Chunk *struck = edit_chunk(structure, chunk);
        struck->health -= hit->damage;
        if (struck->health <= 0.0) {
            struck->health = 0.0;
            deactivate(structure, chunk);
            ARRAY_PUSH(structure->removed) = chunk;
        }
    }
}

static JoyChunkChangeSet last_changes(const JoyStructure *structure) {
    return (JoyChunkChangeSet){structure->ledger.revision, structure->removed.items,
                               structure->removed.count, structure->detached_count,
                               structure->ledger.active_count};
}

JoyChunkChangeSet joy_commit_hits(JoyStructure *structure, const JoyRadialDamage *hits,
                                  uint32_t count) {
    uint32_t *removed = structure->removed.items;
    structure->removed.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        deal(structure, &hits[i]);
    }
    uint32_t destroyed = structure->removed.count;
    if (structure->plan->has_support) {
        joy_update_support(structure);
    }
    structure->detached_count = structure->removed.count - destroyed;
    joy_sort_indices(removed, destroyed);
    joy_sort_indices(removed + destroyed, structure->detached_count);
    for (uint32_t i = destroyed; i < structure->removed.count; i++) {
        deactivate(structure, removed[i]);
    }
    structure->ledger.revision += structure->removed.count > 0;
    return last_changes(structure);
}

void joy_mend_structure(JoyStructure *structure) {
    const ChunkPlan *plan = structure->plan;
    for (uint32_t chunk = 0; chunk < plan->count; chunk++) {
        *edit_chunk(structure, chunk) = (Chunk){plan->traits[chunk].hit_points, .is_active = true};
    }
    joy_evaluate_support(structure);
    structure->queue.count = structure->removed.count = structure->detached_count = 0;
    structure->ledger.active_count = plan->count;
    structure->ledger.revision++;
    mark_mesh_stale(structure, 0);
}

// NULL unless the structure is attached.
static const JoyStructureCalls *host_calls(const JoyStructure *structure) {
    const JoyAttachment *attachment = structure->stateful.attachment;
    return attachment ? attachment->kind->calls : NULL;
}

JoyStatus joy_structure_queue_damage(JoyStructure *structure, const JoyRadialDamage *hit) {
    if (host_calls(structure)) {
        return host_calls(structure)->queue_damage(structure->stateful.attachment, hit);
    }
    JoyStatus status = joy_prepare_damage(structure, hit, &structure->stateful.error);
    if (status == JOY_OK) {
        ARRAY_PUSH(structure->queue) = *hit;
    }
    return status;
}

static JoyStatus report(const JoyStructure *structure, JoyStatus status,
                        JoyChunkChangeSet *changes) {
    if (status == JOY_OK && changes) {
        *changes = last_changes(structure);
    }
    return status;
}

JoyStatus joy_structure_commit(JoyStructure *structure, JoyChunkChangeSet *changes) {
    if (host_calls(structure)) {
        return report(structure, host_calls(structure)->commit(structure->stateful.attachment),
                      changes);
    }
    joy_commit_hits(structure, structure->queue.items, structure->queue.count);
    structure->queue.count = 0;
    return report(structure, JOY_OK, changes);
}

JoyStatus joy_structure_reset(JoyStructure *structure, JoyChunkChangeSet *changes) {
    if (host_calls(structure)) {
        return report(structure, host_calls(structure)->reset(structure->stateful.attachment),
                      changes);
    }
    joy_mend_structure(structure);
    return report(structure, JOY_OK, changes);
}
