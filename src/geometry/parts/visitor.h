// A convex shape in the space of a shape with parts, and the triangles that it comes near.
#ifndef JOY_GEOMETRY_PARTS_VISITOR_H
#define JOY_GEOMETRY_PARTS_VISITOR_H

#include "geometry/parts/walk.h"

// Contacts are measured from its position.
typedef struct Visitor {
    const Shape *shape;
    JoyVec3 position;
    JoyPose turn; // its orientation, at the origin
    Frame axes;
    JoyVec3 middle; // a point well inside it, from its position
    Aabb box;       // from its position
    // In its own space: it lies within its radius of this box.
    JoyVec3 core_centre, core_half_extents;
} Visitor;

void joy_place_visitor(Visitor *visitor, const Shape *shape, JoyPose pose);

JOY_INLINE JoyVec3 visitor_support(const Visitor *visitor, JoyVec3 direction) {
    return frame_from(visitor->axes,
                      joy_support_point(visitor->shape, frame_into(visitor->axes, direction)));
}

// How far all of it is above the plane through a point, which is measured from its position.
float joy_visitor_height(const Visitor *visitor, JoyVec3 normal, JoyVec3 point);

// Gives false to end the search. Bit k of `near_sides` is clear if the visitor keeps away from the
// side that starts at corner k.
typedef bool TriangleCall(void *context, const Triangle *triangle, uint32_t near_sides);

// Calls `call` for each triangle of a mesh or a heightfield that the visitor may come within reach
// of, and for few others. False if a call ended the search.
bool joy_find_near_triangles(const Shape *surface, const Visitor *visitor, const Reach *reach,
                             TriangleCall *call, void *context);

#endif
