// Graph colouring. Manifolds of one colour share no dynamic body, so any four can be solved at
// once. Colours are dealt afresh in every step: it costs little, and leaves no state to keep or
// save.
#include "physics/solver/stages.h"

// Contacts with something that cannot be pushed take the late colours, so that they have the last
// word. A body with more contacts than colours spills into one more, whose blocks may be part full.
enum {
    MOVING_COLOURS = 24,
    COLOURS = 32,
    POINT_CLASSES = 3,
    BUCKETS = (COLOURS + 1) * POINT_CLASSES
};

typedef struct Ticket {
    uint32_t a, b; // motions; a is 0 unless it is dynamic
    uint32_t manifold;
    uint32_t bucket;
} Ticket;

static uint32_t points_of(uint32_t bucket) { return 4U >> bucket % POINT_CLASSES; }

// Within a colour manifolds are grouped by their number of points, as a block pays for its largest.
static void colour(Solver *solver, uint32_t *colours_used, Ticket *tickets,
                   uint32_t *bucket_sizes) {
    const JoyWorld *world = solver->world;
    uint32_t traits = 0;
    for (uint32_t i = 0; i < world->manifolds.count; i++) {
        const Manifold *manifold = &world->manifolds.items[i];
        uint32_t a = manifold->pair.motion_a;
        uint32_t b = manifold->pair.motion_b;
        bool a_is_dynamic = world->motions.items[a].inverse_mass > 0.0f;
        if (!a_is_dynamic && a != 0 && !is_awake(world, a)) {
            joy_load_resting_body(solver, a);
        }
        a = a_is_dynamic ? a : 0;
        traits |= manifold->traits;
        uint32_t moving = (1U << MOVING_COLOURS) - 1;
        uint32_t available =
            ~(colours_used[a] | colours_used[b]) & (a_is_dynamic ? moving : ~moving);
        uint32_t taken = available & (0U - available);
        colours_used[a] |= a_is_dynamic ? taken : 0;
        colours_used[b] |= taken;
        uint32_t point_class = (uint32_t)(manifold->point_count < 3) + (manifold->point_count < 2);
        uint32_t bucket =
            (taken ? (uint32_t)__builtin_ctz(taken) : COLOURS) * POINT_CLASSES + point_class;
        tickets[i] = (Ticket){a, b, i, bucket};
        bucket_sizes[bucket]++;
    }
    solver->manifold_traits = traits;
}

static void sort_by_bucket(const Ticket *tickets, uint32_t count, uint32_t *bucket_sizes,
                           Ticket *sorted) {
    for (uint32_t bucket = 0, start = 0; bucket < BUCKETS; bucket++) {
        uint32_t size = bucket_sizes[bucket];
        bucket_sizes[bucket] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        sorted[bucket_sizes[tickets[i].bucket]++] = tickets[i];
    }
}

static bool shares_a_body(Ticket first, Ticket second) {
    return first.b == second.a || first.b == second.b || first.a == second.b ||
           (first.a == second.a && first.a != 0);
}

// How many of the next tickets go into one block. It may take in the start of the next colour.
static uint32_t block_width(const Ticket *tickets, uint32_t left) {
    left = left < 4 ? left : 4;
    uint32_t last_colour = tickets[left - 1].bucket / POINT_CLASSES;
    if (tickets[0].bucket / POINT_CLASSES == last_colour && last_colour < COLOURS) {
        return left;
    }
    for (uint32_t width = 1; width < left; width++) {
        for (uint32_t earlier = 0; earlier < width; earlier++) {
            if (shares_a_body(tickets[earlier], tickets[width])) {
                return width;
            }
        }
    }
    return left;
}

static uint32_t block_points(const Ticket *tickets, uint32_t width) {
    uint32_t most = 1;
    for (uint32_t lane = 0; lane < width; lane++) {
        uint32_t points = points_of(tickets[lane].bucket);
        most = points > most ? points : most;
    }
    return most;
}

static uint64_t blocks_size(const Ticket *tickets, uint32_t count) {
    uint64_t size = 0;
    for (uint32_t first = 0, width = 0; first < count; first += width) {
        width = block_width(tickets + first, count - first);
        size += block_size(block_points(tickets + first, width));
    }
    return size;
}

static void deal(Solver *solver, const Ticket *tickets, uint32_t count) {
    ContactBlock *block = solver->blocks;
    for (uint32_t first = 0, width = 0; first < count; first += width, block = next_block(block)) {
        width = block_width(tickets + first, count - first);
        block->point_count = block_points(tickets + first, width);
        for (uint32_t lane = 0; lane < 4; lane++) {
            block->manifolds[lane] =
                lane < width ? &solver->world->manifolds.items[tickets[first + lane].manifold]
                             : &solver->spare;
        }
    }
    solver->blocks_end = block;
}

bool joy_schedule_contacts(Solver *solver) {
    JoyWorld *world = solver->world;
    uint32_t count = world->manifolds.count;
    uint32_t motions = world->motions.count;
    JoyArena *arena = &world->arena;
    if (!joy_arena_begin(arena, 2 * ARENA_BYTES(Ticket, count) + ARENA_BYTES(uint32_t, motions) +
                                    ARENA_BYTES(SolverBody, motions) +
                                    ARENA_BYTES(SolverInertia, motions) +
                                    ARENA_BYTES(SolverDrive, motions))) {
        return false;
    }
    Ticket *tickets = ARENA_TAKE(arena, Ticket, count);
    Ticket *sorted = ARENA_TAKE(arena, Ticket, count);
    uint32_t *colours_used = ARENA_TAKE(arena, uint32_t, motions);
    solver->bodies = ARENA_TAKE(arena, SolverBody, motions);
    solver->inertias = ARENA_TAKE(arena, SolverInertia, motions);
    solver->drives = ARENA_TAKE(arena, SolverDrive, motions);

    uint32_t bucket_sizes[BUCKETS] = {0};
    colours_used[0] = 0;
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        colours_used[world->motion_order.items[rank]] = 0;
    }
    colour(solver, colours_used, tickets, bucket_sizes);
    sort_by_bucket(tickets, count, bucket_sizes, sorted);

    uint64_t size = blocks_size(sorted, count);
    if (!joy_arena_begin(&world->block_arena, size)) {
        return false;
    }
    solver->blocks = joy_arena_take(&world->block_arena, size);
    deal(solver, sorted, count);
    return true;
}
