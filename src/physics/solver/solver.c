#include "physics/solver/solver.h"

#include "physics/joints/solve.h"

// A spring of angular frequency w and damping ratio z, stepped implicitly by h. With
// c = h w (2 z + h w), the impulse keeps c / (1 + c) of its rigid value and pushes at h w^2 / (1 +
// c).
static Softness spring(float hertz, float damping_ratio, float substep) {
    float frequency = 2.0f * (float)JOY_PI * hertz;
    float c = substep * frequency * (2.0f * damping_ratio + substep * frequency);
    return (Softness){c / (1.0f + c), substep * frequency * frequency / (1.0f + c)};
}

static bool prepare(Solver *solver) {
    if (!joy_schedule_contacts(solver)) {
        return false;
    }
    joy_load_bodies(solver);
    if (solver->manifold_traits & (MANIFOLD_LOPSIDED | MANIFOLD_BRACED) &&
        !joy_brace_squeezed_bodies(solver)) {
        return false;
    }
    if (!joy_schedule_joints(solver)) {
        return false;
    }
    joy_prepare_joints(solver);
    joy_prepare_contacts(solver);
    return true;
}

// Contacts come after joints, and so have the last word.
static void run_substep(Solver *solver, uint32_t substep) {
    if (substep == 0) {
        joy_warm_start_joints(solver);
        joy_warm_start_contacts(solver);
    } else {
        joy_repeat_impulses(solver);
    }
    joy_push_joints(solver);
    joy_push_contacts(solver);
    joy_advance_bodies(solver);
    joy_relax_joints(solver, substep + 1 == solver->world->settings.solver_substeps);
    joy_relax_contacts(solver);
}

static bool finish(Solver *solver) {
    if (solver->bounces) {
        joy_bounce_contacts(solver);
    }
    joy_store_joints(solver);
    joy_store_impulses(solver);
    if (solver->manifold_traits & MANIFOLD_REPORTS && !joy_report_contacts(solver)) {
        return false;
    }
    joy_sweep_fast_bodies(solver);
    joy_store_bodies(solver);
    return joy_report_joints(solver);
}

bool joy_solve(JoyWorld *world) {
    uint32_t substeps = world->settings.solver_substeps;
    float substep = world->settings.fixed_step / (float)substeps;
    float hertz = float_min(CONTACT_HERTZ, MAX_HERTZ_SHARE / substep);
    Softness joint = spring(MAX_HERTZ_SHARE / substep, JOINT_DAMPING_RATIO, substep);
    Solver solver = {.world = world,
                     .substep = substep,
                     .contact = spring(hertz, CONTACT_DAMPING_RATIO, substep),
                     .fixed_contact = spring(2.0f * hertz, FIXED_CONTACT_DAMPING_RATIO, substep),
                     .joints = {.softness = joint.softness,
                                .correction_rate = joint.stiffness / joint.softness}};
    if (!prepare(&solver)) {
        return false;
    }
    for (uint32_t i = 0; i < substeps; i++) {
        run_substep(&solver, i);
    }
    return finish(&solver);
}
