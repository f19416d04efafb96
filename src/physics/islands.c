// Awake bodies keep no islands, since nothing but sleep needs them. They are found by union-find,
// and only once some body has been still for long enough.
#include "physics/islands.h"

#include "core/sort.h"
#include "physics/sleep.h"
#include "physics/vehicle.h"

enum {
    ISLAND_RESTLESS = 1, // something in it moves, or drives it
    ISLAND_DRIFTS = 2,   // something in it moves at all
    ISLAND_ANCHORED = 4, // it touches, or is joined to, what cannot be pushed
};

// Both arrays are by rank.
typedef struct Islands {
    const JoyWorld *world;
    uint32_t *parents;
    uint8_t *findings; // they gather in each island's root
} Islands;

static uint32_t root_of(const Islands *islands, uint32_t rank) {
    uint32_t *parents = islands->parents;
    while (parents[rank] != rank) {
        rank = parents[rank] = parents[parents[rank]];
    }
    return rank;
}

// `motion` is awake and dynamic. `other` can be any.
static void connect(const Islands *islands, uint32_t motion, uint32_t other) {
    const Motion *neighbour = &islands->world->motions.items[other];
    uint32_t root = root_of(islands, islands->world->motions.items[motion].rank);
    if (!is_awake(islands->world, other)) {
        islands->findings[root] |= ISLAND_ANCHORED;
    } else if (neighbour->inverse_mass == 0.0f) {
        islands->findings[root] |= is_ready_to_sleep(neighbour) ? ISLAND_ANCHORED : ISLAND_RESTLESS;
    } else {
        uint32_t other_root = root_of(islands, neighbour->rank);
        islands->parents[root] = other_root;
        islands->findings[other_root] |= islands->findings[root];
    }
}

static uint8_t own_findings(const Motion *motion) {
    float speed = vec3_length(motion->velocity) +
                  vec3_length(motion->angular_velocity) * (motion->turn_radius + motion->radius);
    return (uint8_t)((is_ready_to_sleep(motion) ? 0 : ISLAND_RESTLESS) |
                     (speed > FREE_SLEEP_SPEED ? ISLAND_DRIFTS : 0));
}

static void connect_joints(const Islands *islands, uint32_t motion) {
    const JoyWorld *world = islands->world;
    const Body *body = &world->bodies.items[world->motions.items[motion].slot];
    for (uint32_t link = body->kind == BODY_DYNAMIC ? body->joint_link : 0; link != 0;
         link = joy_next_joint_link(world, link)) {
        connect(islands, motion, motion_across_joint(world, link));
    }
}

static void connect_wheels(const Islands *islands, const Vehicle *vehicle) {
    const JoyWorld *world = islands->world;
    uint32_t motion = world->bodies.items[vehicle->slot].motion;
    if (!is_awake(world, motion)) {
        return;
    }
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const Body *ground = ground_of(world, &world->wheels.items[vehicle->first_wheel + i]);
        if (ground) {
            connect(islands, motion, ground->motion);
        }
    }
    if (vehicle->engine_force != 0.0f) {
        islands->findings[root_of(islands, world->motions.items[motion].rank)] |= ISLAND_RESTLESS;
    }
}

static void find_islands(const Islands *islands) {
    const JoyWorld *world = islands->world;
    const uint32_t *order = world->motion_order.items;
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        islands->parents[rank] = rank;
        islands->findings[rank] = own_findings(&world->motions.items[order[rank]]);
    }
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        Pair pair = world->manifolds.items[i].pair;
        connect(islands, pair.motion_b, pair.motion_a);
    }
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        connect_joints(islands, order[rank]);
    }
    for (uint32_t i = 0; i < world->vehicles.count; i++) {
        connect_wheels(islands, &world->vehicles.items[i]);
    }
}

static bool is_time_to_look(const JoyWorld *world) {
    if (!world->settings.sleep || (int64_t)world->counters.tick % STEPS_BETWEEN_SLEEP_CHECKS != 0) {
        return false;
    }
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        if (is_ready_to_sleep(&world->motions.items[world->motion_order.items[rank]])) {
            return true;
        }
    }
    return false;
}

bool joy_let_islands_sleep(JoyWorld *world) {
    uint32_t awake = world->counters.awake_count;
    if (!is_time_to_look(world)) {
        return true;
    }
    // In a long call the same bodies may fall asleep again and again.
    if (world->fell_asleep.count > 2 * world->bodies.count) {
        world->fell_asleep.count =
            joy_sort_distinct(world->fell_asleep.items, world->fell_asleep.count);
    }
    if (!joy_arena_begin(&world->arena,
                         ARENA_BYTES(uint32_t, awake) + ARENA_BYTES(uint8_t, awake)) ||
        !ARRAY_RESERVE_EXTRA(world->fell_asleep, awake)) {
        return false;
    }
    Islands islands = {.world = world};
    islands.parents = ARENA_TAKE(&world->arena, uint32_t, awake);
    islands.findings = ARENA_TAKE(&world->arena, uint8_t, awake);
    find_islands(&islands);

    // Backward, so that no rank changes before its turn.
    for (uint32_t rank = awake; rank-- > 0;) {
        uint8_t findings = islands.findings[root_of(&islands, rank)];
        if (!(findings & ISLAND_RESTLESS) &&
            (findings & ISLAND_ANCHORED || !(findings & ISLAND_DRIFTS))) {
            joy_put_to_sleep(world, world->motion_order.items[rank]);
        }
    }
    return world->counters.awake_count == awake || joy_park_manifolds(world);
}
