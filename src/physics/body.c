// The public calls that make, change, remove and read bodies.
#include "physics/body_options.h"
#include "physics/body_store.h"
#include "physics/command.h"
#include "physics/vehicle.h"

typedef struct Described {
    JoyBodyOptions options;
} Described;

static const JoyLayout OPTIONS_LAYOUT = LAYOUT(Described, BODY_OPTION_FIELDS(Described, options));

static JoyStatus prepare_create(JoyWorld *world, const Command *command) {
    return joy_prepare_body(world, command->values, NO_INDEX);
}

static void apply_create(JoyWorld *world, Command *command) {
    command->body.slot = joy_add_body(world, command->values);
}

const CommandType JOY_CREATE_BODY = {"BNEW", "createBody", .layout = &OPTIONS_LAYOUT,
                                     .prepare = prepare_create, .apply = apply_create};

JoyStatus joy_world_create_body(JoyWorld *world, const JoyBodyOptions *options, JoyBody *body) {
    Described values = {joy_without_unused_sizes(options)};
    return joy_submit_creation(world, (Command){.type = &JOY_CREATE_BODY, .values = &values}, body);
}

static JoyStatus prepare_update(JoyWorld *world, const Command *command) {
    JoyStatus status = joy_prepare_body(world, command->values, command->body.slot);
    if (status == JOY_OK && joy_find_vehicle(world, commanded_body(world, command))) {
        return joy_check_chassis(&world->error, command->values);
    }
    return status;
}

static void apply_update(JoyWorld *world, Command *command) {
    joy_change_body(world, command->body.slot, command->values);
}

const CommandType JOY_UPDATE_BODY = {"BSET",
                                     "updateBody",
                                     .names_body = true,
                                     .layout = &OPTIONS_LAYOUT,
                                     .prepare = prepare_update,
                                     .apply = apply_update};

JoyStatus joy_world_update_body(JoyWorld *world, JoyBody body, const JoyBodyOptions *options) {
    Described values = {joy_without_unused_sizes(options)};
    return joy_submit_to_body(world, &JOY_UPDATE_BODY, body, &values);
}

static void apply_remove(JoyWorld *world, Command *command) {
    Vehicle *vehicle = joy_find_vehicle(world, commanded_body(world, command));
    if (vehicle) {
        joy_drop_vehicle(world, vehicle);
    }
    joy_drop_body(world, command->body.slot);
}

const CommandType JOY_REMOVE_BODY = {"BDEL", "removeBody", .names_body = true,
                                     .apply = apply_remove};

JoyStatus joy_world_remove_body(JoyWorld *world, JoyBody body) {
    return joy_submit_to_body(world, &JOY_REMOVE_BODY, body, NULL);
}

bool joy_world_body_options(const JoyWorld *world, JoyBody body, JoyBodyOptions *options) {
    const Body *found = body_of(world, body);
    if (found) {
        *options = joy_options_of(world, found);
    }
    return found;
}

bool joy_world_contains_body(const JoyWorld *world, JoyBody body) { return body_of(world, body); }

JoyBody joy_world_find_body(const JoyWorld *world, double key) {
    uint32_t slot = is_key(key) ? map_find(&world->slots_by_key, map_key_of(key)) : NO_INDEX;
    return slot == NO_INDEX ? (JoyBody){0} : handle_of(world, slot);
}

double joy_world_body_key(const JoyWorld *world, JoyBody body) {
    const Body *found = body_of(world, body);
    return found ? found->key : JOY_NO_KEY;
}

uint32_t joy_world_body_count(const JoyWorld *world) { return world->census.bodies; }

uint32_t joy_world_awake_body_count(const JoyWorld *world) { return world->counters.moving_count; }

void joy_world_bodies(const JoyWorld *world, JoyBody *bodies) {
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        if (world->bodies.items[slot].kind != BODY_FREE) {
            *bodies++ = handle_of(world, slot);
        }
    }
}

int32_t joy_world_slot_of(const JoyWorld *world, JoyBody body) {
    const Body *found = body_of(world, body);
    return found ? (int32_t)slot_of(world, found) : -1;
}

bool joy_world_body_position(const JoyWorld *world, JoyBody body, JoyVec3 *position) {
    const Body *found = body_of(world, body);
    if (found) {
        *position = pose_of(world, found)->position;
    }
    return found;
}

bool joy_world_body_quaternion(const JoyWorld *world, JoyBody body, JoyQuat *quaternion) {
    const Body *found = body_of(world, body);
    if (found) {
        *quaternion = pose_of(world, found)->quaternion;
    }
    return found;
}

bool joy_world_body_rotation(const JoyWorld *world, JoyBody body, JoyVec3 *rotation) {
    const Body *found = body_of(world, body);
    if (found) {
        *rotation = joy_quat_to_euler(pose_of(world, found)->quaternion);
    }
    return found;
}

bool joy_world_body_velocity(const JoyWorld *world, JoyBody body, JoyVec3 *velocity) {
    const Body *found = body_of(world, body);
    if (found) {
        *velocity = motion_of(world, found)->velocity;
    }
    return found;
}

bool joy_world_body_angular_velocity(const JoyWorld *world, JoyBody body, JoyVec3 *velocity) {
    const Body *found = body_of(world, body);
    if (found) {
        *velocity = motion_of(world, found)->angular_velocity;
    }
    return found;
}

float joy_world_body_mass(const JoyWorld *world, JoyBody body) {
    const Body *found = body_of(world, body);
    return found ? joy_mass_of(found) : 0.0f;
}
