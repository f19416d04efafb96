// The search over a rectangle of costs. Two facts make it quick, and change no result.
//
// A step's cost depends only on the cell that it enters, and cells settle cheapest first. So the
// first route to a cell is never bettered, and each cell is queued once.
//
// All that wait are within one step's cost of each other. So a ring of narrow buckets, each a short
// sorted list, holds them in order. What would lie deep in a list, or came by an unusually dear
// step, goes to a heap instead, which bounds the worst case at O(n log n).
#include <float.h>
#include <math.h>

#include "core/error.h"
#include "core/handle.h"
#include "core/math/extended.h"
#include "core/number_text.h"
#include "gameplay/navigation/frontier.h"
#include "gameplay/navigation/queue.h"

enum {
    WORD_BITS = 64,
    BUCKET_COUNT = WORD_BITS * WORD_BITS, // so that two levels of bits find the next in use
    SPARE_BUCKETS = 4,                    // for rounding, so that the ring never laps itself
    DEEPEST_INSERTION = 8,
    USUAL_OCTAVES = 5, // steps up to 2^5 times the geometric mean are usual
};

// Counted in buckets. Up to here a cost's rounding is a small share of one.
static const double FURTHEST_POSITION = 0x1p40;

// The ways out of a cell, in the order of trying.
enum { NO_SIDE, RIGHT, LEFT, DOWN, UP };

// A cell's flags. Knowing its edges spares each step a division. ENTERED_BY multiplies a side.
enum { IS_OPEN = 1, HAS_RIGHT = 2, HAS_LEFT = 4, ENTERED_BY = 8 };

// Its index is its turn.
typedef struct Entry {
    double cost;
    uint32_t cell;
    uint32_t next;
} Entry;

typedef struct Bucket {
    uint32_t first, last;
} Bucket;

typedef struct Ring {
    Entry *entries;
    Bucket *buckets;   // only those in use hold anything
    double usual_step; // the dearest that the ring spans
    double buckets_per_cost;
    uint32_t turn_count;
    uint32_t cursor; // the bucket of the cost that settled last
    uint64_t words_in_use;
    uint64_t in_use[WORD_BITS];
    CellQueue heap;
} Ring;

static uint64_t bit(uint32_t index) { return (uint64_t)1 << index % WORD_BITS; }

static uint32_t lowest_bit(uint64_t word) { return (uint32_t)__builtin_ctzll(word); }

static bool has_bucket(const Ring *ring, double cost) {
    return cost * ring->buckets_per_cost < FURTHEST_POSITION;
}

static uint32_t bucket_of(const Ring *ring, double cost) {
    return (uint32_t)(int64_t)(cost * ring->buckets_per_cost) % BUCKET_COUNT;
}

// False if the entry has no place near either end of its bucket.
static bool link_entry(Ring *ring, uint32_t turn, double cost) {
    Entry *entries = ring->entries;
    uint32_t index = bucket_of(ring, cost);
    Bucket *bucket = &ring->buckets[index];
    if (!(ring->in_use[index / WORD_BITS] & bit(index))) {
        ring->in_use[index / WORD_BITS] |= bit(index);
        ring->words_in_use |= bit(index / WORD_BITS);
        *bucket = (Bucket){turn, turn};
        return true;
    }
    if (entries[bucket->last].cost <= cost) {
        entries[bucket->last].next = turn;
        bucket->last = turn;
        return true;
    }
    uint32_t *link = &bucket->first;
    for (int depth = 0; entries[*link].cost <= cost; link = &entries[*link].next) {
        if (++depth == DEEPEST_INSERTION) {
            return false;
        }
    }
    entries[turn].next = *link;
    *link = turn;
    return true;
}

// False if memory ran out.
static bool push(Ring *ring, uint32_t cell, double cost, double step) {
    uint32_t turn = ring->turn_count++;
    ring->entries[turn] = (Entry){cost, cell, NO_INDEX};
    return (step <= ring->usual_step && has_bucket(ring, cost) && link_entry(ring, turn, cost)) ||
           joy_cell_queue_push(&ring->heap, (Waiting){cost, turn, cell});
}

// Some bucket is in use.
static uint32_t first_bucket(const Ring *ring) {
    uint32_t word = ring->cursor / WORD_BITS;
    uint64_t ahead = ring->in_use[word] & -bit(ring->cursor);
    if (!ahead) {
        uint64_t later = ring->words_in_use & -bit(word) << 1;
        word = lowest_bit(later ? later : ring->words_in_use);
        ahead = ring->in_use[word];
    }
    return word * WORD_BITS + lowest_bit(ahead);
}

static Waiting pop_heap(Ring *ring) {
    Waiting first = joy_cell_queue_pop(&ring->heap);
    ring->cursor = has_bucket(ring, first.cost) ? bucket_of(ring, first.cost) : 0;
    return first;
}

// Some cell waits.
static Waiting pop(Ring *ring) {
    if (!ring->words_in_use) {
        return pop_heap(ring);
    }
    uint32_t index = first_bucket(ring);
    uint32_t turn = ring->buckets[index].first;
    Entry entry = ring->entries[turn];
    Waiting first = {entry.cost, turn, entry.cell};
    if (ring->heap.count > 0 && waits_less(ring->heap.items[0], first)) {
        return pop_heap(ring);
    }
    // Without branches, since whether a bucket empties is a toss-up.
    uint32_t word = index / WORD_BITS;
    ring->buckets[index].first = entry.next;
    ring->in_use[word] ^= (uint64_t)(entry.next == NO_INDEX) << index % WORD_BITS;
    ring->words_in_use ^= (uint64_t)(ring->in_use[word] == 0) << word;
    ring->cursor = index;
    return first;
}

// `flags` has a closed row before the first and after the last. A cell's entry in the field's costs
// is its own until it is reached, so a step touches two arrays and not four. False if memory ran
// out.
static bool settle_all(const JoyCostGrid *grid, uint8_t *flags, Ring *ring, JoyGridField *field) {
    double budget = grid->budget;
    int32_t columns = (int32_t)grid->columns;
    const int32_t strides[] = {[RIGHT] = 1, [LEFT] = -1, [DOWN] = columns, [UP] = -columns};
    JoyGridField found = *field;
    flags[grid->start] &= HAS_RIGHT | HAS_LEFT;
    bool has_room = push(ring, grid->start, 0.0, 0.0);
    while (has_room && found.reached_count < ring->turn_count) {
        Waiting settled = pop(ring);
        int32_t from = (int32_t)settled.cell;
        found.order[found.reached_count++] = settled.cell;
        uint32_t open = (uint32_t)((flags[from + 1] & flags[from] / HAS_RIGHT & IS_OPEN) << RIGHT |
                                   (flags[from - 1] & flags[from] / HAS_LEFT & IS_OPEN) << LEFT |
                                   (flags[from + columns] & IS_OPEN) << DOWN |
                                   (flags[from - columns] & IS_OPEN) << UP);
        for (; open; open &= open - 1) {
            uint32_t side = lowest_bit(open);
            int32_t to = from + strides[side];
            double step = found.costs[to];
            double cost = settled.cost + step;
            if (cost <= budget) {
                flags[to] = (uint8_t)((flags[to] & (HAS_RIGHT | HAS_LEFT)) | side * ENTERED_BY);
                found.costs[to] = cost;
                has_room &= push(ring, (uint32_t)to, cost, step);
            }
        }
    }
    // Masks and a table, since walls would make any branch here a guess.
    static const double LEAST_COST[] = {INFINITY, 0, 0, 0, 0};
    for (int32_t cell = 0, count = (int32_t)grid->cell_count; cell < count; cell++) {
        int side = flags[cell] / ENTERED_BY;
        found.costs[cell] += LEAST_COST[side];
        found.previous[cell] = (cell - strides[side]) | -(side == NO_SIDE);
    }
    found.costs[grid->start] = 0.0;
    *field = found;
    return has_room;
}

// The exponent is as a double stores it. The fit decides only the speed.
static void fit_ring(Ring *ring, double dearest, uint64_t mean_exponent) {
    double usual = double_from_bits(mean_exponent << (DBL_MANT_DIG - 1)) * (1 << USUAL_OCTAVES);
    ring->usual_step = usual < dearest ? usual : dearest;
    double density =
        ring->usual_step > 0.0 ? (BUCKET_COUNT - SPARE_BUCKETS) / ring->usual_step : 0.0;
    ring->buckets_per_cost = density < DBL_MAX ? density : DBL_MAX;
}

// Fills in the flags and each cell's own cost, which is 0 for a wall, and fits the ring.
static JoyStatus survey(const JoyCostGrid *grid, uint8_t *flags, double *costs, Ring *ring,
                        JoyError *error) {
    JoyCostGrid given = *grid;
    double dearest = 0.0;
    uint64_t exponent_sum = 0;
    uint32_t positive_count = 0;
    for (uint32_t cell = 0; cell < given.cell_count; cell++) {
        double cost = given.costs[cell];
        uint64_t is_open = (cost != given.wall) & (cost != INFINITY);
        flags[cell] = (uint8_t)(is_open | HAS_RIGHT | HAS_LEFT);
        cost = double_from_bits(bits_of_double(cost) & -is_open);
        if (!(cost >= 0.0)) {
            return joy_fail(error, JOY_INVALID_ARGUMENT, "costs",
                            "must be walls or at least 0, got %s at index %u",
                            joy_double_text(cost).text, cell);
        }
        costs[cell] = cost;
        dearest = cost > dearest ? cost : dearest;
        exponent_sum += bits_of_double(cost) << 1 >> DBL_MANT_DIG;
        positive_count += cost > 0.0;
    }
    for (uint32_t cell = 0; cell < given.cell_count; cell += given.columns) {
        flags[cell] &= IS_OPEN | HAS_RIGHT;
        flags[cell + given.columns - 1] &= IS_OPEN | HAS_LEFT;
    }
    fit_ring(ring, dearest < given.budget ? dearest : given.budget,
             positive_count > 0 ? exponent_sum / positive_count : 0);
    return JOY_OK;
}

static JoyStatus check_grid(const JoyCostGrid *grid, JoyError *error) {
    uint32_t count = grid->costs ? grid->cell_count : 0;
    if (count > JOY_MAX_GRID_CELLS) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "costs",
                        "must have a length of at most %d, got %u", JOY_MAX_GRID_CELLS, count);
    }
    if (!joy_check_budget(error, grid->budget) ||
        !joy_check_count(error, "columns", grid->columns, 1, JOY_MAX_GRID_CELLS)) {
        return JOY_INVALID_ARGUMENT;
    }
    if (count == 0 || count % grid->columns != 0) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "costs",
                        "must be one or more rows of %u, got a length of %u", grid->columns, count);
    }
    return joy_check_count(error, "start", grid->start, 0, count - 1) ? JOY_OK
                                                                      : JOY_INVALID_ARGUMENT;
}

// The three arrays share one block.
static bool make_field(uint32_t count, JoyGridField *field) {
    double *costs = joy_allocate(count * (sizeof(double) + sizeof(int32_t) + sizeof(uint32_t)));
    if (!costs) {
        return false;
    }
    int32_t *previous = (int32_t *)(costs + count);
    *field = (JoyGridField){costs, previous, (uint32_t *)(previous + count), 0};
    return true;
}

JoyCostGrid joy_cost_grid_defaults(void) {
    return (JoyCostGrid){.budget = INFINITY, .wall = INFINITY};
}

JoyStatus joy_search_cost_grid(const JoyCostGrid *grid, JoyGridField *field, JoyError *error) {
    JoyStatus status = check_grid(grid, error);
    if (status != JOY_OK) {
        return status;
    }
    JoyGridField found = {0};
    uint8_t *padded = joy_allocate_zeroed(grid->cell_count + 2 * (size_t)grid->columns, 1);
    Ring ring = {.entries = joy_allocate(grid->cell_count * sizeof(Entry))};
    ring.buckets = joy_allocate(BUCKET_COUNT * sizeof(Bucket));
    if (!padded || !ring.entries || !ring.buckets || !make_field(grid->cell_count, &found)) {
        status = joy_fail_out_of_memory(error);
    } else {
        uint8_t *flags = padded + grid->columns;
        status = survey(grid, flags, found.costs, &ring, error);
        if (status == JOY_OK && !settle_all(grid, flags, &ring, &found)) {
            status = joy_fail_out_of_memory(error);
        }
    }
    joy_free(padded);
    joy_free(ring.entries);
    joy_free(ring.buckets);
    joy_free(ring.heap.items);
    if (status == JOY_OK) {
        *field = found;
    } else {
        joy_grid_field_free(&found);
    }
    return status;
}

void joy_grid_field_free(JoyGridField *field) {
    joy_free(field->costs);
    *field = (JoyGridField){0};
}
