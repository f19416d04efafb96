// The nearest body along a ray.
#ifndef JOY_PHYSICS_RAYCAST_H
#define JOY_PHYSICS_RAYCAST_H

#include "geometry/ray.h"
#include "joysim/query.h"
#include "physics/world.h"

typedef struct RayFilter {
    const JoyQueryOptions *options; // for a query; NULL for a wheel
    // For a wheel: it meets the solids that its chassis meets, and one that it starts in counts.
    const Body *chassis;
    bool only_named; // it meets the resident shapes of joysim/backend.h alone
} RayFilter;

// The body that is hit first, or NULL.
const Body *joy_cast_into_world(JoyWorld *world, const Ray *ray, RayFilter filter, RayHit *hit);

#endif
