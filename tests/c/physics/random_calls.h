// Seeded calls of every kind. Two worlds in the same state get the same call from the same seed.
#ifndef JOY_TEST_RANDOM_CALLS_H
#define JOY_TEST_RANDOM_CALLS_H

#include "joysim/joysim.h"

typedef struct Caller {
    uint64_t seed;
    bool is_extreme; // some values are at or near the limits of what a call accepts
    JoyShape *shape; // made for the call at hand
} Caller;

uint32_t caller_pick(Caller *caller, uint32_t count); // from 0 to count - 1

enum { HIT_POINTS = 10 };

// Cubes of 1 m. Chunk y * columns + x has its centre at (x, y + 0.5, 0), and stands only on the one
// below it. NULL if memory ran out.
JoyStructure *make_wall(uint32_t columns, uint32_t rows);

// A world with random options and a floor. NULL if memory ran out.
JoyWorld *caller_make_world(Caller *caller);

// One change or one tick. Some are refused, such as a key that is taken.
JoyStatus caller_call(Caller *caller, JoyWorld *world);

void caller_play(Caller *caller, JoyWorld *world, uint32_t call_count);

// A floor, two stacked boxes (keys 1 and 2), a ball near them (3), a kinematic capsule with a
// target (4), a two-wheeled cart (5), a wall (6), a sleeping hull (10), a sensor (11), a character
// (20), a hinge from 1 to 3, and a free slot and joint, after 8 steps. Every section of its save
// holds something.
JoyWorld *make_sampler_world(void);

// Makes each kind of command once in the sampler world, between steps, and rolls back once.
bool play_every_command(JoyWorld *world);

// One of the calls on named shapes and terrain.
JoyStatus caller_change_scenery(Caller *caller, JoyWorld *world);

#endif
