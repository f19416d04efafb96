// The direction that parts two cores most: their distance, or the least depth of their overlap.
#ifndef JOY_GEOMETRY_CONVEX_SEPARATION_H
#define JOY_GEOMETRY_CONVEX_SEPARATION_H

#include "geometry/convex/core.h"

typedef struct Separation {
    Precise normal;  // unit, from A toward B
    double gap;      // all of B's core lies this far beyond all of A's along the normal
    JoyVec3 point_b; // from B's position; A's point is point_b - gap * normal
} Separation;

// The search ends when it can gain no more than these shares of the smaller and the larger size.
// Only a round side takes it that far, and the normal is then right to half a milliradian.
#define SEPARATION_SHARE 1e-7
#define SEPARATION_ROUNDING 1e-12

JOY_INLINE double separation_tolerance(const Core *a, const Core *b) {
    return SEPARATION_SHARE * float_min(a->size, b->size) +
           SEPARATION_ROUNDING * float_max(a->size, b->size);
}

// `offset` leads from A's position to B's. The normal comes in as a guess, of any length. A gap
// above `enough` may not be the greatest, and comes with no point.
void joy_separate(const Core *a, const Core *b, Precise offset, double enough,
                  Separation *separation);

JOY_INLINE Precise between_middles(const Core *a, const Core *b, Precise offset) {
    return precise_add_scaled(offset, precise_of(vec3_sub(b->middle, a->middle)), 1.0);
}

#endif
