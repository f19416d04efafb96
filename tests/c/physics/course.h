// Characters, and scenery for them that can be made of boxes, hulls or triangles.
#ifndef JOY_TEST_PHYSICS_COURSE_H
#define JOY_TEST_PHYSICS_COURSE_H

#include "physics/rig.h"

// The default character's radius and the height of its centre, each with the 5 mm that it keeps.
#define GIRTH 0.305
#define STANDING 0.905
#define DEGREES (JOY_PI / 180.0)

typedef enum Stuff { STUFF_BOX, STUFF_HULL, STUFF_MESH, STUFF_COUNT } Stuff;

#define FOR_EACH_STUFF(stuff) for (Stuff stuff = STUFF_BOX; (stuff) < STUFF_COUNT; (stuff)++)

// Takes over the caller's reference.
static inline JoyBody add_shared(JoyWorld *world, JoyBodyOptions options, JoyShape *shape) {
    options.shape = JOY_SHAPE_SHARED;
    options.shared = shape;
    JoyBody body = add(world, options);
    joy_shape_release(shape);
    return body;
}

static inline JoyShape *box_made_of(Stuff stuff, JoyVec3 half) {
    static const uint32_t INDICES[] = {0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7, 0, 4, 5, 0, 5, 1,
                                       2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    JoyVec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = vec3_mul(half, xyz(i & 4 ? 1 : -1, i & 2 ? 1 : -1, i & 1 ? 1 : -1));
    }
    JoyShape *shape;
    JoyError error;
    CHECK_OK(stuff == STUFF_HULL ? joy_shape_create_hull(corners, 8, &shape, &error)
                                 : joy_shape_create_mesh(corners, 8, INDICES, 36, &shape, &error));
    return shape;
}

static inline JoyBody add_made_of(JoyWorld *world, Stuff stuff, JoyBodyOptions box) {
    return stuff == STUFF_BOX ? add(world, box)
                              : add_shared(world, box, box_made_of(stuff, box.half_extents));
}

// A fixed box between two corners.
static inline JoyBodyOptions block(JoyVec3 low, JoyVec3 high) {
    JoyBodyOptions options = cube(0.0f, vec3_scale(vec3_add(low, high), 0.5f));
    options.half_extents = vec3_scale(vec3_sub(high, low), 0.5f);
    return options;
}

// Its top rises toward +X from the line through `foot`, for `length` along the slope.
static inline JoyBodyOptions ramp(JoyVec3 foot, double angle, double length) {
    JoyBodyOptions options =
        cube(0.0f, vec3_add(foot, xyz(0.5 * (length * cos(angle) + sin(angle)),
                                      0.5 * (length * sin(angle) - cos(angle)), 0)));
    options.half_extents = xyz(0.5 * length, 0.5, 40);
    options.rotation.z = (float)angle;
    return options;
}

static inline JoyWorld *floored(Stuff stuff) {
    JoyWorld *world = earth();
    add_made_of(world, stuff, block(xyz(-50, -1, -50), xyz(50, 0, 50)));
    return world;
}

static inline JoyBodyOptions kinematic(JoyBodyOptions options) {
    options.kinematic = true;
    return options;
}

static inline JoyWorld *sleepy_floored(void) {
    JoyWorldOptions options = joy_world_defaults();
    options.sleep = true;
    JoyWorld *world = world_with(options);
    add(world, block(xyz(-50, -1, -50), xyz(50, 0, 50)));
    return world;
}

static inline JoyCharacterOptions person_at(JoyVec3 position) {
    JoyCharacterOptions options = joy_character_defaults();
    options.position = position;
    return options;
}

static inline JoyBody add_character(JoyWorld *world, JoyCharacterOptions options) {
    JoyBody character;
    CHECK_OK(joy_world_create_character(world, &options, &character));
    return character;
}

// A default character with its feet here.
static inline JoyBody add_person(JoyWorld *world, double x, double y, double z) {
    return add_character(world, person_at(xyz(x, y + STANDING, z)));
}

static inline void walk(JoyWorld *world, JoyBody character, double x, double z) {
    JoyCharacterInput input = {.has_velocity = true, .velocity = xyz(x, 0, z)};
    CHECK_OK(joy_world_set_character_input(world, character, &input));
}

static inline void jump(JoyWorld *world, JoyBody character, float speed) {
    CHECK_OK(joy_world_set_character_input(world, character, &(JoyCharacterInput){.jump = speed}));
}

static inline JoyCharacterState state_of(const JoyWorld *world, JoyBody character) {
    JoyCharacterState state;
    CHECK(joy_world_character_state(world, character, &state));
    return state;
}

static inline double feet_of(const JoyWorld *world, JoyBody character) {
    return position_of(world, character).y - STANDING;
}

// Runs, and fails unless the character is grounded after every step.
#define RUN_GROUNDED(world, character, steps)                                                      \
    for (int step_count = 0; step_count < (steps); step_count++) {                                 \
        run(world, 1);                                                                             \
        CHECK(state_of(world, character).grounded);                                                \
    }

// A heightfield of 41 by 41 points, `spacing` apart, around the origin.
static inline JoyBody add_terrain(JoyWorld *world, float spacing,
                                  double (*height)(double x, double z)) {
    float heights[41 * 41];
    for (int row = 0; row < 41; row++) {
        for (int column = 0; column < 41; column++) {
            heights[41 * row + column] =
                (float)height((column - 20.0) * spacing, (row - 20.0) * spacing);
        }
    }
    JoyShape *shape;
    JoyError error;
    CHECK_OK(joy_shape_create_heightfield(
        &(JoyHeightGrid){spacing, spacing, 41, 41, heights, 41 * 41}, &shape, &error));
    return add_shared(world, joy_body_defaults(), shape);
}

#endif
