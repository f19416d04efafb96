// Meshes and heightfields for tests. The caller releases each.
#ifndef JOY_TEST_GEOMETRY_FLOORS_H
#define JOY_TEST_GEOMETRY_FLOORS_H

#include "joysim/shape.h"

typedef double Relief(double x, double z);

double flat_relief(double x, double z);

// A square grid of `cells` a side about the origin. Its heights are the relief's at x + `shift`.
JoyShape *grid_heightfield(Relief *relief, uint32_t cells, float spacing, double shift);

// The same triangles, unwelded, and each wound the other way from the last.
JoyShape *grid_mesh(Relief *relief, uint32_t cells, float spacing, double shift);

// The twelve triangles of a box about the origin.
JoyShape *box_mesh(JoyVec3 half_extents);

JoyShape *mesh_of(const JoyVec3 *corners, uint32_t count);

#endif
