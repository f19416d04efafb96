// Finding particles. None of it changes the state.
#include "core/sort.h"
#include "particles/checks.h"

static bool check_circle(JoyParticleWorld *world, const char *point_path, JoyVec2 point,
                         const char *radius_path, float radius) {
    return joy_check_vec2(&world->stateful.error, point_path, point, PARTICLE_LIMIT) &&
           joy_check_range(&world->stateful.error, radius_path, radius, 0.0f,
                           4.0f * PARTICLE_LIMIT);
}

// Infinite for a free slot.
static float distance_to_rim(const JoyParticleWorld *world, uint32_t slot, JoyVec2 point) {
    float radius = world->radii.items[slot];
    return radius > 0.0f ? vec2_length(vec2_sub(world->positions.items[slot], point)) - radius
                         : INFINITY;
}

JoyStatus joy_particles_pick(JoyParticleWorld *world, const JoyVec2 *point, float reach,
                             JoyParticleHandle *particle) {
    if (!check_circle(world, "point", *point, "reach", reach)) {
        return JOY_INVALID_ARGUMENT;
    }
    uint32_t nearest = NO_INDEX;
    for (uint32_t slot = world->positions.count; slot-- > 0;) {
        float distance = distance_to_rim(world, slot, *point);
        if (distance <= reach) {
            reach = distance;
            nearest = slot;
        }
    }
    *particle = joy_particles_at(world, JOY_THING_PARTICLE, nearest);
    return JOY_OK;
}

JoyStatus joy_particles_query_radius(JoyParticleWorld *world, const JoyVec2 *centre, float radius,
                                     const JoyParticleHandle **particles, uint32_t *count) {
    if (!check_circle(world, "center", *centre, "radius", radius)) {
        return JOY_INVALID_ARGUMENT;
    }
    world->found.count = 0;
    for (uint32_t slot = 0; slot < world->positions.count; slot++) {
        if (distance_to_rim(world, slot, *centre) > radius) {
            continue;
        }
        if (!ARRAY_RESERVE_EXTRA(world->found, 1)) {
            return joy_fail_out_of_memory(&world->stateful.error);
        }
        ARRAY_PUSH(world->found) = joy_particles_at(world, JOY_THING_PARTICLE, slot);
    }
    *particles = world->found.items;
    *count = world->found.count;
    return JOY_OK;
}

// Without `lists` it counts each slot's neighbours in `ends`, and gives up past the limit. With
// them it fills each list from its end, so that `ends` become the starts.
static uint32_t visit_neighbours(const Grid *grid, uint32_t *ends, uint32_t *lists) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < grid->runs.count && total <= JOY_MAX_PARTICLE_NEIGHBOURS; i++) {
        ClusterRun run = grid->runs.items[i];
        for (uint32_t b = run.first; b < run.end; b++) {
            uint32_t bits =
                meeting_lanes(&grid->clusters.items[run.a], &grid->clusters.items[b], false);
            for (; bits; bits &= bits - 1, total += 2) {
                LanePair pair = lowest_pair(bits, run.a, b);
                uint32_t p = grid->slots.items[pair.a];
                uint32_t q = grid->slots.items[pair.b];
                if (lists) {
                    lists[--ends[p]] = q;
                    lists[--ends[q]] = p;
                } else {
                    ends[p]++;
                    ends[q]++;
                }
            }
        }
    }
    return total;
}

JoyStatus joy_particles_neighbours(JoyParticleWorld *world, float radius,
                                   JoyParticleNeighbours *neighbours) {
    JoyError *error = &world->stateful.error;
    if (!joy_check_positive(error, "radius", radius, 4.0f * PARTICLE_LIMIT)) {
        return error->status;
    }
    uint32_t slot_count = world->positions.count;
    GridItem *items = joy_begin_grid(&world->grid, slot_count);
    uint32_t count = 0;
    for (uint32_t slot = 0; items && slot < slot_count; slot++) {
        items[count] = (GridItem){world->positions.items[slot], radius, slot};
        count += pool_has(POOL(world, PARTICLE), slot);
    }
    // A row that is so crowded is past the limit anyway.
    if (!items || !joy_build_grid(&world->grid, items, count, 1 << 13) ||
        !ARRAY_RESERVE(world->neighbour_starts, slot_count + 1)) {
        return joy_fail_out_of_memory(error);
    }
    uint32_t *starts = memset(world->neighbour_starts.items, 0, (slot_count + 1) * sizeof *starts);
    uint32_t total = visit_neighbours(&world->grid, starts, NULL);
    if (total > JOY_MAX_PARTICLE_NEIGHBOURS) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "radius", "gives more than %d neighbours in all",
                        JOY_MAX_PARTICLE_NEIGHBOURS);
    }
    if (!ARRAY_RESERVE(world->neighbour_slots, total + 1)) {
        return joy_fail_out_of_memory(error);
    }
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        starts[slot + 1] += starts[slot];
    }
    visit_neighbours(&world->grid, starts, world->neighbour_slots.items);
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        joy_sort_indices(world->neighbour_slots.items + starts[slot],
                         starts[slot + 1] - starts[slot]);
    }
    *neighbours =
        (JoyParticleNeighbours){starts, world->neighbour_slots.items, slot_count + 1, total};
    return JOY_OK;
}
