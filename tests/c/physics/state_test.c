// Hashes and checkpoints.
#include "state_checks.h"

enum { RING = 6 };

typedef struct Moment {
    JoyCheckpoint *checkpoint;
    uint64_t hash;
    JoyBytes saved;
} Moment;

static void remember(JoyWorld *world, Moment *moment) {
    CHECK(joy_world_checkpoint(world, &moment->checkpoint) == JOY_OK);
    moment->hash = hash_at(world, NULL);
    joy_bytes_free(&moment->saved);
    moment->saved = save_at(world, NULL);
}

static void forget(Moment *moment) {
    joy_checkpoint_destroy(moment->checkpoint);
    joy_bytes_free(&moment->saved);
}

static void check_same_ray(JoyWorld *a, JoyWorld *b, JoyVec3 from, JoyVec3 to) {
    JoyHit hits[2] = {0};
    CHECK(joy_world_raycast(a, from, to, NULL, &hits[0]) ==
          joy_world_raycast(b, from, to, NULL, &hits[1]));
    CHECK(joy_world_slot_of(a, hits[0].body) == joy_world_slot_of(b, hits[1].body));
    CHECK(hits[0].distance == hits[1].distance && hits[0].key == hits[1].key);
}

static bool same_view(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

// A loaded world has built its trees, views and tables anew, so it shows what they should say.
static void check_reads_alike(JoyWorld *world, JoyWorld *fresh) {
    uint32_t slots = joy_world_slot_count(fresh);
    CHECK(joy_world_slot_count(world) == slots);
    CHECK(joy_world_body_count(world) == joy_world_body_count(fresh));
    CHECK(joy_world_awake_body_count(world) == joy_world_awake_body_count(fresh));
    CHECK(joy_world_vehicle_count(world) == joy_world_vehicle_count(fresh));
    CHECK(joy_world_present(world, 0.25) == JOY_OK && joy_world_present(fresh, 0.25) == JOY_OK);
    CHECK(same_view(joy_world_poses(world), joy_world_poses(fresh), slots * sizeof(JoyPose)));
    CHECK(same_view(joy_world_presented_poses(world), joy_world_presented_poses(fresh),
                    slots * sizeof(JoyPose)));
    CHECK(
        same_view(joy_world_slot_keys(world), joy_world_slot_keys(fresh), slots * sizeof(double)));
    for (int key = 0; key < 24; key++) {
        CHECK(joy_world_slot_of(world, joy_world_find_body(world, key)) ==
              joy_world_slot_of(fresh, joy_world_find_body(fresh, key)));
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        JoyVec3 at = joy_world_poses(fresh)[slot].position;
        check_same_ray(world, fresh, (JoyVec3){at.x + 0.1f, at.y + 5.0f, at.z}, at);
    }
}

static JoyWorld *empty_world(void) {
    JoyWorldOptions options = joy_world_defaults();
    JoyWorld *world = NULL;
    JoyError error;
    CHECK(joy_world_create(&options, &world, &error) == JOY_OK);
    return world;
}

static JoyBody add_cube(JoyWorld *world, float mass, JoyVec3 position, double key) {
    JoyBodyOptions options = joy_body_defaults();
    options.mass = mass;
    options.position = position;
    options.key = key;
    JoyBody body;
    CHECK(joy_world_create_body(world, &options, &body) == JOY_OK);
    return body;
}

// Cubes 2 m apart, 300 to a row, whose tops are at y = 0. Keys count from 1,000.
static void add_tiles(JoyWorld *world, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / 300;
        add_cube(world, 0, (JoyVec3){2.0f * (float)(i % 300), -0.5f, 2.0f * (float)row}, 1000 + i);
    }
}

static void roll_at_random(uint64_t seed, uint32_t tile_count) {
    Caller caller = {.seed = seed};
    JoyWorld *world = caller_make_world(&caller);
    add_tiles(world, tile_count);
    Moment ring[RING] = {0};
    for (int i = 0; i < 30; i++) {
        caller_play(&caller, world, caller_pick(&caller, 24));
        // Growth over the end of a page, which a restore takes back.
        for (int extra = 0; tile_count > 0 && extra < 9; extra++) {
            add_cube(world, 0, (JoyVec3){(float)i, 9.0f, (float)extra}, JOY_NO_KEY);
        }
        remember(world, &ring[i < RING ? (uint32_t)i : caller_pick(&caller, RING)]);
        const Moment *moment = &ring[caller_pick(&caller, RING)];
        if (!moment->checkpoint) {
            continue;
        }
        caller_play(&caller, world, caller_pick(&caller, 8));
        CHECK(hash_at(world, moment->checkpoint) == moment->hash);
        CHECK(matches_bytes(moment->saved, save_at(world, moment->checkpoint)));
        uint32_t allocations = joy_allocation_count();
        CHECK(joy_world_restore(world, moment->checkpoint) == JOY_OK);
        CHECK(joy_allocation_count() == allocations);
        CHECK(hash_at(world, NULL) == moment->hash);

        JoyWorld *fresh = must_load(moment->saved);
        check_reads_alike(world, fresh);
        Caller twin = caller;
        caller_play(&caller, world, 12);
        caller_play(&twin, fresh, 12);
        CHECK(hash_at(world, NULL) == hash_at(fresh, NULL));
        joy_world_destroy(fresh);
    }
    joy_world_destroy(world);
    for (int i = 0; i < RING; i++) {
        forget(&ring[i]);
    }
}

TEST(a_ring_of_checkpoints_restores_in_any_order_to_what_a_save_of_the_moment_gives) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        roll_at_random(seed, seed % 4 == 0 ? 240 : 0);
    }
}

TEST(checkpoints_rays_and_rollbacks_leave_the_future_as_it_would_have_been) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        Caller caller = {.seed = seed, .is_extreme = seed % 2};
        Caller twin_caller = caller;
        Caller detour = {.seed = ~seed};
        JoyWorld *world = caller_make_world(&caller);
        JoyWorld *twin = caller_make_world(&twin_caller);
        JoyCheckpoint *checkpoint = NULL;
        for (int i = 0; i < 25; i++) {
            caller_play(&caller, world, 10);
            caller_play(&twin_caller, twin, 10);
            JoyHit hit;
            joy_world_raycast(world, (JoyVec3){0, 9, 0}, (JoyVec3){0, -9, 0}, NULL, &hit);
            CHECK(joy_world_checkpoint(world, &checkpoint) == JOY_OK);
            caller_play(&detour, world, 20);
            CHECK(joy_world_restore(world, checkpoint) == JOY_OK);
            CHECK(hash_at(world, NULL) == hash_at(twin, NULL));
        }
        joy_checkpoint_destroy(checkpoint);
        joy_world_destroy(world);
        joy_world_destroy(twin);
    }
}

TEST(two_bodies_that_traded_keys_get_their_own_back_and_trade_again_going_forward) {
    JoyWorld *world = empty_world();
    JoyBody first = add_cube(world, 0, (JoyVec3){0, 0, 0}, 1);
    add_tiles(world, 200); // so that the two lie in different pages
    JoyBody second = add_cube(world, 1, (JoyVec3){0, 5, 0}, 2);
    Moment before = {0};
    Moment after = {0};
    remember(world, &before);
    const JoyBody bodies[] = {first, second, first};
    const double keys[] = {3, 1, 2};
    for (int i = 0; i < 3; i++) {
        JoyBodyOptions options;
        CHECK(joy_world_body_options(world, bodies[i], &options));
        options.key = keys[i];
        CHECK(joy_world_update_body(world, bodies[i], &options) == JOY_OK);
    }
    remember(world, &after);
    CHECK(after.hash != before.hash);
    CHECK(joy_world_restore(world, before.checkpoint) == JOY_OK);
    CHECK(joy_world_find_body(world, 1).id == first.id);
    CHECK(joy_world_find_body(world, 2).id == second.id);
    CHECK(joy_world_restore(world, after.checkpoint) == JOY_OK);
    CHECK(joy_world_find_body(world, 1).id == second.id);
    CHECK(joy_world_find_body(world, 2).id == first.id);
    CHECK(joy_world_find_body(world, 3).id == 0.0);
    forget(&before);
    forget(&after);
    joy_world_destroy(world);
}

TEST(a_checkpoint_outlives_its_world_and_serves_another_only_once_reused) {
    JoyWorld *world = make_sampler_world();
    Moment moments[2] = {0};
    remember(world, &moments[0]);
    remember(world, &moments[1]);
    size_t length = joy_checkpoint_byte_length(moments[0].checkpoint);
    joy_world_destroy(world);
    CHECK(joy_checkpoint_byte_length(moments[0].checkpoint) == length);

    world = must_load(moments[0].saved);
    uint64_t hash = 0;
    JoyBytes saved = {0};
    CHECK(joy_world_restore(world, moments[0].checkpoint) == JOY_INVALID_ARGUMENT);
    CHECK(joy_world_hash(world, moments[0].checkpoint, &hash) == JOY_INVALID_ARGUMENT);
    CHECK(joy_world_save(world, moments[0].checkpoint, &saved) == JOY_INVALID_ARGUMENT);
    CHECK(joy_world_restore(world, NULL) == JOY_INVALID_ARGUMENT);
    for (int i = 0; i < 2; i++) {
        add_cube(world, 0, (JoyVec3){9, 9, 9}, JOY_NO_KEY);
        remember(world, &moments[i]);
    }
    CHECK(joy_world_restore(world, moments[0].checkpoint) == JOY_OK);
    CHECK(hash_at(world, NULL) == moments[0].hash);
    joy_world_destroy(world);
    forget(&moments[0]);
    forget(&moments[1]);
}

static uint32_t allocations_of_checkpoint(JoyWorld *world, JoyCheckpoint **checkpoint) {
    uint32_t before = joy_allocation_count();
    CHECK(joy_world_checkpoint(world, checkpoint) == JOY_OK);
    return joy_allocation_count() - before;
}

// Runs a game that fires a shot in every step. Counts what checkpoints allocate after the warm-up.
static uint32_t allocations_while_firing(uint32_t lifetime, uint32_t warm_up, uint32_t steps) {
    JoyWorld *world = empty_world();
    add_tiles(world, 100);
    JoyCheckpoint *ring[RING] = {0};
    uint32_t allocations = 0;
    for (uint32_t step = 0; step < warm_up + steps; step++) {
        if (step >= lifetime) {
            JoyBody oldest = joy_world_find_body(world, step - lifetime);
            CHECK(joy_world_remove_body(world, oldest) == JOY_OK);
        }
        add_cube(world, 1, (JoyVec3){3.0f * (float)step, 0.0f, -9.0f}, step);
        CHECK(joy_world_tick(world, 1) == JOY_OK);
        uint32_t made = allocations_of_checkpoint(world, &ring[step % RING]);
        allocations += step >= warm_up ? made : 0;
    }
    for (int i = 0; i < RING; i++) {
        joy_checkpoint_destroy(ring[i]);
    }
    joy_world_destroy(world);
    return allocations;
}

TEST(a_reused_checkpoint_allocates_nothing_while_a_body_comes_and_goes_in_every_step) {
    CHECK(allocations_while_firing(50, 150, 200) == 0);
}

// Blocks grow by half, so while the world grows fourfold each checkpoint's does so about four
// times. The rest of the allowance is for the new pages of bodies.
TEST(a_reused_checkpoint_of_a_growing_world_allocates_only_when_the_world_has) {
    CHECK(allocations_while_firing(UINT32_MAX, 100, 300) <= RING * 6);
}

TEST(checkpoints_share_the_untouched_pages_of_100000_fixed_bodies) {
    JoyWorld *world = empty_world();
    add_tiles(world, 100000);
    JoyCheckpoint *ring[RING] = {0};
    CHECK(joy_world_checkpoint(world, &ring[0]) == JOY_OK);
    size_t whole = joy_checkpoint_byte_length(ring[0]);
    CHECK(whole > 100000 * sizeof(JoyPose));
    uint64_t hash = hash_at(world, NULL);
    for (int i = 1; i < RING; i++) {
        JoyBody tile = joy_world_find_body(world, 1000 + 15000 * i);
        CHECK(joy_world_remove_body(world, tile) == JOY_OK);
        size_t heap = joy_heap_bytes();
        CHECK(joy_world_checkpoint(world, &ring[i]) == JOY_OK);
        CHECK(joy_heap_bytes() - heap < whole / 200);
    }
    // Tile 15,000 begins row 50.
    JoyVec3 above = {0, 4, 100};
    JoyVec3 below = {0, -4, 100};
    JoyHit hit;
    CHECK(!joy_world_raycast(world, above, below, NULL, &hit));
    CHECK(joy_world_restore(world, ring[0]) == JOY_OK);
    CHECK(joy_world_raycast(world, above, below, NULL, &hit));
    CHECK(hit.key == 16000 && hit.distance == 4.0f);
    CHECK(hash_at(world, NULL) == hash && joy_world_body_count(world) == 100000);
    for (int i = 0; i < RING; i++) {
        joy_checkpoint_destroy(ring[i]);
    }
    joy_world_destroy(world);
}

TEST(a_checkpoint_that_runs_out_of_memory_keeps_what_it_held) {
    for (int reuses = 0; reuses < 2; reuses++) {
        JoyStatus status = JOY_OUT_OF_MEMORY;
        int32_t successes = 0;
        for (; status != JOY_OK; successes++) {
            JoyWorld *world = make_sampler_world();
            Moment old = {0};
            remember(world, &old);
            add_tiles(world, 300);
            add_cube(world, 1, (JoyVec3){0, 9, 0}, JOY_NO_KEY);
            uint64_t hash = hash_at(world, NULL);
            JoyCheckpoint *target = reuses ? old.checkpoint : NULL;
            joy_fail_allocations_after(successes);
            status = joy_world_checkpoint(world, &target);
            joy_fail_allocations_after(-1);
            CHECK(hash_at(world, NULL) == hash);
            if (status == JOY_OK) {
                CHECK(hash_at(world, target) == hash);
            } else {
                CHECK(status == JOY_OUT_OF_MEMORY && target == (reuses ? old.checkpoint : NULL));
                CHECK(joy_world_restore(world, old.checkpoint) == JOY_OK);
                CHECK(matches_bytes(old.saved, save_at(world, NULL)));
            }
            joy_checkpoint_destroy(reuses ? NULL : target);
            forget(&old);
            joy_world_destroy(world);
        }
        CHECK(successes > 2);
    }
}

TEST(a_world_torn_by_any_failed_allocation_is_whole_again_after_a_restore) {
    uint32_t torn = 0;
    JoyStatus status = JOY_OUT_OF_MEMORY;
    for (int32_t successes = 0; status != JOY_OK; successes++) {
        JoyWorld *world = make_sampler_world();
        for (int i = 0; i < 12; i++) {
            add_cube(world, 1, (JoyVec3){0.3f * (float)i, 0.5f, 4.0f}, JOY_NO_KEY);
        }
        Moment before = {0};
        remember(world, &before);
        joy_fail_allocations_after(successes);
        status = joy_world_tick(world, 1);
        uint64_t hash = 0;
        torn += joy_world_hash(world, NULL, &hash) == JOY_POISONED;
        CHECK(hash_at(world, before.checkpoint) == before.hash);
        CHECK(joy_world_restore(world, before.checkpoint) == JOY_OK);
        joy_fail_allocations_after(-1);
        JoyWorld *fresh = must_load(before.saved);
        CHECK(joy_world_tick(world, 3) == JOY_OK && joy_world_tick(fresh, 3) == JOY_OK);
        CHECK(hash_at(world, NULL) == hash_at(fresh, NULL));
        joy_world_destroy(fresh);
        joy_world_destroy(world);
        forget(&before);
    }
    CHECK(torn > 2);
}
