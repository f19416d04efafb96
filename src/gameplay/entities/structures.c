#include "gameplay/entities/structures.h"

#include "gameplay/components/components.h"
#include "gameplay/entities/description.h"
#include "gameplay/entities/store.h"
#include "physics/world.h"

JoyStructure *joy_structure_of_id(const JoyEntityWorld *world, const char *id) {
    return id && world->build && world->physics->attachments.count > 0
               ? joy_world_find_structure(world->physics, (double)short_id_key(id))
               : NULL;
}

static JoyStatus detach(JoyEntityWorld *world, const char *id) {
    JoyStructure *structure = joy_structure_of_id(world, id);
    if (!structure) {
        return JOY_OK;
    }
    note_new_ownership(world->physics);
    return joy_as_physics_did(world, joy_world_detach_structure(world->physics, structure));
}

// The last hooks of an entity may spawn its successor, under the same id.
JoyStatus joy_build_structure(JoyEntityWorld *world, uint32_t slot, const cJSON *record) {
    const char *id = id_at(world, slot);
    JoyStatus status = detach(world, id);
    if (status != JOY_OK || !record) {
        return status;
    }
    JoyTransform transform = joy_transform_at(world, slot);
    if (!joy_create_entity_structure(world->physics, record, &transform, (double)short_id_key(id),
                                     &world->error)) {
        return world->error.status;
    }
    note_new_ownership(world->physics);
    return JOY_OK;
}

JoyStatus joy_drop_structure(JoyEntityWorld *world, uint32_t slot) {
    const char *id = id_at(world, slot);
    return joy_structure_of_id(world, id) && joy_slot_with_id(world, id) == NO_INDEX
               ? detach(world, id)
               : JOY_OK;
}

uint32_t joy_owner_of_chunk(const JoyEntityWorld *world, JoyBody body) {
    JoyChunkBody found;
    JoyAttachStructureOptions options;
    return world->build && joy_world_chunk_of_body(world->physics, body, &found) &&
                   joy_world_structure_options(world->physics, found.structure, &options) &&
                   options.key > 0.0
               ? map_find(&world->slots_by_id, (uint64_t)options.key)
               : NO_INDEX;
}
