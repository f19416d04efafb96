// Whatever a world accepts, it survives: absurd values, pile-ups and a failing allocator.
#include "physics/rig.h"
#include "physics/world.h"

#define PICK(...) pick((const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})))

static float pick(const float *values, size_t count) { return values[random_below(count)]; }

// From 0 to `most`: an end of the range, or near the usual value.
static float amount(float usual, float most) {
    float near = usual * test_random(0.5f, 1.0f);
    return PICK(0.0f, FLT_TRUE_MIN, most, near, near);
}

static float signed_amount(float usual, float most) {
    float size = amount(usual, most);
    return size * PICK(-1.0f, 1.0f);
}

static JoyVec3 wild_vector(float usual, float most) {
    if (random_below(3) > 0) {
        return random_vector(usual);
    }
    float x = signed_amount(usual, most);
    float y = signed_amount(usual, most);
    return (JoyVec3){x, y, signed_amount(usual, most)};
}

static JoyBodyOptions wild_body(void) {
    JoyBodyOptions body = joy_body_defaults();
    body.shape = random_below(12) == 0 ? JOY_SHAPE_PLANE : (JoyShapeType)random_below(3);
    body.half_extents = vec3_max(vec3_abs(wild_vector(1.0f, MAX_SIZE)), vec3_splat(FLT_TRUE_MIN));
    body.radius = float_max(amount(1.0f, MAX_SIZE), MIN_RADIUS);
    body.half_height = amount(1.0f, MAX_SIZE);
    body.position = wild_vector(2.0f, MAX_COORDINATE);
    body.rotation = random_below(3) == 0 ? VEC3_ZERO : wild_vector(3.0f, FLT_MAX);
    body.quaternion.w = PICK(1.0f, -1.0f, FLT_TRUE_MIN, FLT_MAX);
    if (body.shape != JOY_SHAPE_PLANE) {
        float given = amount(10.0f, MAX_MASS);
        *(random_below(2) ? &body.mass : &body.density) = given;
        body.kinematic = random_below(6) == 0;
    }
    body.velocity = wild_vector(5.0f, MAX_SPEED);
    body.angular_velocity = wild_vector(5.0f, MAX_SPEED);
    body.linear_damping = amount(0.1f, 1.0f);
    body.angular_damping = amount(0.1f, 1.0f);
    body.gravity_scale = signed_amount(1.0f, MAX_FACTOR);
    body.friction = amount(1.0f, MAX_FACTOR);
    body.restitution = amount(0.8f, 1.0f);
    return body;
}

static void add_wild_car(JoyWorld *world) {
    Car car = plain_car(PICK(FLT_TRUE_MIN, 200.0f, MAX_MASS));
    JoyBodyOptions chassis = wild_body();
    if (chassis.mass > 0.0f && !chassis.kinematic) {
        car.chassis = chassis;
    }
    car.options.tuning.engine_force = amount(400.0f, MAX_LOAD);
    car.options.tuning.max_steer = amount(0.5f, (float)(JOY_PI / 2));
    car.options.tuning.brake_force = amount(20.0f, MAX_LOAD);
    car.options.friction_slip = amount(5.0f, MAX_FACTOR);
    for (JoyWheelOptions *wheel = car.wheels; wheel < car.wheels + 4; wheel++) {
        wheel->position = wild_vector(1.0f, MAX_SIZE);
        wheel->radius = float_max(amount(1.0f, MAX_SIZE), MIN_RADIUS);
        wheel->suspension_rest_length = amount(1.0f, MAX_SIZE);
        wheel->suspension_stiffness = amount(30.0f, MAX_FACTOR);
        wheel->damping_compression = amount(4.0f, MAX_FACTOR);
        wheel->damping_relaxation = amount(4.0f, MAX_FACTOR);
        wheel->max_suspension_travel = amount(0.3f, MAX_SIZE);
        wheel->max_suspension_force = amount(1e5f, FLT_MAX);
        wheel->roll_influence = amount(0.1f, 1.0f);
    }
    JoyBody vehicle = add_car(world, car);
    float throttle = signed_amount(1.0f, FLT_MAX);
    float steer = signed_amount(1.0f, FLT_MAX);
    drive(world, vehicle, throttle, steer, amount(1.0f, FLT_MAX));
}

static void edit_wildly(JoyWorld *world, JoyBody body) {
    JoyVec3 load = wild_vector(100.0f, MAX_LOAD);
    JoyVec3 point = wild_vector(2.0f, MAX_COORDINATE);
    JoyBodyOptions options = wild_body();
    JoyPlacement placement = {&options.position, &options.rotation, NULL};
    switch (random_below(8)) {
    case 0:
        CHECK_OK(joy_world_apply_force(world, body, load, &point));
        break;
    case 1:
        CHECK_OK(joy_world_apply_impulse(world, body, load, &point));
        break;
    case 2:
        CHECK_OK(joy_world_apply_torque(world, body, load));
        break;
    case 3:
        CHECK_OK(joy_world_apply_angular_impulse(world, body, load));
        break;
    case 4:
        CHECK_OK(joy_world_remove_body(world, body));
        add(world, options);
        break;
    case 5:
        CHECK(joy_world_is_vehicle(world, body) ||
              joy_world_update_body(world, body, &options) == JOY_OK);
        break;
    default:
        CHECK_OK(options_of(world, body).kinematic
                     ? joy_world_move_kinematic(world, body, placement)
                     : joy_world_set_body_transform(world, body, placement));
    }
}

static bool is_finite(JoyVec3 a) { return isfinite(a.x) && isfinite(a.y) && isfinite(a.z); }

static bool is_pose(JoyPose pose) {
    return is_finite(pose.position) &&
           fabsf(quat_dot(pose.quaternion, pose.quaternion) - 1.0f) < 1e-4f;
}

static void check_finite(JoyWorld *world, JoyBody body) {
    int32_t slot = joy_world_slot_of(world, body);
    CHECK(is_pose(joy_world_poses(world)[slot]));
    CHECK(is_pose(joy_world_presented_poses(world)[slot]));
    CHECK(is_finite(velocity_of(world, body)) && is_finite(spin_of(world, body)));
    JoyPose wheels[4];
    for (uint32_t i = 0; i < joy_world_wheel_transforms(world, body, wheels); i++) {
        JoyWheelState state;
        CHECK(is_pose(wheels[i]) && joy_world_wheel_state(world, body, i, &state));
        CHECK(is_finite(state.point) && is_finite(state.normal) && isfinite(state.slip));
    }
    JoyHit hit;
    if (joy_world_raycast(world, wild_vector(5.0f, FLT_MAX), position_of(world, body), NULL,
                          &hit)) {
        CHECK(is_finite(hit.point) && hit.fraction >= 0.0f && hit.fraction <= 1.0f);
        CHECK_NEAR(vec3_length(hit.normal), 1.0, 1e-2);
    }
}

static void run_wild_world(void) {
    enum { BODIES = 10, CARS = 2, STEPS = 12 };
    JoyWorldOptions options = joy_world_defaults();
    options.fixed_step = PICK(0.001f, STEP, 1.0f);
    options.gravity = wild_vector(10.0f, MAX_SPEED);
    options.solver_substeps = (uint32_t)PICK(1, 1, 2, 4, 4, 4, 4, 64);
    options.max_contacts = (uint32_t)PICK(0, 0, 1, MAX_PAIR_LIMIT);
    JoyWorld *world = world_with(options);
    for (int i = 0; i < BODIES; i++) {
        i < CARS ? add_wild_car(world) : (void)add(world, wild_body());
    }
    JoyBody bodies[BODIES];
    for (int step = 0; step < STEPS; step++) {
        joy_world_bodies(world, bodies);
        edit_wildly(world, bodies[random_below(BODIES)]);
        JoyWorld *copy = reloaded(world);
        run(world, 1);
        run(copy, 1);
        CHECK(hash_of(copy) == hash_of(world));
        joy_world_destroy(copy);
        CHECK_OK(joy_world_present(world, 0.5));
        joy_world_bodies(world, bodies);
        for (int i = 0; i < BODIES; i++) {
            check_finite(world, bodies[i]);
        }
    }
    joy_world_destroy(world);
}

TEST(worlds_of_extreme_values_stay_finite_and_survive_saving) {
    for (int i = 0; i < 250; i++) {
        run_wild_world();
    }
}

TEST(two_thousand_bodies_at_one_point_keep_to_the_pair_limit_and_their_floor) {
    enum { COUNT = 2000 };
    JoyWorld *world = earth();
    add(world, flat_ground());
    for (uint32_t i = 0; i < COUNT; i++) {
        add(world, shaped((JoyShapeType)(i % 3), 1.0f, xyz(0, 1, 0)));
    }
    run(world, 3);
    CHECK(world->pair_set.count <= MIN_PAIR_LIMIT + COUNT);
    CHECK(joy_heap_bytes() < 200U << 20);
    for (uint32_t slot = 1; slot <= COUNT; slot++) {
        JoyPose pose = joy_world_poses(world)[slot];
        CHECK(is_pose(pose) && pose.position.y > 0.0f && vec3_length(pose.position) < 5.0f);
    }
    joy_world_destroy(world);
}

TEST(pairs_past_max_contacts_pass_through_each_other_but_not_the_floor) {
    JoyWorldOptions options = joy_world_defaults();
    options.max_contacts = 1;
    JoyWorld *world = world_with(options);
    add(world, flat_ground());
    JoyBody bodies[3];
    for (int i = 0; i < 3; i++) {
        bodies[i] = add(world, cube(1.0f, xyz(0, 0.5 + 1.5 * i, 0)));
    }
    run(world, 180);
    int on_floor = 0;
    for (int i = 0; i < 3; i++) {
        CHECK(position_of(world, bodies[i]).y > 0.49f);
        on_floor += position_of(world, bodies[i]).y < 0.51f;
    }
    CHECK(on_floor >= 2);
    joy_world_destroy(world);
}

// One call of a script that grows every array of a world.
static JoyStatus scripted_call(JoyWorld *world, uint32_t call) {
    JoyBody body;
    JoyBodyOptions options =
        shaped((JoyShapeType)(call % 3), call % 7 == 1 ? 0.0f : 1.0f, xyz(call % 4, 0.5, call % 3));
    options.key = call;
    switch (call % 6) {
    case 0:
        options = slope(JOY_SHAPE_PLANE, 0.0, 0.5f);
        return joy_world_create_body(world, &options, &body);
    case 1:
    case 2:
        return joy_world_create_body(world, &options, &body);
    case 3:
        return try_car(world, plain_car(100.0f), &body);
    case 4:
        options.mass = call % 4 == 0 ? 0.0f : 2.0f;
        return joy_world_update_body(world, joy_world_find_body(world, call - 2), &options);
    default:
        return joy_world_tick(world, 1);
    }
}

// True if the allocator failed. In either case the call has been made in the end.
static bool call_with_little_memory(JoyWorld *world, uint32_t call, int32_t successes) {
    JoyCheckpoint *before = NULL;
    CHECK_OK(joy_world_checkpoint(world, &before));
    uint64_t hash = hash_of(world);
    joy_fail_allocations_after(successes);
    JoyStatus status = scripted_call(world, call);
    if (status != JOY_OK) {
        CHECK(status == JOY_OUT_OF_MEMORY && joy_world_error(world)->status == status);
        if (joy_world_tick(world, 0) == JOY_POISONED) {
            CHECK(call % 6 == 5 && scripted_call(world, 0) == JOY_POISONED);
            (void)distance_along(world, xyz(0, 5, 0), xyz(0, -5, 0));
            CHECK_OK(joy_world_restore(world, before));
        }
        CHECK(hash_of(world) == hash);
    }
    joy_fail_allocations_after(-1);
    CHECK(status == JOY_OK || scripted_call(world, call) == JOY_OK);
    joy_checkpoint_destroy(before);
    return status != JOY_OK;
}

TEST(each_failed_allocation_changes_nothing_or_poisons_until_a_restore) {
    enum { CALLS = 36 };
    JoyWorld *twin = earth();
    int failed_steps = 0;
    for (uint32_t call = 0; call < CALLS; call++) {
        CHECK_OK(scripted_call(twin, call));
        bool failed = true;
        for (int32_t successes = 0; failed; successes++) {
            JoyWorld *world = earth();
            for (uint32_t earlier = 0; earlier < call; earlier++) {
                CHECK_OK(scripted_call(world, earlier));
            }
            failed = call_with_little_memory(world, call, successes);
            failed_steps += failed && call % 6 == 5;
            CHECK(hash_of(world) == hash_of(twin));
            joy_world_destroy(world);
        }
    }
    CHECK(failed_steps > 0);
    joy_world_destroy(twin);
}

TEST(a_world_that_cannot_be_allocated_leaves_nothing_behind) {
    JoyWorldOptions options = joy_world_defaults();
    JoyWorld *world = NULL;
    JoyError error;
    int32_t successes = 0;
    for (; !world; successes++) {
        joy_fail_allocations_after(successes);
        JoyStatus status = joy_world_create(&options, &world, &error);
        CHECK(status == (world ? JOY_OK : JOY_OUT_OF_MEMORY));
    }
    CHECK(successes > 1);
    joy_world_destroy(world);
}
