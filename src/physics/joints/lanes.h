// The joint solver's scratch records.
#ifndef JOY_PHYSICS_JOINTS_LANES_H
#define JOY_PHYSICS_JOINTS_LANES_H

#include "physics/envelope.h"
#include "physics/joints/joint_store.h"
#include "physics/joints/solve.h"
#include "physics/joints/wide_mechanics.h"
#include "physics/solver/contact_rates.h"

// Two strands can cross in a body, as in a net. Its other joints are ends of strands.
enum { PAIRED_LINKS = 4 };

// What the joints know of a body, by motion index.
typedef struct JointedBody {
    Wide rotation;                // a quaternion: its turn since the start of the step
    float strain;                 // see joint_prepare.c
    float share;                  // of its inverse inertia that jerks have left it in this step
    uint32_t pairs[PAIRED_LINKS]; // links that follow each other in a strand, two by two
    uint32_t strand;              // one more than the last strand to take it in
    uint32_t joint_count;
    uint32_t colours; // of its strands
} JointedBody;

// A row of impulses along a direction.
typedef struct AxisLanes {
    Wide3 direction; // of the impulse, and in which the rate is measured
    Wide3 response;  // the rates that a unit impulse causes
    Wide mass;
} AxisLanes;

// What four joints do besides holding their anchors together. Vectors act on B.
//
// A joint's held rates are the three that it always keeps at 0, and its open rates the other three.
// They are the velocity and the spin, or for a slider the spin and the velocity. An open impulse
// brings with it the held impulse that keeps the held rates as they are.
typedef struct RowLanes {
    bool has_drives, has_ball_drives, has_limits, has_swing, has_locks, has_rods, has_lines;
    WideMask is_flipped; // B comes first in the strand
    WideMask is_ball, is_slider, is_distance, is_rod;
    WideMask is_free_rod; // a rod that is under too little strain to need damping
    WideMask is_linear;   // its open rates are the velocity
    WideMask is_locked;   // across its axis
    Wide sign;            // -1 if flipped
    WideQuad start_frames[2];
    Wide limit_min, limit_max, middle, swing_limit;
    Wide motor_speed, most_motor_impulse;
    Wide spring_target, spring_softness, spring_stiffness;

    // For the present poses.
    Wide3 axis;
    Wide position, swing;
    Wide give; // of a strained rod: its sideways speed for each unit of impulse
    Wide3 axis_b, lock_bias, held_bias, spring_error;
    Factors held, open;
    WideFrame held_from_open; // minus the held impulse that each open one brings
    WideSymmetric open_response, lock_mass;
    AxisLanes along, swinging;

    Wide3 angular_impulse, total_angular_impulse;
    Wide3 ball_motor, ball_spring;
    Wide limit_impulse, swing_impulse, motor_impulse, spring_impulse;
    Wide3 balance; // minus the part of the block's impulse that the open impulses brought
} RowLanes;

typedef struct NodeLanes {
    uint32_t motions[4];
    SolverBody *bodies[4];
    Wide3 inverse_mass;
    WideSymmetric inverse_inertia, start_inverse_inertia;
    Wide share;             // the body's, as this strand has it
    WideMask inertia_turns; // it has no locked rotation, which would be about a world axis
    Movement old_effect;    // what the joints on both sides do to it in a substep
} NodeLanes;

// Four strands that share no dynamic body make a bundle: a head block, which has only a node, and
// then one block for each joint. That joint lies between the last block's node, its first body, and
// its own, the second. Impulses act on the second. Lanes past the end of a strand have no mass.
typedef struct JointBlock {
    NodeLanes node;
    uint32_t length; // of a head: how many blocks follow
    bool has_locked_axes;
    RowLanes *rows;    // NULL if these are all plain ball joints
    uint32_t links[4]; // of the first body's end; 0 for an empty lane
    Wide3 start_arms[2];
    Wide3 start_span; // between the centres of mass
    Wide start_tension;
    Wide in_strand;    // 1 if the strand solves this lane's impulse, else 0
    Wide padding;      // added to the inverse mass, so that no strand is singular
    Wide own_mass;     // of the two bodies alone
    Wide leverages[2]; // the strain that a unit impulse gives each body
    Wide safe_impulse; // the most that a pass may add

    // For the present poses.
    Wide3 arms[2];
    Wide3 bias; // speed of correction; while the block is being aimed, the span between the anchors
    Factors factors;
    WideFrame carry; // the impulse that the joint before needs for each one here

    Wide3 impulse, total_impulse;
    Wide3 partial; // the change of impulse if no later joint's changed
} JointBlock;

#define FOR_EACH_BUNDLE(solver, head)                                                              \
    for (JointBlock * (head) = (solver)->joints.blocks; (head) != (solver)->joints.blocks_end;     \
         (head) += (head)->length + 1)

// Whether strands solve a joint's anchors. A rod's are solved along its length.
static inline bool joins_strands(const Joint *joint) {
    return joint->type == JOY_JOINT_DISTANCE
               ? (joint->flags & JOINT_HAS_LIMITS
                      ? joint->limit_min == joint->limit_max
                      : (joint->flags & (JOINT_HAS_MOTOR | JOINT_HAS_SPRING)) == 0)
               : joint->type != JOY_JOINT_SLIDER;
}

// Fills empty lanes.
static const Joint NO_JOINT = {.slots = {NO_INDEX, NO_INDEX}, .frame_a.w = 1, .frame_b.w = 1};

// The records behind a block's lanes.
typedef struct Sources {
    const Joint *joints[4];
    JointLoad *loads[4];
    Wide sign; // -1 if B is the first body, and 0 in an empty lane
} Sources;

JOY_INLINE Sources sources_of(Solver *solver, const JointBlock *block) {
    Sources sources;
    float signs[4];
    UNROLLED for (int lane = 0; lane < 4; lane++) {
        uint32_t link = block->links[lane];
        sources.joints[lane] = link ? joint_of_link(solver->world, link) : &NO_JOINT;
        sources.loads[lane] =
            link ? &solver->world->joints.loads.items[index_of_link(link)] : &solver->joints.spare;
        signs[lane] = link == 0 ? 0.0f : side_of_link(link) == SIDE_A ? 1.0f : -1.0f;
    }
    sources.sign = wide_load(signs);
    return sources;
}

// How a block's rates answer a unit impulse at its anchors.
typedef struct AnchorResponse {
    WideSymmetric velocity;
    WideFrame spin; // for an impulse along x, y and z
} AnchorResponse;

// joint_rows.c. `span` runs from the first anchor to the second. Aiming turns the stored impulses
// to the new directions, and returns the error that the strand should correct.
Wide3 joy_aim_rows(const Solver *solver, JointBlock *block, const Wide3 *span,
                   const AnchorResponse *response);
void joy_solve_rows(const Solver *solver, JointBlock *block, bool pushes);

// Locked axes leave directions in which an impulse does nothing, and so could grow without end.
// This gives them a response like that of the others.
void joy_fill_dead_directions(WideSymmetric *response);

JOY_INLINE bool has_rods(const JointBlock *block) { return block->rows && block->rows->has_rods; }

// A free rod knows only of what lies along it.
JOY_INLINE Wide3 along_rods(const RowLanes *rows, Wide3 a) {
    return wide3_select(rows->is_free_rod, wide3_scale(rows->axis, wide3_dot(rows->axis, a)), a);
}

// strand_aim.c: everything that depends on the poses. The first aim of a step applies the impulses
// of the last step.
void joy_aim_first(const Solver *solver, JointBlock *head);
void joy_aim_again(const Solver *solver, JointBlock *head, bool is_last);

JOY_INLINE WideQuad rotation_of_node(const Solver *solver, const NodeLanes *node) {
    const JointedBody *bodies[4] = FOUR_RECORDS(solver->joints.bodies, node->motions);
    return WIDE_GATHER(bodies, rotation);
}

JOY_INLINE void apply_to_node(const NodeLanes *node, Wide3 impulse, Wide3 moment) {
    SolverBody *lanes[4] = {node->bodies[0], node->bodies[1], node->bodies[2], node->bodies[3]};
    ADD_TO_ROWS(lanes, velocity, wide3_mul(impulse, node->inverse_mass), false);
    ADD_TO_ROWS(lanes, spin, wide_symmetric_mul(node->inverse_inertia, moment), false);
}

JOY_INLINE Wide safe_impulse_of(const JointBlock *block) {
    return wide_div(
        wide_splat(STRAIN_PER_PASS),
        wide_max(wide_max(block->leverages[0], block->leverages[1]), wide_splat(1e-18f)));
}

// The speed at which an error is corrected, before softness.
JOY_INLINE Wide3 bias_of(const Solver *solver, Wide3 error) {
    return clamp_length(wide3_scale(error, wide_splat(solver->joints.correction_rate)),
                        MAX_JOINT_CORRECTION_SPEED);
}

#endif
