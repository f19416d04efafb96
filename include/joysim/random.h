// A seeded stream of numbers that is the same on every platform. It is for games, not for secrets.
#ifndef JOYSIM_RANDOM_H
#define JOYSIM_RANDOM_H

#include <stdint.h>

// A plain value: start it as {seed}, and copy it to save it. Each call below takes one draw.
typedef struct JoyRandom {
    uint32_t state;
} JoyRandom;

// In [0, 1), in steps of 2^-32.
double joy_random_next_unit(JoyRandom *random);

// min + unit (max - min). The bounds and their difference must be finite.
double joy_random_range(JoyRandom *random, double min, double max);

// The floor of joy_random_range.
double joy_random_integer(JoyRandom *random, double min, double max_exclusive);

#endif
