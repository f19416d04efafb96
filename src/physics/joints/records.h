// The joints' part of a world.
#ifndef JOY_PHYSICS_JOINTS_RECORDS_H
#define JOY_PHYSICS_JOINTS_RECORDS_H

#include "core/map.h"
#include "core/state_table.h"
#include "joysim/joint.h"

// Saves hold these.
enum {
    JOINT_LIVE = 1,
    JOINT_COLLIDES = 2,
    JOINT_HAS_LIMITS = 4,
    JOINT_HAS_SWING_LIMIT = 8,
    JOINT_HAS_MOTOR = 16,
    JOINT_HAS_SPRING = 32,
    JOINT_FLAGS = 63,
};

// What a joint is. Arrays of two are A's and B's. A link names one end of a joint: it is
// 1 + 2 index + side, so that 0 is none. Where options may be infinite, these hold FLT_MAX.
typedef struct Joint {
    uint32_t type;
    uint32_t flags;
    uint32_t slots[2];             // A's is NO_INDEX for the world
    uint32_t next[2], previous[2]; // links in each body's list
    JoyVec3 anchor_a;              // row; in the body's own space
    float overload_force;
    JoyVec3 anchor_b; // row
    float break_force;
    JoyQuat frame_a, frame_b; // in the body's own space; x is the axis
    float limit_min, limit_max, swing_limit;
    float length; // between the anchors when they were set; for a distance joint
    float motor_speed, motor_max_force;
    float spring_hertz, spring_damping_ratio, spring_target;
    uint32_t generation;
    uint32_t next_free; // one more than the index of the next free record, or 0
    uint32_t unused;
    double key;
} Joint;

// What a joint bore in the last step that solved it. Vectors act on B, in world space. The first
// four rows are one substep's impulses.
typedef struct JointLoad {
    JoyVec3 impulse; // row
    float limit;
    JoyVec3 angular_impulse; // row
    float swing;
    JoyVec3 ball_motor; // row
    float motor;
    JoyVec3 ball_spring; // row
    float spring;
    JoyVec3 force;  // row
    float tension;  // the size of `impulse` of late
    JoyVec3 torque; // row
    float grade;    // the tension, roughly: in steps of 4 times, so that it seldom changes
} JointLoad;

_Static_assert(sizeof(Joint) == 152 && sizeof(JointLoad) == 96,
               "a record's size is the sum of its fields");

typedef struct Joints {
    // State.
    JOY_PAGED_ARRAY(Joint) records;
    uint32_t first_free; // as Joint.next_free
    JOY_ARRAY(JointLoad) loads;

    // Derived.
    uint32_t count;
    JoyMap by_key;

    // Scratch.
    JoyArena schedule_arena, lane_arena;
} Joints;

extern const JoyLayout JOY_JOINT_LAYOUT, JOY_FREE_JOINT_LAYOUT;
extern const struct CommandType JOY_CREATE_JOINT, JOY_UPDATE_JOINT, JOY_REMOVE_JOINT;

// These keep the derived members in step with a record.
void joy_index_joint(void *world, uint32_t index);
void joy_unindex_joint(void *world, uint32_t index);

// Rows of the world's state table and of its table of commands. Each ends with a comma.
// clang-format off
#define JOINT_STATE_ENTRIES                                                                        \
    {KIND_STATE, STATE_PAGED(JoyWorld, joints.records), "JOIN", &JOY_JOINT_LAYOUT,                 \
     joy_unindex_joint, joy_index_joint},                                                          \
    {KIND_STATE, STATE_RECORD(JoyWorld, joints.first_free), "JFRE", &JOY_FREE_JOINT_LAYOUT},       \
    {KIND_STATE, STATE_ARRAY(JoyWorld, joints.loads), "JLOD"},                                     \
    {KIND_REBUILT, STATE_ARRAY(JoyWorld, joints.by_key.keys)},                                     \
    {KIND_REBUILT, STATE_ARRAY(JoyWorld, joints.by_key.values)},                                   \
    {KIND_REBUILT, STORAGE_ARRAY, offsetof(JoyWorld, joints.schedule_arena.block), 1},             \
    {KIND_REBUILT, STORAGE_ARRAY, offsetof(JoyWorld, joints.lane_arena.block), 1},
// clang-format on
#define JOINT_COMMAND_TYPES &JOY_CREATE_JOINT, &JOY_UPDATE_JOINT, &JOY_REMOVE_JOINT,

#endif
