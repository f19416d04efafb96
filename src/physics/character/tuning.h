// Every limit and tuning constant of characters. A change to one that alters a result must raise
// JOY_SIMULATION_VERSION.
#ifndef JOY_PHYSICS_CHARACTER_TUNING_H
#define JOY_PHYSICS_CHARACTER_TUNING_H

// The lengths below suit characters within these sizes, m. Past this slope the rise of a step
// forward has no useful bound.
static const float MIN_CHARACTER_RADIUS = 0.01f;
static const float MAX_CHARACTER_SIZE = 100.0f;
static const float MAX_CHARACTER_SLOPE = 1.5f;

// A character keeps this far from everything, so that the solver, for which it has infinite mass,
// does not see it press on dynamic bodies, m.
static const float SKIN = 0.005f;

// A move may dip this far into the skin and hit nothing, m. It is well above rounding, which is why
// the edges of a flush neighbour are never met.
static const float GRAZE = 2e-4f;

// Ground that is this near holds a character that is not rising from it, m.
static const float GROUND_REACH = 0.01f;

// A ledge of exactly the step height must not be lost to rounding, m.
static const float STEP_SLACK = 0.002f;

// How far from an edge to look for the faces that it lies between, m.
static const float EDGE_PROBE = 0.01f;

// An edge whose contact normal has less y than this is beside the character, not under it.
static const float MIN_PERCH_COSINE = 0.02f;

// A normal with more y than this is under the character's middle, and one with less than minus that
// ends a jump.
static const float UNDERFOOT_COSINE = 0.95f;
static const float CEILING_COSINE = 0.5f;

// A step up goes forward by at most this share of the radius, so that a runner takes one stair at a
// time.
static const float STEP_LENGTH_SHARE = 0.5f;

// In one fixed step: most turns of a slide, stairs taken, and pushes out of what it overlaps.
enum { MAX_SLIDES = 5, MAX_STAIRS = 8, MAX_ESCAPES = 4 };

// A character pushes with at most its mass times this: about its weight, as shoes allow, m/s^2.
static const float PUSH_ACCELERATION = 10.0f;

// A dynamic body slower than this is at rest. If its trembling carried a character, neither would
// ever sleep, m/s and rad/s.
static const float TREMBLE_SPEED = 1e-3f;

// A body below this share of its mass is light: it is kicked rather than climbed.
static const float LIGHT_SHARE = 0.25f;

#endif
