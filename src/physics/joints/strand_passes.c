// The passes over strands.
//
// Joint j's impulse changes its own rate by K_j and its neighbours' by -C, so a strand's matrix is
// block tridiagonal. Going forward, each joint takes in all before it:
//     E_j = D_(j-1)^-1 C_j,   D_j = K_j - C_j^T E_j,   y_j = demand_j + E_j^T y_(j-1)
// and coming back gives the impulses:
//     change_j = D_j^-1 y_j + E_(j+1) change_(j+1)
#include "physics/joints/lanes.h"

// The spin that a unit impulse along each axis gives at the end of an arm: I^-1 (r x e).
JOY_INLINE WideFrame spins_at(const NodeLanes *node, Wide3 r) {
    WideSymmetric m = node->inverse_inertia;
    Wide3 x = {m.xx, m.xy, m.xz};
    Wide3 y = {m.xy, m.yy, m.yz};
    Wide3 z = {m.xz, m.yz, m.zz};
    return (WideFrame){mix(y, r.z, z, r.y), mix(z, r.x, x, r.z), mix(x, r.y, y, r.x)};
}

// The velocities that the same impulses give to the end of any arm.
JOY_INLINE WideFrame velocities_at(const NodeLanes *node, WideFrame spins, Wide3 arm) {
    WideFrame v = {wide3_cross(spins.x, arm), wide3_cross(spins.y, arm), wide3_cross(spins.z, arm)};
    v.x.x = wide_add(v.x.x, node->inverse_mass.x);
    v.y.y = wide_add(v.y.y, node->inverse_mass.y);
    v.z.z = wide_add(v.z.z, node->inverse_mass.z);
    return v;
}

JOY_INLINE WideSymmetric symmetric_of(WideFrame m) {
    return (WideSymmetric){m.x.x, m.x.y, m.x.z, m.y.y, m.y.z, m.z.z};
}

// With e = (d / (k + d))^2 for each eigenvalue k, it adds e times the trace.
void joy_fill_dead_directions(WideSymmetric *response) {
    Wide trace = trace_of(*response);
    Wide d = wide_mul(trace, wide_splat(DEAD_DIRECTION_SHARE));
    Wide zero = wide_zero();
    Factors factors = factor(symmetric_padded(*response, d), d, wide_splat(1.0f));
    WideFrame dead =
        solve_columns(&factors, (WideFrame){{d, zero, zero}, {zero, d, zero}, {zero, zero, d}});
    trace = wide_negate(trace);
    *response = symmetric_sub_product(
        *response, dead,
        (WideFrame){wide3_scale(dead.x, trace), wide3_scale(dead.y, trace),
                    wide3_scale(dead.z, trace)});
}

JOY_INLINE bool has_rods(const JointBlock *block) { return block->rows && block->rows->has_rods; }

// A rod knows only of what lies along it.
JOY_INLINE Wide3 along_rods(const RowLanes *rows, Wide3 a) {
    return wide3_select(rows->is_rod, wide3_scale(rows->axis, wide3_dot(rows->axis, a)), a);
}

JOY_NOINLINE void reduce_to_rods(const RowLanes *rows, WideSymmetric *response) {
    Wide along = wide3_dot(rows->axis, wide_symmetric_mul(*response, rows->axis));
    Wide zero = wide_zero();
    *response = symmetric_select(rows->is_rod,
                                 (WideSymmetric){along, zero, zero, along, zero, along}, *response);
}

JOY_NOINLINE void project_on_rods(const RowLanes *rows, WideFrame *columns) {
    *columns = (WideFrame){along_rods(rows, columns->x), along_rods(rows, columns->y),
                           along_rods(rows, columns->z)};
}

JOY_INLINE void eliminate(JointBlock *block, WideSymmetric response, WideFrame first_spins,
                          bool is_first) {
    const JointBlock *before = block - 1;
    Wide in_strand = block->in_strand;
    if (block->has_locked_axes) {
        in_strand = wide_select(wide_greater(trace_of(response), wide_zero()), in_strand, wide_zero());
        WideSymmetric filled = response;
        joy_fill_dead_directions(&filled);
        response = filled;
    }
    Wide padding = wide_add_mul(block->padding, trace_of(response), wide_splat(ROUNDING_SHARE));
    if (!is_first) {
        WideFrame coupling = velocities_at(&before->node, first_spins, before->arms[1]);
        if (has_rods(before)) {
            WideFrame projected = coupling;
            project_on_rods(before->rows, &projected);
            coupling = projected;
        }
        block->carry = solve_columns(&before->factors, coupling);
        response = symmetric_sub_product(response, coupling, block->carry);
    }
    if (has_rods(block)) {
        WideSymmetric reduced = response;
        reduce_to_rods(block->rows, &reduced);
        response = reduced;
    }
    block->factors = factor(symmetric_padded(response, padding), padding, in_strand);
}

// An impulse with its moments about the centres of the first body and the second.
typedef struct Action {
    Wide3 impulse, moments[2];
} Action;

JOY_INLINE Action action_of(const JointBlock *block) {
    Action action = {block->impulse,
                     {wide3_cross(block->arms[0], block->impulse),
                      wide3_cross(block->arms[1], block->impulse)}};
    if (block->rows) {
        Wide3 angular = wide3_scale(block->rows->angular_impulse, block->rows->sign);
        action.moments[0] = wide3_add(action.moments[0], angular);
        action.moments[1] = wide3_add(action.moments[1], angular);
    }
    return action;
}

// The next substep repeats the difference between a body's speed and its free speed. Taking the
// change from the free speed makes it repeat the impulses as they are now aimed.
JOY_INLINE void repeat_otherwise(const Solver *solver, const NodeLanes *node, Wide3 impulse,
                                 Wide3 moment, bool has_impulse) {
    SolverDrive *drives[4] = FOUR_RECORDS(solver->drives, node->motions);
    ADD_TO_ROWS(drives, free_spin, wide_symmetric_mul(node->inverse_inertia, moment), true);
    if (has_impulse) {
        ADD_TO_ROWS(drives, free_velocity, wide3_mul(impulse, node->inverse_mass), true);
    }
}

// Everything that depends on the poses. `has_moved` is false before the first substep.
static void aim_bundle(const Solver *solver, JointBlock *head, bool has_moved) {
    WideQuad rotation = rotation_of_node(solver, &head->node);
    Wide3 shift = wide3_of(WIDE_GATHER(head->node.bodies, shift));
    Wide3 carried_impulse = WIDE3_ZERO;
    Wide3 carried_moment = WIDE3_ZERO;
    JointBlock *last = head + head->length;
    for (JointBlock *block = head + 1; block <= last; block++) {
        const NodeLanes *first = &block[-1].node;
        const NodeLanes *second = &block->node;
        Wide3 arm = wide_quat_rotate(rotation, block->start_arms[0]);
        Wide3 span = wide3_sub(block->start_span, wide3_add(shift, arm));
        rotation = rotation_of_node(solver, second);
        shift = wide3_of(WIDE_GATHER(second->bodies, shift));
        Wide3 second_arm = wide_quat_rotate(rotation, block->start_arms[1]);
        span = wide3_add(span, wide3_add(shift, second_arm));
        if (block->rows && block->rows->has_lines) {
            // A slider's rail runs through B's anchor, wherever that is.
            span = clamp_axes(span, 4.0f * MAX_COORDINATE);
            arm = wide3_select(block->rows->is_slider, wide3_add(arm, span), arm);
        }

        Action old = {WIDE3_ZERO, {WIDE3_ZERO, WIDE3_ZERO}};
        if (has_moved) {
            old = action_of(block);
        }
        block->arms[0] = arm;
        block->arms[1] = second_arm;
        WideFrame second_spins = spins_at(second, second_arm);
        WideSymmetric response = symmetric_of(velocities_at(second, second_spins, second_arm));
        WideFrame spins = spins_at(first, arm);
        response = symmetric_add(response, symmetric_of(velocities_at(first, spins, arm)));
        if (block->rows) {
            Wide3 whole_span = span;
            AnchorResponse both = {response,
                                   {wide3_add(spins.x, second_spins.x),
                                    wide3_add(spins.y, second_spins.y),
                                    wide3_add(spins.z, second_spins.z)}};
            span = joy_aim_rows(solver, block, &whole_span, &both);
        }
        block->bias = bias_of(solver, span);
        eliminate(block, response, spins, block == head + 1);

        Action now = action_of(block);
        Wide3 impulse = wide3_sub(now.impulse, old.impulse);
        Wide3 net_impulse = wide3_sub(carried_impulse, impulse);
        Wide3 net_moment = wide3_sub(carried_moment, wide3_sub(now.moments[0], old.moments[0]));
        if (has_moved) {
            repeat_otherwise(solver, first, net_impulse, net_moment, block->rows || block[-1].rows);
        } else {
            apply_to_node(first, net_impulse, net_moment);
        }
        carried_impulse = impulse;
        carried_moment = wide3_sub(now.moments[1], old.moments[1]);
    }
    if (has_moved) {
        repeat_otherwise(solver, &last->node, carried_impulse, carried_moment, last->rows);
    } else {
        apply_to_node(&last->node, carried_impulse, carried_moment);
    }
}

// The solution holds only while the arms hardly turn, so a pass may add no more to an impulse than
// its bodies can take steadily, or than they would need if they were alone. It may always take away.
// Scaling any joint's share leaves the strand nearer to its solution than it was.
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
            demand = along_rods(block->rows, demand);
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
    FOR_EACH_BUNDLE(solver, head) { aim_bundle(solver, head, false); }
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

void joy_relax_joints(Solver *solver) {
    turn_bodies(solver);
    FOR_EACH_BUNDLE(solver, head) {
        aim_bundle(solver, head, true);
        solve_bundle(solver, head, false);
    }
}
