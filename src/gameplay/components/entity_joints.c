// From `joint` to joints, whose body B is the entity's own.
#include "core/vector.h"
#include "gameplay/components/components.h"
#include "gameplay/components/record.h"
#include "joysim/joint.h"

// In the order of JoyJointType.
static const char *const TYPE_NAMES[] = {"ball", "hinge", "slider", "fixed", "distance"};

#define AT(member) offsetof(JoyJointOptions, member)
static const RecordField COMMON_FIELDS[] = {
    {"anchor", RECORD_VECTOR, AT(anchor), AT(has_anchor)},
    {"anchorA", RECORD_VECTOR, AT(anchor_a), AT(has_anchor_a)},
    {"anchorB", RECORD_VECTOR, AT(anchor_b), AT(has_anchor_b)},
    {"overloadForce", RECORD_FLOAT, AT(overload_force)},
    {"breakForce", RECORD_FLOAT, AT(break_force)},
    {"collide", RECORD_FLAG, AT(collide)},
    {"key", RECORD_DOUBLE, AT(key)},
    {0},
};

static const RecordField BALL_FIELDS[] = {
    {"swingLimit", RECORD_FLOAT, AT(swing_limit), AT(has_swing_limit)},
    {0},
};

static const RecordField MOTOR_FIELDS[] = {
    {"speed", RECORD_FLOAT, AT(motor_speed)},
    {"maxForce", RECORD_FLOAT, AT(motor_max_force)},
    {0},
};

static const RecordField SPRING_FIELDS[] = {
    {"hertz", RECORD_FLOAT, AT(spring_hertz)},
    {"dampingRatio", RECORD_FLOAT, AT(spring_damping_ratio)},
    {"target", RECORD_FLOAT, AT(spring_target), AT(has_spring_target)},
    {0},
};

// What all of an entity's joints have in common.
typedef struct Holder {
    JoyWorld *world;
    const JoyTransform *transform;
    JoyBody body;
    JoyBodyFinder others;
} Holder;

static bool read_other_body(const Holder *holder, const cJSON *record, JoyBody *body,
                            JoyError *error) {
    const cJSON *id = joy_record_field(record, "bodyA");
    if (!id) {
        return true;
    }
    if (cJSON_IsString(id)) {
        *body = holder->others.find(holder->others.context, id->valuestring);
    }
    return joy_json_expect(error, "bodyA", id, body->id != 0.0 && body->id != holder->body.id,
                           "the id of another entity that has a body");
}

static bool read_limit(const cJSON *value, float open, float *limit) {
    *limit = cJSON_IsNull(value) ? open : (float)value->valuedouble;
    return cJSON_IsNull(value) || cJSON_IsNumber(value);
}

// JSON has no infinity, so null leaves an end open.
static bool read_limits(const cJSON *record, JoyJointOptions *joint, JoyError *error) {
    const cJSON *limits = joy_record_field(record, "limits");
    joint->has_limits = limits != NULL;
    if (!limits) {
        return true;
    }
    float open_below = joint->type == JOY_JOINT_DISTANCE ? 0.0f : -INFINITY;
    bool passes = cJSON_IsArray(limits) && cJSON_GetArraySize(limits) == 2 &&
                  read_limit(limits->child, open_below, &joint->limit_min) &&
                  read_limit(limits->child->next, INFINITY, &joint->limit_max);
    return joy_json_expect(error, "limits", limits, passes, "[min, max], each a number or null");
}

// A motor or a spring. The first of its fields is required.
static bool read_drive(const cJSON *record, const char *key, const RecordField *fields, bool *given,
                       JoyJointOptions *joint, JoyError *error) {
    const cJSON *drive = joy_record_field(record, key);
    *given = drive != NULL;
    if (!drive) {
        return true;
    }
    if (!joy_json_expect(error, key, drive, cJSON_IsObject(drive), "an object")) {
        return false;
    }
    return (joy_json_expect(error, fields->key, NULL, joy_record_field(drive, fields->key),
                            "a number") &&
            joy_record_read_all(drive, fields, joint, error)) ||
           joy_record_fail_inside(key, error);
}

// A field that the type has no use for is ignored: an editor hides it, and leaves it in the record.
static bool read_freedom(const cJSON *record, JoyJointOptions *joint, JoyError *error) {
    if (joint->type == JOY_JOINT_FIXED) {
        return true;
    }
    joint->has_axis = joint->type != JOY_JOINT_DISTANCE;
    return (!joint->has_axis ||
            joy_record_read(record, "axis", RECORD_VECTOR, &joint->axis, error)) &&
           (joint->type != JOY_JOINT_BALL ||
            joy_record_read_all(record, BALL_FIELDS, joint, error)) &&
           read_limits(record, joint, error) &&
           read_drive(record, "motor", MOTOR_FIELDS, &joint->has_motor, joint, error) &&
           read_drive(record, "spring", SPRING_FIELDS, &joint->has_spring, joint, error);
}

// A joint is authored in its entity's space, so that it goes wherever the entity is put.
static void place_joint(JoyJointOptions *joint, const JoyTransform *transform) {
    JoyPose pose = {transform->position, joy_quat_from_euler(transform->rotation)};
    joint->anchor = pose_point(pose, vec3_mul(joint->anchor, transform->scale));
    joint->anchor_b = vec3_mul(joint->anchor_b, transform->scale);
    joint->axis = quat_rotate(pose.quaternion, joint->axis);
}

static bool create_joint(const Holder *holder, const cJSON *record, JoyError *error) {
    JoyJointOptions options = joy_joint_defaults();
    options.body_b = holder->body;
    options.axis = (JoyVec3){0.0f, 1.0f, 0.0f};
    options.motor_max_force = INFINITY;
    options.spring_damping_ratio = 1.0f;
    uint32_t type = 0;
    if (!joy_record_read_choice(record, "type", TYPE_NAMES, sizeof TYPE_NAMES / sizeof *TYPE_NAMES,
                                &type, error)) {
        return false;
    }
    options.type = (JoyJointType)type;
    if (!read_other_body(holder, record, &options.body_a, error) ||
        !joy_record_read_all(record, COMMON_FIELDS, &options, error) ||
        !read_freedom(record, &options, error)) {
        return false;
    }
    // The world would take one negative number for no key.
    const cJSON *key = joy_record_field(record, "key");
    if (!joy_json_expect(error, "key", key, !key || options.key >= 0.0, "at least 0")) {
        return false;
    }
    place_joint(&options, holder->transform);
    JoyJoint joint;
    if (joy_world_create_joint(holder->world, &options, &joint) != JOY_OK) {
        *error = *joy_world_error(holder->world);
        return false;
    }
    return true;
}

static bool create_joints(const Holder *holder, const cJSON *record, JoyError *error) {
    const cJSON *more = joy_record_field(record, "more");
    if (!create_joint(holder, record, error) ||
        (more && !joy_record_read_list(record, "more", &more, error))) {
        return false;
    }
    uint32_t index = 0;
    for (const cJSON *item = more ? more->child : NULL; item; item = item->next, index++) {
        if (!joy_record_expect_element("more", index, item, error)) {
            return false;
        }
        if (!create_joint(holder, item, error)) {
            return joy_record_fail_in_element("more", index, error);
        }
    }
    return true;
}

bool joy_create_entity_joints(JoyWorld *world, const cJSON *components,
                              const JoyTransform *transform, JoyBody body, JoyBodyFinder others,
                              JoyError *error) {
    const cJSON *record = json_member(components, "joint");
    if (!record) {
        return true;
    }
    if (body.id == 0.0) {
        joy_fail(error, JOY_INVALID_DOCUMENT, "components.joint",
                 "needs a body: a physics, collider or character component");
        return false;
    }
    if (create_joints(&(Holder){world, transform, body, others}, record, error)) {
        return true;
    }
    joy_record_fail_inside("components.joint", error);
    return joy_record_fail_as_document(error);
}
