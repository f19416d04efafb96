// A convex shape against one triangle of a surface, minding the triangles around it.
#ifndef JOY_GEOMETRY_PARTS_TRIANGLE_CONTACT_H
#define JOY_GEOMETRY_PARTS_TRIANGLE_CONTACT_H

#include "geometry/parts/visitor.h"

// A shape this near to being wholly above a plane slides over the edges that lie in it, m.
static const float SLIDING_SLOP = 0.002f;

// A cast that nears a plane at less than this sine runs along it.
static const float ALONG_SINE = 1e-4f;

typedef struct TriangleContact {
    Patch firm;
    // Points that are not over the triangle, but were given its normal. They must not take the
    // place of firm ones.
    Patch loose;
    // A push along the face, as deep as the overlap with this triangle alone, for when no other
    // contact is.
    Patch spare;
} TriangleContact;

// `surface` is the mesh or heightfield. A patch that is not needed has no points.
void joy_touch_triangle(const Shape *surface, const Triangle *triangle, uint32_t near_sides,
                        const Visitor *visitor, const Reach *reach, TriangleContact *contact);

// For a shape cast that has met a triangle, with the visitor where it stopped. False if it only
// slid onto an edge; otherwise `normal` may be made the face's.
bool joy_confirm_triangle_hit(const Shape *surface, const Triangle *triangle,
                              const Visitor *visitor, JoyVec3 direction, JoyVec3 *normal);

#endif
