// From joints to blocks.
#include <float.h>

#include "physics/joints/lanes.h"

// Where a node's bodies are when the step starts.
typedef struct NodePlace {
    Wide3 position, remainder;
    Wide3 offset; // from the position to the centre
    WideQuad quaternion;
    uint32_t traits;
} NodePlace;

JOY_INLINE NodePlace place_of(const Solver *solver, NodeLanes *node) {
    const Motion *motions[4] = FOUR_RECORDS(solver->world->motions.items, node->motions);
    NodePlace place = {
        wide3_of(WIDE_GATHER(motions, pose.position)), wide3_of(WIDE_GATHER(motions, remainder)),
        WIDE3_ZERO, WIDE_GATHER(motions, pose.quaternion),
        motions[0]->traits | motions[1]->traits | motions[2]->traits | motions[3]->traits};
    if (place.traits & TRAIT_OFF_CENTRE) {
        place.offset = wide_quat_rotate(place.quaternion, wide3_of(WIDE_GATHER(motions, centre)));
    }
    float locks[4];
    UNROLLED for (int lane = 0; lane < 4; lane++) {
        locks[lane] = (float)(motions[lane]->traits & LOCKS_ROTATION);
    }
    node->inertia_turns = wide_less_equal(wide_load(locks), wide_zero());
    return place;
}

// Anchors and frames, in their bodies' own space. Motion 0 stands for all fixed bodies, so theirs
// are in world space, and have no arm. `which` is 0 for the first bodies and 1 for the second.
JOY_INLINE void find_ends(const Solver *solver, const JointBlock *block, const Sources *sources,
                          uint32_t which, JoyPose *ends) {
    const NodeLanes *node = &block[(int)which - 1].node;
    UNROLLED for (int lane = 0; lane < 4; lane++) {
        const Joint *joint = sources->joints[lane];
        uint32_t side = side_of_link(block->links[lane]) ^ which;
        if (node->motions[lane] == 0 && joint->slots[side] != NO_INDEX) {
            ends[lane] = joy_joint_end(solver->world, joint, side);
        } else {
            ends[lane] = side == SIDE_A ? (JoyPose){joint->anchor_a, joint->frame_a}
                                        : (JoyPose){joint->anchor_b, joint->frame_b};
        }
    }
}

JOY_INLINE WideMask lanes_of_motion_0(const NodeLanes *node) {
    const uint32_t *motions = node->motions;
    return wide_less(
        wide_make((float)motions[0], (float)motions[1], (float)motions[2], (float)motions[3]),
        wide_splat(0.5f));
}

// Positions are subtracted before anything small is added, which keeps digits far from the origin.
JOY_INLINE void place_block(const Solver *solver, JointBlock *block, const Sources *sources,
                            const NodePlace *places) {
    Wide3 large[2];
    Wide3 small[2];
    UNROLLED for (uint32_t which = 0; which < 2; which++) {
        const NodePlace *place = &places[which];
        JoyPose ends[4];
        find_ends(solver, block, sources, which, ends);
        const JoyPose *poses[4] = {ends, ends + 1, ends + 2, ends + 3};
        Wide3 anchor = wide3_of(WIDE_GATHER(poses, position));
        WideMask is_fixed = lanes_of_motion_0(&block[(int)which - 1].node);
        block->start_arms[which] =
            wide3_select(is_fixed, WIDE3_ZERO,
                         wide3_sub(wide_quat_rotate(place->quaternion, anchor), place->offset));
        large[which] = wide3_select(is_fixed, anchor, place->position);
        small[which] = wide3_add(place->remainder, place->offset);
        if (block->rows) {
            block->rows->start_frames[which] =
                wide_quat_mul(place->quaternion, WIDE_GATHER(poses, quaternion));
        }
    }
    block->start_span = wide3_add(wide3_sub(large[1], large[0]), wide3_sub(small[1], small[0]));
    block->has_locked_axes = ((places[0].traits | places[1].traits) & LOCKS) != 0;
}

// One lane's settings, as rows to be transposed. A kind is 1 or 0.
typedef struct RowSettings {
    float is_ball, is_slider, is_distance, is_rod;
    float limit_min, limit_max, middle, swing_limit;
    float motor_speed, most_motor_impulse, is_locked, unused;
    float spring_target, spring_softness, spring_stiffness, unused_too;
} RowSettings;

// The spring's impulse is -m h (w^2 (x + t h v) + 2 z w v). With t = 0 it loses no energy, and with
// t = 1 it is stable however stiff. Taking t = h w gives both where they matter.
static void set_spring(RowSettings *settings, const Joint *joint, float substep) {
    float frequency = 2.0f * (float)JOY_PI * joint->spring_hertz;
    float phase = substep * frequency;
    float c = phase * (2.0f * joint->spring_damping_ratio + float_min(phase, 1.0f) * phase);
    settings->spring_target = joint->spring_target;
    settings->spring_softness = c / (1.0f + c);
    settings->spring_stiffness = phase * frequency / (1.0f + c);
}

static RowSettings settings_of(const Solver *solver, const Joint *joint) {
    bool is_ball = joint->type == JOY_JOINT_BALL;
    bool is_distance = joint->type == JOY_JOINT_DISTANCE;
    bool has_limits = joint->flags & JOINT_HAS_LIMITS;
    bool has_swing = joint->flags & JOINT_HAS_SWING_LIMIT;
    // A ball joint that cannot swing is a hinge.
    if (is_ball && has_swing && joint->swing_limit == 0.0f) {
        is_ball = has_swing = false;
    }
    RowSettings settings = {.is_ball = is_ball,
                            .is_slider = (float)(joint->type == JOY_JOINT_SLIDER),
                            .is_distance = is_distance,
                            .limit_min = -FLT_MAX,
                            .limit_max = FLT_MAX,
                            .swing_limit = has_swing ? joint->swing_limit : FLT_MAX,
                            .is_locked = (float)(!is_ball && !is_distance)};
    if (is_distance && joins_strands(joint)) {
        settings.is_rod = 1.0f;
        settings.middle = has_limits ? joint->limit_min : joint->length;
        return settings;
    }
    if (has_limits || joint->type == JOY_JOINT_FIXED) {
        settings.limit_min = joint->limit_min;
        settings.limit_max = joint->limit_max;
    }
    // A length cannot fall below 0, and has no direction there.
    if (is_distance && settings.limit_min == 0.0f) {
        settings.limit_min = -FLT_MAX;
    }
    if (joint->flags & JOINT_HAS_SPRING) {
        set_spring(&settings, joint, solver->substep);
    }
    settings.middle =
        has_limits ? 0.5f * joint->limit_min + 0.5f * joint->limit_max : settings.spring_target;
    if (joint->flags & JOINT_HAS_MOTOR) {
        float most = joint->type <= JOY_JOINT_HINGE
                         ? MAX_TURN_PER_STEP / solver->world->settings.fixed_step
                         : MAX_SPEED;
        settings.motor_speed = float_clamp(joint->motor_speed, -most, most);
        settings.most_motor_impulse = float_min(joint->motor_max_force, MAX_LOAD) * solver->substep;
    }
    return settings;
}

static void load_settings(const Solver *solver, RowLanes *rows, const Joint *const *joints) {
    RowSettings settings[4];
    const RowSettings *lanes[4];
    rows->has_drives = rows->has_ball_drives = false;
    for (int lane = 0; lane < 4; lane++) {
        settings[lane] = settings_of(solver, joints[lane]);
        lanes[lane] = &settings[lane];
        if (joints[lane]->flags & (JOINT_HAS_MOTOR | JOINT_HAS_SPRING)) {
            *(settings[lane].is_ball > 0.0f ? &rows->has_ball_drives : &rows->has_drives) = true;
        }
    }
    WideQuad kinds = WIDE_GATHER(lanes, is_ball);
    rows->is_ball = is_set(kinds.x);
    rows->is_slider = is_set(kinds.y);
    rows->is_distance = is_set(kinds.z);
    rows->is_rod = is_set(kinds.w);
    rows->is_linear = mask_or(rows->is_slider, rows->is_distance);
    WideQuad limits = WIDE_GATHER(lanes, limit_min);
    rows->limit_min = limits.x;
    rows->limit_max = limits.y;
    rows->middle = limits.z;
    rows->swing_limit = limits.w;
    WideQuad motor = WIDE_GATHER(lanes, motor_speed);
    rows->motor_speed = motor.x;
    rows->most_motor_impulse = motor.y;
    rows->is_locked = is_set(motor.z);
    WideQuad spring = WIDE_GATHER(lanes, spring_target);
    rows->spring_target = spring.x;
    rows->spring_softness = spring.y;
    rows->spring_stiffness = spring.z;

    Wide most = wide_splat(FLT_MAX);
    rows->has_limits = in_any_lane(wide_less(wide_min(wide_negate(limits.x), limits.y), most));
    rows->has_swing = in_any_lane(wide_less(limits.w, most));
    rows->has_locks = in_any_lane(rows->is_locked);
    rows->has_rods = in_any_lane(rows->is_rod);
    rows->has_lines = in_any_lane(rows->is_linear);
}

// A lane keeps only the impulses that its own rows will solve.
static void load_rows(const Solver *solver, JointBlock *block, const Sources *sources) {
    RowLanes *rows = block->rows;
    load_settings(solver, rows, sources->joints);
    Wide zero = wide_zero();
    rows->is_flipped = wide_less(sources->sign, zero);
    rows->sign = sources->sign;
    block->in_strand = wide_select(
        rows->is_linear, wide_select(rows->is_rod, block->in_strand, zero), block->in_strand);
    WideQuad angular = WIDE_GATHER(sources->loads, angular_impulse);
    WideQuad motor = WIDE_GATHER(sources->loads, ball_motor);
    WideQuad spring = WIDE_GATHER(sources->loads, ball_spring);
    rows->angular_impulse = wide3_of(angular);
    rows->total_angular_impulse = WIDE3_ZERO;
    rows->limit_impulse = rows->has_limits ? WIDE_GATHER(sources->loads, impulse).w : zero;
    rows->swing_impulse = rows->has_swing ? angular.w : zero;
    rows->motor_impulse = rows->has_drives ? motor.w : zero;
    rows->spring_impulse = rows->has_drives ? spring.w : zero;
    rows->ball_motor = rows->has_ball_drives ? wide3_of(motor) : WIDE3_ZERO;
    rows->ball_spring = rows->has_ball_drives ? wide3_of(spring) : WIDE3_ZERO;
}

// Returns the inverse mass.
JOY_INLINE Wide load_node(const Solver *solver, NodeLanes *node) {
    const SolverInertia *inertias[4] = FOUR_RECORDS(solver->inertias, node->motions);
    UNROLLED for (int lane = 0; lane < 4; lane++) {
        node->bodies[lane] = &solver->bodies[node->motions[lane]];
    }
    WideQuad first = WIDE_GATHER(inertias, first);
    WideQuad second = WIDE_GATHER(inertias, second);
    node->share = wide_splat(1.0f);
    node->inverse_mass = wide3_of(WIDE_GATHER(inertias, along_axes));
    node->inverse_inertia = node->start_inverse_inertia =
        (WideSymmetric){first.x, first.y, first.z, second.x, second.y, second.z};
    return first.w;
}

// A joint in tension pulls its arms into line, like a spring of stiffness force x length. If that
// spring swings a body faster than substeps can follow, the body shakes ever more wildly. Its
// strain is (substep x frequency)^2, summed over the two ways across the arm; this is the strain
// for each unit of impulse / substep.
//
// A body with one joint swings about that joint, which gives it the inertia of `mass` at the arm.
JOY_INLINE Wide leverage_of(const Solver *solver, const NodeLanes *node, Wide3 arm, Wide mass) {
    Wide length = wide3_length(arm);
    Wide along = wide_div(wide3_dot(arm, wide_symmetric_mul(node->inverse_inertia, arm)),
                          wide_max(length, wide_splat(1e-18f)));
    Wide leverage =
        wide_max(wide_sub(wide_mul(trace_of(node->inverse_inertia), length), along), wide_zero());
    float halves[4];
    UNROLLED for (int lane = 0; lane < 4; lane++) {
        halves[lane] = solver->joints.bodies[node->motions[lane]].joint_count == 1 ? 0.5f : 0.0f;
    }
    Wide hindrance = wide_mul(wide_mul(wide_load(halves), mass), length);
    return wide_div(leverage, wide_add_mul(wide_splat(1.0f), leverage, hindrance));
}

JOY_INLINE void add_strain(const Solver *solver, const NodeLanes *node, Wide strain) {
    UNROLLED for (int lane = 0; lane < 4; lane++) {
        solver->joints.bodies[node->motions[lane]].strain += wide_lane(strain, lane);
    }
}

static void load_masses(const Solver *solver, JointBlock *head) {
    Wide zero = wide_zero();
    Wide substep = wide_splat(solver->substep);
    Wide before = load_node(solver, &head->node);
    WideMask starts_fixed = wide_less_equal(before, zero);
    Wide strain = zero;
    for (JointBlock *block = head + 1; block <= head + head->length; block++) {
        Wide after = load_node(solver, &block->node);
        Wide both = wide_add(before, after);
        WideMask is_tied_twice = mask_and(starts_fixed, wide_less_equal(after, zero));
        block->padding = wide_mul(both, wide_select(is_tied_twice, wide_splat(TIED_STRAND_PADDING),
                                                    wide_splat(STRAND_PADDING)));
        block->own_mass = inverse_or_zero(both);

        Wide first = leverage_of(solver, &block[-1].node, block->start_arms[0], block->own_mass);
        Wide second = leverage_of(solver, &block->node, block->start_arms[1], block->own_mass);
        block->leverages[0] = wide_mul(first, substep);
        block->leverages[1] = wide_mul(second, substep);
        block->safe_impulse = safe_impulse_of(block);
        Wide pull = wide_mul(block->start_tension, substep);
        add_strain(solver, &block[-1].node, wide_add_mul(strain, pull, first));
        strain = wide_mul(pull, second);
        before = after;
    }
    add_strain(solver, &head[head->length].node, strain);
}

// Gives each body, for this step, the inertia that keeps its strain within the limit. It keeps its
// angular momentum, and so gains no energy. True if any needed more.
static bool steady_bodies(Solver *solver) {
    bool any = false;
    for (uint32_t i = 0; i < solver->joints.motion_count; i++) {
        uint32_t motion = solver->joints.motions[i];
        float strain = solver->joints.bodies[motion].strain;
        if (strain > MAX_STRAIN) {
            any = true;
            float share = float_max(MAX_STRAIN / strain, 1.0f / MAX_STEADYING);
            Wide scale = wide_make(share, share, share, 1.0f);
            SolverInertia *inertia = &solver->inertias[motion];
            inertia->first = wide_mul(inertia->first, scale);
            inertia->second = wide_mul(inertia->second, scale);
            SolverDrive *drive = &solver->drives[motion];
            drive->spin_gain = wide_mul(drive->spin_gain, scale);
            solver->bodies[motion].spin = drive->free_spin = wide_mul(drive->free_spin, scale);
        }
    }
    return any;
}

static void load_bundle(Solver *solver, JointBlock *head) {
    NodePlace places[2] = {0};
    for (JointBlock *block = head; block <= head + head->length; block++) {
        places[1] = place_of(solver, &block->node);
        if (block > head) {
            Sources sources = sources_of(solver, block);
            place_block(solver, block, &sources, places);
            block->in_strand = wide_abs(sources.sign);
            block->impulse =
                wide3_scale(wide3_of(WIDE_GATHER(sources.loads, impulse)), sources.sign);
            block->total_impulse = WIDE3_ZERO;
            block->start_tension = WIDE_GATHER(sources.loads, force).w;
            if (block->rows) {
                load_rows(solver, block, &sources);
            }
        }
        places[0] = places[1];
    }
}

void joy_prepare_joints(Solver *solver) {
    FOR_EACH_BUNDLE(solver, head) {
        load_bundle(solver, head);
        load_masses(solver, head);
    }
    if (steady_bodies(solver)) {
        FOR_EACH_BUNDLE(solver, head) { load_masses(solver, head); }
    }
}
