#include "particles/grid.h"

#include "geometry/lanes.h"

enum { COLUMNS_A_ROW_HEIGHT = 8, DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS };

// Where empty lanes are. Its square is finite.
static const float NOWHERE = 1e17f;

typedef struct Extent {
    JoyVec2 min, max;
    float reach;
    int32_t row;
} Extent;

typedef struct Build {
    Grid *grid;
    // Rows are this high. A cluster whose reach is greater is a giant, and looks for its own
    // partners.
    float height;
    float rows_a_unit, columns_a_unit;
    const Extent *extents;
    uint32_t count; // of clusters
    uint32_t crowd_limit;
    bool has_room;
} Build;

// It never falls as `coordinate` rises, which is all that is needed of it.
JOY_INLINE int32_t cell_of(float coordinate, float cells_a_unit) {
    return (int32_t)float_clamp(coordinate * cells_a_unit, -0x1p30f, 0x1p30f);
}

GridItem *joy_begin_grid(Grid *grid, uint32_t most_items) {
    bool has_room = joy_arena_begin(&grid->scratch, ARENA_BYTES(GridItem, most_items) +
                                                        2 * ARENA_BYTES(uint32_t, most_items));
    return has_room ? ARENA_TAKE(&grid->scratch, GridItem, most_items) : NULL;
}

// The greatest reach, unless that is far above the typical one. The mean of floats' bits is near
// the bits of their geometric mean.
static float choose_height(const GridItem *items, uint32_t count) {
    uint64_t sum = 0;
    uint32_t reaching = 0;
    float greatest = 0.0f;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &items[i].reach, sizeof bits);
        sum += bits;
        reaching += bits != 0;
        greatest = float_max(greatest, items[i].reach);
    }
    uint32_t bits = reaching > 0 ? (uint32_t)(sum / reaching) : 0;
    float typical;
    memcpy(&typical, &bits, sizeof typical);
    return float_max(float_min(greatest, 2.0f * typical), 1e-6f);
}

typedef struct Sorting {
    uint32_t *order, *spare;
    uint32_t count;
} Sorting;

// A stable radix sort, with only as many digits as the cells' range needs. `first` is one
// coordinate of the first item.
static void sort_by_cell(Sorting *sorting, const float *first, float cells_a_unit) {
    const size_t stride = sizeof(GridItem) / sizeof(float);
    float least = FLT_MAX;
    float greatest = -FLT_MAX;
    for (size_t i = 0; i < sorting->count; i++) {
        least = float_min(least, first[i * stride]);
        greatest = float_max(greatest, first[i * stride]);
    }
    uint32_t base = (uint32_t)cell_of(least, cells_a_unit);
    uint32_t range = (uint32_t)cell_of(greatest, cells_a_unit) - base;
    for (uint32_t shift = 0; shift < 32 && range >> shift > 0; shift += DIGIT_BITS) {
        uint32_t starts[DIGIT_VALUES + 1];
        uint32_t used = range >> shift < DIGIT_VALUES ? (range >> shift) + 1 : DIGIT_VALUES;
        memset(starts, 0, (used + 1) * sizeof *starts);
#define DIGIT(i)                                                                                   \
    (((uint32_t)cell_of(first[(i)*stride], cells_a_unit) - base) >> shift & (DIGIT_VALUES - 1))
        for (size_t i = 0; i < sorting->count; i++) {
            starts[DIGIT(i) + 1]++;
        }
        for (uint32_t digit = 1; digit < used; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (uint32_t i = 0; i < sorting->count; i++) {
            uint32_t item = sorting->order[i];
            sorting->spare[starts[DIGIT(item)]++] = item;
        }
#undef DIGIT
        *sorting = (Sorting){sorting->spare, sorting->order, sorting->count};
    }
}

static bool fill_clusters(const Build *build, const GridItem *items, const uint32_t *order,
                          uint32_t count) {
    Grid *grid = build->grid;
    for (uint32_t next = 0; next < count;) {
        if (!RESERVE_SNUGLY(grid->clusters, grid->clusters.count + (count - next + 3) / 4) ||
            !RESERVE_SNUGLY(grid->slots, 4ULL * grid->clusters.capacity)) {
            return false;
        }
        int32_t row = cell_of(items[order[next]].position.y, build->rows_a_unit);
        Wide lanes[4];
        for (int lane = 0; lane < 4; lane++) {
            const GridItem *item = next < count ? &items[order[next]] : NULL;
            bool is_in_row = item && cell_of(item->position.y, build->rows_a_unit) == row;
            lanes[lane] = is_in_row ? wide_load(item) : wide_make(NOWHERE, NOWHERE, 0.0f, 0.0f);
            ARRAY_PUSH(grid->slots) = is_in_row ? item->slot : NO_INDEX;
            next += is_in_row;
        }
        WideQuad columns = wide_transpose(lanes[0], lanes[1], lanes[2], lanes[3]);
        ARRAY_PUSH(grid->clusters) = (Cluster){columns.x, columns.y, columns.z};
    }
    return true;
}

static Extent extent_of(const Build *build, const Cluster *cluster) {
    WideMask is_empty = wide_less_equal(wide_splat(NOWHERE), cluster->x);
    Wide lowest = wide_splat(-FLT_MAX);
    return (Extent){{least_of_four(cluster->x), least_of_four(cluster->y)},
                    {greatest_of_four(wide_select(is_empty, lowest, cluster->x)),
                     greatest_of_four(wide_select(is_empty, lowest, cluster->y))},
                    greatest_of_four(cluster->reach),
                    cell_of(wide_lane(cluster->y, 0), build->rows_a_unit)};
}

JOY_INLINE bool is_before(const Build *build, uint32_t index, int32_t row, int32_t column) {
    const Extent *extent = &build->extents[index];
    return extent->row < row ||
           (extent->row == row && cell_of(extent->max.x, build->columns_a_unit) < column);
}

// The first cluster from `start` on that is not before this place. It is seldom far.
JOY_INLINE uint32_t seek(const Build *build, uint32_t start, int32_t row, int32_t column) {
    uint32_t stride = 1;
    while (start + stride <= build->count && is_before(build, start + stride - 1, row, column)) {
        start += stride;
        stride *= 2;
    }
    for (stride /= 2; stride > 0; stride /= 2) {
        start += start + stride <= build->count && is_before(build, start + stride - 1, row, column)
                     ? stride
                     : 0;
    }
    return start;
}

JOY_INLINE void pair_if_near(Build *build, uint32_t a, uint32_t b) {
    const Extent *p = &build->extents[a];
    const Extent *q = &build->extents[b];
    JoyVec2 gap = {float_max(float_max(q->min.x - p->max.x, p->min.x - q->max.x), 0.0f),
                   float_max(float_max(q->min.y - p->max.y, p->min.y - q->max.y), 0.0f)};
    float reach = float_max(p->reach, q->reach);
    if (vec2_dot(gap, gap) >= reach * reach) {
        return;
    }
    Grid *grid = build->grid;
    ClusterRun *runs = grid->runs.items;
    uint32_t count = grid->runs.count;
    if (count > 0 && runs[count - 1].a == a && runs[count - 1].end == b) {
        runs[count - 1].end++;
    } else if (RESERVE_SNUGLY(grid->runs, count + 1ULL)) {
        ARRAY_PUSH(grid->runs) = (ClusterRun){a, b, b + 1};
    } else {
        build->has_room = false;
    }
}

// Of two giants, the one of greater reach makes the pair.
JOY_INLINE void pair_along_row(Build *build, uint32_t a, uint32_t first, int32_t row,
                               int32_t last_column, uint32_t most) {
    const Extent *extents = build->extents;
    float reach = extents[a].reach;
    bool is_giant = reach > build->height;
    uint32_t met = 0;
    for (uint32_t b = first; b < build->count && extents[b].row == row && met < most &&
                             cell_of(extents[b].min.x, build->columns_a_unit) <= last_column;
         b++) {
        float other = extents[b].reach;
        met += !is_giant || other > build->height;
        if (other <= build->height || (is_giant && (other < reach || (other == reach && b >= a)))) {
            pair_if_near(build, a, b);
        }
    }
}

// An ordinary cluster looks only ahead. `below` is where the one before it began in the next row.
static void pair_cluster(Build *build, uint32_t a, uint32_t *below) {
    const Extent *extent = &build->extents[a];
    bool is_giant = extent->reach > build->height;
    float reach = float_max(extent->reach, build->height);
    // Within a column there is no order, so the next cluster may begin a little further left.
    int32_t first_column = cell_of(extent->min.x - reach, build->columns_a_unit) - 2;
    int32_t last_column = cell_of(extent->max.x + reach, build->columns_a_unit);
    int32_t last_row = cell_of(extent->max.y + reach, build->rows_a_unit);
    int32_t row = is_giant ? cell_of(extent->min.y - reach, build->rows_a_unit) : extent->row + 1;
    // A cluster of a sparse row is wide, and may pass many of the next without any crowd.
    uint32_t most = build->crowd_limit + ((uint32_t)last_column - (uint32_t)first_column);
    uint32_t next = 0;
    if (!is_giant) {
        pair_along_row(build, a, a, extent->row, last_column, most);
        next = *below = seek(build, *below, row, first_column);
    }
    while (row <= last_row) {
        next = seek(build, next, row, first_column);
        pair_along_row(build, a, next, row, last_column, most);
        bool skips = next < build->count && build->extents[next].row > row;
        row = next == build->count ? INT32_MAX : skips ? build->extents[next].row : row + 1;
    }
}

bool joy_build_grid(Grid *grid, const GridItem *items, uint32_t count, uint32_t crowd_limit) {
    float height = choose_height(items, count);
    Build build = {grid,
                   height,
                   1.0f / height,
                   (float)COLUMNS_A_ROW_HEIGHT / height,
                   .crowd_limit = crowd_limit,
                   .has_room = true};
    grid->clusters.count = grid->slots.count = grid->runs.count = 0;
    Sorting sorting = {.count = count};
    sorting.order = ARENA_TAKE(&grid->scratch, uint32_t, count);
    sorting.spare = ARENA_TAKE(&grid->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        sorting.order[i] = i;
    }
    if (count > 0) {
        sort_by_cell(&sorting, (const float *)items, build.columns_a_unit);
        sort_by_cell(&sorting, (const float *)items + 1, build.rows_a_unit);
    }
    if (!fill_clusters(&build, items, sorting.order, count) ||
        !joy_arena_begin(&grid->scratch, ARENA_BYTES(Extent, grid->clusters.count))) {
        return false;
    }
    build.count = grid->clusters.count;
    Extent *extents = ARENA_TAKE(&grid->scratch, Extent, build.count);
    for (uint32_t i = 0; i < build.count; i++) {
        extents[i] = extent_of(&build, &grid->clusters.items[i]);
    }
    build.extents = extents;
    for (uint32_t a = 0, below = 0; a < build.count && build.has_room; a++) {
        pair_cluster(&build, a, &below);
    }
    return build.has_room;
}
