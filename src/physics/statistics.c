// Counts and times of the last step.
#include "joysim/debug.h"
#include "joysim/sdf.h"
#include "physics/manifold.h"

void joy_world_set_clock(JoyWorld *world, double (*now)(void)) {
    world->stopwatch = (Stopwatch){now};
}

JoyWorldStatistics joy_world_statistics(const JoyWorld *world) {
    JoyWorldStatistics statistics = {.near_pairs = world->near_pairs.count,
                                     .manifolds = world->manifolds.count};
    memcpy(statistics.stage_times, world->stopwatch.times, sizeof statistics.stage_times);
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        statistics.contact_points += world->manifolds.items[i].point_count;
    }
    return statistics;
}

static bool has_sdf(const JoyWorld *world, uint32_t slot) {
    return world->bodies.items[slot].asset &&
           joy_shape_sdf_facts(world->shapes.items[slot].shared, NULL);
}

static bool pair_has_sdf(const JoyWorld *world, Pair pair) {
    return has_sdf(world, pair.slot_a) || has_sdf(world, pair.slot_b);
}

JoySdfStatistics joy_world_sdf_collision_statistics(const JoyWorld *world) {
    JoySdfStatistics counts = {.iterations = world->sdf_effort.iterations,
                               .distance_queries = world->sdf_effort.distance_queries};
    for (uint32_t i = 0; i < world->near_pairs.count; i++) {
        counts.pairs += pair_has_sdf(world, world->near_pairs.items[i].pair);
    }
    const Manifold *manifolds = world->manifolds.items;
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        if (pair_has_sdf(world, manifolds[i].pair)) {
            counts.pairs += i == 0 || run_length(&manifolds[i - 1], &manifolds[i + 1]) == 1;
            counts.contacts += manifolds[i].point_count;
        }
    }
    return counts;
}
