// The passes over contacts. Each reads a block's velocities once, solves its rows in the manifolds'
// frames, and applies one impulse and one torque.
#include "physics/solver/contact_rates.h"

JOY_INLINE Movement relative_velocity(const ContactBlock *block, bool a_moves) {
    Movement b = at_arm(gather_velocities(block->bodies_b), block->b.arm);
    return a_moves ? relative_to(b, at_arm(gather_velocities(block->bodies_a), block->a.arm)) : b;
}

JOY_INLINE Movement relative_displacement(const ContactBlock *block, bool a_moves) {
    Movement b = at_arm(gather_displacements(block->bodies_b), block->b.arm);
    return a_moves ? relative_to(b, at_arm(gather_displacements(block->bodies_a), block->a.arm))
                   : b;
}

// Adding the changes to the bodies in memory frees the registers that held their velocities.
JOY_INLINE void apply_to_side(SolverBody *const *bodies, const SideLanes *side, Wide3 impulse,
                              const Wide3 *torque, bool subtract) {
    SolverBody *lanes[4] = {bodies[0], bodies[1], bodies[2], bodies[3]};
    Wide3 moment = wide3_cross(side->arm, impulse);
    moment = torque ? wide3_add(moment, *torque) : moment;
    add_to_rows((Wide *[]){&lanes[0]->spin, &lanes[1]->spin, &lanes[2]->spin, &lanes[3]->spin},
                wide_symmetric_mul(side->inverse_inertia, moment), subtract);
    add_to_rows((Wide *[]){&lanes[0]->velocity, &lanes[1]->velocity, &lanes[2]->velocity,
                           &lanes[3]->velocity},
                wide3_mul(impulse, side->inverse_mass), subtract);
}

// Both are in world space and act on B; A gets their opposites. One point has no torque.
JOY_INLINE void apply(ContactBlock *block, Wide3 impulse, Wide3 torque, bool a_moves,
                      int point_count) {
    const Wide3 *given = point_count > 1 ? &torque : NULL;
    apply_to_side(block->bodies_b, &block->b, impulse, given, false);
    if (a_moves) {
        apply_to_side(block->bodies_a, &block->a, impulse, given, true);
    }
}

// `normal` is (impulse, torque about y, torque about z).
JOY_INLINE void apply_normal(ContactBlock *block, Wide3 normal, bool a_moves, int point_count) {
    Wide3 torque =
        wide3_add_scaled(wide3_scale(block->frame.y, normal.y), block->frame.z, normal.z);
    apply(block, wide3_scale(block->frame.x, normal.x), torque, a_moves, point_count);
}

// `friction` is (twist, impulse along y, impulse along z).
JOY_INLINE void apply_all(ContactBlock *block, Wide3 normal, Wide3 friction, bool a_moves,
                          int point_count) {
    apply(block, wide_frame_from(block->frame, (Wide3){normal.x, friction.y, friction.z}),
          wide_frame_from(block->frame, (Wide3){friction.x, normal.y, normal.z}), a_moves,
          point_count);
}

// Sums the points' impulses into one impulse and two torques.
JOY_INLINE Wide3 reduce(const ContactBlock *block, const Wide *impulses, int point_count) {
    if (point_count == 1) {
        return (Wide3){impulses[0], wide_zero(), wide_zero()};
    }
    const PointLanes *points = block->points;
    Wide3 sum = {impulses[0], wide_mul(points[0].a, impulses[0]),
                 wide_mul(points[0].b, impulses[0])};
    UNROLLED for (int i = 1; i < point_count; i++) {
        sum = (Wide3){wide_add(sum.x, impulses[i]), wide_add_mul(sum.y, points[i].a, impulses[i]),
                      wide_add_mul(sum.z, points[i].b, impulses[i])};
    }
    return sum;
}

// Contacts only push. Returns the change.
JOY_INLINE Wide set_impulse(Wide *impulse, Wide wanted) {
    Wide old = *impulse;
    *impulse = wide_max(wanted, wide_zero());
    return wide_sub(*impulse, old);
}

// Runs an inline function with what a block has as constants, so that it pays for nothing else.
#define SPECIALIZED(function, ...)                                                                 \
    (block->a_moves ? WITH_POINT_COUNT(block, function, __VA_ARGS__, true)                         \
                    : WITH_POINT_COUNT(block, function, __VA_ARGS__, false))

JOY_INLINE void warm_start(ContactBlock *block, int point_count) {
    Wide impulses[MAX_PATCH_POINTS];
    UNROLLED for (int i = 0; i < point_count; i++) { impulses[i] = block->points[i].impulse; }
    apply_all(block, reduce(block, impulses, point_count), block->friction_impulse, block->a_moves,
              point_count);
}

void joy_warm_start_contacts(Solver *solver) {
    FOR_EACH_BLOCK(solver, block) { WITH_POINT_COUNT(block, warm_start, block); }
}

// What a point asks for: `alone` is the impulse that it would need if the others did not change,
// and `mass` is how it answers the rate that their changes cause.
typedef struct Demand {
    Wide alone, mass;
} Demand;

// Gives a point its impulse, given the changes of the first `known` points.
JOY_INLINE Wide meet_demand(PointLanes *points, int i, Demand demand, const Wide *changes,
                            int known) {
    Wide wanted = demand.alone;
    UNROLLED for (int other = 0; other < known; other++) {
        if (other != i) {
            Wide coupling = other < i ? points[i].coupling[other] : points[other].coupling[i];
            wanted = wide_sub_mul(wanted, wide_mul(demand.mass, coupling), changes[other]);
        }
    }
    return set_impulse(&points[i].impulse, wanted);
}

// One Gauss-Seidel sweep is enough at rest. After a jolt it leaves the points at odds: a box that
// lands flat would tilt, and friction would turn that into a sideways kick. Then they get more.
JOY_INLINE void solve_points(ContactBlock *block, const Demand *demands, Wide *changes,
                             int point_count) {
    PointLanes *points = block->points;
    Wide excess = wide_zero();
    UNROLLED for (int i = 0; i < point_count; i++) {
        changes[i] = meet_demand(points, i, demands[i], changes, i);
        if (i > 0) {
            excess = wide_max(
                excess, wide_sub_mul(wide_abs(changes[i]), points[i].mass, wide_splat(JOLT_SPEED)));
        }
    }
    if (point_count == 1 || mask_bits(wide_greater(excess, wide_zero())) == 0) {
        return;
    }
#pragma GCC unroll 1
    for (int sweep = 0; sweep < JOLT_SWEEPS; sweep++) {
        UNROLLED for (int i = 0; i < point_count; i++) {
            changes[i] =
                wide_add(changes[i], meet_demand(points, i, demands[i], changes, point_count));
        }
    }
}

// With separation s, a point that is apart may close by s in this substep:
//     impulse' = impulse - m (v + s / h)
// and one that overlaps is a spring:
//     impulse' = softness (impulse - m v) - m max(stiffness s, -most speed)
JOY_INLINE void push(ContactBlock *block, Wide rate_of_substeps, bool a_moves, int point_count) {
    Wide3 rates = normal_rates(block, relative_velocity(block, a_moves), point_count);
    Demand demands[MAX_PATCH_POINTS];
    UNROLLED for (int i = 0; i < point_count; i++) {
        const PointLanes *point = &block->points[i];
        Wide s = point->separation;
        Wide bias = wide_max(wide_max(wide_mul(s, rate_of_substeps), wide_mul(s, block->stiffness)),
                             wide_splat(-MAX_PUSH_OUT_SPEED));
        Wide kept = wide_select(wide_greater(s, wide_zero()), wide_splat(1.0f), block->softness);
        Wide mass = wide_mul(kept, point->mass);
        Wide still = wide_sub_mul(wide_mul(kept, point->impulse), point->mass, bias);
        demands[i] = (Demand){wide_sub_mul(still, mass, rate_at(point, rates, point_count)), mass};
    }
    Wide changes[MAX_PATCH_POINTS];
    solve_points(block, demands, changes, point_count);
    apply_normal(block, reduce(block, changes, point_count), a_moves, point_count);
}

void joy_push_contacts(Solver *solver) {
    Wide rate_of_substeps = wide_splat(1.0f / solver->substep);
    FOR_EACH_BLOCK(solver, block) { SPECIALIZED(push, block, rate_of_substeps); }
}

// What a change in the normal rows does to one of friction's.
JOY_INLINE Wide after_normal(Wide rate, Wide3 coupling, Wide3 normal, int point_count) {
    return wide_add(rate, point_count == 1 ? wide_mul(coupling.x, normal.x)
                                           : wide3_dot(coupling, normal));
}

// Each point resists twisting with its own load at its own distance. Returns the change.
JOY_INLINE Wide resist_twist(ContactBlock *block, Wide rate, int point_count) {
    Wide most = wide_mul(block->points[0].lever, block->points[0].impulse);
    UNROLLED for (int i = 1; i < point_count; i++) {
        most = wide_add_mul(most, block->points[i].lever, block->points[i].impulse);
    }
    most = wide_mul(most, block->friction);
    Wide old = block->friction_impulse.x;
    Wide wanted = wide_sub_mul(old, block->twist_mass, rate);
    block->friction_impulse.x = wide_min(wide_max(wanted, wide_negate(most)), most);
    return wide_sub(block->friction_impulse.x, old);
}

// The impulse that stops the centre, if friction can give it. If not, the contact slides, and one
// mass for both tangents makes the impulse settle exactly against the sliding.
JOY_INLINE void resist_sliding(ContactBlock *block, Wide y_rate, Wide z_rate, Wide most,
                               Wide3 *change) {
    Wide3 old = block->friction_impulse;
    const Wide *mass = block->tangent_mass;
    Wide y = wide_sub_mul(wide_sub_mul(old.y, mass[0], y_rate), mass[1], z_rate);
    Wide z = wide_sub_mul(wide_sub_mul(old.z, mass[1], y_rate), mass[2], z_rate);
    WideMask slides = wide_greater(wide_add_mul(wide_mul(y, y), z, z), wide_mul(most, most));
    Wide slide_y = wide_sub_mul(old.y, block->sliding_mass, y_rate);
    Wide slide_z = wide_sub_mul(old.z, block->sliding_mass, z_rate);
    Wide length = wide_sqrt(wide_add_mul(wide_mul(slide_y, slide_y), slide_z, slide_z));
    Wide scale = wide_div(most, wide_max(wide_max(length, most), wide_splat(1e-30f)));
    block->friction_impulse.y = wide_select(slides, wide_mul(slide_y, scale), y);
    block->friction_impulse.z = wide_select(slides, wide_mul(slide_z, scale), z);
    change->y = wide_sub(block->friction_impulse.y, old.y);
    change->z = wide_sub(block->friction_impulse.z, old.z);
}

// Takes back the speed that pushing out gave, and applies friction:
//     impulse' = impulse - m (v + max(s / h, 0))
JOY_INLINE void relax(ContactBlock *block, Wide rate_of_substeps, bool a_moves, int point_count) {
    Wide3 closed = normal_rates(block, relative_displacement(block, a_moves), point_count);
    UNROLLED for (int i = 0; i < point_count; i++) {
        PointLanes *point = &block->points[i];
        point->separation = wide_add(point->start_separation, rate_at(point, closed, point_count));
    }

    Movement relative = relative_velocity(block, a_moves);
    Wide3 rates = normal_rates(block, relative, point_count);
    Wide y_rate = wide3_dot(block->frame.y, relative.linear);
    Wide z_rate = wide3_dot(block->frame.z, relative.linear);
    Wide twist_rate = wide3_dot(block->frame.x, relative.angular);
    Demand demands[MAX_PATCH_POINTS];
    UNROLLED for (int i = 0; i < point_count; i++) {
        const PointLanes *point = &block->points[i];
        Wide allowed = wide_max(wide_mul(point->separation, rate_of_substeps), wide_zero());
        Wide rate = wide_add(rate_at(point, rates, point_count), allowed);
        demands[i] = (Demand){wide_sub_mul(point->impulse, point->mass, rate), point->mass};
    }
    Wide changes[MAX_PATCH_POINTS];
    solve_points(block, demands, changes, point_count);
    Wide load = block->points[0].impulse;
    UNROLLED for (int i = 1; i < point_count; i++) {
        load = wide_add(load, block->points[i].impulse);
    }
    block->total_impulse = wide_add(block->total_impulse, load);

    Wide3 normal = reduce(block, changes, point_count);
    Wide3 friction = {wide_zero(), wide_zero(), wide_zero()};
    y_rate = after_normal(y_rate, block->slide_y_from_normal, normal, point_count);
    z_rate = after_normal(z_rate, block->slide_z_from_normal, normal, point_count);
    if (point_count > 1) {
        twist_rate = after_normal(twist_rate, block->twist_from_normal, normal, point_count);
        friction.x = resist_twist(block, twist_rate, point_count);
        y_rate = wide_add_mul(y_rate, block->slide_y_from_twist, friction.x);
        z_rate = wide_add_mul(z_rate, block->slide_z_from_twist, friction.x);
    }
    resist_sliding(block, y_rate, z_rate, wide_mul(block->friction, load), &friction);
    apply_all(block, normal, friction, a_moves, point_count);
}

void joy_relax_contacts(Solver *solver) {
    Wide rate_of_substeps = wide_splat(1.0f / solver->substep);
    FOR_EACH_BLOCK(solver, block) { SPECIALIZED(relax, block, rate_of_substeps); }
}

// The point left the surface with squared speed `bounce`, so at its present separation s it has
// sqrt(bounce + 2 fall s). A stored velocity lags the true one by half a substep's fall. Points
// that should not bounce get a speed that asks for nothing.
JOY_INLINE Wide leaving_speed(const ContactBlock *block, const PointLanes *point, float substep) {
    Wide squared =
        wide_add_mul(point->bounce, wide_add(block->fall, block->fall), point->separation);
    Wide speed = wide_sub_mul(wide_sqrt(wide_max(squared, wide_zero())), block->fall,
                              wide_splat(0.5f * substep));
    WideMask landed = mask_or(wide_greater(point->impulse, wide_zero()),
                              wide_less(point->separation, wide_splat(CONTACT_MARGIN)));
    WideMask was_hit = mask_and(landed, wide_greater(block->total_impulse, wide_zero()));
    return wide_select(mask_and(was_hit, wide_greater(point->bounce, wide_zero())), speed,
                       wide_splat(-MAX_SPEED));
}

// The bounce is an impulse of its own, on top of the one that stopped the pair.
static void bounce(ContactBlock *block, float substep) {
    int count = (int)block->point_count;
    PointLanes *points = block->points;
    Wide3 rates = normal_rates(block, relative_velocity(block, true), count);
    Demand demands[MAX_PATCH_POINTS];
    Wide warm_starts[MAX_PATCH_POINTS];
    Wide changes[MAX_PATCH_POINTS] = {wide_zero()};
    for (int i = 0; i < count; i++) {
        Wide speed = leaving_speed(block, &points[i], substep);
        Wide lack = wide_sub(speed, rate_at(&points[i], rates, count));
        demands[i] = (Demand){wide_mul(points[i].mass, lack), points[i].mass};
        // A pair that is leaving has no use for a warm start.
        warm_starts[i] = wide_select(wide_greater(speed, wide_splat(MIN_BOUNCE_SPEED)), wide_zero(),
                                     points[i].impulse);
        points[i].impulse = wide_zero();
    }
    for (int sweep = 0; sweep < BOUNCE_SWEEPS; sweep++) {
        for (int i = 0; i < count; i++) {
            changes[i] = wide_add(changes[i], meet_demand(points, i, demands[i], changes, count));
        }
    }
    for (int i = 0; i < count; i++) {
        points[i].impulse = warm_starts[i];
    }
    Wide3 normal = reduce(block, changes, count);
    block->total_impulse = wide_add(block->total_impulse, normal.x);
    apply_normal(block, normal, true, count);
}

void joy_bounce_contacts(Solver *solver) {
    FOR_EACH_BLOCK(solver, block) {
        if (block->bounces) {
            bounce(block, solver->substep);
        }
    }
}
