// Rays in a world.
#include "geometry/ray.h"
#include "physics/rig.h"
#include "physics/world.h"

static const JoyVec3 ABOVE = {0, 10, 0};
static const JoyVec3 BELOW = {0, -10, 0};

static double first_hit(JoyWorld *world, const JoyQueryOptions *options) {
    JoyHit hit;
    return joy_world_raycast(world, ABOVE, BELOW, options, &hit) ? hit.body.id : 0.0;
}

TEST(rays_see_creation_moves_removal_and_a_restore_without_a_step) {
    for (int moving = 0; moving < 2; moving++) {
        JoyWorld *world = earth();
        JoyBodyOptions options = cube((float)moving, VEC3_ZERO);
        options.half_extents = vec3_splat(1.0f);
        JoyBody body = add(world, options);
        CHECK_NEAR(distance_along(world, ABOVE, BELOW), 9.0, 1e-6);
        JoyCheckpoint *before = NULL;
        CHECK_OK(joy_world_checkpoint(world, &before));
        teleport(world, body, xyz(0, 3, 0));
        CHECK_NEAR(distance_along(world, ABOVE, BELOW), 6.0, 1e-6);
        CHECK_OK(joy_world_remove_body(world, body));
        CHECK(first_hit(world, NULL) == 0.0);
        CHECK_OK(joy_world_restore(world, before));
        CHECK_NEAR(distance_along(world, ABOVE, BELOW), 9.0, 1e-6);
        UPDATE(world, body, half_extents.y, 4.0f);
        CHECK_NEAR(distance_along(world, ABOVE, BELOW), 6.0, 1e-6);
        joy_checkpoint_destroy(before);
        joy_world_destroy(world);
    }
}

TEST(a_hit_on_a_turned_plane_has_its_key_point_normal_and_fraction) {
    JoyWorld *world = earth();
    JoyBodyOptions options = shaped(JOY_SHAPE_PLANE, 0.0f, xyz(0, 5, 0));
    options.rotation = xyz(0.3, 0, 0.4);
    options.key = 12;
    JoyBody plane = add(world, options);
    JoyHit hit;
    CHECK(joy_world_raycast(world, ABOVE, BELOW, NULL, &hit));
    CHECK(hit.body.id == plane.id && hit.key == 12 && hit.part == 0);
    CHECK_VECTOR(hit.normal, xyz(-sin(0.4) * cos(0.3), cos(0.4) * cos(0.3), sin(0.3)), 1e-5);
    CHECK_VECTOR(hit.point, xyz(0, 5, 0), 1e-5);
    CHECK_NEAR(hit.fraction, 0.25, 1e-6);
    joy_world_destroy(world);
}

TEST(the_body_made_first_wins_a_tie_whatever_its_slot_or_kind) {
    for (uint32_t turn = 0; turn < 3; turn++) {
        JoyWorld *world = earth();
        JoyBody bodies[3];
        for (int i = 0; i < 3; i++) {
            bodies[i] = add(world, joy_body_defaults());
        }
        for (int i = 0; i < 3; i++) {
            CHECK_OK(joy_world_remove_body(world, bodies[i]));
        }
        const JoyBodyOptions level[] = {cube(0.0f, VEC3_ZERO), cube(1.0f, VEC3_ZERO),
                                        shaped(JOY_SHAPE_PLANE, 0.0f, xyz(0, 0.5, 0))};
        for (uint32_t i = 0; i < 3; i++) {
            bodies[i] = add(world, level[(i + turn) % 3]);
        }
        for (int i = 0; i < 3; i++) {
            CHECK(first_hit(world, NULL) == bodies[i].id);
            CHECK_OK(joy_world_remove_body(world, bodies[i]));
        }
        joy_world_destroy(world);
    }
}

TEST(a_ray_skips_the_body_that_it_starts_in_and_ends_where_it_is_told) {
    for (uint32_t shape = 0; shape < 3; shape++) {
        JoyWorld *world = earth();
        add(world, shaped((JoyShapeType)shape, 1.0f, ABOVE));
        add(world, flat_ground());
        CHECK_NEAR(distance_along(world, ABOVE, BELOW), 10.0, 1e-6);
        CHECK_NEAR(distance_along(world, ABOVE, VEC3_ZERO), 10.0, 1e-6);
        CHECK_NEAR(distance_along(world, ABOVE, xyz(0, -FLT_MAX, 0)), 10.0, 1e-6);
        CHECK(distance_along(world, ABOVE, xyz(0, 0.001, 0)) < 0.0f);
        CHECK(distance_along(world, VEC3_ZERO, BELOW) < 0.0f);
        CHECK(distance_along(world, ABOVE, ABOVE) < 0.0f);
        CHECK(distance_along(world, ABOVE, xyz(0, -INFINITY, 0)) < 0.0f);
        CHECK(distance_along(world, xyz(NAN, 5, 0), BELOW) < 0.0f);
        joy_world_destroy(world);
    }
}

TEST(masks_and_ignore_lists_let_a_ray_through) {
    JoyWorld *world = earth();
    JoyBody stale = add(world, joy_body_defaults());
    CHECK_OK(joy_world_remove_body(world, stale));
    JoyBody bodies[3];
    for (uint32_t i = 0; i < 3; i++) {
        JoyBodyOptions options = cube((float)(i % 2), xyz(0, -2.0 * i, 0));
        options.category = 1U << (29 + i);
        bodies[i] = add(world, options);
    }
    JoyQueryOptions options = joy_query_defaults();
    for (uint32_t i = 0; i <= 3; i++) {
        double expected = i < 3 ? bodies[i].id : 0.0;
        CHECK(first_hit(world, &(JoyQueryOptions){.mask = 7U << 29 << i}) == expected);
        CHECK(first_hit(world, &(JoyQueryOptions){options.mask, bodies, i}) == expected);
    }
    CHECK(first_hit(world, &(JoyQueryOptions){options.mask, &stale, 1}) == bodies[0].id);
    joy_world_destroy(world);
}

static float nearest_by_brute_force(const JoyWorld *world, JoyRay segment) {
    JoyVec3 way = vec3_sub(segment.to, segment.from);
    Ray ray = {segment.from, vec3_unit_or(way, VEC3_ZERO), vec3_length(way)};
    float nearest = -1.0f;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const Body *body = &world->bodies.items[slot];
        RayHit hit;
        Shape shape = shape_of(world, body);
        if (joy_cast_ray(&shape, pose_of(world, body), &ray, &hit) && hit.distance > 0.0f) {
            float fraction = hit.distance / ray.limit;
            nearest = nearest < 0.0f ? fraction : float_min(nearest, fraction);
        }
    }
    return nearest;
}

TEST(single_and_batched_rays_find_the_nearest_of_many_moving_bodies) {
    enum { RAYS = 40 };
    JoyWorld *world = earth();
    for (uint32_t i = 0; i < 120; i++) {
        JoyBodyOptions options = shaped((JoyShapeType)(i % 3), (float)(i % 2), random_vector(6.0f));
        options.rotation = random_vector(3.0f);
        options.velocity = options.angular_velocity = random_vector(10.0f);
        add(world, options);
    }
    int hits = 0;
    for (int step = 0; step < 20; step++) {
        run(world, 1);
        JoyRay rays[RAYS];
        for (int i = 0; i < RAYS; i++) {
            rays[i].from = random_vector(8.0f);
            rays[i].to = random_vector(8.0f);
        }
        float fractions[RAYS];
        JoyVec3 normals[RAYS];
        JoyBody bodies[RAYS];
        joy_world_raycast_batch(world, rays, RAYS, NULL,
                                &(JoyRayResults){fractions, normals, bodies});
        for (int i = 0; i < RAYS; i++) {
            JoyHit hit = {.fraction = -1.0f};
            hits += joy_world_raycast(world, rays[i].from, rays[i].to, NULL, &hit);
            CHECK(fractions[i] == hit.fraction && bodies[i].id == hit.body.id);
            CHECK_VECTOR(normals[i], hit.normal, 0.0);
            CHECK_NEAR(fractions[i], nearest_by_brute_force(world, rays[i]), 1e-4);
        }
    }
    CHECK(hits > 200 && hits < 750);
    joy_world_destroy(world);
}
