// Colliding one pair, with the step that is about to be taken in mind.
#ifndef JOY_PHYSICS_NARROW_PHASE_H
#define JOY_PHYSICS_NARROW_PHASE_H

#include "physics/world.h"

// How much nearer a step is likely to bring a pair along a direction from A toward B.
JOY_INLINE float approach(const Envelope *a, const Envelope *b, JoyVec3 normal) {
    return float_max(vec3_dot(normal, vec3_sub(a->drift, b->drift)), 0.0f) + a->turning +
           b->turning;
}

// Gives the points that the step could bring into touch, measured from B's centre of mass.
void joy_collide_pair(JoyWorld *world, Pair pair, float margin, PatchSet *set);

// For a set that came back empty.
NearPair joy_make_near_pair(const JoyWorld *world, Pair pair, const PatchSet *set);

// The furthest that a moving body's contacts look ahead.
static inline float foresight_of(const Body *body) {
    return body->shape.type == SHAPE_SDF ? SDF_FORESIGHT * body->inner_radius : body->inner_radius;
}

#endif
