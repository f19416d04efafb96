// The inside of an environment. Another owner may embed one: it calls joy_environment_start, lists
// `state` in its own table with JOY_ENVIRONMENT_LAYOUT, and validates that record after a load. An
// environment holds no memory, so there is nothing to free.
#ifndef JOY_ENVIRONMENT_ENVIRONMENT_H
#define JOY_ENVIRONMENT_ENVIRONMENT_H

#include "core/layout.h"
#include "joysim/environment.h"

// A plain record without padding.
typedef struct JoyEnvironmentState {
    JoyEnvironmentOptions options;
    double time_of_day;
    double elapsed_seconds;
} JoyEnvironmentState;

struct JoyEnvironment {
    JoyEnvironmentState state;
    uint32_t identity;
    JoyError error;
};

extern const JoyLayout JOY_ENVIRONMENT_LAYOUT;

// True, or sets JOY_INVALID_ARGUMENT at a path such as "wind.speed".
bool joy_check_environment_options(JoyError *error, const JoyEnvironmentOptions *options);

// The options have passed that check.
void joy_environment_start(JoyEnvironment *environment, const JoyEnvironmentOptions *options);

// For a state that was loaded. Gives JOY_OK or JOY_INVALID_SAVE.
JoyStatus joy_environment_validate(const JoyEnvironmentState *state, JoyError *error);

#endif
