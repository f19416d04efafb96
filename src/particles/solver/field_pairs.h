// What fields do to each pair of particles that the grid has found.
#ifndef JOY_PARTICLES_SOLVER_FIELD_PAIRS_H
#define JOY_PARTICLES_SOLVER_FIELD_PAIRS_H

#include "particles/solver/solver.h"

// What a pass over the pairs does.
typedef enum Kernel {
    KERNEL_SUMS,
    KERNEL_FLUID,
    KERNEL_POWDER,
    KERNEL_PENALTY,
    KERNEL_CHARGE
} Kernel;

// What is known of four particles, beside their Cluster. The names of the numbers depend on the
// kernel.
enum {
    INVERSE_MASS,
    VELOCITY_X,
    VELOCITY_Y,
    INVERSE_REACH,
    RADIUS = INVERSE_REACH,
    STRENGTH, // pressure, penalty stiffness or charge
    NEAR_STRENGTH,
    REBOUND = NEAR_STRENGTH,
    LINEAR,
    QUADRATIC,
    MOST_VISCOUS, // each times the step
    INPUT_COUNT
};

typedef struct FieldLanes {
    float inputs[INPUT_COUNT][4];
    float sums[3][4]; // of q, q^2 and q^3; and then the push
} FieldLanes;

// Adds to the sums. There are `lanes` for each cluster of the world's grid.
void joy_visit_field_pairs(const ParticleStep *step, FieldLanes *lanes, Kernel kernel);

#endif
