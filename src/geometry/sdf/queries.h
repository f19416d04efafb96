// What geometry/parts.h does when one of the shapes is a torus or a baked SDF.
#ifndef JOY_GEOMETRY_SDF_QUERIES_H
#define JOY_GEOMETRY_SDF_QUERIES_H

#include "geometry/parts.h"

JOY_INLINE bool either_is_sdf(const Collider *a, const Collider *b) {
    return a->shape.type == SHAPE_SDF || b->shape.type == SHAPE_SDF;
}

void joy_collide_sdf(const Collider *a, const Collider *b, const Reach *reach, PatchSet *set);
bool joy_overlap_sdf(const Collider *a, const Collider *b, uint32_t which);
bool joy_cast_sdf(const Collider *moving, JoyVec3 direction, float limit, const Collider *target,
                  uint32_t which, bool inside_hits, PartHit *hit);

// For these the target is the SDF, and its surface has been found to count.
bool joy_cast_ray_sdf(const Collider *target, const Ray *ray, bool inside_hits, PartHit *hit);
bool joy_closest_point_sdf(const Collider *target, JoyVec3 point, float limit, PartHit *hit);

// Calls `call` with the corners of squares that cover the surface within a box, all in the shape's
// own space. Their sides are about `side` long, unless the shape needs shorter ones or has no use
// for such short ones.
typedef void QuadCall(void *context, const JoyVec3 corners[4]);
void joy_skin_sdf(const Shape *shape, Aabb box, float side, QuadCall *call, void *context);

#endif
