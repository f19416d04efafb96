// The public calls that put a body somewhere: at once, or during the next step.
#include "physics/body_options.h"
#include "physics/body_store.h"
#include "physics/command.h"
#include "physics/kinematic.h"

typedef struct Placement {
    JoyVec3 position, rotation;
    JoyQuat quaternion;
    bool has_position, has_rotation, has_quaternion;
} Placement;

static const JoyLayout PLACEMENT_LAYOUT =
    LAYOUT(Placement, FIELD(Placement, position, FIELD_F32, "position"),
           FIELD(Placement, rotation, FIELD_F32, "rotation"),
           FIELD(Placement, quaternion, FIELD_F32, "quaternion"),
           FIELD(Placement, has_position, FIELD_BOOL, "hasPosition"),
           FIELD(Placement, has_rotation, FIELD_BOOL, "hasRotation"),
           FIELD(Placement, has_quaternion, FIELD_BOOL, "hasQuaternion"));

static JoyStatus submit(JoyWorld *world, const CommandType *type, JoyBody body,
                        JoyPlacement given) {
    Placement values = {given.position ? *given.position : VEC3_ZERO,
                        given.rotation ? *given.rotation : VEC3_ZERO,
                        given.quaternion ? *given.quaternion : QUAT_IDENTITY,
                        given.position != NULL,
                        given.rotation != NULL,
                        given.quaternion != NULL};
    return joy_submit_to_body(world, type, body, &values);
}

static JoyStatus prepare_placement(JoyWorld *world, const Command *command) {
    const Placement *values = command->values;
    if (values->has_rotation && values->has_quaternion) {
        return joy_fail(&world->error, JOY_INVALID_ARGUMENT, "quaternion",
                        "cannot be given together with rotation");
    }
    return joy_check_vector(&world->error, "position", values->position, MAX_COORDINATE) &&
                   joy_check_placement_turn(&world->error, values->rotation, values->quaternion)
               ? JOY_OK
               : JOY_INVALID_ARGUMENT;
}

static JoyPose placed(JoyPose pose, const Placement *values) {
    if (values->has_position) {
        pose.position = values->position;
    }
    if (values->has_rotation || values->has_quaternion) {
        pose.quaternion = joy_placement_turn(values->rotation, values->quaternion);
    }
    return pose;
}

static void apply_transform(JoyWorld *world, Command *command) {
    JoyPose pose = *pose_of(world, commanded_body(world, command));
    joy_teleport_body(world, command->body.slot, placed(pose, command->values));
}

const CommandType JOY_SET_TRANSFORM = {"POSE",
                                       "setBodyTransform",
                                       .names_body = true,
                                       .layout = &PLACEMENT_LAYOUT,
                                       .prepare = prepare_placement,
                                       .apply = apply_transform};

JoyStatus joy_world_set_body_transform(JoyWorld *world, JoyBody body, JoyPlacement placement) {
    return submit(world, &JOY_SET_TRANSFORM, body, placement);
}

static JoyStatus prepare_move(JoyWorld *world, const Command *command) {
    if (commanded_body(world, command)->kind != BODY_KINEMATIC) {
        return joy_fail(&world->error, JOY_INVALID_ARGUMENT, "body",
                        "must be kinematic; setBodyTransform moves any body");
    }
    return prepare_placement(world, command);
}

// A second call before the step builds on the first.
static void apply_move(JoyWorld *world, Command *command) {
    const Body *body = commanded_body(world, command);
    const Motion *motion = motion_of(world, body);
    JoyPose target = placed(motion->has_target ? motion->target : motion->pose, command->values);
    if (is_enabled(body)) {
        joy_set_target(world, body->motion, target);
    } else {
        joy_teleport_body(world, command->body.slot, target);
    }
}

const CommandType JOY_MOVE_KINEMATIC = {"MOVE",
                                        "moveKinematic",
                                        .names_body = true,
                                        .layout = &PLACEMENT_LAYOUT,
                                        .prepare = prepare_move,
                                        .apply = apply_move};

JoyStatus joy_world_move_kinematic(JoyWorld *world, JoyBody body, JoyPlacement target) {
    return submit(world, &JOY_MOVE_KINEMATIC, body, target);
}
