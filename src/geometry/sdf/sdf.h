// An SDF shape from the inside. A convex one stands for its primitive, and is one to all of
// physics. A torus or a baked one has a field, and seeds: balls on its surface, in a tree, which
// look for contacts in the other shape's field.
#ifndef JOY_GEOMETRY_SDF_SDF_H
#define JOY_GEOMETRY_SDF_SDF_H

#include "geometry/parts/assembly.h"
#include "geometry/sdf/grid.h"
#include "joysim/sdf.h"

// It continues JoySdfType.
enum { SDF_BAKED = JOY_SDF_TORUS + 1 };

enum { MAX_SEEDS = 1 << 16, MAX_SEED_LEVELS = 8 };

// Where a seed lies.
typedef enum SeedSort { SEED_ON_EDGE, SEED_ON_CURVE, SEED_ON_FLAT, SEED_SORT_COUNT } SeedSort;

typedef struct StoredSeed {
    JoyVec3 position;
    int8_t normal[3]; // outward, in 127ths
    uint8_t sort;
} StoredSeed;

// The seeds follow, and then the nodes.
typedef struct StoredBake {
    uint32_t type, kind;
    Aabb bounds;
    uint32_t resolution, seed_count;
} StoredBake;

typedef struct SeedGroup {
    Wide3 positions;
    Wide3 normals; // 0 in a torus, whose seeds face every way
    Wide sorts;
    Wide depths; // to the middle of the solid, against the normal
} SeedGroup;

// Group g of level 0 is seeds 4 g to 4 g + 3. A group of any higher level is four balls, each
// around one group of the level below. A last group is filled up with copies.
typedef struct SeedTree {
    SeedGroup *seeds;
    WideQuad *balls;                  // centres and radii
    uint32_t top;                     // the level that has one group
    uint32_t counts[MAX_SEED_LEVELS]; // of seeds or balls
    uint32_t starts[MAX_SEED_LEVELS]; // in `balls`
    float radius;                     // of every seed
    float greatest_depth;
} SeedTree;

// Lengths are at scale 1.
typedef struct Sdf {
    Assembly assembly; // without nodes
    uint32_t kind;
    Shape primitive; // a torus has its major radius in half_extents.x, and its minor as the radius
    SdfGrid grid;
    SeedTree tree;
    float grain; // the size of the least detail
    ShapeMeasures measures;
} Sdf;

JOY_INLINE const Sdf *sdf_of(const Shape *shape) { return (const Sdf *)shape->asset; }

// The Shape for an SDF at a scale. A convex one's has its primitive's type and sizes.
Shape joy_scaled_sdf(const JoyShape *asset, JoyVec3 scale);

// For joy_shape_read. It also ends a bake.
JoyStatus joy_sdf_read(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error);

// The grid of a shape with these bounds can be told apart in f32. Like the checks of core/error.h.
bool joy_check_baked_bounds(JoyError *error, Aabb bounds, uint32_t resolution);

// Sets the measures from the grid. False if it encloses next to nothing.
bool joy_weigh_grid(Sdf *sdf);

// Puts seeds that are near each other next to each other.
void joy_order_seeds(StoredSeed *seeds, uint32_t count);

// Sets the tree, for seeds of any order. False if memory ran out.
bool joy_plant_seeds(Sdf *sdf, const StoredSeed *seeds, uint32_t count);

#endif
