// The public calls that make, change, remove and read bodies.
#include "physics/body_options.h"
#include "physics/body_store.h"
#include "physics/character/character.h"
#include "physics/command.h"
#include "physics/joints/joints.h"
#include "physics/motion.h"
#include "physics/vehicle.h"

typedef struct Described {
    GivenBody given;
} Described;

static const JoyLayout OPTIONS_LAYOUT = LAYOUT(Described, GIVEN_BODY_FIELDS(Described, given));

static JoyStatus prepare_create(JoyWorld *world, const Command *command) {
    return joy_prepare_body(world, command->values, NO_INDEX);
}

static void apply_create(JoyWorld *world, Command *command) {
    command->body.slot = joy_add_body(world, command->values);
}

const CommandType JOY_CREATE_BODY = {"BNEW",
                                     "createBody",
                                     .layout = &OPTIONS_LAYOUT,
                                     .prepare = prepare_create,
                                     .apply = apply_create,
                                     .gives_body = true};

JoyStatus joy_world_create_body(JoyWorld *world, const JoyBodyOptions *options, JoyBody *body) {
    Described values = {joy_given_body(options)};
    return joy_submit_creation(world, (Command){.type = &JOY_CREATE_BODY, .values = &values}, body);
}

JoyStatus joy_world_create_heightfield_body(JoyWorld *world, JoyVec3 origin,
                                            const JoyHeightGrid *grid,
                                            const JoyBodyOptions *options, JoyBody *body) {
    JoyBodyOptions made = *options;
    if (joy_world_check_whole(world) != JOY_OK ||
        !joy_check_vector(&world->error, "origin", origin, MAX_COORDINATE) ||
        joy_shape_create_heightfield(grid, &made.shared, &world->error) != JOY_OK) {
        return world->error.status;
    }
    made.shape = JOY_SHAPE_SHARED;
    made.position =
        (JoyVec3){(float)(origin.x + 0.5 * (grid->columns - 1) * grid->spacing_x), origin.y,
                  (float)(origin.z + 0.5 * (grid->rows - 1) * grid->spacing_z)};
    JoyStatus status = joy_world_create_body(world, &made, body);
    joy_shape_release(made.shared);
    return status;
}

static JoyStatus prepare_update(JoyWorld *world, const Command *command) {
    JoyStatus status = joy_prepare_body(world, command->values, command->body.slot);
    if (status != JOY_OK) {
        return status;
    }
    const Body *body = commanded_body(world, command);
    return joy_find_vehicle(world, body) ? joy_check_chassis(&world->error, command->values)
                                         : joy_check_character_update(world, body, command->values);
}

static void apply_update(JoyWorld *world, Command *command) {
    joy_change_body(world, command->body.slot, command->values);
}

const CommandType JOY_UPDATE_BODY = {"BSET",
                                     "updateBody",
                                     .names_body = true,
                                     .layout = &OPTIONS_LAYOUT,
                                     .prepare = prepare_update,
                                     .apply = apply_update,
                                     .gives_body = true};

JoyStatus joy_world_update_body(JoyWorld *world, JoyBody body, const JoyBodyOptions *options) {
    Described values = {joy_given_body(options)};
    return joy_submit_to_body(world, &JOY_UPDATE_BODY, body, &values);
}

static void apply_remove(JoyWorld *world, Command *command) {
    Vehicle *vehicle = joy_find_vehicle(world, commanded_body(world, command));
    if (vehicle) {
        joy_drop_vehicle(world, vehicle);
    }
    joy_drop_character(world, commanded_body(world, command));
    joy_drop_joints_of(world, command->body.slot);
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

uint32_t joy_world_awake_body_count(const JoyWorld *world) { return world->counters.awake_count; }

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
    return found ? joy_mass_of(world, found) : 0.0f;
}

bool joy_world_body_center_of_mass(const JoyWorld *world, JoyBody body, JoyVec3 *center) {
    const Body *found = body_of(world, body);
    if (found) {
        *center = found->motion ? motion_centre(motion_of(world, found))
                                : pose_point(found->pose, found->centre);
    }
    return found;
}
