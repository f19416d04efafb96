// Raycast vehicles: options, springs, tyres and what can be read of them.
#include "physics/rig.h"

// Four springs of 30 N/m for each kg share the weight.
#define SAG (GRAVITY / 120)
#define RIDE_HEIGHT (0.35 + 0.3 - SAG)

static JoyBody parked(JoyWorld *world, Car car) {
    add(world, flat_ground());
    JoyBody vehicle = add_car(world, car);
    run(world, 60);
    return vehicle;
}

static JoyWheelState wheel_state(const JoyWorld *world, JoyBody vehicle, uint32_t wheel) {
    JoyWheelState state;
    CHECK(joy_world_wheel_state(world, vehicle, wheel, &state));
    return state;
}

TEST(vehicle_defaults_are_the_documented_ones) {
    JoyVehicleOptions vehicle = joy_vehicle_defaults();
    CHECK(vehicle.tuning.engine_force == 400.0f && vehicle.tuning.max_steer == 0.45f);
    CHECK(vehicle.tuning.brake_force == 20.0f && vehicle.friction_slip == 5.0f);
    JoyWheelOptions wheel = joy_wheel_defaults();
    CHECK(wheel.radius == 0.35f && !wheel.steering && !wheel.driven && !wheel.brake);
    CHECK(wheel.suspension_rest_length == 0.3f && wheel.suspension_stiffness == 30.0f);
    CHECK(wheel.damping_compression == 4.4f && wheel.damping_relaxation == 2.3f);
    CHECK(wheel.max_suspension_travel == 0.3f && wheel.max_suspension_force == 100000.0f);
    CHECK(!wheel.has_friction_slip && wheel.roll_influence == 0.01f);
}

TEST(vehicle_options_are_checked_in_order_and_named) {
    JoyWorld *world = earth();
    Car car = plain_car(100.0f);
    JoyWheelOptions *wheel = &car.wheels[2];
    wheel->has_friction_slip = true;
    const struct {
        float *field;
        float bad;
        const char *path;
    } last_to_first[] = {
        {&car.wheels[3].radius, -1.0f, "wheels[3].radius"},
        {&wheel->roll_influence, 1.01f, "wheels[2].rollInfluence"},
        {&wheel->friction_slip, -1.0f, "wheels[2].frictionSlip"},
        {&wheel->max_suspension_force, INFINITY, "wheels[2].maxSuspensionForce"},
        {&wheel->max_suspension_travel, -1.0f, "wheels[2].maxSuspensionTravel"},
        {&wheel->damping_relaxation, -1.0f, "wheels[2].dampingRelaxation"},
        {&wheel->damping_compression, NAN, "wheels[2].dampingCompression"},
        {&wheel->suspension_stiffness, -1.0f, "wheels[2].suspensionStiffness"},
        {&wheel->suspension_rest_length, -1.0f, "wheels[2].suspensionRestLength"},
        {&wheel->radius, 0x1p-53f, "wheels[2].radius"},
        {&wheel->position.y, NAN, "wheels[2].position"},
        {&car.options.friction_slip, -1.0f, "frictionSlip"},
        {&car.options.tuning.brake_force, -1.0f, "brakeForce"},
        {&car.options.tuning.max_steer, 1.571f, "maxSteer"},
        {&car.options.tuning.engine_force, -1.0f, "engineForce"},
        {&car.chassis.mass, 0.0f, "mass"},
    };
    JoyBody vehicle;
    for (size_t i = 0; i < COUNT_OF(last_to_first); i++) {
        *last_to_first[i].field = last_to_first[i].bad;
        CHECK_REFUSED(world, try_car(world, car, &vehicle), last_to_first[i].path);
    }
    car = plain_car(100.0f);
    car.options.wheel_count = 0;
    CHECK_REFUSED(world, try_car(world, car, &vehicle), "wheels");
    car.options.wheel_count = JOY_MAX_WHEELS + 1;
    CHECK(try_car(world, car, &vehicle) == JOY_LIMIT_EXCEEDED);
    CHECK(joy_world_body_count(world) == 0 && joy_world_vehicle_count(world) == 0);
    joy_world_destroy(world);
}

TEST(vehicle_calls_refuse_plain_bodies_and_a_chassis_stays_dynamic) {
    JoyWorld *world = earth();
    JoyBody crate = add(world, cube(1.0f, xyz(9, 0, 0)));
    JoyBody car = add_car(world, plain_car(100.0f));
    JoyVehicleTuning tuning = {1.0f, 2.0f, 1.0f};
    CHECK_REFUSED(world, joy_world_set_vehicle_input(world, crate, (JoyVehicleInput){0}),
                  "vehicle");
    CHECK_REFUSED(world, joy_world_set_vehicle_tuning(world, crate, tuning), "vehicle");
    CHECK_REFUSED(world, joy_world_set_vehicle_tuning(world, car, tuning), "maxSteer");
    CHECK_REFUSED(world, joy_world_set_vehicle_input(world, car, (JoyVehicleInput){0, NAN, 0}),
                  "steer");
    CHECK(!joy_world_is_vehicle(world, crate) && !joy_world_vehicle_tuning(world, crate, &tuning));
    CHECK(joy_world_wheel_transforms(world, crate, NULL) == 0);
    JoyWheelState state;
    CHECK(!joy_world_wheel_state(world, car, 4, &state));
    JoyBodyOptions options = options_of(world, car);
    options.mass = 0.0f;
    CHECK_REFUSED(world, joy_world_update_body(world, car, &options), "mass");
    options.kinematic = true;
    CHECK_REFUSED(world, joy_world_update_body(world, car, &options), "kinematic");
    joy_world_destroy(world);
}

TEST(a_parked_car_stands_still_at_the_height_its_springs_give_whatever_its_mass) {
    for (int i = 0; i < 3; i++) {
        JoyWorld *world = earth();
        JoyBody car = parked(world, plain_car((const float[]){5.0f, 180.0f, 20000.0f}[i]));
        run(world, 180);
        CHECK_VECTOR(position_of(world, car), xyz(0, RIDE_HEIGHT, 0), 0.002);
        CHECK_NEAR(joy_world_vehicle_speed(world, car), 0.0, 1e-3);
        JoyWheelState state = wheel_state(world, car, 1);
        CHECK(joy_world_slot_of(world, state.ground) == 0 && state.slip == 0.0f);
        CHECK_VECTOR(state.point, xyz(-0.8, 0, 1), 0.002);
        CHECK_VECTOR(state.normal, xyz(0, 1, 0), 1e-6);
        CHECK_NEAR(state.compression, SAG, 0.002);
        joy_world_destroy(world);
    }
}

TEST(throttle_drives_straight_ahead_and_the_brake_slows) {
    JoyWorld *world = earth();
    JoyBody car = parked(world, plain_car(180.0f));
    CHECK(joy_world_grounded_wheel_count(world, car) == 4);
    drive(world, car, 1, 0, 0);
    run(world, 120);
    CHECK(position_of(world, car).z > 2.0f && fabsf(position_of(world, car).x) < 0.25f);
    float speed = joy_world_vehicle_speed(world, car);
    CHECK_NEAR(speed, 2 * 1600.0 / 180, 0.4);
    drive(world, car, 0, 0, 1);
    run(world, 60);
    CHECK_NEAR(joy_world_vehicle_speed(world, car), 0.0, speed / 2);
    joy_world_destroy(world);
}

TEST(positive_steer_turns_toward_positive_x) {
    JoyWorld *world = earth();
    JoyBody car = parked(world, plain_car(180.0f));
    drive(world, car, 1, 1, 0);
    run(world, 120);
    CHECK(position_of(world, car).x > 0.5f);
    CHECK(rotation_of(world, car).y > 0.1f);
    joy_world_destroy(world);
}

TEST(a_slow_car_follows_the_circle_that_its_steering_gives) {
    JoyWorld *world = earth();
    JoyBody car = parked(world, plain_car(180.0f));
    drive(world, car, 0.1f, 0.5f, 0);
    run(world, 180);
    double radius = joy_world_vehicle_speed(world, car) / spin_of(world, car).y;
    CHECK_NEAR(radius, hypot(2 / tan(0.2), 1), 1.0);
    joy_world_destroy(world);
}

TEST(wheels_with_no_flags_ignore_the_input) {
    JoyWorld *world = earth();
    Car options = plain_car(180.0f);
    for (int i = 0; i < 4; i++) {
        options.wheels[i].steering = options.wheels[i].driven = options.wheels[i].brake = false;
    }
    JoyBody car = parked(world, options);
    drive(world, car, 1, 1, 0);
    run(world, 60);
    CHECK_NEAR(position_of(world, car).z, 0.0, 0.01);
    drive(world, car, 0, 1, 1);
    CHECK_OK(joy_world_set_body_velocity(world, car, xyz(0, 0, -5)));
    run(world, 60);
    CHECK_VECTOR(velocity_of(world, car), xyz(0, 0, -4.95), 0.01);
    CHECK_NEAR(joy_world_vehicle_speed(world, car), 4.95, 0.01);
    joy_world_destroy(world);
}

TEST(input_is_clamped_and_throttle_overrides_the_brake) {
    JoyVec3 ends[2];
    for (int i = 0; i < 2; i++) {
        JoyWorld *world = earth();
        JoyBody car = parked(world, plain_car(180.0f));
        i ? drive(world, car, -7, 9, 3) : drive(world, car, -1, 1, 0);
        run(world, 30);
        drive(world, car, 0, 0, i ? -1.0f : 0.0f);
        run(world, 30);
        ends[i] = position_of(world, car);
        joy_world_destroy(world);
    }
    CHECK(ends[0].z < -1.0f);
    CHECK_VECTOR(ends[1], ends[0], 0.0);
}

TEST(tuning_takes_effect_with_the_next_input) {
    JoyWorld *world = earth();
    JoyBody car = parked(world, plain_car(180.0f));
    drive(world, car, 1, 0, 0);
    JoyVehicleTuning tuning = {0.0f, 0.1f, 3.0f};
    CHECK_OK(joy_world_set_vehicle_tuning(world, car, tuning));
    CHECK(joy_world_vehicle_tuning(world, car, &tuning) && tuning.brake_force == 3.0f);
    run(world, 30);
    CHECK_NEAR(velocity_of(world, car).z, 800.0 / 180, 0.1);
    drive(world, car, 1, 0, 0);
    run(world, 30);
    CHECK_NEAR(velocity_of(world, car).z, 800.0 / 180, 0.1);
    // Four wheels each take 3 N s in each of 30 steps.
    float before = velocity_of(world, car).z;
    drive(world, car, 0, 0, 1);
    run(world, 30);
    CHECK_NEAR(before - velocity_of(world, car).z, 360.0 / 180, 0.05);
    joy_world_destroy(world);
}

TEST(grip_limits_the_drive_to_twice_the_friction_and_a_wheel_may_have_its_own) {
    JoyWorld *world = earth();
    Car options = plain_car(180.0f);
    for (int i = 0; i < 4; i++) {
        options.wheels[i].has_friction_slip = true;
        options.wheels[i].friction_slip = 0.1f;
    }
    JoyBody car = parked(world, options);
    run(world, 60);
    drive(world, car, 1, 0, 0);
    run(world, 60);
    CHECK_NEAR(velocity_of(world, car).z, 2 * 0.1 * GRAVITY, 0.04);
    CHECK(wheel_state(world, car, 0).slip > 0.5f);
    joy_world_destroy(world);
}

TEST(springs_are_capped_by_their_force_and_their_travel) {
    for (int by_travel = 0; by_travel < 2; by_travel++) {
        JoyWorld *world = earth();
        add(world, flat_ground());
        Car options = plain_car(100.0f);
        options.chassis = undamped(options.chassis);
        options.chassis.position.y = 0.45f;
        for (int i = 0; i < 4; i++) {
            options.wheels[i].max_suspension_force = by_travel ? 1e5f : 150.0f;
            options.wheels[i].max_suspension_travel = by_travel ? 0.05f : 0.3f;
        }
        JoyBody car = add_car(world, options);
        run(world, 1);
        CHECK_NEAR(velocity_of(world, car).y, (6 - GRAVITY) / 60, 1e-5);
        joy_world_destroy(world);
    }
}

TEST(roll_influence_sets_how_far_cornering_leans_the_chassis) {
    float leans[2];
    for (int i = 0; i < 2; i++) {
        JoyWorld *world = earth();
        Car options = plain_car(180.0f);
        for (int wheel = 0; wheel < 4; wheel++) {
            options.wheels[wheel].roll_influence = (float)i;
        }
        JoyBody car = parked(world, options);
        CHECK_OK(joy_world_set_body_velocity(world, car, xyz(0, 0, 6)));
        drive(world, car, 0, 0.5f, 0);
        run(world, 90);
        leans[i] = frame_of_quat(quaternion_of(world, car)).x.y;
        // The moment m a h against four springs of 30 m N/m, each 0.8 m out.
        double sideways = joy_world_vehicle_speed(world, car) * spin_of(world, car).y;
        CHECK_NEAR(leans[i], i * sideways * RIDE_HEIGHT / (120 * 0.64), 0.005);
        joy_world_destroy(world);
    }
    CHECK(leans[1] > 0.015f);
}

static Car saloon(float grip, float brake_force) {
    Car car = plain_car(1200.0f);
    car.options.friction_slip = grip;
    car.options.tuning.brake_force = brake_force;
    return car;
}

// Holding 1,200 kg on 15 degrees takes 12.7 N s from each wheel in a step.
TEST(a_braked_car_neither_creeps_nor_shakes_on_a_slope_whichever_way_it_faces) {
    const float brakes[] = {20.0f, 100.0f, 1e5f};
    for (size_t i = 0; i < 4 * COUNT_OF(brakes); i++) {
        JoyWorld *world = earth();
        double angle = JOY_PI / 12;
        add(world, slope(JOY_SHAPE_BOX, angle, 0.6f));
        Car options = saloon(1.0f, brakes[i / 4]);
        options.chassis.position = xyz(-RIDE_HEIGHT * sin(angle), RIDE_HEIGHT * cos(angle), 0);
        options.chassis.rotation = xyz(0, (const double[]){0, -2, 2, 1}[i % 4] * JOY_PI / 4, angle);
        JoyBody car = add_car(world, options);
        drive(world, car, 0, 0, 1);
        run(world, 120);
        JoyVec3 settled = position_of(world, car);
        float shaking = 0.0f;
        for (int step = 0; step < 1800; step++) {
            run(world, 1);
            shaking = float_max(shaking, joy_world_vehicle_speed(world, car));
            shaking = float_max(shaking, vec3_length(spin_of(world, car)));
        }
        CHECK_NEAR(vec3_length(vec3_sub(position_of(world, car), settled)), 0.0, 0.01);
        CHECK_NEAR(vec3_length(vec3_sub(settled, options.chassis.position)), 0.0, 0.05);
        CHECK_NEAR(shaking, 0.0, 0.005);
        joy_world_destroy(world);
    }
}

TEST(a_lorry_stands_still_across_a_slope_on_any_number_of_wheels) {
    const uint32_t counts[] = {6, 10, 18, JOY_MAX_WHEELS};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        JoyWorld *world = earth();
        add(world, slope(JOY_SHAPE_BOX, 0.1, 0.6f));
        Car lorry = plain_car(5000.0f);
        lorry.chassis.half_extents = xyz(1, 0.4, 4);
        lorry.chassis.rotation.z = 0.1f;
        JoyWheelOptions wheels[JOY_MAX_WHEELS];
        uint32_t axles = counts[i] / 2;
        float share = 2.0f / (float)axles;
        for (uint32_t at = 0; at < counts[i]; at++) {
            uint32_t axle = at / 2;
            wheels[at] = lorry.wheels[0];
            wheels[at].position = xyz(at % 2 ? 1 : -1, -0.2, 6.0 * axle / (axles - 1) - 3);
            wheels[at].suspension_stiffness *= share;
            wheels[at].damping_compression *= share;
            wheels[at].damping_relaxation *= share;
        }
        lorry.options.wheels = wheels;
        lorry.options.wheel_count = counts[i];
        JoyBody vehicle;
        CHECK_OK(joy_world_create_vehicle(world, &lorry.chassis, &lorry.options, &vehicle));
        drive(world, vehicle, 0, 0, 1);
        run(world, 300);
        CHECK(joy_world_grounded_wheel_count(world, vehicle) == counts[i]);
        CHECK_NEAR(joy_world_vehicle_speed(world, vehicle), 0.0, 0.005);
        joy_world_destroy(world);
    }
}

// v^2 / (2 mu g) is 40.8 m.
TEST(grip_limits_braking_however_strong_the_brakes) {
    const float brakes[] = {20.0f, 24.0f, 25.0f, 28.0f, 32.0f, 40.0f, 100.0f, 1e5f};
    for (size_t i = 0; i < 2 * COUNT_OF(brakes); i++) {
        JoyWorld *world = earth();
        Car options = saloon(0.5f, brakes[i / 2]);
        options.chassis.linear_damping = i % 2 ? 0.0f : options.chassis.linear_damping;
        JoyBody car = parked(world, options);
        run(world, 120);
        CHECK_OK(joy_world_set_body_velocity(world, car, xyz(0, 0, 20)));
        drive(world, car, 0, 0, 1);
        run(world, 480);
        CHECK_NEAR(position_of(world, car).z, 47.0, 7.0);
        CHECK_NEAR(position_of(world, car).x, 0.0, 0.1);
        CHECK_NEAR(joy_world_vehicle_speed(world, car), 0.0, 0.01);
        joy_world_destroy(world);
    }
}

TEST(wheels_push_back_on_dynamic_ground) {
    JoyWorld *world = earth();
    add(world, slope(JOY_SHAPE_PLANE, 0.0, 0.0f));
    JoyBodyOptions deck = undamped(cube(360.0f, xyz(0, 0.1, 0)));
    deck.half_extents = xyz(3, 0.1, 20);
    JoyBody raft = add(world, deck);
    Car options = plain_car(180.0f);
    options.chassis = undamped(options.chassis);
    JoyBody car = add_car(world, options);
    run(world, 120);
    CHECK(wheel_state(world, car, 0).ground.id == raft.id);
    drive(world, car, 0.5f, 0, 0);
    run(world, 60);
    CHECK_NEAR(velocity_of(world, car).z, 800.0 / 180, 0.05);
    CHECK_NEAR(velocity_of(world, raft).z, -800.0 / 360, 0.05);
    drive(world, car, 0, 0, 0.25f);
    run(world, 180);
    CHECK_VECTOR(velocity_of(world, car), VEC3_ZERO, 0.01);
    CHECK_VECTOR(velocity_of(world, raft), VEC3_ZERO, 0.01);
    joy_world_destroy(world);
}

TEST(a_car_parked_on_light_planks_stays_calm) {
    const float masses[] = {2.0f, 20.0f, 200.0f};
    for (size_t i = 0; i < COUNT_OF(masses); i++) {
        JoyWorld *world = earth();
        for (int side = -1; side <= 1; side += 2) {
            JoyBodyOptions plank = cube(masses[i], xyz(0.8 * side, 0.05, 0));
            plank.half_extents = xyz(0.3, 0.05, 1.5);
            add(world, plank);
        }
        JoyBody car = parked(world, saloon(1.0f, 100.0f));
        drive(world, car, 0, 0, 1);
        run(world, 300);
        CHECK_VECTOR(position_of(world, car), xyz(0, 0.1 + RIDE_HEIGHT, 0), 0.01);
        CHECK_NEAR(joy_world_vehicle_speed(world, car), 0.0, 0.005);
        joy_world_destroy(world);
    }
}

TEST(a_braked_car_rides_a_platform_whether_it_is_given_a_velocity_or_targets) {
    for (int by_target = 0; by_target < 2; by_target++) {
        JoyWorld *world = earth();
        JoyBodyOptions deck = flat_ground();
        deck.kinematic = true;
        JoyBody ferry = add(world, deck);
        JoyBody car = add_car(world, plain_car(180.0f));
        drive(world, car, 0, 0, 1);
        JoyVec3 velocity = xyz(1, 0.5, 2);
        JoyVec3 seat = VEC3_ZERO;
        for (int step = 0; step < 780; step++) {
            JoyVec3 next = vec3_add_scaled(position_of(world, ferry), velocity, STEP);
            CHECK_OK(by_target ? joy_world_move_kinematic(world, ferry, (JoyPlacement){&next})
                               : joy_world_set_body_velocity(world, ferry, velocity));
            run(world, 1);
            seat = step == 180 ? vec3_sub(position_of(world, car), next) : seat;
        }
        CHECK_VECTOR(vec3_sub(position_of(world, car), position_of(world, ferry)), seat, 0.01);
        CHECK_NEAR(seat.y, 0.5 + RIDE_HEIGHT, 0.005);
        joy_world_destroy(world);
    }
}

TEST(wheel_rays_see_edits_at_once_and_follow_the_chassis_filter) {
    JoyWorld *world = earth();
    Car options = plain_car(180.0f);
    options.chassis.position.y = 0.55f;
    JoyBody car = add_car(world, options);
    JoyBody ground = add(world, flat_ground());
    CHECK(joy_world_grounded_wheel_count(world, car) == 0);
    run(world, 1);
    CHECK(joy_world_grounded_wheel_count(world, car) == 4);
    teleport(world, ground, xyz(0, -0.5, 200));
    run(world, 1);
    CHECK(joy_world_grounded_wheel_count(world, car) == 2);
    UPDATE(world, car, mask, 2);
    run(world, 1);
    CHECK(joy_world_grounded_wheel_count(world, car) == 0);
    UPDATE(world, ground, category, 2);
    run(world, 1);
    CHECK(wheel_state(world, car, 0).ground.id == ground.id);
    CHECK_OK(joy_world_remove_body(world, ground));
    add(world, cube(0.0f, xyz(50, 0, 0)));
    CHECK(wheel_state(world, car, 0).ground.id == 0.0);
    joy_world_destroy(world);
}

TEST(a_car_in_the_air_falls_like_any_body) {
    JoyWorld *world = earth();
    Car options = plain_car(180.0f);
    JoyBody car = add_car(world, options);
    options.chassis.position.x = 10.0f;
    JoyBody twin = add(world, options.chassis);
    drive(world, car, 1, 1, 1);
    run(world, 60);
    CHECK_VECTOR(velocity_of(world, car), velocity_of(world, twin), 0.0);
    CHECK_VECTOR(spin_of(world, car), VEC3_ZERO, 0.0);
    joy_world_destroy(world);
}

TEST(wheel_transforms_hang_below_their_mounts_steered_and_spun) {
    JoyWorld *world = earth();
    add(world, flat_ground());
    JoyBody car = add_car(world, plain_car(180.0f));
    JoyPose wheels[4];
    CHECK(joy_world_wheel_transforms(world, car, wheels) == 4);
    CHECK_VECTOR(wheels[3].position, xyz(-0.8, 1, -1), 1e-6);
    run(world, 1);
    joy_world_wheel_transforms(world, car, wheels);
    CHECK_NEAR(wheels[3].position.y, position_of(world, car).y - 0.3, 1e-6);
    run(world, 180);
    CHECK_OK(joy_world_set_body_velocity(world, car, xyz(0, 0, 0.35)));
    run(world, 60);
    drive(world, car, 0, 0.5f, 0);
    joy_world_wheel_transforms(world, car, wheels);
    float rolled = position_of(world, car).z;
    CHECK_VECTOR(wheels[0].position, xyz(0.8, 0.35, 1 + rolled), 1e-3);
    CHECK_VECTOR(joy_quat_to_euler(wheels[0].quaternion), xyz(rolled / 0.35, 0.2, 0), 0.005);
    CHECK_VECTOR(joy_quat_to_euler(wheels[2].quaternion), xyz(rolled / 0.35, 0, 0), 0.005);

    CHECK_OK(joy_world_present(world, 0.0));
    JoyPose earlier[4];
    CHECK(joy_world_interpolated_wheel_transforms(world, car, earlier) == 4);
    CHECK_NEAR(wheels[2].position.z - earlier[2].position.z, 0.35 * 0.99 / 60, 1e-4);
    CHECK_NEAR(earlier[2].quaternion.x, wheels[2].quaternion.x, 1e-5);

    // In the air each step turns a wheel 0.99 as far as the last.
    teleport(world, car, xyz(0, 100, 0));
    run(world, 30);
    joy_world_wheel_transforms(world, car, wheels);
    double coasted = 0.99 / 60 * 0.99 * (1 - pow(0.99, 30)) / 0.01;
    CHECK_NEAR(joy_quat_to_euler(wheels[2].quaternion).x, rolled / 0.35 + coasted, 0.005);
    joy_world_destroy(world);
}

TEST(removing_a_vehicle_leaves_the_others_their_own_wheels) {
    JoyWorld *world = earth();
    JoyBody cars[4];
    for (uint32_t i = 0; i < 4; i++) {
        if (i == 3) {
            CHECK_OK(joy_world_remove_body(world, cars[0]));
        }
        Car options = plain_car(100.0f);
        options.options.wheel_count = i + 1;
        options.wheels[i].position = xyz(i, 0, 0);
        cars[i] = add_car(world, options);
    }
    CHECK(joy_world_vehicle_count(world) == 3 && !joy_world_is_vehicle(world, cars[0]));
    CHECK(joy_world_set_vehicle_input(world, cars[0], (JoyVehicleInput){0}) == JOY_UNKNOWN_HANDLE);
    for (uint32_t i = 1; i < 4; i++) {
        JoyPose wheels[4];
        CHECK(joy_world_wheel_transforms(world, cars[i], wheels) == i + 1);
        CHECK_VECTOR(wheels[i].position, xyz(i, 1, 0), 0.0);
    }
    joy_world_destroy(world);
}
