// The support rule: Dijkstra's search from the anchors, cut off at the longest cantilever.
//
// Rounded addition keeps order, so a chunk's distance is the least over all its paths, in whatever
// order they are tried. That lets a commit search again among only those chunks whose best paths
// ran through what it removed.
#include "destruction/structure.h"

static double lateral_of(const JoyStructure *structure, uint32_t chunk) {
    return structure->chunks.items[chunk].lateral;
}

static void put(SupportQueue *queue, uint32_t place, uint32_t chunk) {
    queue->heap.items[place] = chunk;
    queue->places.items[chunk] = place + 1;
}

static void rise(JoyStructure *structure, uint32_t hole, uint32_t chunk) {
    SupportQueue *queue = &structure->waiting;
    double lateral = lateral_of(structure, chunk);
    for (; hole > 0 && lateral < lateral_of(structure, queue->heap.items[(hole - 1) / 2]);
         hole = (hole - 1) / 2) {
        put(queue, hole, queue->heap.items[(hole - 1) / 2]);
    }
    put(queue, hole, chunk);
}

static uint32_t take_nearest(JoyStructure *structure) {
    SupportQueue *queue = &structure->waiting;
    const uint32_t *heap = queue->heap.items;
    uint32_t nearest = heap[0];
    uint32_t count = --queue->heap.count;
    uint32_t last = heap[count];
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += child + 1 < count &&
                 lateral_of(structure, heap[child + 1]) < lateral_of(structure, heap[child]);
        if (lateral_of(structure, last) <= lateral_of(structure, heap[child])) {
            break;
        }
        put(queue, hole, heap[child]);
    }
    put(queue, hole, last);
    queue->places.items[nearest] = 0;
    return nearest;
}

static void offer(JoyStructure *structure, uint32_t chunk, double lateral) {
    if (lateral < lateral_of(structure, chunk) && chunk_is_active(structure, chunk) &&
        lateral <= structure->plan->support.maximum_cantilever_distance) {
        edit_chunk(structure, chunk)->lateral = lateral;
        uint32_t place = structure->waiting.places.items[chunk];
        rise(structure, place ? place - 1 : structure->waiting.heap.count++, chunk);
    }
}

static const ChunkLink *link_of(const ChunkPlan *plan, uint32_t chunk, uint32_t index) {
    return &plan->links.items[plan->traits[chunk].first_link + index];
}

static void spread(JoyStructure *structure) {
    const ChunkPlan *plan = structure->plan;
    while (structure->waiting.heap.count > 0) {
        uint32_t chunk = take_nearest(structure);
        for (uint32_t i = 0; i < plan->traits[chunk].link_count; i++) {
            const ChunkLink *link = link_of(plan, chunk, i);
            if (link->gives) {
                offer(structure, link->other, lateral_of(structure, chunk) + link->cost);
            }
        }
    }
}

void joy_evaluate_support(JoyStructure *structure) {
    const ChunkPlan *plan = structure->plan;
    for (uint32_t chunk = 0; chunk < plan->count; chunk++) {
        edit_chunk(structure, chunk)->lateral = INFINITY;
        if (plan->has_support && is_anchor(plan, chunk)) {
            offer(structure, chunk, 0.0);
        }
    }
    spread(structure);
    structure->ledger.has_loose = false;
    for (uint32_t chunk = 0; plan->has_support && chunk < plan->count; chunk++) {
        structure->ledger.has_loose |=
            chunk_is_active(structure, chunk) && lateral_of(structure, chunk) == INFINITY;
    }
}

// Lists the chunks that may owe their distance to this one. `places` marks those that are listed.
static void shake_dependants(JoyStructure *structure, uint32_t chunk) {
    const ChunkPlan *plan = structure->plan;
    double lateral = lateral_of(structure, chunk);
    for (uint32_t i = 0; lateral < INFINITY && i < plan->traits[chunk].link_count; i++) {
        const ChunkLink *link = link_of(plan, chunk, i);
        uint32_t other = link->other;
        if (link->gives && lateral + link->cost == lateral_of(structure, other) &&
            lateral_of(structure, other) < INFINITY && chunk_is_active(structure, other) &&
            !structure->waiting.places.items[other] && !is_anchor(plan, other)) {
            structure->waiting.places.items[other] = 1;
            ARRAY_PUSH(structure->shaken) = other;
        }
    }
    edit_chunk(structure, chunk)->lateral = INFINITY;
}

static void seek_support(JoyStructure *structure, uint32_t chunk) {
    const ChunkPlan *plan = structure->plan;
    for (uint32_t i = 0; i < plan->traits[chunk].link_count; i++) {
        const ChunkLink *link = link_of(plan, chunk, i);
        if (link->takes) {
            offer(structure, chunk, lateral_of(structure, link->other) + link->cost);
        }
    }
}

static void list_if_loose(JoyStructure *structure, uint32_t chunk) {
    if (chunk_is_active(structure, chunk) && lateral_of(structure, chunk) == INFINITY) {
        ARRAY_PUSH(structure->removed) = chunk;
    }
}

void joy_update_support(JoyStructure *structure) {
    const uint32_t *shaken = structure->shaken.items;
    structure->shaken.count = 0;
    for (uint32_t i = 0; i < structure->removed.count; i++) {
        shake_dependants(structure, structure->removed.items[i]);
    }
    for (uint32_t i = 0; i < structure->shaken.count; i++) {
        shake_dependants(structure, shaken[i]);
    }
    for (uint32_t i = 0; i < structure->shaken.count; i++) {
        structure->waiting.places.items[shaken[i]] = 0;
        seek_support(structure, shaken[i]);
    }
    spread(structure);
    bool has_loose = structure->ledger.has_loose;
    for (uint32_t i = 0; i < (has_loose ? structure->plan->count : structure->shaken.count); i++) {
        list_if_loose(structure, has_loose ? i : shaken[i]);
    }
    structure->ledger.has_loose = false;
}
