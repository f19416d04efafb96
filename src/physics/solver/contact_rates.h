// Between a block's eight bodies and the rates and impulses in its manifolds' frames.
#ifndef JOY_PHYSICS_SOLVER_CONTACT_RATES_H
#define JOY_PHYSICS_SOLVER_CONTACT_RATES_H

#include "physics/solver/wide_tools.h"

// A velocity and a spin, or a shift and a turn.
typedef struct Movement {
    Wide3 linear, angular;
} Movement;

JOY_INLINE Movement gather_velocities(SolverBody *const *bodies) {
    return (Movement){wide3_of(WIDE_GATHER(bodies, velocity)), wide3_of(WIDE_GATHER(bodies, spin))};
}

JOY_INLINE Movement gather_displacements(SolverBody *const *bodies) {
    return (Movement){wide3_of(WIDE_GATHER(bodies, shift)), wide3_of(WIDE_GATHER(bodies, turn))};
}

// The same movement, seen from the end of an arm.
JOY_INLINE Movement at_arm(Movement body, Wide3 arm) {
    return (Movement){wide3_add(body.linear, wide3_cross(body.angular, arm)), body.angular};
}

JOY_INLINE Movement relative_to(Movement b, Movement a) {
    return (Movement){wide3_sub(b.linear, a.linear), wide3_sub(b.angular, a.angular)};
}

// What the points' separations depend on: the centre's rate, and the tilt about y and z.
JOY_INLINE Wide3 normal_rates(const ContactBlock *block, Movement relative, int point_count) {
    Wide centre = wide3_dot(block->frame.x, relative.linear);
    if (point_count == 1) {
        return (Wide3){centre, wide_zero(), wide_zero()};
    }
    return (Wide3){centre, wide3_dot(block->frame.y, relative.angular),
                   wide3_dot(block->frame.z, relative.angular)};
}

JOY_INLINE Wide rate_at(const PointLanes *point, Wide3 rates, int point_count) {
    return point_count == 1
               ? rates.x
               : wide_add_mul(wide_add_mul(rates.x, point->a, rates.y), point->b, rates.z);
}

#endif
