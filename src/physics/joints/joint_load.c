// Joints in saves: their format, and the rules that loaded ones must keep.
#include "core/archive.h"
#include "core/error.h"
#include "physics/joints/joint_options.h"

// These layouts are the save format: see docs/save-format.md before changing one.

const JoyLayout JOY_JOINT_LAYOUT = LAYOUT(
    Joint, FIELD(Joint, type, FIELD_U32, "type"), FIELD(Joint, flags, FIELD_U32, "flags"),
    FIELD(Joint, slots, FIELD_U32, "bodies"), FIELD(Joint, next, FIELD_U32, "nextLinks"),
    FIELD(Joint, previous, FIELD_U32, "previousLinks"),
    FIELD(Joint, anchor_a, FIELD_F32, "anchorA"), FIELD(Joint, anchor_b, FIELD_F32, "anchorB"),
    FIELD(Joint, frame_a, FIELD_F32, "frameA"), FIELD(Joint, frame_b, FIELD_F32, "frameB"),
    FIELD(Joint, length, FIELD_F32, "length"), FIELD(Joint, limit_min, FIELD_F32, "limits[0]"),
    FIELD(Joint, limit_max, FIELD_F32, "limits[1]"),
    FIELD(Joint, swing_limit, FIELD_F32, "swingLimit"),
    FIELD(Joint, motor_speed, FIELD_F32, "motor.speed"),
    FIELD(Joint, motor_max_force, FIELD_F32, "motor.maxForce"),
    FIELD(Joint, spring_hertz, FIELD_F32, "spring.hertz"),
    FIELD(Joint, spring_damping_ratio, FIELD_F32, "spring.dampingRatio"),
    FIELD(Joint, spring_target, FIELD_F32, "spring.target"),
    FIELD(Joint, overload_force, FIELD_F32, "overloadForce"),
    FIELD(Joint, break_force, FIELD_F32, "breakForce"),
    FIELD(Joint, generation, FIELD_U32, "generation"),
    FIELD(Joint, next_free, FIELD_U32, "nextFree"), FIELD(Joint, key, FIELD_F64, "key"));

const JoyLayout JOY_FREE_JOINT_LAYOUT =
    LAYOUT(uint32_t, {"freeJoint", 0, sizeof(uint32_t), FIELD_U32});

static bool holds_a_body(const JoyWorld *world, uint32_t slot) {
    return slot < world->bodies.count && world->bodies.items[slot].kind != BODY_FREE;
}

static bool is_unit(JoyQuat q) { return fabsf(quat_dot(q, q) - 1.0f) < 1e-4f; }

static bool is_well_formed(const JoyWorld *world, const Joint *joint) {
    const uint32_t *slots = joint->slots;
    return (joint->flags & JOINT_LIVE) != 0 && joint->flags <= JOINT_FLAGS &&
           joint->generation < RETIRED_GENERATION && joint->next_free == 0 &&
           (slots[SIDE_A] == NO_INDEX || holds_a_body(world, slots[SIDE_A])) &&
           holds_a_body(world, slots[SIDE_B]) && slots[SIDE_A] != slots[SIDE_B] &&
           is_unit(joint->frame_a) && is_unit(joint->frame_b) && joint->length >= 0.0f &&
           joint->length <= (joint->type == JOY_JOINT_DISTANCE ? MAX_COORDINATE : 0.0f);
}

static JoyStatus index_joints(JoyWorld *world, JoyError *error) {
    for (uint32_t index = 0; index < world->joints.records.count; index++) {
        const Joint *joint = &world->joints.records.items[index];
        if (joint->flags == 0) {
            continue;
        }
        if (!is_well_formed(world, joint)) {
            return joy_fail_damaged(error, "joint %u is malformed", index);
        }
        JoyJointOptions options = joy_options_of_joint(joint);
        JoyError fault;
        if (!joy_check_joint_options(&fault, &options, joint->slots[SIDE_A] == NO_INDEX)) {
            return joy_fail_damaged(error, "in joint %u, %s", index, fault.message);
        }
        if (joy_world_find_joint(world, joint->key).id != 0.0) {
            return joy_fail_damaged(error, "joint %u has another joint's key", index);
        }
        joy_index_joint(world, index);
    }
    return JOY_OK;
}

// Every link must point back at the one that led to it, so no list can loop. If they then hold as
// many links as the joints have ends, they hold them all.
static bool has_whole_lists(const JoyWorld *world) {
    uint32_t count = world->joints.records.count;
    uint32_t ends = 0;
    for (uint32_t index = 0; index < count; index++) {
        const Joint *joint = &world->joints.records.items[index];
        ends += joint->flags != 0 ? 1U + (joint->slots[SIDE_A] != NO_INDEX) : 0;
    }
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        uint32_t previous = 0;
        for (uint32_t link = world->bodies.items[slot].joint_link; link != 0; ends--) {
            const Joint *joint = link <= 2 * count ? joint_of_link(world, link) : NULL;
            uint32_t side = side_of_link(link);
            if (!joint || joint->flags == 0 || joint->slots[side] != slot ||
                joint->previous[side] != previous) {
                return false;
            }
            previous = link;
            link = joint->next[side];
        }
    }
    return ends == 0;
}

static bool has_whole_free_list(const Joints *joints) {
    uint32_t left = 0;
    for (uint32_t index = 0; index < joints->records.count; index++) {
        const Joint *joint = &joints->records.items[index];
        left += joint->flags == 0 && joint->generation != RETIRED_GENERATION;
    }
    for (uint32_t next = joints->first_free; next != 0; left--) {
        const Joint *joint =
            next <= joints->records.count ? &joints->records.items[next - 1] : NULL;
        if (left == 0 || !joint || joint->flags != 0 || joint->generation >= RETIRED_GENERATION) {
            return false;
        }
        next = joint->next_free;
    }
    return left == 0;
}

static bool has_bearable_loads(const Joints *joints) {
    for (uint32_t index = 0; index < joints->loads.count; index++) {
        float values[sizeof(JointLoad) / sizeof(float)];
        memcpy(values, &joints->loads.items[index], sizeof values);
        for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
            if (!(fabsf(values[i]) <= MAX_LOAD)) {
                return false;
            }
        }
    }
    return joints->loads.count == joints->records.count;
}

JoyStatus joy_load_joints(JoyWorld *world, bool has_caches, JoyError *error) {
    Joints *joints = &world->joints;
    uint32_t count = joints->records.count;
    if (count > MAX_SLOTS) {
        return joy_fail_damaged(error, "there are too many joints");
    }
    uint32_t keys = 0;
    for (uint32_t index = 0; index < count; index++) {
        const Joint *joint = &joints->records.items[index];
        keys += joint->flags != 0 && joint->key != JOY_NO_KEY;
    }
    if (!joy_reserve_joints(world, count, keys)) {
        return joy_fail_out_of_memory(error);
    }
    while (!has_caches && joints->loads.count < count) {
        ARRAY_PUSH(joints->loads) = (JointLoad){0};
    }
    if (index_joints(world, error) != JOY_OK) {
        return error->status;
    }
    if (!has_whole_lists(world) || !has_whole_free_list(joints)) {
        return joy_fail_damaged(error, "a list of joints is broken");
    }
    return has_bearable_loads(joints) ? JOY_OK
                                      : joy_fail_damaged(error, "the joints' loads are malformed");
}
