// Any solid shape, or one triangle, as a distance field somewhere in a common space.
#ifndef JOY_GEOMETRY_SDF_FIELD_H
#define JOY_GEOMETRY_SDF_FIELD_H

#include "geometry/sdf/sdf.h"

typedef enum FieldKind {
    FIELD_GRID,
    FIELD_TORUS,
    FIELD_PLANE,
    FIELD_BOX,
    FIELD_ROUND, // a sphere or a capsule
    FIELD_CYLINDER,
    FIELD_HULL,
    FIELD_GROUND, // a triangle in the plane y = 0, solid below
    FIELD_SHEET,  // the same, with two sides and no inside
} FieldKind;

typedef struct Field {
    FieldKind kind;
    Frame axes;
    JoyVec3 position;
    Shape shape; // with its scale; a torus as in Sdf
    // Of an SDF shape, with its scale. For any other field the grain is 0.
    SdfGrid grid;
    Aabb bounds;
    float grain;
    // Of a triangle: the planes around it, which face outward.
    JoyVec3 fences[3];
    float fence_offsets[3];
    float greatest_depth; // of the seeds that are asked about
} Field;

typedef struct Sample {
    float distance;
    JoyVec3 normal;
} Sample;

// For an SDF shape, or a shape without parts.
Field joy_field_of(const Shape *shape, JoyPose pose);

// `up` is a heightfield's, or 0 for a mesh. False if the triangle has no area.
bool joy_field_of_triangle(const JoyVec3 corners[3], JoyVec3 up, Field *field);

// Points are in the field's own space from here on. This is never much more than the distance.
Wide joy_field_bound(const Field *field, const Wide3 *points);

// A triangle answers as its plane would.
Samples joy_sample_field(const Field *field, const Wide3 *points);
Sample joy_sample_at(const Field *field, JoyVec3 point);

// How far the points are outside a triangle's fences.
JOY_INLINE Wide beyond_fences(const Field *field, Wide3 points) {
    Wide most = wide_splat(-FLT_MAX);
    for (int i = 0; i < 3; i++) {
        most = wide_max(most, wide_sub(wide3_dot(points, wide3_splat(field->fences[i])),
                                       wide_splat(field->fence_offsets[i])));
    }
    return most;
}

JOY_INLINE JoyVec3 into_field(const Field *field, JoyVec3 point) {
    return frame_into(field->axes, vec3_sub(point, field->position));
}

JOY_INLINE JoyVec3 out_of_field(const Field *field, JoyVec3 point) {
    return vec3_add(field->position, frame_from(field->axes, point));
}

// Narrows the range of t for which origin + t direction is in the box. False if none is left.
bool joy_clip_to_box(Aabb box, JoyVec3 origin, JoyVec3 direction, float *from, float *to);

#endif
