// The calls on characters, and characters as part of a world's state.
#include "physics/course.h"
#include "physics/state_checks.h"

TEST(a_character_can_be_teleported_turned_moved_resized_and_disabled) {
    JoyWorld *world = floored(STUFF_BOX);
    JoyBodyOptions table = kinematic(block(xyz(-1, 0, -1), xyz(1, 1, 1)));
    table.angular_velocity.y = 5.0f;
    add(world, table);
    JoyBody person = add_person(world, 0, 1, 0);
    run(world, 5);
    teleport(world, person, xyz(30, 10, 0));
    jump(world, person, 5.0f);
    run(world, 30);
    CHECK_VECTOR(position_of(world, person), xyz(30, 10 - GRAVITY / 8, 0), 1e-3);

    JoyVec3 spot = xyz(20, STANDING, 0);
    CHECK_OK(joy_world_move_kinematic(world, person, (JoyPlacement){.position = &spot}));
    run(world, 2);
    walk(world, person, 6, 0);
    CHECK_OK(joy_world_move_kinematic(world, person,
                                      (JoyPlacement){.rotation = &(JoyVec3){0.3f, 1, 0}}));
    RUN_GROUNDED(world, person, 1);
    CHECK_VECTOR(position_of(world, person), xyz(20.1, STANDING, 0), 1e-4);
    CHECK_VECTOR(rotation_of(world, person), xyz(0, 1, 0), 1e-5);

    UPDATE(world, person, enabled, false);
    run(world, 10);
    UPDATE(world, person, enabled, true);
    UPDATE(world, person, half_height, 0.2f);
    run(world, 30);
    CHECK_VECTOR(position_of(world, person), xyz(23.1, STANDING - 0.4, 0), 1e-3);
    joy_world_destroy(world);
}

#define CHECK_CHARACTER_REFUSED(member, value, path)                                               \
    do {                                                                                           \
        JoyCharacterOptions bad = joy_character_defaults();                                        \
        bad.member = value;                                                                        \
        CHECK_REFUSED(world, joy_world_create_character(world, &bad, NULL), path);                 \
    } while (0)

TEST(bad_character_options_and_input_are_refused_by_name) {
    JoyWorld *world = earth();
    CHECK_CHARACTER_REFUSED(radius, 0.0f, "radius");
    CHECK_CHARACTER_REFUSED(half_height, NAN, "halfHeight");
    CHECK_CHARACTER_REFUSED(step_height, -0.1f, "stepHeight");
    CHECK_CHARACTER_REFUSED(max_slope, 45.0f, "maxSlope");
    CHECK_CHARACTER_REFUSED(mass, 0.0f, "mass");
    CHECK_CHARACTER_REFUSED(position.y, INFINITY, "position");
    CHECK_CHARACTER_REFUSED(quaternion.w, 0.0f, "quaternion");
    CHECK_CHARACTER_REFUSED(key, 0.5, "key");

    JoyBody person = add_person(world, 0, 0, 0);
    const JoyCharacterInput inputs[] = {{.has_velocity = true, .velocity.x = NAN},
                                        {.jump = -1.0f},
                                        {.has_vertical_velocity = true, .vertical_velocity = 1e9f}};
    CHECK_REFUSED(world, joy_world_set_character_input(world, person, &inputs[0]), "velocity");
    CHECK_REFUSED(world, joy_world_set_character_input(world, person, &inputs[1]), "jump");
    CHECK_REFUSED(world, joy_world_set_character_input(world, person, &inputs[2]),
                  "verticalVelocity");
    static const char *const PATHS[] = {"shape", "kinematic", "sensor", "radius"};
    for (int i = 0; i < 4; i++) {
        JoyBodyOptions options = options_of(world, person);
        options.shape = i == 0 ? JOY_SHAPE_BOX : options.shape;
        options.kinematic = i != 1;
        options.sensor = i == 2;
        options.radius = i == 3 ? 1e3f : options.radius;
        CHECK_REFUSED(world, joy_world_update_body(world, person, &options), PATHS[i]);
    }

    JoyCharacterState state;
    CHECK_OK(joy_world_remove_body(world, person));
    CHECK(joy_world_set_character_input(world, person, &(JoyCharacterInput){0}) ==
          JOY_UNKNOWN_HANDLE);
    JoyBody crate = add(world, cube(1.0f, VEC3_ZERO));
    CHECK_REFUSED(world, joy_world_set_character_input(world, crate, &(JoyCharacterInput){0}),
                  "character");
    CHECK(!joy_world_character_state(world, crate, &state) &&
          !joy_world_character_state(world, person, &state));
    joy_world_destroy(world);
}

// Three characters (keys 1 to 3), a car, a crate, a platform and a step.
static JoyWorld *busy_yard(void) {
    JoyWorld *world = sleepy_floored();
    add_made_of(world, STUFF_MESH, block(xyz(3, 0, -9), xyz(30, 0.2, 9)));
    add(world, cube(20.0f, xyz(1.2, 0.5, 0)));
    JoyBodyOptions platform = kinematic(block(xyz(-1, 0, 3), xyz(1, 0.25, 5)));
    platform.velocity.x = platform.angular_velocity.y = 0.3f;
    add(world, platform);
    Car car = plain_car(300.0f);
    car.chassis.position = xyz(1, 1, -6);
    drive(world, add_car(world, car), 0.5f, 0, 0);
    for (int i = 0; i < 3; i++) {
        JoyCharacterOptions options = person_at(xyz(0, 1.3, 2 * i));
        options.key = i + 1;
        add_character(world, options);
    }
    return world;
}

static void play_yard(JoyWorld *world, int steps) {
    for (int i = 0; i < steps; i++) {
        int tick = (int)joy_world_tick_count(world);
        JoyBody person = joy_world_find_body(world, 1 + tick % 3);
        if (tick == 104) {
            CHECK_OK(joy_world_remove_body(world, joy_world_find_body(world, 2)));
            JoyCharacterOptions options = person_at(xyz(-1, 2, 0));
            options.key = 2;
            add_character(world, options);
        } else if (tick % 10 == 0) {
            walk(world, person, 2 - tick % 7 * 0.5, tick % 4 - 1);
            jump(world, person, tick % 40 == 0 ? 4.0f : 0.0f);
        }
        run(world, 1);
    }
}

TEST(characters_have_the_same_future_after_a_restore_a_load_and_a_replay) {
    JoyWorld *world = busy_yard();
    CHECK_OK(joy_world_start_recording(world, false));
    play_yard(world, 100);
    JoyBody second = joy_world_find_body(world, 2);
    jump(world, second, 3.0f);
    JoyCheckpoint *checkpoint = NULL;
    CHECK_OK(joy_world_checkpoint(world, &checkpoint));
    JoyWorld *copy = reloaded(world);
    play_yard(world, 50);
    JoyBody newcomer = joy_world_find_body(world, 2);
    uint64_t hash = hash_of(world);
    play_yard(copy, 50);
    CHECK(hash_of(copy) == hash);

    CHECK_OK(joy_world_restore(world, checkpoint));
    CHECK(joy_world_find_body(world, 2).id == second.id &&
          state_of(world, second).ground_normal.y > 0);
    play_yard(world, 50);
    CHECK(hash_of(world) == hash && joy_world_find_body(world, 2).id == newcomer.id);

    JoyBytes recording = must_stop_recording(world);
    JoyWorld *replayed;
    JoyError error;
    CHECK_OK(joy_replay(recording.data, recording.size, &replayed, NULL, &error));
    CHECK(hash_of(replayed) == hash);

    CHECK_OK(joy_world_restore(world, checkpoint));
    uint32_t before = joy_allocation_count();
    play_yard(world, 4);
    CHECK(joy_allocation_count() == before);
    joy_bytes_free(&recording);
    joy_checkpoint_destroy(checkpoint);
    joy_world_destroy(replayed);
    joy_world_destroy(copy);
    joy_world_destroy(world);
}

TEST(a_save_with_any_word_of_its_characters_damaged_is_refused_or_usable) {
    static const uint32_t WORDS[] = {0,          1,          5,          0x7f7fffff,
                                     0xff7fffff, 0x7fc00000, 0xffffffff, 0x49700000};
    JoyWorld *world = busy_yard();
    play_yard(world, 41);
    JoyBytes saved = save_at(world, NULL);
    uint32_t refused = 0;
    uint32_t size = (uint32_t)stored_section(saved, "CHAR", 0).size;
    // The last character, and the end of the one before.
    for (uint32_t at = size - size / 3 / 4 * 4 - 4; at < size; at += 4) {
        for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
            JoyBytes damaged = copy_of_bytes(saved);
            store_word(stored_section(damaged, "CHAR", 0).data + at, WORDS[i]);
            reseal(damaged);
            JoyWorld *loaded = NULL;
            JoyError error;
            JoyStatus status = joy_world_load(damaged.data, damaged.size, &loaded, &error);
            CHECK(status == JOY_OK || status == JOY_INVALID_SAVE);
            refused += status != JOY_OK;
            const char *fault = loaded ? usage_fault(loaded, &error) : NULL;
            CHECK_TEXT(fault ? fault : "", "");
            joy_world_destroy(loaded);
            joy_bytes_free(&damaged);
        }
    }
    // None of the 16 floats takes the four words that are not finite or are the greatest.
    CHECK(refused >= 4 * 16);
    joy_bytes_free(&saved);
    joy_world_destroy(world);
}

TEST(a_character_survives_every_failed_allocation) {
    bool has_failed = true;
    for (int32_t successes = 0; has_failed; successes++) {
        JoyWorld *world = earth();
        add_terrain(world, 0.2f, fmin);
        uint64_t hash = hash_of(world);
        JoyCheckpoint *checkpoint = NULL;
        CHECK_OK(joy_world_checkpoint(world, &checkpoint));
        JoyCharacterOptions options = person_at(xyz(0, 1, 0));
        joy_fail_allocations_after(successes);
        JoyStatus made = joy_world_create_character(world, &options, NULL);
        JoyStatus stepped = made == JOY_OK ? joy_world_tick(world, 3) : made;
        joy_fail_allocations_after(-1);
        has_failed = stepped != JOY_OK;
        CHECK(!has_failed || stepped == JOY_OUT_OF_MEMORY);
        if (made == JOY_OK) {
            CHECK_OK(joy_world_restore(world, checkpoint));
        }
        CHECK(hash_of(world) == hash);
        joy_checkpoint_destroy(checkpoint);
        joy_world_destroy(world);
    }
}
