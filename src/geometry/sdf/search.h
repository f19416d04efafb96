// The search for points where an SDF shape is near another shape. Its common space has the world's
// axes, and its origin at B's position.
#ifndef JOY_GEOMETRY_SDF_SEARCH_H
#define JOY_GEOMETRY_SDF_SEARCH_H

#include "geometry/parts/walk.h"
#include "geometry/sdf/field.h"

enum { MAX_FINDS = 256 };

// A point that may become a contact, as in a Patch.
typedef struct Find {
    JoyVec3 point;
    float separation;
    JoyVec3 normal;
} Find;

// The seeds of one shape that lie deep in the other: the deepest for each normal of its field.
enum { MAX_SUNK_SEEDS = 12 };
typedef struct Tangle {
    bool is_found;
    Find place;
    uint32_t count;
    Find sunk[MAX_SUNK_SEEDS];
    float thinnest_below; // the least depth of the seeds that belong below a sheet, or FLT_MAX
} Tangle;

typedef struct SdfSearch {
    Reach reach;
    PatchSet *set; // NULL if only an overlap is asked for
    bool overlaps;
    float grain;  // of the coarser shape
    float detail; // by which finds are told apart: the grain, or less for a much smaller shape
    uint32_t groups_opened, groups_sampled;
    Tangle tangle;
    uint32_t count;
    Find finds[MAX_FINDS];
} SdfSearch;

// A seed touches only what pushes against its own normal by this cosine. One that has passed the
// middle of a thin wall would otherwise be pulled on through.
static const float LEAST_OPPOSITION = 0.1f;

// A step ends by slowing whatever would touch in its next substep, which may be as long as itself.
static const float STEPS_AHEAD = 2.0f;

// What resting contact may sink by. An edge that stands no higher is slid over.
JOY_INLINE float graze_depth(const SdfSearch *search) {
    return float_min(0.003f, 0.2f * search->grain);
}

// A shape's sharp edge, or the core of a round one, in the common space.
typedef struct Edge {
    JoyVec3 from, to;
    float radius;
    const Collider *owner; // the part, mesh or heightfield that it belongs to
} Edge;

// `point` is on the searching shape's surface, and `normal` leads out of the field.
void joy_add_find(SdfSearch *search, bool searcher_is_b, JoyVec3 point, JoyVec3 normal,
                  float separation);

// `seed` has the field's own normal.
void joy_note_sunk_seed(Tangle *tangle, Find seed);

// Trades the finds that hold a tangle together for one that parts it. `own` is an SDF shape.
void joy_part_tangle(SdfSearch *search, const Field *own, const Field *other, bool own_is_b);

// Drops the finds that do not push the SDF shape within this cosine of `way`.
void joy_keep_helping_finds(SdfSearch *search, JoyVec3 way, float cosine, bool own_is_b);

// The seeds of an SDF shape against a mesh's triangle. One that cuts through the shape is a tangle.
void joy_search_sheet(SdfSearch *search, const Field *own, const JoyVec3 corners[3], bool own_is_b);

// Turns the finds into patches of the set.
void joy_settle_finds(SdfSearch *search, uint32_t part_a, uint32_t part_b);

// The seeds of one shape, which `own` places, in the other's field.
void joy_search_seeds(SdfSearch *search, const Field *own, const Field *other, bool own_is_b);

// An edge of one shape in the field of the SDF shape.
void joy_search_edge(SdfSearch *search, const Edge *edge, const Field *field, bool edge_is_b);

typedef void EdgeCall(void *context, const Edge *edge);

// The edges of a shape without parts. A plane has none.
void joy_visit_solid_edges(const Collider *solid, EdgeCall *call, void *context);

// Those sides of a triangle where a mesh or a heightfield bends or ends, unless another has them
// too.
void joy_visit_triangle_edges(const Collider *surface, const Triangle *triangle, EdgeCall *call,
                              void *context);

// Whether, at this point of an edge, the owner lies wholly behind the direction.
bool joy_edge_faces(const Edge *edge, JoyVec3 point, JoyVec3 direction, float grain);

// The groups of a seed tree that are still to be opened.
typedef struct SeedWalk {
    uint32_t count;
    uint32_t groups[3 * MAX_SEED_LEVELS + 4]; // 8 times the group, plus its level
} SeedWalk;

JOY_INLINE void seed_walk_push(SeedWalk *walk, uint32_t level, uint32_t group) {
    walk->groups[walk->count++] = group * MAX_SEED_LEVELS + level;
}

// The lanes of a group that are no copies.
JOY_INLINE uint32_t lanes_in_group(const SeedTree *tree, uint32_t level, uint32_t group) {
    uint32_t left = tree->counts[level] - 4 * group;
    return left >= 4 ? 15 : (1U << left) - 1;
}

// The other shape, or one of its parts, in the common space.
JOY_INLINE Collider placed_part(const Collider *whole, const Piece *piece) {
    return (Collider){piece->shape, pose_of_piece(whole->pose, piece),
                      joy_part_surface(whole, piece->triangle.part)};
}

#endif
