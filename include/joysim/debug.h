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

// The stages of a fixed step, in order.
typedef enum JoyStage {
    JOY_STAGE_CONTROL,   // kinematic bodies, characters and vehicles choose their moves
    JOY_STAGE_CONTACTS,  // the pairs that are known to be near get their contacts
    JOY_STAGE_NEW_PAIRS, // others are found, and get theirs
    JOY_STAGE_SOLVE,     // with the sweeps of fast bodies
    JOY_STAGE_EVENTS,    // sensors and touches
    JOY_STAGE_BOUNDS,    // boxes and views follow the bodies
    JOY_STAGE_SLEEP,
    JOY_STAGE_STRUCTURES, // damage and debris
    JOY_STAGE_COUNT,
} JoyStage;

typedef struct JoyWorldStatistics {
    double
        stage_times[JOY_STAGE_COUNT]; // of the last fixed step, by the world's clock; 0 without one
    uint32_t near_pairs;              // with a body awake, and without contacts
    uint32_t manifolds, contact_points; // with a body awake
} JoyWorldStatistics;

// Has each later step time its stages. No result depends on the clock. NULL stops it.
void joy_world_set_clock(JoyWorld *world, double (*now)(void));

JoyWorldStatistics joy_world_statistics(const JoyWorld *world);

// What the last fixed step did for the pairs of awake bodies of which one has an SDF shape.
typedef struct JoySdfStatistics {
    uint32_t pairs;    // that were near enough to be searched, or that kept their contacts
    uint32_t contacts; // points
    // The searches' work: groups of seeds opened, and points at which a field was read. Pairs that
    // kept their contacts take none, and nor do those whose SDF shapes are convex.
    uint32_t iterations, distance_queries;
} JoySdfStatistics;

JoySdfStatistics joy_world_sdf_collision_statistics(const JoyWorld *world);

#endif
