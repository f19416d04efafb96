// Joints under great loads, in great numbers and in impossible positions.
#include "joint_rig.h"

#include "core/memory.h"

static JoyBodyOptions link_bar(void) { return bar(1, xyz(0.05, 0.25, 0.05), VEC3_ZERO); }

static double energy_of(const JoyWorld *world, const Chain *chain) {
    double energy = 0;
    for (int i = 0; i <= CHAIN_LINKS; i++) {
        JoyVec3 velocity = velocity_of(world, chain->bodies[i]);
        energy +=
            joy_world_body_mass(world, chain->bodies[i]) *
            (0.5 * vec3_dot(velocity, velocity) + GRAVITY * position_of(world, chain->bodies[i]).y);
    }
    return energy;
}

// The sum of all gaps at its worst, over the length of the ten links. The chain never gains energy.
static double stretch_of_chain(JoyJointType type, JoyBodyOptions link, double pitch, float load,
                               double angle, int steps) {
    JoyWorld *world = earth();
    Chain chain = add_chain(world, type, link, pitch, load, angle);
    CHECK_OK(joy_world_set_body_velocity(world, chain.bodies[CHAIN_LINKS], xyz(0, 0, 0.2 * angle)));
    double most_energy = energy_of(world, &chain) + 0.02 * load * GRAVITY * CHAIN_LINKS * pitch;
    double worst = 0;
    for (int step = 0; step < steps; step++) {
        run(world, 1);
        double gaps = 0;
        for (int i = 0; i <= CHAIN_LINKS; i++) {
            gaps += fabs(gap_of(world, chain.joints[i]) - (type == JOY_JOINT_DISTANCE ? pitch : 0));
        }
        worst = fmax(worst, gaps);
        CHECK(energy_of(world, &chain) < most_energy);
    }
    joy_world_destroy(world);
    return worst / (CHAIN_LINKS * pitch);
}

// It hangs, swings from level, and falls slack from above until it snaps taut.
TEST(a_hundred_kilograms_stretch_ten_links_of_one_by_under_two_percent) {
    static const double ANGLES[] = {0, JOY_PI / 2, 2.5};
    for (size_t i = 0; i < COUNT_OF(ANGLES); i++) {
        double angle = ANGLES[i];
        int steps = i < 2 ? 600 : 240;
        JoyBodyOptions bead = bob(1, 0.1f, VEC3_ZERO);
        JoyBodyOptions wire = bar(1, xyz(0.01, 0.1, 0.01), VEC3_ZERO);
        CHECK_NEAR(stretch_of_chain(JOY_JOINT_BALL, link_bar(), 0.5, 100, angle, steps), 0, 0.02);
        CHECK_NEAR(stretch_of_chain(JOY_JOINT_BALL, bead, 0.5, 100, angle, steps), 0, 0.02);
        CHECK_NEAR(stretch_of_chain(JOY_JOINT_BALL, wire, 0.2, 100, angle, steps), 0, 0.02);
        CHECK_NEAR(stretch_of_chain(JOY_JOINT_HINGE, link_bar(), 0.5, 100, angle, steps), 0, 0.02);
        CHECK_NEAR(stretch_of_chain(JOY_JOINT_DISTANCE, bead, 0.5, 100, angle, steps), 0, 0.02);
    }
}

TEST(so_do_ten_tonnes_that_swing) {
    CHECK_NEAR(stretch_of_chain(JOY_JOINT_BALL, link_bar(), 0.5, 1e4f, JOY_PI / 2, 300), 0, 0.02);
}

TEST(a_strand_follows_the_load_past_what_dangles_from_its_links) {
    JoyWorld *world = earth();
    Chain chain = add_chain(world, JOY_JOINT_BALL, link_bar(), 0.5, 100, 0);
    for (int i = 0; i < 2 * CHAIN_LINKS; i++) {
        JoyVec3 at = position_of(world, chain.bodies[i / 2]);
        JoyBody charm = add(world, bob(0.1f, 0.05f, vec3_add(at, xyz(0, -0.1, 0))));
        join(world, joint_at_point(JOY_JOINT_BALL, chain.bodies[i / 2], charm, at));
    }
    for (int step = 0; step < 120; step++) {
        run(world, 1);
        CHECK_NEAR(position_of(world, chain.bodies[CHAIN_LINKS]).y, -5.25, 0.1);
    }
    CHECK_NEAR(state_of(world, chain.joints[0]).force.y, 112 * GRAVITY, 1);
    joy_world_destroy(world);
}

TEST(a_hub_with_more_joints_than_colours_bears_them_all) {
    JoyWorld *world = earth();
    JoyBody hub = add(world, bob(50, 1, VEC3_ZERO));
    JoyJoint top = join(world, joint_at_point(JOY_JOINT_FIXED, THE_WORLD, hub, VEC3_ZERO));
    for (int i = 0; i < 80; i++) {
        JoyBody weight = add(world, bob(1, 0.1f, xyz(cos(i), -1, sin(i))));
        join(world, joint_at_point(JOY_JOINT_BALL, hub, weight, xyz(cos(i), 0, sin(i))));
    }
    run(world, 60);
    CHECK_VECTOR(state_of(world, top).force, xyz(0, 130 * GRAVITY, 0), 1);
    joy_world_destroy(world);
}

TEST(a_closed_ring_holds_together) {
    enum { BEADS = 9 };
    JoyWorld *world = earth();
    JoyBody beads[BEADS];
    JoyJoint joints[BEADS];
    double pitch = 2 * JOY_PI / BEADS;
    for (int i = 0; i < BEADS; i++) {
        beads[i] = add(world, bob(1, 0.3f, xyz(cos(i * pitch), 0, sin(i * pitch))));
    }
    for (int i = 0; i < BEADS; i++) {
        JoyVec3 between = xyz(cos((i + 0.5) * pitch), 0, sin((i + 0.5) * pitch));
        joints[i] =
            join(world, joint_at_point(JOY_JOINT_BALL, beads[i], beads[(i + 1) % BEADS], between));
    }
    join(world, joint_at_point(JOY_JOINT_BALL, THE_WORLD, beads[0], xyz(1, 0, 0)));
    for (int step = 0; step < 240; step++) {
        run(world, 1);
        CHECK_NEAR(gap_of(world, joints[step % BEADS]), 0, 0.02 * pitch);
    }
    joy_world_destroy(world);
}

static float top_speed(const JoyWorld *world, const JoyBody *bodies, int count) {
    float most = 0;
    for (int i = 0; i < count; i++) {
        most = fmaxf(most, vec3_length(velocity_of(world, bodies[i])));
    }
    return most;
}

// Its strands cross in every knot, and its knots are small enough to need steadying.
TEST(a_net_with_a_heavy_knot_comes_to_rest) {
    enum { SIDE = 8, KNOTS = SIDE * SIDE };
    JoyWorld *world = earth();
    JoyBody knots[KNOTS];
    for (int i = 0; i < KNOTS; i++) {
        int row = i / SIDE;
        int column = i % SIDE;
        JoyBodyOptions knot = bob(i == 36 ? 100 : 1, 0.1f, xyz(0.5 * column, 0, 0.5 * row));
        knot.linear_damping = knot.angular_damping = 0.7f;
        knots[i] = add(world, knot);
        JoyVec3 at = knot.position;
        if (column > 0) {
            join(world,
                 joint_at_point(JOY_JOINT_BALL, knots[i - 1], knots[i], xyz(at.x - 0.25, 0, at.z)));
        }
        if (row > 0) {
            join(world, joint_at_point(JOY_JOINT_BALL, knots[i - SIDE], knots[i],
                                       xyz(at.x, 0, at.z - 0.25)));
        }
        if (row % (SIDE - 1) == 0 && column % (SIDE - 1) == 0) {
            join(world, joint_at_point(JOY_JOINT_BALL, THE_WORLD, knots[i], at));
        }
    }
    run(world, 720);
    CHECK_NEAR(top_speed(world, knots, KNOTS), 0, 0.02);
    joy_world_destroy(world);
}

TEST(a_bridge_of_planks_with_a_joint_at_each_corner_bears_a_crate) {
    enum { PLANKS = 12 };
    JoyWorld *world = earth();
    JoyBody planks[PLANKS + 2] = {THE_WORLD};
    JoyJoint joints[PLANKS + 1][2];
    for (int i = 0; i <= PLANKS; i++) {
        JoyBodyOptions plank = cube(2, xyz(0.25 + 0.5 * i, 0, 0));
        plank.half_extents = xyz(0.24, 0.04, 0.6);
        plank.linear_damping = plank.angular_damping = 0.7f;
        planks[i + 1] = i < PLANKS ? add(world, plank) : THE_WORLD;
        for (int side = 0; side < 2; side++) {
            joints[i][side] =
                join(world, joint_at_point(JOY_JOINT_BALL, planks[i + (i == PLANKS)],
                                           planks[i + (i < PLANKS)], xyz(0.5 * i, 0, side - 0.5)));
        }
    }
    JoyBody crate = add(world, cube(80, xyz(2.5, 1, 0.1)));
    run(world, 600);
    CHECK_NEAR(top_speed(world, &crate, 1), 0, 0.02);
    double borne = 0;
    for (int side = 0; side < 2; side++) {
        borne += state_of(world, joints[0][side]).force.y +
                 state_of(world, joints[PLANKS][side]).force.y;
    }
    CHECK_NEAR(borne, (80 + 2 * PLANKS) * GRAVITY, 10);
    joy_world_destroy(world);
}

// Their limbs may swing for as long as their damping lets them, so it is high.
TEST(ragdolls_come_to_rest_within_their_limits) {
    enum { DOLLS = 4 };
    JoyWorld *world = earth();
    add(world, flat_ground());
    Ragdoll dolls[DOLLS];
    for (int i = 0; i < DOLLS; i++) {
        dolls[i] = add_ragdoll(
            world, (JoyPose){xyz(4 * i, 1.5, 0), joy_quat_from_euler(random_vector(3))});
        for (int part = 0; part < RAGDOLL_PARTS; part++) {
            UPDATE(world, dolls[i].bodies[part], angular_damping, 0.8f);
        }
    }
    run(world, 600);
    for (int step = 0; step < 20; step++) {
        run(world, 1);
        for (int i = 0; i < DOLLS; i++) {
            CHECK_NEAR(top_speed(world, dolls[i].bodies, RAGDOLL_PARTS), 0, 5e-3);
        }
    }
    for (int i = 0; i < DOLLS; i++) {
        for (int part = 1; part < RAGDOLL_PARTS; part++) {
            JoyJointOptions options = joint_options_of(world, dolls[i].joints[part]);
            JoyJointState state = state_of(world, dolls[i].joints[part]);
            CHECK_NEAR(gap_of(world, dolls[i].joints[part]), 0, 0.01);
            CHECK(state.position > options.limit_min - 0.05f &&
                  state.position < options.limit_max + 0.05f);
            CHECK(state.swing < options.swing_limit + 0.05f);
        }
    }
    joy_world_destroy(world);
}

TEST(a_ragdoll_thrown_at_a_thin_wall_stays_on_its_side) {
    JoyWorld *world = space();
    JoyBodyOptions wall = cube(0, xyz(5, 0, 0));
    wall.half_extents = xyz(0.01, 50, 50);
    add(world, wall);
    Ragdoll doll = add_ragdoll(world, (JoyPose){VEC3_ZERO, joy_quat_from_euler(random_vector(3))});
    for (int part = 0; part < RAGDOLL_PARTS; part++) {
        CHECK_OK(joy_world_set_body_velocity(world, doll.bodies[part], xyz(60, 0, 0)));
    }
    run(world, 60);
    for (int part = 0; part < RAGDOLL_PARTS; part++) {
        CHECK(position_of(world, doll.bodies[part]).x < 5);
    }
    joy_world_destroy(world);
}

TEST(a_chain_closes_up_after_a_teleport_without_a_blast) {
    for (JoyJointType type = JOY_JOINT_BALL; type <= JOY_JOINT_HINGE; type++) {
        JoyWorld *world = earth();
        Chain chain = add_chain(world, type, link_bar(), 0.5, 1, 1);
        teleport(world, chain.bodies[4], xyz(20, 5, 10));
        for (int step = 0; step < 300; step++) {
            run(world, 1);
            CHECK(top_speed(world, chain.bodies, CHAIN_LINKS + 1) < 40);
        }
        for (int i = 0; i <= CHAIN_LINKS; i++) {
            CHECK_NEAR(gap_of(world, chain.joints[i]), 0, 0.01);
        }
        joy_world_destroy(world);
    }
}

TEST(a_chain_too_short_for_its_span_stays_calm) {
    JoyWorld *world = earth();
    Chain chain = add_chain(world, JOY_JOINT_BALL, link_bar(), 0.5, 1, JOY_PI / 2);
    JoyJointOptions far = joy_joint_defaults();
    far.body_b = chain.bodies[CHAIN_LINKS];
    far.has_anchor_a = far.has_anchor_b = true;
    far.anchor_a = xyz(9, 0, 0);
    join(world, far);
    run(world, 60);
    for (int step = 0; step < 300; step++) {
        run(world, 1);
        CHECK(top_speed(world, chain.bodies, CHAIN_LINKS + 1) < 1);
    }
    joy_world_destroy(world);
}

TEST(a_chain_is_not_flung_when_its_load_goes_or_changes) {
    for (int change = 0; change < 3; change++) {
        JoyWorld *world = earth();
        Chain chain = add_chain(world, JOY_JOINT_BALL, link_bar(), 0.5, 1000, 0);
        run(world, 60);
        JoyBody load = chain.bodies[CHAIN_LINKS];
        if (change == 0) {
            CHECK_OK(joy_world_remove_body(world, load));
        } else {
            UPDATE(world, load, mass, change == 1 ? 0.01f : 0.0f);
        }
        for (int step = 0; step < 30; step++) {
            run(world, 1);
            CHECK_NEAR(top_speed(world, chain.bodies, CHAIN_LINKS), 0, 0.5);
        }
        joy_world_destroy(world);
    }
}

static double scale_within(float decades) { return pow(10, test_random(-decades, decades)); }

static JoyJointOptions wild_joint(JoyBody a, JoyBody b, float decades) {
    JoyJointOptions options = joy_joint_defaults();
    options.type = (JoyJointType)random_below(5);
    options.body_a = a;
    options.body_b = b;
    options.has_anchor_a = options.has_anchor_b = true;
    options.anchor_a = random_vector((float)scale_within(decades));
    options.anchor_b = random_vector((float)scale_within(decades));
    if (options.type == JOY_JOINT_FIXED) {
        return options;
    }
    if (options.type != JOY_JOINT_DISTANCE) {
        options = along(options, random_vector(1));
    }
    double least = test_random(0, 2);
    uint32_t features = random_below(32);
    options = features & 1 ? limited(options, least, least + (features & 2)) : options;
    double speed = scale_within(decades);
    options = features & 4 ? driven(options, speed, pow(scale_within(decades), 4)) : options;
    options = features & 8 ? sprung(options, scale_within(decades), least) : options;
    return features & 16 && options.type == JOY_JOINT_BALL ? coned(options, least) : options;
}

// Loading refuses any number that is not finite. A body that no joint touches must feel nothing.
TEST(random_joints_at_odds_leave_every_number_finite) {
    enum { BODIES = 7 };
    for (int round = 0; round < 60; round++) {
        float decades = round % 2 ? 5.9f : 1.0f;
        JoyWorldOptions settings = joy_world_defaults();
        settings.solver_substeps = 1 + random_below(5);
        JoyWorld *world = world_with(settings);
        add(world, flat_ground());
        JoyBody bystander = add(world, cube(1, xyz(0, 0.5, 0)));
        JoyBody bodies[BODIES + 1] = {THE_WORLD};
        for (int i = 1; i <= BODIES; i++) {
            JoyBodyOptions body = bar(1, vec3_abs(random_vector(1)), VEC3_ZERO);
            body.half_extents = vec3_add(body.half_extents, vec3_splat(0.01f));
            body.position = random_vector((float)scale_within(decades));
            body.kinematic = i == 1;
            body.mass = body.kinematic ? 0.0f : (float)pow(scale_within(decades), 2);
            body.lock_position[i % 3] = body.lock_rotation[round % 3] = i > 5;
            bodies[i] = add(world, body);
        }
        for (int i = 0; i < 12; i++) {
            uint32_t b = 1 + random_below(BODIES);
            join(world, wild_joint(bodies[(b + 1 + random_below(BODIES)) % (BODIES + 1)], bodies[b],
                                   decades));
        }
        run(world, 40);
        joy_world_destroy(reloaded(world));
        CHECK_VECTOR(velocity_of(world, bodies[1]), VEC3_ZERO, 0);
        CHECK_VECTOR(position_of(world, bystander), xyz(0, 0.5, 0), 5e-3);
        joy_world_destroy(world);
    }
}

TEST(a_steady_step_with_joints_allocates_nothing) {
    JoyWorld *world = earth();
    add_chain(world, JOY_JOINT_HINGE, link_bar(), 0.5, 10, 1);
    run(world, 5);
    uint32_t before = joy_allocation_count();
    run(world, 100);
    CHECK(joy_allocation_count() == before);
    joy_world_destroy(world);
}
