// The file of `joysim run --inputs`: a JSON list of {tick, entity, intent}.
#ifndef JOY_HOST_INPUTS_H
#define JOY_HOST_INPUTS_H

#include "core/memory.h"
#include "host/runner.h"
#include "joysim/runtime.h"
#include "joysim/vehicle.h"

typedef struct JoyTimedInput {
    double tick;    // it is applied before the step with this number, counted from 0
    uint32_t place; // in the file
    JoyBody vehicle;
    JoyVehicleInput input;
} JoyTimedInput;

typedef JOY_ARRAY(JoyTimedInput) JoyTimedInputs;

// Fills a zeroed list, in order of tick and then of place. Free its items whatever the result.
JoyStatus joy_read_inputs(const JoyFile *file, JoyRuntime *runtime, JoyTimedInputs *inputs,
                          JoyError *error);

#endif
