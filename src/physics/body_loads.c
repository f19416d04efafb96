// The public calls that push a body: velocities, forces and impulses.
#include "physics/command.h"
#include "physics/envelope.h"
#include "physics/motion.h"
#include "physics/sleep.h"

typedef struct Load {
    JoyVec3 vector;
    JoyVec3 point;
    bool has_point;
} Load;

// A layout's first field names the argument in messages.
#define VECTOR_LAYOUT(name) LAYOUT(Load, FIELD(Load, vector, FIELD_F32, name))
#define POINT_LAYOUT(name)                                                                         \
    LAYOUT(Load, FIELD(Load, vector, FIELD_F32, name), FIELD(Load, point, FIELD_F32, "point"),     \
           FIELD(Load, has_point, FIELD_BOOL, "hasPoint"))

static const JoyLayout VELOCITY_LAYOUT = VECTOR_LAYOUT("velocity");
static const JoyLayout SPIN_LAYOUT = VECTOR_LAYOUT("angularVelocity");
static const JoyLayout TORQUE_LAYOUT = VECTOR_LAYOUT("torque");
static const JoyLayout ANGULAR_IMPULSE_LAYOUT = VECTOR_LAYOUT("impulse");
static const JoyLayout FORCE_LAYOUT = POINT_LAYOUT("force");
static const JoyLayout IMPULSE_LAYOUT = POINT_LAYOUT("impulse");

static JoyStatus check(JoyWorld *world, const Command *command, float most) {
    const Load *load = command->values;
    const char *name = command->type->layout->fields[0].name;
    return joy_check_vector(&world->error, name, load->vector, most) &&
                   (!load->has_point ||
                    joy_check_vector(&world->error, "point", load->point, MAX_COORDINATE))
               ? JOY_OK
               : JOY_INVALID_ARGUMENT;
}

static JoyStatus prepare_speed(JoyWorld *world, const Command *command) {
    return check(world, command, MAX_SPEED);
}

static JoyStatus prepare_load(JoyWorld *world, const Command *command) {
    return check(world, command, MAX_LOAD);
}

static bool is_zero(JoyVec3 a) { return a.x == 0.0f && a.y == 0.0f && a.z == 0.0f; }

// Games give a zero in every frame in which nothing is pressed, and that wakes nobody.
static void apply_speed(JoyWorld *world, Command *command) {
    const Body *body = commanded_body(world, command);
    if (body->kind == BODY_FIXED) {
        return;
    }
    Motion *motion = motion_of(world, body);
    const Load *load = command->values;
    bool is_linear = command->type == &JOY_SET_VELOCITY;
    motion_set_velocities(motion, is_linear ? load->vector : motion->velocity,
                          is_linear ? motion->angular_velocity : load->vector);
    if (!is_zero(load->vector)) {
        joy_wake(world, body->motion);
    }
    joy_refit_envelope(world, body->motion);
}

static void apply_load(JoyWorld *world, Command *command) {
    const Body *body = commanded_body(world, command);
    const Load *load = command->values;
    if (body->kind != BODY_DYNAMIC || !is_enabled(body) || is_zero(load->vector)) {
        return;
    }
    joy_wake(world, body->motion);
    Motion *motion = motion_of(world, body);
    const CommandType *type = command->type;
    bool is_angular = type == &JOY_APPLY_TORQUE || type == &JOY_APPLY_ANGULAR_IMPULSE;
    JoyVec3 arm = load->has_point ? vec3_sub(load->point, motion_centre(motion)) : VEC3_ZERO;
    JoyVec3 linear = is_angular ? VEC3_ZERO : load->vector;
    JoyVec3 angular = is_angular ? load->vector : vec3_cross(arm, load->vector);
    if (type == &JOY_APPLY_FORCE || type == &JOY_APPLY_TORQUE) {
        motion_add_force(motion, linear, angular);
    } else {
        motion_add_impulse(motion, linear, angular);
        joy_refit_envelope(world, body->motion);
    }
}

const CommandType JOY_SET_VELOCITY = {"LVEL", "setBodyVelocity", true,       &VELOCITY_LAYOUT,
                                      NULL,   prepare_speed,     apply_speed};
const CommandType JOY_SET_ANGULAR_VELOCITY = {
    "AVEL", "setBodyAngularVelocity", true, &SPIN_LAYOUT, NULL, prepare_speed, apply_speed};
const CommandType JOY_APPLY_FORCE = {"FORC", "applyForce", true,      &FORCE_LAYOUT,
                                     NULL,   prepare_load, apply_load};
const CommandType JOY_APPLY_IMPULSE = {"LIMP", "applyImpulse", true,      &IMPULSE_LAYOUT,
                                       NULL,   prepare_load,   apply_load};
const CommandType JOY_APPLY_TORQUE = {"TORQ", "applyTorque", true,      &TORQUE_LAYOUT,
                                      NULL,   prepare_load,  apply_load};
const CommandType JOY_APPLY_ANGULAR_IMPULSE = {
    "AIMP", "applyAngularImpulse", true, &ANGULAR_IMPULSE_LAYOUT, NULL, prepare_load, apply_load};

static JoyStatus submit(JoyWorld *world, const CommandType *type, JoyBody body, JoyVec3 vector,
                        const JoyVec3 *point) {
    Load load = {vector, point ? *point : VEC3_ZERO, point != NULL};
    return joy_submit_to_body(world, type, body, &load);
}

JoyStatus joy_world_set_body_velocity(JoyWorld *world, JoyBody body, JoyVec3 velocity) {
    return submit(world, &JOY_SET_VELOCITY, body, velocity, NULL);
}

JoyStatus joy_world_set_body_angular_velocity(JoyWorld *world, JoyBody body, JoyVec3 velocity) {
    return submit(world, &JOY_SET_ANGULAR_VELOCITY, body, velocity, NULL);
}

JoyStatus joy_world_apply_force(JoyWorld *world, JoyBody body, JoyVec3 force,
                                const JoyVec3 *point) {
    return submit(world, &JOY_APPLY_FORCE, body, force, point);
}

JoyStatus joy_world_apply_impulse(JoyWorld *world, JoyBody body, JoyVec3 impulse,
                                  const JoyVec3 *point) {
    return submit(world, &JOY_APPLY_IMPULSE, body, impulse, point);
}

JoyStatus joy_world_apply_torque(JoyWorld *world, JoyBody body, JoyVec3 torque) {
    return submit(world, &JOY_APPLY_TORQUE, body, torque, NULL);
}

JoyStatus joy_world_apply_angular_impulse(JoyWorld *world, JoyBody body, JoyVec3 impulse) {
    return submit(world, &JOY_APPLY_ANGULAR_IMPULSE, body, impulse, NULL);
}
