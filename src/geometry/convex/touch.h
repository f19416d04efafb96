// From a normal to a patch: where the facets that look at each other overlap.
#ifndef JOY_GEOMETRY_CONVEX_TOUCH_H
#define JOY_GEOMETRY_CONVEX_TOUCH_H

#include "geometry/convex/separation.h"
#include "geometry/patch.h"

typedef struct Encounter {
    const Core *a; // NULL for a plane
    const Core *b;
    JoyVec3 offset; // from A's position to B's
    float reach, tolerance;
} Encounter;

// The way that two shapes part, and where they come nearest along it.
typedef struct Approach {
    JoyVec3 normal;
    float separation; // radii included
    JoyVec3 point;    // on B's surface, from its position
} Approach;

// Fills the patch with the corners of the overlap, and gives their least separation, which is never
// below the approach's. Only hulls need its point to be right.
float joy_overlap_facets(const Encounter *encounter, const Approach *approach, Patch *patch);

// The whole patch, which has the approach's point or one as deep.
void joy_touch(const Encounter *encounter, const Approach *approach, Patch *patch);

// The best approach, or else some approach that is out of reach, which has no point.
void joy_find_approach(const Encounter *encounter, Approach *approach);

// The approach of B to the plane through a point, which is measured from B's position.
JOY_INLINE Approach approach_plane(const Core *b, JoyVec3 normal, JoyVec3 point) {
    JoyVec3 lowest = vec3_add_scaled(joy_core_support(b, vec3_negate(normal)), normal, -b->radius);
    return (Approach){normal, vec3_dot(vec3_sub(lowest, point), normal), lowest};
}

#endif
