// The moves that a character's step is made of.
#ifndef JOY_PHYSICS_CHARACTER_MOVEMENT_H
#define JOY_PHYSICS_CHARACTER_MOVEMENT_H

#include "physics/character/surroundings.h"

// What a character stands on.
typedef struct Footing {
    Meeting contact;
    JoyVec3 normal; // of the ground; on an edge, of the face beyond it
    float height;   // of that ground
} Footing;

typedef struct Mover {
    Surroundings around;
    JoyVec3 at;
    bool is_grounded;
    Footing footing;
    // The first and the last thing that stopped its walk, if they are two bodies.
    Meeting walls[2];
    uint32_t wall_count;
} Mover;

// Looks for ground where the character starts, as the bodies lie before the step.
bool joy_find_footing(Mover *mover);

// Moves along whatever of these sorts is in the way. Returns the last thing that it met, or zeros.
Meeting joy_slide(Mover *mover, JoyVec3 move, uint32_t sorts);

// Goes down by at most `depth`, sliding off what is too steep, and sets `is_grounded`.
void joy_descend(Mover *mover, float depth);

// A level move. On the ground it also takes steps, and follows the ground down.
void joy_walk_character(Mover *mover, JoyVec3 move);

static inline bool stands_on(const Mover *mover, Owner owner) {
    return mover->is_grounded && owner.slot == mover->footing.contact.owner.slot;
}

static inline JoyVec3 level_part(JoyVec3 a) { return (JoyVec3){a.x, 0.0f, a.z}; }

// `a` without what it has against a unit normal.
static inline JoyVec3 clipped(JoyVec3 a, JoyVec3 normal) {
    return vec3_add_scaled(a, normal, -float_min(vec3_dot(a, normal), 0.0f));
}

#endif
