// A structure in a world: its colliders, its debris, and what strikes it.
#include "ruin_rig.h"

TEST(a_chunks_collider_leaves_at_the_commit_and_returns_at_the_reset) {
    Ruin ruin = ruin_of(space(), 3, 1, joy_attach_structure_defaults());
    JoyVec3 from = xyz(1, 0.5, -4), to = xyz(1, 0.5, 4);
    JoyBody left = body_for(ruin, 0);
    CHECK_NEAR(distance_along(ruin.world, from, to), 3.5, 1e-5);
    queue_hit(ruin, xyz(1, 0.5, 0), 0.1);
    run(ruin.world, 2);
    CHECK_NEAR(distance_along(ruin.world, from, to), 3.5, 1e-5);
    commit(ruin);
    CHECK(distance_along(ruin.world, from, to) < 0 && body_for(ruin, 1).id == 0);
    CHECK(joy_world_body_count(ruin.world) == 2);
    reset(ruin);
    CHECK_NEAR(distance_along(ruin.world, from, to), 3.5, 1e-5);
    CHECK(body_for(ruin, 0).id == left.id && joy_world_body_count(ruin.world) == 3);
    CHECK_OK(joy_world_detach_structure(ruin.world, ruin.structure));
    CHECK(joy_world_body_count(ruin.world) == 0);
    CHECK(joy_world_detach_structure(ruin.world, ruin.structure) == JOY_UNKNOWN_HANDLE);
    end_ruin(ruin);
}

TEST(a_sleeper_on_a_chunk_wakes_and_falls_when_it_goes) {
    Ruin ruin = ruin_of(sleepy_earth(), 3, 1, joy_attach_structure_defaults());
    JoyBody crate = add(ruin.world, sized(cube(1, xyz(1, 1.25, 0)), xyz(0.25, 0.25, 0.25)));
    run(ruin.world, 60);
    CHECK(joy_world_is_asleep(ruin.world, crate));
    knock_out(ruin, 1, 0);
    CHECK(!joy_world_is_asleep(ruin.world, crate));
    run(ruin.world, 30);
    CHECK_NEAR(position_of(ruin.world, crate).y, 1.25 - GRAVITY / 8, 0.05);
    end_ruin(ruin);
}

TEST(debris_falls_freely_between_standing_neighbours) {
    JoyAttachStructureOptions options = calm_options();
    options.friction = 2;
    Ruin ruin = ruin_of(earth(), 3, 3, options);
    knock_out(ruin, 1, 0);
    JoyChunkBody found;
    JoyBody piece = body_for(ruin, 4);
    CHECK(debris_count(ruin) == 2 && joy_world_chunk_of_body(ruin.world, piece, &found));
    CHECK(found.is_debris && found.chunk == 4 && found.structure == ruin.structure);
    CHECK_NEAR(joy_world_body_mass(ruin.world, piece), 1000, 1e-3);
    run(ruin.world, 30);
    CHECK_VECTOR(velocity_of(ruin.world, piece), xyz(0, -GRAVITY / 2, 0), 0.03);
    end_ruin(ruin);
}

TEST(a_blast_throws_debris_away_from_it_in_a_turned_and_shifted_structure) {
    JoyAttachStructureOptions options = joy_attach_structure_defaults();
    options.offset = xyz(10, 0, 0);
    options.rotation.z = -1.57079633f; // its Y is the world's X
    options.density = 500;
    Ruin ruin = ruin_of(space(), 1, 3, options);
    CHECK_OK(joy_world_shift_origin(ruin.world, xyz(0, 0, 7)));
    double local[3];
    CHECK(joy_world_point_in_structure(ruin.world, ruin.structure, xyz(12, -1, -7), local));
    CHECK_VECTOR(xyz(local[0], local[1], local[2]), xyz(1, 2, 0), 1e-5);
    queue_hit(ruin, xyz(0, 0, 0), 0.5);
    commit(ruin);
    // 3000 N s on 500 kg is 6 m/s, and the faces are 2 and 4 radii away.
    CHECK_VECTOR(position_of(ruin.world, body_for(ruin, 1)), xyz(11.5, 0, -7), 1e-5);
    CHECK_VECTOR(velocity_of(ruin.world, body_for(ruin, 1)), xyz(6.0 / 4, 0, 0), 1e-5);
    CHECK_VECTOR(velocity_of(ruin.world, body_for(ruin, 2)), xyz(6.0 / 16, 0, 0), 1e-5);
    CHECK_VECTOR(spin_of(ruin.world, body_for(ruin, 1)), xyz(0, 0, 0), 1e-5);
    end_ruin(ruin);
}

TEST(the_oldest_debris_makes_way_and_all_of_it_expires) {
    JoyAttachStructureOptions options = calm_options();
    options.max_debris = 3;
    options.debris_lifetime = 0.5f;
    Ruin ruin = ruin_of(space(), 2, 7, options);
    knock_out(ruin, 0, 4);
    run(ruin.world, 10);
    knock_out(ruin, 1, 4);
    CHECK(debris_count(ruin) == 3 && body_for(ruin, 10).id == 0);
    run(ruin.world, 19);
    CHECK(debris_count(ruin) == 3);
    run(ruin.world, 1);
    CHECK(debris_count(ruin) == 2 && body_for(ruin, 12).id == 0);
    run(ruin.world, 10);
    CHECK(debris_count(ruin) == 0 && joy_world_body_count(ruin.world) == 8);
    reset(ruin);
    knock_out(ruin, 0, 0);
    CHECK(debris_count(ruin) == 3);
    CHECK(body_for(ruin, 2).id != 0 && body_for(ruin, 6).id != 0 && body_for(ruin, 10).id != 0);
    end_ruin(ruin);
}

static Ruin struck_tower(float speed) {
    JoyAttachStructureOptions options = joy_attach_structure_defaults();
    options.impact_threshold = 100;
    options.impact_damage = 0.1f;
    Ruin ruin = ruin_of(space(), 2, 2, options);
    add(ruin.world, thrown(ball(10, xyz(0, 0.5, -2)), xyz(0, 0, speed)));
    return ruin;
}

TEST(an_impact_costs_hit_points_for_its_impulse_above_the_threshold) {
    static const float SPEEDS[] = {8, 15, 19};
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
        Ruin ruin = struck_tower(SPEEDS[i]);
        run(ruin.world, 20);
        CHECK_NEAR(health_of(ruin, 0), HIT_POINTS - fmax(10 * SPEEDS[i] - 100, 0) / 10, 0.05);
        CHECK(health_of(ruin, 1) == HIT_POINTS && health_of(ruin, 2) == HIT_POINTS);
        end_ruin(ruin);
    }
}

TEST(a_step_reports_what_it_broke_and_leaves_queued_damage_alone) {
    Ruin ruin = struck_tower(40);
    queue_hit(ruin, xyz(1, 1.5, 0), 0.1);
    run(ruin.world, 20);
    JoyChunkBreak breaks[3];
    CHECK(joy_world_breaks_of(ruin.world, ruin.structure, breaks, 3) == 2);
    CHECK(breaks[0].chunk == 0 && !breaks[0].is_detached && breaks[0].tick < 4);
    CHECK(breaks[1].chunk == 2 && breaks[1].is_detached && debris_count(ruin) == 1);
    CHECK(health_of(ruin, 3) == HIT_POINTS);
    JoyWorld *copy = reloaded(ruin.world);
    CHECK(joy_world_breaks_of(copy, first_structure(copy), NULL, 0) == 2);
    joy_world_destroy(copy);
    run(ruin.world, 1);
    CHECK(joy_world_breaks_of(ruin.world, ruin.structure, NULL, 0) == 0);
    commit(ruin);
    CHECK(body_for(ruin, 3).id == 0);
    end_ruin(ruin);
}

TEST(users_may_remove_edit_and_join_the_bodies_of_chunks) {
    Ruin ruin = ruin_of(earth(), 2, 3, calm_options());
    CHECK_OK(joy_world_remove_body(ruin.world, body_for(ruin, 0)));
    JoyBody stranger = add(ruin.world, cube(1, xyz(9, 0, 0)));
    JoyChunkBody found;
    CHECK(!joy_world_chunk_of_body(ruin.world, stranger, &found));
    JoyBody loosened = body_for(ruin, 2);
    UPDATE(ruin.world, loosened, mass, 5);
    JoyJointOptions joint = joy_joint_defaults();
    joint.body_a = loosened;
    joint.body_b = stranger;
    CHECK_OK(joy_world_create_joint(ruin.world, &joint, NULL));
    knock_out(ruin, 0, 0);
    CHECK(joy_world_contains_body(ruin.world, stranger) && joy_world_joint_count(ruin.world) == 0);
    CHECK(!joy_world_contains_body(ruin.world, loosened) && debris_count(ruin) == 2);
    CHECK_OK(joy_world_remove_body(ruin.world, body_for(ruin, 4)));
    CHECK_OK(joy_world_remove_body(ruin.world, body_for(ruin, 1)));
    CHECK(debris_count(ruin) == 1);
    joy_world_destroy(reloaded(ruin.world));
    reset(ruin);
    CHECK(joy_world_body_count(ruin.world) == 7 && debris_count(ruin) == 0);
    end_ruin(ruin);
}

#define CHECK_OPTION_REFUSED(member, value, path)                                                  \
    do {                                                                                           \
        JoyAttachStructureOptions bad = joy_attach_structure_defaults();                           \
        bad.member = value;                                                                        \
        CHECK_REFUSED(world, joy_world_attach_structure(world, wall, &bad), path);                 \
    } while (0)

TEST(a_refused_attachment_changes_nothing_and_names_its_fault) {
    JoyAttachStructureOptions options = joy_attach_structure_defaults();
    options.key = 7;
    Ruin ruin = ruin_of(earth(), 1, 1, options);
    JoyWorld *world = ruin.world;
    JoyStructure *wall = make_wall(100, 1);
    CHECK(joy_world_attach_structure(world, wall, &options) == JOY_CONFLICT);
    options.key = 8;
    CHECK(joy_world_attach_structure(world, ruin.structure, &options) == JOY_CONFLICT);
    CHECK_OPTION_REFUSED(offset.y, NAN, "offset");
    CHECK_OPTION_REFUSED(offset.x, 1e9f, "chunks[33].center");
    CHECK_OPTION_REFUSED(quaternion.w, 0, "quaternion");
    CHECK_OPTION_REFUSED(restitution, 2, "restitution");
    CHECK_OPTION_REFUSED(density, 0, "density");
    CHECK_OPTION_REFUSED(max_debris, JOY_MAX_DEBRIS + 1, "maxDebris");
    CHECK_OPTION_REFUSED(debris_lifetime, 0, "debrisLifetime");
    CHECK_OPTION_REFUSED(blast_impulse, -1, "blastImpulse");
    CHECK_OPTION_REFUSED(impact_threshold, NAN, "impactThreshold");
    CHECK_OPTION_REFUSED(impact_damage, INFINITY, "impactDamage");
    CHECK_OPTION_REFUSED(key, 0.5, "key");
    CHECK(joy_world_find_structure(world, 7) == ruin.structure);
    CHECK(joy_world_structures(world, NULL, 0) == 1);
    joy_structure_release(wall);
    end_ruin(ruin);
}
