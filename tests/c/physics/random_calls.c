#include "random_calls.h"

#include <stdio.h>

#include "physics/world.h"

// Few bodies in a small space, so that they meet, and slots and keys are used again and again.
enum { MOST_BODIES = 16, MOST_JOINTS = 12, MOST_STRUCTURES = 2, KEY_COUNT = 24 };

uint32_t caller_pick(Caller *caller, uint32_t count) {
    caller->seed = caller->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(caller->seed >> 33) % count;
}

static bool one_in(Caller *caller, uint32_t count) { return caller_pick(caller, count) == 0; }

// From 0 to `usual`, or anywhere from the least float up to `limit`.
static float size(Caller *caller, float usual, float limit) {
    static const float SHARES[] = {1, 1, 0.999f, 0.1f, 1e-3f, 1e-6f, 1e-12f, 1e-21f, 1e-38f, 0};
    if (caller->is_extreme && one_in(caller, 6)) {
        return limit * SHARES[caller_pick(caller, sizeof SHARES / sizeof *SHARES)];
    }
    return usual * (float)(1 + caller_pick(caller, 64)) / 64.0f;
}

static float number(Caller *caller, float usual, float limit) {
    float value = size(caller, usual, limit);
    return one_in(caller, 2) ? value : -value;
}

static JoyVec3 vector(Caller *caller, float usual, float limit) {
    JoyVec3 value;
    value.x = number(caller, usual, limit);
    value.y = number(caller, usual, limit);
    value.z = number(caller, usual, limit);
    return value;
}

static JoyVec3 place(Caller *caller) {
    JoyVec3 position = vector(caller, 1.5f, MAX_COORDINATE);
    position.y += 1.5f;
    return position;
}

static double key(Caller *caller) {
    return one_in(caller, 4) ? JOY_NO_KEY : (double)caller_pick(caller, KEY_COUNT);
}

// A torus, a convex one, or the least bake of a tetrahedron.
static JoyShape *make_sdf(Caller *caller, uint32_t kind) {
    static const uint32_t FACES[12] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    JoySdfPrimitive primitive = joy_sdf_primitive_defaults();
    primitive.shape = kind == 0 ? JOY_SDF_TORUS : (JoySdfType)caller_pick(caller, JOY_SDF_TORUS);
    primitive.radius = primitive.major_radius = size(caller, 1, MAX_SIZE);
    primitive.minor_radius = 0.3f * primitive.major_radius;
    JoyVec3 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = vector(caller, 1, MAX_SIZE);
    }
    JoyShape *shape = NULL;
    JoyError error;
    if (kind < 2) {
        joy_shape_create_sdf(&primitive, &shape, &error);
    } else {
        joy_shape_bake_sdf(&(JoySdfMesh){corners, 4, FACES, 12}, JOY_MIN_SDF_RESOLUTION, &shape,
                           &error);
    }
    return shape;
}

// NULL if its sizes are refused, or memory ran out.
static JoyShape *make_shape(Caller *caller) {
    JoyVec3 points[9];
    float heights[9];
    JoyPartOptions parts[3];
    for (int i = 0; i < 9; i++) {
        points[i] = vector(caller, 1, MAX_SIZE);
        heights[i] = points[i].y;
    }
    for (int i = 0; i < 3; i++) {
        parts[i] = joy_part_defaults();
        parts[i].shape = i == 2 ? JOY_SHAPE_CYLINDER : (JoyShapeType)caller_pick(caller, 3);
        parts[i].position = points[i];
        parts[i].radius = size(caller, 0.5f, MAX_SIZE);
        parts[i].sensor = one_in(caller, 6);
    }
    JoyShape *shape = NULL;
    JoyError error;
    uint32_t kind = caller_pick(caller, 6);
    if (kind == 0) {
        joy_shape_create_mesh(points, 9, NULL, 0, &shape, &error);
    } else if (kind == 1) {
        joy_shape_create_heightfield(&(JoyHeightGrid){2, 2, 3, 3, heights, 9}, &shape, &error);
    } else if (kind < 4) {
        joy_shape_create_hull(points, 9, &shape, &error);
    } else {
        joy_shape_create_compound(parts, 3, &shape, &error);
    }
    return shape;
}

// There are few different shapes, so that bodies share them.
static void choose_shape(Caller *caller, JoyBodyOptions *options) {
    uint32_t kind = caller_pick(caller, 16);
    options->shape = kind == 0  ? JOY_SHAPE_PLANE
                     : kind < 3 ? JOY_SHAPE_CYLINDER
                                : (JoyShapeType)(kind % 3);
    if (kind >= 12) {
        options->shape = JOY_SHAPE_SHARED;
        joy_shape_release(caller->shape);
        Caller maker = {caller_pick(caller, 18), caller->is_extreme};
        options->shared = caller->shape =
            maker.seed < 12 ? make_shape(&maker) : make_sdf(&maker, (uint32_t)maker.seed % 3);
        options->scale = vec3_splat(size(caller, 1.5f, MAX_SIZE));
        options->scale.y = one_in(caller, 4) ? size(caller, 1.5f, MAX_SIZE) : options->scale.y;
    }
}

static void choose_traits(Caller *caller, JoyBodyOptions *options) {
    options->has_center_of_mass = one_in(caller, 8);
    options->center_of_mass = vector(caller, 0.5f, MAX_SIZE);
    for (int axis = 0; axis < 3; axis++) {
        options->lock_position[axis] = one_in(caller, 16);
        options->lock_rotation[axis] = one_in(caller, 12);
    }
    options->bullet = one_in(caller, 6);
    options->sensor = one_in(caller, 8);
    options->contacts = one_in(caller, 3);
    options->enabled = !one_in(caller, 12);
}

static JoyBodyOptions body_options(Caller *caller) {
    JoyBodyOptions options = joy_body_defaults();
    choose_shape(caller, &options);
    choose_traits(caller, &options);
    options.half_extents.x = size(caller, 1, MAX_SIZE);
    options.half_extents.y = size(caller, 1, MAX_SIZE);
    options.half_extents.z = size(caller, 1, MAX_SIZE);
    options.radius = size(caller, 1, MAX_SIZE);
    options.half_height = size(caller, 1, MAX_SIZE);
    options.position = place(caller);
    options.rotation = one_in(caller, 2) ? vector(caller, 3, FLT_MAX) : options.rotation;
    uint32_t kind = options.shape == JOY_SHAPE_PLANE ? 0 : caller_pick(caller, 7);
    options.kinematic = kind == 2;
    options.density = kind == 3 ? size(caller, 500, MAX_MASS) : 0.0f;
    options.mass = kind > 3 ? size(caller, 50, MAX_MASS) : 0.0f;
    options.velocity = vector(caller, 2, MAX_SPEED);
    options.angular_velocity = vector(caller, 2, MAX_SPEED);
    options.linear_damping = size(caller, 0.2f, 1);
    options.angular_damping = size(caller, 0.2f, 1);
    options.gravity_scale = one_in(caller, 4) ? number(caller, 2, MAX_FACTOR) : 1.0f;
    options.friction = size(caller, 1, MAX_FACTOR);
    options.restitution = one_in(caller, 2) ? size(caller, 1, 1) : 0.0f;
    options.category = 1 + caller_pick(caller, 3);
    options.mask = one_in(caller, 8) ? 1 : UINT32_MAX;
    options.group = one_in(caller, 8);
    options.key = key(caller);
    return options;
}

static JoyVehicleTuning tuning(Caller *caller) {
    JoyVehicleTuning value;
    value.engine_force = size(caller, 200, MAX_LOAD);
    value.max_steer = size(caller, 1, 1.57f);
    value.brake_force = size(caller, 20, MAX_LOAD);
    return value;
}

static JoyStatus create_vehicle(Caller *caller, JoyWorld *world) {
    JoyWheelOptions wheels[4];
    JoyVehicleOptions options = {.tuning = tuning(caller), .wheels = wheels};
    options.friction_slip = size(caller, 5, MAX_FACTOR);
    options.wheel_count = 1 + caller_pick(caller, 4);
    for (JoyWheelOptions *wheel = wheels; wheel < wheels + options.wheel_count; wheel++) {
        *wheel = joy_wheel_defaults();
        wheel->position = vector(caller, 1, MAX_SIZE);
        wheel->radius = size(caller, 1, MAX_SIZE);
        wheel->steering = one_in(caller, 2);
        wheel->driven = one_in(caller, 2);
        wheel->brake = one_in(caller, 2);
        wheel->suspension_rest_length = size(caller, 1, MAX_SIZE);
        wheel->suspension_stiffness = size(caller, 40, MAX_FACTOR);
        wheel->damping_compression = size(caller, 5, MAX_FACTOR);
        wheel->damping_relaxation = size(caller, 5, MAX_FACTOR);
        wheel->max_suspension_travel = size(caller, 1, MAX_SIZE);
        wheel->max_suspension_force = size(caller, 1e5f, FLT_MAX);
        wheel->roll_influence = size(caller, 1, 1);
    }
    JoyBodyOptions chassis = body_options(caller);
    return joy_world_create_vehicle(world, &chassis, &options, NULL);
}

static JoyStatus create_character(Caller *caller, JoyWorld *world) {
    JoyCharacterOptions options = joy_character_defaults();
    options.radius = float_max(size(caller, 0.6f, 100), 0.01f);
    options.half_height = size(caller, 1, 100);
    options.step_height = size(caller, 0.6f, 100);
    options.max_slope = size(caller, 1.5f, 1.5f);
    options.mass = size(caller, 100, MAX_MASS);
    options.position = place(caller);
    options.rotation = vector(caller, 3, FLT_MAX);
    options.contacts = one_in(caller, 2);
    options.key = key(caller);
    return joy_world_create_character(world, &options, NULL);
}

static JoyStatus guide(Caller *caller, JoyWorld *world, JoyBody character) {
    JoyCharacterInput input = {.has_velocity = !one_in(caller, 4)};
    input.velocity = vector(caller, 8, MAX_SPEED);
    input.jump = one_in(caller, 3) ? size(caller, 5, MAX_SPEED) : 0.0f;
    input.has_vertical_velocity = one_in(caller, 3);
    input.vertical_velocity = number(caller, 20, MAX_SPEED);
    return joy_world_set_character_input(world, character, &input);
}

static JoyStatus update(Caller *caller, JoyWorld *world, JoyBody body) {
    JoyBodyOptions options = body_options(caller);
    if (one_in(caller, 2)) {
        joy_world_body_options(world, body, &options);
        options.key = key(caller);
        options.enabled = !one_in(caller, 4);
    }
    return joy_world_update_body(world, body, &options);
}

static JoyStatus move(Caller *caller, JoyWorld *world, JoyBody body) {
    JoyVec3 position = place(caller);
    JoyVec3 turn = vector(caller, 3, FLT_MAX);
    JoyQuat quaternion = {turn.x, turn.y, turn.z, number(caller, 1, FLT_MAX)};
    uint32_t way = caller_pick(caller, 3);
    JoyPlacement placement = {one_in(caller, 4) ? NULL : &position, way == 0 ? &turn : NULL,
                              way == 1 ? &quaternion : NULL};
    JoyBodyOptions options;
    joy_world_body_options(world, body, &options);
    return options.kinematic && !one_in(caller, 4)
               ? joy_world_move_kinematic(world, body, placement)
               : joy_world_set_body_transform(world, body, placement);
}

static JoyStatus push(Caller *caller, JoyWorld *world, JoyBody body) {
    JoyCharacterState state;
    if (joy_world_character_state(world, body, &state) && !one_in(caller, 4)) {
        return guide(caller, world, body);
    }
    JoyVec3 speed = vector(caller, 3, MAX_SPEED);
    JoyVec3 load = vector(caller, 20, MAX_LOAD);
    JoyVec3 at = place(caller);
    const JoyVec3 *point = one_in(caller, 2) ? &at : NULL;
    switch (caller_pick(caller, joy_world_is_vehicle(world, body) ? 12 : 6)) {
    case 0:
        return joy_world_set_body_velocity(world, body, speed);
    case 1:
        return joy_world_set_body_angular_velocity(world, body, speed);
    case 2:
        return joy_world_apply_force(world, body, load, point);
    case 3:
        return joy_world_apply_impulse(world, body, load, point);
    case 4:
        return joy_world_apply_torque(world, body, load);
    case 5:
        return joy_world_apply_angular_impulse(world, body, load);
    case 6:
        return joy_world_set_vehicle_tuning(world, body, tuning(caller));
    default:
        return joy_world_set_vehicle_input(
            world, body, (JoyVehicleInput){speed.x > 0 ? speed.y : 0, speed.z, -speed.x});
    }
}

// The first live body from a random slot on.
static JoyBody some_body(Caller *caller, const JoyWorld *world) {
    uint32_t slot = caller_pick(caller, world->bodies.count);
    while (world->bodies.items[slot].kind == BODY_FREE) {
        slot = (slot + 1) % world->bodies.count;
    }
    return handle_of(world, slot);
}

static void choose_drives(Caller *caller, JoyJointOptions *options) {
    bool moves = options->type != JOY_JOINT_FIXED;
    float range = options->type <= JOY_JOINT_HINGE ? 3.0f : MAX_COORDINATE;
    options->has_limits = moves && one_in(caller, 2);
    options->limit_max = size(caller, 2, range);
    options->limit_min = options->limit_max * (1.0f - (float)caller_pick(caller, 3) / 2);
    options->has_swing_limit = options->type == JOY_JOINT_BALL && one_in(caller, 2);
    options->swing_limit = size(caller, 2, 3.14f);
    options->has_motor = moves && one_in(caller, 3);
    options->motor_speed = number(caller, 3, MAX_SPEED);
    options->motor_max_force = size(caller, 100, INFINITY);
    options->has_spring = moves && one_in(caller, 3);
    options->spring_hertz = size(caller, 5, MAX_FACTOR);
    options->spring_damping_ratio = size(caller, 2, MAX_FACTOR);
    options->has_spring_target = one_in(caller, 2);
    options->spring_target = size(caller, 1, range);
    options->overload_force = one_in(caller, 3) ? size(caller, 500, FLT_MAX) : INFINITY;
    options->break_force = one_in(caller, 4) ? size(caller, 2000, FLT_MAX) : INFINITY;
    options->collide = one_in(caller, 2);
    options->key = key(caller);
}

static void choose_anchors(Caller *caller, JoyJointOptions *options) {
    options->has_anchor = one_in(caller, 2);
    options->anchor = place(caller);
    options->has_anchor_a = !options->has_anchor && !one_in(caller, 4);
    options->anchor_a = vector(caller, 1, MAX_SIZE);
    options->has_anchor_b = !options->has_anchor && one_in(caller, 2);
    options->anchor_b = vector(caller, 1, MAX_SIZE);
    options->has_axis = options->type <= JOY_JOINT_SLIDER && !one_in(caller, 4);
    options->axis = vector(caller, 1, FLT_MAX);
}

static JoyStatus change_joints(Caller *caller, JoyWorld *world, JoyBody body) {
    JoyJoint joints[MOST_JOINTS];
    uint32_t count = joy_world_joint_count(world);
    JoyJointOptions options = joy_joint_defaults();
    if (count == 0 || (count < MOST_JOINTS && !one_in(caller, 3))) {
        options.type = (JoyJointType)caller_pick(caller, 5);
        options.body_a = one_in(caller, 4) ? (JoyBody){0} : some_body(caller, world);
        options.body_b = body;
        choose_anchors(caller, &options);
        choose_drives(caller, &options);
        return joy_world_create_joint(world, &options, NULL);
    }
    joy_world_joints(world, joints);
    JoyJoint joint = joints[caller_pick(caller, count)];
    if (one_in(caller, 3)) {
        return joy_world_remove_joint(world, joint);
    }
    joy_world_joint_options(world, joint, &options);
    (one_in(caller, 3) ? choose_anchors : choose_drives)(caller, &options);
    return joy_world_update_joint(world, joint, &options);
}

static JoyStatus change_sleep_or_world(Caller *caller, JoyWorld *world, JoyBody body) {
    switch (caller_pick(caller, 12)) {
    case 0:
        return joy_world_set_gravity(world, (JoyVec3){0.0f, -size(caller, 10, MAX_SPEED), 0.0f});
    case 1:
        return joy_world_shift_origin(world, vector(caller, 0.2f, MAX_COORDINATE));
    case 2:
    case 3:
        return joy_world_wake_body(world, body);
    default:
        return joy_world_sleep_body(world, body);
    }
}

JoyStructure *make_wall(uint32_t columns, uint32_t rows) {
    enum { MOST_CHUNKS = 900 };
    static JoyChunkDefinition chunks[MOST_CHUNKS];
    static char ids[MOST_CHUNKS][12];
    for (uint32_t i = 0; i < columns * rows; i++) {
        uint32_t row = i / columns;
        snprintf(ids[i], sizeof ids[i], "%u", i);
        chunks[i] = (JoyChunkDefinition){.id = ids[i],
                                         .center = {i % columns, row + 0.5, 0},
                                         .size = {1, 1, 1},
                                         .material = "brick",
                                         .hit_points = HIT_POINTS};
    }
    JoyStructure *wall = NULL;
    JoyError error;
    joy_structure_create(chunks, columns * rows, &(JoyChunkSupportOptions){0, 0, 1e-4}, &wall,
                         &error);
    return wall;
}

static JoyStatus attach_wall(Caller *caller, JoyWorld *world) {
    JoyAttachStructureOptions options = joy_attach_structure_defaults();
    options.offset = vector(caller, 1, MAX_COORDINATE);
    options.rotation = one_in(caller, 2) ? vector(caller, 3, FLT_MAX) : options.rotation;
    options.density = size(caller, 50, MAX_MASS);
    options.max_debris = caller_pick(caller, 4);
    options.debris_lifetime = size(caller, 0.2f, INFINITY);
    options.blast_impulse = size(caller, 300, 1e15f);
    options.impact_threshold = size(caller, 5, MAX_LOAD);
    options.impact_damage = one_in(caller, 3) ? 0.0f : size(caller, 2, 1e15f);
    options.key = key(caller);
    JoyStructure *wall = make_wall(1 + caller_pick(caller, 2), 3);
    JoyStatus status = wall ? joy_world_attach_structure(world, wall, &options) : JOY_OUT_OF_MEMORY;
    joy_structure_release(wall);
    return status;
}

static JoyStatus change_structures(Caller *caller, JoyWorld *world) {
    JoyStructure *structures[MOST_STRUCTURES];
    uint32_t count = joy_world_structures(world, structures, MOST_STRUCTURES);
    if (count == 0 || (count < MOST_STRUCTURES && one_in(caller, 8))) {
        return attach_wall(caller, world);
    }
    JoyStructure *structure = structures[caller_pick(caller, count == 1 ? 1 : MOST_STRUCTURES)];
    uint32_t choice = caller_pick(caller, 10);
    if (choice < 2) {
        return choice == 0 ? joy_world_detach_structure(world, structure)
                           : joy_structure_reset(structure, NULL);
    }
    JoyVec3 at = vector(caller, 1, FLT_MAX);
    JoyRadialDamage hit = {{at.x, at.y, at.z}, size(caller, 1, FLT_MAX), HIT_POINTS};
    return choice < 6 ? joy_structure_queue_damage(structure, &hit)
                      : joy_structure_commit(structure, NULL);
}

static JoyStatus call(Caller *caller, JoyWorld *world) {
    uint32_t count = joy_world_body_count(world);
    uint32_t choice = caller_pick(caller, 31);
    if (choice >= 29) {
        return caller_change_scenery(caller, world);
    }
    if (choice >= 26) {
        return change_structures(caller, world);
    }
    if (count == 0 || (choice < 4 && count < MOST_BODIES)) {
        if (choice == 1 && one_in(caller, 2)) {
            return create_character(caller, world);
        }
        JoyBodyOptions options = body_options(caller);
        return choice == 0 ? create_vehicle(caller, world)
                           : joy_world_create_body(world, &options, NULL);
    }
    JoyBody body = some_body(caller, world);
    if (choice < 6) {
        return joy_world_remove_body(world, body);
    }
    if (choice < 10) {
        return choice < 8 ? update(caller, world, body) : move(caller, world, body);
    }
    if (choice >= 20) {
        return choice < 23 ? change_sleep_or_world(caller, world, body)
                           : change_joints(caller, world, body);
    }
    return choice < 14 ? push(caller, world, body) : joy_world_tick(world, 1);
}

JoyStatus caller_call(Caller *caller, JoyWorld *world) {
    JoyStatus status = call(caller, world);
    joy_shape_release(caller->shape);
    caller->shape = NULL;
    return status;
}

void caller_play(Caller *caller, JoyWorld *world, uint32_t call_count) {
    for (uint32_t i = 0; i < call_count; i++) {
        caller_call(caller, world);
    }
}

static JoyWorld *make_floored_world(const JoyWorldOptions *options) {
    JoyWorld *world = NULL;
    JoyError error;
    JoyBodyOptions floor = joy_body_defaults();
    floor.shape = JOY_SHAPE_PLANE;
    if (joy_world_create(options, &world, &error) != JOY_OK ||
        joy_world_create_body(world, &floor, NULL) != JOY_OK) {
        joy_world_destroy(world);
        return NULL;
    }
    return world;
}

JoyWorld *caller_make_world(Caller *caller) {
    JoyWorldOptions options = joy_world_defaults();
    options.max_contacts = one_in(caller, 4) ? 1 + caller_pick(caller, 12) : 0;
    options.sleep = one_in(caller, 2);
    if (caller->is_extreme && one_in(caller, 2)) {
        options.fixed_step = one_in(caller, 2) ? 0.001f : 1.0f;
        options.solver_substeps = one_in(caller, 8) ? 64 : 1 + caller_pick(caller, 4);
        options.gravity = vector(caller, 10, MAX_SPEED);
    }
    return make_floored_world(&options);
}

static JoyBodyOptions keyed(double key, JoyShapeType shape, float mass, JoyVec3 position) {
    JoyBodyOptions options = joy_body_defaults();
    options.key = key;
    options.shape = shape;
    options.mass = mass;
    options.position = position;
    return options;
}

static JoyStatus add_cart(JoyWorld *world, double key, float x) {
    JoyWheelOptions wheels[2] = {joy_wheel_defaults(), joy_wheel_defaults()};
    wheels[0].position = (JoyVec3){0.0f, -0.3f, 0.6f};
    wheels[1].position = (JoyVec3){0.0f, -0.3f, -0.6f};
    wheels[0].steering = wheels[1].driven = wheels[1].brake = true;
    JoyVehicleOptions options = joy_vehicle_defaults();
    options.wheels = wheels;
    options.wheel_count = 2;
    JoyBodyOptions chassis = keyed(key, JOY_SHAPE_BOX, 40, (JoyVec3){x, 0.85f, 0.0f});
    return joy_world_create_vehicle(world, &chassis, &options, NULL);
}

static JoyStatus add_walker(JoyWorld *world, double key, float z) {
    JoyCharacterOptions options = joy_character_defaults();
    options.key = key;
    options.position = (JoyVec3){-9.0f, 0.9f, z};
    JoyBody walker;
    JoyStatus status = joy_world_create_character(world, &options, &walker);
    JoyCharacterInput input = {.has_velocity = true, .velocity.x = -1.0f};
    return status == JOY_OK ? joy_world_set_character_input(world, walker, &input) : status;
}

static JoyStatus add_hull(JoyWorld *world, double key, float size) {
    JoyVec3 corners[] = {{-size, 0, -size}, {size, 0, -size}, {0, 0, size}, {0, size, 0}};
    JoyBodyOptions options = keyed(key, JOY_SHAPE_SHARED, 1, (JoyVec3){-6.0f * size, 0.0f, 4.0f});
    options.contacts = true;
    JoyStatus status = joy_shape_create_hull(corners, 4, &options.shared, &world->error);
    status = status == JOY_OK ? joy_world_create_body(world, &options, NULL) : status;
    joy_shape_release(options.shared);
    return status;
}

static JoyStatus add_hinge(JoyWorld *world, double key, double key_a, double key_b) {
    JoyJointOptions options = joy_joint_defaults();
    options.type = JOY_JOINT_HINGE;
    options.body_a = joy_world_find_body(world, key_a);
    options.body_b = joy_world_find_body(world, key_b);
    options.has_limits = options.has_motor = options.collide = true;
    options.limit_max = options.motor_max_force = 1.0f;
    options.key = key;
    return joy_world_create_joint(world, &options, NULL);
}

static JoyStatus speed_up_motor(JoyWorld *world, JoyJoint joint) {
    JoyJointOptions options = joy_joint_defaults();
    joy_world_joint_options(world, joint, &options);
    options.motor_speed = 0.5f;
    return joy_world_update_joint(world, joint, &options);
}

JoyWorld *make_sampler_world(void) {
    JoyWorldOptions options = joy_world_defaults();
    JoyWorld *world = make_floored_world(&options);
    JoyBodyOptions bodies[] = {keyed(1, JOY_SHAPE_BOX, 2, (JoyVec3){0.0f, 0.5f, 0.0f}),
                               keyed(2, JOY_SHAPE_BOX, 1, (JoyVec3){0.1f, 1.5f, 0.0f}),
                               keyed(3, JOY_SHAPE_SPHERE, 1, (JoyVec3){1.1f, 0.5f, 0.3f}),
                               keyed(4, JOY_SHAPE_CAPSULE, 0, (JoyVec3){-3.0f, 1.0f, 0.0f}),
                               keyed(6, JOY_SHAPE_BOX, 0, (JoyVec3){0.0f, 0.5f, -1.0f}),
                               keyed(7, JOY_SHAPE_BOX, 1, (JoyVec3){0.0f, 0.5f, 1.0f})};
    bodies[3].kinematic = true;
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        joy_world_create_body(world, &bodies[i], NULL);
    }
    add_cart(world, 5, 5.0f);
    add_walker(world, 20, 0.0f);
    add_hull(world, 10, 1.0f);
    joy_world_sleep_body(world, joy_world_find_body(world, 10));
    JoyBodyOptions sensor = keyed(11, JOY_SHAPE_SPHERE, 0, (JoyVec3){1.5f, 1.0f, 0.3f});
    sensor.sensor = true;
    joy_world_create_body(world, &sensor, NULL);
    add_hinge(world, 1, 1, 3);
    add_hinge(world, 2, 1, 7);
    joy_world_tick(world, 8);
    joy_world_set_body_transform(world, joy_world_find_body(world, 11),
                                 (JoyPlacement){.position = &sensor.position});
    joy_world_remove_body(world, joy_world_find_body(world, 7));
    joy_world_move_kinematic(world, joy_world_find_body(world, 4),
                             (JoyPlacement){.position = &(JoyVec3){-2.9f, 1.0f, 0.0f}});
    return world;
}

bool play_every_command(JoyWorld *world) {
    JoyBody box = joy_world_find_body(world, 2);
    JoyBody hull = joy_world_find_body(world, 10);
    JoyBody cart = joy_world_find_body(world, 5);
    JoyBodyOptions ball = keyed(8, JOY_SHAPE_SPHERE, 1, (JoyVec3){0.0f, 2.6f, 0.0f});
    JoyBodyOptions wall = keyed(6, JOY_SHAPE_BOX, 3, (JoyVec3){0.0f, 0.5f, -1.0f});
    JoyVec3 v = {0.5f, 1.0f, 0.25f};
    JoyCheckpoint *checkpoint = NULL;
    bool failed =
        joy_world_create_body(world, &ball, NULL) || joy_world_tick(world, 1) ||
        joy_world_checkpoint(world, &checkpoint) || joy_world_remove_body(world, box) ||
        joy_world_tick(world, 1) || joy_world_restore(world, checkpoint) ||
        joy_world_update_body(world, joy_world_find_body(world, 6), &wall) ||
        joy_world_set_body_transform(world, box, (JoyPlacement){.rotation = &v}) ||
        joy_world_move_kinematic(world, joy_world_find_body(world, 4),
                                 (JoyPlacement){.rotation = &v}) ||
        joy_world_set_body_velocity(world, box, v) ||
        joy_world_set_body_angular_velocity(world, box, v) ||
        joy_world_apply_force(world, box, v, &v) || joy_world_apply_impulse(world, box, v, NULL) ||
        joy_world_apply_torque(world, box, v) || joy_world_apply_angular_impulse(world, box, v) ||
        add_cart(world, 9, 9.0f) || add_walker(world, 21, 2.0f) ||
        joy_world_set_vehicle_tuning(world, cart, (JoyVehicleTuning){90, 0.3f, 5}) ||
        joy_world_set_vehicle_input(world, cart, (JoyVehicleInput){1, 0.5f, 0}) ||
        add_hull(world, 12, 0.5f) || joy_world_wake_body(world, hull) ||
        joy_world_sleep_body(world, hull) || joy_world_set_gravity(world, (JoyVec3){0, -9, 0}) ||
        add_hinge(world, 3, JOY_NO_KEY, 8) ||
        speed_up_motor(world, joy_world_find_joint(world, 3)) ||
        joy_world_remove_joint(world, joy_world_find_joint(world, 1)) ||
        joy_world_shift_origin(world, v) || joy_world_tick(world, 2);
    joy_checkpoint_destroy(checkpoint);
    return !failed;
}
