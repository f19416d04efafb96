// From blocks back to joints: their loads, and the events that those cause.
#include <float.h>

#include "physics/events.h"
#include "physics/joints/lanes.h"
#include "physics/motion.h"

JOY_INLINE WideQuad keepable_row(Wide3 a, Wide w) {
    return (WideQuad){keepable(a.x), keepable(a.y), keepable(a.z), keepable(w)};
}

// A motor may be slower than anything that sleep would notice. One at its limit has done its work.
static void keep_driven_bodies_awake(JoyWorld *world, const JointBlock *block) {
    const RowLanes *rows = block->rows;
    Wide gap = wide_select(is_set(rows->motor_speed), wide_sub(rows->limit_max, rows->position),
                           wide_sub(rows->position, rows->limit_min));
    Wide drive = wide_min(wide_abs(rows->motor_speed), rows->most_motor_impulse);
    uint32_t lanes =
        mask_bits(mask_and(is_set(drive), wide_greater(gap, wide_splat(MOTOR_REST_GAP))));
    for (int lane = 0; lane < 4; lane++) {
        for (int which = 0; (lanes >> lane & 1) != 0 && which < 2; which++) {
            Motion *motion = &world->motions.items[block[which - 1].node.motions[lane]];
            motion->still_seconds = motion->inverse_mass > 0.0f ? 0.0f : motion->still_seconds;
        }
    }
}

static void store_block(Solver *solver, const JointBlock *block) {
    Sources sources = sources_of(solver, block);
    JointLoad *const *loads = sources.loads;
    const RowLanes *rows = block->rows;
    Wide per_second = wide_splat(1.0f / solver->world->settings.fixed_step);
    Wide3 force = wide3_scale(block->total_impulse, wide_mul(sources.sign, per_second));
    Wide tension = wide_max(wide_max(wide3_length(block->impulse),
                                     wide_mul(wide3_length(force), wide_splat(solver->substep))),
                            wide_mul(WIDE_GATHER(loads, force).w, wide_splat(TENSION_KEPT)));
    WIDE_SCATTER(loads, force, keepable_row(force, tension));
    WIDE_SCATTER(loads, impulse,
                 keepable_row(wide3_scale(block->impulse, sources.sign),
                              rows ? rows->limit_impulse : wide_zero()));
    if (!rows) {
        UNROLLED for (int lane = 0; lane < 4; lane++) { loads[lane]->torque = VEC3_ZERO; }
        return;
    }
    if (rows->has_drives || rows->has_ball_drives) {
        keep_driven_bodies_awake(solver->world, block);
    }
    WIDE_SCATTER(loads, angular_impulse, keepable_row(rows->angular_impulse, rows->swing_impulse));
    WIDE_SCATTER(loads, ball_motor, keepable_row(rows->ball_motor, rows->motor_impulse));
    WIDE_SCATTER(loads, ball_spring, keepable_row(rows->ball_spring, rows->spring_impulse));
    WIDE_SCATTER(loads, torque,
                 keepable_row(wide3_scale(rows->total_angular_impulse, per_second),
                              WIDE_GATHER(loads, torque).w));
}

// The sum of a body's turns is not quite the rotation that its joints saw. This is.
static void store_turns(Solver *solver) {
    for (uint32_t first = 0; first < solver->joints.motion_count; first += 4) {
        const uint32_t *motions = solver->joints.motions + first;
        const JointedBody *jointed[4] = FOUR_RECORDS(solver->joints.bodies, motions);
        SolverBody *bodies[4] = FOUR_RECORDS(solver->bodies, motions);
        WideQuad rotation = wide_quat_shorter(WIDE_GATHER(jointed, rotation));
        Wide3 axis = wide3_of(rotation);
        Wide3 turn = wide3_scale(axis, angle_over_half_sine(wide3_length(axis), rotation.w));
        WIDE_SCATTER(bodies, turn, wide_quad(turn, wide_zero()));
    }
}

void joy_store_joints(Solver *solver) {
    FOR_EACH_BUNDLE(solver, head) {
        for (uint32_t i = 1; i <= head->length; i++) {
            store_block(solver, head + i);
        }
    }
    store_turns(solver);
}

bool joy_report_joints(Solver *solver) {
    JoyWorld *world = solver->world;
    for (uint32_t i = 0; i < solver->joints.count; i++) {
        uint32_t index = solver->joints.indices[i];
        const Joint *joint = &world->joints.records.items[index];
        if (float_min(joint->overload_force, joint->break_force) == FLT_MAX) {
            continue;
        }
        Event event = {.key_a = joint->key,
                       .key_b = JOY_NO_KEY,
                       .a = {index, joint->generation},
                       .type = JOY_EVENT_JOINT_OVERLOAD,
                       .strength =
                           vec3_length(vec3_tame(world->joints.loads.items[index].force, 1e19f))};
        if (event.strength > joint->overload_force && !joy_emit(world, event)) {
            return false;
        }
        if (event.strength > joint->break_force) {
            event.type = JOY_EVENT_JOINT_BREAK;
            if (!joy_emit(world, event)) {
                return false;
            }
            joy_remove_joint(world, index);
            world->journal.step_has_rebuilt = true;
        }
    }
    return true;
}
