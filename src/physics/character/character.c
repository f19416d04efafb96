// PLACEHOLDER until the characters land.
#include "physics/character/character.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
void joy_steer_characters(JoyWorld *world) {}
void joy_finish_characters(JoyWorld *world) {}
JoyStatus joy_check_character_update(JoyWorld *world, const Body *body, const JoyBodyOptions *options) { return JOY_OK; }
void joy_drop_character(JoyWorld *world, const Body *body) {}
JoyStatus joy_load_characters(JoyWorld *world, JoyError *error) { return JOY_OK; }
