// Finds which particles are near which. They are sorted into rows, and along each row, and cut into
// clusters of four. Work is then done on pairs of clusters, so that nothing has to be gathered.
//
// Only rows that hold something exist, so there are no bounds. The result follows from the items
// and their order alone.
#ifndef JOY_PARTICLES_GRID_H
#define JOY_PARTICLES_GRID_H

#include "particles/pool.h"
#include "particles/vec2.h"

// Two items meet if they are nearer than the greater of their reaches.
typedef struct GridItem {
    JoyVec2 position;
    float reach;
    uint32_t slot;
} GridItem;

// An empty lane is far from everything but other empty lanes.
typedef struct Cluster {
    Wide x, y, reach;
} Cluster;

// Cluster `a` may meet those from `first` up to `end`, of which it may be one itself.
typedef struct ClusterRun {
    uint32_t a, first, end;
} ClusterRun;

typedef struct Grid {
    JOY_ARRAY(Cluster) clusters;
    JOY_ARRAY(uint32_t) slots;  // four for each cluster; NO_INDEX in an empty lane
    JOY_ARRAY(ClusterRun) runs; // each pair of clusters is in one, at most
    JoyArena scratch;           // the caller's too, between builds
} Grid;

// In a crowd, a cluster is paired with no more than this many of a row, and one more for each
// column that it looks over, so that time stays linear.
enum { CROWD_LIMIT = 104, NO_CROWD_LIMIT = JOY_MAX_PARTICLE_THINGS };

// Room for the items of a build, or NULL if memory ran out.
GridItem *joy_begin_grid(Grid *grid, uint32_t most_items);

// False if memory ran out.
bool joy_build_grid(Grid *grid, const GridItem *items, uint32_t count, uint32_t crowd_limit);

// Lane i gets what lane i + turns had.
JOY_INLINE Wide turn_lanes(Wide a, int turns) {
    switch (turns & 3) {
    case 1:
        return WIDE_SHUFFLE(a, a, 1, 2, 3, 0);
    case 2:
        return WIDE_SHUFFLE(a, a, 2, 3, 0, 1);
    case 3:
        return WIDE_SHUFFLE(a, a, 3, 0, 1, 2);
    default:
        return a;
    }
}

// Bit 4 t + i is set if lane i of `a` meets lane i + t of `b`. Within one cluster, each pair has
// one bit.
JOY_INLINE uint32_t meeting_lanes(const Cluster *a, const Cluster *b, bool reaches_are_diameters) {
    uint32_t bits = 0;
#pragma GCC unroll 4
    for (int turns = 0; turns < 4; turns++) {
        Wide x = wide_sub(turn_lanes(b->x, turns), a->x);
        Wide y = wide_sub(turn_lanes(b->y, turns), a->y);
        Wide reach =
            reaches_are_diameters
                ? wide_mul(wide_add(turn_lanes(b->reach, turns), a->reach), wide_splat(0.5f))
                : a->reach;
        WideMask meets = wide_less(wide_add_mul(wide_mul(x, x), y, y), wide_mul(reach, reach));
        bits |= mask_bits(meets) << 4 * turns;
    }
    return a == b ? bits & 0x3f0U : bits;
}

// Places in the grid's slots.
typedef struct LanePair {
    uint32_t a, b;
} LanePair;

// That of the lowest of those bits, for clusters with these indices.
JOY_INLINE LanePair lowest_pair(uint32_t bits, uint32_t a, uint32_t b) {
    uint32_t bit = (uint32_t)__builtin_ctz(bits);
    return (LanePair){4 * a + (bit & 3), 4 * b + ((bit + (bit >> 2)) & 3)};
}

#endif
