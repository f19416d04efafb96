// Collisions and queries between any two shapes, those with parts included. A part is a compound's
// child, or a triangle numbered as its maker gave them; any other shape has the one part 0.
#ifndef JOY_GEOMETRY_PARTS_H
#define JOY_GEOMETRY_PARTS_H

#include "geometry/collide.h"
#include "geometry/ray.h"

typedef struct Surface {
    float friction, restitution;
    uint32_t category, mask;
    uint32_t is_sensor;
} Surface;

// A shape somewhere, with its body's surface, which a compound's parts may override.
typedef struct Collider {
    Shape shape;
    JoyPose pose;
    Surface surface;
} Collider;

// A part is a sensor if its body is one, or if it says so itself.
Surface joy_part_surface(const Collider *collider, uint32_t part);

// The union of the parts' categories and masks, and which sorts of part there are.
typedef struct SurfaceSummary {
    uint32_t category, mask;
    bool has_solid, has_sensor;
} SurfaceSummary;

SurfaceSummary joy_summarize_surface(const Shape *shape, Surface surface);

// Which pairs of parts count, beside this rule that always holds and is tested before any geometry:
// each one's category has a bit in the other's mask. A one-sided query gives itself every category,
// and sets PARTS_IGNORE_TARGET_MASK.
enum {
    PARTS_SOLID = 1,              // neither is a sensor
    PARTS_A_SENSES = 2,           // the first collider's is a sensor
    PARTS_B_SENSES = 4,           // the second collider's is a sensor
    PARTS_IGNORE_TARGET_MASK = 8, // the second collider's masks do not matter
};

// How far ahead contacts look. No point is farther apart than `most`, and a triangle that stays
// more than `still` from B's path may be left out.
typedef struct Reach {
    float still, most;
    JoyVec3 drift; // how B is likely to move against A in the coming step
} Reach;

enum { MAX_PATCHES = 24 };

// What the search of an SDF shape took.
typedef struct SdfEffort {
    uint32_t iterations, distance_queries;
} SdfEffort;

typedef struct PatchSet {
    uint32_t count;
    SdfEffort effort;           // set only if a shape's type is SHAPE_SDF
    Patch patches[MAX_PATCHES]; // each with at least one point, as joy_collide gives them
    uint32_t parts_a[MAX_PATCHES], parts_b[MAX_PATCHES];
} PatchSet;

// The solid contacts within `reach`. Edges that lie inside a surface give no normals of their own.
// Contacts that lie in nearly one plane and have the same friction and restitution share a patch,
// which names one of their pairs of parts. If there are too many, the deepest stay. B is not a
// plane, a mesh or a heightfield.
void joy_collide_parts(const Collider *a, const Collider *b, const Reach *reach, PatchSet *set);

// Whether two parts that count touch or overlap. Any two shapes will do, but two that are each a
// plane, a mesh or a heightfield never overlap.
bool joy_overlap_parts(const Collider *a, const Collider *b, uint32_t which);

typedef struct PartHit {
    float distance;
    JoyVec3 point;  // on the target, in world space
    JoyVec3 normal; // the target's, toward where the ray, shape or point comes from
    uint32_t part;  // the target's; the lowest wins a tie
} PartHit;

// As joy_cast_ray, against the parts whose category is in `mask`. Unless `inside_hits`, a part that
// the ray starts in or on is passed through.
bool joy_cast_ray_parts(const Collider *target, const Ray *ray, uint32_t mask, bool include_sensors,
                        bool inside_hits, PartHit *hit);

// Moves a convex or compound collider along a unit direction, without turning, until it touches the
// target. A pair of parts that overlaps at the start hits at distance 0 if `inside_hits`, and is
// otherwise passed through. Parts that merely touch at the start hit only if the move closes on
// them, and a move along a face is not stopped by an edge of the target that stands 2 mm or less
// above it.
bool joy_cast_parts(const Collider *moving, JoyVec3 direction, float limit, const Collider *target,
                    uint32_t which, bool inside_hits, PartHit *hit);

// The nearest point of the target within `limit`. A point inside a solid is its own nearest, at 0.
bool joy_closest_point_parts(const Collider *target, JoyVec3 point, float limit, uint32_t mask,
                             bool include_sensors, PartHit *hit);

// Calls `line` for each edge of a wire picture of the collider.
void joy_outline(const Collider *collider, void (*line)(void *context, JoyVec3 from, JoyVec3 to),
                 void *context);

#endif
