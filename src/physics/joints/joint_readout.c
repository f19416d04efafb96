// The public calls that look at joints, and their debug lines.
#include "joysim/math.h"
#include "physics/body_options.h"
#include "physics/joints/joint_options.h"
#include "physics/motion.h"

// Half the length of the marks in a joint's outline, m.
static const float MARK_SIZE = 0.05f;
static const float AXIS_MARK_SIZE = 0.25f;

bool joy_world_contains_joint(const JoyWorld *world, JoyJoint joint) {
    return joint_of(world, joint);
}

JoyJoint joy_world_find_joint(const JoyWorld *world, double key) {
    uint32_t index = is_key(key) ? map_find(&world->joints.by_key, map_key_of(key)) : NO_INDEX;
    return index == NO_INDEX ? (JoyJoint){0} : joint_handle(world, index);
}

double joy_world_joint_key(const JoyWorld *world, JoyJoint joint) {
    const Joint *record = joint_of(world, joint);
    return record ? record->key : JOY_NO_KEY;
}

uint32_t joy_world_joint_count(const JoyWorld *world) { return world->joints.count; }

void joy_world_joints(const JoyWorld *world, JoyJoint *joints) {
    for (uint32_t index = 0; index < world->joints.records.count; index++) {
        if (world->joints.records.items[index].flags != 0) {
            *joints++ = joint_handle(world, index);
        }
    }
}

static JoyVec3 velocity_at(const Motion *motion, JoyVec3 point) {
    return motion_velocity_at(motion, vec3_sub(point, motion_centre(motion)));
}

// B's frame is A's, twisted about the axis and then swung. The twist changes at the rate
// spin . (axis A + axis B) / (1 + axis A . axis B).
static void measure_twist(const Joint *joint, JoyQuat a, JoyQuat b, JoyVec3 spin,
                          JoyJointState *state) {
    JoyQuat turn = quat_mul(quat_conjugate(a), b);
    double middle = 0.5 * ((double)joint->limit_min + joint->limit_max);
    state->position = (float)(middle + joy_wrap_angle(2.0 * joy_atan2(turn.x, turn.w) - middle));
    JoyVec3 axis_a = axis_of_frame(a);
    JoyVec3 axis_b = axis_of_frame(b);
    state->speed = vec3_dot(spin, vec3_add(axis_a, axis_b)) /
                   float_max(1.0f + vec3_dot(axis_a, axis_b), MIN_TWIST_LEVERAGE);
}

bool joy_world_joint_state(const JoyWorld *world, JoyJoint joint, JoyJointState *state) {
    const Joint *record = joint_of(world, joint);
    if (!record) {
        return false;
    }
    const JointLoad *load = &world->joints.loads.items[record - world->joints.records.items];
    const Motion *motion_a = &world->motions.items[motion_in_slot(world, record->slots[SIDE_A])];
    const Motion *motion_b = &world->motions.items[motion_in_slot(world, record->slots[SIDE_B])];
    JoyPose a = joy_joint_end(world, record, SIDE_A);
    JoyPose b = joy_joint_end(world, record, SIDE_B);
    JoyVec3 axis = axis_of_frame(a.quaternion);
    JoyVec3 axis_b = axis_of_frame(b.quaternion);
    *state = (JoyJointState){.force = load->force, .torque = load->torque};
    if (joint_has_axis(record->type)) {
        state->swing =
            (float)joy_atan2(vec3_length(vec3_cross(axis, axis_b)), vec3_dot(axis, axis_b));
    }
    if (record->type == JOY_JOINT_BALL || record->type == JOY_JOINT_HINGE) {
        measure_twist(record, a.quaternion, b.quaternion,
                      vec3_sub(motion_b->angular_velocity, motion_a->angular_velocity), state);
    } else if (record->type != JOY_JOINT_FIXED) {
        JoyVec3 span = vec3_sub(b.position, a.position);
        axis = record->type == JOY_JOINT_DISTANCE ? vec3_unit_or(span, axis) : axis;
        state->position = vec3_dot(axis, span);
        state->speed = vec3_dot(
            axis, vec3_sub(velocity_at(motion_b, b.position), velocity_at(motion_a, b.position)));
    }
    return true;
}

// Each body is joined to its anchor, and the anchors to each other. A cross marks each anchor, and
// is longer along the joint's axis.
void joy_outline_joints(const JoyWorld *world,
                        void (*line)(void *context, JoyVec3 from, JoyVec3 to), void *context) {
    for (uint32_t index = 0; index < world->joints.records.count; index++) {
        const Joint *joint = &world->joints.records.items[index];
        if (joint->flags == 0) {
            continue;
        }
        JoyPose ends[2] = {joy_joint_end(world, joint, SIDE_A),
                           joy_joint_end(world, joint, SIDE_B)};
        line(context, ends[SIDE_A].position, ends[SIDE_B].position);
        for (uint32_t side = SIDE_A; side <= SIDE_B; side++) {
            if (joint->slots[side] != NO_INDEX) {
                line(context, pose_in_slot(world, joint->slots[side]).position,
                     ends[side].position);
            }
            JoyVec3 marks[3] = {{.x = joint_has_axis(joint->type) ? AXIS_MARK_SIZE : MARK_SIZE},
                                {.y = MARK_SIZE},
                                {.z = MARK_SIZE}};
            for (int i = 0; i < 3; i++) {
                line(context, pose_point(ends[side], vec3_negate(marks[i])),
                     pose_point(ends[side], marks[i]));
            }
        }
    }
}
