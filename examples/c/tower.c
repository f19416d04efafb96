// Knocks a tower of crates over, rewinds, and knocks it over again to the same bits.
//
//   cc tower.c $(pkg-config --cflags --libs joysim) -o tower
#include <inttypes.h>
#include <joysim/joysim.h>
#include <stdio.h>
#include <stdlib.h>

enum { CRATE_COUNT = 6 };

static void check(const JoyWorld *world, JoyStatus status) {
    if (status != JOY_OK) {
        fprintf(stderr, "%s\n", joy_world_error(world)->message);
        exit(EXIT_FAILURE);
    }
}

static void build_tower(JoyWorld *world, JoyBody crates[CRATE_COUNT]) {
    JoyBodyOptions options = joy_body_defaults();
    options.shape = JOY_SHAPE_PLANE;
    JoyBody ground;
    check(world, joy_world_create_body(world, &options, &ground));

    options = joy_body_defaults();
    options.mass = 10.0f;
    for (int i = 0; i < CRATE_COUNT; i++) {
        options.position = (JoyVec3){0.0f, 0.5f + (float)i, 0.0f};
        check(world, joy_world_create_body(world, &options, &crates[i]));
    }
}

static void report(JoyWorld *world, const char *label, JoyBody top) {
    JoyVec3 position;
    uint64_t hash;
    joy_world_body_position(world, top, &position);
    check(world, joy_world_hash(world, NULL, &hash));
    printf("%-9s top crate at %.1f m, hash %016" PRIx64 "\n", label, position.y, hash);
}

static void topple(JoyWorld *world, JoyBody crate) {
    check(world, joy_world_apply_impulse(world, crate, (JoyVec3){150.0f, 0.0f, 20.0f}, NULL));
    check(world, joy_world_tick(world, 300));
}

int main(void) {
    JoyWorldOptions options = joy_world_defaults();
    JoyWorld *world;
    JoyError error;
    if (joy_world_create(&options, &world, &error) != JOY_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }

    JoyBody crates[CRATE_COUNT];
    build_tower(world, crates);
    JoyBody top = crates[CRATE_COUNT - 1];
    check(world, joy_world_tick(world, 60));
    report(world, "standing", top);

    JoyCheckpoint *standing = NULL;
    check(world, joy_world_checkpoint(world, &standing));
    topple(world, crates[2]);
    report(world, "toppled", top);

    check(world, joy_world_restore(world, standing));
    report(world, "rewound", top);
    topple(world, crates[2]);
    report(world, "again", top);

    joy_checkpoint_destroy(standing);
    joy_world_destroy(world);
    return EXIT_SUCCESS;
}
