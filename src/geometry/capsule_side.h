// A capsule that lies along something is held up at both ends of the stretch they share.
#ifndef JOY_GEOMETRY_CAPSULE_SIDE_H
#define JOY_GEOMETRY_CAPSULE_SIDE_H

#include "geometry/pair.h"

// A capsule that leans more than 45 degrees out of the contact plane stands on its end.
JOY_INLINE bool capsule_is_lying(JoyVec3 axis, JoyVec3 normal) {
    return fabsf(vec3_dot(axis, normal)) < 0.707f;
}

// Two balls inside A, or points on its surface if the radius is 0, measured from B's position.
typedef struct Props {
    JoyVec3 centres[2];
    float radius;
} Props;

// B is a lying capsule along `axis`, and the patch holds its deepest point. Adds the points where
// the props would meet its side if they moved along the normal, so every separation is a true one.
void joy_prop_capsule(const Pair *pair, JoyVec3 axis, const Props *props, float tolerance,
                      Patch *patch);

#endif
