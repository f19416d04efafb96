#include "gameplay/levels.h"

#include "core/memory.h"

#define BALL "'components': {'physics': {'shape': 'sphere', 'mass': 1}}"
#define CHASSIS "'physics': {'shape': 'box', 'mass': 100}"
#define WHEEL "{'position': [0, 0, 0]}"

static void check_vector(JoyVec3 actual, double x, double y, double z) {
    CHECK_NEAR(actual.x, x, 1e-5);
    CHECK_NEAR(actual.y, y, 1e-5);
    CHECK_NEAR(actual.z, z, 1e-5);
}

static JoyError fault_of(const char *entities) {
    JoyRuntime *runtime = NULL;
    JoyError error = {0};
    CHECK(test_try_runtime(test_level(entities).text, &runtime, &error) == JOY_INVALID_DOCUMENT);
    CHECK(!runtime && error.status == JOY_INVALID_DOCUMENT);
    return error;
}

// `path` starts inside the entity.
static void check_fault(const char *transform, const char *components, const char *path) {
    JoyError error = fault_of(
        test_json("{'id': 'a', 'transform': {%s}, 'components': {%s}}", transform, components)
            .text);
    CHECK_TEXT(error.path, test_json("entities[0].%s", path).text);
    TestJson start = test_json("entities[0] 'a': %s ", path);
    CHECK(strncmp(error.message, start.text, strlen(start.text)) == 0);
}

static void check_physics_fault(const char *fields, const char *field) {
    check_fault("", test_json("'physics': {%s}", fields).text,
                test_json("components.physics.%s", field).text);
}

static void check_vehicle_fault(const char *fields, const char *field) {
    check_fault("", test_json(CHASSIS ", 'vehicle': {%s}", fields).text,
                test_json("components.vehicle.%s", field).text);
}

TEST(a_runtime_error_names_the_entity_the_field_and_the_value) {
    JoyError error = fault_of("{'id': 'a', " BALL "}, {'id': 'b'}, {'id': 'kart', 'components': "
                              "{'physics': {'shape': 'box', 'mass': -150}}}");
    CHECK_TEXT(error.message,
               "entities[2] \"kart\": components.physics.mass must be at least 0, got -150");
    CHECK_TEXT(error.path, "entities[2].components.physics.mass");
}

TEST(a_body_reports_the_first_of_its_faults) {
    check_fault("'scale': [0, 1, 1]", "'vehicle': {}", "components.vehicle");
    check_fault("'scale': [1, 1, 0]", "'physics': {}", "transform.scale");
    check_physics_fault("'mass': 'x'", "shape");
    check_physics_fault("'shape': 'capsule'", "shape");
    check_physics_fault("'shape': 'box', 'mass': 'x', 'halfExtents': [1, 0, 1]", "halfExtents");
    check_physics_fault("'shape': 'box', 'halfExtents': 1", "halfExtents");
    check_fault("'scale': [1, 2, 1]", "'physics': {'shape': 'sphere', 'radius': 0}",
                "transform.scale");
    check_physics_fault("'shape': 'sphere', 'mass': 'x', 'radius': 0", "radius");
    check_physics_fault("'shape': 'box', 'friction': '1', 'mass': true", "mass");
    check_physics_fault("'shape': 'box', 'mass': -1, 'angularDamping': []", "angularDamping");
    check_physics_fault("'shape': 'box', 'restitution': 1.5", "restitution");
    check_physics_fault("'shape': 'box', 'mass': 1e39", "mass");
    check_fault("'scale': [1e30, 1, 1]", "'physics': {'shape': 'box', 'halfExtents': [1e30, 1, 1]}",
                "components.physics.halfExtents");
    check_fault("'position': [3e38, 0, 0]", CHASSIS, "transform.position");
    check_physics_fault("'shape': 'plane', 'mass': 1", "mass");
}

TEST(a_vehicle_reports_the_first_of_its_faults) {
    check_fault("'scale': [1, 2, 1]", CHASSIS ", 'vehicle': {}", "transform.scale");
    check_vehicle_fault("'engineForce': 'x'", "wheels");
    check_vehicle_fault("'wheels': [" WHEEL ", null]", "wheels[1]");
    check_vehicle_fault("'wheels': [{'radius': -1}]", "wheels[0].position");
    check_vehicle_fault("'maxSteer': 'x', 'wheels': [{'position': [0, 0, 0], 'brake': 1}, "
                        "{'position': [0, 0, 0], 'maxSuspensionTravel': -1}]",
                        "wheels[1].maxSuspensionTravel");
    check_vehicle_fault("'maxSteer': 'x', 'wheels': [{'position': [0, 0, 0], 'brake': 1}]",
                        "maxSteer");
    check_vehicle_fault("'maxSteer': 2, 'wheels': [{'position': [0, 0, 0], 'brake': 1}]",
                        "wheels[0].brake");
    check_vehicle_fault("'wheels': []", "wheels");
    check_vehicle_fault("'maxSteer': 2, 'wheels': [" WHEEL "]", "maxSteer");
    check_vehicle_fault("'engineForce': -1, 'wheels': [" WHEEL "]", "engineForce");
    check_vehicle_fault("'brakeForce': -1, 'wheels': [" WHEEL "]", "brakeForce");
    check_vehicle_fault("'frictionSlip': -1, 'wheels': [" WHEEL "]", "frictionSlip");
    check_vehicle_fault("'wheels': [" WHEEL ", {'position': [0, 0, 0], 'radius': 0}]",
                        "wheels[1].radius");
    check_vehicle_fault("'wheels': [{'position': [0, 0, 0], 'frictionSlip': -1}]",
                        "wheels[0].frictionSlip");
    check_fault("", "'physics': {'shape': 'box'}, 'vehicle': {'wheels': [" WHEEL "]}",
                "components.physics.mass");
}

TEST(a_vehicle_in_a_level_has_at_most_64_wheels) {
    TestJson wheels = test_json(WHEEL);
    for (int i = 1; i < 64; i++) {
        wheels = test_json("%s," WHEEL, wheels.text);
    }
    TestJson car = test_json(
        "{'id': 'a', 'components': {" CHASSIS ", 'vehicle': {'wheels': [%s]}}}", wheels.text);
    JoyRuntime *runtime = test_runtime(test_level(car.text).text);
    CHECK(joy_world_wheel_count(joy_runtime_physics(runtime), joy_runtime_body(runtime, "a")) ==
          64);
    joy_runtime_destroy(runtime);
    car =
        test_json("{'id': 'a', 'components': {" CHASSIS ", 'vehicle': {'wheels': [%s," WHEEL "]}}}",
                  wheels.text);
    JoyError error;
    CHECK(test_try_runtime(test_level(car.text).text, &runtime, &error) == JOY_LIMIT_EXCEEDED);
    CHECK_TEXT(error.path, "entities[0].components.vehicle.wheels");
}

TEST(a_linked_entity_is_refused_before_anything_spawns) {
    JoyError error = fault_of("{'id': 'a', 'components': {'physics': {}}}, "
                              "{'id': 'b', 'template': 'assets/b.joyobject'}");
    CHECK_TEXT(error.path, "entities[1].template");
}

static JoyError outcome_with_types(const char *const *types, uint32_t count) {
    TestJson text = test_level("{'id': 'a', 'type': 'character'}, {'id': 'b', 'type': 'prop'}, "
                               "{'id': 'c', 'type': 'player-character'}, {'id': 'd'}");
    JoyLevel *level = NULL;
    JoyRuntime *runtime = NULL;
    JoyError error = {0};
    CHECK(joy_level_parse(text.text, strlen(text.text), &level, &error) == JOY_OK);
    JoyRuntimeOptions options = joy_runtime_defaults();
    options.entity_types = types;
    options.entity_type_count = count;
    CHECK(joy_runtime_create(level, &options, &runtime, &error) == error.status);
    joy_runtime_destroy(runtime);
    joy_level_destroy(level);
    return error;
}

TEST(entity_types_are_built_in_or_listed_once) {
    CHECK_TEXT(outcome_with_types(NULL, 0).path, "entities[1].type");
    CHECK_TEXT(outcome_with_types((const char *[]){"Prop"}, 1).path, "entities[1].type");
    CHECK(outcome_with_types((const char *[]){"kart", "prop"}, 2).status == JOY_OK);
    CHECK(outcome_with_types((const char *[]){"prop", "prop"}, 2).status == JOY_INVALID_ARGUMENT);
    CHECK(outcome_with_types((const char *[]){"prop", "entity"}, 2).status == JOY_INVALID_ARGUMENT);
    CHECK(outcome_with_types((const char *[]){"prop", " "}, 2).status == JOY_INVALID_ARGUMENT);
}

static JoyBodyOptions options_of(JoyRuntime *runtime, const char *id) {
    JoyBodyOptions options;
    CHECK(joy_world_body_options(joy_runtime_physics(runtime), joy_runtime_body(runtime, id),
                                 &options));
    return options;
}

TEST(scale_changes_sizes_and_nothing_else) {
    JoyRuntime *runtime = test_runtime(
        test_level("{'id': 'box', 'transform': {'scale': [2, 3, 4]}, 'components': {'physics': "
                   "{'shape': 'box', 'mass': 7, 'halfExtents': [1, 0.5, 2], 'friction': 0.25, "
                   "'restitution': 0.5, 'linearDamping': 0.125, 'angularDamping': 0.75}}},"
                   "{'id': 'ball', 'transform': {'scale': [3, 3, 3]}, " BALL "},"
                   "{'id': 'car', 'transform': {'position': [0, 50, 0], 'scale': [2, 2, 2]}, "
                   "'components': {" CHASSIS ", 'vehicle': {'engineForce': 90, 'wheels': "
                   "[{'position': [1, 0, -2], 'radius': 0.5, 'suspensionRestLength': 0.25}]}}}")
            .text);
    JoyBodyOptions box = options_of(runtime, "box");
    check_vector(box.half_extents, 2, 1.5, 8);
    CHECK(box.mass == 7.0f && box.friction == 0.25f && box.restitution == 0.5f);
    CHECK(box.linear_damping == 0.125f && box.angular_damping == 0.75f && box.key == JOY_NO_KEY);
    CHECK(options_of(runtime, "ball").radius == 1.5f);

    JoyWorld *world = joy_runtime_physics(runtime);
    JoyBody car = joy_runtime_body(runtime, "car");
    JoyVehicleTuning tuning;
    CHECK(joy_world_vehicle_tuning(world, car, &tuning) && tuning.engine_force == 90.0f);
    JoyWheelState wheel;
    CHECK(joy_runtime_tick(runtime, 1) == JOY_OK && joy_world_wheel_state(world, car, 0, &wheel));
    CHECK(wheel.point.x == 2.0f && wheel.point.z == -4.0f);
    CHECK_NEAR(wheel.point.y, 50 - 2 * (0.25 + 0.5), 0.01); // in the air: the end of its reach
    joy_runtime_destroy(runtime);
}

TEST(null_means_omitted_and_fields_that_do_not_apply_are_ignored) {
    JoyRuntime *runtime = test_runtime(
        test_level("{'id': 'box', 'components': {'physics': {'shape': 'box', 'mass': null, "
                   "'halfExtents': null, 'radius': 'x', 'density': 5}}},"
                   "{'id': 'floor', 'transform': {'scale': [1, 2, 3]}, 'components': {'physics': "
                   "{'shape': 'plane', 'halfExtents': 0}}},"
                   "{'id': 'mirror', 'transform': {'scale': [-1, 0, 1]}}")
            .text);
    JoyBodyOptions box = options_of(runtime, "box");
    check_vector(box.half_extents, 0.5, 0.5, 0.5);
    CHECK(box.mass == 0.0f && box.density == 0.0f && box.friction == 0.5f);
    CHECK(options_of(runtime, "floor").shape == JOY_SHAPE_PLANE);
    joy_runtime_destroy(runtime);
}

static JoyRuntime *ball_and_lamp(void) {
    return test_runtime(
        test_level("{'id': 'lamp', 'transform': {'position': [1, 2, 3], 'rotation': [4, 5, 6]}},"
                   "{'id': 'ball', 'transform': {'position': [0, 10, 0]}, " BALL "}")
            .text);
}

TEST(an_entity_is_where_its_body_is_or_else_where_it_was_authored) {
    JoyRuntime *runtime = ball_and_lamp();
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    CHECK(joy_entity_world_count(world) == 2);
    uint32_t steps = 0;
    CHECK(joy_runtime_step(runtime, 0.04f, &steps) == JOY_OK && steps == 2);
    CHECK(joy_runtime_tick(runtime, 58) == JOY_OK);
    CHECK_NEAR(test_transform(runtime, "ball").position.y, 10 - 9.81 / 2, 0.05);
    check_vector(test_transform(runtime, "lamp").position, 1, 2, 3);
    check_vector(test_transform(runtime, "lamp").rotation, 4, 5, 6);
    CHECK(joy_entity_world_find(world, "ghost").id == 0);
    CHECK(joy_runtime_body(runtime, "lamp").id == 0 && joy_runtime_body(runtime, "ghost").id == 0);
    CHECK(!joy_runtime_entity_of(runtime, (JoyBody){0}));
    CHECK(joy_runtime_step(runtime, -1.0f, NULL) == JOY_INVALID_ARGUMENT);
    CHECK(joy_runtime_error(runtime)->status == JOY_INVALID_ARGUMENT);
    joy_runtime_destroy(runtime);
}

TEST(an_entity_loses_a_removed_body_and_gets_it_back_with_a_restore) {
    JoyRuntime *runtime = ball_and_lamp();
    JoyWorld *world = joy_runtime_physics(runtime);
    JoyBody ball = joy_runtime_body(runtime, "ball");
    CHECK_TEXT(joy_runtime_entity_of(runtime, ball), "ball");
    JoyCheckpoint *checkpoint = NULL;
    CHECK(joy_world_checkpoint(world, &checkpoint) == JOY_OK);

    CHECK(joy_world_remove_body(world, ball) == JOY_OK);
    JoyBodyOptions options = joy_body_defaults();
    for (int i = 0; i < 2; i++) { // one takes the ball's slot, and one a new slot
        JoyBody stranger;
        CHECK(joy_world_create_body(world, &options, &stranger) == JOY_OK);
        CHECK(!joy_runtime_entity_of(runtime, stranger));
    }
    CHECK(joy_runtime_tick(runtime, 3) == JOY_OK);
    CHECK(joy_runtime_body(runtime, "ball").id == 0 && !joy_runtime_entity_of(runtime, ball));

    CHECK(joy_world_restore(world, checkpoint) == JOY_OK);
    CHECK(joy_runtime_body(runtime, "ball").id == ball.id);
    CHECK_TEXT(joy_runtime_entity_of(runtime, ball), "ball");
    joy_checkpoint_destroy(checkpoint);
    joy_runtime_destroy(runtime);
}

static bool try_to_destroy(void *runtime, double tick) {
    (void)tick;
    CHECK(joy_runtime_destroy(runtime) == JOY_BUSY);
    return true;
}

TEST(a_runtime_cannot_be_destroyed_from_a_hook_of_its_world) {
    JoyRuntime *runtime = ball_and_lamp();
    JoyTickHooks hooks = {.before_tick = try_to_destroy, .context = runtime};
    CHECK(joy_world_step(joy_runtime_physics(runtime), 0.02f, &hooks, NULL) == JOY_OK);
    CHECK(joy_runtime_error(runtime)->status == JOY_BUSY);
    CHECK(joy_runtime_body(runtime, "ball").id != 0);
    CHECK(joy_runtime_destroy(runtime) == JOY_OK);
}

TEST(making_a_runtime_survives_every_failed_allocation) {
    TestJson level =
        test_level("{'id': 'a'}, {'id': 'b', " BALL "}, {'id': 'c', 'components': {" CHASSIS
                   ", 'vehicle': {'wheels': [" WHEEL "]}}}");
    size_t heap = joy_heap_bytes();
    JoyRuntime *runtime = NULL;
    JoyError error;
    for (int32_t successes = 0; !runtime; successes++) {
        CHECK(joy_heap_bytes() == heap);
        joy_fail_allocations_after(successes);
        JoyStatus status = test_try_runtime(level.text, &runtime, &error);
        CHECK(status == (runtime ? JOY_OK : JOY_OUT_OF_MEMORY));
    }
    CHECK(joy_world_body_count(joy_runtime_physics(runtime)) == 2);
    joy_runtime_destroy(runtime);
}
