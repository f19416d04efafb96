#include "joysim/random.h"

#include <math.h>

double joy_random_next_unit(JoyRandom *random) {
    random->state = 1664525U * random->state + 1013904223U;
    return random->state * 0x1p-32;
}

double joy_random_range(JoyRandom *random, double min, double max) {
    return min + joy_random_next_unit(random) * (max - min);
}

double joy_random_integer(JoyRandom *random, double min, double max_exclusive) {
    return floor(joy_random_range(random, min, max_exclusive));
}
