// A copy of one owner's state, in this process. It may outlive its owner.
#ifndef JOYSIM_CHECKPOINT_H
#define JOYSIM_CHECKPOINT_H

#include "joysim/base.h"

typedef struct JoyCheckpoint JoyCheckpoint;

// The bytes of state in a checkpoint, counting those that it shares with others.
size_t joy_checkpoint_byte_length(const JoyCheckpoint *checkpoint);

void joy_checkpoint_destroy(JoyCheckpoint *checkpoint); // NULL is accepted

#endif
