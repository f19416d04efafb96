// Queries between convex things: every shape without parts, and single triangles.
#ifndef JOY_GEOMETRY_CONVEX_H
#define JOY_GEOMETRY_CONVEX_H

#include "geometry/collide.h"
#include "geometry/ray.h"

// A triangle, or else a placed shape without parts.
typedef struct Convex {
    const Shape *shape; // NULL for a triangle
    JoyPose pose;
    JoyVec3 corners[3]; // in the same space as the other's pose
} Convex;

// The shape's farthest point along a direction in its own space, radius included. Not for a plane.
JoyVec3 joy_support_point(const Shape *shape, JoyVec3 direction);

// A box around a placed shape without parts, other than a plane. It is tight.
Aabb joy_convex_bounds(const Shape *shape, JoyPose pose);

typedef struct Nearest {
    float distance;  // 0 if they touch or overlap, and then the rest is only approximate
    JoyVec3 point_a; // on A's surface
    JoyVec3 normal;  // unit, from A toward B
} Nearest;

// A may be a plane; B may not. A point is a sphere of radius 0.
void joy_nearest(const Convex *a, const Convex *b, Nearest *nearest);

typedef enum CastResult { CAST_MISSES, CAST_HITS, CAST_STARTS_INSIDE } CastResult;

// Moves B along a unit direction by at most `limit`, without turning, until it touches A. Then
// `nearest->distance` is how far it went. Things that merely touch at the start, within rounding,
// hit only if the move closes on them; CAST_STARTS_INSIDE is for a real overlap.
CastResult joy_cast_convex(const Convex *a, const Convex *b, JoyVec3 direction, float limit,
                           Nearest *nearest);

// joy_collide with a two-sided triangle of some area as A. B is a box, sphere, capsule, cylinder or
// hull. Where the face is about as good an axis as any, it is the face.
void joy_collide_triangle(const JoyVec3 corners[3], const Shape *b, const JoyPose *pose_b,
                          float reach, Patch *patch);

// The same with the axis forced: `normal` is the triangle's unit normal on one side, and B's
// nearest feature is clipped to the prism over the triangle. No points if nothing is left.
void joy_collide_triangle_face(const JoyVec3 corners[3], JoyVec3 normal, const Shape *b,
                               const JoyPose *pose_b, float reach, Patch *patch);

// Takes the ghost edges out from between flush solids. `patch` is what joy_collide gave for B at
// the origin. If B meets the side or rim of box, cylinder or hull A, but reaches below one of A's
// faces by no more than a resting contact sinks, the patch is turned to that face's normal, or
// loses its points and gets a valid gap. `direction` is B's travel against A in a step, or 0 if
// unknown; when it is known, B leaves a real edge untouched by this.
void joy_smooth_graze(const Shape *a, const JoyPose *pose_a, const Shape *b, const JoyQuat *turn_b,
                      JoyVec3 direction, float reach, Patch *patch);

// Calls `line` for each edge of a wire picture of a placed shape without parts.
void joy_outline_convex(const Shape *shape, JoyPose pose,
                        void (*line)(void *context, JoyVec3 from, JoyVec3 to), void *context);

// For joy_shape_read: the inverse of a hull asset's `write`. The bytes start with the type.
JoyStatus joy_hull_read(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error);

// joy_measure_shape for a shape without parts.
void joy_measure_convex(const Shape *shape, ShapeMeasures *measures);

#endif
