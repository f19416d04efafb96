#include "core/stateful.h"

#include "core/handle.h"
#include "core/state_save.h"

void *joy_stateful_allocate(const JoyStatefulKind *kind) {
    JoyStateful *owner = joy_allocate_zeroed(1, kind->size);
    if (owner) {
        owner->kind = kind;
        owner->references = 1;
        owner->identity = joy_next_identity();
    }
    return owner;
}

void joy_stateful_retain(JoyStateful *owner) {
    if (owner) {
        owner->references++;
    }
}

void joy_stateful_release(JoyStateful *owner) {
    if (owner && --owner->references == 0) {
        if (owner->kind->free_rest) {
            owner->kind->free_rest(owner);
        }
        joy_state_free(&owner->kind->table, owner);
        joy_free(owner);
    }
}

static JoyStatus check_own(JoyStateful *owner, const JoyCheckpoint *checkpoint) {
    return checkpoint && joy_checkpoint_identity(checkpoint) == owner->identity
               ? JOY_OK
               : joy_fail(&owner->error, JOY_INVALID_ARGUMENT, "checkpoint",
                          "was not taken from this %s; use a save to move state to another",
                          owner->kind->noun);
}

JoyStatus joy_stateful_hash(JoyStateful *owner, const JoyCheckpoint *at, uint64_t *hash) {
    if (at && check_own(owner, at) != JOY_OK) {
        return owner->error.status;
    }
    *hash = joy_state_hash(&owner->kind->table, owner, at);
    return JOY_OK;
}

JoyStatus joy_stateful_checkpoint(JoyStateful *owner, JoyCheckpoint **checkpoint) {
    return joy_state_checkpoint(&owner->kind->table, owner, owner->identity, checkpoint,
                                &owner->error);
}

JoyStatus joy_stateful_save(JoyStateful *owner, const JoyCheckpoint *at, JoyBytes *saved) {
    if (at && check_own(owner, at) != JOY_OK) {
        return owner->error.status;
    }
    const JoyStatefulKind *kind = owner->kind;
    return joy_state_save(&kind->table, owner, at, &kind->archive, saved, &owner->error);
}

void joy_stateful_rewind(JoyStateful *owner, const JoyCheckpoint *checkpoint) {
    joy_state_restore(&owner->kind->table, owner, checkpoint);
    if (owner->kind->restored) {
        owner->kind->restored(owner);
    }
}

JoyStatus joy_stateful_restore(JoyStateful *owner, const JoyCheckpoint *checkpoint) {
    if (owner->attachment) {
        return joy_fail(&owner->error, JOY_CONFLICT, "",
                        "this %s is part of a world: checkpoint and restore the world instead",
                        owner->kind->noun);
    }
    JoyStatus status = check_own(owner, checkpoint);
    if (status == JOY_OK) {
        joy_stateful_rewind(owner, checkpoint);
    }
    return status;
}

void *joy_stateful_load(const JoyStatefulKind *kind, const uint8_t *saved, size_t size,
                        JoyError *error) {
    JoyStateful *owner = joy_stateful_allocate(kind);
    if (!owner) {
        joy_fail_out_of_memory(error);
        return NULL;
    }
    bool has_caches;
    if (joy_state_load(&kind->table, owner, saved, size, &kind->archive, &has_caches, error) !=
            JOY_OK ||
        kind->finish_load(owner, error) != JOY_OK) {
        joy_stateful_release(owner);
        return NULL;
    }
    return owner;
}
