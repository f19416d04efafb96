// Particle worlds when memory runs out, when their files are damaged, and at the ends of every
// range.
#include "core/memory.h"
#include "core/vector.h"
#include "physics/damage.h"
#include "physics/rig.h"
#include "sampler.h"

static JoyParticleWorld *sampler_after(int turns) {
    JoyParticleWorld *world = NULL;
    CHECK_OK(create_particle_sampler(&world));
    for (int turn = 0; turn < turns; turn++) {
        CHECK_OK(take_sampler_turn(world, turn));
    }
    return world;
}

// Destroys the world.
static void check_sound(JoyParticleWorld *world) {
    JoyError error;
    const char *fault = particle_world_fault(world, &error);
    joy_particles_destroy(world);
    CHECK_TEXT(fault ? fault : "", "");
}

TEST(a_particle_call_that_runs_out_of_memory_changes_nothing_and_can_be_made_again) {
    JoyParticleWorld *expected = sampler_after(SAMPLER_TURNS);
    int failures = 0;
    for (int failing = 0; failing < SAMPLER_TURNS; failing++) {
        JoyStatus status = JOY_OUT_OF_MEMORY;
        for (int32_t allowed = 0; status != JOY_OK; allowed++) {
            JoyParticleWorld *world = sampler_after(failing);
            uint64_t hash = particle_hash(world);
            joy_fail_allocations_after(allowed);
            status = take_sampler_turn(world, failing);
            joy_fail_allocations_after(-1);
            CHECK(status == JOY_OK ||
                  (status == JOY_OUT_OF_MEMORY && particle_hash(world) == hash));
            failures += status != JOY_OK;
            for (int turn = failing + (status == JOY_OK); turn < SAMPLER_TURNS; turn++) {
                CHECK_OK(take_sampler_turn(world, turn));
            }
            CHECK(particle_hash(world) == particle_hash(expected));
            joy_particles_destroy(world);
        }
    }
    CHECK(failures > 30);
    joy_particles_destroy(expected);
}

TEST(particles_are_recorded_saved_loaded_and_replayed_whole_or_not_at_all) {
    JoyParticleWorld *expected = sampler_after(SAMPLER_TURNS);
    bool is_done = false;
    for (int32_t allowed = 0; !is_done; allowed++) {
        JoyBytes files[2] = {{0}};
        JoyParticleWorld *copies[2] = {NULL};
        JoyError error;
        joy_fail_allocations_after(allowed);
        is_done = store_particle_sampler(&files[0], &files[1]) &&
                  !open_particles(files[0], &copies[0], &error) &&
                  !open_particles(files[1], &copies[1], &error);
        joy_fail_allocations_after(-1);
        for (int i = 0; i < 2; i++) {
            CHECK(!copies[i] || particle_hash(copies[i]) == particle_hash(expected));
            joy_particles_destroy(copies[i]);
            joy_bytes_free(&files[i]);
        }
    }
    joy_particles_destroy(expected);
}

TEST(particle_queries_and_rollbacks_that_run_out_of_memory_leave_a_sound_world) {
    const char *fault = "";
    for (int32_t allowed = 0; fault; allowed++) {
        JoyParticleWorld *world = sampler_after(SAMPLER_TURNS);
        JoyError error;
        joy_fail_allocations_after(allowed);
        fault = particle_world_fault(world, &error);
        joy_fail_allocations_after(-1);
        check_sound(world);
        CHECK(allowed < 1000);
    }
}

TEST(a_steady_particle_step_and_a_restore_allocate_nothing) {
    JoyParticleWorld *world = sampler_after(SAMPLER_TURNS);
    JoyCheckpoint *checkpoint = NULL;
    CHECK_OK(joy_particles_tick(world, 300, NULL) || joy_particles_checkpoint(world, &checkpoint));
    joy_fail_allocations_after(0);
    bool failed = joy_particles_tick(world, 300, NULL) ||
                  joy_particles_checkpoint(world, &checkpoint) ||
                  joy_particles_restore(world, checkpoint);
    joy_fail_allocations_after(-1);
    CHECK(!failed);
    joy_checkpoint_destroy(checkpoint);
    joy_particles_destroy(world);
}

// Whether it opens, and then it must be sound.
static bool opens(JoyBytes bytes) {
    JoyParticleWorld *world = NULL;
    JoyError error = {0};
    if (open_particles(bytes, &world, &error) != JOY_OK) {
        CHECK(error.status == JOY_INVALID_SAVE && *error.message && !world);
        return false;
    }
    check_sound(world);
    return true;
}

// As of another simulation version, so that no recorded hash turns a forgery away.
static void damage_each_byte(JoyBytes file) {
    static const uint8_t FLIPS[] = {0x01, 0x40, 0xff};
    JoyBytes copy = {joy_allocate(file.size), file.size};
    uint32_t opened = 0;
    for (size_t at = 0; at < file.size; at++) {
        CHECK(!opens((JoyBytes){file.data, at}));
        for (size_t i = 0; i < sizeof FLIPS; i++) {
            memcpy(copy.data, file.data, file.size);
            copy.data[at] ^= FLIPS[i];
            CHECK(!opens(copy));
            store_word(copy.data + AT_SIMULATION, JOY_SIMULATION_VERSION + 1);
            reseal(copy);
            opened += opens(copy);
        }
    }
    CHECK(opened > 100);
    joy_bytes_free(&copy);
}

TEST(a_damaged_particle_file_is_refused_and_a_forged_one_is_refused_or_sound) {
    JoyBytes files[2] = {{0}};
    CHECK(store_particle_sampler(&files[0], &files[1]));
    for (int i = 0; i < 2; i++) {
        CHECK(opens(files[i]));
        damage_each_byte(files[i]);
        joy_bytes_free(&files[i]);
    }
}

static bool by_chance(void) { return test_random(0, 1) < 0.5f; }

static float extreme(float least, float most) {
    return by_chance() ? float_clamp(test_random(0, 9), least, most) : by_chance() ? least : most;
}

static JoyVec2 extreme_vec2(float most) {
    return (JoyVec2){extreme(-most, most), extreme(-most, most)};
}

static float extreme_reach(void) { return by_chance() ? 0.0f : extreme(1e-4f, 1e6f); }

static void add_extreme_material(JoyParticleWorld *world) {
    JoyParticleMaterial material = {
        extreme(0, 1),
        extreme(0, 1000),
        extreme_vec2(1e9f),
        extreme_vec2(1e24f),
        extreme(0, 1e12f),
        by_chance() ? 0.0f : extreme(0, 1e12f),
        extreme(-1e6f, 1e6f),
        extreme_reach(),
        {extreme_reach(), extreme(0, 1e12f), extreme(0, 1e6f), extreme(0, 1e12f)},
        {extreme_reach(), extreme(0, 1e12f), extreme(0, 1e12f)},
        {extreme_reach(), extreme(0, 1e12f), extreme(0, 1e6f)},
        .collide = by_chance(),
        .cohesion = by_chance()};
    uint32_t index;
    CHECK_OK(joy_particles_create_material(world, &material, &index));
}

// Three particles, and perhaps a link, a group and a moving wall.
static void add_extreme_things(JoyParticleWorld *world) {
    JoyParticleHandle added[3];
    for (uint32_t i = 0; i < 3; i++) {
        JoyParticle particle = {extreme_vec2(1e9f),
                                extreme_vec2(1e9f),
                                extreme(1e-4f, 1e6f),
                                extreme(1e-9f, 1e15f),
                                i,
                                test_random(0, 8) < 1};
        CHECK_OK(joy_particles_add_particles(world, &particle, 1, &added[i]));
    }
    JoyParticleLink link = {added[0],
                            by_chance() ? added[1] : 0,
                            extreme_vec2(1e9f),
                            extreme(0, 4e9f),
                            by_chance() ? INFINITY : extreme(0, 1e20f),
                            extreme(0, 1e20f),
                            by_chance() ? INFINITY : extreme(0, 1e24f)};
    CHECK(by_chance() || !joy_particles_add_link(world, &link, NULL));
    CHECK(by_chance() || !joy_particles_add_rigid_group(
                             world, added, 3, by_chance() ? INFINITY : extreme(0, 1e20f), NULL));
    JoyParticleWall wall = {extreme_vec2(1e9f), extreme_vec2(1e9f), extreme(0, 1e6f)};
    JoyParticleHandle handle;
    CHECK_OK(joy_particles_add_wall(world, &wall, &handle));
    wall.to = by_chance() ? wall.from : extreme_vec2(1e9f);
    CHECK(by_chance() || !joy_particles_set_wall(world, handle, &wall, true));
}

TEST(particles_at_the_ends_of_every_range_stay_finite) {
    for (int round = 0; round < 300; round++) {
        JoyParticleWorldOptions options = joy_particles_defaults();
        options.gravity = extreme_vec2(1e9f);
        options.fixed_step = extreme(1e-4f, 1);
        JoyParticleWorld *world = NULL;
        JoyError error;
        CHECK_OK(joy_particles_create(&options, &world, &error));
        add_extreme_material(world);
        add_extreme_material(world);
        for (int i = 0; i <= round % 5; i++) {
            add_extreme_things(world);
        }
        CHECK(
            by_chance() ||
            !joy_particles_set_bounds(
                world, &(JoyParticleBounds){{-1, extreme(-1e9f, 0)}, {extreme(0, 1e9f), 1}}, true));
        check_sound(world);
    }
}

TEST(empty_particle_lists_are_harmless) {
    JoyParticleWorld *world = sampler_after(0);
    CHECK_OK(joy_particles_add_particles(world, NULL, 0, NULL) ||
             joy_particles_apply_forces(world, NULL, 0));
    CHECK(joy_particles_add_rigid_group(world, NULL, 0, 1, NULL) == JOY_INVALID_ARGUMENT);
    check_sound(world);
}
