// Characters: upright capsules that walk, climb steps, slide along walls, jump and ride platforms.
// A character is a kinematic body that steers itself, and the calls on bodies apply to it.
#ifndef JOYSIM_CHARACTER_H
#define JOYSIM_CHARACTER_H

#include "joysim/body.h"

// The fields without a comment are as a body's.
typedef struct JoyCharacterOptions {
    float radius;      // 0.01 to 100 m; default 0.3
    float half_height; // of the straight part, up to 100 m; default 0.6
    float step_height; // the highest ledge that it walks onto, up to 100 m; default 0.3
    float max_slope;   // the steepest ground that it stands on, 0 to 1.5 radians; default pi/4
    float mass;        // kg: how hard it pushes and how much it weighs; default 80

    JoyVec3 position; // of its centre
    JoyVec3 rotation; // only the turn about Y is kept
    JoyQuat quaternion;

    uint32_t category;
    uint32_t mask;
    uint32_t group;
    bool contacts;
    bool enabled;
    double key;
} JoyCharacterOptions;

// All zeros changes nothing. Speeds are in m/s.
typedef struct JoyCharacterInput {
    bool has_velocity;
    JoyVec3 velocity; // over the ground; y is ignored. It holds until it is given again.

    // These two wait for the next fixed step, and are used once.
    float jump; // an upward speed if it is grounded then; 0 leaves a waiting jump alone
    bool has_vertical_velocity;
    float vertical_velocity; // whatever its footing
} JoyCharacterInput;

// As the last fixed step left it.
typedef struct JoyCharacterState {
    bool grounded;
    JoyBody ground;        // 0 unless it is grounded, or if that body has gone since
    JoyVec3 ground_normal; // straight up unless it is grounded
} JoyCharacterState;

JoyCharacterOptions joy_character_defaults(void);

// The body must stay a kinematic capsule that is no sensor.
JoyStatus joy_world_create_character(JoyWorld *world, const JoyCharacterOptions *options,
                                     JoyBody *character);

// Gives JOY_INVALID_ARGUMENT for a body that is no character.
JoyStatus joy_world_set_character_input(JoyWorld *world, JoyBody character,
                                        const JoyCharacterInput *input);

// False for a body that is no character.
bool joy_world_character_state(const JoyWorld *world, JoyBody character, JoyCharacterState *state);

#endif
