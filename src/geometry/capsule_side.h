// A capsule that lies along something is held up at both ends of the stretch they share.
#ifndef JOY_GEOMETRY_CAPSULE_SIDE_H
#define JOY_GEOMETRY_CAPSULE_SIDE_H

#include "geometry/pair.h"

// A capsule that leans more than 45 degrees out of the contact plane stands on its end.
JOY_INLINE bool capsule_is_lying(JoyVec3 axis, JoyVec3 normal) {
    return fabsf(vec3_dot(axis, normal)) < 0.707f;
}

// Of a capsule or a cylinder.
typedef struct RoundSide {
    JoyVec3 axis;
    float radius, half_length;
} RoundSide;

// B lies on its side, and the patch holds its deepest point. The props are points on A's surface,
// measured from B's position. Adds the points where lines from them along the normal meet the side,
// so that every separation is a true one.
void joy_prop_side(const RoundSide *side, const JoyVec3 props[2], float reach, float tolerance,
                   Patch *patch);

JOY_INLINE void prop_capsule(const Pair *pair, JoyVec3 axis, const JoyVec3 props[2], Patch *patch) {
    RoundSide side = {axis, pair->b->radius, pair->b->half_extents.y};
    joy_prop_side(&side, props, pair->reach, pair_tolerance(pair), patch);
}

#endif
