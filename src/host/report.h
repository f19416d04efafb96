// What `run` and `replay` print.
#ifndef JOY_HOST_REPORT_H
#define JOY_HOST_REPORT_H

#include "joysim/recording.h"
#include "joysim/runtime.h"

JoyStatus joy_report_run(JoyRuntime *runtime, uint32_t steps, uint64_t hash, bool json,
                         JoyBytes *report, JoyError *error);

JoyStatus joy_report_replay(const JoyReplayReport *replay, uint64_t hash, bool json,
                            JoyBytes *report, JoyError *error);

#endif
