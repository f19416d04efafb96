#include "physics/joints/joint_store.h"

#include "physics/body_options.h"
#include "physics/motion.h"
#include "physics/sleep.h"
#include "physics/stir.h"

static Joint *edit_joint(JoyWorld *world, uint32_t index) {
    return joy_paged_edit(&world->joints.records.untyped, index, sizeof(Joint));
}

JoyPose joy_joint_end(const JoyWorld *world, const Joint *joint, uint32_t side) {
    JoyPose pose = pose_in_slot(world, joint->slots[side]);
    return (JoyPose){pose_point(pose, side == SIDE_A ? joint->anchor_a : joint->anchor_b),
                     quat_mul(pose.quaternion, side == SIDE_A ? joint->frame_a : joint->frame_b)};
}

bool joy_reserve_joints(JoyWorld *world, uint32_t records, uint32_t keys) {
    Joints *joints = &world->joints;
    joints->by_key.has_values = true;
    return joy_paged_reserve(&joints->records.untyped, records, sizeof(Joint)) &&
           ARRAY_RESERVE(joints->loads, records) && joy_map_reserve(&joints->by_key, keys);
}

void joy_index_joint(void *world, uint32_t index) {
    Joints *joints = &((JoyWorld *)world)->joints;
    const Joint *joint = &joints->records.items[index];
    joints->count += joint->flags != 0;
    if (joint->flags != 0 && joint->key != JOY_NO_KEY) {
        joy_map_add(&joints->by_key, map_key_of(joint->key), index);
    }
}

void joy_unindex_joint(void *world, uint32_t index) {
    Joints *joints = &((JoyWorld *)world)->joints;
    const Joint *joint = &joints->records.items[index];
    joints->count -= joint->flags != 0;
    if (joint->flags != 0 && joint->key != JOY_NO_KEY) {
        joy_map_remove(&joints->by_key, map_key_of(joint->key));
    }
}

// Makes `later` follow `earlier` in a body's list. Either may be 0.
static void join_links(JoyWorld *world, uint32_t slot, uint32_t earlier, uint32_t later) {
    if (earlier != 0) {
        edit_joint(world, index_of_link(earlier))->next[side_of_link(earlier)] = later;
    } else {
        edit_body(world, slot)->joint_link = later;
    }
    if (later != 0) {
        edit_joint(world, index_of_link(later))->previous[side_of_link(later)] = earlier;
    }
}

// `toggled` has the flags that the change turned on or off.
static void disturb_bodies(JoyWorld *world, const Joint *joint, uint32_t toggled) {
    bool meets_anew = joint->slots[SIDE_A] != NO_INDEX && (toggled & JOINT_COLLIDES) != 0;
    for (uint32_t side = SIDE_A; side <= SIDE_B; side++) {
        uint32_t motion = motion_in_slot(world, joint->slots[side]);
        if (world->motions.items[motion].inverse_mass > 0.0f) {
            joy_wake(world, motion);
            if (meets_anew && is_awake(world, motion)) {
                stir(world, motion, ENVELOPE_MOVED | ENVELOPE_EDITED);
            }
        }
    }
}

uint32_t joy_add_joint(JoyWorld *world, Joint joint) {
    Joints *joints = &world->joints;
    uint32_t index = joints->first_free - 1;
    if (joints->first_free != 0) {
        joint.generation = joints->records.items[index].generation;
        joints->first_free = joints->records.items[index].next_free;
    } else {
        index = joints->records.count++;
        joints->loads.items[joints->loads.count++] = (JointLoad){0};
    }
    *edit_joint(world, index) = joint;
    // Waking spreads along joints, so both islands wake before this one links them.
    disturb_bodies(world, &joint, ~joint.flags);
    for (uint32_t side = SIDE_A; side <= SIDE_B; side++) {
        uint32_t slot = joint.slots[side];
        if (slot != NO_INDEX) {
            join_links(world, slot, link_to(index, side), world->bodies.items[slot].joint_link);
            join_links(world, slot, 0, link_to(index, side));
        }
    }
    joy_index_joint(world, index);
    return index;
}

void joy_replace_joint(JoyWorld *world, uint32_t index, Joint joint) {
    uint32_t toggled = joint.flags ^ world->joints.records.items[index].flags;
    if (toggled != 0) {
        JointLoad *load = &world->joints.loads.items[index];
        *load = (JointLoad){.force = load->force,
                            .tension = load->tension,
                            .torque = load->torque,
                            .grade = load->grade};
    }
    joy_unindex_joint(world, index);
    *edit_joint(world, index) = joint;
    joy_index_joint(world, index);
    disturb_bodies(world, &joint, toggled);
}

void joy_remove_joint(JoyWorld *world, uint32_t index) {
    Joints *joints = &world->joints;
    Joint joint = joints->records.items[index];
    disturb_bodies(world, &joint, ~joint.flags);
    joy_unindex_joint(world, index);
    for (uint32_t side = SIDE_A; side <= SIDE_B; side++) {
        if (joint.slots[side] != NO_INDEX) {
            join_links(world, joint.slots[side], joint.previous[side], joint.next[side]);
        }
    }
    Joint *freed = edit_joint(world, index);
    *freed = (Joint){.generation = joint.generation + 1};
    joints->loads.items[index] = (JointLoad){0};
    if (freed->generation != RETIRED_GENERATION) {
        freed->next_free = joints->first_free;
        joints->first_free = index + 1;
    }
}

uint32_t joy_next_joint_link(const JoyWorld *world, uint32_t link) {
    return joint_of_link(world, link)->next[side_of_link(link)];
}

uint32_t joy_slot_across_joint(const JoyWorld *world, uint32_t link) {
    return joint_of_link(world, link)->slots[1 - side_of_link(link)];
}

static bool forbids_contact_with(const JoyWorld *world, uint32_t link, uint32_t slot) {
    return joy_slot_across_joint(world, link) == slot &&
           (joint_of_link(world, link)->flags & JOINT_COLLIDES) == 0;
}

// Such a joint is in both lists, so walking them side by side costs only the shorter.
bool joy_joint_forbids_contact(const JoyWorld *world, uint32_t slot_a, uint32_t slot_b) {
    uint32_t a = world->bodies.items[slot_a].joint_link;
    uint32_t b = world->bodies.items[slot_b].joint_link;
    for (; a != 0 && b != 0; a = joy_next_joint_link(world, a), b = joy_next_joint_link(world, b)) {
        if (forbids_contact_with(world, a, slot_b) || forbids_contact_with(world, b, slot_a)) {
            return true;
        }
    }
    return false;
}

void joy_drop_joints_of(JoyWorld *world, uint32_t slot) {
    while (world->bodies.items[slot].joint_link != 0) {
        joy_remove_joint(world, index_of_link(world->bodies.items[slot].joint_link));
    }
}

void joy_shift_joints(JoyWorld *world, JoyVec3 origin) {
    for (uint32_t index = 0; index < world->joints.records.count; index++) {
        const Joint *joint = &world->joints.records.items[index];
        if (joint->flags != 0 && joint->slots[SIDE_A] == NO_INDEX) {
            edit_joint(world, index)->anchor_a =
                vec3_tame(vec3_sub(joint->anchor_a, origin), MAX_COORDINATE);
        }
    }
}
