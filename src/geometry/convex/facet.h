// The part of a shape's surface that looks at another shape, as seen along their normal.
#ifndef JOY_GEOMETRY_CONVEX_FACET_H
#define JOY_GEOMETRY_CONVEX_FACET_H

#include "geometry/convex/core.h"

typedef enum FacetKind { FACET_POLYGON, FACET_DISC, FACET_SEGMENT, FACET_PLANE } FacetKind;

// In a view, x and y are u and v across the normal, and z is the height along it.
typedef struct Facet {
    FacetKind kind;
    JoyVec3 ends[2];                  // of a segment
    float height, slope_u, slope_v;   // the others lie in z = height + slope_u u + slope_v v
    float centre_u, centre_v, radius; // of a disc, whose corners are points of its rim
    float winding;                    // 1 if the corners run anticlockwise, or else -1
    uint32_t count;
    Wide limits;                                     // the least u, v, -u and -v of a polygon
    Wide u[MAX_CORNER_GROUPS], v[MAX_CORNER_GROUPS]; // filled up with the first corner
} Facet;

// The facet that looks along the view's z (`side` 1) or against it (-1), and has the core's point
// `touch`. That and the view's `origin` are measured from the core's position.
void joy_find_facet(const Core *core, const Frame *view, JoyVec3 origin, float side, JoyVec3 touch,
                    Facet *facet);

JOY_INLINE float facet_height(const Facet *facet, float u, float v) {
    return facet->height + facet->slope_u * u + facet->slope_v * v;
}

#endif
