// An attached structure in checkpoints, saves and recordings, and when memory runs out.
#include "ruin_rig.h"
#include "state_checks.h"

static JoyAttachStructureOptions brittle_options(void) {
    JoyAttachStructureOptions options = joy_attach_structure_defaults();
    options.impact_damage = 1;
    options.debris_lifetime = 0.25f;
    return options;
}

// Leaves debris, breaks and a queued hit.
static void shoot(Ruin ruin) {
    add(ruin.world, thrown(ball(10, xyz(2, 0.5, -1.2)), xyz(0, 0, 30)));
    knock_out(ruin, 0, 0);
    queue_hit(ruin, xyz(1, 1.5, 0), 0.1);
    run(ruin.world, 3);
    CHECK(joy_world_breaks_of(ruin.world, ruin.structure, NULL, 0) > 0);
}

TEST(rewinding_across_an_attachment_and_a_detachment_gives_the_same_future) {
    Ruin ruin = {earth(), make_wall(3, 2)};
    JoyAttachStructureOptions options = brittle_options();
    JoyCheckpoint *bare = NULL;
    JoyCheckpoint *whole = NULL;
    CHECK_OK(joy_world_checkpoint(ruin.world, &bare));
    CHECK_OK(joy_world_attach_structure(ruin.world, ruin.structure, &options));
    CHECK_OK(joy_world_checkpoint(ruin.world, &whole));
    JoyBody first = body_for(ruin, 0);
    shoot(ruin);
    uint64_t shot = hash_of(ruin.world);

    CHECK_OK(joy_world_detach_structure(ruin.world, ruin.structure));
    reset(ruin);
    CHECK_OK(joy_world_restore(ruin.world, whole));
    JoyChunkBody found;
    CHECK(joy_world_chunk_of_body(ruin.world, first, &found) && !found.is_debris);
    shoot(ruin);
    CHECK(hash_of(ruin.world) == shot);

    CHECK_OK(joy_world_restore(ruin.world, bare));
    CHECK(joy_world_structures(ruin.world, NULL, 0) == 0 && health_of(ruin, 0) == HIT_POINTS);
    CHECK_OK(joy_world_attach_structure(ruin.world, ruin.structure, &options));
    shoot(ruin);
    CHECK(hash_of(ruin.world) == shot);
    joy_checkpoint_destroy(bare);
    joy_checkpoint_destroy(whole);
    end_ruin(ruin);
}

static JoyBytes record_a_shot(double radius, uint64_t *hash) {
    JoyWorld *world = earth();
    CHECK_OK(joy_world_start_recording(world, true));
    Ruin ruin = ruin_of(world, 3, 2, brittle_options());
    shoot(ruin);
    queue_hit(ruin, xyz(1, 0, 0), radius);
    commit(ruin);
    run(world, 20);
    reset(ruin);
    *hash = hash_of(world);
    JoyBytes recording = must_stop_recording(world);
    end_ruin(ruin);
    return recording;
}

TEST(damage_replays_and_diverge_names_the_hit_that_differs) {
    uint64_t hash;
    JoyBytes b = record_a_shot(0.5, &hash);
    JoyBytes a = record_a_shot(0.25, &hash);
    JoyWorld *replayed = NULL;
    JoyError error;
    CHECK_OK(joy_replay(a.data, a.size, &replayed, NULL, &error));
    CHECK(hash_of(replayed) == hash);
    JoyDivergence found;
    CHECK_OK(joy_diverge(a.data, a.size, b.data, b.size, &found, &error));
    CHECK(found.kind == JOY_DIVERGENCE_INPUT && found.tick == 3);
    CHECK_TEXT(found.field, "radius");
    joy_world_destroy(replayed);
    joy_bytes_free(&a);
    joy_bytes_free(&b);
}

static void go_on(JoyWorld *world) {
    JoyStructure *structure = first_structure(world);
    joy_structure_commit(structure, NULL);
    run(world, 16);
    joy_structure_reset(structure, NULL);
    CHECK_OK(joy_world_detach_structure(world, structure));
}

TEST(a_forged_attachment_is_refused_or_works) {
    Ruin ruin = ruin_of(earth(), 3, 2, brittle_options());
    shoot(ruin);
    JoyBytes saved = save_at(ruin.world, NULL);
    uint8_t *section = stored_section(saved, "ATCH", 0).data;
    JoyBytes own = {section + 8, stored_word(section + 4)};
    uint32_t refused = 0;
    for (size_t at = AT_SECTIONS; at < own.size - 4; at++) {
        for (unsigned flip = 1; flip <= 0x80; flip <<= 7) {
            own.data[at] ^= (uint8_t)flip;
            reseal(saved);
            JoyWorld *world = NULL;
            JoyError error;
            if (joy_world_load(saved.data, saved.size, &world, &error) == JOY_OK) {
                go_on(world);
                CHECK(!reload_fault(world, &error));
                joy_world_destroy(world);
            } else {
                CHECK(error.status == JOY_INVALID_SAVE);
                refused++;
            }
            own.data[at] ^= (uint8_t)flip;
        }
    }
    CHECK(refused > 0 && refused < own.size * 2 - 100);
    joy_bytes_free(&saved);
    end_ruin(ruin);
}

// A list that names a piece again and again could be longer than the room that a commit makes.
TEST(a_save_that_lists_debris_twice_or_for_a_chunk_with_no_body_is_refused) {
    for (uint32_t forged = 0; forged < 4; forged += 3) {
        Ruin ruin = ruin_of(earth(), 3, 3, calm_options());
        knock_out(ruin, 0, 0);
        Destructible *destructible = destructible_of(ruin.world, ruin.structure);
        CHECK(destructible->debris.count == 2 && destructible->debris.items[0].chunk == 3);
        destructible->debris.items[1].chunk = forged;
        JoyBytes saved = save_at(ruin.world, NULL);
        JoyWorld *world = NULL;
        JoyError error;
        CHECK(joy_world_load(saved.data, saved.size, &world, &error) == JOY_INVALID_SAVE);
        CHECK_MENTIONS(error.message, "debris");
        joy_bytes_free(&saved);
        end_ruin(ruin);
    }
}

static JoyStatus call_in_turn(Ruin ruin, int turn) {
    JoyAttachStructureOptions options = brittle_options();
    JoyBodyOptions shot = thrown(ball(10, xyz(2, 0.5, -1.2)), xyz(0, 0, 30));
    switch (turn) {
    case 0:
        return joy_world_attach_structure(ruin.world, ruin.structure, &options);
    case 1:
        return try_hit(ruin, xyz(0, 0.5, 0), 0.1);
    case 2:
        return joy_structure_commit(ruin.structure, NULL);
    case 3:
        return joy_world_create_body(ruin.world, &shot, NULL);
    case 4:
        return joy_world_tick(ruin.world, 3);
    default:
        return joy_structure_reset(ruin.structure, NULL);
    }
}

TEST(each_failed_allocation_leaves_an_attached_structure_whole) {
    uint64_t expected = 0;
    bool has_failed = true;
    for (int32_t allowed = -1; has_failed; allowed++) {
        Ruin ruin = {earth(), make_wall(3, 2)};
        CHECK_OK(joy_world_start_recording(ruin.world, false));
        JoyCheckpoint *before = NULL;
        has_failed = allowed < 0;
        for (int turn = 0; turn < 6; turn++) {
            CHECK_OK(joy_world_checkpoint(ruin.world, &before));
            joy_fail_allocations_after(allowed);
            JoyStatus status = call_in_turn(ruin, turn);
            joy_fail_allocations_after(-1);
            if (status != JOY_OK) {
                has_failed = true;
                CHECK(status == JOY_OUT_OF_MEMORY);
                CHECK(turn == 4 ? joy_world_restore(ruin.world, before) == JOY_OK
                                : hash_of(ruin.world) == hash_at(ruin.world, before));
                CHECK_OK(call_in_turn(ruin, turn));
            }
        }
        expected = allowed < 0 ? hash_of(ruin.world) : expected;
        CHECK(hash_of(ruin.world) == expected);
        joy_checkpoint_destroy(before);
        end_ruin(ruin);
    }
}

TEST(an_idle_structure_gives_steps_and_checkpoints_nothing_to_allocate) {
    Ruin ruin = ruin_of(earth(), 30, 30, brittle_options());
    JoyCheckpoint *kept[2] = {NULL};
    run(ruin.world, 1);
    CHECK_OK(joy_world_checkpoint(ruin.world, &kept[0]));
    size_t bytes = joy_heap_bytes();
    CHECK_OK(joy_world_checkpoint(ruin.world, &kept[1]));
    CHECK(joy_heap_bytes() - bytes < joy_checkpoint_byte_length(kept[1]) / 10);
    uint32_t allocations = joy_allocation_count();
    run(ruin.world, 10);
    CHECK_OK(joy_world_checkpoint(ruin.world, &kept[0]));
    CHECK_OK(joy_world_restore(ruin.world, kept[1]));
    CHECK(joy_allocation_count() == allocations);
    joy_checkpoint_destroy(kept[0]);
    joy_checkpoint_destroy(kept[1]);
    end_ruin(ruin);
}
