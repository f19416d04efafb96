// The public calls that make and drive characters, and their part of a save.
#include "physics/character/character.h"

#include "core/archive.h"
#include "joysim/character.h"
#include "joysim/math.h"
#include "physics/body_store.h"
#include "physics/character/tuning.h"
#include "physics/command.h"

// Ground of exactly the steepest slope must not be lost to rounding.
static const float COSINE_SLACK = 1e-5f;

const JoyLayout JOY_CHARACTER_LAYOUT =
    LAYOUT(Character, FIELD(Character, slot, FIELD_U32, "slot"),
           FIELD(Character, step_height, FIELD_F32, "stepHeight"),
           FIELD(Character, slope_cosine, FIELD_F32, "maxSlope"),
           FIELD(Character, flags, FIELD_U32, "flags"),
           FIELD(Character, walk, FIELD_F32, "velocity"), FIELD(Character, jump, FIELD_F32, "jump"),
           FIELD(Character, launch, FIELD_F32, "verticalVelocity"),
           FIELD(Character, momentum, FIELD_F32, "momentum"),

           FIELD(Character, remainder, FIELD_F32, "remainder"),
           FIELD(Character, ground_normal, FIELD_F32, "groundNormal"),
           FIELD(Character, ground, FIELD_U32, "ground"));

JoyCharacterOptions joy_character_defaults(void) {
    return (JoyCharacterOptions){.radius = 0.3f,
                                 .half_height = 0.6f,
                                 .step_height = 0.3f,
                                 .max_slope = (float)(JOY_PI / 4),
                                 .mass = 80.0f,
                                 .quaternion = QUAT_IDENTITY,
                                 .category = 1,
                                 .mask = UINT32_MAX,
                                 .enabled = true,
                                 .key = JOY_NO_KEY};
}

// Characters are in order of creation, and so of their bodies' serials.
Character *joy_find_character(const JoyWorld *world, const Body *body) {
    Character *first = world->characters.records.items;
    for (uint32_t count = body ? world->characters.records.count : 0; count > 0;) {
        Character *middle = first + count / 2;
        double serial = world->bodies.items[middle->slot].serial;
        if (serial == body->serial) {
            return middle;
        }
        first = serial < body->serial ? middle + 1 : first;
        count = (count - (serial < body->serial)) / 2;
    }
    return NULL;
}

void joy_drop_character(JoyWorld *world, const Body *body) {
    Character *character = joy_find_character(world, body);
    if (character) {
        const Character *last = world->characters.records.items + --world->characters.records.count;
        memmove(character, character + 1, (size_t)(last - character) * sizeof *character);
    }
}

static bool check_build(JoyError *error, float radius, float half_height, float mass) {
    return joy_check_range(error, "radius", radius, MIN_CHARACTER_RADIUS, MAX_CHARACTER_SIZE) &&
           joy_check_range(error, "halfHeight", half_height, 0.0f, MAX_CHARACTER_SIZE) &&
           joy_check_positive(error, "mass", mass, MAX_MASS);
}

JoyStatus joy_check_character_update(JoyWorld *world, const Body *body,
                                     const JoyBodyOptions *options) {
    JoyError *error = &world->error;
    if (!joy_find_character(world, body)) {
        return JOY_OK;
    }
    if (options->shape != JOY_SHAPE_CAPSULE) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "shape", "must be a capsule for a character");
    }
    if (!options->kinematic) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "kinematic", "must be true for a character");
    }
    if (options->sensor) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "sensor", "must be false for a character");
    }
    return check_build(error, options->radius, options->half_height, options->mass)
               ? JOY_OK
               : JOY_INVALID_ARGUMENT;
}

#define OPTION(member, type, name) FIELD(JoyCharacterOptions, member, type, name)

static const JoyLayout OPTIONS_LAYOUT =
    LAYOUT(JoyCharacterOptions, OPTION(radius, FIELD_F32, "radius"),
           OPTION(half_height, FIELD_F32, "halfHeight"),
           OPTION(step_height, FIELD_F32, "stepHeight"), OPTION(max_slope, FIELD_F32, "maxSlope"),
           OPTION(mass, FIELD_F32, "mass"), OPTION(position, FIELD_F32, "position"),
           OPTION(rotation, FIELD_F32, "rotation"), OPTION(quaternion, FIELD_F32, "quaternion"),
           OPTION(category, FIELD_U32, "category"), OPTION(mask, FIELD_U32, "mask"),
           OPTION(group, FIELD_U32, "group"), OPTION(contacts, FIELD_BOOL, "contacts"),
           OPTION(enabled, FIELD_BOOL, "enabled"), OPTION(key, FIELD_F64, "key"));

// The orientation has been checked.
static JoyBodyOptions body_for(const JoyCharacterOptions *options) {
    JoyBodyOptions body = joy_body_defaults();
    body.shape = JOY_SHAPE_CAPSULE;
    body.radius = options->radius;
    body.half_height = options->half_height;
    body.position = options->position;
    body.quaternion = joy_upright(joy_placement_turn(options->rotation, options->quaternion));
    body.mass = options->mass;
    body.kinematic = true;
    body.category = options->category;
    body.mask = options->mask;
    body.group = options->group;
    body.contacts = options->contacts;
    body.enabled = options->enabled;
    body.key = options->key;
    return body;
}

static JoyStatus prepare_create(JoyWorld *world, const Command *command) {
    const JoyCharacterOptions *options = command->values;
    JoyError *error = &world->error;
    if (!check_build(error, options->radius, options->half_height, options->mass) ||
        !joy_check_range(error, "stepHeight", options->step_height, 0.0f, MAX_CHARACTER_SIZE) ||
        !joy_check_range(error, "maxSlope", options->max_slope, 0.0f, MAX_CHARACTER_SLOPE) ||
        !joy_check_placement_turn(error, options->rotation, options->quaternion)) {
        return JOY_INVALID_ARGUMENT;
    }
    JoyBodyOptions body = body_for(options);
    JoyStatus status = joy_prepare_body(world, &body, NO_INDEX);
    return status != JOY_OK || ARRAY_RESERVE_EXTRA(world->characters.records, 1)
               ? status
               : joy_fail_out_of_memory(error);
}

static float slope_cosine_of(float slope) { return (float)joy_cos(slope) - COSINE_SLACK; }

static void apply_create(JoyWorld *world, Command *command) {
    const JoyCharacterOptions *options = command->values;
    JoyBodyOptions body = body_for(options);
    command->body.slot = joy_add_body(world, &body);
    ARRAY_PUSH(world->characters.records) =
        (Character){.slot = command->body.slot,
                    .step_height = options->step_height,
                    .slope_cosine = slope_cosine_of(options->max_slope),
                    .ground_normal.y = 1.0f,
                    .ground.slot = NO_INDEX};
}

const CommandType JOY_CREATE_CHARACTER = {"CNEW", "createCharacter", .layout = &OPTIONS_LAYOUT,
                                          .prepare = prepare_create, .apply = apply_create};

JoyStatus joy_world_create_character(JoyWorld *world, const JoyCharacterOptions *options,
                                     JoyBody *character) {
    return joy_submit_creation(world, (Command){&JOY_CREATE_CHARACTER, .values = options},
                               character);
}

static const JoyLayout INPUT_LAYOUT =
    LAYOUT(JoyCharacterInput, FIELD(JoyCharacterInput, has_velocity, FIELD_BOOL, "hasVelocity"),
           FIELD(JoyCharacterInput, velocity, FIELD_F32, "velocity"),
           FIELD(JoyCharacterInput, jump, FIELD_F32, "jump"),
           FIELD(JoyCharacterInput, has_vertical_velocity, FIELD_BOOL, "hasVerticalVelocity"),
           FIELD(JoyCharacterInput, vertical_velocity, FIELD_F32, "verticalVelocity"));

static bool check_input(JoyError *error, JoyVec3 velocity, float jump, float launch) {
    return joy_check_vector(error, "velocity", velocity, MAX_SPEED) &&
           joy_check_range(error, "jump", jump, 0.0f, MAX_SPEED) &&
           joy_check_range(error, "verticalVelocity", launch, -MAX_SPEED, MAX_SPEED);
}

static JoyStatus prepare_input(JoyWorld *world, const Command *command) {
    const JoyCharacterInput *input = command->values;
    if (!joy_find_character(world, commanded_body(world, command))) {
        return joy_fail(&world->error, JOY_INVALID_ARGUMENT, "character",
                        "given to setCharacterInput was not made by createCharacter");
    }
    return check_input(&world->error, input->velocity, input->jump, input->vertical_velocity)
               ? JOY_OK
               : JOY_INVALID_ARGUMENT;
}

static void apply_input(JoyWorld *world, Command *command) {
    const JoyCharacterInput *input = command->values;
    Character *character = joy_find_character(world, commanded_body(world, command));
    if (input->has_velocity) {
        character->walk = (JoyVec3){input->velocity.x, 0.0f, input->velocity.z};
    }
    if (input->jump > 0.0f) {
        character->jump = input->jump;
    }
    if (input->has_vertical_velocity) {
        character->launch = input->vertical_velocity;
        character->flags |= CHARACTER_LAUNCHES;
    }
}

const CommandType JOY_SET_CHARACTER_INPUT = {"CINP",
                                             "setCharacterInput",
                                             .names_body = true,
                                             .layout = &INPUT_LAYOUT,
                                             .prepare = prepare_input,
                                             .apply = apply_input};

JoyStatus joy_world_set_character_input(JoyWorld *world, JoyBody character,
                                        const JoyCharacterInput *input) {
    JoyCharacterInput values = *input;
    values.velocity = input->has_velocity ? input->velocity : VEC3_ZERO;
    values.vertical_velocity = input->has_vertical_velocity ? input->vertical_velocity : 0.0f;
    return joy_submit_to_body(world, &JOY_SET_CHARACTER_INPUT, character, &values);
}

bool joy_world_character_state(const JoyWorld *world, JoyBody character, JoyCharacterState *state) {
    const Character *found = joy_find_character(world, body_of(world, character));
    if (found) {
        *state = (JoyCharacterState){
            found->flags & CHARACTER_GROUNDED,
            body_at(world, found->ground) ? handle_of(world, found->ground.slot) : (JoyBody){0},
            found->ground_normal};
    }
    return found;
}

static bool check_record(JoyError *error, const Character *character, const Body *body) {
    return check_build(error, body->shape.radius, body->shape.size.y, body->mass) &&
           joy_check_range(error, "stepHeight", character->step_height, 0.0f, MAX_CHARACTER_SIZE) &&
           joy_check_range(error, "maxSlope", character->slope_cosine,
                           slope_cosine_of(MAX_CHARACTER_SLOPE), slope_cosine_of(0.0f)) &&
           joy_check_count(error, "flags", character->flags, 0, CHARACTER_FLAGS) &&
           check_input(error, character->walk, character->jump, character->launch) &&
           joy_check_range(error, "velocity", character->walk.y, 0.0f, 0.0f) &&
           joy_check_vector(error, "momentum", character->momentum, MAX_SPEED) &&

           joy_check_vector(error, "remainder", character->remainder, MAX_CHARACTER_SIZE) &&
           joy_check_vector(error, "groundNormal", character->ground_normal, 1.01f);
}

JoyStatus joy_load_characters(JoyWorld *world, JoyError *error) {
    double last_serial = -1.0;
    for (uint32_t i = 0; i < world->characters.records.count; i++) {
        const Character *character = &world->characters.records.items[i];
        const Body *body =
            character->slot < world->bodies.count ? &world->bodies.items[character->slot] : NULL;
        if (!body || body->kind != BODY_KINEMATIC || body->shape.type != JOY_SHAPE_CAPSULE ||
            body->asset || body->has_sensor || body->serial <= last_serial) {
            return joy_fail_damaged(error, "character %u has no capsule of its own", i);
        }
        if (!check_record(error, character, body)) {
            return joy_fail_damaged(error, "character %u: %s", i, error->message);
        }
        last_serial = body->serial;
    }
    return JOY_OK;
}
