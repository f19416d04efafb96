// A wire picture of a world, as the last step or change left it. Drawing it changes nothing.
#ifndef JOYSIM_DEBUG_H
#define JOYSIM_DEBUG_H

#include "joysim/world.h"

typedef struct JoyDebugOptions {
    bool shapes;   // of enabled bodies; default true
    bool contacts; // a line along the normal at each point that touches; default true
    bool joints;   // default true
} JoyDebugOptions;

// Two vertices for each line. The arrays last until the next call on their world.
typedef struct JoyDebugLines {
    const JoyVec3 *positions;
    const JoyVec3 *colors; // red, green and blue, from 0 to 1
    uint32_t line_count;
} JoyDebugLines;

JoyDebugOptions joy_debug_defaults(void);

// `options` may be NULL.
JoyStatus joy_world_debug_lines(JoyWorld *world, const JoyDebugOptions *options,
                                JoyDebugLines *lines);

#endif
