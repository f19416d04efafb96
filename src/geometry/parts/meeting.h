// One triangle and a visitor: what the ways of finding their contact share.
#ifndef JOY_GEOMETRY_PARTS_MEETING_H
#define JOY_GEOMETRY_PARTS_MEETING_H

#include "geometry/parts/visitor.h"

// A neighbour is level with a plane within this sine.
static const float LEVEL_SINE = 1e-3f;

// An edge that turns by more than about 30 degrees may be where a solid ends, flush with another.
static const float RIM_SINE = 0.5f;
static const float RIM_COSINE = 0.866f;

typedef struct Meeting {
    const Shape *surface;
    const Triangle *triangle;
    const Visitor *visitor;
    const Reach *reach;
    JoyVec3 corners[3]; // from the visitor's position
    JoyVec3 face;       // on the visitor's side; up for a heightfield
    float winding;      // 1 if the corners run anticlockwise about the face, else -1
    float height;       // of all of the visitor over the face
} Meeting;

JOY_INLINE bool is_mesh(const Meeting *meeting) { return meeting->surface->type == SHAPE_MESH; }

JOY_INLINE void gather_wings(const Meeting *meeting, uint32_t from, uint32_t to, Fan *fan) {
    (is_mesh(meeting) ? joy_mesh_wings : joy_heightfield_wings)(meeting->surface, meeting->triangle,
                                                                from, to, fan);
}

// The quick way, for a box, sphere or capsule that is near no ridge, rim or sharp crease. False if
// it does not apply. It needs no `height`.
bool joy_touch_with_feet(const Meeting *meeting, uint32_t near_sides, Patch *patch);

#endif
