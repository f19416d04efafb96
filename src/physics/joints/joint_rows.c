// Locked angles, limits, motors and springs. RowLanes says what held and open rates are.
//
// With the held rates kept, the open ones answer an impulse by S = Q - X^T P^-1 X, where P and Q
// are the held and open rates' own responses and X is their coupling. That is the true inertia
// about a hinge, so a small weight on a long arm stops at its limit as surely as a door.
#include <float.h>

#include "physics/joints/lanes.h"

JOY_INLINE Wide3 masked(WideMask mask, Wide3 a) { return wide3_select(mask, a, WIDE3_ZERO); }

JOY_INLINE WideFrame frame_select(WideMask mask, WideFrame yes, WideFrame no) {
    return (WideFrame){wide3_select(mask, yes.x, no.x), wide3_select(mask, yes.y, no.y),
                       wide3_select(mask, yes.z, no.z)};
}

// The padding is added to S, where rounding may have taken that much away.
static void find_open_response(const JointBlock *block, const AnchorResponse *response) {
    RowLanes *rows = block->rows;
    WideSymmetric held = response->velocity;
    WideSymmetric open = symmetric_add(block[-1].node.inverse_inertia, block->node.inverse_inertia);
    if (block->has_locked_axes) {
        joy_fill_dead_directions(&held);
        joy_fill_dead_directions(&open);
    }
    WideFrame spin = response->spin;
    WideFrame coupling = {{spin.x.x, spin.y.x, spin.z.x},
                          {spin.x.y, spin.y.y, spin.z.y},
                          {spin.x.z, spin.y.z, spin.z.z}};
    Wide holds = wide_splat(1.0f);
    if (rows->has_lines) {
        WideSymmetric linear = held;
        held = symmetric_select(rows->is_linear, open, linear);
        open = symmetric_select(rows->is_linear, linear, open);
        coupling = frame_select(rows->is_linear, spin, coupling);
        holds = wide_select(rows->is_distance, wide_zero(), holds);
    }
    Wide share = wide_splat(ROUNDING_SHARE);
    Wide padding = wide_mul(trace_of(held), share);
    holds = wide_select(wide_greater(padding, wide_zero()), holds, wide_zero());
    rows->held = factor(symmetric_padded(held, padding), padding, holds);
    rows->held_from_open = solve_columns(&rows->held, coupling);
    padding = wide_mul(trace_of(open), share);
    rows->open_response =
        symmetric_padded(symmetric_sub_product(open, coupling, rows->held_from_open), padding);
    if (rows->has_ball_drives) {
        WideMask turns = mask_and(rows->is_ball, wide_greater(padding, wide_zero()));
        rows->open =
            factor(rows->open_response, padding, wide_select(turns, wide_splat(1.0f), wide_zero()));
    }
}

JOY_INLINE AxisLanes row_along(const RowLanes *rows, Wide3 direction) {
    Wide3 response = wide_symmetric_mul(rows->open_response, direction);
    return (AxisLanes){direction, response, inverse_or_zero(wide3_dot(direction, response))};
}

// The inverse of S within the plane of y and z, as the sum of two rows that do not affect each
// other.
static void find_lock_mass(RowLanes *rows, Wide3 y, Wide3 z) {
    AxisLanes first = row_along(rows, y);
    z = wide3_sub_scaled(z, y, wide_mul(first.mass, wide3_dot(first.response, z)));
    AxisLanes second = row_along(rows, z);
    Wide3 a = masked(rows->is_locked, wide3_scale(y, first.mass));
    Wide3 b = masked(rows->is_locked, wide3_scale(z, second.mass));
    Wide3 row_x = wide3_add_scaled(wide3_scale(y, a.x), z, b.x);
    Wide3 row_y = wide3_add_scaled(wide3_scale(y, a.y), z, b.y);
    rows->lock_mass = (WideSymmetric){row_x.x, row_x.y, row_x.z,
                                      row_y.y, row_y.z, wide_add_mul(wide_mul(y.z, a.z), z.z, b.z)};
}

// The same angle, within pi of `middle`.
JOY_INLINE Wide wrapped(Wide angle, Wide middle) {
    Wide turn = wide_splat((float)(2 * JOY_PI));
    Wide offset = wide_sub(angle, middle);
    Wide half = wide_splat((float)JOY_PI);
    angle = wide_select(wide_greater(offset, half), wide_sub(angle, turn), angle);
    return wide_select(wide_less(offset, wide_negate(half)), wide_add(angle, turn), angle);
}

// B's frame is A's, twisted about the axis and then swung about `lean`. The twist changes at the
// rate spin . (axis A + axis B) / (1 + axis A . axis B). Returns that direction for a ball joint,
// and the axis for any other.
static Wide3 measure_angles(RowLanes *rows, WideQuad turn, Wide3 lean) {
    Wide twist = wide_mul(turn.x, angle_over_half_sine(turn.x, turn.w));
    rows->position = wrapped(twist, rows->middle);
    if (rows->has_swing || rows->has_ball_drives) {
        Wide sine = wide_sqrt(wide_add_mul(wide_mul(turn.y, turn.y), turn.z, turn.z));
        Wide cosine = wide_sqrt(wide_add_mul(wide_mul(turn.x, turn.x), turn.w, turn.w));
        rows->swing = wide_mul(sine, angle_over_half_sine(sine, cosine));
        Wide length = wide_max(wide3_length(lean), wide_splat(1e-6f));
        rows->swinging = row_along(rows, wide3_scale(lean, wide_div(wide_splat(-1.0f), length)));
    } else {
        rows->swing = wide_zero();
        rows->swinging.direction = WIDE3_ZERO;
    }
    Wide leverage = wide_max(wide_add(wide_splat(1.0f), wide3_dot(rows->axis, rows->axis_b)),
                             wide_splat(MIN_TWIST_LEVERAGE));
    Wide3 twisting =
        wide3_scale(wide3_add(rows->axis, rows->axis_b), wide_div(wide_splat(1.0f), leverage));
    return wide3_select(rows->is_ball, twisting, rows->axis);
}

// For sliders and distance joints. Anchors at one point keep the frame's axis.
static void measure_lines(RowLanes *rows, Wide3 span) {
    Wide length = wide3_length(span);
    WideMask has_direction = mask_and(rows->is_distance, wide_greater(length, wide_splat(1e-9f)));
    Wide3 unit = wide3_scale(span, wide_div(wide_splat(1.0f), wide_max(length, wide_splat(1e-9f))));
    rows->axis = wide3_select(has_direction, unit, rows->axis);
    rows->position = wide_select(rows->is_linear, wide3_dot(rows->axis, span), rows->position);
}

JOY_INLINE Wide impulse_along(const RowLanes *rows) {
    return wide_add(wide_add(rows->limit_impulse, rows->motor_impulse), rows->spring_impulse);
}

JOY_INLINE Wide3 open_impulse(const JointBlock *block) {
    const RowLanes *rows = block->rows;
    return wide3_select(rows->is_linear, wide3_scale(block->impulse, rows->sign),
                        rows->angular_impulse);
}

// The locks keep what they had across the axis, and each other row its size.
static void turn_impulses(JointBlock *block, Wide3 direction) {
    RowLanes *rows = block->rows;
    Wide3 open = masked(rows->is_locked, wide3_across(open_impulse(block), rows->axis));
    open = wide3_add_scaled(open, direction, impulse_along(rows));
    open = wide3_add_scaled(open, rows->swinging.direction, rows->swing_impulse);
    open = wide3_add(open, wide3_add(rows->ball_motor, rows->ball_spring));
    open = clamp_length(open, MAX_JOINT_IMPULSE);
    rows->angular_impulse =
        wide3_select(rows->is_linear, masked(rows->is_slider, rows->angular_impulse), open);
    if (rows->has_lines) {
        Wide3 of_rod = wide3_scale(rows->axis, wide3_dot(rows->axis, block->impulse));
        block->impulse = wide3_select(
            rows->is_rod, of_rod,
            wide3_select(rows->is_linear, wide3_scale(open, rows->sign), block->impulse));
    }
}

// A rod in tension pulls its ends into line like a spring of stiffness force / length. Where that
// is too stiff for a substep, a damper across the rod makes the step implicit.
static void steady_rods(const JointBlock *block, float substep) {
    RowLanes *rows = block->rows;
    Wide damping = wide_div(wide_mul(wide3_length(block->impulse), wide_splat(substep)),
                            wide_max(rows->position, wide_splat(1e-9f)));
    Wide most = wide_mul(block->own_mass, wide_splat(MAX_ROD_STRAIN));
    WideMask is_strained = mask_and(rows->is_rod, wide_greater(damping, most));
    rows->is_free_rod = mask_and(rows->is_rod, wide_less_equal(damping, most));
    rows->give = wide_select(is_strained, inverse_or_zero(damping), wide_zero());
}

Wide3 joy_aim_rows(const Solver *solver, JointBlock *block, const Wide3 *span,
                   const AnchorResponse *response) {
    RowLanes *rows = block->rows;
    find_open_response(block, response);
    WideQuad first =
        wide_quat_mul(rotation_of_node(solver, &block[-1].node), rows->start_frames[0]);
    WideQuad second = wide_quat_mul(rotation_of_node(solver, &block->node), rows->start_frames[1]);
    WideQuad a = wide_quat_select(rows->is_flipped, second, first);
    WideQuad b = wide_quat_select(rows->is_flipped, first, second);
    WideQuad turn = wide_quat_shorter(wide_quat_mul(wide_quad(wide3_negate(wide3_of(a)), a.w), b));
    WideFrame frame = wide_frame_of_quat(a);
    rows->axis = frame.x;
    rows->axis_b = wide_frame_of_quat(b).x;
    Wide3 lock_error = wide3_cross(rows->axis, rows->axis_b);
    Wide3 direction = measure_angles(rows, turn, lock_error);

    Wide3 error = *span;
    if (rows->has_lines) {
        Wide3 from_a = wide3_scale(*span, rows->sign);
        measure_lines(rows, from_a);
        direction = wide3_select(rows->is_linear, rows->axis, direction);
        lock_error = wide3_select(rows->is_linear, wide3_across(from_a, rows->axis), lock_error);
        Wide3 half_turn = wide_frame_from(frame, wide3_of(turn));
        rows->held_bias = bias_of(solver, wide3_add(half_turn, half_turn));
        Wide stretch = wide_mul(wide_sub(rows->position, rows->middle), rows->sign);
        error = wide3_select(rows->is_rod, wide3_scale(rows->axis, stretch), error);
    }
    turn_impulses(block, direction);
    if (rows->has_rods) {
        steady_rods(block, solver->substep);
    }
    if (rows->has_ball_drives) {
        rows->spring_error =
            wide3_sub_scaled(wide3_scale(direction, wide_sub(rows->position, rows->spring_target)),
                             rows->swinging.direction, rows->swing);
    }
    // An impulse along the axis brings with it what keeps the locked rates as they are.
    if (rows->has_locks) {
        rows->lock_bias = bias_of(solver, lock_error);
        find_lock_mass(rows, frame.y, frame.z);
        direction = wide3_sub(
            direction, wide_symmetric_mul(rows->lock_mass,
                                          wide_symmetric_mul(rows->open_response, direction)));
    }
    rows->along = row_along(rows, direction);
    return error;
}

// One pass over a block's rows.
typedef struct RowPass {
    RowLanes *rows;
    bool pushes;
    Wide rate_of_substeps, softness, correction_rate;
    Wide3 rates;  // open ones, as they will be once the held ones are 0
    Wide3 change; // of the open impulse
} RowPass;

JOY_INLINE void set_row(RowPass *pass, const AxisLanes *row, Wide *impulse, Wide wanted) {
    Wide change = wide_sub(wanted, *impulse);
    *impulse = wanted;
    pass->rates = wide3_add_scaled(pass->rates, row->response, change);
    pass->change = wide3_add_scaled(pass->change, row->direction, change);
}

// The impulse that would stop a row.
JOY_INLINE Wide stopping(const RowPass *pass, const AxisLanes *row, Wide impulse) {
    return wide_sub_mul(impulse, row->mass, wide3_dot(row->direction, pass->rates));
}

// The fastest that a position may move toward a limit `gap` away. Past it, it must come back.
JOY_INLINE Wide speed_toward(const RowPass *pass, Wide gap) {
    Wide back =
        wide_max(wide_mul(gap, pass->correction_rate), wide_splat(-MAX_JOINT_CORRECTION_SPEED));
    return wide_max(wide_mul(gap, pass->rate_of_substeps), pass->pushes ? back : wide_zero());
}

// A motor obeys the limits, which a strong one would otherwise overcome.
JOY_INLINE Wide motor_speed(const RowPass *pass) {
    const RowLanes *rows = pass->rows;
    return wide_clamp(rows->motor_speed,
                      wide_negate(speed_toward(pass, wide_sub(rows->position, rows->limit_min))),
                      speed_toward(pass, wide_sub(rows->limit_max, rows->position)));
}

// A spring acts once in a substep.
JOY_INLINE void solve_drives(RowPass *pass) {
    RowLanes *rows = pass->rows;
    const AxisLanes *row = &rows->along;
    Wide zero = wide_zero();
    if (pass->pushes) {
        Wide pull = wide_mul(rows->spring_stiffness, wide_sub(rows->position, rows->spring_target));
        Wide wanted =
            wide_sub_mul(wide_mul(rows->spring_softness, stopping(pass, row, rows->spring_impulse)),
                         row->mass, pull);
        set_row(pass, row, &rows->spring_impulse, wide_select(rows->is_ball, zero, wanted));
    }
    Wide most = wide_select(rows->is_ball, zero, rows->most_motor_impulse);
    Wide wanted =
        wide_add_mul(stopping(pass, row, rows->motor_impulse), row->mass, motor_speed(pass));
    set_row(pass, row, &rows->motor_impulse, wide_clamp(wanted, wide_negate(most), most));
}

JOY_INLINE void set_vector(RowPass *pass, Wide3 *impulse, Wide3 wanted) {
    wanted = masked(pass->rows->is_ball, wanted);
    Wide3 change = wide3_sub(wanted, *impulse);
    *impulse = wanted;
    pass->rates = wide3_add(pass->rates, wide_symmetric_mul(pass->rows->open_response, change));
    pass->change = wide3_add(pass->change, change);
}

// The same about all three axes at once.
JOY_INLINE void solve_ball_drives(RowPass *pass) {
    RowLanes *rows = pass->rows;
    if (pass->pushes) {
        Wide3 rate = wide3_add_scaled(wide3_scale(pass->rates, rows->spring_softness),
                                      rows->spring_error, rows->spring_stiffness);
        set_vector(pass, &rows->ball_spring,
                   wide3_sub(wide3_scale(rows->ball_spring, rows->spring_softness),
                             solve(&rows->open, rate)));
    }
    Wide3 excess = wide3_sub_scaled(pass->rates, rows->axis_b, motor_speed(pass));
    Wide3 wanted = wide3_sub(rows->ball_motor, solve(&rows->open, excess));
    Wide size = wide_max(wide3_length(wanted), wide_splat(1e-18f));
    Wide scale = wide_min(wide_splat(1.0f), wide_div(rows->most_motor_impulse, size));
    set_vector(pass, &rows->ball_motor, wide3_scale(wanted, scale));
}

// As for a contact: a limit that is `gap` away may be reached in this substep, and one that has
// been passed is a spring. `rigid` is the impulse that would stop the row. The result only pushes.
JOY_INLINE Wide limit_impulse(const RowPass *pass, Wide rigid, Wide mass, Wide gap,
                              WideMask is_spring) {
    gap = wide_min(gap, wide_splat(MAX_COORDINATE));
    Wide wanted = wide_sub_mul(rigid, mass, wide_mul(gap, pass->rate_of_substeps));
    Wide passed = rigid;
    if (pass->pushes) {
        Wide most = wide_splat(MAX_JOINT_CORRECTION_SPEED);
        Wide bias = wide_clamp(wide_mul(gap, pass->correction_rate), wide_negate(most), most);
        passed = wide_mul(pass->softness, wide_sub_mul(rigid, mass, bias));
    }
    WideMask has_passed = mask_or(wide_less_equal(gap, wide_zero()), is_spring);
    return wide_max(wide_zero(), wide_select(has_passed, passed, wanted));
}

// Both ends share one impulse, whose sign says which is pressed.
JOY_INLINE void solve_limits(RowPass *pass) {
    RowLanes *rows = pass->rows;
    const AxisLanes *row = &rows->along;
    WideMask is_pinned = wide_less_equal(rows->limit_max, rows->limit_min);
    Wide rigid = stopping(pass, row, rows->limit_impulse);
    Wide up =
        limit_impulse(pass, rigid, row->mass, wide_sub(rows->position, rows->limit_min), is_pinned);
    Wide down = limit_impulse(pass, wide_negate(rigid), row->mass,
                              wide_sub(rows->limit_max, rows->position), is_pinned);
    set_row(pass, row, &rows->limit_impulse, wide_sub(up, down));
}

JOY_INLINE void solve_swing(RowPass *pass) {
    RowLanes *rows = pass->rows;
    const AxisLanes *row = &rows->swinging;
    Wide gap = wide_sub(rows->swing_limit, rows->swing);
    set_row(pass, row, &rows->swing_impulse,
            limit_impulse(pass, stopping(pass, row, rows->swing_impulse), row->mass, gap,
                          wide_less(gap, wide_zero())));
}

// Only the locks' own impulse is soft, and not what the axis brought with it.
JOY_INLINE void solve_locks(RowPass *pass, Wide3 open) {
    RowLanes *rows = pass->rows;
    Wide3 rates = pass->rates;
    if (pass->pushes) {
        Wide3 own = wide3_sub_scaled(wide3_add(open, pass->change), rows->along.direction,
                                     impulse_along(rows));
        pass->change = wide3_sub_scaled(pass->change, masked(rows->is_locked, own),
                                        wide_sub(wide_splat(1.0f), pass->softness));
        rates = wide3_scale(wide3_add(rates, rows->lock_bias), pass->softness);
    }
    pass->change = wide3_sub(pass->change, wide_symmetric_mul(rows->lock_mass, rates));
}

// No strand solves a slider's held rates, so it does that itself.
JOY_INLINE Wide3 hold_sliders(const RowPass *pass, Wide3 rates, Wide3 own_impulse) {
    const RowLanes *rows = pass->rows;
    Wide3 change = solve(&rows->held, pass->pushes ? wide3_add(rates, rows->held_bias) : rates);
    if (pass->pushes) {
        change = wide3_add_scaled(wide3_scale(change, pass->softness), own_impulse,
                                  wide_sub(wide_splat(1.0f), pass->softness));
    }
    return masked(rows->is_slider, wide3_negate(change));
}

JOY_NOINLINE void apply_rows(JointBlock *block, const Wide3 *linear, const Wide3 *angular) {
    RowLanes *rows = block->rows;
    Wide3 impulse = wide3_scale(clamp_length(*linear, MAX_JOINT_IMPULSE), rows->sign);
    Wide3 torque = clamp_length(*angular, MAX_JOINT_IMPULSE);
    block->impulse = wide3_add(block->impulse, impulse);
    rows->angular_impulse = wide3_add(rows->angular_impulse, torque);
    torque = wide3_scale(torque, rows->sign);
    for (int which = 1; which >= 0; which--) {
        apply_to_node(&block[which - 1].node, impulse,
                      wide3_add(wide3_cross(block->arms[which], impulse), torque));
        impulse = wide3_negate(impulse);
        torque = wide3_negate(torque);
    }
}

void joy_solve_rows(const Solver *solver, JointBlock *block, bool pushes) {
    RowLanes *rows = block->rows;
    Movement relative =
        relative_to(at_arm(gather_velocities(block->node.bodies), block->arms[1]),
                    at_arm(gather_velocities(block[-1].node.bodies), block->arms[0]));
    Wide3 held_rates =
        wide3_scale(wide3_select(rows->is_linear, relative.angular, relative.linear), rows->sign);
    Wide3 open_rates =
        wide3_scale(wide3_select(rows->is_linear, relative.linear, relative.angular), rows->sign);
    RowPass pass = {rows,
                    pushes,
                    wide_splat(1.0f / solver->substep),
                    wide_splat(solver->joints.softness),
                    wide_splat(solver->joints.correction_rate),
                    wide3_sub(open_rates, wide_frame_into(rows->held_from_open, held_rates)),
                    WIDE3_ZERO};
    if (rows->has_drives) {
        solve_drives(&pass);
    }
    if (rows->has_ball_drives) {
        solve_ball_drives(&pass);
    }
    if (rows->has_limits) {
        solve_limits(&pass);
    }
    if (rows->has_swing) {
        solve_swing(&pass);
    }
    Wide3 open = open_impulse(block);
    if (rows->has_locks) {
        solve_locks(&pass, open);
    }

    Wide3 linear = wide3_negate(wide_frame_from(rows->held_from_open, pass.change));
    Wide3 angular = pass.change;
    if (rows->has_lines) {
        Wide3 own = wide3_add(rows->angular_impulse, wide_frame_from(rows->held_from_open, open));
        Wide3 held = wide3_add(linear, hold_sliders(&pass, held_rates, own));
        linear = wide3_select(rows->is_linear, pass.change, linear);
        angular = wide3_select(rows->is_linear, held, angular);
    }
    apply_rows(block, &linear, &angular);
    if (pushes) {
        rows->balance =
            wide3_scale(wide_frame_from(rows->held_from_open, rows->angular_impulse), rows->sign);
    } else {
        rows->total_angular_impulse = wide3_add(rows->total_angular_impulse, rows->angular_impulse);
    }
}
