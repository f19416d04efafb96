// The public calls that make, change and remove joints.
#include "core/error.h"
#include "core/number_text.h"
#include "physics/command.h"
#include "physics/joints/joint_options.h"

typedef struct JointCall {
    SlotReference joint;
    bool is_to_world;
    SlotReference bodies[2];
    JoyJointOptions options;
} JointCall;

#define OPTION(member, type, name) FIELD(JointCall, options.member, type, name)

// A creation has all fields but the first, and a removal only that one.
static const JoyField CALL_FIELDS[] = {
    FIELD(JointCall, joint, FIELD_U32, "joint"),
    FIELD(JointCall, is_to_world, FIELD_BOOL, "bodyA"),
    FIELD(JointCall, bodies[SIDE_A], FIELD_U32, "bodyA"),
    FIELD(JointCall, bodies[SIDE_B], FIELD_U32, "bodyB"),
    OPTION(type, FIELD_U32, "type"),
    OPTION(has_anchor, FIELD_BOOL, "anchor"),
    OPTION(anchor, FIELD_F32, "anchor"),
    OPTION(has_anchor_a, FIELD_BOOL, "anchorA"),
    OPTION(anchor_a, FIELD_F32, "anchorA"),
    OPTION(has_anchor_b, FIELD_BOOL, "anchorB"),
    OPTION(anchor_b, FIELD_F32, "anchorB"),
    OPTION(has_axis, FIELD_BOOL, "axis"),
    OPTION(axis, FIELD_F32, "axis"),
    OPTION(has_limits, FIELD_BOOL, "limits"),
    OPTION(limit_min, FIELD_F32, "limits[0]"),
    OPTION(limit_max, FIELD_F32, "limits[1]"),
    OPTION(has_swing_limit, FIELD_BOOL, "swingLimit"),
    OPTION(swing_limit, FIELD_F32, "swingLimit"),
    OPTION(has_motor, FIELD_BOOL, "motor"),
    OPTION(motor_speed, FIELD_F32, "motor.speed"),
    OPTION(motor_max_force, FIELD_F32, "motor.maxForce"),
    OPTION(has_spring, FIELD_BOOL, "spring"),
    OPTION(spring_hertz, FIELD_F32, "spring.hertz"),
    OPTION(spring_damping_ratio, FIELD_F32, "spring.dampingRatio"),
    OPTION(has_spring_target, FIELD_BOOL, "spring.target"),
    OPTION(spring_target, FIELD_F32, "spring.target"),
    OPTION(overload_force, FIELD_F32, "overloadForce"),
    OPTION(break_force, FIELD_F32, "breakForce"),
    OPTION(collide, FIELD_BOOL, "collide"),
    OPTION(key, FIELD_F64, "key"),
};

enum { CALL_FIELD_COUNT = sizeof CALL_FIELDS / sizeof *CALL_FIELDS };

static const JoyLayout CREATE_LAYOUT = {CALL_FIELDS + 1, CALL_FIELD_COUNT - 1, sizeof(JointCall)};
static const JoyLayout UPDATE_LAYOUT = {CALL_FIELDS, CALL_FIELD_COUNT, sizeof(JointCall)};
static const JoyLayout REMOVE_LAYOUT = {CALL_FIELDS, 1, sizeof(JointCall)};

static JointCall call_with(const JoyWorld *world, const JoyJointOptions *options) {
    return (JointCall){.is_to_world = options->body_a.id == 0.0,
                       .bodies = {handle_read(world->identity, options->body_a.id),
                                  handle_read(world->identity, options->body_b.id)},
                       .options = joy_storable_joint_options(options)};
}

static JoyStatus fail_unknown(JoyWorld *world, const Command *command, const char *path,
                              SlotReference reference) {
    return joy_fail(&world->error, JOY_UNKNOWN_HANDLE, path, "given to %s %s", command->type->name,
                    reference.slot == NO_INDEX ? "is not a handle of this world"
                                               : "has been removed");
}

static uint32_t slot_in_call(const JointCall *call, uint32_t side) {
    return side == SIDE_A && call->is_to_world ? NO_INDEX : call->bodies[side].slot;
}

static JoyStatus check_bodies(JoyWorld *world, const Command *command) {
    const JointCall *call = command->values;
    if (!call->is_to_world && !body_at(world, call->bodies[SIDE_A])) {
        return fail_unknown(world, command, "bodyA", call->bodies[SIDE_A]);
    }
    if (!body_at(world, call->bodies[SIDE_B])) {
        return fail_unknown(world, command, "bodyB", call->bodies[SIDE_B]);
    }
    return slot_in_call(call, SIDE_A) != slot_in_call(call, SIDE_B)
               ? JOY_OK
               : joy_fail(&world->error, JOY_INVALID_ARGUMENT, "bodyB", "must not be bodyA");
}

// The record that the call's options go into. `old` is NULL for a new joint.
static Joint starting_record(const JointCall *call, const Joint *old) {
    return old ? *old : (Joint){.slots = {slot_in_call(call, SIDE_A), slot_in_call(call, SIDE_B)}};
}

static JoyStatus prepare_joint(JoyWorld *world, const JointCall *call, const Joint *old) {
    JoyError *error = &world->error;
    const Joints *joints = &world->joints;
    JoyJointOptions options = joy_storable_joint_options(&call->options);
    Joint joint = starting_record(call, old);
    if (!joy_check_joint_options(error, &options, call->is_to_world) ||
        !joy_describe_joint(world, &joint, &options)) {
        return error->status;
    }
    const Joint *holder = joint_of(world, joy_world_find_joint(world, joint.key));
    if (holder && holder != old) {
        return joy_fail(error, JOY_CONFLICT, "key", "%s belongs to another joint",
                        joy_double_text(joint.key).text);
    }
    uint32_t records = joints->records.count + (!old && joints->first_free == 0);
    if (records > MAX_SLOTS) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "", "a world holds at most %d joints",
                        MAX_SLOTS);
    }
    return joy_reserve_joints(world, records, joints->by_key.count + (joint.key != JOY_NO_KEY))
               ? JOY_OK
               : joy_fail_out_of_memory(error);
}

static Joint described(JoyWorld *world, const JointCall *call, const Joint *old) {
    JoyJointOptions options = joy_storable_joint_options(&call->options);
    Joint joint = starting_record(call, old);
    joy_describe_joint(world, &joint, &options);
    return joint;
}

static JoyStatus prepare_create(JoyWorld *world, const Command *command) {
    JoyStatus status = check_bodies(world, command);
    return status != JOY_OK ? status : prepare_joint(world, command->values, NULL);
}

// The joint's index goes where a new body's slot would.
static void apply_create(JoyWorld *world, Command *command) {
    command->body.slot = joy_add_joint(world, described(world, command->values, NULL));
}

const CommandType JOY_CREATE_JOINT = {"JNEW", "createJoint", .layout = &CREATE_LAYOUT,
                                      .prepare = prepare_create, .apply = apply_create};

JoyStatus joy_world_create_joint(JoyWorld *world, const JoyJointOptions *options, JoyJoint *joint) {
    JointCall call = call_with(world, options);
    Command command = {.type = &JOY_CREATE_JOINT, .values = &call};
    JoyStatus status = joy_submit(world, &command);
    if (status == JOY_OK && joint) {
        *joint = joint_handle(world, command.body.slot);
    }
    return status;
}

static JoyStatus check_joint(JoyWorld *world, const Command *command) {
    const JointCall *call = command->values;
    return joint_at(world, call->joint) ? JOY_OK
                                        : fail_unknown(world, command, "joint", call->joint);
}

static JoyStatus submit_to_joint(JoyWorld *world, const CommandType *type, JoyJoint joint,
                                 JointCall call) {
    call.joint = handle_read(joint_identity(world), joint.id);
    Command command = {.type = type, .values = &call};
    return joy_submit(world, &command);
}

// The name of an option that an update may not change and does, or NULL.
static const char *changed_essential(const JointCall *call, const Joint *old) {
    if (call->options.type != old->type) {
        return "type";
    }
    if (slot_in_call(call, SIDE_A) != old->slots[SIDE_A]) {
        return "bodyA";
    }
    return slot_in_call(call, SIDE_B) != old->slots[SIDE_B] ? "bodyB" : NULL;
}

static JoyStatus prepare_update(JoyWorld *world, const Command *command) {
    if (check_joint(world, command) != JOY_OK || check_bodies(world, command) != JOY_OK) {
        return world->error.status;
    }
    const JointCall *call = command->values;
    const Joint *old = joint_at(world, call->joint);
    const char *changed = changed_essential(call, old);
    return changed ? joy_fail(&world->error, JOY_INVALID_ARGUMENT, changed,
                              "of a joint cannot change: remove the joint and make another")
                   : prepare_joint(world, call, old);
}

static void apply_update(JoyWorld *world, Command *command) {
    const JointCall *call = command->values;
    joy_replace_joint(world, call->joint.slot,
                      described(world, call, joint_at(world, call->joint)));
}

const CommandType JOY_UPDATE_JOINT = {"JSET", "updateJoint", .layout = &UPDATE_LAYOUT,
                                      .prepare = prepare_update, .apply = apply_update};

JoyStatus joy_world_update_joint(JoyWorld *world, JoyJoint joint, const JoyJointOptions *options) {
    return submit_to_joint(world, &JOY_UPDATE_JOINT, joint, call_with(world, options));
}

static void apply_remove(JoyWorld *world, Command *command) {
    joy_remove_joint(world, ((const JointCall *)command->values)->joint.slot);
}

const CommandType JOY_REMOVE_JOINT = {"JDEL", "removeJoint", .layout = &REMOVE_LAYOUT,
                                      .prepare = check_joint, .apply = apply_remove};

JoyStatus joy_world_remove_joint(JoyWorld *world, JoyJoint joint) {
    return submit_to_joint(world, &JOY_REMOVE_JOINT, joint, (JointCall){0});
}
