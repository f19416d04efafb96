// The rules for what a particle world holds, whether it comes from a call, a recording or a save.
// They are like the checks of core/error.h.
#ifndef JOY_PARTICLES_CHECKS_H
#define JOY_PARTICLES_CHECKS_H

#include "particles/world.h"

bool joy_check_vec2(JoyError *error, const char *path, JoyVec2 value, float most);

// Infinite sides have been brought in to PARTICLE_LIMIT.
bool joy_check_particle_bounds(JoyError *error, const JoyParticleBounds *bounds);
bool joy_check_particle_settings(JoyError *error, const JoyParticleWorld *world);
bool joy_check_particle_material(JoyError *error, const JoyParticleMaterial *material);
bool joy_check_particle(JoyError *error, const JoyParticleWorld *world,
                        const JoyParticle *particle);

// All but its ends.
bool joy_check_link(JoyError *error, const Link *link);

// From 0 to `most`, or UNLIMITED.
bool joy_check_or_unlimited(JoyError *error, const char *path, float value, float most);
bool joy_check_wall(JoyError *error, const JoyParticleWall *wall);

#define MAX_STIFFNESS 1e20f

// For a value that may be infinite, on its way in and out.
static inline float stored_limit(float value) { return value == INFINITY ? UNLIMITED : value; }
static inline float given_limit(float value) { return value == UNLIMITED ? INFINITY : value; }

#endif
