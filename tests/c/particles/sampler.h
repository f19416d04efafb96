// A small particle world with one of everything, and how to judge a loaded one.
#ifndef JOY_TEST_PARTICLES_SAMPLER_H
#define JOY_TEST_PARTICLES_SAMPLER_H

#include "joysim/joysim.h"

enum { SAMPLER_TURNS = 22 };

JoyStatus create_particle_sampler(JoyParticleWorld **world);

// Each turn is one call, and needs those before it.
JoyStatus take_sampler_turn(JoyParticleWorld *world, int turn);

// The save after all the turns, and the recording of them.
bool store_particle_sampler(JoyBytes *saved, JoyBytes *recording);

uint64_t particle_hash(JoyParticleWorld *world);

// Loads a save, or replays a recording.
JoyStatus open_particles(JoyBytes bytes, JoyParticleWorld **world, JoyError *error);

// NULL, or what is wrong after queries, steps, a rollback and a reload. It may be in `error`.
const char *particle_world_fault(JoyParticleWorld *world, JoyError *error);

#endif
