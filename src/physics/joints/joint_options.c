#include "physics/joints/joint_options.h"

#include <float.h>

#include "core/error.h"
#include "core/number_text.h"
#include "physics/body_options.h"

static const char *const TYPE_NAMES[] = {"ball", "hinge", "slider", "fixed", "distance"};

// An axis that is given again within this many radians leaves the joint's angles as they are.
static const float SAME_AXIS_ANGLE = 1e-5f;

static const float WHOLE_TURN = (float)(2 * JOY_PI);

JoyJointOptions joy_joint_defaults(void) {
    return (JoyJointOptions){
        .overload_force = INFINITY, .break_force = INFINITY, .key = JOY_NO_KEY};
}

static float bounded(float value) { return float_clamp(value, -FLT_MAX, FLT_MAX); }
static float unbounded(float value) { return fabsf(value) == FLT_MAX ? value * INFINITY : value; }

static void convert_bounds(JoyJointOptions *options, float (*convert)(float)) {
    options->limit_min = convert(options->limit_min);
    options->limit_max = convert(options->limit_max);
    options->motor_max_force = convert(options->motor_max_force);
    options->overload_force = convert(options->overload_force);
    options->break_force = convert(options->break_force);
}

JoyJointOptions joy_storable_joint_options(const JoyJointOptions *options) {
    JoyJointOptions kept = *options;
    kept.anchor = kept.has_anchor ? kept.anchor : VEC3_ZERO;
    kept.anchor_a = kept.has_anchor_a ? kept.anchor_a : VEC3_ZERO;
    kept.anchor_b = kept.has_anchor_b ? kept.anchor_b : VEC3_ZERO;
    kept.axis = kept.has_axis ? kept.axis : VEC3_ZERO;
    kept.swing_limit = kept.has_swing_limit ? kept.swing_limit : 0.0f;
    if (!kept.has_limits) {
        kept.limit_min = kept.limit_max = 0.0f;
    }
    if (!kept.has_motor) {
        kept.motor_speed = kept.motor_max_force = 0.0f;
    }
    if (!kept.has_spring) {
        kept.spring_hertz = kept.spring_damping_ratio = 0.0f;
        kept.has_spring_target = false;
    }
    kept.spring_target = kept.has_spring_target ? kept.spring_target : 0.0f;
    convert_bounds(&kept, bounded);
    return kept;
}

static bool refuse(JoyError *error, const char *path, const char *reason) {
    joy_fail(error, JOY_INVALID_ARGUMENT, path, "%s", reason);
    return false;
}

// The name of an option that the type has no use for, or NULL.
static const char *misplaced_option(const JoyJointOptions *options) {
    if (options->has_axis && !joint_has_axis(options->type)) {
        return "axis";
    }
    if (options->has_swing_limit && options->type != JOY_JOINT_BALL) {
        return "swingLimit";
    }
    if (options->type != JOY_JOINT_FIXED) {
        return NULL;
    }
    if (options->has_limits) {
        return "limits";
    }
    return options->has_motor ? "motor" : options->has_spring ? "spring" : NULL;
}

static bool check_type(JoyError *error, const JoyJointOptions *options) {
    if (!joy_check_count(error, "type", options->type, 0, JOY_JOINT_DISTANCE)) {
        return false;
    }
    const char *misplaced = misplaced_option(options);
    if (misplaced) {
        joy_fail(error, JOY_INVALID_ARGUMENT, misplaced, "does not apply to a %s joint",
                 TYPE_NAMES[options->type]);
    }
    return !misplaced;
}

static bool check_placement(JoyError *error, const JoyJointOptions *options, bool is_to_world) {
    bool is_distance = options->type == JOY_JOINT_DISTANCE;
    if (options->has_anchor && options->has_anchor_a) {
        return refuse(error, "anchor", "cannot be given together with anchorA");
    }
    if (options->has_anchor && options->has_anchor_b && !is_distance) {
        return refuse(error, "anchor", "cannot be given together with anchorB");
    }
    if (is_distance && is_to_world && !options->has_anchor && !options->has_anchor_a) {
        return refuse(error, "anchor",
                      "or anchorA must be given for a distance joint to the world");
    }
    return joy_check_vector(error, "anchor", options->anchor, MAX_COORDINATE) &&
           joy_check_vector(error, "anchorA", options->anchor_a,
                            is_to_world ? MAX_COORDINATE : MAX_SIZE) &&
           joy_check_vector(error, "anchorB", options->anchor_b, MAX_SIZE) &&
           joy_check_vector(error, "axis", options->axis, FLT_MAX) &&
           (!options->has_axis || largest_component(options->axis) > 0.0f ||
            refuse(error, "axis", "must not be zero"));
}

// The limits and the spring's target.
static bool check_positions(JoyError *error, const JoyJointOptions *options) {
    bool is_angle = options->type == JOY_JOINT_BALL || options->type == JOY_JOINT_HINGE;
    float most = is_angle ? WHOLE_TURN : MAX_COORDINATE;
    float least = options->type == JOY_JOINT_DISTANCE ? 0.0f : -most;
    float low = options->limit_min;
    float high = options->limit_max;
    bool is_open_below = options->type == JOY_JOINT_SLIDER && low == -FLT_MAX;
    bool is_open_above = !is_angle && high == FLT_MAX;
    if (!(is_open_below || joy_check_range(error, "limits", unbounded(low), least, most)) ||
        !(is_open_above || joy_check_range(error, "limits", unbounded(high), least, most))) {
        return false;
    }
    if (low > high || (is_angle && high - low > WHOLE_TURN * (1.0f + FLT_EPSILON))) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "limits", "must be %s, got %s and %s",
                 low > high ? "the least and then the most" : "within 2 pi of each other",
                 joy_float_text(low).text, joy_float_text(high).text);
        return false;
    }
    return joy_check_range(error, "spring.target", options->spring_target, least, most);
}

static bool check_force(JoyError *error, const char *path, float force) {
    return force == FLT_MAX || joy_check_range(error, path, unbounded(force), 0.0f, FLT_MAX);
}

static bool check_key(JoyError *error, double key) {
    if (key != JOY_NO_KEY && !is_key(key)) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "key",
                 "must be a whole number from 0 to 2^53 - 1, got %s", joy_double_text(key).text);
        return false;
    }
    return true;
}

bool joy_check_joint_options(JoyError *error, const JoyJointOptions *options, bool is_to_world) {
    return check_type(error, options) && check_placement(error, options, is_to_world) &&
           check_positions(error, options) &&
           joy_check_range(error, "swingLimit", options->swing_limit, 0.0f, (float)JOY_PI) &&
           joy_check_range(error, "motor.speed", options->motor_speed, -MAX_SPEED, MAX_SPEED) &&
           check_force(error, "motor.maxForce", options->motor_max_force) &&
           joy_check_range(error, "spring.hertz", options->spring_hertz, 0.0f, MAX_FACTOR) &&
           joy_check_range(error, "spring.dampingRatio", options->spring_damping_ratio, 0.0f,
                           MAX_FACTOR) &&
           check_force(error, "overloadForce", options->overload_force) &&
           check_force(error, "breakForce", options->break_force) && check_key(error, options->key);
}

static JoyVec3 point_within(JoyPose pose, JoyVec3 point) {
    return quat_unrotate(pose.quaternion, vec3_sub(point, pose.position));
}

static bool is_same_point(JoyVec3 a, JoyVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static bool place_anchors(JoyError *error, Joint *joint, const JoyJointOptions *options, JoyPose a,
                          JoyPose b) {
    bool is_distance = options->type == JOY_JOINT_DISTANCE;
    JoyVec3 point = pose_point(b, options->anchor_b);
    const char *given = options->has_anchor_b ? "anchorB" : "bodyB";
    if (options->has_anchor || options->has_anchor_a) {
        point = options->has_anchor ? options->anchor : pose_point(a, options->anchor_a);
        given = options->has_anchor ? "anchor" : "anchorA";
    }
    bool keeps_a = options->has_anchor_a || (is_distance && !options->has_anchor);
    bool keeps_b = options->has_anchor_b || is_distance;
    JoyVec3 on_a = keeps_a ? options->anchor_a : point_within(a, point);
    JoyVec3 on_b = keeps_b ? options->anchor_b : point_within(b, point);
    if (is_distance && (joint->flags == 0 || !is_same_point(on_a, joint->anchor_a) ||
                        !is_same_point(on_b, joint->anchor_b))) {
        joint->length = vec3_length(vec3_sub(pose_point(b, on_b), pose_point(a, on_a)));
    }
    joint->anchor_a = on_a;
    joint->anchor_b = on_b;
    float reach_of_a = joint->slots[SIDE_A] == NO_INDEX ? MAX_COORDINATE : MAX_SIZE;
    return (largest_component(on_a) <= reach_of_a && largest_component(on_b) <= MAX_SIZE &&
            joint->length <= MAX_COORDINATE) ||
           refuse(error, given, "lies too far from one of the joint's bodies");
}

// A rotation that takes +X to a unit axis: the shortest, or from -X after a half turn about Z.
static JoyQuat frame_along(JoyVec3 axis) {
    return quat_normalize(axis.x >= 0.0f ? (JoyQuat){0.0f, -axis.z, axis.y, 1.0f + axis.x}
                                         : (JoyQuat){axis.z, 0.0f, 1.0f - axis.x, axis.y});
}

static void place_frames(Joint *joint, const JoyJointOptions *options, JoyQuat a, JoyQuat b) {
    JoyVec3 axis = {0.0f, 1.0f, 0.0f};
    if (options->has_axis) {
        JoyVec3 given = options->axis;
        float size = largest_component(given);
        axis = vec3_unit_or((JoyVec3){given.x / size, given.y / size, given.z / size}, axis);
    }
    JoyVec3 change = vec3_sub(axis, axis_of_frame(quat_mul(a, joint->frame_a)));
    if (joint->flags == 0 || (options->has_axis && vec3_length(change) > SAME_AXIS_ANGLE)) {
        joint->frame_a = quat_normalize(quat_mul(quat_conjugate(a), frame_along(axis)));
        joint->frame_b = quat_normalize(quat_mul(quat_conjugate(b), frame_along(axis)));
    }
}

bool joy_describe_joint(JoyWorld *world, Joint *joint, const JoyJointOptions *options) {
    JoyPose a = pose_in_slot(world, joint->slots[SIDE_A]);
    JoyPose b = pose_in_slot(world, joint->slots[SIDE_B]);
    if (!place_anchors(&world->error, joint, options, a, b)) {
        return false;
    }
    place_frames(joint, options, a.quaternion, b.quaternion);
    joint->type = options->type;
    joint->flags = JOINT_LIVE | (options->collide ? JOINT_COLLIDES : 0U) |
                   (options->has_limits ? JOINT_HAS_LIMITS : 0U) |
                   (options->has_swing_limit ? JOINT_HAS_SWING_LIMIT : 0U) |
                   (options->has_motor ? JOINT_HAS_MOTOR : 0U) |
                   (options->has_spring ? JOINT_HAS_SPRING : 0U);
    joint->limit_min = options->limit_min;
    joint->limit_max = options->limit_max;
    joint->swing_limit = options->swing_limit;
    joint->motor_speed = options->motor_speed;
    joint->motor_max_force = options->motor_max_force;
    joint->spring_hertz = options->spring_hertz;
    joint->spring_damping_ratio = options->spring_damping_ratio;
    joint->spring_target =
        options->has_spring && !options->has_spring_target ? joint->length : options->spring_target;
    joint->overload_force = options->overload_force;
    joint->break_force = options->break_force;
    joint->key = options->key;
    return true;
}

JoyJointOptions joy_options_of_joint(const Joint *joint) {
    return (JoyJointOptions){.type = (JoyJointType)joint->type,
                             .has_anchor_a = true,
                             .anchor_a = joint->anchor_a,
                             .has_anchor_b = true,
                             .anchor_b = joint->anchor_b,
                             .has_limits = (joint->flags & JOINT_HAS_LIMITS) != 0,
                             .limit_min = joint->limit_min,
                             .limit_max = joint->limit_max,
                             .has_swing_limit = (joint->flags & JOINT_HAS_SWING_LIMIT) != 0,
                             .swing_limit = joint->swing_limit,
                             .has_motor = (joint->flags & JOINT_HAS_MOTOR) != 0,
                             .motor_speed = joint->motor_speed,
                             .motor_max_force = joint->motor_max_force,
                             .has_spring = (joint->flags & JOINT_HAS_SPRING) != 0,
                             .spring_hertz = joint->spring_hertz,
                             .spring_damping_ratio = joint->spring_damping_ratio,
                             .has_spring_target = (joint->flags & JOINT_HAS_SPRING) != 0,
                             .spring_target = joint->spring_target,
                             .overload_force = joint->overload_force,
                             .break_force = joint->break_force,
                             .collide = (joint->flags & JOINT_COLLIDES) != 0,
                             .key = joint->key};
}

bool joy_world_joint_options(const JoyWorld *world, JoyJoint joint, JoyJointOptions *options) {
    const Joint *record = joint_of(world, joint);
    if (!record) {
        return false;
    }
    *options = joy_options_of_joint(record);
    convert_bounds(options, unbounded);
    if (record->slots[SIDE_A] != NO_INDEX) {
        options->body_a = handle_of(world, record->slots[SIDE_A]);
    }
    options->body_b = handle_of(world, record->slots[SIDE_B]);
    if (joint_has_axis(record->type)) {
        options->has_axis = true;
        options->axis = axis_of_frame(joy_joint_end(world, record, SIDE_A).quaternion);
    }
    return true;
}
