// Worked examples of contacts and queries with compounds, meshes and heightfields.
#include "geometry/floors.h"
#include "geometry/lumps.h"
#include "test.h"

static const JoyVec3 ONE = {1, 1, 1};
static const JoyVec3 UP = {0, 1, 0};
static const JoyVec3 DOWN = {0, -1, 0};

static PatchSet set;

typedef JoyShape *GridMaker(Relief *relief, uint32_t cells, float spacing, double shift);
static GridMaker *const GRID_MAKERS[2] = {grid_mesh, grid_heightfield};

static Collider solid_at(Shape shape, float x, float y, float z) {
    return (Collider){shape, {{x, y, z}, QUAT_IDENTITY}, PLAIN_SURFACE};
}

static void release(const Collider *collider) {
    joy_shape_release((JoyShape *)collider->shape.asset);
}

static bool cast_down(const Collider *target, float x, float z, PartHit *hit) {
    return joy_cast_ray_parts(target, &(Ray){{x, 10, z}, DOWN, 100}, UINT32_MAX, false, true, hit);
}

static float deepest(const Patch *patch) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < patch->count; i++) {
        least = fminf(least, patch->separations[i]);
    }
    return least;
}

// The least separation of the patches with this normal, or FLT_MAX.
static float separation_along(float x, float y, float z) {
    JoyVec3 normal = vec3_unit_or((JoyVec3){x, y, z}, UP);
    float least = FLT_MAX;
    for (uint32_t i = 0; i < set.count; i++) {
        if (vec3_length(vec3_sub(set.patches[i].normal, normal)) < 2e-3f) {
            least = fminf(least, deepest(&set.patches[i]));
        }
    }
    return least;
}

TEST(a_flat_surface_gives_one_patch_with_its_own_normal_wherever_a_shape_is) {
    static Model guest;
    static const uint32_t TYPES[] = {JOY_SHAPE_BOX, JOY_SHAPE_SPHERE, JOY_SHAPE_CAPSULE,
                                     JOY_SHAPE_CYLINDER, SHAPE_HULL};
    for (int kind = 0; kind < 2; kind++) {
        Collider floor = collider_of(GRID_MAKERS[kind](flat_relief, 32, 0.5f, 0), ONE);
        for (int round = 0; round < 300; round++) {
            random_model(&guest, TYPES[round % 5], random_scale(0.1f, 1));
            Collider *b = &guest.collider;
            b->pose.quaternion = round % 2 ? random_turn() : random_square_turn();
            float x = round % 3 ? test_random(-1, 1) : 0;
            float z = round % 7 ? test_random(-1, 1) : 0;
            ShapeMeasures measures;
            joy_measure_shape(&b->shape, &measures);
            float gap = measures.inner_radius * test_random(-0.3f, 0.3f);
            b->pose.position = (JoyVec3){x, 5, z};
            PartHit hit;
            CHECK(joy_cast_parts(b, DOWN, 10, &floor, PARTS_SOLID, true, &hit));
            CHECK(hit.normal.y == 1);
            b->pose.position.y += gap - hit.distance;
            joy_collide_parts(&floor, b, WITHIN(measures.inner_radius), &set);
            for (uint32_t i = 0; i < set.count; i++) {
                CHECK(set.patches[i].normal.y == 1);
            }
            // A sharp tip that went in aslant counts only where it crosses the surface.
            bool is_aslant = b->shape.type == SHAPE_HULL && gap < -0.01f;
            CHECK(set.count == 1 || is_aslant);
            CHECK(separation_along(0, 1, 0) >= gap - 3e-3f);
            CHECK(separation_along(0, 1, 0) <= (is_aslant ? 0 : gap + 3e-3f));
            model_release(&guest);
        }
        release(&floor);
    }
}

TEST(a_box_on_many_triangles_stands_on_its_four_corners) {
    for (int kind = 0; kind < 2; kind++) {
        Collider floor = collider_of(GRID_MAKERS[kind](flat_relief, 16, 0.25f, 0), ONE);
        Collider box = solid_at(box_shape(0.8f, 0.5f, 0.6f), 0.1f, 0.5f, 0.07f);
        joy_collide_parts(&floor, &box, WITHIN(0.01f), &set);
        CHECK(set.count == 1 && set.patches[0].count == 4);
        for (int i = 0; i < 4; i++) {
            CHECK_NEAR(fabsf(set.patches[0].points[i].x), 0.8, 1e-5);
            CHECK_NEAR(fabsf(set.patches[0].points[i].z), 0.6, 1e-5);
        }
        release(&floor);
    }
}

static double valley(double x, double z) { return fabs(x) + 0 * z; }
static double ridge(double x, double z) { return -fabs(x) + 0 * z; }
static double peak(double x, double z) { return x == 0 && z == 0 ? 0 : -2; }

TEST(a_ball_in_a_valley_touches_both_slopes) {
    for (int kind = 0; kind < 2; kind++) {
        Collider ground = collider_of(GRID_MAKERS[kind](valley, 4, 1, 0), ONE);
        Collider ball = solid_at(sphere_shape(0.5f), 0, sqrtf(0.5f), 0.1f);
        joy_collide_parts(&ground, &ball, WITHIN(0.01f), &set);
        CHECK(set.count == 2);
        CHECK_NEAR(separation_along(1, 1, 0), 0, 1e-6);
        CHECK_NEAR(separation_along(-1, 1, 0), 0, 1e-6);
        release(&ground);
    }
}

TEST(ridges_peaks_and_rims_push_along_their_own_normals) {
    for (int kind = 0; kind < 2; kind++) {
        Collider ground = collider_of(GRID_MAKERS[kind](ridge, 4, 1, 0), ONE);
        Collider ball = solid_at(sphere_shape(0.5f), 0.3f, 0.4f, 0.1f);
        joy_collide_parts(&ground, &ball, WITHIN(0.2f), &set);
        CHECK(set.count == 1);
        CHECK_NEAR(separation_along(3, 4, 0), 0, 1e-6);
        Collider box = solid_at(box_shape(0.5f, 0.5f, 0.5f), 0.1f, 0.5f, 0.2f);
        joy_collide_parts(&ground, &box, WITHIN(0.01f), &set);
        CHECK(set.count == 1);
        CHECK_NEAR(separation_along(0, 1, 0), 0, 1e-6);
        Aabb span = EMPTY_BOX;
        for (uint32_t i = 0; i < set.patches[0].count; i++) {
            span = aabb_union(span, (Aabb){set.patches[0].points[i], set.patches[0].points[i]});
        }
        CHECK_NEAR(vec3_length(vec3_sub(span.min, (JoyVec3){-0.1f, -0.5f, -0.5f})), 0, 1e-4);
        CHECK_NEAR(vec3_length(vec3_sub(span.max, (JoyVec3){-0.1f, -0.5f, 0.5f})), 0, 1e-4);
        release(&ground);

        ground = collider_of(GRID_MAKERS[kind](peak, 4, 1, 0), ONE);
        ball = solid_at(sphere_shape(0.6f), 0.2f, 0.4f, -0.4f);
        joy_collide_parts(&ground, &ball, WITHIN(0.01f), &set);
        CHECK(set.count == 1);
        CHECK_NEAR(separation_along(1, 2, -2), 0, 1e-6);
        release(&ground);

        ground = collider_of(GRID_MAKERS[kind](flat_relief, 4, 1, 0), ONE);
        ball = solid_at(sphere_shape(0.5f), 2.4f, 0.3f, 0.1f);
        joy_collide_parts(&ground, &ball, WITHIN(0.2f), &set);
        CHECK(set.count == 1);
        CHECK_NEAR(separation_along(4, 3, 0), 0, 1e-6);
        release(&ground);
    }
}

TEST(a_mesh_is_solid_from_both_sides_and_a_heightfield_pushes_up) {
    Collider ball = solid_at(sphere_shape(0.5f), 0.3f, -0.4f, 0.1f);
    Collider mesh = collider_of(grid_mesh(flat_relief, 4, 1, 0), ONE);
    joy_collide_parts(&mesh, &ball, WITHIN(0.01f), &set);
    CHECK(set.count == 1);
    CHECK_NEAR(separation_along(0, -1, 0), -0.1, 1e-6);
    Collider field = collider_of(grid_heightfield(flat_relief, 4, 1, 0), ONE);
    joy_collide_parts(&field, &ball, WITHIN(0.01f), &set);
    CHECK(set.count == 1);
    CHECK_NEAR(separation_along(0, 1, 0), -0.9, 1e-6);
    ball.pose.position.y = -3;
    joy_collide_parts(&field, &ball, WITHIN(0.01f), &set);
    CHECK(set.count == 0);
    release(&mesh);
    release(&field);
}

TEST(a_box_pressed_into_a_closed_mesh_does_not_feel_the_walls_under_it) {
    Collider table = collider_of(box_mesh(ONE), ONE);
    for (int step = 0; step < 60; step++) {
        Collider box =
            solid_at(box_shape(0.3f, 0.3f, 0.3f), 0.5f + 0.0131f * (float)step, 1.299f, 0);
        joy_collide_parts(&table, &box, WITHIN(0.2f), &set);
        CHECK_NEAR(separation_along(0, 1, 0), -0.001, 1e-5);
        for (uint32_t i = 0; i < set.count; i++) {
            CHECK(set.patches[i].normal.y > 0.9999f);
        }
    }
    release(&table);
}

// The thin ones are in a sloping plane only to within rounding, so their own normals are noise.
TEST(triangles_without_area_change_nothing) {
    JoyVec3 corners[3 * 22] = {{-4, 0, -4}, {4, 0, -4}, {4, 0, 4},
                               {-4, 0, -4}, {4, 0, 4},  {-4, 0, 4}};
    for (int i = 6; i < 3 * 22; i++) {
        float along = i % 9 < 3 ? 0.25f : test_random(-2, 2);
        corners[i] = (JoyVec3){along, 0, along};
    }
    JoyQuat turn = random_turn();
    for (int i = 0; i < 3 * 22; i++) {
        corners[i] = quat_rotate(turn, corners[i]);
    }
    JoyVec3 up = quat_rotate(turn, UP);
    Collider floor = collider_of(mesh_of(corners, 3 * 22), ONE);
    for (int round = 0; round < 100; round++) {
        Collider guest = solid_at(round % 2 ? sphere_shape(0.5f) : box_shape(0.5f, 0.5f, 0.5f),
                                  test_random(-1, 1), 0.495f, 0);
        guest.pose = (JoyPose){quat_rotate(turn, guest.pose.position), turn};
        joy_collide_parts(&floor, &guest, WITHIN(0.3f), &set);
        CHECK(set.count == 1);
        CHECK_NEAR(separation_along(up.x, up.y, up.z), -0.005, 1e-5);
    }
    release(&floor);
}

TEST(a_corner_of_very_many_triangles_gives_no_bump) {
    enum { BLADES = 100 };
    JoyVec3 corners[BLADES][3] = {0};
    for (int i = 0; i < BLADES; i++) {
        double angle = 2 * JOY_PI * i / BLADES;
        corners[i][1] = corners[(i + 1) % BLADES][2] =
            (JoyVec3){3 * (float)cos(angle), 0, 3 * (float)sin(angle)};
    }
    Collider disc = collider_of(mesh_of(corners[0], 3 * BLADES), ONE);
    for (int step = 0; step < 50; step++) {
        Collider ball = solid_at(sphere_shape(0.5f), 0.02f * (float)step - 0.5f, 0.4995f, 0.01f);
        joy_collide_parts(&disc, &ball, WITHIN(0.3f), &set);
        CHECK_NEAR(separation_along(0, 1, 0), -0.0005, 1e-6);
        for (uint32_t i = 0; i < set.count; i++) {
            CHECK(set.patches[i].normal.y == 1);
        }
    }
    release(&disc);
}

TEST(parts_that_stand_on_one_plane_share_a_patch_unless_their_surfaces_differ) {
    JoyPartOptions parts[9];
    for (int i = 0; i < 9; i++) {
        parts[i] = joy_part_defaults();
        parts[i].position = (JoyVec3){(float)(i % 3 * 2 - 2), 0.5f, (float)(i - i % 3 - 3)};
    }
    parts[4].has_friction = true;
    JoyShape *shape;
    JoyError error;
    CHECK(joy_shape_create_compound(parts, 9, &shape, &error) == JOY_OK);
    Collider legs = collider_of(shape, ONE);
    Collider grounds[2] = {solid_at(box_shape(9, 1, 9), 0, -1, 0),
                           collider_of(grid_mesh(flat_relief, 12, 0.7f, 0), ONE)};
    for (int i = 0; i < 2; i++) {
        joy_collide_parts(&grounds[i], &legs, WITHIN(0.01f), &set);
        CHECK(set.count == 2 && (set.parts_b[0] == 4) != (set.parts_b[1] == 4));
        const Patch *shared = &set.patches[set.parts_b[0] == 4];
        CHECK(shared->count == 4);
        for (int k = 0; k < 4; k++) {
            CHECK(fabsf(shared->points[k].x) >= 1.499f && fabsf(shared->points[k].z) >= 2.499f);
        }
        release(&grounds[i]);
    }
    release(&legs);
}

TEST(of_too_many_patches_the_deepest_stay) {
    enum { PARTS = 40 };
    JoyPartOptions parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        parts[i] = joy_part_defaults();
        parts[i].shape = JOY_SHAPE_SPHERE;
        parts[i].has_friction = true;
        parts[i].friction = (float)i;
        parts[i].position = (JoyVec3){(float)(i * 7 % PARTS), 0.001f * (float)i, 0};
    }
    JoyShape *shape;
    JoyError error;
    CHECK(joy_shape_create_compound(parts, PARTS, &shape, &error) == JOY_OK);
    Collider row = collider_of(shape, ONE);
    Collider ground = solid_at(plane_shape(), 0, -0.45f, 0);
    joy_collide_parts(&ground, &row, WITHIN(0), &set);
    CHECK(set.count == MAX_PATCHES);
    for (uint32_t i = 0; i < set.count; i++) {
        CHECK(set.parts_b[i] < MAX_PATCHES);
    }
    release(&row);
}

// Rays

TEST(rays_find_the_heights_of_the_two_triangles_of_a_cell_at_any_scale) {
    JoyHeightGrid grid = {2, 2, 2, 2, (float[]){0, 4, 1, 2}, 4};
    JoyShape *shape;
    JoyError error;
    CHECK(joy_shape_create_heightfield(&grid, &shape, &error) == JOY_OK);
    for (int round = 0; round < 100; round++) {
        JoyVec3 scale = round % 2 ? (JoyVec3){2, 1.5f, 0.5f} : ONE;
        Collider field = collider_of(shape, scale);
        float x = test_random(0, 1);
        float z = test_random(0, 1);
        double height = x >= z ? 4 * x + (2 - 4) * z : (2 - 1) * x + 1 * z;
        PartHit hit;
        CHECK(cast_down(&field, (2 * x - 1) * scale.x, (2 * z - 1) * scale.z, &hit));
        CHECK_NEAR(hit.point.y, height * scale.y, 1e-4);
        CHECK(hit.part == (x < z));
        CHECK(!cast_down(&field, 1.001f * scale.x, 0, &hit));
    }
    joy_shape_release(shape);
}

static double waves(double x, double z) { return sin(0.9 * x) + cos(1.3 * z + 0.2 * x); }

TEST(no_ray_slips_between_triangles) {
    for (int kind = 0; kind < 2; kind++) {
        Collider ground = collider_of(GRID_MAKERS[kind](waves, 20, 0.7f, 0), ONE);
        for (int round = 0; round < 2000; round++) {
            float x = 0.7f * (float)(random_below(15) - 7);
            float z = 0.7f * (float)(random_below(15) - 7);
            JoyVec3 corner = {x, (float)waves(x, z), z};
            JoyVec3 next = {x + 0.7f, (float)waves(x + 0.7f, z), z};
            JoyVec3 aim = vec3_add_scaled(corner, vec3_sub(next, corner), round % 2 ? 0.3f : 0);
            JoyVec3 way = vec3_unit_or(vec3_add_scaled(DOWN, random_direction(), 0.3f), DOWN);
            Ray ray = {vec3_add_scaled(aim, way, -5), way, 6};
            PartHit hit;
            CHECK(joy_cast_ray_parts(&ground, &ray, UINT32_MAX, false, true, &hit));
            CHECK_NEAR(hit.distance, 5, 1e-4);
        }
        release(&ground);
    }
}

// The two have different trees, and these sizes leave part-filled squares at every level.
TEST(a_large_heightfield_answers_as_the_mesh_of_its_triangles) {
    static const uint32_t SIZES[] = {1, 2, 3, 16, 17, 45};
    for (int i = 0; i < 6; i++) {
        JoyVec3 scale = {1.5f, 0.5f, 0.75f};
        Collider mesh = collider_of(grid_mesh(waves, SIZES[i], 1, 0), scale);
        Collider field = collider_of(grid_heightfield(waves, SIZES[i], 1, 0), scale);
        for (int round = 0; round < 300; round++) {
            JoyVec3 spread = {(float)SIZES[i], 2, (float)SIZES[i] / 2};
            Ray ray = {vec3_mul(random_direction(), spread)};
            JoyVec3 aim = vec3_mul(random_direction(), vec3_scale(spread, 0.5f));
            ray.direction = vec3_unit_or(vec3_sub(aim, ray.origin), UP);
            ray.limit = round % 2 ? FLT_MAX : test_random(0, spread.x);
            PartHit hits[2] = {0};
            CHECK(joy_cast_ray_parts(&mesh, &ray, 1, false, true, &hits[0]) ==
                  joy_cast_ray_parts(&field, &ray, 1, false, true, &hits[1]));
            CHECK(hits[0].part == hits[1].part);
            CHECK(joy_closest_point_parts(&mesh, ray.origin, ray.limit, 1, false, &hits[0]) ==
                  joy_closest_point_parts(&field, ray.origin, ray.limit, 1, false, &hits[1]));
            CHECK_NEAR(hits[0].distance, hits[1].distance, 1e-4);
        }
        release(&mesh);
        release(&field);
    }
}

TEST(a_cast_slides_over_a_flat_surface_and_stops_at_a_slope) {
    Shape shapes[3] = {box_shape(0.5f, 0.5f, 0.5f), sphere_shape(0.5f), capsule_shape(0.2f, 0.3f)};
    for (int kind = 0; kind < 2; kind++) {
        Collider floor = collider_of(GRID_MAKERS[kind](flat_relief, 16, 1, 0), ONE);
        Collider slope = collider_of(GRID_MAKERS[kind](valley, 16, 1, 0), ONE);
        PartHit hit;
        for (int round = 0; round < 60; round++) {
            Collider guest = solid_at(shapes[round % 3], 0.1f, round % 2 ? 0.5f : 0.499f, 0.3f);
            JoyVec3 way = vec3_unit_or(vec3_mul(random_direction(), (JoyVec3){1, 0, 1}), UP);
            CHECK(!joy_cast_parts(&guest, way, 20, &floor, PARTS_SOLID, round % 2, &hit));
        }
        Collider ball = solid_at(shapes[1], 0, 3, 0);
        CHECK(joy_cast_parts(&ball, (JoyVec3){1, 0, 0}, 20, &slope, PARTS_SOLID, true, &hit));
        CHECK_NEAR(hit.distance, 3 - sqrt(0.5), 1e-4);
        CHECK_NEAR(hit.normal.x, -sqrt(0.5), 1e-4);
        release(&floor);
        release(&slope);
    }
}

// Surfaces

// Along X: a plain part, one in category 2 that meets only category 4, and a slippery sensor.
static Collider three_kinds(void) {
    JoyPartOptions parts[3] = {joy_part_defaults(), joy_part_defaults(), joy_part_defaults()};
    parts[1].position.x = 2;
    parts[1].has_category = parts[1].has_mask = true;
    parts[1].category = 2;
    parts[1].mask = 4;
    parts[2].position.x = 4;
    parts[2].sensor = parts[2].has_friction = true;
    JoyShape *shape;
    JoyError error;
    CHECK(joy_shape_create_compound(parts, 3, &shape, &error) == JOY_OK);
    return collider_of(shape, ONE);
}

TEST(a_part_has_its_own_surface_or_else_the_bodys) {
    Collider row = three_kinds();
    row.surface = (Surface){0.7f, 0.2f, 8, 16, false};
    Surface second = joy_part_surface(&row, 1);
    Surface third = joy_part_surface(&row, 2);
    CHECK(second.friction == 0.7f && second.category == 2 && second.mask == 4 && !second.is_sensor);
    CHECK(third.friction == 0 && third.restitution == 0.2f && third.mask == 16 && third.is_sensor);
    SurfaceSummary all = joy_summarize_surface(&row.shape, row.surface);
    CHECK(all.category == 10 && all.mask == 20 && all.has_solid && all.has_sensor);
    row.surface.is_sensor = true;
    CHECK(!joy_summarize_surface(&row.shape, row.surface).has_solid);
    release(&row);
}

TEST(filters_and_sensors_count_part_by_part) {
    Collider row = three_kinds();
    Collider plank = solid_at(box_shape(9, 0.5f, 1), 0, -0.99f, 0);
    joy_collide_parts(&plank, &row, WITHIN(0), &set);
    CHECK(set.count == 1 && set.parts_b[0] == 0);
    plank.surface.category = 4;
    joy_collide_parts(&row, &plank, WITHIN(0), &set);
    CHECK(set.count == 2 && set.parts_a[0] + set.parts_a[1] == 1);

    Collider ball = solid_at(sphere_shape(0.1f), 4, 0, 0);
    CHECK(!joy_overlap_parts(&ball, &row, PARTS_SOLID | PARTS_A_SENSES));
    CHECK(joy_overlap_parts(&ball, &row, PARTS_B_SENSES));
    CHECK(joy_overlap_parts(&row, &ball, PARTS_A_SENSES));
    ball.pose.position.x = 2;
    CHECK(!joy_overlap_parts(&ball, &row, PARTS_SOLID));
    CHECK(joy_overlap_parts(&ball, &row, PARTS_SOLID | PARTS_IGNORE_TARGET_MASK));

    PartHit hit;
    Ray ray = {{9, 0, 0}, {-1, 0, 0}, 20};
    CHECK(joy_cast_ray_parts(&row, &ray, 3, true, true, &hit) && hit.part == 2);
    CHECK(joy_cast_ray_parts(&row, &ray, 3, false, true, &hit) && hit.part == 1);
    CHECK(joy_cast_ray_parts(&row, &ray, 1, false, true, &hit) && hit.distance == 8.5f);
    CHECK(joy_closest_point_parts(&row, ray.origin, 20, 2, true, &hit) && hit.part == 1);
    ray.origin.x = 2;
    CHECK(joy_cast_ray_parts(&row, &ray, 3, false, true, &hit) && hit.distance == 0);
    CHECK(joy_cast_ray_parts(&row, &ray, 3, false, false, &hit) && hit.part == 0);
    release(&row);
}

static void add_length(void *total, JoyVec3 from, JoyVec3 to) {
    *(double *)total += vec3_length(vec3_sub(to, from));
}

TEST(an_outline_draws_each_edge_once) {
    for (int kind = 0; kind < 2; kind++) {
        Collider floor = collider_of(GRID_MAKERS[kind](flat_relief, 5, 1, 0), (JoyVec3){3, 1, 4});
        double total = 0;
        joy_outline(&floor, add_length, &total);
        CHECK_NEAR(total, 30 * 3 + 30 * 4 + 25 * 5, 1e-4);
        release(&floor);
    }
    Collider row = three_kinds();
    double total = 0;
    joy_outline(&row, add_length, &total);
    CHECK_NEAR(total, 36, 1e-5);
    release(&row);
}
