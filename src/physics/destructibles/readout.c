// The public calls that read attached structures.
#include "physics/destructibles/destructible.h"

uint32_t joy_world_structures(const JoyWorld *world, JoyStructure **structures, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->attachments.count; i++) {
        const Destructible *destructible = as_destructible(world->attachments.items[i]);
        if (destructible && count++ < capacity) {
            structures[count - 1] = structure_of(destructible);
        }
    }
    return count;
}

JoyStructure *joy_world_find_structure(const JoyWorld *world, double key) {
    for (uint32_t i = 0; key != JOY_NO_KEY && i < world->attachments.count; i++) {
        const Destructible *destructible = as_destructible(world->attachments.items[i]);
        if (destructible && destructible->settings.key == key) {
            return structure_of(destructible);
        }
    }
    return NULL;
}

bool joy_world_structure_options(const JoyWorld *world, const JoyStructure *structure,
                                 JoyAttachStructureOptions *options) {
    const Destructible *destructible = destructible_of(world, structure);
    if (destructible) {
        *options = joy_options_of_destructible(destructible);
    }
    return destructible;
}

bool joy_world_point_in_structure(const JoyWorld *world, const JoyStructure *structure,
                                  JoyVec3 point, double *local) {
    const Destructible *destructible = destructible_of(world, structure);
    if (!destructible || !(isfinite(point.x) && isfinite(point.y) && isfinite(point.z))) {
        return false;
    }
    JoyVec3 offset = destructible->settings.pose.position;
    Frame axes = frame_of_quat(destructible->settings.pose.quaternion);
    double x = (double)point.x - offset.x;
    double y = (double)point.y - offset.y;
    double z = (double)point.z - offset.z;
    local[0] = axes.x.x * x + axes.x.y * y + axes.x.z * z;
    local[1] = axes.y.x * x + axes.y.y * y + axes.y.z * z;
    local[2] = axes.z.x * x + axes.z.y * y + axes.z.z * z;
    return true;
}

bool joy_world_chunk_of_body(const JoyWorld *world, JoyBody body, JoyChunkBody *found) {
    SlotReference reference = handle_read(world->identity, body.id);
    for (uint32_t i = 0; body_at(world, reference) && i < world->attachments.count; i++) {
        const Destructible *destructible = as_destructible(world->attachments.items[i]);
        uint32_t chunk = destructible ? chunk_of(destructible, reference) : NO_INDEX;
        if (chunk != NO_INDEX) {
            *found = (JoyChunkBody){body, structure_of(destructible), chunk,
                                    !is_standing(destructible, chunk)};
            return true;
        }
    }
    return false;
}

JoyBody joy_world_body_of_chunk(const JoyWorld *world, const JoyStructure *structure,
                                uint32_t chunk) {
    const Destructible *destructible = destructible_of(world, structure);
    const Body *body = destructible && chunk < destructible->bodies.count
                           ? chunk_body(world, destructible, chunk)
                           : NULL;
    return body ? handle_of(world, slot_of(world, body)) : (JoyBody){0};
}

uint32_t joy_world_debris_of(const JoyWorld *world, const JoyStructure *structure,
                             JoyChunkBody *pieces, uint32_t capacity) {
    const Destructible *destructible = destructible_of(world, structure);
    uint32_t count = 0;
    for (uint32_t i = 0; destructible && i < destructible->debris.count; i++) {
        uint32_t chunk = destructible->debris.items[i].chunk;
        const Body *body = chunk_body(world, destructible, chunk);
        if (body && count++ < capacity) {
            pieces[count - 1] = (JoyChunkBody){handle_of(world, slot_of(world, body)),
                                               structure_of(destructible), chunk, true};
        }
    }
    return count;
}

// Each break follows from an event of its own step, so the first event on show dates them.
uint32_t joy_world_breaks_of(const JoyWorld *world, const JoyStructure *structure,
                             JoyChunkBreak *breaks, uint32_t capacity) {
    const Destructible *destructible = destructible_of(world, structure);
    if (!destructible || world->first_event == world->events.count) {
        return 0;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < destructible->breaks.count; i++) {
        Break kept = destructible->breaks.items[i];
        if (kept.tick >= world->events.items[world->first_event].tick && count++ < capacity) {
            breaks[count - 1] = (JoyChunkBreak){kept.tick, kept.chunk, kept.is_detached};
        }
    }
    return count;
}
