// Building a patch: choosing its points, and turning it round.
#ifndef JOY_GEOMETRY_PATCH_H
#define JOY_GEOMETRY_PATCH_H

#include "geometry/collide.h"
#include "geometry/lanes.h"

// Four candidates for a patch, at (u, v) in a plane across the normal.
typedef struct Spots {
    Wide u, v;
    Wide separation; // NO_SPOT in a lane that holds none
} Spots;

#define NO_SPOT FLT_MAX

// A spot is the point origin + u * per_u + v * per_v + separation * per_separation.
typedef struct SpotBasis {
    Wide origin, per_u, per_v, per_separation;
} SpotBasis;

// Sets the patch's points to those of the spots within reach that span the most area, and gives the
// least separation of all. One of the points is within `tolerance` of that, and no two are within a
// few tolerances of each other.
float joy_reduce_spots(const Spots *groups, int group_count, const SpotBasis *basis, float reach,
                       float tolerance, Patch *patch);

// Exchanges A and B. `offset` leads from the new B's position to the old B's.
JOY_INLINE void patch_flip(Patch *patch, JoyVec3 offset) {
    JoyVec3 normal = vec3_negate(patch->normal);
    patch->normal = normal;
    for (uint32_t i = 0; i < patch->count; i++) {
        JoyVec3 across = vec3_add_scaled(patch->points[i], normal, patch->separations[i]);
        patch->points[i] = vec3_add(across, offset);
    }
}

JOY_INLINE void patch_start(Patch *patch, JoyVec3 normal, float gap) {
    patch->normal = normal;
    patch->count = 0;
    patch->gap = gap;
}

JOY_INLINE void patch_add(Patch *patch, JoyVec3 point, float separation) {
    patch->points[patch->count] = point;
    patch->separations[patch->count] = separation;
    patch->count++;
}

#endif
