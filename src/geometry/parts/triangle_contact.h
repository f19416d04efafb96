// A convex shape against one triangle of a surface, minding the triangles around it.
#ifndef JOY_GEOMETRY_PARTS_TRIANGLE_CONTACT_H
#define JOY_GEOMETRY_PARTS_TRIANGLE_CONTACT_H

#include "geometry/parts/walk.h"

// A shape this near to being wholly above a plane slides over the edges that lie in it, m.
static const float SLIDING_SLOP = 0.002f;

// A cast that nears a plane at less than this sine runs along it.
static const float ALONG_SINE = 1e-4f;

// A convex shape in the space of what it meets. Contacts are measured from its position.
typedef struct Visitor {
    const Shape *shape;
    JoyVec3 position;
    JoyPose turn; // its orientation, at the origin
    Frame axes;
    JoyVec3 middle; // a point well inside it, from its position
    Aabb box;       // from its position
} Visitor;

void joy_place_visitor(Visitor *visitor, const Shape *shape, JoyPose pose);

JOY_INLINE JoyVec3 visitor_support(const Visitor *visitor, JoyVec3 direction) {
    return frame_from(visitor->axes,
                      joy_support_point(visitor->shape, frame_into(visitor->axes, direction)));
}

// How far it reaches from its position along a unit vector.
JOY_INLINE float visitor_extent(const Visitor *visitor, JoyVec3 direction) {
    const Shape *shape = visitor->shape;
    JoyVec3 local = frame_into(visitor->axes, direction);
    return shape->type <= JOY_SHAPE_CAPSULE
               ? vec3_dot(vec3_abs(local), shape->half_extents) + shape->radius
               : vec3_dot(local, joy_support_point(shape, local));
}

// How far all of it is above the plane through a point, which is measured from its position.
JOY_INLINE float visitor_height(const Visitor *visitor, JoyVec3 normal, JoyVec3 point) {
    return -visitor_extent(visitor, vec3_negate(normal)) - vec3_dot(normal, point);
}

typedef struct TriangleContact {
    Patch firm;
    // Points that are not over the triangle, but were given its normal. They must not take the
    // place of firm ones.
    Patch loose;
} TriangleContact;

// `surface` is the mesh or heightfield. A patch that is not needed has no points.
void joy_touch_triangle(const Shape *surface, const Triangle *triangle, const Visitor *visitor,
                        float reach, TriangleContact *contact);

// For a shape cast that has met a triangle, with the visitor where it stopped. False if it only
// slid onto an edge; otherwise `normal` may be made the face's.
bool joy_confirm_triangle_hit(const Shape *surface, const Triangle *triangle,
                              const Visitor *visitor, JoyVec3 direction, JoyVec3 *normal);

JOY_INLINE float least_separation(const Patch *patch) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < patch->count; i++) {
        least = float_min(least, patch->separations[i]);
    }
    return least;
}

#endif
