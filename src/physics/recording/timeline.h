// What finally happened in a recording: its entries without those that a restore took back. Two
// peers that rolled back at different times have the same timeline if they stayed in step.
#ifndef JOY_PHYSICS_RECORDING_TIMELINE_H
#define JOY_PHYSICS_RECORDING_TIMELINE_H

#include "physics/recording/entries.h"

typedef struct Timeline {
    JOY_ARRAY(JoySection) entries;
    uint32_t first; // the state that it starts from; earlier entries are spare
    uint32_t next;  // for the reader to advance
    StateEntry start;
    uint32_t simulation_version;
} Timeline;

// Fills a zeroed timeline, whose entries point into `data`. The caller frees the array either way.
JoyStatus joy_read_timeline(const uint8_t *data, size_t size, Timeline *timeline, JoyError *error);

// The world at the timeline's start, with the commands before `next` applied but no steps run. That
// is enough to tell which body is in which slot.
JoyStatus joy_timeline_world(const Timeline *timeline, JoyWorld **world, JoyError *error);

#endif
