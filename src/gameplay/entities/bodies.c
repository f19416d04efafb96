#include "gameplay/entities/bodies.h"

#include <string.h>

#include "gameplay/entities/description.h"
#include "gameplay/entities/store.h"
#include "geometry/shape_options.h"
#include "joysim/character.h"
#include "joysim/event.h"
#include "joysim/vehicle.h"
#include "physics/character/character.h"
#include "physics/world.h"

JoyBody joy_body_at(const JoyEntityWorld *world, uint32_t slot) {
    return slot != NO_INDEX && world->physics &&
                   body_at(world->physics, record_at(world, slot)->body)
               ? handle_of(world->physics, record_at(world, slot)->body.slot)
               : (JoyBody){0};
}

JoyBody joy_entity_body(const JoyEntityWorld *world, JoyEntity entity) {
    return joy_body_at(world, joy_entity_slot(world, entity));
}

uint32_t joy_owner_of_body(const JoyEntityWorld *world, JoyBody body) {
    return joy_slot_with_body(world, handle_read(world->physics->identity, body.id));
}

JoyStatus joy_entity_set_body(JoyEntityWorld *world, JoyEntity entity, JoyBody body) {
    JoyStatus status;
    uint32_t slot = joy_slot_to_edit(world, entity, &status);
    if (slot == NO_INDEX) {
        return status;
    }
    SlotReference reference = {NO_INDEX, 0};
    if (body.id != 0.0) {
        if (!world->physics || !body_of(world->physics, body)) {
            return joy_fail(&world->error, JOY_UNKNOWN_HANDLE, "body", "is not live in this world");
        }
        reference = handle_read(world->physics->identity, body.id);
        uint32_t owner = joy_slot_with_body(world, reference);
        if (owner != NO_INDEX && owner != slot &&
            record_at(world, owner)->phase != PHASE_DEPARTED) {
            return joy_fail(&world->error, JOY_CONFLICT, "body", "belongs to another entity");
        }
        if (!joy_map_reserve(&world->slots_by_body, world->slots_by_body.count + 1)) {
            return joy_fail_out_of_memory(&world->error);
        }
    }
    joy_link_body(world, slot, reference);
    return JOY_OK;
}

static uint32_t owner_of_slot(const JoyEntityWorld *world, uint32_t body_slot) {
    return joy_slot_with_body(
        world, (SlotReference){body_slot, world->physics->bodies.items[body_slot].generation});
}

static void mark_owner(void *watcher, uint32_t body_slot) {
    uint32_t slot = owner_of_slot(watcher, body_slot);
    if (slot != NO_INDEX) {
        joy_mark(watcher, slot, MARK_MISPLACED);
    }
}

void joy_watch_bodies(JoyEntityWorld *world) {
    world->physics->watch_placement = mark_owner;
    world->physics->watcher = world;
}

// True if a body or a character made from this place would have the pose.
static bool stands_for(const EntityPlace *place, const JoyPose *pose) {
    if (place->is_quaternion) {
        return false;
    }
    JoyVec3 rotation = {place->turn.x, place->turn.y, place->turn.z};
    JoyPose made = {place->position, joy_placement_turn(rotation, QUAT_IDENTITY)};
    JoyPose upright = {made.position, joy_upright(made.quaternion)};
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what is hashed
    return memcmp(&made, pose, sizeof made) == 0 || memcmp(&upright, pose, sizeof made) == 0;
}

static void copy_pose(JoyEntityWorld *world, uint32_t slot, bool has_stepped) {
    if (slot >= world->records.count) {
        return;
    }
    const EntityRecord *record = record_at(world, slot);
    const Body *body = body_at(world->physics, record->body);
    if (body && (has_stepped || !stands_for(&record->place, pose_of(world->physics, body)))) {
        const JoyPose *pose = pose_of(world->physics, body);
        EntityPlace place = {pose->position, pose->quaternion, true, record->place.scale};
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what is hashed
        if (memcmp(&place, &record->place, sizeof place) != 0) {
            joy_edit_record(world, slot)->place = place;
        }
    }
}

void joy_copy_poses(JoyEntityWorld *world, bool has_stepped) {
    const JoyWorld *physics = world->physics;
    for (uint32_t rank = 0; rank < physics->counters.awake_count; rank++) {
        const Motion *motion = &physics->motions.items[physics->motion_order.items[rank]];
        copy_pose(world, owner_of_slot(world, motion->slot), has_stepped);
    }
    for (uint32_t i = 0; i < world->marked[MARK_MISPLACED].count; i++) {
        copy_pose(world, world->marked[MARK_MISPLACED].items[i], has_stepped);
    }
    if (has_stepped) {
        joy_clear_marks(world, MARK_MISPLACED);
    }
}

bool joy_entity_presentation_transform(const JoyEntityWorld *world, JoyEntity entity,
                                       JoyTransform *transform) {
    uint32_t slot = joy_entity_slot(world, entity);
    JoyBody body = joy_body_at(world, slot);
    JoyPose pose;
    if (body.id == 0.0 || !joy_world_interpolated_body_transform(world->physics, body, &pose)) {
        return joy_entity_transform(world, entity, transform);
    }
    *transform = (JoyTransform){pose.position, joy_quat_to_euler(pose.quaternion),
                                record_at(world, slot)->place.scale};
    return true;
}

// Appends the owners' ids to the answer, which has room, and returns where they start.
static const char *const *name_owners(JoyEntityWorld *world, const JoyBody *bodies, uint32_t count,
                                      uint32_t *named) {
    const char *const *ids = world->answer.items + world->answer.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t owner = joy_owner_of_body(world, bodies[i]);
        if (owner != NO_INDEX) {
            ARRAY_PUSH(world->answer) = id_at(world, owner);
            ++*named;
        }
    }
    return ids;
}

JoyStatus joy_entity_contacts(JoyEntityWorld *world, JoyEntity entity,
                              JoyEntityContacts *contacts) {
    *contacts = (JoyEntityContacts){0};
    JoyBody body = joy_entity_body(world, entity);
    if (body.id == 0.0) {
        return JOY_OK;
    }
    JoyContacts of;
    if (joy_as_physics_did(world, joy_world_contacts_of(world->physics, body, &of)) != JOY_OK) {
        return world->error.status;
    }
    world->answer.count = 0;
    if (!ARRAY_RESERVE(world->answer, 1 + of.touching_count + of.started_count + of.ended_count)) {
        return joy_fail_out_of_memory(&world->error);
    }
    contacts->touching =
        name_owners(world, of.touching, of.touching_count, &contacts->touching_count);
    contacts->started = name_owners(world, of.started, of.started_count, &contacts->started_count);
    contacts->ended = name_owners(world, of.ended, of.ended_count, &contacts->ended_count);
    return JOY_OK;
}

// Within what physics accepts, since an intent is any finite double.
static float control_of(const JoyEntityWorld *world, JoyEntity entity, const char *name,
                        double least) {
    double value = joy_entity_intent_number(world, entity, name);
    return (float)(value < least ? least : value > MAX_SPEED ? MAX_SPEED : value);
}

JoyStatus joy_entity_drive(JoyEntityWorld *world, JoyEntity entity) {
    JoyStatus status;
    JoyBody body = joy_body_at(world, joy_slot_to_edit(world, entity, &status));
    JoyCharacterState state;
    if (body.id == 0.0) {
        return status;
    }
    if (joy_world_is_vehicle(world->physics, body)) {
        JoyVehicleInput input = {control_of(world, entity, "throttle", -1.0),
                                 control_of(world, entity, "steer", -1.0),
                                 control_of(world, entity, "brake", 0.0)};
        status = joy_world_set_vehicle_input(world->physics, body, input);
    } else if (joy_world_character_state(world->physics, body, &state)) {
        JoyCharacterInput input = {.has_velocity = true,
                                   .velocity.x = control_of(world, entity, "moveX", -MAX_SPEED),
                                   .velocity.z = control_of(world, entity, "moveZ", -MAX_SPEED),
                                   .jump = control_of(world, entity, "jump", 0.0)};
        status = joy_world_set_character_input(world->physics, body, &input);
    }
    return joy_as_physics_did(world, status);
}

static JoyStatus drive(const JoyHookCall *call) {
    JoyStatus status = joy_entity_drive(call->world, call->entity);
    if (status != JOY_OK) {
        *call->error = call->world->error;
    }
    return status;
}

JoyStatus joy_make_driver(const JoyHookCall *call, JoyInstance *instance) {
    (void)call;
    instance->update = drive;
    return JOY_OK;
}
