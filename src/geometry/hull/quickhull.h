// The triangles around a set of points. The points are moved to a fine grid of integers, where
// every decision is exact, so no input can tear or fold the surface.
#ifndef JOY_GEOMETRY_HULL_QUICKHULL_H
#define JOY_GEOMETRY_HULL_QUICKHULL_H

#include "geometry/hull/hull.h"

typedef struct GridPoint {
    int32_t at[3]; // from 0 to 2^30
} GridPoint;

typedef struct HullTriangle {
    Precise normal; // unit, outward
    double offset;  // along the normal, in cells
    double area;    // twice the area, in cells
    uint8_t corners[3];
    // The points that lie outside it are a list. The height is 0 if there are none.
    uint32_t first_outside, farthest;
    double height;
} HullTriangle;

typedef struct Wrapping {
    float flatness; // unevenness below this is noise, m
    uint32_t vertex_count, triangle_count;
    uint32_t sources[MAX_HULL_VERTICES]; // which point each vertex is; the boldest come first
    GridPoint vertices[MAX_HULL_VERTICES];
    HullTriangle triangles[MAX_HULL_FACES];
} Wrapping;

// Takes 4 or more finite points, and refuses them if they have no volume to speak of. A few of the
// vertices may have ended up inside, or on a flat part.
JoyStatus joy_wrap_points(const JoyVec3 *points, uint32_t count, Wrapping *wrapping,
                          JoyError *error);

#endif
