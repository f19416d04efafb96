#include "damage.h"

#include "core/hash.h"
#include "physics/world.h"
#include "random_calls.h"

uint32_t stored_word(const uint8_t *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

void store_word(uint8_t *at, uint32_t word) { memcpy(at, &word, sizeof word); }

JoyBytes stored_section(JoyBytes bytes, const char *tag, uint32_t skipped) {
    for (size_t at = AT_SECTIONS; at + 12 <= bytes.size;) {
        size_t size = stored_word(bytes.data + at + 4);
        if (size > bytes.size - 12 - at) {
            break;
        }
        if (memcmp(bytes.data + at, tag, 4) == 0 && skipped-- == 0) {
            return (JoyBytes){bytes.data + at + 8, size};
        }
        at += 8 + size;
    }
    return (JoyBytes){0};
}

static void seal(uint8_t *data, size_t size) {
    if (size >= AT_SECTIONS + 4) {
        store_word(data + AT_LENGTH, (uint32_t)size);
        store_word(data + size - 4, joy_checksum(data, size - 4));
    }
}

// An attachment is a run of sections that each hold a container.
static void reseal_attachments(JoyBytes bytes, const char *tag) {
    JoyBytes parts;
    for (uint32_t i = 0; (parts = stored_section(bytes, tag, i)).data; i++) {
        for (size_t at = 0; at + 8 <= parts.size;) {
            size_t size = stored_word(parts.data + at + 4);
            if (size > parts.size - 8 - at) {
                break;
            }
            reseal((JoyBytes){parts.data + at + 8, size});
            at += 8 + size;
        }
    }
}

static void rehash_definitions(JoyBytes bytes) {
    JoyBytes asset = stored_section(bytes, "ASST", 0);
    JoyBytes ledger = stored_section(bytes, "LDGR", 0);
    if (asset.size >= 4 && ledger.size >= 8 && memcmp(bytes.data + AT_KIND, "STRC", 4) == 0) {
        uint64_t hash = joy_hash_bytes(asset.data + 4, asset.size - 4) | 1U;
        memcpy(ledger.data, &hash, sizeof hash);
    }
}

void reseal(JoyBytes bytes) {
    JoyBytes state;
    for (uint32_t i = 0; (state = stored_section(bytes, "STAT", i)).size > STATE_HEADING_BYTES;
         i++) {
        reseal((JoyBytes){state.data + STATE_HEADING_BYTES, state.size - STATE_HEADING_BYTES});
    }
    for (uint32_t i = 0; (state = stored_section(bytes, "SAVE", i)).data; i++) {
        reseal(state);
    }
    reseal_attachments(bytes, "ATCH");
    reseal_attachments(bytes, "ANEW");
    rehash_definitions(bytes);
    seal(bytes.data, bytes.size);
}

static uint64_t current_hash(JoyWorld *world) {
    uint64_t hash = 0;
    joy_world_hash(world, NULL, &hash);
    return hash;
}

const char *reload_fault(JoyWorld *world, JoyError *error) {
    JoyBytes saved = {0};
    JoyWorld *copy = NULL;
    const char *fault = NULL;
    if (joy_world_save(world, NULL, &saved) != JOY_OK) {
        fault = "it cannot be saved";
    } else if (joy_world_load(saved.data, saved.size, &copy, error) != JOY_OK) {
        fault = error->message;
    } else if (current_hash(copy) != current_hash(world)) {
        fault = "its save loads with another hash";
    }
    joy_world_destroy(copy);
    joy_bytes_free(&saved);
    return fault;
}

static bool is_finite_vector(JoyVec3 a) { return isfinite(a.x) && isfinite(a.y) && isfinite(a.z); }

static bool is_finite_pose(JoyPose pose) {
    JoyQuat q = pose.quaternion;
    return is_finite_vector(pose.position) && isfinite(q.x + q.y + q.z + q.w);
}

static bool reads_finite(JoyWorld *world, uint32_t slot) {
    JoyBody body = handle_of(world, slot);
    JoyVec3 at = joy_world_poses(world)[slot].position;
    JoyHit hit = {0};
    joy_world_raycast(world, (JoyVec3){at.x, at.y + 9.0f, at.z}, at, NULL, &hit);
    bool is_finite = is_finite_vector(hit.point) && is_finite_vector(hit.normal) &&
                     is_finite_pose(joy_world_presented_poses(world)[slot]);
    JoyPose wheels[JOY_MAX_WHEELS];
    for (uint32_t i = joy_world_interpolated_wheel_transforms(world, body, wheels); i-- > 0;) {
        JoyWheelState state;
        is_finite = is_finite && joy_world_wheel_state(world, body, i, &state) &&
                    isfinite(state.compression) && is_finite_pose(wheels[i]);
    }
    return is_finite;
}

// Destroys the first active chunk, with whatever is queued.
static void strike(JoyStructure *structure) {
    JoyChunkState state;
    JoyChunkDefinition chunk;
    for (uint32_t i = 0; joy_structure_chunk_state(structure, i, &state); i++) {
        if (state.active && joy_structure_definition(structure, i, &chunk)) {
            JoyRadialDamage hit = {
                {chunk.center[0], chunk.center[1], chunk.center[2]}, 0.1, chunk.hit_points};
            joy_structure_queue_damage(structure, &hit);
            break;
        }
    }
    joy_structure_commit(structure, NULL);
}

static const char *stepping_fault(JoyWorld *world, JoyError *error) {
    joy_world_present(world, 0.5);
    for (uint32_t slot = 0; slot < joy_world_slot_count(world); slot++) {
        if (!reads_finite(world, slot)) {
            return "a ray or a pose is not finite";
        }
    }
    if (joy_world_tick(world, 1) != JOY_OK) {
        return "it does not step";
    }
    // Only a forged save is this near the end of its counters, where it may run past them.
    bool may_overflow = world->counters.tick > 0x1p51 || world->counters.next_serial > 0x1p51;
    const char *fault = may_overflow ? NULL : reload_fault(world, error);
    JoyStructure *structure = NULL;
    if (joy_world_structures(world, &structure, 1) > 0) {
        strike(structure);
    }
    Caller caller = {.seed = current_hash(world)};
    caller_play(&caller, world, 8);
    joy_world_tick(world, 1);
    return fault || may_overflow ? fault : reload_fault(world, error);
}

const char *usage_fault(JoyWorld *world, JoyError *error) {
    uint64_t hash = current_hash(world);
    JoyCheckpoint *checkpoint = NULL;
    if (joy_world_checkpoint(world, &checkpoint) != JOY_OK) {
        return "it takes no checkpoint";
    }
    const char *fault = stepping_fault(world, error);
    if (!fault && (joy_world_restore(world, checkpoint) != JOY_OK || current_hash(world) != hash)) {
        fault = "it does not roll back";
    }
    joy_checkpoint_destroy(checkpoint);
    return fault;
}

uint64_t structure_hash(JoyStructure *structure) {
    uint64_t hash = 0;
    joy_structure_hash(structure, NULL, &hash);
    return hash;
}

// A load finds support afresh, so this also checks a commit's shorter search.
static const char *resting_fault(JoyStructure *structure, JoyError *error) {
    static const double ONES[3] = {1, 1, 1};
    JoyChunkMesh mesh;
    JoyChunkHit hit;
    bool is_clear;
    if (joy_structure_mesh(structure, &mesh) != JOY_OK ||
        mesh.chunk_count != joy_structure_active_chunk_count(structure) ||
        joy_structure_raycast(structure, ONES, (double[]){-1, 0, -1}, 9, &hit) != JOY_OK ||
        joy_structure_can_occupy(structure, ONES, ONES, &is_clear) != JOY_OK) {
        return "its mesh or a query is wrong";
    }
    JoyBytes saved = {0};
    JoyStructure *copy = NULL;
    const char *fault = NULL;
    if (joy_structure_save(structure, NULL, &saved) != JOY_OK) {
        fault = "it cannot be saved";
    } else if (joy_structure_load(saved.data, saved.size, &copy, error) != JOY_OK) {
        fault = error->message;
    } else if (structure_hash(copy) != structure_hash(structure)) {
        fault = "its save loads with another hash";
    }
    joy_structure_release(copy);
    joy_bytes_free(&saved);
    return fault;
}

const char *structure_fault(JoyStructure *structure, JoyError *error) {
    uint64_t hash = structure_hash(structure);
    JoyCheckpoint *checkpoint = NULL;
    joy_structure_checkpoint(structure, &checkpoint);
    const char *fault = resting_fault(structure, error);
    for (int round = 0; round < 2 && !fault; round++) {
        strike(structure);
        fault = resting_fault(structure, error);
        joy_structure_reset(structure, NULL);
    }
    if (!fault && (joy_structure_restore(structure, checkpoint) != JOY_OK ||
                   structure_hash(structure) != hash)) {
        fault = "it does not roll back";
    }
    joy_checkpoint_destroy(checkpoint);
    return fault;
}
