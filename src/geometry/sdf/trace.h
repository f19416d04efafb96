// Moving a ball through an SDF shape's field until it touches.
#ifndef JOY_GEOMETRY_SDF_TRACE_H
#define JOY_GEOMETRY_SDF_TRACE_H

#include "geometry/convex.h"
#include "geometry/sdf/field.h"

// What is no deeper than this share of a grain merely touches. A grid is not much more exact.
static const float TOUCH_SHARE = 0.01f;

// A move that nears the surface at less than this sine runs along it.
static const float ALONG_FIELD_SINE = 0.01f;

typedef struct Trace {
    CastResult result;
    float distance;
    JoyVec3 normal;  // the field's
    float clearance; // the least on the way, or less
} Trace;

// As joy_cast_convex. The ray and the result are in the common space.
Trace joy_trace_ball(const Field *field, const Ray *ray, float radius);

// Whether a triangle has a point at least this deep in the shape. All are in the common space.
bool joy_triangle_enters(const Field *field, const JoyVec3 corners[3], float depth, JoyVec3 *point);

#endif
