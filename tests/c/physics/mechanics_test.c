// Bodies in flight and in collisions, against the laws of motion.
#include "physics/rig.h"

static JoyVec3 box_inertia(const JoyBodyOptions *box) {
    JoyVec3 square = vec3_mul(box->half_extents, box->half_extents);
    return vec3_scale(xyz(square.y + square.z, square.x + square.z, square.x + square.y),
                      box->mass / 3.0f);
}

// Of a box or a sphere, about its own centre.
static JoyVec3 spin_momentum(const JoyBodyOptions *body) {
    JoyVec3 inertia = body->shape == JOY_SHAPE_BOX
                          ? box_inertia(body)
                          : vec3_splat(0.4f * body->mass * body->radius * body->radius);
    JoyQuat q = body->quaternion;
    return quat_rotate(q, vec3_mul(inertia, quat_unrotate(q, body->angular_velocity)));
}

typedef struct Totals {
    JoyVec3 momentum, angular_momentum;
    float energy;
} Totals;

static Totals totals_of(const JoyWorld *world) {
    JoyBody bodies[2];
    joy_world_bodies(world, bodies);
    Totals sum = {0};
    for (uint32_t i = 0; i < joy_world_body_count(world); i++) {
        JoyBodyOptions body = options_of(world, bodies[i]);
        JoyVec3 momentum = vec3_scale(body.velocity, body.mass);
        JoyVec3 spin = spin_momentum(&body);
        sum.momentum = vec3_add(sum.momentum, momentum);
        sum.angular_momentum =
            vec3_add(sum.angular_momentum, vec3_add(spin, vec3_cross(body.position, momentum)));
        sum.energy +=
            0.5f * (vec3_dot(momentum, body.velocity) + vec3_dot(spin, body.angular_velocity));
    }
    return sum;
}

TEST(free_fall_follows_the_parabola_whatever_the_mass) {
    JoyWorld *world = earth();
    const float masses[] = {0.001f, 1.0f, 1e6f};
    const float scales[] = {1.0f, -0.5f, 2.0f};
    JoyBody bodies[3];
    for (int i = 0; i < 3; i++) {
        JoyBodyOptions options = undamped(ball(masses[i], xyz(0, 0, 5 * i)));
        options.velocity = xyz(3, 4, 0);
        options.gravity_scale = scales[i];
        bodies[i] = add(world, options);
    }
    run(world, 120);
    for (int i = 0; i < 3; i++) {
        double g = GRAVITY * scales[i];
        // Semi-implicit Euler with substep h runs ahead of the parabola by g t h / 2.
        CHECK_VECTOR(position_of(world, bodies[i]), xyz(6, 8 - 2 * g - g / 240, 5 * i), 1e-3);
        CHECK_VECTOR(velocity_of(world, bodies[i]), xyz(3, 4 - 2 * g, 0), 1e-3);
    }
    joy_world_destroy(world);
}

TEST(forces_add_up_and_last_for_one_fixed_step) {
    JoyWorld *world = space();
    JoyBody body = add(world, undamped(cube(1.0f, VEC3_ZERO)));
    CHECK_OK(joy_world_apply_force(world, body, xyz(20, 0, 0), NULL));
    CHECK(feed(world, STEP / 2) == 0);
    CHECK_OK(joy_world_apply_force(world, body, xyz(40, 0, 0), NULL));
    CHECK_VECTOR(velocity_of(world, body), VEC3_ZERO, 0.0);
    run(world, 30);
    CHECK_VECTOR(velocity_of(world, body), xyz(1, 0, 0), 0.001);
    CHECK_VECTOR(spin_of(world, body), VEC3_ZERO, 0.0);
    joy_world_destroy(world);
}

TEST(loads_at_a_point_also_turn_the_body) {
    for (int as_force = 0; as_force < 2; as_force++) {
        JoyWorld *world = space();
        JoyBody body = add(world, undamped(ball(2.0f, xyz(5, 0, 0))));
        JoyVec3 point = xyz(5.5, 0, 0);
        if (as_force) {
            CHECK_OK(joy_world_apply_force(world, body, xyz(0, 60, 0), &point));
            run(world, 1);
        } else {
            CHECK_OK(joy_world_apply_impulse(world, body, xyz(0, 1, 0), &point));
        }
        CHECK_VECTOR(velocity_of(world, body), xyz(0, 0.5, 0), 1e-5);
        CHECK_VECTOR(spin_of(world, body), xyz(0, 0, 0.5 / (0.4 * 2 * 0.25)), 1e-5);
        joy_world_destroy(world);
    }
}

TEST(torque_meets_the_inertia_about_each_axis_of_a_turned_box) {
    for (int axis = 0; axis < 3; axis++) {
        JoyWorld *world = space();
        JoyBodyOptions options = undamped(cube(3.0f, VEC3_ZERO));
        options.half_extents = xyz(0.5, 1, 2);
        options.rotation = xyz(0.3, -0.7, 1.1);
        JoyBody body = add(world, options);
        JoyVec3 local = xyz(axis == 0, axis == 1, axis == 2);
        JoyVec3 direction = quat_rotate(quaternion_of(world, body), local);
        float inertia = vec3_dot(local, box_inertia(&options));
        for (int i = 0; i < 60; i++) {
            CHECK_OK(joy_world_apply_torque(world, body, direction));
            run(world, 1);
        }
        CHECK_VECTOR(spin_of(world, body), vec3_scale(direction, 1.0f / inertia), 1e-4);
        CHECK_OK(joy_world_apply_angular_impulse(world, body, vec3_negate(direction)));
        CHECK_VECTOR(spin_of(world, body), VEC3_ZERO, 1e-4);
        CHECK_VECTOR(position_of(world, body), VEC3_ZERO, 0.0);
        joy_world_destroy(world);
    }
}

TEST(damping_is_the_fraction_lost_in_a_second) {
    const float dampings[] = {0.01f, 0.1f, 0.5f, 1.0f};
    for (size_t i = 0; i < COUNT_OF(dampings); i++) {
        JoyWorld *world = space();
        JoyBodyOptions options = ball(1.0f, VEC3_ZERO);
        options.linear_damping = options.angular_damping = dampings[i];
        options.velocity = options.angular_velocity = xyz(1, 0, 0);
        JoyBody body = add(world, options);
        run(world, 1);
        double rate = fmin(-log(1.0 - dampings[i]), 1e6);
        CHECK_NEAR(velocity_of(world, body).x * (1.0 + STEP * rate), 1.0, 1e-6);
        run(world, 59);
        double kept = 1.0 - dampings[i];
        CHECK_NEAR(velocity_of(world, body).x, kept, 0.02 * kept);
        CHECK_NEAR(spin_of(world, body).x, kept, 0.02 * kept);
        joy_world_destroy(world);
    }
}

TEST(a_steady_spin_turns_by_its_rate_times_the_time) {
    const float rates[] = {0.01f, 1.0f, 100.0f, 700.0f};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        JoyWorld *world = space();
        JoyBodyOptions options = undamped(cube(1.0f, VEC3_ZERO));
        options.angular_velocity.z = rates[i];
        JoyBody body = add(world, options);
        run(world, 60);
        CHECK_NEAR(rotation_of(world, body).z, remainder(rates[i], 2 * JOY_PI), 1e-4 * rates[i]);
        joy_world_destroy(world);
    }
}

TEST(a_box_spun_about_its_middle_axis_flips_and_keeps_energy_and_angular_momentum) {
    JoyWorld *world = space();
    JoyBodyOptions options = undamped(cube(1.0f, VEC3_ZERO));
    options.half_extents = xyz(0.1, 0.3, 0.6);
    options.angular_velocity = xyz(0.1, 5, 0.1);
    JoyBody body = add(world, options);
    Totals before = totals_of(world);
    float lowest = 1.0f;
    float drift = 0.0f;
    for (int i = 0; i < 600; i++) {
        run(world, 1);
        lowest = float_min(lowest, frame_of_quat(quaternion_of(world, body)).y.y);
        JoyVec3 change = vec3_sub(totals_of(world).angular_momentum, before.angular_momentum);
        drift = float_max(drift, vec3_length(change) / vec3_length(before.angular_momentum));
    }
    CHECK(lowest < -0.9f);
    CHECK_NEAR(totals_of(world).energy / before.energy, 1.0, 0.01);
    CHECK_NEAR(drift, 0.0, 0.1);
    joy_world_destroy(world);
}

TEST(a_head_on_collision_follows_the_product_of_the_restitutions) {
    const float restitutions[] = {0.0f, 0.5f, 1.0f};
    for (uint32_t i = 0; i < 6; i++) {
        JoyWorld *world = space();
        JoyShapeType shape = i < 3 ? JOY_SHAPE_SPHERE : JOY_SHAPE_BOX;
        JoyBodyOptions light = undamped(shaped(shape, 1.0f, xyz(-2.03, 0, 0)));
        JoyBodyOptions heavy = undamped(shaped(shape, 3.0f, VEC3_ZERO));
        light.velocity.x = 4.0f;
        light.restitution = heavy.restitution = restitutions[i % 3];
        JoyBody a = add(world, light);
        JoyBody b = add(world, heavy);
        run(world, 60);
        double e = light.restitution * heavy.restitution;
        CHECK_VECTOR(velocity_of(world, a), xyz(1 - 3 * e, 0, 0), 0.04);
        CHECK_VECTOR(velocity_of(world, b), xyz(1 + e, 0, 0), 0.04);
        joy_world_destroy(world);
    }
}

TEST(glancing_collisions_keep_both_momenta_and_make_no_energy) {
    float worst_turning = 0.0f;
    float most_energy = 0.0f;
    for (uint32_t i = 0; i < 100; i++) {
        JoyWorld *world = space();
        JoyBody first = {0};
        for (int side = -1; side <= 1; side += 2) {
            JoyBodyOptions options = undamped(
                shaped((JoyShapeType)random_below(2), 1.0f, xyz(1.2 * side, 0.25 * side, 0)));
            options.mass = test_random(1.0f, 4.0f);
            options.rotation = random_vector(3.0f);
            options.angular_velocity = random_vector(2.0f);
            options.velocity.x = -3.0f * (float)side;
            options.restitution = i % 2 ? 0.8f : 0.0f;
            JoyBody body = add(world, options);
            first = side < 0 ? body : first;
        }
        Totals before = totals_of(world);
        run(world, 40);
        Totals after = totals_of(world);
        CHECK(velocity_of(world, first).x < 2.9f);
        CHECK_VECTOR(after.momentum, before.momentum, 1e-4);
        JoyVec3 change = vec3_sub(after.angular_momentum, before.angular_momentum);
        // Lever arms hold for a step, in which the bodies close by 6 m/s times its length.
        JoyVec3 impulse = vec3_scale(vec3_sub(velocity_of(world, first), xyz(3, 0, 0)),
                                     joy_world_body_mass(world, first));
        worst_turning =
            float_max(worst_turning, vec3_length(change) / (vec3_length(impulse) * 6 * STEP));
        most_energy = float_max(most_energy, after.energy / before.energy);
        joy_world_destroy(world);
    }
    CHECK_NEAR(most_energy, 0.0, 1.0);
    CHECK_NEAR(worst_turning, 0.0, 1.0);
}

// Runs until the body next stops rising, and returns the height of its underside there.
static float next_peak(JoyWorld *world, JoyBody body) {
    float peak = 0.0f;
    for (int i = 0; i < 600; i++) {
        bool was_rising = velocity_of(world, body).y > 0.0f;
        run(world, 1);
        peak = was_rising ? float_max(peak, position_of(world, body).y - 0.5f) : peak;
        if (was_rising && velocity_of(world, body).y <= 0.0f) {
            break;
        }
    }
    return peak;
}

static JoyBody drop(JoyWorld *world, JoyShapeType shape, JoyShapeType floor, float restitution) {
    JoyBodyOptions ground = slope(floor, 0.0, 0.5f);
    ground.restitution = 1.0f;
    add(world, ground);
    JoyBodyOptions options = undamped(shaped(shape, 1.0f, xyz(0, 2.5, 0)));
    options.restitution = restitution;
    return add(world, options);
}

TEST(a_ball_bounces_to_its_height_times_the_restitution_squared) {
    for (int i = 0; i < 4; i++) {
        JoyWorld *world = earth();
        float e = i % 2 ? 0.8f : 0.5f;
        JoyBody body = drop(world, JOY_SHAPE_SPHERE, i < 2 ? JOY_SHAPE_BOX : JOY_SHAPE_PLANE, e);
        CHECK_NEAR(next_peak(world, body), 2 * e * e, 0.05 * 2 * e * e);
        run(world, 600);
        CHECK_VECTOR(velocity_of(world, body), VEC3_ZERO, 1e-3);
        joy_world_destroy(world);
    }
}

TEST(a_perfect_ball_neither_gains_nor_loses_height_in_twenty_bounces) {
    JoyWorld *world = earth();
    JoyBody body = drop(world, JOY_SHAPE_SPHERE, JOY_SHAPE_BOX, 1.0f);
    for (int i = 0; i < 20; i++) {
        CHECK_NEAR(next_peak(world, body), 1.91, 0.11);
    }
    joy_world_destroy(world);
}

TEST(a_level_box_bounces_level) {
    JoyWorld *world = earth();
    JoyBody body = drop(world, JOY_SHAPE_BOX, JOY_SHAPE_BOX, 0.8f);
    CHECK_NEAR(next_peak(world, body), 1.28, 0.064);
    CHECK_VECTOR(spin_of(world, body), VEC3_ZERO, 0.05);
    CHECK_NEAR(hypot(velocity_of(world, body).x, velocity_of(world, body).z), 0.0, 0.02);
    joy_world_destroy(world);
}

TEST(a_level_box_lands_where_it_was_dropped) {
    JoyWorld *world = earth();
    JoyBody body = drop(world, JOY_SHAPE_BOX, JOY_SHAPE_BOX, 0.0f);
    run(world, 120);
    CHECK_VECTOR(position_of(world, body), xyz(0, 0.5, 0), 0.01);
    joy_world_destroy(world);
}
