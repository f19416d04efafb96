// Making a structure, and what is stored of it.
#include "destruction/structure.h"

#include <string.h>

static bool reserve_scratch(JoyStructure *structure) {
    uint32_t room = structure->plan->count + 1;
    if (!ARRAY_RESERVE(structure->removed, room) || !ARRAY_RESERVE(structure->shaken, room) ||
        !ARRAY_RESERVE(structure->waiting.heap, room) ||
        !ARRAY_RESERVE(structure->waiting.places, room)) {
        return false;
    }
    memset(structure->waiting.places.items, 0, room * sizeof(uint32_t));
    return true;
}

static bool has_valid_records(JoyStructure *structure, JoyError *error) {
    const ChunkPlan *plan = structure->plan;
    double revision = structure->ledger.revision;
    bool is_valid = structure->chunks.count == plan->count && !signbit(revision) &&
                    revision == floor(revision) && structure->queue.count <= JOY_MAX_QUEUED_HITS;
    for (uint32_t i = 0; is_valid && i < plan->count; i++) {
        Chunk chunk = structure->chunks.items[i];
        is_valid = chunk.is_active <= 1 && chunk.health <= plan->traits[i].hit_points &&
                   !signbit(chunk.health) && (chunk.health > 0.0 || !chunk.is_active);
        structure->ledger.active_count += chunk.is_active;
    }
    for (uint32_t i = 0; is_valid && i < structure->queue.count; i++) {
        is_valid = joy_check_hit(&structure->queue.items[i], error);
    }
    return is_valid;
}

static JoyStatus finish_load(JoyStateful *owner, JoyError *error) {
    JoyStructure *structure = (JoyStructure *)owner;
    JoyAsset *plan = joy_find_asset(&structure->assets, structure->ledger.plan);
    if (plan) {
        joy_use_asset(&structure->assets, plan);
        structure->plan = (const ChunkPlan *)plan;
    }
    if (!joy_settle_assets(&structure->assets) || !plan || !has_valid_records(structure, error)) {
        return joy_fail_damaged(error, "a structure's state does not fit its definitions");
    }
    if (!reserve_scratch(structure)) {
        return joy_fail_out_of_memory(error);
    }
    joy_evaluate_support(structure);
    return JOY_OK;
}

static void enter_chunk(void *owner, uint32_t chunk) { mark_mesh_stale(owner, chunk); }

static void free_mesh(JoyStateful *owner) { joy_free(((JoyStructure *)owner)->mesh.chunks); }

// These layouts are the save format: see docs/save-format.md before changing one.

static const JoyLayout LEDGER_LAYOUT =
    LAYOUT(StructureLedger, FIELD(StructureLedger, plan, FIELD_U32, "definitions"),
           FIELD(StructureLedger, revision, FIELD_F64, "revision"));

static const JoyLayout CHUNK_LAYOUT = LAYOUT(Chunk, FIELD(Chunk, health, FIELD_F64, "hitPoints"),
                                             FIELD(Chunk, is_active, FIELD_U32, "active"));

static const JoyLayout HIT_LAYOUT =
    LAYOUT(JoyRadialDamage, FIELD(JoyRadialDamage, center, FIELD_F64, "center"),
           FIELD(JoyRadialDamage, radius, FIELD_F64, "radius"),
           FIELD(JoyRadialDamage, damage, FIELD_F64, "damage"));

static const JoyStateEntry ENTRIES[] = {
    {KIND_STATE, STATE_RECORD(JoyStructure, ledger), "LDGR", &LEDGER_LAYOUT},
    {KIND_STATE, STATE_PAGED(JoyStructure, chunks), "CHNK", &CHUNK_LAYOUT, NULL, enter_chunk},
    {KIND_STATE, STATE_ARRAY(JoyStructure, queue), "HITS", &HIT_LAYOUT},
    {KIND_REBUILT, STATE_ARRAY(JoyStructure, removed)},
    {KIND_REBUILT, STATE_ARRAY(JoyStructure, shaken)},
    {KIND_REBUILT, STATE_ARRAY(JoyStructure, waiting.heap)},
    {KIND_REBUILT, STATE_ARRAY(JoyStructure, waiting.places)},
};

const JoyStatefulKind JOY_STRUCTURE_KIND = {{ENTRIES, sizeof ENTRIES / sizeof *ENTRIES,
                                             offsetof(JoyStructure, assets), joy_read_chunk_plan},
                                            {"STRC", "structure save"},
                                            "structure",
                                            sizeof(JoyStructure),
                                            finish_load,
                                            .free_rest = free_mesh};

static bool take_plan(JoyStructure *structure, JoyAsset *plan) {
    structure->plan = (const ChunkPlan *)plan;
    uint32_t count = structure->plan->count;
    if (!joy_reserve_assets(&structure->assets, 1) || !reserve_scratch(structure) ||
        !joy_paged_reserve(&structure->chunks.untyped, count, sizeof(Chunk))) {
        return false;
    }
    joy_use_asset(&structure->assets, plan);
    structure->chunks.count = count;
    joy_mend_structure(structure);
    structure->ledger.plan = plan->content_hash;
    structure->ledger.revision = 0.0;
    return true;
}

JoyStatus joy_structure_create(const JoyChunkDefinition *chunks, uint32_t count,
                               const JoyChunkSupportOptions *support, JoyStructure **structure,
                               JoyError *error) {
    JoyAsset *plan = NULL;
    JoyStatus status = joy_make_chunk_plan(chunks, count, support, &plan, error);
    if (status != JOY_OK) {
        return status;
    }
    JoyStructure *made = joy_stateful_allocate(&JOY_STRUCTURE_KIND);
    if (made && take_plan(made, plan)) {
        *structure = made;
    } else {
        joy_structure_release(made);
        status = joy_fail_out_of_memory(error);
    }
    asset_release(plan);
    return status;
}

void joy_structure_retain(JoyStructure *structure) {
    joy_stateful_retain((JoyStateful *)structure);
}

void joy_structure_release(JoyStructure *structure) {
    joy_stateful_release((JoyStateful *)structure);
}

const JoyError *joy_structure_error(const JoyStructure *structure) {
    return &structure->stateful.error;
}

JoyStatus joy_structure_hash(JoyStructure *structure, const JoyCheckpoint *at, uint64_t *hash) {
    return joy_stateful_hash(&structure->stateful, at, hash);
}

JoyStatus joy_structure_checkpoint(JoyStructure *structure, JoyCheckpoint **checkpoint) {
    return joy_stateful_checkpoint(&structure->stateful, checkpoint);
}

JoyStatus joy_structure_restore(JoyStructure *structure, const JoyCheckpoint *checkpoint) {
    return joy_stateful_restore(&structure->stateful, checkpoint);
}

JoyStatus joy_structure_save(JoyStructure *structure, const JoyCheckpoint *at, JoyBytes *saved) {
    return joy_stateful_save(&structure->stateful, at, saved);
}

JoyStatus joy_structure_load(const uint8_t *saved, size_t size, JoyStructure **structure,
                             JoyError *error) {
    JoyStructure *loaded = joy_stateful_load(&JOY_STRUCTURE_KIND, saved, size, error);
    if (!loaded) {
        return error->status;
    }
    *structure = loaded;
    return JOY_OK;
}
