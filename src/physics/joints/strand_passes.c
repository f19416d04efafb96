// The passes over strands.
//
// Joint j's impulse changes its own rate by K_j and its neighbours' by -C, so a strand's matrix is
// block tridiagonal. Going forward, each joint takes in all before it:
//     E_j = D_(j-1)^-1 C_j,   D_j = K_j - C_j^T E_j,   y_j = demand_j + E_j^T y_(j-1)
// and coming back gives the impulses:
//     change_j = D_j^-1 y_j + E_(j+1) change_(j+1)
#include "physics/joints/lanes.h"

// The solution holds only while the arms hardly turn, so a pass may add no more to an impulse than
// its bodies can take steadily, or than they would need if they were alone. It may always take
// away. Scaling any joint's share leaves the strand nearer to its solution than it was.
JOY_NOINLINE void restrain(JointBlock *block, const Wide3 *demand) {
    Wide3 partial = clamp_axes(block->partial, 1e18f);
    Wide size = wide_max(wide3_length(partial), wide_splat(1e-18f));
    Wide released = wide_max(wide_negate(wide3_dot(block->impulse, partial)), wide_zero());
    Wide allowed = wide_add_mul(wide_add_mul(block->safe_impulse, block->own_mass,
                                             wide3_length(clamp_axes(*demand, 1e18f))),
                                released, wide_div(wide_splat(2.0f), size));
    block->partial = wide3_scale(partial, wide_min(wide_splat(1.0f), wide_div(allowed, size)));
}

// An anchor moves on an arc, and so ends a substep h (w x (w x r)) h / 2 away from where its
// velocity points. This is the factor of w x r, kept in bounds for fast spins.
JOY_INLINE Wide3 curvature_of(Wide3 spin, float substep) {
    Wide3 half = wide3_scale(spin, wide_splat(0.5f * substep));
    Wide one = wide_splat(1.0f);
    return wide3_scale(half, wide_div(one, wide_add(one, wide3_dot(half, half))));
}

JOY_INLINE Wide3 anchor_velocity(Movement body, Wide3 curvature, Wide3 arm, bool pushes) {
    Wide3 tangent = wide3_cross(body.angular, arm);
    Wide3 velocity = wide3_add(body.linear, tangent);
    return pushes ? wide3_add(velocity, wide3_cross(curvature, tangent)) : velocity;
}

JOY_INLINE void sweep_forward(const Solver *solver, JointBlock *head, bool pushes) {
    Wide gain = wide_splat(pushes ? -solver->joints.softness : -1.0f);
    Movement body = gather_velocities(head->node.bodies);
    Wide3 curvature = curvature_of(body.angular, solver->substep);
    Wide3 demand = WIDE3_ZERO;
    for (JointBlock *block = head + 1, *last = head + head->length; block <= last; block++) {
        Wide3 rate = anchor_velocity(body, curvature, block->arms[0], pushes);
        body = gather_velocities(block->node.bodies);
        curvature = curvature_of(body.angular, solver->substep);
        rate = wide3_sub(anchor_velocity(body, curvature, block->arms[1], pushes), rate);
        rate = wide3_scale(pushes ? wide3_add(rate, block->bias) : rate, gain);
        demand = block > head + 1 ? wide3_add(rate, wide_frame_into(block->carry, demand)) : rate;
        if (has_rods(block)) {
            const RowLanes *rows = block->rows;
            demand =
                wide3_add_scaled(along_rods(rows, demand), wide3_across(block->impulse, rows->axis),
                                 wide_mul(rows->give, gain));
        }
        Wide3 partial = block->partial = solve(&block->factors, demand);
        Wide safe = block->safe_impulse;
        if (mask_bits(wide_less_equal(wide3_dot(partial, partial), wide_mul(safe, safe))) != 15) {
            Wide3 kept = demand;
            restrain(block, &kept);
        }
    }
}

// The biased pass makes the strand a spring, as it does a contact:
//     impulse' = softness (impulse - M (rate + bias))
// where M is the mass of the whole strand and all that hangs from it.
JOY_INLINE void sweep_back(const Solver *solver, JointBlock *head, bool pushes) {
    Wide leak = wide_splat(1.0f - solver->joints.softness);
    Wide3 passed = WIDE3_ZERO;
    Wide3 later = WIDE3_ZERO;
    Wide3 later_moment = WIDE3_ZERO;
    for (JointBlock *block = head + head->length; block > head; block--) {
        Wide3 change = wide3_add(block->partial, passed);
        if (block > head + 1) {
            passed = wide_frame_from(block->carry, change);
        }
        if (pushes) {
            Wide3 own =
                block->rows ? wide3_add(block->impulse, block->rows->balance) : block->impulse;
            change = wide3_sub_scaled(change, own, wide_mul(leak, block->in_strand));
        }
        block->impulse = wide3_add(block->impulse, change);
        if (!pushes) {
            block->total_impulse = wide3_add(block->total_impulse, block->impulse);
        }
        apply_to_node(&block->node, wide3_sub(change, later),
                      wide3_sub(wide3_cross(block->arms[1], change), later_moment));
        later = change;
        later_moment = wide3_cross(block->arms[0], change);
    }
    apply_to_node(&head->node, wide3_negate(later), wide3_negate(later_moment));
}

JOY_INLINE void solve_bundle(const Solver *solver, JointBlock *head, bool pushes) {
    for (JointBlock *block = head + 1, *last = head + head->length; block <= last; block++) {
        if (block->rows) {
            joy_solve_rows(solver, block, pushes);
        }
    }
    sweep_forward(solver, head, pushes);
    sweep_back(solver, head, pushes);
}

void joy_warm_start_joints(Solver *solver) {
    FOR_EACH_BUNDLE(solver, head) { joy_aim_first(solver, head); }
}

void joy_push_joints(Solver *solver) {
    FOR_EACH_BUNDLE(solver, head) { solve_bundle(solver, head, true); }
}

static void turn_bodies(Solver *solver) {
    Wide substep = wide_splat(solver->substep);
    for (uint32_t first = 0; first < solver->joints.motion_count; first += 4) {
        const uint32_t *motions = solver->joints.motions + first;
        JointedBody *jointed[4] = FOUR_RECORDS(solver->joints.bodies, motions);
        const SolverBody *bodies[4] = FOUR_RECORDS(solver->bodies, motions);
        Wide3 turn = clamp_length(wide3_scale(wide3_of(WIDE_GATHER(bodies, spin)), substep),
                                  MAX_TURN_PER_STEP);
        WIDE_SCATTER(jointed, rotation,
                     turned(WIDE_GATHER(jointed, rotation), turn, wide3_dot(turn, turn)));
    }
}

void joy_relax_joints(Solver *solver, bool is_last) {
    turn_bodies(solver);
    FOR_EACH_BUNDLE(solver, head) {
        joy_aim_again(solver, head, is_last);
        solve_bundle(solver, head, false);
    }
}
