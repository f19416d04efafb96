// The file of `joysim run --inputs`: a JSON list of {tick, entity, intent}.
#ifndef JOY_HOST_INPUTS_H
#define JOY_HOST_INPUTS_H

#include "core/memory.h"
#include "host/runner.h"
#include "joysim/runtime.h"

enum { JOY_CONTROL_COUNT = 6 }; // the names that joy_entity_drive reads

typedef struct JoyTimedInput {
    double tick;    // it is applied before the step with this number, counted from 0
    uint32_t place; // in the file
    JoyEntity entity;
    double controls[JOY_CONTROL_COUNT];
} JoyTimedInput;

typedef JOY_ARRAY(JoyTimedInput) JoyTimedInputs;

// Fills a zeroed list, in order of tick and then of place. Free its items whatever the result.
JoyStatus joy_read_inputs(const JoyFile *file, JoyRuntime *runtime, JoyTimedInputs *inputs,
                          JoyError *error);

// Gives the entity its intent, and passes that to its body.
JoyStatus joy_apply_input(const JoyTimedInput *input, JoyRuntime *runtime);

#endif
