// Follows the bodies of a bundle as they move, and factors its matrix: see strand_passes.c.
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
    *response =
        symmetric_sub_product(*response, dead,
                              (WideFrame){wide3_scale(dead.x, trace), wide3_scale(dead.y, trace),
                                          wide3_scale(dead.z, trace)});
}

JOY_NOINLINE void reduce_to_rods(const RowLanes *rows, WideSymmetric *response) {
    Wide3 axis = rows->axis;
    Wide along = wide3_dot(axis, wide_symmetric_mul(*response, axis));
    Wide zero = wide_zero();
    Wide3 given = wide3_scale(axis, rows->give);
    WideSymmetric damped = symmetric_padded(*response, rows->give);
    damped = symmetric_sub_product(damped, (WideFrame){{axis.x}, {axis.y}, {axis.z}},
                                   (WideFrame){{given.x}, {given.y}, {given.z}});
    *response = symmetric_select(rows->is_free_rod,
                                 (WideSymmetric){along, zero, zero, along, zero, along}, damped);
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
        in_strand =
            wide_select(wide_greater(trace_of(response), wide_zero()), in_strand, wide_zero());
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

// What the impulses of the joints on both sides of a node add up to.
typedef struct Action {
    Wide3 impulse, moment;
} Action;

JOY_INLINE Action action_of(const JointBlock *block, int which) {
    Wide3 moment = wide3_cross(block->arms[which], block->impulse);
    const RowLanes *rows = block->rows;
    return (Action){block->impulse,
                    rows ? wide3_add_scaled(moment, rows->angular_impulse, rows->sign) : moment};
}

JOY_INLINE Action action_on(const JointBlock *block, const JointBlock *head) {
    Action action = block > head ? action_of(block, 1) : (Action){WIDE3_ZERO, WIDE3_ZERO};
    if (block < head + head->length) {
        Action next = action_of(block + 1, 0);
        action = (Action){wide3_sub(action.impulse, next.impulse),
                          wide3_sub(action.moment, next.moment)};
    }
    return action;
}

JOY_INLINE Movement effect_of(const NodeLanes *node, Action action) {
    return (Movement){wide3_mul(action.impulse, node->inverse_mass),
                      wide_symmetric_mul(node->inverse_inertia, action.moment)};
}

// R I R^T
JOY_INLINE void turn_inertia(NodeLanes *node, WideFrame turn, bool has_locked_axes) {
    WideSymmetric start = node->start_inverse_inertia;
    Wide3 row_x = {turn.x.x, turn.y.x, turn.z.x};
    Wide3 row_y = {turn.x.y, turn.y.y, turn.z.y};
    Wide3 row_z = {turn.x.z, turn.y.z, turn.z.z};
    Wide3 x = wide_symmetric_mul(start, row_x);
    Wide3 y = wide_symmetric_mul(start, row_y);
    WideSymmetric turned = {
        wide3_dot(x, row_x), wide3_dot(x, row_y),
        wide3_dot(x, row_z), wide3_dot(y, row_y),
        wide3_dot(y, row_z), wide3_dot(wide_symmetric_mul(start, row_z), row_z)};
    node->inverse_inertia =
        has_locked_axes ? symmetric_select(node->inertia_turns, turned, start) : turned;
}

// Turns a node's inertia and the arms on both sides of it, and adds each anchor's place to its
// span.
JOY_INLINE void move_node(const Solver *solver, JointBlock *block, const JointBlock *head) {
    WideFrame turn = wide_frame_of_quat(rotation_of_node(solver, &block->node));
    Wide3 shift = wide3_of(WIDE_GATHER(block->node.bodies, shift));
    if (block > head) {
        block->arms[1] = wide_frame_from(turn, block->start_arms[1]);
        block->bias = wide3_add(block->bias, wide3_add(shift, block->arms[1]));
    }
    if (block < head + head->length) {
        JointBlock *next = block + 1;
        next->arms[0] = wide_frame_from(turn, next->start_arms[0]);
        next->bias = wide3_sub(next->start_span, wide3_add(shift, next->arms[0]));
    }
    turn_inertia(&block->node, turn, block[block == head].has_locked_axes);
}

JOY_INLINE void aim_joint(const Solver *solver, JointBlock *block, bool is_first) {
    const NodeLanes *first = &block[-1].node;
    const NodeLanes *second = &block->node;
    if (block->rows && block->rows->has_lines) {
        // A slider's rail runs through B's anchor, wherever that is.
        block->bias = clamp_axes(block->bias, 4.0f * MAX_COORDINATE);
        block->arms[0] = wide3_select(block->rows->is_slider,
                                      wide3_add(block->arms[0], block->bias), block->arms[0]);
    }
    WideFrame second_spins = spins_at(second, block->arms[1]);
    WideSymmetric response = symmetric_of(velocities_at(second, second_spins, block->arms[1]));
    WideFrame spins = spins_at(first, block->arms[0]);
    response = symmetric_add(response, symmetric_of(velocities_at(first, spins, block->arms[0])));
    if (block->rows) {
        AnchorResponse both = {response,
                               {wide3_add(spins.x, second_spins.x),
                                wide3_add(spins.y, second_spins.y),
                                wide3_add(spins.z, second_spins.z)}};
        block->bias = joy_aim_rows(solver, block, &block->bias, &both);
    }
    block->bias = bias_of(solver, block->bias);
    eliminate(block, response, spins, is_first);
}

static void aim_bundle(const Solver *solver, JointBlock *head) {
    for (JointBlock *block = head; block <= head + head->length; block++) {
        move_node(solver, block, head);
        if (block > head) {
            aim_joint(solver, block, block == head + 1);
        }
    }
}

// `agreed` is the share that other strands have left these bodies, and the momentum for that has
// been taken already.
JOY_NOINLINE void steady_node(const Solver *solver, JointBlock *block, const JointBlock *head,
                              Wide strain, Wide agreed) {
    NodeLanes *node = &block->node;
    Wide most = wide_splat(MAX_SUDDEN_STRAIN);
    Wide share = wide_min(agreed, wide_mul(node->share, wide_div(most, wide_max(most, strain))));
    share = wide_max(wide_splat(1.0f / MAX_STEADYING), share);
    Wide3 lost = wide3_scale(gather_velocities(node->bodies).angular,
                             wide_sub(wide_splat(1.0f), wide_div(share, agreed)));
    SolverDrive *drives[4] = FOUR_RECORDS(solver->drives, node->motions);
    ADD_TO_ROWS(node->bodies, spin, lost, true);
    ADD_TO_ROWS(drives, free_spin, lost, true);
    for (int lane = 0; lane < 4; lane++) {
        solver->joints.bodies[node->motions[lane]].share = wide_lane(share, lane);
    }

    Wide scale = wide_div(share, node->share);
    node->share = share;
    WideSymmetric *m = &node->start_inverse_inertia;
    *m = (WideSymmetric){wide_mul(m->xx, scale), wide_mul(m->xy, scale), wide_mul(m->xz, scale),
                         wide_mul(m->yy, scale), wide_mul(m->yz, scale), wide_mul(m->zz, scale)};
    for (int which = 0; which < 2; which++) {
        JointBlock *joint = block + 1 - which;
        if (joint > head && joint <= head + head->length) {
            joint->leverages[which] = wide_mul(joint->leverages[which], scale);
            joint->safe_impulse = safe_impulse_of(joint);
        }
    }
}

// A jerk cannot wait for the next step to steady its bodies, so the strands do it for themselves.
static void steady_nodes(const Solver *solver, JointBlock *head) {
    Wide strain = wide_zero();
    for (JointBlock *block = head, *last = head + head->length; block <= last; block++) {
        const JointedBody *bodies[4] = FOUR_RECORDS(solver->joints.bodies, block->node.motions);
        Wide agreed =
            wide_make(bodies[0]->share, bodies[1]->share, bodies[2]->share, bodies[3]->share);
        Wide tension = block < last ? wide3_length(block[1].impulse) : wide_zero();
        strain = block < last ? wide_add_mul(strain, tension, block[1].leverages[0]) : strain;
        if (in_any_lane(mask_or(wide_greater(strain, wide_splat(MAX_SUDDEN_STRAIN)),
                                wide_less(agreed, block->node.share)))) {
            steady_node(solver, block, head, strain, agreed);
        }
        strain = block < last ? wide_mul(tension, block[1].leverages[1]) : strain;
    }
}

// The next substep repeats the difference between a body's speed and its free speed. To make it
// repeat the impulses as they are aimed by then, the free speed takes on their old effect and gives
// up their new one. Only rows change a linear impulse.
static void note_old_effects(JointBlock *head) {
    for (JointBlock *block = head; block <= head + head->length; block++) {
        block->node.old_effect = effect_of(&block->node, action_on(block, head));
    }
}

static void repeat_new_effects(const Solver *solver, const JointBlock *head) {
    const JointBlock *last = head + head->length;
    for (const JointBlock *block = head; block <= last; block++) {
        const NodeLanes *node = &block->node;
        Movement change = relative_to(effect_of(node, action_on(block, head)), node->old_effect);
        SolverDrive *drives[4] = FOUR_RECORDS(solver->drives, node->motions);
        ADD_TO_ROWS(drives, free_spin, change.angular, true);
        if (block->rows || (block < last && block[1].rows)) {
            ADD_TO_ROWS(drives, free_velocity, change.linear, true);
        }
    }
}

void joy_aim_first(const Solver *solver, JointBlock *head) {
    aim_bundle(solver, head);
    for (const JointBlock *block = head; block <= head + head->length; block++) {
        Action action = action_on(block, head);
        apply_to_node(&block->node, action.impulse, action.moment);
    }
}

void joy_aim_again(const Solver *solver, JointBlock *head, bool is_last) {
    if (!is_last) {
        note_old_effects(head);
        steady_nodes(solver, head);
    }
    aim_bundle(solver, head);
    if (!is_last) {
        repeat_new_effects(solver, head);
    }
}
