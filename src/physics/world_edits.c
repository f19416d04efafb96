// The public calls that change a whole world: its gravity, its rate and its origin.
#include "physics/attachments.h"
#include "physics/body_store.h"
#include "physics/command.h"
#include "physics/envelope.h"
#include "physics/motion.h"
#include "physics/sleep.h"
#include "physics/stir.h"
#include "physics/views.h"

static const JoyLayout GRAVITY_LAYOUT = LAYOUT(JoyVec3, {"gravity", 0, sizeof(JoyVec3), FIELD_F32});
static const JoyLayout ORIGIN_LAYOUT = LAYOUT(JoyVec3, {"origin", 0, sizeof(JoyVec3), FIELD_F32});

static JoyVec3 vector_of(const Command *command) { return *(const JoyVec3 *)command->values; }

static JoyStatus prepare_gravity(JoyWorld *world, const Command *command) {
    return joy_check_vector(&world->error, "gravity", vector_of(command), MAX_SPEED)
               ? JOY_OK
               : JOY_INVALID_ARGUMENT;
}

static void apply_gravity(JoyWorld *world, Command *command) {
    world->settings.gravity = vector_of(command);
    uint32_t count = world->counters.moving_count;
    for (uint32_t rank = 0; rank < count; rank++) {
        world->found.items[rank] = world->motion_order.items[rank];
    }
    joy_wake_found(world, count);
    // The margin of a contact depends on gravity.
    for (uint32_t rank = 0; rank < count; rank++) {
        joy_refit_envelope(world, world->motion_order.items[rank]);
    }
}

const CommandType JOY_SET_GRAVITY = {"GRAV", "setGravity", .layout = &GRAVITY_LAYOUT,
                                     .prepare = prepare_gravity, .apply = apply_gravity};

JoyVec3 joy_world_gravity(const JoyWorld *world) { return world->settings.gravity; }

JoyStatus joy_world_set_gravity(JoyWorld *world, JoyVec3 gravity) {
    return joy_submit(world, &(Command){.type = &JOY_SET_GRAVITY, .values = &gravity});
}

static const JoyLayout RATE_LAYOUT =
    LAYOUT(StepRate, FIELD(StepRate, fixed_step, FIELD_F32, "fixedStep"),
           FIELD(StepRate, solver_substeps, FIELD_U32, "solverSubsteps"));

static JoyStatus prepare_rate(JoyWorld *world, const Command *command) {
    const StepRate *rate = command->values;
    JoyWorldOptions options = joy_world_defaults();
    options.fixed_step = rate->fixed_step;
    options.solver_substeps = rate->solver_substeps;
    return joy_check_world_options(&world->error, &options) ? JOY_OK : JOY_INVALID_ARGUMENT;
}

static void scale_row(void *row, float factor) {
    Wide most = wide_splat(MAX_JOINT_IMPULSE);
    wide_store(row,
               wide_clamp(wide_mul(wide_load(row), wide_splat(factor)), wide_negate(most), most));
}

static void scale_impulses(Manifold *manifolds, uint32_t count, float factor) {
    for (uint32_t i = 0; i < count; i++) {
        scale_row(manifolds[i].impulses, factor);
        scale_row(manifolds[i].friction_impulses, factor);
    }
}

// Stored impulses are those of one substep, and must go on standing for the same forces.
static void apply_rate(JoyWorld *world, Command *command) {
    const StepRate *rate = command->values;
    Settings *settings = &world->settings;
    float factor = rate->fixed_step / (float)rate->solver_substeps /
                   (settings->fixed_step / (float)settings->solver_substeps);
    settings->fixed_step = rate->fixed_step;
    settings->solver_substeps = rate->solver_substeps;
    scale_impulses(world->manifolds.items, world->manifolds.count, factor);
    scale_impulses(world->parked.items, world->parked.count, factor);
    for (uint32_t i = 0; i < world->joints.loads.count; i++) {
        for (size_t row = 0; row < offsetof(JointLoad, force); row += sizeof(Wide)) {
            scale_row((uint8_t *)&world->joints.loads.items[i] + row, factor);
        }
    }
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        joy_refit_envelope(world, world->motion_order.items[rank]);
    }
}

const CommandType JOY_SET_STEP_RATE = {"RATE", "a change of tier", .layout = &RATE_LAYOUT,
                                       .prepare = prepare_rate, .apply = apply_rate};

static bool stays_in_bounds(JoyVec3 position, JoyVec3 origin) {
    JoyVec3 size = vec3_abs(vec3_sub(position, origin));
    return size.x <= MAX_COORDINATE && size.y <= MAX_COORDINATE && size.z <= MAX_COORDINATE;
}

static JoyStatus prepare_shift(JoyWorld *world, const Command *command) {
    JoyVec3 origin = vector_of(command);
    if (!joy_check_vector(&world->error, "origin", origin, MAX_COORDINATE)) {
        return JOY_INVALID_ARGUMENT;
    }
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const Body *body = &world->bodies.items[slot];
        if (body->kind != BODY_FREE && !stays_in_bounds(pose_of(world, body)->position, origin)) {
            return joy_fail(&world->error, JOY_INVALID_ARGUMENT, "origin",
                            "must be within 1e9 of every body, but the one in slot %u is farther",
                            slot);
        }
    }
    return JOY_OK;
}

static void shift(JoyVec3 *point, JoyVec3 origin) {
    *point = vec3_tame(vec3_sub(*point, origin), MAX_COORDINATE);
}

static void shift_motion(JoyWorld *world, const Body *body, JoyVec3 origin) {
    Motion *motion = motion_of(world, body);
    shift(&motion->pose.position, origin);
    shift(&world->previous_poses.items[body->motion].position, origin);
    if (motion->has_target) {
        shift(&motion->target.position, origin);
    }
    if (is_enabled(body)) {
        stir(world, body->motion, ENVELOPE_MOVED | ENVELOPE_EDITED);
        joy_refit_envelope(world, body->motion);
    }
}

// Manifolds in use are made anew in the next step, and keep their impulses. A parked one may come
// back in the middle of a step, so its offset from a fixed body, which is B's position, must be
// right.
static void apply_shift(JoyWorld *world, Command *command) {
    JoyVec3 origin = vector_of(command);
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const Body *body = &world->bodies.items[slot];
        if (body->kind == BODY_FIXED) {
            joy_shift_fixed_body(world, slot, origin);
        } else if (body->kind != BODY_FREE) {
            shift_motion(world, body, origin);
        }
    }
    for (uint32_t i = 0; i < world->parked.count; i++) {
        Manifold *manifold = &world->parked.items[i];
        if (manifold->point_count > 0 && manifold->pair.motion_a == 0) {
            shift(&manifold->offset, origin);
        }
    }
    for (uint32_t i = 0; i < world->wheels.count; i++) {
        shift(&world->wheels.items[i].point, origin);
    }
    for (uint32_t i = 0; i < world->touches.count; i++) {
        shift(&world->touches.items[i].start.point, origin);
    }
    for (uint32_t i = 0; i < world->events.count; i++) {
        if (world->events.items[i].type == JOY_EVENT_CONTACT_START) {
            shift(&world->events.items[i].point, origin);
        }
    }
    world->event_revision++;
    joy_shift_joints(world, origin);
    joy_shift_attachments(world, origin);
    joy_publish_all_poses(world);
}

const CommandType JOY_SHIFT_ORIGIN = {"ORIG", "shiftOrigin", .layout = &ORIGIN_LAYOUT,
                                      .prepare = prepare_shift, .apply = apply_shift};

JoyStatus joy_world_shift_origin(JoyWorld *world, JoyVec3 origin) {
    return joy_submit(world, &(Command){.type = &JOY_SHIFT_ORIGIN, .values = &origin});
}
