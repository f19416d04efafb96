// A bake that is under way. Places and lengths are in cells from node 0, unless they are the
// mesh's.
#ifndef JOY_GEOMETRY_SDF_BAKER_H
#define JOY_GEOMETRY_SDF_BAKER_H

#include "geometry/parts/triangles.h"
#include "geometry/sdf/sdf.h"

// The nearest point of the surface that is known for a node.
typedef struct Foot {
    JoyVec3 point;
    float squared;     // distance; FLT_MAX while there is none
    uint32_t triangle; // NO_INDEX on the lid of a hole
} Foot;

struct JoySdfBaker {
    Shape mesh; // holds a reference
    uint32_t triangle_count;
    Aabb bounds;
    uint32_t resolution;
    SdfGrid grid;
    uint32_t steps_done;

    int8_t *votes; // above 0 inside
    Foot *feet;
    int16_t *nodes;
    JOY_ARRAY(StoredSeed) seeds;
};

// bake_signs.c. The lines along one axis vote on each node. False if memory ran out.
bool joy_cast_votes(JoySdfBaker *baker, int axis);

// bake_distances.c, in the order of their use.

// Gives the nodes of one layer that are near a triangle their exact feet.
void joy_find_feet(JoySdfBaker *baker, uint32_t z);

// Closes holes, and forgets the feet that lie inside the solid, where its parts overlap.
void joy_mend_feet(JoySdfBaker *baker);

// Passes feet on to the far nodes, up the grid or down it.
void joy_spread_feet(JoySdfBaker *baker, bool backward);

void joy_write_nodes(JoySdfBaker *baker);

// bake_seeds.c. It needs the nodes. False if memory ran out.
bool joy_sow_seeds(JoySdfBaker *baker);

JOY_INLINE JoyVec3 place_in_grid(const SdfGrid *grid, JoyVec3 point) {
    return vec3_divide(vec3_sub(point, grid->origin), vec3_splat(grid->cell));
}

JOY_INLINE Triangle baked_triangle(const JoySdfBaker *baker, uint32_t part) {
    Triangle triangle = mesh_triangle(&baker->mesh, part);
    for (int k = 0; k < 3; k++) {
        triangle.corners[k] = place_in_grid(&baker->grid, triangle.corners[k]);
    }
    return triangle;
}

#endif
