// What the rest of a world needs of characters. A character is a kinematic capsule that steers
// itself.
#ifndef JOY_PHYSICS_CHARACTER_H
#define JOY_PHYSICS_CHARACTER_H

#include "physics/world.h"

// Before a step, once other kinematic bodies have their velocities: gives each character a target.
// False if memory ran out.
bool joy_steer_characters(JoyWorld *world);

// Just before the solver: leaves each character only the velocity that others may feel.
void joy_calm_characters(JoyWorld *world);

// After the step, once kinematic bodies have landed on their targets.
void joy_finish_characters(JoyWorld *world);

// The character whose body this is, or NULL. `body` may be NULL.
Character *joy_find_character(const JoyWorld *world, const Body *body);

// A unit quaternion's turn about Y.
JoyQuat joy_upright(JoyQuat turn);

// JOY_OK unless the body is a character and these valid options cannot be one's.
JoyStatus joy_check_character_update(JoyWorld *world, const Body *body,
                                     const JoyBodyOptions *options);

// Before a body is removed; it need not be a character.
void joy_drop_character(JoyWorld *world, const Body *body);

// After a save's bodies have been validated and indexed: validates its characters.
JoyStatus joy_load_characters(JoyWorld *world, JoyError *error);

#endif
