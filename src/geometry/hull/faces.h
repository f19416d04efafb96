// Merging a wrapping's triangles into flat faces.
#ifndef JOY_GEOMETRY_HULL_FACES_H
#define JOY_GEOMETRY_HULL_FACES_H

#include "geometry/hull/quickhull.h"

// As in a Hull.
typedef struct HullFaces {
    uint32_t count;
    JoyVec3 normals[MAX_HULL_FACES];
    uint16_t starts[MAX_HULL_FACES + 1];
    uint8_t corners[3 * MAX_HULL_FACES];
} HullFaces;

// `points` are those that were wrapped, at most MAX_HULL_VERTICES, and corners count in them.
void joy_merge_faces(const Wrapping *wrapping, const JoyVec3 *points, HullFaces *faces);

#endif
