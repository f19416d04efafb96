// Short ways to build and read small worlds. Every call is checked.
#ifndef JOY_TEST_PHYSICS_RIG_H
#define JOY_TEST_PHYSICS_RIG_H

#include "core/vector.h"
#include "test.h"

#define GRAVITY 9.81
#define STEP (1.0f / 60.0f)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define CHECK_OK(call) CHECK((call) == JOY_OK)

#define CHECK_VECTOR(actual, expected, tolerance)                                                  \
    check_vector(__FILE__, __LINE__, actual, expected, tolerance)

// The call is refused as an invalid argument at this path, and the hash stays as it was.
#define CHECK_REFUSED(world, call, expected_path)                                                  \
    do {                                                                                           \
        uint64_t hash_before = hash_of(world);                                                     \
        CHECK((call) == JOY_INVALID_ARGUMENT);                                                     \
        CHECK_TEXT(joy_world_error(world)->path, expected_path);                                   \
        CHECK(hash_of(world) == hash_before);                                                      \
    } while (0)

static inline void check_vector(const char *file, int line, JoyVec3 actual, JoyVec3 expected,
                                double tolerance) {
    test_near(file, line, "x", actual.x, expected.x, tolerance);
    test_near(file, line, "y", actual.y, expected.y, tolerance);
    test_near(file, line, "z", actual.z, expected.z, tolerance);
}

static inline JoyVec3 xyz(double x, double y, double z) {
    return (JoyVec3){(float)x, (float)y, (float)z};
}

static inline JoyVec3 random_vector(float size) {
    float x = test_random(-size, size);
    float y = test_random(-size, size);
    return (JoyVec3){x, y, test_random(-size, size)};
}

static inline uint32_t random_below(size_t count) {
    return (uint32_t)test_random(0.0f, (float)count) % (uint32_t)count;
}

static inline JoyWorld *world_with(JoyWorldOptions options) {
    JoyWorld *world;
    JoyError error;
    CHECK_OK(joy_world_create(&options, &world, &error));
    return world;
}

static inline JoyWorld *earth(void) { return world_with(joy_world_defaults()); }

static inline JoyWorld *space(void) {
    JoyWorldOptions options = joy_world_defaults();
    options.gravity = VEC3_ZERO;
    return world_with(options);
}

static inline JoyWorld *sleepy_earth(void) {
    JoyWorldOptions options = joy_world_defaults();
    options.sleep = true;
    return world_with(options);
}

static inline JoyBodyOptions shaped(JoyShapeType shape, float mass, JoyVec3 position) {
    JoyBodyOptions options = joy_body_defaults();
    options.shape = shape;
    options.mass = mass;
    options.position = position;
    return options;
}

static inline JoyBodyOptions cube(float mass, JoyVec3 position) {
    return shaped(JOY_SHAPE_BOX, mass, position);
}

static inline JoyBodyOptions ball(float mass, JoyVec3 position) {
    return shaped(JOY_SHAPE_SPHERE, mass, position);
}

static inline JoyBodyOptions undamped(JoyBodyOptions options) {
    options.linear_damping = options.angular_damping = 0.0f;
    return options;
}

static inline JoyBodyOptions sized(JoyBodyOptions options, JoyVec3 half_extents) {
    options.half_extents = half_extents;
    return options;
}

static inline JoyBodyOptions thrown(JoyBodyOptions options, JoyVec3 velocity) {
    options.velocity = velocity;
    return undamped(options);
}

static inline JoyBodyOptions steered(JoyBodyOptions options) {
    options.kinematic = true;
    return options;
}

// A wide fixed box or a plane, with its top through the origin, turned about Z.
static inline JoyBodyOptions slope(JoyShapeType shape, double angle, float friction) {
    double depth = shape == JOY_SHAPE_BOX ? 0.5 : 0.0;
    JoyBodyOptions options = shaped(shape, 0.0f, xyz(depth * sin(angle), -depth * cos(angle), 0));
    options.half_extents = xyz(200, 0.5, 200);
    options.rotation.z = (float)angle;
    options.friction = friction;
    return options;
}

static inline JoyBodyOptions flat_ground(void) { return slope(JOY_SHAPE_BOX, 0.0, 0.6f); }

static inline JoyBody add(JoyWorld *world, JoyBodyOptions options) {
    JoyBody body;
    CHECK_OK(joy_world_create_body(world, &options, &body));
    return body;
}

static inline JoyBodyOptions options_of(const JoyWorld *world, JoyBody body) {
    JoyBodyOptions options;
    CHECK(joy_world_body_options(world, body, &options));
    return options;
}

// Changes one option of a live body.
#define UPDATE(world, body, member, value)                                                         \
    do {                                                                                           \
        JoyBodyOptions updated = options_of(world, body);                                          \
        updated.member = value;                                                                    \
        CHECK_OK(joy_world_update_body(world, body, &updated));                                    \
    } while (0)

static inline void run(JoyWorld *world, uint32_t steps) { CHECK_OK(joy_world_tick(world, steps)); }

static inline uint32_t feed(JoyWorld *world, float seconds) {
    uint32_t steps;
    CHECK_OK(joy_world_step(world, seconds, NULL, &steps));
    return steps;
}

static inline void teleport(JoyWorld *world, JoyBody body, JoyVec3 position) {
    CHECK_OK(joy_world_set_body_transform(world, body, (JoyPlacement){.position = &position}));
}

static inline uint64_t hash_of(JoyWorld *world) {
    uint64_t hash;
    CHECK_OK(joy_world_hash(world, NULL, &hash));
    return hash;
}

#define VECTOR_GETTER(name, getter)                                                                \
    static inline JoyVec3 name(const JoyWorld *world, JoyBody body) {                              \
        JoyVec3 value;                                                                             \
        CHECK(getter(world, body, &value));                                                        \
        return value;                                                                              \
    }

VECTOR_GETTER(position_of, joy_world_body_position)
VECTOR_GETTER(rotation_of, joy_world_body_rotation)
VECTOR_GETTER(velocity_of, joy_world_body_velocity)
VECTOR_GETTER(spin_of, joy_world_body_angular_velocity)

static inline JoyQuat quaternion_of(const JoyWorld *world, JoyBody body) {
    return options_of(world, body).quaternion;
}

// The distance to the nearest hit, or -1.
static inline float distance_along(JoyWorld *world, JoyVec3 from, JoyVec3 to) {
    JoyHit hit;
    return joy_world_raycast(world, from, to, NULL, &hit) ? hit.distance : -1.0f;
}

// The world's save loads, and to the same hash. The caller owns the copy.
static inline JoyWorld *reloaded(JoyWorld *world) {
    JoyBytes saved;
    CHECK_OK(joy_world_save(world, NULL, &saved));
    JoyWorld *copy;
    JoyError error;
    if (joy_world_load(saved.data, saved.size, &copy, &error) != JOY_OK) {
        test_fail(__FILE__, __LINE__, "%s", error.message);
    }
    joy_bytes_free(&saved);
    CHECK(hash_of(copy) == hash_of(world));
    return copy;
}

// Four driven and braked wheels, of which the first two steer.
typedef struct Car {
    JoyBodyOptions chassis;
    JoyVehicleOptions options;
    JoyWheelOptions wheels[4];
} Car;

static inline Car plain_car(float mass) {
    Car car = {cube(mass, xyz(0, 1, 0)), joy_vehicle_defaults()};
    car.chassis.half_extents = xyz(0.8, 0.25, 1.25);
    car.options.tuning.max_steer = 0.4f;
    car.options.wheel_count = 4;
    for (int i = 0; i < 4; i++) {
        car.wheels[i] = joy_wheel_defaults();
        car.wheels[i].position = xyz(i % 2 ? -0.8 : 0.8, 0, i < 2 ? 1 : -1);
        car.wheels[i].steering = i < 2;
        car.wheels[i].driven = car.wheels[i].brake = true;
    }
    return car;
}

static inline JoyStatus try_car(JoyWorld *world, Car car, JoyBody *vehicle) {
    car.options.wheels = car.wheels;
    return joy_world_create_vehicle(world, &car.chassis, &car.options, vehicle);
}

static inline JoyBody add_car(JoyWorld *world, Car car) {
    JoyBody vehicle;
    CHECK_OK(try_car(world, car, &vehicle));
    return vehicle;
}

static inline void drive(JoyWorld *world, JoyBody vehicle, float throttle, float steer,
                         float brake) {
    CHECK_OK(
        joy_world_set_vehicle_input(world, vehicle, (JoyVehicleInput){throttle, steer, brake}));
}

#endif
