// Queries of every kind, and debug lines.
#include "physics/course.h"
#include "physics/queries/search.h"
#include "physics/state_checks.h"

enum { SCENE_BODIES = 150 };

static JoyQueryShape query_shape(JoyShapeType type, JoyVec3 position) {
    JoyQueryShape shape = joy_query_shape_defaults();
    shape.shape = type;
    shape.position = position;
    return shape;
}

static JoyHit cast(JoyWorld *world, JoyQueryShape shape, JoyVec3 to,
                   const JoyQueryOptions *options) {
    JoyHit hit;
    CHECK_OK(joy_world_shape_cast(world, &shape, to, options, &hit));
    return hit;
}

static JoyBodyList overlap(JoyWorld *world, JoyQueryShape shape, const JoyQueryOptions *options) {
    JoyBodyList list;
    CHECK_OK(joy_world_overlap(world, &shape, options, &list));
    return list;
}

static JoyHit closest(JoyWorld *world, JoyVec3 point, float limit, const JoyQueryOptions *options) {
    JoyHit hit;
    CHECK_OK(joy_world_closest_point(world, point, limit, options, &hit));
    return hit;
}

// Three unit cubes along X, 2 m apart: a sensor, one of category 2 and mask 2, and a plain one.
static JoyShape *three_cubes(void) {
    JoyPartOptions parts[3] = {joy_part_defaults(), joy_part_defaults(), joy_part_defaults()};
    parts[0].sensor = parts[1].has_category = parts[1].has_mask = true;
    parts[1].category = parts[1].mask = 2;
    parts[1].position.x = 2.0f;
    parts[2].position.x = 4.0f;
    JoyShape *shape;
    JoyError error;
    CHECK_OK(joy_shape_create_compound(parts, 3, &shape, &error));
    return shape;
}

TEST(every_query_finds_the_part_that_its_options_ask_for) {
    JoyWorld *world = earth();
    JoyBodyOptions options = cube(0.0f, VEC3_ZERO);
    options.key = 9;
    options.mask = 0;
    JoyBody body = add_shared(world, options, three_cubes());
    const JoyQueryOptions asks[] = {{UINT32_MAX, .include_sensors = true}, {UINT32_MAX}, {1}};
    JoyVec3 from = xyz(-5, 0, 0);
    JoyVec3 to = xyz(5, 0, 0);
    for (uint32_t part = 0; part < 3; part++) {
        JoyHit hits[4] = {cast(world, query_shape(JOY_SHAPE_SPHERE, from), to, &asks[part]),
                          closest(world, from, INFINITY, &asks[part])};
        CHECK(joy_world_raycast(world, from, to, &asks[part], &hits[2]));
        JoyHitList all;
        CHECK_OK(joy_world_raycast_all(world, from, to, &asks[part], &all));
        CHECK(all.count == 1);
        hits[3] = all.hits[0];
        for (int i = 0; i < 4; i++) {
            double distance = 2 * part + (i == 0 ? 4.0 : 4.5);
            CHECK(hits[i].body.id == body.id && hits[i].key == 9 && hits[i].part == part);
            CHECK_NEAR(hits[i].distance, distance, 1e-3);
            CHECK_NEAR(hits[i].fraction, i == 1 ? 0.0 : distance / 10, 1e-4);
            CHECK_VECTOR(hits[i].point, xyz(2 * part - 0.5, 0, 0), 1e-3);
            CHECK_VECTOR(hits[i].normal, xyz(-1, 0, 0), 1e-3);
        }
        for (uint32_t other = 0; other < 3; other++) {
            CHECK(overlap(world, query_shape(JOY_SHAPE_SPHERE, xyz(2 * other, 0, 0)), &asks[part])
                      .count == (other >= part));
        }
    }
    joy_world_destroy(world);
}

TEST(wheels_pass_through_sensors_and_parts_that_do_not_meet_the_chassis) {
    JoyWorld *world = earth();
    JoyBodyOptions pile = cube(0.0f, xyz(0, 4, 0));
    pile.rotation.z = (float)(-JOY_PI / 2);
    JoyBody ground = add_shared(world, pile, three_cubes());
    JoyBodyOptions sensor = cube(0.0f, xyz(0, 6, 0));
    sensor.sensor = true;
    add(world, sensor);
    Car car = plain_car(100.0f);
    car.chassis.position.y = 8.0f;
    car.wheels[0].position = VEC3_ZERO;
    car.wheels[0].suspension_rest_length = 9.0f;
    JoyBody vehicle = add_car(world, car);
    run(world, 1);
    JoyWheelState wheel;
    CHECK(joy_world_wheel_state(world, vehicle, 0, &wheel) && wheel.ground.id == ground.id);
    CHECK_VECTOR(wheel.point, xyz(0, 0.5, 0), 1e-3);
    joy_world_destroy(world);
}

TEST(a_shape_cast_hits_what_it_starts_in_and_slides_along_what_it_touches) {
    FOR_EACH_STUFF(stuff) {
        JoyWorld *world = floored(stuff);
        JoyBody wall = add_made_of(world, stuff, block(xyz(4, 0, -2), xyz(5, 3, 2)));
        JoyHit hit = cast(world, query_shape(JOY_SHAPE_BOX, xyz(0, 0.5, 0)), xyz(7, 0.5, 0), NULL);
        CHECK(hit.body.id == wall.id);
        CHECK_NEAR(hit.fraction, 0.5, 1e-3);
        JoyQueryShape inside = query_shape(JOY_SHAPE_SPHERE, xyz(4, 2, 0));
        hit = cast(world, inside, xyz(0, 2, 0), NULL);
        CHECK(hit.body.id == wall.id && hit.distance == 0.0f && hit.normal.x == 1.0f);
        CHECK(cast(world, inside, inside.position, NULL).body.id == wall.id);
        inside.position.x = 0.0f;
        CHECK(cast(world, inside, inside.position, NULL).body.id == 0.0);
        joy_world_destroy(world);
    }
}

TEST(lists_put_the_body_made_first_ahead_and_may_be_handed_back_to_ignore) {
    JoyWorld *world = earth();
    JoyBody bodies[40];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 40; i++) {
            CHECK(round == 0 || joy_world_remove_body(world, bodies[i]) == JOY_OK);
        }
        for (int i = 0; i < 40; i++) {
            bodies[i] = add(world, cube((float)(i % 3), xyz(i < 2 ? 0 : 5, 0, 0)));
        }
    }
    JoyBodyList near = overlap(world, query_shape(JOY_SHAPE_SPHERE, VEC3_ZERO), NULL);
    JoyQueryOptions rest = {UINT32_MAX, near.bodies, near.count};
    JoyHitList all;
    CHECK_OK(joy_world_raycast_all(world, xyz(-5, 0, 0), xyz(9, 0, 0), &rest, &all));
    CHECK(all.count == 38);
    for (uint32_t i = 0; i < 38; i++) {
        CHECK(all.hits[i].body.id == bodies[i + 2].id);
    }
    CHECK(closest(world, xyz(9, 0, 0), 3.5f, NULL).body.id == bodies[2].id);
    CHECK(closest(world, xyz(9, 0, 0), 3.49f, NULL).body.id == 0.0);
    CHECK(cast(world, query_shape(JOY_SHAPE_SPHERE, xyz(9, 0, 0)), VEC3_ZERO, NULL).body.id ==
          bodies[2].id);
    joy_world_destroy(world);
}

static double ripples(double x, double z) { return sin(x) * cos(z) - 6.0; }

static JoyShape *random_shared(uint32_t kind) {
    return kind == 0
               ? three_cubes()
               : box_made_of((Stuff)kind, vec3_add(vec3_abs(random_vector(1)), vec3_splat(0.1f)));
}

static const JoyShapeType PRIMITIVES[] = {JOY_SHAPE_BOX, JOY_SHAPE_SPHERE, JOY_SHAPE_CAPSULE,
                                          JOY_SHAPE_CYLINDER};

// Every shape, kind and filter, some asleep, after steps and edits that have worn the trees.
static JoyWorld *random_scene(JoyBody *bodies) {
    JoyWorld *world = space();
    bodies[0] = add(world, shaped(JOY_SHAPE_PLANE, 0.0f, xyz(0, -8, 0)));
    bodies[1] = add_terrain(world, 0.5f, ripples);
    for (uint32_t i = 2; i < SCENE_BODIES; i++) {
        JoyBodyOptions options = shaped(PRIMITIVES[i % 4], (float)(i % 3 == 0), random_vector(8));
        options.rotation = random_vector(3);
        options.velocity = random_vector(2);
        options.kinematic = i % 3 == 1;
        options.category = 1U << random_below(3);
        options.sensor = i % 11 == 0;
        options.enabled = i % 13 != 0;
        bodies[i] =
            i % 5 == 0 ? add_shared(world, options, random_shared(i % 3)) : add(world, options);
    }
    run(world, 5);
    for (uint32_t i = 2; i < SCENE_BODIES; i += 7) {
        teleport(world, bodies[i], random_vector(8));
        CHECK_OK(joy_world_sleep_body(world, bodies[i + 1 < SCENE_BODIES ? i + 1 : i]));
    }
    return world;
}

typedef enum Question { ASK_RAY, ASK_CAST, ASK_POINT, ASK_OVERLAP } Question;

typedef struct Asked {
    JoyQueryShape shape;
    JoyVec3 to;
    JoyQueryOptions options;
} Asked;

// One body's answer, with no tree involved: a distance, or -1.
static float answer_of(JoyWorld *world, JoyBody handle, const Asked *asked, Question question) {
    const JoyQueryOptions *options = &asked->options;
    const JoyQueryShape *shape = &asked->shape;
    if (!options_of(world, handle).enabled ||
        !(body_of(world, handle)->any_category & options->mask) ||
        handle.id == options->ignore[0].id) {
        return -1.0f;
    }
    Collider target = collider_of(world, body_of(world, handle));
    Collider moving = {joy_shape_of_options(SHAPE_OPTIONS_OF(shape)),
                       {shape->position, joy_placement_turn(shape->rotation, shape->quaternion)},
                       {.category = UINT32_MAX, .mask = options->mask}};
    uint32_t which =
        PARTS_SOLID | PARTS_IGNORE_TARGET_MASK | (options->include_sensors ? PARTS_B_SENSES : 0U);
    Ray ray;
    double length;
    CHECK(ray_along((JoyRay){shape->position, asked->to}, &ray, &length));
    PartHit hit = {0};
    bool is_hit =
        question == ASK_RAY ? joy_cast_ray_parts(&target, &ray, options->mask,
                                                 options->include_sensors, false, &hit)
        : question == ASK_CAST
            ? joy_cast_parts(&moving, ray.direction, ray.limit, &target, which, true, &hit)
        : question == ASK_POINT ? joy_closest_point_parts(&target, ray.origin, 2.0f, options->mask,
                                                          options->include_sensors, &hit)
                                : joy_overlap_parts(&moving, &target, which);
    return is_hit ? hit.distance : -1.0f;
}

// Every body's answer, by distance and then in order of creation.
static uint32_t ask_every_body(JoyWorld *world, const JoyBody *bodies, const Asked *asked,
                               Question question, JoyHit *hits) {
    uint32_t count = 0;
    hits[0] = (JoyHit){0};
    for (uint32_t i = 0; i < SCENE_BODIES; i++) {
        float distance = answer_of(world, bodies[i], asked, question);
        if (distance >= 0.0f) {
            uint32_t at = count++;
            for (; at > 0 && hits[at - 1].distance > distance; at--) {
                hits[at] = hits[at - 1];
            }
            hits[at] = (JoyHit){bodies[i], .distance = distance};
        }
    }
    return count;
}

static bool is_same_hit(JoyHit a, JoyHit b) {
    return a.body.id == b.body.id && a.distance == b.distance;
}

TEST(queries_agree_with_asking_every_body_and_change_nothing) {
    JoyBody bodies[SCENE_BODIES];
    JoyWorld *world = random_scene(bodies);
    JoyWorld *twin = reloaded(world);
    JoyShape *shared[] = {random_shared(0), random_shared(1)};
    uint32_t totals[4] = {0};
    for (uint32_t i = 0; i < 240; i++) {
        Asked asked = {
            query_shape(i % 6 < 4 ? PRIMITIVES[i % 6] : JOY_SHAPE_SHARED, random_vector(9))};
        asked.shape.shared = shared[i % 2];
        asked.shape.rotation = random_vector(3);
        asked.to = i % 5 ? random_vector(9) : vec3_add(asked.shape.position, xyz(0, -12, 0));
        asked.options =
            (JoyQueryOptions){1 + random_below(7), &bodies[i % SCENE_BODIES], 1, i % 4 == 0};
        JoyVec3 from = asked.shape.position;
        JoyHit expected[SCENE_BODIES];

        uint32_t count = ask_every_body(world, bodies, &asked, ASK_RAY, expected);
        JoyHit first = {0};
        joy_world_raycast(world, from, asked.to, &asked.options, &first);
        JoyHitList all;
        CHECK_OK(joy_world_raycast_all(world, from, asked.to, &asked.options, &all));
        CHECK(all.count == count && is_same_hit(first, expected[0]));
        for (uint32_t k = 0; k < count; k++) {
            CHECK(is_same_hit(all.hits[k], expected[k]));
        }
        totals[0] += count;
        totals[1] += ask_every_body(world, bodies, &asked, ASK_CAST, expected);
        CHECK(is_same_hit(cast(world, asked.shape, asked.to, &asked.options), expected[0]));
        totals[2] += ask_every_body(world, bodies, &asked, ASK_POINT, expected);
        CHECK(is_same_hit(closest(world, from, 2.0f, &asked.options), expected[0]));

        count = ask_every_body(world, bodies, &asked, ASK_OVERLAP, expected);
        JoyBodyList list = overlap(world, asked.shape, &asked.options);
        CHECK(list.count == count);
        for (uint32_t k = 0; k < count; k++) {
            CHECK(list.bodies[k].id == expected[k].body.id);
        }
        totals[3] += count;
    }
    CHECK(totals[0] > 40 && totals[1] > 40 && totals[2] > 40 && totals[3] > 40);
    JoyDebugLines lines;
    CHECK_OK(joy_world_debug_lines(world, NULL, &lines));
    run(world, 5);
    run(twin, 5);
    CHECK(hash_of(world) == hash_of(twin));
    joy_shape_release(shared[0]);
    joy_shape_release(shared[1]);
    joy_world_destroy(twin);
    joy_world_destroy(world);
}

TEST(bad_query_shapes_are_refused_by_name) {
    JoyWorld *world = floored(STUFF_BOX);
    JoyShape *mesh = box_made_of(STUFF_MESH, xyz(1, 1, 1));
    static const char *const PATHS[] = {"halfExtents", "radius", "position", "quaternion",
                                        "shape",       "shape",  "shape"};
    JoyQueryShape shapes[7];
    for (int i = 0; i < 7; i++) {
        shapes[i] = query_shape(i == 1  ? JOY_SHAPE_SPHERE
                                : i < 5 ? JOY_SHAPE_BOX
                                        : JOY_SHAPE_SHARED,
                                VEC3_ZERO);
    }
    shapes[0].half_extents.z = shapes[3].quaternion.w = 0.0f;
    shapes[1].radius = shapes[2].position.x = NAN;
    shapes[4].shape = JOY_SHAPE_PLANE;
    shapes[5].shared = mesh;
    JoyHit hit;
    JoyBodyList list;
    for (int i = 0; i < 7; i++) {
        CHECK_REFUSED(world, joy_world_shape_cast(world, &shapes[i], VEC3_ZERO, NULL, &hit),
                      PATHS[i]);
        CHECK_REFUSED(world, joy_world_overlap(world, &shapes[i], NULL, &list), PATHS[i]);
    }
    shapes[0] = joy_query_shape_defaults();
    CHECK_REFUSED(world, joy_world_shape_cast(world, shapes, xyz(NAN, 0, 0), NULL, &hit), "to");
    CHECK_REFUSED(world, joy_world_closest_point(world, xyz(NAN, 0, 0), 1, NULL, &hit), "point");
    CHECK_REFUSED(world, joy_world_closest_point(world, VEC3_ZERO, NAN, NULL, &hit), "maxDistance");
    CHECK_REFUSED(world, joy_world_closest_point(world, VEC3_ZERO, -1, NULL, &hit), "maxDistance");
    joy_shape_release(mesh);
    joy_world_destroy(world);
}

TEST(lists_and_lines_report_that_memory_ran_out_and_need_none_the_second_time) {
    JoyWorld *world = floored(STUFF_BOX);
    JoyQueryShape box = joy_query_shape_defaults();
    for (int round = 0; round < 3; round++) {
        JoyBodyList list;
        JoyHitList all;
        JoyDebugLines lines;
        joy_fail_allocations_after(round == 1 ? -1 : 0);
        JoyStatus statuses[3] = {joy_world_overlap(world, &box, NULL, &list)};
        statuses[1] = joy_world_raycast_all(world, xyz(0, 1, 0), xyz(0, -1, 0), NULL, &all);
        statuses[2] = joy_world_debug_lines(world, NULL, &lines);
        joy_fail_allocations_after(-1);
        for (int i = 0; i < 3; i++) {
            CHECK(statuses[i] == (round == 0 ? JOY_OUT_OF_MEMORY : JOY_OK));
        }
        CHECK(list.count == (round > 0) && all.count == (round > 0));
        CHECK(lines.line_count == (round > 0 ? 12 : 0));
    }
    joy_world_destroy(world);
}

static JoyDebugLines lines_of(JoyWorld *world, JoyDebugOptions options) {
    JoyDebugLines lines;
    CHECK_OK(joy_world_debug_lines(world, &options, &lines));
    return lines;
}

TEST(debug_lines_draw_the_shapes_contacts_and_joints_that_are_asked_for) {
    JoyWorld *world = floored(STUFF_BOX);
    JoyBody crate = add(world, cube(1.0f, xyz(3, 0.5, 0)));
    JoyBodyOptions hidden = cube(0.0f, VEC3_ZERO);
    hidden.enabled = false;
    add(world, hidden);
    run(world, 30);
    JoyDebugLines lines = lines_of(world, (JoyDebugOptions){.shapes = true});
    CHECK(lines.line_count == 24);
    for (uint32_t i = 0; i < 48; i++) {
        JoyVec3 centre = i < 24 ? xyz(0, -0.5, 0) : xyz(3, 0.5, 0);
        CHECK_VECTOR(vec3_abs(vec3_sub(lines.positions[i], centre)),
                     i < 24 ? xyz(50, 0.5, 50) : vec3_splat(0.5f), 1e-3);
        CHECK((lines.colors[i].y > 2 * lines.colors[i].x) == (i >= 24));
    }
    lines = lines_of(world, (JoyDebugOptions){.contacts = true});
    CHECK(lines.line_count == 4);
    for (uint32_t i = 0; i < 8; i++) {
        CHECK_VECTOR(vec3_abs(vec3_sub(lines.positions[i], xyz(3, 0, 0))),
                     xyz(0.5, i % 2 * 0.1, 0.5), 1e-3);
    }
    CHECK(lines_of(world, (JoyDebugOptions){.joints = true}).line_count == 0);
    CHECK(lines_of(world, joy_debug_defaults()).line_count == 28);
    CHECK_OK(joy_world_remove_body(world, crate));
    CHECK(lines_of(world, joy_debug_defaults()).line_count == 12);
    joy_world_destroy(world);
}
