// Joints' records, and the lists that tie them to bodies.
#ifndef JOY_PHYSICS_JOINT_STORE_H
#define JOY_PHYSICS_JOINT_STORE_H

#include "physics/joints/joints.h"

enum { SIDE_A, SIDE_B };

static inline uint32_t link_to(uint32_t index, uint32_t side) { return 1 + 2 * index + side; }
static inline uint32_t index_of_link(uint32_t link) { return (link - 1) / 2; }
static inline uint32_t side_of_link(uint32_t link) { return (link - 1) % 2; }

static inline const Joint *joint_of_link(const JoyWorld *world, uint32_t link) {
    return &world->joints.records.items[index_of_link(link)];
}

// The live joint that a reference or a handle names, or NULL.
static inline const Joint *joint_at(const JoyWorld *world, SlotReference reference) {
    if (reference.slot >= world->joints.records.count) {
        return NULL;
    }
    const Joint *joint = &world->joints.records.items[reference.slot];
    return joint->flags != 0 && joint->generation == reference.generation ? joint : NULL;
}

static inline const Joint *joint_of(const JoyWorld *world, JoyJoint handle) {
    return joint_at(world, handle_read(joint_identity(world), handle.id));
}

static inline JoyJoint joint_handle(const JoyWorld *world, uint32_t index) {
    SlotReference reference = {index, world->joints.records.items[index].generation};
    return (JoyJoint){handle_make(joint_identity(world), reference)};
}

// These two take NO_INDEX for the world.
static inline JoyPose pose_in_slot(const JoyWorld *world, uint32_t slot) {
    return slot == NO_INDEX ? (JoyPose){VEC3_ZERO, QUAT_IDENTITY}
                            : *pose_of(world, &world->bodies.items[slot]);
}

static inline uint32_t motion_in_slot(const JoyWorld *world, uint32_t slot) {
    return slot == NO_INDEX ? 0 : world->bodies.items[slot].motion;
}

// One end's anchor and frame, in world space.
JoyPose joy_joint_end(const JoyWorld *world, const Joint *joint, uint32_t side);

// Makes room for this many records and keys in all. False if memory ran out.
bool joy_reserve_joints(JoyWorld *world, uint32_t records, uint32_t keys);

// These need no further memory. The first returns the joint's index.
uint32_t joy_add_joint(JoyWorld *world, Joint joint);
void joy_replace_joint(JoyWorld *world, uint32_t index, Joint joint);
void joy_remove_joint(JoyWorld *world, uint32_t index);

#endif
