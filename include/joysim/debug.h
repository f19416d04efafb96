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

// What the last fixed step did for the pairs of awake bodies of which one has an SDF shape.
typedef struct JoySdfStatistics {
    uint32_t pairs;    // that were near enough to be searched, or that kept their contacts
    uint32_t contacts; // points
    // The searches' work: groups of seeds opened, and points at which a field was read. Pairs that
    // kept their contacts take none, and nor do those whose SDF shapes are convex.
    uint32_t iterations, distance_queries;
} JoySdfStatistics;

JoySdfStatistics joy_world_sdf_statistics(const JoyWorld *world);

#endif
