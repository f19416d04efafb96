// A structure under misuse, damage to its save, and lack of memory. Its rules are tested against
// Joy's recording, and against a plain model in tests/js/destruction.
#include "physics/rig.h"
#include "physics/state_checks.h"

static const JoyChunkDefinition BRICK = {"a", "brick", {0, 0.5, 0}, {1, 1, 1}, 1};
static const JoyRadialDamage HIT = {{0, 0.5, 0}, 0.1, HIT_POINTS};

static void check_unmade(JoyChunkDefinition second, JoyChunkSupportOptions support,
                         const char *path) {
    JoyStructure *structure = NULL;
    JoyError error;
    CHECK(joy_structure_create((JoyChunkDefinition[]){BRICK, second}, 2, &support, &structure,
                               &error) == JOY_INVALID_ARGUMENT);
    CHECK_TEXT(error.path, path);
    CHECK(!structure);
}

TEST(the_first_bad_definition_or_option_is_named) {
    JoyChunkSupportOptions bad = {0, -1, 0};
    check_unmade((JoyChunkDefinition){0}, bad, "chunks[1].id");
    check_unmade((JoyChunkDefinition){"\xff"}, bad, "chunks[1].id");
    check_unmade((JoyChunkDefinition){"a", ""}, bad, "chunks[1].material");
    check_unmade((JoyChunkDefinition){"a", "m", {0, NAN, 0}}, bad, "chunks[1].center");
    check_unmade((JoyChunkDefinition){"a", "m", {0}, {1, 0, 1}}, bad, "chunks[1].size");
    check_unmade((JoyChunkDefinition){"a", "m", {0}, {1, 1, 1}}, bad, "chunks[1].hitPoints");
    check_unmade(BRICK, bad, "chunks[1].id");
    check_unmade((JoyChunkDefinition){"b", "m", {0}, {1, 1, 1}, 1}, bad,
                 "support.maximumCantileverDistance");
    JoyStructure *structure = NULL;
    JoyError error;
    CHECK(joy_structure_create(NULL, 1, NULL, &structure, &error) == JOY_INVALID_ARGUMENT);
    CHECK(joy_structure_create(&BRICK, JOY_MAX_CHUNKS + 1, NULL, &structure, &error) ==
          JOY_LIMIT_EXCEEDED);
}

static void check_refused(JoyStructure *structure, JoyStatus status, const char *path) {
    CHECK(status == JOY_INVALID_ARGUMENT);
    CHECK_TEXT(joy_structure_error(structure)->path, path);
}

TEST(a_refused_hit_or_query_changes_no_structure) {
    JoyStructure *wall = make_wall(2, 2);
    uint64_t hash = structure_hash(wall);
    JoyChunkHit hit;
    bool is_clear;
    check_refused(wall, joy_structure_queue_damage(wall, &(JoyRadialDamage){{0, NAN}}), "center");
    check_refused(wall, joy_structure_queue_damage(wall, &(JoyRadialDamage){{0}, 0, 1}), "radius");
    check_refused(wall, joy_structure_queue_damage(wall, &(JoyRadialDamage){{0}, 1, 0}), "damage");
    check_refused(wall, joy_structure_raycast(wall, HIT.center, HIT.center, 0, &hit),
                  "maximumDistance");
    check_refused(wall, joy_structure_can_occupy(wall, HIT.center, (double[]){1, 0, 1}, &is_clear),
                  "halfExtents");
    CHECK(structure_hash(wall) == hash);
    joy_structure_release(wall);
}

TEST(a_full_queue_refuses_hits_until_it_is_emptied) {
    JoyStructure *wall = make_wall(1, 1);
    for (uint32_t i = 0; i < JOY_MAX_QUEUED_HITS; i++) {
        CHECK_OK(joy_structure_queue_damage(wall, &HIT));
    }
    CHECK(joy_structure_queue_damage(wall, &HIT) == JOY_LIMIT_EXCEEDED);
    CHECK_OK(joy_structure_reset(wall, NULL));
    CHECK_OK(joy_structure_queue_damage(wall, &HIT));
    joy_structure_release(wall);
}

typedef struct Site {
    JoyChunkList list;
    JoyStructure *structure, *loaded;
    JoyCheckpoint *checkpoint;
    JoyBytes saved;
} Site;

enum { TURNS = 7 };

static JoyStatus call_in_turn(Site *site, int turn) {
    JoyBuildingOptions options = joy_building_defaults();
    JoyChunkMesh mesh;
    JoyError error;
    switch (turn) {
    case 0:
        return joy_create_building_chunks(&options, &site->list, &error);
    case 1:
        return joy_structure_create(site->list.chunks, site->list.count,
                                    &(JoyChunkSupportOptions){0, 1, 1e-4}, &site->structure,
                                    &error);
    case 2:
        return joy_structure_queue_damage(site->structure, &(JoyRadialDamage){{0, 0, 4}, 3, 100});
    case 3:
        return joy_structure_mesh(site->structure, &mesh);
    case 4:
        return joy_structure_checkpoint(site->structure, &site->checkpoint);
    case 5:
        return joy_structure_save(site->structure, site->checkpoint, &site->saved);
    default:
        return joy_structure_load(site->saved.data, site->saved.size, &site->loaded, &error);
    }
}

static void clear_site(Site *site) {
    joy_chunk_list_free(&site->list);
    joy_structure_release(site->structure);
    joy_structure_release(site->loaded);
    joy_checkpoint_destroy(site->checkpoint);
    joy_bytes_free(&site->saved);
}

TEST(each_failed_allocation_leaves_a_structure_whole) {
    uint64_t expected = 0;
    bool has_failed = true;
    for (int32_t allowed = -1; has_failed; allowed++) {
        Site site = {0};
        has_failed = allowed < 0;
        for (int turn = 0; turn < TURNS; turn++) {
            joy_fail_allocations_after(allowed);
            JoyStatus status = call_in_turn(&site, turn);
            joy_fail_allocations_after(-1);
            if (status != JOY_OK) {
                has_failed = true;
                CHECK(status == JOY_OUT_OF_MEMORY);
                CHECK_OK(call_in_turn(&site, turn));
            }
        }
        expected = allowed < 0 ? structure_hash(site.structure) : expected;
        CHECK(structure_hash(site.structure) == expected);
        CHECK(structure_hash(site.loaded) == expected);
        clear_site(&site);
    }
}

TEST(commits_resets_restores_and_later_meshes_need_no_memory) {
    Site site = {0};
    for (int turn = 0; turn < TURNS; turn++) {
        CHECK_OK(call_in_turn(&site, turn));
    }
    JoyChunkChangeSet changes;
    JoyChunkMesh mesh;
    uint32_t allocations = joy_allocation_count();
    CHECK_OK(joy_structure_commit(site.structure, &changes));
    CHECK_OK(joy_structure_mesh(site.structure, &mesh));
    CHECK(changes.detached_count > 0 && mesh.chunk_count == changes.active_count);
    CHECK_OK(joy_structure_reset(site.structure, NULL));
    CHECK_OK(joy_structure_restore(site.structure, site.checkpoint));
    CHECK(joy_allocation_count() == allocations);
    CHECK(structure_hash(site.structure) == structure_hash(site.loaded));
    clear_site(&site);
}

static JoyBytes save_a_ruin(void) {
    JoyStructure *wall = make_wall(2, 2);
    JoyBytes saved;
    CHECK_OK(joy_structure_queue_damage(wall, &HIT));
    CHECK_OK(joy_structure_commit(wall, NULL));
    CHECK_OK(joy_structure_queue_damage(wall, &HIT));
    CHECK_OK(joy_structure_save(wall, NULL, &saved));
    joy_structure_release(wall);
    return saved;
}

// What does load must also work.
static bool is_refused(JoyBytes saved) {
    JoyStructure *structure = NULL;
    JoyError error = {0};
    if (joy_structure_load(saved.data, saved.size, &structure, &error) != JOY_OK) {
        CHECK(error.status == JOY_INVALID_SAVE && *error.message && !structure);
        return true;
    }
    const char *fault = structure_fault(structure, &error);
    CHECK_TEXT(fault ? fault : "", "");
    joy_structure_release(structure);
    return false;
}

TEST(a_structure_save_has_the_sections_of_the_manual) {
    JoyBytes saved = save_a_ruin();
    JoyBytes asset = stored_section(saved, "ASST", 0);
    CHECK(memcmp(saved.data + AT_KIND, "STRC", 4) == 0);
    CHECK(asset.size == 4 + 32 + 4 * (56 + sizeof "0" + sizeof "brick"));
    CHECK(stored_word(asset.data + 4) == 4 && stored_word(asset.data + 8) == 1);
    CHECK(stored_section(saved, "LDGR", 0).size == 16);
    CHECK(stored_section(saved, "CHNK", 0).size == 48);
    CHECK(stored_section(saved, "HITS", 0).size == 40);
    joy_bytes_free(&saved);
}

TEST(a_damaged_structure_save_is_refused_and_a_forged_one_is_refused_or_works) {
    JoyBytes saved = save_a_ruin();
    uint32_t loaded = 0;
    for (size_t at = 0; at < saved.size; at++) {
        CHECK(is_refused((JoyBytes){saved.data, at}));
        for (unsigned flip = 1; flip <= 0x80; flip <<= 1) {
            JoyBytes changed = copy_of_bytes(saved);
            changed.data[at] ^= (uint8_t)flip;
            CHECK(is_refused(changed));
            reseal(changed);
            loaded += !is_refused(changed);
            joy_bytes_free(&changed);
        }
    }
    // Any bit of the mantissas of a chunk's seven numbers makes another valid structure.
    CHECK(loaded > 4 * 6 * 52);
    joy_bytes_free(&saved);
}
