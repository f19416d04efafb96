// The bodies' side of the solver: forces in, movement summed, poses out.
#include "geometry/lanes.h"
#include "physics/envelope.h"
#include "physics/motion.h"
#include "physics/solver/wide_tools.h"

// Euler's equations for a free body, dwx/dt = (Iy - Iz) / Ix * wy wz and so on, one axis at a time
// and there and back, which is of second order. Scaling to the old energy keeps fast spins bounded.
// Returns the change, which is exactly 0 for a cube or a ball.
JOY_INLINE Wide3 tumble(Wide3 before, Wide3 inverse_inertia, float step) {
    Wide one = wide_splat(1.0f);
    Wide3 inertia = wide3_select(wide_greater(inverse_inertia.x, wide_zero()), inverse_inertia,
                                 (Wide3){one, one, one});
    inertia = (Wide3){one, wide_div(inertia.x, inertia.y), wide_div(inertia.x, inertia.z)};
    Wide half_step = wide_splat(0.5f * step);
    Wide rate_x = wide_mul(half_step, wide_sub(inertia.y, inertia.z));
    Wide rate_y = wide_mul(half_step, wide_div(wide_sub(inertia.z, inertia.x), inertia.y));
    Wide rate_z = wide_mul(wide_splat(step), wide_div(wide_sub(inertia.x, inertia.y), inertia.z));
    Wide3 w = before;
    w.x = wide_add_mul(w.x, rate_x, wide_mul(w.y, w.z));
    w.y = wide_add_mul(w.y, rate_y, wide_mul(w.z, w.x));
    w.z = wide_add_mul(w.z, rate_z, wide_mul(w.x, w.y));
    w.y = wide_add_mul(w.y, rate_y, wide_mul(w.z, w.x));
    w.x = wide_add_mul(w.x, rate_x, wide_mul(w.y, w.z));
    Wide old_energy = wide3_dot(wide3_mul(inertia, before), before);
    Wide energy = wide3_dot(wide3_mul(inertia, w), w);
    Wide scale = wide_select(wide_greater(energy, wide_splat(1e-20f)),
                             wide_sqrt(wide_div(old_energy, energy)), one);
    return wide3_sub(wide3_scale(w, scale), before);
}

// R diag(d) R^T
JOY_INLINE WideSymmetric rotate_diagonal(WideFrame axes, Wide3 d) {
    Wide3 row_x = {axes.x.x, axes.y.x, axes.z.x};
    Wide3 row_y = {axes.x.y, axes.y.y, axes.z.y};
    Wide3 row_z = {axes.x.z, axes.y.z, axes.z.z};
    Wide3 scaled_x = wide3_mul(row_x, d);
    Wide3 scaled_y = wide3_mul(row_y, d);
    return (WideSymmetric){wide3_dot(scaled_x, row_x), wide3_dot(scaled_x, row_y),
                           wide3_dot(scaled_x, row_z), wide3_dot(scaled_y, row_y),
                           wide3_dot(scaled_y, row_z), wide3_dot(wide3_mul(row_z, d), row_z)};
}

JOY_INLINE WideQuad rows_of(Wide3 a) { return wide_quad(a, wide_zero()); }

JOY_INLINE void load_four(Solver *solver, const uint32_t *indices) {
    const Settings *settings = &solver->world->settings;
    Motion *motions[4] = FOUR_RECORDS(solver->world->motions.items, indices);
    SolverInertia *inertias[4] = FOUR_RECORDS(solver->inertias, indices);
    SolverDrive *drives[4] = FOUR_RECORDS(solver->drives, indices);

    WideQuad turn = WIDE_GATHER(motions, pose.quaternion);
    if (traits_of_four(motions) & TRAIT_OFF_CENTRE) {
        turn = wide_quat_mul(turn, WIDE_GATHER(motions, principal_axes));
    }
    WideFrame axes = wide_frame_of_quat(turn);
    WideQuad inverse = WIDE_GATHER(motions, inverse_inertia);
    WideSymmetric inertia = rotate_diagonal(axes, wide3_of(inverse));
    WIDE_SCATTER(inertias, first, (WideQuad){inertia.xx, inertia.xy, inertia.xz, inverse.w});
    WIDE_SCATTER(inertias, second, rows_of((Wide3){inertia.yy, inertia.yz, inertia.zz}));
    WIDE_SCATTER(inertias, along_axes, rows_of((Wide3){inverse.w, inverse.w, inverse.w}));

    Wide substep = wide_splat(solver->substep);
    WideQuad force = WIDE_GATHER(motions, force);
    Wide3 acceleration = wide3_add_scaled(wide3_scale(wide3_splat(settings->gravity), force.w),
                                          wide3_of(force), inverse.w);
    Wide3 spin_gain =
        wide3_scale(wide_symmetric_mul(inertia, wide3_of(WIDE_GATHER(motions, torque))), substep);
    float most_spin = MAX_TURN_PER_STEP / settings->fixed_step;
    WIDE_SCATTER(drives, velocity_gain,
                 rows_of(clamp_length(wide3_scale(acceleration, substep), MAX_SPEED)));
    WIDE_SCATTER(drives, spin_gain, rows_of(clamp_length(spin_gain, most_spin)));

    Wide3 spin = clamp_length(wide3_of(WIDE_GATHER(motions, angular_velocity)), most_spin);
    Wide3 change = tumble(wide_frame_into(axes, spin), wide3_of(inverse), settings->fixed_step);
    WIDE_SCATTER(drives, free_spin, rows_of(wide3_add(spin, wide_frame_from(axes, change))));
}

// A body with a locked turn does not tumble.
JOY_NOINLINE void load_locks(Solver *solver, uint32_t index) {
    const Motion *motion = &solver->world->motions.items[index];
    SolverInertia *inertia = &solver->inertias[index];
    SolverDrive *drive = &solver->drives[index];
    Wide free_axes = lanes_of_vec3(motion_unlocked(motion, LOCKS_POSITION_X, vec3_splat(1.0f)));
    inertia->along_axes = wide_mul(inertia->along_axes, free_axes);
    drive->velocity_gain = wide_mul(drive->velocity_gain, free_axes);
    if (motion->traits & LOCKS_ROTATION) {
        Frame inverse = joy_inverse_inertia(motion);
        inertia->first = wide_make(inverse.x.x, inverse.x.y, inverse.x.z, motion->inverse_mass);
        inertia->second = wide_make(inverse.y.y, inverse.y.z, inverse.z.z, 0.0f);
        JoyVec3 gain = vec3_scale(frame_from(inverse, motion->torque), solver->substep);
        drive->spin_gain =
            lanes_of_vec3(vec3_tame(gain, MAX_TURN_PER_STEP / solver->world->settings.fixed_step));
        drive->free_spin = lanes_of_vec3(motion->angular_velocity);
    }
    solver->has_locks = true;
}

void joy_load_resting_body(Solver *solver, uint32_t motion) {
    Wide zero = wide_zero();
    solver->bodies[motion] = (SolverBody){zero, zero, zero, zero};
    solver->inertias[motion] = (SolverInertia){zero, zero, zero};
    solver->drives[motion] = (SolverDrive){zero, zero, zero, zero};
}

// Includes the first substep's gain.
void joy_load_bodies(Solver *solver) {
    const JoyWorld *world = solver->world;
    for (uint32_t first = 0; first < world->counters.awake_count; first += 4) {
        uint32_t indices[4];
        four_motions(world, first, indices);
        load_four(solver, indices);
    }
    Wide zero = wide_zero();
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        uint32_t index = world->motion_order.items[rank];
        SolverDrive *drive = &solver->drives[index];
        if (world->motions.items[index].traits & LOCKS) {
            load_locks(solver, index);
        }
        Wide velocity = wide_load(&world->motions.items[index].velocity);
        drive->free_velocity =
            wide_add(WIDE_SHUFFLE(velocity, zero, 0, 1, 2, 7), drive->velocity_gain);
        drive->free_spin = wide_add(drive->free_spin, drive->spin_gain);
        solver->bodies[index] = (SolverBody){drive->free_velocity, drive->free_spin, zero, zero};
    }
    joy_load_resting_body(solver, 0);
}

// The warm start of later substeps. No contact's Jacobian changes within a step, so applying every
// impulse again is the same as adding once more what they did to each body in the last substep.
void joy_repeat_impulses(Solver *solver) {
    const uint32_t *order = solver->world->motion_order.items;
    for (uint32_t rank = 0, count = solver->world->counters.awake_count; rank < count; rank++) {
        SolverBody *body = &solver->bodies[order[rank]];
        SolverDrive *drive = &solver->drives[order[rank]];
        Wide velocity = wide_add(body->velocity, drive->velocity_gain);
        Wide spin = wide_add(body->spin, drive->spin_gain);
        body->velocity = wide_add(velocity, wide_sub(body->velocity, drive->free_velocity));
        body->spin = wide_add(spin, wide_sub(body->spin, drive->free_spin));
        drive->free_velocity = velocity;
        drive->free_spin = spin;
    }
}

void joy_advance_bodies(Solver *solver) {
    const uint32_t *order = solver->world->motion_order.items;
    Wide substep = wide_splat(solver->substep);
    for (uint32_t rank = 0, count = solver->world->counters.awake_count; rank < count; rank++) {
        SolverBody *body = &solver->bodies[order[rank]];
        body->shift = wide_add_mul(body->shift, body->velocity, substep);
        body->turn = wide_add_mul(body->turn, body->spin, substep);
    }
}

// Speeds this small move nothing, and arithmetic on their subnormal squares is slow on some chips.
JOY_INLINE Wide3 without_dust(Wide3 a) {
    Wide3 zero = wide3_splat(VEC3_ZERO);
    return wide3_select(wide_less(wide3_dot(a, a), wide_splat(1e-24f)), zero, a);
}

// v / (1 + step * rate). The rate rides in the row's fourth lane.
JOY_INLINE WideQuad damped(Wide3 velocity, Wide rate, float step) {
    Wide one = wide_splat(1.0f);
    Wide kept = wide_div(one, wide_add_mul(one, rate, wide_splat(step)));
    return wide_quad(without_dust(wide3_scale(velocity, kept)), rate);
}

// A kinematic body is still only if it does not move at all, since it carries others along.
JOY_INLINE Wide still_seconds(Motion *const *motions, Wide before, Wide3 shift, Wide turned,
                              float step) {
    WideMask is_dynamic = wide_greater(WIDE_GATHER(motions, inverse_inertia).w, wide_zero());
    Wide most = wide_select(is_dynamic, wide_splat(SLEEP_SPEED * step), wide_zero());
    Wide longer = wide_min(wide_add(before, wide_splat(step)), wide_splat(SLEEP_SECONDS));
    return wide_select(wide_less_equal(wide_add(wide3_length(shift), turned), most), longer,
                       wide_zero());
}

// Whatever the contacts did, only finite values within the limits reach the state.
JOY_INLINE void store_four(Solver *solver, const uint32_t *indices) {
    float step = solver->world->settings.fixed_step;
    const SolverBody *bodies[4] = FOUR_RECORDS(solver->bodies, indices);
    Motion *motions[4] = FOUR_RECORDS(solver->world->motions.items, indices);
    Envelope *envelopes[4] = FOUR_RECORDS(solver->world->envelopes.items, indices);

    Wide3 shift = clamp_length(wide3_of(WIDE_GATHER(bodies, shift)), 2.0f * MAX_SPEED * step);
    Wide3 turn = clamp_length(wide3_of(WIDE_GATHER(bodies, turn)), MAX_TURN_PER_STEP);
    Wide angle_squared = wide3_dot(turn, turn);
    Wide angle = wide_sqrt(angle_squared);
    Wide turn_radius = WIDE_GATHER(motions, box_centre).w;
    Wide outer_radius = wide_add(turn_radius, WIDE_GATHER(motions, half_extents).w);
    WideQuad remainder = WIDE_GATHER(motions, remainder);
    Wide still = still_seconds(motions, remainder.w, shift, wide_mul(angle, outer_radius), step);

    WideQuad old_quaternion = WIDE_GATHER(motions, pose.quaternion);
    WideQuad quaternion = turned(old_quaternion, turn, angle_squared);
    if (traits_of_four(motions) & TRAIT_OFF_CENTRE) {
        Wide3 centre = wide3_of(WIDE_GATHER(motions, centre));
        shift =
            wide3_add(shift, wide3_sub(wide_frame_from(wide_frame_of_quat(old_quaternion), centre),
                                       wide_frame_from(wide_frame_of_quat(quaternion), centre)));
    }
    // Far from the origin a slow body's shift is less than a position can hold, so what rounding
    // leaves over is kept for the next step.
    shift = wide3_add(shift, wide3_of(remainder));
    Wide3 old_position = wide3_of(WIDE_GATHER(motions, pose.position));
    Wide3 position = wide3_add(old_position, shift);
    WIDE_SCATTER(motions, remainder,
                 wide_quad(wide3_sub(shift, wide3_sub(position, old_position)), still));
    WIDE_SCATTER(motions, pose.position, rows_of(clamp_axes(position, MAX_COORDINATE)));
    WIDE_SCATTER(motions, pose.quaternion, quaternion);
    Wide advance = wide_mul(angle, turn_radius);
    envelopes[0]->turned = wide_lane(advance, 0);
    envelopes[1]->turned = wide_lane(advance, 1);
    envelopes[2]->turned = wide_lane(advance, 2);
    envelopes[3]->turned = wide_lane(advance, 3);

    Wide3 velocity = clamp_axes(wide3_of(WIDE_GATHER(bodies, velocity)), MAX_SPEED);
    Wide3 spin = clamp_length(wide3_of(WIDE_GATHER(bodies, spin)), MAX_TURN_PER_STEP / step);
    WIDE_SCATTER(motions, velocity, damped(velocity, WIDE_GATHER(motions, velocity).w, step));
    WIDE_SCATTER(motions, angular_velocity,
                 damped(spin, WIDE_GATHER(motions, angular_velocity).w, step));
    UNROLLED for (int lane = 0; lane < 4; lane++) {
        motions[lane]->force = motions[lane]->torque = VEC3_ZERO;
    }
}

void joy_store_bodies(Solver *solver) {
    for (uint32_t first = 0; first < solver->world->counters.awake_count; first += 4) {
        uint32_t indices[4];
        four_motions(solver->world, first, indices);
        store_four(solver, indices);
    }
}
