// Writes steps and restores to a world's journal. Each call does nothing unless it is recording.
#ifndef JOY_PHYSICS_RECORDING_RECORDER_H
#define JOY_PHYSICS_RECORDING_RECORDER_H

#include "physics/world.h"

// Before a step, so that writing it down cannot fail. False if memory ran out.
bool joy_reserve_step_entries(JoyWorld *world);
void joy_record_step(JoyWorld *world);

// Likewise around a restore. `then` is the checkpoint's mark. The second call frees `saved`.
JoyStatus joy_prepare_restore_entry(JoyWorld *world, const JoyCheckpoint *checkpoint,
                                    JoyBytes *saved);
void joy_record_restore(JoyWorld *world, JoyJournalMark then, JoyBytes *saved);

#endif
