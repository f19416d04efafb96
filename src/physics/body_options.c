#include "physics/body_options.h"

#include "core/number_text.h"
#include "joysim/math.h"

// A quaternion whose squared length is this near to 1 has only been rounded.
static const double UNIT_TOLERANCE = 2e-6;

JoyBodyOptions joy_body_defaults(void) {
    return (JoyBodyOptions){.shape = JOY_SHAPE_BOX,
                            .half_extents = {0.5f, 0.5f, 0.5f},
                            .radius = 0.5f,
                            .half_height = 0.5f,
                            .quaternion = QUAT_IDENTITY,
                            .linear_damping = 0.01f,
                            .angular_damping = 0.1f,
                            .gravity_scale = 1.0f,
                            .friction = 0.5f,
                            .category = 1,
                            .mask = UINT32_MAX,
                            .key = JOY_NO_KEY};
}

static bool is_round(JoyShapeType type) {
    return type == JOY_SHAPE_SPHERE || type == JOY_SHAPE_CAPSULE;
}

JoyBodyOptions joy_without_unused_sizes(const JoyBodyOptions *options) {
    JoyBodyOptions defaults = joy_body_defaults();
    JoyBodyOptions kept = *options;
    kept.half_extents = (kept.shape == JOY_SHAPE_BOX ? kept : defaults).half_extents;
    kept.radius = (is_round(kept.shape) ? kept : defaults).radius;
    kept.half_height = (kept.shape == JOY_SHAPE_CAPSULE ? kept : defaults).half_height;
    return kept;
}

static bool refuse(JoyError *error, const char *path, const char *rule, JoyNumberText given) {
    joy_fail(error, JOY_INVALID_ARGUMENT, path, "%s, got %s", rule, given.text);
    return false;
}

bool joy_check_orientation(JoyError *error, JoyVec3 rotation, JoyQuat quaternion) {
    JoyQuat q = quaternion;
    if (!joy_check_vector(error, "rotation", rotation, FLT_MAX) ||
        !joy_check_vector(error, "quaternion", (JoyVec3){q.x, q.y, q.z}, FLT_MAX) ||
        !joy_check_range(error, "quaternion", q.w, -FLT_MAX, FLT_MAX)) {
        return false;
    }
    return q.x != 0.0f || q.y != 0.0f || q.z != 0.0f || q.w != 0.0f ||
           refuse(error, "quaternion", "must have a length above 0", joy_float_text(0.0f));
}

static bool check_mass(JoyError *error, const JoyBodyOptions *options) {
    if (!joy_check_range(error, "mass", options->mass, 0.0f, MAX_MASS) ||
        !joy_check_range(error, "density", options->density, 0.0f, MAX_MASS)) {
        return false;
    }
    return options->mass == 0.0f || options->density == 0.0f ||
           refuse(error, "density", "must be 0 when mass is given",
                  joy_float_text(options->density));
}

static bool check_plane(JoyError *error, const JoyBodyOptions *options) {
    if (options->kinematic) {
        return refuse(error, "kinematic", "must be false for a plane", (JoyNumberText){"true"});
    }
    float given = options->mass + options->density;
    return given == 0.0f || refuse(error, options->mass > 0.0f ? "mass" : "density",
                                   "must be 0 for a plane", joy_float_text(given));
}

static bool check_shape(JoyError *error, const JoyBodyOptions *options) {
    switch (options->shape) {
    case JOY_SHAPE_BOX:
        return joy_check_positive(error, "halfExtents", options->half_extents.x, MAX_SIZE) &&
               joy_check_positive(error, "halfExtents", options->half_extents.y, MAX_SIZE) &&
               joy_check_positive(error, "halfExtents", options->half_extents.z, MAX_SIZE);
    case JOY_SHAPE_SPHERE:
    case JOY_SHAPE_CAPSULE:
        return joy_check_positive(error, "radius", options->radius, MAX_SIZE) &&
               joy_check_range(error, "radius", options->radius, MIN_RADIUS, MAX_SIZE) &&
               (options->shape == JOY_SHAPE_SPHERE ||
                joy_check_range(error, "halfHeight", options->half_height, 0.0f, MAX_SIZE));
    case JOY_SHAPE_PLANE:
        return check_plane(error, options);
    }
    return refuse(error, "shape", "must be a known shape", joy_double_text(options->shape));
}

bool joy_check_body_options(JoyError *error, const JoyBodyOptions *options) {
    return check_mass(error, options) &&
           joy_check_range(error, "friction", options->friction, 0.0f, MAX_FACTOR) &&
           joy_check_range(error, "restitution", options->restitution, 0.0f, 1.0f) &&
           joy_check_vector(error, "position", options->position, MAX_COORDINATE) &&
           joy_check_orientation(error, options->rotation, options->quaternion) &&
           joy_check_range(error, "linearDamping", options->linear_damping, 0.0f, 1.0f) &&
           joy_check_range(error, "angularDamping", options->angular_damping, 0.0f, 1.0f) &&
           check_shape(error, options) &&
           joy_check_vector(error, "velocity", options->velocity, MAX_SPEED) &&
           joy_check_vector(error, "angularVelocity", options->angular_velocity, MAX_SPEED) &&
           joy_check_range(error, "gravityScale", options->gravity_scale, -MAX_FACTOR,
                           MAX_FACTOR) &&
           (options->key == JOY_NO_KEY || is_key(options->key) ||
            refuse(error, "key", "must be a whole number from 0 to 2^53 - 1",
                   joy_double_text(options->key)));
}

JoyQuat joy_orientation(JoyVec3 rotation, JoyQuat quaternion) {
    JoyQuat q = quaternion;
    double squared = (double)q.x * q.x + (double)q.y * q.y + (double)q.z * q.z + (double)q.w * q.w;
    if (fabs(squared - 1.0) > UNIT_TOLERANCE) {
        double length = sqrt(squared);
        q = (JoyQuat){(float)(q.x / length), (float)(q.y / length), (float)(q.z / length),
                      (float)(q.w / length)};
    }
    if (rotation.x == 0.0f && rotation.y == 0.0f && rotation.z == 0.0f) {
        return q;
    }
    return quat_normalize(quat_mul(q, joy_quat_from_euler(rotation)));
}

BodyKind joy_kind_of(const JoyBodyOptions *options) {
    if (options->kinematic) {
        return BODY_KINEMATIC;
    }
    return options->mass > 0.0f || options->density > 0.0f ? BODY_DYNAMIC : BODY_FIXED;
}

static Shape shape_of(const JoyBodyOptions *options) {
    Shape shape = {.type = options->shape};
    if (options->shape == JOY_SHAPE_BOX) {
        shape.half_extents = options->half_extents;
    } else if (is_round(options->shape)) {
        shape.half_extents.y = options->shape == JOY_SHAPE_CAPSULE ? options->half_height : 0.0f;
        shape.radius = options->radius;
    }
    return shape;
}

void joy_describe_body(Body *body, const JoyBodyOptions *options) {
    body->shape = shape_of(options);
    body->kind = joy_kind_of(options);
    body->category = options->category;
    body->mask = options->mask;
    body->group = options->group;
    body->friction = options->friction;
    body->restitution = options->restitution;
    body->mass = options->mass;
    body->density = options->density;
    body->linear_damping = options->linear_damping;
    body->angular_damping = options->angular_damping;
    body->gravity_scale = options->gravity_scale;
    body->key = options->key + 0.0; // turns -0 into 0
}

JoyBodyOptions joy_options_of(const JoyWorld *world, const Body *body) {
    const JoyPose *pose = pose_of(world, body);
    return joy_without_unused_sizes(
        &(JoyBodyOptions){.shape = (JoyShapeType)body->shape.type,
                          .half_extents = body->shape.half_extents,
                          .radius = body->shape.radius,
                          .half_height = body->shape.half_extents.y,
                          .position = pose->position,
                          .quaternion = pose->quaternion,
                          .mass = body->mass,
                          .density = body->density,
                          .kinematic = body->kind == BODY_KINEMATIC,
                          .velocity = motion_of(world, body)->velocity,
                          .angular_velocity = motion_of(world, body)->angular_velocity,
                          .linear_damping = body->linear_damping,
                          .angular_damping = body->angular_damping,
                          .gravity_scale = body->gravity_scale,
                          .friction = body->friction,
                          .restitution = body->restitution,
                          .category = body->category,
                          .mask = body->mask,
                          .group = body->group,
                          .key = body->key});
}

float joy_mass_of(const Body *body) {
    if (body->kind != BODY_DYNAMIC) {
        return 0.0f;
    }
    double from_density = body->density * joy_shape_volume(&body->shape);
    return body->mass > 0.0f ? body->mass : float_clamp((float)from_density, MIN_MASS, MAX_MASS);
}

// Damping is authored as the fraction lost per second: (1 - d)^t = e^(-c t).
static float damping_rate(float damping) {
    return damping < 1.0f ? (float)(0.0 - joy_ln(1.0 - damping)) : MAX_DAMPING_RATE;
}

void joy_derive_motion(Motion *motion, const Body *body) {
    bool dynamic = body->kind == BODY_DYNAMIC;
    float inverse_mass = dynamic ? 1.0f / float_max(joy_mass_of(body), MIN_MASS) : 0.0f;
    JoyVec3 inertia = vec3_max(joy_shape_unit_inertia(&body->shape), vec3_splat(MIN_UNIT_INERTIA));
    motion->inverse_mass = inverse_mass;
    motion->inverse_inertia =
        (JoyVec3){inverse_mass / inertia.x, inverse_mass / inertia.y, inverse_mass / inertia.z};
    motion->linear_damping_rate = dynamic ? damping_rate(body->linear_damping) : 0.0f;
    motion->angular_damping_rate = dynamic ? damping_rate(body->angular_damping) : 0.0f;
    motion->gravity_scale = dynamic ? body->gravity_scale : 0.0f;
    motion->half_extents = body->shape.half_extents;
    motion->radius = body->shape.radius;
}
