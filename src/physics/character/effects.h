// What a character does to other bodies. For the solver it has infinite mass, so its own movement
// is hidden from the solver, and acts through the bounded forces here.
#ifndef JOY_PHYSICS_CHARACTER_EFFECTS_H
#define JOY_PHYSICS_CHARACTER_EFFECTS_H

#include "physics/character/movement.h"

// Pushes a dynamic body level, away from the character, until it keeps up with `velocity` or the
// character's strength is spent. Returns the share of their closing speed that is left.
float joy_push_body(Mover *mover, const Meeting *contact, JoyVec3 velocity);

// Its head meets a dynamic body at this upward speed. Returns the speed that they then share.
float joy_lift_body(Mover *mover, const Meeting *contact, float speed);

// For dynamic ground. `sinking` is the ground's downward acceleration.
void joy_weigh_on_ground(Mover *mover, float gravity, float sinking, bool has_moved);

// For the bodies that report contacts. `velocity` is the one that it set out with.
void joy_note_character_touches(Mover *mover, JoyVec3 velocity);

// The velocity for the solver to see: the part that the character does not give itself.
JoyVec3 joy_felt_velocity(Mover *mover);

static inline uint32_t motion_index_of(const JoyWorld *world, Owner owner) {
    return world->bodies.items[owner.slot].motion;
}

#endif
