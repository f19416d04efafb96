#include "physics/body_options.h"

#include "core/number_text.h"
#include "joysim/math.h"

JoyBodyOptions joy_body_defaults(void) {
    return (JoyBodyOptions){.shape = JOY_SHAPE_BOX,
                            .half_extents = {0.5f, 0.5f, 0.5f},
                            .radius = 0.5f,
                            .half_height = 0.5f,
                            .scale = {1.0f, 1.0f, 1.0f},
                            .quaternion = QUAT_IDENTITY,
                            .linear_damping = 0.01f,
                            .angular_damping = 0.1f,
                            .gravity_scale = 1.0f,
                            .friction = 0.5f,
                            .category = 1,
                            .mask = UINT32_MAX,
                            .enabled = true,
                            .key = JOY_NO_KEY};
}

static JoyBodyOptions without_unused_values(JoyBodyOptions kept) {
    JoyBodyOptions defaults = joy_body_defaults();
    bool has_axis = kept.shape == JOY_SHAPE_CAPSULE || kept.shape == JOY_SHAPE_CYLINDER;
    kept.half_extents = (kept.shape == JOY_SHAPE_BOX ? kept : defaults).half_extents;
    kept.radius = (has_axis || kept.shape == JOY_SHAPE_SPHERE ? kept : defaults).radius;
    kept.half_height = (has_axis ? kept : defaults).half_height;
    kept.shared = kept.shape == JOY_SHAPE_SHARED ? kept.shared : NULL;
    kept.scale = (kept.shared ? kept : defaults).scale;
    kept.center_of_mass = kept.has_center_of_mass ? kept.center_of_mass : VEC3_ZERO;
    return kept;
}

GivenBody joy_given_body(const JoyBodyOptions *options) {
    JoyBodyOptions kept = without_unused_values(*options);
    return (GivenBody){kept, kept.shared ? kept.shared->asset.content_hash : 0};
}

static bool refuse(JoyError *error, const char *path, const char *rule, JoyNumberText given) {
    joy_fail(error, JOY_INVALID_ARGUMENT, path, "%s, got %s", rule, given.text);
    return false;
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

// Triangles enclose nothing, so they have no mass and two of them cannot collide.
static bool check_triangles(JoyError *error, const JoyBodyOptions *options) {
    uint32_t type = options->shared->type;
    if (joy_kind_of(options) != BODY_DYNAMIC || !is_made_of_triangles(type)) {
        return true;
    }
    joy_fail(
        error, JOY_INVALID_ARGUMENT, options->mass > 0.0f ? "mass" : "density",
        "must be 0 for a %s, which can only be fixed or kinematic; a dynamic body needs a hull, "
        "a compound of hulls or an SDF shape",
        type == SHAPE_MESH ? "triangle mesh" : "heightfield");
    return false;
}

static bool check_shape(JoyError *error, const JoyBodyOptions *options) {
    return joy_check_shape_options(error, SHAPE_OPTIONS_OF(options)) &&
           (options->shape != JOY_SHAPE_PLANE || check_plane(error, options)) &&
           (options->shape != JOY_SHAPE_SHARED || check_triangles(error, options));
}

bool joy_check_body_options(JoyError *error, const JoyBodyOptions *options) {
    return check_mass(error, options) &&
           joy_check_range(error, "friction", options->friction, 0.0f, MAX_FACTOR) &&
           joy_check_range(error, "restitution", options->restitution, 0.0f, 1.0f) &&
           joy_check_vector(error, "position", options->position, MAX_COORDINATE) &&
           joy_check_placement_turn(error, options->rotation, options->quaternion) &&
           joy_check_range(error, "linearDamping", options->linear_damping, 0.0f, 1.0f) &&
           joy_check_range(error, "angularDamping", options->angular_damping, 0.0f, 1.0f) &&
           check_shape(error, options) &&
           joy_check_vector(error, "centerOfMass", options->center_of_mass, MAX_SIZE) &&
           joy_check_vector(error, "velocity", options->velocity, MAX_SPEED) &&
           joy_check_vector(error, "angularVelocity", options->angular_velocity, MAX_SPEED) &&
           joy_check_range(error, "gravityScale", options->gravity_scale, -MAX_FACTOR,
                           MAX_FACTOR) &&
           (options->key == JOY_NO_KEY || is_key(options->key) ||
            refuse(error, "key", "must be a whole number from 0 to 2^53 - 1",
                   joy_double_text(options->key)));
}

BodyKind joy_kind_of(const JoyBodyOptions *options) {
    if (options->kinematic) {
        return BODY_KINEMATIC;
    }
    return options->mass > 0.0f || options->density > 0.0f ? BODY_DYNAMIC : BODY_FIXED;
}

static uint32_t flags_of(const JoyBodyOptions *options) {
    uint32_t flags =
        (options->contacts ? BODY_REPORTS : 0U) | (options->enabled ? 0U : BODY_DISABLED) |
        (options->bullet ? BODY_BULLET : 0U) | (options->has_center_of_mass ? BODY_HAS_CENTRE : 0U);
    for (uint32_t axis = 0; axis < 3; axis++) {
        flags |= (options->lock_position[axis] ? LOCKS_POSITION_X : 0U) << axis;
        flags |= (options->lock_rotation[axis] ? LOCKS_ROTATION_X : 0U) << axis;
    }
    return flags;
}

void joy_describe_body(Body *body, const JoyBodyOptions *options) {
    Shape shape = joy_shape_of_options(SHAPE_OPTIONS_OF(options));
    body->shape =
        (BodyShape){shape.type, shape.asset ? shape.scale : shape.half_extents, shape.radius};
    body->asset = shape.asset ? shape.asset->asset.content_hash : 0;
    body->kind = joy_kind_of(options);
    body->surface = (Surface){options->friction, options->restitution, options->category,
                              options->mask, options->sensor};
    body->group = options->group;
    body->flags = flags_of(options);
    body->mass = options->mass;
    body->density = options->density;
    body->linear_damping = options->linear_damping;
    body->angular_damping = options->angular_damping;
    body->gravity_scale = options->gravity_scale;
    body->centre = options->center_of_mass;
    body->key = options->key + 0.0; // turns -0 into 0

    SurfaceSummary summary = joy_summarize_surface(&shape, body->surface);
    body->any_category = summary.category;
    body->any_mask = summary.mask;
    body->has_solid = summary.has_solid;
    body->has_sensor = summary.has_sensor;
    ShapeMeasures measures;
    joy_measure_shape(&shape, &measures);
    body->inner_radius = measures.inner_radius > 0.0f ? measures.inner_radius : MAX_SIZE;
}

JoyBodyOptions joy_options_of(const JoyWorld *world, const Body *body) {
    const JoyPose *pose = pose_of(world, body);
    Shape shape = shape_of(world, body);
    JoyBodyOptions options = {.shape = body->asset ? JOY_SHAPE_SHARED : (JoyShapeType)shape.type,
                              .half_extents = shape.half_extents,
                              .radius = shape.type == JOY_SHAPE_CYLINDER ? shape.half_extents.x
                                                                         : shape.radius,
                              .half_height = shape.half_extents.y,
                              .shared = (JoyShape *)shape.asset,
                              .scale = shape.scale,
                              .position = pose->position,
                              .quaternion = pose->quaternion,
                              .mass = body->mass,
                              .density = body->density,
                              .kinematic = body->kind == BODY_KINEMATIC,
                              .has_center_of_mass = body->flags & BODY_HAS_CENTRE,
                              .center_of_mass = body->centre,
                              .velocity = motion_of(world, body)->velocity,
                              .angular_velocity = motion_of(world, body)->angular_velocity,
                              .linear_damping = body->linear_damping,
                              .angular_damping = body->angular_damping,
                              .gravity_scale = body->gravity_scale,
                              .bullet = body->flags & BODY_BULLET,
                              .friction = body->surface.friction,
                              .restitution = body->surface.restitution,
                              .category = body->surface.category,
                              .mask = body->surface.mask,
                              .group = body->group,
                              .sensor = body->surface.is_sensor,
                              .contacts = body->flags & BODY_REPORTS,
                              .enabled = is_enabled(body),
                              .key = body->key};
    for (uint32_t axis = 0; axis < 3; axis++) {
        options.lock_position[axis] = body->flags >> axis & LOCKS_POSITION_X;
        options.lock_rotation[axis] = body->flags >> axis & LOCKS_ROTATION_X;
    }
    return without_unused_values(options);
}

static ShapeMeasures measures_of(const JoyWorld *world, const Body *body) {
    Shape shape = shape_of(world, body);
    ShapeMeasures measures;
    joy_measure_shape(&shape, &measures);
    return measures;
}

static float mass_with_volume(const Body *body, double volume) {
    return body->mass > 0.0f ? body->mass
                             : float_clamp((float)(body->density * volume), MIN_MASS, MAX_MASS);
}

float joy_mass_of(const JoyWorld *world, const Body *body) {
    return body->kind == BODY_DYNAMIC ? mass_with_volume(body, measures_of(world, body).volume)
                                      : 0.0f;
}

// Damping is authored as the fraction lost per second: (1 - d)^t = e^(-c t).
static float damping_rate(float damping) {
    return damping < 1.0f ? (float)(0.0 - joy_ln(1.0 - damping)) : MAX_DAMPING_RATE;
}

static void derive_mass(Motion *motion, const Body *body, const ShapeMeasures *measures) {
    bool dynamic = body->kind == BODY_DYNAMIC;
    float inverse_mass =
        dynamic ? 1.0f / float_max(mass_with_volume(body, measures->volume), MIN_MASS) : 0.0f;
    JoyVec3 inertia = vec3_max(measures->unit_inertia, vec3_splat(MIN_UNIT_INERTIA));
    motion->inverse_mass = inverse_mass;
    motion->inverse_inertia =
        (JoyVec3){inverse_mass / inertia.x, inverse_mass / inertia.y, inverse_mass / inertia.z};
    motion->linear_damping_rate = dynamic ? damping_rate(body->linear_damping) : 0.0f;
    motion->angular_damping_rate = dynamic ? damping_rate(body->angular_damping) : 0.0f;
    motion->gravity_scale = dynamic ? body->gravity_scale : 0.0f;
    motion->principal_axes = measures->principal_axes;
    // A kinematic body turns about its position, as a door does about its hinge.
    motion->centre = body->flags & BODY_HAS_CENTRE ? body->centre
                     : dynamic                     ? measures->centre
                                                   : VEC3_ZERO;
    motion->traits =
        dynamic ? (body->flags & LOCKS) | (body->flags & BODY_BULLET ? TRAIT_BULLET : 0U) : 0U;
}

void joy_derive_motion(const JoyWorld *world, const Body *body) {
    Motion *motion = motion_of(world, body);
    ShapeMeasures measures = measures_of(world, body);
    derive_mass(motion, body, &measures);
    Aabb box = measures.core_box;
    motion->half_extents = vec3_scale(vec3_sub(box.max, box.min), 0.5f);
    motion->box_centre = vec3_scale(vec3_add(box.max, box.min), 0.5f);
    motion->radius = measures.radius;
    Shape shape = shape_of(world, body);
    motion->turn_radius = joy_core_reach(&shape, &measures, motion->centre);
    if (body->asset || body->flags & BODY_HAS_CENTRE) {
        motion->traits |= TRAIT_OFF_CENTRE;
    }
}
