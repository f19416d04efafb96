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

void reseal(JoyBytes bytes) {
    JoyBytes state;
    for (uint32_t i = 0; (state = stored_section(bytes, "STAT", i)).size > STATE_HEADING_BYTES;
         i++) {
        seal(state.data + STATE_HEADING_BYTES, state.size - STATE_HEADING_BYTES);
    }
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
